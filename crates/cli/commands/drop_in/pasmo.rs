//! `zxkit pasmo`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use zxkit_z80_asm::{
    Detail, Diagnostics, Dialect, Image, Layout, Options, Setup, Severity, build_with,
};
use zxkit_z80_debug::{DebugInfo, RemarkKind, Symbol, SymbolKind};
use zxkit_zx_tape::disk::plus3_file;
use zxkit_zx_tape::intel_hex::Hex;
use zxkit_zx_tape::{Header, Tape, basic};

use crate::commands::asm::{DiskAndRoutines, define};

const FORMATS: [&str; 7] = ["bin", "hex", "tap", "tapbas", "tzx", "tzxbas", "plus3dos"];
/// pasmo's options for other machines.
const FOREIGN: [(&str, &str); 8] = [
    ("86", "the 8086"),
    ("w8080", "the 8080"),
    ("prl", "CP/M"),
    ("cmd", "CP/M-86"),
    ("cdt", "the Amstrad CPC"),
    ("cdtbas", "the Amstrad CPC"),
    ("amsdos", "the Amstrad CPC"),
    ("msx", "the MSX"),
];
/// Where a TZX file gives the second half of its version, and the one that pasmo gives.
const TZX_MINOR_VERSION: (usize, u8) = (9, 13);
/// A disk holds a file in records of this size.
const RECORD_BYTES: usize = 128;

/// Assemble with pasmo's command line
#[derive(Parser)]
#[command(name = "pasmo", args_override_self = true)]
struct Args {
    source: PathBuf,
    /// The file to write
    object: PathBuf,
    /// A file for the symbols, or - to print them
    symbols: Option<OsString>,
    /// The same, for those that `public` names
    publics: Option<OsString>,

    /// Write the bytes alone (the default)
    #[arg(long)]
    bin: bool,
    /// Write Intel HEX
    #[arg(long)]
    hex: bool,
    /// Write a TAP file with a block of code
    #[arg(long)]
    tap: bool,
    /// The same behind a BASIC loader, which runs it if `end` gives an address
    #[arg(long)]
    tapbas: bool,
    /// Write a TZX file with a block of code
    #[arg(long)]
    tzx: bool,
    /// The same behind a BASIC loader
    #[arg(long)]
    tzxbas: bool,
    /// Write a file with the header of +3DOS
    #[arg(long)]
    plus3dos: bool,
    /// The name in a tape's header [default: OBJECT]
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    /// Put only the public symbols in SYMBOLS
    #[arg(long)]
    public: bool,

    /// Also look for included files in DIR
    #[arg(short = 'I', value_name = "DIR")]
    include_paths: Vec<PathBuf>,
    /// Define a constant before the first line [default: 0xFFFF]
    #[arg(short = 'E', long = "equ", value_name = "NAME[=VALUE]", value_parser = define)]
    constants: Vec<(String, String)>,
    /// Labels that begin with _ are local
    #[arg(long)]
    alocal: bool,
    /// Names are the same in any letter case
    #[arg(long)]
    nocase: bool,
    /// Only square brackets address memory
    #[arg(short = 'B', long)]
    bracket: bool,

    /// Print a listing
    #[arg(short = 'd', short_alias = '1')]
    list: bool,
    /// Name each source file that was read
    #[arg(short)]
    verbose: bool,
    /// Print errors on standard output
    #[arg(long)]
    err: bool,
}

/// Tells whether the build succeeded.
pub fn run(words: Vec<OsString>) -> Result<bool, clap::Error> {
    let foreign = FOREIGN.map(|(name, _)| {
        let flag = clap::Arg::new(name)
            .long(name)
            .action(clap::ArgAction::SetTrue);
        flag.short((name == "w8080").then_some('8')).hide(true)
    });
    let words = std::iter::once("pasmo".into()).chain(words);
    let given = Args::command().args(foreign).try_get_matches_from(words)?;
    let args = Args::from_arg_matches(&given)?;
    Ok(build(&args, &given)
        .map_err(|error| args.show(&super::as_messages(error)))
        .is_ok())
}

