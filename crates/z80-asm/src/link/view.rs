//! Which memory a section's addresses lead to.
//!
//! Every byte of the machine has one number, its *place*, whichever address it is reached by. In
//! a bank of a 128K that is `bank << 16` plus the byte's address when the bank is at 0xC000. In
//! ROM it is the address. The pages that only some other `device` has come after all those.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use zxkit_zx_model::Bank;
use zxkit_zx_model::memory::{self, BANK_BYTES, BANKS, DEFAULT_BANKS, PAGED_START, RAM_START};

use super::pack::Space;
use crate::limits::MEMORY;
use crate::object::{Action, Unit, Verb};
use crate::paging::{Paging, Slot};

const SLOT: u32 = BANK_BYTES as u32;
/// The addresses that a 128K switches.
pub(super) const PAGED: Range<u32> = PAGED_START as u32..MEMORY;
const FIRST_FOREIGN: u32 = BANKS as u32 * MEMORY;

/// The paging under which a section is written.
#[derive(Clone, Debug)]
pub(crate) enum View {
    /// The ROM, and banks 5, 2 and 0.
    Usual,
    /// The same, but for one slot.
    Bank { bank: Bank, slot: u32 },
    /// The pages of a `device`, as they are now and as they were at first.
    Device {
        now: Arc<Paging>,
        first: Arc<Paging>,
    },
}

/// Some of a section's bytes, which lie together in one bank.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// Which of the bytes.
    pub bytes: Range<u32>,
    pub address: u32,
    pub place: u32,
    pub bank: Option<Bank>,
}

impl Run {
    pub fn places(&self) -> Range<u32> {
        self.place..self.place + self.bytes.len() as u32
    }

    pub fn addresses(&self) -> Range<u32> {
        self.address..self.address + self.bytes.len() as u32
    }
}

fn usual_bank(address: u32) -> Option<Bank> {
    let slot = (address / SLOT).checked_sub(1)?;
    DEFAULT_BANKS.get(slot as usize).copied()
}

/// The place of an address in a bank, or in ROM.
pub(super) fn place_in(bank: Option<Bank>, address: u32) -> u32 {
    bank.map_or(address, |bank| {
        u32::from(bank) * MEMORY + PAGED.start + address % SLOT
    })
}

pub(super) fn is_foreign(place: u32) -> bool {
    place >= FIRST_FOREIGN
}

/// The bank of a 128K that a place is in, and how far into it.
pub(super) fn bank_of(place: u32) -> Option<(Bank, u32)> {
    (place >= RAM_START.into() && !is_foreign(place))
        .then_some(((place / MEMORY) as Bank, place % SLOT))
}

/// The address of a place that is usually in view.
pub(super) fn usual_address(place: u32) -> Option<u32> {
    match bank_of(place) {
        Some((bank, offset)) => {
            (DEFAULT_BANKS.contains(&bank)).then(|| u32::from(memory::home(bank)) + offset)
        }
        None => (!is_foreign(place)).then_some(place),
    }
}

/// The banks that are not usually in view.
pub(super) fn hidden_banks() -> impl Iterator<Item = Bank> {
    (0..BANKS as Bank).filter(|bank| !DEFAULT_BANKS.contains(bank))
}

/// Those of some places that are usually in view, as addresses.
pub(super) fn in_usual_view(places: &Space) -> Space {
    let addresses = |range: &Range<u32>| {
        usual_address(range.start).map(|start| start..start + range.len() as u32)
    };
    Space::new(&Vec::from_iter(places.0.iter().filter_map(addresses)))
}

/// Those of some places that are in a bank, as addresses from 0xC000.
pub(super) fn in_bank(places: &Space, bank: Bank) -> impl Iterator<Item = Range<u32>> {
    let base = u32::from(bank) * MEMORY;
    (places.within(base + PAGED.start..base + PAGED.end))
        .map(move |it| it.start - base..it.end - base)
}

impl View {
    /// For each section of an object, as far as `device`, `page` and `mmu` decide it.
    pub(super) fn of_sections(unit: &Unit) -> Vec<Self> {
        let mut devices = Devices::default();
        let is_device = |action: &&Action| action.verb == Verb::Device;
        // A lone `device` also holds for what comes before it.
        if let [lone] = Vec::from_iter(unit.actions.iter().filter(is_device))[..] {
            devices.follow(lone);
        }
        let is_paging =
            |action: &&Action| matches!(action.verb, Verb::Device | Verb::Map | Verb::MapOnwards);
        let mut actions = unit.actions.iter().filter(is_paging).peekable();
        let views = unit.sections.iter().zip(0..).map(|(section, index)| {
            while let Some(action) = actions.next_if(|action| action.after <= index) {
                devices.follow(action);
            }
            let current = devices.current.and_then(|name| devices.all.get(name));
            let current = current.filter(|_| section.attributes.at.is_some());
            current.cloned().unwrap_or(Self::Usual)
        });
        views.collect()
    }

