//! Letting a Z80 engine think on the player's time, as its game does while it waits for a key.

use zxkit_games::call::{CallError, Program};

const CARRY: u8 = 1;

/// What some pondering came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pondered {
    /// The T-states of each call, during which the game could not read a key.
    pub calls: Vec<u64>,
    /// Whether the engine ran out of moves to answer.
    pub is_finished: bool,
}

/// Calls `engine_ponder` for so many T-states, with the engine's inputs already set.
pub(crate) fn ponder(program: &mut Program, tstates: u64) -> Result<Pondered, CallError> {
    program.call("engine_ponder_start", 1)?;
    let (mut pondered, mut spent) = (Pondered::default(), 0);
    while spent < tstates && !pondered.is_finished {
        let taken = program.call("engine_ponder", 1)?.tstates;
        spent += taken;
        pondered.calls.push(taken);
        pondered.is_finished = program.spectrum().registers().f & CARRY != 0;
    }
    Ok(pondered)
}
