//! `zxkit asm`.

use std::path::PathBuf;
use std::process::ExitCode;

use zxkit_z80_asm::{Dialect, Disk, Layout, Options, build};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Source files
    #[arg(required = true, value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Read the source as this assembler would
    #[arg(long, value_parser = ["pasmo", "sjasmplus"])]
    dialect: Option<String>,
    /// Also look for included files here
    #[arg(short = 'I', value_name = "DIR")]
    include: Vec<PathBuf>,
    /// Write the listing
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Write the map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Write the symbols
    #[arg(long, value_name = "FILE")]
    sym: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let dialect = match args.dialect.as_deref() {
        Some("pasmo") => Dialect::Pasmo,
        Some(_) => Dialect::Sjasmplus,
        None => Dialect::Native,
    };
    let options = Options { dialect, include_paths: args.include, ..Options::default() };
    let image = match build(&args.sources, &Disk, &options, &Layout::default()) {
        Ok(image) => image,
        Err(errors) => {
            note!("{errors}");
            return Ok(ExitCode::FAILURE);
        }
    };
    if !image.warnings().is_empty() {
        note!("{}", image.warnings());
    }
    let mut outputs = vec![(args.output, image.binary())];
    outputs.extend(args.list.map(|path| (path, image.listing_file().into_bytes())));
    outputs.extend(args.map.map(|path| (path, image.map_file().into_bytes())));
    outputs.extend(args.sym.map(|path| (path, image.symbol_file().into_bytes())));
    files::write_all(&outputs)?;
    Ok(ExitCode::SUCCESS)
}
