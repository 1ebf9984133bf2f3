//! The picture as the television's beam draws it, so that border stripes and multicolour show.
//!
//! The CPU does not draw. It notes each write to the screen in a [`WriteLog`], and from time to
//! time the [`Beam`] catches up: it replays the writes on its own copy of the screen, drawing the
//! cells that were passed before each.

use zxkit_zx_model::{Timing, screen};

use crate::screen::{Cells, Screen};

const LOG_ENTRIES: usize = 1024;
/// How long the CPU may run before the beam catches up. No code writes more than once in four
/// T-states, so the log cannot overflow.
pub(crate) const LONGEST_RUN: u64 = 4 * LOG_ENTRIES as u64 - 64;

#[derive(Clone, Copy, Default)]
struct Write {
    /// T-states into the frame.
    time: u32,
    offset: u16,
    value: u8,
}

#[derive(Clone)]
pub(super) struct WriteLog {
    /// The size of the screen, or 0 while the beam is not followed.
    pub watched_bytes: usize,
    count: usize,
    writes: [Write; LOG_ENTRIES],
}

impl WriteLog {
    pub fn new(watched_bytes: usize) -> Self {
        Self {
            watched_bytes,
            count: 0,
            writes: [Write::default(); LOG_ENTRIES],
        }
    }

    #[inline(always)]
    pub fn push(&mut self, time: u64, offset: usize, value: u8) {
        self.writes[self.count % LOG_ENTRIES] = Write {
            time: time as u32,
            offset: offset as u16,
            value,
        };
        self.count += 1;
    }
}

#[derive(Clone)]
pub(super) struct Beam {
    timing: &'static Timing,
    /// Screen memory as it was when the beam was where it has drawn to.
    shown: [u8; screen::BYTES],
    drawn_cells: usize,
    drawing: Box<Cells>,
    pub finished: Box<Cells>,
    pub frames_finished: u64,
}

impl Beam {
    pub fn new(timing: &'static Timing, bytes: &[u8], current: Cells) -> Self {
        let mut beam = Self {
            timing,
            shown: [0; screen::BYTES],
            drawn_cells: 0,
            drawing: Box::new(current.clone()),
            finished: Box::new(current),
            frames_finished: 0,
        };
        beam.show(bytes);
        beam
    }

    /// Draws the cells that the beam has passed by `time`, and empties the log.
    pub fn catch_up(&mut self, log: &mut WriteLog, border: u8, time: u64) {
        for write in log.writes.iter().take(std::mem::take(&mut log.count)) {
            self.draw(border, write.time.into());
            self.shown[usize::from(write.offset)] = write.value;
        }
        self.draw(border, time);
    }

    /// Shows another screen from here on.
    pub fn show(&mut self, bytes: &[u8]) {
        self.shown.copy_from_slice(bytes);
    }

    /// Finishes the frame that has this number.
    pub fn fly_back(&mut self, frame: u64) {
        self.drawing.frame = frame;
        std::mem::swap(&mut self.drawing, &mut self.finished);
        self.drawn_cells = 0;
        self.frames_finished += 1;
    }

    fn draw(&mut self, border: u8, time: u64) {
        let line = self.timing.line;
        let top_left = self.timing.first_pixel
            - Screen::BORDER_HEIGHT as u64 * line
            - Screen::BORDER_WIDTH as u64 / 8 * Timing::TSTATES_PER_CELL;
        let time = time.saturating_sub(top_left);
        let across = ((time % line / Timing::TSTATES_PER_CELL) as usize).min(Cells::COLUMNS);
        let passed = ((time / line) as usize * Cells::COLUMNS + across).min(Cells::COUNT);
        if passed > self.drawn_cells {
            self.drawing
                .draw(self.drawn_cells..passed, &self.shown, border);
            self.drawn_cells = passed;
        }
    }
}
