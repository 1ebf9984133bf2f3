//! sjasmplus's devices: which one the source is filling, and the switching of its pages.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Assembler;
use crate::diagnostic::Severity;
use crate::expression::Value;
use crate::limits;
use crate::object::Verb;
use crate::paging::{Guard, Paging, Slot};
use crate::source::readable;
use crate::syntax::{Cursor, Parsed, mistake};

const SPECTRUM_PAGE: i32 = 0x4000;
/// As RAMTOP, this asks for the usual one.
const USUAL: i32 = 0;
/// As RAMTOP, this asks for memory with no system variables in it.
const BLANK: i32 = -1;

/// A device as it is at some line.
#[derive(Clone)]
pub(super) struct Device {
    /// In capitals.
    pub name: Rc<str>,
    pub paging: Rc<Paging>,
    /// The one that `page` switches.
    slot: usize,
}

impl Device {
    fn new(name: &str, paging: Paging) -> Self {
        Self {
            name: name.into(),
            slot: paging.slots.len() - 1,
            paging: Rc::new(paging),
        }
    }

    fn built_in(name: &str) -> Option<Self> {
        let paging = match name.strip_prefix("ZXSPECTRUM").map(str::parse::<i32>) {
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
pub(super) struct Devices {
    pub current: Option<Device>,
    /// Those of `defdevice`, and those that the source has left, by name.
    others: FxHashMap<Rc<str>, Device>,
    /// Each change: the first section that it holds for, and the device from there on.
    pub history: Vec<(usize, Option<Device>)>,
    /// Each that a `device` has named, as it was then.
    chosen: Vec<Option<Device>>,
    /// Something asked about the device, so it matters that a lone one holds for earlier lines too.
    was_asked_for: bool,
    /// Some slot has had a guard.
    pub guarded: bool,
}

impl Devices {
    pub fn starting_with(lone: Option<Device>) -> Self {
        Self {
            history: vec![(0, lone.clone())],
            current: lone,
            ..Self::default()
        }
    }

    pub fn ask(&mut self) -> Option<&Device> {
        self.was_asked_for = true;
        self.current.as_ref()
    }

    /// The device that the next pass should start with.
    pub fn lone(&self) -> Option<Device> {
        match &self.chosen[..] {
            [lone] if self.was_asked_for => lone.clone(),
            _ => None,
        }
    }
}

impl Assembler<'_> {
    /// `defdevice NAME, page size, pages[, first pages…]`
    pub(super) fn define_device(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let name = readable(cursor.name("the name of a device")?).to_uppercase();
        let mut numbers = Vec::new();
        while numbers.len() < 2 || !cursor.at_end() {
            cursor.expect(b',')?;
            numbers.push(self.number(cursor)?);
        }
        self.spend(limits::DEAR_STATEMENT)?;
        let paging = Paging::new(numbers[0], numbers[1], &numbers[2..]).ok_or_else(|| {
            mistake(cursor.since(start), "there can be no such device").help(format!(
                "a page has {} to {} bytes, all of them up to {} MiB, and each slot starts with one of them",
                Paging::LEAST_PAGE_SIZE,
                limits::MEMORY,
                Paging::MOST_BYTES >> 20,
            ))
        })?;
        let device = Device::new(&name, paging);
        let first = self
            .hindsight
            .defined_devices
            .insert(Rc::clone(&device.name), device);
        // A `device` further up may have been waiting for it.
        self.guesses.start_again |= first.is_none();
        Ok(())
    }

    pub(super) fn choose_device(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let name = readable(cursor.name("the name of a device")?).to_uppercase();
        let name_at = cursor.since(start);
        let ramtop = match cursor.eat(b',') {
            true => self.expression(cursor)?,
            false => Value::number(USUAL),
        };
        if let Some(left) = self.devices.current.take() {
            self.devices.others.insert(Rc::clone(&left.name), left);
        }
        let known = self.devices.others.get(&*name).cloned();
        let device = known
            .or_else(|| Device::built_in(&name))
            .or_else(|| self.hindsight.defined_devices.get(&*name).cloned());
        if device.is_none() && name != "NONE" {
            let unknown = mistake(name_at, format!("the device `{name}` is not supported"));
            let help = "the devices are ZXSPECTRUM48, ZXSPECTRUM128 and its larger kin, NOSLOT64K, NONE and those of `defdevice`";
            let unknown = unknown.help(help);
            // For another machine, what follows would only add errors. Any other name may yet be defined.
            let is_other_machine = name == "ZXSPECTRUMNEXT" || name.starts_with("AMSTRAD");
            return Err(if is_other_machine {
                unknown.fatal()
            } else {
                unknown
            });
        }
        let mut values = Vec::new();
        if let Some(Device { paging, .. }) = &device {
            let is_spectrum = name.starts_with("ZXSPECTRUM") && Device::built_in(&name).is_some();
            values.push(if is_spectrum {
                ramtop
            } else {
                Value::number(BLANK)
            });
            let pages = paging.slots.iter().map(|slot| slot.page);
            let numbers = [paging.page_size, paging.pages].into_iter().chain(pages);
            values.extend(numbers.map(|number| Value::number(number as i32)));
        }
        self.reader.work += values.len();
        self.act(Verb::Device, at, values).title = name.into();
        self.devices.chosen.push(device.clone());
        self.switch_to(device);
        Ok(())
    }

    fn switch_to(&mut self, device: Option<Device>) {
        let change = (self.output.section, device.clone());
        self.devices.history.push(change);
        self.devices.current = device;
    }

    /// Without a device, the statement is passed over with a warning.
    fn paged_device(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Option<Device> {
        let device = self.devices.ask().cloned();
        if device.is_none() {
            cursor.take_rest();
            self.warn(mistake(at, "this does nothing without a `device`"));
        }
        device
    }

    /// A slot by its number or its first address.
    fn slot(&mut self, paging: &Paging, cursor: &mut Cursor) -> Parsed<usize> {
        let start = cursor.at;
        let (number, count) = (self.number(cursor)?, paging.slots.len());
        match number as u32 {
            slot if (slot as usize) < count => Ok(slot as usize),
            address if address < limits::MEMORY && address % paging.page_size == 0 => {
                Ok((address / paging.page_size) as usize)
            }
            _ => {
                let message = format!("there is no slot {number}: they go from 0 to {}", count - 1);
                Err(mistake(cursor.since(start), message))
            }
        }
    }

    /// The first of `count` pages.
    pub(super) fn page_number(
        &mut self,
        paging: &Paging,
        count: usize,
        cursor: &mut Cursor,
    ) -> Parsed<u32> {
        let start = cursor.at;
        let first = i64::from(self.number(cursor)?);
        let wrong =
            (first..first + count as i64).find(|page| !(0..paging.pages.into()).contains(page));
        wrong.map_or(Ok(first as u32), |page| {
            let message = format!(
                "there is no page {page}: they go from 0 to {}",
                paging.pages - 1
            );
            Err(mistake(cursor.since(start), message))
        })
    }

    pub(super) fn choose_slot(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        if let Some(device) = self.paged_device(at, cursor) {
            let slot = self.slot(&device.paging, cursor)?;
            self.devices.current = Some(Device { slot, ..device });
        }
        Ok(())
    }

    pub(super) fn page(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        if let Some(Device { paging, slot, .. }) = self.paged_device(at.clone(), cursor) {
            let page = self.page_number(&paging, 1, cursor)?;
            self.map(
                slot,
                Slot {
                    page,
                    ..paging.slots[slot]
                },
                at,
            );
        }
        Ok(())
    }

    fn map(&mut self, index: usize, slot: Slot, at: Range<usize>) {
        let Some(mut device) = self.devices.current.clone() else {
            return;
        };
        self.reader.work += device.paging.slots.len() / 8;
        Rc::make_mut(&mut device.paging).slots[index] = slot;
        self.devices.guarded |= slot.guard != Guard::None;
        let verb = if slot.guard == Guard::NextPage {
            Verb::MapOnwards
        } else {
            Verb::Map
        };
        let values = [index as i32, slot.page as i32].map(Value::number);
        self.act(verb, at, values.into());
        self.switch_to(Some(device));
    }

    /// `mmu first [last | e | w | n], page[, address]`
    pub(super) fn mmu(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let Some(Device { paging, .. }) = self.paged_device(at.clone(), cursor) else {
            return Ok(());
        };
        let (start, first) = (cursor.at, self.slot(&paging, cursor)?);
        let guards = [
            ("e", Guard::Error),
            ("w", Guard::Warning),
            ("n", Guard::NextPage),
        ];
        let guard = guards
            .into_iter()
            .find(|(letter, _)| cursor.eat_word(letter));
        let last = match guard.is_some() || cursor.peek() == b',' {
            true => first,
            false => self.slot(&paging, cursor)?,
        };
        if last < first {
            return Err(mistake(
                cursor.since(start),
                "the last slot comes before the first",
            ));
        }
        cursor.expect(b',')?;
        let first_page = self.page_number(&paging, last - first + 1, cursor)?;
        let guard = guard.map_or(Guard::None, |found| found.1);
        for (index, page) in (first..=last).zip(first_page..) {
            self.map(index, Slot { page, guard }, at.clone());
        }
        if cursor.eat(b',') {
            return self.org(at, cursor);
        }
        if let Some(beyond) = self
            .stored_here()
            .as_number()
            .filter(|&here| here >= limits::MEMORY as i32)
        {
            self.carry_on_at(beyond as u32 % limits::MEMORY, at);
        }
        Ok(())
    }

    /// Acts on the guards of the slots whose ends the last `length` bytes have reached.
    pub(super) fn check_guards(&mut self, length: u32, at: Range<usize>) -> Parsed<()> {
        let section = &self.unit.sections[self.output.section];
        let (Some(Device { paging, .. }), Some(first)) =
            (self.devices.current.clone(), section.attributes.at)
        else {
            return Ok(());
        };
        let end = first + section.size();
        for (index, slot) in paging.slots.iter().enumerate() {
            let slot_end = (index as u32 + 1) * paging.page_size;
            if first >= slot_end || !(end - length..=end).contains(&slot_end) {
                continue;
            }
            let outside = || mistake(at.clone(), format!("this runs off the end of slot {index}"));
            match slot.guard {
                Guard::Error if end > slot_end => return Err(outside()),
                Guard::Warning if end > slot_end => self.tell(Severity::Warning, &outside()),
                Guard::NextPage => {
                    let beyond = end - slot_end;
                    let page = slot.page + 1 + beyond / paging.page_size;
                    if page >= paging.pages {
                        return Err(outside().help("there is no next page to go on in"));
                    }
                    self.carry_on_at(
                        slot_end - paging.page_size + beyond % paging.page_size,
                        at.clone(),
                    );
                    self.map(index, Slot { page, ..*slot }, at);
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
