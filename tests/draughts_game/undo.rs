//! Undo and redo.

use crate::table::*;

#[test]
fn undo_takes_back_half_a_move() {
    let mut table = Table::at(2, 1, &forked_jump());
    for begun in ["32", "32x54"] {
        table.play(begun);
        table.keys("u");
        table.assert_board(&forked_jump());
        assert_eq!(table.board().chosen(), "");
        assert_eq!(table.board().marked(), "54");
    }
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    table.keys("y");
    assert_eq!(table.message(), "Nothing to redo");
}

#[test]
fn undo_takes_back_your_move_with_the_reply_and_redo_brings_both_again() {
    let mut table = Table::start(1, 1);
    table.play("32-41");
    let first_round = after(Position::start(), "32-41").after(&table.move_named());
    table.play(&written(&first_round.legal_moves()[0]));
    let (list, message) = (table.list(), table.message());

    table.keys("u");
    table.assert_board(&first_round);
    table.keys("u");
    table.assert_board(&Position::start());
    assert_eq!([table.message(), table.report()], ["", ""]);
    table.keys("y");
    table.assert_board(&first_round);
    table.keys("y");
    assert_eq!((table.list(), table.message()), (list, message));
}

#[test]
fn undo_while_the_computer_thinks_takes_back_your_move_alone() {
    let mut table = crate::computer::thinking();
    table.keys("u");
    table.assert_board(&crate::computer::out_of_book());
}

#[test]
fn there_is_nothing_to_undo_when_only_the_computer_has_moved() {
    let mut table = Table::with("1\n1\nn\nn ");
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    assert_eq!(table.list().len(), 1);
}

#[test]
fn undo_and_redo_cross_huffs_and_crownings() {
    let first = position("32 74", "27 43 87", Side::Red);
    let mut table = Table::at(2, 1, &first);
    let mut pictures = vec![table.board().position(Side::Red)];
    for keys in ["74\n83\nh\n", "27\n16\n"] {
        table.keys(keys);
        pictures.push(table.board().position(Side::Red));
    }
    assert_eq!(pictures[2], position("K83", "K16 43 87", Side::Red));
    for (key, expected) in [("u", 1), ("u", 0), ("y", 1), ("y", 2)] {
        table.keys(key);
        table.assert_board(&pictures[expected]);
    }
}

#[test]
fn undo_and_redo_leave_nothing_stale_anywhere_in_a_game() {
    let game = Game::random(Position::start(), 30, 2);
    let mut table = Table::start(2, 1);
    let view = |table: &Table| {
        let board = table.board();
        let trail = ["tile_left", "tile_taken"].map(|picture| board.showing(picture));
        let marks = [
            board.marked(),
            board.underlined(),
            table.message(),
            table.prompt(),
        ];
        (board.position(Side::Red), counts(table), trail, marks)
    };
    let mut views = vec![view(&table)];
    for played in game.moves() {
        table.play(&written(played));
        views.push(view(&table));
    }
    let end = table.picture();
    let steps = (0..30).rev().map(|at| ("u", at));
    for (key, at) in steps.chain((1..=30).map(|at| ("y", at))) {
        table.keys(key);
        assert_eq!(view(&table), views[at]);
    }
    assert!(table.picture() == end);
}

#[test]
fn a_new_move_replaces_those_undone() {
    let mut table = Table::start(2, 1);
    table.play("32-41 61-52 21-32");
    table.keys("uu");
    table.play("67-58");
    assert_eq!(table.list(), ["1 32-41 67-58"]);
    table.keys("y");
    assert_eq!(table.message(), "Nothing to redo");
}

#[test]
fn undo_pauses_a_self_played_game_and_enter_plays_on() {
    let mut table = Table::with("0\n1\n");
    table.rush("\n{wait 6}");
    table.keys("u");
    assert_eq!(table.prompt(), "Paused. ENTER plays on, Y redoes");
    let paused = table.message();
    table.keys("u");
    assert_ne!(table.message()[..3], paused[..3]);
    table.keys("y");
    assert_eq!(table.message(), paused);
    table.rush("\n{wait 4}");
    assert_ne!(table.message(), paused);
}

#[test]
#[ignore = "types a game of 530 moves"]
fn a_game_longer_than_the_record_keeps_its_latest_moves() {
    let first = position("12 14 16 K41", "83 85 87 K58", Side::Red);
    let game = meandering(first, 530);
    let mut table = Table::at(2, 1, &first);
    for played in game.moves() {
        table.play(&written(played));
    }
    table.assert_board(game.position());
    assert!(table.list()[9].starts_with("265 "));

    for _ in 128..530 {
        table.keys("u");
    }
    let oldest = (game.moves()[..128].iter()).fold(first, |at, played| at.after(played));
    table.assert_board(&oldest);
    assert_eq!(table.list()[1], "64 ... ...");
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    table.keys("y");
    table.assert_board(&oldest.after(&game.moves()[128]));
}
