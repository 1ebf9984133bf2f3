//! A program as the self-starting loader sees it.

use zxkit_z80_asm::Image;
use zxkit_zx_model::memory::{ADDRESS_SPACE, PAGED_START};
use zxkit_zx_model::{Address, Bank, Model, screen, sysvar};
use zxkit_zx_tape::{BankedSnapshot, Snapshot, autostart};

use super::LOWEST_ORIGIN;
use crate::BuildError;

/// A program to put on a tape.
#[derive(Clone, Debug, Default)]
pub struct Program<'a> {
    /// The name in the tape's headers; ten characters are kept.
    pub name: &'a str,
    /// Where its bytes go: [`LOWEST_ORIGIN`] or above. It starts with the stack just below.
    pub origin: u16,
    /// The program, or of a 128K program what lies in banks 5, 2 and 0.
    pub bytes: &'a [u8],
    /// What lies in the other banks. `None` if the program runs on a 48K.
    pub banks: Option<Vec<BankBytes<'a>>>,
    /// Where it starts.
    pub entry: u16,
    /// The bank that a 128K program starts with at 0xC000.
    pub entry_bank: Bank,
    /// A picture of 6,912 bytes to show while it loads.
    pub screen: Option<&'a [u8]>,
    /// Whether it starts with interrupts on, as it would from BASIC.
    pub interrupts: bool,
}

/// The contents of bank 1, 3, 4, 6 or 7.
#[derive(Clone, Copy, Debug)]
pub struct BankBytes<'a> {
    pub bank: Bank,
    /// From 0xC000.
    pub origin: u16,
    pub bytes: &'a [u8],
}

impl<'a> Program<'a> {
    /// A linked program, which starts with interrupts on. What it stores in the screen is its picture.
    pub fn of(image: &'a Image, name: &'a str) -> Result<Self, BuildError> {
        let bytes = |start: u32, end: u32| &image.memory()[start as usize..end as usize];
        let (screen_start, screen_end) = (screen::START.into(), screen::END.into());
        let (on_screen, ranges): (Vec<_>, Vec<_>) = (image.stored_ranges().into_iter())
            .partition(|range| range.start >= screen_start && range.end <= screen_end);
        let bank_bytes = |(bank, range): (Bank, std::ops::Range<u32>)| BankBytes {
            bank,
            origin: range.start as u16,
            bytes: image.bytes_in_bank(bank, range),
        };
        let banks: Vec<BankBytes> = image.hidden_banks().into_iter().map(bank_bytes).collect();
        let first_stored = (ranges
            .first()
            .map(|range| Address::flat(range.start as u16)))
        .or(banks.first().map(|it| Address::banked(it.bank, it.origin)))
        .ok_or(BuildError::NoCode)?;
        // The loader leaves the stack just below, so that has to be below uninit sections too.
        let lowest = image.lowest_from(LOWEST_ORIGIN.into());
        let origin = lowest.unwrap_or(u32::MAX).min(first_stored.value.into());
        let entry = image.entry_address().unwrap_or(first_stored);
        Ok(Self {
            name,
            origin: origin as u16,
            bytes: bytes(origin, ranges.last().map_or(origin + 1, |last| last.end)),
            banks: image.has_banks().then_some(banks),
            entry: entry.value,
            entry_bank: entry
                .bank
                .filter(|_| entry.value >= PAGED_START)
                .unwrap_or(0),
            screen: (!on_screen.is_empty()).then(|| bytes(screen_start, screen_end)),
            interrupts: true,
        })
    }

    pub(super) fn check(&self) -> Result<(), BuildError> {
        let first = usize::from(self.origin);
        let last = first + (self.bytes.len().checked_sub(1)).ok_or(BuildError::Empty)?;
        match self.origin < LOWEST_ORIGIN || last >= ADDRESS_SPACE {
            true => Err(BuildError::OutOfReach { first, last }),
            false => Ok(()),
        }
    }

    pub(super) fn picture(&self) -> Result<Option<&[u8; screen::BYTES]>, BuildError> {
        let sized = |screen| {
            <&_>::try_from(screen).map_err(|_| BuildError::ScreenSize(<[u8]>::len(screen)))
        };
        self.screen.map(sized).transpose()
    }

    pub(super) fn border(&self) -> u8 {
        let picture = self.picture().ok().flatten();
        picture.map_or(screen::WHITE, autostart::edge_colour)
    }

    /// A 48K as the loader would leave it.
    pub fn snapshot(&self) -> Snapshot {
        (&self.machine(Model::Spectrum48)).into()
    }

    /// Any model as the loader would leave it.
    pub fn machine(&self, model: Model) -> BankedSnapshot {
        let mut machine = BankedSnapshot::booted(model);
        machine.load(screen::START, self.screen.unwrap_or_default());
        machine.load(self.origin, self.bytes);
        for bank in self.banks.iter().flatten() {
            machine.load(Address::banked(bank.bank, bank.origin), bank.bytes);
        }
        machine.set_stack(self.origin);
        machine.paging = (machine.paging.with_top_bank(self.entry_bank)).limited_to(model);
        machine.load(sysvar::BANKM, &[machine.paging.main]);
        machine.border = self.border();
        machine.registers.pc = self.entry;
        (machine.registers.iff1, machine.registers.iff2) = (self.interrupts, self.interrupts);
        machine
    }
}
