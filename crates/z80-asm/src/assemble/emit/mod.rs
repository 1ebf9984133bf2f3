//! The last stage: puts fragments into sections, and keeps track of the address.

mod devices;
mod fragment;
mod relocation;
mod sections;

use std::cell::Cell;
use std::ops::Range;

pub(super) use devices::Device;
use devices::Devices;
pub(super) use fragment::{Fragment, Step};
pub(super) use relocation::Mode as RelocationMode;
use relocation::{Block, Relocation};
use sections::Sections;
pub(super) use sections::{Place, start_of};

use super::log::Log;
use super::symbols::{Forecast, Graph};
use crate::dialect::Dialect;
use crate::expression::{Node, Value};
use crate::limits;
use crate::object::{Action, Opening, Statement, Unit, Verb};
use crate::paging::{Guard, Slot};
use crate::source::Span;
use crate::syntax::{Parsed, mistake};

pub(super) struct Emitter {
    pub sections: Sections,
    statements: Vec<Statement>,
    actions: Vec<Action>,
    entry: Option<(Value, Span)>,
    total_bytes: usize,
    pub devices: Devices,
    pub relocation: Relocation,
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

impl Emitter {
    pub fn new(starts_at_zero: bool) -> Self {
        Self {
            sections: Sections::new(starts_at_zero),
            statements: Vec::new(),
            actions: Vec::new(),
            entry: None,
            total_bytes: 0,
            devices: Devices::default(),
            relocation: Relocation::default(),
            starts_at_zero: Cell::new(starts_at_zero),
        }
    }

    pub fn next_pass(self) -> Self {
        Self {
            devices: self.devices.next_pass(),
            relocation: self.relocation.next_pass(),
            ..Self::new(self.starts_at_zero.get())
        }
    }

    /// Does what has to wait for the end of the pass.
    pub fn finish(&mut self, graph: &Graph, log: &mut Log) {
        log.status.repeat |= self.devices.finish();
        let evaluate = |nodes: &[Node], values: Vec<Value>| {
            let mut settled = Forecast::settled(nodes, self.sections.all());
            values
                .into_iter()
                .map(|value| settled(value)?.as_number())
                .collect()
        };
        self.relocation
            .finish(&graph.nodes, &graph.pinned, evaluate, log);
    }

    pub fn fill_in(self, unit: &mut Unit) {
        (unit.statements, unit.actions, unit.entry) = (self.statements, self.actions, self.entry);
        self.sections.fill_in(unit);
    }

    fn section_index(&self) -> usize {
        self.sections.place().section as usize
    }

    /// The value of `$`.
    #[inline]
    pub fn here(&self) -> Value {
        match self.relocation.open {
            Some(block) if block.in_disp || !self.sections.is_displaced() => {
                self.relocation.moving(self.sections.running())
            }
            _ => self.sections.running(),
        }
    }

