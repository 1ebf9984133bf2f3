//! What can go wrong.

use std::path::PathBuf;

use zxkit_zx_model::Model;

/// Why the machine could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A run used up its T-states.
    #[error("still running at {pc:#06X} after {limit} T-states")]
    TimedOut {
        /// Where the CPU had got to.
        pc: u16,
        /// The T-states that it was allowed.
        limit: u64,
    },
    /// There is no ROM, and the program depends on it in the way described.
    #[error("{0}, which needs a Spectrum ROM")]
    NeedsRom(String),
    /// There is no ROM, and the program has jumped to address 0.
    #[error("the program resets the machine, and there is no ROM to start")]
    Reset,
    /// The tape did not give what was asked of it.
    #[error("tape loading error: {0}")]
    Loading(String),
    /// The tape cannot be played.
    #[error(transparent)]
    Tape(#[from] zxkit_zx_tape::Error),
    /// A ROM image has the wrong size.
    #[error("a 48K Spectrum's ROM is 16384 bytes, but this is {0}")]
    RomSize(usize),
    /// The images of a model's ROMs have the wrong size.
    #[error("a {} takes {}, but this is {bytes}", model.title(), rom_sizes(*model))]
    RomSetSize {
        /// The model that they are for.
        model: Model,
        /// Their size.
        bytes: usize,
    },
    /// A snapshot has state that the machine lacks.
    #[error("this snapshot of a {} cannot run on a {}", needed.title(), actual.title())]
    WrongModel {
        /// The snapshot's model.
        needed: Model,
        /// The machine's.
        actual: Model,
    },
    /// The program has saved more than the recorder keeps.
    #[error("the program has saved more than a tape holds, which is 1 MB or 16 million pulses")]
    TapeFull,
    /// A ROM file cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    RomUnreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The ROM never came to its BASIC prompt, or did not understand `LOAD`.
    #[error("the ROM does not behave like 48K BASIC: {0}")]
    NoBasic(&'static str),
    /// Text cannot be typed.
    #[error("column {column}: {cause}")]
    Keys {
        /// The place in the text, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// Text does not name an address.
    #[error("{0}")]
    Address(String),
    /// A symbol file has a line that is not `name EQU value`.
    #[error("line {line}: expected `name EQU 0x1234`, found `{text}`")]
    Symbols {
        /// The line, from 1.
        line: usize,
        /// What it says.
        text: String,
    },
}

fn rom_sizes(model: Model) -> String {
    let (count, each) = (
        usize::from(model.roms()),
        zxkit_zx_model::memory::BANK_BYTES,
    );
    format!(
        "{count} ROMs of {each} bytes, {} in all, or else 48 BASIC alone",
        count * each
    )
}
