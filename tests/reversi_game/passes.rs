//! Passes, by people and by the computer.

use zxkit_reversi::{Colour, Move, Position, Square};

use crate::table::*;

/// White has two moves in a row, and Black has none.
pub fn black_is_stuck() -> Position {
    Position::new(squares("b1 b8"), squares("a1 a8"), Colour::Black)
}

/// The same with the colours changed over, and Black still to move.
pub fn white_is_stuck() -> Position {
    Position::new(squares("a1 a8"), squares("b1 b8"), Colour::Black)
}

#[test]
fn one_pass_is_announced_and_is_not_the_end_of_the_game() {
    let mut table = Table::two_players();
    table.play(BEFORE_A_PASS);
    assert_eq!(table.message(), "Black has no move and must pass");
    assert_eq!(table.prompt(), "Player 1 (Black), press P to pass");
    table.keys("a1\n{wait 3}");
    assert_eq!(table.message(), "Black has no move and must pass");

    table.keys("p");
    assert_eq!(table.message(), "Black had no move and passed");
    assert_eq!(table.prompt(), "Player 2 (White), your move? _");
    let position = after(BEFORE_A_PASS).passed();
    let reply = Square::all_in(position.legal_moves()).next().unwrap();
    table.make(Move::Place(reply));
    table.assert_position(&position.play(Move::Place(reply)).unwrap());
    assert_eq!(table.list()[8], format!("9 pass {}", name(reply)));
}

#[test]
fn p_is_refused_while_there_is_a_move() {
    let mut table = Table::against(0);
    table.keys("p");
    assert_eq!(table.message(), "You have a move, so you may not pass");
    assert!(table.list().is_empty());
    table.assert_position(&Position::start());
}

#[test]
fn the_computers_pass_stays_announced_until_the_next_move() {
    let mut table = Table::from_position(1, 0, &white_is_stuck());
    table.rush("c1\n");
    table.await_text("White has no move and must pass", 2.0);
    table.keys("{wait 10}");
    assert_eq!(table.message(), "White had no move and passed");
    assert_eq!(table.list(), ["1 C1 pass"]);
    table.play("c8");
    assert_eq!(table.message(), "Game over: Player 1 (Black) wins 6-0");
}

#[test]
fn a_computer_that_announces_its_moves_announces_a_pass_too() {
    let mut table = Table::from_position(1, 0, &white_is_stuck());
    table.keys("o\ny ");
    table.play("c1");
    assert_eq!(table.prompt(), "I pass. Press ENTER");
    table.keys("\n");
    assert_eq!(table.list(), ["1 C1 pass"]);
}

#[test]
fn a_person_passes_by_key_or_by_fire_and_the_computer_plays_on() {
    let mut table = Table::from_position(1, 0, &black_is_stuck());
    table.keys("p");
    assert_eq!(table.message(), "Black has no move and must pass");
    table.machine_mut().set_joystick(Some(Default::default()));
    table.keys("{joy-fire}");
    assert_eq!(table.message(), "Game over: Spectrum (White) wins 6-0");
}
