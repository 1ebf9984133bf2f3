//! Setting up a position, and the colours.

use zxkit_reversi::{Colour, Position};

use crate::table::*;

/// The paper and the ink of a square.
fn colours(table: &Table, name: &str) -> (u8, u8) {
    let (x, y) = corner_of(square(name));
    (table.attribute(x, y) >> 3 & 7, table.attribute(x, y) & 7)
}

#[test]
fn squares_change_by_name_or_under_the_cursor_and_the_counts_follow() {
    let mut table = Table::editor(2, 0);
    table.assert_position(&Position::start());
    table.keys("w");
    table.play("c3c4c4h8h8h8");
    table.assert_position(&Position::new(squares("c3"), squares("c4"), Colour::Black));
    table.keys("xo{down}\nzt");
    let position = Position::new(squares("c3 h8 b2"), squares("c4 a1"), Colour::White);
    table.assert_position(&position);
    assert_eq!(table.message(), "Set up the board: White to move");
    table.keys("p ");
    table.assert_position(&position);
    assert_eq!(table.prompt(), "Player 2 (White), your move? _");
    assert_eq!(table.board().marked_empty, position.legal_moves());
}

#[test]
fn nothing_of_the_last_game_is_left_after_set_up() {
    let mut table = Table::two_players();
    table.play("f5d6c3");
    table.keys("qy\n{up}y\ns");
    table.play("c3");
    assert_eq!(table.board().marked_disc, 0);
    table.keys("p ");
    assert!(table.list().is_empty());
    assert_eq!(table.board().marked_disc, 0);
    assert_eq!(counts(&table), ["3", "2"]);
    table.keys("u");
    assert_eq!(table.message(), "Nothing to undo");
    table.keys("y");
    assert_eq!(table.message(), "Nothing to redo");
}

#[test]
fn a_position_with_no_move_for_either_side_is_a_finished_game() {
    let half = 0x0000_0000_FFFF_FFFF;
    for (black, white) in [
        (0, 0),
        (half, !half),
        (u64::MAX, 0),
        (0, squares("d4 e5")),
        (squares("a1 b1"), squares("h8")),
    ] {
        let position = Position::new(black, white, Colour::White);
        let mut table = Table::from_position(1, 5, &position);
        table.assert_position(&position);
        assert_eq!(table.message(), result(&position, ["Player 1", "Spectrum"]));
        table.keys("u");
        table.keys("r");
        table.assert_shows("Worst move: none found");
    }
}

#[test]
fn the_computer_plays_out_a_position_of_islands() {
    let islands = Position::new(
        squares("b2 g7 b7 g3"),
        squares("c2 f6 b6 g2"),
        Colour::White,
    );
    let table = Table::from_position(0, 1, &islands);
    let end = table.position(Colour::Black);
    assert!(end.is_over() && end.empty().count_ones() < 56);
    assert_eq!(table.message(), result(&end, ["Spectrum", "Spectrum"]));
}

#[test]
fn q_abandons_set_up() {
    let mut table = Table::editor(1, 0);
    table.keys("q");
    table.assert_shows("Two players");
}

#[test]
fn the_colours_change_on_leaving_set_up_and_carry_over() {
    let mut table = Table::editor(2, 0);
    table.keys("p");
    table.assert_shows("Choose the colours");
    table.assert_shows("0-7");
    table.keys("1\n2\n6\n");
    table.assert_shows("your move?");
    for _ in 0..2 {
        assert_eq!(
            [
                colours(&table, "a1"),
                colours(&table, "e4"),
                colours(&table, "d4")
            ],
            [(1, 7), (1, 2), (1, 6)]
        );
        table.keys("qy\n{up}n\n");
    }
}

#[test]
fn colours_that_would_hide_something_are_refused() {
    for hiding in ["0\n\n\n", "7 ", "\n4\n\n", "\n7 ", "\n\n0\n"] {
        let mut table = Table::two_players();
        table.keys("t");
        table.keys(hiding);
        assert_eq!(table.message(), "Refused: all three colours must differ");
        assert_eq!(
            [colours(&table, "e4"), colours(&table, "d4")],
            [(4, 0), (4, 7)]
        );
        table.keys("5\n0\n7\n");
        table.assert_shows("your move?");
        assert_eq!(colours(&table, "d4"), (5, 7));
    }
}
