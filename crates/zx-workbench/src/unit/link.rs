//! Builds a test file with the code that it tests.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use zxkit_z80_asm::{
    Detail, Diagnostic, Diagnostics, Dialect, Files, Image, Layout, MemoryFiles, Object, Options,
    Severity, assemble_anyway, link_anyway,
};
use zxkit_z80_debug::DebugInfo;
use zxkit_zx_build::{BuildError, project};
use zxkit_zx_model::memory::{ADDRESS_SPACE, PAGED_START, UNCONTENDED_START};

use super::find::{self, TEST_SUFFIX};
use super::script::Script;
use super::{Setup, UnitError};
use crate::coverage::Lines;
use crate::program::Program;

const STACK_TOP: &str = "zxkit_test_stack_top";
const STACK_BYTES: usize = 512;
/// Where code with no address of its own goes.
const UPPER_MEMORY: std::ops::Range<u32> = UNCONTENDED_START as u32..ADDRESS_SPACE as u32;
/// The name of a line that is assembled before the test file, to give that an address.
const ORIGIN_FILE: &str = "the test's origin";

/// The files that have directives, by the assembler's names for them.
pub(super) type Scripts = BTreeMap<String, Script>;

/// A test file, linked.
pub(super) struct Linked {
    pub image: Image,
    pub program: Program,
    pub scripts: Scripts,
    /// Every line of code, whether or not the tests lead to it.
    pub code: Lines,
    pub stack_top: u16,
    pub warnings: String,
}

/// A whole program, assembled, for a test file to be linked with.
pub struct Surroundings {
    /// Where the test file is read from, and its path there.
    pub files: MemoryFiles,
    pub test_file: PathBuf,
    pub options: Options,
    pub layout: Layout,
    pub objects: Vec<Object>,
    /// The label of the program's own stack, which the tests use if there is one.
    pub stack_top: &'static str,
}

/// Files whose test directives are rewritten as they are read: the test file itself, and any
/// that it includes with `.test.` in its name.
struct Rewriting<'a> {
    files: &'a dyn Files,
    test_file: &'a Path,
    dialect: Dialect,
    origin: u32,
    scripts: RefCell<Scripts>,
    read: RefCell<Vec<PathBuf>>,
}

impl Files for Rewriting<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == Path::new(ORIGIN_FILE) {
            return Ok(format!(" org {}\n", self.origin).into());
        }
        let bytes = self.files.read(path)?;
        self.read.borrow_mut().push(path.into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path != self.test_file && !name.to_ascii_lowercase().contains(".test.") {
            return Ok(bytes);
        }
        let mut scripts = self.scripts.borrow_mut();
        let serial = scripts.len();
        let script = scripts.entry(path.display().to_string());
        Ok(script
            .or_insert_with(|| Script::new(&bytes, self.dialect, serial))
            .rewritten
            .clone())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.files.list(folder)
    }
}

/// One way to build a test file.
#[derive(Clone)]
struct Plan<'a> {
    files: &'a dyn Files,
    test_file: &'a Path,
    /// For the test file.
    options: Options,
    layout: Layout,
    /// The code under test: some that is assembled already, and some that is not.
    objects: &'a [Object],
    sources: Vec<PathBuf>,
    /// That code is a whole program, which leaves no room unless unused sections are dropped.
    is_whole: bool,
    stack_top: &'static str,
}

pub(super) fn link(file: &Path, setup: &Setup<'_>) -> Result<Linked, UnitError> {
    find::read(file, setup.files)?;
    let mut alone = Plan {
        files: setup.files,
        test_file: file,
        options: setup.options.clone(),
        layout: Layout {
            memory: UPPER_MEMORY,
            ..Layout::default()
        },
        objects: &[],
        sources: setup.sources.into(),
        is_whole: false,
        stack_top: STACK_TOP,
    };
    if let Some(given) = &setup.surroundings {
        let plan = Plan {
            files: &given.files,
            test_file: &given.test_file,
            options: given.options.clone(),
            layout: given.layout.clone(),
            objects: &given.objects,
            is_whole: true,
            stack_top: given.stack_top,
            ..alone
        };
        return plan.link(setup);
    }
    if !setup.sources.is_empty() {
        return alone.link_in_any_dialect(setup);
    }
    alone.sources.extend(namesake(file));
    let Some(project) = setup.project else {
        return alone
            .link_in_any_dialect(setup)
            .map_err(|error| match error {
                UnitError::Build(error) if lacks_a_name(&error) => UnitError::Alone(error),
                error => error,
            });
    };
    let mut whole = Plan {
        sources: project.sources.clone(),
        is_whole: true,
        ..alone.clone()
    };
    if !project.layout.memory.is_empty() {
        whole.layout = project.layout.clone();
    }
    // A test that includes its own copy of the code clashes with the program, and needs none of it.
    whole
        .link_in_any_dialect(setup)
        .or_else(|error| alone.link_in_any_dialect(setup).map_err(|_| error))
}

