//! Files as the Spectrum's disk systems keep them.

pub mod trdos;

use crate::{FileKind, Header};

/// Why a file cannot be read from a disk's image or put on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DiskError {
    #[error("this is not the image of a TR-DOS disk; `emptytrd` makes one")]
    NotADisk,
    #[error("this is not a Hobeta file, or it is cut short")]
    NotHobeta,
    #[error("the disk has no file `{0}`")]
    Missing(String),
    #[error("the image of the disk ends before this file does")]
    CutShort,
    #[error("this needs {needed} sectors, and the disk has {free} free")]
    Full { needed: usize, free: u16 },
    #[error("a file has at most 255 sectors, and this needs {0}")]
    TooLong(usize),
    #[error("the disk already has 128 files, which is all that it can")]
    CatalogueFull,
    #[error("the disk's catalogue is damaged: this file ends among the free sectors")]
    Damaged,
}

impl From<DiskError> for String {
    fn from(error: DiskError) -> Self {
        error.to_string()
    }
}

/// A file of +3DOS. It keeps all of a tape's header but the name.
pub fn plus3_file(header: &Header, bytes: &[u8]) -> Vec<u8> {
    const HEADER_BYTES: usize = 128;
    const SIGNATURE_AND_VERSION: &[u8] = b"PLUS3DOS\x1A\x01\x00";
    let kind = match header.kind {
        FileKind::Program => 0,
        FileKind::NumberArray => 1,
        FileKind::CharacterArray => 2,
        FileKind::Code => 3,
    };
    let total = (HEADER_BYTES + bytes.len()) as u32;
    let words = [header.length, header.param1, header.param2].map(u16::to_le_bytes);
    let mut file = [
        SIGNATURE_AND_VERSION,
        &total.to_le_bytes(),
        &[kind],
        words.as_flattened(),
    ]
    .concat();
    file.resize(HEADER_BYTES - 1, 0);
    file.push(file.iter().fold(0, |sum, &byte| sum.wrapping_add(byte)));
    file.extend(bytes);
    file
}
