//! `zxkit sjasmplus` and `zxkit pasmo`. The expected files are what those tools write.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Folder, hex};

const GAME: &str = " device zxspectrum48\n org 0x8000\nstart: ld a, LIVES\n include \"part.inc\"\n export start\n savebin \"game.bin\", start, 3\n display \"done\"\n";

fn game() -> Folder {
    let files = [
        ("src/game.asm", GAME),
        ("old/part.inc", " nop\n"),
        ("new/part.inc", ".end: ret\n"),
        ("out/keep", ""),
    ];
    Folder::with(&files)
}

#[test]
fn sjasmplus_writes_each_file_that_its_options_name() {
    let folder = game();
    let options =
        "--nologo -DLIVES=3 -i old --inc=new --outprefix=out/ --exp=a.exp --raw=a.raw --hex=a.hex";
    let outcome = folder.succeed(&format!(
        "zxkit sjasmplus {options} src/game.asm --sym=a.sym --lst --lstlab=sort --sld"
    ));
    assert_eq!(outcome.errors, "> done\nErrors: 0, warnings: 0\n");
    assert_eq!(
        [folder.read("out/game.bin"), folder.read("a.raw")],
        [hex("3E 03 C9"), hex("3E 03 C9")]
    );
    assert_eq!(folder.text("a.exp"), "start: EQU 0x00008000\n");
    assert_eq!(
        folder.text("a.sym"),
        "start: EQU 0x00008000\nstart.end: EQU 0x00008002\n"
    );
    assert_eq!(folder.text("a.hex"), ":038000003E03C973\n:00000001FF\n");
    assert!(
        folder
            .text("src/game.sld.txt")
            .starts_with("|SLD.data.version|1\n")
    );
    let listing = folder.text("src/game.lst");
    assert!(
        listing.starts_with("# file opened: game.asm\n"),
        "{listing}"
    );
    for part in [
        "3     8000 3E 03        start: ld a, LIVES\n",
        "# file opened: part.inc\n1+    8002 C9           .end: ret\n",
        "0x8000   start\n0x8002 X start.end\n",
    ] {
        assert!(listing.contains(part), "{listing}");
    }
}

#[test]
fn a_bare_inc_empties_the_include_path() {
    let folder = game();
    folder.succeed("zxkit sjasmplus --define LIVES=1 -Inew --inc --inc= old src/game.asm");
    assert_eq!(folder.read("game.bin"), hex("3E 01 00"));
    folder.fail(
        "zxkit sjasmplus -DLIVES=1 -Inew --inc src/game.asm",
        1,
        "game.asm(4): error: cannot find",
    );
}

#[test]
fn sjasmplus_messages_suit_editors() {
    let folder = Folder::with(&[
        ("src/a.asm", " macro m\n ld q, 1\n endm\n m\n"),
        ("w.asm", " db 300\n"),
    ]);
    let errors = folder
        .run("zxkit sjasmplus --msg=war --nologo --fullpath src/a.asm")
        .errors;
    let lines: Vec<&str> = errors.lines().collect();
    assert!(
        lines[0].starts_with("src/a.asm(2): error: ") && lines[1].starts_with("src/a.asm(4): ^ "),
        "{errors}"
    );
    folder.fail("zxkit sjasmplus src/a.asm", 1, "\na.asm(2): error: ");
    assert!(
        folder
            .succeed("zxkit sjasmplus w.asm")
            .errors
            .contains("\nw.asm(1): warning: ")
    );
    assert_eq!(
        folder
            .succeed("zxkit sjasmplus --msg=err --nologo w.asm")
            .errors,
        ""
    );
    assert_eq!(
        folder.succeed("zxkit sjasmplus --version --nologo").errors,
        "1.23.1\n"
    );
    assert!(
        folder
            .succeed("zxkit sjasmplus --help")
            .out
            .contains("--outprefix")
    );
    for (options, cause) in [
        ("", "no input file"),
        ("--nonsense w.asm", "--nonsense"),
        ("--i8080 w.asm", "other processors"),
        ("-Inowhere w.asm", "no include folder nowhere"),
        ("missing.asm", "cannot read missing.asm"),
    ] {
        folder.fail(&format!("zxkit sjasmplus {options}"), 1, cause);
    }
}

