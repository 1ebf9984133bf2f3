//! Tapes and snapshots of a program with banks, which checks its own bytes.

use std::sync::OnceLock;

use rustzx_core::zx::keys::ZXKey::{self, *};
use rustzx_core::zx::machine::ZXMachine::{self, Sinclair48K, Sinclair128K};
use zxkit_spectrum::Symbols;

use crate::games::{CODE, ENTER, LOAD};
use crate::rustzx::Rustzx;
use crate::support::{Folder, row_text};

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
