//! The loading screen, and the screenshots of the player's manual.
//!
//! `ZXKIT_RENEW=1 cargo test --test reversi_game manual` writes them all afresh.

use std::path::{Path, PathBuf};

use zxkit_reversi::Colour;
use zxkit_spectrum::Screen;

use crate::table::*;

const SCALE: usize = 2;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn renew(relative: &str, bytes: &[u8]) {
    if std::env::var_os("ZXKIT_RENEW").is_some() {
        std::fs::create_dir_all(path(relative).parent().unwrap()).unwrap();
        std::fs::write(path(relative), bytes).unwrap();
    }
}

fn illustrate(name: &str, png: &[u8]) {
    let link = format!("images/reversi-{name}.png");
    renew(&format!("docs/{link}"), png);
    assert!(path("docs").join(&link).is_file(), "{link} is missing");
    let manual = std::fs::read_to_string(path("docs/reversi.md")).unwrap();
    assert!(manual.contains(&link), "the manual does not show {link}");
}

fn shoot(table: &Table, name: &str, showing: &str) {
    table.assert_shows(showing);
    illustrate(name, &table.screenshot(SCALE));
}

#[test]
fn the_committed_loading_screen_is_fresh() {
    let picture = zxkit_harness::pictures::reversi();
    let file = "z80src/reversi/data/loading.scr";
    renew(file, &picture);
    assert!(
        std::fs::read(path(file)).unwrap() == picture,
        "renew {file}: see the top of {}",
        file!()
    );
    illustrate("loading", &Screen::from_scr(&picture, 0).to_png(SCALE));
}

#[test]
fn the_screens_before_a_game() {
    shoot(&Table::new(), "title", "Two players");
    shoot(&Table::with("i\n"), "rules", "The rules");
    shoot(&Table::with("i\n\n\n"), "keys", "Keys");
    shoot(&Table::with("d\n"), "settings", "Display delay");
    shoot(
        &Table::with("1\n\nn\nada\n\n\n\ny\n"),
        "questions",
        "Any handicaps?",
    );
    let mut table = Table::editor(1, 3);
    table.keys("{down}{down}{right}{right}xoox{down}{left}{left}{left}{left}o");
    shoot(&table, "set-up", "Set up the board");
    table.keys("p1\n2\n6");
    shoot(&table, "colours", "Choose the colours");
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
            shoot(&table, "game", "your move?");
            table.keys("s");
            shoot(&table, "scores", "Depth");
        }
        if turn % 4 == 3 || position.must_pass() {
            table.make(random_move(&position, &mut rng));
        } else {
            table.keys("r");
            table.keys("  ");
        }
    }
    shoot(&table, "result", "Game over");
    table.keys("r");
    shoot(&table, "review", "was better");
}
