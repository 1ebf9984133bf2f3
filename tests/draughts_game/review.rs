//! The review of a game of Draughts.

use zxkit_arena::Twins;
use zxkit_arena::draughts::Draughts;
use zxkit_draughts::engine::{Engine, Settings};

use crate::table::*;

/// Red has a shot, 34-45, which wins. It misses it, and White then has nothing to fear.
pub fn missed_shot() -> Table {
    let mut table = Table::at(2, 1, &position("12 18 23 27 34", "54 56", Side::Red));
    table.play("12-21 56-45 34x56 54-43");
    table
}

#[test]
fn it_finds_the_worst_move_marks_a_better_one_and_says_what_it_cost() {
    let mut table = missed_shot();
    table.keys("qr{wait 1}{up}{wait 1}{right}");
    let message = table.message();
    assert!(
        message.starts_with("Red played 12-21; 34-45 was better by "),
        "{message}"
    );
    assert_eq!(table.board().flashing(), "34 45");
    table.keys("t");
    assert_eq!(table.prompt(), "Player 1 (Red), move from? _");
    assert_eq!(table.message(), "");
    table.keys("yyyy");
    assert_eq!(table.message(), "White played 54-43");
}

#[test]
fn forced_moves_are_never_faulted_and_a_finished_game_is_scored_to_its_end() {
    let mut table = Table::at(2, 1, &position("12 18 23 27 34", "54 56", Side::Red));
    table.play("34-45 54x36 27x45x67");
    table.keys("r");
    assert_eq!(table.report(), "Worst move: none found");
    assert_eq!(table.prompt(), "Score: Red +6.3 D look deeper");
    table.keys("{down}");
    assert_eq!(table.prompt(), "The game ends here D look deeper");
}

#[test]
fn a_side_that_is_already_lost_is_not_faulted() {
    let worst = |white| {
        let mut table = Table::at(2, 1, &position("12 14 36", white, Side::Red));
        table.play("36-45 54x36");
        table.keys("qr{wait 1}");
        table.report()
    };
    assert!(worst("54 85 87").starts_with("Worst move: 1. Red 36-45"));
    assert!(!worst("54 72 74 81 83 85 87").contains("Red"));
}

#[test]
fn a_book_move_is_never_faulted() {
    const NOTE_SOUND: u8 = 0x7F;
    let engine = Draughts::reference(built().sources(), edition()).unwrap();
    let choice = |game: &Game, seed, book: bool| {
        let settings = Settings { level: 4, seed };
        let think = if book {
            Engine::think_with_book
        } else {
            Engine::think
        };
        think(&engine, game, settings).choice.unwrap()
    };
    let mut disputed = 0;
    for first in Position::start().legal_moves() {
        let mut game = Game::new(Position::start());
        game.play(first);
        let (searched, booked) = (choice(&game, 0, false), choice(&game, 12, true));
        disputed += usize::from(searched != booked);
        let note_after = |reply| {
            let mut game = game.clone();
            game.play(reply);
            let mut table = Table::loaded(&import(&game.to_pdn("Ann", "Bob")).unwrap());
            table.keys("qr{wait 1}");
            table.bytes("review_table", 4).unwrap()[3] & NOTE_SOUND
        };
        assert_eq!(note_after(booked), NOTE_SOUND, "{first} {booked}");
        if first.to_string() == "11-15" {
            let poor = game.position().parse_move("21-17").unwrap();
            assert_ne!(note_after(poor), NOTE_SOUND);
        }
    }
    assert!(disputed >= 2);
}

#[test]
fn of_a_long_game_it_shows_the_last_250_moves() {
    let first = position("12 14 16 K41", "83 85 87 K58", Side::Red);
    let game = meandering(first, 262);
    let mut table = Table::loaded(&import(&game.to_pdn("Ann", "Bob")).unwrap());
    table.keys("qr{wait 2} ");
    let start = (game.moves()[..12].iter()).fold(first, |at, played| at.after(played));
    table.assert_board(&start);
    table.keys("{down}");
    table.assert_board(game.position());
}
