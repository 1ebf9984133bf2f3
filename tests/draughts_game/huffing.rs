//! A jump left untaken or unfinished: the three rulings, by a person and by the computer.

use crate::table::*;

fn after_a_step() -> Table {
    let mut table = Table::at(2, 1, &forked_jump());
    table.play("18-27");
    table
}

fn after_half_a_jump() -> Table {
    let mut table = Table::at(2, 1, &forked_jump());
    table.play("32x54");
    assert!(table.hints().starts_with("ENTER stop here"));
    table.keys("\n");
    table
}

/// Red's men on 32 and 36 can both jump.
pub fn two_jumpers() -> Position {
    position("18 32 36", "43 47 87", Side::Red)
}

#[test]
fn the_opponent_is_offered_three_choices() {
    let table = after_a_step();
    assert_eq!(table.message(), "Red left a jump untaken ...");
    assert_eq!(table.prompt(), "Insist, let go or huff? < Insist >");
    assert_eq!(table.report(), "Player 2 (White) decides");
    assert_eq!(table.line(40, 168..240), "White <");
    assert_eq!(table.board().flashing(), "32");
    table.assert_board(&after(forked_jump(), "18-27"));
    assert_eq!(
        after_half_a_jump().message(),
        "Red left a jump unfinished ..."
    );
}

#[test]
fn insisting_takes_the_step_back_and_allows_no_other() {
    let mut table = after_a_step();
    table.keys("i\n");
    table.assert_board(&forked_jump());
    assert_eq!(table.message(), "White insists on the jump");
    table.play("18");
    assert_eq!(table.message(), "You must jump, as the piece on 32 can");
    table.play("32-41");
    assert_eq!(table.message(), "You must jump, as the piece on 32 can");
    table.keys("54\n\n");
    assert_eq!(table.message(), "You must finish the jump");
    table.play("76 87-78");
    assert_eq!(table.message(), "White left a jump untaken ...");
}

#[test]
fn insisting_has_a_short_jump_finished_from_where_it_stopped() {
    let mut table = after_half_a_jump();
    table.keys("\n");
    assert_eq!(table.prompt(), "Player 1 (Red), jump from 54 to? _");
    assert!(!table.hints().contains("stop here"));
    table.play("72");
    table.assert_board(&after(forked_jump(), "32x54x72"));
    assert_eq!(table.list(), ["1 32x72"]);
}

#[test]
fn letting_go_leaves_the_move_standing() {
    for (mut table, played) in [(after_a_step(), "18-27"), (after_half_a_jump(), "32x54")] {
        table.keys("l\n");
        table.assert_board(&after(forked_jump(), played));
        assert_eq!(
            table.message(),
            format!("Red played {played} and was let off")
        );
        assert_eq!(table.list(), [format!("1 {played}?")]);
        let asked = ["Player 2 (White), move from? _", "White must jump: from? _"];
        assert!(asked.contains(&table.prompt().as_str()));
    }
}

#[test]
fn a_huff_takes_the_piece_and_does_not_count_as_a_move() {
    for (mut table, played, huffed) in [
        (after_a_step(), "18-27", "32"),
        (after_half_a_jump(), "32x54", "54"),
    ] {
        table.keys("h\n");
        table.assert_board(&after(forked_jump(), played).with(square(huffed), None));
        assert_eq!(
            table.message(),
            format!("Red played {played}, huffed at {huffed}")
        );
        assert_eq!(table.list(), [format!("1 {played}h")]);
        assert!(table.board().showing("tile_taken").contains(huffed));
        assert_eq!(table.prompt(), "Player 2 (White), move from? _");
    }
}

#[test]
fn the_opponent_picks_among_the_pieces_that_could_have_jumped() {
    let mut table = Table::at(2, 1, &two_jumpers());
    table.play("32-41");
    table.keys("h\n");
    assert_eq!(table.prompt(), "Player 2 (White), huff which piece? _");
    assert_eq!(table.board().flashing(), "36 41");
    table.keys("k\n18\n");
    assert_eq!(table.message(), "Pick one of the flashing pieces");
    table.play("41");
    table.assert_board(&position("18 36", "43 47 87", Side::White));
}

