//! sjasmplus's devices: which one the source is filling, and which pages it shows.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use zxkit_zx_model::memory::BANKS;

use crate::limits;
use crate::paging::{Guard, NEXT, Paging, Slot};

const SPECTRUM_PAGE: i32 = 0x4000;

/// A device as it is at some line.
#[derive(Clone)]
pub(in crate::assemble) struct Device {
    /// In capitals.
    pub name: Rc<str>,
    pub paging: Rc<Paging>,
    /// The one that `page` switches.
    pub slot: usize,
}

impl Device {
    pub fn new(name: &str, paging: Paging) -> Self {
        Self {
            name: name.into(),
            slot: paging.slots.len() - 1,
            paging: Rc::new(paging),
        }
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let paging = match name.strip_prefix("ZXSPECTRUM").map(str::parse::<i32>) {
            _ if name == NEXT => Paging::new(SPECTRUM_PAGE / 2, 224, &[14, 15, 10, 11, 4, 5, 0, 1]),
            None if name == "NOSLOT64K" => Paging::new(limits::MEMORY as i32, 32, &[]),
            Some(Ok(48)) => Paging::new(SPECTRUM_PAGE, 4, &[]),
            Some(Ok(size @ (128 | 256 | 512 | 1024 | 2048 | 4096 | 8192))) => {
                Paging::new(SPECTRUM_PAGE, size / 16, &[7, 5, 2, 0])
            }
            _ => None,
        };
        Some(Self::new(name, paging?))
    }
}

#[derive(Default)]
pub(in crate::assemble) struct Devices {
    /// The only `device`, which holds for the lines before it too. It lasts from pass to pass.
    lone: Option<Device>,
    /// Those of `defdevice`, by name. So do they.
    defined: FxHashMap<Rc<str>, Device>,
    current: Option<Device>,
    /// Those that the source has left, by name.
    left: FxHashMap<Rc<str>, Device>,
    /// Each change: the first section that it holds for, and the device from there on.
    history: Vec<(usize, Option<Device>)>,
    /// Each that a `device` has named, as it was then.
    chosen: Vec<Option<Device>>,
    was_asked_for: Cell<bool>,
    /// Some slot has had a guard.
    pub(super) guarded: bool,
}

impl Devices {
    pub(super) fn next_pass(self) -> Self {
        Self {
            current: self.lone.clone(),
            lone: self.lone,
            defined: self.defined,
            ..Self::default()
        }
    }

    /// Tells whether the pass has to be repeated with its only device there from the start.
    pub(super) fn finish(&mut self) -> bool {
        if let ([lone], None, true) = (&self.chosen[..], &self.lone, self.was_asked_for.get()) {
            self.lone.clone_from(lone);
            return lone.is_some();
        }
        false
    }

    pub fn current(&self) -> Option<&Device> {
        self.current.as_ref()
    }

    /// Whether the current device has pages enough to be a 128K's banks.
    pub fn has_banks(&self) -> bool {
        self.current()
            .is_some_and(|device| device.paging.pages as usize >= BANKS)
    }

    /// The current device, for a purpose to which it matters that a lone one holds throughout.
    pub fn ask(&self) -> Option<&Device> {
        self.was_asked_for.set(true);
        self.current()
    }

    /// As it was when a section was filled.
    pub fn of_section(&self, section: usize) -> Option<&Device> {
        let changes = self.history.partition_point(|change| change.0 <= section);
        self.history[..changes]
            .last()
            .map_or(&self.lone, |change| &change.1)
            .as_ref()
    }

    /// A device as the source would find it if it turned to it now.
    pub fn named(&self, name: &str) -> Option<Device> {
        let known = self
            .current()
            .filter(|current| &*current.name == name)
            .or(self.left.get(name));
        known
            .cloned()
            .or_else(|| Device::built_in(name))
            .or_else(|| self.defined.get(name).cloned())
    }

    /// Tells whether it is new.
    pub(super) fn define(&mut self, device: Device) -> bool {
        self.defined
            .insert(Rc::clone(&device.name), device)
            .is_none()
    }

    pub(super) fn choose(&mut self, device: Option<Device>, section: usize) {
        self.chosen.push(device.clone());
        self.history.push((section, device.clone()));
        if let Some(left) = std::mem::replace(&mut self.current, device) {
            self.left.insert(Rc::clone(&left.name), left);
        }
    }

    pub(super) fn choose_slot(&mut self, slot: usize) {
        if let Some(device) = &mut self.current {
            device.slot = slot;
        }
    }

    pub(super) fn map(&mut self, index: usize, slot: Slot, section: usize) {
        if let Some(device) = &mut self.current {
            Rc::make_mut(&mut device.paging).slots[index] = slot;
            self.guarded |= slot.guard != Guard::None;
            self.history.push((section, Some(device.clone())));
        }
    }
}
