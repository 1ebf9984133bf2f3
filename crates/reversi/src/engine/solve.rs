//! The 48K's exact endgame solver: principal variation search. Scores are whole discs.

use super::board::Board;
use super::moves::{MadeMove, Searcher};
use super::order::List;
use super::search::Arrival;
use super::solve_order::EVALUATED_EMPTIES;
use super::solve_shallow::SHALLOW_EMPTIES;
use super::work::TimeUp;
use super::{INFINITY, Score, Window};

/// The Z80 has frames for no more.
pub(super) const MAX_EMPTIES: u8 = 24;

/// Before solving `n` empties, search `n - 8` deep.
pub(super) const SOLVER_HEAD_START: u8 = 8;
/// Enough only for win, draw or loss.
const NARROW_WINDOW: Score = 2;

/// The best moves from a position, without passes, until `solve_shallow` would take over.
pub(super) type Variation = Vec<u8>;

impl Searcher<'_> {
    /// Solves the position after a move or a pass, from the side of the player who made it.
    pub(super) fn solve_child(
        &mut self,
        child: Board,
        window: Window,
    ) -> Result<(Score, Variation), TimeUp> {
        let (score, pv) = self.solve(child, window.negated())?;
        Ok((-score, pv))
    }

    /// The score is only a bound if it is outside the window.
    fn solve(&mut self, board: Board, mut window: Window) -> Result<(Score, Variation), TimeUp> {
        self.clock.check_time()?;
        let (mut pv, empties) = (Variation::new(), board.empty().count_ones());
        if empties == 0 {
            return Ok((board.final_lead(), pv));
        }
        if empties <= SHALLOW_EMPTIES {
            return Ok((self.solve_shallow(board, window)?, pv));
        }
        let mut sorted = self.solve_sort(board);
        if sorted.is_empty() {
            if !self.solve_can_pass(board) {
                return Ok((board.final_lead(), pv));
            }
            return self.after_turn(|searcher| searcher.solve_child(board.passed(), window));
        }
        if empties >= EVALUATED_EMPTIES && window.beta - window.alpha > NARROW_WINDOW {
            self.solve_order_by_search(board, &mut sorted)?;
        }
        for &square in sorted.iter() {
            let Some(made) = self.make_move(board, square) else {
                continue;
            };
            let has_best = !pv.is_empty();
            let solve_move = |searcher: &mut Self| searcher.solve_move(made, &mut window, has_best);
            if let Some(rest) = self.with_move(made, solve_move)? {
                pv = [&[square], &rest[..]].concat();
            }
            if window.is_shut() {
                break;
            }
        }
        Ok((window.alpha, pv))
    }

    /// Internal iterative deepening: where the exact score is wanted, a wrong first move costs
    /// much, so a shallow search chooses it.
    fn solve_order_by_search(&mut self, board: Board, sorted: &mut List) -> Result<(), TimeUp> {
        let empties = board.empty().count_ones() as u8;
        let (window, depth) = (
            Window::new(-INFINITY, INFINITY),
            empties - SOLVER_HEAD_START,
        );
        if let (_, Some(square)) = self.search(board, window, depth, Arrival::at(empties.into()))? {
            sorted.move_to_front(square, &mut self.clock);
        }
        Ok(())
    }

    /// Raises alpha by a move if it is better, and then gives the line after it. Once there is a
    /// best move, the others need only be shown to be no better, which a null window does faster.
    fn solve_move(
        &mut self,
        made: MadeMove,
        window: &mut Window,
        has_best: bool,
    ) -> Result<Option<Variation>, TimeUp> {
        if has_best {
            if self.solve_child(made.board, Window::null(window.alpha))?.0 <= window.alpha {
                return Ok(None);
            }
            window.alpha += 1;
            if window.is_shut() {
                return Ok(None);
            }
        }
        let (score, pv) = self.solve_child(made.board, *window)?;
        if score <= window.alpha {
            return Ok(None);
        }
        window.alpha = score;
        Ok(Some(pv))
    }
}
