//! `zxkit draughts`.

mod bench;
mod contest;
mod question;
mod rules;
mod technique;
mod train;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::RangedI64ValueParser;
use zxkit_arena::draughts::Engine;
use zxkit_draughts::engine::LEVELS;

use crate::commands::build::sources;
use crate::commands::engines::EngineKind;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Choose a move, or rule on a missed jump. Prints MOVE SCORE NODES TSTATES
    Move(question::Args),
    /// List the legal moves. Prints the FEN, then the moves
    Moves(rules::MovesArgs),
    /// Count the lines of play of a given length
    Perft(rules::PerftArgs),
    /// Check that the Z80 engine and the reference agree, within the levels' times
    Verify(verify::Args),
    /// Play levels, yardsticks or outside programs against each other
    Match(contest::Args),
    /// Play won endings of kings against perfect defence
    Technique(technique::Args),
    /// Measure the Z80 engine's speed in emulated time
    Bench(bench::Args),
    /// Tune the evaluation from self-play
    Train(train::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Move(args) => question::run(args),
        Command::Moves(args) => rules::moves(args),
        Command::Perft(args) => rules::perft(args),
        Command::Verify(args) => verify::run(args),
        Command::Match(args) => contest::run(args),
        Command::Technique(args) => technique::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Train(args) => train::run(args),
    }
}

fn level_parser() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(i64::from(*LEVELS.start())..=i64::from(*LEVELS.end()))
}

fn load(kind: EngineKind) -> Result<Engine> {
    let load = match kind {
        EngineKind::Z80 => Engine::z80,
        EngineKind::Native => Engine::native,
    };
    Ok(load(&sources()?)?)
}

/// The reference engine, for making positions.
fn reference() -> Result<zxkit_draughts::engine::Engine> {
    Ok(zxkit_arena::draughts::reference(&sources()?)?)
}
