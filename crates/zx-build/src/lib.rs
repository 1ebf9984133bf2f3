//! Packages a linked program for the Spectrum: compresses it, and adds a loader that starts it.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod error;
mod loader;
pub mod project;
mod sources;
pub mod workers;

pub use error::BuildError;
pub use loader::{LOADER_LIMIT, LOWEST_ORIGIN, Packed, Program, Speed, self_starting};
pub use sources::Sources;
