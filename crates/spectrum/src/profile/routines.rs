//! Which routine each address belongs to, in each bank.

use std::collections::HashMap;

use zxkit_zx_model::memory::{self, BANK_BYTES, BANKS, SLOTS};
use zxkit_zx_model::{Address, Bank, Paging};

use crate::Symbols;

pub(super) type RoutineId = u32;

/// The routine of addresses that no label covers.
pub(super) const UNLABELLED: RoutineId = 0;

#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    pub start: u16,
    pub calls: u64,
}

#[derive(Clone)]
pub(super) struct Routines {
    pub entries: Vec<Entry>,
    /// The routine of each byte: first of the 64K that a reset pages in, and then, if the labels
    /// have banks, of each bank when it is anywhere else.
    owners: Vec<RoutineId>,
    /// Where each slot now starts in `owners`.
    slots: [usize; SLOTS],
    paging: Paging,
    unlabelled: HashMap<Address, RoutineId>,
}

/// Where a slot starts in [`Routines::owners`] while it shows a bank.
fn start_of(slot: usize, bank: Option<Bank>) -> usize {
    match bank.filter(|&bank| Some(bank) != Paging::RESET.slots()[slot].bank()) {
        Some(bank) => (SLOTS + usize::from(bank)) * BANK_BYTES,
        None => slot * BANK_BYTES,
    }
}

impl Routines {
    pub fn new(symbols: &Symbols) -> Self {
        let entry = |name: &str, start| Entry {
            name: name.into(),
            start,
            calls: 0,
        };
        let mut entries = vec![entry("(unlabelled)", 0)];
        let areas = if symbols.has_banks() {
            SLOTS + BANKS
        } else {
            SLOTS
        };
        let mut owners = vec![UNLABELLED; areas * BANK_BYTES];
        for label in symbols.routines() {
            let Address { bank, value } = label.address;
            let cell = start_of(memory::slot(value), bank) + memory::offset(value);
            if let Some(owner) = owners.get_mut(cell) {
                *owner = entries.len() as RoutineId;
                entries.push(entry(&label.name, value));
            }
        }
        // A routine reaches to the next one, or to the end of its area.
        let (usual, banks) = owners.split_at_mut(SLOTS * BANK_BYTES);
        for area in std::iter::once(usual).chain(banks.chunks_mut(BANK_BYTES)) {
            let mut last = UNLABELLED;
            for owner in area {
                last = if *owner == UNLABELLED { last } else { *owner };
                *owner = last;
            }
        }
        Self {
            entries,
            owners,
            slots: std::array::from_fn(|slot| start_of(slot, None)),
            paging: Paging::RESET,
            unlabelled: HashMap::new(),
        }
    }

    #[inline(always)]
    pub fn set_paging(&mut self, paging: Paging) {
        let has_banks = self.owners.len() > SLOTS * BANK_BYTES;
        if std::mem::replace(&mut self.paging, paging) != paging && has_banks {
            let pages = paging.slots();
            self.slots = std::array::from_fn(|slot| start_of(slot, pages[slot].bank()));
        }
    }

    #[inline(always)]
    fn cell(&self, address: u16) -> usize {
        self.slots[memory::slot(address)] + memory::offset(address)
    }

    #[inline(always)]
    pub fn at(&self, address: u16) -> RoutineId {
        self.owners[self.cell(address)]
    }

    /// Makes a routine that is paged in part of another.
    pub fn absorb(&mut self, routine: RoutineId, into: RoutineId) {
        let start = self.cell(self.entries[routine as usize].start);
        let owners = self.owners[start..].iter_mut();
        owners
            .take_while(|owner| **owner == routine)
            .for_each(|owner| *owner = into);
    }

    /// A routine for code with no label, named by the address that was called.
    pub fn name_by_address(&mut self, value: u16) -> RoutineId {
        let address = self.paging.locate(value);
        *self.unlabelled.entry(address).or_insert_with(|| {
            let name = match address.bank {
                None => format!("rom_{value:04X}"),
                Some(bank) if address != Paging::RESET.locate(value) => {
                    format!("sub_{value:04X}@{bank}")
                }
                _ => format!("sub_{value:04X}"),
            };
            self.entries.push(Entry {
                name,
                start: value,
                calls: 0,
            });
            self.entries.len() as RoutineId - 1
        })
    }
}
