//! Makes a tape that starts by itself: packs a program, and assembles the loader to suit it.

mod program;

use zxkit_spectrum::{Spectrum, TSTATES_PER_SECOND};
use zxkit_z80_asm::{Image, Layout};
use zxkit_zx_model::memory::ADDRESS_SPACE;
use zxkit_zx_model::{Model, rom};
use zxkit_zx_tape::autostart::{self, LOADER_START};
use zxkit_zx_tape::{Block, InPlace, Tape, Timing, pack, pack_in_place};

use crate::{BuildError, Sources, workers};
pub use program::{BankBytes, Program};

/// The lowest address that a self-starting program may use. Its loader lies below.
pub const LOWEST_ORIGIN: u16 = 0x5E00;

const LOADER_SOURCE: &str = "lib/loader/loader.asm";
/// The loader includes this table, which is made for each tape.
const BANK_TABLE: &str = "lib/loader/banks.bin";

/// Where the loader's first stage runs, above the picture that it unpacks.
const STAGE: Perch = Perch {
    start: 0xC200,
    room: 0x200,
};
/// Where the code that loads banks runs: above the picture, and below what is paged.
const BANKING: Perch = Perch {
    start: 0xBE00,
    room: 0x200,
};
/// The turbo routine runs at the top of memory, which no model contends.
const TURBO: Perch = Perch {
    start: 0xFF80,
    room: 0x80,
};
/// Each pulse is a whole number of samples at 44,100 a second, so that a WAV has clean edges.
const TURBO_TIMING: Timing = Timing {
    pilot: 1190,
    pilot_count: 2401,
    sync: [238, 238],
    zero: 238,
    one: 476,
};
/// On a turbo tape, time for BASIC to deal with a block; the next pilot tone gives it more.
const SHORT_PAUSE_MS: u16 = 250;
/// After a block, a TAP gives 1 s of silence and 2 s of pilot tone, of which the ROM must hear
/// 1.35 s. A picture that would leave too little of that in hand goes unpacked.
const SLOWEST_PICTURE_MS: u16 = 1400;
/// With blocks that load at once, only checking and unpacking take time.
pub const LOADER_LIMIT: u64 = 30 * TSTATES_PER_SECOND;
/// More than it takes to check a byte of a bank and copy it, on any model. For a whole bank that
/// is 1.2 s, which a TAP allows.
const BANK_TSTATES_A_BYTE: u64 = 250;

/// Memory that some of the loader's code borrows from the program.
struct Perch {
    start: usize,
    room: usize,
}

impl Perch {
    /// It moves down if it holds the entry, so that reaching that address means what it seems to.
    fn avoiding(&self, entry: u16) -> usize {
        let holds_entry = (self.start..self.start + self.room).contains(&entry.into());
        self.start - if holds_entry { self.room } else { 0 }
    }
}

/// How fast a self-starting tape's program loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    /// By the ROM's routine; this suits TAP.
    Rom,
    /// About 3.6 times as fast, by a routine of our own; this needs TZX or WAV.
    Turbo,
}

/// A tape that loads and starts `program` after `LOAD ""` or `LOAD "" CODE`. The loader's source
/// comes from `sources`.
pub fn self_starting(
    sources: &Sources,
    program: &Program<'_>,
    speed: Speed,
) -> Result<Tape, BuildError> {
    Packed::new(sources, program)?.tape(sources, program, speed)
}

/// A program and its picture as they go on tape.
#[derive(Clone, Debug)]
pub struct Packed {
    picture: Vec<u8>,
    picture_is_packed: bool,
    /// How long the loader takes to check, unpack and draw the picture, while the tape runs on.
    picture_ms: u16,
    block: InPlace,
    /// One for each of the program's.
    banks: Vec<InPlace>,
}

/// Packs the first `count` bytes in place, and leaves the rest as they are.
fn pack_start(bytes: &[u8], count: usize) -> Result<InPlace, BuildError> {
    let mut block = match count {
        0 => InPlace {
            bytes: Vec::new(),
            is_packed: false,
        },
        _ => pack_in_place(&bytes[..count])?,
    };
    block.bytes.extend(&bytes[count..]);
    Ok(block)
}

