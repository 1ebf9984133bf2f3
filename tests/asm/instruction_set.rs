//! The disassembler against the assembler, and its lengths and times against the emulator, which
//! shares no table with either.

use std::collections::BTreeSet;

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::{Dialect, decode, disassemble};

use crate::built;

/// Every opcode behind every prefix, followed by enough bytes for its operands.
fn encodings() -> impl Iterator<Item = [u8; 4]> {
    (0..=255).flat_map(|op| {
        let indexed = [0xDD, 0xFD]
            .into_iter()
            .flat_map(move |prefix| [[prefix, op, 0xF3, 0x91], [prefix, 0xCB, 0xF3, op]]);
        [
            [op, 0x12, 0x90, 0],
            [0xCB, op, 0, 0],
            [0xED, op, 0x12, 0x90],
        ]
        .into_iter()
        .chain(indexed)
    })
}

/// The text of every instruction, as it would stand at 0x8000.
pub fn every_form() -> Vec<String> {
    let forms: BTreeSet<String> = encodings()
        .map(|bytes| decode(&bytes, 0x8000).text)
        .collect();
    forms
        .into_iter()
        .filter(|text| !text.starts_with("db"))
        .collect()
}

#[test]
fn every_form_assembles_to_an_instruction_with_the_same_text() {
    let forms = every_form();
    // Plain, CB and ED, and for each index register those with and without CB.
    assert_eq!(forms.len(), 252 + 256 + 58 + 2 * (85 + 200));
    for form in forms {
        let bytes = built(format!(" org 0x8000\n {form}"), Dialect::Native)
            .unwrap()
            .binary();
        let decoded = decode(&bytes, 0x8000);
        assert_eq!((decoded.text, decoded.length), (form, bytes.len()));
    }
}

fn assert_round_trip(bytes: &[u8], origin: u16) {
    let source = disassemble(bytes, origin).unwrap();
    for dialect in [Dialect::Native, Dialect::Sjasmplus] {
        let image = built(&source, dialect).unwrap();
        assert!(image.warnings().is_empty(), "{}", image.warnings());
        assert!(image.binary() == bytes, "{source}");
    }
}

#[test]
fn every_encoding_comes_back_from_its_disassembly_even_when_cut_short() {
    for bytes in encodings() {
        (1..=4).for_each(|length| assert_round_trip(&bytes[..length], 0x8000));
    }
}

#[test]
fn random_bytes_come_back_wherever_they_lie() {
    let mut random = fastrand::Rng::with_seed(1);
    for (length, origin) in [(0, 0), (300, 0), (300, 0xFFFF - 299), (0x10000, 0)] {
        let mut bytes = vec![0; length];
        random.fill(&mut bytes);
        assert_round_trip(&bytes, origin);
    }
    assert_round_trip(&[0x18, 0x80], 0);
    assert_round_trip(&[0x10, 0x7F], 0xFFFE);
}

#[test]
fn times_and_lengths_are_those_of_the_emulator() {
    let spectrum = Spectrum::without_rom();
    for bytes in encodings() {
        let decoded = decode(&bytes, 0x8000);
        if decoded.length == 1 && decoded.text.starts_with("db") {
            continue;
        }
        // Between them these flags and counts take each branch and fall through it. The registers
        // point at uncontended memory and ports, and the screen is not being drawn.
        let mut times = [(0x00, 0x8181), (0xFF, 0x0101), (0x00, 0x0001)].map(|(flags, bc)| {
            let mut spectrum = spectrum.clone();
            spectrum.write(0x8000, &bytes);
            let registers = spectrum.registers_mut();
            (registers.pc, registers.sp, registers.a, registers.f) = (0x8000, 0xF000, 0x90, flags);
            (registers.ixh, registers.iyh, registers.iff1) = (0xA0, 0xA0, false);
            registers.set_bc(bc);
            registers.set_de(0xB000);
            registers.set_hl(0xC000);
            let start = spectrum.tstates();
            spectrum.run_for(1).unwrap();
            (spectrum.tstates() - start, spectrum.registers().pc)
        });
        times.sort_unstable();
        assert_eq!(
            [times[0].0, times[2].0],
            [decoded.tstates, decoded.tstates_taken].map(u64::from),
            "{}",
            decoded.text
        );
        if !["j", "call", "r", "halt"]
            .iter()
            .any(|start| decoded.text.starts_with(start))
        {
            assert_eq!(
                usize::from(times[0].1),
                0x8000 + decoded.length,
                "{}",
                decoded.text
            );
        }
    }
}
