//! `zxkit tape`.

use zxkit_zx_build::Speed;
use zxkit_zx_tape::{Block, Snapshot, Tape, Z80Version};

use crate::support::{Folder, program, tape_of};

fn with_tap() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.tap",
        tape_of(&program(0x8000, &[0xC9]), Speed::Rom)
            .to_tap()
            .unwrap(),
    );
    folder
}

#[test]
fn conversions_there_and_back_change_nothing() {
    let folder = with_tap();
    folder.write("a.sna", Snapshot::booted().to_sna().unwrap());
    for line in [
        "a.tap B.TZX",
        "B.TZX c.tap",
        "a.sna b.z80 --z80-version 2",
        "b.z80 c.sna",
    ] {
        folder.run(&format!("zxkit tape convert {line}")).ok();
    }
    assert_eq!(folder.read("a.tap"), folder.read("c.tap"));
    assert!(folder.read("a.sna") == folder.read("c.sna"));
    folder.run("zxkit tape list b.z80").assert(0, "sp  0xFF54");
}

#[test]
fn a_bad_checksum_is_listed_and_fails_unless_forced() {
    let folder = with_tap();
    let mut tap = folder.read("a.tap");
    tap[30] ^= 1;
    folder.write("a.tap", tap).write("old.tzx", "old");
    let listed = folder.run("zxkit tape list a.tap");
    assert!(listed.out.contains("BAD") && listed.out.contains("5 blocks"));
    listed.assert(1, "error: a.tap: block 2 at offset 21: bad checksum");
    folder
        .run("zxkit tape convert a.tap old.tzx")
        .assert(1, "a.tap: block 2 at offset 21");
    assert_eq!(folder.read("old.tzx"), b"old");
    folder
        .run("zxkit tape convert a.tap old.tzx --force")
        .assert(0, "warning");
}

#[test]
fn bad_input_and_bad_usage_have_their_own_statuses() {
    let folder = with_tap();
    let mut scorpion = Snapshot::booted().to_z80(Z80Version::V3);
    scorpion[34] = 10;
    folder
        .write("cut.tap", &folder.read("a.tap")[..25])
        .write("empty.tzx", "")
        .write("misnamed.tzx", folder.read("a.tap"))
        .write("scorpion.z80", scorpion)
        .write(
            "endless.tzx",
            Tape::new(vec![Block::Pause(1), Block::Jump(-1)]).to_tzx(),
        )
        .write(
            "turbo.tzx",
            tape_of(&program(0x8000, &[0xC9]), Speed::Turbo).to_tzx(),
        );
    for (line, code, message) in [
        ("list absent.tap", 1, "cannot read absent.tap"),
        (
            "list cut.tap",
            1,
            "cut.tap: block 2 at offset 21: truncated",
        ),
        (
            "list empty.tzx",
            1,
            "empty.tzx: offset 0: the file is empty",
        ),
        ("list misnamed.tzx", 1, "it holds a TAP file"),
        ("list scorpion.z80", 1, "Scorpion"),
        (
            "list endless.tzx",
            1,
            "block 2 at offset 13: the tape loops for ever",
        ),
        ("convert endless.tzx out.wav", 1, "loops for ever"),
        ("convert turbo.tzx out.tap", 1, "block 5 at offset"),
        (
            "convert a.tap out.z80",
            1,
            "a tape converts to TAP, TZX or WAV",
        ),
        ("convert a.tap out.mp3", 2, "must end in"),
        ("convert a.tap out.wav --rate 8000", 2, "22050"),
    ] {
        folder
            .run(&format!("zxkit tape {line}"))
            .assert(code, message);
    }
    assert!(!folder.path("out.wav").exists() && !folder.path("out.tap").exists());
}
