//! Noticing that a file has been written again.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

pub const INTERVAL: Duration = Duration::from_millis(100);

/// A file's time and size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch<'a> {
    path: &'a Path,
    looked: Instant,
    seen: Stamp,
    loaded: Stamp,
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl<'a> Watch<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self {
            path,
            looked: Instant::now(),
            seen: None,
            loaded: stamp(path),
        }
    }

    /// Whether there is a new version. It must look the same twice, or it may be half written.
    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < INTERVAL {
            return false;
        }
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamp(self.path));
        let is_new = self.seen.is_some() && self.seen == before && self.seen != self.loaded;
        if is_new {
            self.loaded = self.seen;
        }
        is_new
    }
}
