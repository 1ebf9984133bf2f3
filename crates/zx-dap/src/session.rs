//! A launched program: starts and stops it, keeps its window going, and says why it stopped.

use std::time::Duration;

use serde_json::{Value, json};
use zxkit_spectrum::{AccessKind, Error, Keystrokes};
use zxkit_zx_workbench::debugger::{
    BreakpointId, Debugger, Granularity, Input, Mode, Step, Stop, Typing, Typist,
};
use zxkit_zx_workbench::program::in_view;

use crate::adapter::THREAD;
use crate::breakpoints::Breakpoints;
use crate::sources::{Numbering, Sources};
use crate::wire::Events;
use crate::{Answer, Host, Launch, Refusal, Window, refuse};

/// When no pace is kept, so many frames are run between two looks for a request.
const FRAMES_AT_ONCE: u64 = 10;
/// More log messages than this in one go are sent as one event.
const MOST_LOG_EVENTS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The client is still setting breakpoints.
    Configuring,
    /// The program is about to run its first instruction.
    Entering,
    Forwards,
    Backwards,
    Stopped,
    Ended,
}

pub struct Session {
    pub debugger: Debugger,
    pub sources: Sources,
    /// Breakpoints are accepted, but do nothing.
    pub no_debug: bool,
    state: State,
    stops_on_entry: bool,
    window: Option<Box<dyn Window>>,
    keys: Option<Keystrokes>,
    typist: Option<Typist>,
    /// The time of the stop before the present or coming one.
    previous_stop: u64,
    /// A headline, and the calls that led there.
    exception: Option<(String, String)>,
}

impl Session {
    pub fn launch(
        arguments: &Launch,
        numbering: Numbering,
        host: &mut dyn Host,
        events: &mut Events,
    ) -> Result<Self, Refusal> {
        let keys = arguments
            .keys
            .as_deref()
            .map(str::parse::<Keystrokes>)
            .transpose();
        let keys = keys.or_else(|error| refuse(format!("`keys`: {error}")))?;
        let mut launched = host.launch(arguments).or_else(|message| {
            events.output("stderr", &message);
            refuse(message)
        })?;
        if !launched.warnings.is_empty() {
            events.output("stderr", launched.warnings.trim_end());
        }
        let window = match (arguments.window != Some(false)).then(|| host.open_window(arguments)) {
            Some(Err(message)) if arguments.window.is_some() => {
                events.output(
                    "important",
                    &format!("debugging without a window: {message}"),
                );
                None
            }
            opened => opened.and_then(Result::ok),
        };
        launched.spectrum.follow_beam(window.is_some());
        let mut debugger = Debugger::new(
            launched.spectrum,
            launched.program,
            launched.loading,
            Mode::Interactive,
        );
        if arguments.ignore_crashes || arguments.no_debug {
            debugger.ignore_crashes();
        }
        Ok(Self {
            sources: Sources::new(launched.paths, numbering, host),
            no_debug: arguments.no_debug,
            state: State::Configuring,
            stops_on_entry: arguments.stop_on_entry && !arguments.no_debug,
            window,
            keys,
            typist: None,
            previous_stop: debugger.spectrum().tstates(),
            exception: None,
            debugger,
        })
    }

