//! `zxkit reversi verify`.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::lockstep::{self, Agreement, Case};
use zxkit_arena::reversi::verify::{Both, Plan};
use zxkit_arena::reversi::{Question, Task};
use zxkit_games::call::seconds;

use crate::commands::engines::{Threads, progress_bar, verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Single positions, spread evenly over levels 0 to 5
    #[arg(long, value_name = "N", default_value_t = 1020, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    positions: u32,
    /// Whole games, spread likewise
    #[arg(long, value_name = "N", default_value_t = 6)]
    games: u16,
    /// Further positions at levels 6 to 10
    #[arg(long, value_name = "N", default_value_t = 10)]
    samples: u16,
    /// Use this level for all the positions and games, and take no samples
    #[arg(long, value_name = "N", value_parser = super::level_parser(), conflicts_with = "samples")]
    level: Option<u8>,
    /// Picks the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Check just this position, written as a failure prints it
    #[arg(long, value_name = "CASE", allow_hyphen_values = true, group = "again")]
    position: Option<String>,
    /// Check just the game that starts with this position
    #[arg(long, value_name = "CASE", allow_hyphen_values = true, group = "again")]
    game: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let plan = Plan {
        seed: args.seed,
        positions: args.positions as usize,
        games: args.games.into(),
        samples: if args.level.is_some() {
            0
        } else {
            args.samples.into()
        },
        level: args.level,
    };
    let cases = match (&args.position, &args.game) {
        (Some(text), _) => vec![Case::Position(text.parse().context("--position")?)],
        (_, Some(text)) => vec![Case::Game(text.parse().context("--game")?)],
        _ => plan.cases(),
    };
    ensure!(!cases.is_empty(), "there is nothing to check");

    let both = Both::load(&super::sources()?)?;
    let bar = progress_bar(cases.len(), "cases");
    let summary = lockstep::check(&both, &cases, args.threads.count(), &|_| bar.inc(1));
    drop(bar);

    if args.position.is_some() || args.game.is_some() {
        for Agreement {
            question,
            answer,
            tstates,
        } in &summary.agreements
        {
            say!(
                "{question}\n  both: {answer}, in {:.2} s",
                seconds(*tstates)
            );
        }
    } else {
        print_levels(&summary.agreements);
    }
    for failure in &summary.failures {
        let (option, first) = match &failure.case {
            Case::Position(question) => ("position", question),
            Case::Game(question) => ("game", question),
        };
        say!("\n{failure}\n  again: zxkit reversi verify --{option} '{first}'");
    }
    let games = cases
        .iter()
        .filter(|case| matches!(case, Case::Game(_)))
        .count();
    say!(
        "\npositions: {}, games: {games}, searches that agree: {}, failures: {}",
        cases.len() - games,
        summary.agreements.len(),
        summary.failures.len()
    );
    Ok(verdict(summary.failures.is_empty()))
}

fn print_levels(agreements: &[Agreement<Both>]) {
    let level_of =
        |question: &Question| (question.task != Task::Solve).then_some(question.settings.level);
    let mut levels = BTreeMap::<_, Vec<_>>::new();
    for agreement in agreements {
        levels
            .entry(level_of(&agreement.question))
            .or_default()
            .push(agreement);
    }
    say!("level  searches  most nodes  longest (s)  allowed (s)");
    for (level, agreements) in levels {
        let nodes = agreements.iter().map(|a| a.answer.report.nodes).max();
        let tstates = agreements.iter().map(|a| a.tstates).max();
        let allowed = agreements[0].question.allowed_seconds();
        say!(
            "{:>5}  {:>8}  {:>10}  {:>11.2}  {:>11}",
            level.map_or("solve".to_owned(), |level| level.to_string()),
            agreements.len(),
            nodes.unwrap_or(0),
            seconds(tstates.unwrap_or(0)),
            allowed.map_or("-".to_owned(), |allowed| format!("{allowed:.2}"))
        );
    }
}
