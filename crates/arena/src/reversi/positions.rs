//! Seeded positions for checks and benchmarks.
//!
//! They come from the rules alone, so they stay the same when the engine is retuned.

use fastrand::Rng;
use zxkit_reversi::{Colour, Game, Move, Position, Square};

const CORNERS: u64 = 0x8100_0000_0000_0081;
/// b2, g2, b7 and g7, which usually give a corner away.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;
const FILE_A: u64 = 0x0101_0101_0101_0101;

/// An endless, repeatable supply of positions of every kind.
#[derive(Clone, Debug)]
pub struct Positions {
    random: Rng,
}

/// A legal move chosen at random, or a pass when there is none.
pub(super) fn random_move(position: &Position, random: &mut Rng) -> Move {
    let moves = position.legal_moves();
    let index = random.u32(..moves.count_ones().max(1));
    let square = Square::all_in(moves).nth(index as usize);
    square.map_or(Move::Pass, Move::Place)
}

/// A move as a casual player might choose it: take corners, and leave the opponent few replies.
fn sensible_move(position: &Position, random: &mut Rng) -> Move {
    let mut cost = |square: Square| {
        let after = position.play(Move::Place(square));
        let replies = after.map_or(0, |after| after.legal_moves());
        let gives_away = 10 * (replies & CORNERS).count_ones() + replies.count_ones();
        let own = 12 * (CORNERS & !square.bit()).count_ones()
            + 5 * (X_SQUARES & square.bit()).count_ones();
        gives_away + own + random.u32(..3)
    };
    let square = Square::all_in(position.legal_moves()).min_by_key(|&square| cost(square));
    square.map_or(Move::Pass, Move::Place)
}

