//! Undo and redo, and changing the level or the sides in the middle of a game.

use zxkit_reversi::{Colour, Game, Position};

use crate::passes::{black_is_stuck, white_is_stuck};
use crate::table::*;

/// The attribute of the move in a row and column of the list.
fn list_colour(table: &Table, row: usize, column: usize) -> u8 {
    table.attribute(180 + 40 * column, 64 + 8 * row)
}

#[test]
fn undo_takes_back_your_move_and_the_reply_and_redo_brings_both_again() {
    let mut table = Table::against(0);
    table.play("f5");
    let played = table.board();
    let highlight = list_colour(&table, 0, 1);
    table.keys("u");
    table.assert_position(&Position::start());
    assert_eq!(table.board().marked_disc, 0);
    assert_eq!(table.board().marked_empty, Position::start().legal_moves());
    assert_eq!(
        table.message(),
        "Type a square and ENTER, or steer and fire"
    );
    assert_eq!(table.report(), "");
    assert_ne!(list_colour(&table, 0, 1), highlight);

    table.keys("y");
    assert_eq!(table.board(), played);
    assert_eq!(list_colour(&table, 0, 1), highlight);
    table.keys("y");
    assert_eq!(table.message(), "Nothing to redo");
}

#[test]
fn undo_and_redo_run_through_a_whole_game_with_nothing_stale() {
    let mut table = Table::two_players();
    table.play(WIPE_OUT);
    let check = |table: &Table, played: usize| {
        let moves = &WIPE_OUT[..2 * played];
        table.assert_position(&after(moves));
        assert_eq!(
            table.board().marked_disc,
            squares(&moves[moves.len().saturating_sub(2)..])
        );
        assert_eq!(table.board().marked_empty, after(moves).legal_moves());
    };
    for played in (0..9).rev() {
        table.keys("u");
        check(&table, played);
    }
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    for played in 1..=9 {
        table.keys("y");
        check(&table, played);
    }
    table.assert_shows("Game over");
}

#[test]
fn a_new_move_replaces_those_undone() {
    let mut table = Table::two_players();
    table.play("f5d6c3d3");
    table.keys("uuu");
    table.play("f6");
    assert_eq!(table.list(), ["1 F5 F6"]);
    table.keys("y");
    table.assert_position(&after("f5f6"));
}

#[test]
fn undo_and_redo_step_over_a_pass() {
    let mut table = Table::two_players();
    table.play(BEFORE_A_PASS);
    table.keys("p");
    table.keys("u");
    table.assert_position(&after(&BEFORE_A_PASS[..30]));
    assert_eq!(table.prompt(), "Player 2 (White), your move? _");
    table.keys("y");
    assert_eq!(table.message(), "Black had no move and passed");
    table.assert_position(&after(BEFORE_A_PASS));
}

#[test]
fn undo_crosses_the_computers_pass_and_works_after_the_game_has_ended() {
    let mut table = Table::from_position(1, 0, &white_is_stuck());
    table.play("c1c8");
    table.keys("u");
    table.assert_position(&Position::new(
        squares("a1 b1 c1 a8"),
        squares("b8"),
        Colour::Black,
    ));
    assert_eq!(table.prompt(), "Player 1 (Black), your move? _");
    table.keys("u");
    table.assert_position(&white_is_stuck());
}

#[test]
fn there_is_nothing_to_undo_when_only_the_computer_has_moved() {
    let mut table = Table::with("1\n0\nn\n\nw\n ");
    let before = table.board();
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    assert_eq!(table.board(), before);

    let mut table = Table::from_position(1, 0, &black_is_stuck());
    table.keys("p");
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    table.assert_shows("press P to pass");
}

#[test]
fn undo_pauses_a_self_played_game_and_enter_plays_on() {
    let mut table = Table::from_position(0, 0, &random_position(6, Colour::Black));
    let end = table.board();
    table.keys("u");
    table.keys("u{wait 3}");
    table.assert_shows("Paused");
    assert_eq!(
        (table.board().black | table.board().white).count_ones() + 2,
        (end.black | end.white).count_ones()
    );
    table.keys("y");
    table.keys("\n");
    table.assert_shows("Game over");
}

#[test]
fn the_level_changes_at_any_turn() {
    let mut table = Table::against(9);
    table.keys("l");
    table.keys("0\n");
    table.assert_shows("Level 0");
    table.play("f5");
    assert_eq!(table.bytes("engine_level", 1).unwrap(), [0]);
}

#[test]
fn swapping_sides_hands_the_move_to_the_computer() {
    let mut table = Table::against(0);
    table.keys("x");
    assert_eq!(table.names(), ["Spectrum", "Player 1"]);
    assert_eq!(table.prompt(), "Player 1 (White), your move? _");
    assert_eq!(table.board().black.count_ones(), 4);

    let mut table = Table::two_players();
    table.keys("x");
    assert_eq!(table.prompt(), "Player 2 (Black), your move? _");
}

#[test]
fn undone_moves_stay_in_the_list_past_its_tenth_row() {
    let (mut game, mut rng) = (Game::new(Position::start()), fastrand::Rng::with_seed(2));
    while game.turns().len() < 24 {
        game.play(random_move(&game.position(), &mut rng)).unwrap();
    }
    let mut table = Table::two_players();
    table.play(&game.to_string());
    let whole = table.list();
    assert!(whole[9].starts_with("12 "));
    for _ in 0..16 {
        table.keys("u");
        assert_eq!(table.list(), whole);
    }
    table.keys("uu");
    assert!(table.list()[0].starts_with("2 "));
}