impl Packed {
    /// Compresses whatever gains by it.
    pub fn new(sources: &Sources, program: &Program<'_>) -> Result<Self, BuildError> {
        Self::with(sources, program, true)
    }

    /// Leaves every byte as it is.
    pub fn plain(sources: &Sources, program: &Program<'_>) -> Result<Self, BuildError> {
        Self::with(sources, program, false)
    }

    fn with(sources: &Sources, program: &Program<'_>, compress: bool) -> Result<Self, BuildError> {
        program.check()?;
        let banks = program.banks.iter().flatten();
        let parts = banks.map(|bank| (bank.origin, bank.bytes));
        let parts = Vec::from_iter(parts.chain([(program.origin, program.bytes)]));
        let pack_part = |(): &mut (), index: usize| {
            let (origin, bytes) = parts[index];
            // The unpacker may read the byte after its input. After a full bank that is in the
            // ROM, which an emulator with none would warn of. So the last byte stays as it is.
            let is_full =
                program.banks.is_some() && usize::from(origin) + bytes.len() == ADDRESS_SPACE;
            let packable = if compress {
                bytes.len() - usize::from(is_full)
            } else {
                0
            };
            Some(pack_start(bytes, packable))
        };
        let blocks = workers::share(parts.len(), 0, pack_part).into_iter();
        let mut banks = blocks.collect::<Result<Vec<_>, _>>()?;
        let mut packed = Self {
            picture: Vec::new(),
            picture_is_packed: false,
            picture_ms: 0,
            block: banks.pop().expect("the program is the last part"),
            banks: Vec::new(),
        };
        if let Some(columns) = program.picture()?.map(autostart::by_columns) {
            if compress {
                (packed.picture, packed.picture_is_packed) = (pack(&columns)?, true);
                packed.picture_ms = packed.time_picture(sources, program)?;
            }
            let gains = compress && packed.picture.len() < columns.len();
            if packed.picture_ms > SLOWEST_PICTURE_MS || !gains {
                (packed.picture, packed.picture_is_packed) = (columns, false);
                packed.picture_ms = packed.time_picture(sources, program)?;
            }
        }
        Ok(Self { banks, ..packed })
    }

    /// The bytes on tape of the picture, and of the program with its banks.
    pub fn sizes(&self) -> [usize; 2] {
        let blocks = self.banks.iter().chain([&self.block]);
        [self.picture.len(), blocks.map(|it| it.bytes.len()).sum()]
    }

    pub fn tape(
        &self,
        sources: &Sources,
        program: &Program<'_>,
        speed: Speed,
    ) -> Result<Tape, BuildError> {
        let loader = self.loader(sources, program, speed)?;
        let mut blocks = autostart::bootstrap(program.name, &loader.binary());
        for block in &mut blocks {
            if let (Block::Standard { pause_ms, .. }, Speed::Turbo) = (block, speed) {
                *pause_ms = SHORT_PAUSE_MS;
            }
        }
        let banks = self.banks.iter().map(|InPlace { bytes, .. }| {
            let busy = bytes.len() as u64 * BANK_TSTATES_A_BYTE;
            (bytes, (busy * 1000 / TSTATES_PER_SECOND) as u16)
        });
        let parts = [(&self.picture, self.picture_ms)].into_iter().chain(banks);
        for (part, busy_ms) in parts.chain([(&self.block.bytes, 0)]) {
            match (Block::standard(Block::DATA_FLAG, part), speed) {
                _ if part.is_empty() => {}
                (Block::Standard { data, .. }, Speed::Turbo) => blocks.push(Block::Turbo {
                    timing: TURBO_TIMING,
                    data: data.into(),
                    pause_ms: busy_ms.max(SHORT_PAUSE_MS),
                }),
                (block, _) => blocks.push(block),
            }
        }
        if program.banks.is_some() {
            blocks.insert(0, autostart::hardware(Model::Spectrum128));
        }
        Ok(Tape::new(blocks))
    }

