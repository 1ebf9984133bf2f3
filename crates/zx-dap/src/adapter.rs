//! The life of the adapter: takes requests, and between them lets the program run.

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_zx_workbench::debugger::Step;

use crate::breakpoints::Breakpoints;
use crate::session::Session;
use crate::sources::Numbering;
use crate::wire::{self, Events, Request, Writer};
use crate::{Answer, Host, Launch, Refusal, memory, refuse, variables, watches};

/// The program's one thread.
pub const THREAD: u32 = 1;
/// How long to wait for a request before looking at the window. Most clients send `launch` at once,
/// and so get `initialized` when their breakpoints can be checked; the others get it after this.
const IDLE: Duration = Duration::from_millis(200);

const CAPABILITIES: [&str; 18] = [
    "supportsConditionalBreakpoints",
    "supportsConfigurationDoneRequest",
    "supportsDataBreakpointBytes",
    "supportsDataBreakpoints",
    "supportsDisassembleRequest",
    "supportsEvaluateForHovers",
    "supportsExceptionInfoRequest",
    "supportsFunctionBreakpoints",
    "supportsHitConditionalBreakpoints",
    "supportsInstructionBreakpoints",
    "supportsLogPoints",
    "supportsReadMemoryRequest",
    "supportsSetExpression",
    "supportsSetVariable",
    "supportsStepBack",
    "supportsSteppingGranularity",
    "supportsTerminateRequest",
    "supportsWriteMemoryRequest",
];

/// Serves one client, until it disconnects or its input ends.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    host: &mut dyn Host,
) -> io::Result<()> {
    let (sender, requests) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(message) = wire::read(&mut input).transpose() {
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    });

    let (mut writer, mut adapter) = (Writer::new(output), Adapter::default());
    loop {
        let is_running = adapter.session.as_ref().is_some_and(Session::is_running);
        match requests.recv_timeout(if is_running { Duration::ZERO } else { IDLE }) {
            Ok(message) => match message? {
                Ok(request) if request.kind != "request" => {}
                Ok(request) => {
                    writer.respond(&request, adapter.answer(&request, host))?;
                    if request.command == "disconnect" {
                        return Ok(());
                    }
                }
                Err(error) => adapter
                    .events
                    .output("stderr", &format!("bad message: {error}")),
            },
            Err(RecvTimeoutError::Timeout) => adapter.pass_time(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        writer.send_events(&mut adapter.events)?;
    }
}

#[derive(Default)]
struct Adapter {
    events: Events,
    numbering: Numbering,
    /// Whether the client wants to hear that an edit has changed what it shows.
    takes_invalidated: bool,
    owes_initialized: bool,
    is_configured: bool,
    breakpoints: Breakpoints,
    session: Option<Session>,
}

impl Adapter {
    fn pass_time(&mut self) {
        self.announce_initialized();
        if let Some(session) = &mut self.session {
            session.pass_time(&self.breakpoints, &mut self.events);
        }
    }

    fn announce_initialized(&mut self) {
        if std::mem::take(&mut self.owes_initialized) {
            self.events.push("initialized", Value::Null);
        }
    }

    fn answer(&mut self, request: &Request, host: &mut dyn Host) -> Answer {
        let no_arguments = json!({});
        let arguments = Some(&request.arguments)
            .filter(|it| !it.is_null())
            .unwrap_or(&no_arguments);
        match &*request.command {
            "initialize" => {
                self.numbering = Numbering::deserialize(arguments)?;
                self.takes_invalidated = arguments["supportsInvalidatedEvent"] == true;
                self.owes_initialized = true;
                return Ok(CAPABILITIES.into_iter().map(|name| (name, true)).collect());
            }
            "launch" => self.launch(&Launch::deserialize(arguments)?, host)?,
            "configurationDone" => {
                self.is_configured = true;
                self.session.iter_mut().for_each(Session::start);
            }
            "setExceptionBreakpoints" | "disconnect" => {}
            "terminate" => {
                self.session = None;
                self.events.push("terminated", Value::Null);
            }
            "threads" => return Ok(json!({"threads": [{"id": THREAD, "name": "Z80"}]})),
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints" => {
                return self.breakpoints.set(
                    &request.command,
                    arguments,
                    self.session.as_mut(),
                    host,
                );
            }
            "attach" => return refuse("there is nothing to attach to; use `launch`"),
            command => return self.answer_about_program(command, arguments),
        }
        Ok(Value::Null)
    }

    fn launch(&mut self, arguments: &Launch, host: &mut dyn Host) -> Result<(), Refusal> {
        if self.session.is_some() {
            return refuse("a program has been launched already");
        }
        if arguments.program.as_os_str().is_empty() {
            return refuse(
                "`launch` needs `program`: a source, a zxkit.toml, a tape or a snapshot",
            );
        }
        let mut session = Session::launch(arguments, self.numbering, host, &mut self.events)?;
        self.breakpoints.install_all(&mut session, &mut self.events);
        if self.is_configured {
            session.start();
        }
        self.session = Some(session);
        self.announce_initialized();
        Ok(())
    }

    fn answer_about_program(&mut self, command: &str, arguments: &Value) -> Answer {
        let Some(session) = &mut self.session else {
            return refuse(format!(
                "`{command}` is not possible before a program is launched"
            ));
        };
        let answer = match command {
            "continue" => session.resume(false),
            "reverseContinue" => session.resume(true),
            "next" => session.step(Step::Over, arguments),
            "stepIn" => session.step(Step::Into, arguments),
            "stepOut" => session.step(Step::Out, arguments),
            "stepBack" => session.step(Step::Back, arguments),
            "pause" => session.pause(&mut self.events),
            "exceptionInfo" => session.exception_info(),
            "stackTrace" => session.sources.stack_trace(&session.debugger, arguments),
            "source" => session.sources.text(session.debugger.program(), arguments),
            "scopes" => Ok(variables::scopes(session)),
            "variables" => variables::list(session, arguments),
            "setVariable" => variables::set(session, arguments),
            "dataBreakpointInfo" => watches::data_breakpoint_info(session, arguments),
            "evaluate" => watches::evaluate(session, arguments),
            "setExpression" => watches::assign(session, arguments),
            "readMemory" => memory::read(&session.debugger, arguments),
            "writeMemory" => memory::write(&mut session.debugger, arguments),
            "disassemble" => memory::disassemble(session, arguments),
            _ => refuse(format!("`{command}` is not supported")),
        }?;
        if matches!(command, "setVariable" | "setExpression" | "writeMemory") {
            session.show_screen();
            if self.takes_invalidated {
                self.events.push("invalidated", json!({"areas": ["all"]}));
            }
        }
        Ok(answer)
    }
}
