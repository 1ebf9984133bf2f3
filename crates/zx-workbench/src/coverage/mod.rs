//! Line coverage of Z80 source.
//!
//! A line counts if it assembles to an instruction, itself or through a macro, and it is covered
//! once any of those has run. When the environment variable [`FOLDER_VARIABLE`] names a folder,
//! every [`Covered`] machine in every process adds the lines it has run to a file there, and
//! [`Lines::gather`] reads them back.

mod record;
mod report;

use std::collections::BTreeSet;

use zxkit_z80_debug::{Content, DebugInfo};
use zxkit_zx_model::{Address, memory};

use crate::program::loaded_at;

pub use record::{Covered, FOLDER_VARIABLE, GatherError, Recorder};
pub use report::{FileCoverage, Report};

/// A set of source lines, each a file's name and a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines(BTreeSet<Line>);

type Line = (String, usize);

impl Lines {
    /// Every line of a program that can be covered.
    pub fn of(info: &DebugInfo) -> Self {
        Self(instructions(info).flat_map(|(_, lines)| lines).collect())
    }

    /// The lines of a program that have an instruction at one of these addresses.
    pub(crate) fn run(info: &DebugInfo, addresses: &BTreeSet<Address>) -> Self {
        let addresses: BTreeSet<_> = addresses.iter().copied().map(byte_at).collect();
        let run = instructions(info).filter(|(address, _)| addresses.contains(address));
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

/// One address for a byte, wherever its bank is paged in and whether or not it is named.
fn byte_at(address: Address) -> Address {
    let bank = loaded_at(address).bank;
    Address {
        bank,
        value: memory::offset(address.value) as u16,
    }
}

/// Each instruction's byte, with its own line and those of the macro calls that led to it.
/// zxkit's own routines are left out.
fn instructions(info: &DebugInfo) -> impl Iterator<Item = (Address, Vec<Line>)> {
    let code = info
        .statements
        .iter()
        .filter(|statement| statement.content == Content::Code);
    code.filter_map(|statement| {
        let places = std::iter::once(statement.place).chain(info.calls(statement));
        let files = places.map(|place| (&info.files[place.file as usize], place.line as usize));
        let lines = files
            .filter(|(file, _)| !file.is_built_in)
            .map(|(file, line)| (file.path.clone(), line));
        Some((byte_at(statement.address?), lines.collect()))
    })
}
