//! The reference engine: the same search and evaluation as the Z80's, written to be read.
//!
//! It gives the Z80's move, score and node count for any position and level. Its parts have the
//! names of the files in `z80src/reversi/engine`, and so have their routines.

pub(crate) mod board;
pub(crate) mod book;
pub(crate) mod evaluate;
mod hash_moves;
mod levels;
mod margins;
mod moves;
mod order;
pub(crate) mod patterns;
mod root;
mod search;
mod search_table;
mod solve;
mod solve_mtd;
mod solve_order;
mod solve_shallow;
mod solved;
mod tables;
mod task;
mod transpositions;
pub(crate) mod weights;
mod work;

use std::sync::Arc;

use crate::{Move, Position, Square};
use board::Board;
pub use levels::{LEVEL_CAP_SECONDS, LEVELS, cap_seconds};
use solved::Solved;
pub use tables::{FILES, Tables, TablesError};
use task::{Goal, Task};

/// The unit of every reported score.
pub const SCORE_PER_DISC: i16 = 4;

/// The mover's lead: in half discs for the search, and in whole ones for the solver.
type Score = i16;

/// Beyond every score. The Z80 keeps scores in one byte.
const INFINITY: Score = 127;

/// Only scores between alpha and beta matter.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

impl Window {
    fn new(alpha: Score, beta: Score) -> Self {
        Self { alpha, beta }
    }

    /// Asks only whether a score is above `alpha`.
    fn null(alpha: Score) -> Self {
        Self::new(alpha, alpha + 1)
    }

    /// As the other player sees it.
    fn negated(self) -> Self {
        Self::new(-self.beta, -self.alpha)
    }

    /// Whether alpha has risen to a cut-off.
    fn is_shut(self) -> bool {
        self.alpha >= self.beta
    }
}

/// How to choose a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// 0 to 10, or 11 to 14 for full strength in 2, 5, 10 or 20 seconds. Anything higher is 10.
    pub level: u8,
    /// Whether to play from the opening book.
    pub book: bool,
    /// Asks for a true score: no book, no shortcut for a forced move or pass, and no holding back.
    pub analyse: bool,
    /// Picks among nearly equal moves; 0 for no variety.
    pub seed: u16,
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The search's opinion.
    Estimate,
    /// Its sign is proved.
    Outcome,
    /// The final lead with perfect play.
    Exact,
    /// The move comes from the book, or fills the centre of a classic game. The score is 0.
    Book,
    /// There was only one move. The score is 0.
    Forced,
}

/// The engine's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// `None` if the game is over.
    pub choice: Option<Move>,
    /// The lead of the side to move, in [`SCORE_PER_DISC`] units a disc.
    pub score: i16,
    /// In plies; the number of empty squares for a solved position.
    pub depth: u8,
    /// How far the score can be trusted.
    pub verdict: Verdict,
    /// How many moves the search made.
    pub nodes: u32,
}

impl Report {
    fn unsearched(choice: Option<Move>, verdict: Verdict) -> Self {
        Self {
            choice,
            score: 0,
            depth: 0,
            verdict,
            nodes: 0,
        }
    }
}

/// The engine, with what it carries from move to move.
#[derive(Clone)]
pub struct Engine {
    tables: Arc<Tables>,
    solved: Option<Solved>,
}

impl Engine {
    /// An engine at the start of a game.
    pub fn new(tables: Arc<Tables>) -> Self {
        Self {
            tables,
            solved: None,
        }
    }

    /// Forgets the solved ending, which is all that carries from move to move.
    pub fn new_game(&mut self) {
        self.solved = None;
    }

    /// Chooses a move.
    pub fn think(&mut self, position: &Position, settings: &Settings) -> Report {
        let goal = if settings.analyse {
            Goal::Analyse
        } else {
            Goal::Play
        };
        self.answer(goal, position, settings).0
    }

    /// Scores every legal move, deeper and deeper until the level's time is up. The scores come
    /// in the order of their squares.
    pub fn score_moves(
        &mut self,
        position: &Position,
        settings: &Settings,
    ) -> (Report, Vec<(Square, i16)>) {
        let (report, mut scores) = self.answer(Goal::ScoreMoves, position, settings);
        scores.sort_unstable();
        (report, scores)
    }

    /// Solves exactly, however long it takes. Beyond 24 empties it thinks at level 10 instead,
    /// and the verdict says so.
    pub fn solve(&mut self, position: &Position) -> Report {
        self.answer(Goal::Solve, position, &Settings::default()).0
    }

    /// The mover's score by a search to a fixed depth, however long that takes, and its move.
    /// The depth may be beyond any level's. One that reaches the end of the game solves it.
    pub fn think_to_depth(&self, position: &Position, depth: u8) -> Report {
        let (task, board) = (Task::to_depth(position, depth), Board::of(position));
        match position.legal_moves() {
            0 if position.is_over() => self.clone().solve(position),
            0 => root::think_after_pass(&self.tables, board, task).report,
            _ => root::think(&self.tables, board, task).report,
        }
    }

    /// The moves that the opening books have for a position at full strength.
    pub fn book_moves(&self, position: &Position) -> Vec<Square> {
        self.tables.book_moves(position, true)
    }

    fn answer(
        &mut self,
        goal: Goal,
        position: &Position,
        settings: &Settings,
    ) -> (Report, Vec<(Square, i16)>) {
        let mut task = Task::new(goal, position, settings, self.tables.is_128k());
        if let Some(report) = self.answer_at_once(&mut task, position, settings.book) {
            let moves = Square::all_in(position.legal_moves());
            return (report, moves.map(|square| (square, 0)).collect());
        }
        let board = Board::of(position);
        let result = if position.must_pass() {
            root::think_after_pass(&self.tables, board, task)
        } else {
            root::think(&self.tables, board, task)
        };
        if let Some(pv) = result.pv {
            self.solved = Some(Solved {
                position: *position,
                score: result.report.score,
                pv,
            });
        }
        (result.report, result.scores)
    }

    /// The answers that need no search.
    fn answer_at_once(&self, task: &mut Task, position: &Position, book: bool) -> Option<Report> {
        let mut moves = Square::all_in(position.legal_moves());
        let offers = if position.is_filling_centre() {
            moves.clone().collect()
        } else if book && task.goal == Goal::Play {
            let is_full_strength = task.level.depth == search::MAX_DEPTH;
            if is_full_strength && self.tables.is_128k() {
                task.pay_for_large_book();
            }
            self.tables.book_moves(position, is_full_strength)
        } else {
            Vec::new()
        };
        if let Some(square) = offers.into_iter().min_by_key(|_| task.next_random()) {
            return Some(Report::unsearched(Some(Move::Place(square)), Verdict::Book));
        }
        if matches!(task.goal, Goal::Play | Goal::Analyse)
            && task.can_solve(0)
            && let Some(report) = self
                .solved
                .as_ref()
                .and_then(|solved| solved.recall(position))
        {
            return Some(report);
        }
        let forced = |choice| Some(Report::unsearched(Some(choice), Verdict::Forced));
        match (moves.next(), moves.next()) {
            (None, _) if position.is_over() => Some(Report {
                score: Board::of(position).final_lead() * SCORE_PER_DISC,
                depth: task.empties(),
                ..Report::unsearched(None, Verdict::Exact)
            }),
            (None, _) if task.goal == Goal::Play => forced(Move::Pass),
            (Some(only), None) if task.goal == Goal::Play => forced(Move::Place(only)),
            _ => None,
        }
    }
}
