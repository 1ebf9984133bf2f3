//! `zxkit draughts verify`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_arena::draughts::Draughts;
use zxkit_arena::lockstep::{Case, Cases, Plan};
use zxkit_draughts::engine::Settings;

use super::question::GameArgs;
use crate::commands::engines::verify::{VerifyArgs, first_failures, print_levels};
use crate::commands::engines::{parse_level, verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Positions from games, set-ups and endings, spread over levels 1 to 5
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    positions: u32,
    /// Whole games, spread over levels 1 to 3
    #[arg(long, value_name = "N", default_value_t = 6)]
    games: u16,
    /// Further positions at levels 6 to 8
    #[arg(long, value_name = "N", default_value_t = 12)]
    samples: u16,
    /// Use this level for everything
    #[arg(long, value_name = "N", value_parser = parse_level::<Draughts>)]
    level: Option<u8>,
    /// Picks the positions; with --fen or --moves, it is the search's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u16,
    #[command(flatten)]
    only: GameArgs,
    /// With --fen, let the engines play from the opening book
    #[arg(long, requires = "fen")]
    book: bool,
    /// With --fen, check the ruling on this step or unfinished jump
    #[arg(long, value_name = "MOVE", requires = "fen")]
    offence: Option<String>,
    #[command(flatten)]
    shared: VerifyArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let only = args.only.is_given().then(|| {
        let level = args.level.context("checking one position needs --level")?;
        let settings = Settings {
            level,
            seed: args.seed,
        };
        args.only
            .question(settings, args.book, args.offence.as_deref())
    });
    let plan = Plan {
        seed: args.seed.into(),
        positions: args.positions as usize,
        games: args.games.into(),
        samples: args.samples.into(),
        level: args.level,
    };
    let only = only.transpose()?;
    let (shared, both) = (&args.shared, args.shared.load::<Draughts>()?);
    let summary = match only {
        Some(question) => shared.check(&both, &[Case::Position(question)]),
        None if shared.quick => shared.check_quickly(&both, plan.positions, plan.seed),
        None => shared.check(&both, &Draughts::cases(&plan, &both.reference)),
    }?;

    print_levels(&summary, shared.machine, true);
    for failure in first_failures(&summary) {
        say!("\nzxkit draughts verify {failure}");
    }
    let (agreed, failed) = (summary.searches(), summary.failures.len());
    say!("\nsearches that agree: {agreed}, failures: {failed}");
    Ok(verdict(failed == 0))
}
