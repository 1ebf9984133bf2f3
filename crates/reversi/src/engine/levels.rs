//! What each level may spend, and how the lowest hold back. `levels.asm` has the same table.

use super::search::MAX_DEPTH as FULL;
use super::work::Budget;

/// The levels that are known by a number.
pub const LEVELS: std::ops::RangeInclusive<u8> = 0..=10;

/// The cap of each of them, in seconds.
pub const LEVEL_CAP_SECONDS: [u32; 11] = [1, 2, 4, 10, 25, 60, 300, 900, 2700, 7200, 21600];

/// The longest that a level takes over a move, in seconds.
pub fn cap_seconds(level: u8) -> u32 {
    LEVEL_CAP_SECONDS[usize::from(level.min(*LEVELS.end()))]
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) budget: Option<Budget>,
    pub(super) depth: u8,
    /// A mask for the random bonus on each move, in half discs.
    pub(super) noise: u8,
    /// The most empties at which to try for win, draw or loss.
    pub(super) solve_empties: u8,
}

const fn level(ticks_per_step: u16, steps: u8, depth: u8, noise: u8, solve_empties: u8) -> Level {
    Level {
        budget: Some(Budget {
            ticks_per_step,
            steps,
        }),
        depth,
        noise,
        solve_empties,
    }
}

pub(super) const LIMITS: [Level; 11] = [
    level(1, 8, 1, 127, 11),
    level(1, 19, 1, 63, 12),
    level(1, 42, 1, 31, 13),
    level(1, 110, 2, 15, 14),
    level(2, 140, 4, 1, 15),
    level(3, 225, FULL, 0, 16),
    level(14, 242, FULL, 0, 17),
    level(41, 248, FULL, 0, 18),
    level(122, 250, FULL, 0, 20),
    level(325, 250, FULL, 0, 21),
    level(975, 250, FULL, 0, 22),
];
