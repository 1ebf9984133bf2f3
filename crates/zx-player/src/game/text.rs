//! Reads the text on a game's screen, by matching the proportional font of `z80src/lib/font.asm`.

use std::ops::Range;

/// A gap of this many pixels is a space.
const NARROWEST_SPACE: usize = 3;
pub(super) const WIDTH: usize = 256;
pub(super) const HEIGHT: usize = 192;
pub(super) const LINE_HEIGHT: usize = 8;
const ATTRIBUTES: usize = WIDTH * HEIGHT / 8;

/// Characters with no space between them, all in one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub text: String,
    pub x: Range<usize>,
    pub attribute: u8,
}

/// Each character with its columns of pixels, top row in bit 0, the widest first.
#[derive(Clone)]
pub(super) struct Font(Vec<(char, Vec<u8>)>);

impl Font {
    /// Decodes blocks of eight characters: a row of widths, then seven rows of pixels.
    pub fn new(byte: impl Fn(usize) -> u8) -> Self {
        let glyph = |code: u8| {
            let index = usize::from(code - b' ');
            let row = |y: usize| byte(index / 8 * 64 + index % 8 + y * 8);
            let column = |x: u8| (1..8).fold(0, |bits, y| bits | (row(y) >> (7 - x) & 1) << y);
            (code.into(), Vec::from_iter((0..row(0).min(8)).map(column)))
        };
        let mut glyphs = Vec::from_iter((b'!'..=b'~').map(glyph));
        glyphs.retain(|(_, columns)| !columns.is_empty());
        glyphs.sort_by_key(|(_, columns)| std::cmp::Reverse(columns.len()));
        Self(glyphs)
    }

    /// The words of the line whose top is at `y`. What is not text is passed over.
    pub fn read(&self, screen: &[u8], y: usize) -> Vec<Word> {
        // The last character's gap may lie off the screen.
        let mut columns = [0; WIDTH + 2];
        for row in 0..LINE_HEIGHT.min(HEIGHT.saturating_sub(y)) {
            let line = y + row;
            let bytes = &screen[(line & 0xC0) << 5 | (line & 7) << 8 | (line & 0x38) << 2..];
            for (x, column) in columns[..WIDTH].iter_mut().enumerate() {
                *column |= (bytes[x / 8] >> (7 - x % 8) & 1) << row;
            }
        }
        let (mut words, mut x) = (Vec::<Word>::new(), 0);
        while x < WIDTH {
            let Some((character, width)) = self.character_at(&columns[x..]) else {
                x += 1;
                continue;
            };
            let attribute = attribute(screen, x, y + LINE_HEIGHT / 2);
            match words.last_mut() {
                Some(word) if x - word.x.end < NARROWEST_SPACE && word.attribute == attribute => {
                    word.text.push(character);
                    word.x.end = x + width;
                }
                _ => words.push(Word {
                    text: character.into(),
                    x: x..x + width,
                    attribute,
                }),
            }
            x += width;
        }
        words
    }

    fn character_at(&self, columns: &[u8]) -> Option<(char, usize)> {
        let first = *columns.first().filter(|&&column| column != 0)?;
        let mut glyphs = self.0.iter();
        let (character, glyph) =
            glyphs.find(|(_, glyph)| glyph[0] == first && columns.starts_with(glyph))?;
        Some((*character, glyph.len()))
    }
}

/// The attribute of the cell that holds a pixel.
pub(super) fn attribute(screen: &[u8], x: usize, y: usize) -> u8 {
    screen[ATTRIBUTES + y.min(HEIGHT - 1) / 8 * (WIDTH / 8) + x.min(WIDTH - 1) / 8]
}

/// Words as they would be spoken: without the cursor, the arrowheads and the little discs.
pub(super) fn spoken(words: &[Word]) -> String {
    let words = words.iter().map(|word| word.text.trim_matches('_'));
    let words = words.filter(|word| word.contains(char::is_alphanumeric));
    Vec::from_iter(words).join(" ")
}
