//! Parts of a device's memory as files of the Spectrum: on tape, on disk, or with a header.

use std::ops::Range;

use zxkit_zx_model::memory::{BANKS, PAGED_START};
use zxkit_zx_tape::basic::{paging_loader, pasmo_loader};
use zxkit_zx_tape::disk::{self, trdos};
use zxkit_zx_tape::intel_hex::Hex;
use zxkit_zx_tape::{Block, FileKind, Header};

use super::code_blocks;
use super::device::{Device, GRAPHICS, PAGE, SCREEN, letters};
use crate::limits::MEMORY;
use crate::object::{Action, Verb};

/// The lowest address that `savetap FILE, START` saves, the screen aside.
const PROGRAM_START: usize = 0x5E00;
/// In a header, for a number that is not given.
const NONE: u16 = 0x8000;

/// A stretch of memory; to its end if the length is not positive or too great.
pub(super) fn addresses(start: i32, length: i32) -> Result<Range<usize>, String> {
    let start =
        usize::from(u16::try_from(start).map_err(|_| format!("{start} is not an address"))?);
    let length = usize::try_from(length)
        .ok()
        .filter(|&length| length > 0)
        .unwrap_or(usize::MAX);
    Ok(start..start.saturating_add(length).min(MEMORY as usize))
}

/// From the first byte that is not zero to the last.
fn used_part(bytes: &[u8]) -> Option<Range<usize>> {
    let is_used = |&byte: &u8| byte != 0;
    Some(bytes.iter().position(is_used)?..bytes.iter().rposition(is_used)? + 1)
}

impl Device {
    /// One file on tape. A value that is left out is -1.
    pub fn tape_file(
        &self,
        action: &Action,
        value: impl Fn(usize) -> i32,
    ) -> Result<Vec<Block>, String> {
        let bytes = self.read(addresses(value(0), value(1))?);
        let or = |index, default: u16| u16::try_from(value(index)).unwrap_or(default);
        let array = |mark: u16| (mark | or(2, 1).max(1) & 0x1F) << 8;
        let (kind, param1, param2) = match action.verb {
            Verb::TapeBasic => (FileKind::Program, or(2, NONE), or(3, bytes.len() as u16)),
            Verb::TapeNumbers => (FileKind::NumberArray, array(0x80), NONE),
            Verb::TapeCharacters => (FileKind::CharacterArray, array(0xC0), NONE),
            Verb::TapeCode => (FileKind::Code, or(2, value(0) as u16), or(3, NONE)),
            _ => return Ok(vec![Block::standard(value(2) as u8, &bytes)]),
        };
        let name = std::array::from_fn(|index| action.title.get(index).copied().unwrap_or(b' '));
        let header = Header {
            kind,
            name,
            length: bytes.len() as u16,
            param1,
            param2,
        };
        Ok(vec![
            header.to_block(),
            Block::standard(Block::DATA_FLAG, &bytes),
        ])
    }

    /// A loader, the screen if it has been drawn on, and the part of memory that is not zero.
    pub fn whole_program(&self, start: u16, rom: Option<&[u8]>) -> Result<Vec<Block>, String> {
        self.check_spectrum()?;
        let mut memory = self.memory.clone();
        // BASIC sets up its own stack and graphics.
        let first_top_page = if self.is_48k() { 3 } else { 0 };
        let graphics =
            &mut memory[first_top_page * PAGE + GRAPHICS.start % PAGE..][..GRAPHICS.len()];
        if graphics == letters(rom) {
            graphics.fill(0);
        }
        let place = |address: usize| self.paging.place_of(address as u16) as usize;
        for address in self.intact_stack(0).unwrap_or_default() {
            memory[place(address)] = 0;
        }

        let mut parts: Vec<(u32, [Block; 2])> = Vec::new();
        if self.has_picture() {
            parts.push((
                self.top_page(),
                code_blocks("screen", SCREEN.start as u16, &self.read(SCREEN)),
            ));
        }
        let is_in_view = |page| self.paging.slots[1..].iter().any(|slot| slot.page == page);
        for (bytes, page) in memory.chunks(PAGE).zip(0..).filter(|_| !self.is_48k()) {
            let Some(used) = used_part(bytes).filter(|_| !is_in_view(page)) else {
                continue;
            };
            let address = PAGED_START + used.start as u16;
            parts.push((
                page,
                code_blocks(&format!("page {page}"), address, &bytes[used]),
            ));
        }
        let main: Vec<u8> = (PROGRAM_START..MEMORY as usize)
            .map(|address| memory[place(address)])
            .collect();
        let used = used_part(&main).ok_or("there is nothing to save from 0x5E00 upwards")?;
        let address = (PROGRAM_START + used.start) as u16;
        parts.push((self.top_page(), code_blocks("code", address, &main[used])));

        if let Some((page, _)) = parts.iter().find(|part| part.0 >= BANKS as u32) {
            return Err(format!(
                "the loader can fill the pages of a 128K machine, but not page {page}"
            ));
        }
        let pages: Vec<u8> = parts.iter().map(|part| part.0 as u8).collect();
        let ramtop = PROGRAM_START as u16 - 1;
        // A program that needs no other pages loads on a 48K machine too.
        let loader = if self.is_48k() || pages.iter().all(|&page| page == 0) {
            pasmo_loader(Some(ramtop), parts.len(), Some(start))
        } else {
            paging_loader(ramtop, &pages, start)
        };
        Ok(loader
            .into_iter()
            .chain(parts.into_iter().flat_map(|part| part.1))
            .collect())
    }

