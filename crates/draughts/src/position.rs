//! The pieces on the board, and whose move it is.

use crate::moves::Move;
use crate::square::{Direction, Square};

/// A player. PDN calls Red "Black".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Starts at the top, and moves first.
    Red,
    /// Starts at the bottom.
    White,
}

impl Side {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::White,
            Self::White => Self::Red,
        }
    }

    /// The row on which this side's men are crowned.
    pub fn far_row(self) -> u8 {
        match self {
            Self::Red => 7,
            Self::White => 0,
        }
    }
}

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// Whether it is crowned.
    pub king: bool,
}

impl Piece {
    pub(crate) fn goes(self, direction: Direction) -> bool {
        self.king || direction.is_down() == (self.side == Side::Red)
    }

    pub(crate) fn directions(self) -> &'static [Direction] {
        match (self.king, self.side) {
            (true, _) => &Direction::ALL,
            (false, Side::Red) => &Direction::ALL[..2],
            (false, Side::White) => &Direction::ALL[2..],
        }
    }
}

/// Any arrangement of pieces, and the side to move. It prints and parses as PDN FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) sides: [u32; 2],
    pub(crate) kings: u32,
    pub(crate) to_move: Side,
}

impl Position {
    /// The position in which a game begins.
    pub fn start() -> Self {
        Self {
            sides: [0x0707_0707, 0xE0E0_E0E0],
            kings: 0,
            to_move: Side::Red,
        }
    }

    /// A board with no pieces.
    pub fn empty(to_move: Side) -> Self {
        Self {
            sides: [0, 0],
            kings: 0,
            to_move,
        }
    }

    /// The position with one square filled or cleared.
    pub fn with(mut self, square: Square, piece: Option<Piece>) -> Self {
        self.sides = self.sides.map(|set| set & !square.bit());
        self.kings &= !square.bit();
        if let Some(Piece { side, king }) = piece {
            self.sides[side as usize] |= square.bit();
            self.kings |= if king { square.bit() } else { 0 };
        }
        self
    }

    /// What stands on a square.
    pub fn at(&self, square: Square) -> Option<Piece> {
        let mut sides = [Side::Red, Side::White].into_iter();
        let side = sides.find(|&side| self.pieces(side) & square.bit() != 0)?;
        Some(self.piece_of(side, square))
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// How many pieces a side has.
    pub fn count(&self, side: Side) -> u32 {
        self.pieces(side).count_ones()
    }

    /// The position after a move. Nothing is checked: see [`Position::legal_moves`].
    pub fn after(&self, played: &Move) -> Self {
        let (from, to) = (played.from(), played.to());
        let was_king = self.kings & from.bit() != 0;
        let mut next = *self;
        next.sides[self.to_move as usize] ^= from.bit() ^ to.bit();
        next.sides[self.to_move.other() as usize] &= !played.captured();
        next.kings &= !(from.bit() | played.captured());
        if was_king || to.row() == self.to_move.far_row() {
            next.kings |= to.bit();
        }
        next.to_move = self.to_move.other();
        next
    }

    /// The number of lines of play of a given length. A whole multiple jump is one move.
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => (self.legal_moves().iter())
                .map(|played| self.after(played).perft(depth - 1))
                .sum(),
        }
    }

    pub(crate) fn pieces(&self, side: Side) -> u32 {
        self.sides[side as usize]
    }

    pub(crate) fn mover(&self) -> u32 {
        self.pieces(self.to_move)
    }

    pub(crate) fn opponent(&self) -> u32 {
        self.pieces(self.to_move.other())
    }

    pub(crate) fn vacant(&self) -> u32 {
        !(self.sides[0] | self.sides[1])
    }

    /// The piece on a square that is known to be `side`'s.
    pub(crate) fn piece_of(&self, side: Side, square: Square) -> Piece {
        let king = self.kings & square.bit() != 0;
        Piece { side, king }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn perft_gives_the_published_counts() {
        let counts: Vec<u64> = (1..=8).map(|d| Position::start().perft(d)).collect();
        assert_eq!(counts, [7, 49, 302, 1469, 7361, 36768, 179_740, 845_931]);
    }
}
