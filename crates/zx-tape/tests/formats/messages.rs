//! What is said of bad files.

use zxkit_zx_tape::{Block, Snapshot, Tape, Z80Version, read};

use crate::samples::{code_tape, snapshot, tzx};

fn message(name: &str, bytes: &[u8]) -> String {
    read(name, bytes).unwrap_err().to_string()
}

#[test]
fn a_truncated_file_is_named_by_block_and_offset() {
    let tap = code_tape().to_tap().unwrap();
    let expected = "block 2 at offset 21: truncated: it needs 38 more bytes, and there are only 7";
    assert_eq!(message("a.tap", &tap[..30]), expected);
    assert!(
        message("a.tzx", &code_tape().to_tzx()[..40])
            .starts_with("block 2 at offset 34: truncated")
    );
    let z80 = snapshot(0).to_z80(Z80Version::V3);
    assert!(message("a.z80", &z80[..100]).starts_with("block 1 at offset 86: truncated"));
    assert_eq!(
        message("a.z80", &z80[..86]),
        "offset 86: truncated: memory page 8 is missing"
    );
    let expected = "offset 3: truncated: a 48K SNA has 49179 bytes, not 3";
    assert_eq!(message("a.sna", &[9; 3]), expected);
    for name in ["a.tap", "a.tzx", "a.sna", "a.z80"] {
        assert_eq!(message(name, &[]), "offset 0: the file is empty");
    }
}

#[test]
fn no_cut_of_a_file_passes_for_whole_but_between_files_on_a_tape() {
    let tap = code_tape().to_tap().unwrap();
    let is_whole =
        |&length: &usize| Tape::from_tap(&tap[..length]).is_ok_and(|tape| tape.faults().is_empty());
    assert_eq!((0..tap.len()).filter(is_whole).collect::<Vec<_>>(), [61]);
    let z80 = Snapshot::booted().to_z80(Z80Version::V3);
    assert!((0..z80.len()).all(|length| read("a.z80", &z80[..length]).is_err()));
}

#[test]
fn a_bad_checksum_is_a_fault_but_the_tape_is_read() {
    let mut tap = code_tape().to_tap().unwrap();
    *tap.last_mut().unwrap() ^= 1;
    let faults = Tape::from_tap(&tap).unwrap().faults();
    let expected = "block 4 at offset 82: bad checksum: the block says 0x0B, its bytes give 0x0A";
    assert_eq!(
        faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [expected]
    );
}

#[test]
fn every_wrong_extension_is_named_and_no_extension_is_guessed() {
    let files = [
        ("tap", code_tape().to_tap().unwrap()),
        ("tzx", code_tape().to_tzx()),
        ("sna", snapshot(0).to_sna().unwrap()),
        ("z80", snapshot(0).to_z80(Z80Version::V3)),
    ];
    for (right, bytes) in &files {
        let media = read(&format!("A.{}", right.to_uppercase()), bytes).unwrap();
        assert_eq!(read("unnamed", bytes).unwrap(), media);
        for (wrong, _) in files.iter().filter(|(name, _)| name != right) {
            let message = message(&format!("a.{wrong}"), bytes);
            assert!(
                message.ends_with(&format!("rename it to end in .{right}")),
                "{message}"
            );
        }
    }
    assert!(message("notes.txt", b"hello").starts_with("not a tape or snapshot"));
}

#[test]
fn another_model_is_named() {
    for (version, hardware, model) in [
        (Z80Version::V2, 3, "Spectrum 128K"),
        (Z80Version::V3, 7, "Spectrum +3"),
    ] {
        let mut z80 = snapshot(0).to_z80(version);
        z80[34] = hardware;
        assert!(
            message("a.z80", &z80)
                .starts_with(&format!("offset 34: this is a snapshot of a {model};"))
        );
    }
    assert!(message("a.sna", &vec![1; 131_103]).contains("Spectrum 128K"));
    assert!(message("a.tzx", &tzx(&[b"\x16\0\0\0\0"])).contains("Commodore 64"));
}

#[test]
fn a_tape_that_never_ends_meets_a_limit() {
    let tone = Block::Tone {
        pulse: 1,
        count: u16::MAX,
    };
    for blocks in [
        vec![Block::GroupEnd, Block::Jump(0)],
        vec![tone.clone(), Block::Jump(-1)],
        vec![Block::GroupEnd, Block::Call(vec![0])],
    ] {
        let error = Tape::new(blocks).play().unwrap_err().to_string();
        assert!(
            error.starts_with("block 2 at") && error.contains("loops for ever"),
            "{error}"
        );
    }
    let long = Tape::new(vec![
        Block::LoopStart(u16::MAX),
        Block::Pause(u16::MAX),
        Block::LoopEnd,
    ]);
    assert!(
        long.to_wav(44_100)
            .unwrap_err()
            .to_string()
            .contains("over 120 minutes")
    );
    assert!(Tape::new(vec![tone; 3000]).contents().is_err());
    let astray = Tape::new(vec![Block::Jump(-1)]).play().unwrap_err();
    assert!(astray.to_string().contains("off a tape of 1 blocks"));
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let tone = Tape::new(vec![Block::Tone { pulse: 1, count: 2 }]);
    let expected = "block 1 at offset 10: TAP holds only ROM-speed data, not tone; use TZX or WAV";
    assert_eq!(tone.to_tap().unwrap_err().to_string(), expected);
    assert!(
        Snapshot::default().to_sna().is_ok(),
        "SP 0 pushes to the top of RAM"
    );
    let mut machine = Snapshot::default();
    machine.registers.sp = 0x4001;
    assert!(
        machine
            .to_sna()
            .unwrap_err()
            .to_string()
            .contains("is not in RAM")
    );
}