    /// Does what an action asks to the image of a TR-DOS disk.
    pub fn put_on_disk(
        &self,
        disk: &mut Vec<u8>,
        action: &Action,
        value: impl Fn(usize) -> i32,
    ) -> Result<(), String> {
        let file = trdos::File {
            name: &action.title,
            address: value(0) as u16,
            bytes: &self.read(exact_addresses(value(0), value(1))?),
            line: u16::try_from(value(2)).ok().filter(|&line| line <= 9999),
            program_length: u16::try_from(value(3)).ok(),
        };
        let outcome = match action.verb {
            Verb::ReplaceOnDisk => trdos::replace(disk, &file),
            Verb::ExtendOnDisk => trdos::extend(disk, &file),
            _ => trdos::add(disk, &file),
        };
        Ok(outcome?)
    }

    pub fn hobeta_file(&self, name: &[u8], start: i32, length: i32) -> Result<Vec<u8>, String> {
        let stretch = addresses(start, length)?;
        let header = trdos::hobeta_header(&trdos::File {
            name,
            address: start as u16,
            bytes: &self.read(stretch.clone()),
            line: None,
            program_length: None,
        })?;
        let whole_sectors = stretch.len().next_multiple_of(trdos::SECTOR);
        Ok([header, self.read(addresses(start, whole_sectors as i32)?)].concat())
    }

    /// The values are the start, the length and the address to run.
    pub fn hex_file(&self, value: impl Fn(usize) -> i32) -> Result<Vec<u8>, String> {
        let (mut hex, slot_size) = (Hex::default(), self.paging.page_size as usize);
        let Range { mut start, end } = exact_addresses(value(0), value(1))?;
        while start < end {
            let slot_end = (start + 1).next_multiple_of(slot_size).min(end);
            hex.add_apart(start as u32, &self.read(start..slot_end));
            start = slot_end;
        }
        Ok(hex.file(value(2).try_into().ok()))
    }

    /// A file of +3DOS. The values are its start, length and kind, and the two numbers of its header.
    pub fn plus3_file(&self, value: impl Fn(usize) -> i32) -> Result<Vec<u8>, String> {
        let bytes = self.read(exact_addresses(value(0), value(1))?);
        let (kind, usual) = match value(2) {
            0 => (FileKind::Program, NONE),
            1 => (FileKind::NumberArray, u16::MAX),
            2 => (FileKind::CharacterArray, u16::MAX),
            -1 | 3 => (FileKind::Code, value(0) as u16),
            other => {
                return Err(format!(
                    "there is no kind of file {other}: they go from 0 to 3"
                ));
            }
        };
        let or = |index, default: u16| u16::try_from(value(index)).unwrap_or(default);
        let header = Header {
            kind,
            name: Default::default(),
            length: bytes.len() as u16,
            param1: or(3, usual),
            param2: or(4, bytes.len() as u16),
        };
        Ok(disk::plus3_file(&header, &bytes))
    }
}

fn exact_addresses(start: i32, length: i32) -> Result<Range<usize>, String> {
    Some(addresses(start, length)?)
        .filter(|stretch| stretch.len() as i32 == length)
        .ok_or_else(|| format!("memory has no stretch of {length} bytes at 0x{start:04X}"))
}
