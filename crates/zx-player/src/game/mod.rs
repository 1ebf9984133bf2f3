//! Helps a person to play one of our games: points for them, and keeps their game.
//!
//! The game is ordinary Z80 code that knows only its keyboard. All of this works by reading its
//! screen and its memory, by way of its [`Description`], and by adding to its queue of keys.

mod description;
mod saved;
mod steps;
mod text;
mod view;

use std::collections::VecDeque;

use zxkit_spectrum::{Screen, Spectrum};

pub use description::{Description, MissingSymbol};
pub use steps::Command;
pub use view::{Action, Target, View};

use crate::Options;
use steps::Step;
use text::Font;
use view::Reader;

/// A click that the game has had no time for in this many frames is forgotten, since the screen
/// that it was meant for may have gone.
const CLICK_FRAMES: u32 = 40;
/// The `halt` at which a game waits for a key is within this many bytes of `key_idle`.
const IDLE_BYTES: u16 = 32;

/// What a game is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    /// It is still loading, or has gone back to BASIC.
    #[default]
    Absent,
    /// It is drawing, or making a sound.
    Busy,
    /// The player is waiting for a search.
    Thinking,
    /// It waits for a key in a form.
    Form,
    /// It waits for a square.
    Square,
    /// It waits for a key anywhere else.
    Page,
}

/// The game would not take a saved game.
#[derive(Debug, thiserror::Error)]
#[error("the saved game is damaged, or is from a later release")]
pub struct Refused;

/// What goes with a running game.
pub(crate) struct Game {
    description: Description,
    /// This is read when the game first waits, so it is `None` while the game starts.
    font: Option<Font>,
    steps: VecDeque<Step>,
    frames_unready: u32,
    view: View,
    viewed_screen: Vec<u8>,
    /// A search is looked at only once, since looking slows it.
    has_viewed_search: bool,
    /// The newest saved game, and the screen when it was last looked for.
    saved: Option<Vec<u8>>,
    saved_screen: Vec<u8>,
}

impl Game {
    pub fn new(description: Description) -> Self {
        Self {
            description,
            font: None,
            steps: VecDeque::new(),
            frames_unready: 0,
            view: View::default(),
            viewed_screen: Vec::new(),
            has_viewed_search: false,
            saved: None,
            saved_screen: Vec::new(),
        }
    }

    /// Forgets all but the saved game, for a machine that is starting again.
    pub fn restart(&mut self) {
        let saved = self.saved.take();
        *self = Self::new(self.description.clone());
        self.saved = saved;
    }

    pub fn has_started(&self) -> bool {
        self.font.is_some()
    }

    pub fn state(&self, spectrum: &Spectrum) -> State {
        let (game, registers) = (&self.description, spectrum.registers());
        let is_idle =
            spectrum.is_halted() && registers.pc.wrapping_sub(game.key_idle) <= IDLE_BYTES;
        match u16::from(spectrum.peek(game.state)) {
            // BASIC and the loaders use interrupt mode 1.
            _ if registers.im != 2 => State::Absent,
            _ if !self.has_started() && !is_idle => State::Absent,
            state if state == game.state_form => State::Form,
            state if state == game.state_square => State::Square,
            _ if is_idle => State::Page,
            state if state == game.state_thinking && !spectrum.is_halted() => State::Thinking,
            _ => State::Busy,
        }
    }

    /// Whether the game is only computing, so that nothing is lost by running it flat out.
    pub fn may_hurry(&self, spectrum: &Spectrum, options: &Options) -> bool {
        let registers = spectrum.registers();
        let is_in_basic = registers.im != 2 && registers.iff1;
        match self.state(spectrum) {
            State::Absent => !self.has_started() && !is_in_basic && !options.real_tape,
            State::Thinking => !options.real_speed,
            _ => false,
        }
    }

    /// Does what is due between two frames.
    pub fn tend(&mut self, spectrum: &mut Spectrum) {
        let state = self.state(spectrum);
        self.has_viewed_search &= state == State::Thinking;
        if !self.has_started() && state != State::Absent {
            self.start(spectrum);
        }
        if self.steps.is_empty() {
            return;
        }
        let game = &self.description;
        let has_keys = spectrum.peek(game.queue_in) != spectrum.peek(game.queue_out);
        if has_keys || matches!(state, State::Absent | State::Busy) {
            self.frames_unready += 1;
            if self.frames_unready > CLICK_FRAMES {
                self.steps
                    .retain(|step| !matches!(step, Step::Click { .. }));
            }
        } else {
            self.frames_unready = 0;
            self.take_step(spectrum);
        }
    }

    fn start(&mut self, spectrum: &mut Spectrum) {
        let font = self.description.font;
        let byte = |offset: usize| spectrum.peek(font.wrapping_add(offset as u16));
        self.font = Some(Font::new(byte));
        let game = &self.description;
        let put_in = |block| saved::put_in(spectrum, game, block, game.title);
        if let Some(offering) = self.saved.as_deref().and_then(put_in) {
            *spectrum = offering;
        }
    }

