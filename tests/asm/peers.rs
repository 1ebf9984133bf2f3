//! Comparisons with pasmo and GNU as, and with what pasmo and sjasmplus are recorded to give.

use zxkit_z80_asm::{Dialect, Image};

use crate::instruction_set::every_form;
use crate::random_source::Author;
use crate::{DIALECTS, Folder, built, cases, hex, in_project};

fn pasmo(folder: &Folder, source: &str) -> Vec<u8> {
    folder.write("main.asm", source);
    folder.succeed("pasmo main.asm theirs.bin");
    folder.read("theirs.bin")
}

#[test]
#[ignore = "needs GNU as for the Z80"]
fn every_form_has_the_bytes_of_gnu_as() {
    // GNU as cannot start at 0x8000, so the relative jumps are aimed afresh.
    let source: String = every_form()
        .iter()
        .map(|form| format!(" {}\n", form.replace("0x8014", "$+20")))
        .collect();
    let folder = Folder::with(&[("main.asm", &source)]);
    folder.succeed("z80-unknown-coff-as -march=z80+full main.asm -o main.o");
    folder.succeed("z80-unknown-coff-ld -Ttext 0 --oformat binary main.o -o theirs.bin");
    assert!(built(&source, Dialect::Native).unwrap().binary() == folder.read("theirs.bin"));
}

#[test]
#[ignore = "needs pasmo"]
fn the_cases_expect_what_pasmo_gives() {
    for case in cases::all().iter().filter(|case| case.objects.len() == 1) {
        let Some((_, bytes)) = case
            .bytes
            .iter()
            .find(|expected| expected.0 == Dialect::Pasmo)
        else {
            continue;
        };
        let folder = Folder::with(
            &case
                .files
                .iter()
                .map(|(name, text)| (&**name, &**text))
                .collect::<Vec<_>>(),
        );
        let outcome = folder.run(&format!("pasmo {} main.asm theirs.bin", case.switches));
        assert_eq!(
            outcome.status,
            Some(0),
            "{}: {}",
            case.title,
            outcome.errors
        );
        assert_eq!(&folder.read("theirs.bin"), bytes, "{}", case.title);
    }
}

#[test]
#[ignore = "needs pasmo"]
fn random_programs_have_the_bytes_of_pasmo() {
    let folder = Folder::with(&[]);
    for seed in 0..400 {
        let source = Author::new(seed).program();
        assert!(
            built(&source, Dialect::Pasmo).unwrap().binary() == pasmo(&folder, &source),
            "seed {seed}:\n{source}"
        );
    }
}

#[test]
#[ignore = "needs pasmo"]
fn random_expressions_have_the_values_of_pasmo_or_a_warning() {
    let (folder, mut author) = (Folder::with(&[]), Author::new(1));
    let lines: Vec<String> = (0..20_000)
        .map(|_| format!(" dw {}\n", author.expression(3)))
        .collect();
    let theirs = pasmo(&folder, &lines.concat());
    let mut warned = 0;
    for (index, (line, theirs)) in lines.iter().zip(theirs.chunks(2)).enumerate() {
        let source = format!(" org {}\n{line}", 2 * index);
        assert_eq!(
            built(&source, Dialect::Pasmo).unwrap().binary(),
            theirs,
            "{line}"
        );
        let native = built(&source, Dialect::Native).unwrap();
        let warns = native.warnings().to_string().contains("--dialect pasmo");
        assert_eq!(warns, native.binary() != theirs, "{line}");
        warned += usize::from(warns);
    }
    assert!(warned > 1000);
}

#[test]
#[ignore = "needs pasmo"]
fn tapes_have_the_bytes_of_pasmo() {
    let folder = Folder::with(&[
        ("plain.asm", " org 30000\n ret"),
        ("run.asm", " org 30000\n nop\nrun ret\n end run"),
    ]);
    for (source, switch) in [("plain.asm", "--tap"), ("run.asm", "--tapbas")] {
        for tape in ["game.tap", "./long-name.tap"] {
            folder.succeed(&format!("pasmo {switch} {source} {tape}"));
            let theirs = folder.read(tape);
            folder.succeed(&format!("zxkit asm --dialect pasmo {source} -o {tape}"));
            assert_eq!(folder.read(tape), theirs);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_probes_give_each_tools_bytes_and_natively_those_or_a_warning() {
    let probes = std::fs::read_to_string(in_project("../shared/asm/dialect-probes.jsonl")).unwrap();
    let (mut compared, mut exceptions) = (0, Vec::new());
    for probe in probes
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
    {
        let source = probe["source"].as_str().unwrap();
        let native = built(source, Dialect::Native);
        let messages = native
            .as_ref()
            .map_or_else(|errors| errors, Image::warnings)
            .to_string();
        for (name, dialect) in &DIALECTS[1..] {
            let Some(theirs) = probe[name].as_str().map(hex) else {
                continue;
            };
            compared += 1;
            if built(source, *dialect).unwrap().binary() != theirs {
                exceptions.push((*name, source.matches("equ").count()));
                continue;
            }
            let agrees = native.as_ref().is_ok_and(|image| image.binary() == theirs);
            assert!(
                agrees || messages.contains(&format!("--dialect {name}")),
                "{source}"
            );
        }
        assert!(
            native.is_err() || probe["pasmo"].is_string() || probe["sjasmplus"].is_string(),
            "{source}"
        );
    }
    assert!(compared > 200);
    // sjasmplus runs out of passes on a chain of three forward constants, and gives 0.
    assert_eq!(exceptions, [("sjasmplus", 3)]);
}
