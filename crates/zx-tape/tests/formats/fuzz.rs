//! Seeded fuzzing of the readers, and of everything that can be done with what they accept.

use fastrand::Rng;
use zxkit_zx_model::Model;
use zxkit_zx_tape::{BankedSnapshot, Contents, Format, Snapshot, Tape, Z80Version};

use crate::samples::{EVERY_BLOCK, code_tape, snapshot, tzx};

/// Each format's small files. Mutations favour their first bytes, where the structure is.
fn seeds(rng: &mut Rng) -> (&'static str, Vec<u8>) {
    let version = rng
        .choice([Z80Version::V1, Z80Version::V2, Z80Version::V3])
        .unwrap();
    match rng.u8(0..20) {
        0 => ("a.sna", snapshot(0).to_sna().unwrap()),
        1..4 => (
            "a.z80",
            Snapshot {
                registers: snapshot(0).registers,
                ..Snapshot::booted()
            }
            .to_z80(version),
        ),
        4 => ("a.z80", booted(rng).to_file(Format::Z80).unwrap()),
        5 => ("a.szx", booted(rng).to_szx()),
        6..8 => ("a.tap", code_tape().to_tap().unwrap()),
        8..10 => ("a.tzx", code_tape().to_tzx()),
        _ => {
            let blocks: Vec<_> = (0..rng.u8(1..8))
                .map(|_| rng.choice(EVERY_BLOCK).unwrap())
                .collect();
            ("a.tzx", tzx(&blocks))
        }
    }
}

fn booted(rng: &mut Rng) -> BankedSnapshot {
    BankedSnapshot::booted(rng.choice(Model::ALL).unwrap())
}

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let reach = if rng.bool() {
        bytes.len().min(128)
    } else {
        bytes.len()
    };
    let at = rng.usize(..reach);
    match rng.u8(0..12) {
        0 => bytes.truncate(at + 1),
        1 => bytes.insert(at, rng.u8(..)),
        2 => bytes.extend_from_within(at..),
        3..6 => bytes[at] = rng.choice([0, 1, 0x0E, 0x7F, 0x80, 0xED, 0xFF]).unwrap(),
        6..9 => bytes[at] ^= 1 << rng.u8(0..8),
        _ => bytes[at] = rng.u8(..),
    }
}

/// Whether the file was accepted. Whatever is accepted must survive being written and read again.
fn exercise(name: &str, bytes: &[u8]) -> bool {
    match Contents::read(name, bytes) {
        Ok(Contents::Snapshot(machine)) => {
            let file = machine.to_file(Format::Z80).unwrap();
            let Ok(Contents::Snapshot(again)) = Contents::read("a.z80", &file) else {
                panic!("what was written cannot be read");
            };
            assert_eq!(again.to_file(Format::Z80).unwrap(), file);
            assert_eq!(Snapshot::from(&again), Snapshot::from(&machine));
            let _ = machine.to_sna();
        }
        Ok(Contents::Tape(tape)) => {
            assert_eq!(Tape::from_tzx(&tape.to_tzx()).unwrap(), tape);
            let _ = (tape.faults(), tape.contents(), tape.to_tap());
            if let Ok(mut playback) = tape.play() {
                playback.take_rom_block();
                if tape.duration().is_ok_and(|tstates| tstates < 100_000_000) {
                    playback.find_rom_block(19);
                }
                playback.nth(10_000);
            }
            if tape.duration().is_ok_and(|tstates| tstates < 100_000) {
                let _ = tape.to_wav(22_050);
            }
        }
        Err(error) => {
            assert!(error.to_string().contains("offset "), "{error}");
            return false;
        }
    }
    true
}

fn fuzz(cases: std::ops::Range<u64>) {
    let case = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let (name, mut bytes) = seeds(&mut rng);
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut rng, &mut bytes));
        let outcome = std::panic::catch_unwind(|| exercise(name, &bytes));
        outcome.unwrap_or_else(|_| panic!("case {seed} failed"))
    };
    let (total, accepted) = (cases.clone().count(), cases.filter(case).count());
    assert!(
        total / 5 < accepted && accepted < total * 4 / 5,
        "{accepted} of {total} accepted"
    );
}

#[test]
fn damaged_files_never_panic_or_hang() {
    fuzz(0..2000);
}

#[test]
#[ignore = "takes ten seconds"]
fn a_longer_run_finds_nothing_either() {
    fuzz(2000..60_000);
}
