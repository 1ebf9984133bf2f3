//! Banks in the language and the linker. `tests/tapes/banks.rs` loads such programs.

use zxkit_z80_asm::{Dialect, Image};
use zxkit_zx_model::{Address, Model};
use zxkit_zx_tape::{BankedSnapshot, Contents};

use crate::{Folder, built, hex};

/// A source whose lines are parted by `|`. A line that is not a label has to begin with a blank.
fn lines(source: &str) -> String {
    source.replace('|', "\n")
}

fn linked(source: &str) -> Image {
    built(lines(source), Dialect::Native).unwrap()
}

fn refusal(source: &str) -> String {
    let errors = built(lines(source), Dialect::Native).unwrap_err();
    errors.iter().next().unwrap().message.clone()
}

fn warnings(source: &str) -> Vec<String> {
    let image = linked(source);
    image
        .warnings()
        .iter()
        .map(|it| it.message.clone())
        .collect()
}

/// Where each label is, in the order of their names.
fn places(image: &Image) -> String {
    let labels = image.symbols().into_iter().filter(|symbol| symbol.is_label);
    let places = labels.map(|it| {
        Address {
            bank: it.bank,
            value: it.value as u16,
        }
        .to_string()
    });
    places.collect::<Vec<_>>().join(" ")
}

fn snapshot(folder: &Folder, name: &str) -> BankedSnapshot {
    match Contents::read(name, &folder.read(name)).unwrap() {
        Contents::Snapshot(snapshot) => snapshot,
        _ => panic!("{name} is not a snapshot"),
    }
}

#[test]
fn a_banks_sections_follow_one_another_from_0xc000_unless_they_say_otherwise() {
    let image = linked(
        " section p, bank 3|a1: db 1| section q, bank 3|a2: ds 500| section r, bank 1|a3: db 3\
         | section s, bank 1, at 0xD000|a4: ds 0xD002 - $, 4| section t, bank 5, at 0x7000|a5: db 5\
         | section u, bank 1, align 256|a6: db 6| org 0xE000|a7: db 7| section v, keep| dw a1, a2, a3, a6",
    );
    let expected = "0xC000@3 0xC001@3 0xC000@1 0xD000@1 0x7000@5 0xC100@1 0xE000@1";
    assert_eq!(places(&image), expected);
    assert_eq!(image.bank(1).unwrap()[0x1000..0x1003], [4, 4, 0]);
    assert_eq!((image.memory()[0x7000], image.memory()[0xC000]), (5, 0));
    assert!(image.warnings().is_empty(), "{:?}", image.warnings());
}

#[test]
fn a_bank_is_the_same_memory_at_either_of_its_addresses() {
    let image = linked(" section top, bank 2|alias: ds 16| section code|main: dw alias");
    assert_eq!(places(&image), "0xC000@2 0x8010@2");
    let overlap = refusal(" section a, bank 2, at 0xC000| dw 1| section b, at 0x8001| db 2");
    assert!(
        overlap.ends_with("by 1 byte, 0x8001-0x8001 in bank 2"),
        "{overlap}"
    );
}

#[test]
fn the_linker_fills_every_bank_and_keeps_uncontended_sections_in_0_and_2() {
    let section = |number| format!(" section s{number}, banked|s{number}: ds 16000|");
    let five: String = (1..=5).map(section).collect();
    let fast =
        " section f, banked, uncontended|f1: ds 16384| section g, banked, uncontended|f2: ds 9000|";
    let image = linked(&format!(
        "{five}{fast} section m|main: dw f1, f2, s1, s2, s3, s4, s5"
    ));
    assert_eq!(
        places(&image),
        "0xC000@0 0xC00E@2 0x8000@2 0xC000@1 0xC000@3 0xC000@4 0xC000@6 0xC000@7"
    );
}

#[test]
fn sections_with_no_bank_stay_in_view_if_they_can() {
    let source = |size| {
        format!(
            " section m|main: dw x, y, z| section x, align 8192|x: ds 8192| section y|y: ds {size}| section z, bank 1|z: db 1"
        )
    };
    assert_eq!(
        places(&linked(&source(8000))),
        "0x8000@2 0xA000@2 0x8006@2 0xC000@1"
    );
    assert_eq!(
        places(&linked(&source(9000))),
        "0x8000@2 0xA000@2 0xC000@0 0xC000@1"
    );
}

