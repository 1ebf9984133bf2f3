//! What one statement gives to the emitter.

use std::ops::Range;

use super::{Device, RelocationMode};
use crate::assemble::log::Log;
use crate::expression::{Arithmetic, Value};
use crate::object::{Action, Attributes, Field, Patch};
use crate::paging::Slot;
use crate::syntax::Parsed;

/// A change to where bytes go, or to what becomes of them.
pub(in crate::assemble) enum Step {
    Org(u32),
    /// A negative `ds`.
    MoveBack(u32),
    /// Goes on at the start of memory, if the address has passed its end.
    WrapAround,
    Section {
        name: String,
        attributes: Attributes,
    },
    /// The section's address has to be a multiple of 2 to this power.
    Align(u8),
    Displace {
        address: Value,
        page: Option<u32>,
    },
    EndDisplacement,
    /// Opens a relocation block, given its mode and the node for the distance, or closes one.
    Relocate(Option<(RelocationMode, u32)>),
    DefineDevice(Device),
    /// With its name and its RAMTOP; no device for `NONE`.
    ChooseDevice(Option<Device>, String, Value),
    ChooseSlot(usize),
    Map(usize, Slot),
    /// An action on memory as it is now.
    Act(Action),
    /// One that does not look at memory.
    Note(Action),
    Entry(Value),
}

/// Steps, and then bytes. Offsets count from its first byte, and places are in the statement.
pub(in crate::assemble) struct Fragment {
    arithmetic: Arithmetic,
    pub(super) steps: Vec<(Step, Range<usize>)>,
    pub bytes: Vec<u8>,
    pub(super) patches: Vec<Patch>,
    pub(super) gaps: Vec<Range<u32>>,
    /// What gave bytes that have to be loaded, as those of a plain `ds` need not be.
    pub loaded: Option<Range<usize>>,
}

impl Fragment {
    pub fn new(arithmetic: Arithmetic) -> Self {
        Self {
            arithmetic,
            steps: Vec::new(),
            bytes: Vec::new(),
            patches: Vec::new(),
            gaps: Vec::new(),
            loaded: None,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty() && self.steps.is_empty() && self.loaded.is_none()
    }

    pub fn step(&mut self, step: Step, at: Range<usize>) {
        self.steps.push((step, at));
    }

    /// Appends a value.
    pub fn push(&mut self, field: Field, value: Value, at: Range<usize>, log: &mut Log) {
        let offset = self.bytes.len();
        self.bytes.resize(offset + field.width(), 0);
        self.fill(offset, field, value, at, log);
    }

    /// Puts a value into bytes already there, or leaves it for the linker to.
    #[inline(always)]
    pub fn fill(
        &mut self,
        offset: usize,
        field: Field,
        value: Value,
        at: Range<usize>,
        log: &mut Log,
    ) {
        let Some(number) = value.as_number() else {
            return self.patches.push(Patch {
                offset: offset as u32,
                field,
                value,
                span: log.span(at),
            });
        };
        if let Err(misfit) = field.store(number, self.arithmetic, &mut self.bytes[offset..]) {
            log.misfit(*misfit, field, at);
        }
    }

    /// Appends `count` bytes that are all `value`.
    pub fn pad(
        &mut self,
        count: usize,
        value: Value,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        if value.as_number().is_none() {
            log.budget.spend(count)?;
            (0..count).for_each(|_| self.push(Field::Byte, value, at.clone(), log));
        } else if count > 0 {
            self.push(Field::Byte, value, at, log);
            self.bytes
                .resize(self.bytes.len() - 1 + count, value.offset as u8);
        }
        Ok(())
    }

    /// Moves on without touching a device's memory. A file of output gets zeros.
    pub fn skip(&mut self, count: usize) {
        let start = self.bytes.len();
        self.gaps
            .extend((count > 0).then_some(start as u32..(start + count) as u32));
        self.bytes.resize(start + count, 0);
    }
}
