//! The whole Spectrum, in multiples of real time.

use std::path::Path;

use anyhow::{Context, Result};
use zxkit_spectrum::{Spectrum, Symbols, TSTATES_PER_SECOND};
use zxkit_zx_tape::Tape;

use crate::{ROUNDS, best_time};

const SECONDS: u64 = 60;

pub fn report() -> Result<()> {
    println!("The 48K Spectrum, for {SECONDS} emulated seconds");
    measure("all code and data contended", &screen_churner())?;
    let (mut searching, symbols) = reversi_search()?;
    measure("a Reversi search", &searching)?;
    searching.start_profile(&symbols);
    measure("the same, profiled", &searching)
}

fn measure(name: &str, start: &Spectrum) -> Result<()> {
    let mut best = f64::MAX;
    for _ in 0..ROUNDS {
        let mut spectrum = start.clone();
        best_time(&mut best, || spectrum.run_for(SECONDS * TSTATES_PER_SECOND))?;
    }
    println!("  {:5.0} times real time: {name}", SECONDS as f64 / best);
    Ok(())
}

/// The game's tape, with its engine set thinking about a midgame position at the top level.
fn reversi_search() -> Result<(Spectrum, Symbols)> {
    const BOARD: &[u8; 64] = b"------------------XXXO----XXXO----XXOO----XOOXO---XXOO----XX----";
    const LIMIT: u64 = 60 * TSTATES_PER_SECOND;
    let tapes = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tapes");
    let read = |name| std::fs::read(tapes.join(name)).context("`cargo run` builds the tapes");
    let symbols: Symbols = String::from_utf8(read("reversi.sym")?)?.parse()?;
    let place = |name| symbols.evaluate(name);
    let mut spectrum = Spectrum::without_rom();
    spectrum.load_tape(&Tape::from_tap(&read("reversi.tap")?)?)?;
    spectrum.run_until(place("main")?, LIMIT)?;
    spectrum.registers_mut().sp = place("stack_top")?;
    for routine in ["system_init", "engine_init", "engine_new_game"] {
        spectrum.call(place(routine)?, LIMIT)?;
    }
    let contents = |square| match square {
        b'X' => 1,
        b'O' => 2,
        _ => 0,
    };
    spectrum.write(place("engine_board")?, &BOARD.map(contents));
    for (name, value) in [
        ("engine_side", contents(b'X')),
        ("engine_level", 10),
        ("engine_options", 0),
    ] {
        spectrum.poke(place(name)?, value);
    }
    spectrum.jump(place("engine_think")?);
    Ok((spectrum, symbols))
}

/// The worst case: every cycle of this loop meets the ULA.
fn screen_churner() -> Spectrum {
    const CODE: [u8; 14] = [
        0x21, 0x00, 0x40, // again: ld hl,0x4000
        0x7E, //             byte:  ld a,(hl)
        0x85, //                    add a,l
        0x77, //                    ld (hl),a
        0x23, //                    inc hl
        0x7C, //                    ld a,h
        0xFE, 0x5B, //              cp 0x5B
        0x20, 0xF7, //              jr nz,byte
        0x18, 0xF2, //              jr again
    ];
    let mut spectrum = Spectrum::without_rom();
    spectrum.write(0x6000, &CODE);
    spectrum.jump(0x6000);
    spectrum
}
