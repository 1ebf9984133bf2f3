//! When the ULA does what.

use crate::screen;

/// A model's clock and frame, with the usual "early" timings. Times are T-states since the
/// interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// T-states in a second. The AY's clock is half of this.
    pub second: u64,
    /// T-states from one interrupt to the next.
    pub frame: u64,
    /// T-states in a line of the picture.
    pub line: u64,
    /// How long the interrupt is held.
    pub interrupt: u64,
    /// When the beam draws the top left pixel of the paper.
    pub first_pixel: u64,
    /// When contention begins.
    pub first_contended: u64,
    /// The wait states at that moment and the next seven, which repeat across the paper.
    pub delays: [u8; 8],
    /// Whether ports and the CPU's internal cycles are contended too, and not only memory.
    pub contends_all_cycles: bool,
    /// Whether an unused port reads what the ULA is fetching, and not always 0xFF.
    pub has_floating_bus: bool,
}

impl Timing {
    /// The beam draws 8 pixels in this time.
    pub const TSTATES_PER_CELL: u64 = 4;
    const PAPER_TSTATES: u64 = screen::COLUMNS as u64 * Self::TSTATES_PER_CELL;

    pub(crate) const SPECTRUM_48: Self = Self {
        second: 3_500_000,
        frame: 312 * 224,
        line: 224,
        interrupt: 32,
        first_pixel: 14_336,
        first_contended: 14_335,
        delays: [6, 5, 4, 3, 2, 1, 0, 0],
        contends_all_cycles: true,
        has_floating_bus: true,
    };

    pub(crate) const SPECTRUM_128: Self = Self {
        second: 3_546_900,
        frame: 311 * 228,
        line: 228,
        interrupt: 36,
        first_pixel: 14_362,
        first_contended: 14_361,
        ..Self::SPECTRUM_48
    };

    pub(crate) const PLUS_3: Self = Self {
        interrupt: 32,
        first_pixel: 14_365,
        delays: [1, 0, 7, 6, 5, 4, 3, 2],
        contends_all_cycles: false,
        has_floating_bus: false,
        ..Self::SPECTRUM_128
    };

    /// A time by which contention is over for the frame.
    pub const fn contention_end(&self) -> u64 {
        self.first_contended + screen::LINES as u64 * self.line
    }

    /// The line of the paper and the time across it, counted from `start`.
    const fn on_paper(&self, start: u64, time: u64) -> Option<(usize, usize)> {
        if time < start {
            return None;
        }
        let (line, across) = ((time - start) / self.line, (time - start) % self.line);
        if line < screen::LINES as u64 && across < Self::PAPER_TSTATES {
            Some((line as usize, across as usize))
        } else {
            None
        }
    }

    /// The wait states of a contended cycle that starts at `time`.
    pub const fn contention(&self, time: u64) -> u8 {
        match self.on_paper(self.first_contended, time) {
            Some((_, across)) => self.delays[across % 8],
            None => 0,
        }
    }

    /// Which byte of the screen an unused port reads at `time`, if any. In every 8 T-states the
    /// ULA fetches the pixels and attribute of one cell, those of the next, and then rests.
    pub fn floating_bus(&self, time: u64) -> Option<usize> {
        let (line, across) = self.on_paper(self.first_pixel + 2, time)?;
        let column = across / 8 * 2 + across % 8 / 2;
        match across % 8 {
            0 | 2 if self.has_floating_bus => Some(screen::pixel_offset(column, line)),
            1 | 3 if self.has_floating_bus => Some(screen::attribute_offset(column, line)),
            _ => None,
        }
    }

    /// So many T-states as seconds.
    pub fn seconds(&self, tstates: u64) -> f64 {
        tstates as f64 / self.second as f64
    }

    /// So many seconds as T-states.
    pub fn tstates(&self, seconds: f64) -> u64 {
        (seconds * self.second as f64).round() as u64
    }
}

#[cfg(test)]
mod tests {
    use crate::Model;

    #[test]
    fn contention_starts_and_ends_as_published() {
        let delays = |model: Model, from: u64| -> [u8; 5] {
            std::array::from_fn(|step| model.timing().contention(from + step as u64))
        };
        assert_eq!(delays(Model::Spectrum48, 14_334), [0, 6, 5, 4, 3]);
        assert_eq!(delays(Model::Spectrum128, 14_360), [0, 6, 5, 4, 3]);
        assert_eq!(delays(Model::Plus3, 14_360), [0, 1, 0, 7, 6]);
        assert_eq!(delays(Model::Plus3, 14_486), [4, 3, 2, 0, 0]);
    }

    #[test]
    fn the_floating_bus_follows_the_fetches() {
        let bus = |model: Model, time| model.timing().floating_bus(time);
        let fetches = [14_363, 14_364, 14_365, 14_366, 14_368].map(|t| bus(Model::Plus2, t));
        assert_eq!(fetches, [None, Some(0), Some(6144), Some(1), None]);
        assert_eq!(bus(Model::Plus3, 14_367), None);
    }
}
