//! `zxkit sjasmplus`.

mod args;
mod listing;
mod messages;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zxkit_z80_asm::{
    Detail, Dialect, Files, Image, InstructionSet, Layout, Options, Setup, build_with,
};
use zxkit_z80_debug::{DebugInfo, Storage};
use zxkit_zx_build::project::normalise;
use zxkit_zx_tape::intel_hex::Hex;

use crate::commands::asm::DiskAndRoutines;
use crate::commands::link::{File, saving};
use args::{Args, Verbosity};
use messages::Reporter;

/// The release whose language and files this follows.
const VERSION: &str = "1.23.1";
/// What messages call standard input.
const STDIN: &str = "<stdin>";
const MOST_STDIN_BYTES: u64 = 64 << 20;

/// Tells whether the build succeeded.
pub fn run(words: Vec<OsString>) -> Result<bool, clap::Error> {
    let args = Args::read(words)?;
    if !args.nologo && args.msg < Verbosity::None {
        note!(
            "zxkit {}, standing in for SjASMPlus v{VERSION}",
            env!("CARGO_PKG_VERSION")
        );
    } else if args.version {
        note!("{VERSION}");
    }
    if args.version && args.sources.is_empty() {
        return Ok(true);
    }
    let mut reporter = Reporter::new(&args);
    if let Err(error) = build(&args, &mut reporter) {
        reporter.show(&super::as_messages(error));
    }
    Ok(reporter.conclude())
}

fn build(args: &Args, reporter: &mut Reporter) -> Result<()> {
    if args.i8080 || args.lr35902 {
        bail!("--i8080 and --lr35902 are for other processors; zxkit assembles only for the Z80");
    }
    ensure!(
        !args.sources.is_empty(),
        "no input file: name a source, or try --help"
    );
    for folder in args.include_paths() {
        ensure!(
            folder.is_dir(),
            "there is no include folder {}",
            folder.display()
        );
    }
    let named = |path: &PathBuf| {
        if path.as_os_str() == "-" {
            STDIN.into()
        } else {
            path.clone()
        }
    };
    let sources: Vec<PathBuf> = args.sources.iter().map(named).collect();
    let files = WithStdin::new(sources.contains(&STDIN.into()))?;
    // `main` is a label like any other.
    let layout = Layout {
        roots: Vec::new(),
        ..Layout::default()
    };
    let image = build_with(&sources, &files, &setup(args), &layout)?;
    reporter.show(image.warnings());
    let mut outputs = saving::saved_files(&image, None, args.allow_shell)?;
    let (for_debuggers, warnings) = image.debugger_files();
    reporter.show(&warnings);
    outputs.extend(
        for_debuggers
            .into_iter()
            .map(|file| (file.path, file.bytes)),
    );
    // sjasmplus makes this file even if nothing is exported, and makefiles count on it.
    if let Some(path) = &args.exp
        && !outputs.iter().any(|file| file.0 == normalise(path))
    {
        outputs.push((path.clone(), Vec::new()));
    }
    if let Some(path) = &args.raw {
        let mut raw = image.binary();
        // sjasmplus closes this file last, so it lies over one of that name which the source saves.
        if let Some(index) = outputs.iter().position(|file| file.0 == normalise(path)) {
            raw.extend(outputs.remove(index).1.into_iter().skip(raw.len()));
        }
        outputs.push((path.clone(), raw));
    }
    if args.wants_tables() {
        outputs.extend(tables(args, &image, reporter));
    }
    super::write(outputs)
}

fn setup(args: &Args) -> Setup {
    let mut setup = Setup::from(Options {
        dialect: Dialect::Sjasmplus,
        include_paths: args.include_paths().into(),
        defines: args.defines.clone(),
        directives_in_column_0: args.dirbol,
        reverse_pop: args.reversepop,
        syntax: args.syntax.concat() + if args.nofakes { "F" } else { "" },
        export_file: args.exp.clone(),
        ..Options::default()
    });
    setup.instructions = match &args.zxnext {
        None => InstructionSet::Z80,
        Some(Some(extras)) if extras == "cspect" => InstructionSet::CSpect,
        Some(_) => InstructionSet::Z80N,
    };
    if args.wants_tables() {
        setup.detail = Detail::References;
    }
    setup.output_folder = args.outprefix.clone().unwrap_or_default();
    setup.convert_to_dos = args.dos866;
    setup.long_addresses = args.longptr;
    setup.saves_in_order = true;
    saving::connect(&mut setup, args.allow_shell);
    setup
}

/// The files that describe the program.
fn tables(args: &Args, image: &Image, reporter: &Reporter) -> Vec<File> {
    let info = image.debug_info();
    let listing = || {
        let has_symbols =
            args.lstlab.is_some() && args.msg != Verbosity::Lst || args.msg == Verbosity::Lstlab;
        let symbols = has_symbols.then(|| listing::symbol_table(&info));
        listing::listing(&info, &|path| reporter.file_name(path)) + &symbols.unwrap_or_default()
    };
    if args.msg >= Verbosity::Lst {
        note!("{}", listing().trim_end());
    }
    let first = args.sources.iter().find(|path| path.as_os_str() != "-");
    let or_default = |path: &Option<PathBuf>, extension| {
        path.clone().unwrap_or_else(|| {
            first
                .map_or(Path::new("asm"), PathBuf::as_path)
                .with_extension(extension)
        })
    };
    let files = [
        args.lst
            .as_ref()
            .map(|path| (or_default(path, "lst"), listing().into())),
        args.sym
            .clone()
            .map(|path| (path, listing::symbol_file(&info).into())),
        args.sld
            .as_ref()
            .map(|path| (or_default(path, "sld.txt"), sld(image, reporter))),
        args.hex.clone().map(|path| (path, intel_hex(&info))),
    ];
    files.into_iter().flatten().collect()
}

/// It names files as the messages do.
fn sld(image: &Image, reporter: &Reporter) -> Vec<u8> {
    let mut tables = image.tables_for_debuggers();
    for file in &mut tables.files {
        file.path = reporter.file_name(&file.path);
    }
    DebugInfo::new(tables).sld().into()
}

fn intel_hex(info: &DebugInfo) -> Vec<u8> {
    let mut hex = Hex::default();
    for section in info
        .sections
        .iter()
        .filter(|section| section.storage == Storage::Loaded)
    {
        section
            .address
            .inspect(|address| hex.add(address.value.into(), &section.bytes));
    }
    hex.file(info.entry.map(|entry| entry.value))
}

/// The disk, and standard input as one more file.
struct WithStdin(Vec<u8>);

impl WithStdin {
    fn new(is_named: bool) -> Result<Self> {
        let mut text = Vec::new();
        if is_named {
            let mut limited = io::stdin().take(MOST_STDIN_BYTES);
            limited
                .read_to_end(&mut text)
                .context("cannot read standard input")?;
            ensure!(
                limited.limit() > 0,
                "standard input is over the limit of {} MB",
                MOST_STDIN_BYTES >> 20
            );
        }
        Ok(Self(text))
    }
}

impl Files for WithStdin {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == Path::new(STDIN) {
            Ok(self.0.clone())
        } else {
            DiskAndRoutines.read(path)
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        DiskAndRoutines.list(folder)
    }
}
