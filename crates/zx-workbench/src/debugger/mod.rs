//! The debugger that `zxkit run` and the debug adapter share.
//!
//! A caller says what is to happen next, such as [`Debugger::step`], and then calls
//! [`Debugger::run`] for a slice of time after another until that gives a [`Stop`]. So the caller
//! keeps the pace, and can pause by not calling again.

mod backtrace;
mod breakpoints;
mod calls;
mod code_map;
mod crash;
mod history;
mod loading;
mod running;
mod search;
mod stepping;

use std::borrow::Cow;

use zxkit_spectrum::{Access, Spectrum};

pub use backtrace::{Backtrace, Frame};
pub use breakpoints::{Breakpoint, BreakpointId, HitCount, Trigger};
pub use crash::{Crash, CrashKind};
pub use history::{Held, Input};
pub use loading::{LoadedAt, Typing, Typist};
pub use stepping::{Granularity, Step};

use crate::program::{Program, here};
use breakpoints::Breakpoints;
use calls::CallStack;
use code_map::CodeMap;
use history::{History, Moment, Spacing};
use loading::Loading;
use search::Search;
use stepping::{Goal, line_on_arrival};

/// When calls are not being followed, so many seconds are replayed to find them.
const SECONDS_REPLAYED: u64 = 20;
const MOST_STEPS_UNDONE: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The emulator runs at its full speed. Calls are found by replay when they are asked for.
    Batch,
    /// Calls are followed all the time, and the recent past is quick to reach.
    Interactive,
}

impl Mode {
    fn spacing(self, spectrum: &Spectrum) -> Spacing {
        let second = spectrum.model().timing().second;
        match self {
            Self::Batch => Spacing {
                interval: SECONDS_REPLAYED * second,
                most: 6,
            },
            Self::Interactive => Spacing {
                interval: second / 5,
                most: 96,
            },
        }
    }
}

/// Why [`Debugger::run`] ended before its time.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The tape has loaded. History starts here, and so does the watch for crashes.
    Loaded {
        /// Whether the place that was waited for was reached.
        arrived: bool,
    },
    Breakpoint(Vec<BreakpointId>),
    /// Going forwards, the access has just been made. Going backwards, it is about to be.
    Watchpoint(Vec<BreakpointId>, Access),
    Crash(Crash),
    Step,
    /// There is no earlier time to go back to.
    HistoryStart,
}

enum Motion {
    Forwards(Option<Goal>),
    Backwards(Box<Search>),
    /// To a time that is not in the future, with the index of the line to show.
    Return(u64, usize),
}

/// What has been checked at the present moment, and so will not stop a run that resumes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Checked {
    Nothing,
    Breakpoints,
    All,
}

pub struct Debugger {
    program: Program,
    mode: Mode,
    now: Moment,
    history: History,
    breakpoints: Breakpoints,
    /// `None` if crashes are ignored.
    code_map: Option<CodeMap>,
    loading: Option<Loading>,
    motion: Motion,
    checked: Checked,
    /// Whether the machine's own breakpoints are up to date.
    is_armed: bool,
    /// An index into the lines of the next instruction.
    shown: usize,
    /// Where each of the latest steps forwards began.
    steps: Vec<(u64, usize)>,
    log: Vec<String>,
}

