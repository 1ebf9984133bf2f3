//! The disassembler against the assembler, and the table's lengths, times, flags and control
//! flow against the emulator, which does not use it.

use std::collections::BTreeSet;

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::{Dialect, decode, disassemble};
use zxkit_z80_emu::{Bus, Cpu};
use zxkit_z80_isa::{self as isa, FlagEffect, Flags, Flow, InstructionSet, Mnemonic};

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

/// Where the instruction lies. The noise is unlikely to name it.
const PLACE: u16 = 0x6543;

/// Memory that keeps the instruction and reads as noise elsewhere, as the ports do.
struct Noise {
    code: [u8; 4],
    random: fastrand::Rng,
}

impl Noise {
    /// Often a value at which a flag changes.
    fn byte(&mut self) -> u8 {
        let edges = [0, 1, 2, 0x0F, 0x10, 0x7F, 0x80, 0xFF];
        match self.random.bool() {
            true => edges[self.random.usize(..edges.len())],
            false => self.random.u8(..),
        }
    }
}

impl Bus for Noise {
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        *clock += 3;
        let code = self.code.get(usize::from(address.wrapping_sub(PLACE)));
        code.copied().unwrap_or_else(|| self.byte())
    }

    fn write(&mut self, _: u16, _: u8, clock: &mut u64) {
        *clock += 3;
    }

    fn input(&mut self, _: u16, clock: &mut u64) -> u8 {
        *clock += 4;
        self.byte()
    }
}

/// The flags before, and the processor after, for runs of one instruction from random states.
fn trials(code: [u8; 4], count: usize) -> Vec<(u8, Cpu)> {
    let random = fastrand::Rng::with_seed(2);
    let mut bus = Noise { code, random };
    let mut run = |_| {
        let mut cpu = Cpu::new();
        let it = &mut cpu.registers;
        (it.pc, it.sp, it.a, it.f) = (PLACE, 0xF000, bus.byte(), bus.random.u8(..));
        for half in [
            &mut it.ixh,
            &mut it.ixl,
            &mut it.iyh,
            &mut it.iyl,
            &mut it.i,
        ] {
            *half = bus.byte();
        }
        let mut word = || u16::from_le_bytes([bus.byte(), bus.byte()]);
        it.set_bc(word());
        it.set_de(word());
        it.set_hl(word());
        // So that block instructions end, and `djnz` falls through.
        match bus.random.u8(..4) {
            0 => it.set_bc(1),
            1 => it.set_bc(0x0100),
            _ => {}
        }
        let before = it.f;
        cpu.step(&mut bus);
        (before, cpu)
    };
    (0..count).map(&mut run).collect()
}

fn real_instructions() -> impl Iterator<Item = ([u8; 4], isa::Decoded)> {
    encodings()
        .map(|bytes| (bytes, isa::decode(&bytes, PLACE, InstructionSet::Z80)))
        .filter(|(_, decoded)| decoded.mnemonic().is_some())
}

#[test]
fn flags_are_those_of_the_emulator() {
    for (bytes, decoded) in real_instructions() {
        let mut trials = trials(bytes, 200);
        // The table gives the flags of a block instruction that has ended.
        trials.retain(|(_, cpu)| cpu.registers.pc != PLACE);
        for ((effect, mask), name) in decoded
            .flags
            .0
            .into_iter()
            .zip(Flags::MASKS)
            .zip(Flags::NAMES)
        {
            let seen: BTreeSet<(bool, bool)> = (trials.iter())
                .map(|(before, cpu)| (before & mask != 0, cpu.registers.f & mask != 0))
                .collect();
            let holds = match effect {
                FlagEffect::Kept => seen == [(false, false), (true, true)].into(),
                FlagEffect::Cleared => seen == [(false, false), (true, false)].into(),
                FlagEffect::Set => seen == [(false, true), (true, true)].into(),
                // Subtracting a register from itself borrows just when there was a borrow.
                _ if name == "C" && ["sbc a, a", "sbc hl, hl"].contains(&&*decoded.text()) => {
                    seen == [(false, false), (true, true)].into()
                }
                _ => seen.iter().any(|(before, after)| before != after),
            };
            assert!(
                holds,
                "{}: {name} is not {effect:?}: {seen:?}",
                decoded.text()
            );
        }
    }
}

