//! The program that a file belongs to, where no `zxkit.toml` says.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use zxkit_z80_asm::{Diagnostic, Dialect, Files, Options, Severity, build};

use super::outline::Outline;
use super::walk::{is_test_name, normalise, shared_parts, sources_in};
use super::{Program, decode_text};

/// Of a larger folder, only the files nearest to the one in question are read.
const MOST_SOURCES: usize = 1000;
const BUILD_SCRIPTS: [&str; 6] = [
    "Makefile",
    "makefile",
    "build.sh",
    "build.bat",
    "make.bat",
    ".vscode/tasks.json",
];

impl Program {
    /// Guesses from the sources in and below `folder`: the main file that includes `file`, the files
    /// that link with that, the include folders and the dialect. The paths start alike, and
    /// `options` are those to try the dialects with.
    pub fn guess(file: &Path, folder: &Path, files: &dyn Files, options: &Options) -> Self {
        let sources = Sources::around(&normalise(file), &normalise(folder), files);
        let units = sources.units();
        let Some(own) = units.iter().position(|unit| unit.members.contains(&0)) else {
            // It is included only by files that it includes.
            return Self::of(&[&sources.unit(0)], &sources, files, options);
        };
        // A library's file is best seen from a program that needs it.
        let programs = (0..units.len()).filter(|&it| units[it].outline.defines("main"));
        let around = [own]
            .into_iter()
            .filter(|&it| units[it].outline.defines("main"))
            .chain(programs)
            .map(|main| linked_with(main, &units))
            .find(|linked| linked.contains(&own));
        let linked = around.unwrap_or_else(|| linked_with(own, &units));
        let linked: Vec<_> = linked.into_iter().map(|it| &units[it]).collect();
        Self::of(&linked, &sources, files, options)
    }

    fn of(units: &[&Unit], sources: &Sources, files: &dyn Files, options: &Options) -> Self {
        let mut program = Self {
            sources: units
                .iter()
                .map(|it| sources.paths[it.main].clone())
                .collect(),
            options: options.clone(),
            ..Self::default()
        };
        let folders: BTreeSet<_> = units.iter().flat_map(|it| &it.include_paths).collect();
        program
            .options
            .include_paths
            .extend(folders.into_iter().cloned());
        program.options.include_paths.push(sources.folder.clone());
        let any = |test: fn(&Outline) -> bool| units.iter().any(|it| test(&it.outline));
        program.options.dialect = if any(|it| it.has_sections) || units.len() > 1 {
            Dialect::Native
        } else if any(|it| it.has_sjasmplus_directives) {
            Dialect::Sjasmplus
        } else {
            named_by_build_script(&program.sources[0], &sources.folder, files)
                .unwrap_or_else(|| program.dialect_with_fewest_errors(files))
        };
        program.layout = Self::plain_layout(program.options.dialect);
        program
    }

    fn dialect_with_fewest_errors(&self, files: &dyn Files) -> Dialect {
        let errors = |dialect| -> Vec<Diagnostic> {
            let options = Options {
                dialect,
                ..self.options.clone()
            };
            let outcome = build(&self.sources, files, &options, &Self::plain_layout(dialect));
            let messages = outcome.err().unwrap_or_default();
            messages
                .iter()
                .filter(|it| it.severity == Severity::Error)
                .cloned()
                .collect()
        };
        let native = errors(Dialect::Native);
        // To pasmo, a misspelt instruction is a label; that is no reason to turn to it.
        let is_slip = |it: &Diagnostic| {
            it.help
                .as_ref()
                .is_some_and(|it| it.starts_with("did you mean"))
        };
        if native.iter().all(is_slip) {
            return Dialect::Native;
        }
        let others = [Dialect::Sjasmplus, Dialect::Pasmo].map(|it| (it, errors(it).len()));
        let all = [(Dialect::Native, native.len())].into_iter().chain(others);
        all.min_by_key(|&(_, count)| count)
            .map_or(Dialect::Native, |(dialect, _)| dialect)
    }
}

fn named_by_build_script(main: &Path, top: &Path, files: &dyn Files) -> Option<Dialect> {
    let folders = main
        .ancestors()
        .skip(1)
        .take_while(|it| it.starts_with(top));
    let mut scripts = folders.flat_map(|folder| BUILD_SCRIPTS.map(|name| folder.join(name)));
    scripts.find_map(|script| {
        let text = decode_text(&files.read(&script).ok()?).to_lowercase();
        match (text.contains("sjasm"), text.contains("pasmo")) {
            (true, false) => Some(Dialect::Sjasmplus),
            (false, true) => Some(Dialect::Pasmo),
            _ => None,
        }
    })
}

