use zxkit_zx_tape::{
    Bits, Block, Entry, Error, FileKind, Format, Generalized, Header, InPlace, Media, Playback,
    Registers, Signal, Snapshot, Symbol, TSTATES_PER_SECOND, Tape, Timing, Z80Version, autostart,
    basic, pack, pack_in_place, read,
};

fn code_tape() -> Tape {
    Tape::new(vec![
        Header::code("a", 0x8000, 1).to_block(),
        Block::standard(Block::DATA_FLAG, &[0xC9]),
    ])
}

#[test]
fn a_tape_is_written_read_and_played() {
    let tape = code_tape();
    assert_eq!(Tape::from_tap(&tape.to_tap().unwrap()).unwrap(), tape);
    assert!(tape.faults().is_empty() && tape.to_wav(44_100).unwrap().starts_with(b"RIFF"));
    assert!(tape.duration().unwrap() > u64::from(TSTATES_PER_SECOND));
    let Entry {
        offset,
        tstates,
        checksum,
        summary,
        details,
        ..
    } = &Tape::from_tap(&tape.to_tap().unwrap())
        .unwrap()
        .contents()
        .unwrap()[0];
    assert_eq!(
        (*offset, *tstates > 0, checksum.unwrap().1),
        (0, true, true)
    );
    assert!(summary.contains('a') && details.len() < 2);

    let first = tape.blocks()[0].rom_data().unwrap();
    assert!(first[0] == Block::HEADER_FLAG && !tape.blocks()[0].kind().is_empty());
    let header = Header {
        kind: FileKind::Code,
        name: *b"a         ",
        length: 1,
        param1: 0x8000,
        param2: 0x8000,
    };
    assert_eq!(Header::parse(first), Some(header));
    match Header::program("a", Some(10), 1).kind {
        FileKind::Program => {}
        FileKind::NumberArray | FileKind::CharacterArray | FileKind::Code => {
            panic!("not a program")
        }
    }

    let mut playback: Playback = tape.play().unwrap();
    match playback.next().unwrap() {
        Signal::Pulse { high: _, tstates } => assert_eq!(tstates, 2168),
        Signal::Stop => panic!("no pilot tone"),
    }
    assert_eq!(
        (playback.block_index(), playback.is_finished()),
        (Some(0), false)
    );
    playback.rewind();
    assert_eq!(playback.take_rom_block().unwrap(), first);
}

#[test]
fn every_kind_of_block_goes_through_a_tzx() {
    let data = || Bits {
        bytes: vec![1],
        used_in_last: 8,
    };
    let symbols = || {
        vec![
            Symbol {
                polarity: 0,
                pulses: vec![500]
            };
            2
        ]
    };
    let timing = Timing {
        pilot: 2168,
        pilot_count: 3223,
        sync: [667, 735],
        zero: 855,
        one: 1710,
    };
    assert_eq!(Timing::rom(0xFF), timing);
    let tape = Tape::new(vec![
        Block::Standard {
            data: vec![1, 1],
            pause_ms: 1,
        },
        Block::Turbo {
            timing,
            data: Bits::from(vec![1]),
            pause_ms: 1,
        },
        Block::Tone { pulse: 1, count: 1 },
        Block::Pulses(vec![1]),
        Block::PureData {
            zero: 1,
            one: 2,
            data: data(),
            pause_ms: 1,
        },
        Block::Direct {
            sample: 79,
            data: data(),
            pause_ms: 1,
        },
        Block::Csw {
            sample_rate: 44_100,
            pulses: vec![3],
            pause_ms: 1,
        },
        Block::Generalized(Generalized {
            pause_ms: 1,
            pilot_symbols: symbols(),
            pilot: vec![(0, 1)],
            data_symbols: symbols(),
            data_count: 8,
            data: vec![1],
        }),
        Block::Pause(1),
        Block::GroupStart(b"g".into()),
        Block::GroupEnd,
        Block::LoopStart(2),
        Block::LoopEnd,
        Block::Call(vec![2]),
        Block::Jump(2),
        Block::Return,
        Block::Select(vec![(1, b"s".into())]),
        Block::StopIf48K,
        Block::Level(true),
        Block::Text(b"t".into()),
        Block::Message {
            seconds: 1,
            text: b"m".into(),
        },
        Block::ArchiveInfo(vec![(0, b"a".into())]),
        Block::Hardware(vec![[0, 1, 0]]),
        Block::Other {
            id: 0x5A,
            body: b"XTape!\x1A\x01\x14".into(),
        },
    ]);
    assert_eq!(Tape::from_tzx(&tape.to_tzx()).unwrap(), tape);
}

