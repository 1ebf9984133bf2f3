//! What the assembler takes from its caller: files, the time and the environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use super::buffer::LARGE;
use super::{Buffer, decode};
use crate::limits;

/// A store of files. It also answers the assembler's other questions about the world.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder, among which a path written in another letter case is sought.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }

    /// The whole of a source file, as UTF-8 if it has a byte order mark. A store that can read a
    /// file piece by piece saves a copy by providing this.
    fn read_text(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.read(path)?;
        decode(&bytes[..], bytes.len())
    }

    /// The same, in whatever memory is quickest to fill.
    #[doc(hidden)]
    fn read_source(&self, path: &Path) -> io::Result<Buffer> {
        self.read_text(path).map(Buffer::from)
    }

    /// The time, for `__DATE__` and `__TIME__`. By default it is the system's.
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    /// A variable of the environment, such as `SOURCE_DATE_EPOCH`. By default it is the process's.
    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

/// The real file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

/// Has `read` take a file, given its size, unless that is past the limit.
fn read_limited<T>(
    path: &Path,
    read: impl FnOnce(&mut io::Take<fs::File>, usize) -> io::Result<T>,
) -> io::Result<T> {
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
    // A device has no size, and may have no end.
    let mut file = file.take(limits::FILE_BYTES + 1);
    let bytes = read(&mut file, size as usize)?;
    if file.limit() == 0 {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_limited(path, |file, size| {
            let mut bytes = Vec::with_capacity(size + 1);
            file.read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    fn read_text(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_limited(path, |file, size| decode(file, size))
    }

    fn read_source(&self, path: &Path) -> io::Result<Buffer> {
        read_limited(path, |file, size| {
            if size < LARGE {
                return decode(file, size).map(Buffer::from);
            }
            let bytes = Buffer::read_large(file, size)?;
            // No byte order mark begins in ASCII.
            match bytes[0].is_ascii() {
                true => Ok(bytes),
                false => decode(&bytes[..], size).map(Buffer::from),
            }
        })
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
