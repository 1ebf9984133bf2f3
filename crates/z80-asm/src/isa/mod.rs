//! The Z80's instruction set: from mnemonics and operands to bytes, and back.

mod compound;
mod decode;
mod encode;
mod forms;
mod timing;

pub(crate) use decode::decode_with;
pub use decode::{Instruction, decode};
pub(crate) use encode::Code;
pub(crate) use timing::Timing;

use crate::expression::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mnemonic {
    /// One byte and no operands.
    Plain(u8),
    /// 0xED, this byte, and no operands.
    Extended(u8),
    /// `add adc sub sbc and xor or cp`, by their number in the opcode.
    Alu(u8),
    /// `rlc rrc rl rr sla sra sll srl`, likewise.
    Shift(u8),
    /// `bit res set`, by the top bits of the opcode.
    Bit(u8),
    Ld,
    Inc,
    Dec,
    Push,
    Pop,
    Ex,
    Jp,
    Jr,
    /// `jr` when it reaches, else `jp`.
    Jmp,
    Djnz,
    Call,
    Ret,
    Rst,
    Im,
    In,
    Out,
}

pub(crate) const ADD: u8 = 0;
pub(crate) const ADC: u8 = 1;
pub(crate) const SUB: u8 = 2;
pub(crate) const SBC: u8 = 3;
pub(crate) const OR: u8 = 6;
pub(crate) const LDI: Mnemonic = Mnemonic::Extended(0xA0);
pub(crate) const LDD: Mnemonic = Mnemonic::Extended(0xA8);

const ALU_NAMES: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
const SHIFT_NAMES: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const CONDITION_NAMES: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];

#[rustfmt::skip]
const NAMES: &[(&str, Mnemonic)] = {
    use Mnemonic::*;
    &[
        ("ld", Ld), ("inc", Inc), ("dec", Dec), ("push", Push), ("pop", Pop), ("ex", Ex),
        ("jp", Jp), ("jr", Jr), ("djnz", Djnz), ("call", Call), ("ret", Ret), ("rst", Rst),
        ("im", Im), ("in", In), ("out", Out),
        ("bit", Bit(0x40)), ("res", Bit(0x80)), ("set", Bit(0xC0)),
        ("nop", Plain(0x00)), ("rlca", Plain(0x07)), ("rrca", Plain(0x0F)), ("rla", Plain(0x17)),
        ("rra", Plain(0x1F)), ("daa", Plain(0x27)), ("cpl", Plain(0x2F)), ("scf", Plain(0x37)),
        ("ccf", Plain(0x3F)), ("halt", Plain(0x76)), ("exx", Plain(0xD9)), ("di", Plain(0xF3)),
        ("ei", Plain(0xFB)),
        ("neg", Extended(0x44)), ("retn", Extended(0x45)), ("reti", Extended(0x4D)),
        ("rrd", Extended(0x67)), ("rld", Extended(0x6F)),
        ("ldi", LDI), ("cpi", Extended(0xA1)), ("ini", Extended(0xA2)), ("outi", Extended(0xA3)),
        ("ldd", LDD), ("cpd", Extended(0xA9)), ("ind", Extended(0xAA)), ("outd", Extended(0xAB)),
        ("ldir", Extended(0xB0)), ("cpir", Extended(0xB1)), ("inir", Extended(0xB2)),
        ("otir", Extended(0xB3)), ("lddr", Extended(0xB8)), ("cpdr", Extended(0xB9)),
        ("indr", Extended(0xBA)), ("otdr", Extended(0xBB)),
    ]
};

/// Spellings that pasmo does not reserve.
const OTHER_NAMES: &[(&str, Mnemonic)] = &[
    ("jmp", Mnemonic::Jmp),
    ("sli", Mnemonic::Shift(6)),
    ("sl1", Mnemonic::Shift(6)),
    ("exa", Mnemonic::Plain(0x08)),
    ("exd", Mnemonic::Plain(0xEB)),
    ("inf", Mnemonic::Extended(0x70)),
];

impl Mnemonic {
    /// Every spelling, and whether pasmo reserves it.
    pub fn all() -> impl Iterator<Item = (&'static str, Self, bool)> {
        let alu = ALU_NAMES.into_iter().zip((0..).map(Self::Alu));
        let shifts = SHIFT_NAMES.into_iter().zip((0..).map(Self::Shift));
        let classic = NAMES.iter().copied().chain(alu).chain(shifts);
        let others = OTHER_NAMES
            .iter()
            .map(|&(name, mnemonic)| (name, mnemonic, false));
        classic
            .map(|(name, mnemonic)| (name, mnemonic, true))
            .chain(others)
    }

