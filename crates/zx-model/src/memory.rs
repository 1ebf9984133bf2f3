//! The address space: four slots of 16K, each showing a ROM or a bank of RAM.
//!
//! | Slot | Addresses | Usually shows |
//! |---|---|---|
//! | 0 | 0x0000–0x3FFF | A ROM |
//! | 1 | 0x4000–0x7FFF | Bank 5, which begins with the screen |
//! | 2 | 0x8000–0xBFFF | Bank 2 |
//! | 3 | 0xC000–0xFFFF | Bank 0, or on a 128K any bank |

use crate::Bank;

/// The bytes that the CPU can address.
pub const ADDRESS_SPACE: usize = 0x1_0000;
/// The size of a bank, of a ROM and of a slot.
pub const BANK_BYTES: usize = 0x4000;
/// The slots in the address space.
pub const SLOTS: usize = ADDRESS_SPACE / BANK_BYTES;
/// The banks of a 128K.
pub const BANKS: usize = 8;

/// The first address of RAM.
pub const RAM_START: u16 = 0x4000;
/// The RAM that is in view at once, which is all that a 48K has.
pub const RAM_BYTES: usize = ADDRESS_SPACE - RAM_START as usize;
/// The first address above the slot that is contended on every model.
pub const UNCONTENDED_START: u16 = 0x8000;
/// The first address of the slot that a 128K switches.
pub const PAGED_START: u16 = 0xC000;

/// The bank at 0x4000, which holds the usual screen.
pub const SCREEN_BANK: Bank = 5;
/// The bank at 0x8000.
pub const MIDDLE_BANK: Bank = 2;
/// The bank that holds a 128K's second screen.
pub const SECOND_SCREEN_BANK: Bank = 7;
/// The banks from 0x4000 upwards after a reset, and for ever on a 48K.
pub const DEFAULT_BANKS: [Bank; 3] = [SCREEN_BANK, MIDDLE_BANK, 0];

/// The slot that an address lies in, 0 to 3.
#[inline]
pub const fn slot(address: u16) -> usize {
    address as usize / BANK_BYTES
}

/// How far an address is into its slot, and so into the bank there.
#[inline]
pub const fn offset(address: u16) -> usize {
    address as usize % BANK_BYTES
}

/// The bank at an address, if the main paging port cannot change it.
pub const fn fixed_bank(address: u16) -> Option<Bank> {
    match slot(address) {
        1 => Some(SCREEN_BANK),
        2 => Some(MIDDLE_BANK),
        _ => None,
    }
}

/// Where a bank usually starts: at its own slot if it has one, and otherwise at 0xC000.
pub const fn home(bank: Bank) -> u16 {
    match bank {
        SCREEN_BANK => RAM_START,
        MIDDLE_BANK => UNCONTENDED_START,
        _ => PAGED_START,
    }
}
