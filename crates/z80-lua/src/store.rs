//! The files that scripts have written, held in memory in front of the real ones.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use mlua::{Error, Lua};

use crate::assembler::ask;
use crate::limits::MEGABYTES;

/// A file's bytes, shared by all who have it open.
pub(crate) type Contents = Rc<RefCell<Vec<u8>>>;

#[derive(Default)]
pub(crate) struct Store {
    files: RefCell<BTreeMap<PathBuf, Contents>>,
    bytes_written: Cell<usize>,
}

/// The path that a script means. Sources from Windows have backslashes.
pub(crate) fn path_of(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).replace('\\', "/").into()
}

fn key(path: &Path) -> PathBuf {
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

impl Store {
    /// A file as scripts have left it, or else as the assembler reads it.
    pub fn open(&self, lua: &Lua, path: &Path) -> mlua::Result<io::Result<Contents>> {
        if let Some(contents) = self.files.borrow().get(&key(path)) {
            return Ok(Ok(Rc::clone(contents)));
        }
        let path = path.to_owned();
        ask(lua, move |assembler| {
            assembler.read(&path).map(|bytes| Rc::new(bytes.into()))
        })
    }

    /// Makes a file one of those to be saved.
    pub fn keep(&self, path: &Path, contents: &Contents) {
        self.files
            .borrow_mut()
            .insert(key(path), Rc::clone(contents));
    }

    /// Takes back a file that a script has written.
    pub fn take(&self, path: &Path) -> Option<Contents> {
        self.files.borrow_mut().remove(&key(path))
    }

    /// Counts bytes that a file is about to grow by.
    pub fn grow(&self, bytes: usize) -> mlua::Result<()> {
        self.bytes_written
            .set(self.bytes_written.get().saturating_add(bytes));
        if self.bytes_written.get() > MEGABYTES << 20 {
            return Err(Error::MemoryError("files".into()));
        }
        Ok(())
    }

    pub fn written(&self, path: &Path) -> Option<Vec<u8>> {
        Some(self.files.borrow().get(&key(path))?.borrow().clone())
    }

    pub fn all(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let files = self.files.borrow();
        files
            .iter()
            .map(|(path, contents)| (path.clone(), contents.borrow().clone()))
            .collect()
    }
}
