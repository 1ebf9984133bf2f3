//! Choosing a move: searching deeper and deeper until the level's time or depth is used up.

use super::node::{Node, Search};
use super::order::Code;
use super::principal::promote;
use super::table::scramble;
use super::work::{OutOfTime, cost};
use super::{Report, SCORE_INFINITE, SCORE_WIN, is_decisive};
use crate::moves::Move;

/// With a seed, any level's moves get a random bonus of up to this much.
const VARIETY: u8 = 3;
/// And of up to this much until the first capture, so that games open differently.
const OPENING_VARIETY: u8 = 15;
const OPENING_PIECES: u32 = 24;

impl Search<'_> {
    pub(super) fn think(mut self, seed: u16) -> Report<Option<Move>> {
        let mut root = self.root;
        let mut moves = self.list_moves(&mut root);
        let mut found = (0, 0);
        if moves.len() > 1 {
            // Running out of time leaves the best move so far at the front.
            let _ = self.deepen(&root, &mut moves, seed, &mut found);
        }
        self.report(moves.first().map(|&(_, best)| best), found.0, found.1)
    }

    fn deepen(
        &mut self,
        root: &Node,
        moves: &mut [(Code, Move)],
        seed: u16,
        found: &mut (i16, u8),
    ) -> Result<(), OutOfTime> {
        self.work.spend(cost::REMEMBER);
        let variety = match (seed, root.position.vacant().count_zeros()) {
            (0, _) => 0,
            (_, OPENING_PIECES) => OPENING_VARIETY,
            _ => VARIETY,
        };
        let blur = self.limits.blur | variety;
        let [low, high] = seed.to_le_bytes();
        let bonus = |code: Code| {
            i16::from(scramble(scramble(scramble(code ^ low) ^ high) ^ root.balance as u8) & blur)
        };
        for depth in 1..=self.limits.depth {
            for place in 0..moves.len() {
                let (code, played) = moves[place];
                let bar = match found.0 {
                    _ if place == 0 => -SCORE_INFINITE,
                    best if is_decisive(best) => best,
                    best => best + bonus(moves[0].0) - bonus(code),
                };
                let score =
                    self.try_move(root, &played, depth, (bar, SCORE_INFINITE), place == 0)?;
                self.work.check()?;
                if score > bar {
                    promote(moves, code);
                    *found = (score, depth);
                }
            }
            if self.is_finished(found.0, depth) {
                break;
            }
        }
        Ok(())
    }

    /// Whether to stop after a depth: time is short, or the end of the game lies within it.
    pub(super) fn is_finished(&self, score: i16, depth: u8) -> bool {
        self.work.is_late() || SCORE_WIN - score.abs() <= i16::from(depth)
    }
}
