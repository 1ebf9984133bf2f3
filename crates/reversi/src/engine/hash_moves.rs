//! The 48K search's hash moves: the best move when a path from the root was last searched.

use super::board::Board;

/// Only the first few plies have hash moves, since the rest would crowd them out.
const PLIES: u32 = 5;
const NONE: u8 = 0xFF;
/// A pass is hashed as a move to this square.
pub(super) const PASS: u8 = 64;

/// The hash of a path that is one move longer.
pub(super) fn hash_after(hash: u16, square: u8) -> u16 {
    hash.wrapping_mul(37).wrapping_add(u16::from(square) + 1)
}

/// Each is a square, under two more bits of its path's hash.
pub(super) struct HashMoves {
    entries: Box<[u8; 256]>,
    fewest_empties: u32,
}

impl HashMoves {
    pub(super) fn new(root: Board) -> Self {
        Self {
            entries: Box::new([NONE; 256]),
            fewest_empties: root.empty().count_ones().saturating_sub(PLIES),
        }
    }

    /// The place of a path's hash move, and the tag that marks it as this path's.
    fn slot(&self, board: Board, hash: u16) -> Option<(usize, u8)> {
        let [low, high] = hash.to_le_bytes();
        (board.empty().count_ones() >= self.fewest_empties).then_some((low.into(), high << 6))
    }

    pub(super) fn read(&self, board: Board, hash: u16) -> Option<u8> {
        let (place, tag) = self.slot(board, hash)?;
        let entry = self.entries[place];
        (entry != NONE && entry ^ tag < 64).then_some(entry ^ tag)
    }

    pub(super) fn write(&mut self, board: Board, hash: u16, square: u8) {
        if let Some((place, tag)) = self.slot(board, hash) {
            self.entries[place] = tag | square;
        }
    }
}
