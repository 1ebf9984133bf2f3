//! An image as a tape or a snapshot, and the files that a source asks for itself.

mod basic;
mod device;
mod formats;
mod intel_hex;
mod saves;
pub(crate) mod trdos;

use std::ops::Range;

use zxkit_zx_tape::{Block, Header, Snapshot, Tape};

pub use saves::SavedFile;

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::limits::MEMORY;
use crate::link::Image;
use crate::object::Verb;
use basic::loader;

const RAM_START: u32 = 0x4000;
const SYSTEM_VARIABLES: u32 = 0x5C00;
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
            [loader(ramtop, code.len(), run).to_vec(), code.concat()].concat(),
        ))
    }

    /// A 48K Spectrum that has loaded the program and is about to run it from `run`.
    pub fn snapshot(&self, run: u16) -> Result<Snapshot, Diagnostics> {
        let whole = self.loadable()?;
        if whole.start < RAM_START {
            return Err(in_rom(whole.start));
        }
        let is_clear = |top: &u32| {
            let apart = |start: u32, size: u32| start >= *top || start + size <= top - STACK_BYTES;
            self.sections()
                .iter()
                .all(|section| apart(section.address.into(), section.size))
        };
        // Below the program, as after `CLEAR`; or else in the highest gap, be that the screen.
        let mut tops = self
            .lowest_above_basic()
            .into_iter()
            .chain((RAM_START + STACK_BYTES..MEMORY).rev());
        let full = || {
            refusal(
                "the program leaves no room for the snapshot's stack".into(),
                "write a `.bin` instead",
            )
        };
        let mut snapshot = Snapshot::booted();
        snapshot.set_stack(tops.find(is_clear).ok_or_else(full)? as u16);
        for range in self.stored_ranges() {
            snapshot.load(range.start as u16, self.bytes(range));
        }
        snapshot.registers.pc = run;
        Ok(snapshot)
    }

    fn loadable(&self) -> Result<Range<u32>, Diagnostics> {
        if self.switches_pages() {
            return Err(refusal(
                "the source switches memory pages, which a 48K tape or snapshot cannot hold".into(),
                "have it write its own files with `savesna` or `savetap`",
            ));
        }
        match self.stored_extent() {
            whole if whole.is_empty() => Err(refusal(
                "there are no bytes to load".into(),
                "the source gives no code or data",
            )),
            whole if whole.len() > MOST_ON_TAPE => Err(refusal(
                format!("{} bytes do not fit in a block of tape", whole.len()),
                "write a `.bin` instead",
            )),
            whole => Ok(whole),
        }
    }

    /// Whether some slot is given another page than the one that its device starts with.
    fn switches_pages(&self) -> bool {
        let mut first_pages: &[i32] = &[];
        self.actions()
            .into_iter()
            .any(|(_, action, values, _)| match (action.verb, values) {
                (Verb::Device, [_, _, _, pages @ ..]) => {
                    first_pages = pages;
                    false
                }
                (Verb::Map | Verb::MapOnwards, [slot, page]) => {
                    first_pages.get(*slot as usize) != Some(page)
                }
                _ => false,
            })
    }

    fn lowest_above_basic(&self) -> Option<u32> {
        self.sections()
            .iter()
            .map(|section| section.address.into())
            .find(|&address| address >= ABOVE_BASIC)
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
