//! The files other than tapes that a source can save: TR-DOS, Hobeta, +3DOS, Intel HEX and exports.

use zxkit_z80_asm::{Dialect, MemoryFiles};

use crate::saving::saved;
use crate::{Folder, built, hex};

pub const EVERY_DISK: &str = r#"
        device  zxspectrum48
        org     0x8000
        hexout  "all.hex"
start:  db      1, 2, 3
        hexend  start
        emptytrd "disk.trd", "work"
        savetrd "disk.trd", "boot.B", start, 3, 10
        savetrd "disk.trd", "old.C", start, 257
        savetrd "disk.trd", "last.txt", start + 1, 1
        savetrd "disk.trd", |"old.C", start + 2, 1
        savetrd "disk.trd", &"boot.B", start + 1, 2
        savehob "one.$c", "one.C", start, 2
        save3dos "plus3.bin", start, 3
        savehex "part.hex", start + 1, 2
        export  start
        labelslist "user.l"
rom     equ     start - 0x7FC8
"#;

fn file(name: &str) -> Vec<u8> {
    saved(EVERY_DISK, &MemoryFiles::default(), name)
}

#[test]
fn files_are_added_to_a_disk_replaced_and_extended() {
    let disk = file("disk.trd");
    let entry = |name: &[u8], rest| [name, &hex(rest)].concat();
    let catalogue = [
        entry(b"boot    B", "03 00 03 00 02 00 01"),
        entry(b"\x01ld     C", "00 80 01 01 02 02 01"),
        entry(b"last    txt", "01 00 01 04 01"),
        entry(b"old     C", "02 80 01 00 01 05 01"),
        vec![0; 16],
    ];
    assert_eq!(
        (disk.len(), &disk[..80]),
        (655_360, &catalogue.concat()[..])
    );
    assert_eq!(disk[0x8E1..0x8E8], hex("06 01 16 04 EA 09 10"));
    assert_eq!(&disk[0x8F4..0x8FD], b"\x01work    ");
    let sector = |index: usize| &disk[0x1000 + 256 * index..];
    assert_eq!(sector(0)[..7], hex("01 02 03 80 AA 0A 00"));
    assert_eq!([1, 2, 4, 5].map(|index| sector(index)[0]), [2, 1, 2, 3]);
}

#[test]
fn single_files_have_their_headers() {
    let hobeta = [
        b"one     C",
        &hex("00 80 02 00 00 01 11 AB 01 02 03 00*253")[..],
    ]
    .concat();
    assert_eq!(file("one.$c"), hobeta);
    let plus3 = [
        b"PLUS3DOS",
        &hex("1A 01 00 83 00*3 03 03 00 00 80 03 00 00*105 84 01 02 03")[..],
    ]
    .concat();
    assert_eq!(file("plus3.bin"), plus3);
    assert_eq!(
        file("all.hex"),
        b":0380000001020377\n:040000030000800079\n:00000001FF\n"
    );
    assert_eq!(file("part.hex"), b":02800100020378\n:00000001FF\n");
    assert_eq!(file("main.exp"), b"start: EQU 0x00008000\n");
    assert_eq!(file("user.l"), b":0038 rom\n02:0000 start\n");
}

#[test]
fn what_was_saved_can_be_included() {
    let reader = " inctrd \"disk.trd\", \"old.C\"\n inctrd \"disk.trd\", \"boot.B\", 1, 1\n inchob \"one.$c\"\n include names.inc\n dw start";
    let folder = Folder::with(&[("main.asm", EVERY_DISK), ("reader.asm", reader)]);
    folder.succeed("zxkit asm --dialect sjasmplus main.asm --exp names.inc");
    folder.succeed("zxkit asm reader.asm -o out.bin");
    assert_eq!(folder.read("out.bin"), hex("03 02 01 02 00 80"));
    for (line, message) in [
        (
            r#" inctrd "disk.trd", "new.C""#,
            "the disk has no file `new.C`",
        ),
        (
            r#" inctrd "one.$c", "one.C""#,
            "not the image of a TR-DOS disk",
        ),
        (r#" inchob "part.hex""#, "not a Hobeta file"),
    ] {
        folder.write("bad.asm", line);
        folder.fail("zxkit asm bad.asm -o out.bin", 1, message);
    }
}

#[test]
fn a_disk_that_cannot_take_a_file_says_why() {
    for (lines, message) in [
        (
            r#" savetrd "other.trd", "a.C", 0, 1"#,
            "`emptytrd` makes one",
        ),
        (r#" savetrd "d.trd", &"a.C", 0, 1"#, "has no file `a.C`"),
        (
            r#" savetrd "d.trd", "a.C", 0xFFFF, 2"#,
            "no stretch of 2 bytes",
        ),
        (
            r#" savetrd "d.trd", "a.C", 0, 0xFF01"#,
            "at most 255 sectors",
        ),
        (
            r#" .129 savetrd "d.trd", "a.C", 0, 1"#,
            "already has 128 files",
        ),
        (
            r#" .10 savetrd "d.trd", "a.C", 0, 0xFF00"#,
            "needs 255 sectors, and the disk has 249 free",
        ),
    ] {
        let source = format!(" device zxspectrum48\n emptytrd \"d.trd\"\n{lines}");
        let image = built(source, Dialect::Sjasmplus).unwrap();
        let errors = image
            .saved_files(&MemoryFiles::default(), None)
            .unwrap_err()
            .to_string();
        assert!(
            errors.contains(message) && errors.contains("main.asm:3:"),
            "{errors}"
        );
    }
}
