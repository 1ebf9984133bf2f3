//! An image as a tape or a snapshot, and the files that a source asks for itself.

mod device;
mod fill;
mod formats;
mod nex;
mod saves;

use std::ops::Range;

use zxkit_zx_model::memory::{self, DEFAULT_BANKS, PAGED_START};
use zxkit_zx_model::{Address, Bank, Model, sysvar};
use zxkit_zx_tape::basic::pasmo_loader;
use zxkit_zx_tape::{BankedSnapshot, Block, Header, Snapshot, Tape};

pub use saves::{SavedFile, Saves};
pub(crate) use zxkit_zx_tape::disk::trdos;

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::limits::MEMORY;
use crate::link::Image;

const RAM_START: u32 = memory::RAM_START as u32;
const SYSTEM_VARIABLES: u32 = sysvar::KSTATE as u32;
/// Below this, `CLEAR` leaves no room for the loader and its stack.
const ABOVE_BASIC: u32 = 24000;
/// What a snapshot keeps clear of the program for its stack.
const STACK_BYTES: u32 = 64;

fn refusal(message: String, help: &str) -> Diagnostics {
    Diagnostic::new(Severity::Error, message)
        .with_help(help.to_owned())
        .into()
}

impl Image {
    /// A tape of the program. Given an address to `run`, it opens with a BASIC loader.
    pub fn tape(&self, name: &str, run: Option<u16>) -> Result<Tape, Diagnostics> {
        let whole = self.loadable()?;
        let ranges = self.stored_ranges();
        let Some(run) = run else {
            return Ok(Tape::new(self.code_blocks(name, whole).to_vec()));
        };
        if whole.start < RAM_START {
            return Err(in_rom(whole.start));
        }
        if let Some(low) = ranges
            .iter()
            .find(|range| range.end > SYSTEM_VARIABLES && range.start < ABOVE_BASIC)
        {
            let message = format!(
                "code at 0x{:04X} would be loaded over the BASIC loader",
                low.start.max(SYSTEM_VARIABLES)
            );
            return Err(refusal(
                message,
                &format!("move it to {ABOVE_BASIC} or above, or pass `--no-loader`"),
            ));
        }
        // What lies below BASIC, such as a screen, is loaded apart from what lies above it.
        let (low, high) =
            ranges.split_at(ranges.partition_point(|range| range.start < ABOVE_BASIC));
        let parts = [low, high]
            .into_iter()
            .filter_map(|part| Some(part.first()?.start..part.last()?.end));
        let code: Vec<[Block; 2]> = parts.map(|part| self.code_blocks(name, part)).collect();
        let ramtop = self.lowest_above_basic().map(|lowest| lowest as u16 - 1);
        Ok(Tape::new(
            [
                pasmo_loader(ramtop, code.len(), Some(run)).to_vec(),
                code.concat(),
            ]
            .concat(),
        ))
    }

    /// A 48K Spectrum that has loaded the program and is about to run it from `run`.
    pub fn snapshot(&self, run: u16) -> Result<Snapshot, Diagnostics> {
        Ok((&self.machine(Model::Spectrum48, run.into())?).into())
    }

    /// Any model that has loaded the program and is about to run it, with the bank of `run` paged in.
    pub fn machine(&self, model: Model, run: Address) -> Result<BankedSnapshot, Diagnostics> {
        self.check_machine(model)?;
        if let Some(first) = self
            .stored_ranges()
            .first()
            .filter(|it| it.start < RAM_START)
        {
            return Err(in_rom(first.start));
        }
        let mut machine = BankedSnapshot::booted(model);
        machine.set_stack(self.stack_top()?);
        for range in self.stored_ranges() {
            machine.load(range.start as u16, self.bytes(range));
        }
        for (bank, range) in self.hidden_banks() {
            let start = Address::banked(bank, range.start as u16);
            machine.load(start, self.bytes_in_bank(bank, range));
        }
        if let Some(bank) = run
            .bank
            .filter(|_| model.is_128k() && run.value >= PAGED_START)
        {
            machine.paging = machine.paging.with_top_bank(bank);
            if !self
                .stored_ranges()
                .iter()
                .any(|it| it.contains(&sysvar::BANKM.into()))
            {
                machine.load(sysvar::BANKM, &[machine.paging.main]);
            }
        }
        machine.registers.pc = run.value;
        Ok(machine)
    }

