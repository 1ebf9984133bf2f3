//! The 128K solver's transposition table: bounds on the scores of the positions that it has met.

use super::moves::MadeMove;
use super::{INFINITY, Score};
use crate::Square;

/// A bucket holds this many entries. A new one takes the place of that with the fewest empties.
const WAYS: usize = 3;

/// Zobrist keys of five bytes, for flipping each square and then for filling it. They overlap,
/// each starting one byte after the last, which is as random and takes a fifth of the room.
static KEYS: [u64; 128] = {
    let (mut keys, mut key, mut random, mut byte) = ([0; 128], 0, 0_u16, 0);
    while byte < 128 + 4 {
        random = random.wrapping_mul(25173).wrapping_add(13849);
        key = key >> 8 | (random as u64 >> 8) << 32;
        if byte >= 4 {
            keys[byte - 4] = key;
        }
        byte += 1;
    }
    keys
};

/// A hash of how a position differs from the one at which the table was emptied. The low byte
/// picks the bucket.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Hash {
    bits: u64,
    is_second_players_turn: bool,
}

impl Hash {
    pub(super) fn after(self, made: MadeMove) -> Self {
        // The second player's disc is the first player's, flipped.
        let flips = made.flips | u64::from(self.is_second_players_turn) << made.square;
        let keys = Square::all_in(flips).map(|square| KEYS[usize::from(square.index())]);
        Self {
            bits: keys.fold(
                self.bits ^ KEYS[64 + usize::from(made.square)],
                |all, key| all ^ key,
            ),
            is_second_players_turn: !self.is_second_players_turn,
        }
    }

    pub(super) fn passed(self) -> Self {
        Self {
            bits: self.bits ^ 0xFF00,
            is_second_players_turn: !self.is_second_players_turn,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    bits: u64,
    empties: u32,
    pub(super) lower: Score,
    pub(super) upper: Score,
    /// The move that gives the lower bound.
    pub(super) best: Option<u8>,
}

impl Entry {
    const FREE: Self = Self {
        bits: 0,
        empties: 0,
        lower: -INFINITY,
        upper: INFINITY,
        best: None,
    };
}

pub(super) struct Table(Box<[[Entry; WAYS]; 256]>);

impl Table {
    pub(super) fn new() -> Self {
        Self(Box::new([[Entry::FREE; WAYS]; 256]))
    }

    /// What is known of a position, which may be nothing.
    pub(super) fn read(&self, hash: Hash, empties: u32) -> Entry {
        let mut bucket = self.0[usize::from(hash.bits as u8)].into_iter();
        let own = bucket.find(|entry| (entry.bits, entry.empties) == (hash.bits, empties));
        own.unwrap_or(Entry {
            bits: hash.bits,
            empties,
            ..Entry::FREE
        })
    }

    pub(super) fn write(&mut self, new: Entry) {
        let bucket = self.0[usize::from(new.bits as u8)].iter_mut();
        let worth = |old: &&mut Entry| {
            (
                (old.bits, old.empties) != (new.bits, new.empties),
                old.empties,
            )
        };
        if let Some(old) = bucket.min_by_key(worth) {
            *old = new;
        }
    }
}
