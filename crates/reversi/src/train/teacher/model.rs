//! The teacher's weights while they are being fitted.

use super::features::{LAYOUT, Node};
use super::{PHASES, Teacher, UNITS_PER_DISC, phase};
use crate::engine::board::Board;

/// A weight's step is `RATE / sqrt(visits + PRIOR_VISITS)`, so common ones move least.
const RATE: f32 = 0.06;
const PRIOR_VISITS: f32 = 80.0;
/// The share of its visits that a weight keeps when the labels get better.
const KEPT_VISITS: f32 = 0.7;

/// A position, and the final lead in discs that its mover can expect.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) board: Board,
    pub(super) discs: f32,
}

#[derive(Clone, Copy, Default)]
struct Weight {
    discs: f32,
    visits: f32,
}

/// For each entry, a weight for each phase, and last one that all phases add. That lets a rare
/// entry learn from all its visits.
pub(super) struct Model(Vec<[Weight; PHASES + 1]>);

impl Model {
    pub(super) fn new() -> Self {
        Self(vec![Default::default(); LAYOUT.originals.len()])
    }

    /// Lengthens the steps again, so that new labels outweigh old ones.
    pub(super) fn forget(&mut self) {
        for weight in self.0.as_flattened_mut() {
            weight.visits *= KEPT_VISITS;
        }
    }

    /// One pass of stochastic gradient descent. It runs on one thread, in the samples' order, so
    /// that every machine gets the same weights. Gives the root-mean-square error in discs.
    pub(super) fn fit(&mut self, samples: &[Sample]) -> f64 {
        let mut squares = 0.0;
        for sample in samples {
            let entries = Node::of(sample.board).entries();
            let entries = entries.map(|entry| LAYOUT.originals[entry as usize] as usize);
            let phase = phase(sample.board);
            let value = |&entry: &usize| self.0[entry][phase].discs + self.0[entry][PHASES].discs;
            let error = sample.discs - entries.iter().map(value).sum::<f32>();
            squares += f64::from(error * error);
            for entry in entries {
                for part in [phase, PHASES] {
                    let weight = &mut self.0[entry][part];
                    weight.visits += 1.0;
                    weight.discs += error * RATE / (weight.visits + PRIOR_VISITS).sqrt();
                }
            }
        }
        (squares / samples.len().max(1) as f64).sqrt()
    }

    pub(super) fn teacher(&self) -> Teacher {
        Teacher(std::array::from_fn(|phase| {
            let weights = LAYOUT
                .originals
                .iter()
                .map(|&entry| &self.0[entry as usize]);
            let discs = weights.map(|parts| parts[phase].discs + parts[PHASES].discs);
            discs
                .map(|discs| (discs * UNITS_PER_DISC as f32).round() as i16)
                .collect()
        }))
    }
}
