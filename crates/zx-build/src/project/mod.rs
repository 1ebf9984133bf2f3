//! What makes up a program: as `zxkit.toml` states it, or as it can be guessed from the sources.

mod guess;
mod outline;
mod read;
mod walk;

use std::fmt;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use zxkit_z80_asm::{Dialect, Files, InstructionSet, Layout, Options};
use zxkit_zx_model::Model;

pub use walk::{SOURCE_EXTENSIONS, is_source_name, is_test_name, normalise, sources_in, tested_by};

/// The programs that one `zxkit.toml` describes.
#[derive(Clone, Debug)]
pub struct Project {
    /// Of the `zxkit.toml`.
    pub path: PathBuf,
    /// At least one, in the order of the file.
    pub programs: Vec<Program>,
}

/// How to build one program. Its paths start as that of the `zxkit.toml` did.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Empty if the file has no `[program.NAME]`.
    pub name: String,
    /// At least one, with patterns expanded.
    pub sources: Vec<PathBuf>,
    /// The project's folder is the last of its include paths.
    pub options: Options,
    pub instructions: InstructionSet,
    pub layout: Layout,
    /// The label that `entry` names. It is also the first of the layout's roots.
    pub entry: Option<String>,
    pub machine: Option<Model>,
    /// Programs and tables, each known by its extension.
    pub outputs: Vec<PathBuf>,
    pub tape: TapeSettings,
}

/// As the flags of the same names.
#[derive(Clone, Debug, Default)]
pub struct TapeSettings {
    pub autostart: bool,
    pub turbo: bool,
    pub no_loader: bool,
    pub screen: Option<PathBuf>,
    pub name: Option<String>,
}

/// A `zxkit.toml` that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ProjectError {
    pub path: PathBuf,
    /// The line, and the column in characters, both counted from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl fmt::Display for ProjectError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl Project {
    pub const FILE_NAME: &str = "zxkit.toml";

    /// Whether a path that a user gave names a project file.
    pub fn is_project_file(path: &Path) -> bool {
        (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// The `zxkit.toml` in a folder, or in the nearest above it. With a relative path, the search
    /// ends at the working folder.
    pub fn find(folder: &Path, files: &dyn Files) -> Option<PathBuf> {
        let is_absent = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
        let mut paths = folder
            .ancestors()
            .map(|folder| folder.join(Self::FILE_NAME));
        paths.find(|path| !files.read(path).is_err_and(|error| is_absent(error.kind())))
    }

    pub fn load(path: &Path, files: &dyn Files) -> Result<Self, ProjectError> {
        Ok(Self {
            path: path.into(),
            programs: read::programs(path, files)?,
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The program of this name, or the first.
    pub fn program(&self, name: Option<&str>) -> Result<&Program, ProjectError> {
        let is_named = |program: &&Program| name.is_none_or(|name| program.name == name);
        self.programs.iter().find(is_named).ok_or_else(|| {
            let names: Vec<_> = self.programs.iter().map(|it| &*it.name).collect();
            let choice = match names[..] {
                [""] => "the file has no `[program.NAME]`".into(),
                _ => format!("choose from {}", names.join(", ")),
            };
            ProjectError {
                path: self.path.clone(),
                place: None,
                cause: format!("no program is called `{}`; {choice}", name.unwrap_or("")),
            }
        })
    }

    /// The program that a file, such as a test, goes with: the first of those that have it as a
    /// source, or else have a source nearest to it. The path starts as the project's does.
    pub fn program_near(&self, file: &Path) -> &Program {
        let file = normalise(file);
        let nearness = |program: &Program| {
            let shared = program
                .sources
                .iter()
                .map(|it| walk::shared_parts(it, &file));
            shared.max()
        };
        let nearest = self.programs.iter().rev().max_by_key(|it| nearness(it));
        nearest.unwrap_or(&self.programs[0])
    }
}

impl Program {
    /// The layout of a program that asks for none. Only the native dialect gives `main` a meaning.
    fn plain_layout(dialect: Dialect) -> Layout {
        let mut layout = Layout::default();
        if dialect != Dialect::Native {
            layout.roots.clear();
        }
        layout
    }
}

/// A file's text, whatever its byte order mark and line endings.
pub fn decode_text(bytes: &[u8]) -> String {
    let mut decoded = Vec::new();
    // Reading from memory cannot fail.
    let _ = encoding_rs_io::DecodeReaderBytes::new(bytes).read_to_end(&mut decoded);
    let text = String::from_utf8_lossy(&decoded);
    text.trim_start_matches('\u{FEFF}')
        .trim_end_matches('\x1A')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests;
