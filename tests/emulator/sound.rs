//! The AY, and the sound that it and the beeper make.

use std::f64::consts::TAU;

use zxkit_spectrum::{Model, Spectrum};

use crate::models::out;
use crate::support::{Program, zxkit};

const RATE: f64 = 44_100.0;
const AY_HERTZ: f64 = 1_773_450.0;

fn playing(registers: &[(u8, u8)]) -> Program {
    let set = |&(register, value)| format!("{} | {} | ", out(0xFFFD, register), out(0xBFFD, value));
    Program::new(&(registers.iter().map(set).collect::<String>() + "di | halt"))
}

/// One second, once the start has died away.
fn listen(mut spectrum: Spectrum) -> Vec<i16> {
    let second = spectrum.model().timing().second;
    spectrum.record_audio(Some(RATE as u32));
    spectrum.run_for(second / 4).unwrap();
    spectrum.take_audio();
    spectrum.run_for(second).unwrap();
    spectrum.take_audio()
}

fn listen_to(registers: &[(u8, u8)]) -> Vec<i16> {
    listen(playing(registers).machine_of(Model::Spectrum128))
}

/// The same through `zxkit run --audio`.
fn record(registers: &[(u8, u8)]) -> Vec<i16> {
    let folder = tempfile::tempdir().unwrap();
    playing(registers).save(folder.path());
    let ran = zxkit(
        folder.path(),
        "run test.tap --machine 128 --no-rom --seconds 2 --audio a.wav",
    );
    assert_eq!(ran.status, 0, "{}", ran.notes);
    let mut wav = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
    assert_eq!(
        (wav.spec().sample_rate, wav.spec().channels),
        (RATE as u32, 1)
    );
    assert!(wav.duration().abs_diff(2 * RATE as u32) < 50);
    wav.samples()
        .skip(RATE as usize / 4)
        .map(Result::unwrap)
        .collect()
}

/// How often a second the samples rise through zero. Ripple about it does not count.
fn frequency(samples: &[i16]) -> f64 {
    let (mut rises, mut low) = (Vec::new(), false);
    for (at, &sample) in samples.iter().enumerate() {
        if low && sample > 300 {
            rises.push(at);
        }
        low = sample < -300 || low && sample <= 300;
    }
    (rises.len() - 1) as f64 * RATE / (rises[rises.len() - 1] - rises[0]) as f64
}

/// The amplitude at one frequency.
fn amplitude(samples: &[i16], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let part = |wave: fn(f64) -> f64| -> f64 {
        let term = |(at, &sample): (usize, &i16)| {
            let window = 1.0 - (TAU * at as f64 / count).cos();
            f64::from(sample) * window * wave(TAU * hertz * at as f64 / RATE)
        };
        samples.iter().enumerate().map(term).sum()
    };
    part(f64::sin).hypot(part(f64::cos)) * 2.0 / count
}

fn assert_close(measured: f64, formula: f64) {
    println!("{measured:.3} Hz against {formula:.3} Hz");
    assert!(
        (measured / formula - 1.0).abs() < 0.001,
        "{measured} is not {formula}"
    );
}

#[test]
fn a_tone_in_the_wav_has_the_data_sheets_pitch() {
    for (channel, period) in [(0, 252u16), (1, 31), (2, 0x9AB)] {
        let [low, high] = period.to_le_bytes();
        let tone = [
            (2 * channel, low),
            (2 * channel + 1, high),
            (7, !(1 << channel)),
            (8 + channel, 15),
        ];
        assert_close(
            frequency(&record(&tone)),
            AY_HERTZ / 16.0 / f64::from(period),
        );
    }
}

#[test]
fn an_envelope_in_the_wav_has_the_data_sheets_period() {
    for (shape, ramps) in [(8, 1.0), (12, 1.0), (10, 2.0)] {
        let samples = record(&[(7, 0x3F), (8, 0x10), (11, 100), (13, shape)]);
        assert_close(frequency(&samples), AY_HERTZ / 256.0 / 100.0 / ramps);
    }
}

