//! The sections so far, the one that is being filled, and the address of its next byte.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zxkit_zx_model::memory::PAGED_START;

use super::Fragment;
use crate::assemble::log::Log;
use crate::expression::{Base, Value};
use crate::limits;
use crate::object::{Attributes, Banking, Displacement, Field, Opening, Patch, Section, Unit};
use crate::source::Span;
use crate::syntax::{Parsed, mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::assemble) struct Place {
    pub section: u32,
    pub offset: u32,
}

/// An open `disp`.
#[derive(Clone, Copy)]
struct Displaced {
    /// The address at which the section's first byte would run.
    origin: Value,
    page: Option<u32>,
}

pub(in crate::assemble) struct Sections {
    sections: Vec<Section>,
    current: usize,
    named: FxHashMap<String, usize>,
    /// The size that the section had each time one was left.
    stays: Vec<u32>,
    displaced: Option<Displaced>,
    /// What the address of the last `org` has beyond 16 bits. It goes into labels alone.
    pub(super) excess: i32,
    displacements: Vec<Displacement>,
}

/// The address of the first byte of a section.
#[inline]
pub(in crate::assemble) fn start_of(section: usize, attributes: &Attributes) -> Value {
    match attributes.at {
        // A label in a bank keeps its section, which is how the linker knows the bank.
        Some(at) if attributes.bank == Banking::Plain => Value::number(at as i32),
        _ => Value {
            base: Base::Section(section as u32),
            offset: 0,
        },
    }
}

impl Sections {
    pub(super) fn new(starts_at_zero: bool) -> Self {
        let attributes = Attributes {
            at: starts_at_zero.then_some(0),
            keep: true,
            ..Attributes::default()
        };
        Self {
            sections: vec![Section {
                name: "(start)".into(),
                attributes,
                ..Section::default()
            }],
            current: 0,
            named: FxHashMap::default(),
            stays: Vec::new(),
            displaced: None,
            excess: 0,
            displacements: Vec::new(),
        }
    }

    pub(super) fn fill_in(self, unit: &mut Unit) {
        (unit.sections, unit.records.displacements) = (self.sections, self.displacements);
    }

    /// Moves a fragment's bytes to the end of the current section, and tells where they lie in it.
    #[inline(always)]
    pub(super) fn append(&mut self, fragment: &mut Fragment, span: Span) -> Range<u32> {
        let section = &mut self.sections[self.current];
        let start = section.size();
        // An instruction's few bytes are quicker pushed than copied.
        match fragment.bytes[..] {
            [_, _, _, _, _, ..] => section.bytes.extend_from_slice(&fragment.bytes),
            _ => fragment
                .bytes
                .iter()
                .for_each(|&byte| section.bytes.push(byte)),
        }
        for patch in &fragment.patches {
            section.patches.push(Patch {
                offset: start + patch.offset,
                ..*patch
            });
        }
        for gap in &fragment.gaps {
            section.gaps.push(start + gap.start..start + gap.end);
        }
        fragment.bytes.clear();
        fragment.patches.clear();
        fragment.gaps.clear();
        if self.current == 0 && start == 0 {
            section.span = span;
        }
        let bytes = start..section.size();
        if let Some(displaced) = self.displaced {
            self.note_displaced(displaced, bytes.clone());
        }
        bytes
    }

