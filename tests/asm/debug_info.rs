//! What a build knows about its names and bytes, and the file that keeps it.

use std::path::Path;

use zxkit_z80_asm::{
    Analysis, Detail, Dialect, Layout, MemoryFiles, Setup, assemble_anyway, link_anyway,
};
use zxkit_z80_debug::{Content, DebugError, DebugInfo, Place, SymbolKind};
use zxkit_zx_model::{Address, Model};

use crate::{Folder, in_project, options};

const MAIN: &str = "        include \"shared.inc\"
        section code
main:   call    sound.PLAY
.loop:  twice   rrca
        jr      .loop
text:   db      \"hi\", LIMIT
blob:   incbin  \"shared.inc\", 0, 2
stored: disp    0x6000
moved:  ret
        ent
";
const SOUND: &str = "        include \"shared.inc\"
        module  sound
        section tune, bank 3
PLAY:   ld      a, LIMIT
.next:  twice   rlca
        ret
        section unused
idle:   ret
        endmodule
";
const SHARED: &str = "\
LIMIT   equ     7
twice   macro   operation
        operation
        operation
        endm
";

fn analysed(main: &str) -> Analysis {
    let mut files = MemoryFiles::default();
    for (name, text) in [
        ("main.asm", main),
        ("sound.asm", SOUND),
        ("shared.inc", SHARED),
    ] {
        files.insert(name, text);
    }
    let mut setup = Setup::from(options(Dialect::Native));
    setup.detail = Detail::References;
    let objects =
        ["main.asm", "sound.asm"].map(|it| assemble_anyway(&[it.into()], &files, setup.clone()));
    link_anyway(&objects, &Layout::default())
}

/// As `main.asm:3:9-12`, with the columns counted from 1.
fn shown(info: &DebugInfo, place: Place) -> String {
    let path = &info.files[place.file as usize].path;
    format!("{path}:{}:{}-{}", place.line, place.start + 1, place.end)
}

fn uses(info: &DebugInfo, name: &str) -> Vec<String> {
    let places = info.symbol(name).unwrap().references.iter();
    places.map(|&place| shown(info, place)).collect()
}

fn at(text: &str) -> Address {
    text.parse().unwrap()
}

/// What the sources above give, by whichever way the information has come.
fn assert_describes_the_sample(info: &DebugInfo) {
    use SymbolKind::*;
    assert_eq!(
        (info.machine, info.entry),
        (Some(Model::Spectrum128), Some(at("0x8000@2")))
    );
    for (name, kind, address) in [
        ("sound.PLAY", Label, Some("0xC000@3")),
        ("sound.PLAY.next", Local, Some("0xC002@3")),
        ("sound.idle", Label, None),
        ("moved", Label, Some("0x6000@5")),
        ("LIMIT", Constant, None),
        ("twice", Macro, None),
        ("sound", Module, None),
    ] {
        let symbol = info.symbol(name).expect(name);
        assert_eq!(
            (symbol.kind, symbol.address),
            (kind, address.map(at)),
            "{name}"
        );
    }
    let local = info.symbol("sound.PLAY.next").unwrap();
    let name = |index: Option<u32>| &info.symbols[index.unwrap() as usize].name;
    assert_eq!(
        [name(local.parent), name(local.module)],
        ["sound.PLAY", "sound"]
    );
    assert_eq!(shown(info, local.definition), "sound.asm:5:2-5");
    assert_eq!(uses(info, "sound.PLAY"), ["main.asm:3:23-26"]);
    assert_eq!(uses(info, "sound"), ["main.asm:3:17-21"]);
    assert_eq!(
        uses(info, "LIMIT"),
        ["main.asm:6:23-27", "sound.asm:4:20-24"]
    );

    let second = info.statement_at(at("0xC003@3")).unwrap();
    let calls: Vec<String> = info.calls(second).map(|it| shown(info, it)).collect();
    assert_eq!((second.place.line, info.bytes(second)), (4, &[0x07][..]));
    assert_eq!(calls, ["sound.asm:5:9-13"]);
    assert_eq!(info.statement_at(at("0xC003@1")), None);
    let content = |address| info.statement_at(at(address)).unwrap().content;
    assert_eq!(
        ["0x8001", "0x8008", "0x800B", "0x6000"].map(content),
        [Content::Code, Content::Data, Content::Binary, Content::Code]
    );

    assert_eq!(
        info.routine_at(at("0xC003@3")).unwrap().to_string(),
        "sound.PLAY+3"
    );
    let described = ["0xC003@3", "0x8003", "0x6000", "0x9000"].map(|it| info.describe(at(it)));
    assert_eq!(
        described,
        ["sound.PLAY.next+1", "main.loop", "moved", "0x9000"]
    );
    let addresses = |name: &str, line| {
        let file = info.files_named(Path::new(name)).next().unwrap();
        Vec::from_iter(info.addresses_on(file, line))
    };
    assert_eq!(addresses("main.asm", 4), [at("0x8003@2")]);
    assert_eq!(addresses("shared.inc", 4), [at("0x8004@2"), at("0xC003@3")]);
}

