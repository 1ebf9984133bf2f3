//! `zxkit tape convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::value_parser;
use zxkit_zx_tape::{Format, Media, Tape, Z80Version};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A .tap, .tzx, .sna or .z80 file
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write; its extension picks the format: .tap, .tzx, .wav, .sna or .z80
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
        format.ok_or("it must end in .tap, .tzx, .wav, .sna or .z80")?,
    ))
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let media = super::read(&args.input)?;
    let bytes = convert(&media, args).with_context(|| args.input.display().to_string())?;
    files::write(&args.output.0, &bytes)?;
    Ok(ExitCode::SUCCESS)
}

fn convert(media: &Media, args: &Args) -> Result<Vec<u8>> {
    if let Media::Tape(tape) = media {
        check(tape, args)?;
    }
    Ok(match (media, args.output.1) {
        (Media::Tape(tape), Format::Tap) => tape.to_tap()?,
        (Media::Tape(tape), Format::Tzx) => tape.to_tzx(),
        (Media::Tape(tape), Format::Wav) => tape.to_wav(args.rate)?,
        (Media::Tape(_), format) => bail!("a tape converts to TAP, TZX or WAV, not to {format}"),
        (Media::Snapshot(snapshot), Format::Sna) => snapshot.to_sna()?,
        (Media::Snapshot(snapshot), Format::Z80) => snapshot.to_z80(match args.z80_version {
            1 => Z80Version::V1,
            2 => Z80Version::V2,
            _ => Z80Version::V3,
        }),
        (Media::Snapshot(_), format) => bail!("a snapshot converts to SNA or Z80, not to {format}"),
    })
}

fn check(tape: &Tape, args: &Args) -> Result<()> {
    tape.play()?;
    for fault in tape.faults() {
        if !args.force {
            bail!("{fault} (--force converts it all the same)");
        }
        note!("warning: {}: {fault}", args.input.display());
    }
    Ok(())
}
