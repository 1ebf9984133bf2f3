//! Decides which `jmp`s are too far for `jr`. All start short, and those that must grow do. One
//! whose distance is not known here is left open for the linker.

use super::Assembler;
use super::passes::SoFar;
use super::sections::Place;
use crate::expression::{Evaluator, Value};
use crate::object::{OpenJump, REACH};

/// The `jmp`s of a pass.
#[derive(Default)]
pub(super) struct Jumps {
    met: u32,
    pub short: Vec<Jump>,
    pub open: Vec<OpenJump>,
}

pub(super) struct Jump {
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

impl Assembler<'_> {
    pub(super) fn is_long_jump(&mut self, distance: Value) -> bool {
        self.plainly_native = true;
        let jump = Jump {
            turn: self.jumps.met,
            place: self.place(),
            distance,
        };
        self.jumps.met += 1;
        if self.hindsight.far_jumps.contains(&jump.turn) {
            self.jumps.open.push(jump.left_open());
            return true;
        }
        let too_far = distance
            .as_number()
            .is_some_and(|distance| !REACH.contains(&distance));
        let long = too_far || self.hindsight.long_jumps.get(jump.turn as usize) == Some(&true);
        if !long {
            self.jumps.short.push(jump);
        }
        long
    }

    /// Marks the short jumps that do not reach, then those that their growth pushes out of reach,
    /// so that one more pass is usually enough. Tells whether any grew.
    pub(super) fn grow_jumps(&mut self, evaluator: &mut Evaluator) -> bool {
        let (mut jumps, mut before) = (Vec::new(), Vec::new());
        let mut leaves = SoFar::settled(&self.unit.sections);
        self.jumps.short.sort_by_key(|jump| jump.place);
        for jump in &self.jumps.short {
            let distance = evaluator.evaluate(&self.unit.nodes, &mut leaves, jump.distance);
            match distance.ok().and_then(Value::as_number) {
                Some(distance) => {
                    jumps.push(jump);
                    before.push(distance);
                }
                None => self.jumps.open.push(jump.left_open()),
            }
        }
        let mut after = before.clone();
        let mut growing: Vec<usize> = (0..jumps.len())
            .filter(|&index| !REACH.contains(&before[index]))
            .collect();
        let any = !growing.is_empty();
        self.hindsight
            .long_jumps
            .resize(self.jumps.met as usize, false);
        while let Some(grown) = growing.pop() {
            self.hindsight.long_jumps[jumps[grown].turn as usize] = true;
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
