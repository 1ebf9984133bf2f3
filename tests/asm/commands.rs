//! `zxkit asm`, `link` and `disasm` as a user meets them.

use crate::{Folder, hex};

const MAIN: &str = "\
; Wait, then go.
wait    macro   count
        ld      b, count
.spin:  djnz    .spin
        endm
        section code
main:   wait    SPEED
        jp      finish
";
const LIBRARY: &str = " section finish\nfinish: ret\n section spare\nspare: ds 5\n section room, uninit, keep, align 256\n ds 3\n";

fn project() -> Folder {
    Folder::with(&[
        ("main.asm", MAIN),
        ("library.asm", LIBRARY),
        ("bad.asm", " ld a, (hl\n jp nowhere\n db 256"),
    ])
}

#[test]
fn sources_and_objects_give_the_same_program_and_tables() {
    let folder = project();
    folder.succeed("zxkit asm main.asm library.asm -D SPEED=9 -o direct.bin --sym a.sym --list a.lst --map a.map");
    folder.succeed("zxkit asm main.asm -D SPEED=9 -o main.o");
    folder.succeed("zxkit asm library.asm -o library.o");
    folder.succeed("zxkit link main.o library.o -o linked.bin --map b.map");
    assert_eq!(folder.read("direct.bin"), hex("06 09 10 FE C3 07 80 C9"));
    assert_eq!(
        (folder.read("linked.bin"), folder.text("b.map")),
        (folder.read("direct.bin"), folder.text("a.map"))
    );
    assert_eq!(
        folder.text("a.sym"),
        "SPEED EQU 0x0009\nfinish EQU 0x8007\nmain EQU 0x8000\n"
    );
    assert_eq!(
        folder.text("a.map"),
        "\
Addresses      Bytes  Section  File         Attributes
0x8000-0x8006      7  code     main.asm
0x8007-0x8007      1  finish   library.asm
0x8008-0x80FF    248  (free)
0x8100-0x8102      3  room     library.asm  align 256, uninit
0x8103-0xFFFF  32509  (free)

Dropped, as nothing refers to them:
                   5  spare    library.asm

Stored 8, uninitialised 3, dropped 5, free 32757 (0 contended; largest gap 32509)
"
    );
    let listing = folder.text("a.lst");
    let expected = "     7                            main:   wait    SPEED
     3+ 8000  06 09            7          ld      b, count
     4+ 8002  10 FE         8/13  .spin:  djnz    .spin
     8  8004  C3 07 80        10          jp      finish
";
    assert!(
        listing.contains("; Wait, then go.") && listing.contains(expected),
        "{listing}"
    );
}

#[test]
fn defines_follow_the_dialect() {
    let folder = Folder::with(&[("a.asm", " dw FLAG + 2, VALUE * 2")]);
    for (dialect, bytes) in [
        ("", "03 00 06 00"),
        ("--dialect pasmo", "01 00 06 00"),
        ("--dialect sjasmplus", "02 00 05 00"),
    ] {
        folder.succeed(&format!(
            "zxkit asm a.asm {dialect} -DFLAG -D VALUE=1+2 -o a.bin"
        ));
        assert_eq!(folder.read("a.bin"), hex(bytes));
    }
}

#[test]
fn the_switches_of_the_other_assemblers_work() {
    for (switches, source, bytes) in [
        ("--dialect pasmo --nocase", "Here: dw HERE + 1", "01 00"),
        (
            "--dialect pasmo --bracket",
            " ld a, (1)\n ld a, [1]",
            "3E 01 3A 01 00",
        ),
        ("--dialect sjasmplus --dirbol", "db 1", "01"),
        (
            "--dialect sjasmplus --reversepop --syntax abf",
            " pop bc, de\n sub a, b",
            "D1 C1 90",
        ),
        (
            "--memory $C000-$FFFF --entry go",
            " section a\n nop\n section b\ngo: dw go",
            "00 C0",
        ),
    ] {
        let folder = Folder::with(&[("a.asm", source)]);
        folder.succeed(&format!("zxkit asm a.asm {switches} -o a.bin"));
        assert_eq!(folder.read("a.bin"), hex(bytes), "{switches}");
    }
}

#[test]
fn a_failed_run_leaves_every_output_as_it_was() {
    let folder = project();
    folder.write("warns.asm", " output \"own.bin\"\n db 256");
    let outputs = ["out.bin", "out.sym", "own.bin"];
    outputs.iter().for_each(|name| folder.write(name, "old"));
    folder.fail(
        "zxkit asm bad.asm -o out.bin --sym out.sym",
        1,
        "bad.asm:2:5",
    );
    folder.fail(
        "zxkit asm warns.asm -o out.bin --sym out.sym --deny-warnings",
        1,
        "--deny-warnings",
    );
    folder.fail(
        "zxkit asm warns.asm -o out.bin --sym nowhere/out.sym",
        1,
        "there is no folder",
    );
    assert_eq!(outputs.map(|name| folder.text(name)), ["old"; 3]);
}

