//! The course of a run: load, type, let time pass, and report at each stop.

use zxkit_spectrum::{Access, Error, Keystrokes, Spectrum};
use zxkit_zx_model::rom;
use zxkit_zx_workbench::debugger::{
    BreakpointId, Crash, CrashKind, Debugger, Input, LoadedAt, Mode, Stop, Typing, Typist,
};
use zxkit_zx_workbench::program::{Program, in_view};

use super::report;
use super::requests::{Debugging, Requests};

/// The last address of the ROM's LD-BYTES, with its subroutines.
const ROM_LOADER_END: u16 = 0x0604;

/// Why a run ends before its time.
pub enum Ending {
    LastStop,
    /// With a description of several lines.
    Crashed(String),
    /// With the calls that led there, if they help.
    Failed(Error, String),
}

pub struct Runner<'a> {
    /// Of the program's file.
    name: &'a str,
    options: &'a Debugging,
    requests: Requests,
    pub debugger: Debugger,
    /// The breakpoint of `--from`, until it is reached.
    awaited_from: Option<BreakpointId>,
    is_stopping: bool,
    stops: u64,
}

impl<'a> Runner<'a> {
    pub fn new(
        name: &'a str,
        options: &'a Debugging,
        requests: Requests,
        (spectrum, program): (Spectrum, Program),
        is_loading: bool,
    ) -> Self {
        let loaded_at = program.entry().map_or(LoadedAt::TapeEnd, LoadedAt::Entry);
        let mut debugger = Debugger::new(
            spectrum,
            program,
            is_loading.then_some(loaded_at),
            Mode::Batch,
        );
        if options.ignore_crashes {
            debugger.ignore_crashes();
        }
        let awaited_from =
            (requests.from.as_ref()).map(|(_, from)| debugger.add_breakpoint(from.clone()));
        Self {
            name,
            options,
            requests,
            debugger,
            awaited_from,
            is_stopping: false,
            stops: 0,
        }
    }

    pub fn run(&mut self, keys: Keystrokes, tstates: u64) -> Result<(), Ending> {
        let outcome = self.go_through(keys, tstates);
        if !matches!(outcome, Err(Ending::LastStop)) {
            self.report_end(outcome.is_ok());
        }
        if let Some(profile) = self
            .debugger
            .spectrum()
            .profile()
            .filter(|_| self.options.profile)
        {
            say!("{profile}");
        }
        outcome
    }

    fn go_through(&mut self, keys: Keystrokes, tstates: u64) -> Result<(), Ending> {
        let frame = self.debugger.spectrum().model().timing().frame;
        // With no telling where the program starts, its first instruction must not be missed.
        if self.debugger.program().entry().is_none() && self.requests.from.is_none() {
            self.begin_stopping();
        }
        while self.debugger.is_loading() {
            self.advance(frame)?;
        }
        for (address, bytes) in std::mem::take(&mut self.requests.pokes) {
            self.debugger.input(Input::Memory(address, bytes));
        }
        if self.requests.from.is_none() {
            self.begin_observing();
        }
        if keys.tstates() > 0 {
            let (mut typist, mut typing) = (Typist::new(keys, &mut self.debugger), Typing::Waiting);
            while typing == Typing::Waiting {
                self.advance(frame)?;
                typing = typist.after_frame(&mut self.debugger);
            }
            if typing == Typing::BegunUnasked {
                note!("warning: the program is not reading the keyboard; typing all the same");
            }
            while self.debugger.spectrum().is_typing() {
                self.advance(frame)?;
            }
        }
        self.advance(tstates)
    }

    fn begin_stopping(&mut self) {
        if !std::mem::replace(&mut self.is_stopping, true) {
            for breakpoint in &self.requests.breakpoints {
                self.debugger.add_breakpoint(breakpoint.clone());
            }
            self.debugger.check_again();
        }
    }

    fn begin_observing(&mut self) {
        self.begin_stopping();
        if self.options.profile || self.options.folded.is_some() {
            let symbols = self.debugger.program().symbols().clone();
            self.debugger.observers().start_profile(&symbols);
        }
        if let Some(last) = self.options.trace {
            let capacity = last.map_or(usize::MAX, |count| count as usize);
            self.debugger.observers().record_trace(capacity);
        }
    }

