//! `zxkit reversi loss`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::Twins;
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::loss::{Losses, discs_lost, mean_with_interval, positions};
use zxkit_zx_build::workers;

use crate::commands::engines::{EngineArgs, Threads, parse_level, progress_bar};

/// The judge looks for a move of its own in one position of this many.
const SOUGHT_ONE_IN: usize = 11;

#[derive(clap::Args)]
pub struct Args {
    /// The levels to compare
    #[arg(value_name = "LEVEL", required = true, value_parser = parse_level::<Reversi>)]
    levels: Vec<u8>,
    /// Midgame positions to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(12..=1_000_000))]
    positions: u32,
    /// The judge's depth. Level 5 searches about 12 plies, and level 10 about 22
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(2..=30))]
    depth: u8,
    /// Picks the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let engine = args.engine.load::<Reversi>()?;
    let judge = args.engine.machine.reference::<Reversi>()?;
    let positions = positions(&judge, args.positions as usize, args.seed);
    let bar = progress_bar(positions.len(), "positions");
    let rows = workers::share(positions.len(), args.threads.count(), |(), number| {
        let (position, seeks) = (positions[number], number % SOUGHT_ONE_IN == 0);
        let losses = discs_lost(&engine, &args.levels, &judge, args.depth, position, seeks);
        bar.inc(1);
        Some(losses)
    });
    drop(bar);
    let rows = rows.into_iter().collect::<Result<Vec<_>, _>>()?;

    let mean = |value: &dyn Fn(&Losses) -> Option<f64>| {
        mean_with_interval(&Vec::from_iter(rows.iter().filter_map(value)))
    };
    let shown = |(mean, reach): (f64, f64)| format!("{mean:>5.2} ± {reach:.2}");
    let (shared, shared_reach) = mean(&|row| row.shared);
    say!(
        "{} positions, judged at depth {}, with 95% confidence intervals",
        rows.len(),
        args.depth
    );
    say!("level    discs lost  fewer than the level before");
    for (index, &level) in args.levels.iter().enumerate() {
        let (own, reach) = mean(&|row| Some(row.among_levels[index]));
        let gain = |row: &Losses| Some(row.among_levels[index - 1] - row.among_levels[index]);
        let gain = (index > 0).then(|| format!("  {}", shown(mean(&gain))));
        say!(
            "{:>5}  {:>12}{}",
            Reversi::LEVELS.name(level),
            shown((own + shared, reach.hypot(shared_reach))),
            gain.unwrap_or_default()
        );
    }
    Ok(ExitCode::SUCCESS)
}