#[test]
#[cfg(unix)]
fn the_program_is_the_tool_whose_name_it_has() {
    let folder = Folder::with(&[]);
    let run = |name: &str, arguments: &[&str]| {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_zxkit"), folder.path(name)).unwrap();
        let mut command = Command::new(folder.path(name));
        command
            .args(arguments)
            .current_dir(folder.path(""))
            .env("SJASMPLUSOPTS", "--zxnext -DN=7");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        // A tool that does not read it may have gone already.
        let _ = child.stdin.take().unwrap().write_all(b" db N\n swapnib\n");
        child.wait_with_output().unwrap().stdout
    };
    assert_eq!(
        run("sjasmplus", &["--msg=none", "-", "--raw=-"]),
        hex("07 ED 23")
    );
    folder.write("a.asm", "x equ -1+2\n");
    assert_eq!(run("pasmo", &["a.asm", "a.bin", "-"]), b"x\t\tEQU 0FFFDH\n");
}

#[test]
fn programs_run_only_when_they_are_allowed() {
    let source = " device zxspectrum48\n org 0\n db \"ab\"\n savebin \"a\", 0, 1\n shellexec \"mv a first\"\n savebin \"b\", 1, 1\n";
    let folder = Folder::with(&[
        ("a.asm", source),
        ("fails.asm", " shellexec \"exit\", \"3\"\n"),
    ]);
    assert!(
        folder
            .succeed("zxkit sjasmplus a.asm")
            .errors
            .contains("--allow-shell")
    );
    assert!(!folder.path("first").exists());
    for command in ["zxkit sjasmplus --allow-shell", "zxkit asm --allow-shell"] {
        folder.write("first", "");
        folder.succeed(&format!("{command} a.asm"));
        assert_eq!([folder.text("first"), folder.text("b")], ["a", "b"]);
        assert!(!folder.path("a").exists());
        folder.fail(&format!("{command} fails.asm"), 1, "`exit 3` failed");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_native_module_loads_only_when_programs_are_allowed() {
    let module = "void lua_pushinteger(void *, long long);\n\
                  int luaopen_seven(void *lua) { lua_pushinteger(lua, 7); return 1; }\n";
    let source = " lua allpass\n sj.add_byte((require('seven')))\n \
                  sj.add_byte(package.loadlib('./seven.so', 'luaopen_seven')())\n endlua\n";
    let folder = Folder::with(&[("seven.c", module), ("a.asm", source)]);
    // The compiler that has built Lua itself.
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "seven.so", "seven.c"]);
    let status = compile.current_dir(folder.path("")).status();
    assert!(status.unwrap().success());

    let command = "zxkit sjasmplus a.asm --raw=a.bin";
    folder.fail(command, 1, "native modules need `--allow-shell`");
    folder.succeed(&format!("{command} --allow-shell"));
    assert_eq!(folder.read("a.bin"), [7, 7]);
}

#[test]
fn a_script_prints_in_each_pass_and_its_files_wait_for_success() {
    let script = " lua allpass\n print('pass', sj.pass)\n io.open('count', 'a'):write(sj.pass):close()\n endlua\n";
    let folder = Folder::with(&[
        ("good.asm", script),
        ("bad.asm", &format!("{script} nonsense 1\n")),
        ("count", "0"),
    ]);
    folder.fail("zxkit sjasmplus bad.asm", 1, "bad.asm(5)");
    assert_eq!(folder.text("count"), "0");
    assert_eq!(
        folder.succeed("zxkit sjasmplus good.asm").out,
        "pass\t1\npass\t2\npass\t3\n"
    );
    assert_eq!(
        folder.succeed("zxkit asm good.asm").out,
        "pass\t1\npass\t2\npass\t3\n"
    );
    assert_eq!(folder.text("count"), "0123123");
}

