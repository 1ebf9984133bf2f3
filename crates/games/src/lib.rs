//! Builds the games from `z80src`, calls their routines by symbol, and plays them by keyboard.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

pub mod build;
pub mod call;
pub mod lessons;
pub mod pictures;
pub mod player;
