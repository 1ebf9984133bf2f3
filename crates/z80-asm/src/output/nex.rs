//! Carries out the commands of `savenex`, which build a NEX file step by step.

use zxkit_zx_model::memory::BANK_BYTES;
use zxkit_zx_tape::nex::{self, Bar, Bitmap, Mode, Nex};

use crate::object::NexCommand;

const PAGE_BYTES: usize = 0x2000;
/// The first pages of the ULA's screen, and of Layer 2's.
const ULA_PAGE: i32 = 10;
const LAYER_2_PAGE: i32 = 18;
const ULA_BYTES: usize = 6912;
/// Each of the two halves of a Timex or LoRes screen, which start a page apart.
const HALF_BYTES: usize = 6144;

/// What sjasmplus writes unless it is told otherwise.
const DEFAULT_CORE: [u8; 3] = [2, 0, 28];
const DEFAULT_STACK: i32 = 0xFFFE;
const DEFAULT_BAR_Y: i32 = 254;

/// A NEX file between `savenex open` and `savenex close`.
pub(super) struct OpenNex {
    nex: Nex,
    /// The source has asked for version 1.2.
    is_held_to_version_2: bool,
    /// Even if the choice was to have none.
    has_chosen_palette: bool,
    /// How many banks, in the file's order, are stored or passed over.
    banks_done: usize,
}

/// Bytes of the Next's memory.
fn stretch(memory: &[u8], page: i32, offset: i32, length: usize) -> Result<Vec<u8>, String> {
    let start = usize::try_from(i64::from(page) * PAGE_BYTES as i64 + i64::from(offset)).ok();
    let bytes = start.and_then(|start| memory.get(start..start + length));
    bytes
        .map(<[u8]>::to_vec)
        .ok_or("this reaches outside the Next's memory".into())
}

fn halves(memory: &[u8]) -> Result<Vec<u8>, String> {
    let half = |page| stretch(memory, page, 0, HALF_BYTES);
    Ok([half(ULA_PAGE)?, half(ULA_PAGE + 1)?].concat())
}

fn turn_of(bank: i32) -> Result<usize, String> {
    let turn = nex::bank_order().position(|number| i32::from(number) == bank);
    turn.ok_or_else(|| format!("there is no bank {bank}: the last is {}", nex::BANKS - 1))
}

impl OpenNex {
    /// `start` is the address after `end`, for when the values give none.
    pub fn new(values: &[i32], start: Option<u16>) -> Result<Self, String> {
        let value = |index: usize, default: i32| values.get(index).copied().unwrap_or(default);
        turn_of(value(2, 0))?;
        if ![0, 2, 3].contains(&value(3, 0)) {
            return Err("the version has to be 2 or 3".into());
        }
        Ok(Self {
            nex: Nex {
                start: value(0, start.unwrap_or(0).into()) as u16,
                stack: value(1, DEFAULT_STACK) as u16,
                entry_bank: value(2, 0) as u8,
                is_version_3: value(3, 0) == 3,
                core: DEFAULT_CORE,
                ..Nex::default()
            },
            is_held_to_version_2: value(3, 0) == 2,
            has_chosen_palette: false,
            banks_done: 0,
        })
    }

