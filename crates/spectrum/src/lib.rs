//! The ZX Spectrum, from the 48K to the +3, with a tape deck and a profiler.
//!
//! [`Spectrum`] is exact to the T-state, with the usual "early" timings: memory and port
//! contention, the floating bus and the length of the interrupt. It runs with a [`Rom`] or with
//! none. It is deterministic however a run is divided, and cloning it copies about 270 KB.
//!
//! ```
//! use zxkit_spectrum::Spectrum;
//!
//! let mut spectrum = Spectrum::without_rom();
//! spectrum.write(0x8000, &[0x87, 0xC9]); // add a,a : ret
//! spectrum.registers_mut().a = 21;
//! let tstates = spectrum.call(0x8000, 1000)?;
//! assert_eq!((spectrum.registers().a, tstates), (42, 14));
//! # Ok::<(), zxkit_spectrum::Error>(())
//! ```

mod board;
mod error;
mod keyboard;
mod machine;
mod marks;
mod memory;
mod profile;
mod rom;
mod romless;
mod screen;
mod sound;
mod symbols;
mod tape;
mod typing;
mod ula;

pub use board::{Access, AccessKind};
pub use error::Error;
pub use keyboard::{Joystick, Key};
pub use machine::{Spectrum, Stop, TraceEntry};
pub use profile::{Activity, Profile, Routine};
pub use rom::Rom;
pub use screen::Screen;
pub use sound::Speaker;
pub use symbols::{Label, Symbols};
pub use typing::Keystrokes;
pub use ula::Output;
pub use zxkit_z80_emu::{Registers, flag};
pub use zxkit_zx_model::{Address, Bank, Model, Paging};

/// The 48K's clock rate. For any model, see [`Model::timing`].
pub const TSTATES_PER_SECOND: u64 = Model::Spectrum48.timing().second;
/// From one interrupt to the next on the 48K.
pub const TSTATES_PER_FRAME: u64 = Model::Spectrum48.timing().frame;
