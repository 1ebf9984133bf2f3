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
//! (`script`), so those may be any expression. The debug information says where each landed
//! (`sites`). The runner stops the emulator there, does what the line says, and steps over it.

mod directive;
mod find;
mod judge;
mod link;
mod machine;
pub mod report;
mod runner;
mod script;
mod sites;

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use zxkit_spectrum::Rom;
use zxkit_z80_asm::{Files, Options};
use zxkit_z80_debug::Tables;
use zxkit_zx_build::{BuildError, project};
use zxkit_zx_model::Model;

use crate::coverage::Lines;
pub use find::{Found, find};
pub use link::Surroundings;
pub use script::Script;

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
    /// A name is missing, and the test was linked with no more than its namesake.
    #[error(
        "{0}\n\nhelp: if the program has several files, name them after the test file, or list them \
         in a zxkit.toml: sources = [\"main.asm\", \"other.asm\"]"
    )]
    Alone(BuildError),
    /// The ROM does not suit the model.
    #[error("{0}")]
    Machine(String),
    /// The source cannot be read, assembled or linked.
    #[error(transparent)]
    Build(#[from] BuildError),
}

/// Something wrong, at a line of source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    /// The file and line of its `test`.
    pub file: String,
    pub line: usize,
    /// How long it ran.
    pub tstates: u64,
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

/// Gives a model's ROM, if the tests are to have one, or a message.
pub type RomFor<'a> = &'a dyn Fn(Model) -> Result<Option<Rom>, String>;

/// How to build and run the tests of one file.
pub struct Setup<'a> {
    pub files: &'a dyn Files,
    /// Marks the source files that are zxkit's own, which coverage leaves out.
    pub mark_built_in: fn(&mut Tables),
    /// A program that the caller has assembled for the tests. It replaces the next three fields.
    pub surroundings: Option<Surroundings>,
    /// Sources to link with the test file. With none it takes the project's, or else `NAME.asm`
    /// for `NAME.test.asm`.
    pub sources: &'a [PathBuf],
    pub project: Option<&'a project::Program>,
    pub options: Options,
    /// Without one, a program with banks gets a 128K and any other a 48K.
    pub model: Option<Model>,
    /// For code that calls it.
    pub rom: RomFor<'a>,
    /// Runs only the tests whose names contain this.
    pub filter: &'a str,
}

/// Assembles, links and runs the tests of one file, each on a fresh machine.
pub fn run(file: &Path, setup: &Setup<'_>) -> Result<Outcomes, UnitError> {
    let linked = link::link(file, setup)?;
    let bench = runner::Bench::new(&linked, machine::fresh(&linked, setup)?);
    let mut addresses = Default::default();
    let chosen = bench
        .tests()
        .filter(|test| test.name.contains(setup.filter));
    let tests = chosen
        .map(|test| bench.run(&test, &mut addresses))
        .collect();

    let mut lines_run = Lines::run(linked.program.info(), &addresses);
    let mut lines = linked.code.clone();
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
