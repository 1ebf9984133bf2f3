//! The teacher's search: principal variation search with ProbCut, and an exact solver.

use super::features::Node;
use super::{Teacher, UNITS_PER_DISC};
use crate::Square;
use crate::engine::board::Board;

const INFINITY: i32 = 1000 * UNITS_PER_DISC;
/// From this depth up, a search this much shallower comes first.
const PROBCUT_REDUCTION: u8 = 4;
/// From here down the solver does not sort its moves.
const UNSORTED_EMPTIES: u32 = 5;

/// Corners first, the squares beside them last.
const SQUARE_CLASSES: [u64; 3] = [
    0x8100_0000_0000_0081,
    0x3C3C_FFFF_FFFF_3C3C,
    0x42C3_0000_0000_C342,
];

fn by_class(moves: u64) -> impl Iterator<Item = u8> {
    let classes = SQUARE_CLASSES.into_iter();
    classes
        .flat_map(move |class| Square::all_in(moves & class))
        .map(Square::index)
}

/// A board's moves in order of rising keys.
fn sorted(moves: u64, mut key: impl FnMut(u8) -> i32) -> impl Iterator<Item = (i32, u8)> {
    let (mut list, length) = ([0; 64], moves.count_ones() as usize);
    for (entry, square) in list.iter_mut().zip(Square::all_in(moves)) {
        *entry = key(square.index()) << 6 | i32::from(square.index());
    }
    list[..length].sort_unstable();
    list.into_iter()
        .take(length)
        .map(|entry| (entry >> 6, entry as u8 & 63))
}

/// How far a shallow search may be out. It grows as the board fills.
fn margin(board: Board) -> i32 {
    (76 - board.empty().count_ones() as i32) * UNITS_PER_DISC / 9
}

impl Teacher {
    /// The mover's lead in discs by a search to a depth, and the best move. A depth that
    /// reaches the end of the game solves it.
    pub(in crate::train) fn think(&self, board: Board, depth: u8) -> (f32, Option<u8>) {
        if board.empty().count_ones() <= depth.into() {
            let (discs, best) = solve(board, -65, 65);
            return (discs as f32, best);
        }
        let (score, best) = self.search(&Node::of(board), -INFINITY, INFINITY, depth);
        (score as f32 / UNITS_PER_DISC as f32, best)
    }

    /// The score is only a bound if it is outside the window.
    fn search(&self, node: &Node, mut alpha: i32, beta: i32, depth: u8) -> (i32, Option<u8>) {
        if depth == 0 {
            return (self.evaluate(node), None);
        }
        let (mut moves, mut best) = (node.board.legal_moves(), None);
        if moves == 0 {
            if node.board.passed().legal_moves() == 0 {
                return (i32::from(node.board.final_lead()) * UNITS_PER_DISC, None);
            }
            return (-self.search(&node.passed(), -beta, -alpha, depth).0, None);
        }
        if depth == 1 {
            for square in by_class(moves) {
                let score = -self.evaluate(&node.after(square));
                if score > alpha {
                    (alpha, best) = (score, Some(square));
                    if alpha >= beta {
                        break;
                    }
                }
            }
            return (alpha, best);
        }

        let margin = margin(node.board);
        if depth > PROBCUT_REDUCTION {
            let (low, high) = (alpha - margin, beta + margin);
            let (estimate, first) = self.search(node, low, high, depth - PROBCUT_REDUCTION);
            let Some(first) = first.filter(|_| estimate < high) else {
                return (estimate.clamp(alpha, beta), None);
            };
            let score = -self.search(&node.after(first), -beta, -alpha, depth - 1).0;
            if score > alpha {
                (alpha, best) = (score, Some(first));
            }
            if alpha >= beta {
                return (alpha, best);
            }
            moves ^= 1 << first;
        }
        for (key, square) in sorted(moves, |square| self.evaluate(&node.after(square))) {
            if -key + margin * (i32::from(depth) + 2) / 5 <= alpha {
                break;
            }
            let child = node.after(square);
            let is_scout = best.is_some() && depth > 2;
            if is_scout && -self.search(&child, -alpha - 1, -alpha, depth - 1).0 <= alpha {
                continue;
            }
            let score = -self.search(&child, -beta, -alpha, depth - 1).0;
            if score > alpha {
                (alpha, best) = (score, Some(square));
                if alpha >= beta {
                    break;
                }
            }
        }
        (alpha, best)
    }
}

/// The final lead in discs with perfect play, trying first the moves that leave fewest replies.
fn solve(board: Board, mut alpha: i32, beta: i32) -> (i32, Option<u8>) {
    let (moves, mut best) = (board.legal_moves(), None);
    if moves == 0 {
        if board.empty() == 0 || board.passed().legal_moves() == 0 {
            return (board.final_lead().into(), None);
        }
        return (-solve(board.passed(), -beta, -alpha).0, None);
    }
    let mut cuts_off = |square| {
        let score = -solve(board.after(square), -beta, -alpha).0;
        if score > alpha {
            (alpha, best) = (score, Some(square));
        }
        alpha >= beta
    };
    if board.empty().count_ones() <= UNSORTED_EMPTIES {
        by_class(moves).any(cuts_off);
    } else {
        let replies = |square| board.after(square).legal_moves().count_ones() as i32;
        sorted(moves, replies).any(|(_, square)| cuts_off(square));
    }
    (alpha, best)
}
