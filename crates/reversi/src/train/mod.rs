//! Makes the engine's tables from nothing but the rules and a seed.
//!
//! Each generation plays games with the weights so far and fits them again to the latest games.
//! The book is then grown with the finished weights, and the 128K's phases are fitted from them.

mod fit;
mod openings;
mod phases;
mod selfplay;

use rayon::prelude::*;

use crate::engine::FILES;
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

const FIRST_STEP: f32 = 0.35;
const EPOCHS: u32 = 2;
const FINAL_EPOCHS: u32 = 7;

const BOOK_MOVES: usize = 700;
const BOOK_DEPTH: u8 = 11;

/// The further games for the 128K's phases, in thousandths of the others.
const PHASE_SHARE: u64 = 236;
/// The games of the small run that [`Trained::record`] makes. It is enough to reach every stage.
const SAMPLE_GAMES: u32 = 800;

/// What to train from. The default gives the committed tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainOptions {
    /// Decides every random move.
    pub seed: u64,
    /// How many games the general weights learn from. The phases' games, and a book below its
    /// full size, grow in step.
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

/// The contents of the files that [`FILES`] names, in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trained(pub [Vec<u8>; 4]);

impl Trained {
    /// The text of `training.txt`, which ties the tables of a default run to the code that made
    /// them: their checksums, beside those of a small run of today's code.
    pub fn record(&self) -> String {
        let TrainOptions { seed, games } = TrainOptions::default();
        let small = TrainOptions {
            seed,
            games: SAMPLE_GAMES,
        };
        let mut text = format!(
            "# Written by `zxkit reversi train`: CRC-32s from seed {seed}, \
             after {games} games and after {SAMPLE_GAMES}.\n"
        );
        for ((name, full), small) in FILES.iter().zip(&self.0).zip(train(&small, &|_| {}).0) {
            let [full, small] = [full, &small].map(|bytes| crc32fast::hash(bytes));
            text += &format!("{name} {full:08x} {small:08x}\n");
        }
        text
    }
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
            .flat_map_iter(|&seed| selfplay::play(&weights, depth, 0, seed));
        history.push(played.collect());

        let is_last = number == GENERATIONS.len();
        let kept = if is_last { KEPT_GENERATIONS } else { 1 };
        let mut samples = history[history.len() - kept..].concat();
        shuffle(&mut samples, &mut random);
        let error = model.fit(
            &samples,
            FIRST_STEP,
            if is_last { FINAL_EPOCHS } else { EPOCHS },
        );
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
    let games = (u64::from(options.games) * PHASE_SHARE).div_ceil(1000);
    let [opening, midgame] = phases::train(&weights, games, options.seed);
    progress(&format!("the 128K's phases: {games} games"));
    Trained([
        weights.to_bytes(),
        book,
        opening.to_bytes(),
        midgame.to_bytes(),
    ])
}

/// Unlike the library's, this draws the same numbers whatever the machine's word size.
fn shuffle(samples: &mut [Sample], random: &mut fastrand::Rng) {
    for place in 1..samples.len() {
        samples.swap(place, random.u64(..=place as u64) as usize);
    }
}
