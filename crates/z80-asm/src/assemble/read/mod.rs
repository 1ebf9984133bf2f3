//! The first stage: gives statements as they are written, from a stack of files and blocks.

mod library;

use std::ops::Range;
use std::sync::Arc;

pub(super) use library::{Library, PREAMBLE};

use super::log::Log;
use crate::limits;
use crate::source::{Context, Entrance, SourceFile, Span};
use crate::syntax::head::{Heads, Operation};
use crate::syntax::keyword::{Keyword, Script};
use crate::syntax::split::{self, Mark, Piece};
use crate::syntax::{Cursor, Parsed, mistake};

/// A stretch of a file.
#[derive(Clone)]
pub(super) struct Body {
    pub source: Arc<SourceFile>,
    /// The index of that file.
    pub file: u32,
    pub start: Mark,
    pub end: usize,
}

impl Body {
    pub fn text(&self) -> &[u8] {
        &self.source.text[self.start.at..self.end]
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.file, self.start, self.end) == (other.file, other.start, other.end)
    }
}

struct Frame {
    body: Body,
    next: Mark,
    context: u32,
}

impl Frame {
    /// The file up to the end of the body.
    #[inline]
    fn text(&self) -> &[u8] {
        &self.body.source.text[..self.body.end]
    }

    fn span(&self, at: Range<usize>) -> Span {
        Span {
            context: self.context,
            start: at.start as u32,
            end: at.end as u32,
        }
    }
}

#[derive(Default)]
pub(super) struct Reader {
    frames: Vec<Frame>,
}

impl Reader {
    #[inline]
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    #[inline]
    fn frame(&mut self) -> &mut Frame {
        self.frames
            .last_mut()
            .expect("statements are read from a frame")
    }

    /// What is being read.
    #[inline]
    pub fn body(&self) -> &Body {
        &self.frames[self.frames.len() - 1].body
    }

    /// Starts reading a body on behalf of part of the current statement.
    pub fn enter(
        &mut self,
        body: Body,
        entrance: Entrance,
        at: Range<usize>,
        log: &mut Log,
    ) -> Parsed<()> {
        if self.frames.len() > limits::NESTING {
            let message = format!(
                "includes, macros and repeats nest deeper than the limit of {}",
                limits::NESTING
            );
            return Err(mistake(at, message)
                .help("does something include or call itself without end?")
                .fatal());
        }
        let from = if entrance == Entrance::Root {
            Span::default()
        } else {
            log.span(at)
        };
        let contexts = &mut log.trail.sources.contexts;
        contexts.push(Context {
            file: body.file,
            entrance,
            from,
        });
        self.frames.push(Frame {
            next: body.start,
            body,
            context: contexts.len() as u32 - 1,
        });
        Ok(())
    }

    pub fn leave(&mut self) {
        self.frames.pop();
    }

    /// Goes on from another place in the current body.
    pub fn seek(&mut self, to: Mark) {
        self.frame().next = to;
    }

    /// The rest of the current body, unless part of a line has been read.
    #[inline]
    pub fn remaining_lines(&mut self) -> Option<Span> {
        let frame = self.frame();
        (frame.next.starts_line).then(|| frame.span(frame.next.at..frame.body.end))
    }

    /// The current body's next statement and its place, or `None` at its end.
    #[inline(always)]
    pub fn next(&mut self, heads: &Heads, log: &mut Log) -> Option<(Piece, Span)> {
        let frame = self.frame();
        let (text, mut next) = (frame.text(), frame.next);
        // Much of a source is lines of comment, which only a debugger's records can want.
        while text.get(next.at) == Some(&b';') && !log.recorder.is_on() {
            next = split::next_line(text, next.at);
            log.budget.spent += 1;
        }
        let piece = (next.at < text.len()).then(|| heads.split(text, next))?;
        frame.next = piece.next;
        let span = frame.span(next.at..piece.end);
        Some((piece, span))
    }

    /// Passes over statements until `wanted` accepts one's keyword. Gives the place of that keyword
    /// and stays after its statement, or gives `None` at the body's end.
    pub fn scan(
        &mut self,
        heads: &Heads,
        log: &mut Log,
        mut wanted: impl FnMut(Keyword) -> bool,
    ) -> Option<usize> {
        loop {
            let (piece, _) = self.next(heads, log)?;
            let raw = &self.frame().text()[piece.start.at..piece.end];
            log.budget.spent += 1 + raw.len() / 32;
            let tidy = piece.untidy.then(|| split::blank_out(raw));
            let head = heads.read(
                &mut Cursor::new(tidy.as_deref().unwrap_or(raw), heads.grammar),
                piece.start.starts_line,
            );
            match head.operation {
                Operation::Keyword(keyword) if wanted(keyword) => {
                    return Some(piece.start.at + head.at.start);
                }
                // A script has an `if` and a `while` of its own.
                Operation::Keyword(Keyword::Script(Script::Begin)) => drop(self.script(log)),
                _ => {}
            }
        }
    }

    /// Takes the block up to the statement that `is_end` accepts.
    pub fn block(
        &mut self,
        heads: &Heads,
        log: &mut Log,
        is_end: impl FnMut(Keyword) -> bool,
    ) -> Option<Body> {
        let start = self.frame().next;
        let end = self.scan(heads, log, is_end)?;
        Some(Body {
            start,
            end,
            ..self.body().clone()
        })
    }

    /// Takes the lines up to `endlua` as they stand, and passes over that word.
    pub fn script(&mut self, log: &mut Log) -> Option<Span> {
        const END: &[u8] = b"endlua";
        let frame = self.frame();
        let (text, start) = (frame.text(), frame.next.at);
        let mut at = start;
        let ending = loop {
            let line = &text[at..split::next_line(text, at).at];
            let mut words = line.trim_ascii_start();
            while let Some(rest) = words.strip_prefix("\u{A0}".as_bytes()) {
                words = rest.trim_ascii_start();
            }
            let words = words.strip_prefix(b".").unwrap_or(words);
            let goes_on = words
                .get(END.len())
                .is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if line.is_empty()
                || !goes_on
                    && words
                        .get(..END.len())
                        .is_some_and(|word| word.eq_ignore_ascii_case(END))
            {
                break (!line.is_empty()).then(|| at + line.len() - words.len() + END.len());
            }
            at += line.len();
        };
        log.budget.spent += (at - start) / 32;
        frame.next = Mark {
            at: ending.unwrap_or(at),
            starts_line: false,
        };
        ending.map(|_| frame.span(start..at))
    }

    /// Takes the statements that follow on the line, from the end of the current one.
    pub fn rest_of_line(&mut self, current: Span) -> &[u8] {
        let frame = self.frame();
        if frame.next.starts_line {
            return &[];
        }
        frame.next = split::next_line(frame.text(), frame.next.at);
        frame.text()[current.end as usize..frame.next.at].trim_ascii_end()
    }
}

#[cfg(test)]
mod tests;
