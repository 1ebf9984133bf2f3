//! One game of a match.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use zxkit_games::call::CallError;

use super::{Child, ChildError, Match, Program};
use crate::{Engine, Twins};

/// What a game supplies so that matches of it can be played.
pub trait Contest: Twins {
    /// A game so far.
    type Game: Clone + Send + Sync;
    /// What a player does on a turn.
    type Move: Copy;
    /// A simple player to measure against, which prints as its name.
    type Yardstick: Clone + Display + Send + Sync;

    /// A game with no moves.
    fn start() -> Self::Game;

    /// Whose turn it is, or how the game ended.
    fn standing(game: &Self::Game) -> Standing;

    /// A player's move, or `None` to resign, and the T-states it took on the Z80.
    fn choose(
        player: &mut Player<Self>,
        game: &Self::Game,
        random: &mut Rng,
    ) -> Result<(Option<Self::Move>, u64), GameError>;

    /// Plays a move, or says what is wrong with it as the rest of a sentence about its player.
    fn play(game: &mut Self::Game, choice: Self::Move) -> Result<(), String>;

    /// Sets up an outside program that has just started.
    fn greet(_program: &mut Child) -> Result<(), ChildError> {
        Ok(())
    }

    /// Tells an outside program that a game begins with an opening.
    fn begin(_program: &mut Child, _opening: &Self::Game) -> Result<(), ChildError> {
        Ok(())
    }

    /// Tells an outside program of the move that its opponent has just played.
    fn announce(_program: &mut Child, _game: &Self::Game) -> Result<(), ChildError> {
        Ok(())
    }
}

/// The state of a game. The starter is the colour that moves first: black, or red.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It goes on.
    Playing {
        /// Whether it is the starter's turn.
        starter_moves: bool,
    },
    /// It is over, with this lead for the starter: in discs, or 1 for a win.
    Over(i32),
}

/// Resigning loses by every disc.
const RESIGNED: i32 = 64;

/// One of our engines at a level.
#[derive(Clone)]
pub struct Level<G: Twins> {
    /// Which engine.
    pub engine: Engine<G>,
    /// Its level.
    pub level: u8,
    /// Whether it uses its opening book.
    pub book: bool,
    /// Whether it picks among nearly equal moves, as it does on the Spectrum.
    pub variety: bool,
}

/// One side of a match. `Outside` is how an outside program is held: running, by default.
#[derive(Clone)]
pub enum Player<G: Contest, Outside = Child> {
    /// Our engine.
    Level(Level<G>),
    /// A simple player.
    Yardstick(G::Yardstick),
    /// Another program.
    Program(Outside),
}

/// A player that has not been started. Each thread starts its own.
pub type Entrant<G> = Player<G, Program>;

impl<G: Contest, Outside: Display> Display for Player<G, Outside> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Level(player) => write!(f, "level {}", G::LEVELS.name(player.level)),
            Self::Yardstick(yardstick) => yardstick.fmt(f),
            Self::Program(program) => program.fmt(f),
        }
    }
}

/// Why a game was abandoned.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// An outside program failed.
    #[error(transparent)]
    Program(#[from] ChildError),
    /// The Z80 engine failed.
    #[error(transparent)]
    Call(#[from] CallError),
    /// A player broke the rules. The message names it.
    #[error("{0}")]
    Illegal(String),
}

/// A finished game.
pub struct Record<G: Contest> {
    /// The moves, opening included.
    pub game: G::Game,
    /// Which player had the colour that moves first: 0 or 1.
    pub starter: usize,
    /// That player's final lead.
    pub lead: i32,
    /// For each player, the T-states of each move made on the Z80.
    pub tstates: [Vec<u64>; 2],
}

impl<G: Contest> Record<G> {
    /// The first player's final lead.
    pub fn first_lead(&self) -> i32 {
        [self.lead, -self.lead][self.starter]
    }
}

impl<G: Contest> Match<G> {
    pub(super) fn start_players(&self) -> Result<[Player<G>; 2], GameError> {
        let start = |entrant: &Entrant<G>| -> Result<Player<G>, GameError> {
            Ok(match entrant.clone() {
                Player::Level(level) => Player::Level(level),
                Player::Yardstick(yardstick) => Player::Yardstick(yardstick),
                Player::Program(program) => {
                    let mut child = Child::start(&program)?;
                    G::greet(&mut child)?;
                    Player::Program(child)
                }
            })
        };
        Ok([start(&self.entrants[0])?, start(&self.entrants[1])?])
    }

    /// Plays the game of that number, unless the match is stopped first.
    pub(super) fn play(
        &self,
        players: &mut [Player<G>; 2],
        number: usize,
        is_stopped: &AtomicBool,
    ) -> Result<Option<Record<G>>, GameError> {
        let opening = (number / 2).checked_rem(self.openings.len());
        let mut game = opening.map_or_else(G::start, |index| self.openings[index].clone());
        for player in players.iter_mut() {
            match player {
                Player::Level(level) => level.engine.new_game()?,
                Player::Yardstick(_) => {}
                Player::Program(child) => G::begin(child, &game)?,
            }
        }
        let (starter, mut tstates) = (number % 2, [Vec::new(), Vec::new()]);
        let mut random = Rng::with_seed(self.seed.rotate_left(32) ^ number as u64);
        let lead = loop {
            let mover = match G::standing(&game) {
                _ if is_stopped.load(Relaxed) => return Ok(None),
                Standing::Over(lead) => break lead,
                Standing::Playing { starter_moves } => starter ^ usize::from(!starter_moves),
            };
            let (choice, spent) = G::choose(&mut players[mover], &game, &mut random)?;
            tstates[mover].extend((spent > 0).then_some(spent));
            let Some(choice) = choice else {
                break [-RESIGNED, RESIGNED][mover ^ starter];
            };
            let illegal = |fault| GameError::Illegal(format!("{} {fault}", players[mover]));
            G::play(&mut game, choice).map_err(illegal)?;
            if let Player::Program(child) = &mut players[1 - mover] {
                G::announce(child, &game)?;
            }
        };
        Ok(Some(Record {
            game,
            starter,
            lead,
            tstates,
        }))
    }
}
