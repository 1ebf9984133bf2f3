//! The games' own tapes: every way of starting them, and how long they take.

use std::fs;

use rustzx_core::zx::keys::ZXKey::{self, *};
use rustzx_core::zx::machine::ZXMachine::{self, Sinclair48K, Sinclair128K};
use zxkit_games::build::{Built, Edition, Game, checkout_edition};
use zxkit_spectrum::Spectrum;
use zxkit_zx_tape::Snapshot;

use crate::rustzx::Rustzx;
use crate::support::{SECOND, assert_holds, games, playing, project, stretched};

const QUOTE: &[ZXKey] = &[SymShift, P];
pub const LOAD: &[&[ZXKey]] = &[&[J], QUOTE, QUOTE];
pub const CODE: &[&[ZXKey]] = &[&[Shift, SymShift], &[I]];
pub const ENTER: &[&[ZXKey]] = &[&[Enter]];
/// The game calls this whenever it looks for a key.
const READS_KEYS: &str = "key_poll";

pub fn games_128() -> impl Iterator<Item = &'static Built> {
    let built = |game| checkout_edition(game, Edition::Spectrum128).unwrap();
    Game::ALL.into_iter().map(built)
}

#[track_caller]
fn assert_loaded(built: &Built, peek: impl Fn(u16) -> u8) {
    assert_holds(&peek, built.origin(), built.image());
    assert_holds(&peek, 0x4000, built.loading_screen().unwrap_or_default());
}

fn assert_starts(machine: ZXMachine, keys: &[&[&[ZXKey]]]) {
    for built in games() {
        let mut emulator = Rustzx::with_tape(machine, built.tap().unwrap());
        emulator.press(&keys.concat());
        assert!(
            emulator.reaches(built.symbol("main").unwrap(), 1000),
            "{built:?} never started"
        );
        assert_loaded(built, |address| emulator.peek(address));
        assert!(
            emulator.reaches(built.symbol(READS_KEYS).unwrap(), 500),
            "{built:?} takes no keys"
        );
    }
}

#[test]
fn load_code_starts_each_game_on_sinclairs_rom_in_another_emulator() {
    assert_starts(Sinclair48K, &[LOAD, CODE, ENTER]);
}

#[test]
fn a_plain_load_starts_each_game_even_after_a_low_clear() {
    let clear_24999: &[&[ZXKey]] = &[&[X], &[N2], &[N4], &[N9], &[N9], &[N9], &[Enter]];
    assert_starts(Sinclair48K, &[clear_24999, LOAD, ENTER]);
}

#[test]
fn the_tape_loader_of_the_128k_starts_each_game() {
    assert_starts(Sinclair128K, &[ENTER]);
}

#[test]
fn each_tap_is_playable_within_three_minutes_of_pressing_play() {
    for built in games() {
        let mut spectrum = playing(built.tape().unwrap());
        spectrum
            .run_until(built.symbol("main").unwrap(), 180 * SECOND)
            .unwrap();
        assert_loaded(built, |address| spectrum.peek(address));
    }
}

#[test]
fn each_tzx_is_playable_within_70_seconds_and_may_run_5_percent_fast_or_slow() {
    for built in games() {
        for percent in [100, 95, 106] {
            let mut spectrum = playing(&stretched(&built.turbo_tape().unwrap(), percent));
            let limit = 70 * SECOND * u64::from(percent.max(100)) / 100;
            spectrum
                .run_until(built.symbol("main").unwrap(), limit)
                .unwrap();
            assert_loaded(built, |address| spectrum.peek(address));
        }
    }
}

#[test]
fn each_128k_edition_starts_from_the_tape_loader_in_another_emulator() {
    for built in games_128() {
        let mut emulator = Rustzx::with_tape(Sinclair128K, built.tap().unwrap());
        emulator.press(ENTER);
        for place in ["main", READS_KEYS] {
            assert!(
                emulator.reaches(built.symbol(place).unwrap(), 2000),
                "{built:?}: {place}"
            );
        }
    }
}

#[test]
fn each_128k_edition_loads_in_7_minutes_or_in_150_seconds_turbo() {
    for built in games_128() {
        // Unpacking takes a few seconds more.
        assert!(built.tape().unwrap().duration().unwrap() < 410 * SECOND);
        assert!(built.turbo_tape().unwrap().duration().unwrap() < 140 * SECOND);
    }
}

#[test]
fn each_game_has_a_loading_screen() {
    assert!(games().all(|built| built.loading_screen().is_some()));
}

#[test]
fn each_snapshot_is_the_machine_that_the_tape_makes() {
    for built in games() {
        let (snapshot, loaded) = (
            Snapshot::from_z80(&built.z80().unwrap()).unwrap(),
            built.boot().unwrap(),
        );
        let state = |machine: &Snapshot| {
            let r = machine.registers;
            (r.pc, r.sp, r.iff1, r.im, machine.border)
        };
        assert_eq!(state(&snapshot), state(&loaded.snapshot()));
        let mut spectrum = Spectrum::without_rom();
        spectrum.load_snapshot(&snapshot);
        assert_loaded(built, |address| spectrum.peek(address));
        spectrum
            .run_until(built.symbol(READS_KEYS).unwrap(), 10 * SECOND)
            .unwrap();
    }
}

#[test]
fn the_committed_tapes_equal_a_fresh_build() {
    for built in games().chain(games_128()) {
        let (tap, tzx) = (built.tap().unwrap(), built.tzx().unwrap());
        for (extension, fresh) in [
            ("tap", tap),
            ("tzx", tzx),
            ("z80", built.z80().unwrap()),
            ("sym", built.sym().into()),
        ] {
            let name = format!("tapes/{}.{extension}", built.name());
            let committed = fs::read(project(&name)).ok();
            assert!(
                committed == Some(fresh),
                "{name} is missing or stale: `cargo run` renews it"
            );
        }
    }
}
