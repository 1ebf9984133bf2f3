//! Little-endian fields from a slice, with running out as an ordinary error.

use byteorder::{ByteOrder, LittleEndian};

/// Why a field could not be read; the caller adds the block and offset.
pub(crate) type Cause = String;

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    padding_start: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let last = bytes.iter().rposition(|&byte| byte != 0);
        Self {
            bytes,
            offset: 0,
            padding_start: last.map_or(0, |last| last + 1),
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether nothing is left but, at most, the zeros with which files are padded to a whole sector.
    pub fn is_at_padding(&self) -> bool {
        self.offset >= self.padding_start
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        let left = self.rest().len();
        let taken = self.rest().get(..count).ok_or_else(|| {
            format!("truncated: it needs {count} more bytes, and there are only {left}")
        })?;
        self.offset += count;
        Ok(taken)
    }

    pub fn u8(&mut self) -> Result<u8, Cause> {
        Ok(self.take(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16, Cause> {
        self.take(2).map(LittleEndian::read_u16)
    }

    pub fn i16(&mut self) -> Result<i16, Cause> {
        self.take(2).map(LittleEndian::read_i16)
    }

    pub fn u24(&mut self) -> Result<u32, Cause> {
        self.take(3).map(LittleEndian::read_u24)
    }

    pub fn u32(&mut self) -> Result<u32, Cause> {
        self.take(4).map(LittleEndian::read_u32)
    }

    /// Bytes that follow their own count, which is `width` bytes wide.
    pub fn counted(&mut self, width: usize) -> Result<&'a [u8], Cause> {
        let count = LittleEndian::read_uint(self.take(width)?, width);
        self.take(count as usize)
    }

    /// `count` items; it stops at the first failure, so a wild count allocates nothing.
    pub fn many<T>(
        &mut self,
        count: impl Into<u64>,
        mut item: impl FnMut(&mut Self) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        (0..count.into()).map(|_| item(self)).collect()
    }
}
