//! Ctrl-C, and the system's other requests to stop. They end the program at once, except during
//! work that must be left tidy.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag, low_level};

/// Not SIGHUP, since handling that would undo `nohup`.
const SIGNALS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

struct Handlers {
    /// Whether a signal ends the program at once.
    is_fatal: Arc<AtomicBool>,
    /// The signal that came, or 0.
    received: Arc<AtomicUsize>,
    /// How many pieces of work are holding signals back.
    holders: Mutex<usize>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let (is_fatal, received) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in SIGNALS {
        flag::register_conditional_default(signal, is_fatal.clone())
            .and_then(|_| flag::register_usize(signal, Arc::clone(&received), signal as usize))
            .expect("these signals can be handled");
    }
    Handlers {
        is_fatal,
        received,
        holders: Mutex::new(0),
    }
});

/// Does some work to its end. A signal that comes meanwhile ends the program afterwards.
/// Long work polls [`requested`], and cuts itself short.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let hold = |change: isize| {
        let mut holders = (HANDLERS.holders.lock()).unwrap_or_else(PoisonError::into_inner);
        *holders = holders.saturating_add_signed(change);
        HANDLERS.is_fatal.store(*holders == 0, SeqCst);
        *holders
    };
    hold(1);
    let outcome = work();
    if hold(-1) == 0 && requested() {
        let _ = low_level::emulate_default_handler(HANDLERS.received.load(SeqCst) as i32);
    }
    outcome
}

/// Whether a signal is waiting for [`deferred`] work to end.
pub fn requested() -> bool {
    HANDLERS.received.load(SeqCst) != 0
}
