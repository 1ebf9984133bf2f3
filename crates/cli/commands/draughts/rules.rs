//! `zxkit draughts moves` and `zxkit draughts perft`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_arena::draughts::spaced;
use zxkit_arena::draughts::{Draughts, positions};

use super::question::GameArgs;
use crate::commands::engines::{EngineArgs, EngineKind};

/// Beyond this the Z80's count might not fit its four bytes, nor its lists their room.
const DEEPEST_Z80_PERFT: u8 = 10;

#[derive(clap::Args)]
pub struct MovesArgs {
    #[command(flatten)]
    game: GameArgs,
    /// List this many seeded positions instead, rich in kings and multiple jumps
    #[arg(long, value_name = "N", conflicts_with_all = ["fen", "moves"])]
    sample: Option<u32>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn moves(args: MovesArgs) -> Result<ExitCode> {
    let (given, reference) = (
        args.game.game()?,
        args.engine.machine.reference::<Draughts>()?,
    );
    let mut engine = args.engine.load::<Draughts>()?;
    for number in 0..args.sample.unwrap_or(1) {
        let game = match args.sample {
            None => given.clone(),
            Some(_) if number % 3 == 0 => {
                positions::varied(&reference, number as usize, number.into())
            }
            Some(_) => positions::set_up(number.into()),
        };
        let line = format!("{} {}", game.position(), spaced(engine.legal_moves(&game)?));
        say!("{}", line.trim_end());
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
pub struct PerftArgs {
    /// The length in half moves. A whole multiple jump is one
    #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn perft(args: PerftArgs) -> Result<ExitCode> {
    let game = args.game.game()?;
    ensure!(
        args.engine.kind == EngineKind::Native || args.depth <= DEEPEST_Z80_PERFT,
        "the Z80 counts to depth {DEEPEST_Z80_PERFT} at most: use --engine native"
    );
    let count = args
        .engine
        .load::<Draughts>()?
        .perft(game.position(), args.depth)?;
    say!("perft {}: {count}", args.depth);
    Ok(ExitCode::SUCCESS)
}