#[test]
fn a_build_knows_each_name_and_byte() {
    let analysis = analysed(MAIN);
    assert!(analysis.debug.complete, "{:?}", analysis.diagnostics);
    assert_describes_the_sample(&analysis.debug);
}

#[test]
fn a_failed_build_still_knows_its_names() {
    for fault in [
        " jp nowhere",
        " ld q, 1",
        " ds missing",
        " include \"gone.inc\"",
        " ds 40000",
        " if 1",
    ] {
        let Analysis {
            image,
            debug,
            diagnostics,
        } = analysed(&format!("{MAIN}{fault}"));
        assert!(
            image.is_none() && !debug.complete && !diagnostics.is_empty(),
            "{fault}"
        );
        assert_eq!(uses(&debug, "sound.PLAY"), ["main.asm:3:23-26"], "{fault}");
        assert_eq!(debug.symbol("LIMIT").unwrap().value, Some(7), "{fault}");
    }
}

fn sample_folder() -> Folder {
    let folder = Folder::with(&[
        ("main.asm", MAIN),
        ("sound.asm", SOUND),
        ("shared.inc", SHARED),
    ]);
    folder.write("out/.keep", "");
    folder
}

#[test]
fn the_file_has_it_all_from_sources_and_from_objects() {
    let folder = sample_folder();
    folder.succeed("zxkit asm main.asm -o main.o");
    folder.succeed("zxkit asm sound.asm -o sound.o");
    for build in ["asm main.asm sound.asm", "link main.o sound.o"] {
        folder.succeed(&format!(
            "zxkit {build} -o a.z80 -o a.sna --debug out/a.dbg"
        ));
        let info = DebugInfo::from_bytes(&folder.read("out/a.dbg")).unwrap();
        assert_describes_the_sample(&info);
        assert_eq!(
            std::fs::read_to_string(info.path_of(0, &folder.path("out"))).unwrap(),
            MAIN
        );
        let mut snapshot = folder.read("a.sna");
        assert!(!info.is_stale_for(&snapshot) && !info.is_stale_for(&folder.read("a.z80")));
        snapshot[0x5000] ^= 1;
        assert!(info.is_stale_for(&snapshot));
    }
}

fn stored() -> Vec<u8> {
    std::fs::read(in_project("tests/asm/stored/version-1.dbg")).unwrap()
}

#[test]
fn a_stored_file_of_version_1_still_opens() {
    assert_describes_the_sample(&DebugInfo::from_bytes(&stored()).unwrap());
}

#[test]
fn a_damaged_file_is_refused() {
    let file = stored();
    for index in 0..file.len() {
        let mut changed = file.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(
            DebugInfo::from_bytes(&changed).is_err()
                && DebugInfo::from_bytes(&file[..index]).is_err()
        );
    }
    let newer = [&file[..8], &[2], &file[9..]].concat();
    assert_eq!(
        DebugInfo::from_bytes(&newer).unwrap_err(),
        DebugError::Version(2)
    );
    let mut tables = DebugInfo::from_bytes(&file).unwrap().into_tables();
    tables.statements[0].size = 1000;
    let error = DebugInfo::from_bytes(&tables.to_bytes()).unwrap_err();
    assert_eq!(error, DebugError::Damaged("statements"));
}

/// An editor builds whatever has been typed so far.
#[test]
fn any_jumble_of_banks_and_pages_gives_information_that_reads_back() {
    const LINES: &str = " section a, bank 1| section b, banked, align 256| section c, bank 5, at 0x7FFE\
        | section d, banked, at 0xFFFF| section e, compressed, bank 3| section f, compressed, banked, at 0x9000\
        | section g, banked, uncontended, page| section h, bank 2, uninit| section i, bank 0, at 0| section a\
        | section j| device zxspectrum128| device zxspectrum48| device zxspectrumnext| device none| page 3\
        | mmu 3 n, 6| org 0xC000| org 0xFFFE| disp 0xFFFF| disp one| ent| ds 16384| ds 3| align 32768|one:|two: ret\
        |.local: jr .local| call one| jmp two| jp far(two)| db bank(one)|three equ bank(three)| dw e.packed, f.packed\
        | module m| endmodule| twice nop| if bank(two)| endif| end two| ld a, (| setbp| savesna \"a.sna\", one";
    let lines: Vec<&str> = LINES.split('|').collect();
    let mut built = 0;
    for seed in 0..600 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let jumble = (0..rng.usize(1..9)).map(|_| lines[rng.usize(..lines.len())]);
        let source = format!("{MAIN}{}", Vec::from_iter(jumble).join("\n"));
        let Analysis { image, debug, .. } = analysed(&source);
        let again = DebugInfo::from_bytes(&debug.to_bytes()).expect(&source);
        for statement in again.statements.iter().filter(|it| it.address.is_some()) {
            let mut found = again.statements_at(statement.address.unwrap());
            assert!(found.any(|it| it == statement), "{source}");
            again.describe(statement.address.unwrap());
        }
        if let Some(image) = image {
            assert!(image.map_file().contains("Bank 3:") && image.listing_file().contains("@3"));
            let _ = image.machine(Model::Plus3, image.entry_address().unwrap());
            let _ = image.saved_files(&MemoryFiles::default(), None);
            built += 1;
        }
    }
    assert!(built > 100, "only {built} built");
}
