//! Squares, colours and moves, and how they are written.

use std::fmt;
use std::str::FromStr;

/// A square, numbered 0 to 63 in the order a1, b1 … h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, if it is under 64.
    #[inline]
    pub const fn new(index: u8) -> Option<Self> {
        if index < 64 { Some(Self(index)) } else { None }
    }

    /// The square's number.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The set that holds only this square.
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    /// The squares of a set, lowest first.
    #[inline]
    pub fn all_in(mut set: u64) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let square = Self::new(set.trailing_zeros() as u8)?;
            set &= set - 1;
            Some(square)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (char::from(b'a' + self.0 % 8), self.0 / 8 + 1);
        f.pad(&format!("{file}{rank}"))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no square or move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move: squares run from a1 to h8")]
pub struct NotAMove(pub(crate) String);

impl FromStr for Square {
    type Err = NotAMove;

    fn from_str(text: &str) -> Result<Self, NotAMove> {
        match *text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self((rank - b'1') * 8 + (file - b'a'))),
            _ => Err(NotAMove(format!("{text:.40}"))),
        }
    }
}

/// One of the two players. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// `X` in a written position.
    Black,
    /// `O` in a written position.
    White,
}

impl Colour {
    /// The other player.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on the square.
    Place(Square),
    /// Gives up the turn, which only a player with no other move may do.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = NotAMove;

    /// Reads a square, `pass`, `pa` or `ps`, in either letter case.
    fn from_str(text: &str) -> Result<Self, NotAMove> {
        match text.to_ascii_lowercase().as_str() {
            "pass" | "pa" | "ps" => Ok(Self::Pass),
            _ => text.parse().map(Self::Place),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_numbered_along_the_rows() {
        for (name, index) in [("a1", 0), ("b1", 1), ("A2", 8), ("H8", 63)] {
            assert_eq!(name.parse().map(Square::index), Ok(index));
        }
        for square in Square::all_in(!0) {
            assert_eq!(square.to_string().parse(), Ok(square));
        }
        for bad in ["", "a", "a0", "a9", "i1", "a10", "1a", "é"] {
            assert!(bad.parse::<Move>().is_err(), "{bad}");
        }
    }
}
