//! Where source and binary files come from.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits;

/// A store of files.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, among which a path written in another letter case is sought.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// The real file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let too_large = || {
            io::Error::other(format!(
                "it is larger than {} MiB",
                limits::FILE_BYTES >> 20
            ))
        };
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        if size > limits::FILE_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        // A device has no size, and may have no end.
        let length = file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if length as u64 > limits::FILE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten();
        entries.flatten().map(|entry| entry.file_name()).collect()
    }
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(normalise(path.as_ref()), bytes.into());
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0
            .get(&normalise(path))
            .cloned()
            .ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = normalise(folder);
        let inside = self
            .0
            .keys()
            .filter_map(|path| path.strip_prefix(&folder).ok());
        inside
            .filter_map(|path| path.iter().next())
            .map(OsString::from)
            .collect()
    }
}

/// Removes `.` and `folder/..`.
pub(crate) fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// Reads `name` from the first folder that has it, as written or failing that in any letter case.
pub(crate) fn find(
    files: &dyn Files,
    folders: &[&Path],
    name: &str,
) -> io::Result<(PathBuf, Vec<u8>)> {
    let name = PathBuf::from(name.replace('\\', "/"));
    let exact = folders.iter().map(|folder| folder.join(&name));
    let loose = folders
        .iter()
        .filter_map(|folder| in_any_case(files, folder, &name));
    let mut failure = io::Error::from(ErrorKind::NotFound);
    for path in exact.chain(loose) {
        match files.read(&path) {
            Ok(bytes) => return Ok((path, bytes)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn in_any_case(files: &dyn Files, folder: &Path, name: &Path) -> Option<PathBuf> {
    let lower = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    let mut path = folder.to_owned();
    for part in name.components() {
        match part {
            Component::Normal(wanted) => {
                let alike = files
                    .list(&path)
                    .into_iter()
                    .filter(|found| lower(found) == lower(wanted));
                path.push(alike.min_by_key(|found| (found != wanted, found.clone()))?);
            }
            _ => path.push(part),
        }
    }
    Some(path)
}
