//! `zxkit test`, and the games' own unit tests through it.

use zxkit_zx_workbench::coverage::FOLDER_VARIABLE;

use crate::support::{self, Folder, Output, project};

const ROUTINES: &str = "        section code
double: add     a, a
        ld      (result), a
        ret
spin:   jr      spin
skips:  pop     hl
        inc     hl
        jp      (hl)
        section data, uninit
result: ds      4
";

/// Runs one test, whose lines are given with `|` between them and start at line 2.
fn run(body: &str) -> Output {
    let source = format!(" test \"it\"\n {}\n endtest\n", body.replace('|', "\n "));
    Folder::new()
        .write("a.asm", ROUTINES)
        .write("a.test.asm", source)
        .run("zxkit test a.test.asm")
}

#[test]
fn the_games_unit_tests_pass_in_both_editions() {
    for machine in ["48", "128"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_zxkit"));
        command.args(["test", "z80src", "--machine", machine]);
        support::run(command.current_dir(project(""))).assert(0, " passed, 0 failed");
    }
}

#[test]
fn expectations_that_hold_pass() {
    for body in [
        "ld a, 0x81|call double|expect a == 2|expect c, nz, pe, p|expect (result) == 2|expect tstates == 27",
        "ld a, 1|call double|expect tstates <= 27|expect kept bc, h, hl'|expect kept all but af",
        "ld hl, -2|expect hl == -2|expect HL = 0xFFFE ; a comment|expect h > 254|expect l != 0|expect l < 255",
        "given (result) = \"a;\", 3|expect word (result) == 'a' + 256 * ';'|expect (result + (1 + 1)) == 3",
        "given word (result) = 1, 0x0302|ld ix, result + 2|expect (ix) == 2, 3",
        "ld ix, result|given (ix+2) = 7|expect (result + 2) == 7|expect ( IX + 1 + 1 ) == 7|ld hl, result + 3|expect [hl-1] == 7",
        "ld a, 1 : expect a == 1 : inc a : expect a==2:given(result)=5:expect(result)=5",
        "xor a|expect\u{A0}a\u{A0}==\u{A0}0|expect /* flags */ z,\tnc|expect a \\\n == 0",
        "call skips|db 0x76|expect tstates == 20|expect kept sp",
        "ld b, 3|.loop: expect b >= 1|djnz .loop",
        "ld a, (result)|expect a != 0",
        "given equ 3|/*|expect the worst|*/|ld a, given|expect a == given",
        "given limit = 40000000|ld c, 160|.outer: ld de, 9000|.inner: dec de|ld a, d|or e|jr nz, .inner|dec c|jr nz, .outer|expect z",
    ] {
        run(body).assert(0, "1 passed, 0 failed");
    }
}

#[test]
fn a_failure_shows_expected_and_actual_at_its_line() {
    for (body, message) in [
        (
            "ld a, 3|expect a == 2",
            "a.test.asm:3: a is 3 (0x03), expected 2 (0x02)\n    3 |  expect a == 2",
        ),
        (
            "ld de, 300|expect de < 256",
            ":3: de is 300 (0x012C), expected less than 256 (0x0100)",
        ),
        ("xor a|expect a == 256", ":3: a cannot hold 256"),
        ("xor a|expect nc, nz", ":3: the flag is z, expected nz"),
        (
            "given (result) = 1, 2, 3|expect (result) == 1, 5, 3",
            ") is 0x02 0x03, expected 0x05 0x03",
        ),
        (
            "given (result) = 1, 2|expect (result) == 1, 5",
            ":3: memory at result+1 (0x",
        ),
        (
            "call double|expect tstates < 27",
            ":3: the call took 27 T-states, expected less than 27",
        ),
        (
            "ld a, 1|call double|expect kept all but f",
            ":4: the call changed a from 1 (0x01) to 2 (0x02)",
        ),
        ("expect kept all", ":2: there has been no `call`"),
        ("xor a|expect a == 1|expect a == 2", ":4: a is 0"),
        ("xor a|expect a == 0, 1", ":3: this takes one value"),
        ("given (0) = 1|expect c", ":2: 0x0000 is in ROM"),
        (
            "call spin",
            "a.test.asm:1: runaway: stopped after 35000000 T-states, still running at spin (0x",
        ),
        ("given limit = 99|call spin", "), a.asm:5;"),
        ("halt", "halted at"),
        (
            "expect (result) == \"\"|nop|expect c",
            ":2: this has no values",
        ),
        ("ret", "a `ret` left the test"),
        ("call 0x0D6B", "needs a Spectrum ROM"),
        ("nop", "this test expects nothing"),
    ] {
        let output = run(body);
        output.assert(1, message);
        output.assert(1, "0 passed, 1 failed");
    }
}

