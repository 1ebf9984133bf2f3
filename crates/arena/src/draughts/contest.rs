//! Draughts matches between levels, yardsticks and outside programs.
//!
//! An outside program is sent a line of FEN for each move, and answers with a line whose first
//! word is the move in PDN.

use std::fmt;

use fastrand::Rng;
use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Game, Move, Position, Side, Status, material};

use super::{Draughts, Question};
use crate::matches::{Contest, GameError, Player, Standing};

/// A simple player to measure against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    /// Any legal move.
    Random,
    /// A search of this depth that counts only material.
    Material(u8),
}

impl fmt::Display for Yardstick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Material(depth) => write!(f, "material at depth {depth}"),
        }
    }
}

impl Contest for Draughts {
    type Game = Game;
    type Move = Move;
    type Yardstick = Yardstick;

    fn start() -> Game {
        Game::new(Position::start())
    }

    fn standing(game: &Game) -> Standing {
        let starter_moves = game.position().to_move() == Side::Red;
        match game.status() {
            Status::Playing => Standing::Playing { starter_moves },
            Status::Lost => Standing::Over(if starter_moves { -1 } else { 1 }),
            Status::Repeated | Status::Forty => Standing::Over(0),
        }
    }

    fn choose(
        player: &mut Player<Self>,
        game: &Game,
        random: &mut Rng,
    ) -> Result<(Option<Move>, u64), GameError> {
        let (position, seed) = (game.position(), random.u64(..));
        let choice = match player {
            Player::Level(player) => {
                let level = player.level;
                let seed = if player.variety {
                    (seed as u16).max(1)
                } else {
                    0
                };
                let (report, tstates) = player.engine.search(&Question {
                    game: game.clone(),
                    settings: Settings { level, seed },
                    book: player.book,
                    offence: None,
                })?;
                return Ok((report.choice.as_move(), tstates));
            }
            Player::Yardstick(Yardstick::Material(depth)) => {
                material::choose(position, *depth, seed)
            }
            Player::Yardstick(Yardstick::Random) => {
                Game::random(*position, 1, seed).moves().first().copied()
            }
            Player::Program(child) => {
                let first_word = |line: &str| line.split_whitespace().next().map(str::to_owned);
                let word = child.ask(&position.to_string(), first_word)?;
                Some(position.parse_move(&word).map_err(|cause| {
                    GameError::Illegal(format!("{child} gave a bad move in {position}: {cause}"))
                })?)
            }
        };
        Ok((choice, 0))
    }

    fn play(game: &mut Game, choice: Move) -> Result<(), String> {
        let position = game.position();
        if !position.legal_moves().contains(&choice) {
            return Err(format!("gave a bad move in {position}: {choice}"));
        }
        game.play(choice);
        Ok(())
    }
}
