//! What the `reversi` and `draughts` commands share: options, progress and reports.

pub mod game_text;

use std::fmt::Display;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zxkit_arena::matches::{self, Contest, Results};
use zxkit_games::call::seconds;
use zxkit_spectrum::Profile;

/// Which of a game's two engines to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineKind {
    /// The bytes on the tape, on an emulated 48K Spectrum
    #[default]
    Z80,
    /// The reference engine in Rust: the same answers, much sooner
    Native,
}

/// The `--threads` option.
#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// The number as the arena takes it: 0 for one a core.
    pub fn count(self) -> usize {
        self.threads.unwrap_or(0).into()
    }
}

/// A progress bar on standard error. It shows only on a terminal, and vanishes when dropped.
pub fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let template = format!("{{bar:24}} {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}");
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(length as u64).with_style(style);
    bar.tick();
    bar.with_finish(ProgressFinish::AndClear)
}

/// Plays a match behind a progress bar, and reports the games that had to be abandoned. Where
/// the bar cannot show, each tenth of a long match gets a line instead.
pub fn play_match<C: Contest<Error: Display>>(
    contest: &C,
    games: usize,
    threads: Threads,
) -> Results<C::Record, C::Error> {
    let bar = progress_bar(games, "games");
    let results = matches::run(contest, games, threads.count(), &|tally| {
        let done = tally.games() as usize;
        bar.set_position(done as u64);
        bar.set_message(tally.to_string());
        if bar.is_hidden() && done < games && done.is_multiple_of((games / 10).max(10)) {
            note!("{done}/{games} games: {tally}");
        }
    });
    bar.finish_and_clear();
    for (pairing, error) in &results.abandoned {
        note!("error: game {} was abandoned: {error}", pairing.number + 1);
    }
    let finished = results.games.len();
    if finished < games {
        note!("error: only {finished} of the {games} games were finished");
    }
    results
}

/// The median, mean and longest of some times in T-states, or `None` if there are none.
pub fn describe_times(mut tstates: Vec<u64>) -> Option<String> {
    tstates.sort_unstable();
    let (longest, count) = (seconds(*tstates.last()?), tstates.len());
    let median = seconds(tstates[(count - 1) / 2] + tstates[count / 2]) / 2.0;
    let mean = seconds(tstates.iter().sum()) / count as f64;
    Some(format!(
        "median {median:.2} s, mean {mean:.2} s, longest {longest:.2} s"
    ))
}

/// Prints the routines that take a thousandth of the time or more, with their costs for each
/// of `nodes` nodes.
pub fn print_profile(profile: &Profile, nodes: u64) {
    let share = |tstates: u64| 100.0 * tstates as f64 / profile.tstates.max(1) as f64;
    let each = |count: u64, of: u64| count as f64 / of.max(1) as f64;
    say!("\n     own  with callees  T/node  calls/node   T/call  routine");
    for routine in profile.routines.iter().filter(|r| share(r.own) >= 0.1) {
        say!(
            "  {:>5.1}%  {:>11.1}%  {:>6.0}  {:>10.3}  {:>7.0}  {}",
            share(routine.own),
            share(routine.inclusive),
            each(routine.own, nodes),
            each(routine.calls, nodes),
            each(routine.own, routine.calls),
            routine.name
        );
    }
    say!(
        "  {:>5.1}% of all this was lost to contention\n",
        share(profile.contention)
    );
}

/// Exit status 0 for a check that passed, and 1 otherwise.
pub fn verdict(passed: bool) -> ExitCode {
    if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Splits at spaces that are outside quotes. No shell is involved, so backslashes are literal.
pub fn split_command(text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in text.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || c == '\'' => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        Some(open) => Err(format!("a {open} in the command is never closed")),
        None if words.is_empty() => Err("expected a level, `random` or a command".to_owned()),
        None => Ok(words),
    }
}
