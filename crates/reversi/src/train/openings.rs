//! Grows the opening books: the lines that give away least come first.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::teacher::Teacher;
use crate::engine::board::Board;
use crate::engine::book::{Book, LARGE_PLIES, PLIES, under_symmetry};
use crate::{Position, Square};

/// Losses are in hundredths of a disc.
const DISC: i32 = 100;
/// A line one ply longer is as unlikely to be met as one that gives away this much.
const PLY_COST: i32 = 3 * DISC / 4;
/// A shallow search first spares the deep one the moves that lose this much more than is allowed.
const SHALLOW_MARGIN: i32 = 3 * DISC;

/// A position that the book may answer, and the way to it.
struct Candidate {
    position: Position,
    line: Vec<Square>,
}

/// A book of about so many moves, any of which is good enough to play.
pub(super) fn small_book(teacher: &Teacher, moves: usize, depth: u8) -> Book {
    let good_moves = |position: &Position| good_moves(teacher, position, depth, 3 * DISC / 2);
    grow(PLIES, good_moves, |_, found| found >= moves)
}

/// A book that has the best move first for so many positions. Its other moves are there only to
/// lead to more positions, so they may be poor.
pub(super) fn large_book(teacher: &Teacher, positions: usize, depth: u8) -> Book {
    let good_moves = |position: &Position| good_moves(teacher, position, depth, 6 * DISC);
    let mut book = grow(LARGE_PLIES, good_moves, |answered, _| answered >= positions);
    drop_dead_ends(&mut book);
    book
}

fn drop_dead_ends(book: &mut Book) {
    let mut is_best = true;
    book.0.retain_mut(|(_, replies)| {
        drop_dead_ends(replies);
        std::mem::take(&mut is_best) || !replies.0.is_empty()
    });
}

/// `is_full` is asked with the number of positions answered, and of moves.
fn grow(
    plies: u32,
    good_moves: impl Fn(&Position) -> Vec<(i32, Square)>,
    is_full: impl Fn(usize, usize) -> bool,
) -> Book {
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
    while !is_full(answered.len(), moves)
        && let Some(((cost, _), candidate)) = queue.pop_first()
    {
        if candidate.line.len() == plies as usize || !answered.insert(identity(&candidate.position))
        {
            continue;
        }
        for (loss, square) in good_moves(&candidate.position) {
            replies_to(&mut book, &candidate.line)
                .0
                .push((square, Book::default()));
            moves += 1;
            let line = [&candidate.line[..], &[square]].concat();
            let position = candidate.position.placed(square);
            // A line stops short of a pass.
            if position.legal_moves() != 0 {
                queue.insert(
                    (cost + PLY_COST + loss, moves),
                    Candidate { position, line },
                );
            }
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
fn good_moves(
    teacher: &Teacher,
    position: &Position,
    depth: u8,
    most_loss: i32,
) -> Vec<(i32, Square)> {
    let board = Board::of(position);
    let within = |margin: i32, depth: u8, moves: &[(i32, Square)]| {
        let replies_score = |&(_, square): &(i32, Square)| {
            let discs = teacher.think(board.after(square.index()), depth).0;
            ((discs * DISC as f32) as i32, square)
        };
        let mut scored: Vec<_> = moves.par_iter().map(replies_score).collect();
        scored.sort_unstable();
        let best = scored.first().map_or(0, |&(score, _)| score);
        let losses = scored
            .into_iter()
            .map(|(score, square)| (score - best, square));
        Vec::from_iter(losses.filter(|&(loss, _)| loss <= margin))
    };
    let all = Vec::from_iter(Square::all_in(position.legal_moves()).map(|square| (0, square)));
    within(
        most_loss,
        depth,
        &within(most_loss + SHALLOW_MARGIN, depth / 2, &all),
    )
}
