//! Matches between two players of any game, on all cores.
//!
//! Games come in pairs: each opening is played twice, with the colours exchanged.

pub(crate) mod child;
mod tally;

use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

use zxkit_zx_build::workers;

pub use child::ChildError;
pub use tally::Tally;

/// A match is given up once this many of its games have been abandoned.
const MOST_ABANDONED: usize = 3;

/// Which game of a match is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The game's number, from 0.
    pub number: usize,
}

impl Pairing {
    /// The number of its opening, from 0.
    pub fn opening(self) -> usize {
        self.number / 2
    }

    /// Whether the first player has the colour that starts a game: black, or red.
    pub fn first_player_starts(self) -> bool {
        self.number.is_multiple_of(2)
    }
}

/// What a game supplies so that [`run`] can play it.
pub trait Contest: Sync {
    /// The two players. Each thread has its own.
    type Players;
    /// What is kept of a finished game.
    type Record: Send;
    /// Why a game could not be finished.
    type Error: Send;

    /// Starts both players.
    fn players(&self) -> Result<Self::Players, Self::Error>;

    /// Plays one game. The ordering is `Greater` when the first player wins.
    fn play(
        &self,
        players: &mut Self::Players,
        pairing: Pairing,
    ) -> Result<(Ordering, Self::Record), Self::Error>;
}

/// How a match went.
#[derive(Debug)]
pub struct Results<Record, Error> {
    /// The first player's score in the finished games.
    pub tally: Tally,
    /// The finished games, in order.
    pub games: Vec<(Pairing, Record)>,
    /// The games that could not be finished. They count for neither player.
    pub abandoned: Vec<(Pairing, Error)>,
}

/// Plays `games` games on `threads` threads (0 for one a core), calling `progress` after each.
///
/// After a game is abandoned its players are started afresh. The match ends early when they
/// cannot be started, or at the third abandoned game.
pub fn run<C: Contest>(
    contest: &C,
    games: usize,
    threads: usize,
    progress: &(dyn Fn(&Tally) + Sync),
) -> Results<C::Record, C::Error> {
    let standing = Mutex::new((Tally::default(), Vec::new()));
    let lock = || standing.lock().unwrap_or_else(PoisonError::into_inner);
    let finished = workers::share(games, threads, |seats: &mut Option<C::Players>, number| {
        let pairing = Pairing { number };
        let abandon = |error| {
            let abandoned = &mut lock().1;
            abandoned.push((pairing, error));
            abandoned.len()
        };
        let started = seats.take().map_or_else(|| contest.players(), Ok);
        let mut players = started.map_err(abandon).ok()?;
        match contest.play(&mut players, pairing) {
            Ok((outcome, record)) => {
                *seats = Some(players);
                let tally = &mut lock().0;
                tally.add(outcome);
                progress(tally);
                Some(Some((pairing, record)))
            }
            Err(error) => (abandon(error) < MOST_ABANDONED).then_some(None),
        }
    });
    let (tally, mut abandoned) = std::mem::take(&mut *lock());
    abandoned.sort_by_key(|(pairing, _)| pairing.number);
    Results {
        tally,
        games: finished.into_iter().flatten().collect(),
        abandoned,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whoever starts wins, but the listed games break down. A record is the players' age in games.
    struct Breaking(&'static [usize]);

    impl Contest for Breaking {
        type Players = usize;
        type Record = usize;
        type Error = ();

        fn players(&self) -> Result<usize, ()> {
            Ok(0)
        }

        fn play(&self, age: &mut usize, pairing: Pairing) -> Result<(Ordering, usize), ()> {
            if self.0.contains(&pairing.number) {
                return Err(());
            }
            *age += 1;
            let starts = pairing.first_player_starts();
            Ok((starts.cmp(&!starts), *age))
        }
    }

    #[test]
    fn every_game_is_played_once_and_colours_alternate() {
        let results = run(&Breaking(&[]), 101, 3, &|_| {});
        assert_eq!((results.tally.wins, results.tally.losses), (51, 50));
        assert!(results.games.iter().map(|game| game.0.number).eq(0..101));
    }

    #[test]
    fn players_are_restarted_until_three_games_are_abandoned() {
        let results = run(&Breaking(&[2, 4, 6, 8]), 20, 1, &|_| {});
        let ages: Vec<_> = results.games.iter().map(|game| game.1).collect();
        assert_eq!(ages, [1, 2, 1, 1]);
        assert_eq!((results.tally.games(), results.abandoned.len()), (4, 3));
    }
}
