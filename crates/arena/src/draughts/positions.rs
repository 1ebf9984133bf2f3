//! Seeded positions for checks, matches and benchmarks.

use std::collections::HashSet;

use zxkit_draughts::engine::{Engine, Settings};
use zxkit_draughts::{Game, Piece, Position, Side, Square, Status};

/// An opening is kept only if a level 3 search finds it within half a man of even.
const EVEN: i16 = 50;

fn quick(level: u8, random: &mut fastrand::Rng) -> Settings {
    let seed = random.u16(1..);
    Settings { level, seed }
}

/// Up to `count` different, roughly even openings of `length` random moves. Short openings are
/// few, and then there are fewer.
pub fn openings(engine: &Engine, count: usize, length: usize, seed: u64) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut seen = HashSet::new();
    let games = (0..count * 20).map(|_| Game::random(Position::start(), length, random.u64(..)));
    let is_even = |game: &Game| {
        let report = engine.think(game, Settings { level: 3, seed: 0 });
        report.depth > 0 && report.score.abs() < EVEN
    };
    games
        .filter(|game| seen.insert(*game.position()))
        .filter(is_even)
        .take(count)
        .collect()
}

/// A game of sensible moves, played until `stop` says so or it ends.
pub fn played(engine: &Engine, seed: u64, stop: impl Fn(&Game) -> bool) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::random(Position::start(), 2, random.u64(..));
    while game.status() == Status::Playing && !stop(&game) {
        let Some(choice) = engine.think(&game, quick(2, &mut random)).choice else {
            break;
        };
        game.play(choice);
    }
    game
}

/// `count` games of sensible moves, each stopped at a choice of steps with `pieces` or one fewer
/// on the board.
pub fn with_pieces(engine: &Engine, pieces: u32, count: usize) -> Vec<Game> {
    let is_wanted = |game: &Game| {
        let (position, side) = (game.position(), game.position().to_move());
        let on_board = position.count(side) + position.count(side.other());
        let choices = position.legal_moves();
        (pieces - 1..=pieces).contains(&on_board)
            && position.count(side).abs_diff(position.count(side.other())) < 2
            && choices.len() > 1
            && choices[0].jumps() == 0
    };
    let games = (0..count as u64 * 100).map(|seed| played(engine, seed, is_wanted));
    games.filter(is_wanted).take(count).collect()
}

/// A position that no game need reach, of one of several kinds: anything up to a full board, a
/// thicket of kings, or a few kings amid a lattice of men to jump in rings and branches.
pub fn set_up(seed: u64) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let kind = random.u8(..4);
    let mut number = |range: std::ops::RangeInclusive<u8>| usize::from(random.u8(range));
    let (pieces, kings) = match kind {
        0 => ([number(0..=20), number(0..=20)], 30),
        1 => ([number(4..=12), number(4..=12)], 100),
        2 => ([number(1..=6), number(1..=6)], 60),
        _ => return lattice(&mut random),
    };
    Game::scattered(pieces, kings, random.u64(..))
}

fn lattice(random: &mut fastrand::Rng) -> Game {
    let side = [Side::Red, Side::White][usize::from(random.bool())];
    let parity = random.u8(..2);
    let position = Square::all().fold(Position::empty(side), |position, square| {
        let is_prey = square.row() % 2 == parity;
        let (side, present, kings) = if is_prey {
            (side.other(), 70, 20)
        } else {
            (side, 15, 75)
        };
        let king = random.u8(..100) < kings || square.row() == side.far_row();
        position.with(
            square,
            (random.u8(..100) < present).then_some(Piece { side, king }),
        )
    });
    Game::new(position)
}

/// A game of one of four kinds in turn: sensible play, random play, a set-up position, or an
/// ending in which kings have wandered towards a repetition or the forty-move limit.
pub fn varied(engine: &Engine, number: usize, seed: u64) -> Game {
    let mut random = fastrand::Rng::with_seed(seed);
    let length = usize::from(random.u8(..90));
    match number % 4 {
        0 => played(engine, random.u64(..), |game| game.moves().len() >= length),
        1 => Game::random(Position::start(), length * 2 / 3, random.u64(..)),
        2 => set_up(random.u64(..)),
        _ => {
            let pieces = [(); 2].map(|()| usize::from(random.u8(1..=4)));
            let mut game = Game::scattered(pieces, 85, random.u64(..));
            while game.status() == Status::Playing && game.moves().len() < length {
                match engine.think(&game, quick(2, &mut random)).choice {
                    Some(choice) => game.play(choice),
                    None => break,
                }
            }
            game
        }
    }
}
