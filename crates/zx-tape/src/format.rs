//! Telling the formats apart, by name and by contents.

use std::fmt;

use zxkit_zx_model::Model;

use crate::snapshot::{self, Accept, SZX_SIGNATURE};
use crate::{BankedSnapshot, Error, Snapshot, Tape};

const NEX_SIGNATURE: &[u8] = b"NextV1.";

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Blocks as the ROM saves them.
    Tap,
    /// Blocks with any timing.
    Tzx,
    /// A snapshot with the program counter on the stack.
    Sna,
    /// A compressed snapshot.
    Z80,
    /// Sound. It is written, never read.
    Wav,
    /// A snapshot in chunks, as Fuse saves by default.
    Szx,
}

impl Format {
    const ALL: [Self; 6] = [
        Self::Tzx,
        Self::Szx,
        Self::Wav,
        Self::Tap,
        Self::Z80,
        Self::Sna,
    ];

    /// The format that a file name's extension stands for, in either letter case.
    pub fn of_name(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        Self::ALL.into_iter().find(named)
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Tzx => "tzx",
            Self::Sna => "sna",
            Self::Z80 => "z80",
            Self::Wav => "wav",
            Self::Szx => "szx",
        }
    }

    /// The most bytes that a file of this format may have, which is far above any real one.
    pub const fn size_limit(self) -> u64 {
        match self {
            Self::Sna => 1 << 20,
            // Room for the levels of an SLT file.
            Self::Z80 => 4 << 20,
            // An SZX file may have disks and tapes inside it.
            Self::Tap | Self::Tzx | Self::Szx | Self::Wav => 16 << 20,
        }
    }

    /// Refuses a file that is empty or over [`Self::size_limit`], so that it need not be read.
    pub fn check_size(self, bytes: u64) -> Result<(), Error> {
        match bytes {
            0 => Err(Error::Empty),
            _ if bytes > self.size_limit() => Err(Error::TooLarge { format: self }),
            _ => Ok(()),
        }
    }

    fn of_file(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        if bytes.starts_with(NEX_SIGNATURE) || name.to_ascii_lowercase().ends_with(".nex") {
            return Err(Error::ForTheNext);
        }
        let by_contents = || Self::ALL.into_iter().find(|f| f.recognises(bytes));
        let Some(named) = Self::of_name(name) else {
            return by_contents().ok_or(Error::UnknownFormat);
        };
        if named != Self::Wav {
            named.check_size(bytes.len() as u64)?;
        }
        if !named.recognises(bytes)
            && let Some(found) = by_contents()
        {
            return Err(Error::WrongExtension { named, found });
        }
        Ok(named)
    }

    fn parse(self, bytes: &[u8], accept: Accept) -> Result<Contents, Error> {
        match self {
            Self::Tap => Tape::from_tap(bytes).map(Contents::Tape),
            Self::Tzx => Tape::from_tzx(bytes).map(Contents::Tape),
            Self::Sna | Self::Z80 | Self::Szx => {
                snapshot::read(self, bytes, accept).map(Contents::Snapshot)
            }
            Self::Wav => Err(Error::File {
                offset: 0,
                cause: "sound cannot be read; turn it into a TZX with Fuse's audio2tape".into(),
            }),
        }
    }

    /// Whether the bytes are beyond doubt of this format.
    fn recognises(self, bytes: &[u8]) -> bool {
        match self {
            Self::Tzx => bytes.starts_with(crate::tape::TZX_SIGNATURE),
            Self::Szx => bytes.starts_with(SZX_SIGNATURE),
            Self::Wav => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE"),
            Self::Tap => Tape::from_tap(bytes).is_ok_and(|tape| tape.faults().is_empty()),
            Self::Sna | Self::Z80 => self.parse(bytes, Accept::AnyModel).is_ok(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extension().to_ascii_uppercase())
    }
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A TAP or TZX file.
    Tape(Tape),
    /// An SNA, Z80 or SZX file.
    Snapshot(BankedSnapshot),
}

impl Contents {
    /// Reads a tape or snapshot. The extension of `name` picks the format, and contents of another
    /// format are an error that says so. A name with no known extension leaves it to the contents.
    ///
    /// Bad checksums are not errors here, since some loaders rely on them: see [`Tape::faults`].
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Format::of_file(name, bytes)?.parse(bytes, Accept::AnyModel)
    }

    /// The model that the file is for, if it says.
    pub fn model(&self) -> Option<Model> {
        match self {
            Self::Tape(tape) => tape.model(),
            Self::Snapshot(snapshot) => Some(snapshot.model),
        }
    }

    /// What a user should be told although the file can be used: a tape's harmless flaws, or the
    /// part of a snapshot that is not kept.
    pub fn warning(&self) -> Option<String> {
        match self {
            Self::Tape(tape) => tape.flaws(),
            Self::Snapshot(snapshot) => snapshot.warning(),
        }
    }
}

/// What a file for the 48K holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Media {
    /// A TAP or TZX file.
    Tape(Tape),
    /// An SNA, Z80 or SZX file.
    Snapshot(Snapshot),
}

/// Like [`Contents::read`], but a snapshot of any model but the 48K is an error.
pub fn read(name: &str, bytes: &[u8]) -> Result<Media, Error> {
    let contents = Format::of_file(name, bytes)?.parse(bytes, Accept::Only48K)?;
    Ok(match contents {
        Contents::Tape(tape) => Media::Tape(tape),
        Contents::Snapshot(snapshot) => Media::Snapshot(Snapshot::from(&snapshot)),
    })
}
