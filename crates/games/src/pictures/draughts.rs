//! Draughts' loading screen: a red king being crowned, on a board seen from close to its surface.

use super::Picture;
use super::canvas::{Canvas, Colour, Point, reach};
use super::lettering::title;

const MIDDLE: f64 = 128.0;
/// Where the board's lines would meet.
const VANISHING_Y: f64 = 60.0;
/// The edges between rows of squares, on the edges of cells.
const ROW_EDGES: [f64; 4] = [128.0, 136.0, 160.0, 192.0];
/// The width of a square at the bottom of the screen.
const NEAREST_WIDTH: f64 = 112.0;
/// The king's sides lie on the edges of cells, so that it can hide the board without a clash.
const KING_RADIUS: f64 = 32.0;

/// Draughts' loading screen.
pub fn draughts() -> Picture {
    let mut canvas = Canvas::new();
    board(&mut canvas);
    title(&mut canvas, "DRAUGHTS", 8.0, 2.14, |point| {
        match point.y as usize / 8 {
            1 => Colour::White,
            2 | 3 => Colour::Yellow,
            _ => Colour::Red,
        }
    });
    for (x, y, radius, thickness, colour) in [
        (MIDDLE, 150.0, KING_RADIUS, 24.0, Colour::Red),
        (MIDDLE, 124.0, KING_RADIUS, 24.0, Colour::Red),
        (52.0, 144.0, 19.0, 7.0, Colour::White),
        (204.0, 144.0, 19.0, 7.0, Colour::White),
        (44.0, 72.0, 24.0, 11.0, Colour::White),
        (212.0, 72.0, 24.0, 11.0, Colour::Red),
    ] {
        piece(&mut canvas, Point { x, y }, radius, thickness, colour);
    }
    crown(&mut canvas);
    canvas.to_picture()
}

fn board(canvas: &mut Canvas) {
    canvas.paint(|point| {
        if (point.x - MIDDLE).abs() < KING_RADIUS {
            return None;
        }
        let Some(row) = ROW_EDGES.iter().rposition(|&edge| edge < point.y) else {
            let glow = ((point.y - 104.0) / 4.0).floor() / 8.0;
            let clear_of_king = (((point.x - MIDDLE).abs() - KING_RADIUS) / 48.0).min(1.0);
            return Some(point.blend(Colour::Black, Colour::Blue, glow * clear_of_king));
        };
        let width = NEAREST_WIDTH * (point.y - VANISHING_Y) / (192.0 - VANISHING_Y);
        let column = ((point.x - MIDDLE).abs() / width).round() as usize;
        ((row + column) % 2 == 1).then_some(Colour::Green)
    });
}

/// A piece whose top face is centred on a point, lit from the left.
fn piece(canvas: &mut Canvas, top: Point, radius: f64, thickness: f64, colour: Colour) {
    let radii = (radius, radius * 0.36);
    canvas.paint(|point| {
        let across = (point.x - top.x) / radius;
        if across.abs() > 1.0 {
            return None;
        }
        let below_rim = point.y - top.y - radii.1 * (1.0 - across * across).sqrt();
        let out = reach(point, top, radii).sqrt();
        let groove = |at: f64| (out - at).abs() * radii.1 < 0.55;
        let light = if out <= 1.0 {
            let grooved = groove(0.72) || (radius > 20.0 && groove(0.36));
            if grooved { 0.0 } else { 1.0 }
        } else if !(0.0..thickness + 2.0).contains(&below_rim) {
            return None;
        } else if !(1.2..thickness).contains(&below_rim) {
            0.0
        } else {
            1.1 - (across + 0.45) * (across + 0.45) * 0.5
        };
        Some(point.blend(Colour::Black, colour, light))
    });
}

/// A crown of five points, coming down on the king.
fn crown(canvas: &mut Canvas) {
    const BASE: f64 = 103.0;
    const SPACING: f64 = 16.0;
    canvas.paint(|point| {
        // It flares upwards, and its rim sags towards the viewer.
        let x = (point.x - MIDDLE) / (0.78 + (BASE - point.y) / 150.0);
        let up = BASE - point.y - x * x / 200.0;
        let spike = (x / SPACING).round().clamp(-2.0, 2.0) * SPACING;
        let tip = 44.0 - spike * spike / 110.0;
        let here = Point { x, y: up };
        let near =
            |x: f64, y: f64, radius: f64| reach(here, Point { x, y }, (radius, radius)) <= 1.0;
        let in_body = x.abs() <= 2.0 * SPACING + 1.0
            && (0.0..tip - (x - spike).abs() * (tip - 19.0) / (SPACING / 2.0)).contains(&up);
        if !in_body && !near(spike, tip, 3.3) {
            return None;
        }
        let jewel = spike.abs() < 2.0 * SPACING && (x - spike).abs() + (up - 7.0).abs() < 3.6;
        let carved = jewel || (12.0..13.3).contains(&up);
        let light = if carved {
            0.0
        } else {
            1.2 - (x + 8.0) * (x + 8.0) / 3200.0
        };
        Some(point.blend(Colour::Black, Colour::Yellow, light))
    });
}
