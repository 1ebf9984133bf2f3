//! Makes the engine's tables from nothing but the rules and a seed.
//!
//! Each generation plays games with the weights so far and fits them again to the latest games.
//! The book is then grown with the finished weights.

mod fit;
mod openings;
mod selfplay;

use rayon::prelude::*;

use fit::Model;
use selfplay::Sample;

/// Each generation's search depth, and its share of the games in hundredths. The early ones only
/// have to learn to play sensibly; the weights come from the last `KEPT_GENERATIONS`.
#[rustfmt::skip]
const GENERATIONS: [(u8, u32); 16] = [
    (1, 2), (1, 2), (1, 2), (1, 2), (1, 2), (1, 2), (2, 3), (2, 3), (2, 4), (2, 4), (3, 5), (3, 5),
    (4, 16), (4, 16), (4, 16), (4, 16),
];
const KEPT_GENERATIONS: usize = 4;

const EPOCHS: u32 = 2;
const FINAL_EPOCHS: u32 = 7;

const BOOK_MOVES: usize = 700;
const BOOK_DEPTH: u8 = 11;

/// What to train from. The default gives the committed tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainOptions {
    /// Decides every random move.
    pub seed: u64,
    /// How many games to play in all. With fewer than the default, the book shrinks in step.
    pub games: u32,
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self {
            seed: 1983,
            games: 250_000,
        }
    }
}

/// The contents of `weights.bin` and `book.bin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trained {
    /// The patterns' weights.
    pub weights: Vec<u8>,
    /// The opening book.
    pub book: Vec<u8>,
}

/// Trains on all cores. The result depends on the options alone. `progress` gets a line of text
/// after each stage.
pub fn train(options: &TrainOptions, progress: &(dyn Fn(&str) + Sync)) -> Trained {
    let mut random = fastrand::Rng::with_seed(options.seed);
    let mut model = Model::new();
    let mut history: Vec<Vec<Sample>> = Vec::new();
    for (number, (depth, share)) in (1..).zip(GENERATIONS) {
        let weights = model.rounded();
        let games = (u64::from(options.games) * u64::from(share)).div_ceil(100);
        let seeds: Vec<u64> = (0..games).map(|_| random.u64(..)).collect();
        let played = seeds
            .par_iter()
            .flat_map_iter(|&seed| selfplay::play(&weights, depth, seed));
        history.push(played.collect());

        let is_last = number == GENERATIONS.len();
        let kept = if is_last { KEPT_GENERATIONS } else { 1 };
        let mut samples = history[history.len() - kept..].concat();
        shuffle(&mut samples, &mut random);
        let error = model.fit(&samples, if is_last { FINAL_EPOCHS } else { EPOCHS });
        progress(&format!(
            "generation {number} of {}: {games} games at depth {depth}, error {error:.2} discs",
            GENERATIONS.len()
        ));
    }
    let weights = model.rounded();
    let share = f64::from(options.games) / f64::from(TrainOptions::default().games);
    let book = openings::grow(
        &weights,
        (BOOK_MOVES as f64 * share.min(1.0)) as usize,
        BOOK_DEPTH,
    )
    .to_bytes();
    progress(&format!("book: {} moves", book.len() - 1));
    Trained {
        weights: weights.to_bytes(),
        book,
    }
}

/// Unlike the library's, this draws the same numbers whatever the machine's word size.
fn shuffle(samples: &mut [Sample], random: &mut fastrand::Rng) {
    for place in 1..samples.len() {
        samples.swap(place, random.u64(..=place as u64) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tables;

    #[test]
    fn the_seed_alone_decides_the_tables() {
        let trained = |seed| train(&TrainOptions { seed, games: 100 }, &|_| {});
        let first = trained(1);
        assert!(Tables::from_bytes(&first.weights, &first.book).is_ok());
        assert_eq!(first, trained(1));
        assert_ne!(first.weights, trained(2).weights);
    }
}
