//! Marks, animation, sound and the font.

use zxkit_reversi::Position;

use crate::table::*;

/// Types a move, and gives the board as it is shown in each of the frames that follow.
fn film(table: &mut Table, typed: &str, frames: usize) -> Vec<Board> {
    table.keys(typed);
    table.machine_mut().queue_keys(&"\n".parse().unwrap());
    let frame = |_| {
        table.machine_mut().run_frames(1).unwrap();
        table.board()
    };
    (0..frames).map(frame).collect()
}

#[test]
fn legal_moves_are_marked_unless_that_is_switched_off() {
    let mut table = Table::two_players();
    assert_eq!(table.board().marked_empty, Position::start().legal_moves());
    table.keys("v");
    assert_eq!(table.board().marked_empty, 0);
    table.play("f5");
    assert_eq!(
        (table.board().marked_empty, table.board().marked_disc),
        (0, squares("f5"))
    );
    table.keys("o\n\ny ");
    assert_eq!(table.board().marked_empty, after("f5").legal_moves());
}

#[test]
fn a_new_disc_is_a_square_for_the_display_delay() {
    for tenths in [0, 3, 20] {
        let mut table = Table::with(&format!("d\n{tenths} 2\n\n\n"));
        let film = film(&mut table, "f5", 150);
        let frames = film
            .iter()
            .filter(|board| board.square == squares("f5"))
            .count();
        assert!(
            (tenths * 5..=tenths * 5 + 3).contains(&frames),
            "{tenths}: {frames}"
        );
        table.assert_position(&after("f5"));
    }
}

#[test]
fn every_flipped_disc_is_seen_to_turn() {
    let mut table = Table::two_players();
    table.play(&WIPE_OUT[..16]);
    let film = film(&mut table, "f4", 90);
    let turned = film.iter().fold(0, |turned, board| turned | board.turning);
    assert_eq!(turned, after(&WIPE_OUT[..16]).opponent());
}

#[test]
fn moves_make_a_sound_unless_it_is_muted() {
    let mut table = Table::two_players();
    table.keys("d3{wait 1}");
    assert!(table.sounding("\n") > 2);
    table.keys("n{wait 1}");
    assert_eq!(table.message(), "Sound? No");
    assert_eq!(table.sounding("a1\n"), 0);
    for at in (2..WIPE_OUT.len()).step_by(2) {
        assert_eq!(table.sounding(&format!("{}\n", &WIPE_OUT[at..at + 2])), 0);
    }
    table.assert_shows("Game over");
    assert_eq!(table.machine().border(), 0);
}

#[test]
fn the_board_has_coordinates_on_all_four_sides() {
    let table = Table::two_players();
    for y in [0, 136] {
        assert_eq!(table.line(y, 0..144), "A B C D E F G H");
    }
    for x in [0, 136] {
        let rows: String = (0..8)
            .map(|row| table.line(12 + 16 * row, x..x + 8))
            .collect();
        assert_eq!(rows, "12345678");
    }
}

/// A colour's number is its brightness on a black-and-white set.
#[test]
fn everything_drawn_stands_out_in_black_and_white() {
    for keys in [
        "{wait 0.1}",
        "\n",
        "d\n",
        "i\n",
        "i\n\n\n",
        "1\n{up}y\n",
        "2\n\n\nf5\nd6\nc3\nu{up}",
        "2\n\n\nf5\nqr",
    ] {
        let table = Table::with(keys);
        let stripes = |x: usize, y: usize| x >= 208 && y < 16;
        for (x, y) in (0..192).flat_map(|y| (0..256).map(move |x| (x, y))) {
            let attribute = table.attribute(x, y);
            let contrast = (attribute & 7).abs_diff(attribute >> 3 & 7);
            assert!(
                contrast >= 2 || !table.pixel(x, y) || stripes(x, y),
                "{keys:?} at {x},{y}"
            );
        }
    }
}

#[test]
fn each_character_of_the_font_fits_its_advance_with_a_gap() {
    let table = Table::new();
    for block in table.bytes("font", 768).unwrap().chunks(64) {
        for column in 0..8 {
            let ink = (1..8).fold(0_u8, |ink, row| ink | block[row * 8 + column]);
            assert!(block[column] <= 8);
            assert!(u32::from(block[column]) + ink.trailing_zeros() > 8);
        }
    }
}
