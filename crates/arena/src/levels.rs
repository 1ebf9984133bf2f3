//! A game's levels, as people write them.

use std::ops::RangeInclusive;

/// The part of each level's cap that is left for the game's display and keyboard.
const DISPLAY_SHARE: f64 = 0.05;
const DISPLAY_SECONDS: f64 = 0.1;

/// The timed levels play at full strength within a few seconds a move. Their numbers follow
/// the last numbered level's, and they are written `2s`.
const TIMED_LEVELS: u8 = 4;

/// The levels of one game.
#[derive(Clone, Debug)]
pub struct Levels {
    /// Those that are known by a number.
    pub numbered: RangeInclusive<u8>,
    /// The longest that a level may take over a move, in seconds.
    pub cap_seconds: fn(u8) -> u32,
}

impl Levels {
    /// The timed levels.
    pub fn timed(&self) -> RangeInclusive<u8> {
        self.numbered.end() + 1..=self.numbered.end() + TIMED_LEVELS
    }

    /// The level that some text names.
    pub fn parse(&self, text: &str) -> Option<u8> {
        let text = text.trim();
        let number = text.parse().ok();
        let has_name = |&level: &u8| self.name(level).eq_ignore_ascii_case(text);
        (number.filter(|level| self.numbered.contains(level))).or(self.timed().find(has_name))
    }

    /// The text that names a level.
    pub fn name(&self, level: u8) -> String {
        match self.timed().contains(&level) {
            true => format!("{}s", (self.cap_seconds)(level)),
            false => level.to_string(),
        }
    }

    /// The names of the timed levels, for messages.
    pub fn timed_names(&self) -> String {
        Vec::from_iter(self.timed().map(|level| self.name(level))).join(", ")
    }

    /// The emulated seconds that the engine alone may take: the cap, less the display's share.
    pub fn allowed_seconds(&self, level: u8) -> f64 {
        f64::from((self.cap_seconds)(level)) * (1.0 - DISPLAY_SHARE) - DISPLAY_SECONDS
    }
}
