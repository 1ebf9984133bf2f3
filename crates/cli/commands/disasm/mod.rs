//! `zxkit disasm`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zxkit_spectrum::Symbols;
use zxkit_z80_debug::{Content, DebugInfo};
use zxkit_z80_disasm::{Program, Region, Unreached};
use zxkit_z80_isa::InstructionSet;
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::ADDRESS_SPACE;
use zxkit_zx_tape::{Contents, Format, TapeFile};

use super::link::address;
use super::tape;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A tape, a snapshot, or a file of raw bytes
    file: PathBuf,
    /// The address of the first of the raw bytes, or of the tape's --block [default: 0]
    #[arg(long, value_name = "N", value_parser = address)]
    org: Option<u16>,
    /// Take names from a .sym file, or names and what is code from a .dbg file
    #[arg(long, value_name = "FILE")]
    sym: Option<PathBuf>,
    /// A further place where code starts: an address such as 0xC000@3, or a name from --sym
    #[arg(long, value_name = "PLACE")]
    entry: Vec<String>,
    /// Take every byte for code
    #[arg(long, conflicts_with = "entry")]
    linear: bool,
    /// Show only this block of a tape, as `zxkit tape list` numbers them
    #[arg(long, value_name = "N")]
    block: Option<usize>,
    /// Take the file for raw bytes, whatever its name
    #[arg(long, conflicts_with = "block")]
    raw: bool,
    /// Know the ZX Spectrum Next's instructions; with =cspect, also that emulator's
    #[arg(long, value_name = "cspect", num_args = 0..=1, require_equals = true,
          default_missing_value = "", value_parser = instruction_set)]
    zxnext: Option<InstructionSet>,
}

fn instruction_set(text: &str) -> Result<InstructionSet, &'static str> {
    match text {
        "" => Ok(InstructionSet::Z80N),
        "cspect" => Ok(InstructionSet::CSpect),
        _ => Err("expected --zxnext or --zxnext=cspect"),
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut program = args.program()?;
    program.set = args.zxnext.unwrap_or_default();
    if args.linear {
        program.unreached = Unreached::Code;
    }
    if let Some(path) = &args.sym {
        add_symbols(&mut program, path)?;
    }
    for place in &args.entry {
        let named = program.symbols.iter().find(|(name, _)| name == place);
        let entry = named
            .map(|it| it.1)
            .or(address(place).ok().map(Address::flat));
        let entry = entry.map_or_else(|| place.parse(), Ok).context("--entry")?;
        ensure!(
            program.holds(entry),
            "--entry {place} is outside the program"
        );
        program.entries.insert(0, entry);
    }
    say!("{}", program.source().trim_end());
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn program(&self) -> Result<Program> {
        let shown = self.file.display();
        // Given an address, a file that is only called `code.z80` is raw bytes.
        let is_raw = self.raw
            || self.org.is_some() && self.block.is_none() && tape::read(&self.file).is_err();
        if is_raw || Format::of_name(&self.file.to_string_lossy()).is_none() {
            ensure!(
                self.block.is_none(),
                "--block needs a tape, and {shown} is not one"
            );
            return self.raw_program(files::read(&self.file)?, self.org.unwrap_or(0));
        }
        match (tape::read(&self.file)?, self.block) {
            (Contents::Snapshot(_), Some(_)) => {
                bail!("--block needs a tape, and {shown} is a snapshot")
            }
            (_, None) if self.org.is_some() => {
                bail!("{shown} says where its bytes go; --org needs --block or --raw")
            }
            (Contents::Snapshot(snapshot), None) => Ok(Program::from_snapshot(&snapshot)),
            (Contents::Tape(tape), block) => {
                let found = tape::files_on(&tape, &self.file)?;
                match block {
                    Some(number) => self.one_block(&found, number),
                    None => self.whole_tape(&found),
                }
            }
        }
    }

    fn raw_program(&self, bytes: Vec<u8>, origin: u16) -> Result<Program> {
        let (length, room) = (bytes.len(), ADDRESS_SPACE - usize::from(origin));
        ensure!(
            length <= room,
            "cannot disassemble {}: {length} bytes at 0x{origin:04X} run {} past the end of memory",
            self.file.display(),
            length - room
        );
        let start = Address::flat(origin);
        let mut program = Program {
            regions: vec![Region {
                start,
                bytes,
                title: None,
            }],
            ..Program::default()
        };
        if self.entry.is_empty() && self.sym.is_none() {
            (program.entries, program.unreached) = (vec![start], Unreached::Guess);
        } else {
            program.hints.push(start);
        }
        Ok(program)
    }

    fn one_block(&self, found: &[TapeFile], number: usize) -> Result<Program> {
        let shown = self.file.display();
        // A header's number stands for the data after it.
        let is_meant =
            |it: &&TapeFile| it.block == number || it.header.is_some() && it.block - 1 == number;
        let file = found.iter().find(is_meant).cloned();
        let file = file.with_context(|| format!("{shown} has no data in block {number}"))?;
        match self.org {
            Some(origin) => self.raw_program(file.bytes, origin),
            None => {
                let program = Program::from_tape(found, Some(file.block));
                ensure!(
                    !program.regions.is_empty(),
                    "{shown}: block {number} has no address; give one with --org"
                );
                Ok(program)
            }
        }
    }

    fn whole_tape(&self, found: &[TapeFile]) -> Result<Program> {
        let shown = self.file.display();
        let program = Program::from_tape(found, None);
        let headerless: Vec<_> = (found.iter().filter(|it| it.header.is_none()))
            .map(|it| it.block.to_string())
            .collect();
        if !headerless.is_empty() {
            note!(
                "warning: {shown}: these blocks have no header and are left out: {}. Show one with \
                 `--block N --org ADDRESS`, or disassemble what `zxkit run --snapshot` saves",
                headerless.join(", ")
            );
        }
        ensure!(!program.regions.is_empty(), "{shown} has no CODE block");
        if program.overlaps() {
            note!(
                "warning: {shown}: some blocks load at the same addresses; show one with `--block N`"
            );
        }
        Ok(program)
    }
}

fn add_symbols(program: &mut Program, path: &Path) -> Result<()> {
    let shown = || path.display().to_string();
    if path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("dbg"))
    {
        let debug = DebugInfo::from_bytes(&files::read(path)?).with_context(shown)?;
        let labels = debug.symbols.iter().filter(|it| it.kind.is_label());
        program
            .symbols
            .extend(labels.filter_map(|it| Some((it.name.clone(), it.address?))));
        let code = debug
            .statements
            .iter()
            .filter(|it| it.content == Content::Code);
        program.entries.extend(code.filter_map(|it| it.address));
    } else {
        let symbols: Symbols = files::read_text(path)?.parse().with_context(shown)?;
        program
            .symbols
            .extend(symbols.iter().map(|(name, address)| (name.into(), address)));
        // Of a routine's name and a local label's at one address, the routine's is the better.
        program
            .symbols
            .sort_by_cached_key(|(name, address)| (*address, name.contains('.'), name.clone()));
        program.hints.extend(program.symbols.iter().map(|it| it.1));
    }
    Ok(())
}
