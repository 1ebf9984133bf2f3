//! English draughts: rules, PDN notation, a reference engine, its training, and two judges to
//! measure it against.
//!
//! ```
//! use zxkit_draughts::{Game, Position};
//!
//! let mut game = Game::new(Position::start());
//! for text in ["11-15", "22-18"] {
//!     game.play(game.position().parse_move(text)?);
//! }
//! let moves = game.position().legal_moves();
//! assert_eq!(moves.len(), 1);
//! assert_eq!(moves[0].to_string(), "15x22");
//! # Ok::<(), zxkit_draughts::NotationError>(())
//! ```

pub mod endgame;
pub mod engine;
mod game;
pub mod material;
mod moves;
mod notation;
mod position;
mod square;
pub mod train;

pub use game::{Game, QUIET_LIMIT, Status};
pub use moves::Move;
pub use notation::NotationError;
pub use position::{Piece, Position, Side};
pub use square::Square;
