//! Driving another program over GTP.

use std::time::Duration;

use zxkit_reversi::{Colour, Move};

use crate::matches::child::{Child, ChildError, Fault};

/// A running GTP program. Dropping it ends the program.
pub(crate) struct Client(Child);

impl Client {
    /// Starts the program and sets it to Reversi on the usual board.
    pub(crate) fn start(command: &[String], patience: Duration) -> Result<Self, ChildError> {
        let mut client = Self(Child::start(command, patience)?);
        // Only programs that play several games need telling, and the rest may refuse.
        client.offer("set_game Othello")?;
        client.require("boardsize 8")?;
        Ok(client)
    }

    pub(crate) fn name(&self) -> &str {
        self.0.name()
    }

    pub(crate) fn new_game(&mut self) -> Result<(), ChildError> {
        self.require("clear_board").map(drop)
    }

    pub(crate) fn play(&mut self, colour: Colour, choice: Move) -> Result<(), ChildError> {
        let command = format!("play {colour} {choice}");
        match choice {
            // Some programs need passes; others pass by themselves and refuse to be told.
            Move::Pass => self.offer(&command),
            Move::Place(_) => self.require(&command).map(drop),
        }
    }

    /// The program's move, or `None` if it resigns.
    pub(crate) fn generate(&mut self, colour: Colour) -> Result<Option<Move>, ChildError> {
        let command = format!("genmove {colour}");
        let reply = self.require(&command)?;
        match reply.parse() {
            Ok(choice) => Ok(Some(choice)),
            Err(_) if reply.eq_ignore_ascii_case("resign") => Ok(None),
            Err(_) => Err(self.0.error(Fault::Nonsense { command, reply })),
        }
    }

    fn offer(&mut self, command: &str) -> Result<(), ChildError> {
        self.exchange(command).map(drop)
    }

    fn require(&mut self, command: &str) -> Result<String, ChildError> {
        self.exchange(command)?.map_err(|reply| {
            let command = command.to_owned();
            self.0.error(Fault::Refused { command, reply })
        })
    }

    /// Sends a command and gives the first line of its success or failure. Banners, further
    /// lines and the blank one that ends a response are skipped.
    fn exchange(&mut self, command: &str) -> Result<Result<String, String>, ChildError> {
        self.0.ask(command, |line| match line.split_at_checked(1) {
            Some(("=", reply)) => Some(Ok(reply.trim().to_owned())),
            Some(("?", reply)) => Some(Err(reply.trim().to_owned())),
            _ => None,
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.0.tell("quit");
    }
}
