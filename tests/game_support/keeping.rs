//! No game is lost: the quit keys, continuing, and saving to tape. The same for every game.

use zxkit_games::player::Cassette;
use zxkit_spectrum::Key;

use crate::table::*;

fn saved(table: &Table) -> Vec<u8> {
    let mut block = table.saved_game().unwrap().unwrap();
    // Without the 128K's clocks, which never stand still, and the checksum that follows from them.
    block[37..41].fill(0);
    block.truncate(block.len() - 2);
    block
}

fn tape_of(table: &Table) -> Cassette {
    let (mut table, mut tape) = (Table(table.0.clone()), Cassette::default());
    table.press_with_tape("w\n", &mut tape).unwrap();
    assert_eq!(table.message(), "The game is saved");
    tape
}

#[test]
fn a_tap_of_either_quit_key_shows_a_sign_and_changes_nothing() {
    for key in [Key::Digit1, Key::Space] {
        let mut table = Table::some_game();
        let before = table.picture();
        table.machine_mut().set_key(Key::CapsShift, true);
        table.machine_mut().set_key(key, true);
        table.wait(0.7).unwrap();
        assert!(table.hints().starts_with("Keep holding to quit #"));
        table.machine_mut().release_keys();
        table.keys("{wait 0.3}{edit 0.06}{break 0.06}{wait 0.5}");
        assert!(table.picture() == before, "{}", table.text());
    }
}

#[test]
fn the_title_offers_to_continue_once_there_is_a_game() {
    let fresh = Table::with("{wait 0.1}c");
    assert!(!fresh.shows("Continue") && fresh.saved_game().unwrap().is_none());

    let game = Table::some_game();
    for away in [
        TO_TITLE,
        "q\n",
        "qy\n{caps+1 1.5}",
        "qy\n{up}y\n{wait 1}xwrc{wait 1}q",
        "{caps+1 1.5}1\n{up}y\n{wait 1}q",
        "qr{wait 2}{up}{wait 1}{caps+1 1.5}",
    ] {
        let mut table = Table(game.0.clone());
        table.keys(away);
        table.assert_shows("Continue the last game");
        table.keys("\n");
        assert!(
            table.picture() == game.picture(),
            "{away}:\n{}",
            table.text()
        );
    }
}

#[test]
fn the_editor_starts_from_the_board_and_s_sets_out_the_opening() {
    let mut table = Table::some_game();
    let in_game = counts(&table);
    table.keys("qy\n{up}y\n");
    assert_eq!(counts(&table), in_game);
    table.keys("s");
    assert_eq!(counts(&table), counts(&Table::with("\n\n\n")));
    assert_ne!(counts(&table), in_game);
}

#[test]
fn a_saved_game_loads_with_its_names_settings_and_undone_moves() {
    let mut table = Table::some_game();
    table.keys("vl7\nu");
    let mut loaded = Table::with("l");
    loaded.press_with_tape("\n", &mut tape_of(&table)).unwrap();
    assert!(loaded.picture() == table.picture(), "{}", loaded.text());
    assert_eq!(saved(&loaded), saved(&table));
    loaded.keys("y");
    table.keys("y");
    assert!(loaded.picture() == table.picture());
}

#[test]
fn a_damaged_or_foreign_block_gets_a_message_and_leaves_the_game_whole() {
    let whole = tape_of(&Table::with("\n\n\n"));
    let mut table = Table::some_game();
    let (before, picture) = (saved(&table), table.picture());
    let changed = |block: usize, change: &dyn Fn(&mut Vec<u8>)| {
        let mut tape = whole.clone();
        change(&mut tape.0[block]);
        tape
    };
    for (mut tape, message) in [
        (
            changed(1, &|data| data[60] ^= 1),
            "The saved game is damaged",
        ),
        (
            changed(1, &|data| data[2] += 1),
            "The saved game is damaged",
        ),
        (
            changed(1, &|data| data.truncate(99)),
            "The saved game is damaged",
        ),
        (
            changed(0, &|header| header[8] ^= 1),
            "That is not a saved game of ",
        ),
        (
            changed(0, &|header| header[0] = 0xFF),
            "That is not a saved game of ",
        ),
    ] {
        table.keys(TO_TITLE);
        table.press_with_tape("l\n", &mut tape).unwrap();
        assert!(table.message().starts_with(message), "{}", table.text());
        table.keys("\n\n");
        assert!(saved(&table) == before && table.picture() == picture);
    }
}

#[test]
fn break_stops_saving_and_loading_and_leaves_the_game_whole() {
    let game = Table::some_game();
    for (keys, message) in [("w", "Stopped: the game is not saved"), ("q\nl", "Stopped")] {
        let mut table = Table(game.0.clone());
        table.keys(keys);
        let mut tape = Cassette::default();
        table
            .press_with_tape("{enter+space 0.9}", &mut tape)
            .unwrap();
        assert_eq!(table.message(), message);
        assert_eq!(saved(&table), saved(&game));
    }
}

#[test]
fn the_text_that_a_game_exports_imports_to_the_same_game() {
    let block = Table::some_game().saved_game().unwrap().unwrap();
    assert_eq!(export(&block).unwrap(), SOME_GAME);
    let loaded = Table::loaded(&import(SOME_GAME).unwrap());
    assert_eq!(loaded.list(), Table::some_game().list());
    assert!(loaded.prompt().ends_with("? _"), "{}", loaded.text());
}

#[test]
fn escape_closes_a_page_or_offers_to_stop() {
    let game = Table::some_game();
    for opened in ["k", "i", "o", "l", "z{down}", "q", "qr{wait 1} ", "w", "j"] {
        let mut table = Table(game.0.clone());
        table.keys(opened);
        table.send(ESCAPE).unwrap();
        assert!(
            table.picture() == game.picture(),
            "{opened}:\n{}",
            table.text()
        );
    }
    for opened in ["q\n", "qy\n", "qy\n{up}y\n"] {
        let mut table = Table(game.0.clone());
        table.keys(opened);
        table.send(ESCAPE).unwrap();
        table.assert_shows("Continue the last game");
    }
    let mut table = game;
    table.send(ESCAPE).unwrap();
    assert_eq!(table.message(), "Game stopped");
}
