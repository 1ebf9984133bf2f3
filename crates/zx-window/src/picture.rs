//! The picture in the window: drawing it, and finding the pixel under the pointer.

use std::num::NonZeroU32;
use std::rc::Rc;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::PhysicalPosition;
use winit::window::Window;
use zxkit_spectrum::Screen;

pub struct Picture {
    surface: Surface<Rc<Window>, Rc<Window>>,
}

impl Picture {
    pub fn new(window: Window) -> Result<Self, SoftBufferError> {
        let window = Rc::new(window);
        let surface = Surface::new(&Context::new(window.clone())?, window)?;
        Ok(Self { surface })
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    pub fn draw(&mut self, screen: &Screen) -> Result<(), SoftBufferError> {
        let size = self.window().inner_size();
        // A minimised window has no size.
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        screen.fill(&mut buffer, size.width as usize);
        buffer.present()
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
