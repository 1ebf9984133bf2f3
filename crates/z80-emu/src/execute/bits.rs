//! The CB prefix: shifts, `bit`, `res` and `set`.

use super::alu::logic_flags;
use super::{Core, Index, MEMORY};
use crate::Bus;
use crate::flag::{C, H, X, Y};

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn bits(&mut self, opcode: u8) {
        if opcode & 7 == MEMORY {
            self.bits_in_memory(opcode, self.cpu.registers.hl());
        } else {
            self.bits_in_register(opcode);
        }
    }

    /// The displacement comes before the opcode, which is read as data and so leaves R alone.
    #[inline(always)]
    pub(super) fn indexed_bits(&mut self, index: Index) {
        let address = self.displaced(index);
        let opcode = self.next_byte();
        self.idle_after_operand(2);
        if let Some(result) = self.bits_in_memory(opcode, address)
            && opcode & 7 != MEMORY
        {
            // Undocumented: the register that the opcode names gets a copy.
            *self.register(opcode & 7, Index::Hl) = result;
        }
    }

    #[inline(always)]
    fn bits_in_register(&mut self, opcode: u8) {
        let value = *self.register(opcode & 7, Index::Hl);
        if let Some(result) = self.operate_on_bits(opcode, value, value) {
            *self.register(opcode & 7, Index::Hl) = result;
        }
    }

    #[inline(always)]
    fn bits_in_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.read(address);
        self.idle(address, 1);
        let result = self.operate_on_bits(opcode, value, (self.cpu.registers.memptr >> 8) as u8)?;
        self.write(address, result);
        Some(result)
    }

    /// Gives the byte to store. `bit` stores nothing, and takes its Y and X flags from `leaked`.
    #[inline(always)]
    fn operate_on_bits(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let y = opcode >> 3 & 7;
        match opcode >> 6 {
            0 => {
                let (result, carry) = self.shifted(y, value);
                self.set_flags(logic_flags(result) | carry);
                Some(result)
            }
            1 => {
                let tested = logic_flags(value & 1 << y) & !(Y | X);
                self.set_flags(self.flags() & C | H | tested | leaked & (Y | X));
                None
            }
            2 => Some(value & !(1 << y)),
            _ => Some(value | 1 << y),
        }
    }
}
