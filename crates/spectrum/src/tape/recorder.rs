//! The recorder: it keeps what a program saves.
//!
//! A block that goes through the ROM's routine arrives whole. From any other routine the recorder
//! hears only the edges on the MIC line, and turns them into blocks when asked for the tape.

use zxkit_zx_model::port::MIC_BIT;
use zxkit_zx_tape::{Block, Tape};

use crate::Error;
use crate::sound::Change;

/// The tape's length, which is enough for a megabyte.
const MOST_PULSES: usize = 1 << 24;
const PULSES_PER_BYTE: usize = 16;
/// No pulse is longer: after this the program has finished its block.
const LONGEST_PULSE: u64 = u16::MAX as u64;

#[derive(Clone, Default)]
pub(crate) struct Recorder {
    blocks: Vec<Block>,
    /// The times between the edges that have come since the last of those blocks.
    pulses: Vec<u32>,
    last_edge: Option<u64>,
    high: bool,
    used: usize,
}

impl Recorder {
    pub fn new(ula_output: u8) -> Self {
        Self {
            high: ula_output & MIC_BIT != 0,
            ..Self::default()
        }
    }

    pub fn hear(&mut self, changes: &[(u64, Change)]) {
        for &(clock, change) in changes {
            if let Change::Ula(output) = change
                && self.high != (output & MIC_BIT != 0)
            {
                self.high = !self.high;
                if let Some(last) = self.last_edge.replace(clock)
                    && self.has_room_for(1)
                {
                    self.pulses
                        .push((clock - last).try_into().unwrap_or(u32::MAX));
                }
            }
        }
    }

    pub fn add(&mut self, block: Block) {
        if self.has_room_for(PULSES_PER_BYTE * block.rom_data().map_or(0, <[u8]>::len)) {
            self.blocks.extend(Block::from_pulses(&self.pulses));
            self.blocks.push(block);
            (self.pulses, self.last_edge) = Default::default();
        }
    }

    fn has_room_for(&mut self, pulses: usize) -> bool {
        self.used = self.used.saturating_add(pulses);
        self.used <= MOST_PULSES
    }

    /// Whether a routine is in the middle of a block.
    pub fn is_busy(&self, clock: u64) -> bool {
        (self.last_edge).is_some_and(|edge| clock - edge <= LONGEST_PULSE)
    }

    pub fn tape(&self) -> Result<Tape, Error> {
        if self.used > MOST_PULSES {
            return Err(Error::TapeFull);
        }
        let heard = Block::from_pulses(&self.pulses);
        Ok(Tape::new([&self.blocks[..], &heard].concat()))
    }
}
