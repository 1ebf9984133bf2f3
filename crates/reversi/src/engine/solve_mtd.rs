//! The 128K's exact endgame solver: MTD(f). It only ever asks whether a score reaches a threshold,
//! and a transposition table saves it from doing the same work for the next question.

use super::board::Board;
use super::moves::{MadeMove, Searcher};
use super::solve::Variation;
use super::solve_shallow::SHALLOW_EMPTIES;
use super::transpositions::{Hash, Table};
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

/// A bound on a score, and the move that reached the threshold.
type Bound = (Score, Option<u8>);

/// Closes in on a score from a guess. The result is only a bound if it is outside the window.
fn mtd(
    mut window: Window,
    mut guess: Score,
    mut test: impl FnMut(Score) -> Result<Score, TimeUp>,
) -> Result<Score, TimeUp> {
    while !window.is_shut() {
        let threshold = guess.clamp(window.alpha + 1, window.beta);
        guess = test(threshold)?;
        if guess >= threshold {
            window.alpha = guess;
        } else {
            window.beta = guess;
        }
    }
    Ok(guess)
}

fn hash_move(searcher: &mut Searcher, hash: Hash, made: MadeMove) -> Hash {
    searcher
        .clock
        .charge(work::HASH_MOVE + work::HASH_FLIP * made.flips.count_ones());
    hash.after(made)
}

pub(super) struct MtdSolver {
    table: Table,
    /// The root's score, by the search.
    guess: Score,
}

impl MtdSolver {
    /// `estimate` is in the search's half discs.
    pub(super) fn new(searcher: &mut Searcher, estimate: Score) -> Self {
        searcher.clock.charge(work::TABLE_CLEAR);
        Self {
            table: Table::new(),
            guess: estimate >> 1,
        }
    }

    /// Solves a root of more than `SHALLOW_EMPTIES`. `best` is tried first, and changes as soon
    /// as a better move is proved.
    pub(super) fn solve_root(
        &mut self,
        searcher: &mut Searcher,
        board: Board,
        window: Window,
        best: &mut u8,
    ) -> Result<Score, TimeUp> {
        mtd(window, self.guess, |threshold| {
            let (score, better) =
                self.test_moves(searcher, board, Hash::default(), threshold, Some(*best))?;
            *best = better.unwrap_or(*best);
            Ok(score)
        })
    }

    /// Solves the position after a move of the root, from the side of the player who made it.
    pub(super) fn solve_child(
        &mut self,
        searcher: &mut Searcher,
        child: Board,
        window: Window,
    ) -> Result<Score, TimeUp> {
        searcher.clock.charge(work::TABLE_CLEAR);
        self.table = Table::new();
        mtd(window, self.guess, |threshold| {
            self.test_child(searcher, child, Hash::default(), threshold)
        })
    }

    /// The best line from a root that `solve_root` has solved exactly, as far as the table has it.
    pub(super) fn variation(
        &self,
        searcher: &mut Searcher,
        mut board: Board,
        mut score: Score,
        best: u8,
    ) -> Variation {
        let (mut pv, mut hash, mut next) = (Variation::new(), Hash::default(), Some(best));
        while let Some(made) = next.and_then(|square| searcher.make_move(board, square)) {
            pv.push(made.square);
            (board, hash, score) = (made.board, hash_move(searcher, hash, made), -score);
            searcher.clock.charge(work::TABLE_READ);
            let entry = self.table.read(hash, board.empty().count_ones());
            next = entry.best.filter(|_| entry.lower == score);
        }
        pv
    }

    fn test_child(
        &mut self,
        searcher: &mut Searcher,
        child: Board,
        hash: Hash,
        threshold: Score,
    ) -> Result<Score, TimeUp> {
        Ok(-self.test(searcher, child, hash, 1 - threshold)?)
    }

    /// A lower bound on the mover's score if that reaches the threshold, and else an upper bound.
    fn test(
        &mut self,
        searcher: &mut Searcher,
        board: Board,
        hash: Hash,
        threshold: Score,
    ) -> Result<Score, TimeUp> {
        searcher.clock.check_time()?;
        let empties = board.empty().count_ones();
        if empties == 0 {
            return Ok(board.final_lead());
        }
        searcher.clock.charge(work::TABLE_READ);
        let mut entry = self.table.read(hash, empties);
        if entry.lower >= threshold {
            return Ok(entry.lower);
        }
        if entry.upper < threshold {
            return Ok(entry.upper);
        }
        let (score, best) = if empties <= SHALLOW_EMPTIES {
            (
                searcher.solve_shallow(board, Window::new(-INFINITY, threshold))?,
                None,
            )
        } else {
            self.test_moves(searcher, board, hash, threshold, entry.best)?
        };
        if score >= threshold {
            (entry.lower, entry.best) = (score, best);
        } else {
            entry.upper = score;
        }
        searcher.clock.charge(work::TABLE_WRITE);
        self.table.write(entry);
        Ok(score)
    }

    /// Tries the hash move before spending anything on sorting the others.
    fn test_moves(
        &mut self,
        searcher: &mut Searcher,
        board: Board,
        hash: Hash,
        threshold: Score,
        first: Option<u8>,
    ) -> Result<Bound, TimeUp> {
        let mut score = -INFINITY;
        let mut reaches = |searcher: &mut Searcher, square: u8| {
            if let Some(made) = searcher.make_move(board, square) {
                let hash = hash_move(searcher, hash, made);
                let test = |searcher: &mut Searcher| {
                    self.test_child(searcher, made.board, hash, threshold)
                };
                score = score.max(searcher.with_move(made, test)?);
            }
            Ok(score >= threshold)
        };
        if let Some(square) = first
            && reaches(searcher, square)?
        {
            return Ok((score, first));
        }
        let sorted = searcher.solve_sort(board);
        for &square in sorted.iter().filter(|&&square| Some(square) != first) {
            if reaches(searcher, square)? {
                return Ok((score, Some(square)));
            }
        }
        if !sorted.is_empty() {
            return Ok((score, None));
        }
        if !searcher.solve_can_pass(board) {
            return Ok((board.final_lead(), None));
        }
        let pass = |searcher: &mut Searcher| {
            self.test_child(searcher, board.passed(), hash.passed(), threshold)
        };
        Ok((searcher.after_turn(pass)?, None))
    }
}
