//! `zxkit draughts match`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::draughts::contest::Yardstick;
use zxkit_arena::draughts::{Draughts, positions};
use zxkit_arena::matches::{Record, Results};

use crate::commands::engines::contest::{MatchArgs, MatchReport};
use crate::commands::engines::player::MatchWords;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contest: MatchArgs<Draughts>,
    /// Open with this many random half moves that leave the game roughly even
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(..=20))]
    opening_moves: u8,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (contest, length) = (&args.contest, args.opening_moves.into());
    let reference = contest.engine.machine.reference::<Draughts>()?;
    let openings = positions::openings(&reference, contest.pairs(), length, contest.seed);
    if openings.len() < contest.pairs() {
        note!(
            "warning: only {} different openings, so games may repeat",
            openings.len()
        );
    }
    contest.run(openings)
}

impl MatchWords for Draughts {
    const PLAYER_HELP: &str = "The player whose score is reported: a level (6, 10s, 6:native, 6:z80), \
        `material:DEPTH`, `random`, or in quotes a command that answers each line of FEN with a move";

    fn yardstick(text: &str) -> Option<Result<Yardstick, String>> {
        let (name, detail) = text.split_once(':').unwrap_or((text, ""));
        match (name, detail.parse()) {
            ("random", _) => Some(Ok(Yardstick::Random)),
            ("material", Ok(depth @ 1..=16)) => Some(Ok(Yardstick::Material(depth))),
            ("material", _) => Some(Err("write material:DEPTH, with a depth from 1 to 16".into())),
            _ => None,
        }
    }
}

impl MatchReport for Draughts {
    const BETWEEN_GAMES: &str = "\n";

    fn print(names: &[String; 2], results: &Results<Self>, times: [Option<String>; 2]) {
        for (name, times) in names.iter().zip(times) {
            if let Some(times) = times {
                say!("{name}, emulated time a move: {times}");
            }
        }
        say!("{} against {}: {}", names[0], names[1], results.tally);
        say!("Elo: {}", results.tally.describe_elo());
    }

    fn saved(record: &Record<Self>, [red, white]: [&str; 2]) -> String {
        record.game.to_pdn(red, white)
    }
}
