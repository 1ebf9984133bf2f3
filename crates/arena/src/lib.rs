//! The proving ground of the engines: matches, and lock-step checks against the references.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

pub mod draughts;
pub mod lockstep;
pub mod matches;
pub mod reversi;
