//! TAP: ROM blocks, each after its length.

use std::sync::Arc;

use super::listener::Edges;
use super::{Block, Playback, Tape, order, signal};
use crate::reader::Reader;
use crate::{Error, Format};

impl Tape {
    /// Reads a TAP file.
    pub fn from_tap(bytes: &[u8]) -> Result<Self, Error> {
        Format::Tap.check_size(bytes.len() as u64)?;
        let mut tape = Self::default();
        let mut reader = Reader::new(bytes);
        while !reader.is_at_padding() {
            let offset = reader.offset();
            let block = reader.counted(2).map(|data| Block::Standard {
                data: data.to_vec(),
                pause_ms: Block::STANDARD_PAUSE_MS,
            });
            tape.push_read(offset, block)?;
        }
        if tape.blocks.is_empty() {
            let cause = "the file holds nothing but zeros".into();
            return Err(Error::File { offset: 0, cause });
        }
        Ok(tape)
    }

    /// Writes a TAP file, with loops and jumps played out, and pauses and texts left out.
    /// It fails at a block that only a loader of its own can read: the result would not load.
    pub fn to_tap(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let blocks: Arc<[Block]> = self.blocks.as_slice().into();
        let is_signal = |index: usize| self.blocks[index].rom_data().is_none();
        for run in order::resolve(self)?.chunk_by(|&a, &b| is_signal(a) && is_signal(b)) {
            for data in self.rom_data_in(&blocks, run)? {
                let length = u16::try_from(data.len())
                    .map_err(|_| self.fault(run[0], "TAP cannot hold a block over 65,535 bytes"))?;
                bytes.extend(length.to_le_bytes());
                bytes.extend(data);
            }
        }
        if bytes.iter().all(|&byte| byte == 0) {
            return Err(Error::Unwritable("the tape has no data for a TAP".into()));
        }
        Ok(bytes)
    }

    /// The bytes of one standard block, or of those that a run of other blocks spells out.
    fn rom_data_in(&self, blocks: &Arc<[Block]>, run: &[usize]) -> Result<Vec<Vec<u8>>, Error> {
        if let Some(data) = self.blocks[run[0]].rom_data() {
            return Ok(vec![data.into()]);
        }
        let Some(&first) = run.iter().find(|&&at| signal::has_pulses(&self.blocks[at])) else {
            return Ok(Vec::new());
        };
        let mut playback = Playback::new(blocks.clone(), run);
        let pulses = Edges::new(&mut playback).map(|pulse| pulse.try_into().unwrap_or(u32::MAX));
        let heard = Block::from_pulses(&pulses.collect::<Vec<_>>());
        let data = heard.iter().map(|block| block.rom_data().map(Vec::from));
        let data = data.collect::<Option<Vec<_>>>();
        data.filter(|data| !data.is_empty()).ok_or_else(|| {
            let kind = self.blocks[first].kind();
            let cause = format!("TAP holds only ROM-speed data, not {kind}; use TZX or WAV");
            self.fault(first, cause)
        })
    }
}
