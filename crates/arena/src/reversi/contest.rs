//! Reversi matches between levels, a random mover and GTP programs.

use std::collections::HashSet;
use std::fmt;

use fastrand::Rng;
use zxkit_reversi::{Colour, Game, Move, Position};

use super::gtp::client;
use super::positions::{Positions, random_move};
use super::{Question, Reversi, Task};
use crate::matches::{Child, ChildError, Contest, GameError, Player, Standing};

/// Plays any legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomMover;

impl fmt::Display for RandomMover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("random")
    }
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

impl Contest for Reversi {
    type Game = Game;
    type Move = Move;
    type Yardstick = RandomMover;

    fn start() -> Game {
        Game::new(Position::start())
    }

    fn standing(game: &Game) -> Standing {
        let position = game.position();
        match position.is_over() {
            true => Standing::Over(position.final_score(Colour::Black)),
            false => Standing::Playing {
                starter_moves: position.to_move() == Colour::Black,
            },
        }
    }

    fn choose(
        player: &mut Player<Self>,
        game: &Game,
        random: &mut Rng,
    ) -> Result<(Option<Move>, u64), GameError> {
        let position = game.position();
        Ok(match player {
            Player::Program(child) if position.must_pass() => {
                client::play(child, position.to_move(), Move::Pass)?;
                (Some(Move::Pass), 0)
            }
            _ if position.must_pass() => (Some(Move::Pass), 0),
            Player::Program(child) => (client::generate(child, position.to_move())?, 0),
            Player::Yardstick(RandomMover) => (Some(random_move(&position, random)), 0),
            Player::Level(player) => {
                let mut question = Question::new(position, Task::Think, player.level);
                question.settings.book = player.book;
                question.settings.seed = if player.variety { random.u16(1..) } else { 0 };
                let (answer, tstates) = player.engine.ask(&question)?;
                (answer.report.choice.or(Some(Move::Pass)), tstates)
            }
        })
    }

    fn play(game: &mut Game, choice: Move) -> Result<(), String> {
        game.play(choice).map_err(|reason| {
            format!("played {choice} after \"{game}\", which is illegal: {reason}")
        })
    }

    fn greet(program: &mut Child) -> Result<(), ChildError> {
        client::greet(program)
    }

    fn begin(program: &mut Child, opening: &Game) -> Result<(), ChildError> {
        client::new_game(program)?;
        let mut turns = opening.turns().iter();
        turns.try_for_each(|&(position, choice)| client::play(program, position.to_move(), choice))
    }

    fn announce(program: &mut Child, game: &Game) -> Result<(), ChildError> {
        let mut last = game.turns().last().into_iter();
        last.try_for_each(|&(position, choice)| client::play(program, position.to_move(), choice))
    }
}
