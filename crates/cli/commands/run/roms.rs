//! Choosing and reading a model's ROMs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zxkit_spectrum::{Model, Rom};

use crate::files;

pub const ADVICE: &str = "give one with --rom FILE, or put 48.rom in ~/.spectrum-roms/ \
    (the free OpenSE BASIC serves too: on Debian, install opense-basic)";

/// A model's ROMs, and what to call them in a message.
pub struct Roms {
    pub rom: Rom,
    pub name: String,
}

/// Reads the files that are given, or else those that are found, if any are.
pub fn read(model: Model, given: &[PathBuf]) -> Result<Option<Roms>> {
    let paths = match given {
        [] => Rom::find_for(model, |name| std::env::var_os(name), Path::is_file),
        [first] => Some(with_companions(first, model)),
        _ => Some(given.to_vec()),
    };
    let Some(paths) = paths else {
        return Ok(None);
    };
    let images: Vec<Vec<u8>> = paths
        .iter()
        .map(|path| files::read(path))
        .collect::<Result<_>>()?;
    let names: Vec<String> = paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let name = names.join(", ");
    let rom = Rom::for_model(model, &images.concat()).with_context(|| name.clone())?;
    Ok(Some(Roms { rom, name }))
}

/// A file named as the first of a set, such as `128-0.rom`, brings the others.
fn with_companions(first: &Path, model: Model) -> Vec<PathBuf> {
    let name = first.file_name().and_then(|name| name.to_str());
    match name.and_then(|name| name.strip_suffix("-0.rom")) {
        Some(stem) => (0..model.roms())
            .map(|number| first.with_file_name(format!("{stem}-{number}.rom")))
            .collect(),
        None => vec![first.into()],
    }
}
