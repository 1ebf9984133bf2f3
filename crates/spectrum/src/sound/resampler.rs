//! From steps in a level to band-limited samples.
//!
//! Sampling a square wave would fold its high harmonics down as false notes. So each step is
//! added as the smooth step that a low-pass filter would make of it, spread over [`TAPS`] samples.

use std::f64::consts::PI;
use std::sync::LazyLock;

const TAPS: usize = 32;
/// How finely a step is placed between two samples.
const PHASE_BITS: u32 = 9;
const PHASES: usize = 1 << PHASE_BITS;
/// The filter's edge as a part of the sample rate. It has fallen away by one half.
const CUTOFF: f64 = 0.41;
/// Below this frequency the sound fades, so that a speaker left pushed out falls silent.
const LOWEST_HERTZ: f64 = 8.0;
/// Positions count samples, with so many bits after the point.
const FRACTION_BITS: u32 = 32;

/// For each phase, how much of a step arrives in each sample.
static KERNELS: LazyLock<Vec<[f32; TAPS]>> = LazyLock::new(|| {
    let width = (TAPS - 1) * PHASES;
    // A sinc under a Blackman window, summed into a step.
    let impulse = |index: usize| {
        let along = (index as f64 + 0.5) / width as f64;
        let angle = 2.0 * PI * CUTOFF * (along - 0.5) * (TAPS - 1) as f64;
        let window = 0.42 - 0.5 * (2.0 * PI * along).cos() + 0.08 * (4.0 * PI * along).cos();
        angle.sin() / angle * window
    };
    let mut step = vec![0.0];
    (0..width).for_each(|index| step.push(step[index] + impulse(index)));
    let risen = |tap: usize, phase| step[(tap * PHASES).saturating_sub(phase).min(width)];
    let share = |tap, phase| ((risen(tap + 1, phase) - risen(tap, phase)) / step[width]) as f32;
    (0..PHASES)
        .map(|phase| std::array::from_fn(|tap| share(tap, phase)))
        .collect()
});

#[derive(Clone)]
pub(super) struct Resampler {
    /// How far a T-state moves the position.
    pace: u64,
    /// A time on the machine's clock, and its position in `rises`.
    clock: u64,
    position: u64,
    /// How much the level rises in each sample that is not yet finished.
    rises: Vec<f32>,
    level: f32,
    /// The part of the level that is left after each sample.
    retained: f32,
}

impl Resampler {
    pub fn new(rate: u32, tstates_per_second: u64, clock: u64) -> Self {
        Self {
            pace: (u64::from(rate) << FRACTION_BITS).div_ceil(tstates_per_second),
            clock,
            position: 0,
            rises: Vec::new(),
            level: 0.0,
            retained: (1.0 - 2.0 * PI * LOWEST_HERTZ / f64::from(rate)) as f32,
        }
    }

    /// The position of a time, with room made for a step there.
    fn reach(&mut self, clock: u64) -> u64 {
        let position = self.position + (clock - self.clock) * self.pace;
        let needed = (position >> FRACTION_BITS) as usize + TAPS;
        if self.rises.len() < needed {
            self.rises.resize(needed + TAPS, 0.0);
        }
        position
    }

    pub fn add_step(&mut self, clock: u64, rise: f32) {
        let position = self.reach(clock);
        let kernel = &KERNELS[(position >> (FRACTION_BITS - PHASE_BITS)) as usize % PHASES];
        let rises = &mut self.rises[(position >> FRACTION_BITS) as usize..][..TAPS];
        for (sum, share) in rises.iter_mut().zip(kernel) {
            *sum += rise * share;
        }
    }

    /// Gives the samples before `clock`. No later step may be earlier than that.
    pub fn finish(&mut self, clock: u64, samples: &mut Vec<i16>) {
        let position = self.reach(clock);
        (self.clock, self.position) = (clock, position % (1 << FRACTION_BITS));
        for rise in self.rises.drain(..(position >> FRACTION_BITS) as usize) {
            self.level = self.level * self.retained + rise;
            samples.push(self.level as i16);
        }
        // Left to fade for ever it would become a subnormal number, which is slow.
        if self.level.abs() < 0.01 {
            self.level = 0.0;
        }
    }
}
