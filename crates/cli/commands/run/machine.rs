//! What the commands that run a Spectrum share: choosing the model and its ROMs, and getting a
//! file into it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use zxkit_spectrum::{Error, Model, Rom, Spectrum};
use zxkit_zx_model::memory::{ADDRESS_SPACE, RAM_START};
use zxkit_zx_model::{Page, rom};
use zxkit_zx_tape::{BankedSnapshot, Block, Contents, JoystickInterface, Tape};

use super::has_extension;
use super::roms::{self, ADVICE, Roms};
use crate::commands::tape;
use crate::files;

/// Code that comes nearer than this to BASIC's stack has the stack moved below it.
const STACK_ROOM: usize = 128;
/// One side of a C60 cassette.
const LONGEST_TRIAL_SECONDS: u32 = 1800;

/// Reads the value of `--machine`, for every command that has it.
pub fn model_parser() -> impl TypedValueParser<Value = Model> {
    let value = |model: Model| PossibleValue::new(model.name()).alias(model.title());
    PossibleValuesParser::new(Model::ALL.map(value)).try_map(|name| name.parse::<Model>())
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "The machine")]
pub struct MachineArgs {
    /// The model [default: what the file or its debug information asks for, or else 48]
    #[arg(long, value_name = "MODEL", value_parser = model_parser(), ignore_case = true)]
    pub machine: Option<Model>,
    /// The model for a file that names none, when --machine is not given.
    #[arg(skip)]
    pub default_model: Option<Model>,
    /// A ROM image; a 128K's may be in one file, or given in order [default: from where Fuse keeps them, or else none]
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,
    /// Use no ROM, which is enough for a plain loader and code that never calls the ROM
    #[arg(long, conflicts_with = "rom")]
    pub no_rom: bool,
    /// Plug in a Kempston joystick
    #[arg(long)]
    pub kempston: bool,
    /// Draw the picture, and so contend memory, one T-state later, as some machines do
    #[arg(long)]
    pub late_timings: bool,
    /// Load and save ROM-speed blocks by their pulses, not at once
    #[arg(long, conflicts_with = "no_rom")]
    pub real_tape: bool,
    /// Insert the tape, but leave LOAD to be typed
    #[arg(long, conflicts_with = "no_rom")]
    pub no_load: bool,
    /// Use a tape even if a block that it loads has a bad checksum
    #[arg(long)]
    pub ignore_checksums: bool,
    /// Another tape for the program to load when it asks, such as a saved game
    #[arg(long, value_name = "FILE")]
    pub next_tape: Option<PathBuf>,
}

/// What to put into the machine.
pub enum Program {
    Tape(Tape),
    Snapshot(BankedSnapshot),
    /// Raw code with its address, as if BASIC had just called it.
    Code(u16, Vec<u8>),
}

impl Program {
    pub fn read(path: &Path, args: &MachineArgs) -> Result<Self> {
        let (name, bytes) = (path.display(), files::read(path)?);
        let contents = tape::parse(path, &bytes).map_err(|error| match () {
            () if has_extension(path, "com") => {
                anyhow!("{name}: a CP/M program needs `zxkit run --cpm`")
            }
            () if has_extension(path, "bin") => {
                anyhow!("{name}: raw code needs `zxkit run --org ADDRESS`")
            }
            () => error,
        })?;
        let (fault, program) = match contents {
            Contents::Snapshot(snapshot) => return Ok(Self::Snapshot(snapshot)),
            Contents::Tape(tape) => (tape.faults().into_iter().next(), Self::Tape(tape)),
        };
        if let Some(fault) = fault.filter(|_| !args.ignore_checksums) {
            ensure!(
                program.loads_before(&fault, args),
                "{name}: {fault}\nto try it all the same, add --ignore-checksums"
            );
            note!("warning: {name}: {fault}, but the program loads without that block");
        }
        Ok(program)
    }

    /// Whether a trial finishes loading before the tape gets to the block that has a fault.
    fn loads_before(&self, fault: &zxkit_zx_tape::Error, args: &MachineArgs) -> bool {
        let (&zxkit_zx_tape::Error::Block { number, .. }, Ok(mut trial)) =
            (fault, args.switch_on("", self, Load::Automatically))
        else {
            return false;
        };
        let second = trial.model().timing().second;
        let is_before = |trial: &Spectrum| trial.tape_position().is_some_and(|at| at + 1 < number);
        for _ in 0..LONGEST_TRIAL_SECONDS {
            if trial.run_for(second).is_err() || !is_before(&trial) {
                return false;
            }
            if !trial.is_loading() {
                return true;
            }
        }
        false
    }

    pub fn read_raw(path: &Path, origin: u16) -> Result<Self> {
        let (name, code) = (path.display(), files::read(path)?);
        ensure!(!code.is_empty(), "{name}: the file is empty");
        ensure!(
            origin >= RAM_START && usize::from(origin) + code.len() <= ADDRESS_SPACE,
            "{name}: {} bytes at {origin:#06X} do not fit in RAM, which is 0x4000 to 0xFFFF",
            code.len()
        );
        Ok(Self::Code(origin, code))
    }

    fn model(&self) -> Option<Model> {
        match self {
            Self::Tape(tape) => tape.model(),
            Self::Snapshot(snapshot) => Some(snapshot.model),
            Self::Code(..) => None,
        }
    }
}

fn calling(code: &[u8], origin: u16, model: Model) -> BankedSnapshot {
    let mut snapshot = BankedSnapshot::booted(model);
    let stack = snapshot.registers.sp;
    if origin <= stack + 4 && usize::from(origin) + code.len() + STACK_ROOM > stack.into() {
        snapshot.set_stack(origin);
    }
    snapshot.load(origin, code);
    snapshot.registers.pc = origin;
    snapshot
}

