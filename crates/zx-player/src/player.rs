//! Runs a Spectrum against a real clock.

use std::time::Duration;

use zxkit_spectrum::{Error, Screen, Spectrum};

use crate::game::{Game, State};
use crate::{Command, Description, Event, Keys, Refused, View};

/// After a longer hold-up the lost time is given up, not made up.
const LONGEST_LAG: Duration = Duration::from_millis(200);
/// [`Player::advance`] returns at least this often, so that the front end stays responsive.
const SLICE: Duration = Duration::from_millis(15);
/// Frames to each one shown, while Tab is held.
const FAST_FORWARD_FRAMES: u64 = 20;
/// The saved game is looked for no more often than this.
const SAVE_INTERVAL: Duration = Duration::from_millis(100);
/// Longer than any of our games takes to unpack itself and show its title.
const START_FRAMES: u32 = 3000;

/// How to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The arrows are a Kempston joystick, and Alt is its fire button.
    pub kempston: bool,
    /// Tapes load in their own time.
    pub real_tape: bool,
    /// Our games think at a real Spectrum's speed.
    pub real_speed: bool,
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
    game: Option<Game>,
    pointer: (usize, usize),
    /// When the next frame should run, and the saved game be looked for, by the front end's clock.
    due: Duration,
    save_due: Duration,
    /// The rate that is wanted, and the rate at which the machine is making samples.
    sample_rate: Option<u32>,
    recording: Option<u32>,
    samples: Vec<i16>,
    was_silent: bool,
    wanted_tape: bool,
}

impl Player {
    /// Plays on a machine that has its program in it, or is about to load it. One of our games
    /// comes with its description.
    pub fn new(start: Spectrum, description: Option<Description>, options: Options) -> Self {
        Self {
            spectrum: start.clone(),
            start,
            options,
            keys: Keys::new(options.kempston),
            game: description.map(Game::new),
            pointer: (0, 0),
            due: Duration::ZERO,
            save_due: Duration::ZERO,
            sample_rate: None,
            recording: None,
            samples: Vec::new(),
            was_silent: true,
            wanted_tape: false,
        }
    }

    /// Changes the options.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
        self.keys.set_kempston(options.kempston);
    }

    /// The machine.
    pub fn spectrum(&self) -> &Spectrum {
        &self.spectrum
    }

    /// The picture to show.
    pub fn screen(&self) -> Screen {
        self.spectrum.last_frame()
    }

    /// Starts the program again. One of our games will offer to continue.
    pub fn restart(&mut self) {
        self.spectrum = self.start.clone();
        if let Some(game) = &mut self.game {
            game.restart();
        }
    }

    /// Makes sound at this many samples a second from now on, or with `None` makes none.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.sample_rate = rate;
    }

    /// The mono samples made since this was last called. Frames that are hurried make none.
    pub fn take_samples(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.samples)
    }

    /// Acts on an event, or hands it back as a request.
    pub fn handle(&mut self, event: Event) -> Option<Request> {
        let game = self.game.as_mut();
        let game = game.filter(|game| game.state(&self.spectrum) != State::Absent);
        match (event, game) {
            (Event::KeyDown { code, key }, game) if self.keys.hold(&code, &key) => {
                match (key.as_str(), game) {
                    ("F5", _) => self.restart(),
                    ("F9", _) => return Some(Request::ToggleSound),
                    ("F10", _) => return Some(Request::Quit),
                    ("Escape", Some(game)) => game.escape(),
                    _ => self.keys.press(&code, &key),
                }
            }
            (Event::Hover { x, y }, _) => self.pointer = (x, y),
            (Event::Click { x, y }, Some(game)) => game.click(x, y),
            (Event::Closed, _) => return Some(Request::Quit),
            (event, _) => self.keys.receive(&[event]),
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
            } else if self.is_flat_out() {
                self.due = now;
                self.run_frame(true)
            } else if now >= self.due {
                self.run_due_frame()
            } else {
                return Ok(self.due - now);
            };
            match outcome {
                // With no ROM to go back to, a reset starts the program again.
                Err(Error::Reset) => self.restart(),
                Err(_) if self.game.as_ref().is_some_and(Game::has_started) => self.forgo_tape(),
                outcome => outcome?,
            }
        }
    }

    /// Our games can stop the emulator only by loading from a tape that is not there.
    fn forgo_tape(&mut self) {
        self.wanted_tape = true;
        self.restart();
        if let Some(saved) = self.game.as_ref().and_then(Game::saved) {
            // If this fails, the game is at its title.
            let _ = self.resume(&saved);
        }
    }

    /// Whether the machine is running as fast as it can. Keys go at true speed, or the shortest
    /// tap would last long enough to repeat.
    pub fn is_flat_out(&self) -> bool {
        let is_steered = self.keys.joystick().unwrap_or_default() != Default::default();
        let is_loading = !self.options.real_tape && self.spectrum.is_tape_playing();
        let may_hurry = |game: &Game| game.may_hurry(&self.spectrum, &self.options);
        let is_computing = self.was_silent && self.game.as_ref().is_some_and(may_hurry);
        self.keys.is_idle() && !is_steered && (is_loading || is_computing)
    }

    fn run_due_frame(&mut self) -> Result<(), Error> {
        let timing = self.spectrum.model().timing();
        self.due += Duration::from_nanos(timing.frame * 1_000_000_000 / timing.second);
        if self.keys.is_held("Tab") && self.keys.is_idle() {
            for _ in 1..FAST_FORWARD_FRAMES {
                self.run_frame(true)?;
            }
        }
        self.run_frame(false)
    }

    /// A hurried frame is neither drawn by the beam nor heard.
    fn run_frame(&mut self, is_hurried: bool) -> Result<(), Error> {
        let spectrum = &mut self.spectrum;
        self.keys.next_frame().apply(spectrum);
        spectrum.follow_beam(!is_hurried);
        let is_heard = !is_hurried && !self.keys.is_held("Tab");
        let rate = self.sample_rate.filter(|_| is_heard);
        if rate != self.recording {
            spectrum.record_audio(rate);
        }

        let (edges, saves) = (spectrum.beeper_edges(), spectrum.rom_saves());
        spectrum.run_frames(1)?;
        let samples = spectrum.take_audio();
        // A machine that has just replaced another is not recording yet.
        self.recording = rate.filter(|_| !samples.is_empty());
        self.samples.extend(samples);
        self.was_silent = spectrum.beeper_edges() == edges && !spectrum.is_ay_sounding();
        if let Some(game) = &mut self.game {
            // A save is a header and then the game.
            self.wanted_tape |= spectrum.rom_saves() / 2 > saves / 2;
            game.tend(spectrum);
        }
        Ok(())
    }
}

