//! The opening book: good moves, each under a hash of its position.
//!
//! `book.bin` is a version byte and then four bytes for each move: the three of the hash, and the
//! move's code. A position's moves come best first.

use super::node::Search;
use super::order::Code;
use super::transposition::hash_lanes;
use super::work::Limits;
use super::{Engine, Settings, TablesError};
use crate::{Game, Move, Position};

const VERSION: u8 = 1;
/// The Z80 counts them in a byte.
const MOST_ENTRIES: usize = 255;

/// The contents of `z80src/draughts/data/book.bin`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book(Vec<[u8; 4]>);

impl Book {
    /// Reads the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TablesError> {
        match bytes
            .split_first()
            .map(|(&first, rest)| (first, rest.as_chunks()))
        {
            Some((VERSION, (entries, []))) if (1..=MOST_ENTRIES).contains(&entries.len()) => {
                Ok(Self(entries.to_vec()))
            }
            _ => Err(TablesError::Book),
        }
    }

    /// The bytes that [`Book::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        [&[VERSION], self.0.as_flattened()].concat()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds a legal move of a position, after any better ones.
    pub(crate) fn add(&mut self, engine: &Engine, position: &Position, played: Move) {
        let (game, limits) = (
            Game::new(*position),
            Limits::of(Settings { level: 1, seed: 0 }),
        );
        let mut search = Search::new(engine, &game, limits);
        let mut root = search.root;
        let mut moves = search.list_moves(&mut root).into_iter();
        let [hash, low, high] = hash_lanes(position, 0);
        let found = moves.find(|&(_, legal)| legal == played);
        self.0
            .extend(found.map(|(code, _)| [hash, low, high, code]));
    }

    /// The best move for a position, or with a seed perhaps a later one. Each later move takes
    /// two of the seed's bits, and is chosen if both are set.
    pub(super) fn choose(&self, position: &Position, seed: u16) -> Option<Code> {
        let key = (position.kings == 0).then(|| hash_lanes(position, 0))?;
        let entries = self.0.iter().filter(|entry| entry[..3] == key);
        let (mut chosen, mut bits) = (None, seed as u8);
        for entry in entries {
            if chosen.is_none() || bits & 3 == 3 {
                chosen = Some(entry[3]);
            }
            bits = bits.rotate_right(2);
        }
        chosen
    }
}