#[test]
fn a_mistake_in_a_test_is_shown_as_it_was_written() {
    for (body, message) in [
        (
            "expect result == 1",
            ":2: `result` is not a register; for memory write `(result)`",
        ),
        ("expect a", "`a` is not a flag"),
        ("expect kept q", "`q` is not a register"),
        ("expect (result", "`expect` takes"),
        ("expect (result) < 1", "only `=` or `==`"),
        ("given a = 1", "set registers with `ld`"),
        ("test \"second\"", ":1: this test has no `endtest`"),
        ("endtest", ":3: `endtest` has no `test"),
        (
            "expect (result) == reslut",
            "2 |  expect (result) == reslut\n  |                     ^^^^^^",
        ),
    ] {
        run(body).assert(1, message);
    }
    let folder = Folder::new();
    folder
        .write("a.asm", ROUTINES)
        .run("zxkit test a.asm")
        .assert(1, "no tests in a.asm");
    folder
        .run("zxkit test absent.asm")
        .assert(1, "cannot read absent.asm");
}

const TWO_TESTS: &str = "doubles macro value
        ld      a, value
        call    double
        expect  a == 2 * value          ; naïve
        endm
        test    \"small\"
        given   (result + 1) = 0
        doubles 1
        endtest
        test    \"large\"
        expect  (result + 1) == 0
        doubles 100
        endtest
";

#[test]
fn tests_are_apart_and_can_be_chosen_and_linked_in_any_way() {
    let folder = Folder::new();
    folder
        .write("lib.asm", ROUTINES)
        .write("checks.z80", TWO_TESTS);
    folder
        .run("zxkit test lib.asm checks.z80")
        .assert(1, "1 passed, 1 failed");
    folder
        .run("zxkit test checks.z80 lib.asm --filter sm")
        .assert(0, "1 passed, 0 failed");
    folder
        .run("zxkit test checks.z80 lib.asm --filter none")
        .assert(1, "no test has \"none\"");
    folder.write(
        "deep/LIB.TEST.ASM",
        format!("{TWO_TESTS} include \"../lib.asm\"\n"),
    );
    folder.run("zxkit test").assert(1, "1 passed, 1 failed");
    folder.write("checks.z80", TWO_TESTS.replace("2 * value", "3"));
    folder
        .run("zxkit test checks.z80 lib.asm")
        .assert(1, "expected 3 (0x03) (by way of checks.z80:8)");
}

#[test]
fn no_test_is_passed_over_in_silence() {
    let test = " test \"a\"\n scf\n expect c\n endtest\n";
    let run = |source: String| Folder::new().write("a.test.asm", source).run("zxkit test");
    run(format!("{test} module m\n{test} endmodule\n")).assert(0, "2 passed");
    run(format!("{test} end\n{test}")).assert(1, "a.test.asm:6: this test was not assembled");
    run(format!("{test} if 0\n{test} endif\n")).assert(1, "1 passed, 1 failed");
}

