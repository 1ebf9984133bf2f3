//! Definitions, references and renaming.

use super::client::Editor;

const MAIN: &str = "        include \"lib.inc\"
main:   call    sound.play      ; play
.loop:  wait    LIVES
        djnz    .loop
        ld      a, (ix + SPRITE.y)
        ld      hl, ship.y
        if      0
        jp      sound.play
        jr      .loop
        endif
play:   db      \"play é\", low(play)
.loop:  jr      .loop
        dw      main.loop
ship    SPRITE
";

const LIB: &str = "LIVES   equ     3
        struct  SPRITE
x       db      0
y       db      0
        ends
        macro   wait count
        ld      b, count
.loop:  djnz    .loop
        endm
        macro   unused LIVES
        db      LIVES
        call    main
        endm
        module  sound
play:   jr      play
        endmodule
";

fn editors() -> impl Iterator<Item = Editor> {
    ["native", "sjasmplus"].into_iter().map(|dialect| {
        let project = format!("sources = 'main.asm'\ndialect = '{dialect}'");
        let editor = Editor::with(&[
            ("main.asm", MAIN),
            ("lib.inc", LIB),
            ("zxkit.toml", &project),
        ]);
        assert_eq!(editor.problems("main.asm"), [""; 0]);
        editor
    })
}

#[test]
fn each_kind_of_name_leads_to_its_definition_even_among_errors() {
    for mut editor in editors() {
        for _ in 0..2 {
            for (file, marked, expected) in [
                ("main.asm", "sound.pl|ay ", "lib.inc:15 play"),
                ("main.asm", "so|und.play", "lib.inc:14 sound"),
                ("main.asm", "low(play|)", "main.asm:11 play"),
                ("main.asm", "djnz    |.loop", "main.asm:3 loop"),
                ("main.asm", ":  jr      .lo|op", "main.asm:12 loop"),
                ("main.asm", "main.l|oop", "main.asm:3 loop"),
                ("main.asm", "|wait", "lib.inc:6 wait"),
                ("main.asm", "LI|VES", "lib.inc:1 LIVES"),
                ("main.asm", "SPRITE.|y", "lib.inc:4 y"),
                ("main.asm", "ship.|y", "lib.inc:4 y"),
                ("main.asm", "jp      sound.p|lay", "lib.inc:15 play"),
                ("main.asm", "lib.|inc", "lib.inc:1 "),
                ("main.asm", "; pl|ay", ""),
                ("lib.inc", "b, co|unt", "lib.inc:6 count"),
                ("lib.inc", "djnz    .l|oop", "lib.inc:8 loop"),
                ("lib.inc", "db      L|IVES", "lib.inc:10 LIVES"),
                ("lib.inc", "call    m|ain", "main.asm:2 main"),
            ] {
                assert_eq!(editor.definition(file, marked), expected, "{marked}");
            }
            editor.replace("main.asm", "ld      hl,", "ld (, nowhere +");
            editor.replace("main.asm", "ld (, nowhere +", "ld      hl, nowhere +");
            editor.replace("main.asm", "endif", "endif : ld q, (");
        }
    }
}

#[test]
fn references_tell_names_of_the_same_spelling_apart() {
    for mut editor in editors() {
        for (file, marked, expected) in [
            (
                "main.asm",
                "sound.|play",
                "lib.inc:15 play, main.asm:2 play, main.asm:8 play",
            ),
            ("main.asm", "|play:", "main.asm:11 play"),
            (
                "main.asm",
                ".|loop:  wait",
                "main.asm:13 loop, main.asm:4 loop, main.asm:9 loop",
            ),
            ("main.asm", "|LIVES", "main.asm:3 LIVES"),
            ("lib.inc", "|y       db", "main.asm:5 y, main.asm:6 y"),
            ("lib.inc", "|wait", "main.asm:3 wait"),
        ] {
            assert_eq!(editor.references(file, marked), expected, "{marked}");
        }
    }
}

#[test]
fn renaming_changes_that_name_everywhere_and_nothing_else() {
    for mut editor in editors() {
        let texts = editor.rename("main.asm", "sound.|play", "start").unwrap();
        assert_eq!(texts["main.asm"], MAIN.replace("sound.play", "sound.start"));
        assert_eq!(texts["lib.inc"], LIB.replace("play", "start"));
        let texts = editor.rename("main.asm", "main.|loop", ".again").unwrap();
        let expected = MAIN
            .replacen(".loop", ".again", 3)
            .replace("main.loop", "main.again");
        assert_eq!(Vec::from_iter(texts), [("main.asm".into(), expected)]);
        let texts = editor.rename("main.asm", "|main:", "go").unwrap();
        assert_eq!(texts["main.asm"], MAIN.replace("main", "go"));
        assert_eq!(texts["lib.inc"], LIB.replace("main", "go"));
        let texts = editor.rename("main.asm", "|LIVES", "MEN").unwrap();
        assert_eq!(texts["lib.inc"], LIB.replacen("LIVES", "MEN", 1));
        assert_eq!(
            editor.rename("lib.inc", "|count", "n").unwrap()["lib.inc"],
            LIB.replace("count", "n")
        );
        assert_eq!(
            editor.rename("main.asm", "|sound", "ay").unwrap()["main.asm"],
            MAIN.replace("sound", "ay")
        );
        assert_eq!(
            editor.rename("main.asm", "ship.|y", "row").unwrap()["main.asm"],
            MAIN.replace(".y", ".row")
        );
    }
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    let source = "N equ 1\nother: ld a, N\n module m\nown: dw other\n endmodule\n\
        on macro key\non_##key: ret\n endm\n on fire\n jp on_fire\n";
    let mut editor = Editor::with(&[("a.asm", source)]);
    for (marked, new, cause) in [
        ("|N equ", "other", "break the build"),
        ("|N equ", "b", "that would"),
        ("|own", "other", "change the program's bytes"),
        ("|own", "2nd", "cannot be a name"),
        ("|own", "a b", "cannot be a name"),
        ("jp |on_fire", "shoot", "by hand"),
        ("|ld a", "x", "no name here"),
    ] {
        let refusal = editor.rename("a.asm", marked, new).unwrap_err();
        assert!(refusal.contains(cause), "{marked} to {new}: {refusal}");
    }
}

