//! Fits the weights to labelled positions by least squares.

use super::selfplay::Sample;
use crate::engine::evaluate::Indices;
use crate::engine::patterns::{LOOKUPS, PATTERNS};
use crate::engine::weights::Weights;

/// The step for a weight that is met once in an epoch. Commoner weights take shorter steps.
const FIRST_STEP: f32 = 0.35;
/// No step is longer, or the many weights of one position would together overshoot.
const LONGEST_STEP: f32 = 0.02;
/// Each epoch's steps are this share of the last's.
const STEP_DECAY: f32 = 0.55;
/// A position with this lead counts half as much as an even one: games are decided in those.
const HALF_IMPORTANT_LEAD: f32 = 16.0;

/// The weights before rounding, in quarter discs. They start at zero, and one that is seldom
/// met stays near it, which also keeps it short on tape.
pub(super) struct Model {
    /// For each entry of the tables, the one whose weight it shares.
    originals: Vec<usize>,
    weights: Vec<f32>,
}

impl Model {
    pub(super) fn new() -> Self {
        let mut originals = Vec::new();
        for pattern in &PATTERNS {
            let table = originals.len();
            originals.extend(pattern.originals().iter().map(|entry| table + entry));
        }
        Self {
            weights: vec![0.0; originals.len()],
            originals,
        }
    }

    fn features(&self, sample: &Sample) -> [usize; LOOKUPS] {
        let entries = *Indices::of(sample.board).entries();
        entries.map(|entry| self.originals[usize::from(entry)])
    }

    /// Stochastic gradient descent. It runs on one thread, in the samples' order, so that every
    /// machine gets the same weights. Returns the last epoch's root-mean-square error in discs.
    pub(super) fn fit(&mut self, samples: &[Sample], epochs: u32) -> f64 {
        let mut counts = vec![1_u32; self.weights.len()];
        for feature in samples.iter().flat_map(|sample| self.features(sample)) {
            counts[feature] += 1;
        }
        let step_for = |&count: &u32| (FIRST_STEP / (count as f32).sqrt()).min(LONGEST_STEP);
        let mut steps: Vec<f32> = counts.iter().map(step_for).collect();
        let mut squares = 0.0;
        for _ in 0..epochs {
            squares = 0.0;
            for sample in samples {
                let features = self.features(sample);
                let estimate: f32 = features.iter().map(|&feature| self.weights[feature]).sum();
                let error = sample.discs * 4.0 - estimate;
                squares += f64::from(error * error);
                let lead = sample.discs / HALF_IMPORTANT_LEAD;
                let pull = error / (1.0 + lead * lead);
                for feature in features {
                    self.weights[feature] += steps[feature] * pull;
                }
            }
            steps.iter_mut().for_each(|step| *step *= STEP_DECAY);
        }
        (squares / samples.len().max(1) as f64).sqrt() / 4.0
    }

    pub(super) fn rounded(&self) -> Weights {
        Weights::new(
            self.originals
                .iter()
                .map(|&original| self.weights[original].round() as i8),
        )
    }
}
