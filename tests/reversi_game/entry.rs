//! Naming a square: typing, the cursor keys, the joysticks, and keys at awkward moments.

use zxkit_games::player::PlayerError;
use zxkit_reversi::Position;
use zxkit_spectrum::{Error, Joystick, Key};

use crate::table::*;

const SINCLAIR: &str = "d\n{up}s ";

#[test]
fn a_move_is_a_letter_and_a_digit_or_two_digits_completed_by_enter() {
    let mut table = Table::two_players();
    table.keys("F");
    assert_eq!(table.prompt(), "Player 1 (Black), your move? F_");
    table.keys("4{delete}5");
    table.assert_position(&Position::start());
    table.keys("\n");
    table.play("6453");
    table.assert_position(&after("f5d6c5"));
}

#[test]
fn illegal_moves_and_nonsense_are_refused_with_the_reason() {
    let mut table = Table::two_players();
    for (typed, message) in [
        ("d4", "D4 is taken"),
        ("a1", "A1 is illegal: it turns no disc"),
        ("c5", "C5 is illegal: it turns no disc"),
    ] {
        table.play(typed);
        assert_eq!(table.message(), message);
    }
    for typed in [
        "f", "f9", "f0", "ff", "5", "09", "59", "5f", "f55", "f555555",
    ] {
        table.keys("d4\n");
        table.keys(&format!("{typed}\n"));
        assert_eq!(table.message(), "Type a square like C5, or 53", "{typed}");
    }
    table.keys("{delete}\nm");
    table.assert_position(&Position::start());
    assert_eq!(table.prompt(), "Player 1 (Black), your move? _");
}

#[test]
fn the_cursor_keys_steer_and_enter_or_space_plays() {
    let mut table = Table::two_players();
    assert_eq!(table.board().cursor, 0);
    table.keys("{up}");
    assert_eq!(table.board().cursor, squares("d4"));
    table.keys("\n");
    assert_eq!(table.message(), "D4 is taken");
    table.keys("{up}\n");
    table.assert_position(&after("d3"));
    assert_eq!(table.board().cursor, squares("d3"));
    table.keys("{left} ");
    table.assert_position(&after("d3c3"));
    table.play("c4");
    assert_eq!(table.board().cursor, 0);
}

#[test]
fn space_plays_and_is_not_break_while_caps_shift_is_still_down_from_steering() {
    let mut table = Table::two_players();
    table.machine_mut().set_key(Key::CapsShift, true);
    table.keys("77 ");
    table.assert_position(&after("d3"));

    table.machine_mut().release_keys();
    table.wait(0.1).unwrap();
    let restarted = table.type_ahead("{break 1.5}").unwrap_err();
    assert!(
        matches!(restarted, PlayerError::Machine(Error::Reset)),
        "{restarted}"
    );
}

#[test]
fn the_cursor_wraps_at_the_edges_and_leaves_no_trace() {
    let mut table = Table::two_players();
    table.keys("{left}");
    let before = table.picture();
    table.keys(&"{left}".repeat(4));
    assert_eq!(table.board().cursor, squares("h4"));
    table.keys(&"{down}".repeat(5));
    assert_eq!(table.board().cursor, squares("h1"));
    table.keys(&("{right}".repeat(4) + &"{up}".repeat(5)));
    assert!(table.picture() == before);
}

#[test]
fn a_kempston_joystick_alone_starts_and_plays_a_game() {
    let mut table = Table::new();
    table.machine_mut().set_joystick(Some(Joystick::default()));
    table.keys("{joy-down}{joy-fire}{joy-right}{joy-fire}{joy-fire}");
    table.assert_shows("Level 4");
    table.keys("{joy-fire}{joy-left}{joy-fire}");
    table.keys("{joy-up}{joy-fire}");
    table.assert_position(&after("c4c3"));
}

#[test]
fn with_no_interface_the_floating_bus_is_not_a_joystick() {
    let mut table = Table::against(1);
    let queued = table.bytes("key_queue_in", 1).unwrap()[0];
    table.play("f5");
    let before = table.picture();
    table.wait(30.0).unwrap();
    assert!(table.picture() == before);
    assert_eq!(
        table.bytes("key_queue_in", 1).unwrap()[0],
        (queued + 3) % 16
    );
}

#[test]
fn with_a_sinclair_stick_digits_steer_unless_they_follow_a_column_letter() {
    let mut table = Table::with(SINCLAIR);
    table.keys("8000");
    assert_eq!(table.names(), ["Player 1", "Player 2"]);
    table.keys("090");
    table.assert_position(&after("d3"));
    table.keys("15");
    table.assert_position(&after("d3c3"));
    table.keys("c4\n");
    table.assert_position(&after("d3c3c4"));
    table.keys("7");
    table.keys("73");
    assert_eq!(table.prompt(), "Player 2 (White), your move? _");
    assert_eq!(table.board().cursor, squares("d5"));
}

#[test]
fn a_cursor_stick_steers_without_caps_shift() {
    let mut table = Table::with("d\n{up}c 6000");
    table.keys("055860");
    assert_eq!(table.message(), "C5 is illegal: it turns no disc");
    table.keys("70");
    table.assert_position(&after("c4"));
}

#[test]
fn a_key_held_down_acts_once() {
    let table = Table::with("{enter 3}");
    table.assert_shows("Level (0-10)? < 3 (10 sec) >");

    let mut table = Table::two_players();
    table.keys("{f 2}{5 2}{enter 3}");
    table.play("d6c3");
    table.keys("{u 3}");
    table.assert_position(&after("f5d6"));
}

#[test]
fn a_direction_held_down_repeats_and_stops_when_let_go() {
    let mut table = Table::two_players();
    table.keys("{right}{right 0.7}");
    assert_eq!(table.board().cursor, squares("h4"));
    table.wait(1.0).unwrap();
    assert_eq!(table.board().cursor, squares("h4"));
}

#[test]
fn keys_that_overlap_all_count() {
    let mut table = Table::two_players();
    for key in [Key::F, Key::Digit5, Key::Enter] {
        table.machine_mut().set_key(key, true);
        table.wait(0.04).unwrap();
    }
    table.machine_mut().release_keys();
    table.keys("{wait 0.1}");
    table.assert_position(&after("f5"));
}

#[test]
fn keys_pressed_during_an_animation_wait_their_turn() {
    let mut table = Table::with("d\n20 2\n\n\n");
    table.rush("f5\nd6\n");
    assert_eq!(table.board().square, squares("f5"));
    table.keys("c3\nu");
    table.assert_position(&after("f5d6"));
    assert_eq!(table.board().marked_disc, squares("d6"));
}

#[test]
fn more_keys_than_the_queue_holds_do_no_harm() {
    let mut table = Table::with("d\n50 2\n\n\n");
    table.keys(&format!("f5\n{}", "m".repeat(22)));
    table.play("d6");
    table.assert_position(&after("f5d6"));
}

#[test]
fn a_pointer_names_a_square_whatever_has_been_typed() {
    let mut table = Table::two_players();
    table.keys("a");
    table.send(POINTED_SQUARE + square("f5").index()).unwrap();
    table.assert_position(&after("f5"));
}
