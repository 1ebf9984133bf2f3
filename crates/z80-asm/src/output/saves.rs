//! Carries out `output`, `savebin`, `savetap` and the like, by going through the linked sections
//! in the order in which they were written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use zxkit_zx_model::Address;
use zxkit_zx_model::memory::{BANK_BYTES, DEFAULT_BANKS, PAGED_START};
use zxkit_zx_tape::disk::trdos;
use zxkit_zx_tape::intel_hex::Hex;
use zxkit_zx_tape::{Block, Tape, nex};

use super::device::Device;
use super::fill::Companions;
use super::formats::addresses;
use super::nex::OpenNex;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::limits::OBJECT_BYTES;
use crate::link::{Image, Linked};
use crate::object::{Action, NexCommand, NexForm, Verb};
use crate::paging::{NEXT, Paging, Slot};
use crate::source::{Files, MemoryFiles, normalise, readable};

/// A file that the source asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedFile {
    /// As the source names it, which is from the working folder.
    pub path: PathBuf,
    /// Its whole contents.
    pub bytes: Vec<u8>,
}

/// What a source asks to have done, in order.
#[derive(Default)]
pub struct Saves {
    /// Each `shellexec` that was allowed, after the files that it may read.
    pub commands: Vec<(Vec<SavedFile>, String)>,
    /// The files that have changed since the last of those.
    pub files: Vec<SavedFile>,
}

/// Bytes written to all the files together.
const MOST_SAVED: usize = 4 * OBJECT_BYTES;

struct Replay<'a> {
    existing: &'a dyn Files,
    rom: Option<&'a [u8]>,
    end_address: Option<u16>,
    files: Vec<SavedFile>,
    written: usize,
    device: Device,
    device_name: Vec<u8>,
    /// Those that the source has left, by name.
    other_devices: BTreeMap<Vec<u8>, Device>,
    /// `device none` is not in force.
    filling: bool,
    /// The file of `output`, and the position in it.
    output: Option<(usize, usize)>,
    size: Option<usize>,
    /// The file of `tapout`, the block's flag and its bytes so far.
    block: Option<(usize, u8, Vec<u8>)>,
    /// The file of `hexout`, and its bytes so far.
    hex: Option<(usize, Hex)>,
    /// The file of `savenex open`, and what is to go in it.
    nex: Option<(usize, OpenNex)>,
    commands: Vec<(Vec<SavedFile>, String)>,
    /// The files as the last command saw them.
    given: Vec<SavedFile>,
    /// The files that lists of names have begun.
    listing: Vec<usize>,
    /// Every byte in the order written, with the padding of `size`.
    stream: Vec<u8>,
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
        Ok(self
            .replay(existing, rom)?
            .map_or(Vec::new(), |replay| replay.files))
    }

    /// As [`Self::saved_files`], with the commands of `shellexec` in their places.
    #[doc(hidden)]
    pub fn saves(&self, existing: &dyn Files, rom: Option<&[u8]>) -> Result<Saves, Diagnostics> {
        Ok(self
            .replay(existing, rom)?
            .map_or(Saves::default(), |mut replay| Saves {
                files: replay.take_changed(),
                commands: replay.commands,
            }))
    }

    /// The program as a NEX file of the Next, with every bank that is not empty.
    #[doc(hidden)]
    pub fn nex(&self, start: Address) -> Result<Vec<u8>, Diagnostics> {
        let nothing = MemoryFiles::default();
        let replay = self.replay(&nothing, None)?;
        let (memory, bank) = match replay.filter(|replay| replay.device_name == NEXT.as_bytes()) {
            // Its pages are half a bank each.
            Some(replay) => (replay.device.memory, start.bank.unwrap_or(0) / 2),
            None => {
                let mut memory = vec![0; usize::from(nex::BANKS) * BANK_BYTES];
                for (bank, place) in (0..).zip(memory.chunks_mut(BANK_BYTES)) {
                    let slot = DEFAULT_BANKS.iter().position(|&usual| usual == bank);
                    let in_view =
                        slot.and_then(|slot| self.memory().chunks(BANK_BYTES).nth(slot + 1));
                    self.bank(bank)
                        .or(in_view)
                        .inspect(|bytes| place.copy_from_slice(bytes));
                }
                (memory, start.bank.unwrap_or(0))
            }
        };
        let entry_bank = if start.value >= PAGED_START { bank } else { 0 };
        let file = OpenNex::whole(&memory, start.value, entry_bank.into());
        file.map_err(|cause| Diagnostic::new(Severity::Error, cause).into())
    }

    /// The bytes in the order written, if a `size` may add to them.
    pub(crate) fn padded_stream(&self) -> Option<Vec<u8>> {
        self.actions()
            .iter()
            .find(|action| action.1.verb == Verb::Size)?;
        let nothing = MemoryFiles::default();
        Some(self.replay(&nothing, None).ok()??.stream)
    }

    /// Gives `None` if there is nothing to do.
    fn replay<'a>(
        &self,
        existing: &'a dyn Files,
        rom: Option<&'a [u8]>,
    ) -> Result<Option<Replay<'a>>, Diagnostics> {
        let actions = self.actions();
        let Some(&(last_unit, last, ..)) = actions.last() else {
            return Ok(None);
        };
        let mut replay = Replay {
            existing,
            rom,
            end_address: self.end_address(),
            files: Vec::new(),
            written: 0,
            device: Device::plain(),
            device_name: Vec::new(),
            other_devices: BTreeMap::new(),
            filling: true,
            output: None,
            size: None,
            block: None,
            hex: None,
            nex: None,
            commands: Vec::new(),
            given: Vec::new(),
            listing: Vec::new(),
            stream: Vec::new(),
        };
        // A lone `device` also holds for what comes before it.
        let devices: Vec<_> = actions
            .iter()
            .filter(|action| action.1.verb == Verb::Device)
            .collect();
        if let [&(unit, action, values, _)] = devices[..] {
            let chosen = replay.choose(&action.title, values);
            chosen.map_err(|cause| unit.sources.error(action.span, cause))?;
        }
        let mut sections = self.linked().enumerate().peekable();
        let mut companions = Companions::default();
        for &(unit, action, values, after) in &actions {
            while let Some((_, linked)) = sections.next_if(|&(index, _)| index < after) {
                replay.emit(linked);
            }
            let device = (&mut replay.device, &replay.device_name[..]);
            companions.load(self, unit, action, device);
            replay
                .perform(action, values)
                .map_err(|cause| unit.sources.error(action.span, cause))?;
        }
        sections.for_each(|(_, linked)| replay.emit(linked));
        let closed = replay
            .close_block()
            .and(replay.close_output())
            .and(replay.close_nex())
            .and(replay.close_hex(self.end_address()));
        closed.map_err(|cause| last_unit.sources.error(last.span, cause))?;
        Ok(Some(replay))
    }
}

