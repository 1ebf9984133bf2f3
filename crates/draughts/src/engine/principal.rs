//! The search for an exact score, which follows the best line and has every other move scouted.

use super::node::{Node, Search};
use super::order::{Code, step_of};
use super::table::Key;
use super::work::{OutOfTime, cost};
use crate::moves::Move;

/// Brings a move to the front, keeping the order of the others.
pub(super) fn promote(moves: &mut [(Code, Move)], code: Code) {
    if let Some(place) = moves.iter().position(|&(listed, _)| listed == code) {
        moves[..=place].rotate_right(1);
    }
}

impl Search<'_> {
    /// The legal moves, with their codes.
    pub(super) fn list_moves(&mut self, node: &mut Node) -> Vec<(Code, Move)> {
        let victims = self.find_victims(node);
        let jumps = self.list_jumps(node, victims);
        if !jumps.is_empty() {
            node.listed += jumps.len() as u32;
            return (0..).zip(self.jumps.drain(jumps)).collect();
        }
        let mut steps = self.list_steps(node);
        let coded = |&code: &Code| Some((code, step_of(&node.position, code)?));
        steps.codes().iter().filter_map(coded).collect()
    }

    /// The score if it lies between `alpha` and `beta`; else something at or beyond the nearer.
    pub(super) fn principal(
        &mut self,
        mut node: Node,
        depth: u8,
        mut alpha: i16,
        beta: i16,
    ) -> Result<i16, OutOfTime> {
        self.work.spend(cost::PRINCIPAL);
        if self.is_drawn(&node) {
            return Ok(0);
        }
        if node.is_cramped() {
            return Ok(self.evaluate(&node));
        }
        let mut moves = self.list_moves(&mut node);
        match moves.first() {
            None => return Ok(node.lost()),
            Some((_, first)) if depth == 0 && first.jumps() == 0 => return Ok(self.evaluate(&node)),
            Some(_) => {}
        }
        let key = Key::of(&node);
        let hint = self.table.probe(key).map_or(0, |entry| entry.best);
        promote(&mut moves, hint);
        let mut best = None;
        for (place, (code, played)) in moves.into_iter().enumerate() {
            let score = self.try_move(&node, &played, depth, (alpha, beta), place == 0)?;
            if score > alpha {
                (alpha, best) = (score, Some(code));
                if alpha >= beta {
                    break;
                }
            }
        }
        let bound = alpha + i16::from(best.is_none());
        self.table.store(
            key,
            &node,
            depth,
            bound,
            best.is_some(),
            best.unwrap_or(hint),
        );
        Ok(alpha)
    }

    /// A move's score within a window, one less deep. Unless it is the first, a scout must find it
    /// better than `alpha` before it is searched exactly.
    pub(super) fn try_move(
        &mut self,
        node: &Node,
        played: &Move,
        depth: u8,
        (alpha, beta): (i16, i16),
        first: bool,
    ) -> Result<i16, OutOfTime> {
        let child = self.make(node, played)?;
        self.work.spend(cost::TRY);
        let depth = depth.saturating_sub(1);
        if !first && self.scout(child, depth, -alpha)? {
            return Ok(alpha);
        }
        Ok(-self.principal(child, depth, -beta, -alpha)?)
    }
}
