//! Self-starting tapes of any program.

use zxkit_games::build::Sources;
use zxkit_spectrum::Spectrum;
use zxkit_zx_build::{LOWEST_ORIGIN, Program, Speed};
use zxkit_zx_tape::{Block, Snapshot, Tape};

use crate::rustzx::sinclair_rom;
use crate::support::*;

const WHOLE_MEMORY: usize = 0x10000 - LOWEST_ORIGIN as usize;

fn assert_loads(program: &Program<'_>, speed: Speed) {
    let mut spectrum = Spectrum::without_rom();
    spectrum.load_tape(&tape_of(program, speed)).unwrap();
    spectrum.run_until(program.entry, 120 * SECOND).unwrap();
    assert_holds(
        |address| spectrum.peek(address),
        program.origin,
        program.bytes,
    );
    assert_holds(
        |address| spectrum.peek(address),
        0x4000,
        program.screen.unwrap_or_default(),
    );
    assert_eq!(spectrum.registers().sp, program.origin - 4);
    assert_eq!(spectrum.missing_rom_read(), None);
}

fn noise(length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(0);
    (0..length).map(|_| rng.u8(..)).collect()
}

#[test]
fn the_z80_unpacks_every_mixture_in_place() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (bytes, screen) = (mixture(seed, rng.usize(1..6000)), mixture(!seed, 6912));
        let origin = rng.u16(LOWEST_ORIGIN..0xE000);
        let screen = (seed % 4 == 0).then_some(&screen[..]);
        assert_loads(
            &Program {
                screen,
                ..program(origin, &bytes)
            },
            SPEEDS[seed as usize % 2],
        );
    }
}

#[test]
fn a_program_may_fill_memory_or_be_one_byte() {
    for speed in SPEEDS {
        assert_loads(&program(LOWEST_ORIGIN, &mixture(1, WHOLE_MEMORY)), speed);
        assert_loads(&program(0xFFFF, &[0xC9]), speed);
    }
    assert_loads(&program(LOWEST_ORIGIN, &noise(WHOLE_MEMORY)), Speed::Rom);
}

#[test]
fn the_loader_never_runs_at_the_programs_entry() {
    let bytes = vec![0xA5; WHOLE_MEMORY];
    for entry in [LOWEST_ORIGIN, 0x5E01, 0x5E02, 0xC200, 0xFF80] {
        assert_loads(
            &Program {
                entry,
                ..program(LOWEST_ORIGIN, &bytes)
            },
            Speed::Turbo,
        );
    }
}

#[test]
fn what_cannot_be_loaded_is_refused() {
    let refusal = |program: &Program<'_>| {
        let tape =
            zxkit_zx_build::self_starting(&Sources::checkout().unwrap(), program, Speed::Turbo);
        tape.unwrap_err().to_string()
    };
    assert!(refusal(&program(0x5DFF, &[0; 2])).ends_with("this one takes 0x5DFF to 0x5E00"));
    assert!(refusal(&program(0xFFFF, &[0; 2])).ends_with("0xFFFF to 0x10000"));
    assert!(refusal(&program(0x8000, &[])).contains("empty"));
    assert!(refusal(&program(LOWEST_ORIGIN, &noise(WHOLE_MEMORY))).contains("has room for 41343"));
    assert!(
        refusal(&Program {
            screen: Some(&[0; 7]),
            ..program(0x8000, &[0])
        })
        .ends_with("has 7")
    );
}

/// `ld a, 2`, `call CHAN-OPEN`, `ld a, '*'`, `rst 16`, `halt`, `ret`.
const PRINTS_A_STAR: [u8; 10] = [0x3E, 2, 0xCD, 0x01, 0x16, 0x3E, b'*', 0xD7, 0x76, 0xC9];

#[test]
fn a_program_may_use_the_rom_and_return_to_a_working_basic() {
    let program = Program {
        interrupts: true,
        ..program(0x8000, &PRINTS_A_STAR)
    };
    let mut snapshot = Snapshot::booted();
    snapshot.load(program.origin, program.bytes);
    snapshot.registers.pc = program.entry;
    let mut from_snapshot = Spectrum::new(sinclair_rom());
    from_snapshot.load_snapshot(&snapshot);

    let from_tapes = SPEEDS.map(|speed| loading(&tape_of(&program, speed)));
    for mut spectrum in from_tapes.into_iter().chain([from_snapshot]) {
        spectrum.run_for(5 * SECOND).unwrap();
        let row = |spectrum: &Spectrum, row| row_text(|address| spectrum.peek(address), row);
        assert_eq!(row(&spectrum, 0), "*");
        assert!(
            row(&spectrum, 23).starts_with("0 OK"),
            "{}",
            row(&spectrum, 23)
        );
        spectrum
            .type_text("v\n{wait 1}la=6\np7*a\n{wait 1}")
            .unwrap();
        assert_eq!(row(&spectrum, 0), "42");
    }
}

#[test]
fn the_turbo_loader_takes_a_tape_15_percent_off_and_either_way_up() {
    // The slowest picture to unpack must still be done before the next pilot tone is.
    let screen: Vec<u8> = noise(6912).iter().map(|byte| byte & 0x1F).collect();
    let bytes = mixture(2, 3000);
    let program = Program {
        screen: Some(&screen),
        ..program(0x8000, &bytes)
    };
    let tape = tape_of(&program, Speed::Turbo);
    for (percent, inverted) in [(85, false), (95, true), (105, false), (115, true)] {
        let mut blocks = tape.blocks()[..4].to_vec();
        for block in &stretched(&tape, percent).blocks()[4..] {
            blocks.extend([Block::Level(inverted), block.clone()]);
        }
        let mut spectrum = playing(&Tape::new(blocks));
        spectrum.run_until(program.entry, 60 * SECOND).unwrap();
        assert_holds(|address| spectrum.peek(address), program.origin, &bytes);
    }
    playing(&stretched(&tape_of(&program, Speed::Rom), 95))
        .run_until(program.entry, 120 * SECOND)
        .unwrap();
}
