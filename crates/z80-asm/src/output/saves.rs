//! Carries out `output`, `savebin`, `savetap` and the like, by going through the linked sections
//! in the order in which they were written.

use std::ops::Range;
use std::path::PathBuf;

use zxkit_zx_tape::{Block, FileKind, Header, Tape};

use super::device::{Device, GRAPHICS, SCREEN};
use super::{code_blocks, loader};
use crate::diagnostic::Diagnostics;
use crate::limits::{MEMORY, OBJECT_BYTES};
use crate::link::{Image, Linked};
use crate::object::{Action, Verb};
use crate::source::{Files, normalise};

/// A file that the source asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedFile {
    /// As the source names it, which is from the working folder.
    pub path: PathBuf,
    /// Its whole contents.
    pub bytes: Vec<u8>,
}

/// The lowest address that `savetap FILE, START` saves, the screen aside.
const PROGRAM_START: usize = 0x5E00;
/// Bytes written to all the files together.
const MOST_SAVED: usize = 4 * OBJECT_BYTES;

struct Replay<'a> {
    existing: &'a dyn Files,
    rom: Option<&'a [u8]>,
    end_address: Option<u16>,
    files: Vec<SavedFile>,
    written: usize,
    device: Device,
    /// `device none` is not in force.
    filling: bool,
    /// The file of `output`, and the position in it.
    output: Option<(usize, usize)>,
    size: Option<usize>,
    /// The file of `tapout`, the block's flag and its bytes so far.
    block: Option<(usize, u8, Vec<u8>)>,
}

impl Image {
    /// The files that `output`, `savebin`, `savetap` and `savesna` ask for.
    ///
    /// A file that is added to without first being emptied is read from `existing`. A device's
    /// user-defined graphics are copied from `rom`, and are blank without one.
    pub fn saved_files(
        &self,
        existing: &dyn Files,
        rom: Option<&[u8]>,
    ) -> Result<Vec<SavedFile>, Diagnostics> {
        let actions = self.actions();
        let Some(&(last_unit, last, ..)) = actions.last() else {
            return Ok(Vec::new());
        };
        let mut replay = Replay {
            existing,
            rom,
            end_address: self.end_address(),
            files: Vec::new(),
            written: 0,
            device: Device::new(0, -1, None),
            filling: true,
            output: None,
            size: None,
            block: None,
        };
        // A lone `device` also holds for what comes before it.
        let devices: Vec<_> = actions
            .iter()
            .filter(|action| action.1.verb == Verb::Device)
            .collect();
        let mut chosen = matches!(devices[..], [&(_, _, &[pages, ramtop], _)] if replay.choose(pages, ramtop, false));
        let mut sections = self.linked().enumerate().peekable();
        for &(unit, action, values, after) in &actions {
            while let Some((_, linked)) = sections.next_if(|&(index, _)| index < after) {
                replay.emit(linked);
            }
            match (action.verb, values) {
                (Verb::Device, &[pages, ramtop]) => chosen |= replay.choose(pages, ramtop, chosen),
                _ => replay
                    .perform(action, values)
                    .map_err(|cause| unit.sources.error(action.span, cause))?,
            }
        }
        sections.for_each(|(_, linked)| replay.emit(linked));
        let closed = replay.close_block().and(replay.close_output());
        closed.map_err(|cause| last_unit.sources.error(last.span, cause))?;
        Ok(replay.files)
    }
}