    /// Takes steps until one of them gives the game something to do.
    fn take_step(&mut self, spectrum: &mut Spectrum) {
        while let Some(step) = self.steps.pop_front() {
            match step {
                Step::Send(code) => return self.send(spectrum, code),
                Step::Title => {
                    let game = &self.description;
                    if let Some(rested) = saved::at_rest(spectrum, game) {
                        *spectrum = saved::sent_to(rested, game, game.title);
                        return;
                    }
                }
                _ => {
                    self.look(spectrum);
                    let simpler = step.expand(&self.description, &self.view);
                    self.steps = simpler.into_iter().chain(self.steps.drain(..)).collect();
                }
            }
        }
    }

    /// Adds a code to the game's queue of keys, which is empty.
    fn send(&self, spectrum: &mut Spectrum, code: u8) {
        let game = &self.description;
        let index = u16::from(spectrum.peek(game.queue_in));
        spectrum.poke(game.queue.wrapping_add(index), code);
        spectrum.poke(game.queue_in, ((index + 1) % game.queue_size) as u8);
    }

    /// The view of the screen. While the game is busy, its targets stay as they were.
    pub fn look(&mut self, spectrum: &Spectrum) -> &View {
        let state = self.state(spectrum);
        let has_changed = spectrum.screen_memory() != self.viewed_screen;
        match state {
            State::Absent => self.view = View::default(),
            // An animation pauses with the last move named under the board.
            State::Busy if has_changed && spectrum.is_halted() => {
                let reader = self.reader(spectrum);
                let news = reader.and_then(|reader| reader.news(&self.view));
                self.view.speech = news.unwrap_or_else(|| self.view.speech.clone());
            }
            State::Busy => {}
            State::Thinking if self.has_viewed_search => {}
            // The game may be half way through drawing something.
            State::Thinking => {
                self.has_viewed_search = true;
                if let Some(rested) = saved::at_rest(spectrum, &self.description) {
                    self.read(&rested);
                }
            }
            _ if has_changed || state != self.view.state => self.read(spectrum),
            _ => {}
        }
        &self.view
    }

    fn read(&mut self, spectrum: &Spectrum) {
        let state = self.state(spectrum);
        if let Some(reader) = self.reader(spectrum).filter(|_| state != State::Busy) {
            self.view = reader.view(state);
            self.viewed_screen = spectrum.screen_memory().to_vec();
        }
    }

    fn reader<'a>(&'a self, spectrum: &'a Spectrum) -> Option<Reader<'a>> {
        Some(Reader {
            game: &self.description,
            font: self.font.as_ref()?,
            screen: spectrum.screen_memory(),
            spectrum,
        })
    }

    /// Whether there is anything to click at a pixel of the picture.
    pub fn is_target(&mut self, spectrum: &Spectrum, x: usize, y: usize) -> bool {
        on_paper(x, y).is_some_and(|(x, y)| self.look(spectrum).target_at(x, y).is_some())
    }

    pub fn click(&mut self, x: usize, y: usize) {
        self.frames_unready = 0;
        let click = on_paper(x, y).map(|(x, y)| Step::Click { x, y });
        self.steps.extend(click);
    }

    pub fn escape(&mut self) {
        let escape = self.description.key_escape as u8;
        self.steps.push_back(Step::Send(escape));
    }

    pub fn press(&mut self, code: u8) {
        self.steps.push_back(Step::Hint(code));
    }

    pub fn obey(&mut self, command: Command) {
        let steps = command.steps(&self.view);
        self.steps.extend(steps.unwrap_or_default());
    }

    /// The saved game, if it differs from the last one. Every move changes the screen, so it is
    /// looked for only when the screen has changed.
    pub fn take_saved(&mut self, spectrum: &Spectrum) -> Option<&[u8]> {
        let screen = spectrum.screen_memory();
        if screen == self.saved_screen || self.state(spectrum) == State::Absent {
            return None;
        }
        self.saved_screen = screen.to_vec();
        let block = saved::take_out(spectrum, &self.description)?;
        (self.saved.as_ref() != Some(&block)).then(|| &self.saved.insert(block)[..])
    }

    pub fn saved(&self) -> Option<Vec<u8>> {
        self.saved.clone()
    }

    /// Has the title offer to continue a saved game, when the game has started.
    pub fn offer(&mut self, block: Vec<u8>) {
        self.saved = Some(block);
    }

    /// Sends a game that has started to the board of a saved game.
    pub fn resume(&mut self, spectrum: &mut Spectrum, block: &[u8]) -> Result<(), Refused> {
        let game = &self.description;
        *spectrum = saved::put_in(spectrum, game, block, game.resume).ok_or(Refused)?;
        self.saved = Some(block.to_vec());
        self.steps.clear();
        Ok(())
    }
}

/// From a pixel of the picture to one of the paper. The bottom line holds the hints, and is a thin
/// thing to hit, so the border under it counts as part of it.
fn on_paper(x: usize, y: usize) -> Option<(usize, usize)> {
    let x = x.checked_sub(Screen::BORDER_WIDTH)?;
    let y = y.checked_sub(Screen::BORDER_HEIGHT)?;
    Some((x, y.min(text::HEIGHT - 1)))
}
