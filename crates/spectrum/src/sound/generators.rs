//! The AY's three tones, its noise and its envelope.
//!
//! The AY's clock is half the CPU's, and everything in it counts *ticks* of eight of its cycles.
//! By the data sheet, for an AY clock of f:
//!
//! | Generator | Frequency | So it |
//! |---|---|---|
//! | Tone | f / 16 / period | turns over every `period` ticks |
//! | Noise | f / 16 / period | takes a new bit every 2 × `period` ticks |
//! | Envelope | f / 256 / period | takes one of 16 steps every 2 × `period` ticks |

use zxkit_zx_model::port::AY_REGISTERS;

pub(super) const TICK_TSTATES: u64 = 16;

pub(super) mod register {
    /// Two for each channel.
    pub const TONE_PERIODS: usize = 0;
    pub const NOISE_PERIOD: usize = 6;
    /// Bits 0 to 2 switch off the channels' tones, and bits 3 to 5 their noise.
    pub const MIXER: usize = 7;
    pub const VOLUMES: usize = 8;
    pub const ENVELOPE_PERIOD: usize = 11;
    /// Writing this restarts the envelope.
    pub const SHAPE: usize = 13;
    pub const PORT_A: usize = 14;
    pub const PORT_B: usize = 15;
}

const CHANNELS: usize = 3;
/// In a volume: follow the envelope instead.
const USE_ENVELOPE: u8 = 0x10;
const ENVELOPE_STEPS: u32 = 16;

/// The output at each volume, as Matthew Westcott measured it on a Spectrum in 2001. Each step is
/// about 3 dB.
const LEVELS: [f32; 16] = [
    0.0, 0.0137, 0.0205, 0.0291, 0.0423, 0.0618, 0.0847, 0.1369, 0.1691, 0.2647, 0.3527, 0.4499,
    0.5704, 0.6873, 0.8482, 1.0,
];

type Registers = [u8; AY_REGISTERS];

/// A period of two bytes. The chip takes 0 for 1.
fn period(registers: &Registers, first: usize) -> u32 {
    u32::from(u16::from_le_bytes([registers[first], registers[first + 1]])).max(1)
}

/// The envelope's volume so many steps after its start.
fn envelope_volume(shape: u8, steps: u32) -> u8 {
    let [hold, alternate, attack, continues] = [1, 2, 4, 8].map(|bit| shape & bit != 0);
    let (ramp, step) = (steps / ENVELOPE_STEPS, (steps % ENVELOPE_STEPS) as u8);
    match ramp {
        1.. if !continues => 0,
        1.. if hold => 15 * u8::from(attack != alternate),
        _ if attack != (alternate && ramp % 2 == 1) => step,
        _ => 15 - step,
    }
}

/// Whether any channel makes a sound, so many T-states after the envelope's start.
pub(super) fn is_sounding(registers: &Registers, tstates: u64) -> bool {
    let step_tstates = 2 * TICK_TSTATES * u64::from(period(registers, register::ENVELOPE_PERIOD));
    let rests_at = |steps| envelope_volume(registers[register::SHAPE], ENVELOPE_STEPS + steps);
    let has_ended =
        tstates >= step_tstates * u64::from(ENVELOPE_STEPS) && rests_at(0) == rests_at(1);
    (0..CHANNELS).any(|channel| {
        let is_on = !registers[register::MIXER] >> channel & 0b1001 != 0;
        match registers[register::VOLUMES + channel] {
            USE_ENVELOPE.. => !has_ended || is_on && rests_at(0) > 0,
            volume => is_on && volume > 0,
        }
    })
}

#[derive(Clone)]
pub(super) struct Generators {
    registers: Registers,
    /// The ticks between two events, and the ticks since the last: three tones, noise, envelope.
    periods: [u32; 5],
    counts: [u32; 5],
    /// A bit for each channel.
    tones: u8,
    noise: u32,
    envelope_steps: u32,
}

const NOISE: usize = 3;
const ENVELOPE: usize = 4;

