//! Perfect play with up to three kings against two, by retrograde analysis. It is the defender
//! in the test of the engine's technique; the engine itself never sees it.

use std::collections::{HashMap, VecDeque};

use crate::game::Game;
use crate::moves::Move;
use crate::position::{Position, Side};
use crate::square::Square;

/// What a position is worth to the side to move, with the half moves until the next capture or
/// the end. That, and not the length of the game, is what the forty-move rule counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It wins, hurrying.
    Win(u8),
    /// Neither side can force a win.
    Draw,
    /// It loses, holding out.
    Loss(u8),
}

impl Outcome {
    /// What a move into this position is worth to the side that makes it.
    fn before(self, captures: bool) -> Self {
        let further = |distance: u8| if captures { 1 } else { distance + 1 };
        match self {
            Self::Win(distance) => Self::Loss(further(distance)),
            Self::Draw => Self::Draw,
            Self::Loss(distance) => Self::Win(further(distance)),
        }
    }

    fn rank(self) -> i32 {
        match self {
            Self::Win(distance) => 1000 - i32::from(distance),
            Self::Draw => 0,
            Self::Loss(distance) => i32::from(distance) - 1000,
        }
    }
}

/// The outcome of every position of kings alone, Red having at most so many and White so many.
pub struct EndgameTable {
    /// By the numbers of red and white kings.
    slices: HashMap<[u32; 2], Vec<Outcome>>,
}

fn choose(n: usize, k: usize) -> usize {
    match k {
        0 => 1,
        1 => n,
        2 => n * n.saturating_sub(1) / 2,
        _ => n * n.saturating_sub(1) * n.saturating_sub(2) / 6,
    }
}

fn index(position: &Position) -> usize {
    let rank = |set| -> usize {
        let squares = Square::all_in(set).zip(1..);
        squares.map(|(square, k)| choose(square.index(), k)).sum()
    };
    let [red, white] = position.sides;
    (rank(red) * choose(32, white.count_ones() as usize) + rank(white)) * 2
        + position.to_move as usize
}

fn sets_of(size: u32) -> Vec<u32> {
    (0..size).fold(vec![0], |sets, _| {
        let grown = |set: u32| (32 - set.leading_zeros()..32).map(move |bit| set | (1 << bit));
        sets.into_iter().flat_map(grown).collect()
    })
}

impl EndgameTable {
    /// Solves up to `red` kings against `white`, each at most 3.
    pub fn new(red: u32, white: u32) -> Self {
        let mut table = Self {
            slices: HashMap::new(),
        };
        for counts in (1..=red.min(3)).flat_map(|r| (1..=white.min(3)).map(move |w| [r, w])) {
            let slice = table.solve(counts);
            table.slices.insert(counts, slice);
        }
        table
    }

    /// The outcome of a position, if it is in the table.
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        if position.mover() == 0 {
            return Some(Outcome::Loss(0));
        }
        let slice = self.slices.get(&position.sides.map(u32::count_ones))?;
        (position.kings == !position.vacant()).then(|| slice[index(position)])
    }

    /// A perfect move, if the position is in the table and has a move.
    pub fn choose(&self, position: &Position) -> Option<Move> {
        self.outcome(position)?;
        let moves = position.legal_moves().into_iter();
        moves.max_by_key(|played| self.worth(position, played).rank())
    }

    /// Seeded positions of `[red, white]` kings that Red, to move, wins, and in which neither
    /// side has a jump. There are fewer than `count` only if such positions are very rare.
    pub fn won_positions(&self, kings: [usize; 2], count: usize, seed: u64) -> Vec<Position> {
        let mut random = fastrand::Rng::with_seed(seed);
        let scattered =
            (0..count * 100).map(|_| *Game::scattered(kings, 100, random.u64(..)).position());
        let is_quiet = |position: &Position| {
            let turned = Position {
                to_move: Side::White,
                ..*position
            };
            position.find_victims(true) | turned.find_victims(true) == 0
        };
        scattered
            .filter(|position| position.to_move == Side::Red && is_quiet(position))
            .filter(|position| matches!(self.outcome(position), Some(Outcome::Win(_))))
            .take(count)
            .collect()
    }

    fn worth(&self, position: &Position, played: &Move) -> Outcome {
        let next = self.outcome(&position.after(played));
        next.unwrap_or(Outcome::Draw).before(played.jumps() > 0)
    }

    /// Solves one slice, given all that a capture can lead to.
    fn solve(&self, [red, white]: [u32; 2]) -> Vec<Outcome> {
        let size = choose(32, red as usize) * choose(32, white as usize) * 2;
        let mut outcomes = vec![Outcome::Draw; size];
        // For each open position, its steps that are not yet known to lose.
        let mut unresolved = vec![0_u8; size];
        let mut settled = VecDeque::new();
        let (whites, mut moves) = (sets_of(white), Vec::new());
        for red in sets_of(red) {
            for &white in whites.iter().filter(|&white| red & white == 0) {
                for to_move in [Side::Red, Side::White] {
                    let position = Position {
                        sides: [red, white],
                        kings: red | white,
                        to_move,
                    };
                    let entry = index(&position);
                    moves.clear();
                    position.list_jumps(position.find_victims(true), &mut moves);
                    let worths = moves.iter().map(|jump| self.worth(&position, jump));
                    if let Some(best) = worths.max_by_key(|worth| worth.rank()) {
                        outcomes[entry] = best;
                        settled.extend((best != Outcome::Draw).then_some(position));
                        continue;
                    }
                    position.each_step(|_, _| unresolved[entry] += 1);
                    if unresolved[entry] == 0 {
                        outcomes[entry] = Outcome::Loss(0);
                        settled.push_front(position);
                    }
                }
            }
        }
        // The queue is in order of distance, and a king's step backwards is just another step.
        while let Some(mut position) = settled.pop_front() {
            let worth = outcomes[index(&position)].before(false);
            position.to_move = position.to_move.other();
            moves.clear();
            position.list_steps(&mut moves);
            for step in &moves {
                let mut earlier = position.after(step);
                earlier.to_move = position.to_move;
                let entry = index(&earlier);
                if unresolved[entry] > 0 {
                    unresolved[entry] = match worth {
                        Outcome::Win(_) => 0,
                        _ => unresolved[entry] - 1,
                    };
                    if unresolved[entry] == 0 {
                        outcomes[entry] = worth;
                        settled.push_back(earlier);
                    }
                }
            }
        }
        outcomes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_outcome_follows_from_the_best_move() {
        let table = EndgameTable::new(2, 2);
        for seed in 0..20_000 {
            let kings = [1 + seed as usize % 2, 1 + seed as usize / 2 % 2];
            let position = *Game::scattered(kings, 100, seed).position();
            let best = table.choose(&position);
            let expected = best.map_or(Outcome::Loss(0), |best| table.worth(&position, &best));
            assert_eq!(table.outcome(&position), Some(expected), "{position}");
        }
    }

    #[test]
    fn two_kings_beat_one_in_the_double_corner_but_one_does_not() {
        let table = EndgameTable::new(2, 1);
        let outcome = |fen: &str| table.outcome(&fen.parse().unwrap());
        assert!(matches!(outcome("B:WK32:BK1,K2"), Some(Outcome::Win(11..))));
        assert_eq!(outcome("B:WK32:BK1"), Some(Outcome::Draw));
        assert_eq!(outcome("B:WK32:B1"), None);
    }
}
