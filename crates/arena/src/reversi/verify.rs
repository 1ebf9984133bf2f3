//! The lock-step check for Reversi: which cases to try, and how to put them to both engines.

use fastrand::Rng;
use zxkit_reversi::Position;

use super::engine::{Kind, ask_reference, load_program, load_reference};
use super::positions::Positions;
use super::{Answer, Engine, LoadError, Question, Task};
use crate::lockstep::{Case, Twins};
use zxkit_games::build::Sources;
use zxkit_games::call::{CallError, Program};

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

/// Both Reversi engines, for [`crate::lockstep::check`].
#[derive(Clone)]
pub struct Both {
    native: zxkit_reversi::engine::Engine,
    z80: Program,
}

impl Both {
    /// Builds the tape and starts both engines.
    pub fn load(sources: &Sources) -> Result<Self, LoadError> {
        let mut both = Self {
            native: load_reference(sources)?,
            z80: load_program(sources)?,
        };
        // Only the Z80 has played before, so whatever a new game fails to forget shows up.
        let mut supply = Positions::new(0);
        for empties in [30, 8] {
            both.z80(&Question::new(supply.from_game(empties), Task::Think, 2))?;
        }
        super::z80::new_game(&mut both.z80)?;
        Ok(both)
    }

    /// The native engine and the Z80 one.
    pub fn into_engines(self) -> (Engine, Engine) {
        let (native, z80) = (Box::new(self.native), Box::new(self.z80));
        (Engine(Kind::Native(native)), Engine(Kind::Z80(z80)))
    }
}

impl Twins for Both {
    type Question = Question;
    type Answer = Answer;

    fn native(&mut self, question: &Question) -> Answer {
        ask_reference(&mut self.native, question)
    }

    fn z80(&mut self, question: &Question) -> Result<(Answer, u64), CallError> {
        super::z80::ask(&mut self.z80, question)
    }

    fn cap_seconds(question: &Question) -> Option<f64> {
        question.allowed_seconds()
    }

    fn follow(question: &Question, answer: &Answer) -> Option<Question> {
        let mut next = *question;
        next.position = question.position.play(answer.report.choice?).ok()?;
        // A different seed for each move, and never 0 unless it was.
        next.settings.seed = question.settings.seed.wrapping_mul(25_173);
        Some(next)
    }
}

/// How much to check.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Picks the positions.
    pub seed: u64,
    /// Single positions.
    pub positions: usize,
    /// Whole games.
    pub games: usize,
    /// Further positions, at levels 6 to 10.
    pub samples: usize,
    /// One level for the positions and games, instead of an even spread over levels 0 to 5.
    pub level: Option<u8>,
}

impl Plan {
    /// The cases, with the slowest first so that all cores stay busy to the end.
    pub fn cases(&self) -> Vec<Case<Question>> {
        let mut supply = Positions::new(self.seed);
        let mut random = Rng::with_seed(!self.seed);
        let levels = || {
            (0..=TOP_EVERYDAY_LEVEL)
                .cycle()
                .map(|level| self.level.unwrap_or(level))
        };
        let mut cases = Vec::new();
        for &(level, empties) in SAMPLES.iter().cycle().take(self.samples) {
            let position = supply.from_game(empties);
            cases.push(Case::Position(Question::new(position, Task::Think, level)));
        }
        for (number, level) in levels().take(self.games).enumerate() {
            let start = match number % 5 {
                0 | 3 => Position::start(),
                1 => Position::classic_start(),
                _ => supply.from_game(54),
            };
            let mut first = Question::new(start, Task::Think, level);
            vary(&mut first, &mut random);
            cases.push(Case::Game(first));
        }
        for level in levels().take(self.positions) {
            cases.push(Case::Position(single(level, &mut supply, &mut random)));
        }
        cases
    }
}

fn single(level: u8, supply: &mut Positions, random: &mut Rng) -> Question {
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
        1 if position.empty().count_ones() <= 12 => Task::Solve,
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
