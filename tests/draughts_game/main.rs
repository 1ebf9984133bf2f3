//! The Draughts game, played through its keyboard and judged by its screen.

mod board;
mod club;
mod computer;
mod endings;
mod huffing;
mod learning;
mod looks;
mod manual;
mod monkey;
mod moves;
mod options;
mod outcomes;
mod review;
mod set_up;
mod steering;
#[path = "../game_support/mod.rs"]
mod support;
mod table;
mod undo;
