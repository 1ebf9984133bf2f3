//! `zxkit reversi loss`, with the reference engine and with outside programs as its judge.

use crate::support::reversi;

#[test]
fn a_higher_level_loses_fewer_discs() {
    let arguments = "loss 0 2 5s 5s --engine native --positions 40 --depth 9";
    let out = reversi(&Vec::from_iter(arguments.split(' '))).succeeded();
    let loss = |line: &str| line.split_whitespace().nth(1).unwrap().parse().unwrap();
    let losses: Vec<f64> = out.lines().skip(2).map(loss).collect();
    assert!(
        losses[0] > 2.0 * losses[1] && losses[1] > losses[2] && losses[2] > 0.0,
        "{out}"
    );
    assert!(out.ends_with(" 0.00 ± 0.00\n"), "{out}");
}

#[cfg(unix)]
mod outside {
    use std::time::Duration;

    use zxkit_arena::matches::Program;
    use zxkit_arena::reversi::judge::{Judge, Opinion};
    use zxkit_reversi::{Game, Move, Position};

    use crate::support::{BEFORE_A_PASS, Run, Scratch, WIPE_OUT, reversi};

    /// A shell script that answers `go` as given. It has the last depth in `$depth`.
    fn script(on_go: &str) -> Scratch {
        Scratch::new(format!(
            "echo status A banner\nwhile read -r command kind rest; do\n\
             if [ \"$kind\" = depth ]; then depth=$rest; fi\n\
             if [ $command = go ]; then {on_go}; fi\ndone\n"
        ))
    }

    fn opinion(on_go: &str, moves: &str) -> Opinion {
        let script = script(on_go);
        let program = Program {
            command: vec!["sh".to_owned(), script.path().to_owned()],
            patience: Duration::from_secs(60),
        };
        let game = Game::from_transcript(Position::start(), moves).unwrap();
        let mut judge = Judge::outside(&program).unwrap();
        judge.ask(&game.position(), 7).unwrap()
    }

    fn judged_by(command: &str) -> Run {
        let arguments = "loss 0 2 --engine native --positions 12 --depth 5 --threads 1 --judge";
        reversi(&Vec::from_iter(arguments.split(' ').chain([command])))
    }

    #[test]
    fn a_judge_is_told_the_depth_and_gives_a_move_and_its_score() {
        for reply in ["F5/-$depth.25/0.1", "f5 -$depth.25 0.1"] {
            let found = opinion(&format!("echo nodestats 5 0; echo === {reply}"), "");
            assert_eq!((found.choice, found.discs), ("f5".parse().ok(), -7.25));
        }
    }

    #[test]
    fn a_judge_is_asked_only_where_there_is_a_choice() {
        let found = opinion("echo === E3/4", BEFORE_A_PASS);
        assert_eq!((found.choice, found.discs), (Some(Move::Pass), -4.0));
        let found = opinion("exit 1", WIPE_OUT);
        assert_eq!((found.choice, found.discs), (None, -64.0));
    }

    #[test]
    fn a_judge_that_fails_gets_a_clear_message() {
        for (on_go, message) in [
            ("echo === D4/1.00", "\"D4/1.00\", which is not a legal move"),
            ("echo === F5", "not a legal move and its score"),
            ("echo no tables >&2; exit 3", "it said \"no tables\""),
        ] {
            let script = script(on_go);
            judged_by(&format!("sh '{}'", script.path())).failed(1, message);
        }
        judged_by("no-such-judge").failed(1, "no-such-judge");
        judged_by(" ").failed(2, "expected a command");
    }
}
