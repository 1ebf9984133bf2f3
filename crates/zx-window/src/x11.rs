//! Drawing in a window of X11.
//!
//! `softbuffer` can do this, but it then loads Xlib before `main`, whatever the command is. That
//! would be a fifth of the time of a usual `zxkit asm`.

use std::borrow::Cow;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, ScanlinePad};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux};
use x11rb::rust_connection::RustConnection;
use zxkit_spectrum::Screen;

use crate::picture::Drawn;

const OPAQUE: u32 = 0xFF00_0000;

/// The server keeps the picture in a pixmap, so that only the rows that change need be sent.
pub struct Canvas {
    server: RustConnection,
    window: u32,
    depth: u8,
    context: u32,
    pixmap: u32,
    /// Of the pixmap, once there is one.
    size: Option<(u16, u16)>,
    /// What the pixmap holds.
    sent: Vec<u32>,
    next: Vec<u32>,
}

/// `None` if the window is not one of X11.
pub fn id_of(window: &Window) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => Some(handle.window as u32),
        _ => None,
    }
}

impl Canvas {
    pub fn new(window: u32) -> Drawn<Self> {
        let (server, _) = x11rb::connect(None)?;
        let depth = server.get_geometry(window)?.reply()?.depth;
        if !matches!(depth, 24 | 32) {
            return Err(format!("the display has {depth} bits a pixel, and not 24 or 32").into());
        }
        let (context, pixmap) = (server.generate_id()?, server.generate_id()?);
        server.create_gc(context, window, &CreateGCAux::new().graphics_exposures(0))?;
        Ok(Self {
            server,
            window,
            depth,
            context,
            pixmap,
            size: None,
            sent: Vec::new(),
            next: Vec::new(),
        })
    }

    pub fn draw(&mut self, screen: &Screen, width: u16, height: u16) -> Drawn<()> {
        let (server, stride) = (&self.server, usize::from(width));
        if self.size != Some((width, height)) {
            if self.size.replace((width, height)).is_some() {
                server.free_pixmap(self.pixmap)?;
            }
            server.create_pixmap(self.depth, self.pixmap, self.window, width, height)?;
            self.sent.clear();
        }
        self.next.resize(stride * usize::from(height), 0);
        screen.fill(&mut self.next, stride);
        let is_new = |row: &u16| {
            let pixels = usize::from(*row) * stride..usize::from(*row + 1) * stride;
            self.sent.get(pixels.clone()) != Some(&self.next[pixels])
        };
        if let Some((first, last)) = (0..height).find(is_new).zip((0..height).rfind(is_new)) {
            let rows = &self.next[usize::from(first) * stride..usize::from(last + 1) * stride];
            let bytes: Vec<_> = rows.iter().map(|it| (it | OPAQUE).to_le_bytes()).collect();
            let image = Image::new(
                width,
                last + 1 - first,
                ScanlinePad::Pad32,
                self.depth,
                BitsPerPixel::B32,
                ImageOrder::LsbFirst,
                Cow::Borrowed(bytes.as_flattened()),
            )?;
            image.put(server, self.pixmap, self.context, 0, first.try_into()?)?;
        }
        std::mem::swap(&mut self.sent, &mut self.next);
        // Waiting for this keeps a slow display from falling behind.
        let (from, to) = (self.pixmap, self.window);
        let copy = server.copy_area(from, to, self.context, 0, 0, 0, 0, width, height)?;
        // It fails if the window has just been closed, and `winit` reports that.
        let _ = copy.check();
        Ok(())
    }
}
