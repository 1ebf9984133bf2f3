//! What the keyboard tests of every game share. Each game adds its own methods to [`Table`].

mod exchange;
mod fairness;
mod illustrations;
mod keeping;
mod learning;
mod waiting;

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

pub use illustrations::Manual;
pub use learning::{TUTOR, puzzles};
use zxkit_games::build::{Edition, checkout_edition};
use zxkit_games::player::Player;
use zxkit_spectrum::{Key, Screen, TSTATES_PER_SECOND};

/// CAPS SHIFT+1, held for long enough.
pub const TO_TITLE: &str = "{caps+1 1.5}";
/// The codes that only a window or a web page sends.
pub const ESCAPE: u8 = 7;
pub const POINTED_SQUARE: u8 = 0x80;

/// The edition under test: the 48K, unless `ZXKIT_EDITION` is 128.
pub fn edition() -> Edition {
    let asked = std::env::var("ZXKIT_EDITION").ok();
    asked.map_or(Edition::Spectrum48, |model| {
        Edition::for_model(model.parse().unwrap())
    })
}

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
    /// After some keys from the title of the 128K edition.
    pub fn on_128(keys: &str) -> Self {
        static TITLE: LazyLock<Player> = LazyLock::new(|| {
            let built = checkout_edition(crate::table::built().game(), Edition::Spectrum128);
            Player::from_snapshot(built.unwrap()).unwrap()
        });
        let mut table = Self(TITLE.clone());
        table.keys(keys);
        table
    }

    /// How long the beeper and the AY sound while some keys are dealt with, in fiftieths of a second.
    pub fn sounding(&mut self, keys: &str) -> usize {
        self.machine_mut().queue_keys(&keys.parse().unwrap());
        let mut sounds = |_: &usize| {
            let edges = self.machine().beeper_edges();
            self.machine_mut().run_frames(1).unwrap();
            self.machine().is_ay_sounding() || self.machine().beeper_edges() > edges
        };
        (0..keys.len() * 10 + 150).filter(&mut sounds).count()
    }

    /// In a saved game, handed over at the title as a window or a web page does it.
    pub fn loaded(block: &[u8]) -> Self {
        let mut table = Self::with("{wait 0.1}");
        let [buffer, accept] =
            ["saved_buffer", "saved_accept"].map(|at| table.address(at).unwrap());
        let machine = table.machine_mut();
        machine.write(buffer, block);
        machine.registers_mut().set_de(block.len() as u16);
        machine.call(accept, TSTATES_PER_SECOND).unwrap();
        let resume = table.address("game_continue").unwrap();
        table.machine_mut().jump(resume);
        table.keys("{wait 0.1}");
        table
    }

    /// Types, and waits until the game wants another key.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) {
        self.press(keys).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Calls one of the engine's routines as the game does.
    pub fn call_engine(&mut self, routine: u16, limit: u64) {
        let entry = self.address("engine_gate").unwrap_or(routine);
        self.machine_mut().registers_mut().set_de(routine);
        self.machine_mut().call(entry, limit).unwrap();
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

    /// The colour of every pixel, with the 128K's clocks blacked out, as they never stand still.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        let colour = |&index: &u8| Screen::PALETTE[usize::from(index)];
        let mut pixels: Vec<_> = self
            .machine()
            .screen()
            .pixels()
            .iter()
            .map(colour)
            .collect();
        if self.address("clock_tick").is_ok() {
            (24 + 48..24 + 56).for_each(|y| pixels[y * 320..][32 + 152..32 + 256].fill([0; 3]));
        }
        pixels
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

    pub fn hints(&self) -> String {
        self.line(184, 0..256)
    }

    pub fn names(&self) -> [String; 2] {
        [16, 32].map(|y| self.line(y, 168..240))
    }

    /// The rows of the move list that are not blank.
    pub fn list(&self) -> Vec<String> {
        let rows = (0..10).map(|row| self.line(64 + 8 * row, 152..256));
        rows.filter(|row| !row.is_empty()).collect()
    }

    /// From here, CAPS SHIFT+1 reaches the title and BREAK restarts the ROM, each when it has
    /// been held for a second and within half a second more.
    #[track_caller]
    pub fn assert_escapes_and_breaks(&self) {
        let mut escaped = Self(self.0.clone());
        escaped.machine_mut().set_key(Key::CapsShift, true);
        let mut broken = escaped.machine().clone();

        escaped.machine_mut().set_key(Key::Digit1, true);
        escaped.wait(0.9).unwrap();
        escaped.assert_shows("Keep holding to quit");
        escaped.settle(0.8).unwrap();
        escaped.assert_shows("Watch the Spectrum play");

        broken.set_key(Key::Space, true);
        let taken = broken.run_until(0, TSTATES_PER_SECOND * 3 / 2).unwrap();
        assert!(taken > TSTATES_PER_SECOND * 9 / 10);
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in:\n{}", self.text());
    }
}

/// The keys that lead from the 128K's title to each screen that a monkey seldom finds by itself.
pub const OUT_OF_THE_WAY: [&str; 8] = [
    "p\n",
    "l",
    "2\n\n\nz",
    "2\n\n\nw",
    "2\n\n\nj",
    "2\n{up}{up}y {wait 1}qr{wait 1} ",
    "2\n\n\nq\n",
    "d\n0\n\n\n\n\n\ny 1\n1\n\n",
];
