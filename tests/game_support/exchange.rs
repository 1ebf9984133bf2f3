//! `import` and `export`, and the stored tape of each version. The same for every game.

use std::fs;
use std::path::Path;
use std::process::Command;

use zxkit_games::player::Cassette;
use zxkit_zx_tape::{Block, Tape};

use crate::table::*;

/// Runs one of the game's commands in a folder, and gives its output or its error.
fn zxkit(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zxkit"));
    command.arg(built().game().name()).args(arguments);
    let output = command.current_dir(folder).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        other => panic!("the status is {other:?}"),
    }
}

fn stored(game: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game_support/stored");
    fs::read(folder.join(format!("{game}-version-1.tap"))).unwrap()
}

fn load(tap: &[u8]) -> Table {
    let tape = Tape::from_tap(tap).unwrap();
    let blocks = tape.blocks().iter().filter_map(Block::rom_data);
    let mut tape = Cassette(blocks.map(|data| data[..data.len() - 1].into()).collect());
    let mut table = Table::with("l");
    table.press_with_tape("\n", &mut tape).unwrap();
    table
}

#[test]
fn the_stored_tape_of_version_1_loads_and_exports() {
    let (folder, tap) = (tempfile::tempdir().unwrap(), stored(built().game().name()));
    assert!(load(&tap).picture() == Table::some_game().picture());
    fs::write(folder.path().join("saved.tap"), tap).unwrap();
    assert_eq!(
        zxkit(folder.path(), &["export", "saved.tap"]).unwrap(),
        SOME_GAME
    );
}

#[test]
fn what_import_writes_loads_in_the_game_and_exports_to_the_same_text() {
    let folder = tempfile::tempdir().unwrap();
    let as_typed = format!("\u{feff}{}", SOME_GAME.replace('\n', "\r\n"));
    fs::write(folder.path().join("game.txt"), as_typed).unwrap();
    for tape in ["saved.tap", "saved.tzx"] {
        zxkit(folder.path(), &["import", "game.txt", "-o", tape]).unwrap();
        assert_eq!(zxkit(folder.path(), &["export", tape]).unwrap(), SOME_GAME);
    }
    let table = load(&fs::read(folder.path().join("saved.tap")).unwrap());
    assert_eq!(table.list(), Table::some_game().list());
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let game = built().game().name();
    let mut damaged = stored(game);
    damaged[100] ^= 1;
    let other = stored(if game == "reversi" {
        "draughts"
    } else {
        "reversi"
    });
    for (bytes, cause) in [
        (damaged, "its checksum is wrong"),
        (other, "no saved game of"),
    ] {
        fs::write(folder.path().join("bad.tap"), bytes).unwrap();
        let error = zxkit(folder.path(), &["export", "bad.tap"]).unwrap_err();
        assert!(
            error.contains("bad.tap") && error.contains(cause),
            "{error}"
        );
    }
    for (text, cause) in [("", "holds no game"), ("1. 1-5 a1", "line 1")] {
        fs::write(folder.path().join("bad.txt"), text).unwrap();
        let error = zxkit(folder.path(), &["import", "bad.txt", "-o", "out.tap"]).unwrap_err();
        assert!(
            error.contains("bad.txt") && error.contains(cause),
            "{error}"
        );
    }
    assert!(!folder.path().join("out.tap").exists());
}
