//! Files as people have them give the same bytes as clean ones.

use zxkit_z80_asm::{Layout, build};

use crate::{DIALECTS, Folder, built, cases, options};

fn variants(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let windows = clean.replace('\n', "\r\n");
    vec![
        ("CRLF", windows.clone().into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("BOM", format!("\u{FEFF}{clean}").into()),
        (
            "UTF-16LE",
            wide(&format!("\u{FEFF}{windows}"), u16::to_le_bytes),
        ),
        (
            "UTF-16BE",
            wide(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
        ),
        ("Ctrl-Z", format!("{windows}\x1A\x1A").into()),
        (
            "no-break spaces from a web page",
            clean.replace("\n  ", "\n \u{A0}").into(),
        ),
        ("no final newline", clean.trim_end().into()),
        ("blanks at line ends", clean.replace('\n', " \t\n").into()),
        (
            "an 8-bit comment",
            [
                b"; \xE9 \x8F\xE0\xA8\xA2\xA5\xE2\n",
                clean.trim_end().as_bytes(),
                b" ; \xFF",
            ]
            .concat(),
        ),
    ]
}

#[test]
fn every_case_gives_its_bytes_in_every_encoding() {
    for case in cases::all()
        .iter()
        .filter(|case| !case.files[0].1.contains("__LINE__"))
    {
        for (name, text) in variants(&case.files[0].1) {
            let mut files = case.memory_files();
            files.insert("main.asm", text);
            for (dialect, bytes) in &case.bytes {
                let image = build(
                    &case.objects,
                    &files,
                    &options(*dialect),
                    &Layout::default(),
                );
                assert_eq!(
                    &image.unwrap().binary(),
                    bytes,
                    "{}, with {name}",
                    case.title
                );
            }
        }
    }
}

#[test]
fn errors_have_the_same_line_and_column_in_every_encoding() {
    for (name, text) in variants(" nop\n db \"é\", oops\n")
        .into_iter()
        .filter(|(name, _)| !name.contains("comment"))
    {
        let errors = built(text, DIALECTS[0].1).unwrap_err();
        let place = errors.iter().next().unwrap().location.as_ref().unwrap();
        assert_eq!(
            (place.line, place.column, place.length),
            (2, 10, 4),
            "{name}"
        );
    }
}

#[test]
fn a_source_in_capitals_is_the_same_program() {
    let source = " section spare\n nop\n section code, align 0x100\nmain: jmp nz, .x\n.x: db high(main), 0ffh\n ex af, af'";
    for source in [source.to_owned(), source.to_uppercase()] {
        assert_eq!(
            built(source, DIALECTS[0].1).unwrap().binary(),
            [0x20, 0, 0x80, 0xFF, 0x08]
        );
    }
}

#[test]
fn eight_bit_strings_pass_through() {
    for (_, dialect) in DIALECTS {
        let image = built(b" db \"\xE9\x8F\xFF\", '\xA0'\n ld a, '\x85'", dialect).unwrap();
        assert_eq!(image.binary(), b"\xE9\x8F\xFF\xA0\x3E\x85");
    }
}

#[test]
fn paths_on_disk_may_have_backslashes_and_another_case() {
    let folder = Folder::with(&[
        (
            "src/main.asm",
            " include \"..\\LIB\\Sound.Inc\"\n incbin DATA\\tune.bin",
        ),
        ("lib/sound.inc", " db 1"),
        ("assets/Data/Tune.BIN", "A"),
    ]);
    folder.succeed("zxkit asm src/main.asm -I assets -o out.bin");
    assert_eq!(folder.read("out.bin"), b"\x01A");
}

#[test]
fn utf_16_without_a_mark_is_refused() {
    let wide: Vec<u8> = " nop".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, vec![0; 1000]] {
        let errors = built(bytes, DIALECTS[0].1).unwrap_err().to_string();
        assert!(errors.contains("it is not source text"), "{errors}");
    }
}

#[test]
fn a_very_large_file_is_read_like_any_other() {
    let source =
        "; a line of remark, to fill the file\r\n".repeat(60_000) + " db 1\r\n db 2\r\n\x1A";
    for mark in ["", "\u{FEFF}"] {
        let folder = crate::Folder::with(&[("a.asm", &*format!("{mark}{source}"))]);
        folder.succeed("zxkit asm a.asm -o a.bin");
        assert_eq!(folder.read("a.bin"), [1, 2]);
    }
}

#[test]
fn a_no_break_space_that_lua_or_toml_refuses_is_named() {
    let folder = crate::Folder::with(&[
        ("a.asm", " lua\n local\u{A0}n = 1\n endlua\n"),
        ("zxkit.toml", "sources =\u{A0}['a.asm']\n"),
    ]);
    folder.fail("zxkit asm a.asm -o a.bin", 1, "no-break space");
    folder.fail("zxkit asm -o a.bin", 1, "no-break space");
}
