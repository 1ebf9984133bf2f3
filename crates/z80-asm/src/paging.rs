//! Which page of a device's memory each address shows. The assembler follows this to answer
//! questions about memory, and the saving of files follows it again to fill that memory.

use std::ops::Range;

use zxkit_zx_model::memory::{BANK_BYTES, BANKS, DEFAULT_BANKS};

use crate::expression::Value;
use crate::limits::MEMORY;

/// The pages that sjasmplus gives where there is no device, and outside memory.
pub(crate) const NO_DEVICE: i32 = 0x7F00;
pub(crate) const OUTSIDE: i32 = 0x7F80;

/// The name of the device that is a ZX Spectrum Next.
pub(crate) const NEXT: &str = "ZXSPECTRUMNEXT";

/// What happens when code runs off the end of a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Guard {
    /// It goes on into the next slot.
    #[default]
    None,
    Warning,
    Error,
    /// It goes on at the start of the same slot, which now shows the next page.
    NextPage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub page: u32,
    pub guard: Guard,
}

impl Slot {
    /// As an object records it: only whether it goes on to the next page matters after assembly.
    pub fn mapped(page: u32, goes_on: bool) -> Self {
        let guard = if goes_on {
            Guard::NextPage
        } else {
            Guard::None
        };
        Self { page, guard }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Paging {
    /// Of a page and of a slot alike.
    pub page_size: u32,
    pub pages: u32,
    /// Enough to cover every address.
    pub slots: Vec<Slot>,
}

/// Some of a stretch of bytes, which lie together in a device's memory.
pub(crate) struct Run {
    /// Which of the bytes.
    pub bytes: Range<u32>,
    /// The address of the first of them.
    pub address: u32,
    /// Where it lies, counted through all the pages.
    pub place: u32,
}

impl Paging {
    pub const LEAST_PAGE_SIZE: u32 = 256;
    /// In all the pages.
    pub const MOST_BYTES: u32 = 1 << 24;

    /// The slots after those given show one page after another. `None` if a number is out of range.
    pub fn new(page_size: i32, pages: i32, first_pages: &[i32]) -> Option<Self> {
        let (page_size, pages) = (page_size as u32, pages as u32);
        let sound = (Self::LEAST_PAGE_SIZE..=MEMORY).contains(&page_size)
            && (1..=Self::MOST_BYTES / page_size).contains(&pages)
            && first_pages.len() <= MEMORY.div_ceil(page_size) as usize
            && first_pages.iter().all(|&page| (page as u32) < pages);
        if !sound {
            return None;
        }
        let next = first_pages.last().map_or(0, |&last| last as u32 + 1);
        let given = first_pages.iter().map(|&page| page as u32);
        let slots = given.chain((next..).map(|page| page.min(pages - 1)));
        let slots = slots.map(|page| Slot {
            page,
            guard: Guard::None,
        });
        Some(Self {
            page_size,
            pages,
            slots: slots.take(MEMORY.div_ceil(page_size) as usize).collect(),
        })
    }

    /// As a device starts, from the values of its action. `device none` has no paging.
    pub fn of_device(values: &[Value]) -> Option<Self> {
        match Vec::from_iter(values.iter().map(|value| value.offset))[..] {
            [_, page_size, pages, ref first_pages @ ..] => Self::new(page_size, pages, first_pages),
            _ => None,
        }
    }

    /// Whether a device that starts so is a 128K, or a clone with more banks.
    pub fn is_128k(&self) -> bool {
        let pages = self.slots.iter().skip(1).map(|slot| slot.page);
        self.page_size == BANK_BYTES as u32
            && self.pages >= BANKS as u32
            && pages.eq(DEFAULT_BANKS.map(u32::from))
    }

    /// 64K that are never switched.
    pub fn flat() -> Self {
        Self {
            page_size: MEMORY,
            pages: 1,
            slots: vec![Slot {
                page: 0,
                guard: Guard::None,
            }],
        }
    }

    pub fn page_at(&self, address: u32) -> Option<u32> {
        (address < MEMORY).then(|| self.slots[(address / self.page_size) as usize].page)
    }

    /// Where an address leads, counted through all the pages.
    pub fn place_of(&self, address: u16) -> u32 {
        let address = u32::from(address);
        self.slots[(address / self.page_size) as usize].page * self.page_size
            + address % self.page_size
    }

    /// Where bytes go that are assembled from `address` on. Those past the top of memory are lost.
    pub fn runs(&self, mut address: u32, length: u32) -> impl Iterator<Item = Run> {
        let (mut done, mut turned) = (0, 0);
        std::iter::from_fn(move || {
            if done == length || address >= MEMORY {
                return None;
            }
            let (slot, offset) = (
                self.slots[(address / self.page_size) as usize],
                address % self.page_size,
            );
            let count = (length - done)
                .min(self.page_size - offset)
                .min(MEMORY - address);
            let run = Run {
                bytes: done..done + count,
                address,
                place: (slot.page + turned) * self.page_size + offset,
            };
            done += count;
            (address, turned) = match slot.guard {
                Guard::NextPage if slot.page + turned + 1 < self.pages => {
                    (address - offset, turned + 1)
                }
                _ => (address + count, 0),
            };
            Some(run)
        })
    }
}
