//! Runs a Spectrum against a real clock.

use std::time::Duration;

use zxkit_spectrum::{Error, Screen, Speaker, Spectrum, TSTATES_PER_FRAME, TSTATES_PER_SECOND};

use crate::{Event, Keys};

const FRAME: Duration =
    Duration::from_nanos(TSTATES_PER_FRAME * 1_000_000_000 / TSTATES_PER_SECOND);
/// After a longer hold-up the lost time is given up, not made up.
const LONGEST_LAG: Duration = Duration::from_millis(200);
/// [`Player::advance`] returns at least this often, so that the front end stays responsive.
const SLICE: Duration = Duration::from_millis(15);
/// Frames to each one shown, while Tab is held.
const FAST_FORWARD_FRAMES: u64 = 20;

/// How to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The arrows are a Kempston joystick, and Alt is its fire button.
    pub kempston: bool,
    /// Tapes load in their own time.
    pub real_tape: bool,
}

/// A key that is meant for the front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    ToggleSound,
    Quit,
}

/// A Spectrum that a person is using.
pub struct Player {
    start: Spectrum,
    spectrum: Spectrum,
    options: Options,
    keys: Keys,
    /// When the next frame should run, by the front end's clock.
    due: Duration,
    speaker: Option<(u32, Speaker)>,
    samples: Vec<i16>,
}

impl Player {
    /// Plays on a machine that has its program in it, or is about to load it.
    pub fn new(start: Spectrum, options: Options) -> Self {
        Self {
            spectrum: start.clone(),
            start,
            options,
            keys: Keys::new(options.kempston),
            due: Duration::ZERO,
            speaker: None,
            samples: Vec::new(),
        }
    }

    /// The machine.
    pub fn spectrum(&self) -> &Spectrum {
        &self.spectrum
    }

    /// The picture to show.
    pub fn screen(&self) -> Screen {
        self.spectrum.last_frame()
    }

    /// Starts the program again.
    pub fn restart(&mut self) {
        self.spectrum = self.start.clone();
    }

    /// Makes sound at this many samples a second from now on, or with `None` makes none.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        if rate != self.speaker.as_ref().map(|(rate, _)| *rate) {
            self.speaker = rate.map(|rate| (rate, Speaker::new(rate)));
        }
    }

    /// The mono samples made since this was last called. Frames that are hurried make none.
    pub fn take_samples(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.samples)
    }

    /// Acts on an event, or hands it back as a request.
    pub fn handle(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::KeyDown { code, key } if self.keys.hold(&code, &key) => match key.as_str() {
                "F5" => self.restart(),
                "F9" => return Some(Request::ToggleSound),
                "F10" => return Some(Request::Quit),
                _ => self.keys.press(&code, &key),
            },
            Event::Closed => return Some(Request::Quit),
            event => self.keys.receive(&[event]),
        }
        None
    }

    /// Runs the frames that are due by `clock`, and says how long the caller may then rest.
    pub fn advance(&mut self, clock: impl Fn() -> Duration) -> Result<Duration, Error> {
        let began = clock();
        if began > self.due + LONGEST_LAG {
            self.due = began;
        }
        loop {
            let now = clock();
            let outcome = if now >= began + SLICE {
                return Ok(Duration::ZERO);
            } else if self.may_run_flat_out() {
                self.due = now;
                self.run_unseen(1)
            } else if now >= self.due {
                self.due += FRAME;
                self.run_frame()
            } else {
                return Ok(self.due - now);
            };
            match outcome {
                // With no ROM to go back to, a reset starts the program again.
                Err(Error::Reset) => self.restart(),
                outcome => outcome?,
            }
        }
    }

    /// Keys go at true speed, or the shortest tap would last long enough to repeat.
    fn may_run_flat_out(&self) -> bool {
        self.keys.is_idle() && !self.options.real_tape && self.spectrum.is_tape_playing()
    }

    fn run_unseen(&mut self, frames: u64) -> Result<(), Error> {
        self.keys.next_frame().apply(&mut self.spectrum);
        self.spectrum.follow_beam(false);
        self.spectrum.run_frames(frames)?;
        self.spectrum.take_outputs();
        Ok(())
    }

    fn run_frame(&mut self) -> Result<(), Error> {
        let fast_forward = self.keys.is_held("Tab");
        if fast_forward && self.keys.is_idle() {
            self.run_unseen(FAST_FORWARD_FRAMES - 1)?;
        }
        let spectrum = &mut self.spectrum;
        self.keys.next_frame().apply(spectrum);
        spectrum.follow_beam(true);
        spectrum.record_outputs();
        let start = spectrum.tstates();
        spectrum.run_frames(1)?;
        let outputs = spectrum.take_outputs();
        if !fast_forward && let Some((_, speaker)) = &mut self.speaker {
            let samples = speaker.samples(&outputs, start..spectrum.tstates());
            self.samples.extend(samples);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::tests::{down, up};

    fn idle_player() -> Player {
        let mut spectrum = Spectrum::without_rom();
        spectrum.write(0x8000, &[0x76]); // halt
        spectrum.jump(0x8000);
        Player::new(spectrum, Options::default())
    }

    /// Calls `advance` at each of these milliseconds, and gives the frames that have run by then.
    fn frames_after(player: &mut Player, times: impl IntoIterator<Item = u64>) -> u64 {
        for time in times {
            player.advance(|| Duration::from_millis(time)).unwrap();
        }
        player.spectrum.tstates() / TSTATES_PER_FRAME
    }

    #[test]
    fn the_speed_and_the_sound_are_true_however_often_it_is_called() {
        for step in [1, 16, 100] {
            let mut player = idle_player();
            player.set_sample_rate(Some(8000));
            assert_eq!(frames_after(&mut player, (0..=10_000).step_by(step)), 501);
            assert_eq!(player.take_samples().len(), 80_031);
        }
    }

    #[test]
    fn time_lost_in_a_long_stall_is_not_made_up() {
        assert_eq!(frames_after(&mut idle_player(), [0, 20, 5000, 5020]), 4);
    }

    #[test]
    fn tab_runs_twenty_times_as_fast_while_it_is_held() {
        let mut player = idle_player();
        player.handle(down("Tab", "Tab"));
        assert_eq!(frames_after(&mut player, [0, 20]), 40);
        player.handle(up("Tab"));
        assert_eq!(frames_after(&mut player, [40]), 41);
    }
}
