use std::fs;
use std::process::{Command, Stdio};

const FILES: [(&str, &[u8]); 9] = [
    (
        "main.asm",
        b" include \"paint.inc\"\n section main\nmain: call paint\n jr $\n",
    ),
    (
        "include/paint.inc",
        b" section paint\npaint: ld a, COLOUR\n ld (0x5800), a\n out (254), a\n ret\n",
    ),
    (
        "main.test.asm",
        b" test \"paints\"\n call paint\n expect (0x5800) == 2\n endtest\n",
    ),
    ("old.asm", b" org 32768\n ld hl, 42\n ret\n"),
    ("blank.rom", &[0xC9; 0x4000]),
    ("echo.com", &[0x0E, 1, 0xCD, 5, 0, 0xC3, 0, 0]),
    (
        "end.obf",
        b"-OXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX X; A1:+64;\n",
    ),
    ("openings.txt", b"f5d6\n"),
    ("folder/empty", b""),
];

/// Words are parted by blanks, except between quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| {
            if index % 2 == 1 {
                vec![part]
            } else {
                part.split_whitespace().collect()
            }
        })
        .collect()
}

#[test]
fn every_command_and_flag_still_works() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in FILES {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut failures = String::new();
    for line in include_str!("commands.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (command, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let arguments = match &words(command)[..] {
            // Arguments are checked in order, so an unknown one is refused before this is reached.
            ["usage", "zxkit", rest @ ..] => [rest, &["--help"]].concat(),
            ["zxkit", rest @ ..] => rest.to_vec(),
            _ => panic!("not a command: {line}"),
        };
        let mut zxkit = Command::new(env!("CARGO_BIN_EXE_zxkit"));
        let output = zxkit
            .args(arguments)
            .current_dir(folder.path())
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        if !output.status.success() || !out.contains(expected) {
            failures += &format!("{line}\n{out}{errors}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