impl Generators {
    /// With the envelope so many T-states past its start.
    pub fn new(registers: Registers, envelope_tstates: u64) -> Self {
        let mut generators = Self {
            registers,
            periods: [1; 5],
            counts: [0; 5],
            tones: 0,
            noise: 1,
            envelope_steps: 0,
        };
        generators.read_periods();
        let steps = envelope_tstates / TICK_TSTATES / u64::from(generators.periods[ENVELOPE]);
        generators.envelope_steps = folded(steps);
        generators
    }

    pub fn write(&mut self, register: usize, value: u8) {
        self.registers[register] = value;
        self.read_periods();
        if register == register::SHAPE {
            (self.envelope_steps, self.counts[ENVELOPE]) = (0, 0);
        }
    }

    fn read_periods(&mut self) {
        for channel in 0..CHANNELS {
            self.periods[channel] = period(&self.registers, register::TONE_PERIODS + 2 * channel);
        }
        self.periods[NOISE] = 2 * u32::from(self.registers[register::NOISE_PERIOD].max(1));
        self.periods[ENVELOPE] = 2 * period(&self.registers, register::ENVELOPE_PERIOD);
    }

    /// Whether the output stays 0 until a register is written, so that ticks can be skipped.
    pub fn is_muted(&self) -> bool {
        let has_ended = self.envelope_steps >= ENVELOPE_STEPS
            && [0, 1].map(|ahead| self.envelope(self.envelope_steps + ahead)) == [0; 2]
            && self.registers[register::SHAPE] & 9 != 8;
        has_ended && self.registers[register::VOLUMES..][..CHANNELS] == [0; CHANNELS]
    }

    /// Runs for `most` ticks or to the next event, and gives the ticks taken.
    pub fn advance(&mut self, most: u64) -> u64 {
        let left = |index: usize| {
            self.periods[index]
                .saturating_sub(self.counts[index])
                .max(1)
        };
        let ticks = most.min((0..5).map(left).fold(u32::MAX, u32::min).into());
        for index in 0..5 {
            self.counts[index] += ticks as u32;
            if self.counts[index] < self.periods[index] {
                continue;
            }
            self.counts[index] = 0;
            match index {
                // A shift register of 17 bits, fed back from bits 0 and 3.
                NOISE => self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 3) & 1) << 16,
                ENVELOPE => self.envelope_steps = folded(u64::from(self.envelope_steps) + 1),
                channel => self.tones ^= 1 << channel,
            }
        }
        ticks
    }

    fn envelope(&self, steps: u32) -> u8 {
        envelope_volume(self.registers[register::SHAPE], steps)
    }

    /// The sum of the three channels, from 0 to 3.
    pub fn level(&self) -> f32 {
        let mixer = self.registers[register::MIXER];
        let noise = if self.noise & 1 == 0 { 0 } else { 7 };
        let high = (self.tones | mixer) & (noise | mixer >> 3);
        let level = |channel: usize| {
            let volume = match self.registers[register::VOLUMES + channel] {
                USE_ENVELOPE.. => self.envelope(self.envelope_steps),
                volume => volume,
            };
            LEVELS[usize::from(volume * (high >> channel & 1))]
        };
        (0..CHANNELS).map(level).sum()
    }
}

/// After its first ramp every shape repeats within two more, so the count of steps can stay small.
fn folded(steps: u64) -> u32 {
    let first = u64::from(ENVELOPE_STEPS);
    (steps.min(first) + steps.saturating_sub(first) % (2 * first)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sixteen_shapes_are_the_data_sheets() {
        let ramp = |shape, ramp: u32| match [0, 15].map(|at| envelope_volume(shape, 16 * ramp + at))
        {
            [15, 0] => '\\',
            [0, 15] => '/',
            [0, 0] => '_',
            [15, 15] => '^',
            other => panic!("{other:?}"),
        };
        let shapes: Vec<String> = (0..16)
            .map(|shape| (0..3).map(|number| ramp(shape, number)).collect())
            .collect();
        let expected = r"\__ \__ \__ \__ /__ /__ /__ /__ \\\ \__ \/\ \^^ /// /^^ /\/ /__";
        assert_eq!(shapes.join(" "), expected);
    }
}
