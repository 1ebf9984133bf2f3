//! Finds the files that a source names, and reads each only once.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use rustc_hash::FxHashMap;
use zxkit_z80_lua::Interpreter;

use super::Body;
use crate::assemble::Options;
use crate::assemble::log::Log;
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::object::{FileRequest, Inputs};
use crate::source::{self, Buffer, Files, Finder, SourceFile};
use crate::syntax::split::Mark;
use crate::syntax::{Cursor, Parsed, literal, mistake};

/// The name of the text that the options' defines become.
pub(in crate::assemble) const PREAMBLE: &str = "<command line>";

/// How far into a source a zero byte shows that it is not text.
const SNIFFED_BYTES: usize = 20;

/// All that a run takes from outside. It lasts from pass to pass.
pub(in crate::assemble) struct Library<'a> {
    pub files: &'a dyn Files,
    options: &'a Options,
    finder: Finder,
    pub sources: Vec<Arc<SourceFile>>,
    by_path: FxHashMap<PathBuf, u32>,
    pub inputs: Inputs,
    pub source_bytes: usize,
    binary_bytes: usize,
    /// Its scripts may write a file between two readings of it.
    interpreter: Option<Interpreter>,
}

fn within_limit(total: &mut usize, more: usize, what: &str) -> io::Result<()> {
    if *total + more > limits::INPUT_BYTES {
        let most = limits::INPUT_BYTES >> 20;
        return Err(io::Error::other(format!(
            "it takes the {what} files past the limit of {most} MiB in all"
        )));
    }
    *total += more;
    Ok(())
}

/// Cleans what has been read as source, unless it is plainly something else.
fn source_text(decoded: Buffer) -> io::Result<Buffer> {
    // Cleaning drops zeros at the end as padding, which a file of nothing else is not.
    let begins_with_zero = decoded.first() == Some(&0);
    let text = source::clean(decoded);
    match memchr::memchr(0, &text[..text.len().min(SNIFFED_BYTES)])
        .or(begins_with_zero.then_some(0))
    {
        Some(offset) => Err(io::Error::other(format!(
            "it is not source text: byte {offset} is zero (UTF-16 needs a byte order mark)"
        ))),
        None => Ok(text),
    }
}

impl<'a> Library<'a> {
    /// One that starts with what an earlier run read, which may be nothing.
    pub fn new(
        files: &'a dyn Files,
        options: &'a Options,
        sources: Vec<Arc<SourceFile>>,
        inputs: Inputs,
    ) -> Self {
        let source_bytes = sources.iter().map(|file| file.text.len()).sum();
        Self {
            files,
            options,
            finder: Finder::default(),
            sources,
            by_path: FxHashMap::default(),
            inputs,
            source_bytes,
            binary_bytes: 0,
            interpreter: None,
        }
    }

    /// From now on, reads each file afresh, and as these scripts have left it.
    pub fn follow(&mut self, interpreter: Interpreter) {
        self.interpreter = Some(interpreter);
    }

    /// Reads a file of script, by its path from the working folder. Gives its index.
    pub fn source_at(&mut self, path: &Path) -> io::Result<u32> {
        let decoded = self.files.read_source(path)?;
        self.add(path, decoded)
    }

    /// Adds text under a name that other text may have too.
    pub fn add_text(&mut self, name: &str, text: impl Into<Buffer>) -> u32 {
        self.sources.push(Arc::new(SourceFile::new(name, text)));
        self.sources.len() as u32 - 1
    }

    fn add(&mut self, path: &Path, decoded: Buffer) -> io::Result<u32> {
        let plain = source::normalise(path);
        if let Some(&known) = self.by_path.get(&plain) {
            let has_changed =
                || *source::clean(decoded.to_vec()) != *self.sources[known as usize].text;
            if self.interpreter.is_none() || !has_changed() {
                return Ok(known);
            }
        }
        within_limit(&mut self.source_bytes, decoded.len(), "source")?;
        let index = self.add_text(&path.to_string_lossy(), source_text(decoded)?);
        self.by_path.insert(plain, index);
        Ok(index)
    }

    /// Reads the main files, and puts the options' defines before them.
    pub fn load_roots(&mut self, paths: &[PathBuf]) -> Result<(), Box<Diagnostic>> {
        for path in paths {
            match self
                .files
                .read_source(path)
                .and_then(|decoded| self.add(path, decoded))
            {
                Ok(root) => self.inputs.roots.push(root),
                Err(cause) => {
                    self.add_text(&path.to_string_lossy(), Vec::new());
                    return Err(Diagnostic::new(
                        Severity::Error,
                        format!("cannot read {}: {cause}", path.display()),
                    )
                    .into());
                }
            }
        }
        let preamble = self.options.preamble();
        if !preamble.is_empty() {
            let root = self.add_text(PREAMBLE, source::clean(preamble.into_bytes()));
            self.inputs.roots.insert(0, root);
        }
        Ok(())
    }

