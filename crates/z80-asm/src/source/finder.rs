//! Finds a file by a name that may have backslashes or be in the wrong letter case.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Files;

/// The names in a folder, by their lower case.
type Listing = FxHashMap<String, Vec<OsString>>;

/// Lists each folder once, however many names are sought in it.
#[derive(Default)]
pub(crate) struct Finder {
    folders: FxHashMap<PathBuf, Listing>,
}

fn lower(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

impl Finder {
    /// Reads `name` from the first folder that has it, as written or failing that in any case.
    pub fn find<T>(
        &mut self,
        files: &dyn Files,
        folders: &[PathBuf],
        name: &str,
        read: impl Fn(&Path) -> io::Result<T>,
    ) -> io::Result<(PathBuf, T)> {
        let name = PathBuf::from(name.replace('\\', "/"));
        let exact = folders.iter().map(|folder| folder.join(&name));
        let loose = folders
            .iter()
            .filter_map(|folder| self.in_any_case(files, folder, &name));
        let mut failure = io::Error::from(ErrorKind::NotFound);
        for path in exact.chain(loose) {
            match read(&path) {
                Ok(bytes) => return Ok((path, bytes)),
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn in_any_case(&mut self, files: &dyn Files, folder: &Path, name: &Path) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for part in name.components() {
            let Component::Normal(wanted) = part else {
                path.push(part);
                continue;
            };
            let listing = self.folders.entry(path.clone()).or_insert_with(|| {
                let mut listing = Listing::default();
                for found in files.list(&path) {
                    listing.entry(lower(&found)).or_default().push(found);
                }
                listing
            });
            let alike = listing.get(&lower(wanted))?.iter();
            path.push(alike.min_by_key(|&found| (found != wanted, found))?);
        }
        Some(path)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::MemoryFiles;

    #[derive(Default)]
    struct Counting(MemoryFiles, Cell<usize>);

    impl Files for Counting {
        fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
            self.0.read(path)
        }

        fn list(&self, folder: &Path) -> Vec<OsString> {
            self.1.set(self.1.get() + 1);
            self.0.list(folder)
        }
    }

    #[test]
    fn each_folder_is_listed_once() {
        let (mut files, mut finder) = (Counting::default(), Finder::default());
        (0..200).for_each(|number| files.0.insert(format!("lib/part{number}.inc"), [number]));
        for number in 0..200 {
            let name = format!("LIB\\Part{number}.INC");
            let found = finder.find(&files, &[PathBuf::new()], &name, |path| files.read(path));
            assert_eq!(found.unwrap().1, [number]);
        }
        assert_eq!(files.1.get(), 2);
    }
}
