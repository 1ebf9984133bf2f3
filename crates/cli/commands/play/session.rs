//! Playing: the loop that joins a [`Player`] to the window, the sound and the stored game.

use std::thread::sleep;
use std::time::Instant;

use anyhow::Result;
use zxkit_zx_player::{Player, Request};
use zxkit_zx_window::{Remote, Sound, SoundError};

use super::store::Store;
use super::watch::{self, Watch};
use super::{Args, load, machine};

pub struct Session {
    pub player: Player,
    pub store: Option<Store>,
}

impl Session {
    pub fn play(mut self, args: &Args, mut watch: Option<Watch>, window: &Remote) -> Result<()> {
        let name = args.file.display().to_string();
        let mut speaker = Speaker::new(args.mute);
        let (mut is_stopped, mut is_pointing, mut is_storing) = (false, false, true);
        let started = Instant::now();
        let outcome = 'playing: loop {
            for event in window.events() {
                match self.player.handle(event) {
                    Some(Request::ToggleSound) => speaker = Speaker::new(speaker.0.is_some()),
                    Some(Request::Quit) => break 'playing Ok(()),
                    None => {}
                }
            }
            if watch.as_mut().is_some_and(Watch::has_changed) {
                match load::session(args) {
                    Ok(loaded) => (self, is_stopped) = (loaded, false),
                    Err(error) => note!("error: {error:#}"),
                }
            }
            if is_stopped {
                sleep(watch::INTERVAL);
                continue;
            }

            let player = &mut self.player;
            player.set_sample_rate(speaker.0.as_ref().map(Sound::rate));
            let rest = player.advance(|| started.elapsed());
            speaker.play(&player.take_samples());
            window.show(&player.screen());
            if is_pointing != player.is_pointing() {
                is_pointing = !is_pointing;
                window.set_hand_cursor(is_pointing);
            }
            if let Some((store, saved)) = self.store.as_ref().zip(player.take_saved()) {
                is_storing = keep(store, saved, is_storing);
            }
            if let Some(store) = self.store.as_ref().filter(|_| player.take_tape_request()) {
                note!(
                    "the window has no tape recorder: the game is always saved in {}, \
                     and `zxkit play SAVED.tap` loads another",
                    store.path().display()
                );
            }

            match rest.map_err(|error| machine::explain(&name, error)) {
                Ok(rest) => sleep(rest),
                // The next build may mend it, so the window stays.
                Err(error) if args.watch => {
                    note!("error: {error:#}");
                    is_stopped = true;
                }
                Err(error) => break Err(error),
            }
        };
        if let Some((store, saved)) = self.store.as_ref().zip(self.player.take_last_saved()) {
            keep(store, saved, is_storing);
        }
        machine::warn_of_missing_hardware(&name, self.player.spectrum());
        outcome
    }
}

/// Stores the game, and says whether that worked. A run of failures gets one warning.
fn keep(store: &Store, saved: &[u8], worked_before: bool) -> bool {
    let written = store.write(saved);
    if worked_before && let Err(error) = &written {
        note!("warning: the game is not being stored: {error:#}");
    }
    written.is_ok()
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
