//! Steps as single bytes, and the order in which to try them.

use super::node::{MOST_PLY, Node, Search};
use super::work::cost;
use crate::moves::Move;
use crate::position::Position;
use crate::square::{Direction, Square};

/// A move in a byte. For a step, its direction in the top two bits and its square's cell on the
/// Z80's bordered board below; 0 is no step. For a jump, its place in the list.
pub(super) type Code = u8;

/// The board has 49 diagonal links, and each allows at most one step.
const MOST_STEPS: usize = 49;

const fn cell(square: Square) -> u8 {
    (9 * square.row() + square.column() - 1) / 2 + 5
}

const SQUARE_OF_CELL: [Option<Square>; 64] = {
    let mut squares = [None; 64];
    let mut place = 0;
    while place < 64 {
        if let Some(square) = Square::at(place / 8, place % 8) {
            squares[cell(square) as usize] = Some(square);
        }
        place += 1;
    }
    squares
};

/// The step that a code stands for, if the side to move can make it.
pub(super) fn step_of(position: &Position, code: Code) -> Option<Move> {
    let (from, direction) = (
        SQUARE_OF_CELL[usize::from(code % 64)]?,
        Direction(code / 64),
    );
    let to = from.neighbour(direction)?;
    let possible = position.mover() & from.bit() != 0
        && position.vacant() & to.bit() != 0
        && position.piece_of(position.to_move, from).goes(direction);
    possible.then(|| Move::step(from, to))
}

/// A node's steps.
pub(super) struct Steps {
    codes: [Code; MOST_STEPS],
    count: usize,
}

impl Steps {
    pub(super) fn codes(&mut self) -> &mut [Code] {
        &mut self.codes[..self.count]
    }
}

/// What the search has learnt about good steps.
pub(super) struct Order {
    /// For each ply, the last step to cause a cut-off.
    pub(super) killers: [Code; MOST_PLY],
    /// The history heuristic: for each step, the sum of the depths of its cut-offs.
    history: [u8; 256],
}

impl Order {
    pub(super) fn new() -> Self {
        Self {
            killers: [0; MOST_PLY],
            history: [0; 256],
        }
    }
}

impl Search<'_> {
    pub(super) fn list_steps(&mut self, node: &mut Node) -> Steps {
        let mut steps = Steps {
            codes: [0; MOST_STEPS],
            count: 0,
        };
        let retreats = node.position.each_step(|from, direction| {
            steps.codes[steps.count] = direction.0 * 64 + cell(from);
            steps.count += 1;
        });
        let count = steps.count as u32;
        self.work.spend(cost::STEPS + 2 * count);
        if node.is_crowned() {
            self.work.spend(cost::RETREATS + 2 * retreats);
        }
        node.listed += count;
        steps
    }

    /// Exchanges the first step with the earliest of those that have the best history.
    pub(super) fn pick(&mut self, codes: &mut [Code]) {
        self.work.spend(cost::PICK + 2 * codes.len() as u32);
        let history = |&place: &usize| self.order.history[usize::from(codes[place])];
        if let Some(best) = (0..codes.len()).rev().max_by_key(history) {
            codes.swap(0, best);
        }
    }

    /// Remembers a step that caused a cut-off.
    pub(super) fn update_history(&mut self, node: &Node, code: Code, depth: u8) {
        self.order.killers[usize::from(node.ply)] = code;
        let history = &mut self.order.history;
        if history[usize::from(code)].checked_add(depth).is_none() {
            self.work.spend(cost::HALVE);
            *history = history.map(|sum| sum / 2);
        }
        history[usize::from(code)] += depth;
    }
}
