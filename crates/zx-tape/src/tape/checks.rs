//! What is wrong with a tape that could be read: faults, which stop a Spectrum loading it, and
//! flaws, which do not.

use super::block::{checksum_fault, parity};
use super::{Block, Header, Tape, signal};
use crate::Error;

/// A block's flag and checksum.
const FRAMING_BYTES: usize = 2;

/// The part of a block that a loader reads, if that has a good checksum and spare bytes follow it.
/// `announced` is the header before the block.
pub(super) fn without_spare_bytes<'a>(
    data: &'a [u8],
    announced: Option<&Header>,
) -> Option<&'a [u8]> {
    let length = match announced {
        _ if Header::parse(data).is_some() => Header::BLOCK_BYTES,
        Some(header) => usize::from(header.length) + FRAMING_BYTES,
        // Nothing says how much the loader will read, so allow the usual slip of one byte.
        None if parity(data) != 0 => data.len() - 1,
        None => return None,
    };
    let is_sound = |read: &&[u8]| read.len() > FRAMING_BYTES && parity(read) == 0;
    data.get(..length)
        .filter(|_| length < data.len())
        .filter(is_sound)
}

impl Tape {
    /// What the ROM would stumble on: standard blocks that have a bad checksum, and a header that
    /// ends the tape, which shows that the file was cut short.
    pub fn faults(&self) -> Vec<Error> {
        let mut faults = Vec::new();
        for (index, data, read) in self.standard_blocks() {
            if let Some(cause) = checksum_fault(read.unwrap_or(data)) {
                faults.push(self.fault(index, cause));
            }
        }
        if let Some(last) = self.blocks.iter().rposition(signal::has_pulses)
            && let Some(header) = self.blocks[last].rom_data().and_then(Header::parse)
        {
            let length = header.length;
            let cause = format!("truncated: this header announces {length} bytes, but none follow");
            faults.push(self.fault(last, cause));
        }
        faults
    }

    /// One sentence about what is odd but harmless, if anything is: empty blocks and spare bytes.
    pub fn flaws(&self) -> Option<String> {
        let mut flaws = self.standard_blocks().filter_map(|(index, data, read)| {
            let cause = match read.map(|read| data.len() - read.len()) {
                None if data.is_empty() => "it is empty".into(),
                None => return None,
                Some(1) => "a spare byte follows its checksum".into(),
                Some(spare) => format!("{spare} spare bytes follow its checksum"),
            };
            Some(self.fault(index, cause))
        });
        let first = flaws.next()?;
        let others = match flaws.count() {
            0 => String::new(),
            1 => " (one more block has such a flaw)".into(),
            more => format!(" ({more} more blocks have such flaws)"),
        };
        Some(format!("{first}, which does no harm{others}"))
    }

    /// Each standard block's index and bytes, and [`without_spare_bytes`] of those.
    fn standard_blocks(&self) -> impl Iterator<Item = (usize, &[u8], Option<&[u8]>)> {
        let mut last_header = None;
        (self.blocks.iter().enumerate()).filter_map(move |(index, block)| {
            let announced = last_header;
            if signal::has_pulses(block) {
                last_header = block.rom_data().and_then(Header::parse);
            }
            let Block::Standard { data, .. } = block else {
                return None;
            };
            let read = without_spare_bytes(data, announced.as_ref());
            Some((index, &data[..], read))
        })
    }
}
