//! From blocks to pulses. A block is played in small steps, so that none is ever held whole.

use std::collections::VecDeque;

use super::{Bits, Block, Generalized, Symbol, Timing};
use crate::TSTATES_PER_SECOND;

const TSTATES_PER_MS: u32 = TSTATES_PER_SECOND / 1000;

/// What comes off a tape next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A level, held for a time. Neighbours may have the same level.
    Pulse {
        /// The level.
        high: bool,
        /// The time, never zero.
        tstates: u32,
    },
    /// The tape asks to be stopped until the program wants more.
    Stop,
}

/// Makes the signal, keeping the level that the next pulse will have.
#[derive(Clone, Debug, Default)]
pub(super) struct Generator {
    pub ready: VecDeque<Signal>,
    high: bool,
}

/// The parts of a block in the ROM's shape; pure data has no pilot tone or sync.
struct Shape<'a> {
    timing: Timing,
    bytes: &'a [u8],
    used_in_last: u8,
}

impl<'a> Shape<'a> {
    /// An empty standard block has none: it is a slip of some tool, and is played as nothing.
    fn of(block: &'a Block) -> Option<Self> {
        let (timing, bytes, used_in_last) = match block {
            Block::Standard { data, .. } => (Timing::rom(*data.first()?), data, 8),
            Block::Turbo { timing, data, .. } => (*timing, &data.bytes, data.used_in_last),
            _ => return None,
        };
        Some(Self {
            timing,
            bytes,
            used_in_last,
        })
    }

    /// The step that plays the sync pulses; the pilot tone is before it and the bytes after.
    fn sync_step(&self) -> usize {
        self.timing.pilot_count.into()
    }
}

/// The bits of byte `index` that count.
fn bits_of(bytes: &[u8], used_in_last: u8, index: usize) -> impl Iterator<Item = bool> {
    let last = index + 1 == bytes.len();
    let count = if last { used_in_last.min(8) } else { 8 };
    let byte = bytes[index];
    (0..count).map(move |bit| byte << bit & 0x80 != 0)
}

/// Whether the block makes a sound that could mean something. A lone pulse does not: tools put
/// one between blocks to turn the signal over.
pub(super) fn has_pulses(block: &Block) -> bool {
    match block {
        Block::Tone { count, .. } => *count > 1,
        Block::Pulses(pulses) => pulses.len() > 1,
        _ => steps(block) > 1,
    }
}

/// How many steps play the block. The last one plays its pause.
pub(super) fn steps(block: &Block) -> usize {
    1 + match block {
        Block::Tone { count, .. } => usize::from(*count),
        Block::Pulses(pulses) => pulses.len(),
        Block::PureData { data, .. } | Block::Direct { data, .. } => data.bytes.len(),
        Block::Csw { pulses, .. } => pulses.len(),
        Block::Generalized(block) => block.pilot.len() + block.data_count as usize,
        _ => Shape::of(block).map_or(0, |shape| shape.sync_step() + 1 + shape.bytes.len()),
    }
}

/// About how many pulses the block makes, and never far too few.
pub(super) fn work(block: &Block) -> u64 {
    let widest = |symbols: &[Symbol]| {
        symbols
            .iter()
            .map(|s| s.pulses.len() as u64)
            .fold(1, u64::max)
    };
    let bytes = match block {
        Block::Generalized(block) => {
            let pilot: u64 = block.pilot.iter().map(|run| u64::from(run.1) + 1).sum();
            return pilot * widest(&block.pilot_symbols)
                + u64::from(block.data_count) * widest(&block.data_symbols);
        }
        Block::PureData { data, .. } | Block::Direct { data, .. } => data.bytes.len(),
        _ => Shape::of(block).map_or(0, |shape| shape.bytes.len()),
    };
    (steps(block) + 15 * bytes) as u64
}

/// Whether only the pilot tone has been played before `step`.
pub(super) fn is_before_data(block: &Block, step: usize) -> bool {
    Shape::of(block).is_some_and(|shape| step <= shape.sync_step())
}

/// The silence at the end of the block.
pub(super) fn pause_tstates(block: &Block) -> u64 {
    u64::from(pause_ms(block)) * u64::from(TSTATES_PER_MS)
}

