//! The whole Spectrum, in multiples of real time.

use std::path::Path;

use anyhow::{Context, Result};
use zxkit_spectrum::{Model, Spectrum, Symbols, TSTATES_PER_SECOND};
use zxkit_zx_tape::Tape;

use crate::{ROUNDS, best_time};

const SECONDS: u64 = 60;

pub fn report() -> Result<()> {
    println!("The 48K Spectrum, for {SECONDS} emulated seconds");
    measure("all code and data contended", &screen_churner())?;
    let (mut searching, symbols) = reversi_search()?;
    measure("a Reversi search", &searching)?;
    searching.start_profile(&symbols);
    measure("the same, profiled", &searching)?;

    println!("The 128K Spectrum, with the picture and 44,100 samples a second being made");
    measure(
        "a tune, and a loop that pages as it works",
        &busy_128k(true),
    )?;
    measure(
        "a tune, and a CPU that waits for each frame",
        &busy_128k(false),
    )
}

fn measure(name: &str, start: &Spectrum) -> Result<()> {
    let mut best = f64::MAX;
    for _ in 0..ROUNDS {
        let mut spectrum = start.clone();
        let tstates = SECONDS * start.model().timing().second;
        best_time(&mut best, || spectrum.run_for(tstates))?;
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

/// All three tones, noise and the envelope play, and every register is written in every frame.
/// The work, if any, sums 256 bytes of each bank in turn, so half of it is contended.
fn busy_128k(works: bool) -> Spectrum {
    const REGISTERS: [u8; 13] = [254, 0, 170, 0, 252, 3, 8, 0x30, 13, 11, 16, 64, 0];
    const TRIANGLE: u8 = 14;
    const MAIN: [u8; 21] = [
        0x14, //             next:  inc d
        0x7A, //                    ld a,d
        0xE6, 0x07, //              and 7
        0x01, 0xFD, 0x7F, //        ld bc,0x7FFD
        0xED, 0x79, //              out (c),a
        0x21, 0x00, 0xC0, //        ld hl,0xC000
        0x86, //             byte:  add a,(hl)
        0x2C, //                    inc l
        0x20, 0xFC, //              jr nz,byte
        0x18, 0xEE, //              jr next
        0x76, //             wait:  halt
        0x18, 0xFD, //              jr wait
    ];
    const HANDLER: [u8; 25] = [
        0x08, 0xD9, //              ex af,af' : exx
        0x21, 0x00, 0x90, //        ld hl,registers
        0x34, //                    inc (hl)
        0xAF, //                    xor a
        0x01, 0xFD, 0xFF, // send:  ld bc,0xFFFD
        0xED, 0x79, //              out (c),a
        0x06, 0xC0, //              ld b,0xC0
        0xED, 0xA3, //              outi
        0x3C, //                    inc a
        0xFE, 0x0D, //              cp 13
        0x20, 0xF2, //              jr nz,send
        0xD9, 0x08, //              exx : ex af,af'
        0xFB, 0xC9, //              ei : ret
    ];
    let mut spectrum = Spectrum::with_model(Model::Spectrum128, None);
    let mut snapshot = spectrum.banked_snapshot();
    snapshot.load(0x8000, &MAIN);
    snapshot.load(0x9000, &REGISTERS);
    snapshot.load(0x90FF, &[0x92, 0x92]);
    snapshot.load(0x9292, &HANDLER);
    snapshot.ay.values[13] = TRIANGLE;
    let registers = &mut snapshot.registers;
    (registers.i, registers.im, registers.iff1) = (0x90, 2, true);
    (registers.pc, registers.sp) = (if works { 0x8000 } else { 0x8012 }, 0xBF00);
    spectrum.restore(&snapshot).expect("it is the same model");
    spectrum.follow_beam(true);
    spectrum.record_audio(Some(44_100));
    spectrum
}
