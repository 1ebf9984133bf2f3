//! `zxkit draughts bench`.

use std::process::ExitCode;

use anyhow::Result;
use zxkit_arena::draughts::{Draughts, positions};
use zxkit_draughts::engine::Settings;

use crate::commands::engines::{EngineKind, MachineArgs, parse_level, print_profile, progress_bar};

/// The stages of the game that are measured, by the pieces on the board.
const STAGES: [(&str, u32); 4] = [
    ("opening", 22),
    ("midgame", 16),
    ("late midgame", 11),
    ("ending", 6),
];

#[derive(clap::Args)]
pub struct Args {
    /// Positions at each of four stages of the game
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    /// The level of the searches
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = parse_level::<Draughts>)]
    level: u8,
    /// Show where the T-states go, routine by routine
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut engine, reference) = (
        args.machine.load::<Draughts>(EngineKind::Z80)?,
        args.machine.reference::<Draughts>()?,
    );
    if let Some(program) = engine.program().filter(|_| args.profile) {
        program.start_profile();
    }
    let settings = Settings {
        level: args.level,
        seed: 0,
    };
    let speed = |nodes: u64, times: &[u64]| nodes as f64 / args.machine.seconds(times.iter().sum());
    let (mut all_nodes, mut all_times) = (0, Vec::new());
    for (stage, pieces) in STAGES {
        let games = positions::with_pieces(&reference, pieces, args.positions.into());
        let (mut nodes, mut depths, mut times) = (0, 0.0, Vec::new());
        for game in progress_bar(games.len(), "positions").wrap_iter(games.iter()) {
            let (report, tstates) = engine.think(game, settings)?;
            nodes += u64::from(report.nodes);
            depths += f64::from(report.depth) / games.len() as f64;
            times.push(tstates);
        }
        all_nodes += nodes;
        all_times.extend(&times);
        say!(
            "{stage}, {pieces} pieces: {:.0} nodes a second, mean depth {depths:.1}; {}",
            speed(nodes, &times),
            args.machine.describe_times(times).unwrap_or_default()
        );
    }
    if let Some(profile) = engine.program().and_then(|program| program.profile()) {
        print_profile(&profile, all_nodes);
    }
    say!(
        "overall: {:.0} nodes per emulated second",
        speed(all_nodes, &all_times)
    );
    Ok(ExitCode::SUCCESS)
}
