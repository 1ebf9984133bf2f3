//! The block of bytes in which Reversi and Draughts save a game, on tape and in the front ends.
//! `docs/saved-games.md` describes it.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod block;
pub mod draughts;
pub mod reversi;
mod tape;

pub use block::{Common, Ending, Kind, Seat};

/// Why a saved game could not be read or made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is some other data.
    #[error("this is not a saved game of {0}")]
    Foreign(&'static str),
    /// A later release wrote it.
    #[error("the saved game is of version {0}, which needs a later zxkit")]
    Version(u8),
    /// Its bytes have changed, or make no sense.
    #[error("the saved game is damaged: {0}")]
    Damaged(String),
    /// The text holds no game.
    #[error("there is no game in the text")]
    NoGame,
    /// The text is not a game of Reversi.
    #[error(transparent)]
    Transcript(#[from] zxkit_reversi::TranscriptError),
    /// The text is not a game of draughts.
    #[error(transparent)]
    Pdn(#[from] zxkit_draughts::PdnError),
}

fn damaged(fault: impl ToString) -> Error {
    Error::Damaged(fault.to_string())
}

#[cfg(test)]
mod tests;
