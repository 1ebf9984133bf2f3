//! Mangled sources and objects give a result or an error, never a panic.
//!
//! The seeds are fixed. `ZXKIT_FUZZ_ROUNDS` makes the slow test go on for longer.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use zxkit_z80_asm::{Diagnostics, Dialect, Image, Layout, MemoryFiles, Object, build, link};

use crate::cases::{self, Case};
use crate::disks::EVERY_DISK;
use crate::saving::EVERY_OUTPUT;
use crate::{DIALECTS, options};

const FRAGMENTS: &[&str] = &[
    "\n",
    "\n ",
    " ",
    ":",
    ",",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "'",
    "\"",
    "\\",
    "\\\n",
    ".",
    "..",
    "@",
    "!",
    "?",
    "#",
    "##",
    "$",
    "$$",
    "_",
    " _ ",
    "+",
    "-",
    "*",
    "/*",
    "*/",
    "=",
    "0",
    "-1",
    "65535",
    "65536",
    "0x7FFFFFFF",
    "0x80000000",
    "1b",
    "é",
    "\0",
    "\t",
    "ix",
    "af'",
];

fn mangle(random: &mut Rng, text: &mut Vec<u8>, donors: &[Vec<u8>]) {
    let donor = random.choice(donors).unwrap();
    let piece = |random: &mut Rng, parts: &dyn Fn(&u8) -> bool| {
        let pieces: Vec<&[u8]> = donor
            .split_inclusive(parts)
            .filter(|piece| !piece.trim_ascii().is_empty())
            .collect();
        random.choice(pieces).unwrap_or_default().to_vec()
    };
    let at = random.usize(..=text.len());
    let line_start = text[..at]
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |newline| newline + 1);
    let word_end = text[at..]
        .iter()
        .position(|byte| !byte.is_ascii_alphanumeric())
        .map_or(text.len(), |length| at + length);
    let (replaced, with) = match random.u8(..7) {
        0 => (at..text.len().min(at + random.usize(..12)), Vec::new()),
        1 => (at..at, vec![random.u8(..)]),
        2 => (
            at..at,
            random.choice(FRAGMENTS).unwrap().as_bytes().to_vec(),
        ),
        3 => (
            at..word_end,
            random.choice(FRAGMENTS).unwrap().as_bytes().to_vec(),
        ),
        4 => (at..word_end, piece(random, &u8::is_ascii_whitespace)),
        _ => (
            line_start..line_start,
            piece(random, &|&byte| byte == b'\n'),
        ),
    };
    text.splice(replaced, with);
}

/// Asks for every kind of output, and tells whether there was a program.
fn use_up(outcome: Result<Image, Diagnostics>) -> bool {
    let messages = outcome
        .as_ref()
        .map_or_else(|errors| errors, Image::warnings);
    assert!(
        messages
            .iter()
            .all(|message| message.to_json().starts_with('{'))
    );
    let Ok(image) = outcome else { return false };
    let _ = (
        image.binary(),
        image.listing_file(),
        image.map_file(),
        image.symbol_file(),
        image.lines(),
    );
    let _ = (
        image.tape("fuzz", image.entry()),
        image.snapshot(0),
        image.saved_files(&MemoryFiles::default(), None),
    );
    true
}

fn corpus() -> Vec<Case> {
    let saving = [EVERY_DISK, EVERY_OUTPUT].map(|source| {
        let mut case = Case::default();
        case.files = vec![("main.asm".into(), source.into())];
        case.objects = vec!["main.asm".into()];
        case
    });
    cases::all().into_iter().chain(saving).collect()
}

fn fuzz_sources(seed: u64, rounds: usize) {
    let (cases, mut random) = (corpus(), Rng::with_seed(seed));
    let donors: Vec<Vec<u8>> = cases
        .iter()
        .map(|case| case.files[0].1.clone().into())
        .collect();
    let mut accepted = 0;
    for _ in 0..rounds {
        let case = if random.u8(..10) == 0 {
            random.choice(&cases[cases.len() - 2..])
        } else {
            random.choice(&cases)
        }
        .unwrap();
        let (mut text, dialect) = (
            case.files[0].1.clone().into_bytes(),
            random.choice(DIALECTS).unwrap().1,
        );
        (0..random.u8(1..5)).for_each(|_| mangle(&mut random, &mut text, &donors));
        let mut files = case.memory_files();
        files.insert("main.asm", text.clone());
        let attempt = || {
            use_up(build(
                &case.objects,
                &files,
                &options(dialect),
                &Layout::default(),
            ))
        };
        let built = catch_unwind(AssertUnwindSafe(attempt))
            .unwrap_or_else(|_| panic!("{dialect:?}: {}", text.escape_ascii()));
        accepted += usize::from(built);
    }
    assert!(
        accepted > rounds / 20,
        "only {accepted} sources reached the outputs"
    );
}

/// Gives an object the checksum that its bytes now have.
fn reseal(object: &mut [u8]) {
    let (contents, sum) = object.split_last_chunk_mut::<4>().unwrap();
    *sum = contents
        .iter()
        .fold(0x811C_9DC5_u32, |sum, &byte| {
            (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        })
        .to_le_bytes();
}

fn fuzz_objects(seed: u64, rounds: usize) {
    let programs: Vec<Vec<Vec<u8>>> = corpus()
        .iter()
        .flat_map(|case| {
            [Dialect::Native, Dialect::Sjasmplus].map(|dialect| case.stored_objects(dialect))
        })
        .flatten()
        .collect();
    let (mut random, mut accepted) = (Rng::with_seed(seed), 0);
    for round in 0..rounds {
        let mut program = random.choice(&programs).unwrap().clone();
        let victim = &mut program[0];
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..victim.len());
            victim[at] = [
                0,
                1,
                2,
                0x7F,
                0x80,
                0xFF,
                victim[at].wrapping_add(1),
                random.u8(..),
            ][random.usize(..8)];
        }
        reseal(victim);
        let attempt = || {
            let objects: Result<Vec<Object>, _> = program
                .iter()
                .map(|bytes| Object::from_bytes(bytes))
                .collect();
            objects.is_ok_and(|objects| use_up(link(&objects, &Layout::default())))
        };
        accepted += usize::from(
            catch_unwind(AssertUnwindSafe(attempt))
                .unwrap_or_else(|_| panic!("seed {seed}, round {round}")),
        );
    }
    assert!(
        accepted > rounds / 20,
        "only {accepted} objects reached the outputs"
    );
}

#[test]
fn mangled_sources() {
    fuzz_sources(1, 4000);
}

#[test]
fn mangled_objects() {
    fuzz_objects(1, 3000);
}

#[test]
fn an_object_that_is_cut_or_changed_anywhere_is_refused() {
    let object = corpus()
        .last()
        .unwrap()
        .stored_objects(Dialect::Native)
        .unwrap()
        .remove(0);
    for at in 0..object.len() {
        let mut changed = object.clone();
        changed[at] ^= 0x10;
        assert!(
            Object::from_bytes(&changed).is_err() && Object::from_bytes(&object[..at]).is_err()
        );
    }
}

#[test]
#[ignore = "takes half a minute"]
fn many_more_of_each() {
    let rounds =
        std::env::var("ZXKIT_FUZZ_ROUNDS").map_or(30_000, |rounds| rounds.parse().unwrap());
    fuzz_sources(rounds as u64, rounds);
    fuzz_objects(rounds as u64, rounds / 2);
}
