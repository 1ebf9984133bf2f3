//! TAP: ROM blocks, each after its length.

use super::{Block, Tape, order, signal};
use crate::Error;
use crate::reader::Reader;

impl Tape {
    /// Reads a TAP file.
    pub fn from_tap(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        let mut tape = Self::default();
        let mut reader = Reader::new(bytes);
        while !reader.is_empty() {
            let offset = reader.offset();
            let block = reader.counted(2).map(|data| Block::Standard {
                data: data.to_vec(),
                pause_ms: Block::STANDARD_PAUSE_MS,
            });
            tape.push_read(offset, block)?;
        }
        Ok(tape)
    }

    /// Writes a TAP file, with loops and jumps played out, and pauses and texts left out.
    /// It fails at a block that only a loader of its own can read: the result would not load.
    pub fn to_tap(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        for index in order::resolve(self)? {
            let block = &self.blocks[index];
            if let Some(data) = block.rom_data() {
                let length = u16::try_from(data.len())
                    .map_err(|_| self.fault(index, "TAP cannot hold a block over 65,535 bytes"))?;
                bytes.extend(length.to_le_bytes());
                bytes.extend(data);
            } else if signal::has_pulses(block) {
                let kind = block.kind();
                let cause = format!("TAP holds only ROM-speed data, not {kind}; use TZX or WAV");
                return Err(self.fault(index, cause));
            }
        }
        if bytes.is_empty() {
            return Err(Error::Unwritable("the tape has no data for a TAP".into()));
        }
        Ok(bytes)
    }
}