impl Replay<'_> {
    /// Tells whether it is a real device. Going back to the one before keeps its memory.
    fn choose(&mut self, pages: i32, ramtop: i32, had_one: bool) -> bool {
        self.filling = pages > 0;
        if self.filling && !(had_one && self.device.pages() == pages as usize) {
            self.device = Device::new(pages as usize, ramtop, self.rom);
        }
        self.filling
    }

    fn emit(
        &mut self,
        Linked {
            section,
            address,
            bytes,
            ..
        }: Linked,
    ) {
        let Some(address) = address.filter(|_| section.attributes.stored()) else {
            return;
        };
        let mut start = 0;
        let end = bytes.len() as u32..bytes.len() as u32;
        for gap in section.gaps.iter().chain([&end]).filter(|_| self.filling) {
            self.device.write(
                address as usize + start,
                bytes.get(start..gap.start as usize).unwrap_or_default(),
            );
            start = gap.end as usize;
        }
        if let Some((_, _, block)) = &mut self.block {
            block.extend(bytes);
        }
        if let Some((file, position)) = &mut self.output {
            let (file, end) = (&mut self.files[*file].bytes, *position + bytes.len());
            if !bytes.is_empty() {
                file.resize(file.len().max(end), 0);
                file[*position..end].copy_from_slice(bytes);
            }
            *position = end;
        }
    }

    /// The index of a file, emptied or as it stands.
    fn open(&mut self, action: &Action, empty: bool) -> usize {
        let path = normalise(action.file.replace('\\', "/").as_ref());
        let index = self
            .files
            .iter()
            .position(|file| file.path == path)
            .unwrap_or_else(|| {
                let bytes = if empty {
                    Vec::new()
                } else {
                    self.existing.read(&path).unwrap_or_default()
                };
                self.files.push(SavedFile { path, bytes });
                self.files.len() - 1
            });
        if empty {
            self.files[index].bytes.clear();
        }
        index
    }

    fn append(&mut self, file: usize, bytes: &[u8]) -> Result<(), String> {
        self.written += bytes.len() + self.files.len();
        if self.written > MOST_SAVED {
            return Err(format!(
                "the files saved come to more than the limit of {} MiB",
                MOST_SAVED >> 20
            ));
        }
        self.files[file].bytes.extend(bytes);
        Ok(())
    }

    fn append_blocks(&mut self, file: usize, blocks: Vec<Block>) -> Result<(), String> {
        self.append(
            file,
            &Tape::new(blocks)
                .to_tap()
                .map_err(|error| error.to_string())?,
        )
    }

    fn close_output(&mut self) -> Result<(), String> {
        let Some(((file, _), size)) = self.output.take().zip(self.size.take()) else {
            return Ok(());
        };
        let length = self.files[file].bytes.len();
        let missing = size.checked_sub(length);
        let too_long = || {
            format!(
                "{} has {length} bytes, more than its `size` of {size}",
                self.files[file].path.display()
            )
        };
        self.append(file, &vec![0; missing.ok_or_else(too_long)?])
    }

    fn close_block(&mut self) -> Result<(), String> {
        self.block.take().map_or(Ok(()), |(file, flag, bytes)| {
            self.append_blocks(file, vec![Block::standard(flag, &bytes)])
        })
    }

    fn perform(&mut self, action: &Action, values: &[i32]) -> Result<(), String> {
        let value = |index: usize| values.get(index).copied().unwrap_or(-1);
        let within_limit = |size: i64| {
            usize::try_from(size)
                .ok()
                .filter(|&size| size <= OBJECT_BYTES)
        };
        let position =
            |size| within_limit(size).ok_or_else(|| format!("{size} is not a place in a file"));
        match action.verb {
            Verb::Device => {}
            Verb::Map => self.device.map(value(0) as usize, value(1) as usize),
            Verb::Truncate | Verb::Rewind | Verb::Append => {
                if self.output.is_some() {
                    self.close_output()?;
                }
                let file = self.open(action, action.verb == Verb::Truncate);
                self.output = Some((
                    file,
                    if action.verb == Verb::Append {
                        self.files[file].bytes.len()
                    } else {
                        0
                    },
                ));
            }
            Verb::Close => self.close_output()?,
            Verb::Size if value(0) == -1 => {}
            Verb::Size => self.size = Some(position(value(0).into())?),
            Verb::Seek | Verb::SeekBy => {
                let (_, at) = self
                    .output
                    .as_mut()
                    .ok_or("this needs an `output` before it")?;
                *at = position(
                    i64::from(value(0))
                        + if action.verb == Verb::SeekBy {
                            *at as i64
                        } else {
                            0
                        },
                )?;
            }
            Verb::SaveBinary => {
                self.save(action, &self.device.read(addresses(value(0), value(1))?))?
            }
            Verb::SaveDevice => {
                let start = Device::offset_of_page(value(0) as usize)
                    .saturating_add_signed(value(1) as isize);
                let bytes = self
                    .device
                    .memory
                    .get(start..start.saturating_add(value(2) as usize))
                    .map(<[u8]>::to_vec);
                self.save(
                    action,
                    &bytes.ok_or("this reaches outside the device's memory")?,
                )?;
            }
            Verb::SaveSnapshot => {
                let snapshot = self.device.snapshot(self.start(values)?);
                self.save(action, &snapshot)?;
            }
            Verb::EmptyTape => self.save(action, &[])?,
            Verb::OpenTape => {
                self.close_block()?;
                self.block = Some((self.open(action, false), value(0) as u8, Vec::new()));
            }
            Verb::CloseTape => self.close_block()?,
            Verb::TapeProgram => {
                let (blocks, file) = (
                    self.whole_program(self.start(values)?)?,
                    self.open(action, true),
                );
                self.append_blocks(file, blocks)?;
            }
            _ => {
                let (blocks, file) = (self.tape_file(action, value)?, self.open(action, false));
                self.append_blocks(file, blocks)?;
            }
        }
        Ok(())
    }

    fn save(&mut self, action: &Action, bytes: &[u8]) -> Result<(), String> {
        let file = self.open(action, true);
        self.append(file, bytes)
    }

    fn start(&self, values: &[i32]) -> Result<u16, String> {
        let start = values
            .first()
            .map(|&start| start as u16)
            .or(self.end_address);
        start.ok_or_else(|| "this needs an address to start at, here or after `end`".into())
    }

    /// One file on tape. A value that is left out is -1.
    fn tape_file(
        &self,
        action: &Action,
        value: impl Fn(usize) -> i32,
    ) -> Result<Vec<Block>, String> {
        const NONE: u16 = 0x8000;
        let bytes = self.device.read(addresses(value(0), value(1))?);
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

    /// A loader, the screen if it has been drawn on, and memory from its first byte that is not
    /// zero to its last.
    fn whole_program(&self, start: u16) -> Result<Vec<Block>, String> {
        if !self.device.is_48k() {
            let elsewhere = [1, 3, 4, 6, 7]
                .map(Device::offset_of_page)
                .map(|at| &self.device.memory[at..][..Device::offset_of_page(1)]);
            if elsewhere
                .iter()
                .any(|page| page.iter().any(|&byte| byte != 0))
            {
                return Err(
                    "a tape that loads the pages of a 128K machine is not supported".into(),
                );
            }
        }
        let mut memory = self.device.read(0..MEMORY as usize);
        if memory[GRAPHICS] == Device::new(0, 0, self.rom).memory[GRAPHICS] {
            memory[GRAPHICS].fill(0);
        }
        memory[self.device.intact_stack(0).unwrap_or_default()].fill(0);
        let mut used = (PROGRAM_START..memory.len()).filter(|&address| memory[address] != 0);
        let first = used
            .next()
            .ok_or("there is nothing to save from 0x5E00 upwards")?;
        let code = code_blocks(
            "code",
            first as u16,
            &memory[first..=used.next_back().unwrap_or(first)],
        );
        let screen = self
            .device
            .has_picture()
            .then(|| code_blocks("screen", SCREEN.start as u16, &memory[SCREEN]));
        let loader = loader(
            Some(PROGRAM_START as u16 - 1),
            1 + usize::from(screen.is_some()),
            start,
        );
        Ok([Some(loader), screen, Some(code)]
            .into_iter()
            .flatten()
            .flatten()
            .collect())
    }
}

/// A stretch of memory; to its end if the length is not positive or too great.
fn addresses(start: i32, length: i32) -> Result<Range<usize>, String> {
    let start =
        usize::from(u16::try_from(start).map_err(|_| format!("{start} is not an address"))?);
    let length = usize::try_from(length)
        .ok()
        .filter(|&length| length > 0)
        .unwrap_or(usize::MAX);
    Ok(start..start.saturating_add(length).min(MEMORY as usize))
}
