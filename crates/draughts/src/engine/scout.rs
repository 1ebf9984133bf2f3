//! The search with a null window, which answers only yes or no: does the score reach `beta`?

use std::ops::Range;

use super::is_decisive;
use super::node::{Node, Search};
use super::order::{Code, step_of};
use super::table::Key;
use super::work::{OutOfTime, cost};
use crate::moves::Move;

/// The shape seldom outweighs a balance that is this far from `beta`.
const MARGIN: i16 = 45;
/// So many steps are chosen by merit. The rest are late.
const PICKS: usize = 3;
/// From this depth, late steps are tried less deeply first.
const LATE_DEPTH: u8 = 3;
/// From this depth, the table is worth its cost.
const HASH_DEPTH: u8 = 2;

impl Search<'_> {
    pub(super) fn scout(
        &mut self,
        mut node: Node,
        mut depth: u8,
        beta: i16,
    ) -> Result<bool, OutOfTime> {
        if self.is_drawn(&node) {
            return Ok(0 >= beta);
        }
        let victims = self.find_victims(&node);
        if victims != 0 && !node.is_cramped() {
            let jumps = self.list_jumps(&mut node, victims);
            if !jumps.is_empty() {
                let reached = self.scout_jumps(&node, jumps.clone(), depth, beta);
                self.jumps.truncate(jumps.start);
                return reached;
            }
        }
        let margin = node.balance - beta;
        // Well ahead, half the depth will do, but not for a proof.
        if margin >= MARGIN && !is_decisive(beta) {
            depth /= 2;
        }
        if depth == 0 || node.is_cramped() {
            let close = (-MARGIN..MARGIN).contains(&margin);
            return Ok(if close {
                self.evaluate(&node) >= beta
            } else {
                margin > 0
            });
        }
        self.scout_steps(node, depth, beta)
    }

    /// Tries the longest jump, and then the rest. Jumps are searched even when no depth is left.
    fn scout_jumps(
        &mut self,
        node: &Node,
        jumps: Range<usize>,
        depth: u8,
        beta: i16,
    ) -> Result<bool, OutOfTime> {
        let depth = depth.saturating_sub(1);
        let longest = jumps.clone().rev().max_by_key(|&i| self.jumps[i].jumps());
        for index in longest
            .into_iter()
            .chain(jumps.filter(|&i| Some(i) != longest))
        {
            let jump = self.jumps[index];
            let child = self.make(node, &jump)?;
            if !self.scout(child, depth, 1 - beta)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn scout_steps(&mut self, mut node: Node, depth: u8, beta: i16) -> Result<bool, OutOfTime> {
        self.work
            .spend(cost::BRANCH + if node.is_crowned() { cost::REMEMBER } else { 0 });
        let key = (depth >= HASH_DEPTH).then(|| Key::of(&node));
        let mut hint = 0;
        if let Some(key) = key {
            self.work.spend(cost::PROBE);
            if let Some(entry) = self.table.probe(key) {
                if let Some(reached) = entry.settles(&node, depth, beta) {
                    return Ok(reached);
                }
                hint = entry.best;
            }
        }
        let cut = match self.find_cut(&mut node, hint, depth, beta)? {
            Outcome::NoMove => return Ok(node.lost() >= beta),
            Outcome::Short => None,
            Outcome::Cut(code) => Some(code),
        };
        if let Some(code) = cut {
            self.reward(&node, code, depth);
        }
        if let Some(key) = key {
            self.table
                .store(key, &node, depth, beta, cut.is_some(), cut.unwrap_or(hint));
        }
        Ok(cut.is_some())
    }

    /// Tries the table's hint and the killer before listing anything; then the steps of most
    /// merit; then the rest, less deeply unless they surprise.
    fn find_cut(
        &mut self,
        node: &mut Node,
        hint: Code,
        depth: u8,
        beta: i16,
    ) -> Result<Outcome, OutOfTime> {
        let killer = self.order.killers[usize::from(node.ply)];
        for code in [hint, if killer == hint { 0 } else { killer }] {
            if let Some(step) = step_of(&node.position, code)
                && self.try_step(node, &step, depth - 1, beta)?
            {
                return Ok(Outcome::Cut(code));
            }
        }
        let mut steps = self.list_steps(node);
        let codes = steps.codes();
        for place in 0..codes.len() {
            if place < PICKS {
                self.pick(&mut codes[place..]);
            }
            let code = codes[place];
            let fresh = code != hint && code != killer;
            let Some(step) = step_of(&node.position, code).filter(|_| fresh) else {
                continue;
            };
            let late = place >= PICKS && depth >= LATE_DEPTH;
            if late && !self.try_step(node, &step, depth - 2, beta)? {
                continue;
            }
            if self.try_step(node, &step, depth - 1, beta)? {
                return Ok(Outcome::Cut(code));
            }
        }
        Ok(if codes.is_empty() {
            Outcome::NoMove
        } else {
            Outcome::Short
        })
    }

    fn try_step(
        &mut self,
        node: &Node,
        step: &Move,
        depth: u8,
        beta: i16,
    ) -> Result<bool, OutOfTime> {
        let child = self.make_step(node, step)?;
        Ok(!self.scout(child, depth, 1 - beta)?)
    }
}

/// How a node's steps fared against `beta`.
enum Outcome {
    NoMove,
    Short,
    Cut(Code),
}
