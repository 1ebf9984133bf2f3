//! The state of a search, and what every kind of node does: making a move, seeing a draw, and
//! judging a leaf.

use super::evaluate::Evaluation;
use super::order::Order;
use super::transposition::TranspositionTable;
use super::work::{Limits, OutOfTime, Work, cost};
use super::{Engine, Report, SCORE_WIN};
use crate::game::{Game, QUIET_LIMIT};
use crate::moves::Move;
use crate::position::{Position, Side};
use crate::square::Square;

/// The longest line that the Z80 has frames for.
pub(super) const MOST_PLY: usize = 32;
/// With this many bytes of the Z80's move lists in use, another list might not fit.
const LIST_ROOM: u32 = 512;

/// A position in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    /// For the side to move.
    pub(super) balance: i16,
    /// Half moves since the last capture or move of a man.
    pub(super) quiet: u8,
    /// Half moves from the root.
    pub(super) ply: u8,
    /// Whether each side has had a king at any time since the root.
    pub(super) crowned: [bool; 2],
    /// The bytes that the lists of this node's ancestors take on the Z80, and its own once made.
    pub(super) listed: u32,
}

impl Node {
    /// Whether the Z80 has room to search on from here.
    pub(super) fn has_room(&self) -> bool {
        usize::from(self.ply) < MOST_PLY && self.listed < LIST_ROOM
    }

    /// Whether the side to move may have a king.
    pub(super) fn is_crowned(&self) -> bool {
        self.crowned[self.position.to_move as usize]
    }

    /// The score when the side to move cannot.
    pub(super) fn lost(&self) -> i16 {
        i16::from(self.ply) - SCORE_WIN
    }
}

pub(super) struct Search<'a> {
    pub(super) root: Node,
    pub(super) limits: Limits,
    pub(super) evaluation: Evaluation<'a>,
    pub(super) tt: TranspositionTable,
    pub(super) order: Order,
    pub(super) work: Work,
    /// The jumps of every scout on the current line, end to end.
    pub(super) jumps: Vec<Move>,
    /// The game's positions that could come again, and then the current line's.
    line: [[u32; 2]; QUIET_LIMIT + MOST_PLY + 1],
    nodes: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(engine: &'a Engine, game: &Game, limits: Limits) -> Self {
        let position = *game.position();
        let evaluation = Evaluation::new(&engine.weights, &position, limits.plain);
        let mut line = [position.sides; QUIET_LIMIT + MOST_PLY + 1];
        for (entry, earlier) in line.iter_mut().zip(game.earlier()) {
            *entry = earlier.sides;
        }
        Self {
            root: Node {
                position,
                balance: evaluation.root_balance,
                quiet: game.quiet() as u8,
                ply: 0,
                crowned: [Side::Red, Side::White].map(|s| position.pieces(s) & position.kings != 0),
                listed: 0,
            },
            limits,
            evaluation,
            tt: TranspositionTable::new(engine.table_pairs),
            order: Order::new(),
            work: Work::new(limits.ticks, &position),
            jumps: Vec::new(),
            line,
            nodes: 0,
        }
    }

    /// A report with the count of nodes so far.
    pub(super) fn report<T>(&self, choice: T, score: i16, depth: u8) -> Report<T> {
        Report {
            choice,
            score,
            depth,
            nodes: self.nodes,
        }
    }

    /// Makes a move in the Z80's slower way, from a record.
    pub(super) fn make(&mut self, node: &Node, played: &Move) -> Result<Node, OutOfTime> {
        self.make_at(
            cost::MAKE + cost::CAPTURE * u32::from(played.jumps()),
            node,
            played,
        )
    }

    /// Makes a move, and counts the node and its cost.
    #[inline(always)]
    pub(super) fn make_at(
        &mut self,
        cost: u32,
        node: &Node,
        played: &Move,
    ) -> Result<Node, OutOfTime> {
        self.work.check()?;
        self.nodes += 1;
        self.work.spend(cost);
        let (before, side) = (&node.position, node.position.to_move);
        let position = before.after(played);
        let value = |position: &Position, side, square| {
            self.evaluation
                .value(position.piece_of(side, square), square)
        };
        let taken = Square::all_in(played.captured()).map(|over| value(before, side.other(), over));
        let gain = value(&position, side, played.to()) - value(before, side, played.from());
        let mut crowned = node.crowned;
        crowned[side as usize] |= position.kings & played.to().bit() != 0;
        Ok(Node {
            position,
            balance: -(node.balance + gain + taken.sum::<i16>()),
            quiet: if before.is_quiet(played) {
                node.quiet + 1
            } else {
                0
            },
            ply: node.ply + 1,
            crowned,
            listed: node.listed,
        })
    }

    /// Whether the forty moves are up, or the position has stood before: what can be repeated
    /// once can be repeated twice. While only kings step, the squares that each side holds are
    /// enough to tell positions apart.
    pub(super) fn is_drawn(&mut self, node: &Node) -> bool {
        let (place, quiet) = (
            usize::from(self.root.quiet + node.ply),
            usize::from(node.quiet),
        );
        self.line[place] = node.position.sides;
        if !(4..QUIET_LIMIT).contains(&quiet) {
            return quiet >= QUIET_LIMIT;
        }
        self.work
            .spend(cost::REPETITION + (quiet / 4 + quiet / 8) as u32);
        (2..=quiet / 2).any(|back| self.line[place - 2 * back] == node.position.sides)
    }

    /// The score of a leaf, for the side to move.
    pub(super) fn evaluate(&mut self, node: &Node) -> i16 {
        if !self.evaluation.has_formation {
            return node.balance;
        }
        self.work.spend(self.evaluation.cost());
        node.balance + self.evaluation.formation(&node.position)
    }
}
