//! Reversi's loading screen: a disc turning over in the air, above a board seen from a player's seat.

use super::Picture;
use super::canvas::{Canvas, Colour, Point, reach};
use super::lettering::title;

const MIDDLE: f64 = 128.0;
const FAR_EDGE: f64 = 112.0;
/// Where the board's lines would meet.
const VANISHING_Y: f64 = -20.0;
/// The lines between rows of squares. Each is in the last line of pixels of its cells.
const ROW_EDGES: [f64; 4] = [FAR_EDGE, 136.0, 160.0, 192.0];
/// The width of a square at the bottom of the screen.
const NEAREST_WIDTH: f64 = 60.0;
const DISCS: [&str; 3] = ["-X-OXX-", "-XXOO--", "--OXX--"];

/// Reversi's loading screen.
pub fn reversi() -> Picture {
    let mut canvas = Canvas::new();
    board(&mut canvas);
    title(&mut canvas, "REVERSI", 8.0, 2.67, |point| {
        match point.y as usize / 8 {
            1 => Colour::White,
            2 | 3 => Colour::Yellow,
            4 => Colour::Green,
            _ => Colour::Cyan,
        }
    });
    turning_disc(&mut canvas);
    canvas.to_picture()
}

fn square_width(y: f64) -> f64 {
    NEAREST_WIDTH * (y - VANISHING_Y) / (192.0 - VANISHING_Y)
}

fn board(canvas: &mut Canvas) {
    canvas.paint(|point| {
        if point.y < FAR_EDGE {
            let glow = ((point.y - 88.0) / 4.0).floor() / 8.0;
            return Some(point.blend(Colour::Black, Colour::Blue, glow));
        }
        let across = (point.x - MIDDLE) / square_width(point.y) + 0.5;
        let from_line = (across - across.round()).abs() * square_width(point.y);
        let on_line = from_line < 0.7 || ROW_EDGES.contains(&(point.y + 0.5));
        Some(if on_line {
            Colour::Black
        } else {
            Colour::Green
        })
    });
    for (row, discs) in DISCS.iter().enumerate() {
        let (top, bottom) = (ROW_EDGES[row], ROW_EDGES[row + 1]);
        // The discs keep out of the cells that hold the next line.
        let half_height = (bottom - top - 8.0) / 2.0 - 2.0;
        let y = top + 1.0 + half_height;
        let width = square_width(y + 2.0);
        for (column, disc) in discs.chars().enumerate().filter(|&(_, disc)| disc != '-') {
            let x = (MIDDLE + (column as f64 - 3.0) * width).round();
            lying_disc(
                canvas,
                Point { x, y },
                (width * 0.3, half_height),
                disc == 'O',
            );
        }
    }
}

fn lying_disc(canvas: &mut Canvas, centre: Point, radii: (f64, f64), white: bool) {
    let colour = if white { Colour::White } else { Colour::Black };
    canvas.paint(|point| {
        let lowered = |by: f64| {
            reach(
                Point {
                    y: point.y - by,
                    ..point
                },
                centre,
                radii,
            ) <= 1.0
        };
        if lowered(0.0) {
            return Some(colour);
        }
        let on_rim = (1..=3).any(|by| lowered(f64::from(by)));
        match (on_rim, white) {
            (false, _) => None,
            (true, true) => Some(point.blend(Colour::Green, colour, 0.5)),
            (true, false) if lowered(1.0) && (point.x - centre.x).abs() < radii.0 - 2.0 => {
                Some(Colour::Green)
            }
            (true, false) => Some(colour),
        }
    });
}

/// Seven moments of one flip, from black side up to white.
fn turning_disc(canvas: &mut Canvas) {
    const RADIUS: f64 = 15.0;
    let moments = [
        (28.0, 78.0, 1.0),
        (68.0, 74.0, 0.75),
        (101.0, 72.0, 0.42),
        (128.0, 71.0, 0.1),
        (155.0, 72.0, 0.42),
        (188.0, 74.0, 0.75),
        (228.0, 78.0, 1.0),
    ];
    for (x, y, openness) in moments {
        let thickness = 5.0 * (1.0_f64 - openness * openness).sqrt();
        let white = x >= MIDDLE;
        let towards = if white { 1.0 } else { -1.0 };
        let face = Point {
            x: x + towards * thickness / 2.0,
            y: y - 1.0,
        };
        let radii = (RADIUS * openness, RADIUS);
        canvas.paint(|point| {
            let inner = (radii.0 - 1.3, radii.1 - 1.3);
            if reach(point, face, radii) <= 1.0 {
                let light = Point {
                    x: face.x - radii.0 * 0.4,
                    y: face.y - RADIUS * 0.4,
                };
                let from_light = reach(point, light, radii);
                let share = match () {
                    () if openness < 0.2 || reach(point, face, inner) > 1.0 => 1.0,
                    () if white => 1.35 - from_light * 0.5,
                    () => 0.5 - from_light * 1.6,
                };
                return Some(point.blend(Colour::Black, Colour::White, share));
            }
            let behind = |step: u8| Point {
                x: face.x - towards * thickness * f64::from(step) / 5.0,
                ..face
            };
            let on_rim = (1..=5).any(|step| reach(point, behind(step), radii) <= 1.0);
            on_rim.then(|| point.blend(Colour::Black, Colour::White, 0.5))
        });
    }
}
