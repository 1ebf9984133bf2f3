//! The cursor, from the keyboard and from each kind of joystick.

use zxkit_spectrum::Joystick;

use crate::table::*;

#[test]
fn the_cursor_keys_and_enter_make_a_move() {
    let mut table = Table::start(2, 1);
    assert_eq!(table.board().cursor(), None);
    table.keys("{left}");
    assert_eq!(table.board().cursor().unwrap(), "34");
    table.keys("\n{down}");
    assert_eq!(table.board().cursor().unwrap(), "44");
    table.keys("{right}\n");
    assert_eq!(table.message(), "Red played 34-45");
    table.play("61");
    assert_eq!(table.board().cursor(), None);
}

#[test]
fn the_cursor_starts_among_whites_men_when_you_play_them() {
    let table = Table::with("1\n1\nn\nn {wait 2}{up}");
    assert_eq!(table.board().cursor().unwrap(), "65");
}

/// Plays 34-45 with a stick that sends these keys.
fn steer(mut table: Table, [down, right, fire]: [&str; 3]) {
    table.keys(&[fire, fire, down, right, fire].concat());
    assert_eq!(table.message(), "Red played 34-45");
}

#[test]
fn a_kempston_stick_alone_starts_a_game_and_plays() {
    let mut table = Table::with("");
    table.machine_mut().set_joystick(Some(Joystick::default()));
    table.keys("{joy-down}{joy-fire}{joy-fire}{joy-fire}");
    steer(table, ["{joy-down}", "{joy-right}", "{joy-fire}"]);
}

#[test]
fn sinclair_and_cursor_sticks_take_over_the_digits() {
    for (stick, keys) in [
        ("s", ["8", "7", "0"]),
        ("s", ["3", "2", "5"]),
        ("c", ["6", "8", "0"]),
    ] {
        let table = Table::with(&format!("2\n\n\no{{up}}{{up}}{stick} "));
        steer(table, keys);
    }
}

#[test]
fn a_stick_can_stop_a_jump_short_and_huff_it() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.machine_mut().set_joystick(Some(Joystick::default()));
    table.keys("{joy-fire}{joy-left}{joy-left}{joy-fire}");
    table.keys("{joy-down}{joy-down}{joy-right}{joy-right}{joy-fire}");
    table.keys("{joy-fire}");
    assert_eq!(table.message(), "Red left a jump unfinished ...");
    table.keys("{joy-left}{joy-fire}");
    assert_eq!(table.message(), "Red played 32x54, huffed at 54");
}

#[test]
fn advice_puts_the_cursor_on_the_piece() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("r");
    table.keys("  ");
    assert_eq!(table.board().chosen(), "32");
}

#[test]
fn a_machine_with_no_joystick_sees_none() {
    let mut table = Table::start(1, 2);
    table.play("32-41");
    table.wait(20.0).unwrap();
    assert_eq!(table.board().cursor(), None);
    assert!(table.prompt().ends_with(" from? _"));
}
