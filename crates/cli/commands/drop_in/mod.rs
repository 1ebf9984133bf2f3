//! `zxkit sjasmplus` and `zxkit pasmo`, which take those tools' own command lines. So does the
//! program itself, when it is linked or copied under one of their names.

mod pasmo;
mod sjasmplus;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use zxkit_z80_asm::{Diagnostic, Diagnostics, Severity};

use super::link::File;
use crate::{console, files};

/// Everything after the tool's name, which the tool's own rules then read.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

#[derive(Clone, Copy)]
pub enum Tool {
    Sjasmplus,
    Pasmo,
}

impl Tool {
    /// The tool that a program of this path stands in for.
    pub fn named(program: &Path) -> Option<Self> {
        match &*program.file_stem()?.to_string_lossy().to_lowercase() {
            "sjasmplus" => Some(Self::Sjasmplus),
            "pasmo" => Some(Self::Pasmo),
            _ => None,
        }
    }

    pub fn run(self, words: impl Into<Vec<OsString>>) -> ExitCode {
        let outcome = match self {
            Self::Sjasmplus => sjasmplus::run(words.into()),
            Self::Pasmo => pasmo::run(words.into()),
        };
        // Both tools end with 1 on any error, even one of usage.
        let succeeded =
            outcome.unwrap_or_else(|usage| usage.print().is_ok() && !usage.use_stderr());
        ExitCode::from(u8::from(!succeeded))
    }
}

impl From<Args> for Vec<OsString> {
    fn from(args: Args) -> Self {
        args.words
    }
}

/// The assembler's messages, or any other error as one of them.
fn as_messages(error: anyhow::Error) -> Diagnostics {
    let plain = |error| Diagnostic::new(Severity::Error, format!("{error:#}")).into();
    error.downcast().unwrap_or_else(plain)
}

/// A message on one line, with its advice.
fn sentence(message: &Diagnostic) -> String {
    let help = message.help.iter().map(|help| format!(" ({help})"));
    let remarks = message.notes.iter().filter(|note| note.location.is_none());
    let remarks = remarks.map(|note| format!(" ({})", note.message));
    (message.message.clone() + &remarks.chain(help).collect::<String>()).replace(['\n', '\r'], " ")
}

/// Writes the outputs. One that is named `-` goes to standard output.
fn write(outputs: Vec<File>) -> Result<()> {
    let (printed, stored): (Vec<_>, Vec<_>) = outputs
        .into_iter()
        .partition(|file| file.0.as_os_str() == "-");
    files::write_built(&stored)?;
    printed
        .iter()
        .for_each(|file| console::write_bytes(&file.1));
    Ok(())
}
