//! A game's levels, as people write them.

use std::ops::RangeInclusive;

/// The part of each level's cap that is left for the game's display and keyboard.
const DISPLAY_SHARE: f64 = 0.05;
const DISPLAY_SECONDS: f64 = 0.1;

/// The levels of one game.
#[derive(Clone, Debug)]
pub struct Levels {
    /// Those that are known by a number.
    pub numbered: RangeInclusive<u8>,
    /// The longest that a level may take over a move, in seconds.
    pub cap_seconds: fn(u8) -> u32,
}

impl Levels {
    /// The level that some text names.
    pub fn parse(&self, text: &str) -> Option<u8> {
        let level = text.trim().parse().ok();
        level.filter(|level| self.numbered.contains(level))
    }

    /// The text that names a level.
    pub fn name(&self, level: u8) -> String {
        level.to_string()
    }

    /// The emulated seconds that the engine alone may take: the cap, less the display's share.
    pub fn allowed_seconds(&self, level: u8) -> f64 {
        f64::from((self.cap_seconds)(level)) * (1.0 - DISPLAY_SHARE) - DISPLAY_SECONDS
    }
}
