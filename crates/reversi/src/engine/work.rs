//! Time, counted in work done, so that both engines stop at the very same node.
//!
//! A unit of work stands for 32 T-states of the Z80. The prices are those of `work.inc`.

/// Each empty square tried as a move. Each disc that its rays walk over costs one more.
pub(super) const TRY_SQUARE: u32 = 9;
/// The same, where the flips are only counted.
pub(super) const COUNT_FLIPS: u32 = 12;
/// Skipping a taken square, in those two kinds of loop. The second also pays at the end of its list.
pub(super) const SKIP: u32 = 4;
pub(super) const COUNT_SKIP: u32 = 2;
/// A move that is made and taken back on the grid, by `make_move`, by `solve_shallow`, or by
/// that with two squares left; and each of its flips.
pub(super) const MOVE: u32 = 13;
pub(super) const SHALLOW_MOVE: u32 = 19;
pub(super) const MOVE_OF_TWO: u32 = 12;
pub(super) const MOVE_FLIP: u32 = 2;
pub(super) const LAST_PLY: u32 = 14;
/// Getting to a deeper position of the search, and setting up its ProbCut.
pub(super) const PROBCUT: u32 = 30;
/// Giving it a list of moves, and searching each of them.
pub(super) const SEARCH_LIST: u32 = 20;
pub(super) const SEARCH_MOVE: u32 = 9;
/// Passing in the search, or scoring the finished game. The price is high, since the positions
/// that are full of passes are also slower than their other prices say.
pub(super) const NO_MOVE: u32 = 48;
/// Starting a sort, putting a square into its list, and each entry that makes way for that.
pub(super) const SORT: u32 = 22;
pub(super) const SORT_MOVE: u32 = 11;
pub(super) const SORT_SHIFT: u32 = 4;
/// Each empty square that the solver sorts.
pub(super) const SOLVE_SQUARE: u32 = 13;
/// Handing over to `solve_shallow`.
pub(super) const SHALLOW_START: u32 = 150;
/// The 128K solver's transposition table, and hashing a move and each of its flips.
pub(super) const TABLE_CLEAR: u32 = 720;
pub(super) const TABLE_READ: u32 = 34;
pub(super) const TABLE_WRITE: u32 = 38;
pub(super) const HASH_MOVE: u32 = 36;
pub(super) const HASH_FLIP: u32 = 8;
/// The same for the 128K's search, whose hash is shorter.
pub(super) const SEARCH_READ: u32 = 22;
pub(super) const SEARCH_WRITE: u32 = 16;
pub(super) const HAND_DOWN: u32 = 14;
pub(super) const HAND_DOWN_FLIP: u32 = 2;

/// The prices that depend on the edition's patterns.
#[derive(Clone, Copy)]
pub(super) struct PatternPrices {
    /// A move that is evaluated without being put on the grid, and each of its flips.
    pub(super) leaf: u32,
    pub(super) leaf_flip: u32,
    /// Updating the pattern indices for a move that is made, one way, and each of its flips.
    pub(super) update: u32,
    pub(super) update_flip: u32,
    pub(super) evaluate: u32,
    pub(super) switch_sides: u32,
}

impl PatternPrices {
    pub(super) const FOR_48K: Self = Self {
        leaf: 48,
        leaf_flip: 10,
        update: 14,
        update_flip: 6,
        evaluate: 32,
        switch_sides: 108,
    };
    pub(super) const FOR_128K: Self = Self {
        leaf: 54,
        leaf_flip: 11,
        update: 15,
        update_flip: 7,
        evaluate: 36,
        switch_sides: 72,
    };
}

/// About a fiftieth of a second. The Z80 calls its hook at every fourth tick.
const PER_TICK: u32 = 2048;

/// The level's time has run out.
#[derive(Debug)]
pub(super) struct TimeUp;

/// A search's allowance: `steps` steps of so many ticks each.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) ticks_per_step: u16,
    pub(super) steps: u8,
}

pub(super) struct Clock {
    budget: Option<Budget>,
    work: u32,
    ticks: u16,
    steps: u8,
}

impl Clock {
    pub(super) fn new(budget: Option<Budget>) -> Self {
        Self {
            budget,
            work: 0,
            ticks: 0,
            steps: 0,
        }
    }

    #[inline]
    pub(super) fn charge(&mut self, work: u32) {
        self.work += work;
    }

    /// A safe point: turns work into ticks, and fails when the last step has gone.
    #[inline]
    pub(super) fn check_time(&mut self) -> Result<(), TimeUp> {
        if self.work < PER_TICK {
            return Ok(());
        }
        self.work -= PER_TICK;
        let Some(budget) = self.budget else {
            return Ok(());
        };
        self.ticks += 1;
        if self.ticks == budget.ticks_per_step {
            self.ticks = 0;
            self.steps += 1;
        }
        if self.steps == budget.steps {
            Err(TimeUp)
        } else {
            Ok(())
        }
    }

    /// Whether so many quarters of the allowance have been used.
    pub(super) fn has_used(&self, quarters: u8) -> bool {
        (self.budget).is_some_and(|budget| self.steps >= budget.steps / 4 * quarters)
    }
}
