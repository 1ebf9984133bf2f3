//! Which program a file belongs to.

use std::fs;
use std::path::{Path, PathBuf};

use zxkit_zx_build::Sources;

use super::client::Editor;
use crate::Folder;

#[test]
fn an_included_file_is_seen_from_its_main_file_in_its_dialect() {
    let mut editor = Editor::with(&[
        ("src/parts/draw.asm", "draw: ld a, LIVES\n"),
        (
            "src/main.asm",
            " device zxspectrum48\nLIVES = 3\n include parts/draw.asm\n and a, 7\n",
        ),
        (
            "src/demo.asm",
            "LIVES equ 1\n include \"parts/draw.asm\"\n call draw\n",
        ),
    ]);
    assert_eq!(editor.problems("src/parts/draw.asm"), [""; 0]);
    let renamed = editor
        .rename("src/parts/draw.asm", "|LIVES", "MEN")
        .unwrap();
    assert_eq!(renamed.len(), 3);
    assert!(editor.hover("src/main.asm", "|and").contains("`A7`"));
}

#[test]
fn the_project_file_is_followed_as_it_is_edited() {
    let mut editor = Editor::with(&[
        ("a.asm", " db LIVES\n"),
        ("zxkit.toml", "sources = ['a.asm']\n#\n"),
    ]);
    assert_eq!(editor.problems("a.asm").len(), 1);
    editor.open("zxkit.toml");
    editor.replace("zxkit.toml", "#", "defnes = { LIVES = 3 }");
    assert!(editor.problems("zxkit.toml")[0].contains("did you mean `defines`?"));
    editor.replace("zxkit.toml", "defnes", "defines");
    assert_eq!(editor.problems("zxkit.toml"), [""; 0]);
    editor.await_problems("a.asm", 0);
}

#[test]
fn a_change_on_disk_is_noticed_without_word_from_the_editor() {
    let mut editor = Editor::with(&[
        ("a.asm", " include \"b.inc\"\n jp x\n"),
        ("b.inc", "x: ret\n"),
    ]);
    editor.folder.write("b.inc", "\nx: ret\n");
    assert_eq!(
        editor.rename("a.asm", "jp |x", "y").unwrap()["b.inc"],
        "\ny: ret\n"
    );
}

#[test]
fn unit_tests_are_understood_and_renamed_with_their_code() {
    let test = " test \"adds\"\n given (score) = 1\n call bump\n expect (score) == 2\n endtest\n";
    let mut editor = Editor::with(&[
        (
            "score.asm",
            "bump: ld hl, score\n inc (hl)\n ret\nscore: db 0\n",
        ),
        ("score.test.asm", test),
    ]);
    assert_eq!(
        editor.rename("score.asm", "|score:", "points").unwrap()["score.test.asm"],
        test.replace("score", "points")
    );
    editor.open("score.test.asm");
    assert_eq!(editor.problems("score.test.asm"), [""; 0]);
    assert_eq!(
        editor.definition("score.test.asm", "call |bump"),
        "score.asm:1 bump"
    );
}

fn names_in(folder: &Path) -> Vec<PathBuf> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    names.sort();
    names
}

#[test]
fn opening_a_project_writes_nothing_and_runs_nothing() {
    let source = " device zxspectrum48\n org 32768\nmain: ret\n savesna \"a.sna\", main\n bplist \"a.bp\"\n\
        \x20lua\n print('hello')\n local f = io.open('lua.txt', 'w')\n if f then f:write('x') f:close() end\n\
        \x20pcall(os.remove, 'a.asm')\n pcall(os.execute, 'echo > ran.txt')\n endlua\n shellexec \"echo > shell.txt\"\n";
    let project = "sources = 'a.asm'\ndialect = 'sjasmplus'\noutputs = ['a.tap']";
    let mut editor = Editor::with(&[("a.asm", source), ("zxkit.toml", project)]);
    assert!(editor.hover("a.asm", "|main").contains("0x8000"));
    assert_eq!(
        names_in(&editor.folder.path("")),
        ["a.asm", "zxkit.toml"].map(|it| editor.folder.path(it))
    );
}

#[test]
fn our_own_games_open_without_a_message_and_share_their_library() {
    let (sources, folder) = (Sources::checkout().unwrap(), Folder::with(&[]));
    sources
        .paths()
        .for_each(|path| folder.write(path, sources.file(path).unwrap()));
    let mut editor = Editor::on(folder);
    for file in [
        "reversi/ui/main.asm",
        "draughts/ui/main.asm",
        "lib/lib.inc",
        "lib/text.test.asm",
    ] {
        editor.open(file);
        assert_eq!(editor.problems(file), [""; 0]);
    }
    let renamed = editor
        .rename("reversi/ui/main.asm", "call    |system_init", "wake")
        .unwrap();
    for path in ["lib/system.asm", "draughts/ui/main.asm"] {
        assert!(renamed[path].contains("wake"), "{path}");
    }
}
