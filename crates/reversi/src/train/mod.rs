//! Makes the engine's tables from nothing but the rules and a seed.
//!
//! A large engine, the teacher, first learns by playing itself. The Spectrum's weights are then
//! fitted to its scores, and its search grows the books.

mod fit;
mod openings;
mod samples;
mod teacher;

use rayon::prelude::*;

use crate::engine::FILES;
use crate::engine::patterns::{LAYOUT_48K, LAYOUT_128K};
use fit::Model;
use samples::Leaf;
use teacher::Teacher;

/// For each of the teacher's games, the share of one that yields positions to fit.
const SAMPLED_SHARE: f64 = 0.3;

const BOOK_MOVES: f64 = 700.0;
const LARGE_BOOK_POSITIONS: f64 = 10_000.0;
/// How deep the position after each move is searched.
const BOOK_DEPTH: u8 = 13;
const LARGE_BOOK_DEPTH: u8 = 11;

/// The games of the small run that [`Trained::record`] makes. It is enough to reach every stage.
const SAMPLE_GAMES: u32 = 300;

/// What to train from. The default gives the committed tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainOptions {
    /// Decides every random move.
    pub seed: u64,
    /// How many games the teacher learns from. The positions to fit, and books below their full
    /// size, grow in step.
    pub games: u32,
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self {
            seed: 1983,
            games: 500_000,
        }
    }
}

/// The contents of the files that [`FILES`] names, in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trained(pub [Vec<u8>; FILES.len()]);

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
    let teacher = Teacher::train(options.games, options.seed, progress);

    let mut random = fastrand::Rng::with_seed(!options.seed);
    let games = (f64::from(options.games) * SAMPLED_SHARE).ceil() as usize;
    let seeds: Vec<u64> = (0..games).map(|_| random.u64(..)).collect();
    let play = |&seed: &u64| samples::leaves_of_a_game(&teacher, seed);
    let mut leaves: Vec<Leaf> = seeds.par_iter().flat_map_iter(play).collect();
    shuffle(&mut leaves, &mut random);
    progress(&format!("{} positions to fit", leaves.len()));

    let searched = samples::searched(&teacher, &leaves, &mut random);
    let fit = |layout, leaves: &[Leaf]| {
        let mut model = Model::new(layout);
        model.fit(leaves);
        model.rounded(leaves).to_files()
    };
    let (small, large) = rayon::join(
        || fit(&LAYOUT_48K, &leaves),
        || fit(&LAYOUT_128K, &searched),
    );
    progress("weights fitted");

    let share = (f64::from(options.games) / f64::from(TrainOptions::default().games)).min(1.0);
    let book = openings::small_book(&teacher, (BOOK_MOVES * share) as usize, BOOK_DEPTH);
    let positions = (LARGE_BOOK_POSITIONS * share) as usize;
    let large_book = openings::large_book(&teacher, positions, LARGE_BOOK_DEPTH);
    progress("books grown");
    let files = [
        small,
        vec![book.to_bytes()],
        large,
        vec![large_book.to_bytes_with_skips()],
    ];
    let mut files = files.into_iter().flatten();
    Trained(FILES.map(|_| files.next().unwrap_or_default()))
}

/// Unlike the library's, this draws the same numbers whatever the machine's word size.
fn shuffle<T>(items: &mut [T], random: &mut fastrand::Rng) {
    for place in 1..items.len() {
        items.swap(place, random.u64(..=place as u64) as usize);
    }
}
