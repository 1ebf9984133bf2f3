//! One quick game, turned into positions to learn from.

use super::fit::{Sample, expectation};
use crate::engine::{Engine, Limits};
use crate::game::{Game, Status};
use crate::position::Position;

const LIMITS: Limits = Limits {
    ticks: 20,
    depth: 4,
    noise: 7,
    plain: true,
};
/// A game is left, at the score it has reached, once it is this lopsided, or after so many
/// half moves of kings alone.
const LOPSIDED: i16 = 350;
const MOST_QUIET: usize = 24;
/// How much of a position's label comes from the labels that follow it, as in TD(λ).
const LAMBDA: f32 = 0.9;

pub(super) fn play(engine: &Engine, seed: u64) -> Vec<Sample> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::random(Position::start(), random.u8(2..=12).into(), random.u64(..));
    let mut searched = Vec::new();
    while game.status() == Status::Playing && game.quiet() < MOST_QUIET {
        let report = engine.think_within(&game, LIMITS, random.u16(1..));
        let Some(choice) = report.choice else { break };
        let score = (report.depth > 0).then_some(report.score);
        searched.push((*game.position(), score, choice.jumps() == 0));
        if report.score.abs() > LOPSIDED {
            break;
        }
        game.play(choice);
    }
    // Going backwards, `label` is for the side to move in the position after the one in hand.
    let mut label = match game.status() {
        Status::Playing => None,
        Status::Lost => Some(-1.0),
        Status::Repeated | Status::Forty => Some(0.0),
    };
    let mut samples = Vec::new();
    for (position, score, is_quiet) in searched.into_iter().rev() {
        let own = score.map(|score| expectation(score.into()));
        label = match (label, own) {
            (Some(later), Some(own)) => Some((1.0 - LAMBDA) * own - LAMBDA * later),
            (later, own) => later.map(|later| -later).or(own),
        };
        samples.extend(
            label
                .filter(|_| is_quiet)
                .map(|label| Sample { position, label }),
        );
    }
    samples
}