impl Replay<'_> {
    /// A device that the source comes back to has kept its memory.
    fn choose(&mut self, name: &[u8], values: &[i32]) -> Result<(), String> {
        self.filling = !values.is_empty();
        let [ramtop, page_size, pages, first_pages @ ..] = values else {
            return Ok(());
        };
        if name == self.device_name {
            return Ok(());
        }
        let device = match self.other_devices.remove(name) {
            Some(device) => device,
            None => {
                let paging = Paging::new(*page_size, *pages, first_pages)
                    .ok_or("there can be no such device")?;
                self.count((paging.pages * paging.page_size) as usize)?;
                Device::new(paging, *ramtop, self.rom)
            }
        };
        let left_name = std::mem::replace(&mut self.device_name, name.to_vec());
        self.other_devices
            .insert(left_name, std::mem::replace(&mut self.device, device));
        Ok(())
    }

    fn emit(&mut self, linked: Linked) {
        let Linked {
            section,
            address,
            bytes,
            ..
        } = linked;
        let Some(address) = address.filter(|_| section.attributes.stored()) else {
            return;
        };
        if self.filling {
            self.device.fill(linked);
        }
        self.stream.extend(bytes);
        if let Some((_, hex)) = &mut self.hex {
            hex.add(address, bytes);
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

    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.written += bytes + self.files.len();
        if self.written > MOST_SAVED {
            return Err(format!(
                "the devices and the files saved come to more than the limit of {} MiB",
                MOST_SAVED >> 20
            ));
        }
        Ok(())
    }

    fn append(&mut self, file: usize, bytes: &[u8]) -> Result<(), String> {
        self.count(bytes.len())?;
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
        let padding = vec![0; missing.ok_or_else(too_long)?];
        self.stream.extend(&padding);
        self.append(file, &padding)
    }

    fn close_hex(&mut self, start: Option<u16>) -> Result<(), String> {
        let open = self.hex.take();
        open.map_or(Ok(()), |(file, hex)| self.append(file, &hex.file(start)))
    }

    fn close_nex(&mut self) -> Result<(), String> {
        let open = self.nex.take();
        open.map_or(Ok(()), |(file, nex)| self.append(file, &nex.finish()?))
    }

    fn save_nex(&mut self, action: &Action, values: &[i32]) -> Result<(), String> {
        let (&index, values) = values.split_first().unwrap_or((&-1, &[]));
        let form = NexForm::ALL
            .get(index as usize)
            .ok_or("there is no such command")?;
        self.count(self.device.memory.len() / 16)?;
        match (&mut self.nex, form.command) {
            (None, NexCommand::Open) => {
                self.nex = Some((
                    self.open(action, true),
                    OpenNex::new(values, self.end_address)?,
                ));
            }
            (None, _) => return Err("this needs a `savenex open` before it".into()),
            (Some((_, nex)), command) => {
                nex.perform(command, values, &action.title, &self.device.memory)?
            }
        }
        if form.command == NexCommand::Close {
            self.close_nex()
        } else {
            Ok(())
        }
    }

    /// The files that have changed since this was last asked.
    fn take_changed(&mut self) -> Vec<SavedFile> {
        let given = std::mem::replace(&mut self.given, self.files.clone());
        self.files
            .iter()
            .filter(|file| !given.contains(file))
            .cloned()
            .collect()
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
            Verb::Device => self.choose(&action.title, values)?,
            Verb::Map | Verb::MapOnwards => {
                let Paging { slots, pages, .. } = &mut self.device.paging;
                let slot = slots
                    .get_mut(value(0) as usize)
                    .filter(|_| (value(1) as u32) < *pages);
                *slot.ok_or("the device has no such slot or page")? =
                    Slot::mapped(value(1) as u32, action.verb == Verb::MapOnwards);
            }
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
                let start = (value(0) as usize)
                    .saturating_mul(self.device.paging.page_size as usize)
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
                self.device.check_spectrum()?;
                let snapshot = self.device.snapshot(self.start(values)?).to_sna();
                self.save(action, &snapshot.map_err(|error| error.to_string())?)?;
            }
            Verb::Nex => self.save_nex(action, values)?,
            Verb::SaveFromScript => self.save(action, &action.title)?,
            Verb::Shell => {
                let files = self.take_changed();
                self.count(self.files.iter().map(|file| file.bytes.len()).sum())?;
                self.commands.push((files, readable(&action.title)));
            }
            Verb::Flushed => {
                self.count(self.files.iter().map(|file| file.bytes.len()).sum())?;
                (self.given, self.commands) = (self.files.clone(), Vec::new());
            }
            Verb::EmptyTape => self.save(action, &[])?,
            Verb::OpenTape => {
                self.close_block()?;
                self.block = Some((self.open(action, false), value(0) as u8, Vec::new()));
            }
            Verb::CloseTape => self.close_block()?,
            Verb::TapeProgram => {
                self.count(self.device.memory.len())?;
                let (blocks, file) = (
                    self.device.whole_program(self.start(values)?, self.rom)?,
                    self.open(action, true),
                );
                self.append_blocks(file, blocks)?;
            }
            Verb::EmptyDisk => self.save(action, &trdos::empty_disk(&action.title))?,
            Verb::AddToDisk | Verb::ReplaceOnDisk | Verb::ExtendOnDisk => {
                let file = self.open(action, false);
                self.count(value(1) as u16 as usize)?;
                self.device
                    .put_on_disk(&mut self.files[file].bytes, action, value)?;
            }
            Verb::SaveHobeta => self.save(
                action,
                &self.device.hobeta_file(&action.title, value(0), value(1))?,
            )?,
            Verb::SavePlus3 => self.save(action, &self.device.plus3_file(value)?)?,
            Verb::SaveHex => self.save(action, &self.device.hex_file(value)?)?,
            Verb::OpenHex => {
                self.close_hex(self.end_address)?;
                self.hex = Some((self.open(action, true), Hex::default()));
            }
            Verb::CloseHex if values.is_empty() => self.close_hex(self.end_address)?,
            Verb::CloseHex => self.close_hex(value(0).try_into().ok())?,
            Verb::Export => self.add_line(
                action,
                &format!("{}: EQU 0x{:08X}\n", readable(&action.title), value(0)),
            )?,
            Verb::ListLabel => {
                let page =
                    u8::try_from(value(1)).map_or(String::new(), |page| format!("{page:02}"));
                self.add_line(
                    action,
                    &format!("{page}:{:04X} {}\n", value(0), readable(&action.title)),
                )?;
            }
            Verb::TapeBasic
            | Verb::TapeNumbers
            | Verb::TapeCharacters
            | Verb::TapeCode
            | Verb::TapeHeadless => {
                let (blocks, file) = (
                    self.device.tape_file(action, value)?,
                    self.open(action, false),
                );
                self.append_blocks(file, blocks)?;
            }
        }
        Ok(())
    }

    fn save(&mut self, action: &Action, bytes: &[u8]) -> Result<(), String> {
        let file = self.open(action, true);
        self.append(file, bytes)
    }

    /// The first line replaces what the file had.
    fn add_line(&mut self, action: &Action, line: &str) -> Result<(), String> {
        let file = self.open(action, false);
        if !self.listing.contains(&file) {
            self.listing.push(file);
            self.files[file].bytes.clear();
        }
        self.append(file, line.as_bytes())
    }

    fn start(&self, values: &[i32]) -> Result<u16, String> {
        let start = values
            .first()
            .map(|&start| start as u16)
            .or(self.end_address);
        start.ok_or_else(|| "this needs an address to start at, here or after `end`".into())
    }
}
