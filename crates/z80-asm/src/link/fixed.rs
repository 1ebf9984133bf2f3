//! Checks the sections whose addresses the source has given.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Linker;
use super::banks::Free;
use super::pack::PAGE;
use super::place::{bytes, described, shown};
use super::view::Run;
use crate::diagnostic::Severity;
use crate::limits::MEMORY;
use crate::object::{Opening, Verb};

impl Linker<'_> {
    /// Those that have run off the end of a slot into its next page, rather than off memory.
    fn wrapping_sections(&self) -> FxHashSet<usize> {
        let (mut wrapping, mut first) = (FxHashSet::default(), 0_usize);
        for (_, unit) in self.units() {
            let turns = unit
                .actions
                .iter()
                .filter(|action| action.verb == Verb::MapOnwards);
            let before = turns.filter_map(|action| action.after.checked_sub(1));
            wrapping.extend(before.map(|section| first.saturating_add(section as usize)));
            first += unit.sections.len();
        }
        wrapping
    }

    /// Checks the sections that have addresses of their own, and takes their memory.
    pub(super) fn check_fixed(&mut self, free: &mut Free) {
        let mut fixed: Vec<(Run, usize)> = Vec::new();
        let wrapping = self.wrapping_sections();
        for index in 0..self.sections.len() {
            let (object, section) = self.sections[index];
            let (attributes, size) = (section.attributes, section.size());
            let Some(at) = attributes.at.filter(|_| size > 0 && self.is_fixed(index)) else {
                continue;
            };
            let (end, alignment) = (at + size, 1 << attributes.align_bits);
            if end > MEMORY && !wrapping.contains(&index) && !self.unit(object).long_addresses {
                // sjasmplus lets a plain file of output be any length.
                let allowed = self.unit(object).dialect.rules().sequential_output;
                let severity = if allowed {
                    Severity::Warning
                } else {
                    Severity::Error
                };
                let what = format!("runs {} past the end of memory", bytes(end - MEMORY));
                self.diagnostics.push(self.about(index, severity, what));
            } else if at % alignment != 0 {
                self.fail(index, format!("is not aligned to {alignment}"));
            } else if attributes.page && at / PAGE != (end - 1) / PAGE {
                self.fail(
                    index,
                    format!(
                        "crosses into the next page by {}",
                        bytes(end - (at / PAGE + 1) * PAGE)
                    ),
                );
            } else if let Some(why) = self.misfit_in_bank(index, at..end) {
                self.fail(index, why);
            }
            free.take(&self.views[index], at, size);
            fixed.extend(
                self.views[index]
                    .runs(at, size)
                    .into_iter()
                    .map(|run| (run, index)),
            );
        }
        self.check_overlaps(fixed);
    }

    /// Bytes overlap if they share a place in a bank, whatever their addresses.
    fn check_overlaps(&mut self, mut runs: Vec<(Run, usize)>) {
        runs.sort_by_key(|(run, index)| (run.place, *index));
        // By pair of sections: the addresses that they share, and how many bytes that is.
        let mut overlaps: BTreeMap<[usize; 2], (Range<u32>, u32)> = BTreeMap::new();
        let mut furthest: Option<(u32, usize)> = None;
        for (run, index) in runs {
            let places = run.places();
            if let Some((end, other)) = furthest.filter(|&(end, _)| end > places.start) {
                let size = places.end.min(end) - places.start;
                let pair = [index.min(other), index.max(other)];
                let (shared, total) = overlaps.entry(pair).or_insert((run.address..0, 0));
                *shared = shared.start.min(run.address)..shared.end.max(run.address + size);
                *total += size;
            }
            if furthest.is_none_or(|(end, _)| end < places.end) {
                furthest = Some((places.end, index));
            }
        }
        for (pair, (shared, size)) in overlaps {
            self.overlap(pair, shared, size);
        }
    }

    fn overlap(&mut self, [first, second]: [usize; 2], shared: Range<u32>, size: u32) {
        let ((object, earlier), (other_object, later)) =
            (self.sections[first], self.sections[second]);
        // Compressed sections may take turns in the same memory.
        let [one, other] = [earlier.attributes, later.attributes];
        if (one.compressed || other.compressed) && !one.stored() && !other.stored() {
            return;
        }
        // Going back with `org` to patch bytes is an old habit.
        let patches = object == other_object
            && earlier.opening != Opening::Named
            && later.opening != Opening::Named;
        let severity = if patches {
            Severity::Warning
        } else {
            Severity::Error
        };
        if patches && !self.unit(object).dialect.rules().warns_of_others
            || self.diagnostics.is_full(severity)
        {
            return;
        }
        let bank = (self.views[second].bank_at(shared.start))
            .filter(|_| self.has_banks)
            .map_or(String::new(), |bank| format!(" in bank {bank}"));
        let what = format!(
            "overlaps {} by {}, {}{bank}",
            described(earlier, earlier.size()),
            bytes(size),
            shown(&shared)
        );
        let note = self
            .unit(object)
            .sources
            .note(earlier.span, "the other begins here");
        self.diagnostics
            .push(self.about(second, severity, what).with_note(note));
    }
}