    /// The page of the device in which an address runs now, if that is known.
    pub fn page_of(&self, address: Value) -> Option<u32> {
        self.sections.displaced_page().or_else(|| {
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
    #[inline(always)]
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
            .filter(|_| self.sections.current().attributes.uninit)
        {
            let message = format!(
                "the section `{}` is `uninit`, so these bytes would never be loaded",
                self.sections.current().name
            );
            outcome = Err(mistake(at, message)
                .help("reserve room with `ds`, or move this to another section"));
        }
        if !fragment.bytes.is_empty() {
            self.append(fragment, is_instruction, at, log)?;
        }
        outcome
    }

    /// Whether [`Self::plain_code`] does all that [`Self::emit`] would.
    #[inline]
    pub fn takes_plain_code(&self) -> bool {
        self.relocation.open.is_none() && !self.devices.guarded && self.sections.is_plain()
    }

    /// Whether one more instruction is surely within the limit.
    #[inline]
    pub fn has_room(&self) -> bool {
        const LONGEST_INSTRUCTION: usize = 4;
        self.total_bytes + LONGEST_INSTRUCTION <= limits::OBJECT_BYTES
    }

    /// Appends an instruction, which is the first `length` of the bytes.
    #[inline(always)]
    pub fn plain_code(&mut self, padded: &[u8; 8], length: usize, span: Span) {
        self.total_bytes += length;
        self.statements.push(Statement {
            section: self.sections.place().section,
            bytes: self.sections.append_padded(padded, length, span),
            is_instruction: true,
            span,
        });
    }

    #[inline(always)]
    fn append(
        &mut self,
        fragment: &mut Fragment,
        is_instruction: bool,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        let (index, span) = (self.sections.place().section, log.span(at.clone()));
        if let Some(block) = self.relocation.open {
            self.relocation.note(
                &fragment.patches,
                if block.in_disp {
                    self.sections.stored_here()
                } else {
                    self.sections.running()
                },
            );
        }
        let bytes = self.sections.append(fragment, span);
        let length = bytes.len() as u32;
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

    #[inline(never)]
    fn follow(&mut self, step: Step, at: Range<usize>, log: &mut Log) -> Parsed<()> {
        match step {
            Step::Org(address) => self.org(address, at, log),
            Step::MoveBack(count) => {
                let back =
                    |value: Value| (value.offset as u32).wrapping_sub(count) % limits::MEMORY;
                let running = Value::number(back(self.sections.running()) as i32);
                self.sections
                    .open_org(back(self.sections.stored_here()), running, at, log);
            }
            Step::WrapAround => {
                if let Some(beyond) = self
                    .sections
                    .stored_here()
                    .as_number()
                    .filter(|&here| here >= limits::MEMORY as i32)
                {
                    self.sections.open_org(
                        beyond as u32 % limits::MEMORY,
                        self.sections.running(),
                        at,
                        log,
                    );
                }
            }
            Step::Section { name, attributes } => {
                return self.sections.open_named(name, attributes, at, log);
            }
            Step::Align(bits) => self.sections.align(bits),
            Step::Displace { address, page } => self.sections.displace(address, page),
            Step::EndDisplacement => self.sections.end_displacement(),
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
                self.devices.choose(device, self.section_index());
            }
            Step::Relocate(mode) => {
                self.relocation.open = mode.map(|_| Block {
                    span: log.span(at),
                    in_disp: self.sections.is_displaced(),
                });
                self.relocation.mode = mode.or(self.relocation.mode);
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

    fn org(&mut self, address: u32, at: Range<usize>, log: &mut Log) {
        let target = Value::number(address as i32);
        if self.sections.is_displaced() {
            return self
                .sections
                .displace(target, self.sections.displaced_page());
        }
        if !self.statements.is_empty() {
            if self.sections.place().section == 0 {
                self.start_at_zero(log);
            }
            if self.sections.stored_here() != target && !self.devices.has_banks() {
                log.differs(
                    Dialect::Sjasmplus,
                    at.clone(),
                    "would leave no gap here, but write what follows straight on",
                );
            }
        }
        let stored = address % limits::MEMORY;
        self.sections.open_org(stored, target, at, log);
        self.sections.excess = (address - stored) as i32;
    }

    /// Carries on in a new section, so that what is written so far stands apart for the action.
    fn act(&mut self, action: Action, at: Range<usize>, log: &mut Log) {
        let section = self.sections.current();
        let is_fresh =
            section.bytes.is_empty() && self.section_index() + 1 == self.sections.all().len();
        match section.attributes.at {
            _ if is_fresh || section.opening == Opening::Named => {}
            Some(start) => self.sections.open_org(
                start + section.size(),
                self.sections.running(),
                at.clone(),
                log,
            ),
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

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn add_action(&mut self, action: Action, log: &mut Log) {
        log.budget.spent += limits::COSTLY_STATEMENT + action.values.len();
        // Named sections are the linker's to order, so an action among them sees them all.
        // But a change of pages holds from the first section that has no bytes yet.
        let count = self.sections.all().len();
        let after = match action.verb {
            _ if !self.sections.any_named() => self.sections.place().section,
            Verb::Device | Verb::Map | Verb::MapOnwards => {
                (count - usize::from(self.sections.all()[count - 1].bytes.is_empty())) as u32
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
        self.devices.map(index, slot, self.section_index());
    }

    /// Acts on the guards of the slots whose ends the last `length` bytes have reached.
    #[inline(never)]
    fn check_guards(&mut self, length: u32, at: Range<usize>, log: &mut Log) -> Parsed<()> {
        let (Some(Device { paging, .. }), Some(first)) = (
            self.devices.current().cloned(),
            self.sections.current().attributes.at,
        ) else {
            return Ok(());
        };
        let end = first + self.sections.current().size();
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
                    self.sections.open_org(
                        slot_end - paging.page_size + beyond % paging.page_size,
                        self.sections.running(),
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

#[cfg(test)]
mod tests;
