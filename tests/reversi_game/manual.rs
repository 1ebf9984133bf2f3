//! The loading screen, and the screenshots of the player's manual.
//!
//! `ZXKIT_RENEW=1 cargo test --test reversi_game manual` writes them all afresh.

use zxkit_reversi::Colour;

use crate::table::*;

const MANUAL: Manual = Manual("reversi");

#[test]
fn the_committed_loading_screen_is_fresh() {
    MANUAL.loading_screen(&zxkit_games::pictures::reversi());
}

#[test]
fn the_screens_before_a_game() {
    MANUAL.shoot(&Table::with("2\n\n\nq\n"), "title", "Continue");
    MANUAL.shoot(&Table::with("i\n"), "rules", "The rules");
    MANUAL.shoot(&Table::with("i\n\n\n"), "keys", "Keys");
    MANUAL.shoot(&Table::with("d\n"), "settings", "Display delay");
    MANUAL.shoot(
        &Table::with("1\n\nn\nada\n\n\n\ny\n"),
        "questions",
        "Any handicaps?",
    );
    let mut table = Table::editor(1, 3);
    table.keys("{down}{down}{right}{right}xoox{down}{left}{left}{left}{left}o");
    MANUAL.shoot(&table, "set-up", "Set up the board");
    table.keys("p1\n2\n6");
    MANUAL.shoot(&table, "colours", "Choose the colours");
}

#[test]
fn the_screen_while_it_thinks() {
    let mut table = Table::from_position(1, 5, &random_position(34, Colour::Black));
    table.rush("x{wait 9}");
    crate::thinking::report_words(&mut table);
    MANUAL.shoot(&table, "thinking", "Depth");
}

#[test]
fn the_screens_of_a_game() {
    let mut table = Table::with("1\n2\nn\nada\n ");
    let mut rng = fastrand::Rng::with_seed(3);
    for turn in 0.. {
        let position = table.position(Colour::Black);
        if position.is_over() {
            break;
        }
        if turn == 12 {
            MANUAL.shoot(&table, "game", "your move?");
            table.keys("s");
            MANUAL.shoot(&table, "scores", "Depth");
            table.keys("z{down}");
            MANUAL.shoot(&table, "menu", "Save to tape");
            table.keys("z\n");
        }
        if turn % 4 == 3 || position.must_pass() {
            table.make(random_move(&position, &mut rng));
        } else {
            table.keys("r");
            table.keys("  ");
        }
    }
    MANUAL.shoot(&table, "result", "Game over");
    table.keys("r");
    MANUAL.shoot(&table, "review", "was better");
}
