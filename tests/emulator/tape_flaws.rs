//! Tapes that are odd, but that a Spectrum loads.

use zxkit_spectrum::{Model, Spectrum};
use zxkit_zx_tape::{Bits, Block, Generalized, Signal, Symbol, Tape, Timing};

use crate::sinclair;
use crate::support::{Program, SECOND, zxkit};

fn blocks() -> Vec<Block> {
    Program::new("ld a,0x5A | ld (0x9000),a | jr $")
        .tape()
        .blocks()
        .to_vec()
}

fn data(block: &Block) -> Vec<u8> {
    block.rom_data().unwrap().to_vec()
}

/// It must load with no ROM, and with one both at once and from the pulses.
fn assert_loads(what: &str, blocks: Vec<Block>) {
    let tape = Tape::from_tzx(&Tape::new(blocks).to_tzx()).unwrap();
    assert_eq!(tape.faults(), [], "{what}");
    let rom = sinclair::rom();
    for (rom, instant) in [(None, true), (Some(&rom), true), (Some(&rom), false)] {
        let mut spectrum = Spectrum::with_model(Model::Spectrum48, rom);
        spectrum.set_instant_loading(instant);
        let loaded = spectrum
            .load_tape(&tape)
            .and_then(|()| spectrum.run_until(0x8005, 30 * SECOND));
        assert!(
            loaded.is_ok(),
            "{what}, ROM {}, instant {instant}: {loaded:?}",
            rom.is_some()
        );
    }
}

fn with_pause(block: &Block, pause_ms: u16) -> Block {
    let data = data(block);
    Block::Standard { data, pause_ms }
}

fn as_pure_data(block: &Block, pause_ms: u16) -> Vec<Block> {
    let rom = Timing::rom(data(block)[0]);
    let (pulse, count, zero, one) = (rom.pilot, rom.pilot_count, rom.zero, rom.one);
    let data = data(block).into();
    let bits = Block::PureData {
        zero,
        one,
        data,
        pause_ms,
    };
    vec![
        Block::Tone { pulse, count },
        Block::Pulses(rom.sync.into()),
        bits,
    ]
}

fn as_generalized(block: &Block, pause_ms: u16) -> Vec<Block> {
    let (rom, data) = (Timing::rom(data(block)[0]), data(block));
    let symbol = |pulses: [u16; 2]| Symbol {
        polarity: 0,
        pulses: pulses.into(),
    };
    vec![Block::Generalized(Generalized {
        pause_ms,
        pilot_symbols: vec![symbol([rom.pilot, 0]), symbol(rom.sync)],
        pilot: vec![(0, rom.pilot_count), (1, 1)],
        data_symbols: vec![symbol([rom.zero; 2]), symbol([rom.one; 2])],
        data_count: 8 * data.len() as u32,
        data,
    })]
}

/// The level of each sample of 79 T-states.
fn samples(block: &Block) -> Vec<bool> {
    let (mut samples, mut time) = (Vec::new(), 0);
    for signal in Tape::new(vec![with_pause(block, 0)]).play().unwrap() {
        if let Signal::Pulse { high, tstates } = signal {
            time += tstates as usize;
            samples.resize(time / 79, high);
        }
    }
    samples
}

fn as_direct(block: &Block, pause_ms: u16) -> Vec<Block> {
    let samples = samples(block);
    let byte = |bits: &[bool]| {
        (0..8)
            .zip(bits)
            .map(|(at, &bit)| u8::from(bit) << (7 - at))
            .sum()
    };
    let data = Bits {
        bytes: samples.chunks(8).map(byte).collect(),
        used_in_last: ((samples.len() - 1) % 8 + 1) as u8,
    };
    vec![Block::Direct {
        sample: 79,
        data,
        pause_ms,
    }]
}

fn as_csw(block: &Block, pause_ms: u16) -> Vec<Block> {
    let pulses = samples(block)
        .chunk_by(|a, b| a == b)
        .map(|run| run.len() as u32)
        .collect();
    vec![Block::Csw {
        sample_rate: 44_304,
        pulses,
        pause_ms,
    }]
}

type Store = fn(&Block, u16) -> Vec<Block>;

const STORES: [(&str, Store); 5] = [
    ("standard", |block, pause_ms| {
        vec![with_pause(block, pause_ms)]
    }),
    ("pure data", as_pure_data),
    ("generalized", as_generalized),
    ("direct", as_direct),
    ("CSW", as_csw),
];

