//! The machine cycles and operands that instructions are made of.
//!
//! Instructions are decoded by their bit fields, as Zilog laid them out. Everything is inlined
//! into the handlers of [`dispatch`], so none of that decoding happens at run time.

mod alu;
mod base;
mod bits;
mod block;
mod dispatch;
mod extended;

pub(crate) use dispatch::run;

use crate::{Bus, Cpu, flag};

const HALT: u8 = 0x76;

/// The operand field that means `(hl)` or `(ix+d)`, not a register.
const MEMORY: u8 = 6;

/// The pair that stands wherever an opcode says HL.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Index {
    Hl,
    Ix,
    Iy,
}

/// A CPU at work. The values that every instruction changes are copied out of the [`Cpu`], so
/// that they can live in host registers, and [`Core::finish`] puts them back.
pub(crate) struct Core<'a, B> {
    cpu: &'a mut Cpu,
    bus: &'a mut B,
    pc: u16,
    clock: u64,
    fetches: u64,
}

impl<'a, B: Bus> Core<'a, B> {
    #[inline(always)]
    pub(crate) fn new(cpu: &'a mut Cpu, bus: &'a mut B) -> Self {
        Self {
            pc: cpu.registers.pc,
            clock: cpu.clock,
            fetches: cpu.fetches,
            cpu,
            bus,
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) {
        self.cpu.registers.r = self.r();
        self.cpu.registers.pc = self.pc;
        self.cpu.clock = self.clock;
        self.cpu.fetches = self.fetches;
    }

    /// R is brought up to date only when it is read, from the fetches since the run began.
    #[inline(always)]
    fn r(&self) -> u8 {
        let r = self.cpu.registers.r;
        let fetches = self.fetches.wrapping_sub(self.cpu.fetches) as u8;
        r & 0x80 | r.wrapping_add(fetches) & 0x7F
    }

    #[inline(always)]
    fn set_r(&mut self, value: u8) {
        self.cpu.registers.r = value;
        self.cpu.fetches = self.fetches;
    }

    #[inline(always)]
    fn fetch(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc, &mut self.clock);
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        opcode
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.bus.read(address, &mut self.clock)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.bus.write(address, value, &mut self.clock);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, tstates: u8) {
        self.bus.idle(address, tstates, &mut self.clock);
    }

    /// Idles straight after a fetch, when the refresh address is still on the bus.
    #[inline(always)]
    fn idle_after_fetch(&mut self, tstates: u8) {
        let refresh = u16::from(self.cpu.registers.i) << 8 | u16::from(self.r());
        self.idle(refresh, tstates);
    }

    /// Idles straight after reading a byte of the instruction.
    #[inline(always)]
    fn idle_after_operand(&mut self, tstates: u8) {
        self.idle(self.pc.wrapping_sub(1), tstates);
    }

    #[inline(always)]
    pub(crate) fn read_word(&mut self, address: u16) -> u16 {
        let low = self.read(address);
        u16::from(self.read(address.wrapping_add(1))) << 8 | u16::from(low)
    }

