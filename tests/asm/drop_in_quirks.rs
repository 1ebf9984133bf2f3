//! Corners of `zxkit sjasmplus` that real sources lean on. The expected files are sjasmplus's.

use crate::{Folder, hex};

/// The folder after a build of `a.asm`, with its bytes in `a.bin`.
fn built(options: &str, source: &str) -> Folder {
    let folder = Folder::with(&[("a.asm", source), ("b.asm", " db 2\n")]);
    folder.succeed(&format!("zxkit sjasmplus --raw=a.bin a.asm {options}"));
    folder
}

#[test]
fn longptr_lets_addresses_pass_the_end_of_memory() {
    let source = " org 0xFFFF\n db 1\nover: db 2\n org 0x24000\nfar: jr far\n\
        \tdisp 0x30000\nmoved: ent\n d24 over, far, moved, $\n";
    let folder = Folder::with(&[("a.asm", source)]);
    let outcome = folder.succeed("zxkit sjasmplus --nologo --longptr --raw=a.bin a.asm");
    assert_eq!(outcome.errors, "Errors: 0, warnings: 0\n");
    assert_eq!(
        folder.read("a.bin"),
        hex("01 02 18 FE 00 00 01 00 40 02 00 00 03 02 40 02")
    );
    let with_device = built("--longptr", " device zxspectrum48\n org 0x18000\n d24 $\n");
    assert_eq!(with_device.read("a.bin"), hex("00 80 00"));
}

#[test]
fn cspect_s_map_numbers_the_calls_of_macros_and_leaves_out_numbered_labels() {
    let source = " device zxspectrum48\n cspectmap \"a.map\"\n macro inner\n.in: nop\n endm\n\
        \tmacro outer\n.out: inner\n endm\n org 0x8000\n1: inner\n outer\n";
    assert_eq!(
        built("", source).text("a.map"),
        "00008000 00008000 00 0>IN\n00008001 00008001 00 1>OUT\n00008001 00008001 00 2.1>IN\n"
    );
}

#[test]
fn the_size_of_the_relocation_table_is_among_the_symbols() {
    let source = " relocate_start\ngo: jp go\n relocate_end\n relocate_table\n";
    assert_eq!(
        built("--sym=a.sym", source).text("a.sym"),
        "go: EQU 0x00000000\nrelocate_count: EQU 0x00000001\nrelocate_size: EQU 0x00000002\n"
    );
}

#[test]
fn a_field_whose_value_ends_in_an_operator_keeps_its_default() {
    let source = " struct pair\none db 7\ntwo db 8\n ends\n pair {5/, 2}\n pair 1, 2+\n";
    assert_eq!(built("", source).read("a.bin"), hex("07 02 01 08"));
}

#[test]
fn the_raw_file_lies_over_a_saved_file_of_the_same_name() {
    let source = " device zxspectrum48\n org 0x8001\n db 1, 2\n savebin \"a.bin\", 0x8000, 3\n";
    assert_eq!(built("", source).read("a.bin"), hex("01 02 02"));
}

#[test]
fn a_snapshot_holds_nothing_of_later_files() {
    let source = " device zxspectrum48\n org 0x8000\n db 1\n savesna \"a.sna\", 0x8000";
    let header_and_screen_bank = 27 + 0x4000;
    assert_eq!(
        built("b.asm", source).read("a.sna")[header_and_screen_bank..][..2],
        [1, 0]
    );
}

#[test]
fn opt_chooses_what_is_listed() {
    let source =
        " db 1\n opt push listoff\n db 2\n opt pop\n db 3\n opt listmc\n; a remark\n db 4\n";
    let listing = built("--lst", source).text("a.lst");
    let shown = ["db 1", "db 2", "db 3", "remark", "db 4"].map(|it| listing.contains(it));
    assert_eq!(shown, [true, false, true, false, true], "{listing}");
}

#[test]
fn a_source_can_ask_for_its_main_file_and_count_its_warnings() {
    let source = " db __WARNINGS__\n db 256\n db __WARNINGS__, __ERRORS__\n lua allpass\n\
        _pc('db \"' .. sj.get_define('__BASE_FILE__') .. '\"')\n endlua\n";
    assert_eq!(built("", source).read("a.bin"), b"\0\0\x01\0a.asm");
}

#[test]
fn with_scripts_a_variable_lasts_from_pass_to_pass() {
    let source = " lua allpass\n sj.insert_define(' STEP ', '2')\n endlua\n\
        \tif __PASS__ == 1\ntotal = 10\n endif\ntotal = total + STEP\n db total\n";
    assert_eq!(built("", source).read("a.bin"), [16]);
}

#[test]
fn a_breakpoint_s_address_wraps() {
    let source = " device zxspectrum48\n bplist \"a.txt\" mame\n setbp -1\n";
    assert_eq!(built("", source).text("a.txt"), "bp 0xFFFF\ng\n");
}

#[test]
fn the_sld_names_files_and_calls_as_sjasmplus_does() {
    let source = " device zxspectrum48\n macro spin\n.on: jr .on\n endm\nfirst: spin\n spin\n";
    let folder = Folder::with(&[("src/a.asm", source)]);
    for (option, name) in [("", "a.asm"), ("--fullpath", "src/a.asm")] {
        folder.succeed(&format!("zxkit sjasmplus --sld=a.sld {option} src/a.asm"));
        let sld = folder.text("a.sld");
        let expected = format!("\n{name}|6||3|0|2|L|,1,on,+local,+macro");
        assert!(sld.contains(&expected), "{sld}");
    }
}

#[test]
fn the_sld_has_a_constant_before_the_code_that_follows_it() {
    let source = " device zxspectrum48\nfirst: nop\ncount equ $ + 1\n ld a, 0\n";
    let sld = built("--sld=a.sld", source).text("a.sld");
    let place = |text| sld.find(text).unwrap();
    assert!(place("|L|,count,") < place("|1|T|"), "{sld}");
}
