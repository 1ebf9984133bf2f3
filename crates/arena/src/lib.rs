//! The proving ground of the engines: matches, and lock-step checks against the references.
//!
//! A game joins by implementing [`Twins`], which reaches its two engines, [`lockstep::Cases`] and
//! [`matches::Contest`]. Everything else is shared.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

pub mod draughts;
mod engine;
mod levels;
pub mod lockstep;
pub mod matches;
mod ponder;
pub mod reversi;

pub use engine::{Engine, LoadError, Twins, seconds};
pub use levels::Levels;
pub use ponder::Pondered;
