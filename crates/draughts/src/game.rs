//! A game in progress, with the history that its draws depend on.

use crate::moves::Move;
use crate::position::{Piece, Position, Side};
use crate::square::Square;

/// A game is drawn after this many half moves with no capture and no man moved.
pub const QUIET_LIMIT: usize = 80;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It does.
    Playing,
    /// The side to move has no piece or no move.
    Lost,
    /// Drawn: the position has stood three times.
    Repeated,
    /// Drawn: forty moves each with no capture and no man moved.
    Forty,
}

/// A first position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    first: Position,
    moves: Vec<Move>,
    position: Position,
    earlier: Vec<Position>,
}

impl Game {
    /// A game that begins at a position.
    pub fn new(first: Position) -> Self {
        Self {
            first,
            moves: Vec::new(),
            position: first,
            earlier: Vec::new(),
        }
    }

    /// A game of up to `length` random moves from a position, fewer if it ends first.
    pub fn random(first: Position, length: usize, seed: u64) -> Self {
        let (mut game, mut random) = (Self::new(first), fastrand::Rng::with_seed(seed));
        while game.moves.len() < length && game.status() == Status::Playing {
            let moves = game.position.legal_moves();
            game.play(moves[random.u32(..moves.len() as u32) as usize]);
        }
        game
    }

    /// A game that begins with pieces scattered at random: `[red, white]` of them, up to 32 in
    /// all, of which about `kings` in a hundred are kings.
    pub fn scattered(pieces: [usize; 2], kings: u8, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut squares: Vec<Square> = Square::all().collect();
        let mut position = Position::empty([Side::Red, Side::White][usize::from(random.bool())]);
        for side in [Side::Red, Side::White] {
            for _ in 0..pieces[side as usize].min(squares.len()) {
                let square = squares.swap_remove(random.u32(..squares.len() as u32) as usize);
                let king = random.u8(..100) < kings || square.row() == side.far_row();
                position = position.with(square, Some(Piece { side, king }));
            }
        }
        Self::new(position)
    }

    /// Where the game began.
    pub fn first(&self) -> &Position {
        &self.first
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Half moves since the last capture or move of a man, up to [`QUIET_LIMIT`].
    pub fn quiet(&self) -> usize {
        self.earlier.len()
    }

    /// Plays a move, unchecked.
    pub fn play(&mut self, played: Move) {
        if !self.position.is_quiet(&played) {
            self.earlier.clear();
        } else if self.quiet() < QUIET_LIMIT {
            self.earlier.push(self.position);
        }
        self.position = self.position.after(&played);
        self.moves.push(played);
    }

    /// Whether the game goes on. A loss outranks a draw.
    pub fn status(&self) -> Status {
        if self.position.legal_moves().is_empty() {
            Status::Lost
        } else if self.quiet() == QUIET_LIMIT {
            Status::Forty
        } else if self.earlier.iter().filter(|&&p| p == self.position).count() >= 2 {
            Status::Repeated
        } else {
            Status::Playing
        }
    }

    /// The winner, if there is one yet.
    pub fn winner(&self) -> Option<Side> {
        (self.status() == Status::Lost).then(|| self.position.to_move.other())
    }

    /// The positions before this one that could come again, oldest first.
    pub(crate) fn earlier(&self) -> &[Position] {
        &self.earlier
    }
}

impl Position {
    /// Whether a move could be taken back by another: a king's step.
    pub(crate) fn is_quiet(&self, played: &Move) -> bool {
        played.jumps() == 0 && self.kings & played.from().bit() != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_time_a_position_stands_is_a_draw() {
        let mut game = Game::new("B:WK32:BK1".parse().unwrap());
        for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
            assert_eq!(game.status(), Status::Playing);
            game.play(game.position().parse_move(text).unwrap());
        }
        assert_eq!((game.status(), game.winner()), (Status::Repeated, None));
    }

    #[test]
    fn forty_quiet_moves_each_are_a_draw() {
        let first: Position = "B:WK32:BK1".parse().unwrap();
        let mut games = (0..200).map(|seed| Game::random(first, 200, seed));
        let game = games.find(|game| game.status() == Status::Forty).unwrap();
        assert_eq!(game.moves().len(), 80);
    }

    #[test]
    fn a_man_moved_starts_the_count_again() {
        let mut game = Game::new("B:WK32:BK1,4".parse().unwrap());
        let counts = ["1-5", "32-28", "4-8"].map(|text| {
            game.play(game.position().parse_move(text).unwrap());
            game.quiet()
        });
        assert_eq!(counts, [1, 2, 0]);
    }

    #[test]
    fn no_piece_or_no_move_loses() {
        for fen in ["B:W30:B", "B:W32:B28"] {
            assert_eq!(Game::new(fen.parse().unwrap()).winner(), Some(Side::White));
        }
    }
}
