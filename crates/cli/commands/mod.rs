//! One module a command, each with its `Args` and its `run`.

pub mod asm;
pub mod build;
pub mod dap;
pub mod disasm;
pub mod draughts;
pub mod drop_in;
pub mod engines;
pub mod link;
pub mod lsp;
pub mod play;
pub mod reversi;
pub mod run;
pub mod saved_game;
pub mod tape;
pub mod test;
pub mod web;