    pub fn start(&mut self) {
        if self.state == State::Configuring {
            self.state = if self.debugger.is_loading() {
                State::Forwards
            } else {
                State::Entering
            };
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(
            self.state,
            State::Entering | State::Forwards | State::Backwards
        )
    }

    /// Negative after going backwards.
    pub fn tstates_since_last_stop(&self) -> i64 {
        self.debugger.spectrum().tstates() as i64 - self.previous_stop as i64
    }

    fn set_off(&mut self, backwards: bool) -> Result<(), Refusal> {
        match self.state {
            State::Configuring | State::Entering => {
                return refuse("the program has not started yet");
            }
            State::Ended => return refuse("the program has ended"),
            State::Stopped => self.previous_stop = self.debugger.spectrum().tstates(),
            State::Forwards | State::Backwards => {}
        }
        self.state = if backwards {
            State::Backwards
        } else {
            State::Forwards
        };
        Ok(())
    }

    pub fn resume(&mut self, backwards: bool) -> Answer {
        self.set_off(backwards)?;
        match backwards {
            true => self.debugger.go_backwards(),
            false => self.debugger.go_forwards(),
        }
        Ok(json!({"allThreadsContinued": true}))
    }

    pub fn step(&mut self, step: Step, arguments: &Value) -> Answer {
        self.set_off(step == Step::Back)?;
        let granularity = match arguments["granularity"].as_str() {
            Some("instruction") => Granularity::Instruction,
            _ => Granularity::Line,
        };
        self.debugger.step(step, granularity);
        Ok(Value::Null)
    }

    pub fn pause(&mut self, events: &mut Events) -> Answer {
        match self.state {
            State::Configuring | State::Entering => self.stops_on_entry = true,
            State::Forwards | State::Backwards => self.stop("pause", json!({}), events),
            State::Stopped | State::Ended => {}
        }
        Ok(Value::Null)
    }

    pub fn exception_info(&self) -> Answer {
        let Some((headline, calls)) = &self.exception else {
            return refuse("the program has not crashed");
        };
        let details = json!({"message": headline, "stackTrace": calls.trim_start_matches('\n')});
        Ok(
            json!({"exceptionId": "crash", "description": headline, "breakMode": "always", "details": details}),
        )
    }

    /// Shows screen memory as it is now, so that each step's drawing can be seen.
    pub fn show_screen(&mut self) {
        if let Some(window) = &mut self.window {
            window.show(&self.debugger.spectrum().screen());
        }
    }

    /// Runs a little, if the program is running.
    pub fn pass_time(&mut self, breakpoints: &Breakpoints, events: &mut Events) {
        if self
            .window
            .as_mut()
            .is_some_and(|window| window.is_closed())
        {
            return self.end(events);
        }
        let frame = self.debugger.spectrum().model().timing().frame;
        let outcome = match self.state {
            State::Entering => self.enter(),
            State::Forwards => self.run_frames(frame),
            State::Backwards => self.debugger.run(FRAMES_AT_ONCE * frame),
            State::Configuring | State::Stopped | State::Ended => return,
        };
        match &self.debugger.take_log()[..] {
            lines if lines.len() > MOST_LOG_EVENTS => events.output("console", &lines.join("\n")),
            lines => lines.iter().for_each(|line| events.output("console", line)),
        }
        match outcome {
            Ok(Some(stop)) => self.report(stop, breakpoints, events),
            Ok(None) if self.state == State::Entering && self.stops_on_entry => {
                self.stop("entry", json!({}), events)
            }
            Ok(None) if self.state == State::Entering => self.state = State::Forwards,
            Ok(None)
                if self.state == State::Forwards && self.debugger.spectrum().has_basic_ended() =>
            {
                events.output("console", "the program has returned to BASIC");
                self.end(events);
            }
            Ok(None) => {}
            Err(error) => {
                let calls = self.debugger.backtrace().text(self.debugger.program());
                self.stop_for_exception(error.to_string(), calls, events);
            }
        }
    }

    /// Takes no time, but lets a breakpoint or log message at the first instruction have its turn.
    fn enter(&mut self) -> Result<Option<Stop>, Error> {
        self.previous_stop = self.debugger.spectrum().tstates();
        self.typist = self
            .keys
            .take()
            .map(|keys| Typist::new(keys, &mut self.debugger));
        self.debugger.run(0)
    }

    fn run_frames(&mut self, frame: u64) -> Result<Option<Stop>, Error> {
        let debugger = &mut self.debugger;
        let is_loading = debugger.is_loading() || debugger.spectrum().is_tape_playing();
        let keeps_pace = self.window.is_some() && !is_loading;
        if let Some(window) = &mut self.window {
            let held = window.held();
            // While recorded keys are being replayed, only a key that is pressed takes over.
            let is_pressed =
                !held.keys.is_empty() || held.joystick.is_some_and(|it| it != Default::default());
            if debugger.held().map_or(is_pressed, |last| {
                last.keys != held.keys || held.joystick.is_some() && last.joystick != held.joystick
            }) {
                debugger.input(Input::Hold(held));
            }
        }
        for _ in 0..if keeps_pace { 1 } else { FRAMES_AT_ONCE } {
            if let Some(stop) = debugger.run(frame)? {
                return Ok(Some(stop));
            }
            self.typist
                .take_if(|typist| typist.after_frame(debugger) != Typing::Waiting);
        }
        if let Some(window) = &mut self.window {
            window.show(&debugger.spectrum().last_frame());
            if keeps_pace {
                let seconds = debugger.spectrum().model().timing().seconds(frame);
                window.keep_pace(Duration::from_secs_f64(seconds));
            }
        }
        Ok(None)
    }

    fn report(&mut self, stop: Stop, breakpoints: &Breakpoints, events: &mut Events) {
        let hit = |ids: &[BreakpointId]| breakpoints.client_ids(ids);
        match stop {
            Stop::Loaded { arrived } => {
                if !arrived {
                    events.output(
                        "stderr",
                        "the tape has loaded, but the program's start was not reached",
                    );
                }
                self.state = State::Entering;
            }
            Stop::Breakpoint(ids) => {
                self.debugger
                    .show_line(|file, line| breakpoints.is_on_line(&ids, file, line));
                let is_entry = self.state == State::Entering && self.stops_on_entry;
                let reason = if is_entry {
                    "entry"
                } else {
                    breakpoints.reason(&ids)
                };
                self.stop(reason, json!({"hitBreakpointIds": hit(&ids)}), events);
            }
            Stop::Watchpoint(ids, access) => {
                let name = |address| {
                    self.debugger
                        .program()
                        .describe(in_view(self.debugger.spectrum(), address))
                };
                let (pc, address, old, new) = (
                    name(access.pc),
                    name(access.address),
                    access.old,
                    access.value,
                );
                let text = match (access.kind, self.state == State::Backwards) {
                    (AccessKind::Read, false) => format!("{pc} read {new:#04X} from {address}"),
                    (AccessKind::Read, true) => {
                        format!("{pc} is about to read {new:#04X} from {address}")
                    }
                    (AccessKind::Write, false) => {
                        format!("{pc} wrote {new:#04X} over {old:#04X} at {address}")
                    }
                    (AccessKind::Write, true) => {
                        format!("{pc} is about to write {new:#04X} over {old:#04X} at {address}")
                    }
                };
                self.stop(
                    "data breakpoint",
                    json!({"hitBreakpointIds": hit(&ids), "description": text}),
                    events,
                );
            }
            Stop::Crash(crash) => {
                let calls = crash.backtrace.text(self.debugger.program());
                self.stop_for_exception(crash.kind.to_string(), calls, events);
            }
            Stop::Step => self.stop("step", json!({}), events),
            Stop::HistoryStart => {
                self.stop(
                    "entry",
                    json!({"description": "Paused at the start of the run"}),
                    events,
                );
            }
        }
    }

    fn stop_for_exception(&mut self, headline: String, calls: String, events: &mut Events) {
        events.output("stderr", &format!("{headline}{calls}"));
        self.stop(
            "exception",
            json!({"description": headline, "text": headline}),
            events,
        );
        self.exception = Some((headline, calls));
    }

    fn stop(&mut self, reason: &str, mut body: Value, events: &mut Events) {
        (self.state, self.exception) = (State::Stopped, None);
        self.show_screen();
        body["reason"] = reason.into();
        body["threadId"] = THREAD.into();
        body["allThreadsStopped"] = true.into();
        events.push("stopped", body);
    }

    fn end(&mut self, events: &mut Events) {
        (self.state, self.window) = (State::Ended, None);
        events.push("exited", json!({"exitCode": 0}));
        events.push("terminated", Value::Null);
    }
}
