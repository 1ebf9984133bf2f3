//! ROM images, and where to find one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Error;

const ROM_BYTES: usize = 0x4000;

/// A 16K ROM image: Sinclair's 48K BASIC, or a replacement such as OpenSE.
#[derive(Clone)]
pub struct Rom(Arc<[u8]>);

impl Rom {
    /// Checks the size of an image.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match bytes.len() {
            ROM_BYTES => Ok(Self(bytes.into())),
            size => Err(Error::RomSize(size)),
        }
    }

    /// Reads an image from a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(|cause| Error::RomUnreadable {
            path: path.to_owned(),
            cause,
        })?;
        Self::from_bytes(&bytes)
    }

    /// Looks where Fuse keeps its ROMs: for `48.rom`, and failing that for `opense.rom`.
    pub fn find() -> Option<PathBuf> {
        let under = |variable, folder| Some(Path::new(&std::env::var_os(variable)?).join(folder));
        let system = [
            "/usr/local/share/spectrum-roms",
            "/usr/share/spectrum-roms",
            "/usr/local/share/fuse",
            "/usr/share/fuse",
            "/opt/homebrew/share/fuse",
            "/Applications/Fuse.app/Contents/Resources",
        ];
        let folders: Vec<PathBuf> = (under("HOME", ".spectrum-roms").into_iter())
            .chain(system.map(PathBuf::from))
            .chain(under("ProgramFiles(x86)", "Fuse/roms"))
            .chain(under("ProgramFiles", "Fuse/roms"))
            .collect();
        ["48.rom", "opense.rom"]
            .iter()
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
            .find(|path| path.is_file())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }
}
