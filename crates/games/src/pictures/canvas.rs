//! A picture with any colour at any pixel, and its reduction to the Spectrum's screen.

use super::Picture;

pub(super) const WIDTH: usize = 256;
pub(super) const HEIGHT: usize = 192;
const BITMAP_BYTES: usize = WIDTH * HEIGHT / 8;
const BRIGHT: u8 = 0x40;

/// The Spectrum's colours, in the order of their numbers and of their brightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colour {
    Black,
    Blue,
    Red,
    Magenta,
    Green,
    Cyan,
    Yellow,
    White,
}

impl Colour {
    #[rustfmt::skip]
    const ALL: [Self; 8] = [
        Self::Black, Self::Blue, Self::Red, Self::Magenta,
        Self::Green, Self::Cyan, Self::Yellow, Self::White,
    ];
}

/// The middle of a pixel.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// Ordered dithering: `light` for a share of the pixels from 0 to 1, and `dark` for the rest.
    pub fn blend(self, dark: Colour, light: Colour, share: f64) -> Colour {
        const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let threshold = BAYER[self.y as usize % 4][self.x as usize % 4];
        if share * 16.0 > f64::from(threshold) + 0.5 {
            light
        } else {
            dark
        }
    }
}

/// How far out a point is in an ellipse, squared: 1 on its edge.
pub(super) fn reach(point: Point, centre: Point, radii: (f64, f64)) -> f64 {
    let (x, y) = (
        (point.x - centre.x) / radii.0,
        (point.y - centre.y) / radii.1,
    );
    x * x + y * y
}

/// A picture being painted. It starts black.
pub(super) struct Canvas(Vec<Colour>);

impl Canvas {
    pub fn new() -> Self {
        Self(vec![Colour::Black; WIDTH * HEIGHT])
    }

    /// Recolours each pixel for which `brush` gives a colour.
    pub fn paint(&mut self, brush: impl Fn(Point) -> Option<Colour>) {
        for (index, pixel) in self.0.iter_mut().enumerate() {
            let (x, y) = ((index % WIDTH) as f64 + 0.5, (index / WIDTH) as f64 + 0.5);
            *pixel = brush(Point { x, y }).unwrap_or(*pixel);
        }
    }

    /// The picture in bright colours. A cell with more than two keeps its lightest and the
    /// commonest of the rest, which also stands in for the others.
    pub fn to_picture(&self) -> Picture {
        let mut picture = [0; size_of::<Picture>()];
        let mut previous = (Colour::Black, Colour::White);
        // Column by column, as the tape's packer reads it: a cell of one colour repeats the
        // attribute above if it can, which costs next to nothing.
        for column in 0..WIDTH / 8 {
            for row in 0..HEIGHT / 8 {
                let pixel = |x: usize, y: usize| self.0[(row * 8 + y) * WIDTH + column * 8 + x];
                let count =
                    |colour: Colour| (0..64).filter(|i| pixel(i % 8, i / 8) == colour).count();
                let mut used: Vec<Colour> =
                    Colour::ALL.into_iter().filter(|&c| count(c) > 0).collect();
                let lightest = used.pop().unwrap_or(Colour::Black);
                let (paper, ink) = match used.into_iter().max_by_key(|&colour| count(colour)) {
                    Some(Colour::Black) if lightest == Colour::Green => (lightest, Colour::Black),
                    Some(other) => (other, lightest),
                    None if previous.0 == lightest => previous,
                    None if lightest == Colour::Black => (lightest, Colour::White),
                    None => (lightest, Colour::Black),
                };
                previous = (paper, ink);
                picture[BITMAP_BYTES + row * 32 + column] = BRIGHT | (paper as u8) << 3 | ink as u8;
                for y in 0..8 {
                    let bits = (0..8).fold(0, |bits, x| bits << 1 | u8::from(pixel(x, y) == ink));
                    picture[(row & 0x18) << 8 | y << 8 | (row & 7) << 5 | column] = bits;
                }
            }
        }
        picture
    }
}
