//! The root of the search: deepening, handing over to the solver, and what to report.

use super::board::Board;
use super::margins::Prior;
use super::moves::{MadeMove, Searcher};
use super::order::{List, Sorted};
use super::search::Arrival;
use super::solve::{SOLVER_HEAD_START, Variation};
use super::solve_mtd::MtdSolver;
use super::solve_shallow::SHALLOW_EMPTIES;
use super::tables::Tables;
use super::task::{Goal, Task};
use super::work::{Clock, TimeUp};
use super::{INFINITY, Report, SCORE_PER_DISC, Score, Verdict, Window};
use crate::{Move, Square};

/// An exact score costs about one empty more than an outcome, and a score for every move two.
const EXACT_MARGIN: u8 = 1;
const ALL_EXACT_MARGIN: u8 = 2;

/// No new depth starts after so many quarters of the time, as it would not get past its first
/// move; or after fewer, if the solver is to follow.
const SEARCHING_QUARTERS: u8 = 3;
const SOLVING_QUARTERS: u8 = 1;

/// The widest window of a deep search, in half discs.
const ASPIRATION: Score = 5;
const ANY_WIDTH: Score = 255;

const WIPE_OUT: Score = 64;

/// How one iteration over the moves values them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Search { depth: u8 },
    Solve,
}

impl Method {
    /// A score in the caller's units.
    fn scale(self, score: Score) -> i16 {
        match self {
            Self::Search { .. } => score * SCORE_PER_DISC / 2,
            Self::Solve => score * SCORE_PER_DISC,
        }
    }
}

/// What a search has found so far. It is kept up to date, so running out of time loses nothing.
pub(super) struct SearchResult {
    pub(super) report: Report,
    /// For `Goal::ScoreMoves`.
    pub(super) scores: Vec<(Square, i16)>,
    /// The principal variation, once the position is solved exactly.
    pub(super) pv: Option<Variation>,
}

struct Root<'a> {
    task: Task,
    board: Board,
    /// Best first.
    moves: List,
    /// By square: the search prefers a move by this much at random.
    bonuses: [Score; 64],
    /// The solver's principal variation so far.
    pv: Variation,
    /// The last depth's best score.
    estimate: Score,
    /// Of the widest window to use.
    width: Score,
    /// At the position after the move in hand.
    arrival: Arrival,
    mtd: Option<MtdSolver>,
    result: &'a mut SearchResult,
}

/// Searches a position in which the mover has a move.
pub(super) fn think(tables: &Tables, board: Board, mut task: Task) -> SearchResult {
    let mut searcher = Searcher::new(tables, board, Clock::new(task.level.budget));
    let sorted = searcher.order_moves(board, Window::new(-INFINITY, INFINITY), 0);
    let sorted = sorted.unwrap_or(Sorted::EMPTY);
    let mut bonuses = [0; 64];
    for &square in sorted.squares.iter() {
        bonuses[usize::from(square)] = (task.next_random() & task.level.noise).into();
    }
    let report = Report::unsearched(None, Verdict::Estimate);
    let mut result = SearchResult {
        report,
        scores: Vec::new(),
        pv: None,
    };
    let mut root = Root {
        task,
        board,
        moves: sorted.squares,
        bonuses,
        pv: Variation::new(),
        estimate: 0,
        width: ANY_WIDTH,
        arrival: Arrival::default(),
        mtd: None,
        result: &mut result,
    };
    let first_scores = sorted.keys.map(|key| -key);
    root.report_all(
        &first_scores[..sorted.squares.len()],
        Method::Search { depth: 1 },
    );
    let (Ok(()) | Err(TimeUp)) = root.deepen_and_solve(&mut searcher);
    result.report.nodes = searcher.nodes;
    result
}

/// The score of a forced pass is that of the opponent's best reply.
pub(super) fn think_after_pass(tables: &Tables, board: Board, mut task: Task) -> SearchResult {
    if task.goal == Goal::ScoreMoves {
        task.goal = Goal::Analyse;
    }
    let mut result = think(tables, board.passed(), task);
    result.report.choice = Some(Move::Pass);
    result.report.score = -result.report.score;
    result.scores.clear();
    result
}

