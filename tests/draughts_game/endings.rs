//! The four ways for a game to end, and what is offered afterwards.

use crate::table::*;

fn lone_kings() -> Position {
    position("K12", "K87", Side::Red)
}

#[test]
fn a_side_with_no_piece_loses() {
    let mut table = Table::at(1, 1, &position("32", "43", Side::Red));
    table.play("32x54");
    assert_eq!(table.message(), "Game over: Player 1 (Red) wins");
    assert_eq!(table.prompt(), "Another game? < Yes >");
    assert_eq!(table.report(), "White has no pieces left");
    table.keys("u");
    table.assert_board(&position("32", "43", Side::Red));
    assert_eq!(table.prompt(), "Red must jump: from? _");
}

#[test]
fn a_side_with_no_move_loses() {
    let table = Table::at(1, 1, &position("61", "72 83", Side::Red));
    assert_eq!(table.message(), "Game over: Spectrum (White) wins");
    assert_eq!(table.report(), "Red cannot move");
}

#[test]
fn the_third_time_a_position_stands_is_a_draw_even_after_undo() {
    let mut table = Table::at(2, 1, &lone_kings());
    table.play("12-21 87-78 21-12 78-87 12-21 87-78 21-12 78-87");
    assert_eq!(table.message(), "Game over: a draw by repetition");
    assert_eq!(table.report(), "");
    table.keys("u");
    assert_eq!(table.message(), "Red played 21-12");
    table.play("78-87");
    assert_eq!(table.message(), "Game over: a draw by repetition");
}

#[test]
fn forty_quiet_moves_each_are_counted_down_to_a_draw() {
    let game = meandering(lone_kings(), 80);
    let mut table = Table::at(2, 1, &lone_kings());
    for (done, played) in (1..).zip(game.moves()) {
        table.play(&written(played));
        let ending = match done {
            ..60 => written(played),
            60..80 => format!(". A draw in {}", (81 - done) / 2),
            _ => "Game over: a draw by the 40-move rule".into(),
        };
        assert!(table.message().ends_with(&ending), "{}", table.message());
    }
}

#[test]
fn q_stops_the_game_and_offers_another_the_title_or_the_way_back() {
    let stopped = |answer: &str| {
        let mut table = Table::start(2, 5);
        table.play("32-43");
        table.keys("q");
        assert_eq!(table.message(), "Game stopped");
        table.keys(answer);
        table
    };
    stopped("n\n").assert_shows("Watch the Spectrum play");
    stopped("u").assert_board(&after(Position::start(), "32-43"));
    let mut table = stopped("y\n");
    table.assert_shows("Level (1-8)? < 5 >");
    table.keys(" ");
    table.assert_board(&Position::start());
    assert!(table.list().is_empty());
}

#[test]
fn the_computer_plays_itself_to_a_result() {
    let table = Table::with("d\n0 0\n1\n\n");
    assert!(table.message().starts_with("Game over"), "{}", table.text());
    assert_eq!(table.names(), ["Spectrum", "Spectrum"]);
    assert_eq!(table.list().len(), 10);
}
