//! Sound: the speaker, and the AY-3-8912 of the 128K models.
//!
//! A program can see only the AY's registers, so [`Sound`], which is on the board, has no more.
//! While somebody listens it also notes each [`Change`]. The [`Mixer`] plays those changes on the
//! AY's generators, adds the speaker, and makes samples. With nobody listening, sound is free.

mod generators;
mod mixer;
mod resampler;
mod speaker;

use generators::register;
pub(crate) use mixer::Mixer;
pub use speaker::Speaker;
use zxkit_zx_model::port::{AY_REGISTERS, MIC_BIT, SPEAKER_BIT};
use zxkit_zx_tape::AyRegisters;

/// The bits that each register has.
const REGISTER_BITS: [u8; AY_REGISTERS] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
];
/// The lines of the AY's port, with no keypad and a serial printer that is always ready.
const PORT_A_LINES: u8 = 0xBF;

#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// The ULA's speaker and tape outputs.
    Ula(u8),
    Ay {
        register: u8,
        value: u8,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Sound {
    ay: AyRegisters,
    /// The clock when the envelope was last restarted.
    envelope_start: u64,
    /// What has changed and when, while somebody listens.
    pub changes: Option<Vec<(u64, Change)>>,
}

impl Sound {
    pub fn ay(&self) -> AyRegisters {
        self.ay
    }

    pub fn set_ay(&mut self, ay: AyRegisters, clock: u64) {
        for (register, value) in (0..).zip(ay.values) {
            self.select(register);
            self.write(value, clock);
        }
        self.select(ay.selected);
    }

    pub fn select(&mut self, register: u8) {
        self.ay.selected = register % AY_REGISTERS as u8;
    }

    pub fn write(&mut self, value: u8, clock: u64) {
        let register = self.ay.selected;
        let value = value & REGISTER_BITS[usize::from(register)];
        self.ay.values[usize::from(register)] = value;
        if usize::from(register) == register::SHAPE {
            self.envelope_start = clock;
        }
        self.note(clock, Change::Ay { register, value });
    }

    /// The chosen register. A port gives its lines, which as an output it can only pull down.
    pub fn read(&self) -> u8 {
        let selected = usize::from(self.ay.selected);
        let (value, mixer) = (self.ay.values[selected], self.ay.values[register::MIXER]);
        let driven = |output_bit: u8| if mixer & output_bit != 0 { value } else { 0xFF };
        match selected {
            register::PORT_A => driven(0x40) & PORT_A_LINES,
            register::PORT_B => driven(0x80),
            _ => value,
        }
    }

    pub fn see_ula(&mut self, old: u8, new: u8, clock: u64) {
        if (old ^ new) & (SPEAKER_BIT | MIC_BIT) != 0 {
            self.note(clock, Change::Ula(new));
        }
    }

    fn note(&mut self, clock: u64, change: Change) {
        if let Some(changes) = &mut self.changes {
            changes.push((clock, change));
        }
    }

    pub fn is_ay_sounding(&self, clock: u64) -> bool {
        generators::is_sounding(&self.ay.values, clock - self.envelope_start)
    }
}
