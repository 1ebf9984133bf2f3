//! `zxkit reversi loss`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::Twins;
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::loss::{discs_lost, mean_with_interval, positions};
use zxkit_zx_build::workers;

use crate::commands::engines::{EngineArgs, Threads, parse_level, progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// The levels to compare
    #[arg(value_name = "LEVEL", required = true, value_parser = parse_level::<Reversi>)]
    levels: Vec<u8>,
    /// Midgame positions to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    positions: u32,
    /// The judge's depth. Level 5 searches about 11 plies, and level 10 about 18
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(2..=24))]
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
        let losses = discs_lost(&engine, &args.levels, &judge, args.depth, positions[number]);
        bar.inc(1);
        Some(losses)
    });
    drop(bar);
    let rows = rows.into_iter().collect::<Result<Vec<_>, _>>()?;

    let shown = |value: &dyn Fn(&Vec<f64>) -> f64| {
        let (mean, reach) = mean_with_interval(&Vec::from_iter(rows.iter().map(value)));
        format!("{mean:>5.2} ± {reach:.2}")
    };
    say!(
        "{} positions, judged at depth {}, with 95% confidence intervals",
        rows.len(),
        args.depth
    );
    say!("level    discs lost  best move  fewer than the level before");
    for (index, &level) in args.levels.iter().enumerate() {
        let best = rows.iter().filter(|row| row[index] == 0.0).count();
        let gain = (index > 0).then(|| format!("  {}", shown(&|row| row[index - 1] - row[index])));
        say!(
            "{:>5}  {:>12}  {:>8}%{}",
            Reversi::LEVELS.name(level),
            shown(&|row| row[index]),
            100 * best / rows.len(),
            gain.unwrap_or_default()
        );
    }
    Ok(ExitCode::SUCCESS)
}
