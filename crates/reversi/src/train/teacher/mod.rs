//! The teacher: an engine far too large for a Spectrum, which learns by playing itself. It
//! labels the positions that the Spectrum's weights are fitted to, and chooses the book's moves.

mod features;
mod model;
mod search;
mod selfplay;

use rayon::prelude::*;

use super::shuffle;
use crate::engine::board::Board;
use features::Node;
use model::{Model, Sample};

const UNITS_PER_DISC: i32 = 128;
const PHASES: usize = 7;

/// The stages of learning: how many generations, their search depth, and the share of the games
/// that each plays, in thousandths. The last stage's games are fitted once more at the end.
const STAGES: [(u32, u8, u64); 3] = [(6, 1, 10), (12, 2, 45), (10, 4, 40)];

fn phase(board: Board) -> usize {
    (board.empty().count_ones() as usize / 7)
        .saturating_sub(1)
        .min(PHASES - 1)
}

/// The weights of each phase.
pub(super) struct Teacher([Vec<i16>; PHASES]);

impl Teacher {
    /// Each generation plays games with the weights so far, and fits them to those games.
    pub(super) fn train(games: u32, seed: u64, progress: &dyn Fn(&str)) -> Self {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut model = Model::new();
        let mut kept: Vec<Sample> = Vec::new();
        for (generations, depth, share) in STAGES {
            kept.clear();
            for _ in 0..generations {
                let teacher = model.teacher();
                let games = (u64::from(games) * share).div_ceil(1000);
                let seeds: Vec<u64> = (0..games).map(|_| random.u64(..)).collect();
                let play = |&seed: &u64| selfplay::play(&teacher, depth, seed);
                let mut samples: Vec<Sample> = seeds.par_iter().flat_map_iter(play).collect();
                shuffle(&mut samples, random);
                model.forget();
                let error = model.fit(&samples);
                progress(&format!(
                    "teacher: {games} games at depth {depth}, error {error:.2} discs"
                ));
                kept.append(&mut samples);
            }
        }
        shuffle(&mut kept, random);
        model.fit(&kept);
        model.teacher()
    }

    /// The mover's expected lead.
    #[inline]
    fn evaluate(&self, node: &Node) -> i32 {
        let weights = &self.0[phase(node.board)];
        node.entries()
            .iter()
            .map(|&entry| i32::from(weights[entry as usize]))
            .sum()
    }
}
