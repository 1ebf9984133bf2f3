//! The options that say what to write and where the program goes.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use zxkit_zx_build::Output;
use zxkit_zx_build::project::Program;
use zxkit_zx_model::Model;
use zxkit_zx_tape::Format;

use super::messages::{Messages, Usage};
use super::write::Job;
use crate::commands::run::machine::model_parser;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// A file to write: .bin, .tap, .tzx, .sna, .z80, .szx, .nex, .html or .o. Give it again for more
    #[arg(short, long, value_name = "OUT")]
    output: Vec<PathBuf>,
    /// Write the symbols, as lines of `name EQU 0x1234`
    #[arg(long, value_name = "FILE")]
    sym: Option<PathBuf>,
    /// Write the source beside its addresses, bytes and T-states
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Write where each section went, what is free and what was dropped
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Write the debug information, which `zxkit run` finds beside the program as NAME.dbg
    #[arg(long, value_name = "FILE")]
    debug: Option<PathBuf>,
    /// Write the source-level debugging data that DeZog reads
    #[arg(long, value_name = "FILE")]
    sld: Option<PathBuf>,
    /// The machine for snapshots, TZX and debug information
    /// [default: 128 for a program with banks, and otherwise 48]
    #[arg(long, value_name = "MODEL", value_parser = model_parser(), ignore_case = true)]
    machine: Option<Model>,
    /// Let the source run programs, through shellexec or from Lua
    #[arg(long)]
    allow_shell: bool,
    #[command(flatten)]
    pub messages: Messages,

    /// The memory for sections with no fixed address [default: 0x8000-0xFFFF]
    #[arg(long, value_name = "FIRST-LAST", value_parser = addresses, help_heading = "Layout")]
    memory: Option<Range<u32>>,
    /// Further memory for uninit sections
    #[arg(long, value_name = "FIRST-LAST", value_parser = addresses, help_heading = "Layout")]
    scratch: Option<Range<u32>>,
    /// The label at which the program starts, unless `end` gives one [default: main]
    #[arg(long, value_name = "LABEL", help_heading = "Layout")]
    entry: Option<String>,
    /// Keep the sections that nothing refers to
    #[arg(long, help_heading = "Layout")]
    keep_all: bool,

    /// Compress the program behind a loader that starts by itself after LOAD "" CODE or LOAD ""
    #[arg(long, help_heading = "Tapes")]
    autostart: bool,
    /// Load at turbo speed (.tzx only)
    #[arg(long, requires = "autostart", help_heading = "Tapes")]
    turbo: bool,
    /// Show this 6,912-byte picture while loading
    #[arg(
        long,
        value_name = "FILE.scr",
        requires = "autostart",
        help_heading = "Tapes"
    )]
    screen: Option<PathBuf>,
    /// Write the CODE block alone, even if the program has an entry point
    #[arg(long, conflicts_with = "autostart", help_heading = "Tapes")]
    no_loader: bool,
    /// The name in the tape's headers [default: that of OUT]
    #[arg(long, help_heading = "Tapes")]
    name: Option<String>,
    /// The ROM from which `device` copies the user-defined graphics [default: one of Fuse's]
    #[arg(long, value_name = "FILE", help_heading = "Tapes")]
    rom: Option<PathBuf>,
}

/// Reads an address in decimal, or in hexadecimal as an assembler would write it.
pub fn address(text: &str) -> Result<u16, String> {
    let lower = text.to_lowercase();
    let hex = ["0x", "$", "#", "&"]
        .iter()
        .find_map(|prefix| lower.strip_prefix(prefix))
        .or(lower.strip_suffix('h'));
    let parsed = hex.map_or_else(|| lower.parse(), |digits| u16::from_str_radix(digits, 16));
    parsed.map_err(|_| "expected an address from 0 to 65535, such as 32768 or 0x8000".into())
}

fn addresses(text: &str) -> Result<Range<u32>, String> {
    let (first, last) = text
        .split_once('-')
        .ok_or("expected two addresses, such as 0x6000-0xFFFF")?;
    let range = u32::from(address(first)?)..u32::from(address(last)?) + 1;
    if range.is_empty() {
        Err("the first address is above the last".into())
    } else {
        Ok(range)
    }
}

