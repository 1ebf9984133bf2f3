//! The evaluation, which is set up afresh for each search from the position at its root.
//!
//! A score has two parts. The *balance* sums a value for each piece on its square, and is kept up
//! to date move by move. The *formation* scores each side's two home rows, or on the 128K its
//! patterns. It is worked out only at a leaf whose balance leaves the matter in doubt.

use super::patterns::Patterns;
use super::weights::{ENDING, Phase, Weights, phase_of};
use super::work::cost;
use crate::position::{Piece, Position, Side};
use crate::square::Square;

/// The leaves have about this many pieces fewer than the root.
const PIECES_TRADED: u32 = 2;
/// Added to each piece of the side that has fewer.
const TRADE_BONUS: u8 = 40;
/// In place of that, with so few pieces and all of them kings. The win there is to force a trade,
/// and the search sees one from afar only if it is worth well over the scout's lazy margin.
const KINGS_TRADE_BONUS: u8 = 80;
const FEW_KINGS: u32 = 5;
/// What the other side's kings gain for each step nearer to them, from `FAR` to `NEAR`.
const APPROACH_BONUS: u8 = 6;
const NEAR: u8 = 2;
const FAR: u8 = 7;

pub(super) struct Evaluation<'a> {
    phase: &'a Phase,
    patterns: Option<&'a Patterns>,
    pub(super) has_formation: bool,
    /// By side, by whether a king, and by square.
    values: [[[u8; 32]; 2]; 2],
    /// The balance at the root, for the side to move there.
    pub(super) root_balance: i16,
}

/// A side's two home rows as a byte: two bits for each lane, the first lane's at the top.
pub(crate) fn home_index(position: &Position, side: Side) -> usize {
    let set = match side {
        Side::Red => position.pieces(side),
        Side::White => position.pieces(side).reverse_bits(),
    };
    let lanes = set.to_le_bytes().map(usize::from).into_iter();
    lanes.fold(0, |index, lane| (index << 2) | (lane & 3))
}

impl<'a> Evaluation<'a> {
    pub(super) fn new(weights: &'a Weights, root: &Position, plain: bool) -> Self {
        let counts = root.sides.map(u32::count_ones);
        let number = phase_of((counts[0] + counts[1]).saturating_sub(PIECES_TRADED));
        let phase = &weights.phases[number];
        let turned = |values: [u8; 32]| std::array::from_fn(|index| values[31 - index]);
        let mut evaluation = Self {
            phase,
            patterns: weights.patterns.as_ref(),
            has_formation: number != ENDING,
            values: [[phase.man, phase.king], [phase.man, phase.king].map(turned)],
            root_balance: 0,
        };
        let total = |side| -> i16 {
            let squares = Square::all_in(root.pieces(side));
            squares
                .map(|square| evaluation.value(root.piece_of(side, square), square))
                .sum()
        };
        evaluation.root_balance = total(root.to_move) - total(root.to_move.other());
        if counts[0] != counts[1] {
            let leader = if counts[0] > counts[1] {
                Side::Red
            } else {
                Side::White
            };
            let is_few_kings = root.kings == !root.vacant() && counts[0] + counts[1] <= FEW_KINGS;
            let trade_bonus = if is_few_kings && !plain {
                KINGS_TRADE_BONUS
            } else {
                TRADE_BONUS
            };
            evaluation.mop_up(root, leader, trade_bonus);
        }
        evaluation
    }

    /// Mop-up terms, which make the side with more pieces want to trade, and to bring its kings up.
    /// Only changes in value reach the balance, so the root's own score stays as it was.
    fn mop_up(&mut self, root: &Position, leader: Side, trade_bonus: u8) {
        for value in self.values[leader.other() as usize].as_flattened_mut() {
            *value = value.saturating_add(trade_bonus);
        }
        for square in Square::all() {
            let prey = Square::all_in(root.pieces(leader.other()));
            let nearest = prey.map(|prey| prey.distance(square)).min().unwrap_or(FAR);
            let value = &mut self.values[leader as usize][1][square.index()];
            *value = value.saturating_add(APPROACH_BONUS * (FAR - nearest.max(NEAR)));
        }
    }

    pub(super) fn value(&self, piece: Piece, square: Square) -> i16 {
        self.values[piece.side as usize][usize::from(piece.king)][square.index()].into()
    }

    /// The work of [`Self::formation`].
    pub(super) fn cost(&self) -> u32 {
        self.patterns.map_or(cost::EVALUATE, |_| cost::PATTERNS)
    }

    /// The formation, for the side to move. Like the Z80, it is summed in one byte.
    pub(super) fn formation(&self, position: &Position) -> i16 {
        let (sides, turn) = (
            [position.to_move, position.to_move.other()],
            self.phase.turn,
        );
        if let Some(patterns) = self.patterns {
            let [own, other] = sides.map(|side| patterns.worth(position, side));
            return own.saturating_sub(other).saturating_add(turn).into();
        }
        let [own, other] = sides.map(|side| self.phase.home[home_index(position, side)]);
        own.wrapping_sub(other).wrapping_add(turn).into()
    }
}
