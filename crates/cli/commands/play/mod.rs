//! `zxkit play`.

mod load;
mod session;
mod store;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::run::machine::{self, MachineArgs};
pub use load::describe;
use watch::Watch;

const WITHOUT_WINDOW: &str = "`zxkit run FILE --screenshot FILE.png` works without one";

const KEYS: &str = "\
Keys type what they say. Besides:
  Backspace   DELETE          Tab (hold)  fast-forward
  arrows      cursor keys     F5          start again
  Escape      EDIT (CAPS 1)   F9          sound off and on
  F12, Pause  BREAK           F10         quit
  Shift, Alt  CAPS SHIFT      Ctrl        SYMBOL SHIFT
With --kempston the arrows are the joystick, and Alt is fire.
In Reversi and Draughts the mouse works too, and Escape goes back.";

#[derive(clap::Args, Clone)]
#[command(after_help = KEYS)]
pub struct Args {
    /// A tape, a snapshot, a saved game, or one of the built-in games: reversi, draughts
    #[arg(default_value = "reversi")]
    file: PathBuf,
    /// Make each pixel this wide at first; the window can be resized
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// Let Reversi and Draughts think for as long as they do on a real Spectrum
    #[arg(long)]
    real_speed: bool,
    /// Start again whenever the file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let watch = args.watch.then(|| Watch::new(&args.file));
    let session = load::session(&args)?;
    let title = args.file.file_name().unwrap_or_default().to_string_lossy();
    let title = format!("{title} - zxkit");
    let outcome = zxkit_zx_window::run(&title, args.scale.into(), |window| {
        note!("{KEYS}");
        session.play(&args, watch, &window)
    });
    outcome.map_err(|error| anyhow!("{error}\n{WITHOUT_WINDOW}"))??;
    Ok(ExitCode::SUCCESS)
}
