//! Plays a game against itself, and labels the positions.

use crate::engine::board::Board;
use crate::engine::weights::Weights;
use crate::engine::{SCORE_PER_DISC, think_to_depth};
use crate::{Move, Position, Square};

/// A game opens with this many random moves, so that no two are alike.
const RANDOM_OPENING: std::ops::Range<u32> = 3..11;
/// Later moves are random this often, since a search has to judge bad moves too.
const BLUNDER_RATE: f32 = 0.08;
/// The last empties are solved.
const SOLVED_EMPTIES: u8 = 8;
/// A label is this share of the next one, and the rest the search's score: TD(λ). The result of
/// the game alone would be far noisier.
const LAMBDA: f32 = 0.7;
/// Earlier positions are too few and too often repeated to be worth fitting.
const MOST_EMPTIES: u32 = 54;

/// A position, and the final lead in discs that its mover can expect.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) board: Board,
    pub(super) discs: f32,
}

struct Turn {
    position: Position,
    /// The search's opinion; a pass has none.
    discs: Option<f32>,
    was_random: bool,
}

/// A game whose moves are searched to `depth`, and solved from `exact_empties` down.
pub(super) fn play(weights: &Weights, depth: u8, exact_empties: u32, seed: u64) -> Vec<Sample> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = Position::start();
    let opening = random.u32(RANDOM_OPENING);
    let in_discs = |score: i16| f32::from(score) / f32::from(SCORE_PER_DISC);
    let mut turns = Vec::new();
    let result = loop {
        let (moves, empties) = (position.legal_moves(), position.empty().count_ones());
        if position.is_over() {
            break position.final_score(position.to_move()) as f32;
        }
        if moves == 0 {
            turns.push(Turn {
                position,
                discs: None,
                was_random: false,
            });
            position = position.passed();
            continue;
        }
        if empties <= SOLVED_EMPTIES.into() {
            break in_discs(think_to_depth(weights, &position, SOLVED_EMPTIES).score);
        }
        let depth = if empties <= exact_empties {
            empties as u8
        } else {
            depth
        };
        let report = think_to_depth(weights, &position, depth);
        let was_random = 60 - empties < opening || random.f32() < BLUNDER_RATE;
        turns.push(Turn {
            position,
            discs: Some(in_discs(report.score)),
            was_random,
        });
        let chosen = match report.choice {
            Some(Move::Place(square)) if !was_random => Some(square),
            _ => Square::all_in(moves).nth(random.u32(..moves.count_ones()) as usize),
        };
        position = chosen.map_or(position.passed(), |square| position.placed(square));
    };
    label(
        &turns,
        Sample {
            board: Board::of(&position),
            discs: result,
        },
    )
}

/// Works back from the end. What follows a random move says nothing of the position before it.
fn label(turns: &[Turn], last: Sample) -> Vec<Sample> {
    let mut samples = vec![last];
    let mut discs = last.discs;
    for turn in turns.iter().rev() {
        discs = match turn.discs {
            None => -discs,
            Some(opinion) if turn.was_random => opinion,
            Some(opinion) => (1.0 - LAMBDA) * opinion - LAMBDA * discs,
        };
        if turn.position.empty().count_ones() <= MOST_EMPTIES {
            samples.push(Sample {
                board: Board::of(&turn.position),
                discs,
            });
        }
    }
    samples
}
