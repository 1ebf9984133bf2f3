//! The 128K edition's ballots, tutor and puzzles.

use std::collections::BTreeSet;

use rayon::prelude::*;
use zxkit_draughts::Piece;
use zxkit_games::lessons::{GRADE_PUZZLES, draughts::only_win};

use crate::table::*;

fn step(squares: &[u8]) -> Move {
    let squares = [0, 1].map(|end| Square::at(squares[end] / 8, squares[end] % 8).unwrap());
    Move::along(&squares).unwrap()
}

fn puzzle_position(bytes: &[u8]) -> Position {
    let side = |code: u8| SIDES[usize::from(code & 3) - 1];
    Square::all().fold(Position::empty(side(bytes[64])), |position, square| {
        let code = bytes[index(square)];
        position.with(
            square,
            (code != 0).then(|| Piece {
                side: side(code),
                king: code > 4,
            }),
        )
    })
}

#[test]
fn every_puzzle_has_one_move_that_wins_a_piece() {
    assert_eq!(BTreeSet::from_iter(puzzles()).len(), 120);
    puzzles()
        .into_par_iter()
        .enumerate()
        .for_each(|(number, bytes)| {
            let answer = only_win(&puzzle_position(bytes), number / GRADE_PUZZLES);
            assert_eq!(answer, Some(step(&bytes[65..])), "{number}");
        });
}

#[test]
fn a_puzzle_takes_only_its_answer_typed_whole_or_by_squares() {
    let mut table = Table::on_128("p\n");
    let (position, answer) = (puzzle_position(puzzles()[0]), step(&puzzles()[0][65..]));
    Manual("draughts").shoot(&table, "puzzle", "to play and win a piece");
    for wrong in position
        .legal_moves()
        .iter()
        .filter(|&&legal| legal != answer)
    {
        table.keys(&format!("{}\n", written(wrong)));
        assert_eq!(table.report(), "No, that does not win. Try another");
        table.assert_board(&position);
    }
    table.play(&written(&answer));
    assert_eq!(table.report(), "Right!");
    assert!(
        table
            .message()
            .starts_with(&format!("{} wins ", written(&answer)))
    );
    assert_eq!(table.board().flashing(), names(path(&answer)));
}

#[test]
fn a_ballot_is_three_legal_moves_from_the_list() {
    let list = built().sources().file("draughts/data/ballots.bin").unwrap();
    let reached = list.chunks(6).map(|ballot| {
        let end = ballot
            .chunks(2)
            .map(step)
            .fold(Position::start(), |at, played| {
                assert!(at.legal_moves().contains(&played));
                at.after(&played)
            });
        end.to_string()
    });
    let reached = BTreeSet::from_iter(reached);
    assert!(reached.len() == list.len() / 6 && reached.len() > 100);
    let mut table = Table::on_128("2\n{up}{up}y ");
    let mut drawn = BTreeSet::new();
    for _ in 0..4 {
        drawn.insert(table.board().position(Side::White).to_string());
        assert_eq!(table.list().len(), 2);
        table.keys("qy\n ");
    }
    assert!(drawn.len() > 2 && drawn.is_subset(&reached));
}

#[test]
fn the_tutor_offers_to_take_back_a_move_that_gives_a_man_away() {
    let mut table = Table::on_128(&format!("{TUTOR}2\n\n\n"));
    table.play("38-47 67-58 47-56");
    assert!(
        table
            .message()
            .starts_with("That looks like a blunder: it loses "),
        "{}",
        table.text()
    );
    table.keys("\n");
    table.assert_board(&after(Position::start(), "38-47 67-58"));
}
