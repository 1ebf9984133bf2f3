//! A Z80 assembler, linker and disassembler.
//!
//! [`assemble`] turns a source file into an [`Object`], [`link`] joins objects into an [`Image`],
//! and [`build`] does both.
//!
//! ```
//! use zxkit_z80_asm::{Layout, MemoryFiles, Options, build};
//!
//! let mut files = MemoryFiles::default();
//! files.insert("border.asm", " org 0x8000\nmain: out (254), a\n jr main");
//! let image = build(&["border.asm".into()], &files, &Options::default(), &Layout::default())?;
//! assert_eq!(image.binary(), [0xD3, 0xFE, 0x18, 0xFC]);
//! assert_eq!(image.symbol("main"), Some(0x8000));
//! # Ok::<(), zxkit_z80_asm::Diagnostics>(())
//! ```
//!
//! The stages feed forward: `source` cleans text, `syntax` cuts it into statements and words,
//! `assemble` expands and folds them into an `object` with the help of `isa` and `expression`, and
//! `link` places sections and fills in what was left open. `driver` runs the two in turn, and
//! `output` makes files of the result. `dialect` says how the languages differ.

#![warn(missing_docs)]

mod assemble;
mod diagnostic;
mod dialect;
mod disassemble;
mod driver;
mod expression;
mod isa;
pub mod language;
mod limits;
mod link;
mod object;
mod output;
mod paging;
mod source;
mod syntax;

pub use assemble::{Detail, Options, Setup};
pub use diagnostic::{Diagnostic, Diagnostics, Location, Note, Severity, Suggestion};
pub use dialect::Dialect;
pub use disassemble::{TooLong, disassemble};
#[doc(hidden)]
pub use driver::{Analysis, assemble_anyway, check_anyway, link_anyway};
pub use driver::{assemble, build, build_with, link};
pub use isa::{Instruction, InstructionSet, decode};
#[doc(hidden)]
pub use link::Packing;
pub use link::{Image, Layout, Line, PlacedSection, Position, Symbol};
pub use object::{Object, ObjectError};
pub use output::SavedFile;
#[doc(hidden)]
pub use output::Saves;
#[doc(hidden)]
pub use source::Buffer;
pub use source::{Disk, Files, MemoryFiles};
