//! A tape: its blocks, its files and its signal.

mod block;
mod checks;
mod contents;
mod files;
mod hardware;
mod header;
mod listener;
mod order;
mod playback;
mod recording;
mod signal;
mod tap;
mod tzx;
mod wav;

pub use block::{Bits, Block, Generalized, Symbol, Timing};
pub use contents::Entry;
pub use files::TapeFile;
pub use header::{FileKind, Header};
pub use playback::Playback;
pub use signal::Signal;
pub(crate) use tzx::SIGNATURE as TZX_SIGNATURE;

use crate::Error;

/// The most blocks that a file may have. Real tapes have a few thousand at most.
const MOST_BLOCKS: usize = 100_000;

/// A list of blocks. Two tapes are equal when their blocks are, whatever files they came from.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    blocks: Vec<Block>,
    /// Where each block starts in its file, for messages.
    offsets: Vec<usize>,
}

impl PartialEq for Tape {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl Eq for Tape {}

impl Tape {
    /// A tape of these blocks.
    pub fn new(blocks: Vec<Block>) -> Self {
        let offsets = tzx::offsets(&blocks);
        Self { blocks, offsets }
    }

    /// The blocks, in the order they are stored.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The signal, from the start. It fails if the tape's jumps and loops never end.
    pub fn play(&self) -> Result<Playback, Error> {
        let order = order::resolve(self)?;
        Ok(Playback::new(self.blocks.as_slice().into(), &order))
    }

    /// T-states from the start of the tape to its last pulse; the silence after that is left out.
    pub fn duration(&self) -> Result<u64, Error> {
        let order = order::resolve(self)?;
        let lengths = self.durations()?;
        let mut total = 0u64;
        let mut until_last_pulse = 0;
        for index in order {
            total = total.saturating_add(lengths[index]);
            let pause = signal::pause_tstates(&self.blocks[index]);
            if lengths[index] > pause {
                until_last_pulse = total - pause;
            }
        }
        Ok(until_last_pulse)
    }

    /// How long each block plays.
    fn durations(&self) -> Result<Vec<u64>, Error> {
        let mut work = 0;
        for (index, block) in self.blocks.iter().enumerate() {
            work += signal::work(block);
            if work > order::WORK_LIMIT {
                return Err(self.fault(index, order::TOO_LONG));
            }
        }
        Ok(self.blocks.iter().map(signal::duration).collect())
    }

    fn fault(&self, index: usize, cause: impl Into<String>) -> Error {
        Error::Block {
            number: index + 1,
            offset: self.offsets[index],
            cause: cause.into(),
        }
    }

    /// Adds a block that was read from `offset`, or says why it could not be read.
    fn push_read(&mut self, offset: usize, block: Result<Block, String>) -> Result<(), Error> {
        self.offsets.push(offset);
        let block = match self.blocks.len() {
            ..MOST_BLOCKS => block,
            _ => Err(format!("a tape may have at most {MOST_BLOCKS} blocks")),
        };
        let block = block.map_err(|cause| self.fault(self.blocks.len(), cause))?;
        self.blocks.push(block);
        Ok(())
    }
}
