//! Snapshots made from nothing, for programs that have just been linked.

use super::{RAM_START, Registers, Snapshot};
use crate::basic::system;

const ATTRIBUTES: u16 = 0x5800;
const ATTRIBUTE_BYTES: usize = 768;
/// Where the ROM prints a report and goes back to the editor.
const ROM_REPORT: u16 = 0x1303;
/// What BASIC keeps on top of its stack to mark the end of the GO SUB stack.
const STACK_END_MARK: u16 = 0x3E00;

impl Snapshot {
    /// The machine as `RANDOMIZE USR` would leave it just after switching on: a white screen,
    /// interrupts on, and system variables that the ROM's routines accept. A `ret` reports
    /// `0 OK`. The caller loads a program and sets the program counter.
    pub fn booted() -> Self {
        let mut snapshot = Self {
            registers: Registers {
                hl_alt: 0x2758,
                iy: 0x5C3A,
                i: 0x3F,
                im: 1,
                iff1: true,
                iff2: true,
                ..Registers::default()
            },
            border: 7,
            ..Self::default()
        };
        snapshot.load(ATTRIBUTES, &[system::BLACK_ON_WHITE; ATTRIBUTE_BYTES]);
        for (address, bytes) in system::at_boot() {
            snapshot.load(address, &bytes);
        }
        snapshot.set_stack(system::GRAPHICS);
        snapshot
    }

    /// Puts BASIC's stack just below `top`, as `CLEAR top - 1` does. It starts at 65368.
    pub fn set_stack(&mut self, top: u16) {
        let sp = top.wrapping_sub(4);
        self.load(
            sp,
            &[ROM_REPORT, STACK_END_MARK].map(u16::to_le_bytes).concat(),
        );
        self.load(system::RAMTOP, &top.wrapping_sub(1).to_le_bytes());
        self.load(system::ERR_SP, &sp.to_le_bytes());
        self.registers.sp = sp;
    }

    /// Stores bytes from `address` on. Those that fall in ROM or past 0xFFFF are dropped.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        let in_rom = RAM_START.saturating_sub(address.into());
        let slots = &mut self.ram[usize::from(address).saturating_sub(RAM_START)..];
        for (slot, &byte) in slots.iter_mut().zip(bytes.iter().skip(in_rom)) {
            *slot = byte;
        }
    }
}
