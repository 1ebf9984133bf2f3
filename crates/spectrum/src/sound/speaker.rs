//! The beeper as sound samples.

use std::ops::Range;

use crate::{Output, TSTATES_PER_SECOND};

const VOLUME: f32 = 6000.0;
/// How far the resting level moves towards the signal with each sample. A speaker left pushed
/// out thus falls silent, and gives no click when the sound stream pauses.
const SETTLING: f32 = 0.002;

/// Time counts in T-states times the rate, so that a sample lasts a whole number of units.
const SAMPLE: u64 = TSTATES_PER_SECOND;

/// Turns the speaker's movements into 16-bit mono samples, each the mean over its own time.
/// It is for the 48K alone: [`Spectrum::record_audio`](crate::Spectrum::record_audio) serves every model.
#[derive(Clone, Debug, Default)]
pub struct Speaker {
    rate: u64,
    high: bool,
    /// How much of the present sample has passed, and how much of that with the speaker out.
    passed: u64,
    passed_high: u64,
    resting: f32,
}

impl Speaker {
    /// A speaker that makes `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self {
            rate: rate.into(),
            ..Self::default()
        }
    }

    /// The samples for a span of the machine's clock, given the changes made in it.
    pub fn samples(&mut self, outputs: &[Output], span: Range<u64>) -> Vec<i16> {
        let (mut samples, mut clock) = (Vec::new(), span.start);
        for output in outputs {
            self.advance(output.tstates.saturating_sub(clock), &mut samples);
            (clock, self.high) = (clock.max(output.tstates), output.speaker);
        }
        self.advance(span.end.saturating_sub(clock), &mut samples);
        samples
    }

    fn advance(&mut self, tstates: u64, samples: &mut Vec<i16>) {
        let mut left = tstates * self.rate;
        while left > 0 {
            let step = left.min(SAMPLE - self.passed);
            left -= step;
            self.passed += step;
            self.passed_high += step * u64::from(self.high);
            if self.passed == SAMPLE {
                let level = self.passed_high as f32 / SAMPLE as f32;
                self.resting += (level - self.resting) * SETTLING;
                samples.push(((level - self.resting) * 2.0 * VOLUME) as i16);
                (self.passed, self.passed_high) = (0, 0);
            }
        }
    }
}
