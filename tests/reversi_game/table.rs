//! A seat at the game: starting it in various ways, and reading what its screen shows.

use std::sync::OnceLock;

use zxkit_games::build::{Built, Game, checkout_edition};
use zxkit_games::player::Player;
use zxkit_reversi::{Colour, Move, Position, Square};

pub use zxkit_saved_game::reversi::{export, import};

pub use crate::support::*;

/// What [`Table::some_game`] exports.
pub const SOME_GAME: &str = "f5d6c3d3c4\n";

/// Sixteen moves after which Black must pass.
pub const BEFORE_A_PASS: &str = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";
/// The shortest game: Black takes every disc.
pub const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

pub fn built() -> &'static Built {
    checkout_edition(Game::Reversi, edition()).unwrap()
}

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn squares(names: &str) -> u64 {
    names
        .split_whitespace()
        .map(|name| square(name).bit())
        .sum()
}

/// A square as the game writes it.
pub fn name(square: Square) -> String {
    square.to_string().to_uppercase()
}

/// The position after moves written like `f5d6`.
pub fn after(moves: &str) -> Position {
    (0..moves.len())
        .step_by(2)
        .fold(Position::start(), |position, at| {
            position
                .play(Move::Place(square(&moves[at..at + 2])))
                .unwrap()
        })
}

pub fn random_move(position: &Position, rng: &mut fastrand::Rng) -> Move {
    let legal: Vec<Square> = Square::all_in(position.legal_moves()).collect();
    rng.choice(legal).map_or(Move::Pass, Move::Place)
}

/// The discs after random moves, with so many squares left empty, and `side` to move.
pub fn playout(seed: u64, empties: u32, side: Colour) -> Position {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut position = Position::start();
    while position.empty().count_ones() > empties && !position.is_over() {
        position = position.play(random_move(&position, &mut rng)).unwrap();
    }
    Position::new(
        position.discs(Colour::Black),
        position.discs(Colour::White),
        side,
    )
}

/// The first such position in which `side` has a choice of moves.
pub fn random_position(empties: u32, side: Colour) -> Position {
    let mut positions = (1..).map(|seed| playout(seed, empties, side));
    positions
        .find(|position| position.legal_moves().count_ones() > 2)
        .unwrap()
}

/// The final margin for the side to move, with best play.
pub fn perfect_score(position: &Position) -> i32 {
    if position.is_over() {
        return position.final_score(position.to_move());
    }
    let reply = |choice| -perfect_score(&position.play(choice).unwrap());
    let best = Square::all_in(position.legal_moves())
        .map(|square| reply(Move::Place(square)))
        .max();
    best.unwrap_or_else(|| reply(Move::Pass))
}

/// What the board on the screen shows, as sets of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub black: u64,
    pub white: u64,
    /// New discs that have yet to turn round.
    pub square: u64,
    /// Discs in the middle of a flip.
    pub turning: u64,
    pub marked_empty: u64,
    pub marked_disc: u64,
    pub cursor: u64,
}

pub fn corner_of(square: Square) -> (usize, usize) {
    tile_corner(square.index().into())
}

impl Board {
    pub fn read(player: &Player) -> Self {
        let mut board = Self::default();
        for square in Square::all_in(u64::MAX) {
            let (left, top) = corner_of(square);
            let ink = |x: usize, y: usize| player.pixel(left + x, top + y);
            let is = |tile: &str| {
                let rows = player.bytes(tile, 32).unwrap();
                let middle = |x, y| (6..10).contains(&x) && (6..10).contains(&y);
                let same =
                    |x: usize, y: usize| (rows[y * 2 + x / 8] << (x % 8) & 0x80 != 0) == ink(x, y);
                (2..14).all(|y| (2..14).all(|x| middle(x, y) || same(x, y)))
            };
            let bit = |shown: bool| if shown { square.bit() } else { 0 };
            let (black, white) = (is("tile_black"), is("tile_white"));
            board.black |= bit(black);
            board.white |= bit(white);
            board.square |= bit(is("tile_square"));
            board.turning |= bit(is("tile_turning") || is("tile_on_edge"));
            board.marked_disc |= bit((black || white) && !ink(7, 7));
            board.marked_empty |= bit(is("tile_empty") && ink(7, 7));
            board.cursor |= bit(ink(1, 1) && ink(14, 14));
        }
        board
    }
}

