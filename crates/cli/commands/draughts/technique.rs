//! `zxkit draughts technique`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::draughts::Draughts;
use zxkit_arena::draughts::technique::play_out;
use zxkit_draughts::Side;
use zxkit_draughts::endgame::EndgameTable;

use crate::commands::engines::{EngineArgs, Threads, parse_level, progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// Won positions of two kings against one, and as many of three against two
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    /// The level that tries to win them
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = parse_level::<Draughts>)]
    level: u8,
    /// Picks the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (engine, table) = (args.engine.load::<Draughts>()?, EndgameTable::new(3, 2));
    for [red, white] in [[2, 1], [3, 2]] {
        let positions = table.won_positions([red, white], args.positions.into(), args.seed);
        let bar = progress_bar(positions.len(), "endings");
        let games = play_out(
            &engine,
            args.level,
            &table,
            &positions,
            args.threads.count(),
            &|| bar.inc(1),
        )?;
        drop(bar);
        let (won, missed): (Vec<_>, Vec<_>) = games
            .iter()
            .partition(|game| game.winner() == Some(Side::Red));
        let longest = won.iter().map(|game| game.moves().len().div_ceil(2)).max();
        say!(
            "{red} kings against {white}: won {} of {}, the longest in {} moves",
            won.len(),
            games.len(),
            longest.unwrap_or(0)
        );
        for game in missed {
            say!("  not won: {}", game.first());
        }
    }
    Ok(ExitCode::SUCCESS)
}
