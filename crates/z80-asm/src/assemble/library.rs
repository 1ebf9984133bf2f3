//! Finds the files that a source names, and reads each only once.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Assembler;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::object::{FileRequest, Inputs};
use crate::source::{self, Entrance, SourceFile};
use crate::syntax::{Cursor, Parsed, literal, mistake};

/// The files read so far, which later passes and includes need not read again.
#[derive(Default)]
pub(super) struct Library {
    pub sources: Vec<Arc<SourceFile>>,
    by_path: FxHashMap<PathBuf, u32>,
    pub inputs: Inputs,
    /// In all the sources.
    pub bytes: usize,
}

impl Library {
    /// As an earlier run left it.
    pub fn restored(sources: &[Arc<SourceFile>], inputs: &Inputs) -> Self {
        Self {
            sources: sources.to_vec(),
            by_path: FxHashMap::default(),
            inputs: inputs.clone(),
            bytes: sources.iter().map(|file| file.text.len()).sum(),
        }
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>) -> u32 {
        *self
            .by_path
            .entry(source::normalise(path))
            .or_insert_with(|| {
                self.bytes += bytes.len();
                self.sources.push(Arc::new(SourceFile::new(
                    &path.to_string_lossy(),
                    source::clean(bytes),
                )));
                self.sources.len() as u32 - 1
            })
    }
}

impl Assembler<'_> {
    pub(super) fn load_roots(&mut self, paths: &[PathBuf]) -> Result<(), Diagnostics> {
        let preamble = self.preamble();
        let library = &mut self.reader.library;
        for path in paths {
            let failed = |cause: String| {
                Diagnostic::new(
                    Severity::Error,
                    format!("cannot read {}: {cause}", path.display()),
                )
            };
            let bytes = self
                .files
                .read(path)
                .map_err(|error| failed(error.to_string()))?;
            let root = library.add(path, bytes);
            let text = &library.sources[root as usize].text;
            if let Some(offset) = memchr::memchr(0, &text[..text.len().min(20)]) {
                return Err(failed(format!("it is not source text: byte {offset} is zero")).into());
            }
            library.inputs.roots.push(root);
        }
        if !preamble.is_empty() {
            let root = library.add(Path::new("<command line>"), preamble.into_bytes());
            library.inputs.roots.insert(0, root);
        }
        Ok(())
    }

    fn file_request(&mut self, cursor: &mut Cursor) -> Parsed<(FileRequest, Range<usize>)> {
        let start = cursor.at;
        let request = FileRequest {
            asker: self.reader.frame().body.file,
            paths_first: cursor.peek() == b'<',
            name: literal::file_name(cursor)?,
        };
        Ok((request, cursor.since(start)))
    }

    pub(super) fn include(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let (request, at) = self.file_request(cursor)?;
        cursor.finish()?;
        let file = match self.reader.library.inputs.includes.get(&request) {
            Some(&file) => file,
            None => {
                let (path, bytes) = self.find(&request, at.clone())?;
                let file = self.reader.library.add(&path, bytes);
                self.reader.library.inputs.includes.insert(request, file);
                file
            }
        };
        let body = self.whole(file);
        let bindings = self
            .reader
            .frame()
            .bindings
            .clone()
            .filter(|_| self.rules.classic);
        self.enter(body, Entrance::Include, at)?.bindings = bindings;
        Ok(())
    }

    /// Reads the binary file whose name is at the cursor.
    pub(super) fn binary_file(&mut self, cursor: &mut Cursor) -> Parsed<Arc<[u8]>> {
        let (request, at) = self.file_request(cursor)?;
        if let Some(bytes) = self.reader.library.inputs.binaries.get(&request) {
            return Ok(Arc::clone(bytes));
        }
        let bytes: Arc<[u8]> = self.find(&request, at)?.1.into();
        let binaries = &mut self.reader.library.inputs.binaries;
        binaries.insert(request, Arc::clone(&bytes));
        Ok(bytes)
    }

    /// Looks beside the current file, along the include path, beside the main file, and lastly in
    /// the working folder.
    fn find(&mut self, request: &FileRequest, at: Range<usize>) -> Parsed<(PathBuf, Vec<u8>)> {
        let FileRequest {
            asker,
            paths_first,
            ref name,
        } = *request;
        let (current, main) = (self.reader.file(asker), self.reader.file(0));
        let folder = |file: &SourceFile| {
            Path::new(&*file.name)
                .parent()
                .unwrap_or(Path::new(""))
                .to_owned()
        };
        let (beside, beside_main) = (folder(&current), folder(&main));
        let mut folders: Vec<&Path> = self
            .options
            .include_paths
            .iter()
            .map(PathBuf::as_path)
            .collect();
        if self.rules.last_include_path_first {
            folders.reverse();
        }
        folders.insert(if paths_first { folders.len() } else { 0 }, &beside);
        // pasmo is run in the main file's folder, and looks there before all else.
        folders.insert(
            if self.rules.classic { 0 } else { folders.len() },
            &beside_main,
        );
        folders.push(Path::new(""));
        source::find(self.files, &folders, name).map_err(|error| {
            self.spoiled = true;
            if error.kind() != std::io::ErrorKind::NotFound {
                return mistake(at, format!("cannot read `{name}`: {error}"));
            }
            let mut tried: Vec<String> = Vec::new();
            for folder in folders {
                let shown = if folder == Path::new("") {
                    ".".into()
                } else {
                    folder.display().to_string()
                };
                if !tried.contains(&shown) {
                    tried.push(shown);
                }
            }
            mistake(at, format!("cannot find the file `{name}`")).help(format!(
                "looked in {}; `-I FOLDER` adds another",
                tried.join(", ")
            ))
        })
    }
}
