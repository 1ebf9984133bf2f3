//! The fourth stage: turns instructions, data and structs into the bytes of a fragment.

mod binaries;
pub(super) mod data;
mod instruction;
mod jumps;
mod operand;
mod plain;
mod structs;

pub(super) use instruction::{Instructions, needs_set};
pub(super) use jumps::Jumps;
pub(super) use structs::Structs;

#[cfg(test)]
mod tests;
