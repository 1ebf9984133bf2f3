//! `zxkit disasm` on tapes, snapshots and raw bytes, and `zxkit tape extract`.

use zxkit_zx_tape::{Block, Contents, Header, Tape};

use crate::{Folder, hex};

const GAME: &str = "        org     0x8000
table:  db      1, 2, 3, 4, 5
main:   ld      hl, greeting
        call    print
        db      \"inline text\", 0
        ld      a, (table)
        call    0x1601
        rst     8
        db      0x0A
greeting:
        db      \"Hello, world\"
        ds      20
print:  ex      (sp), hl
        ret
hidden: inc     a
        ret
";

fn game() -> Folder {
    let folder = Folder::with(&[("game.asm", GAME)]);
    for output in ["game.bin", "game.tap", "game.tzx", "game.sna", "game.z80"] {
        folder.succeed(&format!(
            "zxkit asm game.asm -o {output} --sym game.sym --debug game.dbg"
        ));
    }
    folder
}

/// The statements with single blanks and no comments, after checking what they assemble to.
fn disassembled(folder: &Folder, arguments: &str, same_as: &str) -> String {
    let source = folder.succeed(&format!("zxkit disasm {arguments}")).out;
    folder.write("again.asm", &source);
    let output = format!("again.{}", same_as.rsplit('.').next().unwrap());
    assert_eq!(
        folder
            .succeed(&format!("zxkit asm again.asm -o {output}"))
            .errors,
        ""
    );
    assert!(
        folder.read(&output) == folder.read(same_as),
        "{arguments}\n{source}"
    );
    let plain = |line: &str| {
        line.split(';')
            .next()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    source.lines().map(plain).collect::<Vec<_>>().join("|")
}

#[test]
fn a_tape_s_code_is_told_from_its_data() {
    let folder = game();
    let expected = "|org 0x8000|d_8000:|db 0x01, 0x02, 0x03, 0x04, 0x05|l_8005:|ld hl, d_801F|call l_803F|\
        db \"inline text\"|";
    for tape in ["game.tap", "game.tzx"] {
        let source = disassembled(&folder, tape, "game.bin");
        assert!(
            source.starts_with(&expected.replace("d_8000:|", "")),
            "{source}"
        );
        let end = "d_801F:|db \"Hello, world\"|ds 20, 0x00|l_803F:|ex (sp), hl|ret|db 0x3C, 0xC9||end l_8005";
        assert!(source.ends_with(end), "{source}");
    }
}

#[test]
fn symbols_name_places_and_lead_to_more_code() {
    let folder = game();
    for symbols in ["game.sym", "game.dbg"] {
        let source = disassembled(&folder, &format!("game.tap --sym {symbols}"), "game.bin");
        for part in [
            "table:|db 0x01",
            "main:|ld hl, greeting|call print",
            "hidden:|inc a|ret",
        ] {
            assert!(source.contains(part), "{source}");
        }
    }
    folder.write("odd.sym", "hl EQU 0x801F\nnot valid EQU\n");
    folder.fail("zxkit disasm game.tap --sym odd.sym", 1, "odd.sym");
    folder.write(
        "odd.sym",
        "hl EQU 0x801F\nopen: EQU 0x00001601\nl_803F EQU 08006H\nend EQU 0x8005\n",
    );
    let source = disassembled(
        &folder,
        "game.bin --org 0x8000 --sym odd.sym --entry 0x8017",
        "game.bin",
    );
    assert!(
        source.contains("call open|rst 0x08|db 0x0A|hl_:"),
        "{source}"
    );
}

#[test]
fn a_snapshot_comes_back_with_all_its_banks() {
    let folder = game();
    for snapshot in ["game.sna", "game.z80"] {
        let source = folder.succeed(&format!("zxkit disasm {snapshot}")).out;
        assert!(source.contains("call    l_803F") && source.contains("\"Hello, world\""));
    }
    let banked = " section a, bank 2, at 0x8000\nmain: call far(tune)\n jr main\n section b, bank 3\ntune: jr tune\n";
    folder.write("banks.asm", banked);
    folder.succeed("zxkit asm banks.asm -o banks.z80 --sym banks.sym");
    let source = folder.succeed("zxkit disasm banks.z80 --sym banks.sym").out;
    assert!(
        source.contains("bank 3, at 0xC000\ntune:\n        jr      tune"),
        "{source}"
    );
    folder.write("again.asm", source);
    folder.succeed("zxkit asm again.asm -o again.z80");
    let [before, after] =
        ["banks.z80", "again.z80"].map(|name| match Contents::read(name, &folder.read(name)) {
            Ok(Contents::Snapshot(snapshot)) => snapshot,
            other => panic!("{other:?}"),
        });
    // The new snapshot's stack goes in the free end of bank 2.
    assert!(before.bank(2)[..0x100] == after.bank(2)[..0x100] && before.bank(3) == after.bank(3));
}

#[test]
fn raw_bytes_are_code_where_they_read_as_routines() {
    let folder = Folder::with(&[]);
    folder.write(
        "a.bin",
        hex("18 05 48 65 6C 6C 6F C9 3E 01 C9 01 02 03 04 05"),
    );
    let source = disassembled(&folder, "a.bin", "a.bin");
    assert_eq!(
        source,
        "org 0x0000|jr l_0007|db \"Hello\"|l_0007:|ret|ld a, 0x01|ret|db 0x01, 0x02, 0x03, 0x04, 0x05"
    );
    assert!(disassembled(&folder, "a.bin --linear", "a.bin").ends_with("inc b|dec b"));
    folder.write("next.bin", hex("ED 91 07 03 ED 8A 12 34 FD 00 C9"));
    let source = disassembled(&folder, "next.bin --zxnext=cspect", "next.bin");
    assert!(
        source.ends_with("nextreg 0x07, 0x03|push 0x1234|break|ret"),
        "{source}"
    );
}

#[test]
fn random_bytes_come_back_however_they_are_traced() {
    let (folder, mut random) = (Folder::with(&[]), fastrand::Rng::with_seed(3));
    for round in 0..6 {
        let mut bytes = vec![0; 3000];
        random.fill(&mut bytes);
        folder.write("a.bin", bytes);
        let origin = [0, 0x8000, 0x10000 - 3000][round % 3];
        let symbols: String = (0..300)
            .map(|it| format!("s{it} EQU {}\n", origin + random.usize(..3000)))
            .collect();
        folder.write("a.sym", symbols);
        let more = if round < 3 { "--sym a.sym" } else { "--zxnext" };
        disassembled(&folder, &format!("a.bin --org {origin} {more}"), "a.bin");
    }
}

#[test]
fn extracted_files_have_safe_names_whatever_the_tape_says() {
    let folder = game();
    let report = folder
        .succeed("zxkit tape extract game.tap --out out/new")
        .out;
    assert_eq!(folder.read("out/new/04-game.bin"), folder.read("game.bin"));
    assert!(
        folder
            .text("out/new/02-loader.bas")
            .contains("RANDOMIZE USR 32773")
            && report.contains("USR 32773")
    );

    let file = |name, address, bytes: &[u8]| {
        [
            Header::code(name, address, bytes.len() as u16).to_block(),
            Block::standard(0xFF, bytes),
        ]
    };
    let blocks = [
        file("../../x", 0x8000, &[0xC9]),
        file("../../x", 0x8000, &[0]),
        file("/", 0x4000, &[0; 6912]),
    ];
    let blocks = blocks
        .into_iter()
        .flatten()
        .chain([Block::standard(7, &[0x3C, 0xC9])]);
    folder.write("odd.tap", Tape::new(blocks.collect()).to_tap().unwrap());
    folder.succeed("zxkit tape extract odd.tap --out odd");
    let mut names: Vec<_> = std::fs::read_dir(folder.path("odd"))
        .unwrap()
        .map(|it| it.unwrap().file_name())
        .collect();
    names.sort();
    assert_eq!(
        names,
        ["02-x.bin", "04-x.bin", "06.scr", "07-headerless.bin"]
    );

    let warnings = folder.succeed("zxkit disasm odd.tap").errors;
    assert!(
        warnings.contains("left out: 7") && warnings.contains("same addresses"),
        "{warnings}"
    );
    disassembled(
        &folder,
        "odd.tap --block 7 --org 0x9000",
        "odd/07-headerless.bin",
    );
    disassembled(&folder, "odd.tap --block 3", "odd/04-x.bin");
    folder.fail("zxkit disasm odd.tap --block 7", 1, "give one with --org");
    folder.fail(
        "zxkit disasm odd.tap --org 5",
        1,
        "--org needs --block or --raw",
    );
    folder.fail("zxkit tape extract game.sna --out odd", 1, "is a snapshot");
}