#[test]
fn huffing_the_last_piece_wins_the_game() {
    let mut table = Table::at(2, 1, &position("32", "43", Side::Red));
    table.keys("32\n41\nh\n");
    assert_eq!(table.message(), "Game over: Player 2 (White) wins");
    assert_eq!(table.report(), "Red has no pieces left");
}

#[test]
fn undo_and_quit_work_while_the_opponent_decides() {
    for keys in ["u", "qu"] {
        let mut table = after_half_a_jump();
        table.keys(keys);
        table.assert_board(&forked_jump());
        assert_eq!(table.prompt(), "Red must jump: from? _");
    }
}

#[test]
fn the_modern_rule_simply_refuses() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("o{up}n\n");
    table.play("18");
    assert_eq!(table.message(), "You must jump, as the piece on 32 can");
    assert_eq!(table.board().chosen(), "");
    table.keys("32\n54\n\n");
    assert_eq!(table.message(), "You must finish the jump");
    table.play("72");
    table.assert_board(&after(forked_jump(), "32x54x72"));
}

/// Offends against the computer, and gives the table as it says what it will do.
fn ruled(first: &Position, keys: &str) -> Table {
    let mut table = Table::at(1, 4, first);
    table.keys(keys);
    assert!(
        table.message().starts_with("You left a jump"),
        "{}",
        table.text()
    );
    assert!(table.report().starts_with("Depth"));
    table
}

/// Red's king on 56 can take a man for nothing.
pub fn worth_a_huff() -> Position {
    position("12 14 K56", "45 81 83 85", Side::Red)
}

#[test]
fn the_computer_huffs_when_that_is_best_and_then_moves() {
    let mut table = ruled(&worth_a_huff(), "56\n67\n");
    assert_eq!(table.prompt(), "... and I huff the piece at 67");
    assert_eq!(table.board().flashing(), "67");
    table.keys("\n");
    let huffed = position("12 14", "45 81 83 85", Side::White);
    table.assert_board(&huffed.after(&table.move_named()));
    assert!(table.list()[0].starts_with("1 56-67h "));

    table.keys("u");
    table.assert_board(&worth_a_huff());
    table.keys("y");
    table.assert_board(&huffed.after(&table.move_named()));
}

#[test]
fn the_computer_insists_on_a_jump_that_walks_into_a_trap() {
    // After 45x63, White takes all three kings: 74x52x34x16.
    let first = position("18 K25 K43 K45", "54 65 74 76 85", Side::Red);
    let mut table = ruled(&first, "18\n27\n");
    assert_eq!(table.prompt(), "... and I insist on the jump");
    table.keys("\n");
    table.assert_board(&first);
    assert_eq!(table.message(), "White insists on the jump");
}

#[test]
fn the_computer_lets_a_move_go_when_it_can_then_take_more() {
    // Stopping on 54 offers both kings, by 65x43x25, and a huff would take only one.
    let first = position("K32 K34 18", "43 63 65 87", Side::Red);
    let mut table = ruled(&first, "32\n54\n\n");
    assert_eq!(table.message(), "You left a jump unfinished ...");
    assert_eq!(table.prompt(), "... and I let it go");
    table.keys("\n");
    assert!(table.list()[0].starts_with("1 32x54? "));
}

#[test]
fn the_computer_can_be_hurried_or_undone_while_it_decides() {
    let first = after(Position::start(), "34-45 63-54");
    let mut table = Table::at(1, 8, &first);
    table.rush("32\n41\n");
    table.await_text("I am thinking what to do", 2.0);
    table.await_text("Depth", 2.0);
    let mut hurried = Table(table.clone());
    hurried.rush("m");
    hurried.settle(1.0).unwrap();
    assert!(hurried.hints().starts_with("ENTER go on"));
    table.keys("u");
    table.assert_board(&first);
}
