//! Fits the weights to labelled positions by least squares.

use super::selfplay::Sample;
use crate::engine::evaluate::Indices;
use crate::engine::patterns::{LOOKUPS, PATTERNS};
use crate::engine::weights::Weights;

/// No step is longer, or the many weights of one position would together overshoot.
const LONGEST_STEP: f32 = 0.02;
/// Each epoch's steps are this share of the last's.
const STEP_DECAY: f32 = 0.55;
/// A position with this lead counts half as much as an even one: games are decided in those.
const HALF_IMPORTANT_LEAD: f32 = 16.0;
/// Rounding fixes the weights that are this near a whole number, in turn.
const ROUNDING_REACHES: [f32; 3] = [0.15, 0.3, 0.4];

/// The weights before rounding, in quarter discs. They start at zero, and one that is seldom
/// met stays near it, which also keeps it short on tape.
pub(super) struct Model {
    /// For each entry of the tables, the one whose weight it shares.
    originals: Vec<usize>,
    weights: Vec<f32>,
    /// Each weight's step in the next epoch.
    steps: Vec<f32>,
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
            steps: Vec::new(),
            originals,
        }
    }

    /// A model that starts from some weights.
    pub(super) fn starting_at(weights: &Weights) -> Self {
        let mut model = Self::new();
        for (entry, weight) in (0..).zip(&mut model.weights) {
            *weight = weights.get(entry).into();
        }
        model
    }

    fn features(&self, sample: &Sample) -> [usize; LOOKUPS] {
        let entries = *Indices::of(sample.board).entries();
        entries.map(|entry| self.originals[usize::from(entry)])
    }

    /// Stochastic gradient descent. It runs on one thread, in the samples' order, so that every
    /// machine gets the same weights. `first_step` is for a weight that is met once in an epoch;
    /// commoner ones take shorter steps. Returns the last epoch's root-mean-square error in discs.
    pub(super) fn fit(&mut self, samples: &[Sample], first_step: f32, epochs: u32) -> f64 {
        let mut counts = vec![1_u32; self.weights.len()];
        for feature in samples.iter().flat_map(|sample| self.features(sample)) {
            counts[feature] += 1;
        }
        let step_for = |&count: &u32| (first_step / (count as f32).sqrt()).min(LONGEST_STEP);
        self.steps = counts.iter().map(step_for).collect();
        let mut error = 0.0;
        for _ in 0..epochs {
            error = self.epoch(samples);
            self.steps.iter_mut().for_each(|step| *step *= STEP_DECAY);
        }
        error
    }

    /// After a fit, rounds the weights a part at a time, so that the rest can make up for it.
    pub(super) fn round_gradually(&mut self, samples: &[Sample]) {
        for reach in ROUNDING_REACHES {
            for (weight, step) in self.weights.iter_mut().zip(&mut self.steps) {
                if (*weight - weight.round()).abs() < reach {
                    (*weight, *step) = (weight.round(), 0.0);
                }
            }
            self.epoch(samples);
        }
    }

    fn epoch(&mut self, samples: &[Sample]) -> f64 {
        let mut squares = 0.0;
        for sample in samples {
            let features = self.features(sample);
            let estimate: f32 = features.iter().map(|&feature| self.weights[feature]).sum();
            let error = sample.discs * 4.0 - estimate;
            squares += f64::from(error * error);
            let lead = sample.discs / HALF_IMPORTANT_LEAD;
            let pull = error / (1.0 + lead * lead);
            for feature in features {
                self.weights[feature] += self.steps[feature] * pull;
            }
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
