//! A tape that is damaged or interrupted gives a loading error, and leaves BASIC working.

use rustzx_core::zx::keys::ZXKey;
use rustzx_core::zx::machine::ZXMachine;
use zxkit_spectrum::{Key, Rom, Spectrum};
use zxkit_zx_build::{LOWEST_ORIGIN, Program, Speed};
use zxkit_zx_tape::{Bits, Block, Tape};

use crate::rustzx::Rustzx;
use crate::support::*;

const REPORT: &str = "R Tape loading error";
const LOADER_BLOCK: usize = 3;
const PICTURE_BLOCK: usize = 4;
const PROGRAM_BLOCK: usize = 5;
/// Where the loader's block is past the system variables, and the code that checks the rest.
const SELF_CHECKED: usize = 1 + (23850 - 23645) + 90;
const ROM_REPORT: u16 = 0x1303;
const ENTRY: u16 = 0xF000;

/// A short tape whose program is loaded over BASIC's stack.
fn tape(speed: Speed) -> Tape {
    let mut bytes = vec![0; 0xF800 - usize::from(LOWEST_ORIGIN)];
    bytes.extend(mixture(3, 0x800));
    let screen = mixture(4, 1152).repeat(6);
    tape_of(
        &Program {
            entry: ENTRY,
            screen: Some(&screen),
            ..program(LOWEST_ORIGIN, &bytes)
        },
        speed,
    )
}

fn damaged(tape: &Tape, index: usize, damage: impl FnOnce(&mut Vec<u8>)) -> Tape {
    let mut blocks = tape.blocks().to_vec();
    match &mut blocks[index] {
        Block::Standard { data: bytes, .. }
        | Block::Turbo {
            data: Bits { bytes, .. },
            ..
        } => damage(bytes),
        other => panic!("{other:?} has no data"),
    }
    Tape::new(blocks)
}

#[track_caller]
fn assert_reports(spectrum: &mut Spectrum, seconds: u64) {
    assert_eq!(
        spectrum.run_until_any(&[ENTRY], seconds * SECOND).unwrap(),
        None,
        "the program was started"
    );
    let report = row_text(|address| spectrum.peek(address), 23);
    assert!(report.starts_with(REPORT), "the screen says `{report}`");
}

#[track_caller]
fn assert_loads_at_the_second_try(spectrum: &mut Spectrum, tape: &Tape) {
    spectrum.set_instant_loading(true);
    spectrum.insert_tape(tape).unwrap();
    spectrum.queue_keys(&"j\"\"{extend}i\n".parse().unwrap());
    spectrum.run_until(ENTRY, 30 * SECOND).unwrap();
}

#[test]
fn two_bit_errors_that_cancel_in_the_parity_are_caught_in_any_block() {
    let mut rng = fastrand::Rng::with_seed(0);
    for speed in SPEEDS {
        let good = tape(speed);
        for index in [LOADER_BLOCK, PICTURE_BLOCK, PROGRAM_BLOCK].repeat(3) {
            let bad = damaged(&good, index, |bytes| {
                let first = if index == LOADER_BLOCK {
                    SELF_CHECKED
                } else {
                    1
                };
                let bit = 1 << rng.u8(0..8);
                rng.choose_multiple(first..bytes.len() - 1, 2)
                    .into_iter()
                    .for_each(|at| bytes[at] ^= bit);
            });
            assert_eq!(bad.faults(), []);
            let mut spectrum = loading(&bad);
            assert_reports(&mut spectrum, 12);
            assert_loads_at_the_second_try(&mut spectrum, &good);
        }
    }
}

#[test]
fn a_bad_checksum_or_a_block_that_stops_short_is_caught() {
    for speed in SPEEDS {
        for index in [PICTURE_BLOCK, PROGRAM_BLOCK] {
            assert_reports(
                &mut loading(&damaged(&tape(speed), index, |bytes| bytes[9] ^= 4)),
                12,
            );
            assert_reports(
                &mut loading(&damaged(&tape(speed), index, |bytes| bytes.truncate(99))),
                12,
            );
        }
    }
}

#[test]
fn break_is_a_loading_error_in_a_pilot_tone_a_block_or_silence() {
    for speed in SPEEDS {
        let good = tape(speed);
        let until = |blocks: usize| Tape::new(good.blocks()[..blocks].to_vec());
        let end_of = |blocks| until(blocks).duration().unwrap();
        let moments = [
            (until(6), end_of(4) + SECOND * 3 / 4),
            (until(6), end_of(5) - SECOND / 4),
            (until(6), end_of(5) + SECOND * 3 / 2),
            (until(6), end_of(6) - SECOND / 4),
            (until(5), end_of(5) + 5 * SECOND),
        ];
        for (tape, moment) in moments {
            let mut spectrum = playing(&tape);
            spectrum.run_for(moment).unwrap();
            // The ROM looks away for a second in each pilot tone, so the key may need holding.
            spectrum.set_key(Key::Space, true);
            spectrum.run_until(ROM_REPORT, 2 * SECOND).unwrap();
            spectrum.release_keys();
            assert_reports(&mut spectrum, 1);
            assert_loads_at_the_second_try(&mut spectrum, &good);
        }
    }
}

#[test]
fn a_128k_reports_a_damaged_block_too() {
    let bad = damaged(&tape(Speed::Rom), PROGRAM_BLOCK, |bytes| {
        bytes[9..11].iter_mut().for_each(|byte| *byte ^= 1)
    });
    let mut emulator = Rustzx::with_tape(ZXMachine::Sinclair128K, bad.to_tap().unwrap());
    emulator.press(&[&[ZXKey::Enter]]);
    assert!(!emulator.reaches(ENTRY, 200));
    assert!(row_text(|address| emulator.peek(address), 23).starts_with(REPORT));
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn opense_reports_a_damaged_block_too_and_can_try_again() {
    let rom = Rom::read("/usr/share/spectrum-roms/opense.rom".as_ref()).unwrap();
    let rom_channels = Spectrum::new(&rom).memory()[0x15AF..][..21].to_vec();
    let good = tape(Speed::Rom);
    for (index, flipped) in [(LOADER_BLOCK, 1), (LOADER_BLOCK, 2), (PROGRAM_BLOCK, 2)] {
        let flip = |bytes: &mut Vec<u8>| {
            bytes
                .iter_mut()
                .rev()
                .take(flipped + 1)
                .skip(1)
                .for_each(|byte| *byte ^= 1)
        };
        let mut spectrum = Spectrum::new(&rom);
        spectrum.load_tape(&damaged(&good, index, flip)).unwrap();
        assert_eq!(spectrum.run_until_any(&[ENTRY], 5 * SECOND).unwrap(), None);
        let report = row_text(|address| spectrum.peek(address), 23);
        assert!(
            report.to_lowercase().contains("loading error"),
            "block {index}: `{report}`"
        );
        if index == PROGRAM_BLOCK {
            assert_holds(|address| spectrum.peek(address), 23734, &rom_channels);
            spectrum.insert_tape(&good).unwrap();
            spectrum.queue_keys(&"load \"\"\n".parse().unwrap());
            spectrum.run_until(ENTRY, 30 * SECOND).unwrap();
        }
    }
}
