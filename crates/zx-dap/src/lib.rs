//! The Debug Adapter Protocol, as a thin layer over the workbench's debugger.
//!
//! [`serve`] answers one client. Whatever touches files, the clock or the display is left to its
//! [`Host`].
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod adapter;
mod breakpoints;
mod data;
mod memory;
mod session;
mod sources;
mod variables;
mod watches;
mod wire;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use zxkit_spectrum::{Screen, Spectrum};
use zxkit_zx_workbench::debugger::{Held, LoadedAt};
use zxkit_zx_workbench::program::{ExpressionError, Program};

pub use adapter::serve;

/// The arguments of `launch`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    /// A source, a `zxkit.toml`, a tape or a snapshot.
    pub program: PathBuf,
    /// Which `[program.NAME]` of a `zxkit.toml`.
    pub program_name: Option<String>,
    /// Where relative paths start.
    pub cwd: Option<PathBuf>,
    pub machine: Option<Machine>,
    pub rom: Option<RomChoice>,
    pub kempston: bool,
    pub dialect: Option<String>,
    pub include_paths: Vec<PathBuf>,
    /// Each `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    pub keys: Option<String>,
    pub stop_on_entry: bool,
    /// If it is not given, a window opens where there is a display.
    pub window: Option<bool>,
    pub ignore_crashes: bool,
    pub no_debug: bool,
}

/// People write `128` as readily as `"128"`.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "`machine` must be 48, 128, plus2, plus2a or plus3"
)]
pub enum Machine {
    Number(u32),
    Name(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`rom` must be a file, or false for none")]
pub enum RomChoice {
    File(PathBuf),
    LookForOne(bool),
}

/// A program that is ready to run.
pub struct Launched {
    pub spectrum: Spectrum,
    pub program: Program,
    /// For a tape, which the machine has yet to load.
    pub loading: Option<LoadedAt>,
    /// The absolute path of each source file of the debug information, if it is on disk.
    pub paths: Vec<Option<PathBuf>>,
    /// The warnings of the build, for the debug console.
    pub warnings: String,
}

/// The world outside the adapter. An error is a whole message for the user.
pub trait Host {
    fn launch(&mut self, arguments: &Launch) -> Result<Launched, String>;
    fn open_window(&mut self, arguments: &Launch) -> Result<Box<dyn Window>, String>;
    /// One name for all the paths that lead to a file.
    fn canonical(&self, path: &Path) -> PathBuf;
}

/// Where the Spectrum's screen is shown and its keys are pressed.
pub trait Window {
    fn show(&mut self, screen: &Screen);
    /// What is held during the next frame.
    fn held(&mut self) -> Held;
    /// Waits until the time of a frame has passed since it last returned.
    fn keep_pace(&mut self, frame: Duration);
    fn is_closed(&mut self) -> bool;
}

/// Why a request cannot be done. It prints as a whole message.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("{0}")]
    Because(String),
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    #[error("bad arguments: {0}")]
    Arguments(#[from] serde_json::Error),
}

/// The body of a response.
type Answer = Result<serde_json::Value, Refusal>;

fn refuse<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Because(message.into()))
}
