//! `--sld`, `bplist` and `cspectmap`. The expected lines are those that sjasmplus 1.23.1 writes,
//! without its columns, modules' bounds and `+used`. It puts a struct's names on the line of `ends`.

use crate::Folder;

const SOURCE: &str = "        device zxspectrum128
        sldopt comment WPMEM, LOGPOINT, ASSERTION, MINE
LIVES   equ 3
        struct POINT
x       db 0
y       dw 0
        ends
        macro wait
        djnz $ ; LOGPOINT waiting
        endm
        org $8000
main:   ld de, hl ; ASSERTION a == 0
.loop   wait
        dup 2
        inc a
        edup
        module sound
play    ret ; MINE
.next   nop ; not for a debugger
        endmodule
data:   db 1, 2 ; WPMEM
here    POINT
        page 3
        org $C000
        include \"part.asm\"
        disp $9000
there   nop
        ent
        sldopt swapon
        wait
        sldopt swapoff
";

fn written(source: &str, arguments: &str, file: &str) -> String {
    let folder = Folder::with(&[("a.asm", source), ("part.asm", "tune: wait")]);
    folder.succeed(&format!("zxkit asm a.asm {arguments}"));
    folder.text(file)
}

fn of_kinds(sld: &str, kinds: &str) -> String {
    let is_wanted = |line: &&str| {
        line.split('|')
            .nth(6)
            .is_some_and(|kind| kinds.contains(kind))
    };
    sld.lines()
        .filter(is_wanted)
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn the_sld_has_the_memory_the_code_the_symbols_and_the_comments() {
    let sld = written(SOURCE, "--dialect sjasmplus --sld a.sld", "a.sld");
    assert!(sld.starts_with("|SLD.data.version|1\n||K|KEYWORDS|WPMEM,LOGPOINT,ASSERTION,MINE\n"));
    let expected = "\
a.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0,16384,32768,49152
a.asm|3||0|-1|3|L|,LIVES,,+equ
a.asm|4||0|-1|3|L|,POINT,,+struct_def
a.asm|5||0|-1|0|L|,POINT.x,,+struct_def
a.asm|6||0|-1|1|L|,POINT.y,,+struct_def
a.asm|12||0|2|32768|L|,main,
a.asm|12||0|2|32768|T|
a.asm|12||0|2|32769|T|
a.asm|13||0|2|32770|L|,main,loop,+local
a.asm|13||9|2|32770|T|
a.asm|15||0|2|32772|T|
a.asm|15||0|2|32773|T|
a.asm|18||0|2|32774|L|sound,play,
a.asm|18||0|2|32774|T|
a.asm|19||0|2|32775|L|sound,play,next,+local
a.asm|19||0|2|32775|T|
a.asm|21||0|2|32776|L|,data,
a.asm|22||0|2|32778|L|,here,,+struct_data
a.asm|22||0|2|32778|L|,here.x,,+struct_data
a.asm|22||0|2|32779|L|,here.y,,+struct_data
part.asm|1||0|3|49152|L|,tune,
part.asm|1|a.asm|9|3|49152|T|
a.asm|27||0|2|36864|L|,there,
a.asm|27||0|2|36864|T|
a.asm|9||30|3|49155|T|
";
    assert_eq!(of_kinds(&sld, "ZLT"), expected);
    let expected = "\
a.asm|12||0|2|32768|K|; ASSERTION a == 0
a.asm|13||9|2|32770|K|; LOGPOINT waiting
a.asm|18||0|2|32774|K|; MINE
a.asm|21||0|2|32776|K|; WPMEM
part.asm|1|a.asm|9|3|49152|K|; LOGPOINT waiting
a.asm|9||30|3|49155|K|; LOGPOINT waiting
";
    assert_eq!(of_kinds(&sld, "K"), expected);
}

#[test]
fn a_source_with_no_device_gets_the_machine_that_it_needs() {
    let flat = written(" org 0xC000\nmain: ret ; WPMEM", "--sld a.sld", "a.sld");
    assert!(
        flat.contains("pages.count:4,") && flat.contains("|3|49152|K|; WPMEM"),
        "{flat}"
    );
    let banked = " section a, bank 2, at 0x8000\nmain: jp far(tune)\n section b, bank 6\ntune: ret\n section c\nunused: ret";
    let banked = written(banked, "--sld a.sld", "a.sld");
    assert!(
        banked.contains("pages.count:8,") && !banked.contains("unused"),
        "{banked}"
    );
    assert_eq!(
        of_kinds(&banked, "T"),
        "a.asm|2||0|2|32768|T|\na.asm|4||0|6|49152|T|\n"
    );
}

#[test]
fn breakpoints_are_listed_for_each_emulator() {
    let source = |format| {
        format!(
            " device zxspectrum48\n org 32768\nmain: nop\n setbp\n setbp main, \"a==1\"\n bplist \"a.bp\" {format}"
        )
    };
    for (format, expected) in [
        ("", "x0=0x8001\n"),
        (
            "zesarux",
            " --enable-breakpoints --set-breakpoint 1 \"PC=32769\" ",
        ),
        ("MAME", "bp 0x8001\nbp 0x8000,a==1\ng\n"),
        ("fuse", "del\nbr 0x8001\nbr 0x8000 if a==1\n"),
    ] {
        assert_eq!(
            written(&source(format), "--dialect sjasmplus", "a.bp"),
            expected
        );
    }
    let folder = Folder::with(&[("a.asm", &source("unreal")), ("b.asm", &source("fues"))]);
    assert!(
        folder
            .succeed("zxkit asm a.asm")
            .errors
            .contains("take a condition")
    );
    assert!(folder.succeed("zxkit asm b.asm").errors.contains("`fues`"));
}

#[test]
fn cspect_s_map_has_each_symbol_s_page() {
    let expected = "\
00000003 00000003 01 LIVES
00000003 00000003 04 POINT
00000000 00000000 04 POINT@X
00000001 00000001 04 POINT@Y
00008008 00008008 00 DATA
0000800A 0000800A 00 HERE
0000800A 0000800A 00 HERE@X
0000800B 0000800B 00 HERE@Y
00008000 00008000 00 MAIN
00008002 00008002 00 MAIN@LOOP
00008006 00008006 00 SOUND.PLAY
00008007 00008007 00 SOUND.PLAY@NEXT
00009000 00009000 00 THERE
0000C000 0000C000 00 TUNE
";
    assert_eq!(
        written(
            &format!("{SOURCE} cspectmap"),
            "--dialect sjasmplus",
            "a.asm.map"
        ),
        expected
    );
}

#[test]
fn each_call_of_a_macro_has_its_own_label_in_the_sld() {
    let sld = written(
        "wait macro\n.here: djnz .here\n endm\n wait\n wait\n1: jr 1b",
        "--sld a.sld",
        "a.sld",
    );
    assert_eq!(
        of_kinds(&sld, "L"),
        "a.asm|4||2|0|0|L|,0,here,+local,+macro\na.asm|5||2|0|2|L|,1,here,+local,+macro\n"
    );
}
