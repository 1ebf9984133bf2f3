//! `zxkit run` as a user meets it. The manual's examples cover the reports.

use std::fs;

use tempfile::TempDir;

use crate::sinclair;
use crate::support::{Program, zxkit};

/// Paints the border red, and stores each key that the ROM has read.
const ECHO: &str = "main: ld a,2 | out (0xFE),a | ld hl,typed
.wait: halt | bit 5,(iy+1) | jr z,.wait | res 5,(iy+1)
       ld a,(23560) | ld (hl),a | inc hl | jr .wait
typed: ds 8";

fn folder_with(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    Program::new(source).save(folder.path());
    fs::create_dir(folder.path().join(".spectrum-roms")).unwrap();
    fs::write(
        folder.path().join(".spectrum-roms/48.rom"),
        sinclair::rom_bytes(),
    )
    .unwrap();
    folder
}

#[test]
fn it_finds_a_rom_loads_types_and_takes_a_picture() {
    let folder = folder_with(ECHO);
    for load in ["", "LOAD \"\"\\n"] {
        let line = format!(
            "run test.tap --keys '{load}Hi\\n' --dump typed:4 --screenshot a.png --scale 2"
        );
        let run = zxkit(folder.path(), &line);
        assert_eq!(run.status, 0, "{}", run.notes);
        assert!(run.output.contains("48 69 0D 00"), "{}", run.output);
    }
    let file = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 640 * 480 * 3];
    let frame = decoder
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(
        (frame.width, frame.height, &pixels[..3]),
        (640, 480, &[0xD7, 0, 0][..])
    );
}

#[test]
fn keys_wait_until_the_program_has_started_up() {
    let slow =
        format!("ld bc,2000\nbusy: dec a | jr nz,busy | cpi | jp pe,busy | res 5,(iy+1)\n{ECHO}");
    let folder = folder_with(&slow.replace("main", "ready"));
    let run = zxkit(folder.path(), "run test.tap --keys a --dump typed:2");
    assert!(run.output.contains("61 00"), "{}", run.output);
}

#[test]
fn load_can_be_typed_by_hand() {
    let run = zxkit(
        folder_with(ECHO).path(),
        "run test.tap --no-load --keys 'j\"\"\\n' --break main",
    );
    assert!(
        run.output.starts_with("breakpoint at main"),
        "{}",
        run.notes
    );
}

#[test]
fn a_saved_snapshot_runs_on() {
    let folder = folder_with(ECHO);
    for name in ["test.z80", "test.SNA"] {
        assert_eq!(
            zxkit(
                folder.path(),
                &format!("run test.tap --keys a --seconds 0 --snapshot {name}")
            )
            .status,
            0
        );
        let run = zxkit(
            folder.path(),
            &format!("run {name} --keys b --dump typed:3"),
        );
        assert!(
            run.output.contains("61 62 00"),
            "{}{}",
            run.output,
            run.notes
        );
    }
}

#[test]
fn the_first_instruction_can_be_stopped_at_with_or_without_symbols() {
    let folder = folder_with("main: inc a | jr main");
    for rom in ["", "--no-rom"] {
        fs::write(folder.path().join("none.sym"), "").unwrap();
        for symbols in ["", "--sym none.sym", "--from main"] {
            let run = zxkit(
                folder.path(),
                &format!("run test.tap {rom} {symbols} --poke 0x9000=1 --break 0x8000 --stops 2"),
            );
            let values: Vec<&str> = run
                .output
                .split(" af=")
                .skip(1)
                .map(|rest| &rest[..2])
                .collect();
            let a = u8::from_str_radix(values[0], 16).unwrap();
            assert_eq!(
                values,
                [format!("{a:02X}"), format!("{:02X}", a.wrapping_add(1))],
                "{rom} {symbols}"
            );
        }
    }
}

#[test]
fn raw_code_runs_and_may_return() {
    let folder = folder_with("ld a,7 | ld (0x4000),a | ret");
    fs::write(
        folder.path().join("raw.bin"),
        Program::new("ld a,7 | ld (0x4000),a | ret").code,
    )
    .unwrap();
    let run = zxkit(
        folder.path(),
        "run raw.bin --org 0x8000 --no-rom --screenshot out.scr",
    );
    assert!(run.notes.contains("back in BASIC"), "{}", run.notes);
    let screen = fs::read(folder.path().join("out.scr")).unwrap();
    assert_eq!((screen.len(), screen[0]), (6912, 7));
}