#[test]
fn each_step_of_volume_is_about_three_decibels() {
    let loudness = |volume| {
        amplitude(
            &listen_to(&[(0, 100), (7, 0x3E), (8, volume)]),
            AY_HERTZ / 1600.0,
        )
    };
    let levels = [0, 3, 7, 11, 15].map(loudness);
    assert_eq!(levels[0], 0.0);
    for pair in levels[1..].windows(2) {
        let decibels = 20.0 * (pair[1] / pair[0]).log10() / 4.0;
        assert!((1.5..4.0).contains(&decibels), "{levels:?}");
    }
}

#[test]
fn noise_changes_at_its_rate_and_has_no_pitch() {
    let samples = listen_to(&[(6, 31), (7, 0x37), (8, 15)]);
    let bits = AY_HERTZ / 16.0 / 31.0;
    assert!((frequency(&samples) / (bits / 4.0) - 1.0).abs() < 0.1);
    assert!((1..8).all(|part| amplitude(&samples, bits / f64::from(part)) < 300.0));
}

#[test]
fn harmonics_too_high_to_sample_do_not_fold_down() {
    // 11,084 Hz. Sampled naively, its third harmonic would sound at 10,848 Hz, a third as loud.
    let (samples, pitch) = (listen_to(&[(0, 10), (7, 0x3E), (8, 15)]), AY_HERTZ / 160.0);
    assert!(amplitude(&samples, RATE - 3.0 * pitch) < amplitude(&samples, pitch) / 1000.0);
    let ultrasound = listen_to(&[(0, 1), (7, 0x3E), (8, 15)]);
    assert!(ultrasound.iter().all(|sample| sample.abs() < 10));
}

#[test]
fn the_beeper_is_mixed_with_the_ay() {
    let mut spectrum = playing(&[(0, 100), (7, 0x3E), (8, 15)]).machine_of(Model::Plus3);
    spectrum.run_for(1000).unwrap();
    let beeper = Program::new("again: xor 0x10 | out (0xFE),a | djnz $ | jr again");
    spectrum.write(0x8000, &beeper.code);
    spectrum.jump(0x8000);
    let samples = listen(spectrum);
    let beep = AY_HERTZ / f64::from(7 + 11 + 255 * 13 + 8 + 12);
    assert!(amplitude(&samples, beep) > 5000.0 && amplitude(&samples, AY_HERTZ / 1600.0) > 3000.0);
}

#[test]
fn registers_read_back_with_the_bits_that_they_have() {
    let source = "ld hl,0x9000 | ld c,0xFD | ld e,255
next: ld b,0xFF | out (c),l | ld b,0xBF | out (c),e | ld b,0xFF | ini | bit 4,l | jr z,next | halt";
    let read = |model| {
        let mut spectrum = Program::new(source).machine_of(model);
        spectrum.run_for(5000).unwrap();
        spectrum.memory()[0x9000..0x9010].to_vec()
    };
    let bits = b"\xFF\x0F\xFF\x0F\xFF\x0F\x1F\xFF\x1F\x1F\x1F\xFF\xFF\x0F\xBF\xFF";
    assert_eq!(read(Model::Spectrum128), bits);
    assert_eq!(read(Model::Spectrum48), [0xFF; 16]);
}

#[test]
fn the_ay_is_sounding_until_its_envelope_dies() {
    let pluck = [(0, 100), (7, 0x3E), (8, 0x10), (12, 1), (13, 0)];
    let mut spectrum = playing(&pluck).machine_of(Model::Spectrum128);
    assert!(!spectrum.is_ay_sounding());
    spectrum.run_for(256 * 256 * 2 - 1000).unwrap();
    assert!(spectrum.is_ay_sounding());
    spectrum.run_for(2000).unwrap();
    assert!(!spectrum.is_ay_sounding());
}
