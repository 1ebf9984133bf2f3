//! Decides which `jmp`s are too far for `jr`. All start short, and those that must grow do.

use super::Assembler;
use super::passes::SoFar;
use super::sections::Place;
use crate::expression::{Evaluator, Value};

const REACH: std::ops::RangeInclusive<i32> = -128..=127;

/// A `jmp` that this pass took to be short.
pub(super) struct Jump {
    /// Its place among all the `jmp`s of the pass.
    turn: usize,
    place: Place,
    distance: Value,
}

impl Assembler<'_> {
    pub(super) fn is_long_jump(&mut self, distance: Value) -> bool {
        self.plainly_native = true;
        let turn = self.output.jumps_met;
        self.output.jumps_met += 1;
        let too_far = distance
            .as_number()
            .is_some_and(|distance| !REACH.contains(&distance));
        let long = too_far || self.hindsight.long_jumps.get(turn) == Some(&true);
        if !long {
            self.jumps.push(Jump {
                turn,
                place: self.place(),
                distance,
            });
        }
        long
    }

    /// Marks the short jumps that do not reach, then those that their growth pushes out of reach,
    /// so that one more pass is usually enough. Tells whether any grew.
    pub(super) fn grow_jumps(&mut self, evaluator: &mut Evaluator) -> bool {
        self.jumps.sort_by_key(|jump| jump.place);
        let (jumps, mut leaves) = (&self.jumps, SoFar::settled(&self.unit.sections));
        let mut measure = |jump: &Jump| {
            evaluator
                .evaluate(&self.unit.nodes, &mut leaves, jump.distance)
                .ok()?
                .as_number()
        };
        // A target in another section may be put anywhere.
        let before: Vec<i32> = jumps
            .iter()
            .map(|jump| measure(jump).unwrap_or(i32::MAX))
            .collect();
        let mut after = before.clone();
        let mut growing: Vec<usize> = (0..jumps.len())
            .filter(|&index| !REACH.contains(&before[index]))
            .collect();
        let any = !growing.is_empty();
        self.hindsight
            .long_jumps
            .resize(self.output.jumps_met, false);
        while let Some(grown) = growing.pop() {
            self.hindsight.long_jumps[jumps[grown].turn] = true;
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
