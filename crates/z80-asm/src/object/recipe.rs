//! What an object keeps so that the linker can choose the lengths of its jumps.
//!
//! A byte more in a jump can change anything after it: `align`, a `ds` up to an address, the
//! outcome of an `if`, the value of `tstates`. So the linker does not stretch the bytes, but has
//! the source in the object assembled again.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assemble::Setup;
use crate::expression::Value;

/// The distances that `jr` reaches.
pub(crate) const REACH: std::ops::RangeInclusive<i32> = -128..=127;

pub(crate) struct Recipe {
    pub jumps: Vec<OpenJump>,
    /// Without the include paths and defines, whose work is done in `inputs`.
    pub setup: Setup,
    pub inputs: Inputs,
}

/// A `jmp` whose distance only the linker can tell.
#[derive(Clone, Copy)]
pub(crate) struct OpenJump {
    /// Its place among all the `jmp`s of the source.
    pub turn: u32,
    pub section: u32,
    /// From the end of a `jr` in its place.
    pub distance: Value,
}

/// All that a run took from outside. Source files go by their index.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub roots: Vec<u32>,
    pub includes: BTreeMap<FileRequest, u32>,
    pub binaries: BTreeMap<FileRequest, Arc<[u8]>>,
    /// Seconds since 1970, if the source has asked.
    pub time: Option<u32>,
}

/// A file as a source names it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileRequest {
    pub asker: u32,
    /// It is in angle brackets.
    pub paths_first: bool,
    pub name: String,
}
