//! The ED prefix. An opcode that means nothing takes 8 T-states and does nothing.

use super::alu::{logic_flags, subtract, value_flags, when};
use super::{Core, Index, MEMORY};
use crate::Bus;
use crate::flag::{C, PV};

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn extended(&mut self, opcode: u8) {
        if opcode >> 6 == 1 {
            self.assorted(opcode >> 3 & 7, opcode & 7);
        } else if opcode & 0b1110_0100 == 0b1010_0000 {
            self.block(opcode);
        }
    }

    #[inline(always)]
    fn assorted(&mut self, y: u8, z: u8) {
        let (pair, second) = (y >> 1, y & 1 != 0);
        match z {
            // in r,(c), and in (c), which only sets flags
            0 => {
                let port = self.cpu.registers.bc();
                let value = self.bus.input(port, &mut self.clock);
                self.cpu.registers.memptr = port.wrapping_add(1);
                self.set_flags(self.flags() & C | logic_flags(value));
                if y != MEMORY {
                    *self.register(y, Index::Hl) = value;
                }
            }
            // out (c),r and out (c),0
            1 => {
                let port = self.cpu.registers.bc();
                let value = when(y != MEMORY, *self.register(y, Index::Hl));
                self.bus.output(port, value, &mut self.clock);
                self.cpu.registers.memptr = port.wrapping_add(1);
            }
            2 => self.add_words_with_carry(self.pair(pair, Index::Hl), !second),
            // ld rr,(nn)
            3 if second => {
                let value = self.load_word();
                self.set_pair(pair, Index::Hl, value);
            }
            3 => self.store_word(self.pair(pair, Index::Hl)),
            // neg
            4 => {
                let (result, flags) = subtract(0, self.cpu.registers.a, 0);
                self.cpu.registers.a = result;
                self.set_flags(flags);
            }
            // retn, reti: like ei, they enable interrupts too late for the next one
            5 => {
                if self.cpu.registers.iff1 != self.cpu.registers.iff2 {
                    self.cpu.registers.iff1 = self.cpu.registers.iff2;
                    self.cpu.interrupts_deferred_at = self.fetches;
                }
                self.ret();
            }
            // im
            6 => self.cpu.registers.im = (y & 3).saturating_sub(1),
            _ => match y {
                0..=3 => self.move_special(y),
                4 | 5 => self.rotate_digits(second),
                _ => {}
            },
        }
    }

    /// `ld i,a`, `ld r,a`, `ld a,i`, `ld a,r`.
    #[inline(always)]
    fn move_special(&mut self, y: u8) {
        self.idle_after_fetch(1);
        let value = match y {
            0 => return self.cpu.registers.i = self.cpu.registers.a,
            1 => return self.set_r(self.cpu.registers.a),
            2 => self.cpu.registers.i,
            _ => self.r(),
        };
        self.cpu.registers.a = value;
        self.set_flags(self.flags() & C | value_flags(value) | when(self.cpu.registers.iff2, PV));
        self.cpu.iff2_read_at = self.fetches;
    }

    /// `rld`, or `rrd` if not `leftwards`.
    #[inline(always)]
    fn rotate_digits(&mut self, leftwards: bool) {
        let (a, address) = (self.cpu.registers.a, self.cpu.registers.hl());
        let value = self.read(address);
        self.idle(address, 4);
        let (stored, digit) = if leftwards {
            (value << 4 | a & 0x0F, value >> 4)
        } else {
            (a << 4 | value >> 4, value & 0x0F)
        };
        self.write(address, stored);
        self.cpu.registers.a = a & 0xF0 | digit;
        self.cpu.registers.memptr = address.wrapping_add(1);
        self.set_flags(self.flags() & C | logic_flags(self.cpu.registers.a));
    }
}
