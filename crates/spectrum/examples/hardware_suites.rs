//! Runs the suites that were recorded on real Spectrums, which are in no crate and so not in CI.
//!
//! `cargo run -p zxkit-spectrum --example hardware_suites -- 48.rom FILE...`
//!
//! A FILE is one of Patrik Rak's z80test tapes, or Richard and Tim Butler's
//! `timing_tests_48k_v1.0.z80`. Each program judges itself; this prints what it prints, and
//! fails unless it gets to its end with no failure.

use std::error::Error;
use std::path::Path;

use zxkit_spectrum::{Rom, Spectrum, TSTATES_PER_SECOND};
use zxkit_zx_model::rom::MAIN_4 as REPORT;
use zxkit_zx_model::sysvar::SCR_CT;
use zxkit_zx_tape::Contents;

/// Where `rst 16` and the printing of numbers both lead.
const PRINT: u16 = 0x15F2;
const TIMING_END: &str = "Press any Key.";
const LIMIT: u64 = 3600 * TSTATES_PER_SECOND;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rom, files @ ..] = &arguments[..] else {
        return Err("usage: hardware_suites 48.rom FILE...".into());
    };
    let rom = Rom::read(Path::new(rom))?;
    for file in files {
        let contents = Contents::read(file, &std::fs::read(file)?)?;
        let mut spectrum = Spectrum::with_model(contents.model().unwrap_or_default(), Some(&rom));
        spectrum.load(&contents)?;
        let passed = transcript(&mut spectrum)?.contains(match contents {
            Contents::Tape(_) => "all tests passed",
            Contents::Snapshot(_) => "All Tests Complete 100% Pass",
        });
        if !passed {
            return Err(format!("{file} failed").into());
        }
    }
    Ok(())
}

/// What the program prints before it returns to BASIC. Whenever it falls silent, ENTER is pressed.
fn transcript(spectrum: &mut Spectrum) -> Result<String, Box<dyn Error>> {
    let (mut text, mut operands) = (String::new(), 0);
    while spectrum.tstates() < LIMIT && !text.ends_with(TIMING_END) {
        match spectrum.run_until_any(&[PRINT, REPORT], 5 * TSTATES_PER_SECOND)? {
            None => spectrum.queue_keys(&"\n".parse()?),
            Some(REPORT) => break,
            Some(_) => match spectrum.registers().a {
                _ if operands > 0 => operands -= 1,
                b'\r' => text.push('\n'),
                0x10..=0x15 => operands = 1,
                0x16 | 0x17 => (operands, text) = (2, text + " "),
                character @ b' '..=b'~' => text.push(character.into()),
                _ => {}
            },
        }
        // The ROM asks "scroll?" when this counts down to 0.
        spectrum.poke(SCR_CT, 0xFF);
    }
    println!("{text}");
    Ok(text)
}
