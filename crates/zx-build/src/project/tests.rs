use zxkit_z80_asm::MemoryFiles;

use super::*;

const VERSION_1: &str = include_str!("stored/version-1.toml");

fn files(contents: &[(&str, &str)]) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    for (path, text) in contents {
        files.insert(path, *text);
    }
    files
}

fn load(toml: impl Into<Vec<u8>>) -> Result<Project, ProjectError> {
    let names = "main.asm extra.asm lib/b.asm lib/a/c.ASM lib/b.test.asm lib/old/d.asm lib/.e.asm lib/f.inc";
    let mut files = MemoryFiles::default();
    names
        .split(' ')
        .for_each(|name| files.insert(format!("game/{name}"), ""));
    files.insert("game/zxkit.toml", toml);
    Project::load(
        &Project::find(Path::new("game/lib/a"), &files).unwrap(),
        &files,
    )
}

fn shown(paths: &[PathBuf]) -> String {
    let paths: Vec<_> = paths
        .iter()
        .map(|it| it.to_string_lossy().replace('\\', "/"))
        .collect();
    paths.join(" ")
}

#[test]
fn the_stored_file_of_version_1_opens() {
    let project = load(VERSION_1).unwrap();
    let [small, large] = &project.programs[..] else {
        panic!()
    };
    assert_eq!(
        shown(&small.sources),
        "game/main.asm game/lib/a/c.ASM game/lib/b.asm"
    );
    assert_eq!(shown(&small.options.include_paths), "game/lib game");
    assert_eq!(
        shown(&small.outputs),
        "game/out/small.tzx game/out/small.sym"
    );
    assert_eq!(
        format!("{:?}", small.options.defines),
        r#"[("LIVES", "3"), ("TITLE", "\"Go\""), ("TRACE", "")]"#
    );
    let Layout {
        memory,
        scratch,
        roots,
        keep_all,
        ..
    } = small.layout.clone();
    assert_eq!(
        (memory, scratch, roots, keep_all),
        (0x6000..0x10000, 0x5B00..0x6000, vec!["start".into()], true)
    );
    assert!(
        small.tape.autostart && small.tape.turbo && !large.tape.autostart && large.tape.no_loader
    );
    assert_eq!(small.tape.screen, Some("game/title.scr".into()));
    assert_eq!(small.tape.name.as_deref(), Some("Small"));

    assert_eq!(
        (small.machine, large.machine),
        (None, Some(Model::Spectrum128))
    );
    assert_eq!(large.sources.len(), 4);
    assert_eq!(large.instructions, zxkit_z80_asm::InstructionSet::CSpect);
    let it = &large.options;
    assert_eq!(
        (it.dialect, &*it.syntax, &*it.defines[2].1),
        (Dialect::Sjasmplus, "ab", "5")
    );
    assert!(
        it.underscore_locals
            && it.ignore_case
            && it.brackets_only
            && it.directives_in_column_0
            && it.reverse_pop
    );

    assert_eq!(
        project.program_near(Path::new("game/extra.asm")).name,
        "large"
    );
    assert_eq!(
        project.program_near(Path::new("game/lib/b.test.asm")).name,
        "small"
    );
    let error = project.program(Some("big")).unwrap_err().to_string();
    assert!(error.ends_with("choose from small, large"), "{error}");
}

#[test]
fn the_file_may_be_saved_as_editors_save_it() {
    let plain = format!("{:?}", load(VERSION_1));
    let wide = format!("\u{FEFF}{VERSION_1}");
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"));
    for variant in [wide, marked.into(), VERSION_1.replace('\n', "\r").into()] {
        assert_eq!(format!("{:?}", load(variant)), plain);
    }
}

#[test]
fn an_error_names_its_place_and_cause() {
    for (toml, expected) in [
        ("", "1:1: there are no sources"),
        ("version = 2\nnew = 1", "1:11: the file is of version 2"),
        (
            "source = 'main.asm'",
            "1:1: there is no key `source`; did you mean `sources`?",
        ),
        ("sources = ['é', 3]", "1:17: expected text in quotes"),
        ("\nsources = ['mian.asm']", "2:12: cannot read"),
        ("sources = 'src/*.asm'", "1:11: no file matches `src/*.asm`"),
        ("sources = 'a**'", "1:11: this is no pattern"),
        (
            "sources = \"lib\\b.asm\"",
            "1:11: this has a control character",
        ),
        ("machine = 16", "1:11: no machine is called `16`"),
        ("dialect = 'zeus'", "1:11: no dialect is called `zeus`"),
        (
            "memory = [0x8000, 0x10000]",
            "1:10: expected a first and a last address",
        ),
        ("defines = { 1A = 1 }", "1:13: `1A` cannot be the name"),
        ("turbo = 1", "1:9: expected true or false"),
        (
            "[program]\nsources = 'main.asm'",
            "2:1: expected a table for each program",
        ),
        (
            "[program.a]\nversion = 1",
            "2:1: `version` belongs at the top",
        ),
        ("sources = ['main.asm'", "1:22: "),
    ] {
        let error = load(toml).unwrap_err().to_string();
        assert!(
            error.contains(&format!("zxkit.toml:{expected}")),
            "{toml}: {error}"
        );
    }
}

fn guess(file: &str, contents: &[(&str, &str)]) -> Program {
    Program::guess(
        Path::new(file),
        Path::new(""),
        &files(contents),
        &Options::default(),
    )
}

#[test]
fn an_included_file_leads_to_its_main_file_and_include_folder() {
    let program = guess(
        "inc/deep/C.inc",
        &[
            ("a.asm", " nop"),
            (
                "src/main.asm",
                " DEVICE ZXSPECTRUM48\nx: include \"b.inc\" ; include \"a.asm\"",
            ),
            ("src/b.inc", "include <deep\\c.inc>"),
            ("inc/deep/C.inc", " ret"),
        ],
    );
    assert_eq!(shown(&program.sources), "src/main.asm");
    assert_eq!(program.options.include_paths[0], Path::new("inc"));
    assert_eq!(program.options.dialect, Dialect::Sjasmplus);
}

#[test]
fn files_that_need_each_other_are_linked_and_rivals_are_not() {
    let contents = [
        ("draw.asm", "draw: jp plot"),
        ("game.asm", " org 0x8000\nmain: call draw\n jp typo"),
        ("other.asm", " org 0x8000\ntypo: ret"),
        ("plot.asm", "plot ret"),
        ("rival.asm", "main: ret\ntypo: ret"),
    ];
    for file in ["game.asm", "plot.asm"] {
        assert_eq!(
            shown(&guess(file, &contents).sources),
            "game.asm draw.asm plot.asm"
        );
    }
    assert_eq!(shown(&guess("rival.asm", &contents).sources), "rival.asm");
}

#[test]
fn files_that_include_each_other_still_give_a_program() {
    let program = guess(
        "a.asm",
        &[("a.asm", " include b.asm"), ("b.asm", " include a.asm")],
    );
    assert_eq!(shown(&program.sources), "a.asm");
}

#[test]
fn the_dialect_comes_from_the_build_script_or_from_what_assembles() {
    let dialect = |contents: &[_]| guess("a.asm", contents).options.dialect;
    assert_eq!(
        dialect(&[("a.asm", " nop"), ("Makefile", "all:\n\tpasmo a.asm a.bin")]),
        Dialect::Pasmo
    );
    assert_eq!(dialect(&[("a.asm", " ld a, (ix + 200)")]), Dialect::Pasmo);
    assert_eq!(dialect(&[("a.asm", " nop\n rett")]), Dialect::Native);
}
