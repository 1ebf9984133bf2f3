//! The last stage: puts fragments into sections, and keeps track of the address.

mod devices;
mod fragment;

use std::cell::Cell;
use std::ops::Range;

pub(super) use devices::Device;
use devices::Devices;
pub(super) use fragment::{Fragment, Step};
use rustc_hash::FxHashMap;
use zxkit_zx_model::memory::PAGED_START;

use super::log::Log;
use crate::dialect::Dialect;
use crate::expression::{Base, Value};
use crate::limits;
use crate::object::{
    Action, Attributes, Banking, Displacement, Opening, Section, Statement, Unit, Verb,
};
use crate::paging::{Guard, Slot};
use crate::source::Span;
use crate::syntax::{Parsed, mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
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

pub(super) struct Emitter {
    sections: Vec<Section>,
    current: usize,
    named: FxHashMap<String, usize>,
    /// The size that the section had each time one was left.
    stays: Vec<u32>,
    displaced: Option<Displaced>,
    displacements: Vec<Displacement>,
    statements: Vec<Statement>,
    actions: Vec<Action>,
    entry: Option<(Value, Span)>,
    total_bytes: usize,
    pub devices: Devices,
    /// Code before any `org` or `section` needs a fixed address, 0. It lasts from pass to pass.
    starts_at_zero: Cell<bool>,
}

/// An action that the emitter has yet to put in its order.
pub(super) fn action(verb: Verb, values: Vec<Value>) -> Action {
    Action {
        after: 0,
        verb,
        file: String::new(),
        title: Vec::new(),
        values,
        span: Span::default(),
    }
}

/// The address of the first byte of a section.
#[inline]
pub(super) fn start_of(section: usize, attributes: &Attributes) -> Value {
    match attributes.at {
        // A label in a bank keeps its section, which is how the linker knows the bank.
        Some(at) if attributes.bank == Banking::Plain => Value::number(at as i32),
        _ => Value {
            base: Base::Section(section as u32),
            offset: 0,
        },
    }
}

impl Emitter {
    pub fn new(starts_at_zero: bool) -> Self {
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
            displacements: Vec::new(),
            statements: Vec::new(),
            actions: Vec::new(),
            entry: None,
            total_bytes: 0,
            devices: Devices::default(),
            starts_at_zero: Cell::new(starts_at_zero),
        }
    }

    pub fn next_pass(self) -> Self {
        Self {
            devices: self.devices.next_pass(),
            ..Self::new(self.starts_at_zero.get())
        }
    }

    pub fn finish(&mut self, log: &mut Log) {
        log.status.repeat |= self.devices.finish();
    }

    pub fn fill_in(self, unit: &mut Unit) {
        (unit.sections, unit.statements, unit.actions, unit.entry) =
            (self.sections, self.statements, self.actions, self.entry);
        unit.records.displacements = self.displacements;
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    #[inline]
    pub fn section(&self) -> &Section {
        &self.sections[self.current]
    }

    pub fn has_named_sections(&self) -> bool {
        !self.named.is_empty()
    }

    pub fn has_section(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place {
            section: self.current as u32,
            offset: self.section().size(),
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
        start_of(self.current, &self.section().attributes).plus(self.section().size() as i32)
    }

    /// The address at which the next byte runs.
    #[inline]
    pub fn here(&self) -> Value {
        match self.displaced {
            Some(displaced) => displaced.origin.plus(self.section().size() as i32),
            None => self.stored_here(),
        }
    }

    pub fn is_displaced(&self) -> bool {
        self.displaced.is_some()
    }

    /// The page that `disp` has named.
    pub fn displaced_page(&self) -> Option<u32> {
        self.displaced?.page
    }

    /// The page of the device in which an address runs now, if that is known.
    pub fn page_of(&self, address: Value) -> Option<u32> {
        self.displaced_page().or_else(|| {
            self.devices
                .current()?
                .paging
                .page_at(address.as_number()? as u32)
        })
    }

    /// Has the source read again from address 0, unless it began there.
    pub fn start_at_zero(&self, log: &mut Log) {
        log.status.repeat |= !self.starts_at_zero.replace(true);
    }

    /// Empties a fragment into the output. `at` is its statement, without any label.
    #[inline]
    pub fn emit(
        &mut self,
        fragment: &mut Fragment,
        is_instruction: bool,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        let mut outcome = Ok(());
        if !fragment.steps.is_empty() {
            outcome = fragment
                .steps
                .drain(..)
                .try_for_each(|(step, at)| self.follow(step, at, log));
        }
        if let Some(at) = fragment
            .loaded
            .take()
            .filter(|_| self.section().attributes.uninit)
        {
            let message = format!(
                "the section `{}` is `uninit`, so these bytes would never be loaded",
                self.section().name
            );
            outcome = Err(mistake(at, message)
                .help("reserve room with `ds`, or move this to another section"));
        }
        if !fragment.bytes.is_empty() {
            self.append(fragment, is_instruction, at, log)?;
        }
        outcome
    }

    #[inline]
    fn append(
        &mut self,
        fragment: &mut Fragment,
        is_instruction: bool,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        let (index, span) = (self.current as u32, log.span(at.clone()));
        let section = &mut self.sections[self.current];
        let (start, length) = (section.size(), fragment.bytes.len() as u32);
        section.bytes.append(&mut fragment.bytes);
        if !fragment.patches.is_empty() {
            fragment
                .patches
                .iter_mut()
                .for_each(|patch| patch.offset += start);
            section.patches.append(&mut fragment.patches);
        }
        if !fragment.gaps.is_empty() {
            section.gaps.extend(
                fragment
                    .gaps
                    .drain(..)
                    .map(|gap| start + gap.start..start + gap.end),
            );
        }
        if index == 0 && start == 0 {
            section.span = span;
        }
        let bytes = start..start + length;
        if let Some(displaced) = self.displaced {
            self.note_displaced(displaced, bytes.clone());
        }
        self.statements.push(Statement {
            section: index,
            bytes,
            is_instruction,
            span,
        });
        self.total_bytes += length as usize;
        if self.total_bytes > limits::OBJECT_BYTES {
            let message = format!(
                "this source gives more than the limit of {} MiB",
                limits::OBJECT_BYTES >> 20
            );
            return Err(mistake(at, message).fatal());
        }
        if self.devices.guarded {
            self.check_guards(length, at, log)
        } else {
            Ok(())
        }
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

    fn follow(&mut self, step: Step, at: Range<usize>, log: &mut Log) -> Parsed<()> {
        match step {
            Step::Org(address) => self.org(address, at, log),
            Step::MoveBack(count) => {
                let back =
                    |value: Value| (value.offset as u32).wrapping_sub(count) % limits::MEMORY;
                let running = Value::number(back(self.here()) as i32);
                self.open_org(back(self.stored_here()), running, at, log);
            }
            Step::WrapAround => {
                if let Some(beyond) = self
                    .stored_here()
                    .as_number()
                    .filter(|&here| here >= limits::MEMORY as i32)
                {
                    self.open_org(beyond as u32 % limits::MEMORY, self.here(), at, log);
                }
            }
            Step::Section { name, attributes } => {
                return self.open_named(name, attributes, at, log);
            }
            Step::Align(bits) => {
                let attributes = &mut self.sections[self.current].attributes;
                attributes.align_bits = attributes.align_bits.max(bits);
            }
            Step::Displace { address, page } => self.displace(address, page),
            Step::EndDisplacement => self.displaced = None,
            // A `device` further up may have been waiting for it.
            Step::DefineDevice(device) => log.status.repeat |= self.devices.define(device),
            Step::ChooseDevice(device, name, ramtop) => {
                let values = device.iter().flat_map(|Device { paging, .. }| {
                    let numbers = [paging.page_size, paging.pages]
                        .into_iter()
                        .chain(paging.slots.iter().map(|slot| slot.page));
                    std::iter::once(ramtop)
                        .chain(numbers.map(|number| Value::number(number as i32)))
                });
                self.act(
                    Action {
                        title: name.into(),
                        ..action(Verb::Device, values.collect())
                    },
                    at,
                    log,
                );
                self.devices.choose(device, self.current);
            }
            Step::ChooseSlot(slot) => self.devices.choose_slot(slot),
            Step::Map(index, slot) => self.map(index, slot, at, log),
            Step::Act(action) => self.act(action, at, log),
            Step::Note(action) => self.add_action(
                Action {
                    span: log.span(at),
                    ..action
                },
                log,
            ),
            Step::Entry(address) => self.entry = Some((address, log.span(at))),
        }
        Ok(())
    }

    fn displace(&mut self, address: Value, page: Option<u32>) {
        self.displaced = Some(Displaced {
            origin: address.plus(-(self.section().size() as i32)),
            page,
        });
    }

    fn org(&mut self, address: u32, at: Range<usize>, log: &mut Log) {
        let target = Value::number(address as i32);
        if let Some(displaced) = self.displaced {
            return self.displace(target, displaced.page);
        }
        if !self.statements.is_empty() {
            if self.current == 0 {
                self.start_at_zero(log);
            }
            if self.stored_here() != target && !self.devices.has_banks() {
                log.differs(
                    Dialect::Sjasmplus,
                    at.clone(),
                    "would leave no gap here, but write what follows straight on",
                );
            }
        }
        self.open_org(address, target, at, log);
    }

    /// Stores what follows at an address. Displaced code goes on from `running`.
    fn open_org(&mut self, address: u32, running: Value, at: Range<usize>, log: &mut Log) {
        let bank = if address >= PAGED_START.into() {
            self.section().attributes.bank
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
        self.stays.push(self.section().size());
        self.current = section;
    }

    fn open_named(
        &mut self,
        name: String,
        attributes: Attributes,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        self.displaced = None;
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
        let first = self.section();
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

    /// Carries on in a new section, so that what is written so far stands apart for the action.
    fn act(&mut self, action: Action, at: Range<usize>, log: &mut Log) {
        let section = self.section();
        let is_fresh = section.bytes.is_empty() && self.current + 1 == self.sections.len();
        match section.attributes.at {
            _ if is_fresh || section.opening == Opening::Named => {}
            Some(start) => self.open_org(start + section.size(), self.here(), at.clone(), log),
            None => self.start_at_zero(log),
        }
        self.add_action(
            Action {
                span: log.span(at),
                ..action
            },
            log,
        );
    }

    pub fn add_action(&mut self, action: Action, log: &mut Log) {
        log.budget.spent += limits::COSTLY_STATEMENT + action.values.len();
        // Named sections are the linker's to order, so an action among them sees them all.
        // But a change of pages holds from the first section that has no bytes yet.
        let count = self.sections.len();
        let after = match action.verb {
            _ if !self.has_named_sections() => self.current as u32,
            Verb::Device | Verb::Map | Verb::MapOnwards => {
                (count - usize::from(self.sections[count - 1].bytes.is_empty())) as u32
            }
            _ => u32::MAX,
        };
        self.actions.push(Action { after, ..action });
    }

    fn map(&mut self, index: usize, slot: Slot, at: Range<usize>, log: &mut Log) {
        log.budget.spent += self
            .devices
            .current()
            .map_or(0, |device| device.paging.slots.len() / 8);
        let verb = if slot.guard == Guard::NextPage {
            Verb::MapOnwards
        } else {
            Verb::Map
        };
        self.act(
            action(
                verb,
                [index as i32, slot.page as i32].map(Value::number).into(),
            ),
            at,
            log,
        );
        self.devices.map(index, slot, self.current);
    }

    /// Acts on the guards of the slots whose ends the last `length` bytes have reached.
    fn check_guards(&mut self, length: u32, at: Range<usize>, log: &mut Log) -> Parsed<()> {
        let (Some(Device { paging, .. }), Some(first)) = (
            self.devices.current().cloned(),
            self.section().attributes.at,
        ) else {
            return Ok(());
        };
        let end = first + self.section().size();
        for (index, slot) in paging.slots.iter().enumerate() {
            let slot_end = (index as u32 + 1) * paging.page_size;
            if first >= slot_end || !(end - length..=end).contains(&slot_end) {
                continue;
            }
            let outside = || mistake(at.clone(), format!("this runs off the end of slot {index}"));
            match slot.guard {
                Guard::Error if end > slot_end => return Err(outside()),
                Guard::Warning if end > slot_end => log.warn(&outside()),
                Guard::NextPage => {
                    let beyond = end - slot_end;
                    let page = slot.page + 1 + beyond / paging.page_size;
                    if page >= paging.pages {
                        return Err(outside().help("there is no next page to go on in"));
                    }
                    self.open_org(
                        slot_end - paging.page_size + beyond % paging.page_size,
                        self.here(),
                        at.clone(),
                        log,
                    );
                    self.map(index, Slot { page, ..*slot }, at, log);
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
