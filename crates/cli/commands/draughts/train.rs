//! `zxkit draughts train`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_draughts::train::{TrainOptions, grow_book, train};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Decides the self-play games. The defaults reproduce the committed weights
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().seed)]
    seed: u64,
    /// Self-play games to learn from
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().games, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The folder for weights.bin and book.bin
    #[arg(long, value_name = "DIR", default_value = "z80src/draughts/data")]
    out: PathBuf,
}

pub fn run(Args { seed, games, out }: Args) -> Result<ExitCode> {
    // Better to say so now than after the training.
    ensure!(
        out.is_dir(),
        "there is no folder {}: name one with --out",
        out.display()
    );
    let paths = ["weights.bin", "book.bin"].map(|name| out.join(name));
    files::check_outputs(&paths)?;
    let options = TrainOptions { seed, games };
    let weights = train(&options, &|line| note!("{line}"));
    note!("growing the opening book");
    let contents = [weights.to_bytes(), grow_book(weights, &options).to_bytes()];
    files::write_all(&Vec::from_iter(paths.into_iter().zip(contents)))?;
    Ok(ExitCode::SUCCESS)
}