    /// Runs the loader on a machine that loads blocks at once, from one block to the next.
    fn time_picture(&self, sources: &Sources, program: &Program<'_>) -> Result<u16, BuildError> {
        let flat = Program {
            banks: None,
            ..program.clone()
        };
        let tape = self.tape(sources, &flat, Speed::Rom)?;
        let mut spectrum = Spectrum::without_rom();
        let measured = spectrum.load_tape(&tape).and_then(|()| {
            spectrum.run_until(LOADER_START, LOADER_LIMIT)?;
            spectrum.run_until(rom::LD_BYTES, LOADER_LIMIT)?;
            spectrum.run_until(rom::LD_BYTES, LOADER_LIMIT)
        });
        let tstates = measured.map_err(|error| BuildError::Boot(error.to_string()))?;
        Ok((tstates * 10 / TSTATES_PER_SECOND + 1) as u16 * 100)
    }

    /// As `banks.inc` lays it out.
    fn bank_table(&self, program: &Program<'_>) -> Vec<u8> {
        let mut table = Vec::new();
        for (bank, block) in program.banks.iter().flatten().zip(&self.banks) {
            let place = bank.origin + (bank.bytes.len() - block.bytes.len()) as u16;
            let origin = if block.is_packed { bank.origin } else { 0 };
            let words = [
                block.bytes.len() as u16,
                autostart::crc(&block.bytes),
                place,
                origin,
            ];
            table.push(
                Model::Spectrum128
                    .basic_paging()
                    .with_top_bank(bank.bank)
                    .main,
            );
            table.extend(words.map(u16::to_le_bytes).as_flattened());
        }
        table
    }

    fn loader(
        &self,
        sources: &Sources,
        program: &Program<'_>,
        speed: Speed,
    ) -> Result<Image, BuildError> {
        let bytes = self.block.bytes.len();
        let place = usize::from(program.origin) + program.bytes.len() - bytes;
        let turbo_start = TURBO.avoiding(program.entry);
        let load = match speed {
            Speed::Rom => place,
            // It must stay clear of the turbo routine, and its parity byte is stored after it.
            Speed::Turbo => {
                let room = turbo_start - 1 - usize::from(LOWEST_ORIGIN);
                let spare = room.checked_sub(bytes);
                let spare = spare.ok_or(BuildError::TooBigForTurbo { bytes, room })?;
                place.min(usize::from(LOWEST_ORIGIN) + spare)
            }
        };
        let defines: [(&str, usize); 25] = [
            ("LOADER_START", LOADER_START.into()),
            ("LOWEST_ORIGIN", LOWEST_ORIGIN.into()),
            ("STAGE_START", STAGE.avoiding(program.entry)),
            ("BORDER", program.border().into()),
            ("PICTURE_BYTES", self.picture.len()),
            ("PICTURE_CRC", autostart::crc(&self.picture).into()),
            ("PICTURE_PACKED", self.picture_is_packed.into()),
            ("BLOCK_BYTES", bytes),
            ("BLOCK_CRC", autostart::crc(&self.block.bytes).into()),
            ("BLOCK_LOAD", load),
            ("BLOCK_PLACE", place),
            ("BLOCK_PACKED", self.block.is_packed.into()),
            ("PROGRAM_ORIGIN", program.origin.into()),
            ("PROGRAM_ENTRY", program.entry.into()),
            ("PROGRAM_INTERRUPTS", program.interrupts.into()),
            ("BANKS", program.banks.is_some().into()),
            ("BANKS_START", BANKING.avoiding(program.entry)),
            ("BANKS_ROOM", BANKING.room),
            ("PROGRAM_BANK", program.entry_bank.into()),
            ("TURBO", (speed == Speed::Turbo).into()),
            ("TURBO_START", turbo_start),
            ("TURBO_ROOM", TURBO.room),
            ("TURBO_PILOT", TURBO_TIMING.pilot.into()),
            ("TURBO_ZERO", TURBO_TIMING.zero.into()),
            ("TURBO_ONE", TURBO_TIMING.one.into()),
        ];
        let mut options = Sources::options();
        options.defines = (defines.map(|(name, value)| (name.into(), value.to_string()))).into();
        let layout = Layout {
            memory: LOADER_START.into()..ADDRESS_SPACE as u32,
            roots: Vec::new(),
            ..Layout::default()
        };
        sources.file(LOADER_SOURCE)?;
        let path = [Sources::shown(LOADER_SOURCE)];
        let mut files = sources.for_assembler();
        files.insert(Sources::shown(BANK_TABLE), self.bank_table(program));
        Ok(zxkit_z80_asm::build(&path, &files, &options, &layout)?)
    }
}
