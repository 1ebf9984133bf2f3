//! Reads text from the screen by matching the proportional font of `z80src/lib/font.asm`.

use std::ops::Range;

/// A gap of this many pixels is a space.
const NARROWEST_SPACE: usize = 3;

/// Each character with its columns of pixels, top row in bit 0, the widest first.
#[derive(Clone)]
pub(super) struct Font(Vec<(char, Vec<u8>)>);

impl Font {
    /// Decodes blocks of eight characters: a row of advances, then seven rows of pixels.
    pub fn new(bytes: &[u8]) -> Self {
        let mut glyphs: Vec<_> = (b'!'..=b'~')
            .map(|code| {
                let index = usize::from(code - b' ');
                let glyph = &bytes[index / 8 * 64 + index % 8..];
                let column =
                    |x: u8| (1..8).fold(0, |bits, y| bits | (glyph[y * 8] >> (7 - x) & 1) << y);
                (
                    char::from(code),
                    (0..glyph[0].min(8)).map(column).collect::<Vec<u8>>(),
                )
            })
            .collect();
        glyphs.sort_by_key(|(_, columns)| std::cmp::Reverse(columns.len()));
        Self(glyphs)
    }

    /// Reads one line, whose rows are each `stretch` pixels high. What is not text is passed over.
    pub fn read(&self, screen: &[u8], y: usize, x: Range<usize>, stretch: usize) -> String {
        let column = |x: usize| {
            let ink = |row: usize| y + row * stretch < 192 && pixel(screen, x, y + row * stretch);
            (0..8).fold(0, |bits, row| bits | u8::from(ink(row)) << row)
        };
        // The last character's gap may lie outside the range.
        let columns: Vec<u8> = x.map(column).chain([0, 0]).collect();
        let (mut text, mut rest, mut gap) = (String::new(), columns.as_slice(), 0);
        while let Some(&first) = rest.first() {
            let matches =
                |(_, glyph): &&(char, Vec<u8>)| glyph[0] == first && rest.starts_with(glyph);
            let found = if first == 0 {
                None
            } else {
                self.0.iter().find(matches)
            };
            if let Some((character, glyph)) = found {
                if gap >= NARROWEST_SPACE && !text.is_empty() {
                    text.push(' ');
                }
                text.push(*character);
                (rest, gap) = (&rest[glyph.len()..], 0);
            } else {
                (rest, gap) = (&rest[1..], gap + 1);
            }
        }
        text
    }
}

pub(super) fn pixel(screen: &[u8], x: usize, y: usize) -> bool {
    screen[(y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | (x / 8)] << (x % 8) & 0x80 != 0
}
