//! The manual's examples assemble, to the bytes that it says, and its tutorial can be followed.

use zxkit_spectrum::{Model, Spectrum};
use zxkit_zx_tape::Tape;

use crate::{Folder, hex, in_project, sinclair};

/// A page's fenced blocks: what follows the opening fence, and the text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(in_project("docs").join(page)).unwrap();
    let fenced = text
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap());
    fenced
        .map(|(kind, text)| (kind.into(), text.into()))
        .collect()
}

#[test]
fn the_examples_give_the_bytes_beside_them() {
    let mut compared = 0;
    for (kind, source) in [
        "assembly-language.md",
        "dialects.md",
        "linker.md",
        "lua.md",
        "next.md",
    ]
    .into_iter()
    .flat_map(blocks)
    {
        let Some(dialect) = kind.strip_prefix("asm") else {
            continue;
        };
        let flag = if dialect.is_empty() {
            String::new()
        } else {
            format!("--dialect {dialect}")
        };
        let folder = Folder::with(&[("example.asm", &source)]);
        folder.succeed(&format!(
            "zxkit asm example.asm {flag} -o example.bin --deny-warnings"
        ));
        let claimed: Vec<u8> = source
            .lines()
            .filter_map(|line| line.split_once("; →"))
            .flat_map(|line| hex(line.1))
            .collect();
        assert!(
            claimed.is_empty() || claimed == folder.read("example.bin"),
            "{source}"
        );
        compared += usize::from(!claimed.is_empty());
    }
    assert!(compared >= 15);
}

#[test]
fn the_tutorial_ends_with_tapes_that_run() {
    let (folder, mut shown) = (Folder::with(&[]), Vec::new());
    for (kind, text) in blocks("assembler-tutorial.md") {
        match kind.as_str() {
            "asm" => folder.write(text.lines().next().unwrap().trim_start_matches("; "), &text),
            "sh" => text
                .lines()
                .for_each(|command| drop(folder.succeed(command))),
            _ => shown.push(text),
        }
    }
    folder.write(
        "stripes.asm",
        folder.text("stripes.asm").replace("nz, .cell", "nz, .cel"),
    );
    folder.fail("zxkit asm stripes.asm -o stripes.tap", 1, &shown[0]);
    assert!(
        folder.text("flag.map").starts_with(&shown[1]),
        "{}",
        folder.text("flag.map")
    );

    let stripes = [(0x5800, 0), (0x5804, 1 << 3), (0x5AFF, 7 << 3)];
    let flag = [(0x5800, 2 << 3), (0x5860, 7 << 3), (0x5A40, 2 << 3)];
    for (name, cells) in [
        ("stripes.tap", stripes),
        ("plain.tap", stripes),
        ("flag.tap", flag),
    ] {
        let mut spectrum = Spectrum::new(&sinclair::rom());
        spectrum
            .load_tape(&Tape::from_tap(&folder.read(name)).unwrap())
            .unwrap();
        spectrum.run_until(0x8000, 100_000_000).unwrap();
        spectrum.run_frames(5).unwrap();
        assert_eq!(
            cells.map(|(address, _)| (address, spectrum.peek(address))),
            cells,
            "{name}"
        );
    }

    let mut spectrum = Spectrum::with_model(Model::Spectrum128, Some(&sinclair::rom_128()));
    let tape = Tape::from_tap(&folder.read("show.tap")).unwrap();
    spectrum.load_tape(&tape).unwrap();
    spectrum.run_until(0x8000, 100_000_000).unwrap();
    spectrum.run_frames(6).unwrap();
    let stripes = [0x5800, 0x5804, 0x5884].map(|address| spectrum.peek(address) >> 3);
    assert_eq!((stripes, spectrum.is_ay_sounding()), ([0, 1, 2], true));
    for period in [252, 212, 168] {
        assert_eq!(spectrum.ay().values[0], period);
        spectrum.run_frames(12).unwrap();
    }
}

#[test]
fn the_example_of_banks_pages_its_tune_in() {
    let folder = Folder::with(&[("example.asm", &blocks("banks.md")[0].1)]);
    folder.succeed("zxkit asm example.asm -o example.tap --deny-warnings");
    let mut spectrum = Spectrum::with_model(Model::Spectrum128, None);
    let tape = Tape::from_tap(&folder.read("example.tap")).unwrap();
    spectrum.load_tape(&tape).unwrap();
    spectrum.run_frames(50).unwrap();
    assert_eq!(
        spectrum.locate(spectrum.registers().pc).to_string(),
        "0xC000@1"
    );
}