fn build(args: &Args, given: &ArgMatches) -> Result<()> {
    if let Some((name, machine)) = FOREIGN.iter().find(|(name, _)| given.get_flag(name)) {
        bail!("--{name} is for {machine}; zxkit assembles only for the Z80 and the ZX Spectrum");
    }
    let mut setup = Setup::from(Options {
        dialect: Dialect::Pasmo,
        include_paths: args.include_paths.clone(),
        defines: args.constants.clone(),
        underscore_locals: args.alocal,
        ignore_case: args.nocase,
        brackets_only: args.bracket,
        ..Options::default()
    });
    if args.symbols.is_some() {
        setup.detail = Detail::Definitions;
    }
    // `main` is a label like any other.
    let layout = Layout {
        roots: Vec::new(),
        ..Layout::default()
    };
    let image = build_with(
        std::slice::from_ref(&args.source),
        &DiskAndRoutines,
        &setup,
        &layout,
    )?;
    args.show(image.warnings());
    if args.verbose {
        image
            .source_files()
            .filter(|name| !name.starts_with('<'))
            .for_each(|name| note!("Loading file: {name}"));
    }

    // The last format given is the one that counts.
    let formats = FORMATS.into_iter().filter(|name| given.get_flag(name));
    let format = formats
        .max_by_key(|name| given.index_of(name))
        .unwrap_or("bin");
    let name = args
        .name
        .clone()
        .unwrap_or_else(|| args.object.to_string_lossy().into());
    let mut outputs = vec![(args.object.clone(), program(&image, format, &name)?)];
    for (path, only_public) in [(&args.symbols, args.public), (&args.publics, true)] {
        if let Some(path) = path.as_ref().filter(|path| !path.is_empty()) {
            outputs.push((
                path.into(),
                symbol_file(&image.debug_info(), only_public).into(),
            ));
        }
    }
    outputs.extend(args.list.then(|| ("-".into(), image.listing_file().into())));
    super::write(outputs)
}

fn program(image: &Image, format: &str, name: &str) -> Result<Vec<u8>> {
    let (origin, bytes) = (image.stored_extent().start as u16, image.binary());
    let tape = || -> Result<Tape> {
        let loader = format
            .ends_with("bas")
            .then(|| basic::pasmo_loader(Some(origin.wrapping_sub(1)), 1, image.entry()));
        let code = image.tape(name, None)?;
        Ok(Tape::new(
            loader
                .iter()
                .flatten()
                .chain(code.blocks())
                .cloned()
                .collect(),
        ))
    };
    Ok(match format {
        "tap" | "tapbas" => tape()?.to_tap()?,
        "tzx" | "tzxbas" => {
            let mut file = tape()?.to_tzx();
            file[TZX_MINOR_VERSION.0] = TZX_MINOR_VERSION.1;
            file
        }
        "hex" => {
            let mut hex = Hex::default();
            hex.add(origin.into(), &bytes);
            String::from_utf8_lossy(&hex.file(None))
                .replace('\n', "\r\n")
                .into()
        }
        "plus3dos" => {
            let header = Header {
                param2: 0x8080,
                ..Header::code(name, origin, bytes.len() as u16)
            };
            let mut file = plus3_file(&header, &bytes);
            file.resize(file.len().next_multiple_of(RECORD_BYTES), 0);
            file
        }
        _ => bytes,
    })
}

/// Lines of `name EQU 01234H`. A local label is known by a number. Variables, and the
/// constants of `--equ`, are left out.
fn symbol_file(info: &DebugInfo, only_public: bool) -> String {
    let is_from_option = |symbol: &Symbol| {
        info.files[symbol.definition.file as usize]
            .path
            .starts_with('<')
    };
    let is_public = |symbol: &Symbol| {
        info.remarks
            .iter()
            .any(|remark| remark.kind == RemarkKind::Public && remark.text == symbol.name)
    };
    let symbols = info
        .symbols
        .iter()
        .filter(|symbol| symbol.kind != SymbolKind::Variable && !is_from_option(symbol));
    let mut locals = 0..;
    let mut lines: Vec<(String, i32)> = (symbols
        .filter(|symbol| !only_public || is_public(symbol)))
    .filter_map(|symbol| {
        let value = symbol.value?;
        match symbol.is_private || symbol.kind == SymbolKind::Local {
            true => Some((format!("{:08X}", locals.next()?), value)),
            false => Some((symbol.name.clone(), value)),
        }
    })
    .collect();
    lines.sort();
    let line = |(name, value): (String, i32)| {
        let gap = match name.len() {
            ..8 => "\t\t",
            8..16 => "\t",
            _ => " ",
        };
        format!("{name}{gap}EQU 0{:04X}H\n", value as u16)
    };
    lines.into_iter().map(line).collect()
}

impl Args {
    fn show(&self, messages: &Diagnostics) {
        for message in messages.iter() {
            let place = message
                .location
                .as_ref()
                .map(|at| format!(" on line {} of file {}", at.line, at.file));
            let cause = super::sentence(message);
            let text = match (message.severity, place) {
                (Severity::Error, Some(place)) => format!("ERROR{place}\nERROR: {cause}"),
                (Severity::Error, None) => format!("ERROR: {cause}"),
                (_, place) => format!("WARNING: {cause}{}", place.unwrap_or_default()),
            };
            if self.err {
                say!("{text}")
            } else {
                note!("{text}")
            }
        }
    }
}
