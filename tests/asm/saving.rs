//! Tapes and snapshots run, and a source's own output directives give the files that they describe.

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::{Dialect, MemoryFiles};
use zxkit_zx_tape::{Header, Snapshot, Tape};

use crate::{Folder, built, hex};

pub const EVERY_OUTPUT: &str = r#"
        device  zxspectrum48, 0x7FFF
        org     0x8000
        output  "raw.bin"
        size    6
start:  db      1, 2, 3
        fpos    1
        db      4
        outend
        savebin "before.bin", start, 2
        org     start
        db      9
        savebin "after.bin", start, 2
        savedev "device.bin", 2, 1, 2
        emptytap "parts.tap"
        savetap "parts.tap", basic, "prog", start, 2, 10
        savetap "parts.tap", code, "code", start, 3, 0xC000
        savetap "parts.tap", chars, "text", start, 1, 'b'
        savetap "parts.tap", headless, start, 1, 7
        tapout  "parts.tap", 8
        db      5
        tapend
        savetap "whole.tap", start
        savesna "game.sna", start
"#;

pub fn saved(source: &str, existing: &MemoryFiles, name: &str) -> Vec<u8> {
    let files = built(source, Dialect::Sjasmplus)
        .unwrap()
        .saved_files(existing, None)
        .unwrap();
    files
        .into_iter()
        .find(|file| file.path.as_os_str() == name)
        .unwrap()
        .bytes
}

fn blocks(tap: &[u8]) -> Vec<Vec<u8>> {
    Tape::from_tap(tap)
        .unwrap()
        .blocks()
        .iter()
        .map(|block| block.rom_data().unwrap().to_vec())
        .collect()
}

#[test]
fn each_directive_saves_memory_as_it_is_at_that_line() {
    let file = |name| saved(EVERY_OUTPUT, &MemoryFiles::default(), name);
    assert_eq!(
        ["raw.bin", "before.bin", "after.bin", "device.bin"].map(file),
        ["01 04 03 00*3", "01 02", "09 02", "02 03"].map(hex)
    );

    let parts = blocks(&file("parts.tap"));
    let header = |index: usize| {
        Header::parse(&parts[index])
            .map(|header| (header.name[0], header.length, header.param1, header.param2))
    };
    assert_eq!(
        [0, 2, 4].map(header),
        [
            (b'p', 2, 10, 2),
            (b'c', 3, 0xC000, 0x8000),
            (b't', 1, 0xC200, 0x8000)
        ]
        .map(Some)
    );
    assert_eq!(
        [&parts[3], &parts[6], &parts[7]],
        [&hex("FF 09 02 03 F7"), &hex("07 09 0E"), &hex("08 05 0D")]
    );
    assert_eq!(blocks(&file("whole.tap"))[3], hex("FF 09 05 03 04 F4"));

    let snapshot = Snapshot::from_sna(&file("game.sna")).unwrap();
    assert_eq!(
        (
            snapshot.registers.pc,
            snapshot.registers.sp,
            snapshot.ram[0x4000]
        ),
        (0x8000, 0x7FFC, 9)
    );
}

#[test]
fn a_device_takes_its_graphics_from_the_rom() {
    let rom: Vec<u8> = (0..0x4000).map(|address| (address / 8) as u8).collect();
    let folder = Folder::with(&[("main.asm", EVERY_OUTPUT)]);
    folder.write("own.rom", &rom);
    folder.succeed("zxkit asm main.asm --rom own.rom");
    assert!(folder.read("game.sna").ends_with(&rom[0x3E08..0x3EB0]));
    assert_eq!(
        folder.read("whole.tap"),
        saved(EVERY_OUTPUT, &MemoryFiles::default(), "whole.tap")
    );
}

#[test]
fn files_are_added_to_and_pages_kept_apart() {
    let mut existing = MemoryFiles::default();
    existing.insert("old.bin", [1, 2]);
    assert_eq!(
        saved(" output old.bin ,a\n db 3", &existing, "old.bin"),
        [1, 2, 3]
    );
    assert_eq!(
        saved(" output old.bin ,r\n db 3", &existing, "old.bin"),
        [3, 2]
    );
    let paged = " device zxspectrum128\n org 0xC000, 1\n db 1\n org 0xC000, 3\n db 3\n page 1\n savebin \"x\", 0xC000, 1";
    assert_eq!(saved(paged, &existing, "x"), [1]);
    let refusal = built(paged, Dialect::Sjasmplus)
        .unwrap()
        .snapshot(0xC000)
        .unwrap_err();
    assert!(refusal.to_string().contains("switches memory pages"));
}

