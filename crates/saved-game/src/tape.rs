//! A saved game on tape: a header with the game's name, and then the block.

use zxkit_zx_tape::{Block, Header, Tape};

use crate::Kind;

impl Kind {
    /// The tape that the game would save.
    pub fn to_tape(&self, block: &[u8]) -> Tape {
        let header = Header::code(&self.tape_name(), 0, block.len() as u16);
        let data = Block::standard(Block::DATA_FLAG, block);
        Tape::new(vec![header.to_block(), data])
    }

    /// What follows each of the game's headers, without its flag and parity bytes.
    pub fn blocks_on<'a>(&self, tape: &'a Tape) -> Vec<&'a [u8]> {
        let name = Header::code(&self.tape_name(), 0, 0).name;
        let blocks: Vec<&[u8]> = tape.blocks().iter().filter_map(Block::rom_data).collect();
        let saved = blocks.windows(2).filter_map(|pair| match pair {
            [header, [Block::DATA_FLAG, block @ .., _]] => {
                (Header::parse(header)?.name == name).then_some(block)
            }
            _ => None,
        });
        saved.collect()
    }
}
