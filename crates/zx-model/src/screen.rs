//! The layout of screen memory: 256 by 192 pixels, then a colour attribute for each 8 by 8.

use crate::memory::RAM_START;

/// Pixels across.
pub const WIDTH: usize = 256;
/// Pixels down.
pub const LINES: usize = 192;
/// Bytes, and attributes, across.
pub const COLUMNS: usize = WIDTH / 8;
/// Attributes down.
pub const ROWS: usize = LINES / 8;

/// The bytes of pixels.
pub const PIXEL_BYTES: usize = COLUMNS * LINES;
/// The bytes of attributes.
pub const ATTRIBUTE_BYTES: usize = COLUMNS * ROWS;
/// The bytes of both, and of a `.scr` file.
pub const BYTES: usize = PIXEL_BYTES + ATTRIBUTE_BYTES;

/// The address of the pixels.
pub const START: u16 = RAM_START;
/// The address of the attributes.
pub const ATTRIBUTES: u16 = START + PIXEL_BYTES as u16;
/// The first address after the screen.
pub const END: u16 = START + BYTES as u16;

/// In an attribute: the colour of pixels that are set.
pub const INK_BITS: u8 = 0x07;
/// In an attribute: the colour of the others.
pub const PAPER_BITS: u8 = 0x38;
/// In an attribute: both colours are bright.
pub const BRIGHT: u8 = 0x40;
/// In an attribute: the colours swap every [`FLASH_FRAMES`].
pub const FLASH: u8 = 0x80;
/// See [`FLASH`].
pub const FLASH_FRAMES: u64 = 16;
/// The colour of the border after a reset.
pub const WHITE: u8 = 7;
/// The attribute after a reset.
pub const BLACK_ON_WHITE: u8 = WHITE << 3;

/// Where in screen memory the 8 pixels are at a column and a line.
#[inline]
pub const fn pixel_offset(column: usize, line: usize) -> usize {
    (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2 | column
}

/// Where in screen memory their attribute is.
#[inline]
pub const fn attribute_offset(column: usize, line: usize) -> usize {
    PIXEL_BYTES + line / 8 * COLUMNS + column
}
