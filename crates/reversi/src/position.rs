//! The rules.

use std::fmt;

use crate::{Colour, Move, Square, bitboard};

/// d4, e4, d5 and e5.
const CENTRE: u64 = 0x0000_0018_1800_0000;

/// The discs, whose turn it is, and which rules apply.
///
/// Sets of squares are `u64`s with bit 0 for a1. It prints and parses as the start of an OBF
/// line, followed by the word `classic` under those rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    mover: u64,
    opponent: u64,
    to_move: Colour,
    classic: bool,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Neither player can move.
    #[error("the game is over")]
    GameOver,
    /// There is a disc on the square.
    #[error("the square is taken")]
    Occupied,
    /// The move outflanks nothing.
    #[error("it flips no discs")]
    NoFlips,
    /// A classic game has not yet filled the centre.
    #[error("the four centre squares must be filled first")]
    OutsideCentre,
    /// A pass by a player who can move.
    #[error("a player who can move may not pass")]
    MustMove,
}

impl Position {
    /// The usual start: white on d4 and e5, black on e4 and d5, black to move.
    pub const fn start() -> Self {
        Self::new(0x0000_0008_1000_0000, 0x0000_0010_0800_0000, Colour::Black)
    }

    /// The start of a classic game: an empty board, whose centre the players fill first.
    pub const fn classic_start() -> Self {
        Self::new(0, 0, Colour::Black).with_classic(true)
    }

    /// Any arrangement of discs. A square in both sets is black.
    #[inline]
    pub const fn new(black: u64, white: u64, to_move: Colour) -> Self {
        let (mover, opponent) = match to_move {
            Colour::Black => (black, white & !black),
            Colour::White => (white & !black, black),
        };
        Self {
            mover,
            opponent,
            to_move,
            classic: false,
        }
    }

    /// The same discs, with the classic rule on or off.
    #[must_use]
    pub const fn with_classic(self, classic: bool) -> Self {
        Self { classic, ..self }
    }

    /// The discs of the side to move.
    #[inline]
    pub const fn mover(&self) -> u64 {
        self.mover
    }

    /// The discs of the other side.
    #[inline]
    pub const fn opponent(&self) -> u64 {
        self.opponent
    }

    /// The discs of one colour.
    #[inline]
    pub fn discs(&self, colour: Colour) -> u64 {
        if colour == self.to_move {
            self.mover
        } else {
            self.opponent
        }
    }

    /// The empty squares.
    #[inline]
    pub const fn empty(&self) -> u64 {
        !(self.mover | self.opponent)
    }

    /// The colour of the disc on a square.
    pub fn at(&self, square: Square) -> Option<Colour> {
        [Colour::Black, Colour::White]
            .into_iter()
            .find(|&colour| self.discs(colour) & square.bit() != 0)
    }

    /// Whose turn it is.
    #[inline]
    pub const fn to_move(&self) -> Colour {
        self.to_move
    }

    /// Whether the classic rule applies: while a centre square is empty, the only moves are
    /// the empty centre squares, and they flip nothing. It stays set all game.
    #[inline]
    pub const fn is_classic(&self) -> bool {
        self.classic
    }

    /// Whether the classic rule governs this very move.
    #[inline]
    pub const fn is_filling_centre(&self) -> bool {
        self.classic && self.empty() & CENTRE != 0
    }

    /// The squares on which the side to move may play.
    #[inline]
    pub fn legal_moves(&self) -> u64 {
        if self.is_filling_centre() {
            self.empty() & CENTRE
        } else {
            bitboard::legal_moves(self.mover, self.opponent)
        }
    }

