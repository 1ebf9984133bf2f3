//! The 128K edition's engine, on each kind of machine. The +2 and +3 have these two's timings.

use std::fs;
use std::sync::LazyLock;

use zxkit_arena::lockstep::{Both, Case};
use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Engine, Question, Reversi, Task, ponder};
use zxkit_reversi::engine::Verdict;
use zxkit_reversi::{Game, Position};
use zxkit_spectrum::Model;

use crate::caps::{assert_hunts_keep_the_caps, hard_cases};
use crate::golden::assert_golden;
use crate::lockstep::assert_agree;
use crate::support::{load, native, reversi, shared};

static MACHINES: LazyLock<[Both<Reversi>; 2]> =
    LazyLock::new(|| [Model::Spectrum128, Model::Plus2A].map(load));

#[test]
fn golden_moves_of_the_128k_are_unchanged() {
    assert_golden(&MACHINES[0], "tests/reversi_engine/golden-128.txt");
}

#[test]
fn every_model_agrees_and_keeps_the_caps() {
    let mut cases = hard_cases(0..=1);
    cases.extend(hard_cases(11..=11));
    let first = Question::new(Positions::new(3).from_game(50), Task::Think, 11);
    cases.push(Case::Game(first));
    for both in &*MACHINES {
        let quick = both.check_quickly(300, 5, 0, &|| {});
        let failures = [both.check(&cases, 0, &|| {}).failures, quick.failures];
        let failures = Vec::from_iter(failures.iter().flatten().map(ToString::to_string));
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}

#[test]
#[ignore = "emulates an hour"]
fn the_slowest_model_keeps_the_longer_caps() {
    let cases = Vec::from_iter(hard_cases(5..=5).into_iter().chain(hard_cases(13..=14)));
    assert_agree(&MACHINES[1], &cases);
}

#[test]
#[ignore = "emulates an hour"]
fn a_hunt_finds_no_position_that_breaks_a_cap_of_the_128k() {
    assert_hunts_keep_the_caps(&MACHINES[1]);
}

#[test]
#[ignore = "emulates two hours"]
fn the_deepest_search_of_the_128k_keeps_within_its_stack() {
    const PAINT: u8 = 0xA7;
    /// For the game's own stack, and for its hook.
    const LEFT_OVER: usize = 200;

    let mut engine = MACHINES[0].z80.clone();
    let program = engine.program().unwrap();
    program.write("stack_bottom", &[PAINT; 1000]).unwrap();
    let question = Question::new(Positions::new(2).from_game(31), Task::Think, 9);
    assert_eq!(engine.ask(&question).unwrap().0.report.depth, 24);
    let stack = engine.program().unwrap().bytes("stack_bottom", 1000);
    let unused = stack.unwrap().iter().position(|&byte| byte != PAINT);
    println!("{unused:?} bytes unused");
    assert!(unused > Some(LEFT_OVER));
}

#[test]
fn the_128k_has_weights_of_its_own_and_the_same_rules() {
    for empties in [42, 26] {
        let question = Question::new(Positions::new(4).from_game(empties), Task::Think, 12);
        assert_ne!(MACHINES[0].native().ask(&question), native().ask(&question));
    }
    let out = reversi(&["perft", "5", "--machine", "plus3"]).succeeded();
    assert_eq!(out, "1396\n");
}

#[test]
fn both_solvers_find_the_same_scores() {
    let mut positions = Positions::new(6);
    for empties in (1..=12).cycle().take(120) {
        let position = positions.from_game(empties);
        for task in [Task::Solve, Task::ScoreMoves] {
            let question = Question::new(position, task, 7);
            let [large, small] =
                [MACHINES[0].native(), native()].map(|mut engine| engine.ask(&question).unwrap().0);
            assert_eq!(
                (large.report.score, large.scores),
                (small.report.score, small.scores),
                "{position}"
            );
        }
    }
}

#[test]
fn a_solved_line_is_played_out_at_once_and_keeps_its_score() {
    let mut positions = Positions::new(7);
    let mut recalled = 0;
    for _ in 0..20 {
        let (mut engine, mut position) = (MACHINES[0].native(), positions.from_game(13));
        while !position.is_over() {
            let report = engine
                .ask(&Question::new(position, Task::Think, 6))
                .unwrap()
                .0
                .report;
            let after = position.play(report.choice.unwrap()).unwrap();
            if report.verdict == Verdict::Exact && report.nodes == 0 {
                let truth = native()
                    .ask(&Question::new(after, Task::Solve, 0))
                    .unwrap()
                    .0;
                assert_eq!(report.score, -truth.report.score, "{position}");
                recalled += 1;
            }
            position = after;
        }
    }
    assert!(recalled >= 60, "{recalled}");
}

#[test]
fn the_large_book_goes_on_where_the_small_one_ends_within_the_shortest_cap() {
    let mut cases = Vec::new();
    for seed in 1..=6 {
        let plies_in_book = |mut engine: Engine, cases: &mut Vec<_>| {
            let mut question = Question::new(Position::start(), Task::Think, 11);
            (question.settings.book, question.settings.seed) = (true, seed * 4099);
            (0..).find(|_| {
                cases.push(Case::Position(question));
                let report = engine.ask(&question).unwrap().0.report;
                question.position = question.position.play(report.choice.unwrap()).unwrap();
                report.verdict != Verdict::Book
            })
        };
        assert!(
            plies_in_book(MACHINES[0].native(), &mut cases)
                > plies_in_book(native(), &mut Vec::new())
        );
    }
    let failures = MACHINES[1].check(&cases, 0, &|| {}).failures;
    assert!(failures.is_empty(), "{}", failures[0]);
}

#[test]
fn a_paused_search_gets_its_weights_back() {
    let question = Question::new(Positions::new(12).from_game(36), Task::Think, 12);
    let mut ranking = Question::new(question.position, Task::Think, 1);
    ranking.settings.analyse = true;
    let likeliest = MACHINES[1].native().ask(&ranking).unwrap().0.report.choice;
    let position = question.position.play(likeliest.unwrap()).unwrap();
    let after = Question {
        position,
        ..question
    };
    for seconds in [3, 8] {
        let mut engine = MACHINES[1].z80.clone();
        ponder(engine.program().unwrap(), &question, seconds * 3_546_900).unwrap();
        let (answer, tstates) = engine.ask(&after).unwrap();
        assert_eq!(answer, MACHINES[1].native().ask(&after).unwrap().0);
        assert!(tstates + 3_000_000 < MACHINES[1].z80.clone().ask(&after).unwrap().1);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_large_book_follows_tournament_games_further() {
    let text = fs::read_to_string(shared("tournament-games.txt")).unwrap();
    let [small, large] = [native(), MACHINES[0].native()].map(|engine| {
        let Engine::Native(engine) = engine else {
            unreachable!()
        };
        let plies = |line: &str| {
            let moves = line.split(' ').next().unwrap();
            let game = Game::from_transcript(Position::start(), moves).unwrap();
            let is_answered = |turn: &&(Position, _)| !engine.book_moves(&turn.0).is_empty();
            game.turns().iter().take_while(is_answered).count()
        };
        text.lines().map(plies).sum::<usize>() as f64 / text.lines().count() as f64
    });
    println!("mean plies in the book: {small:.1} on the 48K, {large:.1} on the 128K");
    assert!(large > small + 2.0);
}
