//! Typing a move: from, to, hop by hop, and every refusal.

use crate::table::*;

#[test]
fn a_move_is_asked_for_in_two_parts() {
    let mut table = Table::start(2, 1);
    table.assert_board(&Position::start());
    assert_eq!(table.prompt(), "Player 1 (Red), move from? _");
    assert_eq!(table.board().marked(), "41 43 45 47");

    table.keys("34\n4");
    assert_eq!(table.prompt(), "Player 1 (Red), move from 34 to? 4_");
    assert_eq!(table.board().chosen(), "34");
    assert_eq!(table.board().marked(), "43 45");

    table.keys("5\n");
    table.assert_board(&after(Position::start(), "34-45"));
    assert_eq!(table.message(), "Red played 34-45");
    assert_eq!(table.prompt(), "Player 2 (White), move from? _");
    assert_eq!(table.list(), ["1 34-45"]);
    assert_eq!(table.board().showing("tile_left"), "34");
    assert_eq!(table.board().underlined(), "45");
    assert_eq!(table.board().chosen(), "");
}

#[test]
fn delete_corrects_a_square_and_then_puts_the_piece_back() {
    let mut table = Table::start(2, 1);
    table.keys("{delete}\n35{delete}6\n4{delete}");
    assert_eq!(table.board().chosen(), "36");
    table.keys("{delete}");
    assert_eq!(table.board().chosen(), "");
    assert!(table.prompt().ends_with("move from? _"));
}

#[test]
fn naming_another_piece_picks_that_up_and_naming_the_same_one_puts_it_down() {
    let mut table = Table::start(2, 1);
    table.play("32 38");
    assert_eq!(table.board().chosen(), "38");
    assert_eq!(table.board().marked(), "47");
    table.keys("\n");
    assert_eq!(table.board().chosen(), "38");
    table.play("38");
    assert_eq!(table.board().chosen(), "");
    assert_eq!(table.board().marked(), "41 43 45 47");
}

#[test]
fn a_wrong_first_square_is_refused_with_the_reason() {
    let mut table = Table::start(2, 1);
    for (typed, reason) in [
        ("11", "11 is a light square: use the dark ones"),
        ("41", "There is no piece on 41"),
        ("61", "The piece on 61 is not yours"),
        ("12", "The piece on 12 is blocked"),
        ("3", "Type the row, then the column, like 32"),
        ("29", "Type the row, then the column, like 32"),
        ("324", "Type the row, then the column, like 32"),
    ] {
        table.play(typed);
        assert_eq!(table.message(), reason);
        assert_eq!(table.prompt(), "Player 1 (Red), move from? _");
        assert_eq!(table.board().marked(), "41 43 45 47");
    }
    table.play("32");
    assert_eq!(table.message(), "");
}

#[test]
fn a_wrong_second_square_is_refused_with_the_reason() {
    let first = position("34 45 12", "54 63 81", Side::Red);
    let mut table = Table::at(2, 1, &first);
    table.play("45");
    for (typed, reason) in [
        ("55", "55 is a light square: use the dark ones"),
        ("54", "54 is taken"),
        ("63", "63 is taken"),
        ("65", "Pieces move only along the diagonals"),
        ("43", "Pieces move only along the diagonals"),
        ("78", "Too far: one step or one jump at a time"),
        ("36", "Only a king can go backwards"),
        ("67", "There is no enemy piece to jump over"),
    ] {
        table.play(typed);
        assert_eq!(table.message(), reason);
        assert_eq!(table.prompt(), "Player 1 (Red), move from 45 to? _");
    }
    table.assert_board(&first);
    table.play("56 63-74");
    assert_eq!(table.message(), "Only a king can go backwards");
}

#[test]
fn each_hop_of_a_jump_is_shown_before_the_next_is_asked_for() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.play("32x54");
    table.assert_board(&position("18 54", "63 65 87", Side::Red));
    assert_eq!(table.prompt(), "Player 1 (Red), jump from 54 to? _");
    assert_eq!(table.board().marked(), "72 76");
    assert!(table.list().is_empty());

    table.play("76");
    table.assert_board(&after(forked_jump(), "32x54x76"));
    assert_eq!(table.message(), "Red played 32x54x76");
    assert_eq!(table.list(), ["1 32x76"]);
    assert_eq!(table.board().showing("tile_taken"), "43 65");
    assert_eq!(table.board().showing("tile_left"), "32 54");
}

#[test]
fn in_the_middle_of_a_jump_no_step_or_other_piece_will_do() {
    let mut table = Table::at(2, 1, &position("18 32", "43 63 87", Side::Red));
    table.play("32x54-65");
    assert_eq!(table.message(), "Only another jump can follow a jump");
    table.play("18");
    assert_eq!(table.message(), "18 is taken");
    assert_eq!(table.board().chosen(), "54");
}

#[test]
fn a_man_is_crowned_on_the_far_row_and_stops_there() {
    let first = position("63", "74 76 52", Side::Red);
    let mut table = Table::at(2, 1, &first);
    table.play("63x85");
    table.assert_board(&position("K85", "76 52", Side::White));
    table.play("52-41 85x67");
    table.assert_board(&position("K67", "41", Side::White));
}

#[test]
fn a_kings_jump_may_end_where_it_began() {
    let first = position("K34", "43 45 63 65 87", Side::Red);
    let mut table = Table::at(2, 1, &first);
    table.play("34x52x74x56x34");
    table.assert_board(&position("K34", "87", Side::White));
    assert_eq!(table.message(), "Red played 34x52x74x56x34");
    assert_eq!(table.board().underlined(), "34");
}

#[test]
fn the_longest_jump_can_be_advised_typed_and_written_out() {
    let first = nine_jumps().with(square("81"), forked_jump().at(square("87")));
    let mut table = Table::at(2, 1, &first);
    table.keys("r");
    let longest = table.move_named();
    assert_eq!(longest.jumps(), 9);
    assert!(first.legal_moves().contains(&longest));
    table.play(&written(&longest));
    assert_eq!(table.message(), format!("Red played {}", written(&longest)));
    table.assert_board(&first.after(&longest));
}

#[test]
fn keys_typed_while_a_piece_moves_wait_their_turn_and_a_held_key_counts_once() {
    let mut table = Table::start(2, 1);
    table.keys("32\n43\n61\n52\n{2 2}{1 2}{enter 2}32\n");
    table.assert_board(&after(Position::start(), "32-43 61-52 21-32"));
}

#[test]
fn a_whole_random_game_follows_the_reference_rules() {
    let game = Game::random(Position::start(), 200, 7);
    assert_eq!(game.status(), Status::Lost);
    let mut table = Table::start(2, 1);
    let mut position = Position::start();
    for played in game.moves() {
        assert_eq!(table.board().marked(), first_landings(&position));
        table.play(&written(played));
        position = position.after(played);
        table.assert_board(&position);
    }
    assert!(table.message().starts_with("Game over"));
    let rows = game.moves().len().div_ceil(2);
    let numbers = table.list().into_iter();
    let numbers = numbers.map(|row| row.split(' ').next().unwrap().parse::<usize>().unwrap());
    assert!(numbers.eq(rows - 9..=rows), "{:?}", table.list());
}
