//! Samples on their way to the device.
//!
//! The emulator and the device go at the same speed, so a backlog never drains by itself. It would
//! keep the sound late for good, and so it is dropped.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What is held in hand against a late frame.
const RESERVE_MILLISECONDS: usize = 40;
/// More than this is cut back at once.
const MOST_MILLISECONDS: usize = 250;
/// Samples that lay unused for this long were a backlog, and not a burst.
const PATIENCE_MILLISECONDS: usize = 500;

#[derive(Default)]
pub struct Queue(Mutex<State>);

#[derive(Default)]
struct State {
    samples: VecDeque<i16>,
    reserve: usize,
    /// Whether the reserve has been built since the queue last ran dry.
    flowing: bool,
    /// How many samples have come since the backlog was last judged.
    pushed: usize,
    /// The shortest that the queue has been in that time.
    shortest: usize,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, samples: &[i16], rate: u32) {
        let count = |milliseconds: usize| rate as usize * milliseconds / 1000;
        let state = &mut *self.lock();
        state.reserve = count(RESERVE_MILLISECONDS);
        state.samples.extend(samples);
        state.pushed += samples.len();
        let unused = if state.samples.len() > count(MOST_MILLISECONDS) {
            state.samples.len()
        } else if state.pushed >= count(PATIENCE_MILLISECONDS) {
            state.shortest.min(state.samples.len())
        } else {
            return;
        };
        // Each cut is a click, so a small excess is left to grow first.
        if unused > state.reserve * 3 / 2 {
            state.samples.drain(..unused - state.reserve);
        }
        (state.pushed, state.shortest) = (0, state.samples.len());
    }

    /// Fills `buffer`, or as much of it as it can, and gives the number of samples. Once the queue
    /// has run dry it gives none until it has a reserve again, as one gap is better than many.
    pub fn take(&self, buffer: &mut [i16]) -> usize {
        let state = &mut *self.lock();
        state.flowing |= state.samples.len() >= buffer.len() + state.reserve;
        let count = match state.flowing {
            true => buffer.len().min(state.samples.len()),
            false => 0,
        };
        for (place, sample) in buffer.iter_mut().zip(state.samples.drain(..count)) {
            *place = sample;
        }
        state.flowing = count == buffer.len();
        state.shortest = state.shortest.min(state.samples.len());
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At 1000 samples a second, each sample is the millisecond in which it was made. Gives how
    /// late the sound is at each frame, or `None` where there is a gap.
    fn delays(is_stalled: impl Fn(i16) -> bool) -> Vec<Option<i16>> {
        let queue = Queue::default();
        let frame = |now: i16| {
            queue.push(&Vec::from_iter(now..now + 20), 1000);
            let mut heard = [0; 20];
            (!is_stalled(now) && queue.take(&mut heard) == 20).then(|| now - heard[0])
        };
        (0..4000).step_by(20).map(frame).collect()
    }

    #[test]
    fn steady_sound_is_never_cut() {
        assert_eq!(delays(|_| false)[2..], [Some(40); 198]);
    }

    #[test]
    fn sound_catches_up_after_a_stall_of_any_length() {
        for stall in (20..=2000).step_by(20) {
            let delays = delays(|now| (500..500 + stall).contains(&now));
            let is_prompt = |delay: &Option<i16>| delay.is_some_and(|delay| delay <= 60);
            assert!(delays[180..].iter().all(is_prompt), "{stall}: {delays:?}");
        }
    }
}