impl Debugger {
    /// Takes over a machine that holds the program, or with `loading` one that is about to load it.
    pub fn new(
        spectrum: Spectrum,
        program: Program,
        loading: Option<LoadedAt>,
        mode: Mode,
    ) -> Self {
        let loading = loading.map(|goal| Loading::new(goal, &spectrum));
        let follows_calls = mode == Mode::Interactive && loading.is_none();
        let calls = follows_calls.then(|| CallStack::guess(&spectrum, &program));
        let (spacing, shown) = (
            mode.spacing(&spectrum),
            line_on_arrival(&program, here(&spectrum)),
        );
        let mut now = Moment::new(spectrum, calls);
        Self {
            history: History::starting_at(&mut now, spacing),
            code_map: Some(CodeMap::of(&program)),
            program,
            mode,
            now,
            breakpoints: Breakpoints::default(),
            loading,
            motion: Motion::Forwards(None),
            checked: Checked::Nothing,
            is_armed: false,
            shown,
            steps: Vec::new(),
            log: Vec::new(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn spectrum(&self) -> &Spectrum {
        &self.now.spectrum
    }

    /// The machine, for starting and reading a profile, a trace or a recording. Anything that
    /// changes the course of the program has to be an [`Input`], or replay would not repeat it.
    pub fn observers(&mut self) -> &mut Spectrum {
        &mut self.now.spectrum
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn ignore_crashes(&mut self) {
        (self.code_map, self.is_armed) = (None, false);
    }

    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        self.is_armed = false;
        self.breakpoints.add(breakpoint)
    }

    pub fn remove_breakpoint(&mut self, id: BreakpointId) {
        self.is_armed = false;
        self.breakpoints.remove(id);
    }

    /// Lets the breakpoints at the present instruction stop the next run before it moves.
    pub fn check_again(&mut self) {
        self.checked = Checked::Nothing;
    }

    /// What log messages have said since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Changes the machine. After going back, this replaces what had happened next.
    pub fn input(&mut self, input: Input) {
        self.breakpoints.forget_after(self.now.time());
        self.history.record(&mut self.now, input);
    }

    /// What is held down, unless recorded inputs are being replayed.
    pub fn held(&self) -> Option<&Held> {
        (!self.history.has_inputs_after(&self.now)).then_some(&self.now.held)
    }

    /// How many copies of the machine are kept.
    pub fn checkpoints(&self) -> usize {
        self.history.checkpoints()
    }

    fn calls(&self) -> Cow<'_, CallStack> {
        if let Some(calls) = &self.now.calls {
            return Cow::Borrowed(calls);
        }
        let (now, second) = (self.now.time(), self.spectrum().model().timing().second);
        let mut replay = self
            .history
            .restore(now.saturating_sub(SECONDS_REPLAYED * second));
        replay.calls = Some(CallStack::guess(&replay.spectrum, &self.program));
        while replay.time() < now
            && self
                .history
                .advance(&mut replay, now, &self.program)
                .is_ok()
        {}
        Cow::Owned(replay.calls.unwrap_or_default())
    }

    /// The present place, and the calls that led there.
    pub fn backtrace(&self) -> Backtrace {
        Backtrace::new(here(self.spectrum()), &self.calls())
    }

    /// The same as rows, innermost first.
    pub fn frames(&self) -> Vec<Frame> {
        self.backtrace().frames(&self.program, self.shown)
    }

    /// Of the next instruction's lines, shows the one that `is_wanted`, as for a breakpoint there.
    pub fn show_line(&mut self, is_wanted: impl Fn(u32, u32) -> bool) {
        let lines = self.program.lines(here(self.spectrum()));
        let found = lines
            .iter()
            .position(|line| is_wanted(line.file, line.line));
        self.shown = found.unwrap_or(self.shown);
    }

    /// The next runs go on to a breakpoint.
    pub fn go_forwards(&mut self) {
        self.steps.clear();
        self.motion = Motion::Forwards(None);
    }

    /// The next runs go back to the latest breakpoint, or use of watched memory.
    pub fn go_backwards(&mut self) {
        self.steps.clear();
        self.motion = Motion::Backwards(Box::new(Search::before(self.now.time(), None)));
    }

    /// The next runs make a step. A step back by line undoes the last step forwards, or if there
    /// was none, goes to the line before without entering calls.
    pub fn step(&mut self, step: Step, granularity: Granularity) {
        let (now, by_line) = (self.now.time(), granularity == Granularity::Line);
        let mut lines = self.program.lines(here(self.spectrum()));
        let shown = self.shown.min(lines.len().saturating_sub(1));
        if step == Step::Back {
            if let Some((time, shown)) = self.steps.pop().filter(|_| by_line) {
                self.motion = Motion::Return(time, shown);
                return;
            }
            self.steps.clear();
        } else {
            if self.steps.len() == MOST_STEPS_UNDONE {
                self.steps.remove(0);
            }
            self.steps.push((now, shown));
        }
        // Entering a macro takes no time.
        if step == Step::Into && by_line && shown + 1 < lines.len() {
            self.motion = Motion::Return(now, shown + 1);
            return;
        }
        lines.truncate(if by_line { shown + 1 } else { 0 });
        let calls = self.now.calls.get_or_insert_default();
        let goal = Some(Goal::new(step, lines, &self.now.spectrum, calls));
        self.motion = match step {
            Step::Back => Motion::Backwards(Box::new(Search::before(now, goal))),
            _ => Motion::Forwards(goal),
        };
    }
}
