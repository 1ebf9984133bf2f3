//! sjasmplus's compound instructions, such as `ld de,hl`: each is a run of real ones.

use zxkit_z80_isa::Mnemonic::{self, *};
use zxkit_z80_isa::Operand::{Immediate, Memory, Pair, Register, Through};

use super::{Code, HL, Operand};

impl Code {
    /// Appends a compound instruction, or gives `None` and appends nothing.
    pub fn compound(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> Option<()> {
        let before = (self.bytes.len(), self.holes.len());
        let outcome = self.expand(mnemonic, operands);
        if outcome.is_none() {
            self.bytes.truncate(before.0);
            self.holes.truncate(before.1);
        }
        outcome
    }

    fn expand(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> Option<()> {
        let swap = (Ex, &[Operand::DE, Operand::HL][..]);
        match (mnemonic, operands) {
            (Sla, [Operand::HL]) => self.instruction(Add, &[Operand::HL; 2]),
            (Rl | Sla | Sll | Rr | Sra | Srl, &[pair @ Pair(_, HL)]) => {
                let (high, low) = pair.halves()?;
                match mnemonic {
                    Rl | Sla | Sll => self.run(&[(mnemonic, &[low]), (Rl, &[high])]),
                    _ => self.run(&[(mnemonic, &[high]), (Rr, &[low])]),
                }
            }
            (Sub, &[to @ (Operand::HL | Operand::DE), Pair(_, HL)]) => {
                self.instruction(Or, &[Operand::A])?;
                match to {
                    Operand::HL => self.instruction(Sbc, operands),
                    _ => self.expand(Sbc, operands),
                }
            }
            (Add | Adc | Sbc, &[Operand::DE, from @ Pair(_, HL)]) => {
                let swapped = match from {
                    Operand::DE => Operand::HL,
                    Operand::HL => Operand::DE,
                    _ => from,
                };
                self.run(&[swap, (mnemonic, &[Operand::HL, swapped]), swap])
            }
            (Ld, &[to @ Pair(2, one), from @ Pair(2, other)]) if one != other => {
                self.run(&[(Push, &[from]), (Pop, &[to])])
            }
            (Ld, &[to @ Pair(..), from @ Pair(..)]) => {
                let (to, from) = (to.halves()?, from.halves()?);
                self.run(&[(Ld, &[to.0, from.0]), (Ld, &[to.1, from.1])])
            }
            (Ld | Ldi, &[pair @ Pair(_, HL), memory @ Memory(..)]) => {
                self.move_pair(mnemonic, pair, memory, |half, memory| [half, memory])
            }
            (Ld | Ldi, &[memory @ Memory(..), pair @ Pair(_, HL)]) => {
                self.move_pair(mnemonic, pair, memory, |half, memory| [memory, half])
            }
            (
                Ldi | Ldd,
                &[Register(_, HL), pointer] | &[pointer, Register(_, HL) | Immediate(_)],
            ) => {
                let pointer = match pointer {
                    Memory(prefix, _) => Pair(2, prefix),
                    Through(pair) => Pair(pair, HL),
                    _ => return None,
                };
                self.run(&[
                    (Ld, operands),
                    (if mnemonic == Ldi { Inc } else { Dec }, &[pointer]),
                ])
            }
            _ => None,
        }
    }

    /// Loads or stores a pair a byte at a time; `order` gives the operands of each `ld`.
    fn move_pair(
        &mut self,
        mnemonic: Mnemonic,
        pair: Operand,
        memory: Operand,
        order: fn(Operand, Operand) -> [Operand; 2],
    ) -> Option<()> {
        let (high, low) = pair.halves()?;
        let Memory(prefix, displacement) = memory else {
            return None;
        };
        let pointer = [Pair(2, prefix)];
        if pair == pointer[0] {
            return None;
        }
        self.instruction(Ld, &order(low, memory))?;
        if mnemonic == Ld && prefix != HL {
            return self.instruction(Ld, &order(high, Memory(prefix, displacement.plus(1))));
        }
        let last = if mnemonic == Ld { Dec } else { Inc };
        self.run(&[
            (Inc, &pointer),
            (Ld, &order(high, memory)),
            (last, &pointer),
        ])
    }

    fn run(&mut self, steps: &[(Mnemonic, &[Operand])]) -> Option<()> {
        steps
            .iter()
            .try_for_each(|&(mnemonic, operands)| self.instruction(mnemonic, operands))
    }
}
