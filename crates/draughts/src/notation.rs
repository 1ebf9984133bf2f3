//! Portable Draughts Notation: FEN for positions, and numbered squares for moves.

use std::fmt;
use std::str::FromStr;

use crate::moves::Move;
use crate::position::{Piece, Position, Side};
use crate::square::Square;

/// What people put between the squares of a move.
pub(crate) const SEPARATORS: [char; 8] = ['-', '–', '—', '−', 'x', 'X', '×', ':'];

/// Why a position or a move could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The FEN is not three fields.
    #[error("a FEN is the side to move and two lists of pieces, like B:W21-32:B1-12")]
    Shape,
    /// The first field is not a side.
    #[error("the side to move must be B (Red) or W, not `{0}`")]
    Turn(String),
    /// The lists are not one for each side.
    #[error("one list of pieces must begin with W and the other with B")]
    Lists,
    /// Something that should be a square is not.
    #[error("`{0:.40}` is not a square: they are numbered 1 to 32")]
    Square(String),
    /// A range runs backwards.
    #[error("the range `{0}` runs backwards")]
    Range(String),
    /// A square is listed twice.
    #[error("square {0} is listed twice")]
    Twice(u8),
    /// A man stands where it would have been crowned.
    #[error("a man on square {0} would have been crowned: write K{0}")]
    Uncrowned(u8),
    /// The text names no legal move.
    #[error("`{text:.40}` is not a legal move; the legal moves are: {legal}")]
    Illegal {
        /// The move as written.
        text: String,
        /// The legal moves, or "none".
        legal: String,
    },
    /// A jump written without its middle squares could be several.
    #[error("`{text}` could be any of: {matches}")]
    Ambiguous {
        /// The move as written.
        text: String,
        /// The moves that it could be.
        matches: String,
    },
    /// One of a game's moves is at fault.
    #[error("half move {number}: {cause}")]
    InGame {
        /// Which, from 1.
        number: usize,
        /// What is wrong with it.
        cause: Box<NotationError>,
    },
    /// A comment, variation or set-up has no end.
    #[error("this {0} is never closed")]
    Unclosed(char),
    /// A character that PDN does not use.
    #[error("`{0}` means nothing here")]
    Stray(char),
    /// A tag is malformed.
    #[error("a tag is written [Name \"value\"]")]
    Tag,
    /// The game is of another kind of draughts.
    #[error("game type {0:.20} is not English draughts, which is 21")]
    GameType(String),
    /// The text has several games where one is wanted.
    #[error("there is more than one game")]
    SeveralGames,
    /// There is too much of something.
    #[error("the limit is {0} {1}")]
    Limit(usize, &'static str),
}

/// A square's number, or its name as in chess, where a1 is 29.
fn parse_square(text: &str) -> Result<Square, NotationError> {
    let text = text.trim();
    let square = match *text.to_ascii_lowercase().as_bytes() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Square::at(b'8' - rank, file - b'a'),
        _ => text.parse().ok().and_then(Square::from_number),
    };
    square.ok_or_else(|| NotationError::Square(text.to_owned()))
}

fn parse_side(text: &str) -> Option<Side> {
    match text {
        "B" | "R" => Some(Side::Red),
        "W" => Some(Side::White),
        _ => None,
    }
}

/// Adds the pieces of one item of a list: `7`, `K7`, `1-12` or `K1-4`.
fn add_item(mut position: Position, side: Side, item: &str) -> Result<Position, NotationError> {
    let king = item.starts_with('K');
    let squares = item.strip_prefix('K').unwrap_or(item);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let number = |text| match parse_square(text) {
        Ok(square) => Ok(square.number()),
        Err(_) => Err(NotationError::Square(item.to_owned())),
    };
    let numbers = number(first)?..=number(last)?;
    if numbers.is_empty() {
        return Err(NotationError::Range(item.to_owned()));
    }
    for square in numbers.filter_map(Square::from_number) {
        if position.at(square).is_some() {
            return Err(NotationError::Twice(square.number()));
        }
        if !king && square.row() == side.far_row() {
            return Err(NotationError::Uncrowned(square.number()));
        }
        position = position.with(square, Some(Piece { side, king }));
    }
    Ok(position)
}

impl FromStr for Position {
    type Err = NotationError;

