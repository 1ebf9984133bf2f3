//! Where a build's files come from, and the record of which it asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use zxkit_z80_asm::{Buffer, Disk, Files};
use zxkit_z80_debug::Tables;
use zxkit_zx_build::WithRoutines;

use crate::commands::build::built_in_sources;
use crate::files;

/// The disk, with the routines that zxkit provides behind it. What it reads is safe from writing.
pub struct DiskAndRoutines;

const BEHIND: WithRoutines<Disk> = WithRoutines {
    files: Disk,
    sources: built_in_sources,
};

impl DiskAndRoutines {
    pub fn mark_built_in(tables: &mut Tables) {
        BEHIND.mark_built_in(tables);
    }
}

impl Files for DiskAndRoutines {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        files::note_read(path);
        BEHIND.read(path)
    }

    fn read_source(&self, path: &Path) -> io::Result<Buffer> {
        files::note_read(path);
        BEHIND.read_source(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        BEHIND.list(folder)
    }
}

/// A file's time and length; `None` if there is no such file.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let found = path.metadata().ok().filter(|found| found.is_file())?;
    Some((found.modified().ok()?, found.len()))
}

/// [`DiskAndRoutines`], which remembers each file and folder as it was when first asked for.
#[derive(Default)]
pub struct Inputs {
    files: RefCell<BTreeMap<PathBuf, Stamp>>,
    folders: RefCell<BTreeMap<PathBuf, Vec<OsString>>>,
}

impl Files for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path);
        DiskAndRoutines.read(path)
    }

    fn read_source(&self, path: &Path) -> io::Result<Buffer> {
        self.note(path);
        DiskAndRoutines.read_source(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let names = DiskAndRoutines.list(folder);
        (self.folders.borrow_mut())
            .entry(folder.into())
            .or_insert_with(|| source_names(&names));
        names
    }
}

/// A pattern of `zxkit.toml` may come to match another source. Outputs and backups do not count.
fn source_names(names: &[OsString]) -> Vec<OsString> {
    let mut names = names.to_vec();
    names.retain(|name| zxkit_zx_build::project::is_source_name(name.as_ref()));
    names.sort();
    names
}

impl Inputs {
    pub fn note(&self, path: &Path) {
        (self.files.borrow_mut())
            .entry(path.into())
            .or_insert_with(|| stamp(path));
    }

    /// Takes the run's own output for no change, although the source may have read it.
    pub fn note_written(&self, output: &Path) {
        let output = zxkit_zx_build::project::normalise(output);
        if let Some(known) = self.files.borrow_mut().get_mut(&output) {
            *known = stamp(&output);
        }
    }

    /// Whether a file has been changed, removed, or put where one was sought.
    pub fn have_changed(&self) -> bool {
        let (files, folders) = (self.files.borrow(), self.folders.borrow());
        files.iter().any(|(path, then)| stamp(path) != *then)
            || (folders.iter()).any(|(path, then)| source_names(&Disk.list(path)) != *then)
    }

    /// Rules for make and ninja. Each input also gets an empty rule, as from `gcc -MP`, so that
    /// make carries on when one is deleted.
    pub fn depfile(&self, targets: &[&PathBuf]) -> String {
        let files = self.files.borrow();
        let inputs = files
            .iter()
            .filter(|(path, stamp)| stamp.is_some() && !targets.contains(path));
        let inputs: Vec<String> = inputs.map(|(path, _)| escaped(path)).collect();
        let targets: Vec<String> = targets.iter().map(|path| escaped(path)).collect();
        let mut text = targets.join(" ") + ":";
        text.extend(inputs.iter().map(|input| format!(" \\\n  {input}")));
        text += "\n";
        text.extend(inputs.iter().map(|input| format!("\n{input}:\n")));
        text
    }
}

fn escaped(path: &Path) -> String {
    let text = path.to_string_lossy().replace('$', "$$");
    let text = text.replace(' ', "\\ ").replace('#', "\\#");
    // On Windows a colon belongs to the drive, and both tools know that.
    if cfg!(windows) {
        text
    } else {
        text.replace(':', "\\:")
    }
}
