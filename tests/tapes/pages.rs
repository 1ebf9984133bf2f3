//! The tape that a source saves of a 128K machine fills each page.

use rustzx_core::zx::keys::ZXKey::Enter;
use rustzx_core::zx::machine::ZXMachine::Sinclair128K;
use zxkit_z80_asm::{Layout, MemoryFiles, Options, build};

use crate::rustzx::Rustzx;

/// Collects the mark of the page that is in at the start, and then that of each other page.
const SOURCE: &str = r#"
        device  zxspectrum128
        irp     number, 0, 1, 3, 6, 7, 4
        page    number
        org     0xC100
        db      0xA0 + number
        endr
        org     0x4000
        db      0xFF
        org     0x8000
main:   di
        ld      hl, 0xC100
        ld      de, marks
        ldi
        irp     number, 0, 1, 3, 6, 7
        ld      a, 0x10 + number
        ld      bc, 0x7FFD
        out     (c), a
        dec     hl
        ldi
        endr
done:   jr      done
marks:  ds      6
        savetap "pages.tap", main
"#;

#[test]
fn each_page_is_loaded_and_the_last_one_left_in() {
    let mut files = MemoryFiles::default();
    files.insert("main.asm", SOURCE);
    let image = build(
        &["main.asm".into()],
        &files,
        &Options::default(),
        &Layout::default(),
    )
    .unwrap();
    let [done, marks] = ["done", "marks"].map(|name| image.symbol(name).unwrap() as u16);
    let tape = image.saved_files(&files, None).unwrap().remove(0).bytes;
    let mut emulator = Rustzx::with_tape(Sinclair128K, tape);
    emulator.press(&[&[Enter]]);
    assert!(emulator.reaches(done, 1000));
    let found: Vec<u8> = (marks..marks + 6)
        .map(|address| emulator.peek(address))
        .collect();
    assert_eq!(found, [0xA4, 0xA0, 0xA1, 0xA3, 0xA6, 0xA7]);
}
