//! `zxkit asm` among other tools: several outputs, a project file, make, and an editor.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::Folder;

const MAIN: &str =
    " section code\nmain: ld a, LIVES\n include \"my part.inc\"\n incbin \"font$.bin\"";

fn sources() -> Folder {
    Folder::with(&[
        ("main.asm", MAIN),
        ("my part.inc", " ret"),
        ("font$.bin", "A"),
    ])
}

#[test]
fn several_outputs_are_what_each_would_be_alone() {
    let folder = sources();
    let asm = "zxkit asm main.asm -D LIVES=3 --name game --autostart";
    folder.succeed(&format!("{asm} --turbo -o a.tap -o a.tzx -o a.bin"));
    folder.succeed(&format!("{asm} -o b.tap"));
    folder.succeed(&format!("{asm} --turbo -o b.tzx"));
    assert_eq!(folder.read("a.bin"), [0x3E, 3, 0xC9, b'A']);
    assert_eq!(
        ["a.tap", "a.tzx"].map(|it| folder.read(it)),
        ["b.tap", "b.tzx"].map(|it| folder.read(it))
    );
    folder.fail(&format!("{asm} -o a.tap -o ./a.tap"), 2, "two outputs");
}

#[test]
fn a_depfile_names_every_file_that_was_read_as_make_spells_it() {
    let folder = sources();
    folder.write("main.asm", format!("{MAIN}\n include \"zxkit/unpack.asm\""));
    folder.write("title.scr", [0; 6912]);
    folder.succeed("zxkit asm main.asm -D LIVES -I lib -o a.tap --autostart --screen title.scr --sym a.sym --depfile a.d");
    assert_eq!(
        folder.text("a.d"),
        "a.tap: \\\n  font$$.bin \\\n  main.asm \\\n  my\\ part.inc \\\n  title.scr\n\
         \nfont$$.bin:\n\nmain.asm:\n\nmy\\ part.inc:\n\ntitle.scr:\n"
    );
}

#[test]
fn a_short_message_is_one_line() {
    let folder = Folder::with(&[("a.asm", "main: jp mian\n db 256")]);
    assert_eq!(
        folder
            .run("zxkit asm a.asm -o a.bin --message-format short")
            .errors,
        "a.asm:1:10: error: cannot find `mian` (did you mean `main`?)\n\
         a.asm:2:5: warning: 256 (0x100) does not fit in 8 bits and is truncated to 0x00 \
         (write `low(…)` if that is meant)\n"
    );
}

#[test]
fn every_kind_of_error_can_be_json() {
    let folder = Folder::with(&[("a.asm", " nop"), ("bad.toml", "version = ")]);
    for (arguments, status) in [
        ("asm a.asm", 2),
        ("asm a.asm -o a.wav", 2),
        ("asm a.asm -o a.bin --memory 5", 2),
        ("asm a.asm --no-such-flag", 2),
        ("asm gone.asm -o a.bin", 1),
        ("asm bad.toml", 1),
        ("asm a.asm -o no/a.bin", 1),
        ("asm a.asm -o a.sna", 1),
        ("link a.asm -o a.bin", 1),
        ("link gone.o -o a.bin", 1),
        ("link -o a.bin", 2),
    ] {
        let outcome = folder.run(&format!("zxkit {arguments} --message-format json"));
        let message: serde_json::Value = serde_json::from_str(&outcome.errors).expect(arguments);
        assert_eq!(
            (outcome.status, message["severity"].as_str()),
            (Some(status), Some("error"))
        );
    }
}

#[test]
fn code_that_can_run_off_its_section_is_a_warning() {
    let warns = |ending: &str| {
        let source = format!(
            " section a, at 0x8000\nmain: {}",
            ending.replace('|', "\n ")
        );
        let folder = Folder::with(&[("a.asm", &source)]);
        let errors = folder.succeed("zxkit asm a.asm -o a.bin").errors;
        errors.contains("the code can run off the end of the section `a`")
    };
    for ending in [
        "nop",
        "ret z",
        "djnz main",
        "jp c, main",
        "call main",
        "ei|halt",
    ] {
        assert!(warns(ending), "{ending}");
    }
    let successor = "nop|section b, at 0x8001|ret";
    for ending in [
        "ret",
        "reti",
        "jmp main",
        "jp (ix)",
        "di|halt",
        "rst 0",
        "rst 8|db 1",
        successor,
    ] {
        assert!(!warns(ending), "{ending}");
    }
}

#[test]
fn a_project_builds_each_program_and_flags_override_it() {
    let folder = sources();
    folder.write(
        "zxkit.toml",
        "version = 1\nsources = [\"main.asm\"]\n\
         [program.easy]\ndefines = { LIVES = 9 }\noutputs = [\"out/easy.bin\", \"out/easy.sym\"]\n\
         [program.hard]\ndefines = { LIVES = 1 }\noutputs = [\"out/hard.bin\"]\n",
    );
    folder.succeed("zxkit asm");
    assert_eq!(
        ["out/easy.bin", "out/hard.bin"].map(|it| folder.read(it)[1]),
        [9, 1]
    );
    assert!(folder.text("out/easy.sym").contains("main EQU 0x8000"));
    folder.succeed("zxkit asm zxkit.toml --program hard -D LIVES=2 -o own.bin");
    assert_eq!(
        ["own.bin", "out/hard.bin"].map(|it| folder.read(it)[1]),
        [2, 1]
    );
    folder.fail("zxkit asm -o own.bin", 2, "--program");
    folder.fail("zxkit asm --program medium", 1, "choose from easy, hard");
    sources().fail("zxkit asm", 2, "name a source FILE");
}

#[test]
fn watch_builds_again_after_each_change_and_outlives_an_error() {
    let folder = Folder::with(&[("a.asm", " include \"b.inc\"")]);
    let mut child = Command::new(env!("CARGO_BIN_EXE_zxkit"))
        .args(["asm", "a.asm", "-o", "a.bin", "--watch"])
        .current_dir(folder.path(""))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let (sender, builds) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut endings = lines
            .map_while(Result::ok)
            .filter(|it| it.contains("watching"));
        endings.try_for_each(|line| sender.send(line))
    });
    // The limit only turns a hang into a failure.
    let wait = || builds.recv_timeout(std::time::Duration::from_secs(60)).ok();
    let mut seen = vec![wait().map(|line| line.contains("nothing was written"))];
    for (text, bytes) in [(" db 1", &[1][..]), (" db 1, 2", &[1, 2])] {
        folder.write("new", text);
        std::fs::rename(folder.path("new"), folder.path("b.inc")).unwrap();
        seen.push(wait().map(|_| std::fs::read(folder.path("a.bin")).is_ok_and(|it| it == bytes)));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(seen, [Some(true); 3]);
}
