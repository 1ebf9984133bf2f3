//! The Draughts engines behind one interface, and the checks and measurements made with them.

pub mod contest;
mod engine;
pub mod positions;
pub mod technique;
pub mod verify;
mod z80;

pub use engine::{Engine, LoadError, reference};
