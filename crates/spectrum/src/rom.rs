//! ROM images, and where to find one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zxkit_zx_model::Model;
use zxkit_zx_model::memory::BANK_BYTES;

use crate::Error;

/// A 16K image of 48 BASIC, which is Sinclair's or a replacement such as OpenSE; or the images of
/// all of a 128K's ROMs.
#[derive(Clone)]
pub struct Rom(Arc<[u8]>);

impl Rom {
    /// Checks the size of an image of 48 BASIC.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match bytes.len() {
            BANK_BYTES => Ok(Self(bytes.into())),
            size => Err(Error::RomSize(size)),
        }
    }

    /// Takes all of a model's ROMs, one after another, or 48 BASIC alone. That then stands in for
    /// them all, so a 128K starts in 48 BASIC, but can page.
    pub fn for_model(model: Model, bytes: &[u8]) -> Result<Self, Error> {
        match Self(bytes.into()) {
            _ if !model.is_128k() || bytes.len() == BANK_BYTES => Self::from_bytes(bytes),
            set if set.is_whole_set_for(model) => Ok(set),
            _ => Err(Error::RomSetSize {
                model,
                bytes: bytes.len(),
            }),
        }
    }

    /// Whether it has as many ROMs as a model does.
    pub fn is_whole_set_for(&self, model: Model) -> bool {
        self.0.len() == usize::from(model.roms()) * BANK_BYTES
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
        Self::find_for(
            Model::Spectrum48,
            |name| std::env::var_os(name),
            Path::is_file,
        )?
        .pop()
    }

    /// The files of a model's ROMs in order, where Fuse keeps them and by the names that it gives
    /// them; failing those, `48.rom` or `opense.rom`. The caller supplies the environment's
    /// variables and says which files exist.
    pub fn find_for(
        model: Model,
        variable: impl Fn(&str) -> Option<OsString>,
        exists: impl Fn(&Path) -> bool,
    ) -> Option<Vec<PathBuf>> {
        let under = |name, folder| Some(Path::new(&variable(name)?).join(folder));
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
        let find = |name: &String| {
            let mut paths = folders.iter().map(|folder| folder.join(name));
            paths.find(|path| exists(path))
        };
        let sets = [model, Model::Spectrum48].map(Self::file_names);
        (sets.into_iter().chain([vec!["opense.rom".into()]]))
            .find_map(|names| names.iter().map(find).collect())
    }

    /// What Fuse calls the files of a model's ROMs.
    pub fn file_names(model: Model) -> Vec<String> {
        let stem = if model.is_plus3() {
            Model::Plus3
        } else {
            model
        };
        match model.roms() {
            1 => vec![format!("{stem}.rom")],
            count => (0..count).map(|n| format!("{stem}-{n}.rom")).collect(),
        }
    }

    /// One of a model's ROMs. Unless this is the model's whole set, that is 48 BASIC.
    pub(crate) fn page(&self, model: Model, number: u8) -> &[u8] {
        let start = match self.is_whole_set_for(model) {
            true => usize::from(number) * BANK_BYTES,
            false => self.0.len() - BANK_BYTES,
        };
        &self.0[start..][..BANK_BYTES]
    }
}
