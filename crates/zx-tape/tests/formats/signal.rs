//! The pulses that blocks make.

use zxkit_zx_tape::{Block, Signal, Tape};

use crate::samples::{EVERY_BLOCK, code_tape, tzx};

/// High pulses as positive lengths, low ones as negative, and a stop as 0.
fn pulses(tape: &Tape) -> Vec<i64> {
    let signed = |signal| match signal {
        Signal::Pulse { high, tstates } => i64::from(tstates) * if high { 1 } else { -1 },
        Signal::Stop => 0,
    };
    tape.play().unwrap().map(signed).collect()
}

fn pulses_of(blocks: &[usize]) -> Vec<i64> {
    let blocks: Vec<&[u8]> = blocks.iter().map(|&index| EVERY_BLOCK[index]).collect();
    pulses(&Tape::from_tzx(&tzx(&blocks)).unwrap())
}

#[test]
fn a_standard_block_has_the_roms_timing() {
    let played = pulses(&Tape::new(vec![Block::standard(0x80, &[])]));
    assert!(played[..3223].iter().all(|pulse| pulse.abs() == 2168));
    assert_eq!(played[3223..3229], [667, -735, 1710, -1710, 855, -855]);
    assert_eq!(played[3225 + 32..], [3500, -999 * 3500]);
    let header = pulses(&Tape::new(vec![Block::standard(0x00, &[])]));
    assert_eq!(
        header.iter().filter(|pulse| pulse.abs() == 2168).count(),
        8063
    );
}

#[test]
fn each_kind_of_block_follows_the_specification() {
    assert_eq!(pulses_of(&[2, 3]), [-100, 100, -100, 10, -20]);
    assert_eq!(pulses_of(&[4]), [-11, 11, -22, 22]);
    assert_eq!(
        pulses_of(&[5, 3]),
        [79, -79, 79, 10, -20],
        "samples keep their last level"
    );
    assert_eq!(pulses_of(&[6]), [-500, 25600]);
    assert_eq!(pulses_of(&[7]), [-50, 50, -10, 10, 30, -10, 10]);
    assert_eq!(
        pulses_of(&[2, 8, 3]),
        [-100, 100, -100, 3500, -3500, -10, 20]
    );
    assert_eq!(pulses_of(&[18, 19, 3]), [0, 10, -20]);
}

#[test]
fn a_recordings_pause_ends_its_last_pulse_with_an_edge() {
    let block = Block::Csw {
        sample_rate: 35_000,
        pulses: vec![1],
        pause_ms: 2,
    };
    assert_eq!(pulses(&Tape::new(vec![block])), [-100, 3500, -3500]);
}

#[test]
fn loops_jumps_and_calls_set_the_order() {
    let mark = |length| Block::Pulses(vec![length]);
    let tape = Tape::new(vec![
        Block::LoopStart(2),
        mark(1),
        Block::LoopEnd,
        Block::Call(vec![4, 2]),
        Block::Jump(5),
        mark(2),
        Block::Return,
        mark(3),
        Block::Return,
        mark(4),
    ]);
    assert_eq!(pulses(&tape), [-1, 1, -3, 2, -4]);
}

#[test]
fn the_duration_is_the_signals_without_the_last_pause() {
    let whole: i64 = pulses(&code_tape()).iter().map(|pulse| pulse.abs()).sum();
    assert_eq!(code_tape().duration().unwrap(), whole as u64 - 3_500_000);
}

#[test]
fn a_block_can_be_taken_whole_only_until_its_bits_begin() {
    let tape = code_tape();
    let mut playback = tape.play().unwrap();
    playback.nth(100);
    assert_eq!(
        playback.take_rom_block().as_deref(),
        tape.blocks()[0].rom_data()
    );
    playback.nth(3300);
    assert_eq!(
        (playback.block_index(), playback.take_rom_block()),
        (Some(1), None)
    );
}

#[test]
fn a_wav_keeps_time_and_every_edge() {
    let tape = code_tape();
    for rate in [22_050, 44_100, 48_000] {
        let wav = tape.to_wav(rate).unwrap();
        let mut reader = hound::WavReader::new(&wav[..]).unwrap();
        assert_eq!(reader.spec().sample_rate, rate);
        let samples: Vec<i8> = reader.samples().map(Result::unwrap).collect();
        let seconds = tape.duration().unwrap() as f64 / 3.5e6 + 1.51;
        assert!((samples.len() as f64 - seconds * f64::from(rate)).abs() < 2.0);
        let edges = samples
            .windows(2)
            .filter(|pair| (pair[0] > 0) != (pair[1] > 0));
        let signal = pulses(&tape);
        let wanted = signal
            .windows(2)
            .filter(|pair| (pair[0] > 0) != (pair[1] > 0));
        assert_eq!(edges.count(), wanted.count() + 2);
    }
}

#[test]
fn any_pulses_become_blocks_and_a_tapes_own_give_it_back() {
    let lengths = |tape: &Tape| -> Vec<u32> {
        let signal = pulses(tape);
        let edges = signal.chunk_by(|a, b| (*a > 0) == (*b > 0));
        edges
            .map(|run| run.iter().sum::<i64>().unsigned_abs() as u32)
            .collect()
    };
    let heard = Tape::new(Block::from_pulses(&lengths(&code_tape())));
    assert_eq!(heard.to_tap(), code_tape().to_tap());

    let mut rng = fastrand::Rng::with_seed(2168);
    for _ in 0..2000 {
        let mut noise = Vec::new();
        for _ in 0..rng.u8(1..6) {
            let length = rng
                .choice([0, 1, 700, 855, 1710, 2168, 65_535, 70_000])
                .unwrap();
            noise.extend(vec![length; rng.choice([1, 2, 3, 16, 64, 70]).unwrap()]);
        }
        assert!(Tape::new(Block::from_pulses(&noise)).play().is_ok());
    }
}

#[test]
fn a_wav_ends_the_last_pulse_before_a_stop() {
    for count in [3, 4] {
        let tone = Block::Tone { pulse: 5000, count };
        let wav = Tape::new(vec![tone, Block::Pause(0)])
            .to_wav(22_050)
            .unwrap();
        let mut reader = hound::WavReader::new(&wav[..]).unwrap();
        let samples: Vec<i8> = reader.samples().take(22_050).map(Result::unwrap).collect();
        let levels = samples.chunk_by(|a, b| (*a > 0) == (*b > 0)).count();
        assert_eq!(levels, usize::from(count) + 2);
    }
}
