//! The files on a tape: each block of data, with the header that announces it.

use super::block::checksum_fault;
use super::{Block, FileKind, Header, Playback, Tape};
use crate::basic;

/// A block of data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TapeFile {
    /// The number of its block, counted from 1.
    pub block: usize,
    /// The header just before it, if there is one.
    pub header: Option<Header>,
    /// Without flag and checksum. Pure data that has no right checksum is kept whole.
    pub bytes: Vec<u8>,
}

impl TapeFile {
    /// The name in its header, as the Spectrum would show it.
    pub fn name(&self) -> Option<String> {
        self.header
            .map(|header| basic::text(&header.name).trim_end().into())
    }

    /// Its lines, if it is a BASIC program.
    pub fn listing(&self) -> Option<Vec<String>> {
        let header = self
            .header
            .filter(|header| header.kind == FileKind::Program)?;
        Some(basic::list(
            &self.bytes[..self.bytes.len().min(header.param2.into())],
        ))
    }
}

impl Tape {
    /// The blocks that store bytes, but for the headers, in the order they are stored.
    pub fn files(&self) -> Vec<TapeFile> {
        let (mut files, mut announced) = (Vec::new(), None);
        for (number, block) in (1..).zip(&self.blocks) {
            for data in data_of(block) {
                let has_checksum =
                    !matches!(block, Block::PureData { .. }) || checksum_fault(&data).is_none();
                let file = |header, bytes: &[u8]| TapeFile {
                    block: number,
                    header,
                    bytes: bytes.into(),
                };
                match (Header::parse(&data), &data[..]) {
                    (_, []) => {}
                    (Some(header), _) => announced = Some(header),
                    (_, [flag, contents @ .., _]) if has_checksum => {
                        let header = announced.take().filter(|_| *flag == Block::DATA_FLAG);
                        files.push(file(header, contents));
                    }
                    _ => files.push(file(None, &data)),
                }
            }
        }
        files
    }
}

/// Of a block that stores only pulses, whatever the ROM would hear in them.
fn data_of(block: &Block) -> Vec<Vec<u8>> {
    match block {
        Block::Standard { data, .. } => vec![data.clone()],
        Block::Turbo { data, .. } | Block::PureData { data, .. } => vec![data.bytes.clone()],
        Block::Direct { .. } | Block::Csw { .. } | Block::Generalized(_) => {
            let alone = Tape::new(vec![block.clone()]).play().into_iter();
            let heard = |mut signal: Playback| {
                std::iter::from_fn(move || signal.find_rom_block(usize::MAX))
            };
            alone.flat_map(heard).collect()
        }
        _ => Vec::new(),
    }
}
