//! `zxkit build`.

use zxkit_games::build::Sources;

use crate::support::{Folder, games};

/// A folder with the loader's source, and a game of one instruction.
fn tiny_project() -> Folder {
    let (folder, sources) = (Folder::new(), Sources::checkout().unwrap());
    for path in sources
        .paths()
        .filter(|path| path.starts_with("lib/loader/"))
    {
        folder.write(&format!("z80src/{path}"), sources.file(path).unwrap());
    }
    folder.write(
        "z80src/reversi/main.asm",
        "        section game\nmain:   jr      main\n",
    );
    folder
}

#[test]
fn in_an_empty_folder_it_builds_every_game_from_the_built_in_copy() {
    let folder = Folder::new();
    let said = folder.run("zxkit").ok();
    for built in games().chain(crate::games::games_128()) {
        let file = |extension| folder.read(&format!("tapes/{}.{extension}", built.name()));
        assert!(file("tap") == built.tap().unwrap() && file("tzx") == built.tzx().unwrap());
        assert!(file("z80") == built.z80().unwrap());
        let main = format!("main EQU 0x{:04X}", built.symbol("main").unwrap());
        assert!(
            String::from_utf8(file("sym"))
                .unwrap()
                .lines()
                .any(|line| line.split(" ; bank").next() == Some(&main))
        );
        assert_eq!(built.warnings().to_string(), "");
    }
    assert_eq!(
        (
            said.matches("bytes free").count(),
            said.matches("loads in").count()
        ),
        (4, 8)
    );
}

#[test]
fn a_local_z80src_comes_first_and_a_game_with_no_main_is_left_out() {
    let folder = tiny_project();
    let output = folder.run("zxkit build --out new/place --map");
    output.assert(0, "reversi: 41470 bytes free, 32768 of them uncontended");
    output.assert(0, "warning: draughts is left out");
    output.assert(0, "warning: play.html is left out");
    assert!(
        String::from_utf8(folder.read("new/place/reversi.map"))
            .unwrap()
            .contains("game")
    );
    folder
        .run("zxkit build draughts")
        .assert(1, "nothing in z80src/draughts defines `main`");
    folder
        .run("zxkit build chess")
        .assert(2, "the games are reversi and draughts");
}

#[test]
fn a_failed_build_names_its_faults_and_leaves_the_old_tapes() {
    let folder = tiny_project();
    folder.run("zxkit").ok();
    let before = folder.read("tapes/reversi.tap");
    folder.write("z80src/reversi/data/loading.scr", [0; 100]);
    folder
        .run("zxkit")
        .assert(1, "6912 bytes, but this one has 100");
    folder
        .write("z80src/reversi/a.asm", " ld q, 1\n")
        .write("z80src/lib/b.asm", "\n nop 1\n");
    let output = folder.run("zxkit");
    output.assert(1, "z80src/reversi/a.asm:1");
    output.assert(1, "z80src/lib/b.asm:2");
    assert_eq!(folder.read("tapes/reversi.tap"), before);
}
