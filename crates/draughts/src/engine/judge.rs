//! Choosing what to do about a jump left untaken or unfinished.
//!
//! Every ruling leads to a position with the judge to move, so they can be searched side by side.

use super::node::{Node, Search};
use super::work::{OutOfTime, cost};
use super::{Report, Ruling, SCORE_INFINITE};
use crate::moves::Move;
use crate::square::Square;

impl Search<'_> {
    pub(super) fn judge(mut self, offence: &Move) -> Report<Ruling> {
        let mut root = self.root;
        let dues = root.position.dues(offence);
        let huffs = root.position.huffs(offence);
        self.list_moves(&mut root);
        self.work.spend(cost::STORE_POSITION);
        let mut found = (Ruling::Insist, 0, 0);
        for depth in (1..=self.limits.depth).take_while(|_| !dues.is_empty()) {
            let Ok((ruling, score)) = self.compare_rulings(&root, offence, &dues, &huffs, depth)
            else {
                break;
            };
            found = (ruling, score, depth);
            if !self.may_deepen(score, depth) {
                break;
            }
        }
        self.report(found.0, found.1, found.2)
    }

    /// The best ruling at one depth. Of equals, insisting comes first and letting go last.
    fn compare_rulings(
        &mut self,
        root: &Node,
        offence: &Move,
        dues: &[Move],
        huffs: &[Square],
        depth: u8,
    ) -> Result<(Ruling, i16), OutOfTime> {
        let mut best = (Ruling::Insist, SCORE_INFINITE);
        for due in dues {
            let child = self.make(root, due)?;
            best.1 = best
                .1
                .min(self.pv_search(child, depth, -SCORE_INFINITE, best.1)?);
        }
        for ruling in huffs
            .iter()
            .copied()
            .map(Ruling::Huff)
            .chain([Ruling::LetGo])
        {
            let mut child = self.make(root, offence)?;
            if let Ruling::Huff(square) = ruling {
                let piece = child.position.piece_of(root.position.to_move, square);
                child.balance += self.evaluation.value(piece, square);
                child.position = child.position.with(square, None);
                child.quiet = 0;
            }
            let score = self.pv_search(child, depth, best.1, SCORE_INFINITE)?;
            if score > best.1 {
                best = (ruling, score);
            }
        }
        self.work.check()?;
        Ok(best)
    }
}
