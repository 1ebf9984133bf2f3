//! Line coverage of Z80 source.
//!
//! A line counts if it assembles to an instruction, itself or through a macro, and it is covered
//! once any of those has run. When the environment variable [`FOLDER_VARIABLE`] names a folder,
//! every [`Covered`] machine in every process adds the lines it has run to a file there, and
//! [`Lines::gather`] reads them back.

mod record;
mod report;

use std::collections::BTreeSet;

use zxkit_z80_asm::Image;

pub use record::{Covered, FOLDER_VARIABLE, GatherError, Recorder};
pub use report::{FileCoverage, Report};

/// A set of source lines, each a file's name and a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines(BTreeSet<Line>);

type Line = (String, usize);

impl Lines {
    /// Every line of an image that can be covered.
    pub fn of(image: &Image) -> Self {
        Self(instructions(image).flat_map(|(_, lines)| lines).collect())
    }

    /// The lines of an image that have an instruction at one of these addresses.
    pub(crate) fn run(image: &Image, addresses: &BTreeSet<u16>) -> Self {
        let run = instructions(image).filter(|(address, _)| addresses.contains(address));
        Self(run.flat_map(|(_, lines)| lines).collect())
    }

    /// Adds the lines of another set.
    pub fn merge(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.0.retain(|(file, _)| keep(file));
    }
}

/// Each instruction's address, with its own line and those of the macro calls that led to it.
fn instructions(image: &Image) -> impl Iterator<Item = (u16, Vec<Line>)> {
    let statements = image.lines().into_iter();
    statements.filter(|line| line.is_instruction).map(|line| {
        let places = std::iter::once(line.position).chain(line.callers);
        let places = places.map(|place| (place.file.to_string(), place.line));
        (line.address, places.collect())
    })
}
