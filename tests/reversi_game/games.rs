//! Whole games, in each of the three options.

use zxkit_games::player::Player;
use zxkit_reversi::{Colour, Move, Position, Square};

use crate::table::*;

/// Whether the computer, as White, can get from one position to the next that Black is shown.
fn white_can_reach(from: Position, to: &Position) -> bool {
    let same_discs = |position: &Position| {
        [Colour::Black, Colour::White]
            .iter()
            .all(|&c| position.discs(c) == to.discs(c))
    };
    if from.legal_moves() == 0 {
        return same_discs(&from);
    }
    Square::all_in(from.legal_moves())
        .any(|square| same_discs(&from.play(Move::Place(square)).unwrap()))
}

#[test]
fn a_whole_game_from_the_tape_against_the_computer_ends_with_its_result() {
    let mut table = Table(Player::from_tape(built()).unwrap());
    table.keys("1\n1\n\n");
    let mut rng = fastrand::Rng::with_seed(1);
    let mut position = Position::start();
    while !position.is_over() {
        table.assert_position(&position);
        let choice = random_move(&position, &mut rng);
        table.make(choice);
        let shown = table.position(Colour::Black);
        assert!(
            white_can_reach(position.play(choice).unwrap(), &shown),
            "{shown:?}"
        );
        position = shown;
    }
    table.assert_position(&position);
    assert_eq!(table.message(), result(&position, ["Player 1", "Spectrum"]));
    table.assert_shows("Another game?");

    table.keys("y\n\n\n");
    table.assert_position(&Position::start());
    table.assert_shows("Level 1");
    assert!(table.list().is_empty());
}

#[test]
fn two_players_are_refereed_and_the_list_scrolls_past_its_panel() {
    let mut table = Table::two_players();
    let mut rng = fastrand::Rng::with_seed(2);
    let mut position = Position::start();
    let mut moves: Vec<String> = Vec::new();
    while !position.is_over() {
        assert_eq!(table.board().marked_empty, position.legal_moves());
        let choice = random_move(&position, &mut rng);
        table.make(choice);
        position = position.play(choice).unwrap();
        table.assert_position(&position);
        let (written, mark) = match choice {
            Move::Place(square) => (name(square), square.bit()),
            Move::Pass => ("pass".into(), 0),
        };
        assert_eq!(table.board().marked_disc, mark);
        moves.push(written);
        let rows: Vec<_> = (1..)
            .zip(moves.chunks(2))
            .map(|(n, pair)| format!("{n} {}", pair.join(" ")))
            .collect();
        assert_eq!(table.list(), rows[rows.len().saturating_sub(10)..]);
    }
    assert!(moves.len() > 40);
    assert_eq!(table.message(), result(&position, ["Player 1", "Player 2"]));
}

#[test]
fn the_computer_plays_itself_to_the_end_and_differently_each_time() {
    let mut table = Table::with("0\n0\n\n");
    let first = table.position(Colour::Black);
    assert!(first.is_over());
    assert_eq!(table.message(), result(&first, ["Spectrum", "Spectrum"]));
    table.keys("\n\n\n");
    assert!(table.position(Colour::Black).is_over());
    assert_ne!(table.position(Colour::Black), first);
}

#[test]
fn a_wipe_out_ends_the_game_and_no_leaves_for_the_title() {
    let mut table = Table::two_players();
    table.play(WIPE_OUT);
    assert_eq!(table.message(), "Game over: Player 1 (Black) wins 13-0");
    table.keys("n\n");
    table.assert_shows("Play against the Spectrum");
}

#[test]
fn q_offers_another_game_with_the_same_settings_or_goes_back() {
    let mut table = Table::with("2\n7\nn\nann\nbob\nw\n\ny\nw\n3\n\n");
    let start = table.position(Colour::White);
    table.play("e3");
    table.keys("q");
    assert_eq!(table.message(), "Game stopped");
    table.assert_shows("Another game?");
    table.keys("u");
    assert_eq!(table.prompt(), "Ann (Black), your move? _");

    table.keys("qy\n\n\n");
    table.assert_position(&start);
    table.assert_shows("Level 7");
    assert_eq!(table.names(), ["Ann", "Bob"]);
    assert_eq!(table.prompt(), "Bob (White), your move? _");
}

#[test]
fn a_game_that_leaves_squares_empty_says_why_its_score_is_more_than_its_counts() {
    let mut table = Table::two_players();
    table.play(WIPE_OUT);
    assert_eq!(table.report(), "With the empty squares, the score is +64");
}