fn lacks_a_name(error: &BuildError) -> bool {
    let text = error.to_string();
    text.contains("cannot find `") && !text.contains("did you mean")
}

/// `NAME.asm`, if it is beside `NAME.test.asm`.
fn namesake(file: &Path) -> Option<PathBuf> {
    let name = file
        .file_name()?
        .to_str()
        .filter(|_| find::is_test_name(file))?;
    let (stem, suffix) = name.split_at(name.len() - TEST_SUFFIX.len());
    let namesake = file.with_file_name(format!("{stem}{}", &suffix[".test".len()..]));
    namesake.is_file().then_some(namesake)
}

impl Plan<'_> {
    /// Tests of pasmo sources may also be written in zxkit's own language.
    fn link_in_any_dialect(&self, setup: &Setup<'_>) -> Result<Linked, UnitError> {
        self.link(setup).or_else(|error| {
            let mut native = self.clone();
            match std::mem::take(&mut native.options.dialect) {
                Dialect::Pasmo => native.link(setup).map_err(|_| error),
                _ => Err(error),
            }
        })
    }

    /// The test file's object and scripts, and the files that it includes.
    fn assemble_tests(
        &self,
        origin: Option<u32>,
    ) -> Result<(Object, Scripts, Vec<PathBuf>), UnitError> {
        let rewriting = Rewriting {
            files: self.files,
            test_file: self.test_file,
            dialect: self.options.dialect,
            origin: origin.unwrap_or_default(),
            scripts: RefCell::default(),
            read: RefCell::default(),
        };
        let paths: Vec<PathBuf> = origin
            .map(|_| ORIGIN_FILE.into())
            .into_iter()
            .chain([self.test_file.into()])
            .collect();
        let object = assemble_anyway(&paths, &rewriting, detailed(&self.options));
        let scripts = rewriting.scripts.into_inner();
        for (file, script) in &scripts {
            if let Some((line, message)) = &script.fault {
                return Err(UnitError::Syntax(script.failure(file, *line, message)));
            }
        }
        let included = rewriting
            .read
            .into_inner()
            .iter()
            .flat_map(fs::canonicalize)
            .collect();
        Ok((object, scripts, included))
    }

    fn link(&self, setup: &Setup<'_>) -> Result<Linked, UnitError> {
        let (mut tests, scripts, included) = self.assemble_tests(None)?;
        let failed = |diagnostics: &Diagnostics| BuildError::Source(render(diagnostics, &scripts));
        let mut sources = self.sources.clone();
        sources
            .retain(|source| !fs::canonicalize(source).is_ok_and(|path| included.contains(&path)));
        // A project in another dialect is one source, as that assembler would read it.
        let is_one_source = self.is_whole && setup.options.dialect != Dialect::Native;
        let units = sources.chunks(if is_one_source {
            sources.len().max(1)
        } else {
            1
        });
        let mut objects = self.objects.to_vec();
        objects.extend(
            units.map(|paths| assemble_anyway(paths, setup.files, detailed(&setup.options))),
        );

        let is_foreign = self.options.dialect != Dialect::Native;
        let whole =
            (self.is_whole || is_foreign).then(|| link_anyway(&objects, &self.layout).debug);
        let whole = whole.map(|info| with_built_in_marked(info, setup));
        // The other dialects start at 0, where the tests would hide the ROM or the code under test.
        let needs_origin = |whole: &&DebugInfo| {
            let mut starts = whole.statements.iter().filter_map(|it| it.address);
            self.is_whole
                || self.options.dialect == Dialect::Pasmo
                || starts.any(|it| it.value == 0)
        };
        if let Some(whole) = whole.as_ref().filter(|_| is_foreign).filter(needs_origin) {
            tests = self.assemble_tests(Some(largest_gap(whole)))?.0;
        }
        objects.push(tests);
        if let Some(broken) = objects.iter().find(|object| {
            object
                .warnings()
                .iter()
                .any(|it| it.severity == Severity::Error)
        }) {
            return Err(failed(broken.warnings()).into());
        }
        let whole = whole.filter(|_| self.is_whole);
        let stack_top = match whole
            .as_ref()
            .and_then(|whole| whole.symbol(self.stack_top))
        {
            Some(_) => self.stack_top,
            None => {
                objects.push(stack().map_err(|errors| failed(&errors))?);
                STACK_TOP
            }
        };

        let mut layout = self.layout.clone();
        layout.keep_all = !self.is_whole;
        layout.roots = scripts
            .values()
            .flat_map(|script| script.labels.clone())
            .collect();
        if layout.roots.is_empty() {
            return Err(UnitError::NoTests(self.test_file.display().to_string()));
        }
        layout.roots.push(stack_top.into());
        let image = zxkit_z80_asm::link(&objects, &layout).map_err(|errors| failed(&errors))?;
        let mut tables = with_built_in_marked(image.debug_info(), setup).into_tables();
        // The labels that stand for `test` mean nothing to the reader of a failure.
        let made_up = tables
            .symbols
            .iter_mut()
            .filter(|it| it.name.contains("zxkit_test_"));
        made_up.for_each(|symbol| symbol.is_private = true);
        let info = DebugInfo::new(tables);
        Ok(Linked {
            code: Lines::of(
                whole
                    .as_ref()
                    .filter(|whole| whole.complete)
                    .unwrap_or(&info),
            ),
            stack_top: image.symbol(stack_top).unwrap_or_default() as u16,
            warnings: render(image.warnings(), &scripts),
            program: info.into(),
            image,
            scripts,
        })
    }
}

