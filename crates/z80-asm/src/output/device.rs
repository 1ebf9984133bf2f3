//! The memory of sjasmplus's `device`, and the snapshot that it makes of it.

use std::ops::Range;

use zxkit_zx_model::memory::{self, BANKS, DEFAULT_BANKS};
use zxkit_zx_model::screen::{self, BLACK_ON_WHITE};
use zxkit_zx_model::{Bank, Model, rom, sysvar};
use zxkit_zx_tape::{BankedSnapshot, Registers};

use crate::paging::Paging;

pub(super) const PAGE: usize = memory::BANK_BYTES;
const PAGES_OF_48K: u32 = memory::SLOTS as u32;
const PAGES_OF_128K: u32 = BANKS as u32;
const DEFAULT_RAMTOP: usize = 0x5D5B;
pub(super) const SCREEN: Range<usize> = screen::START as usize..screen::END as usize;
const ATTRIBUTES: Range<usize> = screen::ATTRIBUTES as usize..SCREEN.end;
/// The user-defined graphics, which the ROM fills with its letters A to U.
pub(super) const GRAPHICS: Range<usize> = sysvar::GRAPHICS as usize..memory::ADDRESS_SPACE;
/// The address of the ROM's error report, under the mark that ends the GO SUB stack.
const STACK: &[u8] = [rom::MAIN_4.to_le_bytes(), rom::STACK_END_MARK.to_le_bytes()].as_flattened();

/// Where sjasmplus's system variables differ from those of a machine that has just started.
const OWN_VARIABLES: [(u16, &[u8]); 6] = [
    (sysvar::REPDEL, &[20, 1]),
    (sysvar::TV_FLAG, &[1]),
    (sysvar::NSPPC, &[0; 4]),
    (sysvar::CURCHL, &sysvar::CHANNELS.to_le_bytes()),
    (sysvar::FLAGS2, &[0x10]),
    (sysvar::PR_CC, &[0x5B, 0]),
];

/// What the user-defined graphics start as.
pub(super) fn letters(rom: Option<&[u8]>) -> &[u8] {
    let Range { start, end } = rom::GRAPHICS_LETTERS;
    (rom.and_then(|rom| rom.get(start.into()..end.into()))).unwrap_or_default()
}

pub(super) struct Device {
    pub memory: Vec<u8>,
    pub paging: Paging,
    /// Its pages are the banks of a 128K.
    pub is_128k: bool,
    /// A section that it has no bank for.
    pub left_out: Option<String>,
    /// Where the stack of BASIC was put.
    stack: Option<usize>,
}

impl Device {
    /// A machine after `CLEAR ramtop`, or with nothing in its memory if that is -1.
    pub fn new(paging: Paging, ramtop: i32, rom: Option<&[u8]>) -> Self {
        let mut device = Self {
            memory: vec![0; (paging.pages * paging.page_size) as usize],
            is_128k: paging.is_128k(),
            paging,
            left_out: None,
            stack: None,
        };
        if ramtop == -1 {
            return device;
        }
        let ramtop = if (0x5D00..=0xFFFF).contains(&ramtop) {
            ramtop as usize
        } else {
            DEFAULT_RAMTOP
        };
        let stack = ramtop + 1 - STACK.len();
        device.write(ATTRIBUTES.start, &vec![BLACK_ON_WHITE; ATTRIBUTES.len()]);
        device.write(GRAPHICS.start, letters(rom));
        let own = OWN_VARIABLES.map(|(address, bytes)| (address, bytes.to_vec()));
        let words = [(sysvar::RAMTOP, ramtop), (sysvar::ERR_SP, stack)];
        let words = words.map(|(address, word)| (address, (word as u16).to_le_bytes().to_vec()));
        for (address, bytes) in sysvar::at_boot().into_iter().chain(own).chain(words) {
            device.write(address.into(), &bytes);
        }
        device.write(stack, STACK);
        device.stack = Some(stack);
        device
    }

    /// The memory of a source that names no device.
    pub fn plain() -> Self {
        let paging = Paging::new(PAGE as i32, PAGES_OF_48K as i32, &[]);
        Self::new(
            paging.expect("these are the pages of a 48K Spectrum"),
            -1,
            None,
        )
    }

