//! Source files and lines as the client names them, and the call stack in those terms.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_zx_workbench::debugger::Debugger;
use zxkit_zx_workbench::program::Program;

use crate::{Answer, Host, refuse};

/// Where the client counts from.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Numbering {
    lines_start_at1: bool,
    columns_start_at1: bool,
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            lines_start_at1: true,
            columns_start_at1: true,
        }
    }
}

/// A file as a request names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SourceName {
    /// Canonical.
    Path(PathBuf),
    /// One more than the index of a file that is not on disk.
    Reference(u32),
}

impl SourceName {
    pub fn of(source: &Value, host: &dyn Host) -> Option<Self> {
        match (source["sourceReference"].as_u64(), source["path"].as_str()) {
            (Some(reference @ 1..), _) => reference.try_into().ok().map(Self::Reference),
            (_, path) => path.map(|path| Self::Path(host.canonical(Path::new(path)))),
        }
    }
}

pub struct Sources {
    /// Each file's path as it is shown, and in its canonical form.
    paths: Vec<Option<(PathBuf, PathBuf)>>,
    numbering: Numbering,
}

impl Sources {
    pub fn new(paths: Vec<Option<PathBuf>>, numbering: Numbering, host: &dyn Host) -> Self {
        let both = |path: PathBuf| {
            let canonical = host.canonical(&path);
            (path, canonical)
        };
        Self {
            paths: paths.into_iter().map(|path| path.map(both)).collect(),
            numbering,
        }
    }

    /// A file has several indexes if it was included by several paths.
    pub fn files(&self, name: &SourceName) -> Vec<u32> {
        let files = self
            .paths
            .iter()
            .zip(0..)
            .filter(|&(paths, file)| match name {
                SourceName::Path(wanted) => paths.as_ref().is_some_and(|(_, path)| path == wanted),
                SourceName::Reference(reference) => file + 1 == *reference,
            });
        files.map(|(_, file)| file).collect()
    }

    pub fn line_for_client(&self, line: u32) -> u32 {
        line - u32::from(!self.numbering.lines_start_at1)
    }

    pub fn line_from_client(&self, line: u32) -> u32 {
        line.saturating_add((!self.numbering.lines_start_at1).into())
    }

    /// The protocol's `Source`.
    pub fn source(&self, program: &Program, file: u32) -> Value {
        let stored = &program.info().files[file as usize].path;
        let name = Path::new(stored)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        match &self.paths[file as usize] {
            Some((path, _)) => json!({"name": name, "path": path.to_string_lossy()}),
            None => json!({"name": name, "sourceReference": file + 1}),
        }
    }

    /// The text of a file that is not on disk, from the debug information.
    pub fn text(&self, program: &Program, arguments: &Value) -> Answer {
        let reference = arguments["source"]["sourceReference"]
            .as_u64()
            .or(arguments["sourceReference"].as_u64());
        let index = reference.and_then(|reference| usize::try_from(reference).ok()?.checked_sub(1));
        match index.and_then(|index| program.info().files.get(index)) {
            Some(file) => Ok(json!({"content": String::from_utf8_lossy(file.text())})),
            None => refuse("the program has no such source"),
        }
    }

    /// A frame's id is its place in the stack, from 1.
    pub fn stack_trace(&self, debugger: &Debugger, arguments: &Value) -> Answer {
        let number = |name: &str| {
            arguments[name]
                .as_u64()
                .filter(|&it| it > 0)
                .map(|it| it as usize)
        };
        let frames = debugger.frames();
        let wanted = frames
            .iter()
            .zip(1..)
            .skip(number("startFrame").unwrap_or(0));
        let rows = wanted.take(number("levels").unwrap_or(usize::MAX)).map(
            |(frame, id): (_, u32)| {
                json!({
                    "id": id,
                    "name": frame.name,
                    "source": frame.line.map(|line| self.source(debugger.program(), line.file)),
                    "line": frame.line.map_or(0, |line| self.line_for_client(line.line)),
                    "column": u32::from(frame.line.is_some() && self.numbering.columns_start_at1),
                    "instructionPointerReference": format!("{:#06X}", frame.address.value),
                })
            },
        );
        Ok(json!({"stackFrames": rows.collect::<Vec<_>>(), "totalFrames": frames.len()}))
    }
}
