//! The Z80 and native Reversi engines behind one interface, and the tools built on it.

pub mod analysis;
pub mod bench;
pub mod contest;
mod engine;
pub mod gtp;
pub mod positions;
mod question;
pub mod verify;
mod z80;

pub use engine::{Engine, LoadError};
pub use question::{Answer, Question, QuestionError, TOP_LEVEL, Task};