impl Root<'_> {
    fn deepen_and_solve(&mut self, searcher: &mut Searcher) -> Result<(), TimeUp> {
        let goal = self.task.goal;
        let will_solve = self.task.can_solve(if goal == Goal::ScoreMoves {
            ALL_EXACT_MARGIN
        } else {
            0
        });
        let mut deepest = self.task.level.depth;
        if will_solve {
            deepest = deepest.min(self.task.empties().saturating_sub(SOLVER_HEAD_START).max(1));
        }
        let quarters = if will_solve {
            SOLVING_QUARTERS
        } else {
            SEARCHING_QUARTERS
        };
        let mut depth = 0;
        loop {
            // An even depth is the better buy: most lines then end with a single refutation.
            depth = deepest.min(depth + 2);
            self.search(searcher, depth)?;
            if depth == deepest || searcher.clock.has_used(quarters) {
                break;
            }
        }
        if !will_solve {
            return Ok(());
        }

        self.mtd = searcher
            .is_128k
            .then(|| MtdSolver::new(searcher, self.estimate));
        let mut window = Window::new(-WIPE_OUT, WIPE_OUT);
        if matches!(goal, Goal::Play | Goal::Analyse) {
            // Win, draw or loss first, as that is what matters and costs far less.
            let outcome = self.solve(searcher, Window::new(-1, 1))?.signum();
            if outcome == 0 {
                self.report_exact(0);
                return Ok(());
            }
            self.report_outcome(outcome);
            if !self.task.can_solve(EXACT_MARGIN) {
                return Ok(());
            }
            *if outcome > 0 {
                &mut window.alpha
            } else {
                &mut window.beta
            } = 0;
        }
        let score = self.solve(searcher, window)?;
        self.report_exact(score);
        Ok(())
    }

    /// Searches each move. Narrow windows are far cheaper, so it starts just under the last
    /// depth's score, and goes lower only if no move beats that.
    fn search(&mut self, searcher: &mut Searcher, depth: u8) -> Result<(), TimeUp> {
        let method = Method::Search { depth };
        if depth < 3 || self.task.goal == Goal::ScoreMoves {
            self.estimate = self.iterate(searcher, method, Window::new(-INFINITY, INFINITY))?;
            return Ok(());
        }
        self.width = ASPIRATION;
        let mut alpha = self.estimate + 1;
        loop {
            alpha = (alpha + 1 - ASPIRATION).max(-INFINITY);
            self.estimate = self.iterate(searcher, method, Window::new(alpha, INFINITY))?;
            if self.estimate > alpha {
                self.width = ANY_WIDTH;
                return Ok(());
            }
        }
    }

    /// The 128K's solver takes the root as a whole, unless it is to score every move.
    fn solve(&mut self, searcher: &mut Searcher, window: Window) -> Result<Score, TimeUp> {
        let is_whole =
            self.task.goal != Goal::ScoreMoves && u32::from(self.task.empties()) > SHALLOW_EMPTIES;
        let Some(mtd) = self.mtd.as_mut().filter(|_| is_whole) else {
            return self.iterate(searcher, Method::Solve, window);
        };
        let best = &mut self.moves[0];
        let score = mtd.solve_root(searcher, self.board, window, best);
        self.result.report.choice = Square::new(*best).map(Move::Place);
        let score = score?;
        self.pv = mtd.variation(searcher, self.board, score, *best);
        Ok(score)
    }

    /// Values each move, and gives the best score.
    fn iterate(
        &mut self,
        searcher: &mut Searcher,
        method: Method,
        mut window: Window,
    ) -> Result<Score, TimeUp> {
        self.pv.clear();
        let (mut has_best, mut scores) = (false, Vec::new());
        let moves = self.moves;
        for (&square, rank) in moves.iter().zip(0..) {
            let Some(made) = searcher.make_move(self.board, square) else {
                continue;
            };
            self.arrival = Arrival::at(searcher.hash_after(0, made));
            self.arrival.prior.rank = rank;
            searcher.with_patterns(made, |searcher| {
                if self.task.goal == Goal::ScoreMoves {
                    scores.push(self.child_score(searcher, made, method, window)?.0);
                } else {
                    has_best |= self.try_move(searcher, made, method, &mut window, has_best)?;
                }
                Ok(())
            })?;
            if window.is_shut() {
                break;
            }
        }
        if self.task.goal == Goal::ScoreMoves {
            return Ok(self.report_all(&scores, method));
        }
        Ok(window.alpha)
    }

    /// Adopts a move if, with its bonus, it beats alpha. Once there is a best move, a null window
    /// asks just that, and the move is adopted even before its score is known.
    fn try_move(
        &mut self,
        searcher: &mut Searcher,
        made: MadeMove,
        method: Method,
        best: &mut Window,
        has_best: bool,
    ) -> Result<bool, TimeUp> {
        let bonus = if method == Method::Solve {
            0
        } else {
            self.bonuses[usize::from(made.square)]
        };
        let mut alpha = (best.alpha - bonus).max(-INFINITY);
        let (mut width, mut is_adopted) = (if has_best { 1 } else { self.width }, false);
        loop {
            let window = Window::new(alpha, best.beta.min(alpha + width));
            let (score, pv) = self.child_score(searcher, made, method, window)?;
            if score <= alpha {
                return Ok(is_adopted);
            }
            (alpha, width, is_adopted) = (score.min(window.beta), self.width, true);
            best.alpha = (alpha + bonus).min(INFINITY - 1);
            self.moves.move_to_front(made.square, &mut searcher.clock);
            self.arrival.prior = Prior::default();
            self.pv = [&[made.square], &pv[..]].concat();
            self.report_move(made.square, alpha, method);
            if score < window.beta || window.beta == best.beta {
                return Ok(true);
            }
        }
    }

    /// The score of a move that has been made, and the solver's principal variation after it.
    fn child_score(
        &mut self,
        searcher: &mut Searcher,
        made: MadeMove,
        method: Method,
        window: Window,
    ) -> Result<(Score, Variation), TimeUp> {
        let score = match (method, &mut self.mtd) {
            (Method::Search { depth }, _) => {
                searcher.search_child(made.board, window, depth - 1, self.arrival)?
            }
            (Method::Solve, Some(mtd)) => mtd.solve_child(searcher, made.board, window)?,
            (Method::Solve, None) => return searcher.solve_child(made.board, window),
        };
        Ok((score, Variation::new()))
    }

    /// The solver's score is not reported until its iteration has ended.
    fn report_move(&mut self, square: u8, score: Score, method: Method) {
        let report = &mut self.result.report;
        report.choice = Square::new(square).map(Move::Place);
        if let Method::Search { depth } = method {
            (report.score, report.depth) = (method.scale(score), depth);
        }
    }

    /// Reports a score for each of the moves, and the first of the best. Gives that score.
    fn report_all(&mut self, scores: &[Score], method: Method) -> Score {
        let mut best = -INFINITY;
        self.result.scores.clear();
        let moves = self.moves;
        for (&square, &score) in moves.iter().zip(scores) {
            self.result
                .scores
                .extend(Square::new(square).zip(Some(method.scale(score))));
            if score > best {
                best = score;
                self.report_move(square, score, method);
            }
        }
        best
    }

    /// A win or a loss is proved. The estimate stands if its sign was right.
    fn report_outcome(&mut self, outcome: Score) {
        let report = &mut self.result.report;
        if report.score.signum() != outcome {
            report.score = Method::Solve.scale(2 * outcome);
        }
        (report.depth, report.verdict) = (self.task.empties(), Verdict::Outcome);
    }

    fn report_exact(&mut self, score: Score) {
        let report = &mut self.result.report;
        report.score = Method::Solve.scale(score);
        (report.depth, report.verdict) = (self.task.empties(), Verdict::Exact);
        if self.task.goal != Goal::ScoreMoves {
            self.result.pv = Some(std::mem::take(&mut self.pv));
        }
    }
}