    #[inline(always)]
    fn next_byte(&mut self) -> u8 {
        let byte = self.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    fn next_word(&mut self) -> u16 {
        let low = self.next_byte();
        u16::from(self.next_byte()) << 8 | u16::from(low)
    }

    /// The read of `ld rr,(nn)`.
    #[inline(always)]
    fn load_word(&mut self) -> u16 {
        let address = self.next_word();
        self.cpu.registers.memptr = address.wrapping_add(1);
        self.read_word(address)
    }

    /// `ld (nn),rr`.
    #[inline(always)]
    fn store_word(&mut self, value: u16) {
        let address = self.next_word();
        self.cpu.registers.memptr = address.wrapping_add(1);
        self.write(address, value as u8);
        self.write(address.wrapping_add(1), (value >> 8) as u8);
    }

    #[inline(always)]
    fn push(&mut self, value: u16) {
        let sp = self.cpu.registers.sp.wrapping_sub(2);
        self.cpu.registers.sp = sp;
        self.write(sp.wrapping_add(1), (value >> 8) as u8);
        self.write(sp, value as u8);
        self.bus.pushed(sp);
    }

    #[inline(always)]
    fn pop(&mut self) -> u16 {
        let sp = self.cpu.registers.sp;
        self.cpu.registers.sp = sp.wrapping_add(2);
        self.read_word(sp)
    }

    #[inline(always)]
    pub(crate) fn jump(&mut self, target: u16) {
        self.pc = target;
        self.cpu.registers.memptr = target;
    }

    #[inline(always)]
    pub(crate) fn call(&mut self, target: u16) {
        self.push(self.pc);
        self.jump(target);
    }

    #[inline(always)]
    fn ret(&mut self) {
        let target = self.pop();
        self.jump(target);
    }

    /// The register that an operand field names: b, c, d, e, h, l, none, a.
    #[inline(always)]
    fn register(&mut self, field: u8, index: Index) -> &mut u8 {
        let registers = &mut self.cpu.registers;
        match (field, index) {
            (0, _) => &mut registers.b,
            (1, _) => &mut registers.c,
            (2, _) => &mut registers.d,
            (3, _) => &mut registers.e,
            (4, Index::Hl) => &mut registers.h,
            (4, Index::Ix) => &mut registers.ixh,
            (4, Index::Iy) => &mut registers.iyh,
            (5, Index::Hl) => &mut registers.l,
            (5, Index::Ix) => &mut registers.ixl,
            (5, Index::Iy) => &mut registers.iyl,
            _ => &mut registers.a,
        }
    }

    #[inline(always)]
    fn index(&self, index: Index) -> u16 {
        match index {
            Index::Hl => self.cpu.registers.hl(),
            Index::Ix => self.cpu.registers.ix(),
            Index::Iy => self.cpu.registers.iy(),
        }
    }

    #[inline(always)]
    fn set_index(&mut self, index: Index, value: u16) {
        match index {
            Index::Hl => self.cpu.registers.set_hl(value),
            Index::Ix => self.cpu.registers.set_ix(value),
            Index::Iy => self.cpu.registers.set_iy(value),
        }
    }

    /// The pair that a field names: bc, de, hl, sp.
    #[inline(always)]
    fn pair(&self, field: u8, index: Index) -> u16 {
        match field {
            0 => self.cpu.registers.bc(),
            1 => self.cpu.registers.de(),
            2 => self.index(index),
            _ => self.cpu.registers.sp,
        }
    }

    #[inline(always)]
    fn set_pair(&mut self, field: u8, index: Index, value: u16) {
        match field {
            0 => self.cpu.registers.set_bc(value),
            1 => self.cpu.registers.set_de(value),
            2 => self.set_index(index, value),
            _ => self.cpu.registers.sp = value,
        }
    }

    /// Reads the displacement of `(ix+d)` and gives the address.
    #[inline(always)]
    fn displaced(&mut self, index: Index) -> u16 {
        let displacement = self.next_byte() as i8;
        let address = self.index(index).wrapping_add_signed(displacement.into());
        self.cpu.registers.memptr = address;
        address
    }

    /// The address of `(hl)` or `(ix+d)`.
    #[inline(always)]
    fn memory_operand(&mut self, index: Index) -> u16 {
        if index == Index::Hl {
            return self.cpu.registers.hl();
        }
        let address = self.displaced(index);
        self.idle_after_operand(5);
        address
    }

    /// The value of the register or memory that an operand field names.
    #[inline(always)]
    fn operand(&mut self, field: u8, index: Index) -> u8 {
        if field == MEMORY {
            let address = self.memory_operand(index);
            self.read(address)
        } else {
            *self.register(field, index)
        }
    }

    /// The condition that a field names: nz, z, nc, c, po, pe, p, m.
    #[inline(always)]
    fn condition(&self, field: u8) -> bool {
        let mask = match field >> 1 {
            0 => flag::Z,
            1 => flag::C,
            2 => flag::PV,
            _ => flag::S,
        };
        (self.cpu.registers.f & mask != 0) == (field & 1 != 0)
    }
}
