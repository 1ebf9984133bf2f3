//! A 48K ZX Spectrum with a tape deck and a profiler.
//!
//! [`Spectrum`] is an Issue 3 machine with the usual "early" timings, exact to the T-state:
//! memory and port contention, the floating bus and the 32 T-state interrupt. It runs with a
//! [`Rom`] or with none, and cloning it costs about as much as copying its memory.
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

mod beam;
mod board;
mod deck;
mod error;
mod keyboard;
mod machine;
mod profile;
mod rom;
mod romless;
mod screen;
mod speaker;
mod symbols;
mod sysvars;
mod timing;
mod typing;

pub use board::{Access, AccessKind, Output};
pub use error::Error;
pub use keyboard::{Joystick, Key};
pub use machine::{Spectrum, Stop, TraceEntry};
pub use profile::{Profile, Routine};
pub use rom::Rom;
pub use screen::Screen;
pub use speaker::Speaker;
pub use symbols::{Label, Symbols};
pub use timing::{TSTATES_PER_FRAME, TSTATES_PER_SECOND};
pub use typing::Keystrokes;
pub use zxkit_z80_emu::{Registers, flag};
