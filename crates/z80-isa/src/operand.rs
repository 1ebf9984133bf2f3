//! Registers, conditions, and the ways of naming memory.

use std::hash::{Hash, Hasher};

/// The prefix that turns `hl` into an index register, or [`HL`] for none.
pub type Prefix = u8;
pub const HL: Prefix = 0;
pub const IX: Prefix = 0xDD;
pub const IY: Prefix = 0xFD;

/// An operand, with whatever its user takes for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Operand<Value> {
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
pub fn letters(word: &[u8]) -> [u8; 3] {
    const LOWER: u8 = 0x20;
    match *word {
        [first] => [first | LOWER, 0, 0],
        [first, second] => [first | LOWER, second | LOWER, 0],
        [first, second, third] => [first | LOWER, second | LOWER, third | LOWER],
        _ => [0; 3],
    }
}

impl<Value> Operand<Value> {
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

    /// The displacement, address or number in it.
    #[inline(always)]
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Memory(_, value) | Self::Address(value) | Self::Immediate(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn without_value(self) -> Operand<()> {
        match self {
            Self::Register(number, prefix) => Operand::Register(number, prefix),
            Self::Pair(number, prefix) => Operand::Pair(number, prefix),
            Self::Af => Operand::Af,
            Self::AfAlternate => Operand::AfAlternate,
            Self::I => Operand::I,
            Self::R => Operand::R,
            Self::F => Operand::F,
            Self::Condition(number) => Operand::Condition(number),
            Self::Memory(prefix, _) => Operand::Memory(prefix, ()),
            Self::Through(number) => Operand::Through(number),
            Self::PortC => Operand::PortC,
            Self::Address(_) => Operand::Address(()),
            Self::Immediate(_) => Operand::Immediate(()),
        }
    }

    /// A number, never 0, that differs between operands unless only their values do.
    #[inline(always)]
    pub(crate) fn kind(&self) -> u64 {
        // One match would compile to a jump that is mispredicted all the time; these make none.
        let mut variant = Variant(0);
        std::mem::discriminant(self).hash(&mut variant);
        let first = match self {
            Self::Register(it, _)
            | Self::Pair(it, _)
            | Self::Condition(it)
            | Self::Memory(it, _)
            | Self::Through(it) => *it,
            _ => 0,
        };
        let prefix = match self {
            Self::Register(_, prefix) | Self::Pair(_, prefix) => *prefix,
            _ => 0,
        };
        u64::from(u16::from_le_bytes([(variant.0 + 1) | prefix & 0xF0, first]))
    }

    /// The operand as source, given the text of its value.
    pub(crate) fn text(&self, value: &str) -> String {
        const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "", "a"];
        const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
        let pair = |number: u8, prefix| match prefix {
            IX => "ix",
            IY => "iy",
            _ => ["bc", "de", "hl", "sp"][usize::from(number)],
        };
        match *self {
            Self::Register(number, HL) => REGISTERS[usize::from(number)].into(),
            Self::Register(number, prefix) => {
                format!("{}{}", pair(2, prefix), REGISTERS[usize::from(number)])
            }
            Self::Pair(number, prefix) => pair(number, prefix).into(),
            Self::Af => "af".into(),
            Self::AfAlternate => "af'".into(),
            Self::I => "i".into(),
            Self::R => "r".into(),
            Self::F => "f".into(),
            Self::Condition(number) => CONDITIONS[usize::from(number)].into(),
            Self::Memory(prefix, _) => format!("({}{value})", pair(2, prefix)),
            Self::Through(number) => format!("({})", pair(number, HL)),
            Self::PortC => "(c)".into(),
            Self::Address(_) => format!("({value})"),
            Self::Immediate(_) => value.into(),
        }
    }
}

/// Takes the number of an [`Operand`]'s variant from its discriminant.
struct Variant(u8);

impl Hasher for Variant {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes[0];
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}
