//! The picture as the television's beam draws it, so that loading stripes and flicker show.

use crate::screen::Screen;
use crate::timing::{FIRST_PIXEL, TSTATES_PER_FRAME, TSTATES_PER_LINE};

const TSTATES_PER_CELL: usize = 4;
/// When the beam is at the top left of the border that [`Screen`] shows.
const FIRST_CELL: usize = FIRST_PIXEL
    - Screen::BORDER_HEIGHT * TSTATES_PER_LINE
    - Screen::BORDER_WIDTH / 8 * TSTATES_PER_CELL;

#[derive(Clone)]
pub(crate) struct Beam {
    drawing: Screen,
    drawn_cells: usize,
    pub finished: Screen,
}

impl Beam {
    pub fn new(current: Screen) -> Self {
        Self {
            drawing: current.clone(),
            drawn_cells: 0,
            finished: current,
        }
    }

    /// Draws the cells that the beam has passed by `clock`.
    pub fn draw(&mut self, bytes: &[u8], border: u8, frame_start: u64, clock: u64) {
        let time = ((clock - frame_start) as usize).saturating_sub(FIRST_CELL);
        let across = (time % TSTATES_PER_LINE / TSTATES_PER_CELL).min(Screen::COLUMNS);
        let passed = (time / TSTATES_PER_LINE * Screen::COLUMNS + across).min(Screen::CELLS);
        let frame = frame_start / TSTATES_PER_FRAME;
        self.drawing
            .draw(self.drawn_cells..passed, bytes, border, frame);
        self.drawn_cells = self.drawn_cells.max(passed);
    }

    pub fn fly_back(&mut self) {
        std::mem::swap(&mut self.drawing, &mut self.finished);
        self.drawn_cells = 0;
    }
}
