//! The picture: paper and border as pixels, and as a PNG.

const PAPER_COLUMNS: usize = 32;
const PAPER_LINES: usize = 192;
const BITMAP_BYTES: usize = PAPER_COLUMNS * PAPER_LINES;
const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;
/// Flashing cells swap their colours this often.
const FLASH_FRAMES: u64 = 16;

/// The offsets in screen memory of the bitmap and attribute bytes at a column and pixel line.
pub(crate) fn cell_offsets(column: usize, line: usize) -> (usize, usize) {
    let bitmap = (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2 | column;
    (bitmap, BITMAP_BYTES + line / 8 * PAPER_COLUMNS + column)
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
    pub const BYTES: usize = 6912;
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

    pub(crate) const COLUMNS: usize = Self::WIDTH / 8;
    pub(crate) const CELLS: usize = Self::COLUMNS * Self::HEIGHT;

    pub(crate) fn black() -> Self {
        Self {
            pixels: vec![0; Self::WIDTH * Self::HEIGHT],
        }
    }

    /// The picture that these bytes of screen memory give, with nothing flashing.
    pub fn from_scr(bytes: &[u8; Self::BYTES], border: u8) -> Self {
        let mut screen = Self::black();
        screen.draw(0..Self::CELLS, bytes, border & 7, 0);
        screen
    }

    /// Draws some cells of 8 pixels by 1, numbered in the beam's order.
    pub(crate) fn draw(
        &mut self,
        cells: std::ops::Range<usize>,
        bytes: &[u8],
        border: u8,
        frame: u64,
    ) {
        let swapping = frame / FLASH_FRAMES % 2 == 1;
        for cell in cells {
            let pixels = &mut self.pixels[cell * 8..][..8];
            let column = (cell % Self::COLUMNS).wrapping_sub(Self::BORDER_WIDTH / 8);
            let line = (cell / Self::COLUMNS).wrapping_sub(Self::BORDER_HEIGHT);
            if column >= PAPER_COLUMNS || line >= PAPER_LINES {
                pixels.fill(border);
                continue;
            }
            let (bitmap, attribute) = cell_offsets(column, line);
            let (bitmap, attribute) = (bytes[bitmap], bytes[attribute]);
            let swapped = swapping && attribute & FLASH != 0;
            let bright = (attribute & BRIGHT) >> 3;
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let ink = (bitmap << x & 0x80 != 0) != swapped;
                *pixel = bright | if ink { attribute } else { attribute >> 3 } & 7;
            }
        }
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
