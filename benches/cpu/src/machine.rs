//! The whole Spectrum, in multiples of real time.

use anyhow::Result;
use zxkit_spectrum::{Spectrum, Symbols, TSTATES_PER_SECOND};

use crate::{ROUNDS, best_time};

const SECONDS: u64 = 60;

pub fn report() -> Result<()> {
    println!("The 48K Spectrum, for {SECONDS} emulated seconds");
    let mut contended = screen_churner();
    measure("all code and data contended", &contended)?;
    contended.start_profile(&Symbols::default());
    measure("the same, profiled", &contended)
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
