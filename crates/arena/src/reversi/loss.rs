//! Measuring levels by the discs that their moves give away, where whole games are too slow.

use std::collections::hash_map::{Entry, HashMap};

use zxkit_games::call::CallError;
use zxkit_reversi::engine::{Engine as Reference, SCORE_PER_DISC};
use zxkit_reversi::{Move, Position, Square};

use super::judge::Judge;
use super::positions::Positions;
use super::{Engine, Question, Task};
use crate::matches::ChildError;

/// Positions come from games at this depth, which are neither perfect nor silly.
const GAME_DEPTH: u8 = 4;
/// In a position more lopsided than this, in discs, the choice of move decides little.
const MOST_LEAD: i16 = 12;
/// Every level finds a move that is this many discs better than the rest at this depth.
const OBVIOUS_LEAD: i16 = 3;
const OBVIOUS_DEPTH: u8 = 10;
/// The empty squares of the positions, which take these values in turn.
const EMPTIES: std::ops::Range<u32> = 22..46;

/// Whether two moves are nearly as good as each other.
fn has_real_choice(reference: &Reference, position: &Position) -> bool {
    let squares = Square::all_in(position.legal_moves());
    let reached = squares.filter_map(|square| position.play(Move::Place(square)).ok());
    let reply = |after| reference.think_to_depth(&after, OBVIOUS_DEPTH - 1).score;
    let mut replies = Vec::from_iter(reached.map(reply));
    replies.sort_unstable();
    matches!(replies[..], [best, next, ..] if next - best < OBVIOUS_LEAD * SCORE_PER_DISC)
}

/// Seeded, roughly even midgame positions with no obvious move.
pub fn positions(reference: &Reference, count: usize, seed: u64) -> Vec<Position> {
    let mut supply = Positions::new(seed);
    let mut play_to = |empties: u32| {
        let mut position = supply.opening(Position::start(), 8).position();
        loop {
            let report = reference.think_to_depth(&position, GAME_DEPTH);
            if position.empty().count_ones() == empties {
                let is_even = report.score.abs() <= MOST_LEAD * SCORE_PER_DISC;
                return (is_even && has_real_choice(reference, &position)).then_some(position);
            }
            position = position.play(report.choice?).ok()?;
        }
    };
    let wanted = EMPTIES.cycle().take(count);
    Vec::from_iter(wanted.filter_map(|empties| (0..).find_map(|_: u64| play_to(empties))))
}

/// What the levels' moves lose in one position, in discs.
pub struct Losses {
    /// By each level, beside the best of their moves.
    pub among_levels: Vec<f64>,
    /// By that best, beside the judge's own move, if the judge has looked for one.
    pub shared: Option<f64>,
}

/// Why a position could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum LossError {
    /// A level gave no answer, or a wrong one.
    #[error(transparent)]
    Level(#[from] CallError),
    /// An outside judge did.
    #[error("the judge {0}")]
    Judge(#[from] ChildError),
}

/// The judge scores a move by searching the position after it, `depth` plies in all. That is slow,
/// so where the levels agree it does nothing unless it `seeks_better`.
pub fn discs_lost(
    engine: &Engine,
    levels: &[u8],
    judge: &mut Judge,
    depth: u8,
    position: Position,
    seeks_better: bool,
) -> Result<Losses, LossError> {
    let play = |choice: Option<Move>| {
        let after = choice.and_then(|choice| position.play(choice).ok());
        after.ok_or_else(|| CallError::Misbehaved {
            routine: "engine_think".to_owned(),
            fault: format!("gave no legal move in {position}"),
        })
    };
    let mut reached = Vec::new();
    for &level in levels {
        let (answer, _) = (engine.clone()).ask(&Question::new(position, Task::Think, level))?;
        reached.push(play(answer.report.choice)?);
    }
    if seeks_better {
        reached.push(play(judge.ask(&position, depth)?.choice)?);
    }
    let is_agreed = reached.windows(2).all(|pair| pair[0] == pair[1]);
    let (mut known, mut scores) = (HashMap::new(), Vec::new());
    for after in reached {
        scores.push(match known.entry(after) {
            _ if is_agreed => 0.0,
            Entry::Occupied(score) => *score.get(),
            Entry::Vacant(place) => *place.insert(-judge.ask(&after, depth - 1)?.discs),
        });
    }
    let (chosen, judges) = scores.split_at(levels.len());
    let best = chosen.iter().copied().fold(f64::MIN, f64::max);
    Ok(Losses {
        among_levels: chosen.iter().map(|score| best - score).collect(),
        shared: judges.first().map(|score| (score - best).max(0.0)),
    })
}

/// The mean of two or more samples, and the reach of its 95% confidence interval.
pub fn mean_with_interval(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}
