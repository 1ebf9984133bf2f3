//! `zxkit tape`.

mod convert;
mod list;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_zx_tape::{Media, TSTATES_PER_SECOND};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List and check the blocks of a tape, or show the registers of a snapshot
    List {
        /// A .tap, .tzx, .sna or .z80 file
        file: PathBuf,
    },
    /// Convert between TAP and TZX, to WAV, or between SNA and Z80
    Convert(convert::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::List { file } => list::run(&file),
        Command::Convert(args) => convert::run(&args),
    }
}

pub fn read(path: &Path) -> Result<Media> {
    let bytes = files::read(path)?;
    zxkit_zx_tape::read(&path.to_string_lossy(), &bytes).with_context(|| path.display().to_string())
}

/// A loading time, rounded up to the second.
pub fn minutes(tstates: u64) -> String {
    let seconds = tstates.div_ceil(TSTATES_PER_SECOND.into());
    match (seconds / 60, seconds % 60) {
        (0, rest) => format!("{rest} s"),
        (minutes, rest) => format!("{minutes} min {rest:02} s"),
    }
}