#[test]
fn a_snapshot_is_written_and_read() {
    let registers = Registers {
        af: 1,
        bc: 2,
        de: 3,
        hl: 4,
        af_alt: 5,
        bc_alt: 6,
        de_alt: 7,
        hl_alt: 8,
        ix: 9,
        iy: 10,
        sp: 0x9000,
        pc: 0x8000,
        i: 1,
        r: 2,
        im: 1,
        iff1: true,
        iff2: true,
    };
    let ram: Box<[u8; 0xC000]> = Snapshot::default().ram;
    let snapshot = Snapshot {
        registers,
        ram,
        border: 2,
        tstates: 0,
    };
    for version in [Z80Version::V1, Z80Version::V2, Z80Version::V3] {
        assert_eq!(
            Snapshot::from_z80(&snapshot.to_z80(version)).unwrap(),
            snapshot
        );
    }
    assert_eq!(
        Snapshot::from_sna(&snapshot.to_sna().unwrap())
            .unwrap()
            .registers,
        registers
    );

    let mut booted = Snapshot::booted();
    booted.set_stack(0x8000);
    booted.load(0x8000, &[7]);
    match read("a.z80", &booted.to_z80(Z80Version::default())).unwrap() {
        Media::Snapshot(found) => assert!(found.ram[0x4000] == 7 && found.registers.sp < 0x8000),
        Media::Tape(_) => panic!("not a snapshot"),
    }
}

#[test]
fn formats_and_errors_have_their_names() {
    for format in [
        Format::Tap,
        Format::Tzx,
        Format::Sna,
        Format::Z80,
        Format::Wav,
    ] {
        assert_eq!(
            Format::of_name(&format!("a.{}", format.extension())),
            Some(format)
        );
        assert_eq!(format.to_string().to_lowercase(), format.extension());
    }
    assert!(matches!(read("a.tap", &[]), Err(Error::Empty)));
    assert!(matches!(read("a.doc", b"text"), Err(Error::UnknownFormat)));
    assert!(matches!(
        read("a.tap", &code_tape().to_tzx()),
        Err(Error::WrongExtension {
            named: Format::Tap,
            found: Format::Tzx
        })
    ));
    assert!(matches!(
        Tape::from_tap(&[9, 0, 0xFF]),
        Err(Error::Block {
            number: 1,
            offset: 0,
            cause: _
        })
    ));
    assert!(matches!(
        Tape::new(vec![Block::Pulses(vec![1])]).to_tap(),
        Err(Error::Unwritable(_))
    ));
}

#[test]
fn loaders_are_made_and_data_is_packed() {
    assert!(
        basic::loader("a", 0x7FFF, 0x8000)
            .iter()
            .all(|block| block.rom_data().is_some())
    );
    assert_eq!(
        (
            autostart::bootstrap("a", &[0xC9]).len(),
            autostart::LOADER_START
        ),
        (4, 23850)
    );
    assert_ne!(autostart::crc(b"ab"), autostart::crc(b"ba"));
    let screen = [0; autostart::SCREEN_BYTES];
    assert_eq!(
        (
            autostart::by_columns(&screen),
            autostart::edge_colour(&screen)
        ),
        (screen.to_vec(), 0)
    );
    let InPlace { bytes, is_packed } = pack_in_place(&screen).unwrap();
    assert!(is_packed && bytes.len() < 100 && pack(&screen).unwrap().len() < 100);
}
