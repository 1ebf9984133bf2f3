//! Every `jmp` arrives, and is `jr` whenever that reaches, wherever its target is.

use std::fmt::Write;
use std::path::PathBuf;

use fastrand::Rng;
use zxkit_z80_asm::{Dialect, Image, Layout, MemoryFiles, Object, Options, assemble, build, link};

use crate::{built, hex, options};

const JR: u8 = 0x18;
const JP: u8 = 0xC3;

/// The length of the jump at `from`, which has to lead to `to`.
fn length_of_jump(image: &Image, from: i32, to: i32) -> i32 {
    match image.memory()[from as usize..] {
        [JR, distance, ..] if from + 2 + i32::from(distance as i8) == to => 2,
        [JP, low, high, ..] if i32::from(u16::from_le_bytes([low, high])) == to => 3,
        _ => panic!("the jump at {from} does not lead to {to}"),
    }
}

#[test]
fn jumps_between_random_files_and_sections_are_short_when_they_reach() {
    const JUMPS: usize = 40;
    let (paths, mut lengths): ([PathBuf; 2], _) = (["a.asm".into(), "b.asm".into()], [0; 4]);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let targets: Vec<usize> = (0..JUMPS).map(|_| random.usize(..JUMPS)).collect();
        let mut sources = [String::new(), String::new()];
        for (index, target) in targets.iter().enumerate() {
            let source = &mut sources[index * 2 / JUMPS];
            if source.is_empty() || random.u8(..3) == 0 {
                let attribute = random.choice(["", "", "", ", align 8"]).unwrap();
                writeln!(source, " section s{index}{attribute}").unwrap();
            }
            writeln!(source, "j{index}: jmp j{target}\n ds {}", random.u8(..12)).unwrap();
        }
        let mut files = MemoryFiles::default();
        for (path, source) in paths.iter().zip(sources) {
            files.insert(path, source);
        }
        let image = build(&paths, &files, &Options::default(), &Layout::default()).unwrap();
        let address = |index: usize| image.symbol(&format!("j{index}")).unwrap();
        for (index, &target) in targets.iter().enumerate() {
            let (from, to) = (address(index), address(target));
            let length = length_of_jump(&image, from, to);
            assert_eq!(
                length == 2,
                (-128..128).contains(&(to - from - 2)),
                "seed {seed}, jump {index}"
            );
            lengths[length as usize] += 1;
        }
    }
    assert!(lengths[2] > 3000 && lengths[3] > 3000, "{lengths:?}");
}

/// Each file's jump spans only the next one's, so each layout makes just one more too long.
#[test]
fn a_cascade_through_many_files_comes_to_an_end() {
    const LINKS: usize = 60;
    let (mut files, mut paths) = (MemoryFiles::default(), Vec::<PathBuf>::new());
    for link in 0..LINKS {
        paths.push(format!("{link}.asm").into());
        let source = format!("from{link}: jmp to{}\n ds 25\nto{link}: ds 75", link + 1);
        files.insert(&paths[link], source);
    }
    paths.push("last.asm".into());
    files.insert("last.asm", format!(" ds 28\nto{LINKS}:"));
    let image = build(&paths, &files, &Options::default(), &Layout::default()).unwrap();
    for link in 0..LINKS {
        let [from, to] = [format!("from{link}"), format!("to{}", link + 1)]
            .map(|name| image.symbol(&name).unwrap());
        assert_eq!(length_of_jump(&image, from, to), 3);
    }
}

#[test]
fn an_object_needs_none_of_its_files_for_a_jump_to_grow() {
    let mut files = MemoryFiles::default();
    files.insert(
        "src/main.asm",
        " JMP Far\n include part.inc\n db LIVES\n pop bc, de",
    );
    files.insert("lib/PART.INC", " incbin <data.bin>");
    files.insert("lib/data.bin", b"\r\n\x1A".to_vec());
    let options = Options {
        include_paths: vec!["lib".into()],
        defines: vec![("LIVES".into(), "3".into())],
        ignore_case: true,
        reverse_pop: true,
        ..options(Dialect::Native)
    };
    let stored = assemble("src/main.asm".as_ref(), &files, &options)
        .unwrap()
        .to_bytes();
    for (address, jump) in [(9, "18 07"), (0x9000, "C3 00 90")] {
        files.insert("far.asm", format!("far equ {address}"));
        let objects = [
            Object::from_bytes(&stored).unwrap(),
            assemble("far.asm".as_ref(), &files, &options).unwrap(),
        ];
        let image = link(&objects, &Layout::default()).unwrap();
        assert_eq!(image.binary(), hex(&format!("{jump} 0D 0A 1A 03 D1 C1")));
    }
}

#[test]
fn a_section_does_not_hop_in_and_out_of_a_gap_for_ever() {
    // With `jr`, the first section is small enough for the gap below the fence, far from its target.
    let source =
        " section one\nmain: jmp two\n section fence, at 0x8002\n ds 200\n section two\ntwo: ds 3";
    let image = built(source, Dialect::Native).unwrap();
    let [main, two] = ["main", "two"].map(|name| image.symbol(name).unwrap());
    assert_eq!(length_of_jump(&image, main, two), 2);
}

#[test]
fn a_jump_that_reaches_only_when_it_is_long_stays_long() {
    let mut files = MemoryFiles::default();
    files.insert("a.asm", "main: jmp next\n ds ($ - main == 2) & 200");
    files.insert("b.asm", "next: ret");
    let paths = ["a.asm".into(), "b.asm".into()];
    let image = build(&paths, &files, &Options::default(), &Layout::default()).unwrap();
    assert_eq!(image.binary(), hex("C3 03 00 C9"));
}
