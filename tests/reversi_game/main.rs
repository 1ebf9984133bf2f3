//! The Reversi game, played through its keyboard and judged by its screen.

mod advice;
mod entry;
mod games;
mod learning;
mod looks;
mod manual;
mod monkey;
mod options;
mod passes;
mod review;
mod set_up;
#[path = "../game_support/mod.rs"]
mod support;
mod table;
mod thinking;
mod undo;
