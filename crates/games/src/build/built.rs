//! A game that has been linked, and every form it can be written in.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::{Diagnostics, Image};
use zxkit_zx_build::{BankBytes, LOADER_LIMIT, LOWEST_ORIGIN, Packed, Program, Speed};
use zxkit_zx_model::memory::PAGED_START;
use zxkit_zx_model::{Bank, Model};
use zxkit_zx_tape::{BankedSnapshot, Snapshot, Tape, Z80Version};
use zxkit_zx_workbench::coverage::{Covered, Recorder};

use super::{BuildError, ENTRY, Edition, Game, Sources};

const UNCONTENDED_START: u32 = 0x8000;

/// The bytes that a game leaves unused, from [`LOWEST_ORIGIN`] up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreeMemory {
    /// Below 0x8000.
    pub contended: u32,
    /// From 0x8000.
    pub uncontended: u32,
}

/// A linked game.
pub struct Built {
    game: Game,
    edition: Edition,
    sources: Sources,
    image: Image,
    stored: Range<usize>,
    entry: u16,
    symbols: BTreeMap<String, u16>,
    packed: OnceLock<Result<Packed, BuildError>>,
    tape: OnceLock<Result<Tape, BuildError>>,
    recorder: OnceLock<Option<Arc<Recorder>>>,
}

impl Built {
    pub(super) fn new(
        sources: Sources,
        game: Game,
        edition: Edition,
        image: Image,
    ) -> Result<Self, BuildError> {
        let symbols = image.symbols().into_iter();
        let symbols: BTreeMap<_, _> = symbols.map(|s| (s.name, s.value as u16)).collect();
        let ranges = image.stored_ranges();
        let (first, last) = ranges.first().zip(ranges.last()).ok_or(BuildError::Empty)?;
        Ok(Self {
            game,
            edition,
            sources,
            stored: first.start as usize..last.end as usize,
            entry: *symbols.get(ENTRY).ok_or(BuildError::NoMain(game.name()))?,
            image,
            symbols,
            packed: OnceLock::new(),
            tape: OnceLock::new(),
            recorder: OnceLock::new(),
        })
    }

    /// Which game it is.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Which edition it is.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// The name of its files, such as `reversi-128`.
    pub fn name(&self) -> String {
        format!("{}{}", self.game, self.edition.suffix())
    }

    /// What it was built from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// All that the linker knows of it: sections, lines and symbols.
    pub fn linked(&self) -> &Image {
        &self.image
    }

    /// What the assembler and linker had to say.
    pub fn warnings(&self) -> &Diagnostics {
        self.image.warnings()
    }

