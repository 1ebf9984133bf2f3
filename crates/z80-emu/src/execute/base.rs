//! Opcodes with no prefix, and their IX and IY forms.
//!
//! In octal an opcode reads as three fields: its quarter of the table, `y` and `z`.

use std::mem::{replace, swap};

use super::{Core, HALT, Index, MEMORY};
use crate::Bus;

/// The pair field that means SP, or AF to `push` and `pop`.
const LAST_PAIR: u8 = 3;

/// Whether an index prefix changes what the opcode does.
pub(super) const fn mentions_hl(opcode: u8) -> bool {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    match opcode >> 6 {
        0 => matches!((y, z), (1 | 3 | 5 | 7, 1) | (4 | 5, 1..=3) | (4..=6, 4..=6)),
        1 => opcode != HALT && matches!((y, z), (4..=6, _) | (_, 4..=6)),
        2 => matches!(z, 4..=6),
        _ => matches!(opcode, 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9),
    }
}

impl<B: Bus> Core<'_, B> {
    /// Executes any opcode but `halt` and the prefixes.
    #[inline(always)]
    pub(super) fn base(&mut self, opcode: u8, index: Index) {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode >> 6 {
            0 => self.first_quarter(y, z, index),
            1 => self.load(y, z, index),
            2 => {
                let value = self.operand(z, index);
                self.accumulate(y, value);
            }
            _ => self.last_quarter(y, z, index),
        }
    }

    #[inline(always)]
    fn first_quarter(&mut self, y: u8, z: u8, index: Index) {
        let (pair, second) = (y >> 1, y & 1 != 0);
        match z {
            0 => match y {
                // nop
                0 => {}
                // ex af,af'
                1 => {
                    let registers = &mut self.cpu.registers;
                    let af = registers.af();
                    registers.set_af(registers.af_alt);
                    registers.af_alt = af;
                }
                // djnz
                2 => {
                    self.idle_after_fetch(1);
                    self.cpu.registers.b = self.cpu.registers.b.wrapping_sub(1);
                    self.jump_relative(self.cpu.registers.b != 0);
                }
                3 => self.jump_relative(true),
                _ => self.jump_relative(self.condition(y - 4)),
            },
            // add hl,rr
            1 if second => {
                let sum = self.add_words(self.index(index), self.pair(pair, index));
                self.set_index(index, sum);
            }
            // ld rr,nn
            1 => {
                let value = self.next_word();
                self.set_pair(pair, index, value);
            }
            2 => self.load_indirect(pair, second, index),
            // inc rr, dec rr
            3 => {
                self.idle_after_fetch(2);
                let step = if second { 0xFFFF } else { 1 };
                self.set_pair(pair, index, self.pair(pair, index).wrapping_add(step));
            }
            // inc (hl), dec (hl)
            4 | 5 if y == MEMORY => {
                let address = self.memory_operand(index);
                let value = self.read(address);
                self.idle(address, 1);
                let result = self.count(value, z == 5);
                self.write(address, result);
            }
            // inc r, dec r
            4 | 5 => {
                let value = *self.register(y, index);
                *self.register(y, index) = self.count(value, z == 5);
            }
            // ld (hl),n
            6 if y == MEMORY && index == Index::Hl => {
                let value = self.next_byte();
                self.write(self.cpu.registers.hl(), value);
            }
            // ld (ix+d),n adds the displacement while it reads n
            6 if y == MEMORY => {
                let address = self.displaced(index);
                let value = self.next_byte();
                self.idle_after_operand(2);
                self.write(address, value);
            }
            // ld r,n
            6 => *self.register(y, index) = self.next_byte(),
            _ => self.adjust_accumulator(y),
        }
    }

    /// `ld r,r'`. Beside `(ix+d)`, h and l are themselves.
    #[inline(always)]
    fn load(&mut self, target: u8, source: u8, index: Index) {
        if target == MEMORY {
            let address = self.memory_operand(index);
            let value = *self.register(source, Index::Hl);
            self.write(address, value);
        } else {
            let value = self.operand(source, index);
            let index = if source == MEMORY { Index::Hl } else { index };
            *self.register(target, index) = value;
        }
    }

    /// A to or from `(bc)`, `(de)` or `(nn)`, and HL to or from `(nn)`.
    #[inline(always)]
    fn load_indirect(&mut self, pair: u8, reading: bool, index: Index) {
        let address = match pair {
            0 | 1 => self.pair(pair, index),
            2 if reading => {
                let value = self.load_word();
                return self.set_index(index, value);
            }
            2 => return self.store_word(self.index(index)),
            _ => self.next_word(),
        };
        if reading {
            self.cpu.registers.a = self.read(address);
            self.cpu.registers.memptr = address.wrapping_add(1);
        } else {
            self.write(address, self.cpu.registers.a);
            self.latch_after_storing_a(address);
        }
    }

    #[inline(always)]
    fn latch_after_storing_a(&mut self, address: u16) {
        let registers = &mut self.cpu.registers;
        registers.memptr = u16::from(registers.a) << 8 | address.wrapping_add(1) & 0xFF;
    }

    #[inline(always)]
    fn jump_relative(&mut self, taken: bool) {
        let displacement = self.next_byte() as i8;
        if taken {
            self.idle_after_operand(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    fn jump_absolute(&mut self, taken: bool) {
        let target = self.next_word();
        self.cpu.registers.memptr = target;
        if taken {
            // Keeps this a branch. As a conditional move, a wrong guess would come to light only at
            // the next opcode's dispatch, several loads later.
            std::hint::black_box(());
            self.pc = target;
        }
    }

    #[inline(always)]
    fn call_absolute(&mut self, taken: bool) {
        let target = self.next_word();
        self.cpu.registers.memptr = target;
        if taken {
            self.idle_after_operand(1);
            self.call(target);
        }
    }

    #[inline(always)]
    fn last_quarter(&mut self, y: u8, z: u8, index: Index) {
        let pair = y >> 1;
        match (z, y) {
            // ret cc
            (0, _) => {
                self.idle_after_fetch(1);
                if self.condition(y) {
                    self.ret();
                }
            }
            (1, 1) => self.ret(),
            (1, 3) => self.exchange_banks(),
            // jp (hl)
            (1, 5) => self.pc = self.index(index),
            // ld sp,hl
            (1, 7) => {
                self.idle_after_fetch(2);
                self.cpu.registers.sp = self.index(index);
            }
            // pop rr
            (1, _) => {
                let value = self.pop();
                match pair {
                    LAST_PAIR => self.cpu.registers.set_af(value),
                    _ => self.set_pair(pair, index, value),
                }
            }
            (2, _) => self.jump_absolute(self.condition(y)),
            (3, 0) => self.jump_absolute(true),
            // out (n),a
            (3, 2) => {
                let a = self.cpu.registers.a;
                let port = u16::from(a) << 8 | u16::from(self.next_byte());
                self.bus.output(port, a, &mut self.clock);
                self.latch_after_storing_a(port);
            }
            // in a,(n)
            (3, 3) => {
                let port = u16::from(self.cpu.registers.a) << 8 | u16::from(self.next_byte());
                self.cpu.registers.a = self.bus.input(port, &mut self.clock);
                self.cpu.registers.memptr = port.wrapping_add(1);
            }
            (3, 4) => self.exchange_with_stack(index),
            // ex de,hl
            (3, 5) => {
                let registers = &mut self.cpu.registers;
                swap(&mut registers.d, &mut registers.h);
                swap(&mut registers.e, &mut registers.l);
            }
            // di, ei
            (3, _) => {
                self.cpu.registers.iff1 = y == 7;
                self.cpu.registers.iff2 = y == 7;
                self.cpu.interrupts_deferred_at = self.fetches;
            }
            (4, _) => self.call_absolute(self.condition(y)),
            (5, 1) => self.call_absolute(true),
            // push rr
            (5, _) => {
                self.idle_after_fetch(1);
                self.push(match pair {
                    LAST_PAIR => self.cpu.registers.af(),
                    _ => self.pair(pair, index),
                });
            }
            // add a,n and the like
            (6, _) => {
                let value = self.next_byte();
                self.accumulate(y, value);
            }
            // rst
            _ => {
                self.idle_after_fetch(1);
                self.call(u16::from(y) * 8);
            }
        }
    }

    /// `exx`.
    #[inline(always)]
    fn exchange_banks(&mut self) {
        let registers = &mut self.cpu.registers;
        let (bc, de, hl) = (registers.bc(), registers.de(), registers.hl());
        let bc = replace(&mut registers.bc_alt, bc);
        let de = replace(&mut registers.de_alt, de);
        let hl = replace(&mut registers.hl_alt, hl);
        registers.set_bc(bc);
        registers.set_de(de);
        registers.set_hl(hl);
    }

    /// `ex (sp),hl`.
    #[inline(always)]
    fn exchange_with_stack(&mut self, index: Index) {
        let (sp, old) = (self.cpu.registers.sp, self.index(index));
        let new = self.read_word(sp);
        self.idle(sp.wrapping_add(1), 1);
        self.write(sp.wrapping_add(1), (old >> 8) as u8);
        self.write(sp, old as u8);
        self.idle(sp, 2);
        self.set_index(index, new);
        self.cpu.registers.memptr = new;
    }
}
