//! The tape deck, and whoever works its buttons.
//!
//! The tape starts when a program listens for it, and stops a second and a half after it ceases
//! to. Once a frame the machine tells the deck how often the tape's port has been read. If that
//! could be a loader, the deck asks for a trial, and is told whether the program is listening.

use zxkit_zx_tape::{Playback, Signal, TSTATES_PER_SECOND};

/// Fewer port reads in a frame than any loader makes, and more than an interrupt's key scan.
const BUSY_READS: u64 = 100;
/// How often to ask whether a program is still listening to a playing tape.
const CHECK_FRAMES: u32 = 10;
/// The motor stops when nobody has listened for this long. The ROM looks away for one second.
const PATIENCE_FRAMES: u32 = 75;
/// A tape left standing for longer is taken to hold later levels, not the rest of this load.
const LONGEST_GAP: u64 = 10 * TSTATES_PER_SECOND as u64;
/// How long the signal stays turned over when the tape stops or ends.
const RUN_OUT_TSTATES: u64 = TSTATES_PER_SECOND as u64 / 1000;

#[derive(Clone, Default)]
pub(crate) struct Deck {
    /// ROM-speed blocks load and save by their pulses, and not at once.
    pub real_time: bool,
    playback: Option<Playback>,
    high: bool,
    /// When the present pulse ends, while the motor runs.
    next_edge: Option<u64>,
    /// What is left of the present pulse, while it does not.
    rest_of_pulse: u64,
    /// The motor stops at the next edge.
    running_out: bool,
    /// When the tape went in, or last moved.
    last_moved: u64,
    /// PLAY was pressed by hand, so only the tape can stop it.
    latched: bool,
    reads_before_frame: u64,
    unheard_frames: u32,
}

impl Deck {
    /// A deck whose signal stays at one level for ever.
    pub fn stuck(high: bool) -> Self {
        Self {
            high,
            next_edge: Some(u64::MAX),
            ..Self::default()
        }
    }

    pub fn insert(&mut self, playback: Option<Playback>, clock: u64) {
        *self = Self {
            playback,
            last_moved: clock,
            real_time: self.real_time,
            reads_before_frame: self.reads_before_frame,
            ..Self::default()
        };
    }

    pub fn is_playing(&self) -> bool {
        self.next_edge.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.playback.is_none()
    }

    pub fn block_index(&self) -> Option<usize> {
        self.playback.as_ref()?.block_index()
    }

    /// Whether the tape is moving, or has more on it and has moved lately.
    pub fn is_loading(&self, clock: u64) -> bool {
        self.is_playing() || clock - self.last_moved < LONGEST_GAP && !self.is_at_end()
    }

    fn has_more(&self) -> bool {
        (self.playback.as_ref()).is_some_and(|tape| !tape.is_finished())
    }

    /// Whether nothing is left but, at most, the pause after the last block.
    fn is_at_end(&self) -> bool {
        const SIGNALS_IN_A_PAUSE: usize = 4;
        (self.playback.clone()).is_none_or(|mut rest| rest.nth(SIGNALS_IN_A_PAUSE).is_none())
    }

    /// Plays for a program that is listening.
    pub fn play(&mut self, clock: u64) {
        self.unheard_frames = 0;
        if !self.is_playing() && self.has_more() {
            self.next_edge = Some(clock + self.rest_of_pulse);
        }
    }

    /// Plays whether or not a program is listening.
    pub fn press_play(&mut self, clock: u64) {
        self.latched = true;
        self.play(clock);
    }

    /// Ends a frame, given all the port's reads so far. Says whether a trial is wanted: if that
    /// finds the program listening, call [`Self::play`].
    pub fn end_frame(&mut self, reads: u64, clock: u64) -> bool {
        let busy = reads - std::mem::replace(&mut self.reads_before_frame, reads) >= BUSY_READS;
        if self.level(clock).is_none() {
            self.latched = false;
            return busy && self.has_more();
        }
        if self.latched {
            return false;
        }
        self.unheard_frames += 1;
        if self.unheard_frames >= PATIENCE_FRAMES
            && let Some(edge) = self.next_edge.take()
        {
            self.rest_of_pulse = edge - clock;
        }
        busy && self.unheard_frames >= CHECK_FRAMES
    }

    /// The signal at `clock`, which must never go back, or `None` if the motor is off.
    pub fn level(&mut self, clock: u64) -> Option<bool> {
        loop {
            let edge = self.next_edge?;
            self.last_moved = clock;
            if clock < edge {
                return Some(self.high);
            }
            if self.running_out {
                self.come_to_rest();
            } else if let Some(Signal::Pulse { high, tstates }) = self.next_signal() {
                self.high = high;
                self.next_edge = Some(edge + u64::from(tstates));
            } else {
                // If no pause follows a block, its last pulse still needs an edge to end it.
                (self.high, self.running_out) = (!self.high, true);
                self.next_edge = Some(edge + RUN_OUT_TSTATES);
            }
        }
    }

    fn next_signal(&mut self) -> Option<Signal> {
        self.playback.as_mut()?.next()
    }

    fn come_to_rest(&mut self) {
        (self.next_edge, self.rest_of_pulse, self.running_out) = (None, 0, false);
    }

    /// Winds over a block that `take` gets from the tape, if it gets one.
    pub fn take_block(
        &mut self,
        clock: u64,
        take: impl FnOnce(&mut Playback) -> Option<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        self.level(clock);
        let block = take(self.playback.as_mut()?)?;
        self.come_to_rest();
        self.last_moved = clock;
        Some(block)
    }
}