/// References tell which label's bank a directive means.
fn detailed(options: &Options) -> zxkit_z80_asm::Setup {
    project::Program {
        options: options.clone(),
        ..Default::default()
    }
    .setup(Detail::References)
}

fn with_built_in_marked(info: DebugInfo, setup: &Setup<'_>) -> DebugInfo {
    let mut tables = info.into_tables();
    (setup.mark_built_in)(&mut tables);
    DebugInfo::new(tables)
}

/// The start of the longest stretch of upper memory that a program leaves free. Memory that cannot
/// be paged out counts for more.
fn largest_gap(info: &DebugInfo) -> u32 {
    let extents: Vec<_> = (info
        .sections
        .iter()
        .filter(|section| !section.bytes.is_empty()))
    .filter_map(|section| {
        Some((
            u32::from(section.address?.value),
            section.bytes.len() as u32,
        ))
    })
    .collect();
    let room = |&start: &u32| {
        let above = extents.iter().filter(|(first, size)| first + size > start);
        let end = above
            .map(|&(first, _)| first)
            .min()
            .unwrap_or(UPPER_MEMORY.end);
        let unpaged = end.min(PAGED_START.into()).saturating_sub(start);
        end.saturating_sub(start) + 16 * unpaged
    };
    let starts = extents
        .iter()
        .map(|(first, size)| first + size)
        .chain([UPPER_MEMORY.start]);
    starts
        .filter(|start| UPPER_MEMORY.contains(start))
        .max_by_key(room)
        .unwrap_or(UPPER_MEMORY.start)
}

fn stack() -> Result<Object, Diagnostics> {
    let path = Path::new("the test's stack");
    let mut files = MemoryFiles::default();
    files.insert(
        path,
        format!(" section test_stack, uninit, keep\n ds {STACK_BYTES}\n{STACK_TOP}:\n"),
    );
    zxkit_z80_asm::assemble(path, &files, &Options::default())
}

/// The assembler's messages, quoting lines as they were written and not as they were rewritten.
fn render(diagnostics: &Diagnostics, scripts: &Scripts) -> String {
    let restored = |diagnostic: &Diagnostic| {
        let mut diagnostic = diagnostic.clone();
        let notes = diagnostic.notes.iter_mut().map(|note| &mut note.location);
        for location in notes.chain([&mut diagnostic.location]).flatten() {
            if let Some(script) = scripts.get(&location.file) {
                location.text = script.line(location.line).into();
            }
        }
        diagnostic.render(false)
    };
    diagnostics
        .iter()
        .map(restored)
        .collect::<Vec<_>>()
        .join("\n\n")
}
