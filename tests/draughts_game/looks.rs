//! How the game looks and sounds.

use std::collections::BTreeSet;

use crate::table::*;

const PAPER: u8 = 0o70;
const GREEN_PAPER: u8 = 0o40;

#[test]
fn the_frame_numbers_the_rows_and_columns_and_12_is_dark() {
    let table = Table::start(2, 1);
    assert_eq!(table.line(0, 0..144), "1 2 3 4 5 6 7 8");
    assert_eq!(table.line(12, 0..8), "1");
    assert_eq!(table.line(124, 0..8), "8");
    let paper = |at| {
        let (x, y) = tile_corner(at);
        table.attribute(x, y) & PAPER
    };
    assert_eq!([paper(0), paper(1)], [GREEN_PAPER, 0]);
}

#[test]
fn the_four_pieces_and_the_two_squares_differ_in_black_and_white() {
    let table = Table::at(2, 1, &position("21 K23", "25 K27", Side::Red));
    let picture = table.picture();
    let greys = |at: usize| -> Vec<u32> {
        let (left, top) = tile_corner(at);
        let grey =
            |[r, g, b]: [u8; 3]| (30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b)) / 100;
        (0..256)
            .map(|i| grey(picture[(24 + top + i / 16) * 320 + 32 + left + i % 16]))
            .collect()
    };
    let tiles = [8, 10, 12, 14, 56, 57].map(greys);
    for (first, one) in tiles.iter().enumerate() {
        for (second, other) in tiles.iter().enumerate().take(first) {
            let unlike = one
                .iter()
                .zip(other)
                .filter(|(a, b)| a.abs_diff(**b) > 60)
                .count();
            assert!(
                unlike >= 60,
                "tiles {first} and {second} differ in {unlike} pixels"
            );
        }
    }
}

#[test]
fn a_dot_is_yellow_on_the_square_that_the_last_move_left() {
    let mut table = Table::start(2, 1);
    table.play("36-45 63-54");
    assert_eq!(table.board().showing("tile_left"), "63");
    assert_eq!(table.board().marked(), "63");
}

#[test]
fn a_jump_is_animated_and_no_square_ever_changes_colour() {
    let mut table = Table::at(2, 1, &position("K32", "43 87", Side::Red));
    table.keys("32\n54");
    table
        .machine_mut()
        .set_key(zxkit_spectrum::Key::Enter, true);
    let [waiting, done] = ["wait_frames", "turn_shown"].map(|name| table.address(name).unwrap());
    let mut frames = BTreeSet::new();
    while table
        .machine_mut()
        .run_until_any(&[waiting, done], 1 << 22)
        .unwrap()
        == Some(waiting)
    {
        for (x, y) in (0..256).map(|cell| (cell % 16, cell / 16)) {
            let light = (x / 2 + y / 2) % 2 == 0;
            let paper = table.attribute(8 + x * 8, 8 + y * 8) & PAPER;
            assert_eq!(paper, if light { GREEN_PAPER } else { 0 });
        }
        let inked = |&at: &usize| table.pixel(8 + at % 128, 8 + at / 128);
        frames.insert((0..128 * 128).filter(inked).collect::<Vec<_>>());
    }
    assert_eq!(
        frames.len(),
        5,
        "three stages of the glide and two of the burst"
    );
    table.assert_board(&position("K54", "87", Side::White));
}

#[test]
fn a_capture_and_a_crowning_each_add_their_sound_and_n_mutes_them() {
    let frames = |keys: &str, played: &str, red: &str| {
        let mut table = Table::at(2, 1, &position(red, "54 27", Side::Red));
        table.keys(&format!("{keys}{played}{{wait 1}}"));
        table.sounding("\n")
    };
    let step = frames("", "12-21", "12");
    assert!(step > 0);
    assert!(frames("", "43x65", "43") > step);
    assert!(frames("", "72-81", "72") > step);
    assert_eq!(frames("n", "43x65", "43"), 0);
}