#[test]
fn pasmo_s_procedures_keep_their_labels_apart() {
    let source = "one PROC\n LOCAL x\nx: jr x\n ENDP\ntwo PROC\n LOCAL x\nx: djnz x\n ENDP\n.odd: call ONE\n jp .odd\n";
    let mut editor = Editor::with(&[
        ("a.asm", source),
        (
            "zxkit.toml",
            "sources = 'a.asm'\ndialect = 'pasmo'\nnocase = true",
        ),
    ]);
    assert_eq!(editor.definition("a.asm", "djnz |x"), "a.asm:7 x");
    assert_eq!(editor.definition("a.asm", "jp |.odd"), "a.asm:9 .odd");
    assert_eq!(
        editor.rename("a.asm", "jr |x", "y").unwrap()["a.asm"],
        source.replacen('x', "y", 3)
    );
    assert_eq!(
        editor.rename("a.asm", "|ONE", "first").unwrap()["a.asm"],
        source.replace("one", "first").replace("ONE", "first")
    );
}

#[test]
fn a_macro_that_is_not_ended_yet_hides_nothing_after_it() {
    let mut editor = Editor::with(&[("a.asm", "main: call later\n\nlater: ret\n")]);
    editor.replace("a.asm", "\n\n", "\n macro half\n");
    assert_eq!(editor.definition("a.asm", "call |later"), "a.asm:3 later");
}

#[test]
fn renaming_reaches_skipped_branches_and_macros_that_are_never_called() {
    let main = " include \"lib.inc\"
main: if 0
 define LEVEL 2
 call trace
 shout
 include \"extra.inc\"
draw: nop
 else
draw: ret
 endif
.spin: pause
 jr .spin
";
    let lib = " if 0
trace: ld a, LEVEL
 macro shout
 endm
 endif
 macro pause
.spin: djnz .spin ; own
 if 0
 jr .spin ; own
 endif
 endm
 macro unused
 call trace
 call draw
 shout
 endm
";
    let files = [
        ("main.asm", main),
        ("lib.inc", lib),
        ("extra.inc", " call draw\n jp trace\n"),
    ];
    for dialect in ["native", "sjasmplus"] {
        let project = format!("sources = 'main.asm'\ndialect = '{dialect}'");
        let mut editor = Editor::with(&[&files[..], &[("zxkit.toml", &*project)]].concat());
        for (file, marked, old) in [
            ("main.asm", "call |trace", "trace"),
            ("lib.inc", "|trace:", "trace"),
            ("main.asm", "|shout", "shout"),
            ("lib.inc", "|LEVEL", "LEVEL"),
            ("main.asm", "|draw: nop", "draw"),
            ("main.asm", "|draw: ret", "draw"),
        ] {
            let changed = files.iter().filter(|it| it.1.contains(old));
            let expected = changed.map(|it| (it.0.to_owned(), it.1.replace(old, "fresh")));
            let texts = editor.rename(file, marked, "fresh").unwrap();
            assert_eq!(texts, expected.collect(), "{marked} in {dialect}");
        }
        for marked in ["djnz .|spin", "jr .|spin"] {
            let texts = editor.rename("lib.inc", marked, "turn").unwrap();
            let expected = [("lib.inc".into(), lib.replace("spin", "turn"))];
            assert_eq!(Vec::from_iter(texts), expected, "{marked} in {dialect}");
        }
    }
}

#[test]
fn renaming_reaches_the_program_that_takes_the_other_branch() {
    let project = "sources = 'main.asm'\n[program.small]\n\
        [program.large]\nsources = 'sound.asm'\ndefines = { LARGE = 1 }";
    let (main, sound) = (
        "main: ret\n ifdef LARGE\ntune: db 1\n endif\n",
        " dw tune\n",
    );
    let files = [
        ("main.asm", main),
        ("sound.asm", sound),
        ("zxkit.toml", project),
    ];
    let texts = Editor::with(&files)
        .rename("main.asm", "|tune", "song")
        .unwrap();
    assert_eq!(texts["main.asm"], main.replace("tune", "song"));
    assert_eq!(texts["sound.asm"], " dw song\n");
}