#[test]
fn control_flow_is_that_of_the_emulator() {
    for (bytes, decoded) in real_instructions() {
        let (text, flow) = (decoded.text(), decoded.flow);
        let (mut went_on, mut left) = (false, false);
        for (_, cpu) in trials(bytes, 40) {
            let (pc, sp) = (cpu.registers.pc, cpu.registers.sp);
            assert_eq!(cpu.halted, flow == Flow::Halt, "{text}");
            let repeats = pc == PLACE && decoded.timing.taken == 21;
            if cpu.halted || repeats || pc == decoded.next_address() {
                went_on = true;
                continue;
            }
            left = true;
            match flow {
                Flow::Jump { target, .. } => assert_eq!((pc, sp), (target, 0xF000), "{text}"),
                Flow::Call { target, .. } => assert_eq!((pc, sp), (target, 0xEFFE), "{text}"),
                Flow::Return { .. } => assert_eq!(sp, 0xF002, "{text}"),
                _ => assert_eq!((flow, sp), (Flow::Indirect, 0xF000), "{text}"),
            }
        }
        let always_calls = matches!(
            flow,
            Flow::Call {
                conditional: false,
                ..
            }
        );
        assert_eq!(went_on, flow.falls_through() && !always_calls, "{text}");
        assert_eq!(left, !matches!(flow, Flow::Next | Flow::Halt), "{text}");
    }
}

/// With their T-states. The bytes are those that sjasmplus 1.23.1 gives.
const NEXT: &[(&str, &[u8], &str)] = &[
    ("swapnib", &[0xED, 0x23], "8"),
    ("mirror a", &[0xED, 0x24], "8"),
    ("test 0x12", &[0xED, 0x27, 0x12], "11"),
    ("bsla de, b", &[0xED, 0x28], "8"),
    ("bsra de, b", &[0xED, 0x29], "8"),
    ("bsrl de, b", &[0xED, 0x2A], "8"),
    ("bsrf de, b", &[0xED, 0x2B], "8"),
    ("brlc de, b", &[0xED, 0x2C], "8"),
    ("mul d, e", &[0xED, 0x30], "8"),
    ("add hl, a", &[0xED, 0x31], "8"),
    ("add de, a", &[0xED, 0x32], "8"),
    ("add bc, a", &[0xED, 0x33], "8"),
    ("add hl, 0x1234", &[0xED, 0x34, 0x34, 0x12], "16"),
    ("add de, 0x1234", &[0xED, 0x35, 0x34, 0x12], "16"),
    ("add bc, 0x1234", &[0xED, 0x36, 0x34, 0x12], "16"),
    ("push 0x1234", &[0xED, 0x8A, 0x12, 0x34], "23"),
    ("outinb", &[0xED, 0x90], "16"),
    ("nextreg 0x12, 0x34", &[0xED, 0x91, 0x12, 0x34], "20"),
    ("nextreg 0x12, a", &[0xED, 0x92, 0x12], "17"),
    ("pixeldn", &[0xED, 0x93], "8"),
    ("pixelad", &[0xED, 0x94], "8"),
    ("setae", &[0xED, 0x95], "8"),
    ("jp (c)", &[0xED, 0x98], "13"),
    ("ldix", &[0xED, 0xA4], "16"),
    ("ldws", &[0xED, 0xA5], "14"),
    ("lddx", &[0xED, 0xAC], "16"),
    ("ldirx", &[0xED, 0xB4], "16/21"),
    ("ldpirx", &[0xED, 0xB7], "16/21"),
    ("lddrx", &[0xED, 0xBC], "16/21"),
    ("exit", &[0xDD, 0x00], "8"),
    ("break", &[0xFD, 0x00], "8"),
    (
        "setbrk 0x01, 0x1234, 0x5678",
        &[0xED, 0x01, 0x01, 0x34, 0x12, 0x78, 0x56],
        "8",
    ),
    (
        "clrbrk 0x01, 0x1234, 0x5678",
        &[0xED, 0x02, 0x01, 0x34, 0x12, 0x78, 0x56],
        "8",
    ),
];

#[test]
fn the_next_s_instructions_are_decoded_only_when_asked_for() {
    for &(text, bytes, time) in NEXT {
        let decoded = isa::decode(bytes, 0, InstructionSet::CSpect);
        assert_eq!((&*decoded.text(), decoded.bytes()), (text, bytes));
        assert_eq!(decoded.timing.to_string(), time, "{text}");
        assert!(decode(bytes, 0).text.starts_with("db"), "{text}");
        let is_cspect_s = Mnemonic::next()
            .any(|(name, _, set)| text.starts_with(name) && set == InstructionSet::CSpect);
        let on_the_next = isa::decode(bytes, 0, InstructionSet::Z80N).mnemonic();
        assert_eq!(on_the_next.is_none(), is_cspect_s, "{text}");
    }
    let added = |bytes: &[u8; 4]| {
        let known = |set| isa::decode(bytes, 0, set).mnemonic().is_some();
        known(InstructionSet::CSpect) && !known(InstructionSet::Z80)
    };
    assert_eq!(encodings().filter(added).count(), NEXT.len());
}
