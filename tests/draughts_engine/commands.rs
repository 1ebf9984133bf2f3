//! `zxkit draughts` as people use it.

use std::fs;

use crate::support::run;

#[test]
fn move_prints_the_same_line_from_either_engine() {
    let ask = |engine| {
        run(
            0,
            &[
                "move",
                "--fen",
                "b:w14,23,32:b9,1",
                "--level",
                "2",
                "--engine",
                engine,
            ],
        )
    };
    assert_eq!(ask("native"), "9x18x27 0 0 0\n");
    let line = ask("z80");
    let tstates = line.trim_end().strip_prefix("9x18x27 0 0 ").unwrap();
    assert!(tstates.parse::<u32>().unwrap() > 0);
}

#[test]
fn perft_and_moves_take_a_position() {
    assert!(run(0, &["perft", "8", "--engine", "native"]).ends_with(" 845931\n"));
    let ring = ["--fen", "[FEN \"B:W14,15,22,23:BK10\"]"];
    assert!(run(0, &[&["perft", "1"][..], &ring].concat()).ends_with(" 2\n"));
    let listed = run(0, &[&["moves", "--engine", "native"][..], &ring].concat());
    assert_eq!(
        listed,
        "B:W14,15,22,23:BK10 10x17x26x19x10 10x19x26x17x10\n"
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (status, arguments, message) in [
        (
            1,
            "move --level 1 --fen B:W33:B1",
            "bad FEN `B:W33:B1`: `33` is not a square",
        ),
        (1, "perft 1 --fen nonsense", "like B:W21-32:B1-12"),
        (
            1,
            "move --level 1 --engine native --fen B:W32:B28",
            "Red has no move",
        ),
        (
            1,
            "move --level 1 --moves 11-15,15-19",
            "half move 2: `15-19` is not a legal move",
        ),
        (
            1,
            "move --level 1 --offence 11-15",
            "there is no jump to miss",
        ),
        (
            1,
            "move --level 1 --fen B:W14:B9 --offence 9x18",
            "unfinished jumps: 9-13",
        ),
        (1, "perft 11", "use --engine native"),
        (1, "verify --fen B:W21:B1", "needs --level"),
        (
            1,
            "train --out no/such/folder",
            "there is no folder no/such/folder",
        ),
        (
            1,
            "match random no-such-program",
            "`no-such-program` cannot be started",
        ),
        (1, "moves --moves -", "standard input holds no games"),
        (1, "moves --moves none.pdn", "cannot read none.pdn"),
        (
            1,
            "moves --moves 9-13 --game 2",
            "has no game 2: it holds 1",
        ),
        (1, "match 8 8 --save no/m.txt", "there is no folder no"),
        (2, "move --level 9", "1..=8"),
        (2, "match 0 1", "levels run from 1 to 8"),
        (2, "match 1 material", "material:DEPTH"),
    ] {
        let error = run(status, &arguments.split(' ').collect::<Vec<_>>());
        assert!(error.contains(message), "{arguments}: {error}");
    }
}

#[test]
fn verify_runs_one_position_again() {
    let arguments = [
        "verify",
        "--fen",
        "B:W14,29,30:B4,9",
        "--level",
        "2",
        "--offence",
        "4-8",
    ];
    assert!(run(0, &arguments).ends_with("searches that agree: 1, failures: 0\n"));
}

#[test]
fn a_match_is_the_same_on_either_engine_and_is_saved_as_pdn() {
    let folder = tempfile::tempdir().unwrap();
    let saved = ["z80", "native"].map(|engine| {
        let path = folder.path().join(engine);
        let options = [
            "--games",
            "2",
            "--vary",
            "--engine",
            engine,
            "--save",
            path.to_str().unwrap(),
        ];
        assert!(
            run(0, &[&["match", "2", "1"][..], &options].concat())
                .contains("level 2 against level 1: +")
        );
        fs::read_to_string(path).unwrap()
    });
    assert_eq!(saved[0], saved[1]);
    assert_eq!(saved[0].matches("[White \"level 2\"]").count(), 1);

    // The file reads back, by its name or as its text.
    let path = folder.path().join("native");
    let last = |moves, game| {
        run(
            0,
            &[
                "moves", "--engine", "native", "--moves", moves, "--game", game,
            ],
        )
    };
    let records = zxkit_draughts::read_pdn(zxkit_draughts::Position::start(), &saved[0]);
    for (record, number) in records.zip(["1", "2"]) {
        let position = record.unwrap().game().position().to_string();
        assert!(last(path.to_str().unwrap(), number).starts_with(&position));
        assert!(last(&saved[0], number).starts_with(&position));
    }
}

#[cfg(unix)]
#[test]
fn an_outside_program_plays_and_its_faults_are_named() {
    let zxkit = env!("CARGO_BIN_EXE_zxkit");
    let script = format!(
        "while read fen; do \"{zxkit}\" draughts move --engine native --level 1 --fen $fen; done"
    );
    let report = run(
        0,
        &[
            "match",
            "3:native",
            &format!("sh -c '{script}'"),
            "--games",
            "1",
        ],
    );
    assert!(report.contains(": +1 =0 -0"), "{report}");
    for (program, fault) in [
        (
            "sh -c 'while read fen; do echo 1-32; done'",
            "`1-32` is not a legal move",
        ),
        ("sh -c 'echo oops >&2'", "died before answering"),
        ("sh -c 'while read fen; do :; done'", "within 1 s"),
    ] {
        let error = run(
            1,
            &["match", "random", program, "--games", "1", "--timeout", "1"],
        );
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
#[ignore = "takes about a minute"]
fn training_reproduces_the_committed_weights_and_book() {
    let folder = tempfile::tempdir().unwrap();
    run(0, &["train", "--out", folder.path().to_str().unwrap()]);
    let committed = include_bytes!("../../z80src/draughts/data/weights.bin");
    assert!(fs::read(folder.path().join("weights.bin")).unwrap() == committed);
    let committed = include_bytes!("../../z80src/draughts/data/book.bin");
    assert!(fs::read(folder.path().join("book.bin")).unwrap() == committed);
}
