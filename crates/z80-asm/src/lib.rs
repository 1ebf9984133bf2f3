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
//! `link` places sections and fills in what was left open. `output` makes files of the result.
//! `dialect` says how the languages differ.

#![warn(missing_docs)]

mod assemble;
mod diagnostic;
mod dialect;
mod disassemble;
mod expression;
mod isa;
mod limits;
mod link;
mod object;
mod output;
mod paging;
mod source;
mod syntax;

use std::path::{Path, PathBuf};

pub use assemble::Options;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Note, Severity};
pub use dialect::Dialect;
pub use disassemble::{TooLong, disassemble};
pub use isa::{Instruction, decode};
pub use link::{Image, Layout, Line, PlacedSection, Position, Symbol, link};
pub use object::{Object, ObjectError};
pub use output::SavedFile;
pub use source::{Disk, Files, MemoryFiles};

/// Assembles one source file and all that it includes.
pub fn assemble(path: &Path, files: &dyn Files, options: &Options) -> Result<Object, Diagnostics> {
    let object = assemble::run(&[path.to_owned()], files, options)?;
    if object.warnings().has_errors() {
        Err(object.warnings().clone())
    } else {
        Ok(object)
    }
}

/// Assembles and links, reporting the errors of both stages together.
///
/// Each native source is an object. In the other dialects, which know no linker, the files are
/// read one after another as one source.
pub fn build(
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
    layout: &Layout,
) -> Result<Image, Diagnostics> {
    let together = if options.dialect == Dialect::Native {
        1
    } else {
        paths.len().max(1)
    };
    let outcomes: Vec<_> = paths
        .chunks(together)
        .map(|paths| assemble::run(paths, files, options))
        .collect();
    let messages = || {
        outcomes.iter().map(|outcome| {
            outcome
                .as_ref()
                .map_or_else(|errors| errors, Object::warnings)
        })
    };
    let mut errors = Diagnostics::default();
    if outcomes.iter().all(Result::is_ok) {
        let objects: Vec<Object> = outcomes.iter().flatten().cloned().collect();
        match link(&objects, layout) {
            Ok(image) => return Ok(image),
            Err(found) => errors = found,
        }
    } else {
        messages().for_each(|messages| errors.append(messages));
    }
    if paths.len() == 1 && messages().all(|messages| messages.may_be_foreign) {
        suggest_dialect(&mut errors, paths, files, options, layout);
    }
    Err(errors)
}

/// Names the flag, if a source that has failed without one builds with it.
fn suggest_dialect(
    errors: &mut Diagnostics,
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
    layout: &Layout,
) {
    // To pasmo, a misspelt instruction is a label; that is no reason to turn to it.
    let has_advice = |help: &String| help.contains("--dialect") || help.starts_with("did you mean");
    let is_explained = |message: &Diagnostic| {
        message.severity != Severity::Error || message.help.as_ref().is_some_and(has_advice)
    };
    if errors.iter().all(is_explained) {
        return;
    }
    let builds = |&dialect: &Dialect| {
        let options = Options {
            dialect,
            ..options.clone()
        };
        // A warning there, such as of running past the end of memory, is most likely the same fault.
        build(paths, files, &options, layout).is_ok_and(|image| {
            image
                .warnings()
                .iter()
                .all(|message| message.severity == Severity::Note)
        })
    };
    for dialect in Dialect::OTHERS.into_iter().filter(builds) {
        errors.note_on_first_error(format!("{}, with which it assembles", dialect.advice()));
    }
}
