//! Reversi matches between levels, a random mover and GTP programs.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use zxkit_reversi::{Colour, Game, IllegalMove, Move, Position};

use super::gtp::Client;
use super::positions::{Positions, random_move};
use super::{Engine, Question, Task};
use crate::matches::{ChildError, Contest, Pairing};
use zxkit_games::call::CallError;

/// One side of a match.
#[derive(Clone)]
#[non_exhaustive]
pub enum Entrant {
    /// Our engine.
    Level {
        /// Which engine.
        engine: Engine,
        /// Its level.
        level: u8,
        /// Whether it uses its book.
        book: bool,
        /// Whether it picks among nearly equal moves, as it does on the Spectrum.
        variety: bool,
    },
    /// Plays any legal move.
    Random,
    /// Another program.
    Gtp {
        /// The program and its arguments.
        command: Vec<String>,
        /// How long to wait for each answer.
        patience: Duration,
    },
}

/// A match, for [`crate::matches::run`].
pub struct Match {
    /// The first player and the second.
    pub entrants: [Entrant; 2],
    /// Used in turn, and again from the top if they run out. With none, games begin at the start.
    pub openings: Vec<Game>,
    /// Decides the random mover's moves, and the levels' variety.
    pub seed: u64,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The moves, opening included.
    pub game: Game,
    /// Black's final lead in discs. Resigning loses all 64.
    pub black_lead: i32,
    /// For the first player and the second, the T-states of each move made on the Z80.
    pub tstates: [Vec<u64>; 2],
}

/// Why a game was abandoned.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// A GTP program failed.
    #[error(transparent)]
    Gtp(#[from] ChildError),
    /// The Z80 engine failed.
    #[error(transparent)]
    Call(#[from] CallError),
    /// A player broke the rules.
    #[error("{player} played {choice} after \"{moves}\", which is illegal: {reason}")]
    Illegal {
        /// Who.
        player: String,
        /// The move.
        choice: Move,
        /// The game so far.
        moves: String,
        /// What is wrong with it.
        reason: IllegalMove,
    },
}

/// Seeded random openings of `moves` moves, all different as long as there are enough.
pub fn random_openings(seed: u64, count: usize, moves: u32) -> Vec<Game> {
    let mut supply = Positions::new(seed);
    let mut seen = HashSet::new();
    (0..count.saturating_mul(20))
        .map(|_| supply.opening(Position::start(), moves))
        .filter(|opening| seen.insert(opening.position()))
        .take(count)
        .collect()
}

/// An entrant at the board.
pub struct Player(Seat);

enum Seat {
    Level {
        engine: Engine,
        template: Question,
        variety: bool,
    },
    Random,
    Gtp(Client),
}

impl Seat {
    fn new(entrant: &Entrant) -> Result<Self, GameError> {
        Ok(match entrant {
            &Entrant::Level {
                ref engine,
                level,
                book,
                variety,
            } => {
                let mut template = Question::new(Position::start(), Task::Think, level);
                template.settings.book = book;
                let engine = engine.clone();
                Self::Level {
                    engine,
                    template,
                    variety,
                }
            }
            Entrant::Random => Self::Random,
            Entrant::Gtp { command, patience } => Self::Gtp(Client::start(command, *patience)?),
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Level { template, .. } => format!("level {}", template.settings.level),
            Self::Random => "the random mover".to_owned(),
            Self::Gtp(client) => format!("`{}`", client.name()),
        }
    }

    fn new_game(&mut self) -> Result<(), GameError> {
        match self {
            Self::Level { engine, .. } => engine.new_game()?,
            Self::Random => {}
            Self::Gtp(client) => client.new_game()?,
        }
        Ok(())
    }

    /// Hears of a move that this player did not choose.
    fn tell(&mut self, colour: Colour, choice: Move) -> Result<(), GameError> {
        if let Self::Gtp(client) = self {
            client.play(colour, choice)?;
        }
        Ok(())
    }

    /// A move, or `None` to resign, and the T-states it took on the Z80.
    fn choose(
        &mut self,
        position: Position,
        random: &mut Rng,
    ) -> Result<(Option<Move>, u64), GameError> {
        Ok(match self {
            Self::Level {
                engine,
                template,
                variety,
            } => {
                let mut question = Question {
                    position,
                    ..*template
                };
                question.settings.seed = if *variety { random.u16(1..) } else { 0 };
                let (answer, tstates) = engine.ask(&question)?;
                (answer.report.choice.or(Some(Move::Pass)), tstates)
            }
            Self::Random => (Some(random_move(&position, random)), 0),
            Self::Gtp(client) => (client.generate(position.to_move())?, 0),
        })
    }
}

impl Contest for Match {
    type Players = [Player; 2];
    type Record = Record;
    type Error = GameError;

    fn players(&self) -> Result<[Player; 2], GameError> {
        let [first, second] = &self.entrants;
        Ok([Player(Seat::new(first)?), Player(Seat::new(second)?)])
    }

    fn play(
        &self,
        players: &mut [Player; 2],
        pairing: Pairing,
    ) -> Result<(Ordering, Record), GameError> {
        let mut openings = self.openings.iter().cycle();
        let opening = openings.nth(pairing.opening()).cloned();
        let mut game = opening.unwrap_or_else(|| Game::new(Position::start()));
        for Player(seat) in players.iter_mut() {
            seat.new_game()?;
            for &(position, choice) in game.turns() {
                seat.tell(position.to_move(), choice)?;
            }
        }

        let index_of =
            |colour| usize::from((colour == Colour::Black) != pairing.first_player_starts());
        let mut random = Rng::with_seed(self.seed.rotate_left(32) ^ pairing.number as u64);
        let mut tstates = [Vec::new(), Vec::new()];
        let black_lead = loop {
            let position = game.position();
            if position.is_over() {
                break position.final_score(Colour::Black);
            }
            let colour = position.to_move();
            let index = index_of(colour);
            let Player(mover) = &mut players[index];
            let choice = if position.must_pass() {
                mover.tell(colour, Move::Pass)?;
                Move::Pass
            } else {
                let (choice, spent) = mover.choose(position, &mut random)?;
                tstates[index].extend((spent > 0).then_some(spent));
                match (choice, colour) {
                    (Some(choice), _) => choice,
                    (None, Colour::Black) => break -64,
                    (None, Colour::White) => break 64,
                }
            };
            game.play(choice).map_err(|reason| GameError::Illegal {
                player: mover.name(),
                choice,
                moves: game.to_string(),
                reason,
            })?;
            players[1 - index].0.tell(colour, choice)?;
        };

        let first_lead = if pairing.first_player_starts() {
            black_lead
        } else {
            -black_lead
        };
        Ok((
            first_lead.cmp(&0),
            Record {
                game,
                black_lead,
                tstates,
            },
        ))
    }
}
