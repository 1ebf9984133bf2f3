//! What can be asked of either Draughts engine.

use zxkit_draughts::engine::{self as reference, Book, Report, Settings, TablesError, Weights};
use zxkit_draughts::{Game, Move, Position, Status};
use zxkit_games::build::{self, Edition, Sources};
use zxkit_games::call::{CallError, Program};

use super::z80::Z80;
use super::{Answer, Choice, Question};
use crate::{Levels, LoadError, Twins};

/// The game.
#[derive(Clone, Copy, Debug)]
pub struct Draughts;

/// Either of its engines. Searches also give their T-states: 0 when native.
pub type Engine = crate::Engine<Draughts>;

impl Twins for Draughts {
    const GAME: build::Game = build::Game::Draughts;
    const LEVELS: Levels = Levels {
        numbered: reference::LEVELS,
        cap_seconds: reference::cap_seconds,
    };
    type Reference = reference::Engine;
    type Question = Question;
    type Answer = Answer;

    fn reference(sources: &Sources, edition: Edition) -> Result<reference::Engine, LoadError> {
        let file = |name: &str| sources.file(&format!("draughts/data/{name}.bin"));
        let damaged = |error: TablesError| LoadError::Tables(Self::GAME, error.to_string());
        let weights = file(&format!("weights{}", edition.suffix()))?;
        let weights = Weights::from_bytes(weights).map_err(damaged)?;
        let book = Book::from_bytes(file("book")?).map_err(damaged)?;
        let engine = reference::Engine::new(weights).with_book(book);
        Ok(match edition {
            Edition::Spectrum48 => engine,
            Edition::Spectrum128 => engine.with_large_table(),
        })
    }

    fn ask_reference(engine: &mut reference::Engine, question: &Question) -> Answer {
        let (game, position) = (&question.game, *question.game.position());
        let huffs = question.offence.map(|offence| position.huffs(&offence));
        Answer {
            report: search_natively(engine, question),
            position,
            status: game.status(),
            moves: position.legal_moves(),
            steps: position.steps(),
            huffs: huffs.unwrap_or_default(),
        }
    }

    fn ask_z80(program: &mut Program, question: &Question) -> Result<(Answer, u64), CallError> {
        let mut z80 = Z80::at(program, &question.game)?;
        let (report, tstates) = z80.search(question)?;
        let (position, status) = z80.referee()?;
        let huffs = question.offence.map(|offence| z80.huffs(&offence));
        let answer = Answer {
            report,
            position,
            status,
            moves: z80.list("engine_list_moves")?,
            steps: z80.list("engine_list_steps")?,
            huffs: huffs.transpose()?.unwrap_or_default(),
        };
        Ok((answer, tstates))
    }
}

fn search_natively(engine: &reference::Engine, question: &Question) -> Report<Choice> {
    let (game, settings) = (&question.game, question.settings);
    match &question.offence {
        Some(offence) => engine.judge(game, offence, settings).map(Choice::Ruling),
        None if question.book => engine.think_with_book(game, settings).map(Choice::Move),
        None => engine.think(game, settings).map(Choice::Move),
    }
}

impl Engine {
    /// Makes a question's search alone.
    pub fn search(&mut self, question: &Question) -> Result<(Report<Choice>, u64), CallError> {
        match self {
            Self::Native(engine) => Ok((search_natively(engine, question), 0)),
            Self::Z80(program) => Z80::at(program, &question.game)?.search(question),
        }
    }

    /// Chooses a move, or `None` if there is none.
    pub fn think(
        &mut self,
        game: &Game,
        settings: Settings,
    ) -> Result<(Report<Option<Move>>, u64), CallError> {
        match self {
            Self::Native(engine) => Ok((engine.think(game, settings), 0)),
            Self::Z80(program) => Z80::at(program, game)?.think(settings),
        }
    }

    /// The legal moves.
    pub fn legal_moves(&mut self, game: &Game) -> Result<Vec<Move>, CallError> {
        match self {
            Self::Native(_) => Ok(game.position().legal_moves()),
            Self::Z80(program) => Z80::at(program, game)?.list("engine_list_moves"),
        }
    }

    /// The position that the game's moves lead to, and whether play goes on.
    pub fn referee(&mut self, game: &Game) -> Result<(Position, Status), CallError> {
        match self {
            Self::Native(_) => Ok((*game.position(), game.status())),
            Self::Z80(program) => Z80::at(program, game)?.referee(),
        }
    }

    /// The number of lines of play of a given length. The Z80 counts in 32 bits.
    pub fn perft(&mut self, position: &Position, depth: u8) -> Result<u64, CallError> {
        match self {
            Self::Native(_) => Ok(position.perft(depth)),
            Self::Z80(program) => Z80::at(program, &Game::new(*position))?.perft(depth),
        }
    }
}
