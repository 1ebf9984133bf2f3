//! Resigning, hiding the Spectrum's thoughts, and the menu. The same for every game.

use zxkit_spectrum::Joystick;

use crate::table::*;

#[test]
fn resigning_is_confirmed_ends_the_game_is_saved_and_can_be_taken_back() {
    let mut table = Table::some_game();
    let before = table.picture();
    table.keys("j\n");
    assert!(table.picture() == before);
    table.keys("jy\n");
    assert_eq!(table.message(), "Game over: Bob (White) resigns");
    table.keys("n\nc\n");
    assert_eq!(table.message(), "Game over: Bob (White) resigns");
    table.keys("u");
    assert!(table.picture() == before, "{}", table.text());
}

#[test]
fn the_person_resigns_even_while_the_spectrum_thinks() {
    let mut table = Table::in_thought();
    table.keys("jy\n");
    assert!(table.message().starts_with("Game over: Player 1 ("));
    assert!(table.message().ends_with(") resigns"));
}

#[test]
fn a_setting_hides_the_spectrums_move_and_score_but_not_advice() {
    let mut table = Table::in_thought();
    table.await_text("My move", 2.0);
    table.rush("o{wait 1}\n\n\n\nn {wait 2}");
    for _ in 0..20 {
        table.wait(0.3).unwrap();
        assert!(table.report().split(' ').count() <= 2, "{}", table.report());
    }
    table.keys("m");
    assert!(table.report().starts_with("Depth") && !table.shows("Score"));
    table.keys("u");
    table.rush("r");
    table.await_text("Try ", 5.0);
    table.await_text("Score", 1.0);
}

#[test]
fn a_joystick_alone_reaches_the_commands_through_the_menu() {
    let mut table = Table::some_game();
    table.machine_mut().set_joystick(Some(Joystick::default()));
    let (before, mut undone) = (table.message(), Table(table.0.clone()));
    undone.keys("u");
    table.keys("{joy-left}");
    assert_eq!(table.report(), "Hold fire down for the menu");
    let mut choose = |down: usize| {
        table.keys(&format!(
            "{{joy-fire 1}}{}{{joy-fire}}",
            "{joy-down}".repeat(down)
        ));
        table.message()
    };
    assert_eq!(choose(0), before);
    assert_eq!(choose(1), undone.message());
    assert_eq!(choose(2), before);
    assert!(choose(3).starts_with("I recommend"));
}

#[test]
fn every_line_of_the_menu_does_what_its_key_does() {
    let mut menu = Table::some_game();
    menu.keys("z");
    let lines = (1..14).map(|row| menu.line(16 + 8 * row, 152..256));
    for key in lines.map(|line| line[..1].to_lowercase()) {
        let (mut chosen, mut typed) = (Table(menu.0.clone()), Table::some_game());
        chosen.keys(&format!("{key}\n"));
        typed.keys(&key);
        assert_eq!(chosen.message(), typed.message(), "{key}");
        assert_eq!(chosen.hints(), typed.hints(), "{key}");
    }
}

#[test]
fn a_held_fire_of_a_sinclair_stick_opens_the_menu_and_in_the_editor_plays() {
    let mut table = Table::some_game();
    table.keys("o{wait 1}");
    let setting = table.address("setting_joystick").unwrap();
    table.machine_mut().poke(setting, 1);
    table.keys(" {0 1}");
    table.assert_shows("Play on");
    table.keys("0qy\n{up}y\n");
    table.assert_shows("Set up the board");
    table.keys("{0 1}");
    assert!(!table.shows("Set up the board"));
}
