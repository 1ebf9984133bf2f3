//! The search's hash moves: the best move when a path from the root was last searched.

use super::board::Board;

/// A hash of the moves from the root.
#[derive(Clone, Copy)]
pub(super) struct Path(pub(super) u16);

impl Path {
    pub(super) const ROOT: Self = Self(0);

    pub(super) fn then(self, square: u8) -> Self {
        Self(self.0.wrapping_mul(37).wrapping_add(u16::from(square) + 1))
    }

    pub(super) fn passed(self) -> Self {
        self.then(64)
    }
}

/// Each is a square, under two more bits of its path's hash.
pub(super) struct HashMoves {
    entries: Vec<u8>,
    /// Only the first few plies have hash moves, since the rest would crowd them out.
    fewest_empties: u32,
}

impl HashMoves {
    const NONE: u8 = 0xFF;

    pub(super) fn new(root: Board, is_128k: bool) -> Self {
        let (entries, plies) = if is_128k { (2048, 7) } else { (256, 5) };
        Self {
            entries: vec![Self::NONE; entries],
            fewest_empties: root.empty().count_ones().saturating_sub(plies),
        }
    }

    /// The place of a path's hash move, and the tag that marks it as this path's.
    fn slot(&self, board: Board, path: Path) -> Option<(usize, u8)> {
        let (hash, bits) = (usize::from(path.0), self.entries.len().ilog2());
        let slot = (hash & ((1 << bits) - 1), (hash >> bits << 6) as u8);
        (board.empty().count_ones() >= self.fewest_empties).then_some(slot)
    }

    pub(super) fn read(&self, board: Board, path: Path) -> Option<u8> {
        let (place, tag) = self.slot(board, path)?;
        let entry = self.entries[place];
        (entry != Self::NONE && entry ^ tag < 64).then_some(entry ^ tag)
    }

    pub(super) fn write(&mut self, board: Board, path: Path, square: u8) {
        if let Some((place, tag)) = self.slot(board, path) {
            self.entries[place] = tag | square;
        }
    }
}
