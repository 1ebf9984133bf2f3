//! Makes a tape that starts by itself: packs a program, and assembles the loader to suit it.

use zxkit_spectrum::{Spectrum, TSTATES_PER_SECOND};
use zxkit_z80_asm::{Image, Layout};
use zxkit_zx_tape::autostart::{self, LOADER_START, SCREEN_BYTES};
use zxkit_zx_tape::{Block, InPlace, Snapshot, Tape, Timing, pack, pack_in_place};

use crate::{BuildError, Sources};

/// The lowest address that a self-starting program may use. Its loader lies below.
pub const LOWEST_ORIGIN: u16 = 0x5E00;

const LOADER_SOURCE: &str = "lib/loader/loader.asm";
const SCREEN_ADDRESS: u16 = 0x4000;
const WHITE: u8 = 7;

/// Where the loader's first stage runs, above the picture that it unpacks.
const STAGE: Perch = Perch {
    start: 0xC200,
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
const ROM_LD_BYTES: u16 = 0x0556;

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

/// A program to put on a tape.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// The name in the tape's headers; ten characters are kept.
    pub name: &'a str,
    /// Where its bytes go: [`LOWEST_ORIGIN`] or above. It starts with the stack just below.
    pub origin: u16,
    /// The program.
    pub bytes: &'a [u8],
    /// Where it starts.
    pub entry: u16,
    /// A picture of 6,912 bytes to show while it loads.
    pub screen: Option<&'a [u8]>,
    /// Whether it starts with interrupts on, as it would from BASIC.
    pub interrupts: bool,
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

impl Program<'_> {
    fn picture(&self) -> Result<Option<&[u8; SCREEN_BYTES]>, BuildError> {
        let sized = |screen| {
            <&_>::try_from(screen).map_err(|_| BuildError::ScreenSize(<[u8]>::len(screen)))
        };
        self.screen.map(sized).transpose()
    }

    fn border(&self) -> u8 {
        let picture = self.picture().ok().flatten();
        picture.map_or(WHITE, autostart::edge_colour)
    }

    /// The machine as the loader would leave it.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::booted();
        snapshot.load(SCREEN_ADDRESS, self.screen.unwrap_or_default());
        snapshot.load(self.origin, self.bytes);
        snapshot.set_stack(self.origin);
        snapshot.border = self.border();
        snapshot.registers.pc = self.entry;
        (snapshot.registers.iff1, snapshot.registers.iff2) = (self.interrupts, self.interrupts);
        snapshot
    }
}

/// A program and its picture, compressed.
#[derive(Clone, Debug)]
pub struct Packed {
    picture: Vec<u8>,
    picture_is_packed: bool,
    /// How long the loader takes to check, unpack and draw the picture, while the tape runs on.
    picture_ms: u16,
    block: InPlace,
}

impl Packed {
    pub fn new(sources: &Sources, program: &Program<'_>) -> Result<Self, BuildError> {
        let first = usize::from(program.origin);
        let last = first + (program.bytes.len().checked_sub(1)).ok_or(BuildError::Empty)?;
        if program.origin < LOWEST_ORIGIN || last > 0xFFFF {
            return Err(BuildError::OutOfReach { first, last });
        }
        let mut packed = Self {
            picture: Vec::new(),
            picture_is_packed: false,
            picture_ms: 0,
            block: pack_in_place(program.bytes)?,
        };
        if let Some(columns) = program.picture()?.map(autostart::by_columns) {
            (packed.picture, packed.picture_is_packed) = (pack(&columns)?, true);
            packed.picture_ms = packed.time_picture(sources, program)?;
            if packed.picture_ms > SLOWEST_PICTURE_MS || packed.picture.len() >= columns.len() {
                (packed.picture, packed.picture_is_packed) = (columns, false);
                packed.picture_ms = packed.time_picture(sources, program)?;
            }
        }
        Ok(packed)
    }

    pub fn sizes(&self) -> [usize; 2] {
        [self.picture.len(), self.block.bytes.len()]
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
        for (part, busy_ms) in [(&self.picture, self.picture_ms), (&self.block.bytes, 0)] {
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
        Ok(Tape::new(blocks))
    }

    /// Runs the loader on a machine that loads blocks at once, from one block to the next.
    fn time_picture(&self, sources: &Sources, program: &Program<'_>) -> Result<u16, BuildError> {
        let tape = self.tape(sources, program, Speed::Rom)?;
        let mut spectrum = Spectrum::without_rom();
        let measured = spectrum.load_tape(&tape).and_then(|()| {
            spectrum.run_until(LOADER_START, LOADER_LIMIT)?;
            spectrum.run_until(ROM_LD_BYTES, LOADER_LIMIT)?;
            spectrum.run_until(ROM_LD_BYTES, LOADER_LIMIT)
        });
        let tstates = measured.map_err(|error| BuildError::Boot(error.to_string()))?;
        Ok((tstates * 10 / TSTATES_PER_SECOND + 1) as u16 * 100)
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
        let defines: [(&str, usize); 21] = [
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
            memory: LOADER_START.into()..0x10000,
            roots: Vec::new(),
            ..Layout::default()
        };
        sources.file(LOADER_SOURCE)?;
        let path = [Sources::shown(LOADER_SOURCE)];
        let files = sources.for_assembler();
        Ok(zxkit_z80_asm::build(&path, &files, &options, &layout)?)
    }
}
