//! Setting up a position.

use crate::table::*;

fn editor() -> Table {
    Table::with("2\n{up}y\n")
}

#[test]
fn it_starts_from_the_opening_position_and_c_clears_it() {
    let mut table = editor();
    table.assert_board(&Position::start());
    assert_eq!(table.message(), "Set up the board: Red to move");
    table.keys("ct");
    table.assert_board(&Position::empty(Side::White));
    assert_eq!(table.message(), "Set up the board: White to move");
    table.keys("q");
    table.assert_shows("Watch the Spectrum play");
}

#[test]
fn enter_goes_round_the_five_things_a_square_can_hold() {
    let mut table = editor();
    table.keys("c45");
    for (red, white) in [("45", ""), ("K45", ""), ("", "45"), ("", "K45"), ("", "")] {
        table.keys("\n");
        table.assert_board(&position(red, white, Side::Red));
    }
}

#[test]
fn letters_put_pieces_on_the_dark_squares_in_turn() {
    let mut table = editor();
    table.keys("c{down}rnwk");
    assert_eq!(table.report(), "R and W put down kings. Hold fire to play");
    table.keys("rw");
    table.assert_board(&position("23 K32", "27 K34", Side::Red));
    assert_eq!(table.board().cursor().unwrap(), "36");
}

#[test]
fn a_man_on_his_far_row_is_crowned_and_a_light_square_is_refused() {
    let mut table = editor();
    table.keys("cwr87\n");
    table.assert_board(&position("14 K87", "K12", Side::Red));
    table.play("88");
    assert_eq!(table.message(), "88 is a light square: use the dark ones");
    assert_eq!(table.board().cursor().unwrap(), "88");
}

#[test]
fn white_may_move_first_and_undo_goes_back_to_what_was_set_up() {
    let first = position("12 K45", "K76 83", Side::White);
    let mut table = Table::at(2, 1, &first);
    table.play("76-87 45-34");
    assert_eq!(table.list(), ["1 76-87", "2 45-34"]);
    assert_eq!(table.line(64, 216..256), "76-87");
    table.keys("uuu");
    table.assert_board(&first);
}

#[test]
fn any_position_is_safe() {
    let full = *Game::scattered([16, 16], 30, 1).position();
    let crowd = *Game::scattered([14, 14], 100, 2).position();
    let one_colour = *Game::scattered([20, 0], 50, 3).position();
    for first in [Position::empty(Side::Red), full, crowd, one_colour] {
        let mut table = Table::posed(0, 1, &first);
        table.assert_board(&first);
        table.rush("p{wait 15}");
        table.keys("q");
        table.assert_shows("Another game?");
    }
}