    /// Tapes and snapshots take it for a Spectrum if it has the pages of one.
    pub fn check_spectrum(&self) -> Result<(), String> {
        if let Some(name) = &self.left_out {
            return Err(format!(
                "the section `{name}` is in a bank, so this needs `device zxspectrum128`"
            ));
        }
        let Paging {
            page_size, pages, ..
        } = self.paging;
        if page_size as usize == PAGE && (pages == PAGES_OF_48K || pages >= PAGES_OF_128K) {
            Ok(())
        } else {
            Err("this needs a Spectrum for its `device`".into())
        }
    }

    pub fn is_48k(&self) -> bool {
        self.paging.pages == PAGES_OF_48K
    }

    /// A Spectrum's page.
    pub fn page(&self, number: u32) -> &[u8] {
        &self.memory[number as usize * PAGE..][..PAGE]
    }

    /// The page at 0xC000.
    pub fn top_page(&self) -> u32 {
        self.paging.slots[3].page
    }

    /// Writes all but the `gaps` of some bytes. What would lie past 0xFFFF is lost.
    pub fn write_around(&mut self, address: u32, bytes: &[u8], gaps: &[Range<u32>]) {
        let mut gaps = gaps.iter().peekable();
        for run in self.paging.runs(address, bytes.len() as u32) {
            for (index, place) in run.bytes.zip(run.place as usize..) {
                while gaps.next_if(|gap| gap.end <= index).is_some() {}
                if gaps.peek().is_none_or(|gap| index < gap.start) {
                    self.memory[place] = bytes[index as usize];
                }
            }
        }
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        self.write_around(address as u32, bytes, &[]);
    }

    pub fn read(&self, addresses: Range<usize>) -> Vec<u8> {
        addresses
            .map(|address| self.memory[self.paging.place_of(address as u16) as usize])
            .collect()
    }

    pub fn has_picture(&self) -> bool {
        let is_blank = |range, blank| self.read(range).iter().all(|&byte| byte == blank);
        !is_blank(SCREEN.start..ATTRIBUTES.start, 0)
            || !is_blank(ATTRIBUTES, BLACK_ON_WHITE) && !is_blank(ATTRIBUTES, 0)
    }

    /// BASIC's stack, if the program has left it and so many bytes below it alone.
    pub fn intact_stack(&self, below: usize) -> Option<Range<usize>> {
        let stack = self.stack?..self.stack? + STACK.len();
        (self.read(stack.start - below..stack.end) == [&vec![0; below][..], STACK].concat())
            .then_some(stack)
    }

    /// The machine as `USR start` leaves it, but with interrupts off. A 48K's SNA has the start on
    /// its stack, which goes in the screen if BASIC's has been overwritten.
    pub fn snapshot(&mut self, start: u16) -> BankedSnapshot {
        let (model, sp) = if self.is_48k() {
            let sp = self.intact_stack(2).map_or(SCREEN.start + 2, |it| it.start);
            self.write(sp - 2, &start.to_le_bytes());
            (Model::Spectrum48, sp)
        } else {
            let stack = self.intact_stack(0);
            (Model::Spectrum128, stack.map_or(0x6000, |it| it.start))
        };
        let mut snapshot = BankedSnapshot::new(model);
        snapshot.registers = Registers {
            af: 0x0054,
            bc: start,
            de: 0x5CDC,
            hl: rom::STACK_BC,
            af_alt: 0x0044,
            de_alt: 0x369B,
            hl_alt: rom::BASIC_HL_ALT,
            ix: 0xFF3C,
            iy: sysvar::ERR_NR,
            sp: sp as u16,
            pc: start,
            i: rom::BASIC_I,
            im: 1,
            ..Registers::default()
        };
        snapshot.border = screen::WHITE;
        snapshot.paging =
            (model.basic_paging().with_top_bank(self.top_page() as Bank)).limited_to(model);
        let pages: Vec<(Bank, u32)> = match self.is_48k() {
            true => DEFAULT_BANKS.into_iter().zip(1..).collect(),
            false => (0..).zip(0..PAGES_OF_128K).collect(),
        };
        for (bank, page) in pages {
            snapshot.bank_mut(bank).copy_from_slice(self.page(page));
        }
        snapshot
    }
}