    /// Runs for a time, or until the tape has loaded.
    fn advance(&mut self, tstates: u64) -> Result<(), Ending> {
        let frame = self.debugger.spectrum().model().timing().frame;
        let deadline = self.debugger.spectrum().tstates().saturating_add(tstates);
        loop {
            let left = deadline.saturating_sub(self.debugger.spectrum().tstates());
            let stop = self.debugger.run(left.min(frame));
            if self.options.trace == Some(None) {
                report::trace(&mut self.debugger);
            }
            for line in self.debugger.take_log() {
                note!("warning: {line}");
            }
            match stop.map_err(|error| self.failure(error))? {
                None if self.debugger.spectrum().tstates() >= deadline => return Ok(()),
                Some(Stop::Loaded { arrived }) => {
                    let program = self.debugger.program();
                    if let Some(entry) = program.entry().filter(|_| !arrived) {
                        let name = program.name(entry).unwrap_or("the start".into());
                        note!(
                            "warning: `{name}` at {entry} was not reached; are the symbols this tape's?"
                        );
                    }
                    return Ok(());
                }
                Some(Stop::Breakpoint(_)) => match self.awaited_from.take() {
                    Some(from) => {
                        self.debugger.remove_breakpoint(from);
                        self.begin_observing();
                    }
                    None => self.report_stop(None)?,
                },
                Some(Stop::Watchpoint(_, access)) => self.report_stop(Some(access))?,
                Some(Stop::Crash(crash)) => self.report_crash(&crash)?,
                _ => {}
            }
        }
    }

    fn failure(&self, error: Error) -> Ending {
        let calls = match error {
            Error::NeedsRom(_) if !self.debugger.is_loading() => {
                self.debugger.backtrace().text(self.debugger.program())
            }
            _ => String::new(),
        };
        Ending::Failed(error, calls)
    }

    /// What may be the program's way of ending is only a warning, and the run goes on.
    fn report_crash(&mut self, crash: &Crash) -> Result<(), Ending> {
        let spectrum = self.debugger.spectrum();
        let when = report::time(spectrum, crash.tstates);
        let calls = crash.backtrace.text(self.debugger.program());
        let has_no_rom = crash.kind == CrashKind::Reset && !spectrum.has_rom();
        let cause = if has_no_rom {
            Error::Reset.to_string()
        } else {
            crash.kind.to_string()
        };
        let text = format!("{}: crash after {when}: {cause}{calls}", self.name);
        if has_no_rom {
            return Err(Ending::Crashed(text));
        } else if !crash.may_be_meant {
            return Err(Ending::Crashed(
                text + "\nif the program means to do this, add --ignore-crashes",
            ));
        }
        note!("warning: {text}");
        self.debugger.ignore_crashes();
        Ok(())
    }

    fn report_stop(&mut self, access: Option<Access>) -> Result<(), Ending> {
        report::trace(&mut self.debugger);
        report::stop(&self.debugger, access);
        report::registers(&self.debugger);
        self.report_memory();
        self.stops += 1;
        if self.stops == self.options.stops {
            return Err(Ending::LastStop);
        }
        Ok(())
    }

    fn report_memory(&self) {
        for &span in &self.requests.dumps {
            report::memory(&self.debugger, span);
        }
    }

    fn report_end(&mut self, time_up: bool) {
        report::trace(&mut self.debugger);
        if self.options.registers {
            report::registers(&self.debugger);
        }
        if self.stops == 0 {
            self.report_memory();
        }
        if let Some((from, _)) = self
            .requests
            .from
            .as_ref()
            .filter(|_| self.awaited_from.is_some())
        {
            note!("warning: --from {from} was never reached");
        } else if self.stops == 0 && !self.requests.breakpoints.is_empty() {
            note!("no breakpoint or watchpoint was hit");
        }
        if time_up {
            let (spectrum, program) = (self.debugger.spectrum(), self.debugger.program());
            let pc = spectrum.registers().pc;
            if (rom::LD_BYTES..=ROM_LOADER_END).contains(&pc) && !spectrum.is_loading() {
                note!("warning: the ROM is still waiting for a block that the tape does not have");
            }
            let place = match spectrum.has_basic_ended() {
                true => "back in BASIC".into(),
                false => format!("at {}", program.describe(in_view(spectrum, pc))),
            };
            note!(
                "ended after {}, {place}",
                report::time(spectrum, spectrum.tstates())
            );
        }
    }
}
