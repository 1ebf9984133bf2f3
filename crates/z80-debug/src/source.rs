//! Source files, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// A source file as the assembler read it. Each path occurs once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// As the assembler's messages show it.
    pub path: String,
    /// It is one of zxkit's own routines, and not on disk.
    pub is_built_in: bool,
    /// With `\n` between lines and no byte order mark. It may be in any 8-bit encoding.
    text: Vec<u8>,
    #[serde(skip)]
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub fn new(path: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self {
            path: path.into(),
            is_built_in: false,
            text: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let lines = self.text.split(|&byte| byte == b'\n');
            let starts = lines.scan(0, |next, line| {
                Some(std::mem::replace(next, *next + line.len() + 1))
            });
            starts.collect()
        })
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts().len() as u32
    }

    /// A line, counted from 1, without its ending. One that does not exist is empty.
    pub fn line(&self, number: u32) -> &[u8] {
        let starts = self.line_starts();
        let Some(&start) = starts.get((number as usize).wrapping_sub(1)) else {
            return &[];
        };
        let next = starts.get(number as usize);
        &self.text[start..next.map_or(self.text.len(), |next| next - 1)]
    }

    /// Some bytes of the text as a place in the file with this index, cut at the end of their line.
    pub fn place(&self, file: u32, bytes: Range<u32>) -> Place {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= bytes.start as usize);
        let (first, length) = (starts[line - 1] as u32, self.line(line as u32).len() as u32);
        Place {
            file,
            line: line as u32,
            start: (bytes.start - first).min(length),
            end: (bytes.end.max(bytes.start) - first).min(length),
        }
    }

    /// A line for showing to a person.
    pub fn line_text(&self, number: u32) -> Cow<'_, str> {
        String::from_utf8_lossy(self.line(number))
    }
}

/// A stretch of one line.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Place {
    /// An index into `files`.
    pub file: u32,
    /// Counted from 1.
    pub line: u32,
    /// In bytes from the start of the line.
    pub start: u32,
    pub end: u32,
}

impl Place {
    /// As an index into [`SourceFile::line`].
    pub fn columns(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// How the assembler came to read some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExpansionKind {
    /// The file was named to the assembler.
    Root,
    Include,
    Macro,
    Repeat,
}

/// One reading of a file, of a macro's body or of a repeated block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expansion {
    pub kind: ExpansionKind,
    /// The file whose text is read.
    pub file: u32,
    /// The statement that led here, and the expansion that it lies in, which is an earlier one.
    /// A root has none.
    pub from: Option<(Place, u32)>,
}
