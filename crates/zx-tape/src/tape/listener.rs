//! Hears a signal as the ROM's loader does, whatever kind of block it came from.

use std::ops::Range;

use super::Signal;

/// Two pulses of a pilot tone, by the limits of the ROM's timing loop.
const PILOT_PAIR: Range<u64> = 3500..6700;
/// The ROM wants this many before it looks for the sync pulse.
const PILOT_PAIRS: u32 = 256;
const LONGEST_SYNC: u64 = 1100;
/// Two pulses that are shorter make a 0, and if they are longer the ROM gives up.
const ONE_PAIR: Range<u64> = 2500..5500;

/// The times between a signal's edges. Its end counts as an edge.
pub(super) struct Edges<'a, S> {
    signal: &'a mut S,
    /// The level and length of the pulse that showed the last edge.
    begun: Option<(bool, u64)>,
}

impl<'a, S: Iterator<Item = Signal>> Edges<'a, S> {
    pub fn new(signal: &'a mut S) -> Self {
        Self {
            signal,
            begun: None,
        }
    }
}

impl<S: Iterator<Item = Signal>> Iterator for Edges<'_, S> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        for signal in self.signal.by_ref() {
            let pulse = match signal {
                Signal::Pulse { high, tstates } => Some((high, u64::from(tstates))),
                Signal::Stop => None,
            };
            match (&mut self.begun, pulse) {
                (Some((level, length)), Some((high, more))) if *level == high => *length += more,
                (None, _) => self.begun = pulse,
                _ => return std::mem::replace(&mut self.begun, pulse).map(|ended| ended.1),
            }
        }
        self.begun.take().map(|ended| ended.1)
    }
}

/// Waits for a pilot tone and sync, and then reads up to `most` bytes.
pub(super) fn read_block(edges: &mut impl Iterator<Item = u64>, most: usize) -> Option<Vec<u8>> {
    let mut pairs = 0;
    while pairs < PILOT_PAIRS {
        let is_pilot = PILOT_PAIR.contains(&(edges.next()? + edges.next()?));
        pairs = if is_pilot { pairs + 1 } else { 0 };
    }
    edges.find(|&pulse| pulse < LONGEST_SYNC)?;
    edges.next()?;

    let mut bit = || {
        let pair = edges.next()? + edges.next()?;
        (pair < ONE_PAIR.end).then_some(u8::from(pair >= ONE_PAIR.start))
    };
    let byte = || (0..8).try_fold(0, |byte, _| Some(byte << 1 | bit()?));
    Some(std::iter::from_fn(byte).take(most).collect())
}
