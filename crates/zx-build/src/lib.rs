//! From sources to a program, and from a program to the files that a Spectrum loads.
//!
//! A [`project::Program`] names the sources, and its `build` gives the linked image. A
//! [`Packager`] makes a binary, a tape or a snapshot of that. Nothing here writes a file.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod compile;
mod error;
mod loader;
mod package;
pub mod project;
mod routines;
mod sources;
pub mod workers;

pub use error::BuildError;
pub use loader::{BankBytes, LOADER_LIMIT, LOWEST_ORIGIN, Packed, Program, Speed, self_starting};
pub use package::{Output, Packager};
pub use routines::WithRoutines;
pub use sources::Sources;
