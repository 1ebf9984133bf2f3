//! The routines that zxkit provides to any program, such as `zxkit/unpack.asm`.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use zxkit_z80_asm::{Buffer, Files};
use zxkit_z80_debug::Tables;

use crate::Sources;

/// Some files, with zxkit's routines behind them. A real file of the same name comes first.
pub struct WithRoutines<F> {
    pub files: F,
    /// Gives a copy of `z80src`, which has the routines in `lib/loader`. Few builds need it.
    pub sources: fn() -> Sources,
}

impl<F: Files> WithRoutines<F> {
    fn routine(&self, path: &Path) -> Option<Vec<u8>> {
        let name = path.file_name()?.to_str()?;
        let sources = path.parent()?.ends_with("zxkit").then(self.sources)?;
        Some(sources.file(&format!("lib/loader/{name}")).ok()?.to_vec())
    }

    /// Marks the source files that came from zxkit itself.
    pub fn mark_built_in(&self, tables: &mut Tables) {
        for file in &mut tables.files {
            let path = Path::new(&file.path);
            file.is_built_in = self.routine(path).is_some() && self.files.read(path).is_err();
        }
    }
}

impl<F: Files> Files for WithRoutines<F> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        (self.files.read(path)).or_else(|error| self.routine(path).ok_or(error))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.files.list(folder)
    }

    fn read_text(&self, path: &Path) -> io::Result<Vec<u8>> {
        (self.files.read_text(path)).or_else(|error| self.routine(path).ok_or(error))
    }

    fn read_source(&self, path: &Path) -> io::Result<Buffer> {
        let routine = || self.routine(path).map(Buffer::from);
        (self.files.read_source(path)).or_else(|error| routine().ok_or(error))
    }

    fn now(&self) -> SystemTime {
        self.files.now()
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.files.variable(name)
    }
}
