//! The state of a 48K Spectrum, and the files that hold it.

mod booted;
mod runs;
mod sna;
mod z80;

use std::fmt;

pub use z80::Z80Version;

/// The first address of RAM.
pub(crate) const RAM_START: usize = 0x4000;
pub(crate) const RAM_BYTES: usize = 0xC000;

/// The Z80's registers; those ending in `_alt` are the alternate set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    /// The interrupt mode, 0 to 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
}

/// A 48K Spectrum, stopped between two instructions.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    /// The processor.
    pub registers: Registers,
    /// Memory from 0x4000 to 0xFFFF.
    pub ram: Box<[u8; RAM_BYTES]>,
    /// The border's colour, 0 to 7.
    pub border: u8,
    /// T-states since the frame's interrupt. Only version 3 of Z80 stores it.
    pub tstates: u32,
}

impl Default for Snapshot {
    /// Everything zero.
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            ram: Box::new([0; RAM_BYTES]),
            border: 0,
            tstates: 0,
        }
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("registers", &self.registers)
            .field("border", &self.border)
            .field("tstates", &self.tstates)
            .finish_non_exhaustive()
    }
}
