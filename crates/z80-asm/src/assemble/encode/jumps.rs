//! Decides which `jmp`s are too far for `jr`. All start short, and those that must grow do. One
//! whose distance is not known here is left open for the linker.

use std::collections::BTreeSet;

use crate::assemble::emit::Place;
use crate::expression::Value;
use crate::object::{OpenJump, REACH};

struct Jump {
    /// Its place among all the `jmp`s of the pass.
    turn: u32,
    place: Place,
    distance: Value,
}

impl Jump {
    fn left_open(&self) -> OpenJump {
        OpenJump {
            turn: self.turn,
            section: self.place.section,
            distance: self.distance,
        }
    }
}

#[derive(Default)]
pub(in crate::assemble) struct Jumps {
    /// The turns of those that the linker has found too far.
    far: BTreeSet<u32>,
    /// By turn, those that earlier passes have.
    long: Vec<bool>,
    /// No pass can be spent on growing one, so only those known to reach are short.
    cannot_grow: bool,
    met: u32,
    short: Vec<Jump>,
    pub open: Vec<OpenJump>,
}

impl Jumps {
    pub fn new(far: BTreeSet<u32>) -> Self {
        Self {
            far,
            ..Self::default()
        }
    }

    /// For a source that has a fixed number of passes.
    pub fn cautious() -> Self {
        Self {
            cannot_grow: true,
            ..Self::default()
        }
    }

    pub fn next_pass(self) -> Self {
        Self {
            far: self.far,
            long: self.long,
            cannot_grow: self.cannot_grow,
            ..Self::default()
        }
    }

    /// Whether the next `jmp` is a `jp`. `distance` is from the end of a `jr` in its place.
    pub fn is_long(&mut self, place: Place, distance: Value) -> bool {
        let jump = Jump {
            turn: self.met,
            place,
            distance,
        };
        self.met += 1;
        if self.far.contains(&jump.turn) {
            self.open.push(jump.left_open());
            return true;
        }
        let too_far = distance
            .as_number()
            .map_or(self.cannot_grow, |distance| !REACH.contains(&distance));
        let long = too_far || self.long.get(jump.turn as usize) == Some(&true);
        if !long {
            self.short.push(jump);
        }
        long
    }

    /// Marks the short jumps that do not reach, then those that their growth pushes out of reach,
    /// so that one more pass is usually enough. Tells whether any grew.
    pub fn grow(&mut self, mut evaluate: impl FnMut(Value) -> Option<Value>) -> bool {
        let (mut jumps, mut before) = (Vec::new(), Vec::new());
        self.short.sort_by_key(|jump| jump.place);
        for jump in &self.short {
            match evaluate(jump.distance).and_then(Value::as_number) {
                Some(distance) => {
                    jumps.push(jump);
                    before.push(distance);
                }
                None => self.open.push(jump.left_open()),
            }
        }
        let mut after = before.clone();
        let mut growing: Vec<usize> = (0..jumps.len())
            .filter(|&index| !REACH.contains(&before[index]))
            .collect();
        let any = !growing.is_empty();
        self.long.resize(self.met as usize, false);
        while let Some(grown) = growing.pop() {
            self.long[jumps[grown].turn as usize] = true;
            // A jump takes two bytes, so only this many can span the one that grew.
            for other in grown.saturating_sub(65)..jumps.len().min(grown + 66) {
                if jumps[other].place.section != jumps[grown].place.section
                    || !REACH.contains(&after[other])
                {
                    continue;
                }
                let gap = jumps[grown].place.offset as i32 - jumps[other].place.offset as i32 - 2;
                if (0..before[other]).contains(&gap) || (before[other]..0).contains(&gap) {
                    after[other] += before[other].signum();
                    growing.extend((!REACH.contains(&after[other])).then_some(other));
                }
            }
        }
        any
    }
}
