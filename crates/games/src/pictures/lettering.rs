//! Large capitals for the titles, drawn as thick strokes with round ends.

use super::canvas::{Canvas, Colour, Point, WIDTH};

/// A letter's strokes, each a path through a grid 8 wide and 12 high. Only the titles' letters exist.
#[rustfmt::skip]
fn strokes(letter: char) -> &'static [&'static [(f64, f64)]] {
    match letter {
        'A' => &[&[(0.0, 12.0), (4.0, 0.0), (8.0, 12.0)], &[(1.5, 8.5), (6.5, 8.5)]],
        'D' => &[&[(0.0, 0.0), (4.0, 0.0), (6.2, 0.8), (7.6, 2.6), (8.0, 6.0), (7.6, 9.4), (6.2, 11.2), (4.0, 12.0), (0.0, 12.0), (0.0, 0.0)]],
        'E' => &[&[(7.5, 0.0), (0.0, 0.0), (0.0, 12.0), (7.5, 12.0)], &[(0.0, 6.0), (6.0, 6.0)]],
        'G' => &[&[(7.5, 0.0), (4.0, 0.0), (1.8, 0.8), (0.4, 2.6), (0.0, 6.0), (0.4, 9.4), (1.8, 11.2), (4.0, 12.0), (8.0, 12.0), (8.0, 6.5), (5.0, 6.5)]],
        'H' => &[&[(0.0, 0.0), (0.0, 12.0)], &[(8.0, 0.0), (8.0, 12.0)], &[(0.0, 6.0), (8.0, 6.0)]],
        'I' => &[&[(0.0, 0.0), (0.0, 12.0)]],
        'R' => &[&[(0.0, 12.0), (0.0, 0.0), (5.0, 0.0), (6.5, 0.4), (7.6, 1.6), (8.0, 3.3), (7.6, 5.0), (6.5, 6.2), (5.0, 6.6), (0.0, 6.6)], &[(4.2, 6.6), (8.0, 12.0)]],
        'S' => &[&[(7.3, 0.0), (3.0, 0.0), (1.4, 0.4), (0.3, 1.5), (0.0, 3.0), (0.3, 4.5), (1.4, 5.6), (3.0, 6.0), (5.0, 6.0), (6.6, 6.4), (7.7, 7.5), (8.0, 9.0), (7.7, 10.5), (6.6, 11.6), (5.0, 12.0), (0.3, 12.0)]],
        'T' => &[&[(0.0, 0.0), (8.0, 0.0)], &[(4.0, 0.0), (4.0, 12.0)]],
        'U' => &[&[(0.0, 0.0), (0.0, 8.0), (0.5, 10.2), (1.9, 11.6), (4.0, 12.0), (6.1, 11.6), (7.5, 10.2), (8.0, 8.0), (8.0, 0.0)]],
        'V' => &[&[(0.0, 0.0), (4.0, 12.0), (8.0, 0.0)]],
        _ => &[],
    }
}

/// The square of the distance from a point to a segment.
fn squared_distance(point: (f64, f64), from: (f64, f64), to: (f64, f64)) -> f64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (px, py) = (point.0 - from.0, point.1 - from.1);
    let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    let (ex, ey) = (px - along * dx, py - along * dy);
    ex * ex + ey * ey
}

/// Paints a title, centred, `15 * scale` pixels high with its top at `top`.
pub(super) fn title(
    canvas: &mut Canvas,
    word: &str,
    top: f64,
    scale: f64,
    colour: impl Fn(Point) -> Colour,
) {
    const HALF_STROKE: f64 = 1.5;
    const GAP: f64 = 4.5;
    let mut segments = Vec::new();
    let mut pen = 0.0;
    for letter in word.chars() {
        let mut width: f64 = 0.0;
        for pair in strokes(letter).iter().flat_map(|stroke| stroke.windows(2)) {
            segments.push(((pen + pair[0].0, pair[0].1), (pen + pair[1].0, pair[1].1)));
            width = width.max(pair[0].0).max(pair[1].0);
        }
        pen += width + GAP;
    }
    let left = (WIDTH as f64 - (pen - GAP) * scale) / 2.0;
    canvas.paint(|point| {
        let at = (
            (point.x - left) / scale,
            (point.y - top) / scale - HALF_STROKE,
        );
        let near = |&(from, to): &_| squared_distance(at, from, to) <= HALF_STROKE * HALF_STROKE;
        ((-2.0..14.0).contains(&at.1) && segments.iter().any(near)).then(|| colour(point))
    });
}