#[test]
fn bank_gives_the_number_wherever_the_label_is() {
    let image = linked(
        " section m|main: db bank(main), bank(x), bank(y + 1), bank(z), bank(0x4000), bank(0xFFFF)\
         |z equ y| section x, bank 6, at 0xD000|x: db 1| section y, banked|y: dw 2\
         | section m| if bank(x) == 6| db 0xAA| endif",
    );
    assert_eq!(image.memory()[0x8000..0x8007], hex("02 06 01 01 05 00 AA"));
    let paged = linked(" device zxspectrum128| org 0x8000| db bank(x)| org 0xC000| page 4|x: db 1");
    assert_eq!(paged.memory()[0x8000], 4);
    let names = linked("bank equ 5|far equ 6| db bank, far");
    assert_eq!(names.binary(), [5, 6]);
}

#[test]
fn packed_bytes_stay_in_view_or_in_the_bank_as_the_address_says() {
    let source = |attributes| {
        format!(" section m|main: dw t.packed| section t, compressed, {attributes}| ds 900")
    };
    assert_eq!(
        places(&linked(&source("bank 3"))),
        "0x8000@2 0x8002@2 0xC000@3"
    );
    assert_eq!(
        places(&linked(&source("bank 3, at 0x9000"))),
        "0x8000@2 0xC000@3 0x9000@2"
    );
}

#[test]
fn what_cannot_be_in_a_bank_is_refused() {
    for (source, message) in [
        (" section a, bank 8| db 1", "there is no bank 8"),
        (" section a, bank 1, banked| db 1", "has a bank already"),
        (
            " section a, bank 1| ds 16385",
            "a bank has 16384 bytes, so it is 1 byte too long",
        ),
        (
            " section a, bank 1| ds 9000| section b, bank 1| ds 9000",
            "does not fit in bank 1: the sections need 18000 bytes and there are 16384: 1616 too many",
        ),
        (
            " section a, bank 3, at 0x8000| db 1",
            "which no Spectrum shows there",
        ),
        (
            " section a, bank 5, at 0x7FFF| dw 1",
            "runs 1 byte past the end of bank 5",
        ),
        (
            " section a, banked, at 0x8000| db 1",
            "has to lie in 0xC000-0xFFFF",
        ),
        (
            " section a, bank 1, uncontended| db 1",
            "contended on the 128K and +2;",
        ),
        (
            " section a, bank 4, uncontended, at 0xC000| db 1",
            "contended on the +2A and +3;",
        ),
        (
            " section a, bank 1, at 0xC000| dw 1| section b, bank 1, at 0xC001| db 1",
            "in bank 1",
        ),
        (" org 0x8000| db bank(5)", "only an address in RAM"),
    ] {
        let found = refusal(source);
        assert!(found.contains(message), "{source}: {found}");
    }
}

#[test]
fn only_a_call_or_jump_between_banks_that_share_a_slot_is_a_warning() {
    let from_bank_1 = |code: &str| {
        warnings(&format!(
            " section m|main: call one| ret| section one, bank 1|one: {code}|own: ret\
             | section three, bank 3, keep|three: ret| section zero, at 0xE000|zero: ret"
        ))
    };
    let crossing = |verb, bank| {
        [format!(
            "this {verb} goes from bank 1 straight into bank {bank}"
        )]
    };
    assert_eq!(from_bank_1("call three"), crossing("call", 3));
    assert_eq!(from_bank_1("jp nz, three + 1"), crossing("jump", 3));
    assert_eq!(from_bank_1("jmp three"), crossing("jump", 3));
    assert_eq!(from_bank_1("call zero"), crossing("call", 0));
    for meant in [
        "call far(three)",
        "jp far(zero)",
        "call main",
        "call own",
        "ld hl, three",
        "call 0x0D6B",
    ] {
        assert_eq!(from_bank_1(meant), [""; 0], "{meant}");
    }
}

const PAGED: &str = " device zxspectrum128| org 0x8000|start: jr start\
    | org 0xC000| page 1|one: db 1| org 0xC000| page 3|three: db 3| end start";

#[test]
fn one_address_in_two_pages_is_no_overlap() {
    assert_eq!(warnings(PAGED), [""; 0]);
    let again = warnings(&PAGED.replace("page 3", "page 1"));
    assert!(again[0].ends_with("0xC000-0xC000 in bank 1"), "{again:?}");
}

#[test]
fn every_snapshot_has_the_banks_of_sections_and_of_pages() {
    let sections =
        " section m|main: jr main| section a, bank 1, keep| db 1| section b, bank 3, keep| db 3";
    for (source, flag) in [(sections, ""), (PAGED, ""), (PAGED, "--dialect sjasmplus")] {
        let folder = Folder::with(&[("a.asm", &lines(source))]);
        folder.succeed(&format!(
            "zxkit asm a.asm {flag} -o a.sna -o a.z80 -o a.szx"
        ));
        for name in ["a.sna", "a.z80", "a.szx"] {
            let machine = snapshot(&folder, name);
            assert_eq!(
                (machine.model, machine.registers.pc),
                (Model::Spectrum128, 0x8000)
            );
            assert_eq!(
                [0, 1, 3].map(|bank| machine.bank(bank)[0]),
                [0, 1, 3],
                "{name}"
            );
        }
    }
}

