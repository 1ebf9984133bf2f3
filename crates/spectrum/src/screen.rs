//! The picture: paper and border as pixels, and as a PNG.

use std::ops::Range;

use zxkit_zx_model::screen::{self, BRIGHT, FLASH, FLASH_FRAMES};

/// A frame as the ULA sends it, in cells of 8 pixels by 1, numbered in the beam's order. A cell of
/// the border is blank paper.
#[derive(Clone)]
pub(crate) struct Cells {
    pixels: [u8; Self::COUNT],
    attributes: [u8; Self::COUNT],
    /// The frame's number, which decides the phase of flashing.
    pub frame: u64,
}

impl Cells {
    pub const COLUMNS: usize = Screen::WIDTH / 8;
    pub const COUNT: usize = Self::COLUMNS * Screen::HEIGHT;

    /// A frame during which nothing changes.
    pub fn of(bytes: &[u8], border: u8, frame: u64) -> Self {
        let mut cells = Self {
            pixels: [0; Self::COUNT],
            attributes: [0; Self::COUNT],
            frame,
        };
        cells.draw(0..Self::COUNT, bytes, border);
        cells
    }

    /// Draws some cells from screen memory and the border's colour.
    pub fn draw(&mut self, cells: Range<usize>, bytes: &[u8], border: u8) {
        self.pixels[cells.clone()].fill(0);
        self.attributes[cells.clone()].fill(border << 3);
        for row in cells.start / Self::COLUMNS..cells.end.div_ceil(Self::COLUMNS) {
            let line = row.wrapping_sub(Screen::BORDER_HEIGHT);
            let left = row * Self::COLUMNS + Screen::BORDER_WIDTH / 8;
            let paper = cells.start.max(left)..cells.end.min(left + screen::COLUMNS);
            if line < screen::LINES && !paper.is_empty() {
                let (column, count) = (paper.start - left, paper.len());
                let pixels = &bytes[screen::pixel_offset(column, line)..][..count];
                let attributes = &bytes[screen::attribute_offset(column, line)..][..count];
                self.pixels[paper.clone()].copy_from_slice(pixels);
                self.attributes[paper].copy_from_slice(attributes);
            }
        }
    }

    pub fn to_screen(&self) -> Screen {
        let swapping = self.frame / FLASH_FRAMES % 2 == 1;
        let mut pixels = Vec::with_capacity(Self::COUNT * 8);
        for (&bits, &attribute) in self.pixels.iter().zip(&self.attributes) {
            let bits = if swapping && attribute & FLASH != 0 {
                !bits
            } else {
                bits
            };
            let bright = (attribute & BRIGHT) >> 3;
            let (ink, paper) = (bright | attribute & 7, bright | attribute >> 3 & 7);
            pixels.extend((0..8).map(|x| if bits << x & 0x80 != 0 { ink } else { paper }));
        }
        Screen { pixels }
    }
}

/// What the television shows: 256 by 192 pixels of paper inside a border.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen {
    pixels: Vec<u8>,
}

impl Screen {
    /// Pixels across, with the border.
    pub const WIDTH: usize = 320;
    /// Pixels down, with the border.
    pub const HEIGHT: usize = 240;
    /// The width of the border at each side.
    pub const BORDER_WIDTH: usize = 32;
    /// The height of the border above and below.
    pub const BORDER_HEIGHT: usize = 24;
    /// The size of screen memory and of a `.scr` file.
    pub const BYTES: usize = screen::BYTES;
    /// Red, green and blue for each colour: 0 to 7, then their bright forms.
    pub const PALETTE: [[u8; 3]; 16] = {
        let mut palette = [[0; 3]; 16];
        let mut colour = 0;
        while colour < 16 {
            let level = if colour < 8 { 0xD7 } else { 0xFF };
            let bits = colour as u8;
            palette[colour] = [
                (bits >> 1 & 1) * level,
                (bits >> 2 & 1) * level,
                (bits & 1) * level,
            ];
            colour += 1;
        }
        palette
    };

    /// The picture that these bytes of screen memory give, with nothing flashing.
    pub fn from_scr(bytes: &[u8; Self::BYTES], border: u8) -> Self {
        Cells::of(bytes, border & 7, 0).to_screen()
    }

    /// Every pixel's index in [`Self::PALETTE`], row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Fills rows of `width` pixels, each 0x00RRGGBB, with the picture at the largest whole
    /// scale that fits, centred, and with its edges drawn out to meet theirs.
    pub fn fill(&self, target: &mut [u32], width: usize) {
        let height = target.len().checked_div(width).unwrap_or(0);
        let scale = (width / Self::WIDTH).min(height / Self::HEIGHT).max(1);
        let source = |at: usize, room: usize, size: usize| {
            ((at + size * scale / 2).saturating_sub(room / 2) / scale).min(size - 1)
        };
        let palette =
            Self::PALETTE.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        let columns: Vec<usize> = (0..width).map(|x| source(x, width, Self::WIDTH)).collect();
        for y in 0..height {
            let line = source(y, height, Self::HEIGHT);
            if y > 0 && line == source(y - 1, height, Self::HEIGHT) {
                target.copy_within((y - 1) * width..y * width, y * width);
                continue;
            }
            let pixels = &self.pixels[line * Self::WIDTH..];
            for (pixel, &x) in target[y * width..].iter_mut().zip(&columns) {
                *pixel = palette[usize::from(pixels[x])];
            }
        }
    }

    /// The picture as a PNG file, each pixel a square of `scale` (1 to 16) on a side.
    pub fn to_png(&self, scale: usize) -> Vec<u8> {
        let scale = scale.clamp(1, 16);
        let mut pixels = Vec::with_capacity(self.pixels.len() * scale * scale);
        for row in self.pixels.chunks(Self::WIDTH) {
            for _ in 0..scale {
                pixels.extend(
                    row.iter()
                        .flat_map(|&pixel| std::iter::repeat_n(pixel, scale)),
                );
            }
        }
        let mut file = Vec::new();
        let (width, height) = (Self::WIDTH * scale, Self::HEIGHT * scale);
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Self::PALETTE.as_flattened());
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels))
            .expect("the sizes agree, and writing to memory cannot fail");
        file
    }
}

impl std::fmt::Debug for Screen {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Screen").finish_non_exhaustive()
    }
}
