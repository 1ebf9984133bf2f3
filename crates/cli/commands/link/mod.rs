//! `zxkit link`, and the options and output that `zxkit asm` shares with it.

mod messages;
mod options;
pub mod saving;
mod write;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_z80_asm::{Object, link};
use zxkit_zx_build::project::Program;

pub use messages::{Usage, refuse_command_line};
pub use options::{OutputArgs, address};
pub use write::{File, Job};

use crate::files;

pub const NOTHING_TO_WRITE: &str = "there is nothing to write: name an output with `-o OUT`";

#[derive(clap::Args)]
pub struct Args {
    /// Objects, made by `zxkit asm FILE -o FILE.o`
    #[arg(required = true, value_name = "FILE.o")]
    objects: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    Ok(args.output.messages.conclude(link_and_write(&args)))
}

fn link_and_write(args: &Args) -> Result<()> {
    let job = args.output.job(Program {
        sources: args.objects.clone(),
        ..Program::default()
    })?;
    ensure!(
        !job.makes_object(),
        Usage("linking gives a program, not another object".into())
    );
    let read = |path: &PathBuf| {
        Object::from_bytes(&files::read(path)?)
            .with_context(|| format!("cannot link {}", path.display()))
    };
    let objects = args.objects.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut image = link(&objects, &job.program.layout)?;
    image.warn_of_open_endings();
    let outputs = job.files(&image, args.output.messages)?;
    ensure!(!outputs.is_empty(), Usage(NOTHING_TO_WRITE.into()));
    files::write_all(&outputs)
}
