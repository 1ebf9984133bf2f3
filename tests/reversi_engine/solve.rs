//! `zxkit reversi solve`, `bench`, `loss` and `train`.

use std::fs;

use zxkit_arena::reversi::positions::Positions;
use zxkit_reversi::engine::{FILES, Tables};
use zxkit_reversi::train::Trained;
use zxkit_reversi::{Game, Position};

use crate::support::{Scratch, WIPE_OUT, in_project, reversi};
use crate::truth::minimax;

/// White must pass; black then takes h8, flipping g8 for a full board.
const LAST_SQUARE: &str = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO-";

#[test]
fn both_engines_print_one_line_a_position_in_order() {
    let mut supply = Positions::new(5);
    let positions = [8, 3, 7, 2].map(|empties| supply.from_game(empties));
    let over = Game::from_transcript(Position::start(), WIPE_OUT)
        .unwrap()
        .position();
    let text: String = positions
        .iter()
        .map(|position| format!("{position};\n"))
        .collect();
    let file = Scratch::new(format!(
        "{text}{LAST_SQUARE} X; H8:+64;\n{LAST_SQUARE} O; PS:-64;\n{over}\n"
    ));

    let on_z80 = reversi(&["solve", file.path()]).succeeded();
    let natively = reversi(&["solve", file.path(), "--engine", "native"]).succeeded();
    let lines: Vec<Vec<_>> = on_z80
        .lines()
        .map(|line| line.split(' ').collect())
        .collect();
    assert_eq!((lines.len(), natively.lines().count()), (7, 7));
    for (words, position) in lines.iter().zip(&positions) {
        assert_eq!(words[1].parse(), Ok(minimax(position)));
    }
    let last: Vec<_> = lines[4..]
        .iter()
        .map(|words| words[..2].join(" "))
        .collect();
    assert_eq!(last, ["H8 +64", "PS -64", "-- -64"]);
    for (words, native) in lines.iter().zip(natively.lines()) {
        assert_eq!(format!("{} 0", words[..3].join(" ")), native);
        assert!(words[3].parse::<u64>().unwrap() > 0);
    }
}

#[test]
fn bad_files_and_wrong_scores_are_named() {
    for (text, message) in [
        (
            format!("\n{LAST_SQUARE} X; H8:+62;"),
            "line 2: found H8 +64, but the file says H8 +62",
        ),
        (
            format!("A title\n{LAST_SQUARE} X; +62;"),
            "line 2: found H8 +64, but the file says +62",
        ),
        (
            format!("{LAST_SQUARE} X\n{LAST_SQUARE}"),
            "line 2: the 64 squares must be followed",
        ),
        (
            Position::start().to_string(),
            "line 1: 60 empty squares are too many",
        ),
        ("% nothing\n".to_owned(), "holds no positions"),
    ] {
        let file = Scratch::new(text);
        let run = reversi(&["solve", file.path(), "--engine", "native"]);
        run.failed(1, message);
        run.failed(1, file.path());
    }
    reversi(&["solve", "missing.obf"]).failed(1, "cannot read missing.obf");
}

/// The figure on the line of `bench` that starts with `part`.
fn speed(out: &str, part: &str) -> u32 {
    let rest = out
        .lines()
        .find_map(|line| line.strip_prefix(part))
        .unwrap();
    rest.strip_suffix(" nodes per emulated second")
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn bench_profiles_both_parts() {
    let arguments = [
        "bench",
        "--positions",
        "2",
        "--level",
        "2",
        "--empties",
        "8",
        "--profile",
    ];
    let out = reversi(&arguments).succeeded();
    assert!(speed(&out, "midgame: ") > 0 && speed(&out, "endgame: ") > 0);
    assert_eq!(out.matches("routine").count(), 2, "{out}");
}

#[test]
fn train_writes_usable_tables_that_depend_on_the_seed_alone() {
    let folder = tempfile::tempdir().unwrap();
    let train = |seed: &str, name: &str| {
        let out = folder.path().join(name);
        let arguments = [
            "train",
            "--games",
            "40",
            "--seed",
            seed,
            "--out",
            out.to_str().unwrap(),
        ];
        reversi(&arguments).succeeded();
        FILES.map(|file| fs::read(out.join(file)).unwrap())
    };
    let first = train("1", "first");
    assert!(Tables::from_bytes(&first[0], &first[1]).is_ok());
    assert!(first == train("1", "again"));
    assert!(first != train("2", "other"));
}

/// A whole run takes many minutes, so a small one stands for it.
#[test]
fn the_committed_tables_come_from_todays_training() {
    let read = |name| fs::read(in_project("z80src/reversi/data").join(name)).unwrap();
    assert_eq!(
        Trained(FILES.map(read)).record(),
        String::from_utf8(read("training.txt")).unwrap(),
        "training or a table has changed: run `zxkit reversi train`"
    );
}

#[test]
#[ignore = "emulates a quarter of an hour"]
fn the_z80_reaches_its_speeds() {
    let out = reversi(&["bench"]).succeeded();
    assert!(
        speed(&out, "midgame: ") >= 800 && speed(&out, "endgame: ") >= 2000,
        "{out}"
    );
}
