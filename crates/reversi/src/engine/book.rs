//! The opening book: a tree of good moves, stored for one of the four symmetrical first moves.
//!
//! `book.bin` is a version byte and then a byte for each move, depth first, best first. Bits 0
//! to 5 are the square; bit 6 says that the replies to it follow, and bit 7 that another move
//! from the same position follows those.
//!
//! `large-book.bin`, the 128K's, is the same with skips. Where a move has long replies and a
//! sibling, it comes after a byte of 27, a byte for the most plies that its replies reach, and a
//! word for the length of the move with its replies.

use super::TablesError;
use super::patterns::transposed;
use crate::{Move, Position, Square};

const VERSION: u8 = 1;
const HAS_REPLIES: u8 = 1 << 6;
const HAS_SIBLING: u8 = 1 << 7;

/// The square d4, where no move is made.
const SKIP: u8 = 27;
/// Fewer bytes are quick enough to pass one by one.
const LEAST_SKIP: usize = 48;

/// No line of the book is longer, nor of the large book.
pub(crate) const PLIES: u32 = 16;
pub(crate) const LARGE_PLIES: u32 = 20;

/// The moves from one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Book(pub(crate) Vec<(Square, Book)>);

/// Carries a square through one of the four symmetries of the starting position.
pub(crate) fn under_symmetry(square: Square, symmetry: u8) -> Square {
    let turned = if symmetry & 1 == 0 {
        square.index()
    } else {
        63 - square.index()
    };
    Square::new(if symmetry & 2 == 0 {
        turned
    } else {
        transposed(turned)
    })
    .unwrap_or(square)
}

impl Book {
    pub(super) fn from_bytes(
        file: &'static str,
        bytes: &[u8],
        plies: u32,
    ) -> Result<Self, TablesError> {
        let damaged = |cause| TablesError::new(file, cause);
        let Some((&VERSION, entries)) = bytes.split_first() else {
            return Err(damaged("it does not start with version 1"));
        };
        let mut entries = entries.iter();
        let book = Self::read(&mut entries, Position::start(), plies).map_err(damaged)?;
        match entries.next() {
            Some(_) => Err(damaged("it goes on after its last move")),
            None => Ok(book),
        }
    }

    fn read(
        entries: &mut std::slice::Iter<u8>,
        position: Position,
        plies: u32,
    ) -> Result<Self, &'static str> {
        let plies = plies.checked_sub(1).ok_or("a line is too long")?;
        let mut moves = Vec::new();
        loop {
            let mut skip = None;
            if let [SKIP, height, low, high, rest @ ..] = entries.as_slice() {
                let length = u16::from_le_bytes([*low, *high]).into();
                (*entries, skip) = (
                    rest.iter(),
                    Some((*height, rest.len().wrapping_sub(length))),
                );
            }
            let entry = entries.next().ok_or("it ends before its last move")?;
            let square = Square::new(entry & 63).ok_or("a move is illegal")?;
            let after = position
                .play(Move::Place(square))
                .or(Err("a move is illegal"))?;
            let replies = match entry & HAS_REPLIES {
                0 => Self::default(),
                _ => Self::read(entries, after, plies)?,
            };
            if skip.is_some_and(|skip| skip != (replies.height(), entries.len())) {
                return Err("a skip has the wrong length");
            }
            moves.push((square, replies));
            if entry & HAS_SIBLING == 0 {
                return Ok(Self(moves));
            }
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [vec![VERSION], self.entries(usize::MAX)].concat()
    }

    pub(crate) fn to_bytes_with_skips(&self) -> Vec<u8> {
        [vec![VERSION], self.entries(LEAST_SKIP)].concat()
    }

    /// The plies of the longest line.
    fn height(&self) -> u8 {
        self.0
            .iter()
            .map(|(_, replies)| replies.height() + 1)
            .max()
            .unwrap_or(0)
    }

    fn entries(&self, least_skip: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (place, (square, replies)) in self.0.iter().enumerate() {
            let (height, replies) = (replies.height(), replies.entries(least_skip));
            let mut entry = square.index();
            if !replies.is_empty() {
                entry |= HAS_REPLIES;
            }
            if place + 1 < self.0.len() {
                entry |= HAS_SIBLING;
                if replies.len() >= least_skip {
                    bytes.extend([SKIP, height]);
                    bytes.extend((replies.len() as u16 + 1).to_le_bytes());
                }
            }
            bytes.push(entry);
            bytes.extend(replies);
        }
        bytes
    }

    /// The book's moves for a position, however it was reached.
    pub(super) fn moves(&self, wanted: &Position) -> Vec<Square> {
        let mut found = Vec::new();
        for symmetry in 0..4 {
            self.walk(
                Position::start(),
                symmetry,
                &wanted.with_classic(false),
                &mut found,
            );
        }
        found
    }

    fn walk(&self, position: Position, symmetry: u8, wanted: &Position, found: &mut Vec<Square>) {
        for (square, replies) in &self.0 {
            let square = under_symmetry(*square, symmetry);
            if position == *wanted {
                found.push(square);
            } else if wanted.at(square).is_some() {
                replies.walk(position.placed(square), symmetry, wanted, found);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    /// f5, then d6 (answered by c3) or f6.
    const SMALL: [u8; 5] = [
        VERSION,
        37 | HAS_REPLIES,
        43 | HAS_REPLIES | HAS_SIBLING,
        18,
        45,
    ];

    #[test]
    fn a_line_is_found_under_every_symmetry() {
        let book = Book::from_bytes("book.bin", &SMALL, PLIES).unwrap();
        assert_eq!(book.to_bytes(), SMALL);
        for (played, expected) in [
            ("", "[f5, c4, e6, d3]"),
            ("f5", "[d6, f6]"),
            ("c4e3", "[f6]"),
            ("e6f4", "[c3]"),
            ("f5f4", "[]"),
        ] {
            let position = Game::from_transcript(Position::start(), played)
                .unwrap()
                .position();
            assert_eq!(format!("{:?}", book.moves(&position)), expected, "{played}");
        }
    }

    #[test]
    fn a_skip_leads_to_the_next_sibling() {
        let book = Book::from_bytes("book.bin", &SMALL, PLIES).unwrap();
        let entries = book.entries(1);
        assert_eq!(entries, [SMALL[1], SKIP, 1, 2, 0, SMALL[2], 18, 45]);
        let bytes = [&[VERSION], &entries[..]].concat();
        assert_eq!(Book::from_bytes("book.bin", &bytes, PLIES), Ok(book));
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        for (bytes, cause) in [
            (&[2, 37][..], "version"),
            (&SMALL[..4], "ends before"),
            (&[VERSION, 37, 37], "goes on after"),
            (&[VERSION, 0], "illegal"),
            (&[VERSION, SKIP, 0, 2, 0, 37], "wrong length"),
        ] {
            let message = Book::from_bytes("book.bin", bytes, PLIES)
                .unwrap_err()
                .to_string();
            assert!(
                message.contains("book.bin") && message.contains(cause),
                "{message}"
            );
        }
    }
}
