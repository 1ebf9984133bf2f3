//! Leads from the text being parsed back to the source, through whatever has been replaced in it.

use std::ops::Range;

use crate::source::{Sources, Span};

/// A stretch of the written statement, and the stretch that took its place.
pub(super) struct Edit {
    pub written: Range<usize>,
    pub replaced: Range<usize>,
}

/// Bytes of some text, from `at` on, that are a copy of a span of the source.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    at: usize,
    span: Span,
}

impl Origin {
    fn end(self) -> usize {
        self.at + (self.span.end - self.span.start) as usize
    }
}

/// The origins of part of a text, counted from the start of that part.
fn origins_within(origins: &[Origin], part: Range<usize>) -> impl Iterator<Item = Origin> {
    let first = origins.partition_point(|origin| origin.end() <= part.start);
    origins[first..]
        .iter()
        .take_while(move |origin| origin.at < part.end)
        .map(move |origin| {
            let (from, to) = (origin.at.max(part.start), origin.end().min(part.end));
            let place = |offset: usize| origin.span.start + (offset - origin.at) as u32;
            Origin {
                at: from - part.start,
                span: Span {
                    start: place(from),
                    end: place(to),
                    ..origin.span
                },
            }
        })
}

/// Text that is put together from the source. It has origins only if names are being recorded.
#[derive(Clone, Default)]
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub origins: Vec<Origin>,
}

/// A borrowed [`Text`].
#[derive(Clone, Copy)]
pub(super) struct Excerpt<'t> {
    pub bytes: &'t [u8],
    pub origins: &'t [Origin],
}

impl Excerpt<'_> {
    pub fn part(self, part: Range<usize>) -> Text {
        let mut text = Text::default();
        text.append(self, part);
        text
    }
}

impl Text {
    pub fn plain(bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            bytes: bytes.into(),
            origins: Vec::new(),
        }
    }

    pub fn excerpt(&self) -> Excerpt<'_> {
        Excerpt {
            bytes: &self.bytes,
            origins: &self.origins,
        }
    }

    #[inline]
    pub fn append(&mut self, from: Excerpt, part: Range<usize>) {
        if !from.origins.is_empty() {
            let start = self.bytes.len();
            let copied = origins_within(from.origins, part.clone());
            self.origins.extend(copied.map(|origin| Origin {
                at: start + origin.at,
                ..origin
            }));
        }
        self.bytes.extend_from_slice(&from.bytes[part]);
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
        while self.origins.pop_if(|last| last.at >= length).is_some() {}
        if let Some(last) = self.origins.last_mut() {
            last.span.end -= last.end().saturating_sub(length) as u32;
        }
    }
}

#[derive(Default)]
pub(super) struct Trail {
    pub sources: Sources,
    /// The current statement, as it stands in its file.
    pub statement: Span,
    /// How the text being parsed differs from that.
    pub edits: Vec<Edit>,
    /// Those of the text being parsed.
    pub origins: Vec<Origin>,
    keeps_origins: bool,
}

impl Trail {
    pub fn new(keeps_origins: bool) -> Self {
        Self {
            keeps_origins,
            ..Self::default()
        }
    }

    /// Turns to a statement in which nothing has been replaced.
    #[inline]
    pub fn begin(&mut self, statement: Span) {
        self.statement = statement;
        self.edits.clear();
        if self.keeps_origins {
            self.origins = self.origins_of(statement);
        }
    }

    pub fn origins_of(&self, span: Span) -> Vec<Origin> {
        Vec::from_iter(self.keeps_origins.then_some(Origin { at: 0, span }))
    }

    /// The text being parsed, with its origins.
    pub fn excerpt<'t>(&'t self, bytes: &'t [u8]) -> Excerpt<'t> {
        Excerpt {
            bytes,
            origins: &self.origins,
        }
    }

    /// Where part of the text being parsed stands in the statement. For an argument, that is the
    /// parameter that it replaced.
    #[inline]
    pub fn span(&self, at: Range<usize>) -> Span {
        let Span {
            context,
            start,
            end,
        } = self.statement;
        let at = if self.edits.is_empty() {
            at
        } else {
            self.before_edits(at)
        };
        let place = |offset: usize| start + offset.min((end - start) as usize) as u32;
        Span {
            context,
            start: place(at.start),
            end: place(at.end.max(at.start)),
        }
    }

    fn before_edits(&self, at: Range<usize>) -> Range<usize> {
        let original = |offset: usize, is_end: bool| {
            let begun = self
                .edits
                .partition_point(|edit| edit.replaced.start + usize::from(is_end) <= offset);
            match self.edits[..begun].last() {
                None => offset,
                Some(edit) if offset >= edit.replaced.end => {
                    edit.written.end.saturating_add(offset - edit.replaced.end)
                }
                Some(edit) if is_end => edit.written.end,
                Some(edit) => edit.written.start,
            }
        };
        original(at.start, false)..original(at.end, true)
    }

    /// Where a word of the text being parsed is spelled out, which for an argument is at the call.
    pub fn spelling(&self, word: &[u8], start: usize) -> Option<Span> {
        self.spelling_in(&self.origins, word, start)
    }

    pub fn spelling_in(&self, origins: &[Origin], word: &[u8], start: usize) -> Option<Span> {
        let span = origins_within(origins, start..start + word.len())
            .next()?
            .span;
        (self.sources.bytes(span) == word && self.sources.written(span) == span).then_some(span)
    }

    /// The index of the file that a span is in.
    pub fn file_of(&self, span: Span) -> u32 {
        self.sources.contexts[span.context as usize].file
    }
}
