//! Either engine, asked the same way.

use zxkit_draughts::engine::{self, Report, Ruling, Settings, Weights, WeightsError};
use zxkit_draughts::{Game, Move, Position, Square, Status};

use super::z80::Z80;
use zxkit_games::build::{self, BuildError, Built, Sources};
use zxkit_games::call::{CallError, Program};

/// Why an engine could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The game does not build.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The game does not start.
    #[error(transparent)]
    Call(#[from] CallError),
    /// The weights are not sound.
    #[error("{WEIGHTS}: {0}")]
    Weights(WeightsError),
}

const WEIGHTS: &str = "draughts/data/weights.bin";

/// The reference engine, with the weights that the sources would put on the tape.
pub fn reference(sources: &Sources) -> Result<engine::Engine, LoadError> {
    let weights = Weights::from_bytes(sources.file(WEIGHTS)?).map_err(LoadError::Weights)?;
    Ok(engine::Engine::new(weights))
}

/// The reference engine or the Z80's. Its searches also give their T-states: 0 when native.
#[derive(Clone)]
pub struct Engine(Kind);

#[derive(Clone)]
enum Kind {
    Native(Box<engine::Engine>),
    Z80(Box<Z80>),
}

impl Engine {
    /// The reference engine.
    pub fn native(sources: &Sources) -> Result<Self, LoadError> {
        Ok(Self(Kind::Native(Box::new(reference(sources)?))))
    }

    /// The Z80 engine, built and then loaded from its tape.
    pub fn z80(sources: &Sources) -> Result<Self, LoadError> {
        reference(sources)?;
        Ok(Self::from_tape(&build::build(
            sources,
            build::Game::Draughts,
        )?)?)
    }

    /// The Z80 engine of a game that is already built.
    pub fn from_tape(built: &Built) -> Result<Self, CallError> {
        Ok(Self(Kind::Z80(Box::new(Z80::new(Program::start_engine(
            built,
        )?)))))
    }

    /// The emulated machine, if this is the Z80 engine.
    pub fn program(&mut self) -> Option<&mut Program> {
        match &mut self.0 {
            Kind::Native(_) => None,
            Kind::Z80(z80) => Some(&mut z80.program),
        }
    }

    /// Chooses a move, or `None` if there is none.
    pub fn think(
        &mut self,
        game: &Game,
        settings: Settings,
    ) -> Result<(Report<Option<Move>>, u64), CallError> {
        match &mut self.0 {
            Kind::Native(engine) => Ok((engine.think(game, settings), 0)),
            Kind::Z80(z80) => z80.think(game, settings),
        }
    }

    /// Chooses what to do about a jump that the side to move leaves untaken or unfinished.
    pub fn judge(
        &mut self,
        game: &Game,
        offence: &Move,
        settings: Settings,
    ) -> Result<(Report<Ruling>, u64), CallError> {
        match &mut self.0 {
            Kind::Native(engine) => Ok((engine.judge(game, offence, settings), 0)),
            Kind::Z80(z80) => z80.judge(game, offence, settings),
        }
    }

    /// The legal moves.
    pub fn legal_moves(&mut self, game: &Game) -> Result<Vec<Move>, CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok(game.position().legal_moves()),
            Kind::Z80(z80) => z80.list(game, "engine_list_moves"),
        }
    }

    /// The steps, whether or not a jump is due.
    pub fn steps(&mut self, game: &Game) -> Result<Vec<Move>, CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok(game.position().steps()),
            Kind::Z80(z80) => z80.list(game, "engine_list_steps"),
        }
    }

    /// The squares on which a piece may be huffed after an offence.
    pub fn huffs(&mut self, game: &Game, offence: &Move) -> Result<Vec<Square>, CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok(game.position().huffs(offence)),
            Kind::Z80(z80) => z80.huffs(game, offence),
        }
    }

    /// The position that the game's moves lead to, and whether play goes on.
    pub fn referee(&mut self, game: &Game) -> Result<(Position, Status), CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok((*game.position(), game.status())),
            Kind::Z80(z80) => z80.referee(game),
        }
    }

    /// The number of lines of play of a given length. The Z80 counts in 32 bits.
    pub fn perft(&mut self, position: &Position, depth: u8) -> Result<u64, CallError> {
        match &mut self.0 {
            Kind::Native(_) => Ok(position.perft(depth)),
            Kind::Z80(z80) => z80.perft(position, depth),
        }
    }
}
