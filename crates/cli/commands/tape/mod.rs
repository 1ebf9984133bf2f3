//! `zxkit tape`.

mod convert;
mod extract;
mod list;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_zx_tape::{
    BankedSnapshot, Contents, Error, Format, TSTATES_PER_SECOND, Tape, TapeFile, Z80Version,
};

use crate::files;

const MOST_FAULTS: usize = 10;
/// More blocks of data than any real tape has.
const MOST_FILES: usize = 2000;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List and check the blocks of a tape, or show the registers of a snapshot
    List {
        /// A .tap, .tzx, .sna, .z80 or .szx file
        file: PathBuf,
    },
    /// Convert between TAP and TZX, to WAV, or between SNA, Z80 and SZX
    Convert(convert::Args),
    /// Save a tape's blocks as files, and list its BASIC
    Extract(extract::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::List { file } => list::run(&file),
        Command::Convert(args) => convert::run(&args),
        Command::Extract(args) => extract::run(&args),
    }
}

/// Reads a tape or snapshot, with a warning for a harmless flaw or for state that is not kept.
pub fn read(path: &Path) -> Result<Contents> {
    parse(path, &files::read(path)?)
}

/// The same, for a file that has been read.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Contents> {
    let name = path.display().to_string();
    let contents = Contents::read(&name, bytes).with_context(|| name.clone())?;
    if let Some(warning) = contents.warning() {
        note!("warning: {name}: {warning}");
    }
    Ok(contents)
}

/// A tape's blocks of data, with a warning for any that are damaged.
pub fn files_on(tape: &Tape, path: &Path) -> Result<Vec<TapeFile>> {
    let files = tape.files();
    let (shown, count) = (path.display(), files.len());
    ensure!(
        count <= MOST_FILES,
        "{shown} has {count} blocks of data, and the limit is {MOST_FILES}"
    );
    report_faults("warning", path, &tape.faults());
    Ok(files)
}

/// Prints the first of a tape's faults, each as an `error` or a `warning`, and counts the rest.
pub fn report_faults(severity: &str, path: &Path, faults: &[Error]) {
    let (shown, rest) = faults.split_at(faults.len().min(MOST_FAULTS));
    for fault in shown {
        note!("{severity}: {}: {fault}", path.display());
    }
    if !rest.is_empty() {
        note!("{severity}: {}: and {} more", path.display(), rest.len());
    }
}

/// The bytes of a snapshot's file, with a warning for what its format cannot hold.
pub fn snapshot_file(
    snapshot: &BankedSnapshot,
    path: &Path,
    format: Format,
    version: Z80Version,
) -> Result<Vec<u8>> {
    let bytes = match format {
        Format::Z80 => snapshot.to_z80(version),
        _ => snapshot.to_file(format),
    };
    let bytes = bytes.with_context(|| path.display().to_string())?;
    let lost = snapshot.lost_in(format).join(", or ");
    if !lost.is_empty() {
        note!("warning: {}: {format} cannot record {lost}", path.display());
    }
    Ok(bytes)
}

/// A loading time, rounded up to the second.
pub fn minutes(tstates: u64) -> String {
    let seconds = tstates.div_ceil(TSTATES_PER_SECOND.into());
    match (seconds / 60, seconds % 60) {
        (0, rest) => format!("{rest} s"),
        (minutes, rest) => format!("{minutes} min {rest:02} s"),
    }
}
