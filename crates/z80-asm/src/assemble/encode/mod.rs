//! The fourth stage: turns instructions, data and structs into the bytes of a fragment.

mod binaries;
pub(super) mod data;
mod instruction;
mod jumps;
mod operand;
mod plain;
mod structs;
mod templates;

pub(super) use instruction::{Instructions, distance, needs_set};
pub(super) use jumps::Jumps;
pub(super) use plain::{NO_VALUES, Values};
pub(super) use structs::Structs;
pub(super) use templates::Templates;

#[cfg(test)]
mod tests;
