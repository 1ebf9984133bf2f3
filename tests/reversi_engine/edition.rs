//! The 128K edition's engine, on each kind of machine. The +2 and +3 have these two's timings.

use std::sync::LazyLock;

use zxkit_arena::lockstep::{Both, Case};
use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Question, Reversi, Task, ponder};
use zxkit_spectrum::Model;

use crate::caps::hard_cases;
use crate::golden::assert_golden;
use crate::support::{load, native, reversi};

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
fn only_full_strength_before_the_ending_differs_from_the_48k() {
    let differs = |empties, level| {
        let question = Question::new(Positions::new(4).from_game(empties), Task::Think, level);
        MACHINES[0].native().ask(&question) != native().ask(&question)
    };
    assert!(differs(42, 12) && differs(27, 12) && !differs(26, 12) && !differs(42, 4));
    let out = reversi(&["perft", "5", "--machine", "plus3"]).succeeded();
    assert_eq!(out, "1396\n");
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
