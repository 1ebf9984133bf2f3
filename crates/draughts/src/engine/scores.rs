//! Scoring every legal move, deeper and deeper until the level's time or depth is used up.

use super::node::Search;
use super::work::{OutOfTime, cost};
use super::{Report, SCORE_INFINITE};
use crate::moves::Move;

impl Search<'_> {
    /// The scores are those of the last depth that was finished, or 0 if none was.
    pub(super) fn score_moves(mut self) -> (Report<Option<Move>>, Vec<i16>) {
        let mut root = self.root;
        let moves = self.list_moves(&mut root);
        let (mut scores, mut finished) = (vec![0; moves.len()], 0);
        self.work.spend(cost::STORE_POSITION);
        for depth in (1..=self.limits.depth).take_while(|_| !moves.is_empty()) {
            let found = moves.iter().map(|(_, played)| {
                let child = self.make(&root, played)?;
                let score = self.pv_search(child, depth - 1, -SCORE_INFINITE, SCORE_INFINITE)?;
                self.work.check().map(|()| -score)
            });
            let Ok(found) = found.collect::<Result<Vec<_>, OutOfTime>>() else {
                break;
            };
            (scores, finished) = (found, depth);
            if !self.may_deepen(scores.iter().copied().max().unwrap_or(0), depth) {
                break;
            }
        }
        let best = (0..scores.len()).rev().max_by_key(|&place| scores[place]);
        let (choice, score) = best.map(|place| (moves[place].1, scores[place])).unzip();
        (self.report(choice, score.unwrap_or(0), finished), scores)
    }
}
