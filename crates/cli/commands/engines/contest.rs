//! The `match` command of either game.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::builder::ArgPredicate::IsPresent;
use zxkit_arena::matches::{Entrant, Level, Match, Program, Record, Results, Sprt, SprtVerdict};

use super::player::{MatchWords, PlayerName, parse_player};
use super::{EngineArgs, Threads, progress_bar, verdict};
use crate::{files, interrupt};

/// How a game reports and saves its matches.
pub trait MatchReport: MatchWords {
    /// Prints the result. `times` describes each player's moves on the Z80.
    fn print(names: &[String; 2], results: &Results<Self>, times: [Option<String>; 2]);

    /// A game for `--save`. The names are of the colour that moves first, and then the other.
    fn saved(record: &Record<Self>, names: [&str; 2]) -> String;

    /// What goes between the saved games.
    const BETWEEN_GAMES: &str;
}

#[derive(clap::Args)]
pub struct MatchArgs<G: MatchReport> {
    #[arg(help = G::PLAYER_HELP, value_parser = parse_player::<G>)]
    first: PlayerName<G>,
    /// Its opponent, written likewise
    #[arg(value_parser = parse_player::<G>)]
    second: PlayerName<G>,
    /// Games to play. Each opening is played twice, with the colours exchanged
    #[arg(long, value_name = "N", default_value_t = 100, default_value_if("sprt", IsPresent, "20000"), value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Stop as soon as the games decide between these two leads in Elo, such as 0,20.
    /// --games is then the most to play, by default 20000
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Levels play without the opening book
    #[arg(long)]
    no_book: bool,
    /// Levels vary their play among nearly equal moves, as on the Spectrum
    #[arg(long)]
    vary: bool,
    /// Decides everything that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Abandon a game when an outside program takes longer than this over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl<G: MatchReport> MatchArgs<G> {
    /// How many openings it would take for none to be used twice.
    pub fn pairs(&self) -> usize {
        self.games.div_ceil(2) as usize
    }

    /// Plays the match. Ctrl-C ends it early, and the finished games are still reported and saved.
    pub fn run(&self, openings: Vec<G::Game>) -> Result<ExitCode> {
        let contest = Match {
            entrants: [self.entrant(&self.first)?, self.entrant(&self.second)?],
            openings,
            games: self.games as usize,
            seed: self.seed,
            sprt: self.sprt.clone(),
        };
        files::check_outputs(&self.save)?;
        let names = contest.entrants.each_ref().map(Entrant::to_string);
        interrupt::deferred(|| {
            let results = self.watch(contest);
            let is_whole = self.report_faults(&results);
            if !results.games.is_empty() {
                self.report(&names, &results)?;
            }
            let passed = self.sprt.is_none() || results.verdict() == Some(SprtVerdict::Passed);
            Ok(verdict(is_whole && passed))
        })
    }

    fn entrant(&self, name: &PlayerName<G>) -> Result<Entrant<G>> {
        Ok(match name.clone() {
            PlayerName::Level(level, kind) => Entrant::Level(Level {
                engine: (self.engine.machine).load(kind.unwrap_or(self.engine.kind))?,
                level,
                book: !self.no_book,
                variety: self.vary,
            }),
            PlayerName::Yardstick(yardstick) => Entrant::Yardstick(yardstick),
            PlayerName::Command(command) => Entrant::Program(Program {
                command,
                patience: Duration::from_secs(self.timeout.into()),
            }),
        })
    }

    /// Plays behind a progress bar. Where that cannot show, a long match gets some lines instead.
    fn watch(&self, contest: Match<G>) -> Results<G> {
        let games = contest.games;
        let (bar, mut shown) = (progress_bar(games, "games"), 0);
        let lines_apart = (games / 10).clamp(10, 200);
        contest.run(self.threads.count(), |results| {
            let (done, tally) = (results.games.len(), results.tally);
            if done > std::mem::replace(&mut shown, done) {
                bar.set_position(done as u64);
                bar.set_message(tally.to_string());
                if bar.is_hidden() && done < games && done.is_multiple_of(lines_apart) {
                    note!("{done}/{games} games: {tally}");
                }
            }
            !interrupt::requested()
        })
    }

    /// Says why games are missing, and gives whether none are.
    fn report_faults(&self, results: &Results<G>) -> bool {
        let (finished, games) = (results.games.len(), self.games as usize);
        // Ctrl-C also ends the outside programs, which is no fault of theirs.
        if interrupt::requested() {
            note!("interrupted after {finished} of the {games} games");
            return false;
        }
        for (number, error) in &results.abandoned {
            note!("error: game {} was abandoned: {error}", number + 1);
        }
        let is_short = finished < games && results.verdict().is_none();
        if is_short {
            note!("error: only {finished} of the {games} games were finished");
        }
        !is_short && results.abandoned.is_empty()
    }

    fn report(&self, names: &[String; 2], results: &Results<G>) -> Result<()> {
        let records = || results.games.values();
        let times = [0, 1].map(|player| {
            let tstates = records().flat_map(|record| &record.tstates[player]);
            self.engine
                .machine
                .describe_times(tstates.copied().collect())
        });
        G::print(names, results, times);
        if let Some(sprt) = &results.sprt {
            say!("SPRT: {sprt}");
        }
        let saved =
            Vec::from_iter(records().map(|record| {
                G::saved(record, [&names[record.starter], &names[1 - record.starter]])
            }));
        let distinct: HashSet<_> = records().map(|record| record.starter).zip(&saved).collect();
        if let repeats @ 1.. = saved.len() - distinct.len() {
            note!("warning: {repeats} of the games repeat others, so the interval is too narrow");
        }
        let text = saved.join(G::BETWEEN_GAMES);
        (self.save.as_ref()).map_or(Ok(()), |path| files::write(path, text.as_bytes()))
    }
}