impl Table {
    /// At the title.
    pub fn new() -> Self {
        static TITLE: OnceLock<Player<'static>> = OnceLock::new();
        Self(
            TITLE
                .get_or_init(|| Player::from_snapshot(built()).unwrap())
                .clone(),
        )
    }

    /// After some keys from the title.
    pub fn with(keys: &str) -> Self {
        let mut table = Self::new();
        table.keys(keys);
        table
    }

    pub fn two_players() -> Self {
        Self::with("2\n\n\n")
    }

    /// Ann and Bob, some moves into a game, with Bob to move.
    pub fn some_game() -> Self {
        let mut table = Self::with("2\n\nn\nann\nbob\n ");
        table.play(SOME_GAME.trim_end());
        table
    }

    /// Playing Black against the computer, well out of its book.
    pub fn in_the_midgame(level: u8) -> Self {
        Self::from_position(1, level, &random_position(36, Colour::Black))
    }

    /// A legal move, as it is typed.
    pub fn a_move(&self) -> String {
        let first = Square::all_in(self.board().marked_empty).next();
        first.unwrap().to_string().to_lowercase()
    }

    /// Some seconds into a search at the top level.
    pub fn in_thought() -> Self {
        crate::thinking::deep_in_thought().0
    }

    /// Playing Black against the computer.
    pub fn against(level: u8) -> Self {
        Self::with(&format!("1\n{level}\n\n"))
    }

    /// In the set-up editor, for 0, 1 (as Black) or 2 players.
    pub fn editor(players: u8, level: u8) -> Self {
        Self::with(&format!("{players}\n{level}\n{{up}}{{up}}y\n"))
    }

    /// With a position set up, and one SPACE short of playing from it.
    pub fn posed(players: u8, level: u8, position: &Position) -> Self {
        let mut table = Self::editor(players, level);
        for square in Square::all_in(u64::MAX) {
            table.keys(match position.at(square) {
                Some(Colour::Black) => "x",
                Some(Colour::White) => "o",
                None => "n",
            });
        }
        table.keys(if position.to_move() == Colour::White {
            "tp"
        } else {
            "p"
        });
        table
    }

    /// Playing from a position that has been set up.
    pub fn from_position(players: u8, level: u8, position: &Position) -> Self {
        let mut table = Self::posed(players, level, position);
        table.keys(" ");
        table
    }

    /// Types moves written like `f5d6`.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for at in (0..moves.len()).step_by(2) {
            self.keys(&format!("{}\n", &moves[at..at + 2]));
        }
    }

    #[track_caller]
    pub fn make(&mut self, choice: Move) {
        match choice {
            Move::Place(square) => self.play(&square.to_string().to_lowercase()),
            Move::Pass => self.keys("p"),
        }
    }

    pub fn board(&self) -> Board {
        Board::read(self)
    }

    /// The position on the screen, taking `side` to be the one to move.
    pub fn position(&self, side: Colour) -> Position {
        let board = self.board();
        Position::new(board.black, board.white, side)
    }

    /// The discs and both counts on the screen are this position's.
    #[track_caller]
    pub fn assert_position(&self, position: &Position) {
        assert_eq!(
            self.position(position.to_move()),
            position.with_classic(false),
            "{}",
            self.text()
        );
        let expected = [Colour::Black, Colour::White]
            .map(|colour| position.discs(colour).count_ones().to_string());
        assert_eq!(counts(self), expected);
    }
}

/// How the game words a score.
pub fn score_line(blacks_lead: i32) -> String {
    match blacks_lead {
        0 => "Score: even".into(),
        1.. => format!("Score: Black +{blacks_lead}"),
        _ => format!("Score: White +{}", -blacks_lead),
    }
}

/// What the game says when it ends in this position.
pub fn result(position: &Position, names: [&str; 2]) -> String {
    let [black, white] =
        [Colour::Black, Colour::White].map(|colour| position.discs(colour).count_ones());
    match black.cmp(&white) {
        std::cmp::Ordering::Greater => {
            format!("Game over: {} (Black) wins {black}-{white}", names[0])
        }
        std::cmp::Ordering::Less => format!("Game over: {} (White) wins {white}-{black}", names[1]),
        std::cmp::Ordering::Equal => format!("Game over: a draw, {black}-{white}"),
    }
}
