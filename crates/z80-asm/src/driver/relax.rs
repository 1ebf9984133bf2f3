//! Chooses between `jr` and `jp` for the `jmp`s that lead out of their sections.
//!
//! All start short. After each layout those that do not reach grow, and those that have come
//! within reach shrink again, until a layout changes none. A section that changes size may hop
//! into a gap or out of one, and undo the very cause of the change; so after a few layouts each
//! keeps the most room that it has needed, which brings the sections to rest.

use std::collections::{BTreeMap, BTreeSet};

use super::assemble_again;
use crate::diagnostic::Diagnostics;
use crate::limits;
use crate::link::{Attempt, Room};
use crate::object::{Object, Opening, REACH};

/// Layouts in which a section gives back the room that it no longer needs.
const EXACT_LAYOUTS: usize = 4;
/// Through `align` or `if`, a jump may reach only while it is long. So it gets only this many
/// chances to be short again.
const MOST_SHRINKS: u8 = 8;

/// What has been decided for one object. Jumps go by their turns.
#[derive(Clone, Default)]
struct Choices {
    long: BTreeSet<u32>,
    shrinks: BTreeMap<u32, u8>,
    /// By section.
    rooms: Vec<u32>,
}

impl Choices {
    fn wants_long(&mut self, turn: u32, distance: i32) -> bool {
        if !self.long.contains(&turn) {
            return !REACH.contains(&distance);
        }
        // Its own third byte may be all that keeps the target away.
        let near = REACH.contains(&distance) || distance == REACH.end() + 1;
        let shrinks = self.shrinks.entry(turn).or_default();
        let may_shrink = near && *shrinks < MOST_SHRINKS;
        *shrinks += u8::from(may_shrink);
        !may_shrink
    }
}

pub(super) struct Relaxation<'a> {
    given: &'a [Object],
    /// As they are with the choices so far.
    pub objects: Vec<Object>,
    choices: Vec<Choices>,
    layouts: usize,
}

impl<'a> Relaxation<'a> {
    pub fn new(given: &'a [Object]) -> Self {
        Self {
            given,
            objects: given.to_vec(),
            choices: vec![Choices::default(); given.len()],
            layouts: 0,
        }
    }

    /// For the next layout, by section across all the objects.
    pub fn rooms(&mut self) -> Vec<Room> {
        let mut rooms = Vec::new();
        for (Object(unit), choices) in self.objects.iter().zip(&mut self.choices) {
            let first = rooms.len();
            choices.rooms.resize(unit.sections.len(), 0);
            for (section, room) in unit.sections.iter().zip(&mut choices.rooms) {
                // Code outside named sections runs on into the next file, so it can have no slack.
                let keeps = self.layouts >= EXACT_LAYOUTS && section.opening == Opening::Named;
                *room = section.size().max(if keeps { *room } else { 0 });
                rooms.push(Room {
                    size: *room,
                    growth: *room - section.size(),
                });
            }
            for jump in unit.open_jumps() {
                rooms[first + jump.section as usize].growth +=
                    u32::from(choices.long.contains(&jump.turn));
            }
        }
        rooms
    }

    /// Takes a layout of the objects, and tells whether another is needed.
    pub fn adjust(&mut self, attempt: &Attempt) -> Result<bool, Diagnostics> {
        self.layouts += 1;
        if self.layouts > limits::PASSES || !attempt.image.is_placed() {
            return Ok(false);
        }
        // Long jumps always reach, so that is the way out of an endless cascade.
        let last_try = self.layouts == limits::PASSES;
        let (mut settled, mut wanted) = (true, Vec::new());
        for ((Object(unit), choices), distances) in self
            .objects
            .iter()
            .zip(&mut self.choices)
            .zip(&attempt.distances)
        {
            let mut long = choices.long.clone();
            for (jump, distance) in unit.open_jumps().iter().zip(distances) {
                match distance.map(|distance| choices.wants_long(jump.turn, distance)) {
                    Some(true) => settled &= !long.insert(jump.turn),
                    Some(false) => settled &= !long.remove(&jump.turn),
                    None => {}
                }
                long.extend(last_try.then_some(jump.turn));
            }
            wanted.push(long);
        }
        if settled {
            return Ok(false);
        }
        for (index, long) in wanted.into_iter().enumerate() {
            if long != self.choices[index].long {
                self.objects[index] = assemble_again(&self.given[index], long.clone())?;
                self.choices[index].long = long;
            }
        }
        Ok(true)
    }
}
