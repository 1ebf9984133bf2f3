//! The debugger's loop: moves the machine, and asks each part whether to stop.

use zxkit_spectrum::Error;

use super::calls::CallStack;
use super::code_map::{self, Finding};
use super::crash::{self, Crash, CrashKind};
use super::history::{History, frame_end};
use super::search::Found;
use super::stepping::{INNERMOST, line_on_arrival};
use super::{Checked, Debugger, Mode, Motion, Stop};
use crate::program::here;

impl Debugger {
    /// Emulates for about `tstates`, or to a stop. After a stop the direction is forwards.
    pub fn run(&mut self, tstates: u64) -> Result<Option<Stop>, Error> {
        let outcome = match &mut self.motion {
            Motion::Forwards(_) => self.run_forwards(tstates),
            Motion::Backwards(search) => {
                let found =
                    search.proceed(tstates, &self.history, &mut self.breakpoints, &self.program)?;
                found
                    .map(|(time, found)| self.arrive(time, found))
                    .transpose()
            }
            &mut Motion::Return(time, shown) => self.arrive(time, Found::Step(shown)).map(Some),
        };
        if !matches!(outcome, Ok(None | Some(Stop::Loaded { .. }))) {
            self.motion = Motion::Forwards(None);
        }
        outcome
    }

    fn run_forwards(&mut self, tstates: u64) -> Result<Option<Stop>, Error> {
        let deadline = self.now.time().saturating_add(tstates);
        let mut until = self.now.time();
        loop {
            if let Some(stop) = self.inspect() {
                return Ok(Some(stop));
            }
            if self.now.time() >= until {
                if let Some(loading) = &mut self.loading
                    && loading.has_lapsed(&self.now.spectrum)?
                {
                    return Ok(Some(self.finish_loading(false)));
                }
                if self.now.time() >= deadline {
                    return Ok(None);
                }
                self.history.remember(&mut self.now);
                let slice = self.loading.as_ref().map_or(u64::MAX, |it| it.slice());
                until = (deadline.min(frame_end(self.spectrum())))
                    .min(self.now.time().saturating_add(slice));
            }
            if let Some(stop) = self.advance(until)? {
                return Ok(Some(stop));
            }
        }
    }

    fn watches_for_crashes(&self) -> bool {
        self.code_map.is_some() && self.loading.is_none()
    }

    /// In an editor the breakpoints are for the program, and not for a loader at its addresses.
    fn heeds_breakpoints(&self) -> bool {
        self.loading.is_none() || self.mode == Mode::Batch
    }

    /// Has the machine's runs end wherever [`Self::inspect`] might find something.
    fn arm(&mut self) {
        let (heeds, watches) = (self.heeds_breakpoints(), self.watches_for_crashes());
        let spectrum = &mut self.now.spectrum;
        spectrum.clear_breakpoints();
        if heeds {
            self.breakpoints.arm(spectrum);
        }
        if let Some(loading) = &self.loading {
            loading.arm(spectrum);
        }
        if let Some(map) = self.code_map.as_ref().filter(|_| watches) {
            map.arm(spectrum);
            crash::ROM_ADDRESSES
                .iter()
                .for_each(|&at| spectrum.set_breakpoint(at, true));
        }
        self.is_armed = true;
    }

    /// Moves on to the next moment that needs a look, and says what happened on the way.
    fn advance(&mut self, until: u64) -> Result<Option<Stop>, Error> {
        if !self.is_armed {
            self.arm();
        }
        let map = self.code_map.as_ref().filter(|_| self.loading.is_none());
        let end = map.and_then(|map| map.end_ahead(&self.now.spectrum));
        let end = end.filter(|_| self.now.is_at_instruction());
        let until = if end.is_some() {
            self.now.time() + 1
        } else {
            until
        };
        (self.checked, self.shown) = (Checked::Nothing, INNERMOST);
        let access = self.history.advance(&mut self.now, until, &self.program)?;

        let spectrum = &self.now.spectrum;
        if self.watches_for_crashes() && crash::is_halted_for_ever(spectrum) {
            return Ok(Some(self.crash(CrashKind::HaltWithInterruptsOff)));
        }
        if let Some(access) = access {
            let ids =
                self.breakpoints
                    .hit(spectrum, Some(&access), &self.program, Some(&mut self.log));
            if !ids.is_empty() {
                self.shown = line_on_arrival(&self.program, here(spectrum));
                return Ok(Some(Stop::Watchpoint(ids, access)));
            }
        }
        let left = (end == Some(spectrum.registers().pc))
            .then(|| code_map::section_left(spectrum, &self.program));
        Ok(left
            .flatten()
            .map(|name| self.crash(CrashKind::PastSection(name))))
    }

