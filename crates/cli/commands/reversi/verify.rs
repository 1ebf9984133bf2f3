//! `zxkit reversi verify`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_arena::lockstep::{Case, Cases, Plan};
use zxkit_arena::reversi::Reversi;

use crate::commands::engines::verify::{VerifyArgs, first_failures, print_levels};
use crate::commands::engines::{parse_level, verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Single positions, spread evenly over levels 0 to 5
    #[arg(long, value_name = "N", default_value_t = 1020, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    positions: u32,
    /// Whole games, spread likewise
    #[arg(long, value_name = "N", default_value_t = 6)]
    games: u16,
    /// Further positions at levels 6 to 10
    #[arg(long, value_name = "N", default_value_t = 10)]
    samples: u16,
    /// Use this level for all the positions and games, and take no samples
    #[arg(long, value_name = "N", value_parser = parse_level::<Reversi>, conflicts_with = "samples")]
    level: Option<u8>,
    /// Picks the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Check just this position, written as a failure prints it
    #[arg(
        long,
        value_name = "CASE",
        allow_hyphen_values = true,
        group = "again",
        conflicts_with = "quick"
    )]
    position: Option<String>,
    /// Check just the game that starts with this position
    #[arg(
        long,
        value_name = "CASE",
        allow_hyphen_values = true,
        group = "again",
        conflicts_with = "quick"
    )]
    game: Option<String>,
    #[command(flatten)]
    shared: VerifyArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let plan = Plan {
        seed: args.seed,
        positions: args.positions as usize,
        games: args.games.into(),
        samples: if args.level.is_some() {
            0
        } else {
            args.samples.into()
        },
        level: args.level,
    };
    let again = match (&args.position, &args.game) {
        (Some(text), _) => Some(Case::Position(text.parse().context("--position")?)),
        (_, Some(text)) => Some(Case::Game(text.parse().context("--game")?)),
        _ => None,
    };
    let (shared, both) = (&args.shared, args.shared.load::<Reversi>()?);
    let (summary, positions, games) = if shared.quick {
        let summary = shared.check_quickly(&both, plan.positions, plan.seed)?;
        (summary, plan.positions, 0)
    } else {
        let planned = || Reversi::cases(&plan, &both.reference);
        let cases = again.clone().map_or_else(planned, |case| vec![case]);
        let games = cases.iter().filter(|c| matches!(c, Case::Game(_))).count();
        (shared.check(&both, &cases)?, cases.len() - games, games)
    };

    if again.is_some() {
        for agreed in &summary.agreements {
            let time = shared.machine.seconds(agreed.tstates);
            say!(
                "{}\n  both: {}, in {time:.2} s",
                agreed.question,
                agreed.answer
            );
        }
    } else {
        print_levels(&summary, shared.machine, false);
    }
    for failure in first_failures(&summary) {
        let (option, first) = match &failure.case {
            Case::Position(question) => ("position", question),
            Case::Game(question) => ("game", question),
        };
        say!("\n{failure}\n  again: zxkit reversi verify --{option} '{first}'");
    }
    say!(
        "\npositions: {positions}, games: {games}, searches that agree: {}, failures: {}",
        summary.searches(),
        summary.failures.len()
    );
    Ok(verdict(summary.failures.is_empty()))
}
