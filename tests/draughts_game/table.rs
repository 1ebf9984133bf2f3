//! A seat at the game: starting it in various ways, and making moves.

use std::sync::LazyLock;

pub use zxkit_draughts::{Game, Move, Position, Side, Square, Status};
use zxkit_games::build::{self, Built};
use zxkit_games::player::Player;

pub use zxkit_saved_game::draughts::{export, import};

pub use crate::board::*;
pub use crate::support::*;

/// What [`Table::some_game`] exports.
pub const SOME_GAME: &str = r#"[GameType "21"]
[Black "Ann"]
[White "Bob"]
[Result "*"]
[FEN "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"]
1. 11-15 22-18 2. 15x22 25x18 3. 8-11 *
"#;

pub fn built() -> &'static Built {
    build::checkout_edition(build::Game::Draughts, edition()).unwrap()
}

/// The keys that enter a move, or as much of one as is given.
pub fn keys_for(played: &Move) -> String {
    path(played).into_iter().map(|at| name(at) + "\n").collect()
}

pub fn piece_counts(position: &Position) -> [String; 2] {
    SIDES.map(|side| position.count(side).to_string())
}

/// Where the legal moves first land.
pub fn first_landings(position: &Position) -> String {
    names(
        position
            .legal_moves()
            .iter()
            .map(|legal| legal.landings()[0]),
    )
}

/// Red's man on 32 can jump to 54 and on to 72 or 76. The one on 18 can only step.
pub fn forked_jump() -> Position {
    position("18 32", "43 63 65 87", Side::Red)
}

/// A red king that can take nine men in one move, which is the most there can be.
pub fn nine_jumps() -> Position {
    position("K12", "23 25 27 43 45 47 63 65 67", Side::Red)
}

impl Table {
    /// After some keys from the title.
    pub fn with(keys: &str) -> Self {
        static TITLE: LazyLock<Player> = LazyLock::new(|| Player::from_snapshot(built()).unwrap());
        let mut table = Self(TITLE.clone());
        if !keys.is_empty() {
            table.keys(keys);
        }
        table
    }

    /// Ann and Bob, some moves into a game, with Bob to move.
    pub fn some_game() -> Self {
        let mut table = Self::with("2\n\nn\nann\nbob\n ");
        table.play("36-45 63-54 45x63 72x54 27-36");
        table
    }

    /// Playing Red against the computer, out of its book, with no jump in sight. Red has four
    /// moves, so all are pondered.
    pub fn in_the_midgame(level: u8) -> Self {
        let first = position("12 14 21 23 32", "76 78 83 85 87", Side::Red);
        Self::at(1, level.max(1), &first)
    }

    /// A legal move for Red, as it is typed.
    pub fn a_move(&self) -> String {
        written(&self.board().position(Side::Red).legal_moves()[0])
    }

    /// Some seconds into a search at the top level.
    pub fn in_thought() -> Self {
        crate::computer::thinking()
    }

    /// At the start of a game for 1 (as Red) or 2 players.
    pub fn start(players: u8, level: u8) -> Self {
        Self::with(&format!("{players}\n{level}\n\n"))
    }

    /// With a position set up for 0, 1 (as Red) or 2 players, and one P short of playing from it.
    pub fn posed(players: u8, level: u8, position: &Position) -> Self {
        let mut table = Self::with(&format!("{players}\n{level}\n{{up}}{{up}}y\n"));
        table.pose(position);
        table
    }

    /// Types a position into the editor.
    pub fn pose(&mut self, position: &Position) {
        let mut kings = false;
        for piece in Square::all().map(|square| position.at(square)) {
            if piece.is_some_and(|piece| piece.king != kings) {
                kings = !kings;
                self.keys("k");
            }
            self.keys(piece.map_or("n", |piece| ["r", "w"][piece.side as usize]));
        }
        if position.to_move() == Side::White {
            self.keys("t");
        }
    }

    /// Playing from a position.
    pub fn at(players: u8, level: u8, position: &Position) -> Self {
        let mut table = Self::posed(players, level, position);
        table.keys("p");
        table
    }

    /// Types moves written like `32-43 61-52`, a square at a time.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for square in moves.split([' ', '-', 'x']) {
            self.keys(&format!("{square}\n"));
        }
    }

    pub fn board(&self) -> Board<'_> {
        Board(self)
    }

    /// The move that the message ends with.
    pub fn move_named(&self) -> Move {
        parse(self.message().rsplit(' ').next().unwrap())
    }

    /// The pieces and both counts on the screen are this position's.
    #[track_caller]
    pub fn assert_board(&self, position: &Position) {
        let shown = self.board().position(position.to_move());
        assert_eq!(shown.to_string(), position.to_string(), "{}", self.text());
        assert_eq!(counts(self), piece_counts(position));
    }
}

/// A game of some length in which nothing is taken and no position comes three times.
/// Men move only when they must, or to put off the forty-move draw.
pub fn meandering(first: Position, length: usize) -> Game {
    let attempt = |seed| {
        let (mut game, mut rng) = (Game::new(first), fastrand::Rng::with_seed(seed));
        while game.moves().len() < length {
            let wants_king = game.quiet() < 70;
            let here = *game.position();
            let mut moves = here.legal_moves();
            moves.retain(|played| {
                let mut next = game.clone();
                next.play(*played);
                (next.status() == Status::Playing || next.moves().len() == length)
                    && (next.position().legal_moves().first()).is_some_and(|m| m.jumps() == 0)
            });
            rng.shuffle(&mut moves);
            moves.sort_by_key(|played| here.at(played.from()).unwrap().king != wants_king);
            game.play(*moves.first()?);
        }
        Some(game)
    };
    (0..1000).find_map(attempt).unwrap()
}
