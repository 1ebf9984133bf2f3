//! The clock. Time is counted as work done, in units of about 32 T-states, so that both engines
//! stop at the same node. The costs are those of `work.inc`.

use super::Settings;
use crate::position::Position;

/// What each piece of the search costs.
pub(super) mod cost {
    pub const STEP: u32 = 41;
    pub const JUMP: u32 = 58;
    pub const HOP_AGAIN: u32 = 18;
    pub const BACKWARD: u32 = 8;
    pub const REFUSED: u32 = 12;
    pub const EVALUATE: u32 = 13;
    pub const PATTERNS: u32 = 39;
    pub const BRANCH: u32 = 16;
    pub const STORE_POSITION: u32 = 11;
    pub const PROBE: u32 = 32;
    pub const STEPS: u32 = 20;
    pub const RETREATS: u32 = 12;
    pub const PICK: u32 = 5;
    pub const HALVE: u32 = 250;
    pub const REPETITION: u32 = 6;
    pub const PV_NODE: u32 = 100;
    pub const NULL_WINDOW: u32 = 28;
    pub const MAKE: u32 = 38;
    pub const CAPTURE: u32 = 8;
    pub const VICTIM: u32 = 14;
    pub const HOP: u32 = 14;
    pub const RECORD: u32 = 12;
}

/// The work between two calls of the Z80's hook: about a tenth of a second.
const TICK: u32 = 40 * 256;

/// Pieces plus kings: more than a game will have.
const CROWD: u32 = 28;

/// What a level may do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Its time.
    pub(crate) ticks: u32,
    /// Its greatest depth.
    pub(crate) depth: u8,
    /// A mask for the random bonus that each move at the root is given.
    pub(crate) noise: u8,
    /// Whether to leave out the root's other bonuses and the kings' trade bonus. Training wants
    /// the evaluation's own choices.
    pub(crate) plain: bool,
}

impl Limits {
    pub(super) fn of(settings: Settings) -> Self {
        let (ticks, depth, noise) = [
            (6, 2, 127),
            (15, 3, 31),
            (35, 5, 7),
            (90, 28, 0),
            (232, 28, 0),
            (560, 28, 0),
            (1405, 28, 0),
            (2815, 28, 0),
            // The timed levels.
            (15, 28, 0),
            (44, 28, 0),
            (90, 28, 0),
            (185, 28, 0),
        ][super::level_index(settings.level)];
        Self {
            ticks,
            depth,
            noise,
            plain: false,
        }
    }
}

/// The search has used its time.
pub(super) struct OutOfTime;

pub(super) struct Work {
    done: u32,
    ticks: u32,
}

impl Work {
    /// On a crowded board every node is a little dearer than its charge, so it has less time.
    pub(super) fn new(ticks: u32, root: &Position) -> Self {
        let crowd = root.vacant().count_zeros() + root.kings.count_ones();
        let ticks = ticks - if crowd > CROWD { ticks / 8 } else { 0 };
        Self { done: 0, ticks }
    }

    pub(super) fn spend(&mut self, cost: u32) {
        self.done += cost;
    }

    /// The Z80 stops the moment its time is spent. It is enough here to check before doing
    /// anything that shows: counting a node, or reporting.
    pub(super) fn check(&self) -> Result<(), OutOfTime> {
        (self.done < self.ticks * TICK)
            .then_some(())
            .ok_or(OutOfTime)
    }

    /// Whether so little time is left that a deeper search would not finish its first move.
    pub(super) fn is_late(&self) -> bool {
        self.ticks.saturating_sub(self.done / TICK) <= self.ticks / 4
    }
}
