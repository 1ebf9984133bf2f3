//! Arithmetic and logic, with their flags.

use super::Core;
use crate::Bus;
use crate::flag::{C, H, N, PV, S, X, Y, Z};

/// S, Z, Y, X and parity for each result.
static RESULT_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < 256 {
        let zero = if value == 0 { Z } else { 0 };
        let even = (value as u8).count_ones().is_multiple_of(2);
        table[value] = value as u8 & (S | Y | X) | zero | if even { PV } else { 0 };
        value += 1;
    }
    table
};

/// S, Z, Y, X and parity.
#[inline(always)]
pub(super) fn logic_flags(result: u8) -> u8 {
    RESULT_FLAGS[usize::from(result)]
}

/// S, Z, Y and X.
#[inline(always)]
pub(super) fn value_flags(result: u8) -> u8 {
    logic_flags(result) & !PV
}

/// `flags` if the condition holds.
#[inline(always)]
pub(super) fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}

/// H, overflow and C of a byte sum or difference. `carries` is both operands and the result
/// exclusive-ored, which leaves the carry into each bit; overflow is a carry into the sign bit
/// that differs from the carry out of it.
#[inline(always)]
fn carry_flags(carries: u32) -> u8 {
    let overflow = (carries >> 5 ^ carries >> 6) as u8 & PV;
    carries as u8 & H | overflow | (carries >> 8) as u8 & C
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    pub(super) fn flags(&self) -> u8 {
        self.cpu.registers.f
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.cpu.registers.f = flags;
        self.cpu.flags_computed_at = self.fetches;
    }

    /// The operation on A that a field names: add, adc, sub, sbc, and, xor, or, cp.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let a = self.cpu.registers.a;
        let (result, flags) = match operation {
            0 => add(a, value, 0),
            1 => add(a, value, self.flags() & C),
            2 => subtract(a, value, 0),
            3 => subtract(a, value, self.flags() & C),
            4 => (a & value, logic_flags(a & value) | H),
            5 => (a ^ value, logic_flags(a ^ value)),
            6 => (a | value, logic_flags(a | value)),
            _ => (a, subtract(a, value, 0).1 & !(Y | X) | value & (Y | X)),
        };
        self.cpu.registers.a = result;
        self.set_flags(flags);
    }

    /// `inc`, or `dec` if `down`.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u8, down: bool) -> u8 {
        /// The flags of a count depend on its result alone.
        static COUNT_FLAGS: [[u8; 256]; 2] = {
            let mut table = [[0; 256]; 2];
            let mut result = 0;
            while result < 256 {
                let common = RESULT_FLAGS[result] & !PV;
                table[0][result] = common | if result & 15 == 0 { H } else { 0 };
                table[1][result] = common | N | if result & 15 == 15 { H } else { 0 };
                result += 1;
            }
            table[0][0x80] |= PV;
            table[1][0x7F] |= PV;
            table
        };
        let result = value.wrapping_add(if down { 0xFF } else { 1 });
        self.set_flags(self.flags() & C | COUNT_FLAGS[usize::from(down)][usize::from(result)]);
        result
    }

    /// `add hl,rr`.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        self.idle_after_fetch(7);
        self.cpu.registers.memptr = left.wrapping_add(1);
        let (left, right) = (u32::from(left), u32::from(right));
        let sum = left + right;
        let half = ((left ^ right ^ sum) >> 8) as u8 & H;
        let kept = self.flags() & (S | Z | PV);
        self.set_flags(kept | (sum >> 8) as u8 & (Y | X) | half | (sum >> 16) as u8);
        sum as u16
    }

    /// `adc hl,rr`, or `sbc hl,rr` if `down`.
    #[inline(always)]
    pub(super) fn add_words_with_carry(&mut self, right: u16, down: bool) {
        self.idle_after_fetch(7);
        let left = self.cpu.registers.hl();
        self.cpu.registers.memptr = left.wrapping_add(1);
        let (left, right) = (u32::from(left), u32::from(right));
        let change = right + u32::from(self.flags() & C);
        let result = if down {
            left.wrapping_sub(change)
        } else {
            left + change
        };
        self.cpu.registers.set_hl(result as u16);
        self.set_flags(
            (result >> 8) as u8 & (S | Y | X)
                | when(result as u16 == 0, Z)
                | carry_flags((left ^ right ^ result) >> 8)
                | when(down, N),
        );
    }

    /// The result and carry of the shift that a field names: rlc, rrc, rl, rr, sla, sra, sll, srl.
    #[inline(always)]
    pub(super) fn shifted(&self, operation: u8, value: u8) -> (u8, u8) {
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | self.flags() & C,
            3 => value >> 1 | self.flags() << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        let leftwards = operation & 1 == 0;
        (result, if leftwards { value >> 7 } else { value & 1 })
    }

    /// The operation that a field names: rlca, rrca, rla, rra, daa, cpl, scf, ccf.
    #[inline(always)]
    pub(super) fn adjust_accumulator(&mut self, operation: u8) {
        let (a, flags) = (self.cpu.registers.a, self.flags());
        let kept = flags & (S | Z | PV);
        let (result, flags) = match operation {
            0..=3 => {
                let (result, carry) = self.shifted(operation, a);
                (result, kept | result & (Y | X) | carry)
            }
            4 => decimal_adjust(a, flags),
            5 => (!a, kept | flags & C | !a & (Y | X) | H | N),
            _ => {
                // Y and X keep their old bits too, unless the previous instruction made them.
                let fresh = self.cpu.flags_computed_at == self.fetches - 1;
                let undocumented = (a | when(!fresh, flags)) & (Y | X);
                let clears = operation == 7 && flags & C != 0;
                (a, kept | undocumented | if clears { H } else { C })
            }
        };
        self.cpu.registers.a = result;
        self.set_flags(flags);
    }
}

#[inline(always)]
fn add(left: u8, right: u8, carry: u8) -> (u8, u8) {
    let sum = u32::from(left) + u32::from(right) + u32::from(carry);
    let carries = u32::from(left ^ right) ^ sum;
    (sum as u8, value_flags(sum as u8) | carry_flags(carries))
}

#[inline(always)]
pub(super) fn subtract(left: u8, right: u8, borrow: u8) -> (u8, u8) {
    let difference = u32::from(left).wrapping_sub(u32::from(right) + u32::from(borrow));
    let borrows = u32::from(left ^ right) ^ difference;
    let result = difference as u8;
    (result, value_flags(result) | carry_flags(borrows) | N)
}

#[inline]
fn decimal_adjust(a: u8, flags: u8) -> (u8, u8) {
    let carry = flags & C != 0 || a > 0x99;
    let correction = when(flags & H != 0 || a & 0x0F > 9, 0x06) | when(carry, 0x60);
    let result = if flags & N == 0 {
        a.wrapping_add(correction)
    } else {
        a.wrapping_sub(correction)
    };
    let half = (a ^ result) & H;
    (
        result,
        logic_flags(result) | half | flags & N | when(carry, C),
    )
}
