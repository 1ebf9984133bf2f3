//! Tapes and snapshots of a program with banks, which checks its own bytes.

use std::sync::OnceLock;

use rustzx_core::zx::keys::ZXKey::{self, *};
use rustzx_core::zx::machine::ZXMachine::{self, Sinclair48K, Sinclair128K};
use zxkit_spectrum::{Model, Spectrum, Symbols};
use zxkit_zx_tape::{Block, Contents, Tape};

use crate::games::{CODE, ENTER, LOAD};
use crate::rustzx::Rustzx;
use crate::support::{Folder, SECOND, row_text, stretched};

const TAPS: [&str; 2] = ["plain.tap", "packed.tap"];
const DOWN: &[&[ZXKey]] = &[&[Shift, N6]];

/// A folder with the program in every form.
fn built() -> &'static Folder {
    static FOLDER: OnceLock<Folder> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = Folder::new();
        folder.write("banks.asm", include_str!("banks.asm"));
        folder.write("picture.scr", crate::support::mixture(5, 6912));
        for options in [
            "-o plain.tap -o plain.tzx -o b.sna -o b.z80 -o b.szx --sym b.sym",
            "-o packed.tap -o turbo.tzx --autostart --turbo --screen picture.scr",
        ] {
            let command = format!("zxkit asm banks.asm --deny-warnings {options}");
            folder.run(&command).ok();
        }
        folder
    })
}

fn passed() -> u16 {
    let text = String::from_utf8(built().read("b.sym")).unwrap();
    text.parse::<Symbols>().unwrap().get("passed").unwrap()
}

fn started(machine: ZXMachine, tap: &str, keys: &[&[&[ZXKey]]]) -> Rustzx {
    let mut emulator = Rustzx::with_tape(machine, built().read(tap));
    emulator.press(&keys.concat());
    emulator
}

#[test]
fn the_menu_and_both_commands_of_128_basic_start_it_in_another_emulator() {
    let load: &[&[ZXKey]] = &[&[L], &[O], &[A], &[D], LOAD[1], LOAD[2]];
    let code: &[&[ZXKey]] = &[&[C], &[O], &[D], &[E]];
    let pause: &[&[ZXKey]] = &[&[], &[], &[]];
    let ways: [&[&[&[ZXKey]]]; 3] = [
        &[ENTER],
        &[DOWN, ENTER, pause, load, ENTER],
        &[DOWN, ENTER, pause, load, code, ENTER],
    ];
    for tap in TAPS {
        for (way, keys) in ways.iter().enumerate() {
            let mut emulator = started(Sinclair128K, tap, keys);
            assert!(emulator.reaches(passed(), 1000), "{tap}, way {way}");
        }
    }
}

#[test]
fn a_48k_and_a_locked_128k_say_what_is_needed() {
    let pause: &[&[ZXKey]] = &[&[], &[], &[], &[], &[], &[]];
    let locked = [DOWN, DOWN, DOWN, ENTER, pause, LOAD, ENTER];
    for tap in TAPS {
        for (machine, keys) in [
            (Sinclair48K, &[LOAD, CODE, ENTER][..]),
            (Sinclair128K, &locked),
        ] {
            let mut emulator = started(machine, tap, keys);
            assert!(!emulator.reaches(passed(), 200));
            let row = |row| row_text(|address| emulator.peek(address), row);
            assert_eq!(row(0), "This program needs a 128K", "{tap}");
            assert!(row(23).starts_with("4 Out of memory"), "{}", row(23));
        }
    }
}

fn contents(name: &str) -> Contents {
    Contents::read(name, &built().read(name)).unwrap()
}

fn tape(name: &str) -> Tape {
    match contents(name) {
        Contents::Tape(tape) => tape,
        Contents::Snapshot(_) => panic!("{name} is not a tape"),
    }
}

#[test]
fn every_file_runs_on_every_128k_model_with_no_rom() {
    for name in [
        "plain.tap",
        "plain.tzx",
        "packed.tap",
        "turbo.tzx",
        "b.sna",
        "b.z80",
        "b.szx",
    ] {
        let contents = contents(name);
        let is_tape = matches!(contents, Contents::Tape(_));
        for model in Model::ALL
            .into_iter()
            .filter(|&it| it == Model::Spectrum128 || is_tape && it.is_128k())
        {
            let mut spectrum = Spectrum::with_model(model, None);
            spectrum.load(&contents).unwrap();
            spectrum.run_until(passed(), 120 * SECOND).expect(name);
            assert_eq!(spectrum.missing_rom_read(), None);
        }
    }
    let models = ["plain.tzx", "turbo.tzx"].map(|name| contents(name).model());
    assert_eq!(models, [Some(Model::Spectrum128); 2]);
}

#[test]
fn the_loader_keeps_up_with_a_tape_that_runs_5_percent_fast() {
    // The ROM of 48 BASIC is the same for this purpose on every model.
    let rom = crate::rustzx::sinclair_rom();
    for (model, name) in [
        (Model::Spectrum128, "packed.tap"),
        (Model::Spectrum128, "turbo.tzx"),
        (Model::Plus3, "turbo.tzx"),
    ] {
        let mut spectrum = Spectrum::with_model(model, Some(rom));
        spectrum.load_tape(&stretched(&tape(name), 95)).unwrap();
        spectrum.set_instant_loading(false);
        spectrum.play_tape();
        spectrum.run_until(passed(), 240 * SECOND).expect(name);
    }
}

#[test]
fn a_damaged_bank_is_a_loading_error_even_if_its_parity_is_right() {
    let mut blocks = tape("plain.tap").blocks().to_vec();
    let Block::Standard { data, .. } = &mut blocks[5] else {
        panic!("a TAP has only standard blocks");
    };
    (data[10], data[20]) = (data[10] ^ 1, data[20] ^ 1);
    let mut emulator = Rustzx::with_tape(Sinclair128K, Tape::new(blocks).to_tap().unwrap());
    emulator.press(ENTER);
    assert!(!emulator.reaches(passed(), 250));
    let report = row_text(|address| emulator.peek(address), 23);
    assert!(report.starts_with("R Tape loading error"), "{report}");
}

#[test]
fn a_48k_with_no_rom_gets_a_sign_in_place_of_the_message() {
    let mut spectrum = Spectrum::without_rom();
    spectrum.load_tape(&tape("plain.tap")).unwrap();
    spectrum.run_for(SECOND).unwrap();
    let first_letter = [1, 2, 3, 4, 5].map(|line| spectrum.peek(0x4001 + 256 * line) >> 3);
    assert_eq!(first_letter, [0b10001, 0b11001, 0b10101, 0b10011, 0b10001]);
}
