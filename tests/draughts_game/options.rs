//! From the tape to the first move: the title, the instructions, the questions and the settings.

use zxkit_games::player::Player;
use zxkit_spectrum::TSTATES_PER_SECOND;

use crate::table::*;

#[test]
fn the_tape_loads_in_good_time_and_three_keys_start_a_game() {
    let tape = built().tape().unwrap();
    let minutes = if edition().model().is_128k() { 7 } else { 3 };
    assert!(tape.duration().unwrap() < minutes * 60 * TSTATES_PER_SECOND);
    let mut table = Table(Player::from_tape(built()).unwrap());
    table.keys("\n\n\n");
    assert_eq!(table.prompt(), "Player 1 (Red), move from? _");
    assert_eq!(table.line(0, 152..256), "DRAUGHTS Level 3");
}

#[test]
fn the_levels_are_1_to_8() {
    let mut table = Table::with("1\n");
    for refused in ["0\n", "9\n"] {
        table.keys(refused);
        table.assert_shows("Level (1-8)? < 3 >");
    }
    table.keys("8\n\n");
    table.assert_shows("Level 8");
    table.keys("l{right}\n");
    table.assert_shows("Level 1");
}

#[test]
fn whoever_goes_first_plays_red() {
    let mut table = Table::with("1\n1\nn\n");
    table.assert_shows("Do you want to go first? < Yes >");
    table.keys("n\nada\n ");
    assert_eq!(table.names(), ["Spectrum", "Ada"]);
    assert!(table.message().starts_with("Red played 3"));
    assert_eq!(table.prompt(), "Ada (White), move from? _");

    table.keys("{caps+1 1.5}2\n ");
    assert_eq!(table.names(), ["Ada", "Player 2"]);
}

#[test]
fn the_widest_names_fit_every_prompt() {
    let mut table = Table::with("2\n\nn\nmmmmmmmm\nwwwwwwww\n{up}{up}{up}{up}{up}y\n");
    table.keys("c32\n36\n43\n{wait 1}\n\n47\n{wait 1}\n\np");
    table.keys("32\n411");
    assert_eq!(table.prompt(), "Red must jump: from 32 to? 411_");
    table.keys("{delete}\nh\n411");
    assert_eq!(table.prompt(), "Wwwwwwww (White), huff which piece? 411_");
    table.keys("{delete}\n47\n255");
    assert_eq!(table.prompt(), "White must jump: from 47 to? 255_");
    let mut table = Table::with("2\n\nn\nmmmmmmmm\nwwwwwwww\n ");
    table.keys("32-41\n61\n522");
    assert_eq!(table.prompt(), "Wwwwwwww (White), move from 61 to? 522_");
}

#[test]
fn the_instructions_run_to_four_pages_and_q_leaves_early() {
    let mut table = Table::with("i");
    for last_words in [
        "man moved.",
        "five.",
        "settings.",
        "hold for BASIC",
        "Two players",
    ] {
        table.keys("\n");
        table.assert_shows(last_words);
    }
    for pages in ["i\nq", "i\n\nq", "i\n\n\nq"] {
        Table::with(pages).assert_shows("Two players");
    }
}

#[test]
fn a_page_read_in_the_middle_of_a_jump_leaves_it_as_it_was() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("32\n54\n7");
    let before = table.picture();
    for keys in ["iq", "k\n", "?\n", "o "] {
        table.keys(keys);
        table.wait(0.1).unwrap();
        assert!(table.picture() == before, "{keys}");
    }
}

#[test]
fn huffing_is_both_a_question_and_a_setting() {
    let mut table = Table::with("2\n\nn\n\n\nn o");
    table.assert_shows("Huffing? No");
    table.keys("{up}y {wait 1}qy\n");
    table.assert_shows("Huffing? Yes");
}

#[test]
fn v_switches_the_marks() {
    let mut table = Table::start(2, 1);
    table.keys("32\nv");
    assert_eq!(table.board().marked(), "");
    table.keys("v");
    assert_eq!(table.board().marked(), "41 43");
}

#[test]
fn escape_and_break_work_on_every_screen() {
    let offence = "2\n\n\n34\n45\n63\n54\n{wait 1}32\n41\n";
    for keys in [
        "i\n",
        "d\n",
        "1\n",
        "1\n{up}y\n",
        "2\n\n\n32\n",
        "2\n\n\nq",
        offence,
    ] {
        Table::with(keys).assert_escapes_and_breaks();
    }
}

#[test]
fn a_game_after_escape_starts_clean() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("18\n27\ni\n32\n54\n7");
    table.keys(TO_TITLE);
    table.keys("2\n{up}n\n");
    assert!(table.picture() == Table::start(2, 1).picture());
}
