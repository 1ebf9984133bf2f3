//! The 128K search's transposition table: bounds on the scores of positions, and their best moves.
//!
//! Its checks are short, so now and then it takes one position for another. That is far rarer than
//! a wrong cut-off by ProbCut, and the solver, which must be exact, has a table of its own.

use super::board::Board;
use super::moves::MadeMove;
use super::{INFINITY, Score, Window};
use crate::Square;

const ENTRIES: usize = 1024;

/// The powers of 3 modulo 257, which all differ.
static KEYS: [u8; 64] = {
    let (mut keys, mut power, mut square) = ([0; 64], 1_u16, 0);
    while square < 64 {
        power = power * 3 % 257;
        keys[square] = power as u8;
        square += 1;
    }
    keys
};

/// A hash has a byte for the mover's discs and one for the opponent's. Each is the XOR of the keys
/// of the squares where they differ from the root's, so a pass swaps the two.
pub(super) fn hash_after(hash: u16, made: MadeMove) -> u16 {
    let keys = Square::all_in(made.flips).map(|square| KEYS[usize::from(square.index())]);
    let flips = keys.fold(0, |all, key| all ^ key);
    let placed = KEYS[usize::from(made.square)];
    (hash ^ u16::from_le_bytes([flips ^ placed, flips])).swap_bytes()
}

/// What a search has found out about a position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    depth: u8,
    pub(super) lower: Score,
    pub(super) upper: Score,
    pub(super) best: Option<u8>,
}

impl Entry {
    const UNKNOWN: Self = Self {
        depth: 0,
        lower: -INFINITY,
        upper: INFINITY,
        best: None,
    };

    /// The result of a search within a window.
    pub(super) fn new(depth: u8, window: Window, score: Score, best: Option<u8>) -> Self {
        let mut entry = Self {
            depth,
            ..Self::UNKNOWN
        };
        if score > window.alpha {
            (entry.lower, entry.best) = (score, best);
        }
        if score < window.beta {
            entry.upper = score;
        }
        entry
    }

    /// The score, if that is all that a search would find.
    pub(super) fn answer(&self, depth: u8, window: Window) -> Option<Score> {
        if self.depth < depth {
            None
        } else if self.lower >= window.beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= window.alpha).then_some(self.upper)
        }
    }
}

/// A position's hash, and a byte made of its lead and its empty squares.
type Check = (u16, u8);

fn check(board: Board, hash: u16) -> Check {
    let lead = (board.mover.count_ones()).wrapping_sub(board.opponent.count_ones());
    (
        hash,
        lead.wrapping_add(8 * board.empty().count_ones()) as u8,
    )
}

pub(super) struct SearchTable(Vec<(Check, Entry)>);

impl SearchTable {
    pub(super) fn new() -> Self {
        Self(vec![((0, 0), Entry::UNKNOWN); ENTRIES])
    }

    /// What is known of a position, which may be nothing.
    pub(super) fn read(&self, board: Board, hash: u16) -> Entry {
        let (owner, entry) = self.0[usize::from(hash) % ENTRIES];
        match owner == check(board, hash) {
            true => entry,
            false => Entry::UNKNOWN,
        }
    }

    /// A deeper search's entry stays, and so does the position's old move if there is no new one.
    pub(super) fn write(&mut self, board: Board, hash: u16, mut entry: Entry) {
        entry.best = entry.best.or(self.read(board, hash).best);
        let place = &mut self.0[usize::from(hash) % ENTRIES];
        if entry.depth >= place.1.depth {
            *place = (check(board, hash), entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(squares: &str) -> (Board, u16) {
        let play = |(board, hash): (Board, u16), name: &str| {
            let square = name.parse::<Square>().unwrap().index();
            let made = MadeMove {
                square,
                flips: board.rays(square).flips,
                board: board.after(square),
            };
            (made.board, hash_after(hash, made))
        };
        squares.split(' ').fold((Board::START, 0), play)
    }

    #[test]
    fn a_transposition_finds_the_entry_at_its_depth_or_less() {
        let (mut table, window) = (SearchTable::new(), Window::new(-2, 3));
        let (board, hash) = played("d3 c3 c4");
        table.write(board, hash, Entry::new(4, window, 3, Some(20)));
        table.write(board, hash, Entry::new(2, window, -2, None));

        let (board, hash) = played("c4 c3 d3");
        let entry = table.read(board, hash);
        assert_eq!((entry.answer(4, window), entry.best), (Some(3), Some(20)));
        assert_eq!(entry.answer(6, window), None);
        assert_eq!(entry.answer(4, Window::new(3, 4)), None);

        let (board, hash) = played("d3 c5 f6");
        assert_eq!(table.read(board, hash).best, None);
    }
}