    pub fn branches(self) -> bool {
        self.takes_condition() || self == Self::Djnz
    }

    pub fn takes_condition(self) -> bool {
        matches!(
            self,
            Self::Jp | Self::Jr | Self::Jmp | Self::Call | Self::Ret
        )
    }
}

/// The prefix that turns `hl` into an index register, or [`HL`] for none.
pub(crate) type Prefix = u8;
pub(crate) const HL: Prefix = 0;
pub(crate) const IX: Prefix = 0xDD;
pub(crate) const IY: Prefix = 0xFD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// `b c d e h l a` by their number in the opcode; with a prefix, an index half.
    Register(u8, Prefix),
    /// `bc de hl sp` likewise.
    Pair(u8, Prefix),
    Af,
    AfAlternate,
    I,
    R,
    F,
    Condition(u8),
    /// `(hl)`, or an index register with its displacement.
    Memory(Prefix, Value),
    /// `(bc)`, `(de)` or `(sp)`.
    Through(u8),
    PortC,
    Address(Value),
    Immediate(Value),
}

/// A word of up to three letters in lower case, padded with zeros; a longer one gives only zeros.
#[inline(always)]
pub(crate) fn letters(word: &[u8]) -> [u8; 3] {
    const LOWER: u8 = 0x20;
    match *word {
        [first] => [first | LOWER, 0, 0],
        [first, second] => [first | LOWER, second | LOWER, 0],
        [first, second, third] => [first | LOWER, second | LOWER, third | LOWER],
        _ => [0; 3],
    }
}

impl Operand {
    pub const A: Self = Self::Register(7, HL);
    pub const DE: Self = Self::Pair(1, HL);
    pub const HL: Self = Self::Pair(2, HL);
    pub const SP: Self = Self::Pair(3, HL);

    /// The register that a word names, and whether the spelling is one that pasmo knows.
    #[inline(always)]
    pub fn named(word: &[u8]) -> Option<(Self, bool)> {
        let index = |letter| if letter == b'x' { IX } else { IY };
        let half = |letter, which| Self::Register(if which == b'h' { 4 } else { 5 }, index(letter));
        let operand = match letters(word) {
            [b'a', 0, 0] => Self::A,
            [letter @ b'b'..=b'e', 0, 0] => Self::Register(letter - b'b', HL),
            [b'h', 0, 0] => Self::Register(4, HL),
            [b'l', 0, 0] => Self::Register(5, HL),
            [b'i', 0, 0] => Self::I,
            [b'r', 0, 0] => Self::R,
            [b'b', b'c', 0] => Self::Pair(0, HL),
            [b'd', b'e', 0] => Self::DE,
            [b'h', b'l', 0] => Self::HL,
            [b's', b'p', 0] => Self::SP,
            [b'a', b'f', 0] => Self::Af,
            [b'i', letter @ (b'x' | b'y'), 0] => Self::Pair(2, index(letter)),
            [b'i', letter @ (b'x' | b'y'), which @ (b'h' | b'l')] => half(letter, which),
            [letter @ (b'x' | b'y'), which @ (b'h' | b'l'), 0]
            | [which @ (b'h' | b'l'), letter @ (b'x' | b'y'), 0] => {
                return Some((half(letter, which), false));
            }
            _ => return None,
        };
        Some((operand, true))
    }

    /// The condition that a word names. `s`, `ns`, `v` and `nv` are other names for the last four.
    pub fn condition(word: &[u8]) -> Option<Self> {
        Some(Self::Condition(match &letters(word) {
            b"nz\0" => 0,
            b"z\0\0" => 1,
            b"nc\0" => 2,
            b"c\0\0" => 3,
            b"po\0" | b"nv\0" => 4,
            b"pe\0" | b"v\0\0" => 5,
            b"p\0\0" | b"ns\0" => 6,
            b"m\0\0" | b"s\0\0" => 7,
            _ => return None,
        }))
    }

    /// The high and low halves of a pair.
    pub fn halves(self) -> Option<(Self, Self)> {
        match self {
            Self::Pair(pair @ 0..3, prefix) => Some((
                Self::Register(pair * 2, prefix),
                Self::Register(pair * 2 + 1, prefix),
            )),
            _ => None,
        }
    }
}