#[test]
fn a_program_starts_with_its_entry_points_bank_in_and_its_stack_below() {
    let paged = " device zxspectrum128| org 0xC000| db 0| org 0xC000| page 6|go: jr go| org 0xC000| page 1| db 1| end go";
    for source in [" section m, bank 6|main: jr main", paged] {
        let folder = Folder::with(&[("a.asm", &lines(source))]);
        folder.succeed("zxkit asm a.asm -o a.z80 -o a.tap --machine plus3");
        let machine = snapshot(&folder, "a.z80");
        let found = (
            machine.model,
            machine.paging.top_bank(),
            machine.registers.sp,
        );
        assert_eq!(found, (Model::Plus3, 6, 0xBFFC), "{source}");
    }
}

#[test]
fn savesna_has_the_banks_of_sections_if_its_device_does() {
    let source = lines(
        " device zxspectrum128| section m|main: jr main| section a, bank 4, keep| db 4| savesna \"a.sna\", main",
    );
    let folder = Folder::with(&[("a.asm", &source), ("b.asm", &source.replace("128", "48"))]);
    folder.succeed("zxkit asm a.asm");
    assert_eq!(
        [0, 4].map(|bank| snapshot(&folder, "a.sna").bank(bank)[0]),
        [0, 4]
    );
    folder.fail("zxkit asm b.asm", 1, "`a` is in a bank");
}

#[test]
fn an_output_that_cannot_hold_banks_is_an_error() {
    let large = lines(&PAGED.replace("128", "256").replace("page 3", "page 9"));
    let folder = Folder::with(&[("a.asm", &lines(PAGED)), ("large.asm", &large)]);
    for (arguments, message) in [
        ("a.asm -o a.bin", "which a plain binary cannot hold"),
        (
            "a.asm -o a.tap --no-loader",
            "which a tape with no loader cannot hold",
        ),
        (
            "a.asm -o a.z80 --machine 48",
            "a 48K tape or snapshot cannot hold",
        ),
        (
            "a.asm -o a.tzx --autostart --machine 48",
            "a 48K tape or snapshot cannot hold",
        ),
        ("large.asm -o a.tap", "0xC000@9"),
        ("large.asm -o a.sna", "0xC000@9"),
    ] {
        folder.fail(&format!("zxkit asm {arguments}"), 1, message);
    }
}

#[test]
fn the_tables_show_banks_and_objects_keep_them() {
    let folder = Folder::with(&[
        (
            "a.asm",
            "SIZE equ 2\n section m\nmain: ld a, bank(tune)\n ret",
        ),
        ("b.asm", " section tune, banked\ntune: db 7"),
    ]);
    folder.succeed("zxkit asm a.asm -o a.o");
    folder.succeed("zxkit asm b.asm -o b.o");
    folder.succeed("zxkit link a.o b.o -o a.sym -o a.lst -o a.map");
    let symbols = "SIZE EQU 0x0002\nmain EQU 0x8000 ; bank 2\ntune EQU 0xC000 ; bank 1\n";
    assert_eq!(folder.text("a.sym"), symbols);
    let (listing, map) = (folder.text("a.lst"), folder.text("a.map"));
    assert!(
        listing.contains("8000@2  3E 01") && listing.contains("C000@1  07"),
        "{listing}"
    );
    assert!(map.contains("Bank 1:\n0xC000-0xC000      1  tune"), "{map}");
}

#[test]
fn bank_finds_the_page_of_a_label_in_another_object_or_in_a_named_section() {
    let paged =
        " device zxspectrum128| org 0xC000| page 1|one: db 1| org 0xC000| page 3|three: db 3";
    let named =
        " device zxspectrum128| section m|main: db bank(x)| section x, at 0xC000| page 6|x: db 1";
    let folder = Folder::with(&[
        ("a.asm", " section m\nmain: db bank(one), bank(three)"),
        ("b.asm", &lines(paged)),
    ]);
    folder.succeed("zxkit asm a.asm b.asm -o a.z80");
    assert_eq!(snapshot(&folder, "a.z80").bank(2)[..2], [1, 3]);
    assert_eq!(linked(named).memory()[0x8000], 6);
    let ambiguous = refusal(&format!("{named}| section y, at 0xC000| page 4|y: db 2"));
    assert!(ambiguous.contains("cannot tell apart"), "{ambiguous}");
}