#[test]
fn rom_speed_data_loads_from_any_kind_of_block_and_converts_to_tap() {
    for (kind, store) in STORES {
        let stored: Vec<Block> = blocks()
            .iter()
            .flat_map(|block| store(block, 500))
            .collect();
        assert_eq!(
            Tape::new(stored.clone()).to_tap(),
            Tape::new(blocks()).to_tap(),
            "{kind}"
        );
        assert_loads(kind, stored);
    }
}

#[test]
fn a_block_with_no_pause_keeps_its_last_edge_at_the_end_and_before_a_stop() {
    let blocks = blocks();
    for (kind, store) in STORES {
        let tape = |more: &[Block]| [&blocks[..3], &store(&blocks[3], 0), more].concat();
        assert_loads(kind, tape(&[]));
        assert_loads(kind, tape(&[Block::Pause(0), blocks[1].clone()]));
    }
    let stop = [with_pause(&blocks[1], 0), Block::StopIf48K];
    assert_loads(
        "stop on a 48K",
        [&blocks[..1], &stop, &blocks[2..]].concat(),
    );
}

#[test]
fn only_a_48k_stops_where_the_tape_says_so() {
    let stops = |model| {
        Tape::new(vec![Block::StopIf48K])
            .play()
            .unwrap()
            .for_model(model)
            .count()
    };
    assert_eq!([Model::Spectrum48, Model::Plus2].map(stops), [1, 0]);
}

#[test]
fn empty_blocks_spare_bytes_and_padding_get_one_warning_at_most() {
    let standard = |data| Block::Standard {
        data,
        pause_ms: 1000,
    };
    let flawed = |block: &Block| {
        [
            standard([data(block), vec![0x80]].concat()),
            standard(Vec::new()),
        ]
    };
    let blocks: Vec<Block> = blocks().iter().flat_map(flawed).collect();
    assert_loads("flawed", blocks.clone());

    let folder = tempfile::tempdir().unwrap();
    let tape = Tape::new(blocks);
    for (name, file) in [("a.tap", tape.to_tap().unwrap()), ("a.tzx", tape.to_tzx())] {
        std::fs::write(folder.path().join(name), [file, vec![0; 101]].concat()).unwrap();
        for command in [
            "run # --no-rom --dump 0x9000:1",
            "tape list #",
            "tape convert # b.tzx",
        ] {
            let ran = zxkit(folder.path(), &command.replace('#', name));
            let warnings = ran.notes.matches("warning").count();
            assert_eq!((ran.status, warnings), (0, 1), "{command}: {}", ran.notes);
            assert_eq!(ran.output.contains("9000  5A"), command.starts_with("run"));
        }
    }
}

#[test]
fn files_past_a_limit_are_refused_and_repeated_faults_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, message) in [
        (
            "big.z80",
            vec![0; 5 << 20],
            "the limit for Z80 files is 4 MB",
        ),
        ("zeros.z80", vec![0; 1 << 20], "of no known version"),
        ("zeros.tap", vec![0; 1 << 20], "nothing but zeros"),
        (
            "many.tap",
            [1, 0, 7].repeat(100_001),
            "at most 100000 blocks",
        ),
        ("bad.tap", [2, 0, 255, 7].repeat(500), "and 490 more"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let ran = zxkit(folder.path(), &format!("tape list {name}"));
        assert!(
            ran.notes.contains(message) && ran.notes.lines().count() <= 11,
            "{}",
            ran.notes
        );
        assert_eq!(ran.status, 1);
    }
}

#[test]
fn a_damaged_block_is_an_error_only_if_the_program_loads_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("48.rom"), sinclair::rom_bytes()).unwrap();
    let good = Tape::new(blocks()).to_tap().unwrap();
    let junk = [&good[..], &[4, 0, 0xFF, 1, 2, 3]].concat();
    let lone_header = [&good[..], &good[..21]].concat();
    let mut damaged = good.clone();
    *damaged.last_mut().unwrap() ^= 1;
    for (file, status) in [(junk, 0), (lone_header, 0), (damaged, 1)] {
        std::fs::write(folder.path().join("a.tap"), file).unwrap();
        for rom in ["--no-rom", "--rom 48.rom"] {
            let ran = zxkit(folder.path(), &format!("run a.tap {rom} --dump 0x9000:1"));
            assert_eq!(ran.status, status, "{}", ran.notes);
            assert_eq!(ran.output.contains("9000  5A"), status == 0);
            assert_eq!(ran.notes.matches("a.tap: block").count(), 1);
        }
    }
}