#[test]
fn a_cpm_program_prints_and_can_be_cut_short() {
    let folder = TempDir::new().unwrap();
    let hello = Program::at(
        0x100,
        "ld c,9 | ld de,text | call 5 | ld b,0 | djnz $ | ret\ntext: db \"Hello\",13,10,\"$\"",
    );
    fs::write(folder.path().join("hello.com"), hello.code).unwrap();
    let run = zxkit(folder.path(), "run --cpm hello.com");
    assert_eq!(
        (run.status, &*run.output, &*run.notes),
        (0, "Hello\n", "ended after 3394 T-states\n")
    );
    let run = zxkit(folder.path(), "run --cpm hello.com --tstates 1e3");
    assert_eq!(
        (run.status, &*run.notes),
        (0, "stopped after 1000 T-states\n")
    );
}

#[test]
fn a_failed_run_still_shows_how_it_got_there() {
    let folder = folder_with("main: ld a,65 | rst 0x10");
    let run = zxkit(
        folder.path(),
        "run test.tap --no-rom --trace 5 --screenshot a.png",
    );
    assert_eq!(run.status, 1);
    assert!(
        run.notes
            .contains("test.tap: the program calls 0x0010 to print")
            && run.notes.contains("--rom FILE")
    );
    assert!(run.output.contains("rst 0x10") && folder.path().join("a.png").exists());
}

#[test]
fn bad_input_is_named() {
    let folder = folder_with(ECHO);
    let tape = fs::read(folder.path().join("test.tap")).unwrap();
    let mut damaged = tape.clone();
    *damaged.last_mut().unwrap() ^= 1;
    for (name, bytes) in [
        ("empty.tap", &[][..]),
        ("cut.tap", &tape[..30]),
        ("damaged.tap", &damaged),
        ("x.com", &[0x76]),
        ("bad.sym", b"a b"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (line, status, message) in [
        ("run absent.tap", 1, "cannot read absent.tap"),
        ("run empty.tap", 1, "empty.tap: offset 0: the file is empty"),
        ("run cut.tap", 1, "cut.tap: block"),
        ("run damaged.tap", 1, "checksum"),
        (
            "run damaged.tap --ignore-checksums --no-rom",
            1,
            "\"code\" is damaged",
        ),
        (
            "run x.com",
            1,
            "x.com: a CP/M program needs `zxkit run --cpm`",
        ),
        ("run x.com --cpm", 1, "x.com: the program halts at 0x0100"),
        ("run x.com --cpm --profile", 2, "cannot be used with"),
        ("run x.com --org 0x100", 1, "do not fit in RAM"),
        (
            "run test.tap --rom x.com",
            1,
            "x.com: a 48K Spectrum's ROM is 16384 bytes",
        ),
        ("run test.tap --sym bad.sym", 1, "bad.sym: line 1"),
        ("run test.tap --break mian", 1, "did you mean `main`?"),
        ("run test.tap --dump 65535:2", 1, "past the end of memory"),
        ("run test.tap --poke main=256", 1, "more than a byte"),
        ("run test.tap --keys a{b", 2, "column 2"),
        ("run test.tap --seconds=-1", 2, "expected a number from 0"),
        ("run test.tap --snapshot a.png", 2, ".z80 or .sna"),
        ("run test.tap --screenshot test.tap", 2, ".png or .scr"),
        (
            "run test.tap --screenshot no/a.png",
            1,
            "cannot write no/a.png",
        ),
        ("play test.tap", 1, "there is no display"),
        ("play absent.tap", 1, "cannot read absent.tap"),
    ] {
        if line.starts_with("play test") && !cfg!(target_os = "linux") {
            continue; // other systems always have one
        }
        let run = zxkit(folder.path(), line);
        assert!(
            run.status == status && run.notes.contains(message),
            "{line}: {} {}",
            run.status,
            run.notes
        );
    }
}

#[test]
#[ignore = "emulates an hour"]
fn a_tape_that_goes_on_and_on_meets_a_limit() {
    let folder = folder_with("ret");
    // Four times round a tone of twenty minutes.
    let tape = b"ZXTape!\x1A\x01\x14\x24\x04\x00\x12\xFF\xFF\xFF\xFF\x25";
    fs::write(folder.path().join("long.tzx"), tape).unwrap();
    let run = zxkit(folder.path(), "run long.tzx");
    assert!(
        run.status == 1 && run.notes.contains("after an hour"),
        "{}",
        run.notes
    );
}

#[test]
fn a_tape_with_nothing_to_load_is_pointed_out() {
    let folder = folder_with("ret");
    fs::write(folder.path().join("bare.tap"), b"\x03\x00\xFF\x01\xFE").unwrap();
    let run = zxkit(folder.path(), "run bare.tap");
    assert!(
        run.notes.contains("still waiting for a block"),
        "{}",
        run.notes
    );
}