    /// Whether neither side can move.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.legal_moves() == 0 && self.passed().legal_moves() == 0
    }

    /// Whether the side to move has no move in a game that goes on.
    #[inline]
    pub fn must_pass(&self) -> bool {
        self.legal_moves() == 0 && self.passed().legal_moves() != 0
    }

    /// The position after a move.
    #[inline]
    pub fn play(&self, choice: Move) -> Result<Self, IllegalMove> {
        match choice {
            Move::Place(square) if self.legal_moves() & square.bit() != 0 => {
                Ok(self.placed(square))
            }
            Move::Pass if self.must_pass() => Ok(self.passed()),
            _ if self.is_over() => Err(IllegalMove::GameOver),
            Move::Pass => Err(IllegalMove::MustMove),
            Move::Place(square) if self.at(square).is_some() => Err(IllegalMove::Occupied),
            Move::Place(_) if self.is_filling_centre() => Err(IllegalMove::OutsideCentre),
            Move::Place(_) => Err(IllegalMove::NoFlips),
        }
    }

    /// The position after a move that is known to be legal.
    #[inline]
    pub(crate) fn placed(&self, square: Square) -> Self {
        let flipped = if self.is_filling_centre() {
            0
        } else {
            bitboard::flips(self.mover, self.opponent, square.index())
        };
        Self {
            mover: self.opponent ^ flipped,
            opponent: self.mover | flipped | square.bit(),
            to_move: self.to_move.other(),
            classic: self.classic,
        }
    }

    /// The same discs with the other side to move, whether or not a pass is legal.
    #[inline]
    #[must_use]
    pub const fn passed(&self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
            to_move: self.to_move.other(),
            classic: self.classic,
        }
    }

    /// A colour's lead in discs if the game ended here, empty squares going to the winner.
    #[inline]
    pub fn final_score(&self, colour: Colour) -> i32 {
        let count = |set: u64| set.count_ones() as i32;
        let lead = count(self.discs(colour)) - count(self.discs(colour.other()));
        lead + lead.signum() * count(self.empty())
    }

    /// Counts the move sequences of `depth` plies. A pass is a ply; a finished game is one leaf.
    pub fn perft(&self, depth: u8) -> u64 {
        match (depth, self.legal_moves()) {
            (0, _) => 1,
            (_, 0) if self.is_over() => 1,
            (_, 0) => self.passed().perft(depth - 1),
            (1, moves) => moves.count_ones().into(),
            (_, moves) => Square::all_in(moves)
                .map(|square| self.placed(square).perft(depth - 1))
                .sum(),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(position: Position, text: &str) -> Result<Position, IllegalMove> {
        position.play(text.parse().unwrap())
    }

    #[test]
    fn perft_gives_the_known_counts() {
        let counts = [
            1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800,
        ];
        for (depth, count) in (0..).zip(counts) {
            assert_eq!(Position::start().perft(depth), count, "depth {depth}");
        }
    }

    #[test]
    fn a_classic_game_fills_the_centre_without_flips() {
        let start = Position::classic_start();
        assert_eq!(start.perft(4), 24);
        assert_eq!(play(start, "c4"), Err(IllegalMove::OutsideCentre));
        let filled = ["e4", "d4", "d5", "e5"].into_iter().try_fold(start, play);
        assert_eq!(filled, Ok(Position::start().with_classic(true)));

        // Black on b4 and white on c4: d4 would flip c4 under the usual rules.
        let set_up = Position::new(1 << 25, 1 << 26, Colour::Black);
        assert_eq!(play(set_up, "d4").unwrap().mover(), 0);
        let classic = play(set_up.with_classic(true), "d4").unwrap();
        assert_eq!(classic.mover(), 1 << 26);
    }

    #[test]
    fn each_refusal_has_its_reason() {
        let start = Position::start();
        assert_eq!(play(start, "d4"), Err(IllegalMove::Occupied));
        assert_eq!(play(start, "a1"), Err(IllegalMove::NoFlips));
        assert_eq!(play(start, "pass"), Err(IllegalMove::MustMove));
        let wiped_out = Position::new(0b111, 0, Colour::White);
        assert_eq!(play(wiped_out, "pass"), Err(IllegalMove::GameOver));
    }

    #[test]
    fn empty_squares_go_to_the_winner() {
        let position = Position::new(0b111, 1 << 63, Colour::White);
        assert_eq!(position.final_score(Colour::Black), 62);
        assert_eq!(position.final_score(Colour::White), -62);
        assert_eq!(Position::start().final_score(Colour::Black), 0);
    }
}
