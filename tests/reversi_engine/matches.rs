//! `zxkit reversi match`.

use std::fs;

use zxkit_reversi::{Colour, Game, Position};

use crate::support::{BEFORE_A_PASS, Run, Scratch, ZXKIT, reversi, shared};

fn native_match(first: &str, second: &str, games: &str, more: &[&str]) -> Run {
    reversi(
        &[
            &[
                "match", first, second, "--engine", "native", "--games", games,
            ],
            more,
        ]
        .concat(),
    )
}

/// The first player's score in percent.
fn score(run: Run) -> f64 {
    let out = run.succeeded();
    let line = out
        .lines()
        .find(|line| line.starts_with("score: "))
        .unwrap();
    let (_, rest) = line.split_once(", ").unwrap();
    rest.split('%').next().unwrap().parse().unwrap()
}

#[test]
fn the_score_is_that_of_the_saved_games_on_any_number_of_threads() {
    let play = |threads| {
        let saved = Scratch::new("");
        let out = native_match(
            "random",
            "0",
            "30",
            &["--threads", threads, "--save", saved.path()],
        )
        .succeeded();
        (out, fs::read_to_string(saved.path()).unwrap())
    };
    let (out, saved) = play("3");
    assert_eq!(play("1"), (out.clone(), saved.clone()));

    let games = Game::list_from_transcripts(Position::start(), &saved).unwrap();
    let colours = [Colour::Black, Colour::White].into_iter().cycle();
    let results: Vec<_> = (games.iter().zip(colours))
        .map(|(game, colour)| game.position().final_score(colour).signum())
        .collect();
    let [wins, draws, losses] = [1, 0, -1].map(|r| results.iter().filter(|&&x| x == r).count());
    assert_eq!(games.len(), 30);
    assert!(games.iter().all(|game| game.position().is_over()));
    assert!(
        games
            .chunks(2)
            .all(|pair| pair[0].turns()[..8] == pair[1].turns()[..8])
    );
    assert!(
        out.contains(&format!("score: +{wins} ={draws} -{losses}, ")),
        "{out}"
    );
    assert!(out.contains("95% confidence interval"), "{out}");
}

#[test]
fn a_level_plays_alike_natively_on_the_z80_and_over_gtp() {
    let openings = Scratch::new(format!(
        "# with a pass\r\n{}\r\n",
        BEFORE_A_PASS.to_uppercase()
    ));
    let over_gtp = format!("'{ZXKIT}' reversi gtp --level 1 --engine native");
    let play = |player| {
        let saved = Scratch::new("");
        let more = ["--openings", openings.path(), "--save", saved.path()];
        let out = native_match(player, "random", "2", &more).succeeded();
        let text = fs::read_to_string(saved.path()).unwrap();
        (
            Game::list_from_transcripts(Position::start(), &text).unwrap(),
            out,
        )
    };
    let (native, z80, gtp) = (play("1"), play("1:z80"), play(&over_gtp));
    assert!(native.0[1].to_string().starts_with(BEFORE_A_PASS));
    assert_eq!(native.0, z80.0);
    assert_eq!(native.0, gtp.0);
    assert!(
        z80.1.contains("emulated time a move, level 1: median"),
        "{}",
        z80.1
    );
    assert!(!native.1.contains("emulated"), "{}", native.1);
}

#[test]
fn repeated_games_are_pointed_out() {
    let run = native_match("1", "1", "6", &["--opening-moves", "0"]);
    assert!(run.err.contains("4 of the games repeat others"), "{run:?}");
    assert_eq!(score(run), 50.0);
}

#[test]
fn bad_players_and_openings_are_named() {
    reversi(&["match", "11", "random"]).failed(2, "levels run from 0 to 10");
    native_match("0", "no-such-engine --gtp", "2", &[])
        .failed(1, "`no-such-engine --gtp` cannot be started");
    let unsaved = native_match("0", "1", "2", &["--save", "missing/games.txt"]);
    unsaved.failed(1, "there is no folder missing");
    assert_eq!(unsaved.out, "");
    let openings = Scratch::new("f5d6\nf5f5\n");
    native_match("0", "1", "2", &["--openings", openings.path()])
        .failed(1, "line 2, column 3: move 2, f5 by white");
}

#[test]
fn a_sequential_test_stops_at_its_verdict_on_any_number_of_threads() {
    let test = |first, second, threads| {
        native_match(
            first,
            second,
            "1000",
            &["--sprt", "0,50", "--threads", threads],
        )
    };
    let out = test("2", "1", "1").succeeded();
    assert_eq!(test("2", "1", "3").succeeded(), out);
    assert!(
        out.contains("\nElo: +") && !out.contains("1000 games"),
        "{out}"
    );
    assert!(
        out.contains("SPRT: passed: +50 Elo rather than +0"),
        "{out}"
    );
    let failed = test("1", "2", "2");
    assert!(failed.status == Some(1) && failed.out.contains("SPRT: failed"));
}

