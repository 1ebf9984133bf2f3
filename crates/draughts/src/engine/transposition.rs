//! The transposition table: pairs of entries, one for the deepest search and one for the latest.
//! An entry says that a position's score does, or does not, reach a bound.

use super::node::Node;
use super::order::Code;
use super::{SCORE_DECISIVE, is_decisive};
use crate::position::Position;

pub(super) const PAIRS: usize = 512;
pub(super) const PAIRS_128: usize = 1024;

/// A shuffle of the bytes: the powers of 3 in the field of AES, and then 0.
const SCRAMBLE: [u8; 256] = {
    let mut table = [0; 256];
    let (mut index, mut power) = (0, 1_u8);
    while index < 255 {
        table[index] = power;
        power ^= (power << 1) ^ ((power >> 7) * 0x1B);
        index += 1;
    }
    table
};

pub(super) fn scramble(byte: u8) -> u8 {
    SCRAMBLE[usize::from(byte)]
}

/// Pearson's hash of the lanes, and two running sums of it.
pub(super) fn hash_lanes(position: &Position, seed: u8) -> [u8; 3] {
    let [red, white] = position.sides.map(u32::to_le_bytes);
    let (mut hash, mut sums) = (seed, [position.to_move as u8 + 1, 0]);
    for lane in (0..4).flat_map(|lane| [red[lane], white[lane]]) {
        hash = scramble(hash ^ lane);
        sums[0] = sums[0].wrapping_add(hash);
        sums[1] = sums[1].wrapping_add(sums[0]);
    }
    [hash, sums[0], sums[1]]
}

/// Where a position belongs in the table, and what tells it from the others there.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// Its low bits pick the pair.
    hash: usize,
    lock: [u8; 2],
}

impl Key {
    /// The lanes do not say which pieces are kings. The balance, which seeds the hash, stands in
    /// for that.
    pub(super) fn of(node: &Node) -> Self {
        let [hash, lock @ ..] = hash_lanes(&node.position, node.balance as u8);
        let hash = usize::from(lock[1]) * 256 + usize::from(hash);
        Self { hash, lock }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    lock: [u8; 2],
    depth: u8,
    reached: bool,
    bound: i16,
    pub(super) best: Code,
}

/// A proved result is stored by its distance from the node, not from the root.
fn score_to_tt(bound: i16, node: &Node) -> i16 {
    match bound {
        _ if !is_decisive(bound) => bound,
        SCORE_DECISIVE.. => bound + i16::from(node.ply),
        _ => bound - i16::from(node.ply),
    }
}

impl Entry {
    /// Whether the score reaches `beta`, if this entry settles that.
    pub(super) fn cutoff(&self, node: &Node, depth: u8, beta: i16) -> Option<bool> {
        let beta = score_to_tt(beta, node);
        let implied = if self.reached {
            self.bound >= beta
        } else {
            self.bound <= beta
        };
        (self.depth >= depth && implied).then_some(self.reached)
    }
}

pub(super) struct TranspositionTable(Vec<[Entry; 2]>);

impl TranspositionTable {
    pub(super) fn new(pairs: usize) -> Self {
        Self(vec![[Entry::default(); 2]; pairs])
    }

    fn pair(&self, key: Key) -> usize {
        key.hash & (self.0.len() - 1)
    }

    pub(super) fn probe(&self, key: Key) -> Option<Entry> {
        self.0[self.pair(key)]
            .into_iter()
            .find(|entry| entry.lock == key.lock)
    }

    pub(super) fn store(
        &mut self,
        key: Key,
        node: &Node,
        depth: u8,
        bound: i16,
        reached: bool,
        best: Code,
    ) {
        let pair = self.pair(key);
        let [deepest, latest] = &mut self.0[pair];
        let entry = if deepest.lock == key.lock || depth >= deepest.depth {
            deepest
        } else {
            latest
        };
        *entry = Entry {
            lock: key.lock,
            depth,
            reached,
            bound: score_to_tt(bound, node),
            best,
        };
    }
}
