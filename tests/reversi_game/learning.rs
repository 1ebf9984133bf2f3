//! The 128K edition's openings, tutor and puzzles.

use std::collections::BTreeSet;

use zxkit_games::lessons::{GRADE_PUZZLES, reversi::EMPTIES};
use zxkit_reversi::{Colour, Game, Move, Position, Square};

use crate::table::*;

const MANUAL: Manual = Manual("reversi");

fn puzzle_position(bytes: &[u8]) -> Position {
    let discs = |side| {
        (0..64)
            .filter(|&at| bytes[at] == side)
            .map(|at| 1 << at)
            .sum()
    };
    let side = [Colour::Black, Colour::White][usize::from(bytes[64] - 1)];
    Position::new(discs(1), discs(2), side)
}

/// Whether the side to move can finish more than `margin` ahead. It shares nothing with the engine.
fn beats(position: &Position, margin: i32) -> bool {
    if position.is_over() {
        return position.final_score(position.to_move()) > margin;
    }
    let works = |choice| !beats(&position.play(choice).unwrap(), -margin - 1);
    let mut moves = Square::all_in(position.legal_moves()).map(Move::Place);
    moves.any(works) || (position.must_pass() && works(Move::Pass))
}

#[test]
fn every_puzzle_has_one_winning_move_and_it_wins_by_what_is_said() {
    assert_eq!(BTreeSet::from_iter(puzzles()).len(), 120);
    for (number, bytes) in puzzles().into_iter().enumerate() {
        let position = puzzle_position(bytes);
        assert_eq!(
            position.empty().count_ones(),
            EMPTIES[number / GRADE_PUZZLES]
        );
        let wins_by = |square, discs: u8| {
            !beats(
                &position.play(Move::Place(square)).unwrap(),
                -i32::from(discs),
            )
        };
        let wins = Square::all_in(position.legal_moves()).filter(|&square| wins_by(square, 1));
        let answer = Square::new(bytes[65]).unwrap();
        assert_eq!(Vec::from_iter(wins), [answer], "{number}");
        assert!(wins_by(answer, bytes[67]) && !wins_by(answer, bytes[67] + 1));
    }
}

#[test]
fn a_puzzle_takes_only_its_answer() {
    let mut table = Table::on_128("p\nm");
    let bytes = puzzles()[30];
    let (position, answer) = (puzzle_position(bytes), Square::new(bytes[65]).unwrap());
    MANUAL.shoot(&table, "puzzle", "to play and win");
    for wrong in Square::all_in(position.legal_moves() & !answer.bit()) {
        table.make(Move::Place(wrong));
        assert_eq!(table.report(), "No, that does not win. Try another");
        table.assert_position(&position);
    }
    table.make(Move::Place(answer));
    assert_eq!(table.report(), "Right!");
    assert_eq!(
        table.message(),
        format!("{} wins, with a score of +{}", name(answer), bytes[67])
    );
}

#[test]
fn openings_are_named_as_they_are_played_from_any_first_move() {
    let opening = |table: &Table| table.line(8, 152..256);
    for tiger in ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3"] {
        let mut table = Table::on_128("2\n\n\n");
        table.play(&tiger[..2]);
        assert_eq!(opening(&table), "");
        table.play(&tiger[2..]);
        assert_eq!(opening(&table), "Tiger", "{tiger}");
        table.keys("u");
        assert_eq!(opening(&table), "Perpendicular");
    }
    let mut table = Table::on_128("2\n\n\n");
    table.play("f5d6c5f4e3c6d3f6e6d7");
    assert_eq!(opening(&table), "Rose");
    MANUAL.shoot(&table, "128", "Rose");
}

#[test]
fn every_named_opening_is_legal() {
    let source = built()
        .sources()
        .file("reversi/ui/128/openings.asm")
        .unwrap();
    let lines = str::from_utf8(source).unwrap().split("opening \"").skip(1);
    let games =
        lines.map(|line| Game::from_transcript(Position::start(), line.split('"').next().unwrap()));
    assert!(games.map(Result::unwrap).count() > 30);
}

#[test]
fn a_random_opening_is_eight_legal_moves_from_the_list() {
    let list = built().sources().file("reversi/data/openings.bin").unwrap();
    let transcript = |moves: &[u8]| {
        moves
            .iter()
            .map(|&at| Square::new(at).unwrap().to_string())
            .collect()
    };
    let openings: BTreeSet<String> = list.chunks(8).map(transcript).collect();
    assert_eq!(
        BTreeSet::from_iter(openings.iter().map(|moves| after(moves).to_string())).len(),
        256
    );
    let mut table = Table::on_128("2\n{up}{up}y ");
    let mut drawn = BTreeSet::new();
    for _ in 0..4 {
        let moves = export(&table.saved_game().unwrap().unwrap()).unwrap();
        assert!(openings.contains(moves.trim_end()), "{moves}");
        table.assert_position(&after(moves.trim_end()));
        drawn.insert(moves);
        table.keys("qy\n ");
    }
    assert!(drawn.len() > 2);
}

#[test]
fn the_tutor_offers_to_take_a_blunder_back_and_lets_a_fair_move_pass() {
    let mut table = Table::on_128(&format!("{TUTOR}2\n\n\n"));
    table.play(&WIPE_OUT[..4]);
    assert_eq!(table.message(), "White played C3");
    for at in (4..14).step_by(2) {
        table.play(&WIPE_OUT[at..at + 2]);
        table.keys(if table.shows("Take it back?") {
            "n\n"
        } else {
            "{wait 0.1}"
        });
    }
    table.play("e3");
    assert!(
        table
            .message()
            .starts_with("That looks like a blunder: it loses ")
    );
    table.keys("\n");
    table.assert_position(&after(&WIPE_OUT[..14]));
}
