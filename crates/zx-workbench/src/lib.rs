//! Tools for testing a Z80 program on the emulator: unit tests and line coverage.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

pub mod coverage;
pub mod unit;
