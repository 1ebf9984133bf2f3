//! Choosing a move: searching deeper and deeper until the level's time or depth is used up.

use super::node::{Node, Search};
use super::order::Code;
use super::pv_search::promote;
use super::transposition::scramble;
use super::work::{OutOfTime, cost};
use super::{Report, SCORE_INFINITE, SCORE_WIN, is_decisive};
use crate::moves::Move;
use crate::position::Piece;

/// With a seed, any level's moves get a random bonus of up to this much.
const VARIETY: u8 = 3;
/// And of up to this much until the first capture, so that games open differently.
const OPENING_VARIETY: u8 = 15;
const OPENING_PIECES: u32 = 24;

impl Search<'_> {
    pub(super) fn think(mut self, seed: u16, book_move: Option<Code>) -> Report<Option<Move>> {
        let mut root = self.root;
        let mut moves = self.list_moves(&mut root);
        let mut found = (0, 0);
        if let Some(code) = book_move {
            promote(&mut moves, code);
        } else if moves.len() > 1 {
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
        self.work.spend(cost::STORE_POSITION);
        for depth in 1..=self.limits.depth {
            for place in 0..moves.len() {
                let (code, played) = moves[place];
                let alpha = match found.0 {
                    _ if place == 0 => -SCORE_INFINITE,
                    best if is_decisive(best) => best,
                    best => best + self.bonus(moves[0], seed) - self.bonus((code, played), seed),
                };
                let score =
                    self.pv_try_move(root, &played, depth, (alpha, SCORE_INFINITE), place == 0)?;
                self.work.check()?;
                if score > alpha {
                    promote(moves, code);
                    *found = (score, depth);
                }
            }
            if !self.may_deepen(found.0, depth) {
                break;
            }
        }
        Ok(())
    }

    /// What a move is given on top of its score. One part is random. The other is for a king of
    /// the side with more pieces, which gets what it gains at once: a deep search can always
    /// promise to close in later, and would never begin.
    fn bonus(&self, (code, played): (Code, Move), seed: u16) -> i16 {
        let (position, side) = (&self.root.position, self.root.position.to_move);
        let (own, other) = (position.count(side), position.count(side.other()));
        let variety = match own + other {
            _ if seed == 0 || own > other => 0,
            OPENING_PIECES => OPENING_VARIETY,
            _ => VARIETY,
        };
        let [low, high] = seed.to_le_bytes();
        let sources = [low, high, self.root.balance as u8];
        let random = (sources.into_iter()).fold(code, |hash, source| scramble(hash ^ source));
        if self.limits.plain {
            return i16::from(random & self.limits.noise);
        }
        let value = |square| self.evaluation.value(Piece { side, king: true }, square);
        let mops_up = own > other && position.is_quiet(&played);
        let gain = if mops_up {
            value(played.to()) - value(played.from())
        } else {
            0
        };
        i16::from(random & (self.limits.noise | variety)) + gain
    }

    /// Whether to go on after a depth: there is time, and the end of the game lies beyond it.
    pub(super) fn may_deepen(&self, score: i16, depth: u8) -> bool {
        !self.work.is_late() && SCORE_WIN - score.abs() > i16::from(depth)
    }
}
