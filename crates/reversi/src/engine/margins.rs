//! How far a shallow search may be out, in half discs. Each edition has its own `margins.asm`.

use super::board::Board;
use super::search::MAX_DEPTH;
use super::search_table::Entry;
use super::{INFINITY, Score, Window};

/// A side with no more may lose them all at a stroke.
const FEW_DISCS: u32 = 6;
/// From here on the evaluation is less sure, so margins are this much wider.
const ENDING_EMPTIES: u32 = 20;
const ENDING_MARGIN: Score = 4;

/// How far the 128K's margins lean if an earlier search ended outside the window.
const TABLE_LEAN: Score = 3;
/// An evaluation that is further from the window leans them no more.
const MOST_GAP: Score = 63;
/// However they lean, this much is left.
const LEAST_MARGIN: Score = 4;

/// An edition's margins.
pub(super) struct Margins {
    /// For each depth from 2: the margin, and the depth of the shallow search. That keeps the
    /// depth's parity, so the indices need not switch sides.
    probcut: [(Score, u8); MAX_DEPTH as usize - 1],
    /// A move is not searched if its evaluation is short of alpha by this, and by three more for
    /// each ply to go.
    futility: Score,
    /// Whether they grow by one for each eight discs on the board, and lean.
    adapts: bool,
}

/// What a position's parent knows of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Prior {
    pub(super) evaluation: Option<Score>,
    /// The place in the parent's list of the move that led there. A late move is seldom good.
    pub(super) rank: u8,
}

impl Prior {
    /// How much the position is expected to score above its window. So much less proof of that is
    /// needed, and so much more of the opposite.
    pub(super) fn lean(self, window: Window, earlier: Entry) -> Score {
        let by_table = if earlier.lower >= window.beta {
            TABLE_LEAN
        } else if earlier.upper <= window.alpha {
            -TABLE_LEAN
        } else {
            0
        };
        let gap = |score: Score| score - score.clamp(window.alpha, window.beta);
        let gap = self.evaluation.map_or(0, gap).clamp(-MOST_GAP, MOST_GAP);
        by_table + Score::from(self.rank) + gap / 2
    }
}

impl Margins {
    #[rustfmt::skip]
    pub(super) const FOR_48K: Self = Self {
        probcut: [
            (8, 0), (7, 1), (10, 0), (10, 1), (10, 2), (11, 3), (9, 4), (9, 5), (11, 4), (11, 5),
            (11, 6), (11, 7), (12, 6), (12, 7), (12, 8), (12, 9), (13, 8), (13, 9), (13, 10),
            (13, 11), (13, 12), (13, 13), (13, 14),
        ],
        futility: -4,
        adapts: false,
    };
    #[rustfmt::skip]
    pub(super) const FOR_128K: Self = Self {
        probcut: [
            (8, 0), (3, 1), (15, 0), (10, 1), (7, 2), (5, 3), (4, 4), (6, 5), (7, 4), (7, 5),
            (7, 6), (7, 7), (8, 6), (8, 7), (8, 8), (8, 9), (9, 8), (9, 9), (9, 10),
            (9, 11), (9, 12), (9, 13), (9, 14),
        ],
        futility: -12,
        adapts: true,
    };

    /// The window and the depth of ProbCut's shallow search.
    pub(super) fn probcut(
        &self,
        board: Board,
        window: Window,
        depth: u8,
        lean: Score,
    ) -> (Window, u8) {
        let known = self.probcut.get(usize::from(depth) - 2).copied();
        // Only a judge searches deeper than the Z80 can.
        let (margin, shallow) = known.unwrap_or_else(|| (14, depth - 10));
        (self.widened(board, window, margin, shallow, lean), shallow)
    }

    /// A move whose evaluation does not beat this is futile.
    pub(super) fn futile_score(&self, board: Board, window: Window, depth: u8) -> Score {
        let margin = self.futility + 3 * Score::from(depth);
        self.widened(board, window, margin, 0, 0).alpha
    }

    fn widened(
        &self,
        board: Board,
        window: Window,
        mut margin: Score,
        shallow: u8,
        lean: Score,
    ) -> Window {
        if shallow < 2 && board.mover.count_ones().min(board.opponent.count_ones()) <= FEW_DISCS {
            // The evaluation likes having few, and cannot see a wipe-out.
            return Window::new(-INFINITY, INFINITY);
        }
        let empties = board.empty().count_ones();
        if empties <= ENDING_EMPTIES {
            margin += ENDING_MARGIN;
        }
        if self.adapts {
            margin += (63 - empties as Score) / 8;
        }
        Window {
            alpha: (window.alpha - (margin + lean).max(LEAST_MARGIN)).max(-INFINITY),
            beta: (window.beta + (margin - lean).max(LEAST_MARGIN)).min(INFINITY),
        }
    }
}
