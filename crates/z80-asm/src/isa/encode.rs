//! Real instructions, documented or not, as bytes with holes for their values.

use zxkit_z80_isa::{self as isa, Form, InstructionSet};

use super::{Mnemonic, Operand};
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
    /// Which instructions there are. Clearing the code keeps it.
    pub set: InstructionSet,
}

impl Code {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.holes.clear();
    }

    /// Appends an instruction, or gives `None` and appends nothing if the set has no such form.
    pub fn instruction(&mut self, mnemonic: Mnemonic, operands: &[Operand]) -> Option<()> {
        let form = form(mnemonic, operands).filter(|form| form.set <= self.set)?;
        let start = self.bytes.len();
        self.bytes.extend_from_slice(form.padded_bytes());
        self.bytes.truncate(start + form.bytes().len());
        for hole in form.holes() {
            let value = operands[usize::from(hole.operand)].value();
            self.holes.push(Hole {
                offset: start + usize::from(hole.offset),
                field: field(hole.field),
                value: value.copied().unwrap_or(Value::ZERO),
            });
        }
        Some(())
    }
}

#[inline(always)]
fn form(mnemonic: Mnemonic, operands: &[Operand]) -> Option<&'static Form> {
    // `jp (ix)` looks like an access to memory, but has no room for a displacement.
    if mnemonic == Mnemonic::Jp
        && matches!(operands, [Operand::Memory(_, displacement)] if *displacement != Value::ZERO)
    {
        return None;
    }
    isa::encoding(mnemonic, operands)
}

#[inline(always)]
pub(crate) fn field(field: isa::Field) -> Field {
    match field {
        isa::Field::Byte => Field::Byte,
        isa::Field::Word => Field::Word,
        isa::Field::WordHighFirst => Field::WordHighFirst,
        isa::Field::Displacement => Field::Displacement,
        isa::Field::Relative => Field::Relative,
        isa::Field::BitNumber => Field::BitNumber,
        isa::Field::Restart => Field::Restart,
        isa::Field::InterruptMode => Field::InterruptMode,
        isa::Field::Zero => Field::Zero,
    }
}
