//! The window: the picture goes out, and key events come in.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use minifb::{InputCallback, Key, ScaleMode, WindowOptions};
use zxkit_spectrum::Screen;

use super::keys::Event;

/// However far behind the emulation is, the window is brought up to date this often.
const STALE: Duration = Duration::from_millis(100);
const WITHOUT_WINDOW: &str = "`zxkit run FILE --screenshot FILE.png` works without one";

pub struct Window {
    window: minifb::Window,
    events: Receiver<Event>,
    focused: bool,
    pixels: Vec<u32>,
    shown: Option<(Screen, (usize, usize))>,
    updated: Instant,
    drawn: Instant,
}

struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Event::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(if down {
            Event::Down(key)
        } else {
            Event::Up(key)
        });
    }
}

impl Window {
    pub fn open(title: &str, scale: usize) -> Result<Self> {
        let uses_x11 = cfg!(all(unix, not(target_os = "macos")));
        let display = std::env::var("DISPLAY").unwrap_or_default();
        if uses_x11 && display.is_empty() {
            bail!("there is no display to open a window on (DISPLAY is not set)\n{WITHOUT_WINDOW}");
        }
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let (width, height) = (Screen::WIDTH * scale, Screen::HEIGHT * scale);
        let mut window = minifb::Window::new(title, width, height, options).map_err(|error| {
            anyhow!("cannot open a window on display {display}: {error:?}\n{WITHOUT_WINDOW}")
        })?;
        window.set_target_fps(0);
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Ok(Self {
            window,
            events,
            focused: false,
            pixels: Vec::new(),
            shown: None,
            updated: Instant::now(),
            drawn: Instant::now(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn is_stale(&self) -> bool {
        self.updated.elapsed() > STALE
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let mut events: Vec<Event> = self.events.try_iter().collect();
        let focused = self.window.is_active();
        if std::mem::replace(&mut self.focused, focused) && !focused {
            events.push(Event::FocusLost);
        }
        events
    }

    pub fn show(&mut self, screen: &Screen) -> Result<()> {
        self.updated = Instant::now();
        let (width, height) = self.window.get_size();
        let same = self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.0 == *screen && shown.1 == (width, height));
        // An unchanged picture is still sent now and then, in case the window was covered.
        if width * height == 0 || same && self.drawn.elapsed() < STALE {
            self.window.update();
            return Ok(());
        }
        if !same {
            self.pixels.resize(width * height, 0);
            screen.fill(&mut self.pixels, width);
            self.shown = Some((screen.clone(), (width, height)));
        }
        self.drawn = self.updated;
        let sent = self.window.update_with_buffer(&self.pixels, width, height);
        sent.context("cannot draw in the window")
    }
}
