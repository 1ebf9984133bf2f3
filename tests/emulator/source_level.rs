//! `zxkit run` with debug information: names, lines, conditions, banks and crashes.

use std::fs;

use tempfile::TempDir;

use crate::sinclair;
use crate::support::{Outcome, zxkit};

/// `game.asm`, in which `|` separates lines, built as `game.tap` and `game.dbg`.
fn built(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.asm"), source.replace('|', "\n")).unwrap();
    fs::write(folder.path().join("48.rom"), sinclair::rom_bytes()).unwrap();
    let build = zxkit(folder.path(), "asm game.asm -o game.tap --debug game.dbg");
    assert_eq!(build.status, 0, "{}", build.notes);
    folder
}

fn run(folder: &TempDir, options: &str) -> Outcome {
    zxkit(
        folder.path(),
        &format!("run game.tap --seconds 1 {options}"),
    )
}

#[track_caller]
fn assert_has(outcome: &Outcome, status: i32, parts: &[&str]) {
    let all = format!("{}{}", outcome.output, outcome.notes);
    assert!(
        outcome.status == status && parts.iter().all(|part| all.contains(part)),
        "{}: {all}",
        outcome.status
    );
}

const COUNTER: &str = " org 0x8000|main: xor a|loop: call DRAW| jr loop|DRAW: inc a| ld (count), a| ret\
                       |count: db 0|limit equ 0x8007";

#[test]
fn labels_are_known_and_not_guessed() {
    let folder = built(COUNTER);
    let stop = run(&folder, "--no-rom --break DRAW --stops 2 --trace 3");
    assert_has(
        &stop,
        0,
        &[
            "breakpoint at DRAW (0x8006), game.asm:5 after",
            "DRAW+4 ",
            " game.asm:7\n",
            "game.asm:5: DRAW: inc a",
        ],
    );
    assert!(!stop.output.contains("limit"), "{}", stop.output);

    zxkit(folder.path(), "asm game.asm -o game.tap --sym game.sym");
    assert_has(
        &run(&folder, "--no-rom --sym game.sym --break DRAW"),
        0,
        &["breakpoint at DRAW (0x8006) after"],
    );
}

#[test]
fn stops_take_lines_and_conditions() {
    let folder = built(COUNTER);
    for (option, parts) in [
        (
            "--break game.asm:6",
            ["DRAW+1 (0x8007), game.asm:6", "af=01"],
        ),
        ("--break 'DRAW if a == 3'", ["DRAW (0x8006)", "af=03"]),
        (
            "--break './game.asm:7 IF (count) > 9 && nz'",
            ["game.asm:7", "af=0A"],
        ),
        (
            "--watch 'count if (count) = 5'",
            ["game.asm:6 wrote 0x05 over 0x04", "af=05"],
        ),
    ] {
        assert_has(&run(&folder, &format!("--no-rom {option}")), 0, &parts);
    }
    for (option, cause) in [
        ("--break game.asm:8", "no instruction at or after line 8"),
        ("--break other.asm:1", "no source file other.asm"),
        ("--break 'DRAW if cont == 1'", "did you mean `count`?"),
        ("--break 'DRAW if'", "expected"),
        ("--dump 0xC000@3", "a 48K has no bank 3"),
        (
            "--debug game.asm",
            "game.asm: it is not zxkit's debug information",
        ),
    ] {
        assert_has(&run(&folder, option), 1, &[cause]);
    }
}

#[test]
fn debug_information_of_another_build_is_not_used() {
    let folder = built(COUNTER);
    zxkit(folder.path(), "tape convert game.tap game.tzx");
    run(&folder, "--no-rom --snapshot game.z80");
    for file in ["game.tzx", "game.z80"] {
        assert_has(
            &zxkit(
                folder.path(),
                &format!("run {file} --no-rom --break game.asm:5"),
            ),
            0,
            &["DRAW"],
        );
    }
    fs::write(
        folder.path().join("game.asm"),
        " org 0x8000\nmain: ds 20\n jr main",
    )
    .unwrap();
    zxkit(folder.path(), "asm game.asm -o game.tap");
    assert_has(
        &run(&folder, "--no-rom"),
        0,
        &["game.dbg comes from another build than game.tap"],
    );
}

#[test]
fn banks_at_one_address_are_told_apart() {
    let folder = built(
        " section code|main: ld bc, 0x7FFD| ld a, 0x11| out (c), a| call tune| ld a, 0x13| out (c), a\
         | call picture| jr $\
         | section music, bank 1|tune: ld hl, notes| inc (hl)| ret|notes: db 10\
         | section art, bank 3|picture: ld hl, dots| dec (hl)| ret|dots: db 30",
    );
    let stop = run(
        &folder,
        "--no-rom --break picture --dump notes:1 --dump dots:1 --dump 0xC005:1 --trace 7",
    );
    assert_has(
        &stop,
        0,
        &[
            "picture (0xC000@3)",
            "notes (0xC005@1):\n  C005  0B",
            "dots (0xC005@3):\n  C005  1E",
            "tune+4 ",
            "7ffd=13",
        ],
    );
    assert_has(
        &run(&folder, "--no-rom --break 0xC003@1"),
        0,
        &["at tune+3"],
    );
    assert_has(
        &run(&folder, "--no-rom --poke dots=7 --watch dots"),
        0,
        &["wrote 0x06 over 0x07 at dots"],
    );
    run(&folder, "--no-rom --folded game.folded");
    let folded = fs::read_to_string(folder.path().join("game.folded")).unwrap();
    assert!(
        folded.contains("main;tune ") && folded.contains("main;picture "),
        "{folded}"
    );
}

