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

/// What the levels' moves lose in one position, in discs.
pub struct Losses {
    /// By each level, beside the best of their moves.
    pub among_levels: Vec<f64>,
    /// By that best, beside the judge's own move, if the judge has looked for one.
    pub shared: Option<f64>,
}

/// The judge scores a move by searching the position after it, `depth` plies in all. That is slow,
/// so where the levels agree it does nothing unless it `seeks_better`.
pub fn discs_lost(
    engine: &Engine,
    levels: &[u8],
    judge: &Reference,
    depth: u8,
    position: Position,
    seeks_better: bool,
) -> Result<Losses, CallError> {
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
        reached.push(play(judge.think_to_depth(&position, depth).choice)?);
    }
    let is_agreed = reached.windows(2).all(|pair| pair[0] == pair[1]);
    let mut known = HashMap::new();
    let score = |&after: &Position| {
        let search = || match is_agreed {
            true => 0,
            false => -judge.think_to_depth(&after, depth - 1).score,
        };
        f64::from(*known.entry(after).or_insert_with(search)) / f64::from(SCORE_PER_DISC)
    };
    let scores = Vec::from_iter(reached.iter().map(score));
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
