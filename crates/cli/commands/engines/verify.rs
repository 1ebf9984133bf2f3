//! What the `verify` commands of both games share.

use anyhow::{Result, ensure};
use zxkit_arena::lockstep::{Both, Case, Cases, Failure, Summary};

use super::{MachineArgs, Threads, progress_bar};
use crate::commands::build::sources;

/// After so many, further failures are only counted.
const MOST_FAILURES_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Make only shallow searches, of --positions positions, so that very many can be checked
    #[arg(long, conflicts_with_all = ["games", "samples", "level"])]
    pub quick: bool,
    #[command(flatten)]
    pub machine: MachineArgs,
    #[command(flatten)]
    threads: Threads,
}

impl VerifyArgs {
    pub fn load<G: Cases>(&self) -> Result<Both<G>> {
        Ok(Both::load(&sources()?, self.machine.model)?)
    }

    pub fn check<G: Cases>(
        &self,
        both: &Both<G>,
        cases: &[Case<G::Question>],
    ) -> Result<Summary<G>> {
        ensure!(!cases.is_empty(), "there is nothing to check");
        let bar = progress_bar(cases.len(), "cases");
        Ok(both.check(cases, self.threads.count(), &|| bar.inc(1)))
    }

    pub fn check_quickly<G: Cases>(
        &self,
        both: &Both<G>,
        count: usize,
        seed: u64,
    ) -> Result<Summary<G>> {
        ensure!(count > 0, "there is nothing to check");
        let bar = progress_bar(count, "positions");
        Ok(both.check_quickly(count, seed, self.threads.count(), &|| bar.inc(1)))
    }
}

/// Prints a line for each level, with a column for rulings if the game has them.
pub fn print_levels<G: Cases>(summary: &Summary<G>, machine: MachineArgs, has_rulings: bool) {
    let rulings = |cell: String| {
        if has_rulings {
            format!("  {cell:>7}")
        } else {
            String::new()
        }
    };
    say!(
        "level  searches{}  most nodes  longest (s)  allowed (s)",
        rulings("rulings".into())
    );
    for (level, totals) in &summary.levels {
        let allowed = level.map(|level| format!("{:.2}", G::LEVELS.allowed_seconds(level)));
        say!(
            "{:>5}  {:>8}{}  {:>10}  {:>11.2}  {:>11}",
            level.map_or("solve".to_owned(), |level| G::LEVELS.name(level)),
            totals.searches,
            rulings(totals.rulings.to_string()),
            totals.most_nodes,
            machine.seconds(totals.longest),
            allowed.as_deref().unwrap_or("-")
        );
    }
}

/// The failures that are worth printing.
pub fn first_failures<G: Cases>(summary: &Summary<G>) -> impl Iterator<Item = &Failure<G>> {
    summary.failures.iter().take(MOST_FAILURES_SHOWN)
}
