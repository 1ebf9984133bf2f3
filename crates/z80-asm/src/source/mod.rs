//! Source text, and places in it.

mod buffer;
mod files;
mod finder;
mod text;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use buffer::Buffer;
pub(crate) use files::normalise;
pub use files::{Disk, Files, MemoryFiles};
pub(crate) use finder::Finder;
pub(crate) use text::{clean, decode, readable};

use crate::diagnostic::{Diagnostic, Location, Note, Severity};

/// A file's cleaned text. It stays bytes, so that strings in any 8-bit encoding pass through.
pub(crate) struct SourceFile {
    pub name: Arc<str>,
    pub text: Buffer,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(name: &str, text: impl Into<Buffer>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', &self.text).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
    }

    /// The number, from 1, of the line that holds a byte.
    pub fn line_number(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// Where a line is without its indent. One past the end stands for the last.
    pub fn text_of_line(&self, number: usize) -> Range<u32> {
        let number = number.min(self.line_starts().len());
        let line = self.line(number);
        let end = self.line_starts()[number - 1] + line.len() as u32;
        end - line.trim_ascii_start().len() as u32..end
    }

    /// A line, without its ending.
    pub fn line(&self, number: usize) -> &[u8] {
        let starts = self.line_starts();
        let end = starts
            .get(number)
            .map_or(self.text.len(), |&next| next as usize - 1);
        &self.text[starts[number - 1] as usize..end]
    }
}

/// Some bytes of a file, as reached through one chain of includes and expansions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub context: u32,
    pub start: u32,
    pub end: u32,
}

/// How the assembler came to be reading some text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entrance {
    Root,
    Include,
    Macro,
    Repeat,
    /// A script has made the text, or has called a function that is written there.
    Script,
}

/// One reading of a file or of a block in it.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub file: u32,
    pub entrance: Entrance,
    /// The statement that led here, which lies in an earlier context.
    pub from: Span,
}

/// All the text behind one object.
#[derive(Default)]
pub(crate) struct Sources {
    pub files: Vec<Arc<SourceFile>>,
    pub contexts: Vec<Context>,
    /// Each statement that a define has changed, with the name in that `define`.
    pub substitutions: BTreeSet<(Span, Span)>,
}

/// The name of the text that a script has made.
pub(crate) const GENERATED: &str = "<script>";

/// Links of a chain that a message shows, at each of its ends.
const CHAIN_ENDS: usize = 3;
/// Defines that a message shows.
const MOST_DEFINES: usize = 4;
/// Bytes of a line that a message keeps on each side of its mark.
const MARGIN: usize = 2000;

impl Sources {
    pub fn file(&self, span: Span) -> &SourceFile {
        &self.files[self.contexts[span.context as usize].file as usize]
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.file(span).text[span.start as usize..span.end as usize]
    }

    pub fn text(&self, span: Span) -> String {
        text::readable(self.bytes(span))
    }

    /// The span itself, or for text that a script has made, the script's line that made it.
    pub fn written(&self, mut span: Span) -> Span {
        loop {
            let context = self.contexts[span.context as usize];
            if context.entrance != Entrance::Script || &*self.file(span).name != GENERATED {
                return span;
            }
            span = context.from;
        }
    }

    /// The defines that have changed the statement in which a span lies.
    fn defines_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let after = (
            Span {
                end: u32::MAX,
                ..span
            },
            Span::default(),
        );
        let around = move |statement: &Span| {
            statement.context == span.context && span.start <= statement.end
        };
        let entries = self.substitutions.range(..after).rev();
        entries.map_while(move |(statement, define)| around(statement).then_some(*define))
    }

    /// The contexts around a span, innermost first.
    pub fn chain(&self, span: Span) -> impl Iterator<Item = Context> {
        let context = |span: Span| self.contexts[span.context as usize];
        std::iter::successors(Some(context(span)), move |inner| Some(context(inner.from)))
            .take_while(|context| context.entrance != Entrance::Root)
    }

    pub fn location(&self, span: Span) -> Location {
        let span = self.written(span);
        let file = self.file(span);
        let number = file.line_number(span.start);
        let line = file.line(number);
        let start = (span.start - file.line_starts()[number - 1]) as usize;
        let end = (start + (span.end - span.start) as usize).min(line.len());
        let before = text::readable(&line[..start]);
        let marked = text::readable(&line[start..end.min(start + MARGIN)]);
        let after = text::readable(&line[end..line.len().min(end + MARGIN)]);
        Location {
            file: file.name.to_string(),
            line: number,
            column: before.chars().count() + 1,
            length: marked.chars().count(),
            text: before + &marked + &after,
        }
    }

    /// A message at a span, with the macros and includes that led there.
    pub fn diagnostic(
        &self,
        severity: Severity,
        span: Span,
        message: impl Into<String>,
    ) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, message);
        diagnostic.location = Some(self.location(span));
        for define in self.defines_in(span).take(MOST_DEFINES) {
            let message = format!("the define `{}` has changed that line", self.text(define));
            diagnostic.notes.push(self.note(define, message));
        }
        if self.written(span) != span {
            let line = self
                .file(span)
                .line(self.file(span).line_number(span.start));
            let message = format!(
                "the script assembles `{}`",
                text::readable(line.trim_ascii())
            );
            diagnostic.notes.push(Note {
                message,
                location: None,
            });
        }
        let chain: Vec<Context> = self.chain(self.written(span)).collect();
        let hidden = CHAIN_ENDS..chain.len().saturating_sub(CHAIN_ENDS);
        for (depth, context) in chain.iter().enumerate() {
            if hidden.len() > 1 && hidden.contains(&depth) {
                if depth == hidden.start {
                    let message = format!("through {} more levels", hidden.len());
                    diagnostic.notes.push(Note {
                        message,
                        location: None,
                    });
                }
                continue;
            }
            let message = match context.entrance {
                Entrance::Macro => {
                    format!("in the macro `{}`, called here", self.text(context.from))
                }
                Entrance::Script => "in the script that starts here".into(),
                Entrance::Repeat => "in the block repeated here".into(),
                _ => "in the file included here".into(),
            };
            diagnostic.notes.push(self.note(context.from, message));
        }
        diagnostic
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(Severity::Error, span, message)
    }

    pub fn note(&self, span: Span, message: impl Into<String>) -> Note {
        Note {
            message: message.into(),
            location: Some(self.location(span)),
        }
    }
}
