//! What `run` and `play` share: choosing the ROM, and getting a file into a machine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zxkit_spectrum::{Error, Joystick, Rom, Spectrum};
use zxkit_zx_tape::{Media, Snapshot, Tape};

use super::has_extension;
use crate::files;

const RAM_START: u16 = 0x4000;
/// Code that comes nearer than this to BASIC's stack has the stack moved below it.
const STACK_ROOM: usize = 128;
const ROM_ADVICE: &str = "give one with --rom FILE, or put 48.rom in ~/.spectrum-roms/ \
    (the free OpenSE BASIC serves too: on Debian, install opense-basic)";

#[derive(clap::Args)]
#[command(next_help_heading = "The machine")]
pub struct MachineArgs {
    /// A 16K ROM image [default: 48.rom or opense.rom from where Fuse keeps them, or else none]
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Use no ROM, which is enough for a plain loader and code that never calls the ROM
    #[arg(long, conflicts_with = "rom")]
    no_rom: bool,
    /// Plug in a Kempston joystick
    #[arg(long)]
    pub kempston: bool,
    /// Load ROM-speed blocks from their pulses, not at once
    #[arg(long, conflicts_with = "no_rom")]
    pub real_tape: bool,
    /// Insert the tape, but leave LOAD to be typed
    #[arg(long, conflicts_with = "no_rom")]
    no_load: bool,
    /// Use a tape even if a block has a bad checksum
    #[arg(long)]
    ignore_checksums: bool,
}

/// What to put into the machine.
pub enum Program {
    Tape(Tape),
    Snapshot(Snapshot),
}

impl Program {
    pub fn read(path: &Path, args: &MachineArgs) -> Result<Self> {
        let (name, bytes) = (path.display().to_string(), files::read(path)?);
        let media = zxkit_zx_tape::read(&name, &bytes).map_err(|error| match () {
            () if has_extension(path, "com") => {
                anyhow!("{name}: a CP/M program needs `zxkit run --cpm`")
            }
            () if has_extension(path, "bin") => {
                anyhow!("{name}: raw code needs `zxkit run --org ADDRESS`")
            }
            () => anyhow!("{name}: {error}"),
        })?;
        Ok(match media {
            Media::Snapshot(snapshot) => Self::Snapshot(snapshot),
            Media::Tape(tape) => {
                if let Some(fault) = tape.faults().first().filter(|_| !args.ignore_checksums) {
                    bail!("{name}: {fault}\nto try it all the same, add --ignore-checksums");
                }
                Self::Tape(tape)
            }
        })
    }

    /// Raw code, as if BASIC had just called it.
    pub fn read_raw(path: &Path, origin: u16) -> Result<Self> {
        let (name, code) = (path.display(), files::read(path)?);
        ensure!(!code.is_empty(), "{name}: the file is empty");
        ensure!(
            origin >= RAM_START && usize::from(origin) + code.len() <= 0x10000,
            "{name}: {} bytes at {origin:#06X} do not fit in RAM, which is 0x4000 to 0xFFFF",
            code.len()
        );
        let mut snapshot = Snapshot::booted();
        let stack = snapshot.registers.sp;
        if origin <= stack + 4 && usize::from(origin) + code.len() + STACK_ROOM > stack.into() {
            snapshot.set_stack(origin);
        }
        snapshot.load(origin, &code);
        snapshot.registers.pc = origin;
        Ok(Self::Snapshot(snapshot))
    }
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
        self.no_rom |= self.rom.is_none() && !self.real_tape && !self.no_load;
    }

    /// A machine with the program in it, or about to load it.
    pub fn switch_on(&self, name: &str, program: &Program, load: Load) -> Result<Spectrum> {
        let path = self.rom.clone().or_else(Rom::find).filter(|_| !self.no_rom);
        let mut spectrum = match &path {
            Some(path) => {
                let rom = Rom::from_bytes(&files::read(path)?);
                Spectrum::new(&rom.with_context(|| path.display().to_string())?)
            }
            None if self.real_tape => bail!("--real-tape needs a Spectrum ROM\n{ROM_ADVICE}"),
            None if self.no_load => bail!("--no-load needs a Spectrum ROM\n{ROM_ADVICE}"),
            None => Spectrum::without_rom(),
        };
        spectrum.set_instant_loading(!self.real_tape);
        spectrum.set_joystick(self.kempston.then(Joystick::default));
        let started = match (program, load) {
            (Program::Snapshot(snapshot), _) => {
                spectrum.load_snapshot(snapshot);
                Ok(())
            }
            (Program::Tape(tape), Load::Automatically) => spectrum.load_tape(tape),
            (Program::Tape(tape), Load::AsCode) => spectrum.load_tape_as_code(tape),
            (Program::Tape(tape), Load::ByHand) => spectrum.insert_tape(tape),
        };
        started.map_err(|error| match (&error, &path) {
            (Error::NoBasic(_), Some(path)) => anyhow!("{}: {error}", path.display()),
            _ => explain(name, error),
        })?;
        Ok(spectrum)
    }
}

/// Names the file, and says how to get a ROM if that is what is lacking.
pub fn explain(name: &str, error: Error) -> anyhow::Error {
    match error {
        Error::NeedsRom(_) => anyhow!("{name}: {error}\n{ROM_ADVICE}"),
        _ => anyhow!("{name}: {error}"),
    }
}

pub fn missing_rom_warning(spectrum: &Spectrum) -> Option<String> {
    const FONT: u16 = 0x3D00;
    let address = spectrum.missing_rom_read()?;
    let part = if address >= FONT { "ROM's font" } else { "ROM" };
    Some(format!(
        "the program read the {part} near {address:#06X}, but there is no ROM\n{ROM_ADVICE}"
    ))
}
