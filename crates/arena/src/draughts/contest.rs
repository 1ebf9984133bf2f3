//! Draughts matches: levels, yardsticks and outside programs against each other.

use std::cmp::Ordering;
use std::time::Duration;

use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Game, Move, NotationError, Side, Status, material};

use super::Engine;
use crate::matches::child::{Child, ChildError};
use crate::matches::{Contest, Pairing};
use zxkit_games::call::CallError;

/// How a player chooses its moves.
#[derive(Clone)]
#[non_exhaustive]
pub enum Entrant {
    /// One of our engines.
    Level {
        /// Which.
        engine: Engine,
        /// Its level.
        level: u8,
        /// Whether it picks among nearly equal moves, as it does in the game.
        variety: bool,
    },
    /// A search of this depth that counts only material.
    Material(u8),
    /// Any legal move.
    Random,
    /// A program that is sent a line of FEN for each move, and answers with a line whose first
    /// word is the move in PDN.
    Program {
        /// The program and its arguments.
        command: Vec<String>,
        /// How long it may take over a move.
        patience: Duration,
    },
}

/// Why a game could not be finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The Z80 engine failed.
    #[error(transparent)]
    Call(#[from] CallError),
    /// An outside program failed.
    #[error(transparent)]
    Child(#[from] ChildError),
    /// A player did not give a legal move.
    #[error("{player} gave a bad move in {position}: {cause}")]
    BadMove {
        /// Who.
        player: String,
        /// The FEN.
        position: String,
        /// What was wrong.
        cause: NotationError,
    },
}

/// An entrant that is ready to play.
pub struct Player {
    entrant: Entrant,
    child: Option<Child>,
}

impl Player {
    fn start(entrant: &Entrant) -> Result<Self, MatchError> {
        let child = match entrant {
            Entrant::Program { command, patience } => Some(Child::start(command, *patience)?),
            _ => None,
        };
        let entrant = entrant.clone();
        Ok(Self { entrant, child })
    }

    /// A legal move. The Z80 engine's T-states are added to `times`.
    fn choose(&mut self, game: &Game, seed: u64, times: &mut Vec<u64>) -> Result<Move, MatchError> {
        let position = game.position();
        let text = |choice: Option<Move>| choice.map_or(String::new(), |choice| choice.to_string());
        let reply = match (&mut self.entrant, &mut self.child) {
            (_, Some(child)) => child.ask(&position.to_string(), |line| {
                (!line.is_empty()).then(|| line.to_owned())
            })?,
            (
                Entrant::Level {
                    engine,
                    level,
                    variety,
                },
                _,
            ) => {
                let seed = if *variety { (seed as u16).max(1) } else { 0 };
                let (report, tstates) = engine.think(
                    game,
                    Settings {
                        level: *level,
                        seed,
                    },
                )?;
                times.extend((tstates > 0).then_some(tstates));
                text(report.choice)
            }
            (Entrant::Material(depth), _) => text(material::choose(position, *depth, seed)),
            _ => text(Game::random(*position, 1, seed).moves().first().copied()),
        };
        let word = reply.split_whitespace().next().unwrap_or_default();
        position
            .parse_move(word)
            .map_err(|cause| MatchError::BadMove {
                player: (self.child.as_ref())
                    .map_or("the engine".to_owned(), |c| format!("`{}`", c.name())),
                position: position.to_string(),
                cause,
            })
    }
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Record {
    /// Its moves, the opening's included.
    pub game: Game,
    /// The T-states of each player's moves, if it is the Z80 engine.
    pub times: [Vec<u64>; 2],
}

/// Two entrants, and the openings that they play from. Every game is played to its end.
pub struct Match {
    /// The players. The result is the first's.
    pub entrants: [Entrant; 2],
    /// Used in turn, each with both colours. With none, games begin at the start.
    pub openings: Vec<Game>,
    /// Decides everything that is random.
    pub seed: u64,
}

impl Contest for Match {
    type Players = [Player; 2];
    type Record = Record;
    type Error = MatchError;

    fn players(&self) -> Result<[Player; 2], MatchError> {
        Ok([
            Player::start(&self.entrants[0])?,
            Player::start(&self.entrants[1])?,
        ])
    }

    fn play(
        &self,
        players: &mut [Player; 2],
        pairing: Pairing,
    ) -> Result<(Ordering, Record), MatchError> {
        let opening = self.openings.iter().cycle().nth(pairing.opening());
        let mut game = opening
            .cloned()
            .unwrap_or_else(|| Game::new(zxkit_draughts::Position::start()));
        let first = if pairing.first_player_starts() {
            Side::Red
        } else {
            Side::White
        };
        let mut random =
            fastrand::Rng::with_seed(self.seed.rotate_left(32) ^ pairing.number as u64);
        let mut times = [Vec::new(), Vec::new()];
        while game.status() == Status::Playing {
            let seat = usize::from(game.position().to_move() != first);
            game.play(players[seat].choose(&game, random.u64(..), &mut times[seat])?);
        }
        let outcome = (game.winner() == Some(first)).cmp(&(game.winner() == Some(first.other())));
        Ok((outcome, Record { game, times }))
    }
}
