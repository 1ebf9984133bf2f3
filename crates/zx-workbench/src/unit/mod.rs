//! Unit tests written in assembly.
//!
//! A test file is ordinary source with four more directives:
//!
//! ```text
//!         test    "adds with a carry out"
//!         given   (total) = 200
//!         ld      a, 100
//!         call    add_to_total
//!         expect  (total) == 44
//!         expect  c
//!         expect  kept all but af
//!         endtest
//! ```
//!
//! Before the assembler sees such a line it is rewritten as data that holds its values
//! (`syntax`), so those may be any expression. The linker says where each landed (`link`). The
//! runner stops the emulator there, does what the line says, and steps over it (`runner`).

mod find;
mod judge;
mod link;
mod places;
mod runner;
mod syntax;

use std::fmt;
use std::path::{Path, PathBuf};

use zxkit_spectrum::Rom;
use zxkit_z80_asm::{Files, Options};

use crate::coverage::Lines;
pub use find::{Found, find};
pub use link::Surroundings;
use zxkit_zx_build::BuildError;

/// Why a file's tests could not be run at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnitError {
    /// A test directive is malformed or misplaced.
    #[error("{0}")]
    Syntax(Failure),
    /// There is nothing to run.
    #[error(
        "no tests in {0}: a test starts with `test \"its name\"`, in a file such as NAME.test.asm"
    )]
    NoTests(String),
    /// The source cannot be read, assembled or linked.
    #[error(transparent)]
    Build(#[from] BuildError),
}

/// Something wrong, at a line of source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// What the line says.
    pub text: String,
    /// What was expected and what was found.
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            file,
            line,
            text,
            message,
        } = self;
        write!(f, "{file}:{line}: {message}\n{line:5} | {text}")
    }
}

/// What became of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Its name.
    pub name: String,
    /// Empty if it passed.
    pub failures: Vec<Failure>,
}

/// What became of one file's tests.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcomes {
    /// Each test that was run, in order.
    pub tests: Vec<Outcome>,
    /// The assembler's warnings, laid out for printing.
    pub warnings: String,
    /// The lines of the code under test.
    pub lines: Lines,
    /// Those of them that ran.
    pub lines_run: Lines,
}

/// How to build and run tests.
pub struct Setup<'a> {
    /// Where the assembler reads from, unless the test belongs to a game.
    pub files: &'a dyn Files,
    /// Finds the whole program that a test file is to be linked with, if it belongs to one.
    pub program_around: fn(&Path, &Options) -> Result<Option<Surroundings>, BuildError>,
    /// Sources to link with each test file. With none, `NAME.test.asm` takes `NAME.asm`.
    pub sources: Vec<PathBuf>,
    /// For the assembler.
    pub options: Options,
    /// A ROM, for code that calls it.
    pub rom: Option<Rom>,
    /// Runs only the tests whose names contain this.
    pub filter: String,
}

/// Assembles, links and runs the tests of one file, each on a fresh machine.
pub fn run(file: &Path, setup: &Setup<'_>) -> Result<Outcomes, UnitError> {
    let linked = link::link(file, setup)?;
    let bench = runner::Bench::new(&linked, setup.rom.as_ref());
    let mut addresses = Default::default();
    let chosen = linked
        .tests()
        .into_iter()
        .filter(|test| test.name.contains(&setup.filter));
    let tests = chosen.map(|test| Outcome {
        name: test.name.into(),
        failures: bench.run(&test, &mut addresses),
    });
    let tests = tests.collect();

    let (mut lines, mut lines_run) = (linked.code.clone(), Lines::run(&linked.image, &addresses));
    lines.retain(|file| !linked.scripts.contains_key(file));
    lines_run.retain(|file| !linked.scripts.contains_key(file));
    lines_run.record();
    Ok(Outcomes {
        tests,
        warnings: linked.warnings.clone(),
        lines,
        lines_run,
    })
}
