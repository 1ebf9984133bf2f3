//! What running an instruction takes and does.

use std::fmt;

/// T-states, without contention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// When a condition fails or a block instruction ends.
    pub not_taken: u8,
    /// When a condition holds or a block instruction repeats.
    pub taken: u8,
}

/// `4`, or `7/12` when the two differ.
impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.not_taken == self.taken {
            true => write!(f, "{}", self.taken),
            false => write!(f, "{}/{}", self.not_taken, self.taken),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagEffect {
    Kept,
    Cleared,
    Set,
    ByResult,
    Parity,
    Overflow,
    /// Changed in a way that the maker does not document.
    Undefined,
}

/// The effect on each documented flag, in the order of [`Flags::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(pub [FlagEffect; 6]);

impl Flags {
    pub const NAMES: [&str; 6] = ["S", "Z", "H", "P/V", "N", "C"];
    /// Where each is in the F register.
    pub const MASKS: [u8; 6] = [0x80, 0x40, 0x10, 0x04, 0x02, 0x01];
    pub const KEPT: Self = Self([FlagEffect::Kept; 6]);
}

/// Where the processor goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction. A block instruction gets there in the end.
    Next,
    /// To the next instruction, after an interrupt.
    Halt,
    Jump {
        target: u16,
        conditional: bool,
    },
    /// `call` and `rst`.
    Call {
        target: u16,
        conditional: bool,
    },
    Return {
        conditional: bool,
    },
    /// To an address that the instruction does not hold, as with `jp (hl)`.
    Indirect,
}

impl Flow {
    /// Whether the next instruction can run after this one, supposing that a call returns.
    pub fn falls_through(self) -> bool {
        match self {
            Self::Next | Self::Halt | Self::Call { .. } => true,
            Self::Jump { conditional, .. } | Self::Return { conditional } => conditional,
            Self::Indirect => false,
        }
    }

    /// Where it jumps or calls to.
    pub fn target(self) -> Option<u16> {
        match self {
            Self::Jump { target, .. } | Self::Call { target, .. } => Some(target),
            _ => None,
        }
    }
}
