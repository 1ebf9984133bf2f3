//! Matches between two players of any game, on all cores.
//!
//! Games come in pairs: each opening is played twice, with the colours exchanged.

pub(crate) mod child;
mod game;
mod sprt;
mod tally;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use zxkit_zx_build::workers;

pub use child::{Child, ChildError, Program};
pub use game::{Contest, Entrant, GameError, Level, Player, Record, Standing};
pub use sprt::{Sprt, SprtVerdict};
pub use tally::{Elo, Tally};

/// A match is given up once this many of its games have been abandoned.
const MOST_ABANDONED: usize = 3;
/// How often the watcher is asked whether to go on, when no game ends.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// A match to be played.
pub struct Match<G: Contest> {
    /// The players. Scores are the first's.
    pub entrants: [Entrant<G>; 2],
    /// Used in turn, and again from the top if they run out. With none, games begin at the start.
    pub openings: Vec<G::Game>,
    /// The most games to play.
    pub games: usize,
    /// Decides everything that is random.
    pub seed: u64,
    /// A test that ends the match as soon as it has a verdict.
    pub sprt: Option<Sprt>,
}

/// How a match has gone.
pub struct Results<G: Contest> {
    /// The first player's score in the finished games.
    pub tally: Tally,
    /// The finished games, by their numbers from 0.
    pub games: BTreeMap<usize, Record<G>>,
    /// The games that could not be finished. They count for neither player.
    pub abandoned: BTreeMap<usize, GameError>,
    /// The test, with the pairs of games that it has seen.
    pub sprt: Option<Sprt>,
    /// The first game that the test has not seen.
    untested: usize,
}

type Outcome<G> = (usize, Result<Record<G>, GameError>);

impl<G: Contest> Results<G> {
    /// The test's verdict, once it has one.
    pub fn verdict(&self) -> Option<SprtVerdict> {
        self.sprt.as_ref()?.verdict()
    }

    fn add(&mut self, (number, outcome): Outcome<G>) {
        match outcome {
            Ok(record) => {
                self.tally.add(record.first_lead().cmp(&0));
                self.games.insert(number, record);
            }
            Err(error) => _ = self.abandoned.insert(number, error),
        }
        self.test_pairs();
    }

    /// The test takes the pairs in order, and a verdict drops any later games. So the result
    /// is the same on any number of threads.
    fn test_pairs(&mut self) {
        let Some(sprt) = &mut self.sprt else { return };
        let is_over = |n: &usize| self.games.contains_key(n) || self.abandoned.contains_key(n);
        let ready = (self.untested..).take_while(is_over).count() / 2;
        for _ in 0..ready {
            let pair = [0, 1].map(|game| self.games.get(&(self.untested + game)));
            self.untested += 2;
            if let [Some(first), Some(second)] = pair {
                sprt.add([first, second].map(|game| game.first_lead().cmp(&0)));
            }
            if sprt.verdict().is_some() {
                self.games.split_off(&self.untested);
                self.tally = Tally::default();
                (self.games.values()).for_each(|game| self.tally.add(game.first_lead().cmp(&0)));
                return;
            }
        }
    }
}

impl<G: Contest> Match<G> {
    /// Plays on `threads` threads (0 for one a core). `watch` sees the results after each game
    /// and twenty times a second. If it gives false the results so far are returned at once,
    /// without waiting for the moves in hand.
    ///
    /// After a game is abandoned its players are started afresh. The match ends early when they
    /// cannot be started, or at the third abandoned game.
    pub fn run(self, threads: usize, mut watch: impl FnMut(&Results<G>) -> bool) -> Results<G> {
        let mut results = Results {
            tally: Tally::default(),
            games: BTreeMap::new(),
            abandoned: BTreeMap::new(),
            sprt: self.sprt.clone(),
            untested: 0,
        };
        let (is_stopped, (sender, outcomes)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let stop = Arc::clone(&is_stopped);
        let players = thread::spawn(move || self.play_all(threads, &sender, &is_stopped));
        while results.verdict().is_none() {
            match outcomes.recv_timeout(WATCH_INTERVAL) {
                Ok(outcome) => results.add(outcome),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if !watch(&results) {
                stop.store(true, Relaxed);
                return results;
            }
        }
        stop.store(true, Relaxed);
        if let Err(panic) = players.join() {
            std::panic::resume_unwind(panic);
        }
        results
    }

    fn play_all(&self, threads: usize, outcomes: &Sender<Outcome<G>>, is_stopped: &AtomicBool) {
        let abandoned = AtomicUsize::new(0);
        let job = |kept: &mut Option<[Player<G>; 2]>, number| {
            let mut players = match kept.take().map_or_else(|| self.start_players(), Ok) {
                Ok(players) => players,
                Err(error) => return outcomes.send((number, Err(error))).ok().and(None),
            };
            let outcome = self.play(&mut players, number, is_stopped).transpose()?;
            let goes_on = outcome.is_ok() || abandoned.fetch_add(1, Relaxed) + 1 < MOST_ABANDONED;
            *kept = outcome.is_ok().then_some(players);
            outcomes.send((number, outcome)).ok().filter(|()| goes_on)
        };
        workers::share(self.games, threads, job);
    }
}
