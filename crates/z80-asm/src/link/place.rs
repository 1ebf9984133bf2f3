//! Gives each section an address, and explains when that cannot be done.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::pack::{self, Request, Space};
use super::{Layout, Linker};
use crate::diagnostic::{Diagnostic, Severity};
use crate::expression::{Base, Node, Value};
use crate::limits::MEMORY;
use crate::object::{Opening, Section, Verb};

const CONTENDED: Range<u32> = 0x4000..0x8000;
const PAGE: u32 = 256;

/// Such as `0x8000-0x80FF`.
pub(super) fn shown(range: &Range<u32>) -> String {
    format!(
        "0x{:04X}-0x{:04X}",
        range.start,
        range.end.saturating_sub(1).max(range.start)
    )
}

impl Linker<'_> {
    /// Gives the memory that was open to sections, or `None` if they could not all be placed.
    pub(super) fn place(
        &mut self,
        live: &[bool],
        layout: &Layout,
        entry: Option<Value>,
    ) -> Option<Range<u32>> {
        let fixed = self
            .sections
            .iter()
            .map(|(_, section)| section.attributes.at);
        self.addresses = fixed
            .zip(live)
            .map(|(at, &live)| at.or(live.then_some(0)))
            .collect();
        let memory = if layout.memory.is_empty() {
            self.default_start()..MEMORY
        } else {
            layout.memory.clone()
        };
        let memory = memory.start.min(MEMORY)..memory.end.min(MEMORY);
        let scratch = layout.scratch.start.min(MEMORY)..layout.scratch.end.min(MEMORY);
        let mut space = Space::new(&[memory.clone(), scratch.clone()]);
        self.check_fixed(&mut space);

        let mut floating: Vec<usize> = (0..live.len()).filter(|&index| live[index]).collect();
        floating.retain(|&index| self.sections[index].1.attributes.at.is_none());
        let entry = entry.and_then(|entry| self.section_of(entry));
        let mut requests = Vec::new();
        for &index in &floating {
            let (_, section) = self.sections[index];
            let attributes = section.attributes;
            if attributes.page && self.rooms[index].size > PAGE {
                self.fail(
                    index,
                    format!(
                        "cannot lie within one page: it is {} too long",
                        bytes(self.rooms[index].size - PAGE)
                    ),
                );
                return None;
            }
            let mut within = if attributes.stored() {
                memory.clone()
            } else {
                0..MEMORY
            };
            if attributes.uncontended && within.end > CONTENDED.end {
                within.start = within.start.max(CONTENDED.end);
            } else if attributes.uncontended {
                within.end = within.end.min(CONTENDED.start);
            }
            requests.push(Request {
                size: self.rooms[index].size,
                growth: self.rooms[index].growth,
                alignment: 1 << attributes.align_bits,
                in_one_page: attributes.page,
                restricted: attributes.uncontended && memory.start < CONTENDED.end,
                stored: attributes.stored(),
                leads: section.opening != Opening::Named || entry == Some(index),
                within,
            });
        }
        match pack::pack(&requests, &space) {
            Ok(addresses) => {
                floating
                    .iter()
                    .zip(addresses)
                    .for_each(|(&index, address)| self.addresses[index] = Some(address));
                Some(memory)
            }
            Err(failure) => {
                self.no_room(
                    floating[failure.request],
                    &requests,
                    &space,
                    &failure,
                    &memory,
                );
                None
            }
        }
    }

    fn default_start(&self) -> u32 {
        let sections = || self.sections.iter().map(|(_, section)| section);
        let stored = sections().filter(|section| section.size() > 0 && section.attributes.stored());
        let any_named = sections().any(|section| section.opening == Opening::Named);
        let lowest_fixed = stored
            .filter(|section| !any_named || section.opening != Opening::Named)
            .filter_map(|section| section.attributes.at)
            .min();
        lowest_fixed.unwrap_or(if any_named { CONTENDED.end } else { 0 })
    }

    fn section_of(&self, value: Value) -> Option<usize> {
        let steps = std::iter::successors(Some(value.base), |base| match *base {
            Base::Node(node) => match self.graph.nodes[node as usize] {
                Node::Alias(value) => Some(value.base),
                _ => None,
            },
            _ => None,
        });
        match steps.take(self.graph.nodes.len() + 1).last()? {
            Base::Section(index) => Some(index as usize),
            _ => None,
        }
    }

    fn about(&self, index: usize, severity: Severity, what: String) -> Diagnostic {
        let (object, section) = self.sections[index];
        self.unit(object).sources.diagnostic(
            severity,
            section.span,
            format!("{} {what}", described(section, self.rooms[index].size)),
        )
    }

    pub(super) fn fail(&mut self, index: usize, what: String) {
        if !self.diagnostics.is_full(Severity::Error) {
            self.diagnostics
                .push(self.about(index, Severity::Error, what));
        }
    }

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
    fn check_fixed(&mut self, space: &mut Space) {
        let mut fixed: Vec<(Range<u32>, usize)> = Vec::new();
        let wrapping = self.wrapping_sections();
        for index in 0..self.sections.len() {
            let (object, section) = self.sections[index];
            let (attributes, size) = (section.attributes, section.size());
            let Some(at) = attributes.at.filter(|_| size > 0) else {
                continue;
            };
            let (end, alignment) = (at + size, 1 << attributes.align_bits);
            if end > MEMORY && !wrapping.contains(&index) {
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
            } else if attributes.uncontended && at < CONTENDED.end && end > CONTENDED.start {
                self.fail(
                    index,
                    format!("is not clear of contended memory, {}", shown(&CONTENDED)),
                );
            }
            space.take(at..end);
            fixed.push((at..end, index));
        }
        fixed.sort_by_key(|(range, index)| (range.start, *index));
        let mut furthest: Option<(Range<u32>, usize)> = None;
        for (range, index) in fixed {
            if let Some((earlier, other)) = furthest
                .clone()
                .filter(|(earlier, _)| earlier.end > range.start)
            {
                self.overlap(
                    [index.min(other), index.max(other)],
                    range.start..range.end.min(earlier.end),
                );
            }
            if furthest
                .as_ref()
                .is_none_or(|(earlier, _)| earlier.end < range.end)
            {
                furthest = Some((range, index));
            }
        }
    }

    fn overlap(&mut self, [first, second]: [usize; 2], shared: Range<u32>) {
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
        let what = format!(
            "overlaps {} by {}, {}",
            described(earlier, earlier.size()),
            bytes(shared.end - shared.start),
            shown(&shared)
        );
        let note = self
            .unit(object)
            .sources
            .note(earlier.span, "the other begins here");
        self.diagnostics
            .push(self.about(second, severity, what).with_note(note));
    }

    fn no_room(
        &mut self,
        index: usize,
        requests: &[Request],
        space: &Space,
        failure: &pack::Failure,
        memory: &Range<u32>,
    ) {
        let total = |wanted: fn(&Request) -> bool| -> u64 {
            requests
                .iter()
                .filter(|request| wanted(request))
                .map(|request| u64::from(request.size))
                .sum()
        };
        let demands = [
            ("sections", total(|_| true), 0..MEMORY),
            (
                "stored sections",
                total(|request| request.stored),
                memory.clone(),
            ),
            (
                "uncontended sections",
                total(|request| request.restricted),
                CONTENDED.end..MEMORY,
            ),
        ];
        let short = demands
            .into_iter()
            .map(|(what, needed, within)| (what, needed, u64::from(space.bytes_within(&within))));
        let why = match short
            .filter(|(_, needed, free)| needed > free)
            .min_by_key(|(_, needed, free)| std::cmp::Reverse(needed - free))
        {
            Some((what, needed, free)) => {
                format!(
                    "the {what} need {needed} bytes and there are {free}: {} too many",
                    needed - free
                )
            }
            None => format!(
                "{} bytes would be spare in all, but alignment, pages and fixed sections leave no gap for it above {} bytes",
                u64::from(space.bytes_within(&(0..MEMORY))) - total(|_| true),
                failure.largest_gap,
            ),
        };
        let mut largest: Vec<&Section> = self
            .sections
            .iter()
            .zip(&self.addresses)
            .filter_map(|(section, address)| address.and(Some(section.1)))
            .collect();
        largest.sort_by_key(|section| std::cmp::Reverse(section.size()));
        let largest: Vec<String> = largest
            .iter()
            .filter(|section| section.size() > 0)
            .take(8)
            .map(|section| format!("{} {}", section.name, section.size()))
            .collect();
        let error = self.about(
            index,
            Severity::Error,
            format!("does not fit in {}: {why}", shown(memory)),
        );
        self.diagnostics
            .push(error.with_help(format!("the largest sections are {}", largest.join(", "))));
    }
}

fn bytes(count: u32) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

fn described(section: &Section, size: u32) -> String {
    let place = section
        .attributes
        .at
        .map_or(String::new(), |at| format!(" at 0x{at:04X}"));
    let size = bytes(size);
    match section.opening {
        Opening::Named => format!("the section `{}` ({size}{place})", section.name),
        _ => format!("the code ({size}{place})"),
    }
}
