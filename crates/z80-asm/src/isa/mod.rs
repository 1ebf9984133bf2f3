//! The instruction table of `zxkit_z80_isa`, as the assembler uses it: with values that may not be
//! known yet, and with compound instructions.

mod compound;
mod decode;
mod encode;

pub use decode::{Instruction, decode};
pub(crate) use encode::{Code, field};
pub use zxkit_z80_isa::InstructionSet;
pub(crate) use zxkit_z80_isa::{HL, Mnemonic, letters};

pub(crate) type Operand = zxkit_z80_isa::Operand<crate::expression::Value>;
