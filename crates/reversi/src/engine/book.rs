//! The opening book: a tree of good moves, stored for one of the four symmetrical first moves.
//!
//! `book.bin` is a version byte and then a byte for each move, depth first, best first. Bits 0
//! to 5 are the square; bit 6 says that the replies to it follow, and bit 7 that another move
//! from the same position follows those.

use super::TablesError;
use super::patterns::transposed;
use crate::{Move, Position, Square};

const VERSION: u8 = 1;
const HAS_REPLIES: u8 = 1 << 6;
const HAS_SIBLING: u8 = 1 << 7;

/// No line is longer.
pub(crate) const PLIES: u32 = 16;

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
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, TablesError> {
        let damaged = |cause| TablesError::new("book.bin", cause);
        let Some((&VERSION, entries)) = bytes.split_first() else {
            return Err(damaged("it does not start with version 1"));
        };
        let mut entries = entries.iter();
        let book = Self::read(&mut entries, Position::start(), PLIES).map_err(damaged)?;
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
            let entry = entries.next().ok_or("it ends before its last move")?;
            let square = Square::new(entry & 63).ok_or("a move is illegal")?;
            let after = position
                .play(Move::Place(square))
                .or(Err("a move is illegal"))?;
            let replies = match entry & HAS_REPLIES {
                0 => Self::default(),
                _ => Self::read(entries, after, plies)?,
            };
            moves.push((square, replies));
            if entry & HAS_SIBLING == 0 {
                return Ok(Self(moves));
            }
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        self.write(&mut bytes);
        bytes
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        for (place, (square, replies)) in self.0.iter().enumerate() {
            let replies_flag = if replies.0.is_empty() { 0 } else { HAS_REPLIES };
            let sibling_flag = if place + 1 == self.0.len() {
                0
            } else {
                HAS_SIBLING
            };
            bytes.push(square.index() | replies_flag | sibling_flag);
            replies.write(bytes);
        }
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
        let book = Book::from_bytes(&SMALL).unwrap();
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
    fn a_damaged_file_is_refused_with_the_cause() {
        for (bytes, cause) in [
            (&[2, 37][..], "version"),
            (&SMALL[..4], "ends before"),
            (&[VERSION, 37, 37], "goes on after"),
            (&[VERSION, 0], "illegal"),
        ] {
            let message = Book::from_bytes(bytes).unwrap_err().to_string();
            assert!(
                message.contains("book.bin") && message.contains(cause),
                "{message}"
            );
        }
    }
}
