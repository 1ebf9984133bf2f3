//! The Draughts engines in the arena, and the measurements made with them.

pub mod contest;
mod engine;
pub mod positions;
mod question;
pub mod technique;
mod verify;
mod z80;

pub use engine::{Draughts, Engine};
pub use question::{Answer, Choice, Question, spaced};
pub use z80::Z80;
