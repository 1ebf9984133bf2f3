//! `zxkit reversi perft`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::reversi::Reversi;
use zxkit_reversi::Position;

use crate::commands::engines::{EngineArgs, EngineKind};

/// From the start, the next depth overflows the Z80's 32-bit counter.
const DEEPEST_ON_Z80: u8 = 12;
/// From the start, this depth is half a day of emulated time.
const SLOW_ON_Z80: u8 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to count. A pass is a ply, and a finished game is one leaf
    #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(0..=20))]
    depth: u8,
    #[command(flatten)]
    engine: EngineArgs,
    /// Count from this position instead of the start
    #[arg(long, value_name = "OBF", allow_hyphen_values = true)]
    position: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (depth, on_z80) = (args.depth, args.engine.kind == EngineKind::Z80);
    let position = args
        .position
        .map_or(Ok(Position::start()), |text| text.parse())
        .context("--position")?;
    ensure!(
        !on_z80 || depth <= DEEPEST_ON_Z80,
        "the Z80 counts in 32 bits, to depth {DEEPEST_ON_Z80} at most: add --engine native"
    );
    ensure!(
        !on_z80 || !position.is_filling_centre(),
        "the Z80 does not count the moves that fill the centre: add --engine native"
    );
    if on_z80 && depth >= SLOW_ON_Z80 {
        note!(
            "This may take minutes or hours on the emulated Z80; --engine native is far quicker."
        );
    }
    let (count, tstates) = args.engine.load::<Reversi>()?.perft(&position, depth)?;
    if on_z80 {
        note!(
            "{:.2} emulated seconds",
            args.engine.machine.seconds(tstates)
        );
    }
    say!("{count}");
    Ok(ExitCode::SUCCESS)
}