impl Positions {
    /// The supply that belongs to a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
        }
    }

    /// A game of `moves` random moves, or of 59 at most, that is not over.
    pub fn opening(&mut self, start: Position, moves: u32) -> Game {
        let empties = start.empty().count_ones().saturating_sub(moves).max(1);
        loop {
            let reached = |position: &Position| position.empty().count_ones() <= empties;
            let game = self.play_until(start, random_move, reached);
            if start.is_over() || !game.position().is_over() {
                return game;
            }
        }
    }

    /// A position from a plausible game, with a choice of moves and 2 to 60 empty squares.
    pub fn from_game(&mut self, empties: u32) -> Position {
        let empties = empties.clamp(2, 60);
        loop {
            let opening = self.opening(Position::start(), (60 - empties).min(6));
            let reached = |position: &Position| position.empty().count_ones() == empties;
            let position = self
                .play_until(opening.position(), sensible_move, reached)
                .position();
            if position.legal_moves().count_ones() > 1 {
                return position;
            }
        }
    }

    /// A position in which the side to move must pass.
    pub fn pass(&mut self) -> Position {
        self.first_in_random_games(Position::must_pass)
    }

    /// A position with exactly one legal move.
    pub fn forced(&mut self) -> Position {
        self.first_in_random_games(|position| position.legal_moves().count_ones() == 1)
    }

    /// A position from a game in which one side is down to two discs or fewer, so that
    /// wipe-outs lie within the search.
    pub fn near_wipe_out(&mut self) -> Position {
        self.first_in_random_games(|position| {
            let (mover, opponent) = (
                position.mover().count_ones(),
                position.opponent().count_ones(),
            );
            mover.min(opponent) <= 2 && mover + opponent >= 14
        })
    }

    /// The end of a game: a full board, or one on which nobody can move.
    pub fn finished(&mut self) -> Position {
        if self.random.bool() {
            return self.first_in_random_games(Position::is_over);
        }
        Position::new(self.random.u64(..), 0, self.colour())
    }

    /// A position from the first ten moves of a classic game, or a set-up one under those rules.
    pub fn classic(&mut self) -> Position {
        if self.random.u8(..4) == 0 {
            return self.set_up().with_classic(true);
        }
        let moves = self.random.u32(..10);
        self.opening(Position::classic_start(), moves).position()
    }

    /// A position that only the set-up screen could give: scattered discs, islands, a dense or
    /// a lopsided board, very many moves, or very long flips.
    pub fn set_up(&mut self) -> Position {
        let (occupied, black) = match self.random.u8(..6) {
            0 => (self.scatter(2..24), self.scatter(32..33)),
            1 => (self.islands(), self.scatter(32..33)),
            2 => (self.scatter(44..62), self.scatter(32..33)),
            3 => (self.scatter(24..58), self.scatter(2..8)),
            4 => return self.climb(|position| position.legal_moves().count_ones()),
            _ => return self.climb(all_flips),
        };
        Position::new(occupied & black, occupied & !black, self.colour())
    }

    /// The same position with one square changed.
    pub fn neighbour(&mut self, position: &Position) -> Position {
        let bit = 1 << self.random.u8(..64);
        let mut sets = [Colour::Black, Colour::White].map(|colour| position.discs(colour) & !bit);
        if let Some(set) = sets.get_mut(usize::from(self.random.u8(..3))) {
            *set |= bit;
        }
        Position::new(sets[0], sets[1], position.to_move()).with_classic(position.is_classic())
    }

    fn play_until(
        &mut self,
        start: Position,
        choose: fn(&Position, &mut Rng) -> Move,
        reached: impl Fn(&Position) -> bool,
    ) -> Game {
        let mut game = Game::new(start);
        // Only a finished game refuses the move.
        while !reached(&game.position())
            && game
                .play(choose(&game.position(), &mut self.random))
                .is_ok()
        {}
        game
    }

    fn first_in_random_games(&mut self, wanted: impl Fn(&Position) -> bool) -> Position {
        loop {
            let position = self
                .play_until(Position::start(), random_move, &wanted)
                .position();
            if wanted(&position) {
                return position;
            }
        }
    }

    fn colour(&mut self) -> Colour {
        if self.random.bool() {
            Colour::Black
        } else {
            Colour::White
        }
    }

    /// Random squares, about as many as a number drawn from the range.
    fn scatter(&mut self, count: std::ops::Range<u8>) -> u64 {
        let count = self.random.u8(count);
        (0..64).fold(0, |set, bit| {
            set | u64::from(self.random.u8(..64) < count) << bit
        })
    }

    /// The blocks of squares that are left when a few whole rows and files are emptied.
    fn islands(&mut self) -> u64 {
        (0..self.random.u8(1..4)).fold(u64::MAX, |land, _| {
            land & !(FILE_A << self.random.u8(..8)) & !(0xFF << (8 * self.random.u8(..8)))
        })
    }

    /// A position that maximises something for both sides, or for the side to move.
    fn climb(&mut self, measure: fn(&Position) -> u32) -> Position {
        let other_side = u32::from(self.random.bool());
        let height =
            |position: &Position| measure(position) + other_side * measure(&position.passed());
        let mut best = Position::new(0, 0, self.colour());
        for _ in 0..self.random.u32(500..4000) {
            let next = self.neighbour(&best);
            if height(&next) >= height(&best) {
                best = next;
            }
        }
        best
    }
}

/// The discs flipped, summed over every legal move.
fn all_flips(position: &Position) -> u32 {
    Square::all_in(position.legal_moves())
        .filter_map(|square| position.play(Move::Place(square)).ok())
        .map(|after| (position.opponent() & !after.mover()).count_ones())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_what_it_says() {
        let mut supply = Positions::new(1);
        for empties in 2..=60 {
            assert_eq!(supply.from_game(empties).empty().count_ones(), empties);
            assert!(supply.pass().must_pass());
            assert!(supply.finished().is_over());
            assert!(supply.classic().is_classic());
        }
        let most_moves = (0..60)
            .map(|_| supply.set_up().legal_moves().count_ones())
            .max();
        assert!(most_moves >= Some(30), "{most_moves:?}");
    }
}