    /// The value of a label or constant, in 16 bits.
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// Every label and constant.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, u16)> {
        self.symbols
            .iter()
            .map(|(name, &value)| (name.as_str(), value))
    }

    /// The address of [`Self::image`].
    pub fn origin(&self) -> u16 {
        self.stored.start as u16
    }

    /// Memory from the first stored byte to the last.
    pub fn image(&self) -> &[u8] {
        &self.image.memory()[self.stored.clone()]
    }

    /// The loading screen, if the game has one.
    pub fn loading_screen(&self) -> Option<&[u8]> {
        let path = format!("{}/data/loading.scr", self.game);
        self.sources.file(&path).ok()
    }

    /// What is left for the game to grow into, outside the banks.
    pub fn free_memory(&self) -> FreeMemory {
        let ranges = self.image.free_ranges();
        let within = |start: u32, end: u32| {
            let overlap =
                |free: &Range<u32>| free.end.min(end).saturating_sub(free.start.max(start));
            ranges.iter().map(overlap).sum()
        };
        FreeMemory {
            contended: within(LOWEST_ORIGIN.into(), UNCONTENDED_START),
            uncontended: within(UNCONTENDED_START, 0x10000),
        }
    }

    /// The bytes that the loading screen and the image take on tape.
    pub fn packed_sizes(&self) -> Result<[usize; 2], BuildError> {
        self.packed().map(Packed::sizes)
    }

    /// The 48K edition's machine at `main`, made without loading anything.
    pub fn snapshot(&self) -> Snapshot {
        self.program().snapshot()
    }

    /// The same for either edition, on a model that it runs on.
    pub fn machine(&self, model: Model) -> BankedSnapshot {
        self.program().machine(model)
    }

    /// The tape that loads at the ROM's speed.
    pub fn tape(&self) -> Result<&Tape, BuildError> {
        let tape = self.tape.get_or_init(|| self.tape_at(Speed::Rom));
        tape.as_ref().map_err(BuildError::clone)
    }

    /// The tape with the turbo loader.
    pub fn turbo_tape(&self) -> Result<Tape, BuildError> {
        self.tape_at(Speed::Turbo)
    }

    /// The TAP file.
    pub fn tap(&self) -> Result<Vec<u8>, BuildError> {
        Ok(self.tape()?.to_tap()?)
    }

    /// The TZX file, with the turbo loader.
    pub fn tzx(&self) -> Result<Vec<u8>, BuildError> {
        Ok(self.turbo_tape()?.to_tzx())
    }

    /// The Z80 snapshot file.
    pub fn z80(&self) -> Result<Vec<u8>, BuildError> {
        Ok(self.machine(self.edition.model()).to_z80(Z80Version::V3)?)
    }

    /// The symbol file: lines of `name EQU 0x1234`.
    pub fn sym(&self) -> String {
        self.image.symbol_file()
    }

    /// The map file: where everything went, what was dropped and what is free.
    pub fn map(&self) -> String {
        self.image.map_file()
    }

    /// A machine with no ROM that has run the tape's own loader, and stopped at `main`.
    pub fn boot(&self) -> Result<Covered, BuildError> {
        self.boot_on(self.edition.model())
    }

    /// As [`Self::boot`], on any model that the edition runs on.
    pub fn boot_on(&self, model: Model) -> Result<Covered, BuildError> {
        let mut spectrum = Spectrum::with_model(model, None);
        let booted = spectrum.load_tape(self.tape()?);
        let booted = booted.and_then(|()| spectrum.run_until(self.entry, LOADER_LIMIT));
        booted.map_err(|error| BuildError::Boot(error.to_string()))?;
        Ok(Covered::new(spectrum, self.recorder()))
    }

    /// Notes the lines that run, if the environment asks for coverage.
    pub fn recorder(&self) -> Option<Arc<Recorder>> {
        let recorder = self
            .recorder
            .get_or_init(|| Recorder::from_environment(&self.image));
        recorder.clone()
    }

    fn program(&self) -> Program<'_> {
        let bank_bytes = |(bank, range): (Bank, Range<u32>)| {
            let bytes = self.image.bank(bank).unwrap_or_default();
            let offset = |address: u32| (address - u32::from(PAGED_START)) as usize;
            BankBytes {
                bank,
                origin: range.start as u16,
                bytes: &bytes[offset(range.start)..offset(range.end)],
            }
        };
        let banks = self.image.hidden_banks().into_iter().map(bank_bytes);
        Program {
            banks: self.image.has_banks().then(|| banks.collect()),
            name: self.game.name(),
            origin: self.origin(),
            bytes: self.image(),
            entry: self.entry,
            screen: self.loading_screen(),
            interrupts: false,
            ..Program::default()
        }
    }

    fn packed(&self) -> Result<&Packed, BuildError> {
        let packed = self
            .packed
            .get_or_init(|| Packed::new(&self.sources, &self.program()));
        packed.as_ref().map_err(BuildError::clone)
    }

    fn tape_at(&self, speed: Speed) -> Result<Tape, BuildError> {
        self.packed()?.tape(&self.sources, &self.program(), speed)
    }
}

impl fmt::Debug for Built {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Built").field(&self.name()).finish()
    }
}