#[test]
fn it_takes_the_assemblers_options_and_built_in_routines() {
    let folder = Folder::new();
    let test = " test \"a\"\n ld a, SIZE\n expect a == HALF * 2\n given (buffer) = 1, 0, 0, 0, 0, 7\n \
                ld hl, buffer\n ld de, buffer + 8\n call unpack\n expect (buffer + 8) == 7\n endtest\n\
                buffer: ds 9\n include \"half.inc\"\n";
    folder.write("inc/half.inc", "HALF equ 3\n").write(
        "a.test.asm",
        format!("{test} include \"zxkit/unpack.asm\"\n"),
    );
    for dialect in ["", "--dialect pasmo", "--dialect sjasmplus"] {
        folder
            .run(&format!("zxkit test -I inc -D SIZE=6 {dialect}"))
            .assert(0, "1 passed");
        folder.write(
            "a.test.asm",
            format!(" org 0x8000\n{test}unpack: ld a, 7\n ld (de), a\n ret\n"),
        );
    }
}

#[test]
fn a_source_for_pasmo_keeps_its_meaning() {
    let folder = Folder::new();
    folder.write("a.asm", " org 40000\nget: ld a, -1 + 2\n ret\n end get\n");
    folder.write(
        "a.test.asm",
        " test \"a\"\n call get\n expect a == -3\n endtest\n",
    );
    folder
        .run("zxkit test --dialect pasmo")
        .assert(0, "1 passed");
    folder.run("zxkit test").assert(1, "a is 1 ");
}

#[test]
fn values_are_read_in_the_dialect_that_is_asked_for() {
    let folder = Folder::new();
    folder.write(
        "a.asm",
        " org 0x8000\nget: ld a, 1+2<<3\n ld (cell), a\n ret\ncell: dw 0\n",
    );
    let test = "test \"a\"\ngiven limit = 100000\n given (cell+1) = 1+2<<3\n call get\n expect a == 1+2<<3\n \
                ld ix, cell\n expect (ix+1) == 1+2<<3\n expect word (cell) == (1+2<<3)*257\nendtest\n";
    folder.write("a.test.asm", test);
    for dialect in ["--dialect pasmo", "--dialect sjasmplus", ""] {
        folder
            .run(&format!("zxkit test {dialect}"))
            .assert(0, "1 passed");
    }
    folder.write("b.asm", "get: ld a, 7\n ret\n");
    folder.write(
        "b.z80",
        " test \"b\"\n call get\n expect a == 7\n endtest\n",
    );
    folder
        .run("zxkit test b.z80 b.asm --dialect sjasmplus")
        .assert(0, "1 passed");
    // What pasmo cannot read is still read in zxkit's own language.
    folder.write(
        "a.test.asm",
        format!(" section tests\n{}", test.replace("1+2<<3", "17")),
    );
    folder
        .run("zxkit test --dialect pasmo")
        .assert(0, "1 passed");
}

#[test]
fn tests_and_coverage_tell_banks_apart() {
    let folder = Folder::new();
    folder.write(
        "a.asm",
        " section music, bank 1\ntune: ld a, (notes)\n ret\nnotes: db 10\n \
         section art, bank 3\npicture: ld a, (dots)\n ret\ndots: db 30\n",
    );
    folder.write(
        "a.test.asm",
        " test \"a\"\n given (notes) = 11\n given bank = bank(tune)\n call tune\n expect a == 11\n \
         expect bank == 1\n expect (dots) == 30\n expect (0xC004) == 11\n endtest\n",
    );
    let output = folder.run("zxkit test --coverage");
    output.assert(0, "2 of     4 lines  a.asm, missed 6-7");
    folder
        .run("zxkit test --machine plus3")
        .assert(0, "1 passed");
    folder.run("zxkit test --machine 48").assert(1, "48K");
}

