//! What one build found out, and the way between its places and an editor's.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zxkit_z80_asm::{Analysis, Dialect, language};
use zxkit_z80_debug::{DebugInfo, Place, SourceFile, Symbol, SymbolKind};
use zxkit_z80_isa::InstructionSet;
use zxkit_zx_build::project::{Program, is_test_name, normalise};

use crate::features::problems::{self, Problem};
use crate::scopes::Scopes;
use crate::store::Store;
use crate::text::{self, Position, Range, Site};

pub(crate) struct Snapshot {
    pub debug: DebugInfo,
    pub dialect: Dialect,
    pub ignores_case: bool,
    pub instructions: InstructionSet,
    pub problems: Vec<(PathBuf, Problem)>,
    /// By their indices in the debug information.
    files: Vec<File>,
    /// A file that is included by two paths is there twice. This has the first.
    by_path: HashMap<PathBuf, u32>,
}

struct File {
    path: PathBuf,
    /// The first index with that path.
    first: u32,
    has_mark: bool,
    scopes: OnceCell<Scopes>,
}

impl Snapshot {
    pub fn new(
        analysis: Analysis,
        program: &Program,
        guests: &BTreeSet<PathBuf>,
        store: &Store,
    ) -> Self {
        let mut tables = analysis.debug.into_tables();
        store.disk.mark_built_in(&mut tables);
        let written = |path: &Path| {
            let text = language::decode(&store.contents(path).unwrap_or_default());
            SourceFile::new(path.to_string_lossy(), text)
        };
        let (mut files, mut by_path) = (Vec::new(), HashMap::new());
        let read: Vec<_> = tables
            .files
            .iter()
            .map(|it| normalise(Path::new(&it.path)))
            .collect();
        let unread = guests
            .iter()
            .chain(&program.sources)
            .filter(|it| !read.contains(it));
        for (index, path) in read.iter().chain(unread).enumerate() {
            match tables.files.get_mut(index) {
                // The assembler was given the tests rewritten.
                Some(file) if is_test_name(path) => *file = written(path),
                Some(_) => {}
                None => tables.files.push(written(path)),
            }
            files.push(File {
                path: path.clone(),
                first: *by_path.entry(path.clone()).or_insert(index as u32),
                has_mark: store.has_mark(path),
                scopes: OnceCell::new(),
            });
        }
        let is_next = tables
            .device
            .as_ref()
            .is_some_and(|it| it.name.contains("NEXT"));
        let mut snapshot = Self {
            instructions: program.instructions.max(if is_next {
                InstructionSet::Z80N
            } else {
                InstructionSet::Z80
            }),
            debug: DebugInfo::new(tables),
            dialect: program.options.dialect,
            ignores_case: program.options.ignore_case,
            problems: Vec::new(),
            files,
            by_path,
        };
        snapshot.problems =
            problems::of_build(&analysis.diagnostics, &snapshot, &program.sources[0]);
        snapshot
    }

    pub fn file(&self, path: &Path) -> Option<u32> {
        self.by_path.get(path).copied()
    }

    /// Those that an editor can open, which zxkit's own routines and the defines are not.
    pub fn files_on_disk(&self) -> impl Iterator<Item = u32> {
        self.by_path
            .values()
            .copied()
            .filter(|&file| self.is_on_disk(file))
    }

    pub fn is_on_disk(&self, file: u32) -> bool {
        self.path(file).is_absolute() && !self.source(file).is_built_in
    }

    pub fn path(&self, file: u32) -> &Path {
        &self.files[file as usize].path
    }

    pub fn is_same_file(&self, one: u32, other: u32) -> bool {
        self.files[one as usize].first == self.files[other as usize].first
    }

    pub fn source(&self, file: u32) -> &SourceFile {
        &self.debug.files[file as usize]
    }

    pub fn scopes(&self, file: u32) -> &Scopes {
        self.files[file as usize].scopes.get_or_init(|| {
            let is_callable =
                |it: &&Symbol| matches!(it.kind, SymbolKind::Macro | SymbolKind::Struct);
            let callables: Vec<_> = self
                .debug
                .symbols
                .iter()
                .filter(is_callable)
                .map(|it| &*it.name)
                .collect();
            Scopes::new(file, self.source(file), self.dialect, &callables)
        })
    }

    pub fn text(&self, place: Place) -> &str {
        let bytes = self
            .source(place.file)
            .line(place.line)
            .get(place.columns());
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    /// The columns before the text of a line.
    pub fn margin(&self, file: u32, line: u32) -> u32 {
        u32::from(line == 1 && self.files[file as usize].has_mark)
    }

    pub fn range(&self, place: Place) -> Range {
        let line = self.source(place.file).line(place.line);
        let column = |byte| self.margin(place.file, place.line) + text::column_of_byte(line, byte);
        Range::on_line(
            place.line.saturating_sub(1),
            column(place.start)..column(place.end),
        )
    }

    pub fn site(&self, place: Place) -> Site {
        Site {
            path: self.path(place.file).into(),
            range: self.range(place),
        }
    }

    pub fn whole_line(&self, file: u32, line: u32) -> Place {
        Place {
            file,
            line,
            start: 0,
            end: self.source(file).line(line).len() as u32,
        }
    }

    pub fn is_same_name(&self, one: &str, other: &str) -> bool {
        one == other || self.ignores_case && one.eq_ignore_ascii_case(other)
    }

    /// Whether a word is a symbol's name, or the part of it after its owner or module.
    pub fn is_called(&self, symbol: &Symbol, word: &str) -> bool {
        let split = symbol
            .name
            .len()
            .checked_sub(word.len())
            .and_then(|at| symbol.name.split_at_checked(at));
        split.is_some_and(|(before, last)| {
            self.is_same_name(last, word) && (before.is_empty() || before.ends_with('.'))
        })
    }
}

/// One file of a snapshot.
pub(crate) struct View {
    pub snapshot: Rc<Snapshot>,
    pub file: u32,
}

impl View {
    pub fn new(snapshot: Rc<Snapshot>, path: &Path) -> Option<Self> {
        Some(Self {
            file: snapshot.file(path)?,
            snapshot,
        })
    }

    /// An empty place.
    pub fn place(&self, position: Position) -> Place {
        let (file, line) = (self.file, position.line.saturating_add(1));
        let column = position
            .column
            .saturating_sub(self.snapshot.margin(file, line));
        let byte = text::byte_of_column(self.snapshot.source(file).line(line), column);
        Place {
            file,
            line,
            start: byte,
            end: byte,
        }
    }

    /// Whether a cursor is in a place, or at either end.
    pub fn touches(&self, cursor: Place, place: Place) -> bool {
        place.line == cursor.line
            && (place.start..=place.end).contains(&cursor.start)
            && self.snapshot.is_same_file(place.file, cursor.file)
    }
}
