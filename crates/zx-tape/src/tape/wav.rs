//! A tape as sound, to play into a real Spectrum.

use std::io::Cursor;
use std::ops::RangeInclusive;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Signal, Tape};
use crate::{Error, TSTATES_PER_SECOND};

const SAMPLE_RATES: RangeInclusive<u32> = 22_050..=192_000;
/// Both sides of a C120 cassette.
const LONGEST_MINUTES: u64 = 120;
/// Sound cannot wait for the program, so where the tape asks to be stopped it leaves a gap.
const STOP_SECONDS: u32 = 5;
/// Silence before the first pulse: players and decoders alike miss a sound that starts at once.
const LEAD_IN: u32 = TSTATES_PER_SECOND / 2;
/// The Spectrum's input wants a loud signal.
const AMPLITUDE: i64 = 120;

impl Tape {
    /// Writes a WAV file: one channel of 8 bits, at a rate of 22,050 to 192,000 samples a second.
    pub fn to_wav(&self, sample_rate: u32) -> Result<Vec<u8>, Error> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            let (low, high) = SAMPLE_RATES.into_inner();
            let cause = format!("the sample rate must be from {low} to {high}, not {sample_rate}");
            return Err(Error::Unwritable(cause));
        }
        let spec = WavSpec {
            channels: 1,
            sample_rate,
            bits_per_sample: 8,
            sample_format: SampleFormat::Int,
        };
        let samples = self.samples(sample_rate)?;
        let mut file = Cursor::new(Vec::new());
        let written = WavWriter::new(&mut file, spec).and_then(|mut writer| {
            samples
                .into_iter()
                .try_for_each(|sample| writer.write_sample(sample))?;
            writer.finalize()
        });
        written.map_err(|error| Error::Unwritable(error.to_string()))?;
        Ok(file.into_inner())
    }

    /// Each sample is the mean level over its time, which places edges finer than the samples.
    fn samples(&self, sample_rate: u32) -> Result<Vec<i8>, Error> {
        let second = u64::from(TSTATES_PER_SECOND);
        let pulses = self.play()?.scan(true, |level, signal| {
            let pulse = match signal {
                Signal::Pulse { high, tstates } => (high, tstates),
                // The gap starts with an edge, which ends the last pulse.
                Signal::Stop => (!*level, STOP_SECONDS * TSTATES_PER_SECOND),
            };
            *level = pulse.0;
            Some(pulse)
        });
        let mut total = 0;
        for (_, tstates) in pulses.clone() {
            total += u64::from(tstates);
            if total > LONGEST_MINUTES * 60 * second {
                let cause = format!("the tape plays for over {LONGEST_MINUTES} minutes");
                return Err(Error::Unwritable(cause));
            }
        }
        if total == 0 {
            return Err(Error::Unwritable("the tape has no sound for a WAV".into()));
        }

        // Time is counted in units that divide both a T-state and a sample.
        let sample = i64::from(TSTATES_PER_SECOND);
        let mut samples = Vec::new();
        let (mut filled, mut sum) = (0, 0);
        let mut last = false;
        let mut hold = |high: bool, tstates: u32| {
            let level = if high { AMPLITUDE } else { -AMPLITUDE };
            let mut left = i64::from(tstates) * i64::from(sample_rate);
            while filled + left >= sample {
                samples.push(((sum + level * (sample - filled)) / sample) as i8);
                left -= sample - filled;
                (filled, sum) = (0, 0);
            }
            filled += left;
            sum += level * left;
        };
        let starts_high = pulses.clone().next().is_some_and(|(high, _)| high);
        hold(!starts_high, LEAD_IN);
        for (high, tstates) in pulses {
            hold(high, tstates);
            last = high;
        }
        // A tape with no final pause still needs the edge that ends its last pulse.
        hold(!last, TSTATES_PER_SECOND / 100);
        Ok(samples)
    }
}
