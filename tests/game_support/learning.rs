//! What only the 128K editions have, as far as it is the same for every game.

use zxkit_spectrum::Joystick;

use crate::table::*;

/// Turns the tutor on, from the title.
pub const TUTOR: &str = "d\n\n\n\n\n\n\ny ";

/// The bytes of each committed puzzle.
pub fn puzzles() -> Vec<&'static [u8]> {
    let file = built()
        .sources()
        .file(&format!("{}/data/puzzles.bin", built().game()));
    file.unwrap()
        .chunks(zxkit_games::lessons::PUZZLE_BYTES)
        .collect()
}

fn clocks(table: &Table) -> String {
    table.line(48, 152..256)
}

#[test]
fn each_clock_runs_while_its_side_chooses_and_is_saved_with_the_game() {
    let mut table = Table::on_128("2\n\n\n");
    assert_eq!(clocks(&table), "0:00 0:00");
    table.keys("{wait 61.2}k{wait 30}\n");
    assert_eq!(clocks(&table), "1:01 0:00");
    table.keys(&format!("{}\n", table.a_move()));
    table.keys("{wait 10.2}");
    let shown = clocks(&table);
    assert!(
        shown.starts_with("1:0") && shown.ends_with(" 0:10"),
        "{shown}"
    );
    table.keys("q\n{wait 20}\n");
    assert_eq!(clocks(&table), shown);
    assert_eq!(table.saved_game().unwrap().unwrap()[39..41], [10, 0]);
    table.keys("qy\n\n\n");
    assert_eq!(clocks(&table), "0:00 0:00");
}

#[test]
fn the_title_tune_plays_once_and_the_sound_setting_silences_the_ay() {
    let mut table = Table::on_128("{wait 0.1}");
    let mut pitches = std::collections::BTreeSet::new();
    for _ in 0..100 {
        table.wait(0.25).unwrap();
        assert!(table.machine().is_ay_sounding());
        let registers = table.machine().ay().values;
        pitches.insert(u16::from_le_bytes([registers[2], registers[3]]));
    }
    // The A of 440 Hz.
    assert!(pitches.len() > 8 && pitches.contains(&251), "{pitches:?}");
    table.wait(2.0).unwrap();
    assert!(!table.machine().is_ay_sounding());

    let mut table = Table::on_128("2\n\n\n{wait 1}");
    assert!(!table.machine().is_ay_sounding());
    assert!(table.sounding(&format!("{}\n", table.a_move())) > 0);
    assert_eq!(table.machine().beeper_edges(), 0);
    table.keys("n{wait 1}");
    assert_eq!(table.sounding("uq\n"), 0);
}

#[test]
fn puzzles_go_by_number_and_grade_and_leave_the_last_game_alone() {
    let mut table = Table::on_128("2\n\n\n");
    table.keys(&format!("{}\n", table.a_move()));
    let game = table.picture();
    table.keys("q\np\n");
    for (keys, number, grade) in [("n", 2, 1), ("m", 32, 2), ("mmm", 2, 1), ("pp", 120, 4)] {
        table.keys(keys);
        table.assert_shows(&format!("Puzzle {number}"));
        table.assert_shows(&format!("Grade {grade} of 4"));
    }
    table.machine_mut().set_joystick(Some(Joystick::default()));
    table.keys("{joy-fire 1}");
    assert!(table.message().contains(" wins"), "{}", table.text());
    table.keys("{joy-fire}");
    assert!(table.message().contains(" to play and win"));
    table.keys("q");
    table.keys("\n");
    assert!(table.picture() == game, "{}", table.text());
}

#[test]
fn a_game_saved_by_either_edition_loads_in_the_other() {
    let mut tape = zxkit_games::player::Cassette::default();
    let mut first = Table::some_game();
    first.press_with_tape("w\n", &mut tape).unwrap();
    first.keys("\n");
    let mut second = Table::on_128("l");
    second.press_with_tape("\n", &mut tape).unwrap();
    assert_eq!(
        (second.list(), second.names()),
        (first.list(), first.names())
    );
    second.keys("u");
    second.press_with_tape("w\n", &mut tape).unwrap();
    second.keys("\n");
    first.keys("q\nl");
    first.press_with_tape("\n", &mut tape).unwrap();
    assert_eq!(first.message(), second.message());
}
