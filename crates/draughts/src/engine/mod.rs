//! The reference engine. It makes the same moves on the board, in the same order, as the Z80
//! engine in `z80src/draughts/engine`, whose routines mostly have the same names.
//!
//! `root` deepens the search and `judge` decides on a huff. `pv_search` finds exact scores along
//! the principal variation, and `scout`, where nearly all the time goes, only says whether a score
//! reaches a bound. `work` is the clock. Nothing carries over from one search to the next.

mod book;
mod evaluate;
mod judge;
mod node;
mod order;
pub(crate) mod patterns;
mod pv_search;
mod root;
mod scores;
mod scout;
mod transposition;
mod weights;
mod work;

use crate::game::Game;
use crate::moves::Move;
use crate::square::Square;

pub use book::Book;
pub(crate) use evaluate::home_index;
pub(crate) use weights::{ENDING, PHASES, Phase, phase_of};
pub use weights::{TablesError, Weights};
pub(crate) use work::Limits;

/// The levels that are known by a number. The next four play at full strength in 2, 5, 10 and
/// 20 seconds.
pub const LEVELS: std::ops::RangeInclusive<u8> = 1..=8;

/// A game that ends in `n` half moves scores this less `n` for the winner. A man is about 100.
pub const SCORE_WIN: i16 = 10_000;
/// Scores beyond this, either way, are proved wins and losses.
pub const SCORE_DECISIVE: i16 = 9_900;
const SCORE_INFINITE: i16 = SCORE_WIN + 1;

fn is_decisive(score: i16) -> bool {
    score.abs() > SCORE_DECISIVE
}

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// One of the [`LEVELS`], or a timed level. Anything else counts as the lowest or highest.
    pub level: u8,
    /// 0 for no variety; anything else picks among nearly equal moves.
    pub seed: u16,
}

/// The most emulated seconds that the game may take over a move at a level.
pub fn cap_seconds(level: u8) -> u32 {
    [1, 2, 4, 10, 25, 60, 150, 300, 2, 5, 10, 20][level_index(level)]
}

fn level_index(level: u8) -> usize {
    let is_known = level <= LEVELS.end() + 4;
    usize::from(if is_known { level } else { *LEVELS.end() }).saturating_sub(1)
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report<Choice> {
    /// What it chose.
    pub choice: Choice,
    /// The score for the side that chose.
    pub score: i16,
    /// The depth of the search that gave the score, or 0 if there was none.
    pub depth: u8,
    /// Moves made on the board.
    pub nodes: u32,
}

impl<Choice> Report<Choice> {
    /// The same report, with its choice in another form.
    pub fn map<Other>(self, change: impl FnOnce(Choice) -> Other) -> Report<Other> {
        Report {
            choice: change(self.choice),
            score: self.score,
            depth: self.depth,
            nodes: self.nodes,
        }
    }
}

/// What to do about a jump left untaken or unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// Have the jump made.
    Insist,
    /// Let the move stand.
    LetGo,
    /// Let the move stand, and take off the piece on this square.
    Huff(Square),
}

/// The engine, with the weights of its evaluation and its opening book.
#[derive(Clone)]
pub struct Engine {
    weights: Weights,
    book: Book,
    table_pairs: usize,
}

impl Engine {
    /// An engine that evaluates with these weights.
    pub fn new(weights: Weights) -> Self {
        Self {
            weights,
            book: Book::default(),
            table_pairs: transposition::PAIRS,
        }
    }

    /// The same engine with the 128K's transposition table.
    #[must_use]
    pub fn with_large_table(mut self) -> Self {
        self.table_pairs = transposition::PAIRS_128;
        self
    }

    /// The same engine with an opening book.
    #[must_use]
    pub fn with_book(self, book: Book) -> Self {
        Self { book, ..self }
    }

    /// As [`Engine::think`], but a position in the book is not searched.
    pub fn think_with_book(&self, game: &Game, settings: Settings) -> Report<Option<Move>> {
        let book_move = self.book.choose(game.position(), settings.seed);
        node::Search::new(self, game, Limits::of(settings)).think(settings.seed, book_move)
    }

    /// Chooses a move, or `None` if there is none. A single legal move is not searched.
    pub fn think(&self, game: &Game, settings: Settings) -> Report<Option<Move>> {
        self.think_within(game, Limits::of(settings), settings.seed)
    }

    /// Chooses what the opponent should do about one of the side to move's
    /// [offences](crate::Position::offences).
    pub fn judge(&self, game: &Game, offence: &Move, settings: Settings) -> Report<Ruling> {
        node::Search::new(self, game, Limits::of(settings)).judge(offence)
    }

    /// Scores every legal move, in the order of their list. The report has the first of the best.
    pub fn score_moves(&self, game: &Game, level: u8) -> (Report<Option<Move>>, Vec<i16>) {
        self.score_moves_within(game, Limits::of(Settings { level, seed: 0 }))
    }

    pub(crate) fn score_moves_within(
        &self,
        game: &Game,
        limits: Limits,
    ) -> (Report<Option<Move>>, Vec<i16>) {
        node::Search::new(self, game, limits).score_moves()
    }

    pub(crate) fn think_within(
        &self,
        game: &Game,
        limits: Limits,
        seed: u16,
    ) -> Report<Option<Move>> {
        node::Search::new(self, game, limits).think(seed, None)
    }
}
