//! `zxkit disasm`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_z80_asm::disassemble;

use super::link::address;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A file of raw bytes
    file: PathBuf,
    /// The address of its first byte
    #[arg(long, value_name = "N", value_parser = address, default_value = "0")]
    org: u16,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let bytes = files::read(&args.file)?;
    let source = disassemble(&bytes, args.org)
        .with_context(|| format!("cannot disassemble {}", args.file.display()))?;
    say!("{}", source.trim_end());
    Ok(ExitCode::SUCCESS)
}
