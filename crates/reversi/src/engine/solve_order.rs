//! The order in which the solver tries its moves, before the last few empties.

use super::Score;
use super::board::Board;
use super::moves::{MadeMove, Searcher};
use super::order::{List, Sorted};
use super::work;

/// From here up, the evaluation helps to sort.
pub(super) const EVALUATED_EMPTIES: u32 = 11;

const REPLY_KEY: Score = 4;

impl Searcher<'_> {
    /// The legal moves, those that leave the fewest replies first.
    pub(super) fn solve_sort(&mut self, board: Board) -> List {
        let is_evaluated = board.empty().count_ones() >= EVALUATED_EMPTIES;
        if is_evaluated {
            self.view_as_opponent();
        }
        let (empties, mut sorted) = (self.empties.still_empty(board), Sorted::EMPTY);
        for &square in empties.iter() {
            self.clock.charge(work::SOLVE_SQUARE);
            let Some(made) = self.make_move(board, square) else {
                continue;
            };
            let mut key = 0;
            if is_evaluated {
                key = (self.with_patterns(made, Self::evaluate_for_mover) + 128) / 2;
            }
            key += REPLY_KEY * self.count_moves(made.board, &empties);
            sorted.insert(square, key, &mut self.clock);
        }
        sorted.squares
    }

    /// Whether the game goes on, where the mover has no move.
    pub(super) fn solve_can_pass(&mut self, board: Board) -> bool {
        self.count_moves(board.passed(), &self.empties.still_empty(board)) != 0
    }

    /// Runs `visit` after a move, with the pattern indices updated only if it will sort by them.
    pub(super) fn with_move<T>(&mut self, made: MadeMove, visit: impl FnOnce(&mut Self) -> T) -> T {
        if made.board.empty().count_ones() >= EVALUATED_EMPTIES {
            self.with_patterns(made, visit)
        } else {
            visit(self)
        }
    }
}
