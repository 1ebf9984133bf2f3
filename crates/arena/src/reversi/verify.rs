//! The cases on which Reversi's engines must agree.

use fastrand::Rng;
use zxkit_reversi::Position;
use zxkit_reversi::engine::Engine as Reference;

use super::positions::Positions;
use super::{Answer, Question, Reversi, Task};
use crate::lockstep::{Case, Cases, Plan};

/// Positions are spread evenly over the levels up to this one.
const TOP_EVERYDAY_LEVEL: u8 = 5;

/// The samples of higher levels, as (level, empty squares). The longest levels get endgames,
/// which they finish early; a whole midgame search at level 10 is six emulated hours.
const SAMPLES: [(u8, u32); 10] = [
    (8, 40),
    (10, 16),
    (7, 30),
    (9, 15),
    (6, 48),
    (6, 17),
    (7, 18),
    (6, 36),
    (8, 14),
    (6, 22),
];

impl Cases for Reversi {
    fn cases(plan: &Plan, _: &Reference) -> Vec<Case<Question>> {
        let mut supply = Positions::new(plan.seed);
        let mut random = Rng::with_seed(!plan.seed);
        let levels = || {
            (0..=TOP_EVERYDAY_LEVEL)
                .cycle()
                .map(|level| plan.level.unwrap_or(level))
        };
        let mut cases = Vec::new();
        for &(level, empties) in SAMPLES.iter().cycle().take(plan.samples) {
            let position = supply.from_game(empties);
            cases.push(Case::Position(Question::new(position, Task::Think, level)));
        }
        for (number, level) in levels().take(plan.games).enumerate() {
            let start = match number % 5 {
                0 | 3 => Position::start(),
                1 => Position::classic_start(),
                _ => supply.from_game(54),
            };
            let mut first = Question::new(start, Task::Think, level);
            vary(&mut first, &mut random);
            cases.push(Case::Game(first));
        }
        for level in levels().take(plan.positions) {
            cases.push(Case::Position(single(level, 12, &mut supply, &mut random)));
        }
        cases
    }

    /// Level 0's advice goes four or five plies deep, and no other level's is as quick.
    fn quick_question(_: &Reference, random: &mut Rng) -> Question {
        let mut supply = Positions::new(random.u64(..));
        let mut question = single(random.u8(..=4), 8, &mut supply, random);
        if question.task == Task::ScoreMoves || question.settings.analyse {
            question.settings.level = 0;
        }
        question
    }

    fn earlier_game() -> Vec<Question> {
        let mut supply = Positions::new(0);
        Vec::from([30, 8].map(|empties| Question::new(supply.from_game(empties), Task::Think, 2)))
    }

    fn follow(question: &Question, answer: &Answer) -> Option<Question> {
        let mut next = *question;
        next.position = question.position.play(answer.report.choice?).ok()?;
        // A different seed for each move, and never 0 unless it was.
        next.settings.seed = question.settings.seed.wrapping_mul(25_173);
        Some(next)
    }

    fn level(question: &Question) -> Option<u8> {
        (question.task != Task::Solve).then_some(question.settings.level)
    }

    fn nodes(answer: &Answer) -> u32 {
        answer.report.nodes
    }
}

/// A position of any kind. Only one with up to `solvable` empty squares may be solved.
fn single(level: u8, solvable: u32, supply: &mut Positions, random: &mut Rng) -> Question {
    let position = match random.u8(..40) {
        0 => supply.finished(),
        1 => supply.forced(),
        2..4 => supply.pass(),
        4..6 => supply.near_wipe_out(),
        6..8 => supply.classic(),
        8..14 => supply.set_up(),
        14..16 => supply.from_game(random.u32(55..=60)),
        16..22 => supply.from_game(random.u32(2..=18)),
        _ => supply.from_game(random.u32(2..=60)),
    };
    let task = match random.u8(..8) {
        0 => Task::ScoreMoves,
        1 if position.empty().count_ones() <= solvable => Task::Solve,
        _ => Task::Think,
    };
    let mut question = Question::new(position, task, level);
    match task {
        Task::Solve => question.settings.level = 0,
        Task::Think | Task::ScoreMoves => vary(&mut question, random),
    }
    question
}

fn vary(question: &mut Question, random: &mut Rng) {
    question.settings.book = random.bool();
    question.settings.analyse = random.u8(..6) == 0;
    question.settings.seed = if random.bool() { random.u16(1..) } else { 0 };
}
