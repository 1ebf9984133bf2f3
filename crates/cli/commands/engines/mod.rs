//! What the `reversi` and `draughts` commands share: options, progress and reports.

pub mod contest;
pub mod game_text;
pub mod player;
pub mod verify;

use std::process::ExitCode;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zxkit_arena::{Engine, Twins};
use zxkit_games::build::Edition;
use zxkit_spectrum::{Model, Profile};

use super::build::sources;
use super::run::machine::model_parser;

/// Which of a game's two engines to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineKind {
    /// The bytes on the tape, on an emulated Spectrum
    #[default]
    Z80,
    /// The reference engine in Rust: the same answers, much sooner
    Native,
}

/// The options that choose an engine.
#[derive(Clone, Copy, clap::Args)]
pub struct EngineArgs {
    /// The engine to run
    #[arg(
        long = "engine",
        value_name = "ENGINE",
        value_enum,
        default_value_t,
        ignore_case = true
    )]
    pub kind: EngineKind,
    #[command(flatten)]
    pub machine: MachineArgs,
}

impl EngineArgs {
    pub fn load<G: Twins>(self) -> Result<Engine<G>> {
        self.machine.load(self.kind)
    }
}

/// The options that choose an edition of a game.
#[derive(Clone, Copy, clap::Args)]
pub struct MachineArgs {
    /// The Spectrum to run on. Any but the 48K gets the game's 128K edition
    #[arg(long = "machine", value_name = "MODEL", default_value = "48", ignore_case = true, value_parser = model_parser())]
    pub model: Model,
}

impl MachineArgs {
    pub fn load<G: Twins>(self, kind: EngineKind) -> Result<Engine<G>> {
        Ok(match kind {
            EngineKind::Z80 => Engine::z80(&sources()?, self.model)?,
            EngineKind::Native => Engine::native(&sources()?, self.model)?,
        })
    }

    /// The reference engine itself, for making positions.
    pub fn reference<G: Twins>(self) -> Result<G::Reference> {
        Ok(G::reference(&sources()?, Edition::for_model(self.model))?)
    }

    /// T-states as emulated seconds.
    pub fn seconds(self, tstates: u64) -> f64 {
        zxkit_arena::seconds(self.model, tstates)
    }

    /// The median, mean and longest of some times in T-states, or `None` if there are none.
    pub fn describe_times(self, mut tstates: Vec<u64>) -> Option<String> {
        tstates.sort_unstable();
        let (longest, count) = (self.seconds(*tstates.last()?), tstates.len());
        let median = self.seconds(tstates[(count - 1) / 2] + tstates[count / 2]) / 2.0;
        let mean = self.seconds(tstates.iter().sum()) / count as f64;
        Some(format!(
            "median {median:.2} s, mean {mean:.2} s, longest {longest:.2} s"
        ))
    }
}

/// Reads the value of `--level`.
pub fn parse_level<G: Twins>(text: &str) -> Result<u8, String> {
    let (numbered, timed) = (G::LEVELS.numbered, G::LEVELS.timed_names());
    let refusal = || format!("{text} is not in {numbered:?}, nor one of {timed}");
    G::LEVELS.parse(text).ok_or_else(refusal)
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
