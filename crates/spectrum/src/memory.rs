//! Memory: the ROMs, the banks of RAM, and the paging that chooses four of them.
//!
//! Every page lies in one array, and paging copies nothing. The array starts with the usual
//! arrangement (48 BASIC, then banks 5, 2 and 0), so that there an address is its own index. Any
//! other page is reached by adding its slot's *shift* to the address.
//!
//! Programs spend most of their time above 0x8000. While the usual banks are there, those
//! addresses are *plain*: they need no shift and have no contention, and one comparison finds them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use zxkit_zx_model::memory::{self, ADDRESS_SPACE, BANK_BYTES, BANKS, RAM_START, SLOTS};
use zxkit_zx_model::{Address, Bank, Model, Page, Paging, rom, screen};

use crate::Rom;

const MOST_ROMS: usize = 4;
/// The pages in the array.
pub(crate) const PAGES: usize = BANKS + MOST_ROMS;
/// Each bank's place among them. The ROM of 48 BASIC is first, and the other ROMs are last.
const BANK_PLACES: [usize; BANKS] = [3, 4, 2, 5, 6, 1, 7, 8];
/// A shift that leads outside the array, where writes are lost.
const NOWHERE: usize = PAGES * BANK_BYTES;
/// What a missing ROM or bank reads as.
const ABSENT: u8 = 0xFF;

/// Where a page lies among the [`PAGES`], if the model has it.
pub(crate) fn place(model: Model, page: Page) -> Option<usize> {
    match page {
        Page::Ram(bank) => (model.banks().contains(&bank)).then(|| BANK_PLACES[usize::from(bank)]),
        Page::Rom(number) if number + 1 == model.roms() => Some(0),
        Page::Rom(number) => (number < model.roms()).then_some(BANKS + 1 + usize::from(number)),
    }
}

/// Where the page in each slot lies.
pub(crate) fn places(model: Model, paging: Paging) -> [usize; SLOTS] {
    (paging.slots()).map(|page| place(model, page).expect("paging is limited to the model"))
}

#[derive(Clone)]
#[repr(C)] // the bytes first, so that the board and its memory are one pointer
pub(crate) struct Memory {
    bytes: [u8; PAGES * BANK_BYTES],
    /// The first address that is not plain, as a signed number: 0x8000 is the lowest of those.
    plain_end: i16,
    /// Below this, an address is its own index too: 0x8000 if the usual pages are there, or else 0.
    usual_end: u16,
    read_shifts: [usize; SLOTS],
    write_shifts: [usize; SLOTS],
    /// Where the screen that the ULA shows starts in `bytes`.
    screen_start: usize,
    /// For each 256 addresses that are not plain, whether the CPU has read there.
    was_read: [bool; 256],
    model: Model,
    paging: Paging,
    has_rom: bool,
    /// The ROMs differ. If not, 48 BASIC stands in for them all.
    has_128_basic: bool,
    has_had_all_ram: bool,
    /// The screen has changed other than by a write of the CPU's.
    screen_replaced: bool,
    /// A copy of what is in view, made when it is asked for while the arrangement is unusual.
    view: OnceLock<Arc<[u8; ADDRESS_SPACE]>>,
}

impl Memory {
    pub fn new(model: Model, rom: Option<&Rom>) -> Self {
        let mut memory = Self {
            bytes: [0; PAGES * BANK_BYTES],
            plain_end: 0,
            usual_end: 0,
            read_shifts: [0; SLOTS],
            write_shifts: [0; SLOTS],
            screen_start: 0,
            was_read: [false; 256],
            model,
            paging: Paging::RESET,
            has_rom: rom.is_some(),
            has_128_basic: model.is_128k() && rom.is_some_and(|rom| rom.is_whole_set_for(model)),
            has_had_all_ram: false,
            screen_replaced: false,
            view: OnceLock::new(),
        };
        for number in 0..model.roms() {
            match (memory.page_mut(Page::Rom(number)), rom) {
                (Some(page), Some(rom)) => page.copy_from_slice(rom.page(model, number)),
                (Some(page), None) => page.fill(ABSENT),
                (None, _) => {}
            }
        }
        memory.set_paging(Paging::RESET);
        memory
    }

    pub fn model(&self) -> Model {
        self.model
    }

    pub fn has_rom(&self) -> bool {
        self.has_rom
    }

