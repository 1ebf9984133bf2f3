//! `zxkit draughts verify`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::draughts::verify::{Both, Plan};
use zxkit_arena::lockstep::{self, Case};
use zxkit_draughts::engine::{LEVELS, Settings};
use zxkit_games::call::seconds;

use super::question::GameArgs;
use crate::commands::build::sources;
use crate::commands::engines::{EngineKind, Threads, progress_bar, verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Positions from games, set-ups and endings, spread over levels 1 to 5
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: u16,
    /// Whole games, spread over levels 1 to 3
    #[arg(long, value_name = "N", default_value_t = 6)]
    games: u16,
    /// Further positions at levels 6 to 8
    #[arg(long, value_name = "N", default_value_t = 12)]
    samples: u16,
    /// Use this level for everything
    #[arg(long, value_name = "N", value_parser = super::level_parser())]
    level: Option<u8>,
    /// Picks the positions; with --fen or --moves, it is the search's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u16,
    #[command(flatten)]
    only: GameArgs,
    /// With --fen, check the ruling on this step or unfinished jump
    #[arg(long, value_name = "MOVE", requires = "fen")]
    offence: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    fn cases(&self) -> Result<Vec<Case<zxkit_arena::draughts::verify::Question>>> {
        if self.only.is_given() {
            let level = self.level.context("checking one position needs --level")?;
            let settings = Settings {
                level,
                seed: self.seed,
            };
            return Ok(vec![Case::Position(
                self.only.question(settings, self.offence.as_deref())?,
            )]);
        }
        let plan = Plan {
            seed: self.seed.into(),
            positions: self.positions.into(),
            games: self.games.into(),
            samples: self.samples.into(),
            level: self.level,
        };
        Ok(plan.cases(&super::reference()?))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let cases = args.cases()?;
    ensure!(!cases.is_empty(), "there is nothing to check");
    let both = Both::new(&sources()?, super::load(EngineKind::Z80)?)?;
    let summary = {
        let bar = progress_bar(cases.len(), "cases");
        lockstep::check(&both, &cases, args.threads.count(), &|_| bar.inc(1))
    };

    say!("level  searches  rulings  most nodes  longest (s)  allowed (s)");
    for level in LEVELS {
        let searches = || {
            summary
                .agreements
                .iter()
                .filter(|a| a.question.settings.level == level)
        };
        if let Some(longest) = searches().max_by_key(|a| a.tstates) {
            say!(
                "{level:>5}  {:>8}  {:>7}  {:>10}  {:>11.2}  {:>11.2}",
                searches().count(),
                searches().filter(|a| a.question.offence.is_some()).count(),
                searches().map(|a| a.answer.report.nodes).max().unwrap_or(0),
                seconds(longest.tstates),
                longest.question.allowed_seconds()
            );
        }
    }
    for failure in &summary.failures {
        say!("\nzxkit draughts verify {failure}");
    }
    let (agreed, failed) = (summary.agreements.len(), summary.failures.len());
    say!("\nsearches that agree: {agreed}, failures: {failed}");
    Ok(verdict(failed == 0))
}
