//! Sorts the paths that a user names into test files and the sources that they test.

use std::path::{Path, PathBuf};
use std::{fs, io};

use zxkit_z80_asm::{Dialect, Files};
use zxkit_zx_build::BuildError;

use super::UnitError;
use super::script::Script;

pub(super) const TEST_SUFFIX: &str = ".test.asm";

/// Files, by their part in testing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Found {
    /// Those with tests in them.
    pub tests: Vec<PathBuf>,
    /// The others.
    pub sources: Vec<PathBuf>,
}

/// A file that has a test in it is a test file, and any other is a source. A folder stands for
/// every `*.test.asm` under it. It is an error to find no tests.
pub fn find(paths: &[PathBuf], files: &dyn Files) -> Result<Found, UnitError> {
    let mut found = Found::default();
    for path in paths {
        if path.is_dir() {
            search(path, &mut found.tests)?;
        } else if is_test_name(path) || has_tests(&read(path, files)?) {
            found.tests.push(path.clone());
        } else {
            found.sources.push(path.clone());
        }
    }
    if found.tests.is_empty() {
        let names: Vec<String> = paths
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        return Err(UnitError::NoTests(names.join(", ")));
    }
    Ok(found)
}

fn has_tests(bytes: &[u8]) -> bool {
    !Script::new(bytes, Dialect::Native, 0).labels.is_empty()
}

pub(super) fn is_test_name(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(TEST_SUFFIX)
}

pub(super) fn read(path: &Path, files: &dyn Files) -> Result<Vec<u8>, BuildError> {
    files
        .read(path)
        .map_err(|cause| BuildError::unreadable(path, &cause))
}

/// Links to folders are not followed, nor are hidden folders or Cargo's `target` entered.
fn search(folder: &Path, tests: &mut Vec<PathBuf>) -> Result<(), BuildError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|cause| BuildError::unreadable(folder, &cause))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name());
        if name.as_encoded_bytes().starts_with(b".") || name == "target" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, tests)?;
        } else if is_test_name(&path) {
            tests.push(path.strip_prefix(".").unwrap_or(&path).into());
        }
    }
    Ok(())
}
