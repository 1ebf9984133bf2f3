//! Driving another program over GTP, without trusting it to answer.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use zxkit_reversi::{Colour, Move};

/// Longer lines are cut up, so that a program that never ends one cannot fill the memory.
const LONGEST_LINE: u64 = 4096;
/// How long a program has to exit once it has been told to, or has closed its output.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// What went wrong with a GTP program.
#[derive(Debug, thiserror::Error)]
#[error("`{program}` {fault}")]
pub struct ClientError {
    program: String,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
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
}

/// A running GTP program. Dropping it ends the program.
pub(crate) struct Client {
    name: String,
    child: Child,
    output: Receiver<String>,
    /// Gives the last line of the program's standard error, once that is closed.
    last_words: Receiver<String>,
    patience: Duration,
}

impl Client {
    /// Starts the program and sets it to Reversi on the usual board.
    pub(crate) fn start(command: &[String], patience: Duration) -> Result<Self, ClientError> {
        let name = command.join(" ");
        let mut child = Command::new(command.first().map_or("", String::as_str))
            .args(command.iter().skip(1))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| ClientError {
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
        let mut client = Self {
            name,
            child,
            output,
            last_words,
            patience,
        };
        // Only programs that play several games need telling, and the rest may refuse.
        client.offer("set_game Othello")?;
        client.require("boardsize 8")?;
        Ok(client)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn new_game(&mut self) -> Result<(), ClientError> {
        self.require("clear_board").map(drop)
    }

    pub(crate) fn play(&mut self, colour: Colour, choice: Move) -> Result<(), ClientError> {
        let command = format!("play {colour} {choice}");
        match choice {
            // Some programs need passes; others pass by themselves and refuse to be told.
            Move::Pass => self.offer(&command),
            Move::Place(_) => self.require(&command).map(drop),
        }
    }

    /// The program's move, or `None` if it resigns.
    pub(crate) fn generate(&mut self, colour: Colour) -> Result<Option<Move>, ClientError> {
        let command = format!("genmove {colour}");
        let reply = self.require(&command)?;
        match reply.parse() {
            Ok(choice) => Ok(Some(choice)),
            Err(_) if reply.eq_ignore_ascii_case("resign") => Ok(None),
            Err(_) => Err(self.error(Fault::Nonsense { command, reply })),
        }
    }

    fn offer(&mut self, command: &str) -> Result<(), ClientError> {
        self.exchange(command).map(drop)
    }

    fn require(&mut self, command: &str) -> Result<String, ClientError> {
        self.exchange(command)?.map_err(|reply| {
            let command = command.to_owned();
            self.error(Fault::Refused { command, reply })
        })
    }

    /// Sends a command and gives the first line of its success or failure. Banners, further
    /// lines and the blank one that ends a response are skipped.
    fn exchange(&mut self, command: &str) -> Result<Result<String, String>, ClientError> {
        if let Some(input) = &mut self.child.stdin {
            // A program that has gone is noticed below, when its output ends.
            let _ = input.write_all(format!("{command}\n").as_bytes());
        }
        let asked = Instant::now();
        loop {
            let line = match self.patience.checked_sub(asked.elapsed()) {
                Some(left) => self.output.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
            let command = command.to_owned();
            let fault = match line {
                Ok(line) => match line.split_at_checked(1) {
                    Some(("=", reply)) => return Ok(Ok(reply.trim().to_owned())),
                    Some(("?", reply)) => return Ok(Err(reply.trim().to_owned())),
                    _ => continue,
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

    fn error(&self, fault: Fault) -> ClientError {
        ClientError {
            program: self.name.clone(),
            fault,
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Each step fails only if the program has gone already.
        if let Some(mut input) = self.child.stdin.take() {
            let _ = input.write_all(b"quit\n");
        }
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