fn pause_ms(block: &Block) -> u16 {
    match block {
        Block::Standard { data, .. } if data.is_empty() => 0,
        Block::Standard { pause_ms, .. }
        | Block::Turbo { pause_ms, .. }
        | Block::PureData { pause_ms, .. }
        | Block::Direct { pause_ms, .. }
        | Block::Csw { pause_ms, .. }
        | Block::Generalized(Generalized { pause_ms, .. })
        | Block::Pause(pause_ms) => *pause_ms,
        _ => 0,
    }
}

/// T-states that the block plays for, with its pause.
pub(super) fn duration(block: &Block) -> u64 {
    let mut generator = Generator::default();
    let mut total = 0;
    for step in 0..steps(block) {
        generator.play(block, step);
        for signal in generator.ready.drain(..) {
            if let Signal::Pulse { tstates, .. } = signal {
                total += u64::from(tstates);
            }
        }
    }
    total
}

impl Generator {
    /// Adds one step of a block to `ready`.
    pub fn play(&mut self, block: &Block, step: usize) {
        if step + 1 == steps(block) {
            return self.finish(block);
        }
        match block {
            Block::Tone { pulse, .. } => self.pulse(*pulse),
            Block::Pulses(pulses) => self.pulse(pulses[step]),
            Block::PureData {
                zero, one, data, ..
            } => self.bits(bits_of(&data.bytes, data.used_in_last, step), *zero, *one),
            Block::Direct { sample, data, .. } => self.samples(data, step, *sample),
            Block::Csw {
                sample_rate,
                pulses,
                ..
            } => {
                // A recording leaves the level as it last played it.
                self.high ^= step > 0;
                let scaled = u64::from(pulses[step]) * u64::from(TSTATES_PER_SECOND);
                let rate = u64::from(*sample_rate).max(1);
                self.hold(u32::try_from((scaled + rate / 2) / rate).unwrap_or(u32::MAX));
            }
            Block::Generalized(block) => self.generalized(block, step),
            _ => self.rom_shaped(block, step),
        }
    }

    fn rom_shaped(&mut self, block: &Block, step: usize) {
        let Some(shape) = Shape::of(block) else {
            return;
        };
        let timing = shape.timing;
        match step.checked_sub(shape.sync_step()) {
            None => self.pulse(timing.pilot),
            Some(0) => timing.sync.into_iter().for_each(|pulse| self.pulse(pulse)),
            Some(after_sync) => {
                let bits = bits_of(shape.bytes, shape.used_in_last, after_sync - 1);
                self.bits(bits, timing.zero, timing.one);
            }
        }
    }

    fn generalized(&mut self, block: &Generalized, step: usize) {
        let (symbol, repeats) = match block.pilot.get(step) {
            Some(&(letter, repeats)) => (block.pilot_symbols.get(usize::from(letter)), repeats),
            None => (block.data_symbol(step - block.pilot.len()), 1),
        };
        let Some(Symbol { polarity, pulses }) = symbol else {
            return;
        };
        for _ in 0..repeats {
            self.high = match polarity & 3 {
                0 => self.high,
                1 => !self.high,
                forced => forced == 3,
            };
            for &pulse in pulses.iter().take_while(|&&pulse| pulse != 0) {
                self.pulse(pulse);
            }
        }
    }

    fn finish(&mut self, block: &Block) {
        match (block, pause_ms(block)) {
            (Block::Pause(0) | Block::StopIf48K, _) => self.ready.push_back(Signal::Stop),
            (Block::Level(high), _) => self.high = *high,
            (_, 0) => {}
            (_, pause) => {
                // A millisecond at the other level gives the last pulse the edge that ends it.
                self.high ^= matches!(block, Block::Direct { .. } | Block::Csw { .. });
                self.hold(TSTATES_PER_MS);
                self.high = false;
                self.hold(u32::from(pause - 1) * TSTATES_PER_MS);
            }
        }
    }

    fn samples(&mut self, data: &Bits, index: usize, tstates: u16) {
        for high in bits_of(&data.bytes, data.used_in_last, index) {
            self.high = high;
            self.hold(tstates.into());
        }
    }

    fn bits(&mut self, bits: impl Iterator<Item = bool>, zero: u16, one: u16) {
        for bit in bits {
            let length = if bit { one } else { zero };
            self.pulse(length);
            self.pulse(length);
        }
    }

    fn pulse(&mut self, tstates: u16) {
        self.hold(tstates.into());
        self.high = !self.high;
    }

    fn hold(&mut self, tstates: u32) {
        if tstates > 0 {
            let high = self.high;
            self.ready.push_back(Signal::Pulse { high, tstates });
        }
    }
}