/// `inner`, which begins on line 7, is called by `outer` on line 5 and that by `main` on line 3.
fn calling(inner: &str) -> TempDir {
    built(&format!(
        " section code|main: ei| call outer| jr $|outer: call inner| ret|inner: {inner}"
    ))
}

#[test]
fn each_kind_of_crash_is_reported_with_its_calls() {
    for (inner, parts) in [
        (
            "jp fill|fill: ds 9, 255",
            ["runaway `rst 0x38`", "at fill (0x800D)"],
        ),
        (
            "nop| db 1, 2, 3, 4|next: ret",
            ["runs into data", "at inner+1"],
        ),
        (
            "nop|table: db 1, 2, 3, 0xC9",
            ["runs into data", "at table"],
        ),
        (
            "ld hl, 0| push hl| ret",
            [
                "resets the machine",
                "return at inner+4 (0x800E), game.asm:9",
            ],
        ),
        (
            "jp 0xFFFF",
            ["resets the machine", "return at inner (0x800A), game.asm:7"],
        ),
        (
            "ld hl, -1| ld (0x9000), hl| jp 0x9000",
            ["runaway `rst 0x38`", "at 0x9000\n"],
        ),
        (
            "di| halt| ret",
            [
                "`halt` with interrupts off",
                "at inner+1 (0x800B), game.asm:8",
            ],
        ),
        (
            "nop|text: db \"Hello\"|next: ret",
            ["runs into data", "at text (0x800B), game.asm:8"],
        ),
        (
            "inc a| ld (count), a|count: db 0|next: ret",
            ["runs into data", "at count"],
        ),
        (
            "jp table+1|table: dw 1, 2, 0x1818, 3|next: ret",
            ["runs into data", "at table+1"],
        ),
        (
            "jp room| section room, uninit|room: ds 9",
            ["runs into data", "at room"],
        ),
        (
            "xor a| ret nz| section more, keep|more: ret",
            ["off the end of section `code`", "game.asm:8"],
        ),
        (
            "call more| section more|more: ret",
            ["off the end of section `code`", "game.asm:7"],
        ),
    ] {
        let folder = calling(inner);
        for rom in ["--no-rom", "--rom 48.rom"] {
            let calls =
                "called from outer (0x8006), game.asm:5\n  called from main+1 (0x8001), game.asm:3";
            assert_has(&run(&folder, rom), 1, &[parts[0], parts[1], calls]);
        }
    }
    assert_has(
        &run(&calling("di| halt"), "--no-rom --ignore-crashes"),
        0,
        &["ended after"],
    );
}

#[test]
fn a_crash_after_a_long_run_still_has_its_calls() {
    let folder = calling("ld bc, 3000|.wait: halt| cpi| jp pe, .wait| di| halt");
    let crashed = zxkit(folder.path(), "run game.tap --no-rom --seconds 100");
    assert_has(
        &crashed,
        1,
        &["(59.", "called from outer", "called from main+1"],
    );
}

#[test]
fn the_usual_ways_to_end_a_program_are_only_warnings() {
    assert_has(
        &run(&built(" org 0x8000|main: di| halt"), "--no-rom"),
        0,
        &["warning", "interrupts off", "ended after"],
    );
    assert_has(
        &run(&calling("rst 0"), "--rom 48.rom"),
        0,
        &["warning", "resets the machine", "called from outer"],
    );
}

#[test]
fn tricks_of_good_programs_are_no_crashes() {
    for inner in [
        "db 0x3E|other: xor a| ret",
        "nop| db 0xED, 0x70|next: ret",
        "nop| align 16|aligned: ret",
        "nop|delay: ds 40| ret",
        "db 0x21|operand: dw 5| db 0x11|second: dw 6| ret",
        "db 0xC3|vector: dw target|target: ret",
        "jp coded|coded: db 0x06, 3|again: db 0x10, 0xFE, 0xC9",
        "ld hl, 0xC900| ld (room), hl| jp room|room: ds 4",
        "ld a, 0xC9| ld (room+2), a|room: ds 4",
        "ld hl, stored| ld de, 0x9000| ld bc, 2| ldir| jp moved|stored: disp 0x9000|moved: nop| ret| ent",
        "call skip| db \"text\"| ret|skip: pop hl| ld de, 4| add hl, de| jp (hl)",
        "rst 0x38| ld a, 0xFF| rst 0x38| halt| ret",
        "scf| ret c| section more, keep|more: nop| ret",
        "call back| section more|back: pop hl| ret",
        "jp first| section one, at 0x9000|first: nop| section two, at 0x9001| ret",
    ] {
        let outcome = run(&calling(inner), "--no-rom");
        assert!(
            outcome.status == 0 && outcome.notes.ends_with("at main+4\n"),
            "{inner}: {}",
            outcome.notes
        );
    }
}
