//! English draughts: rules, PDN notation, a reference engine, its training, and two judges to
//! measure it against.
//!
//! Only the rules and notation are for other programs. The hidden modules change with the Z80 engine.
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

#[doc(hidden)]
pub mod endgame;
#[doc(hidden)]
pub mod engine;
mod game;
#[doc(hidden)]
pub mod material;
mod moves;
mod notation;
#[doc(hidden)]
pub mod outcomes;
mod pdn;
mod position;
mod square;
#[doc(hidden)]
pub mod train;

pub use game::{Game, QUIET_LIMIT, Status};
pub use moves::Move;
pub use notation::NotationError;
pub use pdn::{PdnError, Record, read_pdn};
pub use position::{Piece, Position, Side};
pub use square::Square;
