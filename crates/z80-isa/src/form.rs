//! One instruction with its registers chosen and its values left open, and finding it by source.

use crate::table::TABLE;
use crate::{Flags, Flow, Mnemonic, Operand, Timing};

/// Each set has all of the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum InstructionSet {
    #[default]
    Z80,
    /// The ZX Spectrum Next's processor.
    Z80N,
    /// The Z80N with the CSpect emulator's debugging instructions.
    CSpect,
}

/// How a value is stored in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Byte,
    Word,
    /// The Z80N's `push`.
    WordHighFirst,
    /// The `d` of `(ix+d)`.
    Displacement,
    /// The distance from the end of a `jr` or `djnz` to its target.
    Relative,
    /// This and those below go into the opcode.
    BitNumber,
    Restart,
    InterruptMode,
    /// The 0 of `out (c),0`.
    Zero,
}

/// A place for a value.
#[derive(Clone, Copy, Debug)]
pub struct Hole {
    pub offset: u8,
    pub field: Field,
    /// The index of the operand that has the value.
    pub operand: u8,
}

/// Up to `N` items, without the heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Few<T, const N: usize> {
    pub items: [T; N],
    length: u8,
}

impl<T: Copy, const N: usize> Few<T, N> {
    pub fn empty(filler: T) -> Self {
        Self {
            items: [filler; N],
            length: 0,
        }
    }

    pub fn push(&mut self, item: T) {
        self.items[usize::from(self.length)] = item;
        self.length += 1;
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.items[..usize::from(self.length)]
    }
}

/// An instruction such as `ld b, (ix+d)`.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub mnemonic: Mnemonic,
    /// The first set that has it.
    pub set: InstructionSet,
    pub(crate) operands: Few<Operand<()>, 3>,
    pub(crate) bytes: Few<u8, 8>,
    pub(crate) holes: Few<Hole, 3>,
    /// Which byte is the opcode proper, after any prefixes.
    pub(crate) opcode_at: u8,
    pub(crate) timing: Timing,
    pub(crate) flags: Flags,
    /// With a target of 0.
    pub(crate) flow: Flow,
    /// Whether the assembler makes these bytes of this source.
    pub(crate) canonical: bool,
}

impl Form {
    /// Its bytes, with zeros where values go.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    /// The same, padded to a length that is quick to copy.
    #[inline(always)]
    pub fn padded_bytes(&self) -> &[u8; 8] {
        &self.bytes.items
    }

    /// In the order of their bytes.
    #[inline(always)]
    pub fn holes(&self) -> &[Hole] {
        self.holes.as_slice()
    }
}

/// What tells one form's source from every other's.
#[inline(always)]
pub(crate) fn key<Value>(mnemonic: Mnemonic, operands: &[Operand<Value>]) -> Option<u64> {
    let kinds = match operands {
        [] => 0,
        [first] => first.kind(),
        [first, second] => first.kind() | second.kind() << 16,
        [first, second, third] => first.kind() | second.kind() << 16 | third.kind() << 32,
        _ => return None,
    };
    Some(kinds << 8 | mnemonic as u64)
}

/// The form that this source assembles to, in any instruction set: see [`Form::set`].
#[inline(always)]
pub fn encoding<Value>(mnemonic: Mnemonic, operands: &[Operand<Value>]) -> Option<&'static Form> {
    let table = &*TABLE;
    let index = table.by_source.get(&key(mnemonic, operands)?)?;
    table.forms.get(usize::from(*index))
}