    pub fn has_128_basic(&self) -> bool {
        self.has_128_basic
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    /// Whether the ROM of 48 BASIC is paged in.
    pub fn shows_basic(&self) -> bool {
        let is_stood_in = self.has_rom && !self.has_128_basic && !self.paging.is_all_ram();
        self.read_shifts[0] == 0 || is_stood_in
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = paging.limited_to(self.model);
        let places = places(self.model, self.paging);
        for (slot, place) in places.into_iter().enumerate() {
            self.read_shifts[slot] = (place * BANK_BYTES).wrapping_sub(slot * BANK_BYTES);
        }
        self.write_shifts = self.read_shifts;
        self.has_had_all_ram |= self.paging.is_all_ram();
        if !self.paging.is_all_ram() {
            self.write_shifts[0] = NOWHERE;
        }
        self.plain_end = match places {
            [_, _, 2, 3] => 0,
            [_, _, 2, _] => memory::PAGED_START as i16,
            _ => memory::UNCONTENDED_START as i16,
        };
        self.usual_end = match places {
            [0, 1, ..] => memory::UNCONTENDED_START,
            _ => 0,
        };
        let screen_start = BANK_PLACES[usize::from(self.paging.screen_bank())] * BANK_BYTES;
        self.screen_replaced |= self.screen_start != screen_start;
        self.screen_start = screen_start;
        self.forget_view();
    }

    #[inline(always)]
    pub fn is_plain(&self, address: u16) -> bool {
        (address as i16) < self.plain_end
    }

    /// Whether an address is in the ROM of 48 BASIC or in bank 5, at their usual places.
    #[inline(always)]
    pub fn is_usual_low(&self, address: u16) -> bool {
        address < self.usual_end
    }

    /// Notes that the CPU has read an address that is not plain.
    #[inline(always)]
    pub fn note_read(&mut self, address: u16) {
        self.was_read[usize::from(address >> 8)] = true;
    }

    /// Reads an address that is its own index.
    #[inline(always)]
    pub fn read_plain(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    #[inline(always)]
    pub fn write_plain(&mut self, address: u16, value: u8) {
        self.bytes[usize::from(address)] = value;
    }

    /// The CPU's write to any address. It gives the byte's offset from the start of the screen,
    /// which is out of range unless the screen has changed.
    #[inline(always)]
    pub fn write_paged(&mut self, address: u16, value: u8) -> usize {
        let index = usize::from(address).wrapping_add(self.write_shifts[memory::slot(address)]);
        if let Some(byte) = self.bytes.get_mut(index) {
            *byte = value;
        }
        index.wrapping_sub(self.screen_start)
    }

    #[inline(always)]
    pub fn peek(&self, address: u16) -> u8 {
        let index = usize::from(address).wrapping_add(self.read_shifts[memory::slot(address)]);
        self.bytes.get(index).copied().unwrap_or(ABSENT)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn poke(&mut self, address: u16, value: u8) {
        self.screen_replaced |= self.write_paged(address, value) < screen::BYTES;
        self.forget_view();
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.write(address, &value.to_le_bytes());
    }

    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.poke(address.wrapping_add(offset as u16), byte);
        }
    }

    pub fn push(&mut self, sp: &mut u16, value: u16) {
        *sp = sp.wrapping_sub(2);
        self.poke_word(*sp, value);
    }

    pub fn pop(&self, sp: &mut u16) -> u16 {
        self.peek_word(std::mem::replace(sp, sp.wrapping_add(2)))
    }

    pub fn peek_at(&self, address: Address) -> u8 {
        match address.bank.map(|bank| self.bank(bank)) {
            None => self.peek(address.value),
            Some(bank) => bank.map_or(ABSENT, |bank| bank[memory::offset(address.value)]),
        }
    }

    pub fn poke_at(&mut self, address: Address, value: u8) {
        match address.bank.map(|bank| self.page_mut(Page::Ram(bank))) {
            None => self.poke(address.value, value),
            Some(Some(bank)) => bank[memory::offset(address.value)] = value,
            Some(None) => {}
        }
    }

    /// An address with the bank that is there now. A 48K's have none.
    #[inline]
    pub fn locate(&self, address: u16) -> Address {
        match self.model.is_128k() {
            true => self.paging.locate(address),
            false => Address::flat(address),
        }
    }

    pub fn bank(&self, bank: Bank) -> Option<&[u8; BANK_BYTES]> {
        self.bytes[place(self.model, Page::Ram(bank))? * BANK_BYTES..].first_chunk()
    }

    pub fn page_mut(&mut self, page: Page) -> Option<&mut [u8; BANK_BYTES]> {
        self.screen_replaced = true;
        self.forget_view();
        self.bytes[place(self.model, page)? * BANK_BYTES..].first_chunk_mut()
    }

    /// The screen that the ULA shows.
    pub fn screen(&self) -> &[u8] {
        &self.bytes[self.screen_start..][..screen::BYTES]
    }

    /// The same, if since the last call it has changed other than by a write of the CPU's.
    pub fn take_replaced_screen(&mut self) -> Option<&[u8]> {
        std::mem::take(&mut self.screen_replaced).then(|| self.screen())
    }

    /// The 64K that are in view.
    pub fn visible(&self) -> Cow<'_, [u8; ADDRESS_SPACE]> {
        match self.bytes.first_chunk() {
            Some(usual) if self.read_shifts == [0; SLOTS] => Cow::Borrowed(usual),
            _ => {
                let mut copy = [0; ADDRESS_SPACE];
                let slots = copy.chunks_mut(BANK_BYTES);
                for (slot, place) in slots.zip(places(self.model, self.paging)) {
                    slot.copy_from_slice(&self.bytes[place * BANK_BYTES..][..BANK_BYTES]);
                }
                Cow::Owned(copy)
            }
        }
    }

    /// The same, to lend. [`Self::forget_view`] must come between this and the CPU's next write.
    pub fn view(&self) -> &[u8; ADDRESS_SPACE] {
        match self.bytes.first_chunk() {
            Some(usual) if self.read_shifts == [0; SLOTS] => usual,
            _ => self.view.get_or_init(|| self.visible().into_owned().into()),
        }
    }

    pub fn forget_view(&mut self) {
        self.view.take();
    }

    /// With no ROM, the start of the first 256 bytes of it that have been read, blank ones aside.
    pub fn missing_rom_read(&self) -> Option<u16> {
        let pages = (0..RAM_START).step_by(0x100).zip(self.was_read);
        let mut read = pages.filter_map(|(page, read)| read.then_some(page));
        // A +2A or +3 can have had RAM there.
        let is_rom = !self.has_rom && !self.has_had_all_ram;
        read.find(|page| is_rom && !rom::BLANK.contains(page))
    }
}
