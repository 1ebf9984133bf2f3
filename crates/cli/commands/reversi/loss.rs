//! `zxkit reversi loss`.

use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use zxkit_arena::Twins;
use zxkit_arena::matches::Program;
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::judge::Judge;
use zxkit_arena::reversi::loss::{Losses, discs_lost, mean_with_interval, positions};
use zxkit_zx_build::workers;

use crate::commands::engines::player::split_command;
use crate::commands::engines::{EngineArgs, Threads, parse_level, progress_bar};
use crate::interrupt;

/// The judge looks for a move of its own in one position of this many.
const SOUGHT_ONE_IN: usize = 11;
/// Where the progress bar cannot show, a line is printed after each so many.
const POSITIONS_A_LINE: usize = 100;
/// How long an outside judge may take over one position.
const JUDGE_PATIENCE: Duration = Duration::from_secs(30 * 60);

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
    /// A command that starts a judge, which must speak the NBoard protocol [default: the reference engine]
    #[arg(long, value_name = "COMMAND", value_parser = parse_judge)]
    judge: Option<Program>,
    /// Picks the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    threads: Threads,
}

fn parse_judge(text: &str) -> Result<Program, String> {
    if text.trim().is_empty() {
        return Err("expected a command".to_owned());
    }
    Ok(Program {
        command: split_command(text)?,
        patience: JUDGE_PATIENCE,
    })
}

/// Ctrl-C ends it early, and the positions so far are still reported.
pub fn run(args: Args) -> Result<ExitCode> {
    interrupt::deferred(|| {
        let rows = measure(&args)?;
        if interrupt::requested() {
            let (done, wanted) = (rows.len(), args.positions);
            note!("interrupted after {done} of the {wanted} positions");
        }
        if rows.len() > SOUGHT_ONE_IN {
            report(&args, &rows);
        }
        Ok(ExitCode::SUCCESS)
    })
}

fn measure(args: &Args) -> Result<Vec<Losses>> {
    let engine = args.engine.load::<Reversi>()?;
    let reference = args.engine.machine.reference::<Reversi>()?;
    let positions = positions(&reference, args.positions as usize, args.seed);
    let count = positions.len();
    let row = |judge: &mut Option<Judge>, number: usize| {
        let judge = match (judge, &args.judge) {
            (Some(judge), _) => judge,
            (none, Some(program)) => none.insert(Judge::outside(program)?),
            (none, None) => none.insert(Judge::reference(reference.clone())),
        };
        let (position, seeks) = (positions[number], number.is_multiple_of(SOUGHT_ONE_IN));
        discs_lost(&engine, &args.levels, judge, args.depth, position, seeks)
    };
    let (bar, failure) = (progress_bar(count, "positions"), OnceLock::new());
    let rows = workers::share(count, args.threads.count(), |judge, number| {
        let row = row(judge, number).map_err(|error| failure.set(error));
        bar.inc(1);
        if bar.is_hidden() && number > 0 && number.is_multiple_of(POSITIONS_A_LINE) {
            note!("{number}/{count} positions");
        }
        row.ok().filter(|_| !interrupt::requested())
    });
    // Ctrl-C also ends an outside judge, which is no fault of the judge's.
    match failure.into_inner().filter(|_| !interrupt::requested()) {
        Some(error) => Err(error.into()),
        None => Ok(rows),
    }
}

fn report(args: &Args, rows: &[Losses]) {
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
}
