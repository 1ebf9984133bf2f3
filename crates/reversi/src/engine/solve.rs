//! The exact endgame solver. Scores are whole discs.

use super::board::Board;
use super::moves::{MadeMove, Searcher};
use super::order::{List, Sorted};
use super::search::Path;
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

/// The Z80 has frames for no more.
pub(super) const MAX_EMPTIES: u8 = 24;

/// Before solving `n` empties, search `n - 7` deep.
pub(super) const SOLVER_HEAD_START: u8 = 7;
/// Enough only for win, draw or loss.
const NARROW_WINDOW: Score = 2;

/// From here down, `solve_shallow` takes over.
const SHALLOW_EMPTIES: usize = 7;
/// From here up, the evaluation helps to sort.
const EVALUATED_EMPTIES: usize = 11;

const EVEN_QUARTER_KEY: Score = 2;
const REPLY_KEY: Score = 4;
const ILLEGAL_KEY: Score = 255;

/// The best moves from a position, without passes, until `solve_shallow` would take over.
pub(super) type Variation = Vec<u8>;

/// A move in a quarter of the board with an odd number of empties tends to be the last there, so
/// the others wait.
fn in_even_quarter(empties: &[u8]) -> impl Fn(u8) -> bool + use<> {
    let quarter = |square: u8| 1 << (square % 8 / 4 + square / 32 * 2);
    let parity: u8 = empties.iter().fold(0, |odd, &square| odd ^ quarter(square));
    move |square| parity & quarter(square) == 0
}

impl Searcher<'_> {
    /// Solves the position after a move or a pass, from the side of the player who made it.
    pub(super) fn solve_child(
        &mut self,
        child: Board,
        window: Window,
        squares: &[u8],
    ) -> Result<(Score, Variation), TimeUp> {
        let (score, pv) = self.solve(child, window.negated(), squares)?;
        Ok((-score, pv))
    }

    /// The score is only a bound if it is outside the window. `squares` holds the empty ones.
    fn solve(
        &mut self,
        board: Board,
        mut window: Window,
        squares: &[u8],
    ) -> Result<(Score, Variation), TimeUp> {
        self.clock.check_time()?;
        let mut pv = Variation::new();
        if board.empty() == 0 {
            return Ok((board.final_lead(), pv));
        }
        let mut empties: List = squares
            .iter()
            .copied()
            .filter(|&square| board.is_empty(square))
            .collect();
        if empties.len() <= SHALLOW_EMPTIES {
            self.clock.charge(work::SHALLOW_START);
            let in_even_quarter = in_even_quarter(&empties);
            empties.sort_by_key(|&square| in_even_quarter(square));
            return Ok((self.solve_shallow(board, window, &mut empties)?, pv));
        }
        let (mut sorted, legal) = self.solve_sort(board, &empties);
        if legal == 0 {
            if self.count_moves(board.passed(), &sorted) == 0 {
                return Ok((board.final_lead(), pv));
            }
            return self
                .after_turn(|searcher| searcher.solve_child(board.passed(), window, &sorted));
        }
        if sorted.len() >= EVALUATED_EMPTIES && window.beta - window.alpha > NARROW_WINDOW {
            self.solve_order_by_search(board, &mut sorted)?;
        }
        for &square in &sorted[..legal] {
            let Some(made) = self.make_move(board, square) else {
                continue;
            };
            let has_best = !pv.is_empty();
            let mut solve_move =
                |searcher: &mut Self| searcher.solve_move(made, &mut window, has_best, &sorted);
            let better = if sorted.len() > EVALUATED_EMPTIES {
                self.with_patterns(made, solve_move)?
            } else {
                solve_move(self)?
            };
            if let Some(rest) = better {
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
        let empties = sorted.len() as u8;
        let (window, depth) = (
            Window::new(-INFINITY, INFINITY),
            empties - SOLVER_HEAD_START,
        );
        if let (_, Some(square)) = self.search(board, window, depth, Path(empties.into()))? {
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
        squares: &[u8],
    ) -> Result<Option<Variation>, TimeUp> {
        if has_best {
            if self
                .solve_child(made.board, Window::null(window.alpha), squares)?
                .0
                <= window.alpha
            {
                return Ok(None);
            }
            window.alpha += 1;
            if window.is_shut() {
                return Ok(None);
            }
        }
        let (score, pv) = self.solve_child(made.board, *window, squares)?;
        if score <= window.alpha {
            return Ok(None);
        }
        window.alpha = score;
        Ok(Some(pv))
    }

    /// Sorts the empty squares, fewest replies first and then by parity, and counts the legal
    /// ones. The others go last.
    fn solve_sort(&mut self, board: Board, empties: &[u8]) -> (List, usize) {
        let is_evaluated = empties.len() >= EVALUATED_EMPTIES;
        if is_evaluated {
            self.view_as_opponent();
        }
        let in_even_quarter = in_even_quarter(empties);
        let (mut sorted, mut legal) = (Sorted::EMPTY, 0);
        for &square in empties {
            self.clock.charge(work::SOLVE_SQUARE);
            let mut key = ILLEGAL_KEY;
            if let Some(made) = self.make_move(board, square) {
                legal += 1;
                key = EVEN_QUARTER_KEY * Score::from(in_even_quarter(square));
                if is_evaluated {
                    key += (self.with_patterns(made, Self::evaluate_for_mover) + 128) / 2;
                }
                key += REPLY_KEY * self.count_moves(made.board, empties);
            }
            sorted.insert(square, key, &mut self.clock);
        }
        (sorted.squares, legal)
    }

    /// The last few empties, where nearly all the nodes are: plain alpha-beta.
    fn solve_shallow(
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
        let reply = self.try_empties(board.passed(), window.negated(), empties)?;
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
            let score = -self.solve_shallow(child, window.negated(), &mut empties[1..])?;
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
