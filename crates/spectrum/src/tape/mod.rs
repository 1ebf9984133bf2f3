//! Tapes: the deck that plays them, the recorder that takes what a program saves, and the ways in
//! which the ROM's routines are started and cut short.

mod deck;
mod recorder;
pub(crate) mod routines;
pub(crate) mod typist;

pub(crate) use deck::Deck;
pub(crate) use recorder::Recorder;
