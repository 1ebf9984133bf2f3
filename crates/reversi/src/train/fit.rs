//! Fits the Spectrum's weights to the teacher's scores.

use super::samples::Leaf;
use crate::engine::board::Board;
use crate::engine::evaluate::Indices;
use crate::engine::patterns::{LOOKUPS, Layout};
use crate::engine::weights::Weights;

/// An error at this lead, in quarter discs, counts half: games are decided in even positions.
const HALF_COUNTED_LEAD: f32 = 40.0;
/// In quarter discs. A larger error is mostly tactics, which no weight can learn.
const MOST_ERROR: f32 = 24.0;
/// No step is longer, or the many weights of one position would together overshoot.
const LONGEST_STEP: f32 = 0.012;
/// The first step of a weight that is met once in an epoch. Commoner ones take shorter steps.
const FIRST_STEP: f32 = 0.4;
/// Each epoch's steps are this share of the last's.
const STEP_DECAY: f32 = 0.5;
const EPOCHS: u32 = 3;
/// Rounding fixes the weights that are this near a whole number, in turn.
const ROUNDING_REACHES: [f32; 3] = [0.15, 0.3, 0.4];

/// The weights before rounding, in quarter discs. They start at zero, and one that is seldom
/// met stays near it, which also keeps it short on tape.
pub(super) struct Model {
    layout: &'static Layout,
    /// For each entry of the tables, the one whose weight it shares.
    originals: Vec<usize>,
    weights: Vec<f32>,
    /// Each weight's step in the next epoch.
    steps: Vec<f32>,
}

impl Model {
    pub(super) fn new(layout: &'static Layout) -> Self {
        let mut originals = Vec::new();
        for pattern in layout.patterns() {
            let table = originals.len();
            originals.extend(pattern.originals().iter().map(|entry| table + entry));
        }
        Self {
            layout,
            weights: vec![0.0; originals.len()],
            steps: Vec::new(),
            originals,
        }
    }

    fn features(&self, board: Board) -> [usize; LOOKUPS] {
        let entries = *Indices::of(board, self.layout).entries();
        entries.map(|entry| self.originals[usize::from(entry)])
    }

    /// Stochastic gradient descent. It runs on one thread, in the leaves' order, so that every
    /// machine gets the same weights.
    pub(super) fn fit(&mut self, leaves: &[Leaf]) {
        let mut counts = vec![1_u32; self.weights.len()];
        for &(board, _) in leaves {
            for feature in self.features(board) {
                counts[feature] += 1;
            }
        }
        let step_for = |&count: &u32| (FIRST_STEP / (count as f32).sqrt()).min(LONGEST_STEP);
        self.steps = counts.iter().map(step_for).collect();
        for _ in 0..EPOCHS {
            self.epoch(leaves);
            self.steps.iter_mut().for_each(|step| *step *= STEP_DECAY);
        }
    }

    /// After a fit, rounds the weights a part at a time, so that the rest can make up for it.
    pub(super) fn rounded(mut self, leaves: &[Leaf]) -> Weights {
        for reach in ROUNDING_REACHES {
            for (weight, step) in self.weights.iter_mut().zip(&mut self.steps) {
                if (*weight - weight.round()).abs() < reach {
                    (*weight, *step) = (weight.round(), 0.0);
                }
            }
            self.epoch(leaves);
        }
        let weights = self
            .originals
            .iter()
            .map(|&original| self.weights[original]);
        Weights::new(self.layout, weights.map(|weight| weight.round() as i8))
    }

    fn epoch(&mut self, leaves: &[Leaf]) {
        for &(board, discs) in leaves {
            let features = self.features(board);
            let estimate: f32 = features.iter().map(|&feature| self.weights[feature]).sum();
            let error = discs * 4.0 - estimate;
            // Halfway between the two, since the label's lead alone would favour timid weights.
            let lead = (estimate + error / 2.0) / HALF_COUNTED_LEAD;
            let pull = error.clamp(-MOST_ERROR, MOST_ERROR) / (1.0 + lead * lead);
            for feature in features {
                self.weights[feature] += self.steps[feature] * pull;
            }
        }
    }
}
