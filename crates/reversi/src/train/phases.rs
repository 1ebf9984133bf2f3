//! The 128K's weights for the opening and the midgame, refitted from the general ones.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::fit::Model;
use super::selfplay::{self, Sample};
use super::shuffle;
use crate::engine::weights::Weights;

const DEPTH: u8 = 6;
const EXACT_EMPTIES: u32 = 12;
const FIRST_STEP: f32 = 0.25;
const EPOCHS: u32 = 4;

/// The empty squares of the positions that each phase is fitted to. They are those that a
/// search meets when its root is in that phase.
const FITTED_EMPTIES: [RangeInclusive<u32>; 2] = [30..=54, 16..=40];

/// Plays games with the general weights, and fits each phase's weights to its part of them.
pub(super) fn train(general: &Weights, games: u64, seed: u64) -> [Weights; 2] {
    let mut random = fastrand::Rng::with_seed(!seed);
    let seeds: Vec<u64> = (0..games).map(|_| random.u64(..)).collect();
    let play = |&seed: &u64| selfplay::play(general, DEPTH, EXACT_EMPTIES, seed);
    let mut samples: Vec<Sample> = seeds.par_iter().flat_map_iter(play).collect();
    shuffle(&mut samples, &mut random);
    FITTED_EMPTIES.map(|empties| {
        let mut own = samples.clone();
        own.retain(|sample| empties.contains(&sample.board.empty().count_ones()));
        let mut model = Model::starting_at(general);
        model.fit(&own, FIRST_STEP, EPOCHS);
        model.round_gradually(&own);
        model.rounded()
    })
}
