//! A recommended move, and a score on every move.

use zxkit_reversi::{Colour, Move, Position, Square};

use crate::table::*;
use crate::thinking::report_words;

const FLASH: u8 = 0x80;

/// What is written on each legal move's square.
fn scores(table: &Table, position: &Position) -> Vec<(Square, Option<i32>)> {
    let read = |square| {
        let (x, y) = corner_of(square);
        (square, table.line(y + 4, x..x + 16).parse().ok())
    };
    Square::all_in(position.legal_moves()).map(read).collect()
}

pub fn flashing(table: &Table) -> Vec<Square> {
    let flashes = |&square: &Square| {
        let (x, y) = corner_of(square);
        table.attribute(x, y) & FLASH != 0
    };
    Square::all_in(u64::MAX).filter(flashes).collect()
}

#[test]
fn r_recommends_a_best_move_at_level_2_or_above_and_does_not_play_it() {
    let position = random_position(7, Colour::Black);
    let mut table = Table::from_position(1, 0, &position);
    table.keys("r\n");
    assert_eq!(table.bytes("engine_level", 1).unwrap(), [2]);
    table.assert_position(&position);
    let advised = square(&table.message().replace("I recommend ", ""));
    assert_eq!(
        -perfect_score(&position.play(Move::Place(advised)).unwrap()),
        perfect_score(&position)
    );
    assert_eq!(flashing(&table), [advised]);

    table.keys("  ");
    assert_eq!(table.line(64, 176..216), name(advised));
    assert_eq!(flashing(&table), []);
}

#[test]
fn r_shows_a_result_within_5_seconds_at_level_10_and_can_be_interrupted() {
    let position = random_position(36, Colour::Black);
    let mut table = Table::from_position(1, 10, &position);
    table.rush("r");
    table.await_text("Try", 4.8);
    table.rush("\n{wait 2}");
    table.assert_shows("Looking at your moves");
    table.rush(" ");
    table.settle(0.5).unwrap();
    assert_eq!(
        table.message(),
        format!("I recommend {}", report_words(&mut table)[3])
    );
}

#[test]
fn s_writes_the_true_score_on_every_move_of_an_endgame() {
    let position = random_position(7, Colour::White);
    let mut table = Table::from_position(2, 0, &position);
    table.keys("s");
    for (square, score) in scores(&table, &position) {
        assert_eq!(
            score,
            Some(-perfect_score(&position.play(Move::Place(square)).unwrap())),
            "{square}: {}",
            table.text()
        );
    }
    table.assert_position(&position);
}

#[test]
fn s_shows_scores_within_5_seconds_at_level_10_and_typing_a_move_interrupts_it() {
    let position = random_position(36, Colour::Black);
    let mut table = Table::from_position(2, 10, &position);
    table.rush("s{wait 4.5}");
    report_words(&mut table);
    assert!(
        scores(&table, &position)
            .iter()
            .all(|(_, score)| score.is_some()),
        "{:?}",
        scores(&table, &position)
    );
    table.assert_shows("Looking at your moves");

    let choice = Square::all_in(position.legal_moves()).last().unwrap();
    table.make(Move::Place(choice));
    let mut plain = Table::from_position(2, 10, &position);
    plain.make(Move::Place(choice));
    assert!(table.picture() == plain.picture(), "{}", table.text());
}
