//! What the keyboard tests of every game share. Each game adds its own methods to [`Table`].

mod illustrations;

use std::ops::{Deref, DerefMut};

pub use illustrations::Manual;
use zxkit_games::player::Player;
use zxkit_spectrum::{Key, Screen, TSTATES_PER_SECOND};

/// The top left pixel of a square, counting from 0 at the top left of the board.
pub fn tile_corner(index: usize) -> (usize, usize) {
    (8 + index % 8 * 16, 8 + index / 8 * 16)
}

pub fn byte(player: &Player, name: &str) -> u8 {
    player.bytes(name, 1).unwrap()[0]
}

/// For the checks of a monkey, which report and do not panic.
pub fn same<T: PartialEq + std::fmt::Debug>(
    what: &str,
    found: T,
    expected: T,
) -> Result<(), String> {
    (found == expected)
        .then_some(())
        .ok_or_else(|| format!("{what}: {found:?}, not {expected:?}"))
}

/// The two counts on the players' cards.
pub fn counts(player: &Player) -> [String; 2] {
    [16, 32].map(|y| player.tall_line(y, 240..256))
}

/// A seat at a game.
pub struct Table(pub Player<'static>);

impl Deref for Table {
    type Target = Player<'static>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Table {
    /// Types, and waits until the game wants another key.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) {
        self.press(keys).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Types, and does not wait.
    #[track_caller]
    pub fn rush(&mut self, keys: &str) {
        self.type_ahead(keys)
            .unwrap_or_else(|error| panic!("{error}"));
    }

    /// Waits for some text, and gives the seconds taken.
    #[track_caller]
    pub fn await_text(&mut self, text: &str, seconds: f64) -> f64 {
        self.wait_for(text, seconds)
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// The colour of every pixel.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        let colour = |&index: &u8| Screen::PALETTE[usize::from(index)];
        self.machine()
            .screen()
            .pixels()
            .iter()
            .map(colour)
            .collect()
    }

    pub fn message(&self) -> String {
        self.line(148, 0..256)
    }

    pub fn prompt(&self) -> String {
        self.line(160, 0..256)
    }

    pub fn report(&self) -> String {
        self.line(172, 0..256)
    }

    pub fn names(&self) -> [String; 2] {
        [16, 32].map(|y| self.line(y, 168..240))
    }

    /// The rows of the move list that are not blank.
    pub fn list(&self) -> Vec<String> {
        let rows = (0..10).map(|row| self.line(64 + 8 * row, 152..256));
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// From here, CAPS SHIFT+1 reaches the title and BREAK restarts the ROM, each in half a second.
    #[track_caller]
    pub fn assert_escapes_and_breaks(&self) {
        let mut escaped = Self(self.0.clone());
        escaped.machine_mut().set_key(Key::CapsShift, true);
        let mut broken = escaped.machine().clone();

        escaped.machine_mut().set_key(Key::Digit1, true);
        escaped.wait(0.04).unwrap();
        escaped.settle(0.46).unwrap();
        escaped.assert_shows("Watch the Spectrum play");

        broken.set_key(Key::Space, true);
        broken.run_until(0, TSTATES_PER_SECOND / 2).unwrap();
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in:\n{}", self.text());
    }
}
