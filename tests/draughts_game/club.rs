//! Draughts as clubs play it: whole moves, squares 1 to 32, the board turned, and draws.

use zxkit_saved_game::draughts::Saved;

use crate::table::*;

/// Turns "Squares 1 to 32" on.
pub const NUMBERS: &str = "o{up}{up}{up}{up}y ";

#[test]
fn a_move_may_be_typed_whole_as_it_is_printed() {
    for typed in ["32-43\n", "3243\n", "32x43\n", "32\n32-43\n", "36\n32-43\n"] {
        let mut table = Table::start(2, 1);
        table.keys(typed);
        assert_eq!(table.message(), "Red played 32-43", "{typed}");
    }
    for typed in ["32x54x76\n", "325476\n", "32x76\n", "32x54\n54x76\n"] {
        let mut table = Table::at(2, 1, &forked_jump());
        table.keys(typed);
        assert_eq!(table.message(), "Red played 32x54x76", "{typed}");
    }
}

#[test]
fn a_whole_move_is_refused_for_its_first_fault() {
    let mut table = Table::start(2, 1);
    for (typed, reason) in [
        ("41-32", "There is no piece on 41"),
        ("32-4", "Type the row, then the column, like 32"),
        ("32--43", "Type the row, then the column, like 32"),
        ("32-54-43", "There is no enemy piece to jump over"),
    ] {
        table.keys(&format!("{typed}\n"));
        assert_eq!(table.message(), reason);
        table.assert_board(&Position::start());
    }
    let mut table = Table::at(2, 1, &position("34", "43 45 63 65 87", Side::Red));
    table.keys("34x74\n");
    assert_eq!(table.message(), "Two jumps end there: give each landing");
}

#[test]
fn the_prompt_says_when_a_jump_is_due() {
    let mut table = Table::start(2, 1);
    table.play("34-45 63-54");
    assert_eq!(table.prompt(), "Red must jump: from? _");
    table.play("45");
    assert_eq!(table.prompt(), "Red must jump: from 45 to? _");
}

#[test]
fn squares_1_to_32_are_typed_listed_and_advised() {
    let mut table = Table::start(2, 1);
    table.keys(NUMBERS);
    assert_eq!(table.line(0, 0..144), "");
    table.keys("914\n22-18\n5\n9\n2419\n");
    assert_eq!(table.list(), ["1 9-14 22-18", "2 5-9 24-19"]);
    for typed in ["0\n", "-\n"] {
        table.keys(typed);
        assert_eq!(
            table.message(),
            "Type a square, 1 to 32, or a move like 11-15"
        );
    }
    table.keys("r");
    let game = Game::from_pdn(Position::start(), "9-14 22-18 5-9 24-19").unwrap();
    let advised = table.message().replace("I recommend ", "");
    assert!(game.position().parse_move(&advised).is_ok(), "{advised}");
}

#[test]
fn every_square_has_its_number_beside_it_either_way_up() {
    for players in [1, 2] {
        let mut table = Table::start(players, 1);
        table.keys(NUMBERS);
        let figures = table.bytes("notation_number_board.figures", 50).unwrap();
        for square in Square::all() {
            let (left, top) = table.board().corner(index(square));
            let (tens, units) = (square.number() / 10, square.number() % 10);
            for (y, row) in (top + 5..).zip(figures.chunks(10)) {
                let shown = (left - 8..left).fold(0, |bits, x| bits << 1 | table.pixel(x, y) as u8);
                let tens = if tens == 0 { 0 } else { row[tens as usize] };
                assert_eq!(
                    shown,
                    tens & 0xF0 | row[units as usize] & 0x0F,
                    "{square:?}"
                );
            }
        }
    }
}

#[test]
fn a_lone_players_men_are_at_the_bottom_unless_that_is_switched_off() {
    let mut table = Table::start(1, 1);
    for y in [0, 136] {
        assert_eq!(table.line(y, 0..144), "8 7 6 5 4 3 2 1");
    }
    assert_eq!([0, 136].map(|x| table.line(12, x..x + 8)), ["8", "8"]);
    assert_eq!(table.board().corner(1), tile_corner(62));
    table.keys("{left}\n{up}{left}\n");
    assert!(table.list()[0].starts_with("1 34-45"), "{}", table.text());
    let mut swapped = Table(table.clone());
    swapped.keys("x");
    assert_eq!(swapped.line(0, 0..144), "1 2 3 4 5 6 7 8");
    table.keys("o{up}{up}{up}n ");
    assert_eq!(table.line(0, 0..144), "1 2 3 4 5 6 7 8");
}

