//! Fuse's utilities read what we write, and we read what they write.

use std::fs;

use zxkit_zx_build::Speed;
use zxkit_zx_tape::{Block, Snapshot, Tape, Z80Version};

use crate::support::*;

/// The figure before `sec` on the last line of `tzxlist`, with its minutes.
fn total_seconds(listing: &str) -> f64 {
    let (_, total) = listing.rsplit_once("Total tape duration:").unwrap();
    let numbers: Vec<f64> = total.split_whitespace().flat_map(str::parse).collect();
    60.0 * numbers[0] + numbers[1]
}

#[test]
#[ignore = "needs Fuse's utilities"]
fn tzxlist_and_tapeconv_agree_with_us() {
    for built in games() {
        let (folder, turbo) = (Folder::new(), built.turbo_tape().unwrap());
        folder
            .write("a.tap", built.tap().unwrap())
            .write("a.tzx", turbo.to_tzx());
        for (name, tape) in [("a.tap", built.tape().unwrap()), ("a.tzx", &turbo)] {
            let listing = folder.run(&format!("tzxlist {name}")).ok();
            let standard = |block: &&Block| matches!(block, Block::Standard { .. });
            let checked = tape.blocks().iter().filter(standard).count();
            assert_eq!(listing.matches("(PASS)").count(), checked, "{listing}");
            let ours: u64 = tape
                .contents()
                .unwrap()
                .iter()
                .map(|entry| entry.tstates)
                .sum();
            assert!(
                (total_seconds(&listing) - ours as f64 / SECOND as f64).abs() < 0.1,
                "{listing}"
            );
        }
        folder.run("tapeconv a.tap b.tzx").ok();
        folder.run("zxkit tape convert b.tzx c.tap").ok();
        assert!(folder.read("c.tap") == folder.read("a.tap"));
        folder.run("tapeconv a.tzx d.tzx").ok();
        assert!(Tape::from_tzx(&folder.read("d.tzx")).unwrap() == turbo);
    }
}

#[test]
#[ignore = "needs Fuse's utilities"]
fn snapconv_reads_our_snapshots_and_we_read_its() {
    let mut machine = games().next().unwrap().snapshot();
    let r = &mut machine.registers;
    (r.af, r.bc, r.de, r.hl, r.ix, r.af_alt, r.bc_alt, r.de_alt) =
        (258, 772, 1286, 1800, 2314, 2828, 3342, 3856);
    (r.r, r.im) = (0x9A, 2);
    let (folder, sna) = (Folder::new(), machine.to_sna().unwrap());
    for version in [Z80Version::V1, Z80Version::V2, Z80Version::V3] {
        folder
            .write("a.z80", machine.to_z80(version))
            .run("snapconv a.z80 b.sna")
            .ok();
        assert!(folder.read("b.sna") == sna, "{version:?}");
    }
    machine.tstates = 12_345;
    folder
        .write("a.z80", machine.to_z80(Z80Version::V3))
        .write("a.sna", &sna);
    for options in ["", "-n"] {
        folder.run(&format!("snapconv {options} a.z80 b.z80")).ok();
        assert_eq!(Snapshot::from_z80(&folder.read("b.z80")).unwrap(), machine);
    }
    folder.run("snapconv a.sna b.z80").ok();
    assert!(
        Snapshot::from_z80(&folder.read("b.z80"))
            .unwrap()
            .to_sna()
            .unwrap()
            == sna
    );
}

#[test]
#[ignore = "needs Fuse's utilities"]
fn audio2tape_hears_the_very_bytes_in_our_wav() {
    let (folder, bytes) = (Folder::new(), mixture(5, 3000));
    folder.write(
        "a.tap",
        tape_of(&program(0x8000, &bytes), Speed::Rom)
            .to_tap()
            .unwrap(),
    );
    folder.run("zxkit tape convert a.tap a.wav").ok();
    folder.run("audio2tape a.wav b.tzx").ok();
    folder.run("zxkit tape convert b.tzx c.tap").ok();
    assert!(folder.read("c.tap") == folder.read("a.tap"));
}

#[test]
fn the_turbo_tape_loads_from_the_samples_of_its_wav() {
    let (folder, built) = (Folder::new(), games().next().unwrap());
    folder.write("a.tzx", built.tzx().unwrap());
    for sample_rate in [44_100, 48_000] {
        folder
            .run(&format!(
                "zxkit tape convert a.tzx a.wav --rate {sample_rate}"
            ))
            .ok();
        let samples = folder.read("a.wav").split_off(44);
        let runs = samples.chunk_by(|a, b| (*a >= 128) == (*b >= 128));
        let pulses = runs.map(|run| run.len() as u32).collect();
        let mut spectrum = playing(&Tape::new(vec![Block::Csw {
            sample_rate,
            pulses,
            pause_ms: 0,
        }]));
        spectrum
            .run_until(built.symbol("main").unwrap(), 75 * SECOND)
            .unwrap();
        assert_holds(
            |address| spectrum.peek(address),
            built.origin(),
            built.image(),
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn libspectrums_sample_files_are_read() {
    for (name, code, text) in [
        ("standard-tap.tap", 0, "10 PRINT \"Test\""),
        ("jump.tzx", 0, "jump to block 3"),
        (
            "raw-data-block.tzx",
            0,
            "direct recording, 3 bytes at 10 T a sample",
        ),
        ("trailing-pause-block.tzx", 0, "pause of 1000 ms"),
        ("empty.z80", 0, "snapshot of a 48K Spectrum"),
        ("plus3.z80", 0, "snapshot of a +3 Spectrum"),
    ] {
        let bytes = fs::read(project("../shared/formats").join(name)).unwrap();
        Folder::new()
            .write(name, bytes)
            .run(&format!("zxkit tape list {name}"))
            .assert(code, text);
    }
}
