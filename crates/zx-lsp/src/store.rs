//! The files as the user sees them: the editor's unsaved text in front of the disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zxkit_z80_asm::Files;
use zxkit_z80_debug::Tables;
use zxkit_zx_build::WithRoutines;
use zxkit_zx_build::project::normalise;

use crate::text::MARK;

/// `None` if the file cannot be read.
pub(crate) type Contents = Option<Rc<[u8]>>;

/// Files with zxkit's own routines behind them.
pub(crate) trait Disk: Files {
    fn mark_built_in(&self, tables: &mut Tables);
}

impl<F: Files> Disk for WithRoutines<F> {
    fn mark_built_in(&self, tables: &mut Tables) {
        Self::mark_built_in(self, tables);
    }
}

#[derive(Clone)]
pub(crate) struct Store<'a> {
    pub disk: &'a dyn Disk,
    pub open: BTreeMap<PathBuf, Rc<[u8]>>,
    /// What has been read since [`Self::forget_disk`].
    seen: RefCell<HashMap<PathBuf, Contents>>,
}

impl<'a> Store<'a> {
    pub fn new(disk: &'a dyn Disk) -> Self {
        Self {
            disk,
            open: BTreeMap::new(),
            seen: RefCell::default(),
        }
    }

    /// Not every editor reports changes on disk, so files are compared with what a build read.
    pub fn forget_disk(&mut self) {
        self.seen.get_mut().clear();
    }

    /// The path is normalised.
    pub fn contents(&self, path: &Path) -> Contents {
        if let Some(text) = self.open.get(path) {
            return Some(text.clone());
        }
        let mut seen = self.seen.borrow_mut();
        if let Some(contents) = seen.get(path) {
            return contents.clone();
        }
        let contents = self.read_disk(path).ok().map(Rc::from);
        seen.insert(path.into(), contents.clone());
        contents
    }

    pub fn has_mark(&self, path: &Path) -> bool {
        self.open
            .get(path)
            .is_some_and(|text| text.starts_with(MARK.as_bytes()))
    }

    /// The server's working folder has nothing to do with the project.
    fn read_disk(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.is_absolute() {
            true => self.disk.read(path),
            false => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl Files for Store<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.contents(&normalise(path)) {
            Some(bytes) => Ok(bytes.to_vec()),
            // Again, for the cause.
            None => self.read_disk(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = normalise(folder);
        if !folder.is_absolute() {
            return Vec::new();
        }
        let inside = self
            .open
            .keys()
            .filter_map(|path| path.strip_prefix(&folder).ok());
        let mut names = self.disk.list(&folder);
        names.extend(
            inside
                .filter_map(|path| path.iter().next())
                .map(OsString::from),
        );
        names.sort();
        names.dedup();
        names
    }
}

/// Every file that something asked for, found or not, with what it got.
#[derive(Default)]
pub(crate) struct Reads(RefCell<BTreeMap<PathBuf, Contents>>);

impl Reads {
    pub fn note(&self, path: &Path, store: &Store) {
        let path = normalise(path);
        let contents = store.contents(&path);
        self.0.borrow_mut().insert(path, contents);
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.borrow().get(path).is_some_and(Option::is_some)
    }

    pub fn are_current(&self, store: &Store) -> bool {
        (self.0.borrow().iter()).all(|(path, contents)| store.contents(path) == *contents)
    }
}
