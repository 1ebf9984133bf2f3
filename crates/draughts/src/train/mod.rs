//! Tunes the evaluation from seeded self-play.
//!
//! Training starts from material alone. Each generation plays quick games with the weights so
//! far, and then refits them to the recent games. The result depends only on the options: not
//! on the number of threads, nor on the platform's mathematics library.

mod fit;
mod openings;
mod patterns;
mod self_play;

use rayon::prelude::*;

use crate::engine::{Book, Engine, Weights};

/// The share of the games that each generation plays, in sixteenths.
const GENERATIONS: [u32; 5] = [1, 1, 2, 4, 8];
/// A fit uses the games of this many generations.
const GENERATIONS_KEPT: usize = 3;
/// As many as the 48K has room for.
const BOOK_MOVES: u32 = 144;

/// How to train. The default gives the weights that are on the 48K tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainOptions {
    /// Decides every opening.
    pub seed: u64,
    /// Games over all the generations.
    pub games: u32,
    /// Whether the formation is the 128K's patterns, or the home rows.
    pub patterns: bool,
}

impl TrainOptions {
    /// These give the weights that are on the 128K tape.
    pub const FOR_128: Self = Self {
        seed: 1,
        games: 100_000,
        patterns: true,
    };
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self {
            seed: 1,
            games: 12_000,
            patterns: false,
        }
    }
}

/// Trains, telling `progress` a line after each generation.
pub fn train(options: &TrainOptions, progress: &(dyn Fn(&str) + Sync)) -> Weights {
    let mut random = fastrand::Rng::with_seed(options.seed);
    let mut model = fit::Model::material();
    let mut generations = Vec::new();
    for (number, share) in (1..).zip(GENERATIONS) {
        let engine = Engine::new(model.weights());
        let games = (u64::from(options.games) * u64::from(share)).div_ceil(16);
        let seeds: Vec<u64> = (0..games).map(|_| random.u64(..)).collect();
        let played = seeds
            .par_iter()
            .flat_map_iter(|&seed| self_play::play(&engine, seed));
        generations.push(played.collect::<Vec<_>>());
        let recent = generations.iter().rev().take(GENERATIONS_KEPT);
        let mut samples: Vec<_> = recent.flatten().copied().collect();
        if options.patterns {
            model.use_patterns(&samples);
        }
        let error = model.fit(&mut samples, &mut random);
        progress(&format!(
            "generation {number} of {}: {games} games, fitted to {} positions with error {error:.4}",
            GENERATIONS.len(),
            samples.len()
        ));
    }
    model.weights()
}

/// The opening book for some weights. With fewer games than the default it shrinks in step.
pub fn grow_book(weights: Weights, options: &TrainOptions) -> Book {
    let default = TrainOptions::default().games;
    let size = (BOOK_MOVES * options.games.min(default)).div_ceil(default);
    openings::grow(&Engine::new(weights), size as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::TablesError;

    fn trained(seed: u64, patterns: bool) -> Weights {
        let options = TrainOptions {
            seed,
            games: 32,
            patterns,
        };
        train(&options, &|_| {})
    }

    #[test]
    fn the_seed_decides_the_weights_and_they_survive_storing() {
        for patterns in [false, true] {
            let weights = trained(1, patterns);
            assert_eq!(weights, trained(1, patterns));
            assert_ne!(weights, trained(2, patterns));
            let bytes = weights.to_bytes();
            assert_eq!(Weights::from_bytes(&bytes), Ok(weights));
            assert!(Weights::from_bytes(&bytes[..100]).is_err());
        }
        assert!(Weights::from_bytes(&[3]).is_err());
    }

    #[test]
    fn patterns_that_the_z80_could_not_sum_or_find_are_refused() {
        let bytes = trained(1, true).to_bytes();
        for place in [1000, bytes.len() - 1] {
            let mut damaged = bytes.clone();
            damaged[place] = 60;
            assert_eq!(Weights::from_bytes(&damaged), Err(TablesError::Patterns));
        }
    }
}
