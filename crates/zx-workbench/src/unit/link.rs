//! Builds a test file with the code that it tests.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use zxkit_z80_asm::{
    Diagnostic, Diagnostics, Dialect, Files, Image, Layout, Line, MemoryFiles, Object, Options,
};
use zxkit_zx_build::BuildError;

use super::find::{self, TEST_SUFFIX};
use super::syntax::{Directive, Script};
use super::{Failure, Setup, UnitError};
use crate::coverage::Lines;

/// The top of the stack that each test starts on, unless it can borrow a game's.
const STACK_TOP: &str = "zxkit_test_stack_top";
const GAME_STACK_TOP: &str = "stack_top";
const STACK_BYTES: usize = 512;
/// Where code with no address of its own goes.
const UPPER_MEMORY: std::ops::Range<u32> = 0x8000..0x10000;

/// A test file, linked.
pub(super) struct Linked {
    pub image: Image,
    pub lines: Vec<Line>,
    /// The files that have directives, by the assembler's names for them.
    pub scripts: BTreeMap<String, Script>,
    /// Every line of code, whether or not the tests lead to it.
    pub code: Lines,
    pub stack_top: u16,
    pub warnings: String,
}

/// One test, as it is written.
pub(super) struct Test<'a> {
    pub name: &'a str,
    pub file: &'a str,
    pub line: usize,
    /// `None` if it was not assembled.
    pub address: Option<u16>,
}

impl Linked {
    pub fn tests(&self) -> Vec<Test<'_>> {
        let mut tests = Vec::new();
        for (file, script) in &self.scripts {
            for (&line, directive) in &script.directives {
                if let Directive::Test { name, .. } = directive {
                    let is_here =
                        |at: &&Line| *at.position.file == **file && at.position.line == line;
                    let address = self.lines.iter().find(is_here).map(|at| at.address);
                    tests.push(Test {
                        name,
                        file,
                        line,
                        address,
                    });
                }
            }
        }
        tests
    }
}

/// Files whose test directives are rewritten as they are read: the test file itself, and any
/// that it includes with `.test.` in its name.
struct Rewriting<'a> {
    files: &'a dyn Files,
    test_file: &'a Path,
    scripts: RefCell<BTreeMap<String, Script>>,
    fault: RefCell<Option<Failure>>,
    read: RefCell<Vec<PathBuf>>,
}

impl Files for Rewriting<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.files.read(path)?;
        self.read.borrow_mut().push(path.into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path != self.test_file && !name.to_ascii_lowercase().contains(".test.") {
            return Ok(bytes);
        }
        let (file, mut scripts) = (path.display().to_string(), self.scripts.borrow_mut());
        if !scripts.contains_key(&file) {
            let script = Script::parse(&file, &bytes, scripts.len()).unwrap_or_else(|fault| {
                self.fault.borrow_mut().get_or_insert(fault);
                Script::default()
            });
            scripts.insert(file.clone(), script);
        }
        Ok(scripts[&file].rewritten.clone())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.files.list(folder)
    }
}

/// What a test file is linked with, and where.
pub struct Surroundings {
    pub game_files: Option<MemoryFiles>,
    pub test_file: PathBuf,
    pub options: Options,
    pub layout: Layout,
    pub objects: Vec<Object>,
    /// The game that those objects make.
    pub game: Option<Image>,
}

impl Surroundings {
    fn of(file: &Path, setup: &Setup<'_>) -> Result<Self, BuildError> {
        find::read(file)?;
        if let Some(program) = (setup.program_around)(file, &setup.options)? {
            return Ok(program);
        }
        // pasmo's language cannot say what the directives are rewritten as.
        let mut options = setup.options.clone();
        if options.dialect == Dialect::Pasmo {
            options.dialect = Dialect::Native;
        }
        Ok(Self {
            game_files: None,
            test_file: file.into(),
            options,
            layout: Layout {
                memory: UPPER_MEMORY,
                ..Layout::default()
            },
            objects: Vec::new(),
            game: None,
        })
    }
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

pub(super) fn link(file: &Path, setup: &Setup<'_>) -> Result<Linked, UnitError> {
    let Surroundings {
        game_files,
        test_file,
        options,
        mut layout,
        mut objects,
        game,
    } = Surroundings::of(file, setup)?;
    let rewriting = Rewriting {
        files: game_files.as_ref().map_or(setup.files, |files| files),
        test_file: &test_file,
        scripts: RefCell::default(),
        fault: RefCell::default(),
        read: RefCell::default(),
    };
    let tests = zxkit_z80_asm::assemble(&test_file, &rewriting, &options);
    if let Some(fault) = rewriting.fault.into_inner() {
        return Err(UnitError::Syntax(fault));
    }
    let scripts = rewriting.scripts.into_inner();
    let failed = |diagnostics: Diagnostics| BuildError::Source(render(&diagnostics, &scripts));

    let mut sources = setup.sources.clone();
    if sources.is_empty() && objects.is_empty() {
        sources.extend(namesake(file));
    }
    let included: Vec<_> = rewriting
        .read
        .into_inner()
        .iter()
        .flat_map(fs::canonicalize)
        .collect();
    sources.retain(|source| !fs::canonicalize(source).is_ok_and(|path| included.contains(&path)));
    for source in &sources {
        objects.push(zxkit_z80_asm::assemble(source, setup.files, &setup.options).map_err(failed)?);
    }
    objects.push(tests.map_err(failed)?);
    let stack_top = match game.as_ref().and_then(|game| game.symbol(GAME_STACK_TOP)) {
        Some(_) => GAME_STACK_TOP,
        None => {
            objects.push(stack().map_err(failed)?);
            STACK_TOP
        }
    };

    // A game leaves no room for tests unless what they do not use is dropped.
    layout.keep_all = game.is_none();
    layout.roots = (scripts
        .values()
        .flat_map(|script| script.directives.values()))
    .filter_map(|directive| match directive {
        Directive::Test { label, .. } => Some(label.clone()),
        _ => None,
    })
    .collect();
    if layout.roots.is_empty() {
        return Err(UnitError::NoTests(file.display().to_string()));
    }
    layout.roots.push(stack_top.into());
    let image = zxkit_z80_asm::link(&objects, &layout).map_err(failed)?;
    Ok(Linked {
        code: Lines::of(game.as_ref().unwrap_or(&image)),
        stack_top: image.symbol(stack_top).unwrap_or_default() as u16,
        warnings: render(image.warnings(), &scripts),
        lines: image.lines(),
        image,
        scripts,
    })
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
fn render(diagnostics: &Diagnostics, scripts: &BTreeMap<String, Script>) -> String {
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