    /// `file` is the contents of the file that the command names.
    pub fn perform(
        &mut self,
        command: NexCommand,
        values: &[i32],
        file: &[u8],
        memory: &[u8],
    ) -> Result<(), String> {
        let value = |index: usize, default: i32| values.get(index).copied().unwrap_or(default);
        let byte = |index: usize| value(index, 0) as u8;
        let bitmap = || Bitmap::read(file).map_err(|error| error.to_string());
        match command {
            NexCommand::Open => return Err("a NEX file is open already".into()),
            NexCommand::Core => self.nex.core = [0, 1, 2].map(byte),
            NexCommand::Config => {
                (self.nex.border, self.nex.file_handle) = (byte(0) & 7, value(1, 0) as u16);
                (self.nex.keeps_registers, self.nex.needs_expansion) = (byte(2), byte(3));
            }
            NexCommand::Config3 => {
                self.need_version_3()?;
                (self.nex.has_checksum, self.nex.keeps_expansion_bus) =
                    (value(0, 1) != 0, value(1, 0) != 0);
                self.nex.arguments = [2, 3].map(|index| value(index, 0) as u16);
            }
            NexCommand::Bar => {
                let ([shown, colour, start_delay, bank_delay], y) =
                    ([0, 1, 2, 3].map(byte), value(4, DEFAULT_BAR_Y) as u8);
                self.nex.bar = Bar {
                    shown,
                    colour,
                    start_delay,
                    bank_delay,
                    y,
                };
            }
            NexCommand::NoPalette => self.choose_palette(None)?,
            NexCommand::DefaultPalette => self.choose_palette(Some(nex::default_palette()))?,
            NexCommand::MemoryPalette => self.choose_palette(Some(stretch(
                memory,
                value(0, 0),
                value(1, 0),
                nex::PALETTE_BYTES,
            )?))?,
            NexCommand::BitmapPalette => self.choose_palette(Some(bitmap()?.palette()))?,
            NexCommand::Layer2 => {
                self.memory_screen(Mode::Layer2, 3 * BANK_BYTES, values, memory)?
            }
            NexCommand::LoRes => self.memory_screen(Mode::LoRes, 2 * HALF_BYTES, values, memory)?,
            NexCommand::Layer2Wide => self.memory_screen(
                Mode::Layer2Wide { palette_offset: 0 },
                5 * BANK_BYTES,
                values,
                memory,
            )?,
            NexCommand::Layer2Fine => self.memory_screen(
                Mode::Layer2Fine { palette_offset: 0 },
                5 * BANK_BYTES,
                values,
                memory,
            )?,
            NexCommand::BitmapScreen => {
                let bitmap = bitmap()?;
                let screen = bitmap.screen(value(1, 0).max(0) as u8);
                let (mode, pixels) = screen.map_err(|error| error.to_string())?;
                self.set_screen(mode, pixels, (value(0, 1) != 0).then(|| bitmap.palette()))?;
            }
            NexCommand::Ula => {
                self.set_screen(Mode::Ula, stretch(memory, ULA_PAGE, 0, ULA_BYTES)?, None)?
            }
            NexCommand::HiColour => self.set_screen(Mode::HiColour, halves(memory)?, None)?,
            NexCommand::HiRes => {
                self.set_screen(Mode::HiRes { ink: byte(0) }, halves(memory)?, None)?
            }
            NexCommand::Tiles => {
                self.set_screen(Mode::Tiles([0, 1, 2, 3].map(byte)), Vec::new(), None)?;
                if value(4, 1) != 0 {
                    self.store_bank(5, memory)?;
                }
            }
            NexCommand::Copper => {
                self.need_version_3()?;
                self.precede_banks("copper code")?;
                self.nex.copper = Some(stretch(
                    memory,
                    value(0, 0),
                    value(1, 0),
                    nex::COPPER_BYTES,
                )?);
            }
            NexCommand::Bank => self.store_bank(value(0, 0), memory)?,
            NexCommand::Auto => self.store_used_banks(values, memory)?,
            NexCommand::Close => self.nex.appendix.extend(file),
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<Vec<u8>, String> {
        if self.nex.needs_expansion == 0 && self.uses_expansion() {
            let first = nex::UNEXPANDED_BANKS;
            return Err(format!(
                "banks from {first} on need 2 MB; say so with `savenex cfg 0, 0, 0, 1`"
            ));
        }
        Ok(self.nex.to_bytes())
    }

    /// A file of every bank that is not empty.
    pub fn whole(memory: &[u8], start: u16, entry_bank: i32) -> Result<Vec<u8>, String> {
        let mut open = Self::new(&[start.into(), DEFAULT_STACK, entry_bank], None)?;
        open.store_used_banks(&[], memory)?;
        open.nex.needs_expansion = open.uses_expansion().into();
        open.finish()
    }

    fn uses_expansion(&self) -> bool {
        self.nex
            .banks
            .iter()
            .any(|&(bank, _)| bank >= nex::UNEXPANDED_BANKS)
    }

    fn need_version_3(&mut self) -> Result<(), String> {
        if self.is_held_to_version_2 {
            return Err("this needs version 1.3, but `savenex open` asked for 1.2".into());
        }
        self.nex.is_version_3 = true;
        Ok(())
    }

    fn precede_banks(&self, what: &str) -> Result<(), String> {
        match self.banks_done {
            0 => Ok(()),
            _ => Err(format!("the {what} has to come before the banks")),
        }
    }

    fn choose_palette(&mut self, palette: Option<Vec<u8>>) -> Result<(), String> {
        self.precede_banks("palette")?;
        if self.has_chosen_palette || self.nex.screen.is_some() {
            return Err("there can be one palette, and it has to come before the screen".into());
        }
        (self.nex.palette, self.has_chosen_palette) = (palette, true);
        Ok(())
    }

    /// A palette that was chosen earlier wins over the screen's own.
    fn set_screen(
        &mut self,
        mode: Mode,
        pixels: Vec<u8>,
        palette: Option<Vec<u8>>,
    ) -> Result<(), String> {
        self.precede_banks("screen")?;
        if mode.needs_version_3() {
            self.need_version_3()?;
        }
        if !self.has_chosen_palette {
            self.nex.palette = palette;
        }
        match self.nex.screen.replace((mode, pixels)) {
            None => Ok(()),
            Some(_) => Err("this NEX file has a screen already".into()),
        }
    }

    fn memory_screen(
        &mut self,
        mode: Mode,
        length: usize,
        values: &[i32],
        memory: &[u8],
    ) -> Result<(), String> {
        let pixels = match *values {
            [page, offset, ..] if page >= 0 => stretch(memory, page, offset, length)?,
            _ if mode == Mode::LoRes => halves(memory)?,
            _ => stretch(memory, LAYER_2_PAGE, 0, length)?,
        };
        let palette = match *values {
            [_, _, page, offset] if page >= 0 => {
                Some(stretch(memory, page, offset, nex::PALETTE_BYTES)?)
            }
            _ => None,
        };
        self.set_screen(mode, pixels, palette)
    }

    fn store_bank(&mut self, bank: i32, memory: &[u8]) -> Result<(), String> {
        let turn = turn_of(bank)?;
        if turn < self.banks_done {
            return Err(format!(
                "it is too late for bank {bank}: the order is 5, 2, 0, 1, 3, 4, 6, 7, 8…"
            ));
        }
        self.banks_done = turn + 1;
        self.nex
            .banks
            .push((bank as u8, stretch(memory, 2 * bank, 0, BANK_BYTES)?));
        Ok(())
    }

    fn store_used_banks(&mut self, bounds: &[i32], memory: &[u8]) -> Result<(), String> {
        let first = bounds
            .first()
            .map_or(Ok(self.banks_done), |&bank| turn_of(bank))?;
        let last = turn_of(bounds.get(1).copied().unwrap_or(i32::from(nex::BANKS) - 1))?;
        if first > last {
            return Err(
                "there are no banks left between those two, in the order 5, 2, 0, 1, 3, 4, 6…"
                    .into(),
            );
        }
        for bank in nex::bank_order().take(last + 1).skip(first) {
            self.store_bank(bank.into(), memory)?;
            self.nex
                .banks
                .pop_if(|(_, bytes)| bytes.iter().all(|&byte| byte == 0));
        }
        Ok(())
    }
}
