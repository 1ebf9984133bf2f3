//! Gives each section an address, and explains when that cannot be done.

use std::ops::Range;

use zxkit_zx_model::memory::{PAGED_START, RAM_START, UNCONTENDED_START};

use super::banks::Free;
use super::pack::{self, PAGE, Request, Space};
use super::{Layout, Linker};
use crate::diagnostic::{Diagnostic, Severity};
use crate::expression::Value;
use crate::limits::MEMORY;
use crate::object::{Banking, Opening, Section};

/// Of the memory that is usually in view.
pub(super) const CONTENDED: Range<u32> = RAM_START as u32..UNCONTENDED_START as u32;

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
        let mut free = Free::new(&[memory.clone(), scratch]);
        self.check_fixed(&mut free);

        let mut floating: Vec<usize> = (0..live.len()).filter(|&index| live[index]).collect();
        floating.retain(|&index| !self.is_fixed(index));
        for &index in &floating {
            let size = self.rooms[index].size;
            if self.sections[index].1.attributes.page && size > PAGE {
                let excess = bytes(size - PAGE);
                self.fail(
                    index,
                    format!("cannot lie within one page: it is {excess} too long"),
                );
                return None;
            }
        }
        let (plain, banked): (Vec<_>, Vec<_>) =
            (floating.iter()).partition(|&&index| self.banking(index) == Banking::Plain);
        let entry = entry.and_then(|entry| self.graph.section_of(entry));
        self.place_in_numbered_banks(&banked, &mut free)?;
        self.place_plain(&plain, entry, &memory, &mut free)?;
        self.place_in_chosen_banks(&banked, &mut free)?;
        Some(memory)
    }

    /// What a section asks for, wherever in `within` it goes.
    pub(super) fn request(&self, index: usize, within: Range<u32>) -> Request {
        let attributes = self.sections[index].1.attributes;
        Request {
            size: self.rooms[index].size,
            growth: self.rooms[index].growth,
            alignment: 1 << attributes.align_bits,
            in_one_page: attributes.page,
            restricted: false,
            stored: attributes.stored(),
            leads: false,
            within,
        }
    }

    /// Places the sections that name no bank.
    fn place_plain(
        &mut self,
        floating: &[usize],
        entry: Option<usize>,
        memory: &Range<u32>,
        free: &mut Free,
    ) -> Option<()> {
        let request = |&index: &usize| {
            let (_, section) = self.sections[index];
            let attributes = section.attributes;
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
            // Packed bytes have to be in view together with the bank that they unpack to.
            if section.holds_packed && self.banking(index - 1) != Banking::Plain {
                within.end = within.end.min(PAGED_START.into());
            }
            Request {
                restricted: attributes.uncontended && memory.start < CONTENDED.end,
                leads: section.opening != Opening::Named || entry == Some(index),
                ..self.request(index, within)
            }
        };
        let requests: Vec<Request> = floating.iter().map(request).collect();
        // In a program that switches banks, what can stay in view should.
        let below_paged = self.has_banks.then(|| {
            let mut space = free.in_view.clone();
            space.take(PAGED_START.into()..MEMORY);
            pack::pack(&requests, &space).ok()
        });
        match (below_paged.flatten()).map_or_else(|| pack::pack(&requests, &free.in_view), Ok) {
            Ok(addresses) => {
                for (&index, address) in floating.iter().zip(addresses) {
                    self.addresses[index] = Some(address);
                    free.take(&self.views[index], address, self.rooms[index].size);
                }
                Some(())
            }
            Err(failure) => {
                let index = floating[failure.request];
                self.no_room(index, &requests, &free.in_view, &failure, memory);
                None
            }
        }
    }

    fn default_start(&self) -> u32 {
        let sections = || self.sections.iter().map(|(_, section)| section);
        let stored = sections().filter(|section| {
            let attributes = section.attributes;
            section.size() > 0 && attributes.stored() && attributes.bank == Banking::Plain
        });
        let any_named = sections().any(|section| section.opening == Opening::Named);
        let lowest_fixed = stored
            .filter(|section| !any_named || section.opening != Opening::Named)
            .filter_map(|section| section.attributes.at)
            // Paged memory is no place for sections that do not ask for it.
            .filter(|&at| !(self.has_banks && any_named && at >= PAGED_START.into()))
            .min();
        lowest_fixed.unwrap_or(if any_named { CONTENDED.end } else { 0 })
    }

    pub(super) fn about(&self, index: usize, severity: Severity, what: String) -> Diagnostic {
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
            .filter(|section| section.size() > 0 && section.attributes.bank == Banking::Plain)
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

pub(super) fn bytes(count: u32) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

pub(super) fn described(section: &Section, size: u32) -> String {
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
