//! The window in which a program that is being debugged is seen and played.

use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use zxkit_spectrum::Screen;
use zxkit_zx_dap::{Launch, Window};
use zxkit_zx_player::{Event, Keys};
use zxkit_zx_window::Remote;
use zxkit_zx_workbench::debugger::Held;

/// Small, so as to fit beside the editor.
const SCALE: usize = 2;
/// After a longer hold-up, such as a stop, the lost time is not made up.
const LONGEST_LAG: Duration = Duration::from_millis(100);

/// Asks the main thread for a window.
pub struct Order {
    title: String,
    reply: Sender<Result<Remote, String>>,
}

impl Order {
    /// Returns when the window's [`Remote`] has been dropped.
    pub fn fulfil(self) {
        let reply = &self.reply;
        if let Err(error) =
            zxkit_zx_window::run(&self.title, SCALE, |remote| _ = reply.send(Ok(remote)))
        {
            _ = reply.send(Err(error.to_string()));
        }
    }
}

pub fn open(orders: &Sender<Order>, arguments: &Launch) -> Result<Box<dyn Window>, String> {
    let name = arguments
        .program
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let (reply, replies) = channel();
    _ = orders.send(Order {
        title: format!("{name} - zxkit debugger"),
        reply,
    });
    let remote = replies.recv().map_err(|_| "the window closed at once")??;
    Ok(Box::new(Open {
        remote,
        keys: Keys::new(arguments.kempston),
        is_closed: false,
        due: Instant::now(),
    }))
}

struct Open {
    remote: Remote,
    keys: Keys,
    is_closed: bool,
    due: Instant,
}

impl Open {
    fn take_events(&mut self) {
        let events = self.remote.events();
        self.is_closed |= events.contains(&Event::Closed);
        self.keys.receive(&events);
    }
}

impl Window for Open {
    fn show(&mut self, screen: &Screen) {
        self.remote.show(screen);
    }

    fn held(&mut self) -> Held {
        self.take_events();
        let input = self.keys.next_frame();
        Held {
            keys: input.keys,
            joystick: input.joystick,
        }
    }

    fn keep_pace(&mut self, frame: Duration) {
        let now = Instant::now();
        if now > self.due + LONGEST_LAG {
            self.due = now;
        }
        self.due += frame;
        std::thread::sleep(self.due.saturating_duration_since(now));
    }

    fn is_closed(&mut self) -> bool {
        self.take_events();
        self.is_closed
    }
}
