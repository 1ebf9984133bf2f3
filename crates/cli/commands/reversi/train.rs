//! `zxkit reversi train`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_reversi::engine::FILES;
use zxkit_reversi::train::{TrainOptions, train};

use crate::files;

const DATA: &str = "z80src/reversi/data";

#[derive(clap::Args)]
pub struct Args {
    /// Decides the self-play games. The defaults reproduce the committed tables
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().seed)]
    seed: u64,
    /// Self-play games to learn from
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().games, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// The folder for the tables [default: z80src/reversi/data]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // Settle where the tables go first, so that a long run is not lost.
    let folder = args.out.clone().unwrap_or_else(|| DATA.into());
    ensure!(
        args.out.is_some() || folder.is_dir(),
        "there is no {DATA} here: name another folder with --out"
    );
    let options = TrainOptions {
        seed: args.seed,
        games: args.games,
    };
    let is_default = options == TrainOptions::default();
    let names = FILES
        .into_iter()
        .chain(is_default.then_some("training.txt"));
    let paths = Vec::from_iter(names.map(|name| folder.join(name)));
    files::check_outputs_in(&folder, &paths)?;

    let trained = train(&options, &|step| note!("{step}"));
    let record = is_default.then(|| trained.record().into_bytes());
    let outputs = Vec::from_iter(paths.into_iter().zip(trained.0.into_iter().chain(record)));
    files::write_into(&folder, &outputs)?;
    for (path, bytes) in &outputs {
        say!("{}: {} bytes", path.display(), bytes.len());
    }
    Ok(ExitCode::SUCCESS)
}
