//! Golden moves, on the bytes of the tape, and proof that they catch a one-byte fault.
//!
//! To renew the answers in `golden.txt` after changing the engine on purpose:
//! `ZXKIT_RENEW=1 cargo test --test reversi_engine golden_moves`

use std::{env, fs};

use rayon::prelude::*;
use zxkit_arena::lockstep::{Both, Case};
use zxkit_arena::reversi::{Engine, Question, Reversi};

use crate::support::{both, in_project, z80};

const FILE: &str = "tests/reversi_engine/golden.txt";
const ARROW: &str = " => ";

fn text(file: &str) -> String {
    fs::read_to_string(in_project(file)).unwrap()
}

/// Each question with its expected answer, which a newly added line lacks.
fn goldens(file: &str) -> Vec<(Question, String)> {
    let read = |line: &str| {
        let (question, answer) = line.split_once(ARROW).unwrap_or((line, ""));
        (question.parse().unwrap(), answer.to_owned())
    };
    let text = text(file);
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .map(read)
        .collect()
}

/// What is wrong with the engine's answer, if anything.
fn difference(engine: &Engine, (question, expected): &(Question, String)) -> Option<String> {
    let found = match engine.clone().ask(question) {
        Ok((answer, _)) => answer.to_string(),
        Err(error) => error.to_string(),
    };
    (found != *expected).then(|| format!("{question}\n  expected: {expected}\n  found:    {found}"))
}

/// Records only answers that both engines give.
fn renew(both: &Both<Reversi>, file: &str) {
    let cases: Vec<_> = goldens(file)
        .into_iter()
        .map(|(question, _)| Case::Position(question))
        .collect();
    let old = text(file);
    let comments = old.lines().filter(|line| line.starts_with('#'));
    let mut lines: Vec<_> = comments.map(str::to_owned).collect();
    let summary = both.check(&cases, 0, &|| {});
    assert!(summary.failures.is_empty(), "{}", summary.failures[0]);
    for agreement in summary.agreements {
        lines.push(format!("{}{ARROW}{}", agreement.question, agreement.answer));
    }
    fs::write(in_project(file), lines.join("\n") + "\n").unwrap();
}

#[test]
fn golden_moves_are_unchanged() {
    assert_golden(both(), FILE);
    let levels = Vec::from_iter(goldens(FILE).iter().map(|golden| golden.0.settings.level));
    assert!((0..=6).all(|level| levels.contains(&level)));
}

pub fn assert_golden(both: &Both<Reversi>, file: &str) {
    if env::var_os("ZXKIT_RENEW").is_some() {
        renew(both, file);
    }
    let (engine, goldens) = (both.z80.clone(), goldens(file));
    assert!(goldens.len() >= 10);
    let differences: Vec<_> = goldens
        .par_iter()
        .filter_map(|golden| difference(&engine, golden))
        .collect();
    assert!(
        differences.is_empty(),
        "{}\nIf the change is meant: ZXKIT_RENEW=1 cargo test --test reversi_engine golden_moves",
        differences.join("\n")
    );
}

/// Replaces the first byte of `code`, where that first occurs after a label. Then looks for a
/// golden move that the sound engine gets right, and the faulty one wrong without crashing.
fn assert_caught(label: &str, code: &[u8], faulty_byte: u8) {
    let (sound, mut faulty) = (z80(), z80());
    let program = faulty.program().unwrap();
    let nearby = program.bytes(label, 48).unwrap();
    let offset = nearby.windows(code.len()).position(|bytes| bytes == code);
    let offset = offset.unwrap_or_else(|| panic!("{code:02X?} is no longer at {label}"));
    program.poke(program.address(label).unwrap() + offset as u16, faulty_byte);

    let caught = goldens(FILE).iter().any(|golden| {
        let answer = faulty.clone().ask(&golden.0);
        answer.is_ok_and(|(answer, _)| answer.to_string() != golden.1)
            && difference(&sound, golden).is_none()
    });
    assert!(caught, "no golden move notices the fault at {label}");
}

const NOP: u8 = 0x00;

#[test]
fn a_fault_in_the_flip_is_caught() {
    // ld (hl),a : push hl. Near a1, the discs to the right of a move stay as they were.
    assert_caught("flip_rays_0", &[0x77, 0xE5], NOP);
}

#[test]
fn a_fault_in_the_evaluation_is_caught() {
    // rra. One sum is not halved.
    assert_caught("evaluate_halve", &[0x1F], NOP);
}

#[test]
fn a_fault_in_the_cut_off_is_caught() {
    // cp c : jp c becomes or c : jp c, which cuts off after every move.
    assert_caught("search_list.no_better", &[0xB9, 0xDA], 0xB1);
}
