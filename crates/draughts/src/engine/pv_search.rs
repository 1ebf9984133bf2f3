//! Principal variation search: the first move of a node gets the whole window, and the others
//! are only scouted with a null window unless they turn out better.

use super::node::{Node, Search};
use super::order::{Code, step_of};
use super::transposition::Key;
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
        let (victims, mut jumps) = (node.position.in_seams(), Vec::new());
        let hops = node.position.list_jumps(victims, &mut jumps);
        self.work
            .spend(cost::VICTIM * victims.count_ones() + cost::HOP * hops);
        for captures in jumps.iter().map(|jump| u32::from(jump.jumps())) {
            self.work.spend(cost::RECORD + captures);
            node.listed += 6 + 2 * captures;
        }
        if !jumps.is_empty() {
            return (0..).zip(jumps).collect();
        }
        let mut steps = self.list_steps(node);
        let coded = |&code: &Code| Some((code, step_of(&node.position, code)?));
        steps.codes().iter().filter_map(coded).collect()
    }

    /// The score if it lies between `alpha` and `beta`; else something at or beyond the nearer.
    pub(super) fn pv_search(
        &mut self,
        mut node: Node,
        depth: u8,
        mut alpha: i16,
        beta: i16,
    ) -> Result<i16, OutOfTime> {
        self.work.spend(cost::PV_NODE);
        if self.is_drawn(&node) {
            return Ok(0);
        }
        if !node.has_room() {
            return Ok(self.evaluate(&node));
        }
        self.work.spend(cost::STORE_POSITION);
        let mut moves = self.list_moves(&mut node);
        match moves.first() {
            None => return Ok(node.lost()),
            Some((_, first)) if depth == 0 && first.jumps() == 0 => return Ok(self.evaluate(&node)),
            Some(_) => {}
        }
        let key = Key::of(&node);
        let tt_move = self.tt.probe(key).map_or(0, |entry| entry.best);
        promote(&mut moves, tt_move);
        let mut best = None;
        for (place, (code, played)) in moves.into_iter().enumerate() {
            let score = self.pv_try_move(&node, &played, depth, (alpha, beta), place == 0)?;
            if score > alpha {
                (alpha, best) = (score, Some(code));
                if alpha >= beta {
                    break;
                }
            }
        }
        let bound = alpha + i16::from(best.is_none());
        self.tt.store(
            key,
            &node,
            depth,
            bound,
            best.is_some(),
            best.unwrap_or(tt_move),
        );
        Ok(alpha)
    }

    /// A move's score within a window, one less deep. Any step but the first is searched exactly
    /// only if a scout finds it better than `alpha`.
    pub(super) fn pv_try_move(
        &mut self,
        node: &Node,
        played: &Move,
        depth: u8,
        (alpha, beta): (i16, i16),
        first: bool,
    ) -> Result<i16, OutOfTime> {
        let depth = depth.saturating_sub(1);
        if !first && played.jumps() == 0 {
            self.work.spend(cost::NULL_WINDOW);
            if !self.scout_step(node, played, depth, alpha + 1)? {
                return Ok(alpha);
            }
        }
        let child = self.make(node, played)?;
        Ok(-self.pv_search(child, depth, -beta, -alpha)?)
    }
}
