//! The Draughts engines and the `zxkit draughts` commands.

mod commands;
mod edition;
mod golden;
mod hook;
mod lockstep;
mod ponder;
mod strength;
mod support;
mod truth;
