//! `zxkit play`.

mod keys;
mod sound;
mod window;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use minifb::Key;
use zxkit_games::build::{Game, build};
use zxkit_spectrum::{Error, Spectrum, TSTATES_PER_FRAME, TSTATES_PER_SECOND};

use super::run::machine::{self, Load, MachineArgs, Program};
use keys::Keys;
use sound::Sound;
use window::Window;

const FRAME: Duration =
    Duration::from_nanos(TSTATES_PER_FRAME * 1_000_000_000 / TSTATES_PER_SECOND);
/// After a longer hold-up the lost time is given up, not made up.
const LONGEST_LAG: Duration = Duration::from_millis(200);
/// Frames to each one shown, while Tab is held.
const FAST_FORWARD_FRAMES: u64 = 20;

const KEYS: &str = "\
Keys type what they say. Besides:
  Backspace   DELETE          Tab (hold)  fast-forward
  arrows      cursor keys     F5          start again
  Escape      EDIT (CAPS 1)   F9          sound off and on
  F12, Pause  BREAK           F10         quit
  Shift, Alt  CAPS SHIFT      Ctrl        SYMBOL SHIFT
With --kempston the arrows are the joystick, and Alt is fire.";

#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Args {
    /// A tape or snapshot, or one of the built-in games: reversi, draughts
    #[arg(default_value = "reversi")]
    file: PathBuf,
    /// Make each pixel this wide at first; the window can be resized
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let name = args.file.display().to_string();
    let program = match built_in(&args.file) {
        Some(game) => {
            args.machine.prefer_no_rom();
            Program::Tape(build(&super::build::sources()?, game)?.tape()?.clone())
        }
        None => Program::read(&args.file, &args.machine)?,
    };
    let (load, _) = Load::take_from_keys("", &args.machine);
    let start = args.machine.switch_on(&name, &program, load)?;
    let title = args.file.file_name().unwrap_or_default().to_string_lossy();
    let window = Window::open(&format!("{title} - zxkit"), args.scale.into())?;
    note!("{KEYS}");

    let mut player = Player {
        spectrum: start.clone(),
        start,
        window,
        keys: Keys::new(args.machine.kempston),
        sound: if args.mute { None } else { Sound::open() },
        muted: false,
        hurries_tape: !args.machine.real_tape,
    };
    let outcome = player.play(&name);
    if let Some(warning) = machine::missing_rom_warning(&player.spectrum) {
        note!("warning: {name}: {warning}");
    }
    outcome.map(|()| ExitCode::SUCCESS)
}

fn built_in(path: &Path) -> Option<Game> {
    Game::named(&path.to_str()?.to_lowercase()).filter(|_| !path.is_file())
}

struct Player {
    start: Spectrum,
    spectrum: Spectrum,
    window: Window,
    keys: Keys,
    sound: Option<Sound>,
    muted: bool,
    hurries_tape: bool,
}

impl Player {
    fn play(&mut self, name: &str) -> Result<()> {
        let mut due = Instant::now();
        while self.window.is_open() {
            for key in self.keys.receive(&self.window.take_events()) {
                match key {
                    Key::F5 => self.spectrum = self.start.clone(),
                    Key::F9 => self.muted = !self.muted,
                    Key::F10 => return Ok(()),
                    _ => {}
                }
            }
            match self.run_frame() {
                // With no ROM to go back to, a reset starts the program again.
                Err(Error::Reset) => self.spectrum = self.start.clone(),
                outcome => outcome.map_err(|error| machine::explain(name, error))?,
            }

            due += FRAME;
            match Instant::now().checked_duration_since(due) {
                None => {
                    self.window.show(&self.spectrum.last_frame())?;
                    std::thread::sleep(due.saturating_duration_since(Instant::now()));
                }
                // On a slow display pictures are dropped, and the Spectrum keeps its speed.
                Some(lag) if lag < LONGEST_LAG && !self.window.is_stale() => {}
                Some(lag) => {
                    self.window.show(&self.spectrum.last_frame())?;
                    if lag >= LONGEST_LAG {
                        due = Instant::now();
                    }
                }
            }
        }
        Ok(())
    }

    fn run_frame(&mut self) -> Result<(), Error> {
        let spectrum = &mut self.spectrum;
        self.keys.press(spectrum);
        let hurrying =
            self.keys.is_held(Key::Tab) || self.hurries_tape && spectrum.is_tape_playing();
        // Keys go at true speed, or the shortest tap would last long enough to repeat.
        if hurrying && self.keys.is_idle() {
            spectrum.follow_beam(false);
            spectrum.run_frames(FAST_FORWARD_FRAMES - 1)?;
        }
        spectrum.follow_beam(true);
        spectrum.record_outputs();
        spectrum.take_outputs();
        let start = spectrum.tstates();
        spectrum.run_frames(1)?;
        if let Some(sound) = &mut self.sound {
            let outputs = spectrum.take_outputs();
            let heard = if hurrying || self.muted {
                &[]
            } else {
                &outputs[..]
            };
            sound.play(heard, start..spectrum.tstates());
        }
        Ok(())
    }
}
