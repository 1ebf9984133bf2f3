//! Grows the opening book: the lines that give away least come first.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::engine::book::{Book, PLIES, under_symmetry};
use crate::engine::weights::Weights;
use crate::engine::{SCORE_PER_DISC, think_to_depth};
use crate::{Position, Square};

/// A move is in the book if it is within this of the best.
const MOST_LOSS: i32 = 3 * SCORE_PER_DISC as i32 / 2;
/// A line one ply longer is as unlikely to be met as one that gives away this much.
const PLY_COST: i32 = SCORE_PER_DISC as i32 / 2;

/// A position that the book may answer, and the way to it.
struct Candidate {
    position: Position,
    line: Vec<Square>,
}

/// A book of about so many moves, each searched to `depth`.
pub(super) fn grow(weights: &Weights, size: usize, depth: u8) -> Book {
    // The four first moves are one up to symmetry.
    let start = Position::start();
    let first: Vec<Square> = Square::all_in(start.legal_moves()).take(1).collect();
    let mut book = Book(vec![(first[0], Book::default())]);
    // By cost, then by age.
    let mut queue = BTreeMap::from([(
        (0, 0),
        Candidate {
            position: start.placed(first[0]),
            line: first,
        },
    )]);
    let (mut answered, mut moves) = (BTreeSet::new(), 1);
    while moves < size
        && let Some(((cost, _), candidate)) = queue.pop_first()
    {
        if candidate.line.len() == PLIES as usize || !answered.insert(identity(&candidate.position))
        {
            continue;
        }
        for (loss, square) in good_moves(weights, &candidate.position, depth) {
            replies_to(&mut book, &candidate.line)
                .0
                .push((square, Book::default()));
            moves += 1;
            let line = [&candidate.line[..], &[square]].concat();
            let position = candidate.position.placed(square);
            queue.insert(
                (cost + PLY_COST + loss, moves),
                Candidate { position, line },
            );
        }
    }
    book
}

/// The same for positions that a symmetry makes alike, as the book finds them all.
fn identity(position: &Position) -> Option<(u64, u64)> {
    let image = |discs, symmetry| -> u64 {
        Square::all_in(discs)
            .map(|square| under_symmetry(square, symmetry).bit())
            .sum()
    };
    (0..4)
        .map(|symmetry| {
            (
                image(position.mover(), symmetry),
                image(position.opponent(), symmetry),
            )
        })
        .min()
}

fn replies_to<'a>(book: &'a mut Book, line: &[Square]) -> &'a mut Book {
    let Some(place) = book
        .0
        .iter()
        .position(|(square, _)| Some(square) == line.first())
    else {
        return book;
    };
    replies_to(&mut book.0[place].1, &line[1..])
}

/// The moves that lose little, with their losses, best first.
fn good_moves(weights: &Weights, position: &Position, depth: u8) -> Vec<(i32, Square)> {
    let replies_score = |square: Square, depth: u8| {
        let after = position.placed(square);
        // A book line stops short of a pass.
        (after.legal_moves() != 0).then(|| {
            (
                i32::from(think_to_depth(weights, &after, depth).score),
                square,
            )
        })
    };
    let within = |margin: i32, mut scored: Vec<(i32, Square)>| {
        scored.sort_unstable();
        let best = scored.first().map_or(0, |&(score, _)| score);
        scored
            .into_iter()
            .map(move |(score, square)| (score - best, square))
            .filter(move |&(loss, _)| loss <= margin)
    };
    // A shallow look first spares the deep search the plain blunders.
    let all = Square::all_in(position.legal_moves());
    let likely: Vec<_> = within(
        4 * MOST_LOSS,
        all.filter_map(|square| replies_score(square, depth / 2))
            .collect(),
    )
    .collect();
    let scored = likely
        .par_iter()
        .filter_map(|&(_, square)| replies_score(square, depth));
    within(MOST_LOSS, scored.collect()).collect()
}
