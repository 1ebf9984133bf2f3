//! ZX Spectrum tapes, snapshots, loaders and compression.
//!
//! [`Contents::read`] turns a file into a [`Tape`] or a [`BankedSnapshot`]. A tape is a list of
//! [`Block`]s, the same for TAP and TZX, and [`Tape::play`] gives the signal that a tape recorder
//! would. [`read`] and [`Snapshot`] are simpler forms, for the 48K alone.
//!
//! ```
//! use zxkit_zx_tape::{Block, Header, Tape};
//!
//! let code = [0x3E, 0x02, 0xD3, 0xFE, 0xC9];
//! let tape = Tape::new(vec![
//!     Header::code("border", 32768, 5).to_block(),
//!     Block::standard(Block::DATA_FLAG, &code),
//! ]);
//! assert_eq!(Tape::from_tap(&tape.to_tap()?)?, tape);
//! # Ok::<(), zxkit_zx_tape::Error>(())
//! ```

pub mod autostart;
pub mod basic;
#[doc(hidden)]
pub mod disk;
mod error;
mod format;
#[doc(hidden)]
pub mod intel_hex;
#[doc(hidden)]
pub mod nex;
mod pack;
mod reader;
mod snapshot;
mod tape;

pub use error::Error;
pub use format::{Contents, Format, Media, read};
pub use pack::{InPlace, pack, pack_in_place};
pub use snapshot::{
    AyRegisters, BankedSnapshot, JoystickInterface, Registers, Snapshot, Z80Version,
};
pub use tape::{
    Bits, Block, Entry, FileKind, Generalized, Header, Playback, Signal, Symbol, Tape, TapeFile,
    Timing,
};

/// T-states in a second of tape: the clock that TZX measures pulses by.
pub const TSTATES_PER_SECOND: u32 = zxkit_zx_model::Model::Spectrum48.timing().second as u32;
