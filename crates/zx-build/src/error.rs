//! Why a program or its tape could not be built.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use zxkit_z80_asm::Diagnostics;

use crate::LOWEST_ORIGIN;

/// Why a program or its tape could not be built.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A source file or folder cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// Which.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// The sources lack a file.
    #[error("there is no z80src/{0}")]
    Missing(String),
    /// A folder of the sources has no entry point.
    #[error("nothing in z80src/{0} defines `main`")]
    NoMain(&'static str),
    /// The assembler's or linker's messages, laid out for printing.
    #[error("the Z80 source has faults\n\n{0}")]
    Source(String),
    /// A loading screen has the wrong size.
    #[error("a loading screen has 6912 bytes, but this one has {0}")]
    ScreenSize(usize),
    /// A program has no bytes.
    #[error("the program is empty, so there is nothing to put on a tape")]
    Empty,
    /// A program lies where the loader cannot put it.
    #[error(
        "a self-starting program must lie within {LOWEST_ORIGIN:#06X} to 0xFFFF, above its loader, \
         but this one takes {first:#06X} to {last:#06X}"
    )]
    OutOfReach {
        /// Its first address.
        first: usize,
        /// Its last address.
        last: usize,
    },
    /// A program leaves no room for the turbo loader.
    #[error("the program packs to {bytes} bytes, and the turbo loader has room for {room}")]
    TooBigForTurbo {
        /// Its size on tape.
        bytes: usize,
        /// The most that fits.
        room: usize,
    },
    /// The program has no bytes outside the screen.
    #[error("there is no code to put on the tape")]
    NoCode,
    /// Two pictures want the screen.
    #[error("the program has bytes in the screen, which --screen would replace")]
    TwoPictures,
    /// An output would have to flatten the program's banks.
    #[error("the program has banks, which {0} cannot hold")]
    Flattening(&'static str),
    /// The tape cannot be written.
    #[error(transparent)]
    Tape(#[from] zxkit_zx_tape::Error),
    /// The emulator did not reach the program.
    #[error("the tape does not load: {0}")]
    Boot(String),
}

impl BuildError {
    pub fn unreadable(path: &Path, cause: &io::Error) -> Self {
        let (path, cause) = (path.into(), cause.to_string());
        Self::Unreadable { path, cause }
    }
}

impl From<Diagnostics> for BuildError {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Source(diagnostics.to_string().trim_end().into())
    }
}

/// As `Display`, so that a test's `unwrap` shows the assembler's messages legibly.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
