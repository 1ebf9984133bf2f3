//! Talking to another program a line at a time, without trusting it to answer.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Longer lines are cut up, so that a program that never ends one cannot fill the memory.
const LONGEST_LINE: u64 = 4096;
/// How long a program has to exit once it has been told to, or has closed its output.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// What went wrong with an outside program.
#[derive(Debug, thiserror::Error)]
#[error("`{program}` {fault}")]
pub struct ChildError {
    program: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be started: {0}")]
    Start(io::Error),
    #[error("died before answering `{command}` ({how})")]
    Died { command: String, how: String },
    #[error("did not answer `{command}` within {seconds} s")]
    Silent { command: String, seconds: f64 },
    #[error("refused `{command}`: {reply}")]
    Refused { command: String, reply: String },
    #[error("answered `{command}` with {reply:?}, which is not a move")]
    Nonsense { command: String, reply: String },
    #[error("answered `go` with {reply:?}, which is not a legal move and its score")]
    Unscored { reply: String },
}

/// An outside program to start. It prints as its command, on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// How long to wait for each answer.
    pub patience: Duration,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let breaks_lines = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        f.write_str(&self.command.join(" ").replace(breaks_lines, " "))
    }
}

/// A running program. Dropping it ends the program.
pub struct Child {
    name: String,
    /// A line to send before its input ends.
    pub(crate) farewell: Option<&'static str>,
    child: process::Child,
    output: Receiver<String>,
    /// Gives the last line of the program's standard error, once that is closed.
    last_words: Receiver<String>,
    patience: Duration,
}

impl Child {
    pub(crate) fn start(program: &Program) -> Result<Self, ChildError> {
        let (name, command) = (program.to_string(), &program.command);
        let mut child = Command::new(command.first().map_or("", String::as_str))
            .args(command.iter().skip(1))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| ChildError {
                program: name.clone(),
                fault: Fault::Start(error),
            })?;
        let (send_output, output) = mpsc::sync_channel(64);
        if let Some(pipe) = child.stdout.take() {
            thread::spawn(move || lines(pipe).try_for_each(|line| send_output.send(line)));
        }
        let (send_last_words, last_words) = mpsc::channel();
        if let Some(pipe) = child.stderr.take() {
            let last = || lines(pipe).filter(|line| !line.is_empty()).last();
            thread::spawn(move || last().map(|line| send_last_words.send(line)));
        }
        Ok(Self {
            name,
            farewell: None,
            child,
            output,
            last_words,
            patience: program.patience,
        })
    }

    /// Sends a line. A program that has gone is noticed when its output ends.
    pub(crate) fn tell(&mut self, line: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Sends a line, and skips what comes back until `read` makes something of a line.
    pub(crate) fn ask<T>(
        &mut self,
        command: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ChildError> {
        self.tell(command);
        let asked = Instant::now();
        loop {
            let line = match self.patience.checked_sub(asked.elapsed()) {
                Some(left) => self.output.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
            let command = command.to_owned();
            let fault = match line {
                Ok(line) => match read(&line) {
                    Some(reply) => return Ok(reply),
                    None => continue,
                },
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = self.patience.as_secs_f64();
                    Fault::Silent { command, seconds }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self.manner_of_death();
                    Fault::Died { command, how }
                }
            };
            return Err(self.error(fault));
        }
    }

    fn manner_of_death(&mut self) -> String {
        let status = self.await_exit();
        let status = status.map_or("it closed its output".to_owned(), |s| s.to_string());
        match self.last_words.recv_timeout(EXIT_GRACE) {
            Ok(words) => format!("{status}; it said {words:?}"),
            Err(_) => status,
        }
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while began.elapsed() < EXIT_GRACE {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(2));
        }
        None
    }

    pub(crate) fn error(&self, fault: Fault) -> ChildError {
        ChildError {
            program: self.name.clone(),
            fault,
        }
    }
}

impl fmt::Display for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if let Some(line) = self.farewell {
            self.tell(line);
        }
        // The end of its input tells it to stop. The rest fails only if it has gone already.
        drop(self.child.stdin.take());
        if self.await_exit().is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = (&mut pipe)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned())
    })
}
