//! The picture in the window: drawing it, and finding the pixel under the pointer.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, Surface};
use winit::dpi::PhysicalPosition;
use winit::window::Window;
use zxkit_spectrum::Screen;

pub type Drawn<T> = Result<T, Box<dyn std::error::Error>>;

enum Canvas {
    Surface(Surface<Rc<Window>, Rc<Window>>),
    #[cfg(not(any(target_os = "macos", windows)))]
    X11(Box<crate::x11::Canvas>),
}

impl Canvas {
    fn new(window: &Rc<Window>) -> Drawn<Self> {
        #[cfg(not(any(target_os = "macos", windows)))]
        if let Some(id) = crate::x11::id_of(window) {
            return Ok(Self::X11(crate::x11::Canvas::new(id)?.into()));
        }
        let context = Context::new(window.clone())?;
        Ok(Self::Surface(Surface::new(&context, window.clone())?))
    }
}

pub struct Picture {
    canvas: Canvas,
    window: Rc<Window>,
}

impl Picture {
    pub fn new(window: Window) -> Drawn<Self> {
        let window = Rc::new(window);
        let canvas = Canvas::new(&window)?;
        Ok(Self { canvas, window })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn draw(&mut self, screen: &Screen) -> Drawn<()> {
        let size = self.window.inner_size();
        // A minimised window has no size.
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        match &mut self.canvas {
            Canvas::Surface(surface) => {
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                screen.fill(&mut buffer, size.width as usize);
                Ok(buffer.present()?)
            }
            #[cfg(not(any(target_os = "macos", windows)))]
            Canvas::X11(canvas) => {
                canvas.draw(screen, size.width.try_into()?, size.height.try_into()?)
            }
        }
    }

    /// The pixel of the Spectrum's picture that is drawn at a place in the window.
    pub fn pixel_at(&self, place: PhysicalPosition<f64>) -> (usize, usize) {
        let size = self.window().inner_size();
        pixel_at(
            (place.x as usize, place.y as usize),
            (size.width as usize, size.height as usize),
        )
    }
}

/// Undoes the scaling and centring of [`Screen::fill`].
fn pixel_at((x, y): (usize, usize), (width, height): (usize, usize)) -> (usize, usize) {
    let scale = (width / Screen::WIDTH).min(height / Screen::HEIGHT).max(1);
    let along = |at: usize, room: usize, size: usize| {
        ((at + size * scale / 2).saturating_sub(room / 2) / scale).min(size - 1)
    };
    (
        along(x, width, Screen::WIDTH),
        along(y, height, Screen::HEIGHT),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_finds_the_pixel_that_is_drawn_under_it() {
        let mut bytes = [0; Screen::BYTES];
        bytes[0] = 0x80;
        bytes[0x1800] = 7;
        let screen = Screen::from_scr(&bytes, 0);
        for size @ (width, height) in [(320, 240), (1001, 733), (290, 900)] {
            let mut drawn = vec![0; width * height];
            screen.fill(&mut drawn, width);
            for (at, colour) in drawn.into_iter().enumerate() {
                let pixel = pixel_at((at % width, at / width), size);
                let is_corner = pixel == (Screen::BORDER_WIDTH, Screen::BORDER_HEIGHT);
                assert_eq!(colour != 0, is_corner);
            }
        }
    }
}
