//! Measuring levels by the discs that their moves give away, where whole games are too slow.

use std::collections::HashMap;

use zxkit_games::call::CallError;
use zxkit_reversi::engine::{Engine as Reference, SCORE_PER_DISC};
use zxkit_reversi::{Move, Position};

use super::positions::Positions;
use super::{Engine, Question, Task};

/// Positions come from games at this depth, which are neither perfect nor silly.
const GAME_DEPTH: u8 = 4;
/// In a position more lopsided than this, in discs, the choice of move decides little.
const MOST_LEAD: i16 = 12;
/// The empty squares of the positions, which take these values in turn.
const EMPTIES: std::ops::Range<u32> = 22..46;

/// Seeded, roughly even midgame positions with a choice of moves.
pub fn positions(reference: &Reference, count: usize, seed: u64) -> Vec<Position> {
    let mut supply = Positions::new(seed);
    let mut play_to = |empties: u32| {
        let mut position = supply.opening(Position::start(), 8).position();
        loop {
            let report = reference.think_to_depth(&position, GAME_DEPTH);
            if position.empty().count_ones() == empties {
                let is_even = report.score.abs() <= MOST_LEAD * SCORE_PER_DISC;
                return (is_even && position.legal_moves().count_ones() > 1).then_some(position);
            }
            position = position.play(report.choice?).ok()?;
        }
    };
    let wanted = EMPTIES.cycle().take(count);
    Vec::from_iter(wanted.filter_map(|empties| (0..).find_map(|_: u64| play_to(empties))))
}

/// The discs that each level's move loses in a position, by a search of `depth` plies.
///
/// The judge scores its own choice and each level's alike, by searching the position after it.
pub fn discs_lost(
    engine: &Engine,
    levels: &[u8],
    judge: &Reference,
    depth: u8,
    position: Position,
) -> Result<Vec<f64>, CallError> {
    let mut known = HashMap::new();
    let mut score = |choice: Option<Move>| {
        let after = choice.and_then(|choice| position.play(choice).ok());
        let after = after.ok_or_else(|| CallError::Misbehaved {
            routine: "engine_think".to_owned(),
            fault: format!("gave no legal move in {position}"),
        })?;
        let search = || -judge.think_to_depth(&after, depth - 1).score;
        Ok::<i16, CallError>(*known.entry(after).or_insert_with(search))
    };
    let mut scores = Vec::new();
    for &level in levels {
        let (answer, _) = (engine.clone()).ask(&Question::new(position, Task::Think, level))?;
        scores.push(score(answer.report.choice)?);
    }
    let judges = score(judge.think_to_depth(&position, depth).choice)?;
    let best = scores.iter().copied().fold(judges, i16::max);
    let loss = |score| f64::from(best - score) / f64::from(SCORE_PER_DISC);
    Ok(scores.into_iter().map(loss).collect())
}

/// The mean of two or more samples, and the reach of its 95% confidence interval.
pub fn mean_with_interval(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (mean, 1.96 * (squares / (count - 1.0) / count).sqrt())
}