#[test]
fn a_script_reads_what_the_source_has_saved() {
    let source = |reader: &str| {
        format!(
            " device zxspectrum48\n org 0\n db \"a\", later\n savebin \"a\", 0, 2\n lua\n print({reader}:read('a'))\n endlua\nlater equ 'b'\n"
        )
    };
    let folder = Folder::with(&[
        ("a.asm", &source("io.open('a')")),
        ("b.asm", &source("io.popen('cat a && rm a')")),
    ]);
    folder.write("a", "stale");
    assert_eq!(folder.succeed("zxkit sjasmplus a.asm").out, "ab\n");
    folder.write("a", "stale");
    assert_eq!(
        folder.succeed("zxkit sjasmplus b.asm --allow-shell").out,
        "ab\n"
    );
    assert!(!folder.path("a").exists());
}

const BORDER: &str =
    " org 32768\nstart: ld a, RED\nlonger_than_fifteen: ret\nv defl 1\n public start\n";
const CODE_BLOCKS: &str = "13 00 00 03 6F 20*9 03 00 00 80 00 80 4F 05 00 FF 3E 02 C9 0A";
const LOADER: &str = "13 00 00 00 6C 6F 61 64 65 72 20*4 35 00 0A 00 35 00 1B 37 00 FF 00 0A 0D 00 FD 33 32 37 36 37 \
    0E 00 00 FF 7F 00 0D 00 14 17 00 F4 32 33 36 31 30 0E 00 00 3A 5C 00 2C 32 35 35 0E 00 00 FF 00 00 0D \
    00 1E 05 00 EF 22 22 AF 0D AC";

#[test]
fn pasmo_writes_each_format() {
    let folder = Folder::with(&[("a.asm", BORDER)]);
    let written = |options: &str| {
        folder.succeed(&format!("zxkit pasmo --equ RED=2 {options} a.asm o"));
        folder.read("o")
    };
    assert_eq!(written("--tap --bin"), hex("3E 02 C9"));
    assert_eq!(written("--tap"), hex(CODE_BLOCKS));
    // There is a loader although the source has no `end`.
    assert_eq!(
        written("--tapbas"),
        [hex(LOADER), hex(CODE_BLOCKS)].concat()
    );
    assert!(
        written("--tzxbas --name game")
            .starts_with(b"ZXTape!\x1A\x01\x0D\x10\xE8\x03\x13\0\0\0loader")
    );
    assert_eq!(written("--hex"), b":038000003E02C974\r\n:00000001FF\r\n");
    let header = "50 4C 55 53 33 44 4F 53 1A 01 00 83 00 00 00 03 03 00 00 80 80 80 00*105 81";
    assert_eq!(
        written("--plus3dos"),
        hex(&format!("{header} 3E 02 C9 00*125"))
    );
}

#[test]
fn pasmo_writes_symbols_and_messages_in_its_own_form() {
    let folder = Folder::with(&[("a.asm", BORDER)]);
    folder.succeed("zxkit pasmo -E RED=2 a.asm o all public");
    let start = "start\t\tEQU 08000H\n";
    assert_eq!(
        folder.text("all"),
        format!("longer_than_fifteen EQU 08002H\n{start}")
    );
    assert_eq!(folder.text("public"), start);
    assert_eq!(
        folder
            .succeed("zxkit pasmo --public -E RED=2 a.asm o -")
            .out,
        start
    );
    folder.fail(
        "zxkit pasmo a.asm o",
        1,
        "ERROR on line 2 of file a.asm\nERROR: ",
    );
    assert!(
        folder
            .run("zxkit pasmo --err a.asm o")
            .out
            .starts_with("ERROR on line 2")
    );
    folder.fail("zxkit pasmo --msx a.asm o", 1, "--msx is for the MSX");
    folder.fail("zxkit pasmo a.asm", 1, "Usage");
}
