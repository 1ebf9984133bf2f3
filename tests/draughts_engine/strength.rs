//! The published figures. Matches are played by the native engine, which stands for the Z80's.

use crate::support::run;

/// The number that comes just before some text.
fn number_before(text: &str, end: &str) -> f64 {
    let before = &text[..text.find(end).expect(text)];
    before.rsplit(' ').next().unwrap().parse().expect(text)
}

fn score(first: &str, second: &str, games: &str) -> f64 {
    number_before(
        &run(
            0,
            &[
                "match", first, second, "--games", games, "--engine", "native",
            ],
        ),
        "% (",
    )
}

#[test]
fn level_1_beats_random_moves_but_not_a_player_who_looks_ahead() {
    assert!(score("1", "random", "100") > 90.0);
    assert!(score("1", "material:4", "100") < 40.0);
}

#[test]
fn the_low_levels_climb_by_steps_that_are_not_too_steep() {
    for (level, below) in [("2", "1"), ("3", "2")] {
        let score = score(level, below, "400");
        assert!((80.0..=94.0).contains(&score), "level {level}: {score}");
    }
    assert!(score("4", "3", "30") > 60.0);
}

#[test]
fn the_z80_searches_1500_nodes_a_second() {
    let report = run(0, &["bench", "--positions", "2"]);
    assert!(
        number_before(&report, " nodes per emulated second") >= 1500.0,
        "{report}"
    );
}

#[test]
#[ignore = "takes about half a minute"]
fn level_6_beats_material_at_depth_8() {
    assert!(score("6", "material:8", "50") >= 75.0);
}

#[test]
#[ignore = "takes about half a minute"]
fn level_6_wins_won_endings() {
    let report = run(0, &["technique", "--engine", "native"]);
    let (_, harder) = report.split_once("3 kings").unwrap();
    assert!(
        report.starts_with("2 kings against 1: won 50 of 50"),
        "{report}"
    );
    assert!(number_before(harder, " of 50") == 50.0, "{report}");
}