#[test]
fn no_output_replaces_a_source() {
    let folder = Folder::with(&[
        ("a.z80", " include \"b.inc\""),
        ("b.inc", " nop"),
        ("c.asm", " output \"c.asm\"\n nop"),
    ]);
    folder.fail("zxkit asm a.z80 -o ./a.z80", 2, "would destroy an input");
    folder.fail(
        "zxkit asm a.z80 -o a.bin --list b.inc",
        1,
        "would destroy a source file",
    );
    folder.fail("zxkit asm c.asm", 1, "would destroy a source file");
    assert_eq!(folder.text("b.inc"), " nop");
}

#[test]
fn json_has_one_message_a_line() {
    let outcome = project().run("zxkit asm bad.asm -o out.bin --message-format json");
    let summary = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        format!(
            "{} {}:{}:{}",
            message["severity"], message["file"], message["line"], message["column"]
        )
        .replace('"', "")
    };
    let messages: Vec<String> = outcome.errors.lines().map(summary).collect();
    assert_eq!(
        messages,
        [
            "error bad.asm:1:11",
            "error bad.asm:2:5",
            "warning bad.asm:3:5"
        ]
    );
}

#[test]
fn bad_usage_and_bad_input_have_their_own_status() {
    let folder = project();
    folder.fail("zxkit asm library.asm", 2, "name an output");
    folder.fail(
        "zxkit asm library.asm -o out.wav",
        2,
        "cannot tell the format",
    );
    folder.fail(
        "zxkit asm main.asm library.asm -o both.o",
        2,
        "one source file",
    );
    folder.fail(
        "zxkit asm library.asm -o out.bin --autostart",
        2,
        "has to end with .tap",
    );
    folder.fail(
        "zxkit asm library.asm -o out.bin -D 1=2",
        2,
        "expected NAME",
    );
    folder.fail("zxkit asm gone.asm -o out.bin", 1, "cannot read gone.asm");
    folder.fail(
        "zxkit asm library.asm -o out.bin --entry nowhere",
        1,
        "no such label",
    );
    folder.fail("zxkit link main.asm -o out.bin", 1, "not a zxkit object");

    folder.succeed("zxkit asm library.asm -o library.o");
    folder.fail("zxkit asm library.o -o out.bin", 1, "it is not source text");
    let mut object = folder.read("library.o");
    object[8] = 3;
    folder.write("newer.o", object);
    folder.fail("zxkit link newer.o -o out.bin", 1, "an object of version 3");
}

#[test]
fn a_disassembly_has_labels_and_assembles_back() {
    let (folder, bytes) = (
        Folder::with(&[]),
        hex("21 00 40 10 FB ED 4C DD DD 7E 05 CD"),
    );
    folder.write("code.bin", &bytes);
    let source = folder.succeed("zxkit disasm code.bin --org 0x8000").out;
    assert!(
        source.contains("l_8000:")
            && source.contains("djnz    l_8000")
            && source.contains("acts as neg"),
        "{source}"
    );
    folder.write("code.asm", source);
    folder.succeed("zxkit asm code.asm -o again.bin");
    assert_eq!(folder.read("again.bin"), bytes);
    folder.fail(
        "zxkit disasm code.bin --org 65530",
        1,
        "run 6 past the end of memory",
    );
}

#[test]
fn sjasmplus_tries_the_last_include_path_first() {
    let folder = Folder::with(&[
        ("main.asm", " include part.inc"),
        ("a/part.inc", " db 1"),
        ("b/part.inc", " db 2"),
    ]);
    for (flag, byte) in [("", 1), ("--dialect pasmo", 1), ("--dialect sjasmplus", 2)] {
        folder.succeed(&format!("zxkit asm {flag} main.asm -I a -I b -o out.bin"));
        assert_eq!(folder.read("out.bin"), [byte]);
    }
}

#[test]
fn a_plain_mistake_or_a_native_source_is_not_sent_to_another_dialect() {
    let folder = Folder::with(&[
        ("typo.asm", " nop\n hlt"),
        ("long.asm", " org 0xFFFF\n dw 0"),
        ("native.asm", " jmp $\n dw wow!\nwow!"),
    ]);
    for name in ["typo.asm", "long.asm", "native.asm"] {
        let outcome = folder.run(&format!("zxkit asm {name} -o out.bin"));
        assert!(
            outcome.status == Some(1) && !outcome.errors.contains("--dialect"),
            "{}",
            outcome.errors
        );
    }
}

#[test]
fn a_constant_that_pasmo_gets_wrong_is_right_and_has_a_warning() {
    let folder = Folder::with(&[("main.asm", " dw font\nfont equ glyphs - 1\nglyphs: nop")]);
    let outcome = folder.succeed("zxkit asm --dialect pasmo main.asm -o out.bin");
    assert!(
        outcome
            .errors
            .contains("pasmo would give those uses a wrong value")
    );
    assert_eq!(folder.read("out.bin"), [1, 0, 0]);
}
