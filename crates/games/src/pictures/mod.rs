//! Draws the loading screens, which are committed as `z80src/GAME/data/loading.scr`.
//!
//! A picture is painted freely on a `Canvas`, and then fitted to two colours a cell. The shapes use
//! only arithmetic that IEEE 754 defines exactly, so every machine draws the same bytes.

mod canvas;
mod draughts;
mod lettering;
mod reversi;

pub use draughts::draughts;
pub use reversi::reversi;

/// The bytes of a Spectrum's screen memory, as in a `.scr` file.
pub type Picture = [u8; zxkit_spectrum::Screen::BYTES];
