//! The window. macOS wants it on the main thread, so the Spectrum runs on another.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{ElementState, KeyEvent, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, PhysicalKey};
use winit::window::{CursorIcon, Window, WindowId};
use zxkit_spectrum::Screen;
use zxkit_zx_player::Event;

use crate::picture::Picture;

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on (DISPLAY is not set)")]
    NoDisplay,
    #[error("a window needs the library {0}, which is not installed")]
    NoLibrary(&'static str),
    #[error("cannot open a window: {0}")]
    Open(String),
    #[error("cannot draw in the window: {0}")]
    Draw(String),
}

enum Message {
    NewScreen,
    HandCursor(bool),
    Close,
}

/// The newest picture. Those that a slow display has no time for are never drawn.
#[derive(Clone, Default)]
struct Newest(Arc<Mutex<Option<Screen>>>);

impl Newest {
    fn lock(&self) -> MutexGuard<'_, Option<Screen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The window, as another thread sees it. Dropping this closes the window.
pub struct Remote {
    messages: EventLoopProxy<Message>,
    events: Receiver<Event>,
    newest: Newest,
}

impl Remote {
    /// Shows a picture.
    pub fn show(&self, screen: &Screen) {
        let mut newest = self.newest.lock();
        if newest.as_ref() != Some(screen) {
            *newest = Some(screen.clone());
            self.send(Message::NewScreen);
        }
    }

    /// Shows the pointer as a hand, or as an arrow.
    pub fn set_hand_cursor(&self, hand: bool) {
        self.send(Message::HandCursor(hand));
    }

    /// What has happened since this was last called. It does not wait.
    pub fn events(&self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    fn send(&self, message: Message) {
        // This fails only when the window has gone, which `Event::Closed` has reported.
        let _ = self.messages.send_event(message);
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.send(Message::Close);
    }
}

/// Opens a window, each pixel `scale` wide, and does `work` on another thread. The work should
/// end, or at least drop its [`Remote`], after [`Event::Closed`].
///
/// Only the main thread may call this, and only once.
pub fn run<T: Send>(
    title: &str,
    scale: usize,
    work: impl FnOnce(Remote) -> T + Send,
) -> Result<T, WindowError> {
    #[cfg(not(any(target_os = "macos", windows)))]
    crate::unix::check_display()?;
    let event_loop = EventLoop::with_user_event().build().map_err(cannot_open)?;
    let (sender, events) = channel();
    let mut app = App {
        title,
        scale,
        picture: None,
        newest: Newest::default(),
        events: sender,
        pointer: PhysicalPosition::default(),
        failure: None,
    };
    let remote = Remote {
        messages: event_loop.create_proxy(),
        events,
        newest: app.newest.clone(),
    };
    thread::scope(|scope| {
        let worker = scope.spawn(|| work(remote));
        let ended = event_loop.run_app(&mut app).map_err(cannot_open);
        app.picture = None;
        app.report(Event::Closed);
        let result = worker.join();
        let result = result.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        app.failure.take().map_or(ended, Err).map(|()| result)
    })
}

/// `winit` starts its messages with "os error at FILE:LINE: ", a place in its own source.
fn cannot_open(error: impl ToString) -> WindowError {
    let text = error.to_string();
    let located = text.strip_prefix("os error at ");
    let cause = located.and_then(|rest| rest.split_once(": "));
    WindowError::Open(cause.map_or(&*text, |(_, cause)| cause).into())
}

struct App<'a> {
    title: &'a str,
    scale: usize,
    picture: Option<Picture>,
    newest: Newest,
    events: Sender<Event>,
    pointer: PhysicalPosition<f64>,
    failure: Option<WindowError>,
}

impl App<'_> {
    fn report(&self, event: Event) {
        let _ = self.events.send(event);
    }

    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Picture, WindowError> {
        let size = |pixels: usize| (pixels * self.scale) as u32;
        let attributes = Window::default_attributes()
            .with_title(self.title)
            .with_inner_size(LogicalSize::new(size(Screen::WIDTH), size(Screen::HEIGHT)));
        // The left Option key is CAPS SHIFT, so it must not change what other keys type.
        #[cfg(target_os = "macos")]
        let attributes = {
            use winit::platform::macos::{OptionAsAlt, WindowAttributesExtMacOS};
            attributes.with_option_as_alt(OptionAsAlt::OnlyLeft)
        };
        let window = event_loop.create_window(attributes).map_err(cannot_open)?;
        #[cfg(not(any(target_os = "macos", windows)))]
        crate::unix::take_unmanaged_focus(&window);
        Picture::new(window).map_err(cannot_open)
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.open(event_loop) {
            Ok(picture) => self.picture = Some(picture),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match (message, self.picture.as_ref().map(Picture::window)) {
            (Message::Close, _) => event_loop.exit(),
            (Message::NewScreen, Some(window)) => window.request_redraw(),
            (Message::HandCursor(true), Some(window)) => window.set_cursor(CursorIcon::Pointer),
            (Message::HandCursor(false), Some(window)) => window.set_cursor(CursorIcon::Default),
            (_, None) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(picture) = &mut self.picture else {
            return;
        };
        let click = |(x, y)| Event::Click { x, y };
        let event = match event {
            WindowEvent::RedrawRequested => {
                let newest = self.newest.lock().clone();
                let screen = newest.unwrap_or_else(|| Screen::from_scr(&[0; Screen::BYTES], 0));
                if let Err(error) = picture.draw(&screen) {
                    self.fail(event_loop, WindowError::Draw(error.to_string()));
                }
                return;
            }
            // A synthetic press is of a key that was down already, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => key_event(&event),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = position;
                let (x, y) = picture.pixel_at(position);
                Event::Hover { x, y }
            }
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => click(picture.pixel_at(self.pointer)),
            WindowEvent::Touch(touch) if touch.phase == TouchPhase::Ended => {
                click(picture.pixel_at(touch.location))
            }
            WindowEvent::Focused(false) => Event::FocusLost,
            WindowEvent::CloseRequested => Event::Closed,
            WindowEvent::Destroyed => return event_loop.exit(),
            _ => return,
        };
        self.report(event);
    }
}

/// `winit` names its keys as the W3C does, so their `Debug` forms are the names that we want.
fn key_event(event: &KeyEvent) -> Event {
    let code = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(number) => format!("{number:?}"),
    };
    if !event.state.is_pressed() {
        return Event::KeyUp { code };
    }
    // The text differs from the key's own meaning after a dead key: ^ and then Space types ^.
    let text = event.text.as_deref();
    let text = text.filter(|text| !text.contains(char::is_control));
    let key = match (text, &event.logical_key) {
        (Some(text), _) => text.into(),
        (None, Key::Character(text)) => text.to_string(),
        (None, Key::Named(name)) => format!("{name:?}"),
        (None, Key::Dead(_) | Key::Unidentified(_)) => "Unidentified".into(),
    };
    Event::KeyDown { code, key }
}
