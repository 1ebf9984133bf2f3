//! `zxkit reversi gtp`.

use std::io::{self, BufRead};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::gtp::Server;

use crate::commands::engines::{EngineArgs, parse_level};

#[derive(clap::Args)]
pub struct Args {
    /// Playing strength, 0 to 10, or full strength in 2s, 5s, 10s or 20s a move
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = parse_level::<Reversi>)]
    level: u8,
    #[command(flatten)]
    engine: EngineArgs,
    /// Search from the first move, without the opening book
    #[arg(long)]
    no_book: bool,
    /// Vary the play among nearly equal moves, repeatably
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let engine = args.engine.load::<Reversi>()?;
    let mut server = Server::new(engine, args.level, !args.no_book, args.seed);
    for line in io::stdin().lock().split(b'\n') {
        let line = line.context("cannot read standard input")?;
        if let Some(response) = server.respond(&String::from_utf8_lossy(&line)) {
            say!("{response}\n");
        }
        if server.has_quit() {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}
