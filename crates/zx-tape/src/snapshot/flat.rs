//! A 48K snapshot with its RAM in one piece: a simpler view of a [`BankedSnapshot`].

use std::fmt;

use zxkit_zx_model::Model;
use zxkit_zx_model::memory::{RAM_BYTES, RAM_START};

use super::{Accept, BankedSnapshot, Registers, Z80Version, z80};
use crate::{Error, Format};

/// A 48K Spectrum, stopped between two instructions. For any model, see [`BankedSnapshot`].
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

impl From<&Snapshot> for BankedSnapshot {
    fn from(flat: &Snapshot) -> Self {
        let mut banked = Self::new(Model::Spectrum48);
        (banked.registers, banked.border) = (flat.registers, flat.border);
        banked.tstates = flat.tstates;
        banked.load(RAM_START, &flat.ram[..]);
        banked
    }
}

impl From<&BankedSnapshot> for Snapshot {
    /// Keeps the registers and the RAM that is in view, which is all of a 48K's.
    fn from(banked: &BankedSnapshot) -> Self {
        let mut flat = Self {
            registers: banked.registers,
            border: banked.border,
            tstates: banked.tstates,
            ..Self::default()
        };
        flat.ram.copy_from_slice(&banked.visible_ram());
        flat
    }
}

impl Snapshot {
    /// See [`BankedSnapshot::booted`].
    pub fn booted() -> Self {
        Self::from(&BankedSnapshot::booted(Model::Spectrum48))
    }

    /// See [`BankedSnapshot::set_stack`].
    pub fn set_stack(&mut self, top: u16) {
        let mut banked = BankedSnapshot::from(&*self);
        banked.set_stack(top);
        *self = Self::from(&banked);
    }

    /// Stores bytes from `address` on. Those that fall in ROM or past 0xFFFF are dropped.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        let in_rom = RAM_START.saturating_sub(address).into();
        let slots = &mut self.ram[address.saturating_sub(RAM_START).into()..];
        for (slot, &byte) in slots.iter_mut().zip(bytes.iter().skip(in_rom)) {
            *slot = byte;
        }
    }

    /// Reads a 48K SNA file.
    pub fn from_sna(bytes: &[u8]) -> Result<Self, Error> {
        super::read(Format::Sna, bytes, Accept::Only48K).map(|banked| Self::from(&banked))
    }

    /// Reads a Z80 file of any version. A snapshot of a 16K Spectrum is read as a 48K one.
    pub fn from_z80(bytes: &[u8]) -> Result<Self, Error> {
        super::read(Format::Z80, bytes, Accept::Only48K).map(|banked| Self::from(&banked))
    }

    /// Writes a 48K SNA file. That overwrites the two bytes below SP, which must be in RAM.
    pub fn to_sna(&self) -> Result<Vec<u8>, Error> {
        BankedSnapshot::from(self).to_sna()
    }

    /// Writes a Z80 file. Version 1 cannot hold a program counter of 0, which gets version 2.
    pub fn to_z80(&self, version: Z80Version) -> Vec<u8> {
        z80::write(&self.into(), version)
    }
}