/// The sources around a file: first itself, then the nearest.
struct Sources {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    outlines: Vec<Outline>,
    /// What each includes, with the folder from which its name leads there.
    includes: Vec<Vec<(usize, PathBuf)>>,
}

/// A file that no other includes, with all that it includes.
struct Unit {
    main: usize,
    members: BTreeSet<usize>,
    include_paths: BTreeSet<PathBuf>,
    outline: Outline,
}

impl Sources {
    fn around(file: &Path, folder: &Path, files: &dyn Files) -> Self {
        let mut paths = sources_in(folder, files);
        paths.retain(|path| !is_test_name(path) && path != file);
        paths.sort_by_key(|path| (usize::MAX - shared_parts(path, file), path.iter().count()));
        paths.truncate(MOST_SOURCES);
        paths.insert(0, file.into());
        let outline = |path: &PathBuf| {
            let text = decode_text(&files.read(path).unwrap_or_default());
            // A `.z80` may be a snapshot.
            if text.trim_end_matches('\0').contains('\0') {
                Outline::default()
            } else {
                Outline::of(&text)
            }
        };
        let outlines: Vec<_> = paths.iter().map(outline).collect();
        let lower: Vec<_> = paths.iter().map(|path| in_lower_case(path)).collect();
        let includes = (paths.iter().zip(&outlines))
            .map(|(from, outline)| {
                let found = |name: &String| find_included(from, name, &paths, &lower);
                outline.includes.iter().filter_map(found).collect()
            })
            .collect();
        Self {
            folder: folder.into(),
            paths,
            outlines,
            includes,
        }
    }

    fn units(&self) -> Vec<Unit> {
        let included: BTreeSet<_> = self.includes.iter().flatten().map(|it| it.0).collect();
        let mains = (0..self.paths.len()).filter(|it| !included.contains(it));
        mains.map(|main| self.unit(main)).collect()
    }

    fn unit(&self, main: usize) -> Unit {
        let mut unit = Unit {
            main,
            members: BTreeSet::new(),
            include_paths: BTreeSet::new(),
            outline: Outline::default(),
        };
        let mut waiting = vec![main];
        while let Some(file) = waiting.pop() {
            if !unit.members.insert(file) {
                continue;
            }
            unit.outline.absorb(&self.outlines[file]);
            for (included, folder) in &self.includes[file] {
                waiting.push(*included);
                if [file, main]
                    .iter()
                    .all(|&it| self.paths[it].parent() != Some(folder))
                {
                    unit.include_paths.insert(folder.clone());
                }
            }
        }
        unit
    }
}

fn in_lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// The file that `name` leads to from beside `from`, or else the nearest whose path ends with it.
fn find_included(
    from: &Path,
    name: &str,
    paths: &[PathBuf],
    lower: &[PathBuf],
) -> Option<(usize, PathBuf)> {
    let beside = from.parent()?;
    let wanted = in_lower_case(&normalise(&beside.join(name)));
    if let Some(index) = lower.iter().position(|path| *path == wanted) {
        return Some((index, beside.into()));
    }
    let name = in_lower_case(&normalise(Path::new(name)));
    let candidates = (0..paths.len()).filter(|&it| lower[it].ends_with(&name) && paths[it] != from);
    let index = candidates
        .rev()
        .max_by_key(|&it| shared_parts(&paths[it], from))?;
    Some((
        index,
        paths[index].ancestors().nth(name.iter().count())?.into(),
    ))
}

/// A unit, and those that define what it lacks, and so on.
fn linked_with(first: usize, units: &[Unit]) -> Vec<usize> {
    let (mut linked, mut whole) = (vec![first], Outline::default());
    whole.absorb(&units[first].outline);
    // The other dialects know no linker.
    let can_link = |outline: &Outline| outline.has_sections || !outline.has_sjasmplus_directives;
    while can_link(&whole) {
        let is_needed = |unit: &Unit| {
            let other = &unit.outline;
            let is_lacking = |name: &String| whole.words.contains(name) && !whole.defines(name);
            let is_rival = !other.labels.is_disjoint(&whole.labels)
                || other.origin.is_some() && other.origin == whole.origin;
            can_link(other)
                && other.labels.iter().chain(&other.constants).any(is_lacking)
                && !is_rival
        };
        let Some(next) = units.iter().position(is_needed) else {
            break;
        };
        whole.absorb(&units[next].outline);
        linked.push(next);
    }
    linked
}
