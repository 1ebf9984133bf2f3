//! Making, evaluating and ordering moves, each at its price in work.

use super::board::Board;
use super::evaluate::Indices;
use super::hash_moves::HashMoves;
use super::margins::Margins;
use super::order::{List, Sorted};
use super::search::Memory;
use super::search_table::SearchTable;
use super::tables::Tables;
use super::weights::Weights;
use super::work::{self, Clock, PatternPrices};
use super::{Score, Window};

/// All that one search keeps beside the board.
pub(super) struct Searcher<'a> {
    weights: &'a Weights,
    indices: Indices,
    prices: PatternPrices,
    mover_is_viewer: bool,
    pub(super) is_128k: bool,
    pub(super) clock: Clock,
    pub(super) nodes: u32,
    /// The root's empty squares.
    pub(super) empties: List,
    /// Killer moves: those squares again for the even and the odd depths, with the latest best
    /// move first.
    pub(super) killers: [List; 2],
    pub(super) margins: &'static Margins,
    pub(super) memory: Memory,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(tables: &'a Tables, board: Board, clock: Clock) -> Self {
        let empties = List::of_empties(board);
        let (prices, margins, memory) = if tables.is_128k() {
            let table = Memory::Table(SearchTable::new());
            (PatternPrices::FOR_128K, &Margins::FOR_128K, table)
        } else {
            let moves = Memory::Moves(HashMoves::new(board));
            (PatternPrices::FOR_48K, &Margins::FOR_48K, moves)
        };
        Self {
            weights: tables.weights(),
            is_128k: tables.is_128k(),
            indices: Indices::of(board, tables.weights().layout),
            prices,
            mover_is_viewer: true,
            clock,
            nodes: 0,
            empties,
            killers: [empties; 2],
            margins,
            memory,
        }
    }

    #[inline]
    pub(super) fn count_node(&mut self) {
        self.nodes = self.nodes.wrapping_add(1);
    }

    /// Switches the indices to a viewer, unless they already have it.
    #[inline]
    fn view_as(&mut self, mover: bool) {
        if self.mover_is_viewer != mover {
            self.mover_is_viewer = mover;
            self.indices.switch_sides();
            self.clock.charge(self.prices.switch_sides);
        }
    }

    /// Makes the mover's opponent the viewer, as `evaluate_next_move` needs.
    pub(super) fn view_as_opponent(&mut self) {
        self.view_as(false);
    }

    pub(super) fn evaluate_for_mover(&mut self) -> Score {
        self.view_as(true);
        self.clock.charge(self.prices.evaluate);
        self.indices.evaluate(self.weights)
    }

    /// What a move on an empty square flips, if anything.
    #[inline]
    pub(super) fn flip_discs(&mut self, board: Board, square: u8) -> Option<u64> {
        let rays = board.rays(square);
        self.clock.charge(work::TRY_SQUARE + rays.walked);
        (rays.flips != 0).then_some(rays.flips)
    }

    /// The same, at the price of only counting them.
    #[inline]
    pub(super) fn count_flips(&mut self, board: Board, square: u8) -> Option<u64> {
        let rays = board.rays(square);
        self.clock.charge(work::COUNT_FLIPS + rays.walked);
        (rays.flips != 0).then_some(rays.flips)
    }

    /// How many of these squares are legal moves, a corner counting twice.
    pub(super) fn count_moves(&mut self, board: Board, squares: &[u8]) -> Score {
        let mut count = 0;
        for &square in squares {
            if board.is_empty(square) {
                let worth = if matches!(square, 0 | 7 | 56 | 63) {
                    2
                } else {
                    1
                };
                count += self.count_flips(board, square).map_or(0, |_| worth);
            } else {
                self.clock.charge(work::COUNT_SKIP);
            }
        }
        self.clock.charge(work::COUNT_SKIP);
        count
    }

    /// Makes a move, if it is legal.
    #[inline]
    pub(super) fn make_move(&mut self, board: Board, square: u8) -> Option<MadeMove> {
        if !board.is_empty(square) {
            return None;
        }
        let flips = self.flip_discs(board, square)?;
        self.count_node();
        self.clock
            .charge(work::MOVE + work::MOVE_FLIP * flips.count_ones());
        Some(MadeMove {
            square,
            flips,
            board: board.played(square, flips),
        })
    }

    /// Runs `visit` with the pattern indices updated for a move.
    #[inline]
    pub(super) fn with_patterns<T>(
        &mut self,
        made: MadeMove,
        visit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.update_patterns(made, 1);
        let result = self.after_turn(visit);
        self.update_patterns(made, -1);
        result
    }

    #[inline]
    fn update_patterns(&mut self, made: MadeMove, direction: i16) {
        self.clock
            .charge(self.prices.update + self.prices.update_flip * made.flips.count_ones());
        let sign = if self.mover_is_viewer {
            direction
        } else {
            -direction
        };
        self.indices.play(made.square, made.flips, sign);
    }

    /// Runs `visit` with the other player to move.
    #[inline]
    pub(super) fn after_turn<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.mover_is_viewer ^= true;
        let result = visit(self);
        self.mover_is_viewer ^= true;
        result
    }

    /// The next legal move of a list, and the mover's score after it. The opponent must be the
    /// viewer.
    #[inline]
    pub(super) fn evaluate_next_move(
        &mut self,
        board: Board,
        squares: &mut std::slice::Iter<u8>,
    ) -> Option<(u8, Score)> {
        for &square in squares {
            if !board.is_empty(square) {
                self.clock.charge(work::SKIP);
            } else if let Some(flips) = self.flip_discs(board, square) {
                self.count_node();
                self.clock
                    .charge(self.prices.leaf + self.prices.leaf_flip * flips.count_ones());
                let mut after = self.indices;
                after.play(square, flips, -1);
                return Some((square, -after.evaluate(self.weights)));
            }
        }
        None
    }

    /// The moves whose evaluation beats alpha, best first, up to one that reaches beta; `None` if
    /// there is no legal move. A key is the opponent's score. The best becomes the depth's first
    /// killer.
    pub(super) fn order_moves(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
    ) -> Option<Sorted> {
        self.view_as_opponent();
        self.clock.charge(work::SORT);
        let (mut sorted, mut has_moved) = (Sorted::EMPTY, false);
        let killers = self.killers[usize::from(depth % 2)];
        let mut squares = killers.iter();
        while let Some((square, score)) = self.evaluate_next_move(board, &mut squares) {
            has_moved = true;
            if score > window.alpha {
                sorted.insert(square, -score, &mut self.clock);
            }
            if score >= window.beta {
                break;
            }
        }
        if let Some(&best) = sorted.squares.first() {
            self.killers[usize::from(depth % 2)].move_to_front(best, &mut self.clock);
        }
        has_moved.then_some(sorted)
    }
}

/// A move, and the board after it.
#[derive(Clone, Copy)]
pub(super) struct MadeMove {
    pub(super) square: u8,
    pub(super) flips: u64,
    pub(super) board: Board,
}
