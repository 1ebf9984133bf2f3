//! Reversi's engines in the arena, and the tools built on them.

pub mod analysis;
pub mod bench;
pub mod contest;
pub mod gtp;
pub mod judge;
pub mod loss;
pub mod positions;
mod question;
mod verify;
mod z80;

use std::sync::Arc;

use zxkit_games::build::{Edition, Game, Sources};
use zxkit_games::call::{CallError, Program};
use zxkit_reversi::Position;
use zxkit_reversi::engine::{self as reference, FILES, Tables, TablesError};

use crate::{Levels, LoadError, Twins};
pub use question::{Answer, Question, QuestionError, Task};
pub use z80::ponder;

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct Reversi;

/// Either of its engines.
pub type Engine = crate::Engine<Reversi>;

impl Twins for Reversi {
    const GAME: Game = Game::Reversi;
    const LEVELS: Levels = Levels {
        numbered: reference::LEVELS,
        cap_seconds: reference::cap_seconds,
    };
    type Reference = reference::Engine;
    type Question = Question;
    type Answer = Answer;

    fn reference(sources: &Sources, edition: Edition) -> Result<reference::Engine, LoadError> {
        let mut files = [&[][..]; FILES.len()];
        for (file, name) in files.iter_mut().zip(FILES) {
            *file = sources.file(&format!("reversi/data/{name}"))?;
        }
        let tables = match edition {
            Edition::Spectrum128 => Tables::for_128k(files),
            _ => Tables::from_bytes(files[0], files[1]),
        };
        let damaged = |error: TablesError| LoadError::Tables(Self::GAME, error.to_string());
        let tables = tables.map_err(damaged)?;
        Ok(reference::Engine::new(Arc::new(tables)))
    }

    fn ask_reference(engine: &mut reference::Engine, question: &Question) -> Answer {
        let (position, settings) = (&question.position, &question.settings);
        let (report, scores) = match question.task {
            Task::Think => (engine.think(position, settings), Vec::new()),
            Task::ScoreMoves => engine.score_moves(position, settings),
            Task::Solve => (engine.solve(position), Vec::new()),
        };
        Answer { report, scores }
    }

    fn ask_z80(program: &mut Program, question: &Question) -> Result<(Answer, u64), CallError> {
        z80::ask(program, question)
    }

    fn new_game(engine: &mut Engine) -> Result<(), CallError> {
        match engine {
            Engine::Native(engine) => engine.new_game(),
            Engine::Z80(program) => z80::new_game(program)?,
        }
        Ok(())
    }
}

impl Engine {
    /// The perft count, and the T-states it took. The Z80 counts in 32 bits, and ignores the
    /// classic rule.
    pub fn perft(&mut self, position: &Position, depth: u8) -> Result<(u64, u64), CallError> {
        match self {
            Self::Native(_) => Ok((position.perft(depth), 0)),
            Self::Z80(program) => z80::perft(program, position, depth),
        }
    }
}
