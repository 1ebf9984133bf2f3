//! The loading screen, and the screenshots of the player's manual.
//!
//! `ZXKIT_RENEW=1 cargo test --test draughts_game manual` writes them all afresh.

use crate::table::*;

const MANUAL: Manual = Manual("draughts");

#[test]
fn the_committed_loading_screen_is_fresh() {
    MANUAL.loading_screen(&zxkit_games::pictures::draughts());
}

#[test]
fn the_pages_and_the_editor() {
    for (keys, name, showing) in [
        ("", "title", "Two players"),
        ("i\n", "rules", "The rules"),
        ("i\n\n\n\n", "keys", "stop a jump short"),
        ("d\n", "settings", "Huffing?"),
        ("1\n\nn\n", "questions", "Do you want to go first?"),
    ] {
        MANUAL.shoot(&Table::with(keys), name, showing);
    }
    let ending = position("16 27 34 K65", "K43 58 72 76", Side::Red);
    let mut table = Table::posed(1, 3, &ending);
    table.keys("{down}{down}{down}{down}{right}{right}");
    MANUAL.shoot(&table, "set-up", "Set up the board");
}

#[test]
fn the_screens_of_a_game() {
    let mut table = Table::with("1\n3\nn\n\nada\n ");
    let mut shot = false;
    while !table.shows("Game over") {
        let position = table.board().position(Side::Red);
        let has_king = |square| position.at(square).is_some_and(|piece| piece.king);
        if !shot && Square::all().any(has_king) {
            MANUAL.shoot(&table, "game", "move from?");
            shot = true;
        }
        table.play(&written(&position.legal_moves()[0]));
    }
    assert!(shot);
    MANUAL.shoot(&table, "result", "wins");
}

#[test]
fn the_screens_for_club_players() {
    let mut table = Table::start(1, 3);
    table.keys(crate::club::NUMBERS);
    table.play("11-15");
    MANUAL.shoot(&table, "numbers", "11-15");

    let mut table = Table::some_game();
    table.keys("s");
    MANUAL.shoot(&table, "scores", "worth to you");
    table.play("61-52 36-45 54x36 25x47 52-43");
    table.keys("qr");
    MANUAL.shoot(&table, "review", "was better");
}

#[test]
fn the_screens_of_a_missed_jump() {
    let first = position(
        "12 16 18 21 27 32 38",
        "43 58 63 65 74 81 87 K25",
        Side::Red,
    );
    let mut table = Table::at(2, 3, &first);
    table.play("32x54");
    MANUAL.shoot(&table, "jump", "jump from 54");
    table.keys("\nh");
    MANUAL.shoot(&table, "ruling", "Insist, let go or huff?");

    let mut table = Table::at(1, 4, &crate::huffing::worth_a_huff());
    table.play("56-67");
    MANUAL.shoot(&table, "huff", "I huff the piece at 67");
}
