//! Real instructions, documented or not, as bytes with holes for their values.

use super::Operand::{self, *};
use super::{ADC, ADD, HL, Mnemonic, Prefix, SBC};
use crate::expression::Value;
use crate::object::Field;

/// A value that goes into the code.
#[derive(Clone, Copy)]
pub(crate) struct Hole {
    pub offset: usize,
    pub field: Field,
    pub value: Value,
}

/// The bytes of a statement's instructions, with zeros where their values go.
#[derive(Default)]
pub(crate) struct Code {
    pub bytes: Vec<u8>,
    pub holes: Vec<Hole>,
}

/// The number that `(hl)` has among the 8-bit registers.
const MEMORY: u8 = 6;

/// An 8-bit register or memory operand: its number, prefix and displacement.
fn place(operand: Operand) -> Option<(u8, Prefix, Option<Value>)> {
    match operand {
        Register(number, prefix) => Some((number, prefix, None)),
        Memory(prefix, displacement) => {
            Some((MEMORY, prefix, (prefix != HL).then_some(displacement)))
        }
        _ => None,
    }
}

impl Code {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.holes.clear();
    }

    /// Appends an instruction, or gives `None` and appends nothing if the Z80 has no such form.
    pub fn instruction(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> Option<()> {
        use Mnemonic::*;
        match (mnemonic, operands) {
            (Ld, &[to, from]) => return self.load(to, from),
            (Plain(opcode), []) | (Plain(opcode @ 0x2F), [Operand::A]) => self.op(HL, opcode),
            (Extended(opcode), []) | (Extended(opcode @ 0x44), [Operand::A]) => {
                self.op(0xED, opcode)
            }
            (Alu(ADD), &[Pair(2, prefix), Pair(pair, other)]) if pair != 2 || other == prefix => {
                self.op(prefix, 0x09 | pair << 4)
            }
            (Alu(ADC), &[Operand::HL, Pair(pair, HL)]) => self.op(0xED, 0x4A | pair << 4),
            (Alu(SBC), &[Operand::HL, Pair(pair, HL)]) => self.op(0xED, 0x42 | pair << 4),
            (Alu(operation), &[Operand::A, from] | &[from]) => match from {
                Immediate(value) => self.op(HL, 0xC6 | operation << 3).hole(Field::Byte, value),
                _ => self.on_place(from, 0x80 | operation << 3, 0)?,
            },
            (Inc, &[Pair(pair, prefix)]) => self.op(prefix, 0x03 | pair << 4),
            (Dec, &[Pair(pair, prefix)]) => self.op(prefix, 0x0B | pair << 4),
            (Inc, &[what]) => self.on_place(what, 0x04, 3)?,
            (Dec, &[what]) => self.on_place(what, 0x05, 3)?,
            (Push, &[Pair(pair @ 0..3, prefix)]) => self.op(prefix, 0xC5 | pair << 4),
            (Pop, &[Pair(pair @ 0..3, prefix)]) => self.op(prefix, 0xC1 | pair << 4),
            (Push, [Af]) => self.op(HL, 0xF5),
            (Pop, [Af]) => self.op(HL, 0xF1),
            (Shift(operation), _) => self.bitwise(operation << 3, operands)?,
            (Bit(0x40), [_, _, _]) => return None,
            (Bit(operation), &[Immediate(bit), ref rest @ ..]) => self
                .bitwise(operation, rest)?
                .in_opcode(Field::BitNumber, bit),
            (Ex, [Operand::DE, Operand::HL] | [Operand::HL, Operand::DE]) => self.op(HL, 0xEB),
            (Ex, [Af] | [Af, Af | AfAlternate]) => self.op(HL, 0x08),
            (Ex, &[Through(3), Pair(2, prefix)] | &[Pair(2, prefix), Through(3)]) => {
                self.op(prefix, 0xE3)
            }
            (Jp, &[Memory(prefix, Value::ZERO) | Pair(2, prefix)]) => self.op(prefix, 0xE9),
            (Jp, &[Immediate(to)]) => self.op(HL, 0xC3).hole(Field::Word, to),
            (Jp, &[Condition(when), Immediate(to)]) => {
                self.op(HL, 0xC2 | when << 3).hole(Field::Word, to)
            }
            (Call, &[Immediate(to)]) => self.op(HL, 0xCD).hole(Field::Word, to),
            (Call, &[Condition(when), Immediate(to)]) => {
                self.op(HL, 0xC4 | when << 3).hole(Field::Word, to)
            }
            (Jr, &[Immediate(to)]) => self.op(HL, 0x18).hole(Field::Relative, to),
            (Jr, &[Condition(when @ 0..4), Immediate(to)]) => {
                self.op(HL, 0x20 | when << 3).hole(Field::Relative, to)
            }
            (Djnz, &[Immediate(to)]) => self.op(HL, 0x10).hole(Field::Relative, to),
            (Ret, []) => self.op(HL, 0xC9),
            (Ret, &[Condition(when)]) => self.op(HL, 0xC0 | when << 3),
            (Rst, &[Immediate(to)]) => self.op(HL, 0xC7).in_opcode(Field::Restart, to),
            (Im, &[Immediate(mode)]) => self.op(0xED, 0x46).in_opcode(Field::InterruptMode, mode),
            (In, &[Operand::A, Address(port) | Immediate(port)]) => {
                self.op(HL, 0xDB).hole(Field::Byte, port)
            }
            (In, &[Register(to, HL), PortC]) => self.op(0xED, 0x40 | to << 3),
            (In, [F, PortC] | [PortC]) => self.op(0xED, 0x70),
            (Out, &[Address(port) | Immediate(port), Operand::A]) => {
                self.op(HL, 0xD3).hole(Field::Byte, port)
            }
            (Out, &[PortC, Register(from, HL)]) => self.op(0xED, 0x41 | from << 3),
            (Out, &[PortC, Immediate(zero)]) => self.op(0xED, 0x71).in_opcode(Field::Zero, zero),
            _ => return None,
        };
        Some(())
    }

    fn load(&mut self, to: Operand, from: Operand) -> Option<()> {
        match (to, from) {
            (Register(..) | Memory(..), Register(..) | Memory(..)) => self.copy(to, from)?,
            (Register(..) | Memory(..), Immediate(value)) => {
                self.on_place(to, 0x06, 3)?.hole(Field::Byte, value)
            }
            (Operand::A, Through(pair @ 0..2)) => self.op(HL, 0x0A | pair << 4),
            (Through(pair @ 0..2), Operand::A) => self.op(HL, 0x02 | pair << 4),
            (Operand::A, Address(at)) => self.op(HL, 0x3A).hole(Field::Word, at),
            (Address(at), Operand::A) => self.op(HL, 0x32).hole(Field::Word, at),
            (Pair(pair, prefix), Immediate(value)) => {
                self.op(prefix, 0x01 | pair << 4).hole(Field::Word, value)
            }
            (Pair(2, prefix), Address(at)) => self.op(prefix, 0x2A).hole(Field::Word, at),
            (Address(at), Pair(2, prefix)) => self.op(prefix, 0x22).hole(Field::Word, at),
            (Pair(pair, _), Address(at)) => self.op(0xED, 0x4B | pair << 4).hole(Field::Word, at),
            (Address(at), Pair(pair, _)) => self.op(0xED, 0x43 | pair << 4).hole(Field::Word, at),
            (Operand::SP, Pair(2, prefix)) => self.op(prefix, 0xF9),
            (I, Operand::A) => self.op(0xED, 0x47),
            (R, Operand::A) => self.op(0xED, 0x4F),
            (Operand::A, I) => self.op(0xED, 0x57),
            (Operand::A, R) => self.op(0xED, 0x5F),
            _ => return None,
        };
        Some(())
    }

    /// `ld` between 8-bit places. One prefix governs every `h` and `l` that is not beside memory.
    fn copy(&mut self, to: Operand, from: Operand) -> Option<&mut Self> {
        match (to, from) {
            (Register(4 | 5, one), Register(4 | 5, other)) if one != other => None,
            (Register(number, HL), _) => self.on_place(from, 0x40 | number << 3, 0),
            (_, Register(number, HL)) | (Register(..), Register(number, _)) => {
                self.on_place(to, 0x40 | number, 3)
            }
            _ => None,
        }
    }

    /// The instructions behind 0xCB. With an index they can also copy the result to a register.
    fn bitwise(&mut self, opcode: u8, operands: &[Operand]) -> Option<&mut Self> {
        let (prefix, displacement, number) = match *operands {
            [Register(number, HL)] => return Some(self.op(0xCB, opcode | number)),
            [Memory(HL, _)] => return Some(self.op(0xCB, opcode | MEMORY)),
            [Memory(prefix, displacement)] => (prefix, displacement, MEMORY),
            [Memory(prefix, displacement), Register(copy, HL)] if prefix != HL => {
                (prefix, displacement, copy)
            }
            _ => return None,
        };
        Some(
            self.op(prefix, 0xCB)
                .hole(Field::Displacement, displacement)
                .op(HL, opcode | number),
        )
    }

    /// An opcode that has the number of an 8-bit place at bit `shift`.
    fn on_place(&mut self, operand: Operand, opcode: u8, shift: u8) -> Option<&mut Self> {
        let (number, prefix, displacement) = place(operand)?;
        self.op(prefix, opcode | number << shift);
        Some(match displacement {
            Some(displacement) => self.hole(Field::Displacement, displacement),
            None => self,
        })
    }

    fn op(&mut self, prefix: u8, opcode: u8) -> &mut Self {
        if prefix != HL {
            self.bytes.push(prefix);
        }
        self.bytes.push(opcode);
        self
    }

    fn hole(&mut self, field: Field, value: Value) -> &mut Self {
        let offset = self.bytes.len();
        self.holes.push(Hole {
            offset,
            field,
            value,
        });
        self.bytes.push(0);
        if field == Field::Word {
            self.bytes.push(0);
        }
        self
    }

    /// A value that is merged into the last byte.
    fn in_opcode(&mut self, field: Field, value: Value) -> &mut Self {
        self.holes.push(Hole {
            offset: self.bytes.len() - 1,
            field,
            value,
        });
        self
    }
}
