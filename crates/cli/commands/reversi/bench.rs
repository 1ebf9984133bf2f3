//! `zxkit reversi bench`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::reversi::{Engine, Question, Reversi, bench};

use crate::commands::engines::{EngineKind, MachineArgs, parse_level, print_profile, progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// Positions in each part
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    /// The level of the midgame searches
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = parse_level::<Reversi>)]
    level: u8,
    /// Empty squares in the endgames
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(2..=20))]
    empties: u32,
    /// Run one part only
    #[arg(long, value_enum, value_name = "PART")]
    only: Option<Part>,
    /// Show where the T-states go, routine by routine
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    Midgame,
    Endgame,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let engine = args.machine.load::<Reversi>(EngineKind::Z80)?;
    let count = args.positions.into();
    if args.only != Some(Part::Endgame) {
        let what = format!("{count} searches at level {}", args.level);
        measure(
            "midgame",
            &what,
            engine.clone(),
            &bench::midgame(count, args.level),
            &args,
        )?;
    }
    if args.only != Some(Part::Midgame) {
        let what = format!("{count} exact solves with {} empty", args.empties);
        measure(
            "endgame",
            &what,
            engine,
            &bench::endgame(count, args.empties),
            &args,
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn measure(
    part: &str,
    what: &str,
    mut engine: Engine,
    questions: &[Question],
    args: &Args,
) -> Result<()> {
    if let Some(program) = engine.program().filter(|_| args.profile) {
        program.start_profile();
    }
    let (mut nodes, mut depths, mut times) = (0, 0, Vec::new());
    for question in progress_bar(questions.len(), "positions").wrap_iter(questions.iter()) {
        engine.new_game()?;
        let (answer, tstates) = engine.ask(question)?;
        nodes += u64::from(answer.report.nodes);
        depths += u32::from(answer.report.depth);
        times.push(tstates);
    }
    let tstates: u64 = times.iter().sum();
    say!(
        "{part}: {:.0} nodes per emulated second",
        nodes as f64 / args.machine.seconds(tstates)
    );
    say!(
        "  {what}: {nodes} nodes, {} T-states a node, mean depth {:.2}",
        tstates / nodes.max(1),
        f64::from(depths) / questions.len() as f64
    );
    say!(
        "  {}",
        args.machine.describe_times(times).unwrap_or_default()
    );
    if let Some(profile) = engine.program().and_then(|program| program.profile()) {
        print_profile(&profile, nodes);
    }
    Ok(())
}
