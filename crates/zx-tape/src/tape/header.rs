//! The 17-byte header that the ROM saves before each file.

use byteorder::{ByteOrder, LittleEndian};

use super::Block;
use super::block::parity;

/// What a header announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// BASIC, with its variables.
    Program = 0,
    /// An array of numbers.
    NumberArray = 1,
    /// An array of characters.
    CharacterArray = 2,
    /// Bytes.
    Code = 3,
}

/// The header of a file on tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// What follows.
    pub kind: FileKind,
    /// The name, padded with spaces.
    pub name: [u8; 10],
    /// Bytes in the data block, without its flag and checksum.
    pub length: u16,
    /// The address of code, or the line that a program starts at (32768 and up for none).
    pub param1: u16,
    /// The length of a program without its variables.
    pub param2: u16,
}

impl Header {
    /// What the ROM stores in a parameter that has no use.
    pub(crate) const UNUSED: u16 = 32768;

    /// The bytes of its block, with the flag and the checksum.
    pub const BLOCK_BYTES: usize = 19;
    /// A block with more than this after a header's checksum is data that happens to start like one.
    const MOST_SPARE_BYTES: usize = 16;

    /// The header of `length` bytes that load at `address`.
    pub fn code(name: &str, address: u16, length: u16) -> Self {
        Self {
            kind: FileKind::Code,
            name: pad_name(name),
            length,
            param1: address,
            param2: Self::UNUSED,
        }
    }

    /// The header of a BASIC program with no variables, which runs from `autostart` if given.
    pub fn program(name: &str, autostart: Option<u16>, length: u16) -> Self {
        Self {
            kind: FileKind::Program,
            name: pad_name(name),
            length,
            param1: autostart.unwrap_or(Self::UNUSED),
            param2: length,
        }
    }

    /// The header in a block's flag, contents and checksum, if they are one. Like the ROM, it
    /// ignores spare bytes after a good checksum.
    pub fn parse(data: &[u8]) -> Option<Self> {
        let (data, spare) = data.split_at_checked(Self::BLOCK_BYTES)?;
        if !spare.is_empty() && (parity(data) != 0 || spare.len() > Self::MOST_SPARE_BYTES) {
            return None;
        }
        let kind = match data[..2] {
            [Block::HEADER_FLAG, 0] => FileKind::Program,
            [Block::HEADER_FLAG, 1] => FileKind::NumberArray,
            [Block::HEADER_FLAG, 2] => FileKind::CharacterArray,
            [Block::HEADER_FLAG, 3] => FileKind::Code,
            _ => return None,
        };
        Some(Self {
            kind,
            name: data[2..12].try_into().ok()?,
            length: LittleEndian::read_u16(&data[12..]),
            param1: LittleEndian::read_u16(&data[14..]),
            param2: LittleEndian::read_u16(&data[16..]),
        })
    }

    /// The block that holds this header.
    pub fn to_block(&self) -> Block {
        let mut contents = vec![self.kind as u8];
        contents.extend(self.name);
        for word in [self.length, self.param1, self.param2] {
            contents.extend(word.to_le_bytes());
        }
        Block::standard(Block::HEADER_FLAG, &contents)
    }
}

/// Ten characters that the Spectrum can print.
fn pad_name(name: &str) -> [u8; 10] {
    let mut padded = [b' '; 10];
    for (slot, character) in padded.iter_mut().zip(name.chars()) {
        *slot = match character {
            ' '..='~' => character as u8,
            _ => b'?',
        };
    }
    padded
}
