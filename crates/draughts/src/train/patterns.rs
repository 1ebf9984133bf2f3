//! The part of the fit that is the 128K's patterns.

use super::fit::Sample;
use crate::engine::patterns::{CLASSES, MOST_WEIGHT, Patterns, REGIONS, Rows, strip};
use crate::engine::{ENDING, phase_of};
use crate::position::{Position, Side};

/// The pull towards zero at each use of a weight.
const DECAY: f32 = 0.000_5;

/// The patterns' parameters, and the classes that they are for.
pub(super) struct PatternModel {
    classes: [[u8; 256]; 2],
    /// A table with those classes, to look them up in.
    blank: Patterns,
    weights: Vec<f32>,
}

impl PatternModel {
    /// Gives a class to each of the strips that are commonest in the samples.
    pub(super) fn new(samples: &[Sample]) -> Self {
        let positions = samples.iter().map(|sample| &sample.position);
        let positions = positions.filter(|at| phase_of(at.vacant().count_zeros()) != ENDING);
        let classes = [Rows::Home, Rows::Middle].map(|rows| {
            let (mut counts, mut classes) = ([0_u32; 256], [0; 256]);
            for position in positions.clone() {
                (0..4).for_each(|lane| counts[strip(position, Side::Red, rows, lane)] += 1);
            }
            let mut strips = Vec::from_iter(0..256);
            strips.sort_by_key(|&strip| std::cmp::Reverse(counts[strip]));
            for (rank, strip) in strips.into_iter().enumerate() {
                classes[strip] = rank.min(CLASSES - 1) as u8;
            }
            classes
        });
        Self {
            blank: Patterns::new(&classes, |_, _| 0),
            weights: vec![0.0; REGIONS.len() * CLASSES * CLASSES],
            classes,
        }
    }

    fn index(region: usize, [first, second]: [usize; 2]) -> usize {
        (region * CLASSES + first) * CLASSES + second
    }

    pub(super) fn features(&self, position: &Position, list: &mut Vec<(usize, f32)>) {
        for (side, sign) in [(position.to_move, 1.0), (position.to_move.other(), -1.0)] {
            let regions = self.blank.classes(position, side).into_iter().enumerate();
            list.extend(regions.map(|(region, pair)| (Self::index(region, pair), sign)));
        }
    }

    pub(super) fn score(&self, list: &[(usize, f32)]) -> f32 {
        let terms = list.iter().map(|&(index, sign)| sign * self.weights[index]);
        terms.sum()
    }

    pub(super) fn learn(&mut self, list: &[(usize, f32)], step: f32, rate: f32) {
        let most = f32::from(MOST_WEIGHT);
        for &(index, sign) in list {
            let weight = &mut self.weights[index];
            *weight += step * sign - DECAY * rate / 16.0 * *weight;
            *weight = weight.clamp(-most, most);
        }
    }

    pub(super) fn rounded(&self) -> Patterns {
        let weight = |region, pair| self.weights[Self::index(region, pair)].round() as i8;
        Patterns::new(&self.classes, weight)
    }
}
