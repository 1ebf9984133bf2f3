//! Messages as sjasmplus prints them, `file(line): error: cause`, which editors know how to read.

use std::io::IsTerminal;
use std::path::Path;

use zxkit_z80_asm::{Diagnostic, Diagnostics, Location, Severity};
use zxkit_zx_build::project::normalise;

use super::args::{Args, Colour, PathStyle, Verbosity};
use crate::commands::drop_in::sentence;

const RED: u8 = 31;
const YELLOW: u8 = 33;

pub struct Reporter {
    verbosity: Verbosity,
    paths: PathStyle,
    in_colour: bool,
    hides_warnings: bool,
    errors: usize,
    warnings: usize,
}

impl Reporter {
    pub fn new(args: &Args) -> Self {
        let is_watched = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        Self {
            verbosity: args.msg,
            paths: args.fullpath,
            in_colour: args.color == Colour::On || args.color == Colour::Auto && is_watched,
            hides_warnings: args.warnings.last().is_some_and(|last| last == "no-all"),
            errors: 0,
            warnings: 0,
        }
    }

    /// A source file's name, as `--fullpath` asks for it.
    pub fn file_name(&self, path: &str) -> String {
        let shown = match (self.paths, Path::new(path)) {
            (PathStyle::Off, path) => path.file_name().unwrap_or_default().into(),
            (PathStyle::Rel, path) => normalise(path),
            (PathStyle::On, path) => normalise(&std::path::absolute(path).unwrap_or(path.into())),
        };
        shown.display().to_string()
    }

    pub fn show(&mut self, messages: &Diagnostics) {
        for message in messages.iter() {
            match message.severity {
                Severity::Error => {
                    self.errors += 1;
                    self.print(message, "error", RED, Verbosity::Err);
                }
                Severity::Warning if !self.hides_warnings => {
                    self.warnings += 1;
                    self.print(message, "warning", YELLOW, Verbosity::War);
                }
                Severity::Note if self.verbosity <= Verbosity::Err => {
                    note!("> {}", message.message)
                }
                _ => {}
            }
        }
    }

    /// `quietest` is the last setting of `--msg` that shows it, but for those that show a listing.
    fn print(&self, message: &Diagnostic, word: &str, colour: u8, quietest: Verbosity) {
        if self.verbosity > quietest && self.verbosity < Verbosity::Lst {
            return;
        }
        let place = |at: &Location| format!("{}({}): ", self.file_name(&at.file), at.line);
        let start = message.location.as_ref().map(place).unwrap_or_default();
        let word = if self.in_colour {
            format!("\x1B[{colour}m{word}\x1B[m")
        } else {
            word.into()
        };
        note!("{start}{word}: {}", sentence(message));
        for note in &message.notes {
            note.location
                .as_ref()
                .inspect(|at| note!("{}^ {}", place(at), note.message));
        }
    }

    /// Prints the totals, and tells whether all went well.
    pub fn conclude(&self) -> bool {
        if self.verbosity == Verbosity::All {
            note!("Errors: {}, warnings: {}", self.errors, self.warnings);
        }
        self.errors == 0
    }
}