    /// Looks at the present moment, if an instruction is next.
    fn inspect(&mut self) -> Option<Stop> {
        if self.checked == Checked::All || !self.now.is_at_instruction() {
            return None;
        }
        let (spectrum, program) = (&self.now.spectrum, &self.program);
        if self
            .loading
            .as_ref()
            .is_some_and(|loading| loading.has_arrived(spectrum, program))
        {
            return Some(self.finish_loading(true));
        }
        if std::mem::replace(&mut self.checked, Checked::Breakpoints) == Checked::Nothing
            && self.breakpoints.may_be_at(spectrum.registers().pc)
            && self.heeds_breakpoints()
        {
            let ids = self
                .breakpoints
                .hit(spectrum, None, program, Some(&mut self.log));
            if !ids.is_empty() {
                self.shown = line_on_arrival(program, here(spectrum));
                return Some(Stop::Breakpoint(ids));
            }
        }
        self.checked = Checked::All;
        if let Some(kind) = self.find_crash() {
            return Some(self.crash(kind));
        }
        let (Motion::Forwards(Some(goal)), Some(calls)) = (&self.motion, &self.now.calls) else {
            return None;
        };
        self.shown = goal.is_reached(&self.now.spectrum, calls, &self.program)?;
        Some(Stop::Step)
    }

    fn find_crash(&mut self) -> Option<CrashKind> {
        let map = self.code_map.as_mut().filter(|_| self.loading.is_none())?;
        match map.inspect(&self.now.spectrum, &self.program) {
            // That is about to be found as a runaway, which says more.
            Finding::InData
                if crash::is_at_rst_38s(&self.now.spectrum, self.now.spectrum.registers().pc) => {}
            Finding::InData => return Some(CrashKind::InData),
            Finding::PastSection(name) => return Some(CrashKind::PastSection(name)),
            Finding::CodeAfterAll => self.is_armed = false,
            Finding::Nothing => {}
        }
        // A machine may be switched on, or saved, at address 0.
        crash::in_rom(&self.now.spectrum).filter(|_| self.now.time() > self.history.start())
    }

    fn crash(&self, kind: CrashKind) -> Stop {
        Stop::Crash(Crash::new(
            kind,
            self.spectrum(),
            &self.calls(),
            &self.program,
        ))
    }

    fn finish_loading(&mut self, arrived: bool) -> Stop {
        let spectrum = &self.now.spectrum;
        let spacing = self.mode.spacing(spectrum);
        self.shown = line_on_arrival(&self.program, here(spectrum));
        if self.mode == Mode::Interactive {
            self.now.calls = Some(CallStack::guess(spectrum, &self.program));
        }
        self.history = History::starting_at(&mut self.now, spacing);
        (self.loading, self.is_armed) = (None, false);
        self.steps.clear();
        self.motion = Motion::Forwards(None);
        Stop::Loaded { arrived }
    }

    /// Goes back to what a search has found.
    fn arrive(&mut self, time: u64, found: Found) -> Result<Stop, Error> {
        if matches!(found, Found::Watchpoint(..)) {
            let before = self.go_to(time, time - 1)?;
            self.go_to(before, before)?;
        } else if time != self.now.time() {
            self.go_to(time, time)?;
        }
        self.shown = line_on_arrival(&self.program, here(self.spectrum()));
        Ok(match found {
            Found::Step(shown) => {
                self.shown = shown;
                Stop::Step
            }
            Found::Breakpoint(ids) => Stop::Breakpoint(ids),
            Found::Watchpoint(ids, access) => {
                self.shown = INNERMOST;
                Stop::Watchpoint(ids, access)
            }
            Found::HistoryStart => Stop::HistoryStart,
        })
    }

    /// Replays up to `time` from a checkpoint not after `from`. Gives the time of the last step.
    fn go_to(&mut self, time: u64, from: u64) -> Result<u64, Error> {
        self.now = self.history.restore(from);
        self.now.calls.get_or_insert_default();
        (self.checked, self.is_armed) = (Checked::All, false);
        let mut last = self.now.time();
        while self.now.time() < time {
            self.history.remember(&mut self.now);
            let until = time.min(frame_end(self.spectrum()));
            while self.now.time() < until {
                last = self.now.time();
                self.history.advance(&mut self.now, until, &self.program)?;
            }
        }
        Ok(last)
    }
}
