//! Objects that releases have written still link. A new version of the format adds a file here.

use crate::{Folder, hex, in_project};

#[test]
fn an_object_of_version_1_links_whole() {
    let folder = Folder::with(&[("far.asm", "far equ 0xC000")]);
    folder.write(
        "old.o",
        std::fs::read(in_project("tests/asm/stored/version-1.o")).unwrap(),
    );
    folder.succeed("zxkit asm far.asm -o far.o");
    folder.succeed("zxkit link old.o far.o -o out.bin --sym out.sym --list out.lst");
    let code = hex("C3 00 C0 21 0E 80 3E C1 32 20 80 3B 0F 0F");
    assert_eq!(folder.read("out.bin")[..code.len()], code);
    assert_eq!(folder.read("saved.bin"), code[..3]);
    assert!(folder.text("out.sym").contains("table.unpacked EQU 0xD000"));
    assert!(folder.text("out.lst").contains("twice   rrca"));

    folder.write("far.asm", "far equ 0x7FFF");
    folder.succeed("zxkit asm far.asm -o far.o");
    folder.fail("zxkit link old.o far.o -o out.bin", 1, "too low");
}
