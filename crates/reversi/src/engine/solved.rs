//! The last ending solved, so that a game that follows its principal variation is answered at once.

use super::solve::Variation;
use super::{Report, Verdict};
use crate::{Move, Position, Square};

#[derive(Clone)]
pub(super) struct Solved {
    pub(super) position: Position,
    pub(super) score: i16,
    pub(super) pv: Variation,
}

impl Solved {
    /// The answer for a position on the line.
    pub(super) fn recall(&self, wanted: &Position) -> Option<Report> {
        let mut position = self.position.with_classic(false);
        for square in self.pv.iter().filter_map(|&square| Square::new(square)) {
            if position.legal_moves() == 0 {
                position = position.passed();
            }
            if position == wanted.with_classic(false) {
                let is_same_side = position.to_move() == self.position.to_move();
                return Some(Report {
                    score: if is_same_side {
                        self.score
                    } else {
                        -self.score
                    },
                    depth: position.empty().count_ones() as u8,
                    ..Report::unsearched(Some(Move::Place(square)), Verdict::Exact)
                });
            }
            position = position.placed(square);
        }
        None
    }
}
