//! `zxkit asm`.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use zxkit_z80_asm::{Dialect, Disk, Files, Options, assemble, build};

use super::build::built_in_sources;
use super::link::{Format, OutputArgs, bad_usage};

#[derive(clap::Args)]
pub struct Args {
    /// Source files
    #[arg(required = true, value_name = "FILE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    source: SourceArgs,
}

/// The options that say how to read source.
#[derive(clap::Args)]
pub struct SourceArgs {
    /// Give the bytes that this assembler would
    #[arg(long, ignore_case = true)]
    dialect: Option<DialectName>,
    /// Also look for included files in DIR
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    include_paths: Vec<PathBuf>,
    /// Define NAME before the first line
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = define)]
    defines: Vec<(String, String)>,
    #[command(flatten)]
    switches: Switches,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Switches of pasmo and sjasmplus")]
struct Switches {
    /// Labels that begin with _ are local
    #[arg(long)]
    alocal: bool,
    /// Names are the same in any letter case
    #[arg(long)]
    nocase: bool,
    /// Only square brackets address memory
    #[arg(long)]
    bracket: bool,
    /// Directives may start in column 0
    #[arg(long)]
    dirbol: bool,
    /// `pop` takes a list of registers last first
    #[arg(long)]
    reversepop: bool,
    /// sjasmplus's syntax letters, such as abf
    #[arg(long, value_name = "LETTERS")]
    syntax: Option<String>,
    /// The file that `export` writes [default: the source's name with .exp]
    #[arg(long, value_name = "FILE")]
    exp: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    Pasmo,
    Sjasmplus,
}

fn define(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_.?@".contains(letter));
    if !is_name || value.contains(['\n', '\r']) {
        return Err("expected NAME or NAME=VALUE".into());
    }
    Ok((name.into(), value.into()))
}

/// The disk, with the routines that zxkit provides, such as `zxkit/unpack.asm`, behind it.
pub struct DiskAndRoutines;

impl Files for DiskAndRoutines {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        crate::files::note_read(path);
        Disk.read(path).or_else(|error| {
            let name = path.file_name().filter(|_| {
                path.parent()
                    .is_some_and(|folder| folder.ends_with("zxkit"))
            });
            let built_in = name.and_then(|name| {
                let routine = format!("lib/loader/{}", name.to_string_lossy());
                built_in_sources().file(&routine).ok().map(<[u8]>::to_vec)
            });
            built_in.ok_or(error)
        })
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        Disk.list(folder)
    }
}

impl SourceArgs {
    pub fn options(&self) -> Options {
        let switches = &self.switches;
        Options {
            dialect: match self.dialect {
                None => Dialect::Native,
                Some(DialectName::Pasmo) => Dialect::Pasmo,
                Some(DialectName::Sjasmplus) => Dialect::Sjasmplus,
            },
            include_paths: self.include_paths.clone(),
            defines: self.defines.clone(),
            underscore_locals: switches.alocal,
            ignore_case: switches.nocase,
            brackets_only: switches.bracket,
            directives_in_column_0: switches.dirbol,
            reverse_pop: switches.reversepop,
            syntax: switches.syntax.clone().unwrap_or_default(),
            export_file: switches.exp.clone(),
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (sources, output, options) = (args.sources, args.output, args.source.options());
    if let Err(complaint) = output.check(&sources) {
        return Ok(bad_usage(&complaint));
    }
    if output.format() != Some(Format::Object) {
        // In the other dialects `main` is a label like any other.
        let layout = output.layout(options.dialect == Dialect::Native);
        return Ok(output.write_program(
            build(&sources, &DiskAndRoutines, &options, &layout),
            options.dialect,
        ));
    }
    match &sources[..] {
        [source] => Ok(output.write_object(assemble(source, &DiskAndRoutines, &options))),
        _ => Ok(bad_usage(
            "an object is made from one source file; assemble each apart, then `zxkit link` them",
        )),
    }
}
