//! Block instructions: `ldi`, `cpi`, `ini`, `outi`, and their downward and repeating forms.

use super::Core;
use super::alu::{logic_flags, subtract, value_flags, when};
use crate::Bus;
use crate::flag::{C, H, N, PV, S, X, Y, Z};

/// Y and X after a copy or search come from bits 1 and 3 of an intermediate value.
#[inline(always)]
fn leaked_flags(value: u8) -> u8 {
    value & X | value << 4 & Y
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn block(&mut self, opcode: u8) {
        let step = if opcode & 0x08 == 0 { 1 } else { 0xFFFF };
        let repeats = opcode & 0x10 != 0;
        let address = self.cpu.registers.hl();
        self.cpu.registers.set_hl(address.wrapping_add(step));
        match opcode & 3 {
            0 => self.copy(address, step, repeats),
            1 => self.search(address, step, repeats),
            2 => self.block_input(address, step, repeats),
            _ => self.block_output(address, step, repeats),
        }
    }

    /// Counts BC down and says whether any is left.
    #[inline(always)]
    fn count_down(&mut self) -> bool {
        let left = self.cpu.registers.bc().wrapping_sub(1);
        self.cpu.registers.set_bc(left);
        left != 0
    }

    /// Steps back to run the instruction again. That arithmetic on PC shows in Y and X.
    #[inline(always)]
    fn repeat(&mut self, on_bus: u16) {
        self.idle(on_bus, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.cpu.registers.memptr = self.pc.wrapping_add(1);
        self.set_flags(self.flags() & !(Y | X) | (self.pc >> 8) as u8 & (Y | X));
    }

    #[inline(always)]
    fn copy(&mut self, source: u16, step: u16, repeats: bool) {
        let target = self.cpu.registers.de();
        self.cpu.registers.set_de(target.wrapping_add(step));
        let value = self.read(source);
        self.write(target, value);
        self.idle(target, 2);
        let more = self.count_down();
        let leaked = leaked_flags(value.wrapping_add(self.cpu.registers.a));
        self.set_flags(self.flags() & (S | Z | C) | when(more, PV) | leaked);
        if repeats && more {
            self.repeat(target);
        }
    }

    #[inline(always)]
    fn search(&mut self, address: u16, step: u16, repeats: bool) {
        let value = self.read(address);
        self.idle(address, 5);
        self.cpu.registers.memptr = self.cpu.registers.memptr.wrapping_add(step);
        let more = self.count_down();
        let (difference, flags) = subtract(self.cpu.registers.a, value, 0);
        let leaked = leaked_flags(difference.wrapping_sub(u8::from(flags & H != 0)));
        self.set_flags(self.flags() & C | flags & (S | Z | H | N) | when(more, PV) | leaked);
        if repeats && more && difference != 0 {
            self.repeat(address);
        }
    }

    #[inline(always)]
    fn block_input(&mut self, address: u16, step: u16, repeats: bool) {
        self.idle_after_fetch(1);
        let port = self.cpu.registers.bc();
        let value = self.bus.input(port, &mut self.clock);
        self.write(address, value);
        self.cpu.registers.memptr = port.wrapping_add(step);
        self.cpu.registers.b = self.cpu.registers.b.wrapping_sub(1);
        self.finish_transfer(value, port.wrapping_add(step) as u8, repeats, address);
    }

    #[inline(always)]
    fn block_output(&mut self, address: u16, step: u16, repeats: bool) {
        self.idle_after_fetch(1);
        let value = self.read(address);
        self.cpu.registers.b = self.cpu.registers.b.wrapping_sub(1);
        let port = self.cpu.registers.bc();
        self.bus.output(port, value, &mut self.clock);
        self.cpu.registers.memptr = port.wrapping_add(step);
        self.finish_transfer(value, self.cpu.registers.l, repeats, port);
    }

    /// The flags of a block input or output come from adding `addend` to the byte moved.
    #[inline(always)]
    fn finish_transfer(&mut self, value: u8, addend: u8, repeats: bool, on_bus: u16) {
        let b = self.cpu.registers.b;
        let (sum, carry) = value.overflowing_add(addend);
        let parity = logic_flags(sum & 7 ^ b) & PV;
        self.set_flags(value_flags(b) | when(value >= 0x80, N) | when(carry, H | C) | parity);
        if repeats && b != 0 {
            self.repeat(on_bus);
            // While repeating, B goes through the adder once more, which alters H and parity.
            let again = match (carry, value >= 0x80) {
                (false, _) => b,
                (true, false) => b.wrapping_add(1),
                (true, true) => b.wrapping_sub(1),
            };
            let odd = !logic_flags(again & 7) & PV;
            self.set_flags((self.flags() & !H | (b ^ again) & H) ^ odd);
        }
    }
}
