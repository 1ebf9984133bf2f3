//! The pattern indices, kept up as discs flip, and the evaluation that they give.

use std::ops::Range;

use super::patterns::{Layout, PerLookup};
use super::weights::Weights;
use super::{Score, board::Board};
use crate::Square;

/// No estimate reaches the score of a certain wipe-out.
const ESTIMATE_LIMIT: Score = 120;

/// Where each look-up points, for one of the players as the side to move: the viewer.
#[derive(Clone, Copy)]
pub(crate) struct Indices {
    entries: PerLookup,
    layout: &'static Layout,
}

impl Indices {
    /// The indices of a board, with its side to move as the viewer.
    pub(crate) fn of(board: Board, layout: &'static Layout) -> Self {
        let mut indices = Self {
            entries: layout.empty,
            layout,
        };
        indices.add(board.mover, 1);
        indices.add(board.opponent, -1);
        indices
    }

    pub(crate) fn entries(&self) -> &PerLookup {
        &self.entries
    }

    #[inline]
    fn add(&mut self, squares: u64, digits: i16) {
        for square in Square::all_in(squares) {
            let steps = &self.layout.steps[usize::from(square.index())];
            for (entry, step) in self.entries.iter_mut().zip(steps) {
                *entry = entry.wrapping_add(step.wrapping_mul(digits as u16));
            }
        }
    }

    /// Updates them for a move: `sign` is 1 for the viewer's, -1 for the other side's. The opposite sign
    /// takes the move back.
    #[inline]
    pub(super) fn play(&mut self, square: u8, flips: u64, sign: i16) {
        self.add(1 << square, sign);
        self.add(flips, 2 * sign);
    }

    /// Makes the other player the viewer.
    pub(super) fn switch_sides(&mut self) {
        for (entry, empty) in self.entries.iter_mut().zip(self.layout.empty) {
            *entry = empty.wrapping_mul(2).wrapping_sub(*entry);
        }
    }

    /// The viewer's expected lead, if it is the viewer's turn.
    #[inline]
    pub(super) fn evaluate(&self, weights: &Weights) -> Score {
        // The Z80 sums a part of the weights at a time, in one byte. That wraps in a few of the most
        // lopsided positions, so it wraps here too.
        let sum = |lookups: Range<usize>, start: i8| {
            let weights = self.entries[lookups]
                .iter()
                .map(|&entry| weights.get(entry));
            Score::from(weights.fold(start, i8::wrapping_add))
        };
        // It halves those sums in pairs, and adds one to make up for rounding down.
        let pair = |one, other, start| (sum(one, 0) + sum(other, start)) >> 1;
        let half_discs = match self.layout.files.len() {
            1 => pair(0..11, 33..44, 1) + pair(11..22, 22..33, 0),
            _ => pair(0..6, 6..12, 1) + pair(12..20, 20..28, 0) + pair(28..36, 36..44, 0),
        };
        half_discs.clamp(-ESTIMATE_LIMIT, ESTIMATE_LIMIT)
    }
}
