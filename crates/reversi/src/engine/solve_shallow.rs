//! The solver's last few empties, where nearly all its nodes are: plain alpha-beta.

use super::board::Board;
use super::moves::Searcher;
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

/// From here down, `solve_shallow` takes over.
pub(super) const SHALLOW_EMPTIES: u32 = 7;

/// Squares with more empty neighbours than this are alike.
const MOST_NEIGHBOURS: u32 = 3;

/// A square and those that touch it.
fn block_round(square: u8) -> u64 {
    let bit = 1_u64 << square;
    let row = bit | (bit << 1 & 0xFEFE_FEFE_FEFE_FEFE) | (bit >> 1 & 0x7F7F_7F7F_7F7F_7F7F);
    row | row << 8 | row >> 8
}

impl Searcher<'_> {
    /// Squares with few empty neighbours go first, since a move there opens little for the
    /// opponent. The order is then kept to the end of the game.
    pub(super) fn solve_shallow(&mut self, board: Board, window: Window) -> Result<Score, TimeUp> {
        self.clock.charge(work::SHALLOW_START);
        let mut empties = self.empties.still_empty(board);
        let neighbours = |square| (block_round(square) & board.empty()).count_ones() - 1;
        empties.sort_by_key(|&square| neighbours(square).min(MOST_NEIGHBOURS));
        self.solve_node(board, window, &mut empties)
    }

    /// The same for any window. The 128K asks whether the score beats alpha, until it does not.
    pub(super) fn solve_shallow_window(
        &mut self,
        board: Board,
        mut window: Window,
    ) -> Result<Score, TimeUp> {
        if !self.is_128k {
            return self.solve_shallow(board, window);
        }
        loop {
            let score = self.solve_shallow(board, Window::new(-INFINITY, window.alpha + 1))?;
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
            window.alpha = score;
        }
    }

    /// The window for a child. The 128K's solver has only null windows, so it needs no alpha, and
    /// keeps the best score there instead. That gives it tighter bounds (fail-soft).
    #[inline]
    fn hand_down(&self, window: Window) -> Window {
        if self.is_128k {
            Window::new(-INFINITY, 1 - window.beta)
        } else {
            window.negated()
        }
    }

    fn solve_node(
        &mut self,
        board: Board,
        window: Window,
        empties: &mut [u8],
    ) -> Result<Score, TimeUp> {
        if let [square] = *empties {
            return Ok(self.last_square(board, square));
        }
        if empties.len() > 2 {
            self.clock.check_time()?;
        }
        if let Some(score) = self.try_empties(board, window, empties)? {
            return Ok(score);
        }
        let reply = self.try_empties(board.passed(), self.hand_down(window), empties)?;
        Ok(reply.map_or(board.final_lead(), |score| -score))
    }

    /// The mover's score, or `None` if there is no move.
    #[inline]
    fn try_empties(
        &mut self,
        board: Board,
        mut window: Window,
        empties: &mut [u8],
    ) -> Result<Option<Score>, TimeUp> {
        let price = if empties.len() > 2 {
            work::SHALLOW_MOVE
        } else {
            work::MOVE_OF_TWO
        };
        let mut has_moved = false;
        for place in 0..empties.len() {
            let square = empties[place];
            let Some(flips) = self.flip_discs(board, square) else {
                continue;
            };
            self.count_node();
            self.clock
                .charge(price + work::MOVE_FLIP * flips.count_ones());
            has_moved = true;
            // The child's list starts one further on; the first square fills the played one's place.
            empties[place] = empties[0];
            let child = board.played(square, flips);
            let score = -self.solve_node(child, self.hand_down(window), &mut empties[1..])?;
            empties[place] = square;
            window.alpha = window.alpha.max(score);
            if window.is_shut() {
                break;
            }
        }
        Ok(has_moved.then_some(window.alpha))
    }

    /// One square is left, so its flips need only be counted.
    fn last_square(&mut self, board: Board, square: u8) -> Score {
        for (player, sign) in [(board, 1), (board.passed(), -1)] {
            if let Some(flips) = self.count_flips(player, square) {
                self.count_node();
                return -sign * player.played(square, flips).final_lead();
            }
        }
        board.final_lead()
    }
}
