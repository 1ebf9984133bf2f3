//! `zxkit reversi`.

mod analyse;
mod bench;
mod contest;
mod gtp;
mod loss;
mod perft;
mod solve;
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
    /// Speak the Go Text Protocol, to play in a GUI or against other programs
    Gtp(gtp::Args),
    /// Solve the endgames in an OBF file: MOVE SCORE NODES TSTATES for each
    Solve(solve::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Check that the Z80 and native engines agree, and that the levels keep their caps
    Verify(verify::Args),
    /// Play a match between levels, a random mover or GTP programs
    Match(contest::Args),
    /// Measure the discs that levels lose a move, against a deeper judge
    Loss(loss::Args),
    /// Score each move of a game
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Measure the Z80 engine's speed in emulated time
    Bench(bench::Args),
    /// Fit the evaluation tables and compute the opening book
    Train(train::Args),
    /// Make a tape that the game can load from a transcript or GGF
    Import(super::saved_game::ImportArgs),
    /// Print the moves of a game that was saved to tape
    Export(super::saved_game::ReversiExportArgs),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Gtp(args) => gtp::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Match(args) => contest::run(args),
        Command::Loss(args) => loss::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Train(args) => train::run(args),
        Command::Import(args) => super::saved_game::import_reversi(&args),
        Command::Export(args) => super::saved_game::export_reversi(&args),
    }
}
