//! Running backwards. The time between two checkpoints is replayed to find the last place in it at
//! which to stop, and if there is none, the time before that.

use zxkit_spectrum::{Access, Error};

use super::breakpoints::{BreakpointId, Breakpoints};
use super::history::{History, Moment};
use super::stepping::Goal;
use crate::program::Program;

/// Where a search ends.
pub(super) enum Found {
    /// With the index of the line to show.
    Step(usize),
    Breakpoint(Vec<BreakpointId>),
    /// The time is that just after the access.
    Watchpoint(Vec<BreakpointId>, Access),
    HistoryStart,
}

pub(super) struct Search {
    /// `None` to look for breakpoints and watchpoints instead.
    goal: Option<Goal>,
    /// The stretch being replayed is from `start` up to `end`.
    start: u64,
    end: u64,
    replay: Option<Moment>,
    latest: Option<(u64, Found)>,
}

impl Search {
    pub fn before(now: u64, goal: Option<Goal>) -> Self {
        Self {
            goal,
            start: now,
            end: now,
            replay: None,
            latest: None,
        }
    }

    /// Replays up to `tstates`, and gives the time to go to if that has settled it.
    pub fn proceed(
        &mut self,
        tstates: u64,
        history: &History,
        breakpoints: &mut Breakpoints,
        program: &Program,
    ) -> Result<Option<(u64, Found)>, Error> {
        let mut replay = match self.replay.take() {
            Some(replay) => replay,
            None if self.start <= history.start() => {
                return Ok(Some((history.start(), Found::HistoryStart)));
            }
            None => {
                let mut replay = history.restore(self.start - 1);
                (self.start, self.end) = (replay.time(), self.start);
                if self.goal.is_some() {
                    replay.calls.get_or_insert_default();
                } else {
                    replay.calls = None;
                    breakpoints.arm(&mut replay.spectrum);
                }
                replay
            }
        };
        let until = self.end.min(replay.time().saturating_add(tstates));
        while replay.time() < until {
            if replay.is_at_instruction()
                && let Some(found) = self.inspect(&replay, breakpoints, program)
            {
                self.latest = Some((replay.time(), found));
            }
            if let Some(access) = history.advance(&mut replay, until, program)? {
                let ids = breakpoints.hit(&replay.spectrum, Some(&access), program, None);
                if !ids.is_empty() {
                    self.latest = Some((replay.time(), Found::Watchpoint(ids, access)));
                }
            }
        }
        if replay.time() < self.end {
            self.replay = Some(replay);
            return Ok(None);
        }
        Ok(self.latest.take())
    }

    fn inspect(
        &self,
        replay: &Moment,
        breakpoints: &mut Breakpoints,
        program: &Program,
    ) -> Option<Found> {
        let spectrum = &replay.spectrum;
        if let Some((goal, calls)) = self.goal.as_ref().zip(replay.calls.as_ref()) {
            return goal
                .is_reached_backwards(spectrum, calls, program)
                .map(Found::Step);
        }
        let ids = breakpoints.hit(spectrum, None, program, None);
        (!ids.is_empty()).then_some(Found::Breakpoint(ids))
    }
}
