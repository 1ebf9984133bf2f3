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
use zxkit_zx_tape::Media;

/// Where `rst 16` and the printing of numbers both lead.
const PRINT: u16 = 0x15F2;
const REPORT: u16 = 0x1303;
/// The ROM asks "scroll?" when this counts down to 0.
const SCR_CT: u16 = 23692;
const TIMING_END: &str = "Press any Key.";
const LIMIT: u64 = 3600 * TSTATES_PER_SECOND;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rom, files @ ..] = &arguments[..] else {
        return Err("usage: hardware_suites 48.rom FILE...".into());
    };
    let rom = Rom::read(Path::new(rom))?;
    for file in files {
        let mut spectrum = Spectrum::new(&rom);
        let passed = match zxkit_zx_tape::read(file, &std::fs::read(file)?)? {
            Media::Tape(tape) => {
                spectrum.load_tape(&tape)?;
                transcript(&mut spectrum)?.contains("all tests passed")
            }
            Media::Snapshot(snapshot) => {
                spectrum.load_snapshot(&snapshot);
                transcript(&mut spectrum)?.contains("All Tests Complete 100% Pass")
            }
        };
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
        spectrum.poke(SCR_CT, 0xFF);
    }
    println!("{text}");
    Ok(text)
}