#[test]
fn a_project_is_linked_whole_and_its_absence_is_pointed_out() {
    let folder = Folder::new();
    folder
        .write(
            "src/main.asm",
            " section code\nmain: call unpack\n jp get\n include \"zxkit/unpack.asm\"\n",
        )
        .write("src/get.asm", " section code\nget: ld a, SIZE\n ret\n")
        .write(
            "tests/a.test.asm",
            " test \"a\"\n call get\n expect a == SIZE\n endtest\n",
        );
    folder
        .run("zxkit test -D SIZE=1")
        .assert(1, "list them in a zxkit.toml");
    folder.write(
        "zxkit.toml",
        "version = 1\nsources = [\"src/*.asm\"]\n[defines]\nSIZE = 5\n",
    );
    folder.write(
        "tests/b.test.asm",
        " test \"b\"\n call get\n expect a == 5\n endtest\n include \"../src/get.asm\"\n",
    );
    for paths in ["", "zxkit.toml", "tests"] {
        let output = folder.run(&format!("zxkit test --coverage {paths}"));
        output.assert(0, "2 passed");
        assert!(
            output.out.contains("main.asm, missed 2-3") && !output.out.contains("unpack"),
            "{}",
            output.out
        );
    }
}

#[test]
fn results_come_as_json_and_as_junit() {
    let folder = Folder::new();
    folder
        .write("a.test.asm", " test 'a <b> & \"c\"'\n xor a\n expect a == 1 ; \x07\n endtest\n test \"ok\"\n scf\n expect c\n endtest\n")
        .write("b.test.asm", " test \"b\"\n oops a\n endtest\n");
    let output = folder.run("zxkit test --format json --report out.xml");
    output.assert(1, "oops");
    let json: serde_json::Value = serde_json::from_str(&output.out).unwrap();
    assert_eq!((&json["passed"], &json["failed"]), (&1.into(), &1.into()));
    assert_eq!(json["tests"][0]["name"], "a <b> & \"c\"");
    assert_eq!(json["tests"][0]["failures"][0]["line"], 3);
    assert_eq!(json["errors"][0]["file"], "b.test.asm");

    let xml = folder.run("zxkit test --format junit").out;
    assert_eq!(folder.read("out.xml"), xml.as_bytes());
    for part in [
        r#"<testsuites tests="3" failures="1" errors="1">"#,
        r#"<testcase name="a &lt;b&gt; &amp; &quot;c&quot;" classname="a.test.asm" file="a.test.asm" line="1"><failure"#,
        "<error message=",
    ] {
        assert!(xml.contains(part) && !xml.contains('\x07'), "{xml}");
    }
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let folder = Folder::new();
    let result = |bytes: Vec<u8>| folder.write("a.test.asm", bytes).run("zxkit test").out;
    folder.write("a.asm", ROUTINES);
    let clean = result(TWO_TESTS.into());
    assert!(clean.contains("a.test.asm:11: memory at"), "{clean}");
    for bytes in [
        format!("\u{FEFF}{}\x1A", TWO_TESTS.replace('\n', "\r\n")).into_bytes(),
        TWO_TESTS
            .replace('\n', "\r")
            .chars()
            .map(|c| c as u8)
            .collect(),
        format!("\u{FEFF}{}", TWO_TESTS.trim_end())
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ] {
        assert_eq!(result(bytes), clean);
    }
}

#[test]
fn coverage_is_gathered_across_processes() {
    let folder = Folder::new();
    folder.write(
        "z80src/reversi/a.asm",
        format!("{ROUTINES} section code\nmain: jp double\n"),
    );
    folder.write(
        "z80src/reversi/a.test.asm",
        " test \"a\"\n call double\n expect kept b\n endtest\n",
    );
    folder.write(
        "z80src/reversi/b.test.asm",
        " test \"b\"\n call skips\n nop\n expect kept b\n endtest\n",
    );
    let record = |name| {
        let mut command = folder.command(&format!("zxkit test z80src/reversi/{name}.test.asm"));
        support::run(command.env(FOLDER_VARIABLE, "seen")).ok();
        folder.run("zxkit test --gathered seen --min-coverage 75")
    };
    record("a").assert(
        1,
        " 37.5%      3 of     8 lines  z80src/reversi/a.asm, missed 5-12",
    );
    record("b").assert(
        0,
        " 75.0%      6 of     8 lines  z80src/reversi/a.asm, missed 5 12",
    );
    folder.write("seen/new.lines", "zxkit coverage 2\n");
    folder
        .run("zxkit test --gathered seen")
        .assert(1, "new.lines: line 1: expected `zxkit coverage 1`");
}
