//! The tape recorder.

use zxkit_zx_tape::{Playback, Signal};

#[derive(Clone, Default)]
pub(crate) struct Deck {
    playback: Option<Playback>,
    high: bool,
    /// When the present pulse ends, while the motor runs.
    next_edge: Option<u64>,
    /// What is left of the present pulse, while it does not.
    rest_of_pulse: u64,
    /// When the tape went in, or last moved.
    pub last_moved: u64,
}

impl Deck {
    pub fn holding(playback: Playback, clock: u64) -> Self {
        Self {
            last_moved: clock,
            playback: Some(playback),
            ..Self::default()
        }
    }

    /// A deck whose signal stays at one level for ever.
    pub fn stuck(high: bool) -> Self {
        Self {
            high,
            next_edge: Some(u64::MAX),
            ..Self::default()
        }
    }

    pub fn is_playing(&self) -> bool {
        self.next_edge.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.playback.is_none()
    }

    /// Whether there is any more to play.
    pub fn has_more(&self) -> bool {
        self.playback
            .as_ref()
            .is_some_and(|tape| !tape.is_finished())
    }

    /// Whether nothing is left but, at most, the pause after the last block.
    pub fn is_at_end(&self) -> bool {
        const SIGNALS_IN_A_PAUSE: usize = 4;
        (self.playback.clone()).is_none_or(|mut rest| rest.nth(SIGNALS_IN_A_PAUSE).is_none())
    }

    pub fn play(&mut self, clock: u64) {
        if !self.is_playing() && self.has_more() {
            self.next_edge = Some(clock + self.rest_of_pulse);
        }
    }

    pub fn stop(&mut self, clock: u64) {
        self.level(clock);
        if let Some(edge) = self.next_edge.take() {
            self.rest_of_pulse = edge - clock;
        }
    }

    /// The signal at `clock`, which must never go back, or `None` if the motor is off.
    pub fn level(&mut self, clock: u64) -> Option<bool> {
        loop {
            let edge = self.next_edge?;
            self.last_moved = clock;
            if clock < edge {
                return Some(self.high);
            }
            match self.playback.as_mut().and_then(Iterator::next) {
                Some(Signal::Pulse { high, tstates }) => {
                    self.high = high;
                    self.next_edge = Some(edge + u64::from(tstates));
                }
                _ => (self.next_edge, self.rest_of_pulse) = (None, 0),
            }
        }
    }

    /// Winds over the next block and gives its bytes, if it is one that the ROM could load.
    pub fn take_rom_block(&mut self, clock: u64) -> Option<Vec<u8>> {
        self.level(clock);
        let block = self.playback.as_mut()?.take_rom_block()?;
        (self.next_edge, self.rest_of_pulse) = (None, 0);
        self.last_moved = clock;
        Some(block)
    }
}