    /// Reads FEN in either letter case, bare or as a whole `[FEN "…"]` tag. Move counters
    /// (`:H0:F1`) and a final full stop are ignored.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.to_uppercase();
        let wrapping = |c: char| c.is_whitespace() || "\u{FEFF}[]\"“”'.".contains(c);
        let bare = text.trim_matches(wrapping).trim_start_matches("FEN");
        let fields: Vec<&str> = bare
            .trim_matches(wrapping)
            .split(':')
            .map(str::trim)
            .collect();
        let is_counter = |field: &&str| {
            (field.strip_prefix(['H', 'F'])).is_some_and(|count| count.parse::<u32>().is_ok())
        };
        let [turn, first, second, ref counters @ ..] = fields[..] else {
            return Err(NotationError::Shape);
        };
        if !counters.iter().all(is_counter) {
            return Err(NotationError::Shape);
        }
        let to_move = parse_side(turn).ok_or_else(|| NotationError::Turn(turn.to_owned()))?;
        let sides = [first, second].map(|list| list.get(..1).and_then(parse_side));
        let side = match sides {
            [Some(side), Some(other)] if side != other => side,
            _ => return Err(NotationError::Lists),
        };
        let mut position = Self::empty(to_move);
        for (side, list) in [(side, first), (side.other(), second)] {
            for item in list[1..].split(',').map(str::trim) {
                if !item.is_empty() {
                    position = add_item(position, side, item)?;
                }
            }
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |side| {
            let items = Square::all().filter_map(|square| {
                let piece = self.at(square).filter(|piece| piece.side == side)?;
                let crown = if piece.king { "K" } else { "" };
                Some(format!("{crown}{}", square.number()))
            });
            items.collect::<Vec<_>>().join(",")
        };
        let turn = ["B", "W"][self.to_move as usize];
        write!(f, "{turn}:W{}:B{}", list(Side::White), list(Side::Red))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let link = if self.jumps() == 0 { '-' } else { 'x' };
        write!(f, "{}", self.from().number())?;
        (self.landings().iter()).try_for_each(|to| write!(f, "{link}{}", to.number()))
    }
}

impl Position {
    /// Reads a legal move. A jump may leave out its middle squares when that leaves no doubt.
    pub fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        Move::parse_among(text, &self.legal_moves())
    }
}

impl Move {
    /// Reads a move that must be one of those given.
    pub fn parse_among(text: &str, moves: &[Self]) -> Result<Self, NotationError> {
        let text = text.trim().to_owned();
        let squares = text.split(SEPARATORS).map(parse_square);
        let path = squares.collect::<Result<Vec<_>, _>>()?;
        if let Some(exact) = Self::along(&path).filter(|exact| moves.contains(exact)) {
            return Ok(exact);
        }
        let named = |moves: &[Self]| match moves {
            [] => "none".to_owned(),
            _ => Vec::from_iter(moves.iter().map(Self::to_string)).join(" "),
        };
        let mut matches = moves.to_vec();
        matches.retain(|candidate| path == [candidate.from(), candidate.to()]);
        match matches[..] {
            [only] => Ok(only),
            [] => Err(NotationError::Illegal {
                text,
                legal: named(moves),
            }),
            _ => Err(NotationError::Ambiguous {
                text,
                matches: named(&matches),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fen_is_read_as_people_write_it() {
        for text in [
            "B:W21-32:B1-12",
            " b:b1-12:w21-32.\r\n",
            "[FEN \"B:W21-31,32:B1, 2, 3-12,:H0:F1\"]",
            &Position::start().to_string(),
        ] {
            assert_eq!(text.parse(), Ok(Position::start()), "{text}");
        }
        let kings = "W:WK1-2,30:B".parse::<Position>().unwrap();
        assert_eq!(kings.to_string(), "W:WK1,K2,30:B");
    }

    #[test]
    fn a_bad_fen_is_refused_with_the_cause() {
        for (text, error) in [
            ("", NotationError::Shape),
            ("B:W21:B1:W22", NotationError::Shape),
            ("X:W21:B1", NotationError::Turn("X".into())),
            ("B:W21:W1", NotationError::Lists),
            ("B:é:B1", NotationError::Lists),
            ("B:W33:B1", NotationError::Square("33".into())),
            ("B:WK:B1", NotationError::Square("K".into())),
            ("B:W24-21:B1", NotationError::Range("24-21".into())),
            ("B:W9:B9", NotationError::Twice(9)),
            ("B:W1:B9", NotationError::Uncrowned(1)),
        ] {
            assert_eq!(text.parse::<Position>(), Err(error), "{text}");
        }
    }

    #[test]
    fn a_short_jump_is_read_only_when_it_leaves_no_doubt() {
        let read = |fen: &str, text| match fen.parse::<Position>().unwrap().parse_move(text) {
            Ok(found) => found.to_string(),
            Err(error) => error.to_string(),
        };
        assert_eq!(read("B:W14,23:B9", "9X27"), "9x18x27");
        assert!(read("B:W14,23:B9", "9x18").ends_with("the legal moves are: 9x18x27"));
        assert!(read("B:W14,15,22,23:B10", "10x26").contains("could be any of"));
    }
}
