//! From bytes to one instruction.

use zxkit_z80_isa::InstructionSet;

/// A decoded instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The instruction as source, such as `ld a, (ix+5)`. Bytes that do nothing give a `db`.
    pub text: String,
    /// Its bytes: 1 to 4.
    pub length: usize,
    /// The address that it jumps to, calls or accesses, or the word that it loads.
    pub target: Option<u16>,
    /// Its T-states when a condition fails or a block instruction ends.
    pub tstates: u8,
    /// Its T-states when a condition holds or a block instruction repeats.
    pub tstates_taken: u8,
}

/// Decodes the instruction at the start of `bytes`, which lie at `address`. Missing bytes read as 0.
pub fn decode(bytes: &[u8], address: u16) -> Instruction {
    let decoded = zxkit_z80_isa::decode(bytes, address, InstructionSet::Z80);
    Instruction {
        text: decoded.text(),
        length: decoded.length,
        target: decoded.word(),
        tstates: decoded.timing.not_taken,
        tstates_taken: decoded.timing.taken,
    }
}
