//! `zxkit play`.

mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use zxkit_games::build::{Game, build};
use zxkit_zx_player::{Options, Player, Request};
use zxkit_zx_window::{Remote, Sound, SoundError};

use super::run::machine::{self, Load, MachineArgs, Program};
use watch::Watch;

const WITHOUT_WINDOW: &str = "`zxkit run FILE --screenshot FILE.png` works without one";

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
    /// Start again whenever the file changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    if built_in(&args.file).is_some() {
        args.machine.prefer_no_rom();
    }
    let watch = args.watch.then(|| Watch::new(&args.file));
    let player = load(&args)?;
    let title = args.file.file_name().unwrap_or_default().to_string_lossy();
    let title = format!("{title} - zxkit");
    let play = |window| play(&args, player, watch, &window);
    let outcome = zxkit_zx_window::run(&title, args.scale.into(), play);
    outcome.map_err(|error| anyhow!("{error}\n{WITHOUT_WINDOW}"))??;
    Ok(ExitCode::SUCCESS)
}

fn built_in(path: &Path) -> Option<Game> {
    Game::named(path.to_str()?).filter(|_| !path.is_file())
}

fn load(args: &Args) -> Result<Player> {
    let program = match built_in(&args.file) {
        Some(game) => Program::Tape(build(&super::build::sources()?, game)?.tape()?.clone()),
        None => Program::read(&args.file, &args.machine)?,
    };
    let (load, _) = Load::take_from_keys("", &args.machine);
    let name = args.file.display().to_string();
    let start = args.machine.switch_on(&name, &program, load)?;
    let options = Options {
        kempston: args.machine.kempston,
        real_tape: args.machine.real_tape,
    };
    Ok(Player::new(start, options))
}

fn play(args: &Args, mut player: Player, mut watch: Option<Watch>, window: &Remote) -> Result<()> {
    note!("{KEYS}");
    let name = args.file.display().to_string();
    let mut speaker = Speaker::new(args.mute);
    let mut stopped = false;
    let started = Instant::now();
    let outcome = 'playing: loop {
        for event in window.events() {
            match player.handle(event) {
                Some(Request::ToggleSound) => speaker = Speaker::new(speaker.0.is_some()),
                Some(Request::Quit) => break 'playing Ok(()),
                None => {}
            }
        }
        if watch.as_mut().is_some_and(Watch::has_changed) {
            match load(args) {
                Ok(loaded) => (player, stopped) = (loaded, false),
                Err(error) => note!("error: {error:#}"),
            }
        }
        if stopped {
            std::thread::sleep(watch::INTERVAL);
            continue;
        }

        player.set_sample_rate(speaker.0.as_ref().map(Sound::rate));
        let rest = player.advance(|| started.elapsed());
        speaker.play(&player.take_samples());
        window.show(&player.screen());
        match rest.map_err(|error| machine::explain(&name, error)) {
            Ok(rest) => std::thread::sleep(rest),
            // The next build may mend it, so the window stays.
            Err(error) if args.watch => {
                note!("error: {error:#}");
                stopped = true;
            }
            Err(error) => break Err(error),
        }
    };
    machine::warn_of_missing_hardware(&name, player.spectrum());
    outcome
}

/// The sound, if it is on and working. A failure is reported once, and play goes on.
struct Speaker(Option<Sound>);

impl Speaker {
    fn new(mute: bool) -> Self {
        let open = || Sound::open().inspect_err(Self::report).ok();
        Self(if mute { None } else { open() })
    }

    fn play(&mut self, samples: &[i16]) {
        let fails = |sound: &mut Sound| sound.play(samples).inspect_err(Self::report).is_err();
        self.0.take_if(fails);
    }

    fn report(error: &SoundError) {
        note!("no sound: {error}");
    }
}
