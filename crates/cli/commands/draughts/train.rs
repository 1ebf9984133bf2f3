//! `zxkit draughts train`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_draughts::train::{TrainOptions, grow_book, train};

use crate::commands::engines::MachineArgs;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Decides the self-play games. The defaults reproduce the committed weights
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().seed)]
    seed: u64,
    /// Self-play games to learn from [default: 12000, or 100000 for the 128K]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The folder for weights.bin and book.bin, or for the 128K's weights-128.bin
    #[arg(long, value_name = "DIR", default_value = "z80src/draughts/data")]
    out: PathBuf,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let out = &args.out;
    // Better to say so now than after the training.
    ensure!(
        out.is_dir(),
        "there is no folder {}: name one with --out",
        out.display()
    );
    // Both editions have the 48K's book.
    let (mut options, names) = match args.machine.model.is_128k() {
        false => (TrainOptions::default(), &["weights.bin", "book.bin"][..]),
        true => (TrainOptions::FOR_128, &["weights-128.bin"][..]),
    };
    let paths = Vec::from_iter(names.iter().map(|name| out.join(name)));
    files::check_outputs(&paths)?;
    options.seed = args.seed;
    options.games = args.games.unwrap_or(options.games);
    let weights = train(&options, &|line| note!("{line}"));
    let mut contents = vec![weights.to_bytes()];
    if !options.patterns {
        note!("growing the opening book");
        contents.push(grow_book(weights, &options).to_bytes());
    }
    files::write_all(&Vec::from_iter(paths.into_iter().zip(contents)))?;
    Ok(ExitCode::SUCCESS)
}
