//! `zxkit tape convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::value_parser;
use zxkit_zx_tape::{Contents, Format, Tape, Z80Version};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A .tap, .tzx, .sna, .z80 or .szx file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write; its extension picks the format: .tap, .tzx, .wav, .sna, .z80 or .szx
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(with_format))]
    output: (PathBuf, Format),
    /// Samples a second, for WAV
    #[arg(long, value_name = "HZ", default_value_t = 44_100, value_parser = value_parser!(u32).range(22_050..=192_000))]
    rate: u32,
    /// The version of the format, for Z80
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=3))]
    z80_version: u8,
    /// Convert a tape even if it has bad checksums or lacks its last block
    #[arg(long)]
    force: bool,
}

fn with_format(path: PathBuf) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::of_name(&path.to_string_lossy());
    Ok((
        path,
        format.ok_or("it must end in .tap, .tzx, .wav, .sna, .z80 or .szx")?,
    ))
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (path, format) = (&args.output.0, args.output.1);
    let bytes = match super::read(&args.input)? {
        Contents::Tape(tape) => {
            convert(&tape, args).with_context(|| args.input.display().to_string())?
        }
        Contents::Snapshot(snapshot) => {
            let version = match args.z80_version {
                1 => Z80Version::V1,
                2 => Z80Version::V2,
                _ => Z80Version::V3,
            };
            super::snapshot_file(&snapshot, path, format, version)?
        }
    };
    files::write(path, &bytes)?;
    Ok(ExitCode::SUCCESS)
}

fn convert(tape: &Tape, args: &Args) -> Result<Vec<u8>> {
    tape.play()?;
    let faults = tape.faults();
    if let Some(fault) = faults.first().filter(|_| !args.force) {
        bail!("{fault} (--force converts it all the same)");
    }
    super::report_faults("warning", &args.input, &faults);
    Ok(match args.output.1 {
        Format::Tap => tape.to_tap()?,
        Format::Tzx => tape.to_tzx(),
        Format::Wav => tape.to_wav(args.rate)?,
        format => bail!("a tape converts to TAP, TZX or WAV, not to {format}"),
    })
}
