//! No command's output replaces one of its inputs, and a failed run changes nothing.

use std::collections::BTreeMap;
use std::fs;

use crate::Folder;

fn project() -> Folder {
    let folder = Folder::with(&[
        (
            "a.asm",
            " org 0x8000\nmain: jr main\n include \"part.inc\"\n incbin \"font.bin\"\n",
        ),
        ("part.inc", " nop\n"),
        ("font.bin", "font"),
        ("openings.txt", "f5d6\n"),
    ]);
    folder.write("s.scr", [0; 6912]);
    folder.write("48.rom", [0xC9; 0x4000]);
    folder.succeed("zxkit asm a.asm -o a.tap --sym a.sym");
    folder.succeed("zxkit asm a.asm -o a.z80");
    folder.succeed("zxkit asm a.asm -o a.o");
    folder
}

fn contents(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let names = fs::read_dir(folder.path(""))
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    names
        .map(|name| name.into_string().unwrap())
        .map(|name| (name.clone(), folder.read(&name)))
        .collect()
}

fn assert_all_refused(folder: &Folder, cause: &str, commands: &[&str]) {
    let before = contents(folder);
    for command in commands {
        folder.fail(command, 1, cause);
        assert!(contents(folder) == before, "{command} changed the folder");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    assert_all_refused(
        &project(),
        "would destroy",
        &[
            "zxkit asm a.asm -o font.bin",
            "zxkit asm a.asm -o b.bin --list ./part.inc",
            "zxkit asm a.asm -o b.tap --autostart --screen s.scr --map s.scr",
            "zxkit asm a.asm -o b.bin --rom 48.rom --sym 48.rom",
            "zxkit run a.tap --no-rom --folded a.tap",
            "zxkit run a.tap --no-rom --folded a.sym",
            "zxkit run a.z80 --no-rom --snapshot a.z80",
            "zxkit run a.z80 --rom 48.rom --folded 48.rom",
            "zxkit tape convert a.tap a.tap",
            "zxkit reversi match 0 0 --games 2 --openings openings.txt --save openings.txt",
        ],
    );
}

#[test]
fn a_source_may_ask_to_save_over_a_file_that_it_has_read() {
    let source = " device zxspectrum48\n org 0x8000\n incbin \"font.bin\"\n db \"!\"\n savebin \"font.bin\", 0x8000, 5\n";
    let folder = Folder::with(&[("a.asm", source), ("font.bin", "font")]);
    folder.succeed("zxkit asm a.asm");
    assert_eq!(folder.text("font.bin"), "font!");
}

#[test]
fn long_work_checks_its_output_before_it_starts() {
    // Each of these would run for hours.
    assert_all_refused(
        &project(),
        "cannot ",
        &[
            "zxkit draughts match 8 8 --games 1000 --save no/m.pdn",
            "zxkit reversi match 10 10 --games 1000 --save no/m.txt",
            "zxkit reversi train --games 1000000 --out font.bin/tables",
            "zxkit run a.z80 --no-rom --seconds 80000 --trace 1 --screenshot no/a.png",
        ],
    );
}

#[test]
fn a_read_only_output_is_refused() {
    let folder = project();
    let mut permissions = fs::metadata(folder.path("a.sym")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.sym"), permissions).unwrap();
    assert_all_refused(
        &folder,
        "a.sym: it is read-only",
        &["zxkit asm a.asm -o b.tap --sym a.sym"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_leaves_the_other_outputs_as_they_were() {
    let command = "zxkit asm a.asm -o a.tap --name other --sym /dev/full";
    assert_all_refused(&project(), "/dev/full", &[command]);
}
