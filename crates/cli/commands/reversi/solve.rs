//! `zxkit reversi solve`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use zxkit_arena::reversi::{Answer, Question, Reversi, Task};
use zxkit_reversi::engine::SCORE_PER_DISC;
use zxkit_reversi::{Move, Problem, read_obf};

use crate::commands::engines::{EngineArgs, Threads, progress_bar, verdict};
use crate::files;

/// Beyond this the engines only estimate.
const MOST_EMPTIES: u32 = 24;

#[derive(clap::Args)]
pub struct Args {
    /// Positions, one a line. Any scores in it are checked
    #[arg(value_name = "FILE.obf")]
    file: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    /// Skip positions with more empty squares than this
    #[arg(long, value_name = "N")]
    max_empties: Option<u32>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let name = args.file.display();
    let mut problems =
        read_obf(&files::read_text(&args.file)?).with_context(|| name.to_string())?;
    ensure!(!problems.is_empty(), "{name} holds no positions");
    if let Some(most) = args.max_empties {
        problems.retain(|problem| empties(problem) <= most);
        ensure!(
            !problems.is_empty(),
            "{name} holds no positions with {most} empty squares or fewer"
        );
    }
    let is_too_large =
        |problem: &&Problem| empties(problem) > MOST_EMPTIES && !problem.position.is_over();
    if let Some(problem) = problems.iter().find(is_too_large) {
        bail!(
            "{name}: line {}: {} empty squares are too many to solve; the limit is \
             {MOST_EMPTIES}, and --max-empties skips such positions",
            problem.line,
            empties(problem)
        );
    }

    let questions: Vec<_> = (problems.iter())
        .map(|problem| Question::new(problem.position, Task::Solve, 0))
        .collect();
    let engine = args.engine.load::<Reversi>()?;
    let bar = progress_bar(questions.len(), "positions");
    // Answers arrive in any order; each is printed once those before it have been.
    let queue = Mutex::new((0, BTreeMap::new()));
    let answers = engine.ask_each(
        &questions,
        args.threads.count(),
        &|number, (answer, tstates)| {
            let (printed, waiting) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(
                number,
                format!("{} {} {tstates}", solution(answer), answer.report.nodes),
            );
            while let Some(line) = waiting.remove(printed) {
                bar.suspend(|| say!("{line}"));
                *printed += 1;
            }
            bar.inc(1);
        },
    )?;
    drop(bar);

    let mut all_right = true;
    let mut times = BTreeMap::<u32, Vec<u64>>::new();
    for (problem, (answer, tstates)) in problems.iter().zip(&answers) {
        if let Some(recorded) = contradiction(problem, answer) {
            note!(
                "error: {name}: line {}: found {}, but the file says {recorded}",
                problem.line,
                solution(answer)
            );
            all_right = false;
        }
        times
            .entry(empties(problem))
            .or_default()
            .extend((*tstates > 0).then_some(tstates));
    }
    for (empties, tstates) in times {
        let count = tstates.len();
        if let Some(times) = args.engine.machine.describe_times(tstates) {
            note!("emulated time at {empties} empty, over {count} of the positions: {times}");
        }
    }
    Ok(verdict(all_right))
}

fn empties(problem: &Problem) -> u32 {
    problem.position.empty().count_ones()
}

fn discs(answer: &Answer) -> i32 {
    i32::from(answer.report.score / SCORE_PER_DISC)
}

fn solution(answer: &Answer) -> String {
    as_in_obf(answer.report.choice, discs(answer))
}

fn as_in_obf(choice: Option<Move>, score: i32) -> String {
    match choice {
        Some(Move::Place(square)) => format!("{square} {score:+}").to_uppercase(),
        Some(Move::Pass) => format!("PS {score:+}"),
        None => format!("-- {score:+}"),
    }
}

/// A recorded score that cannot be true if the answer is: a better one, or another for the
/// same move or for the position. A file need not list every move.
fn contradiction(problem: &Problem, answer: &Answer) -> Option<String> {
    let found = discs(answer);
    if let Some(score) = problem.score.filter(|&score| score != found) {
        return Some(format!("{score:+}"));
    }
    let mut recorded = problem.scores.iter();
    recorded
        .find(|&&(choice, score)| {
            score > found || (score < found && Some(choice) == answer.report.choice)
        })
        .map(|&(choice, score)| as_in_obf(Some(choice), score))
}