    /// Below the program, as after `CLEAR`; or else in the highest gap, be that the screen. Paging
    /// must not take it away.
    fn stack_top(&self) -> Result<u16, Diagnostics> {
        let taken = self.taken_ranges();
        let is_clear = |&top: &u32| {
            taken
                .iter()
                .all(|it| it.start >= top || it.end <= top - STACK_BYTES)
        };
        let highest = if self.has_banks() {
            PAGED_START.into()
        } else {
            MEMORY - 1
        };
        let below_program = self.lowest_above_basic().into_iter();
        let mut tops = below_program.chain((RAM_START + STACK_BYTES..=highest).rev());
        tops.find(is_clear).map(|top| top as u16).ok_or_else(|| {
            refusal(
                "the program leaves no room for the snapshot's stack".into(),
                "write a `.bin` instead",
            )
        })
    }

    /// Fails unless there is a program, and the model has all the memory that it uses.
    #[doc(hidden)]
    pub fn check_machine(&self, model: Model) -> Result<(), Diagnostics> {
        if let Some((name, address)) = self.foreign_section() {
            return Err(refusal(
                format!(
                    "the source switches memory pages that no 128K has: `{name}` is at {address}"
                ),
                "have it write its own files, with `savedev` or `savebin`",
            ));
        }
        if self.has_banks() && !model.is_128k() {
            return Err(refusal(
                "the source switches memory pages, which a 48K tape or snapshot cannot hold".into(),
                "build it for a 128K",
            ));
        }
        if self.stored_extent().is_empty() && self.hidden_banks().is_empty() {
            return Err(refusal(
                "there are no bytes to load".into(),
                "the source gives no code or data",
            ));
        }
        Ok(())
    }

    fn loadable(&self) -> Result<Range<u32>, Diagnostics> {
        self.check_machine(Model::Spectrum48)?;
        match self.stored_extent() {
            whole if whole.len() > MOST_ON_TAPE => Err(refusal(
                format!("{} bytes do not fit in a block of tape", whole.len()),
                "write a `.bin` instead",
            )),
            whole => Ok(whole),
        }
    }

    /// Where the lowest section starts that is not below `floor`. With banks it is at most
    /// 0xC000, so that a stack below it is always in view.
    #[doc(hidden)]
    pub fn lowest_from(&self, floor: u32) -> Option<u32> {
        let usual = self
            .sections()
            .iter()
            .filter_map(|section| match section.bank {
                None => Some(section.address),
                Some(bank) => (DEFAULT_BANKS.contains(&bank))
                    .then(|| memory::home(bank) + memory::offset(section.address) as u16),
            });
        let starts = usual.chain(self.has_banks().then_some(PAGED_START));
        starts.map(u32::from).filter(|&start| start >= floor).min()
    }

    fn lowest_above_basic(&self) -> Option<u32> {
        self.lowest_from(ABOVE_BASIC)
    }

    /// Some of a bank, by its addresses from 0xC000.
    #[doc(hidden)]
    pub fn bytes_in_bank(&self, bank: Bank, range: Range<u32>) -> &[u8] {
        let start = memory::offset(range.start as u16);
        &self.bank(bank).unwrap_or_default()[start..][..range.len()]
    }

    fn bytes(&self, range: Range<u32>) -> &[u8] {
        &self.memory()[range.start as usize..range.end as usize]
    }

    fn code_blocks(&self, name: &str, range: Range<u32>) -> [Block; 2] {
        code_blocks(name, range.start as u16, self.bytes(range))
    }
}

/// A block's length is a word, and counts its flag and checksum.
const MOST_ON_TAPE: usize = 0xFFFF - 2;

fn in_rom(address: u32) -> Diagnostics {
    let message = format!("the program starts at 0x{address:04X}, which is in the Spectrum's ROM");
    refusal(message, "begin the source with `org 0x8000` or a `section`")
}

fn code_blocks(name: &str, address: u16, bytes: &[u8]) -> [Block; 2] {
    [
        Header::code(name, address, bytes.len() as u16).to_block(),
        Block::standard(Block::DATA_FLAG, bytes),
    ]
}