#[test]
fn the_openings_are_not_replaced_by_the_saved_games() {
    let file = Scratch::new("Our openings\nf5d6\n");
    let run = native_match(
        "0",
        "1",
        "2",
        &["--openings", file.path(), "--save", file.path()],
    );
    run.failed(1, "cannot write");
    assert_eq!(run.out, "");
}

/// The opponent resigns twice, and in the third game interrupts the match and falls silent.
#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_games_each_on_one_line() {
    use std::os::unix::process::ExitStatusExt;

    let script = "sh -c 'n=0\nwhile read -r command rest; do\n\
        if [ $command != genmove ]; then echo =; elif [ $((n += 1)) -lt 3 ]; then echo = resign\n\
        else kill -INT $PPID; fi; done'";
    let saved = Scratch::new("");
    let output = std::process::Command::new(ZXKIT)
        .args(["reversi", "match", "0:native", script, "--threads", "1"])
        .args(["--save", saved.path()])
        .output()
        .unwrap();
    assert_eq!(output.status.signal(), Some(2), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("\nscore: +2 =0 -0"));
    assert_eq!(fs::read_to_string(saved.path()).unwrap().lines().count(), 2);
}

/// Plays against a shell script that accepts every command but `genmove`.
#[cfg(unix)]
fn against_script(on_genmove: &str, games: &str) -> Run {
    let script = Scratch::new(format!(
        "echo A banner\nwhile read -r command rest; do\n\
         if [ $command = genmove ]; then {on_genmove}; else printf '=\\n\\n'; fi\ndone\n"
    ));
    native_match(
        "0",
        &format!("sh '{}'", script.path()),
        games,
        &["--timeout", "2"],
    )
}

#[test]
#[cfg(unix)]
fn an_opponent_that_dies_or_cheats_gets_a_clear_message() {
    let died = against_script("echo out of memory >&2; exit 3", "100");
    died.failed(
        1,
        "died before answering `genmove white` (exit status: 3; it said \"out of memory\")",
    );
    died.failed(1, "only 0 of the 100 games were finished");
    against_script("printf '= d4\\n\\n'", "1").failed(1, "which is illegal: the square is taken");
    against_script("printf '= pass\\n\\n'", "1").failed(1, "may not pass");
    against_script("printf '= hello\\n\\n'", "1").failed(1, "\"hello\", which is not a move");
    against_script("printf '? busy\\n\\n'", "1").failed(1, "refused `genmove white`: busy");
    assert_eq!(score(against_script("printf '= resign\\n\\n'", "2")), 100.0);
}

#[test]
#[cfg(unix)]
fn players_are_restarted_until_three_games_are_abandoned() {
    let script = "sh -c 'while read -r command rest; do if [ $command != genmove ]; then echo =; \
        elif [ $rest = black ]; then exit; else echo = resign; fi; done'";
    let run = native_match("0", script, "20", &["--threads", "1"]);
    run.failed(1, "game 6 was abandoned");
    run.failed(1, "only 3 of the 20 games were finished");
}

#[test]
#[cfg(unix)]
fn an_opponent_that_hangs_loses_only_that_game_from_the_match() {
    let run = against_script(
        "[ $rest = white ] && exec sleep 60; printf '= resign\\n\\n'",
        "2",
    );
    run.failed(1, "game 1 was abandoned");
    run.failed(1, "did not answer `genmove white` within 2 s");
    assert!(run.out.contains("score: +1 =0 -0"), "{run:?}");
}

fn against_grhino(level: &str, depth: u8, games: &str) -> f64 {
    let grhino = format!("gtp-rhino -b 0 -r 0 -m {depth} -e 12 -w 12");
    let more = ["--no-book", "--openings", &shared("openings.txt")];
    score(native_match(level, &grhino, games, &more))
}

#[test]
#[ignore = "needs GRhino and ../shared"]
fn level_5_scores_85_percent_against_grhino_at_depth_4() {
    let score = against_grhino("5", 4, "200");
    assert!(score >= 85.0, "{score}%");
}

#[test]
#[ignore = "needs GRhino and ../shared"]
fn level_0_suits_a_beginner() {
    let against_grhino = against_grhino("0", 1, "400");
    let against_random = score(native_match("0", "random", "400", &["--no-book"]));
    assert!(
        against_grhino < 35.0 && against_random >= 70.0,
        "{against_grhino}%, {against_random}%"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn levels_1_to_5_each_score_60_percent_against_the_level_below() {
    let more = ["--no-book", "--openings", &shared("openings.txt")];
    for (level, games) in [(1, "400"), (2, "400"), (3, "400"), (4, "100"), (5, "160")] {
        let (upper, lower) = (level.to_string(), (level - 1).to_string());
        let score = score(native_match(&upper, &lower, games, &more));
        assert!(score >= 60.0, "level {level}: {score}%");
    }
}