/// These do nothing unless the program is one of our games.
impl Player {
    /// What the screen offers.
    pub fn view(&mut self) -> Option<&View> {
        Some(self.game.as_mut()?.look(&self.spectrum))
    }

    /// Whether the pointer is on something that can be clicked.
    pub fn is_pointing(&mut self) -> bool {
        let (x, y) = self.pointer;
        (self.game.as_mut()).is_some_and(|game| game.is_target(&self.spectrum, x, y))
    }

    /// Does what a click on the hint for a key would do.
    pub fn press(&mut self, code: u8) {
        if let Some(game) = &mut self.game {
            game.press(code);
        }
    }

    /// Carries out a command, if the view allows it.
    pub fn obey(&mut self, command: Command) {
        if let Some(game) = &mut self.game {
            game.obey(command);
        }
    }

    /// The saved game, if it has changed since it was last given.
    pub fn take_saved(&mut self) -> Option<&[u8]> {
        if self.due < self.save_due {
            return None;
        }
        self.save_due = self.due + SAVE_INTERVAL;
        self.take_last_saved()
    }

    /// The same, however lately it was looked for: for when play is about to stop.
    pub fn take_last_saved(&mut self) -> Option<&[u8]> {
        self.game.as_mut()?.take_saved(&self.spectrum)
    }

    /// Whether the game has saved to tape or tried to load, though there is no tape to use.
    pub fn take_tape_request(&mut self) -> bool {
        std::mem::take(&mut self.wanted_tape)
    }

    /// Has the title offer to continue a saved game. Call this before the first frame.
    pub fn offer(&mut self, saved: Vec<u8>) {
        if let Some(game) = &mut self.game {
            game.offer(saved);
        }
    }

    /// Goes straight to the board of a saved game. If it is refused, the present game goes on.
    pub fn resume(&mut self, saved: &[u8]) -> Result<(), Refused> {
        for _ in 0..START_FRAMES {
            let game = self.game.as_mut().ok_or(Refused)?;
            if game.has_started() {
                return game.resume(&mut self.spectrum, saved);
            }
            self.run_frame(true).map_err(|_| Refused)?;
        }
        Err(Refused)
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
        Player::new(spectrum, None, Options::default())
    }

    /// Calls `advance` at each of these milliseconds, and gives the frames that have run by then.
    fn frames_after(player: &mut Player, times: impl IntoIterator<Item = u64>) -> u64 {
        for time in times {
            player.advance(|| Duration::from_millis(time)).unwrap();
        }
        player.spectrum.tstates() / zxkit_spectrum::TSTATES_PER_FRAME
    }

    #[test]
    fn the_speed_and_the_sound_are_true_however_often_it_is_called() {
        for step in [1, 16, 100] {
            let mut player = idle_player();
            player.set_sample_rate(Some(8000));
            assert_eq!(frames_after(&mut player, (0..=10_000).step_by(step)), 501);
            assert_eq!(player.take_samples().len() / 100, 800);
        }
    }

    #[test]
    fn a_128k_keeps_its_own_time_and_its_ay_is_heard() {
        let mut spectrum = Spectrum::with_model(zxkit_spectrum::Model::Spectrum128, None);
        // ld bc,0xFFFD : ld a,register : out (c),a : ld b,0xBF : ld a,value : out (c),a
        let set = |(register, value)| {
            [
                1, 0xFD, 0xFF, 0x3E, register, 0xED, 0x79, 6, 0xBF, 0x3E, value, 0xED, 0x79,
            ]
        };
        let tone = [(0, 252), (7, 0x3E), (8, 15)].map(set).concat();
        spectrum.write(0x8000, &[&tone[..], &[0x76]].concat());
        spectrum.jump(0x8000);
        let mut player = Player::new(spectrum, None, Options::default());
        player.set_sample_rate(Some(44_100));
        frames_after(&mut player, (0..=2000).step_by(20));
        let samples = player.take_samples();
        assert_eq!(samples.len() / 882, 100);
        let rises = |pair: &&[i16]| pair[0] < 0 && pair[1] >= 0;
        let hertz = samples[44_100..88_200].windows(2).filter(rises).count();
        assert!((439..=441).contains(&hertz), "{hertz}");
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
