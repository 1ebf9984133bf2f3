//! Driving another program over GTP.

use zxkit_reversi::{Colour, Move};

use crate::matches::child::{Child, ChildError, Fault};

/// Sets a program to Reversi on the usual board.
pub fn greet(child: &mut Child) -> Result<(), ChildError> {
    child.farewell = Some("quit");
    // Only programs that play several games need telling, and the rest may refuse.
    _ = exchange(child, "set_game Othello")?;
    require(child, "boardsize 8").map(drop)
}

pub fn new_game(child: &mut Child) -> Result<(), ChildError> {
    require(child, "clear_board").map(drop)
}

pub fn play(child: &mut Child, colour: Colour, choice: Move) -> Result<(), ChildError> {
    let command = format!("play {colour} {choice}");
    match choice {
        // Some programs need passes; others pass by themselves and refuse to be told.
        Move::Pass => exchange(child, &command).map(drop),
        Move::Place(_) => require(child, &command).map(drop),
    }
}

/// The program's move, or `None` if it resigns.
pub fn generate(child: &mut Child, colour: Colour) -> Result<Option<Move>, ChildError> {
    let command = format!("genmove {colour}");
    let reply = require(child, &command)?;
    match reply.parse() {
        Ok(choice) => Ok(Some(choice)),
        Err(_) if reply.eq_ignore_ascii_case("resign") => Ok(None),
        Err(_) => Err(child.error(Fault::Nonsense { command, reply })),
    }
}

fn require(child: &mut Child, command: &str) -> Result<String, ChildError> {
    exchange(child, command)?.map_err(|reply| {
        let command = command.to_owned();
        child.error(Fault::Refused { command, reply })
    })
}

/// Sends a command and gives the first line of its success or failure. Banners, further lines
/// and the blank one that ends a response are skipped.
fn exchange(child: &mut Child, command: &str) -> Result<Result<String, String>, ChildError> {
    child.ask(command, |line| match line.split_at_checked(1) {
        Some(("=", reply)) => Some(Ok(reply.trim().to_owned())),
        Some(("?", reply)) => Some(Err(reply.trim().to_owned())),
        _ => None,
    })
}
