//! Finds what is known about a program: its debug information, or else its symbols.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zxkit_spectrum::Symbols;
use zxkit_z80_debug::{DebugInfo, Storage};
use zxkit_zx_model::memory;
use zxkit_zx_tape::Contents;
use zxkit_zx_workbench::program::Program;

use crate::files;

pub struct Knowledge {
    pub program: Program,
    /// Of the `.dbg`, from which the paths of the sources start.
    pub folder: PathBuf,
    /// About the files beside the program that could not be used.
    pub warnings: Vec<String>,
}

impl Knowledge {
    /// From the file that is named, or else from `NAME.dbg` or `NAME.sym` beside the program's.
    pub fn find(file: &Path, debug: Option<&Path>, sym: Option<&Path>) -> Result<Self> {
        let folder = debug
            .unwrap_or(file)
            .parent()
            .unwrap_or(Path::new(""))
            .into();
        let mut warnings = Vec::new();
        // Nobody asked for these files, so one that cannot be used must not prevent the run.
        let mut beside = |extension: &str, read: &dyn Fn(&Path) -> Result<Program>, lost: &str| {
            let paths =
                [extension.into(), extension.to_uppercase()].map(|it| file.with_extension(it));
            let found = read(paths.iter().find(|path| path.is_file())?);
            found
                .map_err(|error| {
                    warnings.push(format!("warning: {error:#}; running without {lost}"))
                })
                .ok()
        };
        let program = match (debug, sym) {
            (Some(path), _) => read_debug(path)?,
            (_, Some(path)) => read_symbols(path)?,
            _ => beside("dbg", &|path| read_debug_for(path, file), "it")
                .or_else(|| beside("sym", &read_symbols, "symbols"))
                .unwrap_or_default(),
        };
        refuse_the_next(program.info(), file)?;
        Ok(Self {
            program,
            folder,
            warnings,
        })
    }
}

pub fn refuse_the_next(info: &DebugInfo, file: &Path) -> Result<()> {
    let is_for_next = info
        .device
        .as_ref()
        .is_some_and(|device| device.name == "ZXSPECTRUMNEXT");
    ensure!(
        !is_for_next,
        "{}: {}",
        file.display(),
        zxkit_zx_tape::Error::ForTheNext
    );
    Ok(())
}

fn read_symbols(path: &Path) -> Result<Program> {
    let symbols = files::read_text(path)?.parse::<Symbols>();
    Ok(symbols.with_context(|| path.display().to_string())?.into())
}

fn read_debug(path: &Path) -> Result<Program> {
    let info = DebugInfo::from_bytes(&files::read(path)?);
    let info = info.with_context(|| path.display().to_string())?;
    ensure!(
        info.complete,
        "{}: it comes from a build that failed",
        path.display()
    );
    Ok(info.into())
}

fn read_debug_for(path: &Path, file: &Path) -> Result<Program> {
    let program = read_debug(path)?;
    // A file that cannot be read is reported when it is loaded.
    let is_current = files::read(file)
        .ok()
        .is_none_or(|bytes| describes(&program, file, &bytes));
    ensure!(
        is_current,
        "{} comes from another build than {}",
        path.display(),
        file.display()
    );
    Ok(program)
}

/// A file may also be a converted tape, or a snapshot that was saved while the program ran.
fn describes(program: &Program, file: &Path, bytes: &[u8]) -> bool {
    let info = program.info();
    if !info.is_stale_for(bytes) {
        return true;
    }
    if let Ok(Contents::Snapshot(snapshot)) = Contents::read(&file.to_string_lossy(), bytes) {
        return program.is_in(|address| {
            let bank = address
                .bank
                .filter(|&bank| usize::from(bank) < memory::BANKS);
            bank.map_or(0, |bank| snapshot.bank(bank)[memory::offset(address.value)])
        });
    }
    let loaded = info
        .sections
        .iter()
        .filter(|it| it.address.is_some() && it.storage == Storage::Loaded);
    (loaded.filter(|section| !section.bytes.is_empty())).all(|section| {
        bytes
            .windows(section.bytes.len())
            .any(|there| there == section.bytes)
    })
}
