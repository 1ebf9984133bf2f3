//! The game's names for squares and moves, and reading its board from the screen.

use zxkit_draughts::{Move, Piece, Position, Side, Square};
use zxkit_games::player::Player;

use crate::support::{byte, tile_corner};

pub const SIDES: [Side; 2] = [Side::Red, Side::White];
const FLASH: u8 = 0x80;
const INK_AND_BRIGHT: u8 = 0x47;
const BRIGHT_CYAN: u8 = 0x45;
const BRIGHT_YELLOW: u8 = 0x46;

/// A square by its row and column: `12` is the first dark one.
pub fn square(name: &str) -> Square {
    let digit = |at: usize| name.as_bytes()[at] - b'1';
    Square::at(digit(0), digit(1)).unwrap_or_else(|| panic!("{name} is not a dark square"))
}

pub fn name(square: Square) -> String {
    format!("{}{}", square.row() + 1, square.column() + 1)
}

/// The names of some squares, each once and in order, with spaces between.
pub fn names(squares: impl IntoIterator<Item = Square>) -> String {
    let mut names: Vec<String> = squares.into_iter().map(name).collect();
    names.sort();
    names.dedup();
    names.join(" ")
}

/// Every square of a move, from its first.
pub fn path(played: &Move) -> Vec<Square> {
    [&[played.from()], played.landings()].concat()
}

/// A move as the game writes it in full: `32-43` or `32x54x76`.
pub fn written(played: &Move) -> String {
    let squares: Vec<String> = path(played).into_iter().map(name).collect();
    squares.join(if played.jumps() == 0 { "-" } else { "x" })
}

pub fn parse(text: &str) -> Move {
    let squares: Vec<Square> = text.split(['-', 'x']).map(square).collect();
    Move::along(&squares).unwrap()
}

/// A position from each side's pieces, written like `12 K34`.
pub fn position(red: &str, white: &str, to_move: Side) -> Position {
    let mut position = Position::empty(to_move);
    for (side, pieces) in SIDES.into_iter().zip([red, white]) {
        for piece in pieces.split_whitespace() {
            let king = piece.starts_with('K');
            let at = square(piece.trim_start_matches('K'));
            position = position.with(at, Some(Piece { side, king }));
        }
    }
    position
}

/// The position after moves written like `32-43 61-52`.
pub fn after(first: Position, moves: &str) -> Position {
    let moves = moves.split_whitespace().map(parse);
    moves.fold(first, |position, played| position.after(&played))
}

pub fn index(square: Square) -> usize {
    usize::from(square.row() * 8 + square.column())
}

/// What the board on the screen shows. Its methods give sets of squares as [`names`] does.
pub struct Board<'a>(pub &'a Player<'a>);

impl Board<'_> {
    /// The top left pixel of a square, whichever way up the board is.
    pub fn corner(&self, index: usize) -> (usize, usize) {
        tile_corner(index ^ usize::from(byte(self.0, "board_turned")))
    }

    fn ink(&self, square: Square, x: usize, y: usize) -> bool {
        let (left, top) = self.corner(index(square));
        self.0.pixel(left + x, top + y)
    }

    fn attribute(&self, square: Square) -> u8 {
        let (left, top) = self.corner(index(square));
        self.0.attribute(left, top)
    }

    /// Whether a square shows a picture, leaving out the places where marks go.
    fn is(&self, square: Square, picture: &str) -> bool {
        let rows = self.0.bytes(picture, 32).unwrap();
        let drawn = |x: usize, y: usize| rows[y * 2 + x / 8] & 0x80 >> (x % 8) != 0;
        let mut inside = (1..15).flat_map(|y| (2..14).map(move |x| (x, y)));
        inside.all(|(x, y)| {
            drawn(x, y) == self.ink(square, x, y) || [x, y].iter().all(|at| (6..10).contains(at))
        })
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        let pictures = [
            ("tile_red", Side::Red, false),
            ("tile_white", Side::White, false),
            ("tile_red_king", Side::Red, true),
            ("tile_white_king", Side::White, true),
        ];
        let shown = pictures.iter().find(|look| self.is(square, look.0));
        shown.map(|&(_, side, king)| Piece { side, king })
    }

    fn those(&self, test: impl Fn(Square) -> bool) -> String {
        names(Square::all().filter(|&square| test(square)))
    }

    pub fn position(&self, to_move: Side) -> Position {
        Square::all().fold(Position::empty(to_move), |position, square| {
            position.with(square, self.piece(square))
        })
    }

    pub fn showing(&self, picture: &str) -> String {
        self.those(|square| self.is(square, picture))
    }

    /// The empty squares that have a yellow dot.
    pub fn marked(&self) -> String {
        let is_yellow = |square| self.attribute(square) & INK_AND_BRIGHT == BRIGHT_YELLOW;
        self.those(|at| self.ink(at, 7, 7) && is_yellow(at) && self.piece(at).is_none())
    }

    /// The piece that moved last.
    pub fn underlined(&self) -> String {
        self.those(|square| self.ink(square, 7, 15))
    }

    /// The piece in hand.
    pub fn chosen(&self) -> String {
        self.those(|square| self.attribute(square) & INK_AND_BRIGHT == BRIGHT_CYAN)
    }

    pub fn flashing(&self) -> String {
        self.those(|square| self.attribute(square) & FLASH != 0)
    }

    /// The cursor's square, which may be a light one.
    pub fn cursor(&self) -> Option<String> {
        let has_cursor = |&at: &usize| {
            let (left, top) = self.corner(at);
            self.0.pixel(left, top)
        };
        let at = (0..64).find(has_cursor)?;
        Some(format!("{}{}", at / 8 + 1, at % 8 + 1))
    }
}
