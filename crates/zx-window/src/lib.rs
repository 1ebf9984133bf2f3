//! A window that shows a Spectrum's picture and reports keys and clicks, and a way to play sound.
//!
//! Neither needs a system package to build. This is a crate of its own so that it can be checked
//! for macOS and Windows on a machine with no compiler for them.

#![doc(hidden)]

mod picture;
mod sound;
#[cfg(not(any(target_os = "macos", windows)))]
mod unix;
mod window;
#[cfg(not(any(target_os = "macos", windows)))]
mod x11;

pub use sound::{Sound, SoundError};
pub use window::{Remote, WindowError, run};
