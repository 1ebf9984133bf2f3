//! Marks: reasons to look closely at an address.
//!
//! Any mark makes the CPU leave its loop there, so breakpoints, coverage and ROM traps together
//! cost one test an instruction. A mark belongs either to an address, whatever is paged in there,
//! or to a byte of one page. They are kept in *layers* of 16K, one for each slot and one for each
//! page, which exist only once they are used and which clones share. The table that the CPU tests
//! is the sum of the layers in view.

use std::sync::Arc;

use zxkit_zx_model::memory::{self, ADDRESS_SPACE, BANK_BYTES, SLOTS};
use zxkit_zx_model::{Address, Model, Page, Paging};

use crate::memory::{PAGES, place, places};

pub(crate) mod mark {
    pub const BREAKPOINT: u8 = 0x01;
    pub const GOAL: u8 = 0x02;
    pub const RETURN: u8 = 0x04;
    pub const TRAP: u8 = 0x08;
    pub const NOT_EXECUTED: u8 = 0x10;
    pub const WATCH_READS: u8 = 0x20;
    pub const WATCH_WRITES: u8 = 0x40;
}

type Layer = Option<Arc<[u8; BANK_BYTES]>>;

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Marks {
    in_view: [u8; ADDRESS_SPACE],
    /// The pages' layers, then the slots'.
    layers: [Layer; PAGES + SLOTS],
    /// The layer of the page in each slot.
    paged: [usize; SLOTS],
    model: Model,
    watched_bytes: usize,
}

impl Marks {
    pub fn new(model: Model) -> Self {
        Self {
            in_view: [0; ADDRESS_SPACE],
            layers: Default::default(),
            paged: places(model, Paging::RESET),
            model,
            watched_bytes: 0,
        }
    }

    /// The marks that apply to an address now.
    #[inline(always)]
    pub fn at(&self, address: u16) -> u8 {
        self.in_view[usize::from(address)]
    }

    pub fn is_watching(&self) -> bool {
        self.watched_bytes > 0
    }

    /// The marks on a byte of a page.
    pub fn in_page(&self, page: Page, address: u16) -> u8 {
        place(self.model, page).map_or(0, |layer| self.get(layer, address))
    }

    /// Sets or clears a mark. In a bank that the model lacks, nothing happens.
    pub fn set(&mut self, address: Address, mark: u8, set: bool) {
        if let Some(layer) = self.layer_of(address) {
            self.change(layer, address.value, mark, set);
        }
    }

    /// Clears a mark from the page that is at an address.
    #[inline]
    pub fn clear_paged(&mut self, address: u16, mark: u8) {
        if self.at(address) & mark != 0 {
            self.change(self.paged[memory::slot(address)], address, mark, false);
        }
    }

    /// Sets a mark, other than a watch, all through a page.
    pub fn fill(&mut self, page: Page, mark: u8) {
        if let Some(layer) = place(self.model, page) {
            self.layer_mut(layer)
                .iter_mut()
                .for_each(|marks| *marks |= mark);
            (0..SLOTS).for_each(|slot| self.sum(slot));
        }
    }

    pub fn follow_paging(&mut self, paging: Paging) {
        for (slot, new) in places(self.model, paging).into_iter().enumerate() {
            let old = std::mem::replace(&mut self.paged[slot], new);
            if old != new && (self.layers[old].is_some() || self.layers[new].is_some()) {
                self.sum(slot);
            }
        }
    }

    /// Clears some marks, which include both watches, from every address.
    pub fn clear_all(&mut self, cleared: u8) {
        for layer in &mut self.layers {
            if let Some(marks) = layer
                .as_mut()
                .filter(|it| it.iter().fold(0, |all, marks| all | marks) & cleared != 0)
            {
                Arc::make_mut(marks)
                    .iter_mut()
                    .for_each(|marks| *marks &= !cleared);
            }
            layer.take_if(|marks| marks.iter().all(|&marks| marks == 0));
        }
        self.in_view.iter_mut().for_each(|marks| *marks &= !cleared);
        self.watched_bytes = 0;
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        (self.layers, self.watched_bytes) = Default::default();
        self.in_view.fill(0);
    }

    fn layer_of(&self, address: Address) -> Option<usize> {
        match address.bank {
            Some(bank) => place(self.model, Page::Ram(bank)),
            None => Some(PAGES + memory::slot(address.value)),
        }
    }

    fn get(&self, layer: usize, address: u16) -> u8 {
        (self.layers[layer].as_ref()).map_or(0, |marks| marks[memory::offset(address)])
    }

    fn layer_mut(&mut self, layer: usize) -> &mut [u8; BANK_BYTES] {
        Arc::make_mut(self.layers[layer].get_or_insert_with(|| Arc::new([0; BANK_BYTES])))
    }

    fn change(&mut self, layer: usize, address: u16, mark: u8, set: bool) {
        let old = self.get(layer, address);
        let new = if set { old | mark } else { old & !mark };
        if new == old {
            return;
        }
        let offset = memory::offset(address);
        self.layer_mut(layer)[offset] = new;
        let watched = |marks| usize::from(marks & (mark::WATCH_READS | mark::WATCH_WRITES) != 0);
        self.watched_bytes = self.watched_bytes + watched(new) - watched(old);
        for slot in 0..SLOTS {
            self.in_view[slot * BANK_BYTES + offset] =
                self.get(self.paged[slot], address) | self.get(PAGES + slot, address);
        }
    }

    fn sum(&mut self, slot: usize) {
        let sums = &mut self.in_view[slot * BANK_BYTES..][..BANK_BYTES];
        sums.fill(0);
        let layers = [&self.layers[self.paged[slot]], &self.layers[PAGES + slot]];
        for layer in layers.into_iter().flatten() {
            (sums.iter_mut().zip(layer.iter())).for_each(|(sum, marks)| *sum |= marks);
        }
    }
}
