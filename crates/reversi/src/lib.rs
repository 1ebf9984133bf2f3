//! Reversi rules, notation, reference engine and training.
//!
//! Only the rules and notation are for other programs. The hidden modules change with the Z80 engine.
//!
//! ```
//! use zxkit_reversi::{Colour, Game, Position};
//!
//! let game = Game::from_transcript(Position::start(), "1. F5 d6 2. c3")?;
//! assert_eq!(game.to_string(), "f5d6c3");
//! assert_eq!(game.position().to_move(), Colour::White);
//! # Ok::<(), zxkit_reversi::TranscriptError>(())
//! ```

pub(crate) mod bitboard;
#[doc(hidden)]
pub mod engine;
mod game;
mod ggf;
mod obf;
mod position;
mod square;
mod title;
#[doc(hidden)]
pub mod train;
mod transcript;

pub use game::Game;
pub use ggf::{Record, read_games};
pub use obf::{ObfError, PositionError, Problem, read_obf};
pub use position::{IllegalMove, Position};
pub use square::{Colour, Move, NotAMove, Square};
pub use transcript::TranscriptError;
