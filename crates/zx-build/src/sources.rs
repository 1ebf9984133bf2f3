//! The files of `z80src/`, held in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use zxkit_z80_asm::{MemoryFiles, Options};

use crate::BuildError;

/// Deeper than any real tree: a link that leads back to its own folder ends here.
const DEEPEST: usize = 16;

/// Source and data files, by paths such as `lib/loader/loader.asm`.
/// Cloning is cheap.
#[derive(Clone, Default)]
pub struct Sources(BTreeMap<String, Arc<[u8]>>);

impl Sources {
    /// The folder's usual name, by which messages call it.
    pub const FOLDER: &str = "z80src";

    /// Reads a whole folder, but for hidden files.
    pub fn from_dir(folder: impl AsRef<Path>) -> Result<Self, BuildError> {
        let mut sources = Self::default();
        sources.add_folder(folder.as_ref(), "")?;
        Ok(sources)
    }

    /// Takes paths and their contents.
    pub fn from_files(files: &[(&str, &[u8])]) -> Self {
        let entry = |&(path, bytes): &(&str, &[u8])| (path.to_owned(), bytes.into());
        Self(files.iter().map(entry).collect())
    }

    /// For tests: the `z80src/` of the checkout that this crate was compiled in.
    pub fn checkout() -> Result<Self, BuildError> {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        Self::from_dir(workspace.join(Self::FOLDER))
    }

    /// One file's contents.
    pub fn file(&self, path: &str) -> Result<&[u8], BuildError> {
        let found = self.0.get(path).map(|bytes| &bytes[..]);
        found.ok_or_else(|| BuildError::Missing(path.into()))
    }

    /// The same sources with one file added or replaced.
    #[must_use]
    pub fn with_file(&self, path: &str, bytes: Vec<u8>) -> Self {
        let mut sources = self.clone();
        sources.0.insert(path.into(), bytes.into());
        sources
    }

    /// Every path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The path by which the assembler knows a file. It is the same on every system.
    pub fn shown(path: &str) -> PathBuf {
        format!("{}/{path}", Self::FOLDER).into()
    }

    pub fn for_assembler(&self) -> MemoryFiles {
        let mut files = MemoryFiles::default();
        for (path, bytes) in &self.0 {
            files.insert(Self::shown(path), &bytes[..]);
        }
        files
    }

    pub fn options() -> Options {
        Options {
            include_paths: vec![Self::FOLDER.into()],
            ..Options::default()
        }
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<(), BuildError> {
        let unreadable = |path: &Path, cause: io::Error| BuildError::unreadable(path, &cause);
        if prefix.matches('/').count() > DEEPEST {
            let cause = format!("folders are nested more than {DEEPEST} deep");
            return Err(unreadable(folder, io::Error::other(cause)));
        }
        for entry in fs::read_dir(folder).map_err(|cause| unreadable(folder, cause))? {
            let entry = entry.map_err(|cause| unreadable(folder, cause))?;
            let (path, name) = (entry.path(), entry.file_name());
            let name = name.to_string_lossy();
            if name.starts_with('.') {
                continue;
            }
            if path.is_dir() {
                self.add_folder(&path, &format!("{prefix}{name}/"))?;
            } else if path.is_file() {
                let bytes = fs::read(&path).map_err(|cause| unreadable(&path, cause))?;
                self.0.insert(format!("{prefix}{name}"), bytes.into());
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
