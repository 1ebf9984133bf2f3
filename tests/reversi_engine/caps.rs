//! No position makes a level overrun its cap.

use rayon::prelude::*;
use zxkit_arena::lockstep::{Both, Case};
use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Question, Reversi, Task};
use zxkit_games::call::seconds;
use zxkit_reversi::engine::{SCORE_PER_DISC, Verdict};
use zxkit_reversi::{Position, read_obf};

use crate::lockstep::{assert_agree, assert_lockstep};
use crate::support::{both, z80};

/// The slowest positions that hunts have found, asked in every way at some levels.
pub fn hard_cases(levels: std::ops::RangeInclusive<u8>) -> Vec<Case<Question>> {
    let problems = read_obf(include_str!("slowest.obf")).unwrap();
    assert!(!problems.is_empty());
    let positions: Vec<_> = problems.iter().map(|problem| problem.position).collect();
    cases(&positions, levels)
}

fn cases(positions: &[Position], levels: std::ops::RangeInclusive<u8>) -> Vec<Case<Question>> {
    let mut cases = Vec::new();
    for level in levels.rev() {
        for &position in positions {
            let play = varied(position, Task::Think, level);
            let scores = varied(position, Task::ScoreMoves, level);
            let mut advice = play;
            advice.settings.analyse = true;
            cases.extend([play, scores, advice].map(Case::Position));
        }
    }
    cases
}

/// A question as the game asks it, with the book and variety on.
fn varied(position: Position, task: Task, level: u8) -> Question {
    let mut question = Question::new(position, task, level);
    question.settings.book = true;
    question.settings.seed = 1;
    question
}

#[test]
fn the_slowest_known_positions_keep_the_short_caps() {
    assert_lockstep(&hard_cases(0..=2));
}

#[test]
fn the_slowest_known_positions_keep_the_timed_caps() {
    assert_lockstep(&hard_cases(11..=14));
}

#[test]
#[ignore = "emulates an hour"]
fn the_slowest_known_positions_keep_the_longer_caps() {
    assert_lockstep(&hard_cases(3..=5));
}

/// Climbs from a set-up position towards the one that takes longest, a square at a time.
///
/// It asks the quick levels for advice, since they then use their whole allowance. Every other
/// hunt keeps to boards that are full enough for the solver.
fn hunt(both: &Both<Reversi>, seed: u64, steps: usize) -> (f64, Question) {
    let (engine, mut supply) = (&both.z80, Positions::new(seed));
    let task = [Task::Think, Task::Think, Task::ScoreMoves][seed as usize % 3];
    let level = [0, 2][usize::from(seed >= 6)];
    let most_empties = [64, 11 + u32::from(level)][seed as usize % 2];
    let share_of_cap = |position| {
        let mut question = varied(position, task, level);
        question.settings.analyse = true;
        let answer = engine.clone().ask(&question);
        let (_, tstates) = answer.unwrap_or_else(|error| panic!("{question}: {error}"));
        (
            seconds(tstates) / question.allowed_seconds().unwrap(),
            question,
        )
    };
    let mut slowest = share_of_cap(supply.from_game(most_empties));
    for step in 0..steps {
        let candidates = std::iter::repeat_with(|| match step < steps / 5 {
            true => supply.set_up(),
            false => supply.neighbour(&slowest.1.position),
        });
        let mut fresh = candidates.filter(|&position| position != slowest.1.position);
        let position = fresh.find(|position| position.empty().count_ones() <= most_empties);
        let found = share_of_cap(position.unwrap());
        if found.0 >= slowest.0 {
            slowest = found;
        }
    }
    slowest
}

#[test]
#[ignore = "emulates an hour"]
fn a_hunt_finds_no_position_that_breaks_a_cap() {
    assert_hunts_keep_the_caps(both());
}

/// `ZXKIT_HUNT=N` hunts N times as long; `--nocapture` shows what was found.
pub fn assert_hunts_keep_the_caps(both: &Both<Reversi>) {
    let effort: usize = std::env::var("ZXKIT_HUNT").map_or(1, |n| n.parse().unwrap());
    let found: Vec<_> = (0..12)
        .into_par_iter()
        .map(|seed| hunt(both, seed, 150 * effort))
        .collect();
    for (share, question) in &found {
        let Question {
            position,
            task,
            settings,
        } = question;
        println!(
            "{position}; % {:.1}% of level {}'s time, {task:?}",
            100.0 * share,
            settings.level
        );
    }
    assert!(found.iter().all(|&(share, _)| share <= 1.0));
    let positions: Vec<_> = found
        .iter()
        .map(|(_, question)| question.position)
        .collect();
    assert_agree(both, &cases(&positions, 0..=5));
}

#[test]
fn a_solved_ending_is_played_out_at_once_until_a_new_game() {
    let (mut engine, start) = (z80(), Positions::new(7).from_game(11));
    let mut position = start;
    let first = engine.ask(&varied(start, Task::Think, 5)).unwrap().0;
    assert_eq!(first.report.verdict, Verdict::Exact);
    while !position.is_over() {
        let (answer, tstates) = engine.ask(&varied(position, Task::Think, 5)).unwrap();
        assert!(seconds(tstates) < 0.5, "{position}: {answer}");
        position = position.play(answer.report.choice.unwrap()).unwrap();
    }
    let lead = position.final_score(start.to_move()) as i16;
    assert_eq!(lead * SCORE_PER_DISC, first.report.score);
    engine.new_game().unwrap();
    assert_eq!(engine.ask(&varied(start, Task::Think, 5)).unwrap().0, first);
}

#[test]
fn a_forced_move_is_answered_at_once() {
    let mut supply = Positions::new(7);
    for level in 0..=10 {
        let question = varied(supply.forced(), Task::Think, level);
        let (answer, tstates) = z80().ask(&question).unwrap();
        assert_eq!(answer.report.verdict, Verdict::Forced, "{question}");
        assert!(seconds(tstates) < 0.5, "{question}: {} s", seconds(tstates));
    }
}
