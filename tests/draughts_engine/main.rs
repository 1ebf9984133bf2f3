//! The Draughts engines and the `zxkit draughts` commands.

mod commands;
mod golden;
mod hook;
mod lockstep;
mod strength;
mod support;
mod truth;