/// How a tape is started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Automatically,
    AsCode,
    ByHand,
}

impl Load {
    /// Keys that begin with a `LOAD` line choose the command that is typed anyway. How it has to
    /// be typed depends on the ROM, so it cannot be left to the keys themselves.
    pub fn take_from_keys<'a>(keys: &'a str, args: &MachineArgs) -> (Self, &'a str) {
        if args.no_load {
            return (Self::ByHand, keys);
        }
        let splits = ["\n", "\\n", "{enter}"]
            .into_iter()
            .filter_map(|enter| keys.split_once(enter));
        let (line, rest) = splits
            .min_by_key(|(line, _)| line.len())
            .unwrap_or((keys, ""));
        match line.to_lowercase().replace([' ', '\r'], "").as_str() {
            "load\"\"" => (Self::Automatically, rest),
            "load\"\"code" => (Self::AsCode, rest),
            _ => (Self::Automatically, keys),
        }
    }
}

impl MachineArgs {
    /// For a program known to need no ROM: looks for none, unless the options depend on one.
    pub fn prefer_no_rom(&mut self) {
        self.no_rom |= self.rom.is_empty() && !self.real_tape && !self.no_load;
    }

    /// The model that a program runs on.
    pub fn model_for(&self, program: &Program) -> Model {
        let model = self.machine.or(program.model()).or(self.default_model);
        model.unwrap_or_default()
    }

    /// A machine with the program in it, or about to load it.
    pub fn switch_on(&self, name: &str, program: &Program, load: Load) -> Result<Spectrum> {
        let model = self.model_for(program);
        let roms = self.roms(model)?;
        let next_tape = self.next_tape()?;
        let mut spectrum = Spectrum::with_model(model, roms.as_ref().map(|roms| &roms.rom));
        spectrum.set_instant_loading(!self.real_tape);
        let started = match program {
            Program::Tape(tape) => {
                let join =
                    |next: &Tape| [tape.blocks(), &[Block::Pause(0)], next.blocks()].concat();
                let both = next_tape.as_ref().map(join).map(Tape::new);
                let tape = both.as_ref().unwrap_or(tape);
                match load {
                    Load::Automatically => spectrum.load_tape(tape),
                    Load::AsCode => spectrum.load_tape_as_code(tape),
                    Load::ByHand => spectrum.insert_tape(tape),
                }
            }
            Program::Snapshot(snapshot) => spectrum.restore(snapshot),
            Program::Code(origin, code) => spectrum.restore(&calling(code, *origin, model)),
        };
        started.map_err(|error| match (&error, &roms) {
            (Error::NoBasic(_), Some(roms)) => anyhow!("{}: {error}", roms.name),
            _ => explain(name, error),
        })?;
        if let Some(tape) = next_tape.filter(|_| !matches!(program, Program::Tape(_))) {
            spectrum.insert_tape(&tape).context("--next-tape")?;
        }
        if self.late_timings {
            spectrum.set_late_timings(true);
        }
        if self.kempston {
            spectrum.set_joystick_interface(Some(JoystickInterface::Kempston));
        }
        if let (Program::Snapshot(snapshot), Some(roms)) = (program, &roms)
            && !roms.rom.is_whole_set_for(model)
            && is_in_128_basic(snapshot)
        {
            let files = Rom::file_names(model).join(", ");
            note!(
                "warning: {name}: it runs in 128 BASIC, and {} has only 48 BASIC\n\
                 put {files} in ~/.spectrum-roms/",
                roms.name
            );
        }
        Ok(spectrum)
    }

    fn roms(&self, model: Model) -> Result<Option<Roms>> {
        let roms = match self.no_rom {
            true => None,
            false => roms::read(model, &self.rom)?,
        };
        match roms {
            None if self.real_tape => bail!("--real-tape needs a Spectrum ROM\n{ADVICE}"),
            None if self.no_load => bail!("--no-load needs a Spectrum ROM\n{ADVICE}"),
            roms => Ok(roms),
        }
    }

    /// Its checksums are left for the program to judge.
    fn next_tape(&self) -> Result<Option<Tape>> {
        let read = |path: &Path| match tape::read(path)? {
            Contents::Tape(tape) => Ok(tape),
            Contents::Snapshot(_) => bail!(
                "{}: --next-tape takes a tape, not a snapshot",
                path.display()
            ),
        };
        self.next_tape.as_deref().map(read).transpose()
    }
}

/// Whether the CPU is in a ROM other than 48 BASIC.
fn is_in_128_basic(snapshot: &BankedSnapshot) -> bool {
    let page = snapshot.paging.page_at(snapshot.registers.pc);
    matches!(page, Page::Rom(number) if number + 1 < snapshot.model.roms())
}

/// Names the file, and says how to get a ROM if that is what is lacking.
pub fn explain(name: &str, error: Error) -> anyhow::Error {
    match error {
        Error::NeedsRom(_) => anyhow!("{name}: {error}\n{ADVICE}"),
        _ => anyhow!("{name}: {error}"),
    }
}

/// Says what the program wanted that the machine lacks, if anything: a ROM, or paging.
pub fn warn_of_missing_hardware(name: &str, spectrum: &Spectrum) {
    if let Some(address) = spectrum.missing_rom_read() {
        let part = if address >= rom::FONT {
            "ROM's font"
        } else {
            "ROM"
        };
        note!(
            "warning: {name}: the program read the {part} near {address:#06X}, but there is no ROM\n{ADVICE}"
        );
    }
    if spectrum.has_missed_paging() {
        note!(
            "hint: {name}: the program wrote to the 128K's paging port, 0x7FFD, on a 48K; try --machine 128"
        );
    }
}
