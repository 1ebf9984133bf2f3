//! The Z80 engine and the reference give the same move, score and node count.

use zxkit_arena::lockstep::{Both, Case, Cases, Plan, Summary};
use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Question, Reversi, Task};
use zxkit_reversi::engine::Verdict;
use zxkit_reversi::{Colour, Move, Position};

use crate::support::{both, reversi};

#[track_caller]
pub fn assert_lockstep(cases: &[Case<Question>]) -> Summary<Reversi> {
    assert_agree(both(), cases)
}

/// The same for any edition.
#[track_caller]
pub fn assert_agree(both: &Both<Reversi>, cases: &[Case<Question>]) -> Summary<Reversi> {
    let summary = both.check(cases, 0, &|| {});
    let failures: Vec<_> = summary.failures.iter().map(|f| f.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    summary
}

fn plan(positions: usize, games: usize, samples: usize, level: Option<u8>) -> Vec<Case<Question>> {
    let plan = Plan {
        seed: 2,
        positions,
        games,
        samples,
        level,
    };
    Reversi::cases(&plan, &both().reference)
}

#[test]
fn positions_at_levels_0_to_5_and_whole_games_agree() {
    let summary = assert_lockstep(&plan(60, 3, 0, None));
    assert!(summary.agreements.len() > 200);
}

#[test]
fn boards_that_no_game_could_give_agree() {
    let boards = [
        (0, 0),
        (1, 0),
        (u64::MAX, 0),
        (1, 2),
        (1 << 63, 0x7FFF_FFFF_FFFF_FFFE),
        // One move flips 18 discs, in all eight directions.
        (0x8800_0000_8100_0049, 0x0049_2A1C_761C_2A00),
        (0x00AA_0055_00AA_0055, 0x0055_00AA_0055_00AA),
        (0xFF81_8181_8181_81FF, 0x007E_4242_4242_7E00),
    ];
    let mut cases = Vec::new();
    for (black, white) in boards {
        for (colour, classic) in [
            (Colour::Black, false),
            (Colour::White, false),
            (Colour::White, true),
        ] {
            let position = Position::new(black, white, colour).with_classic(classic);
            for (task, level) in [(Task::Think, 0), (Task::Think, 2), (Task::ScoreMoves, 2)] {
                cases.push(Case::Position(Question::new(position, task, level)));
            }
        }
    }
    assert_eq!(assert_lockstep(&cases).agreements.len(), cases.len());
}

#[test]
#[ignore = "emulates hours of Z80 time"]
fn a_thousand_positions_of_every_kind_agree() {
    let summary = assert_lockstep(&plan(1020, 6, 10, None));
    let reports = || summary.agreements.iter().map(|a| &a.answer.report);
    assert!(reports().filter(|report| report.nodes > 65_535).count() >= 3);
    assert!(reports().any(|report| report.choice == Some(Move::Pass)));
    assert!(reports().any(|report| report.choice.is_none()));
    for verdict in [
        Verdict::Estimate,
        Verdict::Outcome,
        Verdict::Exact,
        Verdict::Book,
        Verdict::Forced,
    ] {
        assert!(
            reports().any(|report| report.verdict == verdict),
            "{verdict:?}"
        );
    }
}

#[test]
#[ignore = "emulates hours of Z80 time"]
fn whole_searches_at_levels_9_and_10_agree_and_keep_their_caps() {
    let position = Positions::new(10).from_game(38);
    let cases = [10, 9].map(|level| Case::Position(Question::new(position, Task::Think, level)));
    let summary = assert_lockstep(&cases);
    let nodes = |index: usize| summary.agreements[index].answer.report.nodes;
    assert!(nodes(0) > nodes(1) && nodes(1) > 1_000_000);
}

#[test]
fn a_wrong_answer_is_reported_and_ends_its_game() {
    let mut faulty = both().clone();
    let program = faulty.z80.program().unwrap();
    program.write("evaluate_halve", &[0]).unwrap();
    let first = Question::new(Positions::new(1).from_game(40), Task::Think, 3);
    let summary = faulty.check(&[Case::Game(first)], 1, &|| {});
    assert_eq!((summary.failures.len(), summary.searches()), (1, 0));
    assert_eq!(summary.failures[0].case, Case::Game(first));
    assert!(summary.failures[0].to_string().contains("\n  native: "));
    assert!(faulty.check_quickly(20, 1, 1, &|| {}).failures.len() > 5);
}

#[test]
fn a_sample_of_the_quick_check_agrees() {
    let out = reversi(&["verify", "--quick", "--positions", "1030"]).succeeded();
    assert!(out.ends_with("agree: 1030, failures: 0\n"), "{out}");
}

#[test]
fn the_command_runs_a_printed_position_again() {
    let case = format!("{}; score-moves level 2 seed 7", Position::start());
    let out = reversi(&["verify", "--position", &case]).succeeded();
    assert!(out.starts_with(&case), "{out}");
    assert!(
        out.ends_with("searches that agree: 1, failures: 0\n"),
        "{out}"
    );
    reversi(&["verify", "--position", "XO- X"]).failed(1, "expected 64 squares");
}
