//! What can be wrong with a tape or snapshot.

use crate::Format;

/// A fault in a file, or something that a format cannot hold. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file holds nothing.
    #[error("offset 0: the file is empty")]
    Empty,
    /// The file's name does not say what it is, and neither do its contents.
    #[error("not a tape or snapshot: the name should end in .tap, .tzx, .sna, .z80 or .szx")]
    UnknownFormat,
    /// The contents are of one format and the name is of another.
    #[error(
        "offset 0: named as a {named} file, but it holds a {found} file; rename it to end in .{}",
        found.extension()
    )]
    WrongExtension {
        /// What the name says.
        named: Format,
        /// What the contents say.
        found: Format,
    },
    /// A program for the ZX Spectrum Next.
    #[error(
        "this is a program for the ZX Spectrum Next, which zxkit assembles for but does not emulate; run it in CSpect, ZEsarUX or MAME"
    )]
    ForTheNext,
    /// The file is larger than [`Format::size_limit`].
    #[error("offset {}: too large: the limit for {format} files is {} MB", format.size_limit(), format.size_limit() >> 20)]
    TooLarge {
        /// What the file is taken for.
        format: Format,
    },
    /// A snapshot of a machine that is none of the models, nor close to one.
    #[error(
        "offset {offset}: this is a snapshot of a {model}; only the Spectrum 48K, 128K, +2, +2A and +3 are supported"
    )]
    UnsupportedModel {
        /// Where the file says so.
        offset: usize,
        /// The machine's name.
        model: String,
    },
    /// A snapshot of a machine other than the 48K Spectrum, where only that will do.
    #[error("offset {offset}: this is a snapshot of a {model}; only the 48K Spectrum is supported")]
    OtherModel {
        /// Where the file says so.
        offset: usize,
        /// The machine's name.
        model: String,
    },
    /// A fault in one block.
    #[error("block {number} at offset {offset}: {cause}")]
    Block {
        /// The block's place in the file, from 1.
        number: usize,
        /// Where the block starts in the file.
        offset: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A fault outside any block.
    #[error("offset {offset}: {cause}")]
    File {
        /// Where in the file.
        offset: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The format asked for cannot hold this.
    #[error("{0}")]
    Unwritable(String),
}
