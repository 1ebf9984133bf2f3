//! Plays out jumps, loops and calls, so that nothing else has to know of them.

use super::{Block, Tape, signal};
use crate::Error;

/// Blocks that one playing may visit. A loop of 65,535 turns round a dozen blocks fits.
const VISIT_LIMIT: usize = 1 << 20;
/// Pulses that one playing may make: some ten hours of tape.
pub(super) const WORK_LIMIT: u64 = 1 << 27;
pub(super) const TOO_LONG: &str = "the tape is longer than any real tape";

/// The indices of the blocks in the order they are played.
pub(super) fn resolve(tape: &Tape) -> Result<Vec<usize>, Error> {
    let mut order = Vec::new();
    let mut work = 0;
    let works: Vec<u64> = tape.blocks.iter().map(signal::work).collect();
    // The block after the loop's start and the turns left; the call and which of its targets.
    let mut repeating: Option<(usize, u16)> = None;
    let mut calling: Option<(usize, &[i16])> = None;
    let mut last_leap = None;
    let mut index = 0;
    while let Some(block) = tape.blocks.get(index) {
        work += works[index];
        if order.len() >= VISIT_LIMIT.max(tape.blocks.len()) || work > WORK_LIMIT {
            let cause = match last_leap {
                Some(_) => "the tape loops for ever, or for longer than any real tape",
                None => TOO_LONG,
            };
            return Err(tape.fault(last_leap.unwrap_or(index), cause));
        }
        order.push(index);
        let mut next = index + 1;
        match block {
            Block::Jump(distance) => next = leap(tape, index, *distance)?,
            Block::LoopStart(turns) => repeating = Some((next, *turns)),
            Block::LoopEnd => {
                repeating = repeating.filter(|&(_, turns)| turns > 1);
                if let Some((start, turns)) = &mut repeating {
                    *turns -= 1;
                    next = *start;
                }
            }
            Block::Call(targets) => {
                if let Some((first, rest)) = targets.split_first() {
                    calling = Some((index, rest));
                    next = leap(tape, index, *first)?;
                }
            }
            Block::Return => match calling.take() {
                Some((call, [target, rest @ ..])) => {
                    calling = Some((call, rest));
                    next = leap(tape, call, *target)?;
                }
                Some((call, [])) => next = call + 1,
                None => {}
            },
            _ => {}
        }
        if next <= index {
            last_leap = Some(index);
        }
        index = next;
    }
    Ok(order)
}

fn leap(tape: &Tape, from: usize, distance: i16) -> Result<usize, Error> {
    let count = tape.blocks.len();
    from.checked_add_signed(distance.into())
        .filter(|&target| target <= count)
        .ok_or_else(|| {
            let cause = format!("it leads {distance} blocks away, off a tape of {count} blocks");
            tape.fault(from, cause)
        })
}
