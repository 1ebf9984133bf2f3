//! `zxkit reversi match`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::matches::{Record, Results};
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::contest::{RandomMover, random_openings};
use zxkit_reversi::{Game, Position};

use crate::commands::engines::contest::{MatchArgs, MatchReport};
use crate::commands::engines::player::MatchWords;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contest: MatchArgs<Reversi>,
    /// Take the openings from this file, one transcript a line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Otherwise, open with this many random moves
    #[arg(long, value_name = "N", default_value_t = 8, conflicts_with = "openings", value_parser = clap::value_parser!(u32).range(..60))]
    opening_moves: u32,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let contest = &args.contest;
    contest.run(match &args.openings {
        Some(path) => read_games(path, "openings")?,
        None => random_openings(contest.seed, contest.pairs(), args.opening_moves),
    })
}

/// A file of transcripts, one a line, which must have some. `what` they are goes in the error.
pub fn read_games(path: &Path, what: &str) -> Result<Vec<Game>> {
    let name = path.display();
    let games = Game::list_from_transcripts(Position::start(), &files::read_text(path)?)
        .with_context(|| name.to_string())?;
    ensure!(!games.is_empty(), "{name} holds no {what}");
    Ok(games)
}

impl MatchWords for Reversi {
    const PLAYER_HELP: &str = "The player whose score is reported: a level (5, 10s, 5:native, 5:z80), \
        `random`, or a GTP command in quotes";

    fn yardstick(text: &str) -> Option<Result<RandomMover, String>> {
        (text == "random").then_some(Ok(RandomMover))
    }
}

impl MatchReport for Reversi {
    const BETWEEN_GAMES: &str = "";

    fn print(names: &[String; 2], results: &Results<Self>, times: [Option<String>; 2]) {
        let games = results.games.len();
        let lead: i32 = results.games.values().map(Record::first_lead).sum();
        say!("{} against {}, {games} games", names[0], names[1]);
        say!("score: {}", results.tally);
        say!(
            "mean disc difference: {:+.1}",
            f64::from(lead) / games as f64
        );
        for (name, times) in names.iter().zip(times) {
            if let Some(times) = times {
                say!("emulated time a move, {name}: {times}");
            }
        }
        say!("Elo: {}", results.tally.describe_elo());
    }

    /// The transcript, the black-white score, and a comment that names the players.
    fn saved(record: &Record<Self>, [black, white]: [&str; 2]) -> String {
        let (game, discs) = (&record.game, 32 + record.lead / 2);
        format!(
            "{game} {discs}-{} # black: {black}, white: {white}\n",
            64 - discs
        )
    }
}
