//! What each level may spend, and how the lowest hold back. `levels.inc` has the same table.

use super::search::MAX_DEPTH as FULL;
use super::work::Budget;

/// The levels that are known by a number.
pub const LEVELS: std::ops::RangeInclusive<u8> = 0..=10;

/// The cap of each of them, in seconds.
pub const LEVEL_CAP_SECONDS: [u32; 11] = [1, 2, 4, 10, 25, 60, 300, 900, 2700, 7200, 21600];

/// The four levels after those play at full strength within these caps.
const TIMED_CAP_SECONDS: [u32; 4] = [2, 5, 10, 20];

/// The longest that a level takes over a move, in seconds.
pub fn cap_seconds(level: u8) -> u32 {
    [&LEVEL_CAP_SECONDS[..], &TIMED_CAP_SECONDS].concat()[index(level)]
}

/// What a level may do.
pub(super) fn limits(level: u8, is_128k: bool) -> Level {
    let limits = LIMITS[index(level)];
    // The 128K's level 5 is stronger, so the two below it must be.
    let (depth, noise) = match level {
        3 if is_128k => (4, 1),
        4 if is_128k => (8, 3),
        _ => (limits.depth, limits.noise),
    };
    Level {
        depth,
        noise,
        ..limits
    }
}

/// An unknown level counts as the highest.
fn index(level: u8) -> usize {
    let is_known = usize::from(level) < LIMITS.len();
    usize::from(if is_known { level } else { *LEVELS.end() })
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

const LIMITS: [Level; 15] = [
    level(4, 8, 1, 79, 10),
    level(4, 19, 1, 15, 11),
    level(4, 42, 2, 7, 12),
    level(4, 110, 4, 3, 13),
    level(8, 140, 7, 1, 14),
    level(12, 236, FULL, 0, 15),
    level(60, 237, FULL, 0, 16),
    level(176, 242, FULL, 0, 17),
    level(512, 250, FULL, 0, 19),
    level(1364, 250, FULL, 0, 20),
    level(4096, 250, FULL, 0, 21),
    // The timed levels.
    level(4, 19, FULL, 0, 11),
    level(4, 54, FULL, 0, 12),
    level(4, 115, FULL, 0, 13),
    level(4, 233, FULL, 0, 14),
];