    /// Whether bytes that are appended are loaded, and run where they are stored.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.displaced.is_none() && !self.current().attributes.uninit
    }

    /// Appends the first `length` of some bytes. Copying them all is quicker than counting them out.
    #[inline(always)]
    pub(super) fn append_padded(
        &mut self,
        padded: &[u8; 8],
        length: usize,
        span: Span,
    ) -> Range<u32> {
        let section = &mut self.sections[self.current];
        let start = section.bytes.len();
        section.bytes.extend_from_slice(padded);
        section.bytes.truncate(start + length);
        if self.current == 0 && start == 0 {
            section.span = span;
        }
        start as u32..section.size()
    }

    /// Leaves a value to the linker, at an offset into the bytes that are about to be appended.
    #[inline]
    pub fn patch_ahead(&mut self, offset: usize, field: Field, value: Value, span: Span) {
        let section = &mut self.sections[self.current];
        section.patches.push(Patch {
            offset: section.size() + offset as u32,
            field,
            value,
            span,
        });
    }

    /// The current section's address has to be a multiple of 2 to this power.
    pub(super) fn align(&mut self, bits: u8) {
        let attributes = &mut self.sections[self.current].attributes;
        attributes.align_bits = attributes.align_bits.max(bits);
    }

    pub(super) fn end_displacement(&mut self) {
        self.displaced = None;
    }

    pub fn all(&self) -> &[Section] {
        &self.sections
    }

    #[inline]
    pub fn current(&self) -> &Section {
        &self.sections[self.current]
    }

    pub fn any_named(&self) -> bool {
        !self.named.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place {
            section: self.current as u32,
            offset: self.current().size(),
        }
    }

    /// How often the section has changed.
    pub fn stay(&self) -> u32 {
        self.stays.len() as u32
    }

    /// The offset at which a stay in a section ended, if it has.
    pub fn end_of_stay(&self, stay: u32) -> Option<u32> {
        self.stays.get(stay as usize).copied()
    }

    /// The address at which the next byte is stored.
    #[inline]
    pub fn stored_here(&self) -> Value {
        start_of(self.current, &self.current().attributes).plus(self.current().size() as i32)
    }

    /// The address at which the next byte runs.
    #[inline]
    pub(super) fn running(&self) -> Value {
        match self.displaced {
            Some(displaced) => displaced.origin.plus(self.current().size() as i32),
            None => self.stored_here().plus(self.excess),
        }
    }

    pub fn is_displaced(&self) -> bool {
        self.displaced.is_some()
    }

    /// The page that `disp` has named.
    pub fn displaced_page(&self) -> Option<u32> {
        self.displaced?.page
    }

    fn note_displaced(&mut self, Displaced { origin, page }: Displaced, bytes: Range<u32>) {
        let section = self.current as u32;
        match self.displacements.last_mut() {
            Some(last)
                if (last.section, last.bytes.end, last.page) == (section, bytes.start, page)
                    && last.runs_at == origin.plus(last.bytes.start as i32) =>
            {
                last.bytes.end = bytes.end;
            }
            _ => self.displacements.push(Displacement {
                section,
                runs_at: origin.plus(bytes.start as i32),
                bytes,
                page,
            }),
        }
    }

    pub(super) fn displace(&mut self, address: Value, page: Option<u32>) {
        self.displaced = Some(Displaced {
            origin: address.plus(-(self.current().size() as i32)),
            page,
        });
    }

    /// Stores what follows at an address. Displaced code goes on from `running`.
    pub(super) fn open_org(
        &mut self,
        address: u32,
        running: Value,
        at: Range<usize>,
        log: &mut Log,
    ) {
        let bank = if address >= PAGED_START.into() {
            self.current().attributes.bank
        } else {
            Banking::Plain
        };
        let attributes = Attributes {
            at: Some(address),
            bank,
            ..Attributes::default()
        };
        let (name, span) = (format!("(org 0x{address:04X})"), log.span(at));
        self.open(
            Section {
                name,
                opening: Opening::Org,
                attributes,
                span,
                ..Section::default()
            },
            log,
        );
        if let Some(displaced) = &mut self.displaced {
            displaced.origin = running;
        }
    }

    fn open(&mut self, section: Section, log: &mut Log) {
        log.budget.spent += limits::COSTLY_STATEMENT;
        self.turn_to(self.sections.len());
        self.sections.push(section);
    }

    fn turn_to(&mut self, section: usize) {
        self.stays.push(self.current().size());
        self.current = section;
    }

    pub(super) fn open_named(
        &mut self,
        name: String,
        attributes: Attributes,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        (self.displaced, self.excess) = (None, 0);
        let Some(&index) = self.named.get(&name) else {
            let (packed, span) = (format!("{name}.packed"), log.span(at));
            self.named.insert(name.clone(), self.sections.len());
            self.open(
                Section {
                    name,
                    opening: Opening::Named,
                    attributes,
                    span,
                    ..Section::default()
                },
                log,
            );
            // A compressed section travels in the one after it.
            let holder = || Section {
                name: packed,
                opening: Opening::Named,
                span,
                holds_packed: true,
                ..Section::default()
            };
            self.sections.extend(attributes.compressed.then(holder));
            return Ok(());
        };
        self.turn_to(index);
        let first = self.current();
        let aligned = Attributes {
            align_bits: attributes.align_bits.max(first.attributes.align_bits),
            ..attributes
        };
        if attributes != Attributes::default() && aligned != first.attributes {
            let message = format!("the section `{name}` was opened with other attributes");
            return Err(mistake(at, message)
                .after(first.span)
                .help("give the same ones again, or none"));
        }
        Ok(())
    }
}
