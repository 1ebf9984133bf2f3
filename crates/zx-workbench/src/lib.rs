//! Tools for studying a Z80 program on the emulator: a debugger, unit tests and line coverage.
//! All of them know the program through its debug information.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

pub mod coverage;
pub mod debugger;
pub mod program;
pub mod registers;
pub mod unit;
