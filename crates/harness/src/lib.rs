//! Builds the zxkit games and calls their Z80 routines by symbol.
//!
//! This crate is the inside of the `zxkit` command and its tests. It is not for other programs,
//! and changes with the games.

#![doc(hidden)]

pub mod build;
pub mod call;
pub mod coverage;
pub mod draughts;
pub mod lockstep;
pub mod matches;
pub mod pictures;
pub mod player;
pub mod reversi;
pub mod unit;
