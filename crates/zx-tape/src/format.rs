//! Telling the formats apart, by name and by contents.

use std::fmt;

use crate::{Error, Snapshot, Tape};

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
}

impl Format {
    const ALL: [Self; 5] = [Self::Tzx, Self::Wav, Self::Tap, Self::Z80, Self::Sna];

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
        }
    }

    fn parse(self, bytes: &[u8]) -> Result<Media, Error> {
        match self {
            Self::Tap => Tape::from_tap(bytes).map(Media::Tape),
            Self::Tzx => Tape::from_tzx(bytes).map(Media::Tape),
            Self::Sna => Snapshot::from_sna(bytes).map(Media::Snapshot),
            Self::Z80 => Snapshot::from_z80(bytes).map(Media::Snapshot),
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
            Self::Wav => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE"),
            Self::Tap => Tape::from_tap(bytes).is_ok_and(|tape| tape.faults().is_empty()),
            Self::Sna | Self::Z80 => self.parse(bytes).is_ok(),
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
pub enum Media {
    /// A TAP or TZX file.
    Tape(Tape),
    /// An SNA or Z80 file.
    Snapshot(Snapshot),
}

/// Reads a tape or snapshot. The extension of `name` picks the format, and contents of another
/// format are an error that says so. A name with no known extension leaves it to the contents.
///
/// Bad checksums are not errors here, since some loaders rely on them: see [`Tape::faults`].
pub fn read(name: &str, bytes: &[u8]) -> Result<Media, Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    let by_contents = || Format::ALL.into_iter().find(|f| f.recognises(bytes));
    let Some(named) = Format::of_name(name) else {
        return by_contents().ok_or(Error::UnknownFormat)?.parse(bytes);
    };
    if !named.recognises(bytes)
        && let Some(found) = by_contents()
    {
        return Err(Error::WrongExtension { named, found });
    }
    named.parse(bytes)
}
