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
    /// Make a tape that the game can load from PDN
    Import(super::saved_game::ImportArgs),
    /// Print a game that was saved to tape, as PDN
    Export(super::saved_game::ExportArgs),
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
        Command::Import(args) => super::saved_game::import_draughts(&args),
        Command::Export(args) => super::saved_game::export_draughts(&args),
    }
}
