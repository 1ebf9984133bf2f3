//! What the paging ports mean.

use std::fmt;

use crate::memory::{self, MIDDLE_BANK, SCREEN_BANK, SECOND_SCREEN_BANK, SLOTS};
use crate::{Address, Bank, Model, port};

/// What a slot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// One of the model's ROMs.
    Rom(u8),
    /// A bank of RAM.
    Ram(Bank),
}

impl Page {
    /// The bank, unless this is a ROM.
    pub const fn bank(self) -> Option<Bank> {
        match self {
            Self::Rom(_) => None,
            Self::Ram(bank) => Some(bank),
        }
    }
}

impl fmt::Display for Page {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rom(number) => write!(formatter, "ROM {number}"),
            Self::Ram(bank) => write!(formatter, "bank {bank}"),
        }
    }
}

/// The last values written to the two paging ports. One that a model lacks stays 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Paging {
    /// Port 0x7FFD.
    pub main: u8,
    /// Port 0x1FFD, on the +2A and +3.
    pub plus3: u8,
}

/// The +2A's and +3's four arrangements that have no ROM.
const ALL_RAM_BANKS: [[Bank; SLOTS]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]];

impl Paging {
    /// After a reset.
    pub const RESET: Self = Self { main: 0, plus3: 0 };

    /// In `main`: the bank at 0xC000.
    pub const BANK_BITS: u8 = 0x07;
    /// In `main`: the ULA shows bank 7 instead of bank 5.
    pub const SECOND_SCREEN: u8 = 0x08;
    /// In `main`: the low bit of the ROM's number.
    pub const ROM_LOW: u8 = 0x10;
    /// In `main`: both ports ignore writes until the next reset.
    pub const LOCK: u8 = 0x20;
    /// In `plus3`: RAM in all four slots, in the arrangement that bits 1 and 2 choose.
    pub const ALL_RAM: u8 = 0x01;
    /// In `plus3`: the high bit of the ROM's number.
    pub const ROM_HIGH: u8 = 0x04;

    /// The paging after a program has written `value` to any port.
    pub const fn after_write(mut self, model: Model, port: u16, value: u8) -> Self {
        if self.is_locked() {
            return self;
        }
        if port::is_paging(model, port) {
            self.main = value;
        } else if port::is_plus3_paging(model, port) {
            self.plus3 = value;
        }
        self
    }

    /// The same, but with 0 for a port that the model lacks.
    pub const fn limited_to(self, model: Model) -> Self {
        Self {
            main: if model.is_128k() { self.main } else { 0 },
            plus3: if model.is_plus3() { self.plus3 } else { 0 },
        }
    }

    /// The same, but choosing another bank, 0 to 7, for 0xC000.
    pub const fn with_top_bank(mut self, bank: Bank) -> Self {
        self.main = self.main & !Self::BANK_BITS | bank as u8 & Self::BANK_BITS;
        self
    }

    /// The bank that the main port chooses for 0xC000.
    pub const fn top_bank(self) -> Bank {
        (self.main & Self::BANK_BITS) as Bank
    }

    /// The ROM that the ports choose.
    pub const fn rom(self) -> u8 {
        (self.main & Self::ROM_LOW != 0) as u8 + 2 * (self.plus3 & Self::ROM_HIGH != 0) as u8
    }

    /// The bank that the ULA shows.
    pub const fn screen_bank(self) -> Bank {
        if self.main & Self::SECOND_SCREEN == 0 {
            SCREEN_BANK
        } else {
            SECOND_SCREEN_BANK
        }
    }

    /// Whether the ports ignore writes.
    pub const fn is_locked(self) -> bool {
        self.main & Self::LOCK != 0
    }

    /// Whether there is RAM in place of the ROM.
    pub const fn is_all_ram(self) -> bool {
        self.plus3 & Self::ALL_RAM != 0
    }

    /// What each slot shows.
    pub fn slots(self) -> [Page; SLOTS] {
        if self.is_all_ram() {
            return ALL_RAM_BANKS[usize::from(self.plus3 >> 1 & 3)].map(Page::Ram);
        }
        [
            Page::Rom(self.rom()),
            Page::Ram(SCREEN_BANK),
            Page::Ram(MIDDLE_BANK),
            Page::Ram(self.top_bank()),
        ]
    }

    /// What an address shows.
    pub fn page_at(self, address: u16) -> Page {
        self.slots()[memory::slot(address)]
    }

    /// An address with the bank that it shows, or with none if that is a ROM.
    pub fn locate(self, address: u16) -> Address {
        Address {
            bank: self.page_at(address).bank(),
            value: address,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Page::{Ram, Rom};

    #[test]
    fn the_main_port_pages_until_it_is_locked() {
        let write = |paging: Paging, value| paging.after_write(Model::Plus2, port::PAGING, value);
        let paging = write(Paging::RESET, 0x3E);
        assert_eq!(paging.slots(), [Rom(1), Ram(5), Ram(2), Ram(6)]);
        assert_eq!(paging.screen_bank(), 7);
        assert_eq!(write(paging, 0), paging);
    }

    #[test]
    fn each_model_decodes_the_second_port_in_its_own_way() {
        let slots = |model| Paging::RESET.after_write(model, 0x1FFD, 7).slots();
        assert_eq!(slots(Model::Spectrum48), [Rom(0), Ram(5), Ram(2), Ram(0)]);
        assert_eq!(slots(Model::Spectrum128), [Rom(0), Ram(5), Ram(2), Ram(7)]);
        assert_eq!(slots(Model::Plus3), [Ram(4), Ram(7), Ram(6), Ram(3)]);
    }
}
