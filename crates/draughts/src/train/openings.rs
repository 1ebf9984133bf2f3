//! Grows the opening book: the positions that are likeliest to be met come first.

use std::collections::{BTreeMap, HashSet};

use crate::engine::{Book, Engine, Limits};
use crate::{Game, Position};

/// Each position's moves share four times the work of a level 8 search.
const LIMITS: Limits = Limits {
    ticks: 11_260,
    depth: 28,
    noise: 0,
    plain: false,
};
/// A move is in the book if it is within this of the best, where a man is 100.
const MOST_LOSS: i16 = 3;
const MOST_MOVES: usize = 3;
/// A line one half move longer is as unlikely to be met as one that gives away this much.
const PLY_COST: i32 = 12;

/// A book of so many moves.
pub(super) fn grow(engine: &Engine, size: usize) -> Book {
    let (mut book, mut seen, mut age) = (Book::default(), HashSet::new(), 0);
    // By cost, then by age.
    let mut queue = BTreeMap::from([((0, age), Position::start())]);
    while book.len() < size
        && let Some(((cost, _), position)) = queue.pop_first()
    {
        if !seen.insert(position) {
            continue;
        }
        let moves = position.legal_moves();
        let scores = match moves.len() {
            0 | 1 => vec![0],
            _ => engine.score_moves_within(&Game::new(position), LIMITS).1,
        };
        let best = scores.iter().copied().max().unwrap_or(0);
        let mut losses = Vec::from_iter(scores.iter().map(|score| best - score).zip(moves));
        losses.sort_by_key(|&(loss, _)| loss);
        for (place, &(loss, played)) in losses.iter().enumerate() {
            if losses.len() > 1 && loss <= MOST_LOSS && place < MOST_MOVES && book.len() < size {
                book.add(engine, &position, played);
            }
            age += 1;
            queue.insert(
                (cost + PLY_COST + i32::from(loss), age),
                position.after(&played),
            );
        }
    }
    book
}
