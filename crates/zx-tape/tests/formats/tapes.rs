//! TAP and TZX.

use zxkit_zx_model::Model;
use zxkit_zx_tape::{Bits, Block, Tape, Timing};

use crate::samples::{EVERY_BLOCK, code_tape, tzx};

#[test]
fn the_roms_own_save_is_reproduced() {
    // SAVE "ROM" CODE 0,2: the example in the description of TAP.
    let file = b"\x13\x00\x00\x03ROM       \x02\x00\x00\x00\x00\x80\xF1\x04\x00\xFF\xF3\xAF\xA3";
    let header = zxkit_zx_tape::Header::code("ROM", 0, 2);
    let tape = Tape::new(vec![
        header.to_block(),
        Block::standard(0xFF, &[0xF3, 0xAF]),
    ]);
    assert_eq!(tape.to_tap().unwrap(), file);
    assert_eq!(Tape::from_tap(file).unwrap(), tape);
}

#[test]
fn every_kind_of_block_is_written_back_as_it_was_read() {
    let file = tzx(&EVERY_BLOCK);
    let tape = Tape::from_tzx(&file).unwrap();
    assert_eq!(tape.to_tzx(), file);
    let timing = Timing {
        pilot: 0x101,
        sync: [0x102, 0x103],
        zero: 0x104,
        one: 0x105,
        pilot_count: 6,
    };
    let data = Bits {
        bytes: vec![0x80, 0xFE],
        used_in_last: 7,
    };
    assert_eq!(
        tape.blocks()[1],
        Block::Turbo {
            timing,
            data,
            pause_ms: 10
        }
    );
}

#[test]
fn every_kind_of_block_is_described() {
    let contents = Tape::from_tzx(&tzx(&EVERY_BLOCK))
        .unwrap()
        .contents()
        .unwrap();
    let lines = contents
        .into_iter()
        .flat_map(|entry| [vec![entry.summary], entry.details].concat());
    let expected = "headerless data, flag 0xFF, 1 bytes
headerless data, flag 0x80, 0 bytes (turbo: pulses of 260 and 261 T)
tone, 3 pulses of 100 T
pulses of [10, 20] T
pure data, 1 bytes in pulses of 11 and 22 T
direct recording, 1 bytes at 79 T a sample
CSW recording, 2 pulses at 35000 Hz
generalized data, 3 symbols
pause of 2 ms
group: Hi
end of group
jump to block 13
loop, 2 times
end of loop
call to blocks 17
jump to block 18
return
menu
block 19: A
stop the tape on a 48K
signal level high
text: £ 5
message: Go
archive information
Title: Ab
hardware information
other (0x35), 21 bytes
other (0x5A), 9 bytes
other (0x7F), 6 bytes";
    assert_eq!(lines.collect::<Vec<_>>().join("\n"), expected);
}

#[test]
fn a_tap_survives_a_trip_through_tzx() {
    let tap = code_tape().to_tap().unwrap();
    let tzx = Tape::from_tap(&tap).unwrap().to_tzx();
    assert_eq!(Tape::from_tzx(&tzx).unwrap().to_tap().unwrap(), tap);
}

#[test]
fn a_tap_gets_loops_played_out_and_texts_left_out() {
    let data = Block::standard(0xFF, &[1]);
    let blocks = vec![
        Block::Text(b"x".into()),
        Block::Tone { pulse: 0, count: 1 },
        Block::LoopStart(2),
        data.clone(),
        Block::LoopEnd,
    ];
    assert_eq!(
        Tape::new(blocks).to_tap(),
        Tape::new(vec![data; 2]).to_tap()
    );
}

#[test]
fn a_compressed_recording_reads_like_a_plain_one() {
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(&EVERY_BLOCK[6][15..], 6);
    let length = (10 + deflated.len() as u32).to_le_bytes();
    let block = [
        &[0x18],
        &length[..],
        b"\0\0\xB8\x88\0\x02\x02\0\0\0",
        &deflated,
    ]
    .concat();
    let plain = Tape::from_tzx(&tzx(&[EVERY_BLOCK[6]])).unwrap();
    assert_eq!(Tape::from_tzx(&tzx(&[&block])).unwrap(), plain);
}

#[test]
fn a_hardware_block_chooses_the_model() {
    let model = |entries: &[[u8; 3]]| Tape::new(vec![Block::Hardware(entries.into())]).model();
    assert_eq!(model(&[[4, 0, 1], [0, 0, 3]]), None);
    assert_eq!(model(&[[0, 3, 0], [0, 1, 0]]), Some(Model::Spectrum48));
    assert_eq!(model(&[[0, 1, 1], [0, 5, 1]]), Some(Model::Plus2A));
    assert_eq!(model(&[[0, 1, 3], [0, 3, 3]]), Some(Model::Plus2));
    assert_eq!(model(&[[0, 1, 0], [3, 0, 1]]), Some(Model::Spectrum128));
}

#[test]
fn slips_that_fuse_overlooks_are_overlooked() {
    let read = |block: &[u8]| Tape::from_tzx(&tzx(&[block, b"\x22"])).unwrap();
    for wrong_length in [
        &b"\x32\x01\x00\x01\x00\x02Ab"[..],
        b"\x32\x06\x00\x01\x00\x02Ab\x00",
    ] {
        assert_eq!(read(wrong_length), read(EVERY_BLOCK[22]));
    }
    let pure_data = |used: u8| [b"\x14\x0B\x00\x16\x00", &[used][..], b"\0\0\x01\0\0\x40"].concat();
    assert_eq!(read(&pure_data(9)), read(&pure_data(8)));
}