/// Unpacks two overlays in turn, each of which holds addresses and leaves a mark.
const PROGRAM: &str = r#"
        section start
main:   ld      hl, one.packed
        ld      de, one.unpacked
        call    unpack
        call    first
        ld      hl, two.packed
        ld      de, two.unpacked
        call    unpack
        call    second
done:   jr      done
        section one, compressed, at 0xE000
first:  ld      hl, done
        ld      (marks), hl
        ret
        ds      3000, 0x55
        section two, compressed, at 0xE000
        ds      2000
second: ld      hl, two.packed
        ld      (marks + 2), hl
        ret
        section marks, uninit
marks:  ds      4
        include "zxkit/unpack.asm"
"#;

#[test]
fn a_program_with_compressed_sections_runs_from_every_format() {
    let folder = Folder::with(&[("main.asm", PROGRAM)]);
    folder.succeed("zxkit asm main.asm -o out.bin --sym out.sym");
    assert!(folder.read("out.bin").len() < 400);
    let symbols = folder.text("out.sym");
    let symbol = |name: &str| {
        let value = symbols
            .lines()
            .find_map(|line| line.strip_prefix(&format!("{name} EQU 0x")))
            .unwrap();
        u16::from_str_radix(value, 16).unwrap()
    };
    for arguments in [
        "out.sna",
        "out.z80",
        "out.tap --autostart",
        "out.tzx --autostart --turbo",
    ] {
        folder.succeed(&format!("zxkit asm main.asm -o {arguments}"));
        let name = &arguments[..7];
        let mut spectrum = Spectrum::without_rom();
        match zxkit_zx_tape::read(name, &folder.read(name)).unwrap() {
            zxkit_zx_tape::Media::Tape(tape) => spectrum.load_tape(&tape).unwrap(),
            zxkit_zx_tape::Media::Snapshot(snapshot) => spectrum.load_snapshot(&snapshot),
        }
        spectrum.run_until(symbol("done"), 200_000_000).unwrap();
        let marks = [0, 2].map(|offset| spectrum.peek_word(symbol("marks") + offset));
        assert_eq!(
            (marks, spectrum.peek(0xEA00)),
            ([symbol("done"), symbol("two.packed")], 0x55),
            "{arguments}"
        );
    }
}

#[test]
fn a_program_that_cannot_be_loaded_is_refused() {
    let folder = Folder::with(&[
        ("rom.asm", "main: ret"),
        ("low.asm", " org 23800\n ret\n end 23800"),
        ("none.asm", ""),
    ]);
    folder.fail("zxkit asm rom.asm -o out.tap", 1, "in the Spectrum's ROM");
    folder.fail("zxkit asm rom.asm -o out.sna", 1, "in the Spectrum's ROM");
    folder.fail("zxkit asm low.asm -o out.tap", 1, "over the BASIC loader");
    folder.fail(
        "zxkit asm low.asm -o out.tap --autostart",
        1,
        "cannot make a self-starting tape",
    );
    folder.fail("zxkit asm none.asm -o out.tzx", 1, "no bytes to load");
    folder.succeed("zxkit asm low.asm -o out.tap --no-loader");
    assert_eq!(blocks(&folder.read("out.tap")).len(), 2);
}

#[test]
fn a_snapshot_or_tape_that_one_source_saves_has_the_other_sources_too() {
    let first = " device zxspectrum48\n org 0x8000\nstart: jp helper\n \
                 savesna \"a.sna\", start\n savetap \"a.tap\", start";
    let folder = Folder::with(&[("a.asm", first), ("b.asm", " org 0x8004\nhelper: db 0x5A")]);
    for arguments in [
        "a.asm b.asm",
        "b.asm a.asm",
        "a.asm b.asm --dialect sjasmplus",
    ] {
        folder.succeed(&format!("zxkit asm {arguments}"));
        let snapshot = Snapshot::from_sna(&folder.read("a.sna")).unwrap();
        let code = hex("C3 04 80 00 5A");
        assert_eq!(snapshot.ram[0x4000..0x4005], code, "{arguments}");
        assert_eq!(blocks(&folder.read("a.tap"))[3][1..6], code, "{arguments}");
    }
}
