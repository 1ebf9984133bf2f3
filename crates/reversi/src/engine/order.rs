//! Lists of squares, and putting them in a good order.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use super::Score;
use super::board::Board;
use super::work::{self, Clock};
use crate::Square;

/// The order in which to try squares when nothing else is known: corners first, X squares last.
static RANKING: LazyLock<List> = LazyLock::new(|| {
    "a1 h1 a8 h8  c1 f1 a3 h3 a6 h6 c8 f8  d1 e1 a4 h4 a5 h5 d8 e8  c3 f3 c6 f6
     d3 e3 c4 f4 c5 f5 d6 e6  d4 e4 d5 e5  d2 e2 b4 g4 b5 g5 d7 e7  c2 f2 b3 g3 b6 g6 c7 f7
     b1 g1 a2 h2 a7 h7 b8 g8  b2 g2 b7 g7"
        .split_whitespace()
        .filter_map(|name| name.parse().map(Square::index).ok())
        .collect()
});

/// Squares in the order in which to try them.
#[derive(Clone, Copy)]
pub(super) struct List {
    squares: [u8; 64],
    length: usize,
}

impl List {
    pub(super) const EMPTY: Self = Self {
        squares: [0; 64],
        length: 0,
    };

    /// A board's empty squares, by their ranking.
    pub(super) fn of_empties(board: Board) -> Self {
        RANKING.still_empty(board)
    }

    /// Those of the squares that are empty on a board.
    pub(super) fn still_empty(&self, board: Board) -> Self {
        self.iter()
            .copied()
            .filter(|&square| board.is_empty(square))
            .collect()
    }

    #[inline]
    fn push(&mut self, square: u8) {
        self.squares[self.length] = square;
        self.length += 1;
    }

    /// Brings a square to the front of a list that holds it.
    #[inline]
    pub(super) fn move_to_front(&mut self, square: u8, clock: &mut Clock) {
        let mut carried = square;
        for entry in self.iter_mut() {
            clock.charge(1);
            carried = std::mem::replace(entry, carried);
            if carried == square {
                break;
            }
        }
    }
}

impl FromIterator<u8> for List {
    fn from_iter<I: IntoIterator<Item = u8>>(squares: I) -> Self {
        let mut list = Self::EMPTY;
        squares.into_iter().for_each(|square| list.push(square));
        list
    }
}

impl Deref for List {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.squares[..self.length]
    }
}

impl DerefMut for List {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.squares[..self.length]
    }
}

/// A list in order of rising keys; equal keys keep the order in which they came.
pub(super) struct Sorted {
    pub(super) keys: [Score; 64],
    pub(super) squares: List,
}

impl Sorted {
    pub(super) const EMPTY: Self = Self {
        keys: [0; 64],
        squares: List::EMPTY,
    };

    #[inline]
    pub(super) fn insert(&mut self, square: u8, key: Score, clock: &mut Clock) {
        let mut place = self.squares.len();
        self.squares.push(square);
        clock.charge(work::SORT_MOVE);
        while place > 0 && self.keys[place - 1] > key {
            clock.charge(work::SORT_SHIFT);
            self.keys[place] = self.keys[place - 1];
            self.squares[place] = self.squares[place - 1];
            place -= 1;
        }
        self.keys[place] = key;
        self.squares[place] = square;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranking_names_every_square_once() {
        let mut squares = RANKING.to_vec();
        squares.sort_unstable();
        assert_eq!(squares, Vec::from_iter(0..64));
    }
}