#[test]
fn a_pointer_names_squares_as_they_are_drawn() {
    for (players, squares) in [(2, [17, 26]), (1, [46, 37])] {
        let mut table = Table::start(players, 1);
        for square in squares {
            table.send(POINTED_SQUARE + square).unwrap();
        }
        assert!(table.list()[0].starts_with("1 32-43"));
    }
}

#[test]
fn a_person_accepts_or_declines_a_draw() {
    let mut table = Table::some_game();
    table.keys("d");
    assert_eq!(table.report(), "Ann (Red) decides");
    table.keys("\n");
    assert_eq!(table.message(), "The draw is declined: play on");
    table.keys("dy\n");
    assert_eq!(table.message(), "Game over: a draw by agreement");
    let pdn = export(&table.saved_game().unwrap().unwrap()).unwrap();
    assert!(pdn.contains("[Result \"1/2-1/2\"]"), "{pdn}");
}

#[test]
fn the_spectrum_takes_a_draw_when_it_is_behind_or_late_in_an_even_game() {
    let answer = |mut table: Table| {
        table.keys("d");
        table.message()
    };
    let (yes, no) = (
        "Game over: a draw by agreement",
        "The draw is declined: play on",
    );
    assert_eq!(answer(Table::start(1, 1)), no);
    let posed = |red, white| Table::at(1, 1, &position(red, white, Side::Red));
    assert_eq!(answer(posed("12 14 16", "81 83")), yes);
    assert_eq!(answer(posed("12 14", "81 83 85")), no);

    let late = meandering(position("K12 K21", "K87 K78", Side::Red), 40);
    let mut table = Table::loaded(&import(&late.to_pdn("Ann", "Spectrum")).unwrap());
    table.assert_board(late.position());
    table.keys("{wait 0.1}");
    assert_eq!(answer(table), yes);
}

#[test]
fn a_game_with_a_huff_is_saved_whole_and_exported_from_the_huff_on() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("18-27\nh\n");
    table.play("87-78");
    let block = table.saved_game().unwrap().unwrap();
    let saved = Saved::from_bytes(&block).unwrap();
    assert_eq!(Table::loaded(&saved.to_bytes()).list(), ["1 18-27h 87-78"]);
    let pdn = saved.to_pdn();
    assert!(
        pdn.contains("[EarlierMoves \"4-8 (huffed at 9)\"]"),
        "{pdn}"
    );
    let game = Game::from_pdn(Position::start(), &pdn).unwrap();
    table.assert_board(game.position());
}

/// Each move on show, with its score.
fn scores(table: &Table) -> Vec<(Move, String)> {
    let rows = (0..11).map(|row| table.line(56 + 8 * row, 152..256));
    let read = |row: String| {
        row.split_once(' ')
            .map(|(played, score)| (parse(played), score.into()))
    };
    rows.filter_map(read).collect()
}

#[test]
fn s_lists_every_legal_move_with_its_score_and_the_best_first() {
    let first = position("12 18 23 27 34", "54 56", Side::Red);
    let mut table = Table::at(2, 1, &first);
    table.keys("s");
    let shown = scores(&table);
    assert_eq!(shown[0], (parse("34-45"), "wins".into()));
    assert_eq!(shown.len(), first.legal_moves().len());
    let men: Vec<f64> = shown.iter().filter_map(|row| row.1.parse().ok()).collect();
    assert!(
        men.len() > 1 && men.is_sorted_by(|a, b| a >= b),
        "{shown:?}"
    );
    table.play("34-45");
    assert_eq!(table.list(), ["1 34-45"]);
}

#[test]
fn s_again_shows_the_moves_that_did_not_fit() {
    let first = position("K23 K27 K43 K47", "K81 K83 K85 K87 K72", Side::Red);
    let mut table = Table::at(2, 1, &first);
    table.keys("s");
    assert!(table.message().ends_with("S more"), "{}", table.text());
    let mut shown = scores(&table);
    table.keys("s");
    shown.extend(scores(&table));
    assert_eq!(shown.len(), 16);
    assert!(
        first
            .legal_moves()
            .iter()
            .all(|legal| shown.iter().any(|row| row.0 == *legal))
    );
    assert!(
        shown
            .iter()
            .all(|row| row.1.starts_with('-') || row.1 == "loses"),
        "{shown:?}"
    );
}
