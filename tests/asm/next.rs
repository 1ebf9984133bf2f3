//! NEX files. The expected headers are those that sjasmplus writes.

use crate::{Folder, hex};

const PROGRAM: &str =
    " device zxspectrumnext\n org 0x8000\nstart: nextreg 7, 3\n mmu 7, 101, 0xE000\n db 9\n";
const BANK: usize = 0x4000;

fn saved(folder: &Folder, commands: &str) -> Vec<u8> {
    folder.write(
        "a.asm",
        format!(
            "{PROGRAM} savenex {}\n",
            commands.replace("; ", "\n savenex ")
        ),
    );
    folder.succeed("zxkit sjasmplus a.asm");
    folder.read("a.nex")
}

/// Each pixel is its column plus its row, and colour 1 is cyan.
fn bitmap(width: usize, height: usize) -> Vec<u8> {
    let mut file = hex("42 4D 00*8 36 04 00 00 28 00 00 00");
    file.extend(
        [width as u32, height as u32]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    file.extend(hex("01 00 08 00 00*24 00*4 FF FF 00 00 00*1016"));
    file.extend(
        (0..height)
            .rev()
            .flat_map(|y| (0..width).map(move |x| (x + y) as u8)),
    );
    file
}

#[test]
fn a_file_has_its_header_its_banks_and_what_is_appended() {
    let folder = Folder::with(&[("more", "more")]);
    let file = saved(
        &folder,
        "open a.nex, start, 0xBFF0, 1; core 3, 1, 5; cfg 2, 1, 0, 1; bar 1, 0xE0, 50, 25; bank 5; auto; close more, more",
    );
    assert_eq!(file[..8], *b"NextV1.2");
    assert_eq!(
        file[8..512],
        hex(
            "01 03 00 02 F0 BF 00 80 00 00  00 00 01 00 00 01 00*44 01 00*61  01 E0 19 32 00 03 01 05 00 01 01 00 00*370"
        )
    );
    assert_eq!(
        (
            file[512 + BANK..][..4].to_vec(),
            file[512 + 2 * BANK + 0x2000]
        ),
        (hex("ED 91 07 03"), 9)
    );
    assert_eq!(file[512 + 3 * BANK..], *b"moremore");
}

#[test]
fn each_kind_of_screen_has_its_flags_and_its_size() {
    let folder = Folder::with(&[]);
    for (screen, version, flags, size) in [
        ("screen scr", b'2', 0x02, 6912),
        ("screen shc", b'2', 0x10, 12288),
        ("screen shr 5", b'2', 0x08, 12288),
        ("screen lr", b'2', 0x84, 12288),
        ("screen l2 0, 0, 4, 0", b'2', 0x01, 512 + 3 * BANK),
        ("palette none; screen l2 0, 0, 4, 0", b'2', 0x81, 3 * BANK),
        ("palette default; screen l2_320", b'3', 0x40, 512 + 5 * BANK),
        ("screen l2_640; copper 4, 0", b'3', 0xC0, 5 * BANK + 2048),
        (
            "palette mem 4, 0; screen tile 1, 2, 3, 4",
            b'3',
            0x40,
            512 + BANK,
        ),
    ] {
        let file = saved(&folder, &format!("open a.nex; {screen}"));
        assert_eq!(
            (file[7], file[10], file.len() - 512),
            (version, flags, size),
            "{screen}"
        );
    }
}

#[test]
fn a_bitmap_becomes_a_palette_and_pixels() {
    let folder = Folder::with(&[]);
    for (width, height, pixels) in [
        (256, 192, "00 01 02"),
        (320, 256, "00 01 02"),
        (640, 256, "01 12 23"),
    ] {
        folder.write("a.bmp", bitmap(width, height));
        let file = saved(&folder, "open a.nex; screen bmp a.bmp");
        assert_eq!(
            (file[512..516].to_vec(), file[1024..1027].to_vec()),
            (hex("00 00 1F 01"), hex(pixels))
        );
        assert_eq!(file.len(), 1024 + width.min(320) * height);
    }
}

/// The CRC-32C of the body and then of the finished header, as the format defines it.
#[test]
fn version_3_has_a_checksum() {
    let file = saved(&Folder::with(&[]), "open a.nex; cfg3 1; bank 2");
    assert_eq!(
        (file[143], file[508..512].to_vec()),
        (1, hex("4A 41 E2 49"))
    );
}

#[test]
fn commands_out_of_order_are_errors() {
    let folder = Folder::with(&[]);
    folder.write("odd.bmp", bitmap(4, 4));
    for (commands, cause) in [
        ("auto", "needs a `savenex open`"),
        ("open a.nex; bank 2, 5", "too late for bank 5"),
        ("open a.nex; bank 5; screen scr", "before the banks"),
        ("open a.nex, 0, 0, 0, 2; cfg3 1", "needs version 1.3"),
        ("open a.nex; auto", "need 2 MB"),
        ("open a.nex; screen l2 223, 0", "outside the Next's memory"),
        ("open a.nex; screen bmp odd.bmp", "the picture is 4x4"),
        ("open a.nex; screen bmp a.asm", "not a BMP file"),
    ] {
        folder.write(
            "a.asm",
            format!(
                "{PROGRAM} savenex {}\n",
                commands.replace("; ", "\n savenex ")
            ),
        );
        folder.fail("zxkit sjasmplus a.asm", 1, cause);
        assert!(!folder.path("a.nex").exists());
    }
}

#[test]
fn any_program_can_be_written_as_a_nex_file() {
    let folder = Folder::with(&[
        ("next.asm", PROGRAM),
        ("flat.asm", " org 0x8000\nmain: nextreg 7, 3\n jr main\n"),
    ]);
    folder.succeed("zxkit asm next.asm --entry start -o a.nex");
    let file = folder.read("a.nex");
    assert_eq!(
        (file[8..16].to_vec(), file.len()),
        (hex("01 02 00 00 FE FF 00 80"), 512 + 2 * BANK)
    );
    folder.succeed("zxkit asm flat.asm --zxnext -o a.nex");
    let file = folder.read("a.nex");
    assert_eq!(
        (file[18 + 2], file[512..516].to_vec(), file.len()),
        (1, hex("ED 91 07 03"), 512 + BANK)
    );
    folder.fail("zxkit run a.nex", 1, "Next");
}
