//! A language server for Z80 assembly.
//!
//! The core knows nothing of the protocol, and reads files only through what its caller gives it.
//! `workspace` decides which programs the open files belong to, `build` assembles and links each,
//! and `snapshot` holds the result, from which the `features` answer questions. `protocol` turns
//! messages into calls on them. Nothing here writes a file.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod build;
mod features;
mod protocol;
mod scopes;
mod snapshot;
mod store;
mod text;
mod workspace;

pub use lsp_server::Connection;
pub use protocol::{ServeError, serve};