    /// Where bytes go that start at an address. Those past the top of memory are lost.
    pub fn runs(&self, address: u32, size: u32) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut add = |bytes: Range<u32>, address: u32, page: Option<u32>| {
            // A device's page may be larger than a slot of the Spectrum.
            let mut done = 0;
            while done < bytes.len() as u32 && address + done < MEMORY {
                let count = (bytes.len() as u32 - done).min(SLOT - (address + done) % SLOT);
                let (place, bank) = self.locate(address + done, page);
                runs.push(Run {
                    bytes: bytes.start + done..bytes.start + done + count,
                    address: address + done,
                    place,
                    bank,
                });
                done += count;
            }
        };
        match self {
            Self::Device { now, .. } => now.runs(address, size).for_each(|run| {
                add(run.bytes, run.address, Some(run.place / now.page_size));
            }),
            _ => add(0..size, address, None),
        }
        runs
    }

    /// The place and bank of an address. `page` overrides the one that a device shows there.
    fn locate(&self, address: u32, page: Option<u32>) -> (u32, Option<Bank>) {
        let in_bank = |bank| (place_in(bank, address), bank);
        match self {
            Self::Bank { bank, slot } if address / SLOT == *slot => in_bank(Some(*bank)),
            Self::Device { now, first } => {
                let page = page.or(now.page_at(address));
                let (is_first, page) = (page == first.page_at(address), page.unwrap_or(0));
                if is_first && first.page_size == SLOT {
                    in_bank(usual_bank(address))
                } else if is_first {
                    (in_bank(usual_bank(address)).0, Some(page as Bank))
                } else if first.is_128k() && page < BANKS as u32 {
                    in_bank(Some(page as Bank))
                } else {
                    let place = page * now.page_size + address % now.page_size;
                    (FIRST_FOREIGN + place, Some(page as Bank))
                }
            }
            _ => in_bank(usual_bank(address)),
        }
    }

    /// The bank at an address. The ROM has none.
    pub fn bank_at(&self, address: u32) -> Option<Bank> {
        self.bank_in_page(address, None)
    }

    /// The same, if a device were to show this page there.
    pub fn bank_in_page(&self, address: u32, page: Option<u32>) -> Option<Bank> {
        // A label just past the top of memory, such as that of a stack, belongs to the last slot.
        let page =
            page.filter(|&page| matches!(self, Self::Device { now, .. } if page < now.pages));
        self.locate(address.min(MEMORY - 1), page).1
    }

    /// The page that a `device` shows at an address.
    pub fn page_at(&self, address: u32) -> Option<u32> {
        match self {
            Self::Device { now, .. } => now.page_at(address),
            _ => None,
        }
    }

    /// Whether some bytes lie where a 48K would have them.
    pub fn is_usual(&self, address: u32, size: u32) -> bool {
        matches!(self, Self::Usual)
            || (self.runs(address, size).iter())
                .all(|run| usual_address(run.place) == Some(run.address))
    }
}

/// The devices that an object has named so far.
#[derive(Default)]
struct Devices<'a> {
    all: FxHashMap<&'a [u8], View>,
    current: Option<&'a [u8]>,
}

impl<'a> Devices<'a> {
    /// An action that makes no sense is passed over: saving reports it.
    fn follow(&mut self, action: &'a Action) {
        match (action.verb, &action.values[..]) {
            (Verb::Device, values) => {
                let first = Paging::of_device(values).map(Arc::new);
                self.current = first.map(|first| {
                    let now = Arc::clone(&first);
                    (self.all.entry(&action.title)).or_insert(View::Device { now, first });
                    &action.title[..]
                });
            }
            (_, &[slot, page]) => {
                let (slot, page) = (slot.offset, page.offset);
                let current = self.current.and_then(|name| self.all.get_mut(name));
                if let Some(View::Device { now, .. }) = current.filter(|_| page >= 0)
                    && (page as u32) < now.pages
                    && let Some(slot) = Arc::make_mut(now).slots.get_mut(slot as usize)
                {
                    *slot = Slot::mapped(page as u32, action.verb == Verb::MapOnwards);
                }
            }
            _ => {}
        }
    }
}
