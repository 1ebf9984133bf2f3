//! A game's two engines behind one interface.

use std::fmt::Display;

use zxkit_games::build::{self, BuildError, Edition, Sources};
use zxkit_games::call::{CallError, Program};
use zxkit_zx_build::workers;
use zxkit_zx_model::Model;

use crate::Levels;

/// How to reach a game's two engines: the reference in Rust, and the Z80 code on the tape.
pub trait Twins: Clone + Send + Sync + 'static {
    /// The game to build.
    const GAME: build::Game;
    /// Its levels.
    const LEVELS: Levels;
    /// The engine in Rust.
    type Reference: Clone + Send + Sync;
    /// A position and how to search it, printed so that it can be run again.
    type Question: Clone + Display + Send + Sync;
    /// Everything the engines must agree on: move, score, node count and so on.
    type Answer: PartialEq + Display + Send;

    /// The reference engine, with the tables that the sources would put on an edition's tape.
    fn reference(sources: &Sources, edition: Edition) -> Result<Self::Reference, LoadError>;

    /// Asks the reference engine.
    fn ask_reference(engine: &mut Self::Reference, question: &Self::Question) -> Self::Answer;

    /// Asks the Z80 engine, and also gives the T-states that its search took.
    fn ask_z80(
        program: &mut Program,
        question: &Self::Question,
    ) -> Result<(Self::Answer, u64), CallError>;

    /// Makes an engine forget whatever it carries from move to move.
    fn new_game(_engine: &mut Engine<Self>) -> Result<(), CallError> {
        Ok(())
    }
}

/// T-states as seconds on a model. The 128K's clock is a little faster than the 48K's.
pub fn seconds(model: Model, tstates: u64) -> f64 {
    tstates as f64 / model.timing().second as f64
}

/// Why an engine could not be started.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The tape does not build.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The tape does not start.
    #[error(transparent)]
    Call(#[from] CallError),
    /// The trained tables are damaged.
    #[error("the tables in {0}/data are not usable: {1}")]
    Tables(build::Game, String),
}

/// Either engine of a game. A clone goes its own way, so each thread can have one.
#[derive(Clone)]
pub enum Engine<G: Twins> {
    /// The reference engine.
    Native(Box<G::Reference>),
    /// The tape's bytes, on an emulated Spectrum.
    Z80(Box<Program>),
}

impl<G: Twins> Engine<G> {
    /// The reference engine of the edition for a model.
    pub fn native(sources: &Sources, model: Model) -> Result<Self, LoadError> {
        let reference = G::reference(sources, Edition::for_model(model))?;
        Ok(Self::Native(Box::new(reference)))
    }

    /// The Z80 engine of that edition, built and then loaded from its tape into the model.
    pub fn z80(sources: &Sources, model: Model) -> Result<Self, LoadError> {
        // Only the reference notices damaged tables.
        Self::native(sources, model)?;
        let built = build::build_edition(sources, G::GAME, Edition::for_model(model))?;
        Ok(Self::Z80(Box::new(Program::start_engine_on(
            &built, model,
        )?)))
    }

    /// Forgets what carries from move to move.
    pub fn new_game(&mut self) -> Result<(), CallError> {
        G::new_game(self)
    }

    /// The answer to a question, and the T-states it took: 0 for the native engine.
    pub fn ask(&mut self, question: &G::Question) -> Result<(G::Answer, u64), CallError> {
        match self {
            Self::Native(engine) => Ok((G::ask_reference(engine, question), 0)),
            Self::Z80(program) => G::ask_z80(program, question),
        }
    }

    /// Asks each question of a fresh clone, on `threads` threads (0 for one a core). `answered`
    /// gets each answer with its question's number as soon as it is known, in any order.
    pub fn ask_each(
        &self,
        questions: &[G::Question],
        threads: usize,
        answered: &(impl Fn(usize, &(G::Answer, u64)) + Sync),
    ) -> Result<Vec<(G::Answer, u64)>, CallError> {
        let answers = workers::share(questions.len(), threads, |(), number| {
            let answer = self.clone().ask(&questions[number]);
            Some(answer.inspect(|answer| answered(number, answer)))
        });
        answers.into_iter().collect()
    }

    /// The Spectrum that the Z80 engine runs on, to profile or to tamper with.
    pub fn program(&mut self) -> Option<&mut Program> {
        match self {
            Self::Native(_) => None,
            Self::Z80(program) => Some(program),
        }
    }
}
