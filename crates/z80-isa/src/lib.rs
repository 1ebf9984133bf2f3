//! The instructions of the Z80 and the ZX Spectrum Next's Z80N.
//!
//! One table, `instructions.txt`, gives each instruction's source, bytes, T-states, flags and
//! control flow. [`encoding`] looks it up by source, and [`decode`] by bytes. The emulator does
//! not use it, so that each checks the other.

#![doc(hidden)]

mod decode;
mod effects;
mod form;
mod help;
mod mnemonic;
mod operand;
mod table;

pub use decode::{Decoded, decode, instructions};
pub use effects::{FlagEffect, Flags, Flow, Timing};
pub use form::{Field, Form, Hole, InstructionSet, encoding};
pub use mnemonic::Mnemonic;
pub use operand::{HL, IX, IY, Operand, Prefix, letters};
