//! The trained tables of an edition: its weights and its books.

use super::book::{self, Book};
use super::patterns::{LAYOUT_48K, LAYOUT_128K};
use super::weights::Weights;
use crate::{Position, Square};

/// The files of the tables. The last four are the 128K's alone.
pub const FILES: [&str; 6] = [
    "weights.bin",
    "book.bin",
    "weights-bank-0.bin",
    "weights-bank-3.bin",
    "weights-bank-4.bin",
    "large-book.bin",
];

/// The trained weights and the opening book.
pub struct Tables {
    weights: Weights,
    book: Book,
    large_book: Option<Book>,
}

/// A table that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file} is damaged: {cause}")]
pub struct TablesError {
    file: &'static str,
    cause: &'static str,
}

impl TablesError {
    pub(super) fn new(file: &'static str, cause: &'static str) -> Self {
        Self { file, cause }
    }
}

impl Tables {
    /// Reads the 48K's tables: the contents of `weights.bin` and `book.bin`.
    pub fn from_bytes(weights: &[u8], book: &[u8]) -> Result<Self, TablesError> {
        Ok(Self {
            weights: Weights::from_files(&LAYOUT_48K, &[(FILES[0], weights)])?,
            book: Book::from_bytes(FILES[1], book, book::PLIES)?,
            large_book: None,
        })
    }

    /// Reads the 128K's tables from the contents of [`FILES`].
    pub fn for_128k(files: [&[u8]; FILES.len()]) -> Result<Self, TablesError> {
        let banks = [2, 3, 4].map(|file| (FILES[file], files[file]));
        Ok(Self {
            weights: Weights::from_files(&LAYOUT_128K, &banks)?,
            book: Book::from_bytes(FILES[1], files[1], book::PLIES)?,
            large_book: Some(Book::from_bytes(FILES[5], files[5], book::LARGE_PLIES)?),
        })
    }

    pub(super) fn is_128k(&self) -> bool {
        self.large_book.is_some()
    }

    pub(super) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The small book's moves, which give variety. Failing those, the large book's best.
    pub(super) fn book_moves(&self, position: &Position, is_full_strength: bool) -> Vec<Square> {
        let mut moves = self.book.moves(position);
        if let Some(large) = self
            .large_book
            .as_ref()
            .filter(|_| is_full_strength && moves.is_empty())
        {
            moves.extend(large.moves(position).first());
        }
        moves
    }
}
