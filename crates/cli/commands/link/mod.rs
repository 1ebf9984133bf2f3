//! `zxkit link`, and the options and output that `zxkit asm` shares with it.

mod options;
mod write;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_z80_asm::{Dialect, Object, link};

pub use options::{Format, OutputArgs, address};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Objects, made by `zxkit asm FILE -o FILE.o`
    #[arg(required = true, value_name = "FILE.o")]
    objects: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// Says what is wrong with the command line, and gives the status for that.
pub fn bad_usage(complaint: &str) -> ExitCode {
    note!("error: {complaint}");
    ExitCode::from(2)
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Err(complaint) = args.output.check(&args.objects) {
        return Ok(bad_usage(&complaint));
    }
    if args.output.format() == Some(Format::Object) {
        return Ok(bad_usage("linking gives a program, not another object"));
    }
    let read = |path: &PathBuf| {
        Object::from_bytes(&files::read(path)?)
            .with_context(|| format!("cannot link {}", path.display()))
    };
    let objects = args.objects.iter().map(read).collect::<Result<Vec<_>>>()?;
    let layout = args.output.layout(true);
    Ok(args
        .output
        .write_program(link(&objects, &layout), Dialect::Native))
}
