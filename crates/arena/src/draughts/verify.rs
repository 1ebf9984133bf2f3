//! The cases on which the Draughts engines must agree.

use fastrand::Rng;
use zxkit_draughts::engine::{Engine as Reference, Settings};
use zxkit_draughts::{Game, Position, Status};

use super::{Answer, Choice, Draughts, Question, positions};
use crate::lockstep::{Case, Cases, Plan};

/// Most positions are spread over the levels up to this. The rest get samples.
const TOP_EVERYDAY_LEVEL: usize = 5;

impl Cases for Draughts {
    fn cases(plan: &Plan, reference: &Reference) -> Vec<Case<Question>> {
        let random = &mut Rng::with_seed(plan.seed);
        let level = |spread: usize| plan.level.unwrap_or(spread as u8);
        let mut cases = Vec::new();
        for number in 0..plan.samples {
            let level = level(TOP_EVERYDAY_LEVEL + 1 + number % 3);
            cases.push(Case::Position(single(reference, number, level, random)));
        }
        for number in 0..plan.games {
            let game = Game::random(Position::start(), 2, random.u64(..));
            let settings = varied(level(1 + number % 3), random);
            cases.push(Case::Game(Question {
                game,
                settings,
                book: number % 2 == 1,
                offence: None,
            }));
        }
        for number in 0..plan.positions {
            let level = level(1 + number % TOP_EVERYDAY_LEVEL);
            cases.push(Case::Position(single(reference, number, level, random)));
        }
        cases
    }

    /// Level 3 is the first to use the transposition table, and takes ten times as long.
    fn quick_question(reference: &Reference, random: &mut Rng) -> Question {
        let level = match random.u8(..10) {
            0 => 3,
            1..6 => 2,
            _ => 1,
        };
        single(reference, random.u8(..).into(), level, random)
    }

    fn follow(question: &Question, answer: &Answer) -> Option<Question> {
        let (Choice::Move(Some(choice)), Status::Playing) = (answer.report.choice, answer.status)
        else {
            return None;
        };
        let mut next = question.clone();
        next.game.play(choice);
        next.settings.seed = next.settings.seed.wrapping_mul(75);
        Some(next)
    }

    fn level(question: &Question) -> Option<u8> {
        Some(question.settings.level)
    }

    fn is_ruling(question: &Question) -> bool {
        question.offence.is_some()
    }

    fn nodes(answer: &Answer) -> u32 {
        answer.report.nodes
    }
}

/// A position of the kind that `number` picks. Where a jump is due, half ask for a ruling.
fn single(reference: &Reference, number: usize, level: u8, random: &mut Rng) -> Question {
    let game = positions::varied(reference, number, random.u64(..));
    let offences = game.position().offences();
    let is_judged = !offences.is_empty() && random.bool();
    let offence = is_judged.then(|| offences[random.u32(..offences.len() as u32) as usize]);
    Question {
        book: game.moves().len() < 10 && number % 8 < 4,
        game,
        settings: varied(level, random),
        offence,
    }
}

fn varied(level: u8, random: &mut Rng) -> Settings {
    let seed = if random.bool() { random.u16(..) } else { 0 };
    Settings { level, seed }
}
