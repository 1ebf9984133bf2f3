//! The search with a null window, which answers only yes or no: does the score reach `beta`?

use super::is_decisive;
use super::node::{MOST_PLY, Node, Search};
use super::order::{Code, step_of};
use super::transposition::Key;
use super::work::{OutOfTime, cost};
use crate::moves::Move;

/// The formation seldom outweighs a balance that is this far from `beta`.
const LAZY_MARGIN: i16 = 45;
/// Nor does a forced jump often lose this much.
const STAND_PAT_MARGIN: i16 = 90;
/// So many steps are chosen by their history, from this depth on.
const PICKS: usize = 3;
const PICK_DEPTH: u8 = 2;
/// From this depth, the table is worth its cost.
const TT_DEPTH: u8 = 3;

impl Search<'_> {
    pub(super) fn scout(
        &mut self,
        node: Node,
        mut depth: u8,
        beta: i16,
    ) -> Result<bool, OutOfTime> {
        // Looking for a repetition at a leaf costs more than it gains.
        if depth > 0 && self.is_drawn(&node) {
            return Ok(0 >= beta);
        }
        let margin = node.balance - beta;
        // A reduction: well ahead, half the depth will do, unless a win is being proved.
        if margin >= LAZY_MARGIN && !is_decisive(beta) {
            depth /= 2;
            if depth == 0 && margin >= STAND_PAT_MARGIN {
                return Ok(true);
            }
        }
        if let Some(reached) = self.scout_jumps(&node, depth, beta)? {
            return Ok(reached);
        }
        if depth == 0 || !node.has_room() {
            let close = (-LAZY_MARGIN..LAZY_MARGIN).contains(&margin);
            return Ok(if close {
                self.evaluate(&node) >= beta
            } else {
                margin > 0
            });
        }
        self.scout_steps(node, depth, beta)
    }

    /// Tries the jumps as they are found, or gives `None` if there are none. With no depth left,
    /// this is the quiescence search.
    fn scout_jumps(
        &mut self,
        node: &Node,
        depth: u8,
        beta: i16,
    ) -> Result<Option<bool>, OutOfTime> {
        let kings = node.is_crowned();
        self.work.spend(if kings { cost::BACKWARD } else { 0 });
        let victims = node.position.find_victims(kings);
        if victims == 0 || usize::from(node.ply) >= MOST_PLY {
            return Ok(None);
        }
        let mut reached = None;
        for (hop, able) in node.position.first_hops(victims) {
            if !able {
                self.work.spend(if kings { cost::REFUSED } else { 0 });
                continue;
            }
            let first = self.jumps.len();
            node.position.follow(hop, &mut self.jumps);
            let (mut last, mut cut) = (hop, false);
            for index in first..self.jumps.len() {
                // The Z80 keeps the hops that a jump shares with the one before.
                let jump = self.jumps[index];
                let shared = jump
                    .landings()
                    .iter()
                    .zip(last.landings())
                    .take_while(|(a, b)| a == b);
                self.work
                    .spend(cost::HOP_AGAIN * (u32::from(jump.jumps()) - shared.count() as u32));
                let child = self.make_at(cost::JUMP, node, &jump)?;
                (last, cut) = (jump, !self.scout(child, depth.saturating_sub(1), 1 - beta)?);
                if cut {
                    break;
                }
            }
            self.jumps.truncate(first);
            reached = Some(cut);
            if cut {
                break;
            }
        }
        Ok(reached)
    }

    fn scout_steps(&mut self, mut node: Node, depth: u8, beta: i16) -> Result<bool, OutOfTime> {
        self.work.spend(cost::BRANCH);
        let key = (depth >= TT_DEPTH).then(|| Key::of(&node));
        let mut tt_move = 0;
        if let Some(key) = key {
            self.work.spend(
                cost::PROBE
                    + if node.crowned == [true; 2] {
                        cost::STORE_POSITION
                    } else {
                        0
                    },
            );
            if let Some(entry) = self.tt.probe(key) {
                if let Some(reached) = entry.cutoff(&node, depth, beta) {
                    return Ok(reached);
                }
                tt_move = entry.best;
            }
        }
        let cut = match self.find_cutoff(&mut node, tt_move, depth, beta)? {
            Outcome::NoMove => return Ok(node.lost() >= beta),
            Outcome::FailLow => None,
            Outcome::Cutoff(code) => Some(code),
        };
        if let Some(code) = cut {
            self.update_history(&node, code, depth);
        }
        if let Some(key) = key {
            self.tt.store(
                key,
                &node,
                depth,
                beta,
                cut.is_some(),
                cut.unwrap_or(tt_move),
            );
        }
        Ok(cut.is_some())
    }

    /// Tries the table's move and the killer before listing anything; then the steps with the
    /// best history; then the rest.
    fn find_cutoff(
        &mut self,
        node: &mut Node,
        tt_move: Code,
        depth: u8,
        beta: i16,
    ) -> Result<Outcome, OutOfTime> {
        let killer = self.order.killers[usize::from(node.ply)];
        for code in [tt_move, if killer == tt_move { 0 } else { killer }] {
            if let Some(step) = step_of(&node.position, code)
                && self.scout_step(node, &step, depth - 1, beta)?
            {
                return Ok(Outcome::Cutoff(code));
            }
        }
        let mut steps = self.list_steps(node);
        let codes = steps.codes();
        for place in 0..codes.len() {
            if place < PICKS && depth >= PICK_DEPTH {
                self.pick(&mut codes[place..]);
            }
            let code = codes[place];
            let fresh = code != tt_move && code != killer;
            let Some(step) = step_of(&node.position, code).filter(|_| fresh) else {
                continue;
            };
            if self.scout_step(node, &step, depth - 1, beta)? {
                return Ok(Outcome::Cutoff(code));
            }
        }
        Ok(if codes.is_empty() {
            Outcome::NoMove
        } else {
            Outcome::FailLow
        })
    }

    pub(super) fn scout_step(
        &mut self,
        node: &Node,
        step: &Move,
        depth: u8,
        beta: i16,
    ) -> Result<bool, OutOfTime> {
        let child = self.make_at(cost::STEP, node, step)?;
        Ok(!self.scout(child, depth, 1 - beta)?)
    }
}

/// How a node's steps fared against `beta`.
enum Outcome {
    NoMove,
    FailLow,
    Cutoff(Code),
}
