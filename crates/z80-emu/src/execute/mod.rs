//! The instruction loop, and the machine cycles and operands that instructions are made of.
//!
//! Instructions are decoded by their bit fields, as Zilog laid them out. None of that decoding
//! happens at run time: [`specialise!`] calls the decoder once for each opcode as a constant, and
//! everything is inlined, so the compiler leaves one jump table of straight-line handlers.

/// A `match` with an arm for every byte, in which `$name` is that byte as a constant.
macro_rules! specialise {
    ($opcode:expr, $name:ident => $body:expr) => {
        specialise!(@arms $opcode, $name, $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
            32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59
            60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87
            88 89 90 91 92 93 94 95 96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111
            112 113 114 115 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131 132
            133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148 149 150 151 152 153
            154 155 156 157 158 159 160 161 162 163 164 165 166 167 168 169 170 171 172 173 174
            175 176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195
            196 197 198 199 200 201 202 203 204 205 206 207 208 209 210 211 212 213 214 215 216
            217 218 219 220 221 222 223 224 225 226 227 228 229 230 231 232 233 234 235 236 237
            238 239 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255)
    };
    (@arms $opcode:expr, $name:ident, $body:expr, $($byte:literal)*) => {
        match $opcode {$(
            $byte => {
                const $name: u8 = $byte;
                $body
            }
        )*}
    };
}

mod alu;
mod base;
mod bits;
mod block;
mod extended;

use crate::{Bus, Cpu, flag};

const SCF: u8 = 0x37;
const CCF: u8 = 0x3F;
const HALT: u8 = 0x76;
const PREFIX_BITS: u8 = 0xCB;
const PREFIX_IX: u8 = 0xDD;
const PREFIX_EXTENDED: u8 = 0xED;
const PREFIX_IY: u8 = 0xFD;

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

    #[inline(always)]
    pub(crate) fn run(&mut self, deadline: u64) {
        let mut opcode = match self.cpu.pending_opcode.take() {
            Some(opcode) => opcode,
            None => self.fetch(),
        };
        loop {
            let unaffected = specialise!(opcode, OPCODE => match OPCODE {
                HALT => {
                    self.cpu.halted = true;
                    return;
                }
                PREFIX_IX => self.indexed(Index::Ix),
                PREFIX_IY => self.indexed(Index::Iy),
                PREFIX_BITS => {
                    self.bits();
                    None
                }
                PREFIX_EXTENDED => {
                    self.extended();
                    None
                }
                _ => {
                    self.base(OPCODE, Index::Hl);
                    None
                }
            });
            opcode = match unaffected {
                // Prefixes can follow each other for ever, so the deadline has to cut in.
                Some(PREFIX_IX | PREFIX_IY) if self.clock >= deadline => {
                    self.cpu.pending_opcode = unaffected;
                    return;
                }
                Some(opcode) => opcode,
                None if self.clock >= deadline || self.bus.stops_at(self.pc) => return,
                None => self.fetch(),
            };
        }
    }

    /// Executes what follows an index prefix, or returns an opcode on which it has no effect.
    #[inline(always)]
    fn indexed(&mut self, index: Index) -> Option<u8> {
        let opcode = self.fetch();
        specialise!(opcode, OPCODE => {
                    if const { OPCODE == PREFIX_BITS } {
                        self.indexed_bits(index);
                    } else if const { base::mentions_hl(OPCODE) } {
                        self.base(OPCODE, index);
                    } else {
        // `scf` and `ccf` look past the prefix, at the instruction before it.
        if matches!(OPCODE, SCF | CCF) && self.cpu.flags_computed_at == self.fetches.wrapping_sub(2) { self.cpu.flags_computed_at = self.fetches - 1; }
        return Some(opcode);
                    }
                });
        None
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