    /// The whole of a file, which the log can then quote.
    pub fn body(&self, file: u32, log: &mut Log) -> Body {
        let known = &mut log.trail.sources.files;
        known.extend_from_slice(&self.sources[known.len()..]);
        log.budget.allow_for(self.source_bytes);
        let source = Arc::clone(&self.sources[file as usize]);
        Body {
            file,
            start: Mark::START,
            end: source.text.len(),
            source,
        }
    }

    /// Reads the source file whose name is at the cursor. Gives its index, and the name's place.
    pub fn source(&mut self, cursor: &mut Cursor, log: &mut Log) -> Parsed<(u32, Range<usize>)> {
        let (request, at) = request(cursor, log)?;
        cursor.finish()?;
        if let (Some(&file), None) = (self.inputs.includes.get(&request), &self.interpreter) {
            return Ok((file, at));
        }
        let found = self
            .find(&request, Files::read_source)
            .and_then(|(path, decoded)| self.add(&path, decoded));
        let file = self.explained(found, &request, at.clone(), log)?;
        self.inputs.includes.insert(request, file);
        Ok((file, at))
    }

    /// Reads the binary file whose name is at the cursor.
    pub fn binary(&mut self, cursor: &mut Cursor, log: &mut Log) -> Parsed<Arc<[u8]>> {
        let (request, at) = request(cursor, log)?;
        match (self.inputs.binaries.get(&request), &self.interpreter) {
            (Some(bytes), None) => return Ok(Arc::clone(bytes)),
            (Some(bytes), Some(_)) => {
                self.binary_bytes = self.binary_bytes.saturating_sub(bytes.len())
            }
            (None, _) => {}
        }
        let found = self.find(&request, Files::read);
        let found = found.and_then(|(_, bytes)| {
            within_limit(&mut self.binary_bytes, bytes.len(), "binary").map(|()| bytes)
        });
        let bytes: Arc<[u8]> = self.explained(found, &request, at, log)?.into();
        self.inputs.binaries.insert(request, Arc::clone(&bytes));
        Ok(bytes)
    }

    /// Beside the current file, along the include path, beside the main file, and lastly the
    /// working folder.
    fn folders(&self, request: &FileRequest) -> Vec<PathBuf> {
        let rules = self.options.dialect.rules();
        let beside = |file: u32| {
            Path::new(&*self.sources[file as usize].name)
                .parent()
                .unwrap_or(Path::new(""))
                .to_owned()
        };
        let mut folders = self.options.include_paths.clone();
        if rules.last_include_path_first {
            folders.reverse();
        }
        folders.insert(
            if request.paths_first {
                folders.len()
            } else {
                0
            },
            beside(request.asker),
        );
        folders.insert(
            if rules.main_folder_first {
                0
            } else {
                folders.len()
            },
            beside(0),
        );
        folders.push(PathBuf::new());
        folders
    }

    fn find<T: From<Vec<u8>>>(
        &mut self,
        request: &FileRequest,
        read: fn(&(dyn Files + 'a), &Path) -> io::Result<T>,
    ) -> io::Result<(PathBuf, T)> {
        let (folders, files) = (self.folders(request), self.files);
        let written = |path: &Path| self.interpreter.as_ref()?.written(&source::normalise(path));
        let read =
            |path: &Path| written(path).map_or_else(|| read(files, path), |it| Ok(it.into()));
        self.finder.find(files, &folders, &request.name, read)
    }

    fn explained<T>(
        &self,
        found: io::Result<T>,
        request: &FileRequest,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<T> {
        found.map_err(|error| {
            log.status.incomplete = true;
            let name = &request.name;
            if error.kind() != ErrorKind::NotFound {
                return mistake(at, format!("cannot read `{name}`: {error}"));
            }
            let mut tried: Vec<String> = Vec::new();
            for folder in self.folders(request) {
                let shown = if folder == Path::new("") {
                    ".".into()
                } else {
                    folder.display().to_string()
                };
                if !tried.contains(&shown) {
                    tried.push(shown);
                }
            }
            let help = format!("looked in {}; `-I FOLDER` adds another", tried.join(", "));
            mistake(at, format!("cannot find the file `{name}`")).help(help)
        })
    }

    /// Seconds since 1970, the same throughout a run. `SOURCE_DATE_EPOCH` makes a build repeatable.
    pub fn time(&mut self) -> u32 {
        *self.inputs.time.get_or_insert_with(|| {
            let fixed = self
                .files
                .variable("SOURCE_DATE_EPOCH")
                .and_then(|seconds| seconds.parse().ok());
            fixed.unwrap_or_else(|| {
                self.files
                    .now()
                    .duration_since(UNIX_EPOCH)
                    .map_or(0, |time| time.as_secs() as u32)
            })
        })
    }
}

fn request(cursor: &mut Cursor, log: &Log) -> Parsed<(FileRequest, Range<usize>)> {
    let (start, asker) = (cursor.at, log.trail.file_of(log.trail.statement));
    let request = FileRequest {
        asker,
        paths_first: cursor.peek() == b'<',
        name: literal::file_name(cursor)?,
    };
    Ok((request, cursor.since(start)))
}
