//! Debug information: what a build knows about a Z80 program's symbols, bytes and source.
//!
//! The linker fills the [`Tables`]. [`DebugInfo`] holds them, answers questions about them, and
//! reads and writes the `.dbg` file.
//!
//! In a program with banks, every address in RAM has one. In a flat program none has, and so it
//! matches whichever bank is paged in.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod exports;
mod file;
mod index;
mod query;
mod source;
mod tables;

use std::ops::Deref;
use std::sync::OnceLock;

pub use exports::DebuggerFiles;
pub use file::DebugError;
pub use query::Located;
pub use source::{Expansion, ExpansionKind, Place, SourceFile};
pub use tables::{
    Content, Device, Dialect, Remark, RemarkKind, Section, Statement, Storage, Symbol, SymbolKind,
    Tables,
};

/// A program's [`Tables`], whose fields can be read through it. Each index is built when a
/// question first needs it.
#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    tables: Tables,
    addresses: OnceLock<index::Addresses>,
    lines: OnceLock<index::Lines>,
    names: OnceLock<index::Names>,
}

impl DebugInfo {
    /// Every index in the tables has to lead to an entry.
    pub fn new(tables: Tables) -> Self {
        Self {
            tables,
            ..Self::default()
        }
    }

    pub fn into_tables(self) -> Tables {
        self.tables
    }
}

impl Deref for DebugInfo {
    type Target = Tables;

    fn deref(&self) -> &Tables {
        &self.tables
    }
}
