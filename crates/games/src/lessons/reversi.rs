//! Reversi's endgame puzzles and its balanced random openings.

use std::collections::BTreeSet;

use fastrand::Rng;
use zxkit_reversi::engine::{Engine, Settings};
use zxkit_reversi::{Move, Position, Square};

use super::{GRADES, fill_grades};

/// The empty squares in a puzzle of each grade.
pub const EMPTIES: [u32; GRADES] = [4, 6, 8, 10];
/// As in `z80src/reversi/ui/128/openings.asm`.
const OPENINGS: usize = 256;
const OPENING_MOVES: usize = 8;
const SELF_PLAY_LEVEL: u8 = 4;
/// An opening is balanced if searches at these levels put neither side ahead by over two discs.
const JUDGING_LEVELS: [u8; 2] = [3, 5];
const MOST_LEAD: i16 = 2 * 4;

/// A position's only winning move and its score, if it has one among three moves or more.
fn only_win(engine: &mut Engine, position: &Position) -> Option<(Square, u8)> {
    let mut score = |square| {
        let after = position.play(Move::Place(square)).ok()?;
        let discs = -engine.solve(&after).score / 4;
        (discs > 0).then_some((square, discs as u8))
    };
    let wins: Vec<_> = Square::all_in(position.legal_moves())
        .filter_map(&mut score)
        .collect();
    (wins.len() == 1 && position.legal_moves().count_ones() >= 3).then(|| wins[0])
}

/// The file of puzzles: at most one from each game, and none that grabbing the most discs solves.
pub fn puzzles(engine: &mut Engine) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    fill_grades((0..).filter_map(|game: usize| {
        let grade = game % GRADES;
        let (_, mut position) = random_opening(&mut rng)?;
        while position.empty().count_ones() > EMPTIES[grade] {
            let settings = Settings {
                level: SELF_PLAY_LEVEL,
                seed: rng.u16(1..),
                ..Settings::default()
            };
            position = position
                .play(engine.think(&position, &settings).choice?)
                .ok()?;
        }
        let (answer, score) = only_win(engine, &position)?;
        let discs_after = |square| {
            let after = position.play(Move::Place(square));
            after.map_or(0, |after| after.opponent().count_ones())
        };
        let most = Square::all_in(position.legal_moves())
            .map(discs_after)
            .max()?;
        let disc = |square| position.at(square).map_or(0, |colour| colour as u8 + 1);
        let mut bytes: Vec<u8> = Square::all_in(u64::MAX).map(disc).collect();
        bytes.extend([
            position.to_move() as u8 + 1,
            answer.index(),
            answer.index(),
            score,
        ]);
        (discs_after(answer) < most).then_some((grade, bytes))
    }))
}

/// The file of openings, each of eight squares.
pub fn openings(engine: &mut Engine) -> Vec<u8> {
    let (mut rng, mut reached) = (Rng::with_seed(2), BTreeSet::new());
    let mut is_balanced = |position: &Position| {
        JUDGING_LEVELS.into_iter().all(|level| {
            let settings = Settings {
                level,
                analyse: true,
                ..Settings::default()
            };
            engine.think(position, &settings).score.abs() <= MOST_LEAD
        })
    };
    let candidates = std::iter::repeat_with(|| random_opening(&mut rng)).flatten();
    let fresh = candidates.filter(|(_, position)| reached.insert(position.to_string()));
    let balanced = fresh.filter(|(_, position)| is_balanced(position));
    balanced
        .take(OPENINGS)
        .flat_map(|(moves, _)| moves)
        .collect()
}

/// Eight random moves with no pass, and where they lead.
fn random_opening(rng: &mut Rng) -> Option<(Vec<u8>, Position)> {
    let (mut moves, mut position) = (Vec::new(), Position::start());
    while moves.len() < OPENING_MOVES {
        let square = rng.choice(Vec::from_iter(Square::all_in(position.legal_moves())))?;
        position = position.play(Move::Place(square)).ok()?;
        moves.push(square.index());
    }
    Some((moves, position))
}
