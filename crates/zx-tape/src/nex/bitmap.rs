//! A BMP picture of 256 colours, as a loading screen of the Next.

use byteorder::{ByteOrder, LittleEndian};

use super::Mode;
use crate::Error;

const FILE_HEADER_BYTES: usize = 14;
/// The oldest description of a picture that has all the fields used here.
const INFO_BYTES: usize = 40;
/// Blue, green, red and a spare byte for each colour.
const COLOUR_BYTES: usize = 4;

/// An uncompressed BMP file with a byte for each pixel.
pub struct Bitmap<'a> {
    file: &'a [u8],
    colours: &'a [u8],
}

fn fault(offset: usize, cause: impl Into<String>) -> Error {
    Error::File {
        offset,
        cause: cause.into(),
    }
}

impl<'a> Bitmap<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, Error> {
        if !file.starts_with(b"BM") || file.len() < FILE_HEADER_BYTES + INFO_BYTES {
            return Err(fault(0, "this is not a BMP file"));
        }
        let info_bytes = LittleEndian::read_u32(&file[14..]) as usize;
        let (depth, compression) = (
            LittleEndian::read_u16(&file[28..]),
            LittleEndian::read_u32(&file[30..]),
        );
        if info_bytes < INFO_BYTES || depth != 8 || compression != 0 {
            return Err(fault(
                28,
                "the picture has to be uncompressed, with 8 bits a pixel",
            ));
        }
        let colours = file[FILE_HEADER_BYTES..].get(info_bytes..);
        let colours = colours.and_then(|rest| rest.get(..256 * COLOUR_BYTES));
        let colours =
            colours.ok_or_else(|| fault(file.len(), "the file ends within its palette"))?;
        Ok(Self { file, colours })
    }

    /// Each colour cut to three bits of red, green and blue.
    pub fn palette(&self) -> Vec<u8> {
        let entry = |colour: &[u8]| {
            let [blue, green, red] = [0, 1, 2].map(|part| colour[part] >> 5);
            [red << 5 | green << 2 | blue >> 1, blue & 1]
        };
        self.colours.chunks(COLOUR_BYTES).flat_map(entry).collect()
    }

    /// The mode that the picture's size stands for, and the pixels as that mode holds them.
    pub fn screen(&self, palette_offset: u8) -> Result<(Mode, Vec<u8>), Error> {
        let [start, width, height] =
            [10, 18, 22].map(|at| LittleEndian::read_i32(&self.file[at..]));
        let mode = match (width, height.unsigned_abs()) {
            (128, 96) => Mode::LoRes,
            (256, 192) => Mode::Layer2,
            (320, 256) => Mode::Layer2Wide { palette_offset },
            (640, 256) => Mode::Layer2Fine { palette_offset },
            (_, height) => {
                let sizes = "128x96, 256x192, 320x256 or 640x256";
                return Err(fault(
                    18,
                    format!("the picture is {width}x{height}, and has to be {sizes}"),
                ));
            }
        };
        let (width, count) = (width as usize, height.unsigned_abs() as usize);
        let pixels = self
            .file
            .get(start as usize..)
            .and_then(|rest| rest.get(..width * count));
        let pixels =
            pixels.ok_or_else(|| fault(self.file.len(), "the file ends within its pixels"))?;
        let mut rows: Vec<&[u8]> = pixels.chunks(width).collect();
        // A positive height means that the bottom row comes first.
        if height > 0 {
            rows.reverse();
        }
        let by_columns = |byte: fn(&[u8], usize) -> u8| {
            (0..320)
                .flat_map(|x| rows.iter().map(move |row| byte(row, x)))
                .collect()
        };
        let bytes = match mode {
            Mode::Layer2Wide { .. } => by_columns(|row, x| row[x]),
            Mode::Layer2Fine { .. } => by_columns(|row, x| row[2 * x] << 4 | row[2 * x + 1] & 0x0F),
            _ => rows.concat(),
        };
        Ok((mode, bytes))
    }
}
