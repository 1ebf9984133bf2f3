//! Fits the weights to labelled positions by stochastic gradient descent.
//!
//! Each weight is the sum of a part that all phases share and a part for its own phase, and all
//! but the pieces' basic worth are pulled towards zero, so that rare cases stay modest. A pattern
//! has only the shared part.

use super::patterns::PatternModel;
use crate::engine::{ENDING, PHASES, Phase, Weights, home_index, phase_of};
use crate::position::{Position, Side};
use crate::square::Square;

// Where each kind of feature begins within a block of parameters.
const MAN: usize = 0;
const KING: usize = 1;
const TURN: usize = 2;
const MAN_ON: usize = 3;
const KING_ON: usize = MAN_ON + 32;
const HOME: usize = KING_ON + 32;
const BLOCK: usize = HOME + 256;
const SHARED: usize = PHASES;

/// The learning rate of each pass over the samples.
const RATES: [f32; 4] = [30.0, 15.0, 6.0, 2.0];
/// The pull towards zero at each use of a parameter.
const DECAY: f32 = 0.000_1;
/// A lead of this much is worth 0.71 of a win.
const SCALE: f32 = 110.0;
/// The formation is summed in one byte, and the engine adds to pieces' values, so weights are bounded.
const MOST_VALUE: f32 = 180.0;
const MOST_HOME: f32 = 45.0;

/// A position with no jump due, and how it turned out for the side to move, from -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) label: f32,
}

/// What a score promises, from -1 to 1. A square root, unlike `exp`, is the same everywhere.
pub(super) fn expectation(score: f32) -> f32 {
    score / (SCALE * SCALE + score * score).sqrt()
}

fn features(position: &Position, phase: usize, has_home: bool, list: &mut Vec<(usize, f32)>) {
    list.clear();
    let has_formation = phase != ENDING;
    list.extend(has_formation.then_some((TURN, 1.0)));
    let mut material = [0.0; 2];
    for (side, sign) in [(position.to_move, 1.0), (position.to_move.other(), -1.0)] {
        for square in Square::all_in(position.pieces(side)) {
            let king = position.piece_of(side, square).king;
            let seen = if side == Side::Red {
                square
            } else {
                square.turned()
            };
            material[usize::from(king)] += sign;
            list.push((if king { KING_ON } else { MAN_ON } + seen.index(), sign));
        }
        let home = || (HOME + home_index(position, side), sign);
        list.extend((has_formation && has_home).then(home));
    }
    list.extend([(MAN, material[0]), (KING, material[1])]);
}

pub(super) struct Model {
    /// A block of parameters for each phase, and then the shared block.
    blocks: [[f32; BLOCK]; PHASES + 1],
    patterns: Option<PatternModel>,
}

impl Model {
    pub(super) fn material() -> Self {
        let mut blocks = [[0.0; BLOCK]; PHASES + 1];
        (blocks[SHARED][MAN], blocks[SHARED][KING]) = (100.0, 130.0);
        Self {
            blocks,
            patterns: None,
        }
    }

    /// Has patterns take the place of the home rows, unless they have already.
    pub(super) fn use_patterns(&mut self, samples: &[Sample]) {
        self.patterns
            .get_or_insert_with(|| PatternModel::new(samples));
    }

    /// Improves the fit, and gives the root-mean-square error of the last pass.
    pub(super) fn fit(&mut self, samples: &mut [Sample], random: &mut fastrand::Rng) -> f64 {
        let (mut list, mut regions, mut squares) = (Vec::new(), Vec::new(), 0.0);
        for last in (1..samples.len()).rev() {
            samples.swap(last, random.u32(..=last as u32) as usize);
        }
        for rate in RATES {
            squares = 0.0;
            for Sample { position, label } in samples.iter() {
                let phase = phase_of(position.vacant().count_zeros());
                features(position, phase, self.patterns.is_none(), &mut list);
                let terms = list
                    .iter()
                    .map(|&(index, count)| count * self.sum(phase, index));
                let mut score: f32 = terms.sum();
                let patterns = self.patterns.as_mut().filter(|_| phase != ENDING);
                if let Some(patterns) = &patterns {
                    regions.clear();
                    patterns.features(position, &mut regions);
                    score += patterns.score(&regions);
                }
                let expected = expectation(score);
                let (error, flatness) = (label - expected, 1.0 - expected * expected);
                let step = rate * error * flatness * flatness.sqrt() / 16.0;
                squares += f64::from(error * error);
                if let Some(patterns) = patterns {
                    patterns.learn(&regions, step, rate);
                }
                // A man's basic worth stays at 100, which fixes the unit of a score.
                for &(index, count) in list.iter().filter(|&&(index, _)| index != MAN) {
                    let decay = if index == KING {
                        0.0
                    } else {
                        DECAY * rate / 16.0
                    };
                    for block in [phase, SHARED] {
                        let parameter = &mut self.blocks[block][index];
                        *parameter += step * count - decay * *parameter;
                    }
                }
            }
        }
        (squares / samples.len().max(1) as f64).sqrt()
    }

    fn sum(&self, phase: usize, index: usize) -> f32 {
        self.blocks[phase][index] + self.blocks[SHARED][index]
    }

    pub(super) fn weights(&self) -> Weights {
        let phases = std::array::from_fn(|phase| {
            let sum = |index| self.sum(phase, index);
            let value = |basic, on| (sum(basic) + sum(on)).clamp(0.0, MOST_VALUE).round() as u8;
            let formation = |index| if phase == ENDING { 0.0 } else { sum(index) };
            Phase {
                man: std::array::from_fn(|square| value(MAN, MAN_ON + square)),
                king: std::array::from_fn(|square| value(KING, KING_ON + square)),
                turn: formation(TURN).round() as i8,
                home: std::array::from_fn(|index| {
                    formation(HOME + index).clamp(-MOST_HOME, MOST_HOME).round() as i8
                }),
            }
        });
        let patterns = self.patterns.as_ref().map(PatternModel::rounded);
        Weights { phases, patterns }
    }
}
