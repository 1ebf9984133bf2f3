//! The options that say what to write and where the program goes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use zxkit_z80_asm::Layout;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// The file to write: .bin, .tap, .tzx, .sna, .z80 or .o (not needed if the source saves its own)
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: Option<PathBuf>,
    /// Write the symbols, as lines of `name EQU 0x1234`
    #[arg(long, value_name = "FILE")]
    pub(super) sym: Option<PathBuf>,
    /// Write the source beside its addresses, bytes and T-states
    #[arg(long, value_name = "FILE")]
    pub(super) list: Option<PathBuf>,
    /// Write where each section went, what is free and what was dropped
    #[arg(long, value_name = "FILE")]
    pub(super) map: Option<PathBuf>,
    /// Write the debug information, which `zxkit run` finds beside the program as NAME.dbg
    #[arg(long, value_name = "FILE")]
    pub(super) debug: Option<PathBuf>,
    /// How to print errors and warnings; json gives one object a line
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub(super) message_format: MessageFormat,
    /// Fail if there is any warning
    #[arg(long)]
    pub(super) deny_warnings: bool,

    /// The memory for sections with no fixed address [default: 0x8000-0xFFFF]
    #[arg(long, value_name = "FIRST-LAST", value_parser = addresses, help_heading = "Layout")]
    memory: Option<Range<u32>>,
    /// Further memory for uninit sections
    #[arg(long, value_name = "FIRST-LAST", value_parser = addresses, help_heading = "Layout")]
    scratch: Option<Range<u32>>,
    /// The label at which the program starts, unless `end` gives one [default: main]
    #[arg(long, value_name = "LABEL", help_heading = "Layout")]
    pub(super) entry: Option<String>,
    /// Keep the sections that nothing refers to
    #[arg(long, help_heading = "Layout")]
    keep_all: bool,

    /// Compress the program behind a loader that starts by itself after LOAD "" CODE or LOAD ""
    #[arg(long, help_heading = "Tapes")]
    pub(super) autostart: bool,
    /// Load at turbo speed (.tzx only)
    #[arg(long, requires = "autostart", help_heading = "Tapes")]
    pub(super) turbo: bool,
    /// Show this 6,912-byte picture while loading
    #[arg(
        long,
        value_name = "FILE.scr",
        requires = "autostart",
        help_heading = "Tapes"
    )]
    pub(super) screen: Option<PathBuf>,
    /// Write the CODE block alone, even if the program has an entry point
    #[arg(long, conflicts_with = "autostart", help_heading = "Tapes")]
    pub(super) no_loader: bool,
    /// The name in the tape's headers [default: that of OUT]
    #[arg(long, help_heading = "Tapes")]
    pub(super) name: Option<String>,
    /// The ROM from which `device` copies the user-defined graphics [default: one of Fuse's]
    #[arg(long, value_name = "FILE", help_heading = "Tapes")]
    pub(super) rom: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum MessageFormat {
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Binary,
    Tap,
    Tzx,
    Sna,
    Z80,
    Object,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        Some(
            match path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
                .as_str()
            {
                "" | "bin" | "rom" | "raw" | "com" | "scr" | "dat" | "out" => Self::Binary,
                "tap" => Self::Tap,
                "tzx" => Self::Tzx,
                "sna" => Self::Sna,
                "z80" => Self::Z80,
                "o" => Self::Object,
                _ => return None,
            },
        )
    }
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
    pub fn format(&self) -> Option<Format> {
        self.output.as_deref().and_then(Format::of)
    }

    /// Finds what is wrong with the options, given the files to be read.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<(), String> {
        let format = self.format();
        if let (Some(path), None) = (&self.output, format) {
            return Err(format!(
                "cannot tell the format of {}: end it with .bin, .tap, .tzx, .sna, .z80 or .o",
                path.display()
            ));
        }
        if self.autostart && !matches!(format, Some(Format::Tap | Format::Tzx)) {
            return Err("--autostart makes a tape, so OUT has to end with .tap or .tzx".into());
        }
        if self.turbo && format != Some(Format::Tzx) {
            return Err("only a .tzx can hold a --turbo tape".into());
        }
        let tables = [&self.sym, &self.list, &self.map, &self.debug];
        if format == Some(Format::Object) && tables.iter().any(|table| table.is_some()) {
            return Err(
                "an object has no addresses yet; give --sym, --list and --map to `zxkit link`"
                    .into(),
            );
        }
        // Devices, such as /dev/stdout, can take any number of outputs.
        let outputs = tables
            .into_iter()
            .chain([&self.output])
            .flatten()
            .filter(|path| !path.exists() || path.is_file());
        let identity = |path: &PathBuf| {
            path.canonicalize()
                .or_else(|_| std::path::absolute(path))
                .ok()
        };
        let mut taken: Vec<_> = inputs.iter().map(identity).collect();
        for output in outputs {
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

    pub fn layout(&self, main_is_entry: bool) -> Layout {
        let entry = self
            .entry
            .clone()
            .or_else(|| main_is_entry.then(|| "main".into()));
        Layout {
            memory: self.memory.clone().unwrap_or_default(),
            scratch: self.scratch.clone().unwrap_or_default(),
            roots: entry.into_iter().collect(),
            keep_all: self.keep_all,
        }
    }
}
