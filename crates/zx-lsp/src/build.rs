//! Assembles and links one program, assembling again only the files that have changed.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::{io, slice};

use zxkit_z80_asm::{
    Detail, Dialect, Files, Object, Packing, Setup, assemble_anyway, check_anyway, link_anyway,
};
use zxkit_zx_build::project::{Program, is_test_name, normalise};
use zxkit_zx_workbench::unit::Script;

use crate::features::problems;
use crate::snapshot::Snapshot;
use crate::store::{Reads, Store};

struct Assembled {
    object: Object,
    reads: Reads,
    tests: Tests,
}

/// What the files of unit tests in an object hold.
#[derive(Default)]
struct Tests {
    labels: Vec<String>,
    /// Malformed directives, each with its file and line.
    faults: Vec<(PathBuf, usize, String)>,
}

/// Programs of one project have many files in common, and share their objects through this.
#[derive(Clone, Default)]
pub(crate) struct Assembler(HashMap<String, Weak<Assembled>>);

/// The store, noting what is read from it and rewriting unit tests as plain source.
struct Recording<'a> {
    store: &'a Store<'a>,
    dialect: Dialect,
    reads: Reads,
    tests: RefCell<Tests>,
}

impl Files for Recording<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.reads.note(path, self.store);
        let bytes = self.store.read(path)?;
        if !is_test_name(path) {
            return Ok(bytes);
        }
        let plain = Script::new(&bytes, self.dialect, self.tests.borrow().labels.len());
        let mut tests = self.tests.borrow_mut();
        tests.labels.extend(plain.labels);
        tests.faults.extend(
            plain
                .fault
                .map(|(line, cause)| (normalise(path), line, cause)),
        );
        Ok(plain.rewritten)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.store.list(folder)
    }
}

impl Assembler {
    fn object(&mut self, sources: &[PathBuf], setup: &Setup, store: &Store) -> Rc<Assembled> {
        let key = format!(
            "{:?}",
            (sources, &setup.options, setup.instructions, setup.detail)
        );
        let known = self.0.get(&key).and_then(Weak::upgrade);
        known
            .filter(|it| it.reads.are_current(store))
            .unwrap_or_else(|| {
                let files = Recording {
                    store,
                    dialect: setup.options.dialect,
                    reads: Reads::default(),
                    tests: RefCell::default(),
                };
                let object = assemble_anyway(sources, &files, setup.clone());
                let assembled = Rc::new(Assembled {
                    object,
                    reads: files.reads,
                    tests: files.tests.into_inner(),
                });
                self.0.insert(key, Rc::downgrade(&assembled));
                assembled
            })
    }
}

/// How much a snapshot holds. Each takes longer than the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// The messages, but for those that depend on the size of compressed sections.
    Quick,
    Messages,
    /// Also every name and statement.
    Full,
}

#[derive(Clone)]
pub(crate) struct Build {
    pub program: Program,
    /// A file of unit tests that is linked with the program.
    pub test: Option<PathBuf>,
    /// Files that belong to it although it may not read them, as when an `include` is under `if 0`.
    pub guests: BTreeSet<PathBuf>,
    /// It was made only to be searched, so nobody waits for its messages.
    pub is_background: bool,
    /// Files have changed since the snapshot.
    pub is_stale: bool,
    depth: Depth,
    parts: Vec<Rc<Assembled>>,
    /// Those of the last build that noted more or less than this one, for the next such to use.
    spare_parts: Vec<Rc<Assembled>>,
    guest_reads: Rc<Reads>,
    pub snapshot: Option<Rc<Snapshot>>,
}

impl Build {
    pub fn new(program: Program, test: Option<PathBuf>) -> Self {
        Self {
            program,
            test,
            guests: BTreeSet::new(),
            is_background: false,
            is_stale: true,
            depth: Depth::Quick,
            parts: Vec::new(),
            spare_parts: Vec::new(),
            guest_reads: Rc::default(),
            snapshot: None,
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.test == other.test && format!("{:?}", self.program) == format!("{:?}", other.program)
    }

    /// As far as is known without building it again.
    pub fn has(&self, path: &Path) -> bool {
        self.program
            .sources
            .iter()
            .chain(&self.test)
            .any(|it| it == path)
            || self.guests.contains(path)
            || self.parts.iter().any(|part| part.reads.has(path))
    }

    pub fn check(&mut self, store: &Store) {
        let reads = self.parts.iter().map(|part| &part.reads);
        self.is_stale = self.is_stale
            || !reads
                .chain([&*self.guest_reads])
                .all(|it| it.are_current(store));
    }

    /// Whether the snapshot is up to date, and holds this much.
    pub fn reaches(&self, depth: Depth) -> bool {
        !self.is_stale && self.depth >= depth
    }

    pub fn current(
        &mut self,
        depth: Depth,
        assembler: &mut Assembler,
        store: &Store,
    ) -> Rc<Snapshot> {
        match &self.snapshot {
            Some(snapshot) if self.reaches(depth) => snapshot.clone(),
            _ => {
                if (depth == Depth::Full) != (self.depth == Depth::Full) {
                    std::mem::swap(&mut self.parts, &mut self.spare_parts);
                }
                self.depth = depth;
                let snapshot = Rc::new(self.run(assembler, store));
                (self.snapshot, self.is_stale) = (Some(snapshot.clone()), false);
                snapshot
            }
        }
    }

    fn run(&mut self, assembler: &mut Assembler, store: &Store) -> Snapshot {
        let (program, mut parts) = (&self.program, Vec::new());
        let setup = program.setup(match self.depth {
            Depth::Full => Detail::References,
            _ => Detail::Plain,
        });
        parts.extend(
            self.test
                .iter()
                .map(|test| assembler.object(slice::from_ref(test), &setup, store)),
        );
        let mut sources = program.sources.clone();
        // A test may include its own copy of the code.
        sources.retain(|source| !parts.iter().any(|test| test.reads.has(source)));
        // The other dialects know no linker, and read their files as one source.
        let together = if program.options.dialect == Dialect::Native {
            1
        } else {
            sources.len().max(1)
        };
        parts.splice(
            ..0,
            sources
                .chunks(together)
                .map(|it| assembler.object(it, &setup, store)),
        );

        let mut layout = program.layout.clone();
        if self.test.is_some() {
            layout.roots = parts
                .iter()
                .flat_map(|it| it.tests.labels.clone())
                .collect();
        }
        let objects: Vec<Object> = parts.iter().map(|it| it.object.clone()).collect();
        let analysis = match self.depth {
            Depth::Quick => check_anyway(&objects, &layout, Packing::Skipped),
            Depth::Messages => check_anyway(&objects, &layout, Packing::Real),
            Depth::Full => link_anyway(&objects, &layout),
        };
        let mut snapshot = Snapshot::new(analysis, program, &self.guests, store);
        if self.test.is_some() {
            // The program's own build reports on the rest.
            snapshot.problems.retain(|(path, _)| is_test_name(path));
        }
        for (path, line, cause) in parts.iter().flat_map(|it| &it.tests.faults) {
            problems::replace_on_line(&mut snapshot, path, *line as u32, cause);
        }
        self.parts = parts;
        self.guest_reads = Rc::default();
        self.guests
            .iter()
            .for_each(|guest| self.guest_reads.note(guest, store));
        snapshot
    }
}
