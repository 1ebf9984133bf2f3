//! The memory that a source file is read into.

use std::io::{self, Read};
use std::ops::{Deref, DerefMut};

use memmap2::{MmapMut, MmapOptions};

/// The size of a huge page on the usual processors.
const HUGE_PAGE: usize = 2 << 20;
/// A file of this size is worth pages of its own.
pub(super) const LARGE: usize = 128 << 10;

/// A file's bytes. Taking memory one small page at a time is most of the cost of reading a large
/// file, so one of those gets all its pages at once, or huge ones.
pub struct Buffer(Memory);

enum Memory {
    Heap(Vec<u8>),
    /// With the length in use.
    Pages(MmapMut, usize),
}

impl Buffer {
    pub(super) fn read_large(mut file: impl Read, size: usize) -> io::Result<Self> {
        let mut pages = match size < HUGE_PAGE {
            true => MmapOptions::new().len(size).populate().map_anon()?,
            false => MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE))?,
        };
        // A system that has none gives small ones.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        file.read_exact(&mut pages[..size])?;
        Ok(Self(Memory::Pages(pages, size)))
    }

    pub(super) fn truncate(&mut self, length: usize) {
        match &mut self.0 {
            Memory::Heap(bytes) => bytes.truncate(length),
            Memory::Pages(_, used) => *used = length.min(*used),
        }
    }
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Memory::Heap(bytes))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Memory::Heap(bytes) => bytes,
            Memory::Pages(pages, used) => &pages[..*used],
        }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Memory::Heap(bytes) => bytes,
            Memory::Pages(pages, used) => &mut pages[..*used],
        }
    }
}
