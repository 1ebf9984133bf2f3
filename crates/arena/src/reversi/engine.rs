//! Either engine, behind one interface.

use std::sync::Arc;

use zxkit_reversi::Position;
use zxkit_reversi::engine::{self as reference, Tables, TablesError};

use super::{Answer, Question, Task, z80};
use zxkit_games::build::{self, BuildError, Game, Sources};
use zxkit_games::call::{CallError, Program};
use zxkit_zx_build::workers;

const WEIGHTS: &str = "reversi/data/weights.bin";
const BOOK: &str = "reversi/data/book.bin";

/// Why an engine could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The tape does not build.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The tape does not start.
    #[error(transparent)]
    Call(#[from] CallError),
    /// The weights or the book are damaged.
    #[error("{WEIGHTS} and {BOOK} are not usable: {0}")]
    Tables(#[from] TablesError),
}

/// A Reversi engine. A clone goes its own way, so each thread can have one.
#[derive(Clone)]
pub struct Engine(pub(super) Kind);

#[derive(Clone)]
pub(super) enum Kind {
    Native(Box<reference::Engine>),
    Z80(Box<Program>),
}

impl Engine {
    /// The reference engine, with the tables in `sources`.
    pub fn native(sources: &Sources) -> Result<Self, LoadError> {
        Ok(Self(Kind::Native(Box::new(load_reference(sources)?))))
    }

    /// The engine on the tape that `sources` build.
    pub fn z80(sources: &Sources) -> Result<Self, LoadError> {
        Ok(Self(Kind::Z80(Box::new(load_program(sources)?))))
    }

    /// Forgets what carries from move to move.
    pub fn new_game(&mut self) -> Result<(), CallError> {
        match &mut self.0 {
            Kind::Native(engine) => engine.new_game(),
            Kind::Z80(program) => z80::new_game(program)?,
        }
        Ok(())
    }

    /// The answer to a question, and the T-states it took: 0 for the native engine.
    pub fn ask(&mut self, question: &Question) -> Result<(Answer, u64), CallError> {
        match &mut self.0 {
            Kind::Native(engine) => Ok((ask_reference(engine, question), 0)),
            Kind::Z80(program) => z80::ask(program, question),
        }
    }

    /// Asks each question of a fresh clone, on `threads` threads (0 for one a core). `answered`
    /// gets each answer with its question's number as soon as it is known, in any order.
    pub fn ask_each(
        &self,
        questions: &[Question],
        threads: usize,
        answered: &(dyn Fn(usize, &(Answer, u64)) + Sync),
    ) -> Result<Vec<(Answer, u64)>, CallError> {
        let answers = workers::share(questions.len(), threads, |(), number| {
            let answer = self.clone().ask(&questions[number]);
            Some(answer.inspect(|answer| answered(number, answer)))
        });
        answers.into_iter().collect()
    }

    /// The perft count, and the T-states it took. The Z80 counts in 32 bits, and ignores the
    /// classic rule.
    pub fn perft(&mut self, position: &Position, depth: u8) -> Result<(u64, u64), CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok((position.perft(depth), 0)),
            Kind::Z80(program) => z80::perft(program, position, depth),
        }
    }

    /// The Spectrum that the Z80 engine runs on, to profile or to tamper with.
    pub fn program(&mut self) -> Option<&mut Program> {
        match &mut self.0 {
            Kind::Native(_) => None,
            Kind::Z80(program) => Some(program),
        }
    }
}

pub(super) fn load_reference(sources: &Sources) -> Result<reference::Engine, LoadError> {
    let tables = Tables::from_bytes(sources.file(WEIGHTS)?, sources.file(BOOK)?)?;
    Ok(reference::Engine::new(Arc::new(tables)))
}

pub(super) fn load_program(sources: &Sources) -> Result<Program, LoadError> {
    let mut program = Program::start_engine(&build::build(sources, Game::Reversi)?)?;
    z80::new_game(&mut program)?;
    Ok(program)
}

pub(super) fn ask_reference(engine: &mut reference::Engine, question: &Question) -> Answer {
    let (position, settings) = (&question.position, &question.settings);
    let (report, mut scores) = match question.task {
        Task::Think => (engine.think(position, settings), Vec::new()),
        Task::ScoreMoves => engine.score_moves(position, settings),
        Task::Solve => (engine.solve(position), Vec::new()),
    };
    scores.sort_unstable();
    Answer { report, scores }
}
