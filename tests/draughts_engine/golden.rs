//! Golden moves on the bytes of the tape, and proof that they catch a one-byte fault.
//!
//! To renew `golden.txt` and `golden-128.txt` after changing the engine on purpose:
//! `ZXKIT_RENEW=1 cargo test --test draughts_engine golden_moves`

use std::fs;

use zxkit_arena::draughts::{Draughts, Engine, Question};
use zxkit_arena::lockstep::{Both, Case};
use zxkit_draughts::engine::Report;

use crate::support::{BOTH, game, question, z80};

const FILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/draughts_engine/golden.txt"
);
pub const FILE_128: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/draughts_engine/golden-128.txt"
);

fn question_of(line: &str) -> Option<Question> {
    let fields: Vec<&str> = line.split(['|', '=']).map(str::trim).collect();
    let [level, seed, fen, moves, offence, ..] = fields[..] else {
        return None;
    };
    let level = level.parse().ok()?;
    let mut found = question(game(fen, moves), level, offence);
    found.settings.seed = seed.parse().ok()?;
    Some(found)
}

/// A line of the file, with the engine's answer in place of its own.
fn answered(engine: &Engine, line: &str) -> Option<String> {
    let Some(question) = question_of(line) else {
        assert!(line.starts_with('#'), "cannot read {line}");
        return Some(line.to_owned());
    };
    let (
        Report {
            choice,
            score,
            depth,
            nodes,
        },
        _,
    ) = engine.clone().search(&question).ok()?;
    let asked = line.split('=').next()?.trim_end();
    Some(format!("{asked} => {choice} {score} {depth} {nodes}"))
}

#[test]
fn golden_moves_are_unchanged() {
    assert_golden(&BOTH, FILE);
}

pub fn assert_golden(both: &Both<Draughts>, file: &str) {
    let (engine, text) = (&both.z80, fs::read_to_string(file).unwrap());
    if std::env::var_os("ZXKIT_RENEW").is_some() {
        let cases = Vec::from_iter(text.lines().filter_map(question_of).map(Case::Position));
        if let Some(failure) = both.check(&cases, 0, &|| {}).failures.first() {
            panic!("{failure}");
        }
        let found = text.lines().map(|line| answered(engine, line).expect(line));
        return fs::write(file, String::from_iter(found.map(|line| line + "\n"))).unwrap();
    }
    assert!(text.lines().count() > 20);
    for expected in text.lines() {
        let found = answered(engine, expected).expect(expected);
        assert_eq!(found, expected, "see the top of {} to renew these", file!());
    }
}

/// Replaces the first byte of `code` where that first occurs after a label, and looks for a
/// golden move that then comes out wrong, without a crash.
fn assert_caught(label: &str, code: &[u8], faulty_byte: u8) {
    let mut faulty = z80();
    let program = faulty.program().unwrap();
    let nearby = program.bytes(label, 120).unwrap();
    let offset = nearby
        .windows(code.len())
        .position(|bytes| bytes == code)
        .expect(label);
    program.poke(program.address(label).unwrap() + offset as u16, faulty_byte);
    let text = fs::read_to_string(FILE).unwrap();
    let is_wrong =
        |engine: &Engine, line| answered(engine, line).is_some_and(|found| found != line);
    assert!(
        text.lines()
            .any(|line| is_wrong(&faulty, line) && !is_wrong(&z80(), line))
    );
}

#[test]
fn a_fault_in_a_capture_is_caught() {
    // add a,l : ld l,a becomes or l, so a piece taken is not worth what it should be.
    assert_caught("scout_hop", &[0x85, 0x6F], 0xB5);
}

#[test]
fn a_fault_in_the_evaluation_is_caught() {
    // sub (hl) becomes add a,(hl), so White's formation counts for Red.
    assert_caught("eval_formation", &[0x96, 0xD9], 0x86);
}

#[test]
fn a_fault_in_the_cut_off_is_caught() {
    // ret c becomes nop, so the killer never cuts off.
    assert_caught("scout_find_cutoff.killer", &[0xD8], 0x00);
}