impl OutputArgs {
    /// Whether any file is named to be written.
    pub fn names_files(&self) -> bool {
        !self.output.is_empty() || self.tables().next().is_some()
    }

    fn tables(&self) -> impl Iterator<Item = (PathBuf, Output)> {
        let flags = [
            (&self.sym, Output::Symbols),
            (&self.list, Output::Listing),
            (&self.map, Output::Map),
            (&self.debug, Output::Debug),
            (&self.sld, Output::Sld),
        ];
        (flags.into_iter()).filter_map(|(path, kind)| Some((path.clone()?, kind)))
    }

    /// What to make of a program. The flags override its settings, and `-o` replaces its outputs.
    pub fn job(&self, mut program: Program) -> Result<Job> {
        let (layout, tape) = (&mut program.layout, &mut program.tape);
        layout.memory = self.memory.clone().unwrap_or(layout.memory.clone());
        layout.scratch = self.scratch.clone().unwrap_or(layout.scratch.clone());
        layout.keep_all |= self.keep_all;
        if let Some(entry) = &self.entry {
            (layout.roots, program.entry) = (vec![entry.clone()], Some(entry.clone()));
        }
        tape.autostart = self.autostart || tape.autostart && !self.no_loader;
        tape.no_loader = self.no_loader || tape.no_loader && !self.autostart;
        tape.turbo |= self.turbo;
        tape.screen = self.screen.clone().or(tape.screen.take());
        tape.name = self.name.clone().or(tape.name.take());
        program.machine = self.machine.or(program.machine);

        let named = if self.output.is_empty() {
            &program.outputs
        } else {
            &self.output
        };
        let mut outputs = Vec::new();
        for path in named {
            let Some(kind) = Output::of(path) else {
                let (path, endings) = (path.display(), Output::USUAL_ENDINGS);
                bail!(Usage(format!(
                    "cannot tell the format of {path}: end it with {endings}"
                )));
            };
            outputs.push((path.clone(), kind));
        }
        outputs.extend(self.tables());
        self.check_kinds(&outputs)
            .map_err(|complaint| Usage(complaint.to_string()))?;
        check_paths(&program.sources, &outputs).map_err(Usage)?;
        Ok(Job {
            program,
            outputs,
            rom: self.rom.clone(),
            allow_shell: self.allow_shell,
        })
    }

    fn check_kinds(&self, outputs: &[(PathBuf, Output)]) -> Result<()> {
        let has = |kind| outputs.iter().any(|output| output.1 == kind);
        let has_tzx = has(Output::Tape(Format::Tzx));
        ensure!(
            !self.autostart || has_tzx || has(Output::Tape(Format::Tap)),
            "--autostart makes a tape, so OUT has to end with .tap or .tzx"
        );
        ensure!(
            !self.turbo || has_tzx,
            "only a .tzx can hold a --turbo tape"
        );
        ensure!(
            !has(Output::Object) || outputs.iter().all(|output| output.1 == Output::Object),
            "an object has no addresses yet; give --sym, --list, --map and the other outputs to `zxkit link`"
        );
        Ok(())
    }
}

fn check_paths(inputs: &[PathBuf], outputs: &[(PathBuf, Output)]) -> Result<(), String> {
    // Devices, such as /dev/stdout, can take any number of outputs.
    let outputs = outputs.iter().map(|output| &output.0);
    let identity = |path: &PathBuf| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    let mut taken: Vec<_> = inputs.iter().map(identity).collect();
    for output in outputs.filter(|path| !path.exists() || path.is_file()) {
        match taken.iter().position(|other| *other == identity(output)) {
            Some(index) if index < inputs.len() => {
                return Err(format!(
                    "writing {} would destroy an input",
                    output.display()
                ));
            }
            Some(_) => return Err(format!("{} is given for two outputs", output.display())),
            None => taken.push(identity(output)),
        }
    }
    Ok(())
}
