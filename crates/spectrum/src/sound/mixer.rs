//! The speaker and the AY together, as samples.

use zxkit_zx_model::port::{MIC_BIT, SPEAKER_BIT};

use super::generators::{Generators, TICK_TSTATES};
use super::resampler::Resampler;
use super::{Change, Sound};
use crate::ula::Ula;

const RATES: std::ops::RangeInclusive<u32> = 8_000..=192_000;
/// How far each source moves a 16-bit sample. All of them at once still fit.
const SPEAKER_SWING: f32 = 10_000.0;
const MIC_SWING: f32 = 700.0;
const AY_CHANNEL_SWING: f32 = 6_000.0;

#[derive(Clone)]
pub(crate) struct Mixer {
    /// The AY has been played for this many ticks of the machine's clock.
    ticks: u64,
    ay: Generators,
    ula_output: u8,
    level: f32,
    resampler: Resampler,
    pub samples: Vec<i16>,
}

impl Mixer {
    pub fn new(rate: u32, sound: &Sound, ula: &Ula, clock: u64) -> Self {
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        let mut mixer = Self {
            ticks: clock / TICK_TSTATES,
            ay: Generators::new(sound.ay.values, clock - sound.envelope_start),
            ula_output: ula.output(),
            level: 0.0,
            resampler: Resampler::new(rate, ula.timing().second, clock),
            samples: Vec::new(),
        };
        mixer.level = mixer.sum();
        mixer
    }

    /// Makes the samples up to `clock`, given all that has changed since the last call.
    pub fn play(&mut self, changes: &[(u64, Change)], clock: u64) {
        for &(clock, change) in changes {
            self.play_ay(clock);
            match change {
                Change::Ula(output) => self.ula_output = output,
                Change::Ay { register, value } => self.ay.write(register.into(), value),
            }
            self.settle(clock);
        }
        self.play_ay(clock);
        self.resampler.finish(clock, &mut self.samples);
    }

    fn play_ay(&mut self, clock: u64) {
        let end = clock / TICK_TSTATES;
        if self.ay.is_muted() {
            self.ticks = end;
        }
        while self.ticks < end {
            self.ticks += self.ay.advance(end - self.ticks);
            self.settle(self.ticks * TICK_TSTATES);
        }
    }

    fn sum(&self) -> f32 {
        let swing = |bit, swing| {
            if self.ula_output & bit != 0 {
                swing
            } else {
                0.0
            }
        };
        self.ay.level() * AY_CHANNEL_SWING
            + swing(SPEAKER_BIT, SPEAKER_SWING)
            + swing(MIC_BIT, MIC_SWING)
    }

    /// Passes on any change in the level.
    fn settle(&mut self, clock: u64) {
        let level = self.sum();
        if level != self.level {
            self.resampler.add_step(clock, level - self.level);
            self.level = level;
        }
    }
}
