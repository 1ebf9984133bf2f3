//! Finds files by pattern, through the caller's [`Files`].

use std::collections::{BTreeSet, VecDeque};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use zxkit_z80_asm::Files;

/// A link that leads back to its own folder ends here.
const DEEPEST: usize = 16;
/// Far more names than any Z80 project has.
pub(super) const MOST_NAMES: usize = 50_000;
/// Other tools keep very many files in these.
const SKIPPED: [&str; 2] = ["target", "node_modules"];

pub(super) const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

pub const SOURCE_EXTENSIONS: [&str; 9] =
    ["asm", "inc", "z80s", "z8a", "a80", "s", "i", "mac", "z80"];

/// Whether a file's extension is one that Z80 source usually has.
pub fn is_source_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS
        .iter()
        .any(|usual| extension.eq_ignore_ascii_case(usual))
}

/// Whether a file is named as one with unit tests is.
pub fn is_test_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_ascii_lowercase().contains(".test.")
}

/// `NAME.asm`, for `NAME.test.asm`.
pub fn tested_by(test: &Path) -> Option<PathBuf> {
    let name = test.file_name()?.to_str()?;
    let at = name.to_ascii_lowercase().find(".test.")?;
    Some(test.with_file_name([&name[..at], &name[at + ".test".len()..]].concat()))
}

/// The sources in and below a folder, tests too. Of a huge folder, only the shallower ones.
pub fn sources_in(folder: &Path, files: &dyn Files) -> Vec<PathBuf> {
    let (mut paths, _) = below(folder, DEEPEST, files);
    paths.retain(|path| is_source_name(path));
    paths
}

/// Removes `.` and `folder/..`.
pub fn normalise(path: &Path) -> PathBuf {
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

/// How many components two paths begin with in common.
pub(super) fn shared_parts(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// Everything up to `depth` levels below a folder, in order, but for what is hidden. The flag is
/// false if the search stopped at [`MOST_NAMES`], having taken the shallower names first.
fn below(folder: &Path, depth: usize, files: &dyn Files) -> (Vec<PathBuf>, bool) {
    let is_wanted = |name: &OsString| {
        !name.as_encoded_bytes().starts_with(b".") && !SKIPPED.iter().any(|it| name == it)
    };
    let mut found = BTreeSet::new();
    let mut queue = VecDeque::from([(folder.to_owned(), depth.min(DEEPEST))]);
    while found.len() <= MOST_NAMES
        && let Some((path, depth)) = queue.pop_front()
    {
        for name in files.list(&path).into_iter().filter(is_wanted) {
            if found.insert(path.join(&name)) && depth > 1 {
                queue.push_back((path.join(name), depth - 1));
            }
        }
    }
    let is_whole = found.len() <= MOST_NAMES;
    (found.into_iter().collect(), is_whole)
}

/// The files that a pattern such as `lib/**/*.asm` stands for, or `None` if the search is too long.
pub(super) fn matching(
    folder: &Path,
    pattern: &Pattern,
    files: &dyn Files,
) -> Option<Vec<PathBuf>> {
    let parts: Vec<&str> = pattern.as_str().split('/').collect();
    let fixed = parts.iter().take_while(|part| !is_pattern(part)).count();
    let depth = if parts.contains(&"**") {
        DEEPEST
    } else {
        parts.len() - fixed
    };
    let start = normalise(&folder.join(parts[..fixed].join("/")));
    let rest = Pattern::new(&parts[fixed..].join("/")).ok()?;
    let (mut found, is_whole) = below(&start, depth, files);
    found.retain(|path| {
        let matches = |inner| rest.matches_path_with(inner, MATCHING);
        path.strip_prefix(&start).is_ok_and(matches) && files.list(path).is_empty()
    });
    is_whole.then_some(found)
}

pub(super) fn is_pattern(text: &str) -> bool {
    text.contains(['*', '?'])
}
