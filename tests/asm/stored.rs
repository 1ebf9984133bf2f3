//! Objects that releases have written still link. A new version of the format adds a file here.

use zxkit_z80_debug::{DebugInfo, SymbolKind};
use zxkit_zx_model::Address;

use crate::{Folder, hex, in_project};

/// Links the stored object of a version, checks what every version holds, and gives the folder.
fn assert_links_whole(version: u32) -> Folder {
    let folder = Folder::with(&[("far.asm", "far equ 0xC000")]);
    folder.write(
        "old.o",
        std::fs::read(in_project(&format!("tests/asm/stored/version-{version}.o"))).unwrap(),
    );
    folder.succeed("zxkit asm far.asm -o far.o");
    folder.succeed("zxkit link old.o far.o -o out.bin --sym out.sym --list out.lst");
    let code = hex("C3 00 C0 21 0E 80 3E C1 32 20 80 3B 0F 0F");
    assert_eq!(folder.read("out.bin")[..code.len()], code);
    assert_eq!(folder.read("saved.bin"), code[..3]);
    assert!(folder.text("out.sym").contains("table.unpacked EQU 0xD000"));
    assert!(folder.text("out.lst").contains("twice   rrca"));

    folder.write("low.asm", "far equ 0x7FFF");
    folder.succeed("zxkit asm low.asm -o low.o");
    folder.fail("zxkit link old.o low.o -o out.bin", 1, "too low");
    folder
}

fn debug_info(folder: &Folder, flags: &str) -> DebugInfo {
    folder.succeed(&format!("zxkit link old.o far.o -o out.dbg {flags}"));
    DebugInfo::from_bytes(&folder.read("out.dbg")).unwrap()
}

#[test]
fn an_object_of_version_1_links_whole() {
    let info = debug_info(&assert_links_whole(1), "");
    assert_eq!(info.describe(0x8003.into()), "main+3");
}

#[test]
fn an_object_of_version_2_links_whole_with_its_banks_and_records() {
    let info = debug_info(&assert_links_whole(2), "--keep-all");
    let in_bank = |bank, value| Some(Address::banked(bank, value));
    let addresses = ["tune", "words", "moved"].map(|name| info.symbol(name).unwrap().address);
    assert_eq!(
        addresses,
        [in_bank(3, 0xC000), in_bank(1, 0xC000), in_bank(5, 0x6000)]
    );
    let moved = info.statement_at(0x6000.into()).unwrap();
    assert_eq!(info.bytes(moved), [0x3E, 1]);
    let twice = info.symbol("twice").unwrap();
    assert_eq!((twice.kind, twice.references.len()), (SymbolKind::Macro, 1));
    assert!(info.remarks[0].text.contains("WPMEM"));
}
