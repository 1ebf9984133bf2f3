//! TZX 1.20: a signature, then blocks that each start with an identifier.

mod read;
mod write;

use super::{Block, Tape};
use crate::reader::Reader;
use crate::{Error, Format};

pub(crate) const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];

/// Block identifiers.
mod id {
    pub const STANDARD: u8 = 0x10;
    pub const TURBO: u8 = 0x11;
    pub const TONE: u8 = 0x12;
    pub const PULSES: u8 = 0x13;
    pub const PURE_DATA: u8 = 0x14;
    pub const DIRECT: u8 = 0x15;
    pub const C64_ROM: u8 = 0x16;
    pub const C64_TURBO: u8 = 0x17;
    pub const CSW: u8 = 0x18;
    pub const GENERALIZED: u8 = 0x19;
    pub const PAUSE: u8 = 0x20;
    pub const GROUP_START: u8 = 0x21;
    pub const GROUP_END: u8 = 0x22;
    pub const JUMP: u8 = 0x23;
    pub const LOOP_START: u8 = 0x24;
    pub const LOOP_END: u8 = 0x25;
    pub const CALL: u8 = 0x26;
    pub const RETURN: u8 = 0x27;
    pub const SELECT: u8 = 0x28;
    pub const STOP_IF_48K: u8 = 0x2A;
    pub const LEVEL: u8 = 0x2B;
    pub const TEXT: u8 = 0x30;
    pub const MESSAGE: u8 = 0x31;
    pub const ARCHIVE_INFO: u8 = 0x32;
    pub const HARDWARE: u8 = 0x33;
    pub const EMULATION_INFO: u8 = 0x34;
    pub const CUSTOM_INFO: u8 = 0x35;
    pub const SNAPSHOT: u8 = 0x40;
    pub const GLUE: u8 = 0x5A;
}

/// The ways a CSW block stores its pulses.
const CSW_RLE: u8 = 1;
const CSW_ZLIB: u8 = 2;

impl Tape {
    /// Reads a TZX file.
    pub fn from_tzx(bytes: &[u8]) -> Result<Self, Error> {
        Format::Tzx.check_size(bytes.len() as u64)?;
        let fault = |offset, cause| Error::File { offset, cause };
        if !bytes.starts_with(SIGNATURE) && !SIGNATURE.starts_with(bytes) {
            return Err(fault(0, "a TZX file starts with \"ZXTape!\"".into()));
        }
        let mut reader = Reader::new(bytes);
        let header = reader
            .take(SIGNATURE.len() + VERSION.len())
            .map_err(|cause| fault(0, format!("the header is {cause}")))?;
        let (major, minor) = (header[SIGNATURE.len()], header[SIGNATURE.len() + 1]);
        if major > VERSION[0] {
            let cause = format!("TZX version {major}.{minor:02} is newer than 1.x");
            return Err(fault(SIGNATURE.len(), cause));
        }
        let mut tape = Self::default();
        let mut room = read::CSW_LIMIT;
        while !reader.is_at_padding() {
            tape.push_read(reader.offset(), read::block(&mut reader, &mut room))?;
        }
        Ok(tape)
    }

    /// Writes a TZX file. What is too long for its field, such as a text over 255 bytes, is cut.
    pub fn to_tzx(&self) -> Vec<u8> {
        let mut bytes = [SIGNATURE, &VERSION].concat();
        for block in &self.blocks {
            bytes.extend(write::block(block));
        }
        bytes
    }
}

/// Where each block would start in a TZX file.
pub(super) fn offsets(blocks: &[Block]) -> Vec<usize> {
    let mut end = SIGNATURE.len() + VERSION.len();
    let place = |block| {
        let start = end;
        end += write::block(block).len();
        start
    };
    blocks.iter().map(place).collect()
}
