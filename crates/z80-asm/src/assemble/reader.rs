//! Feeds statements to the assembler from a stack of files, macros and repeats.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::Assembler;
use super::head::Operation;
use super::library::Library;
use super::macros::Rounds;
use super::substitute::{Bindings, Edit};
use crate::diagnostic::Diagnostics;
use crate::limits;
use crate::source::{Context, Entrance, SourceFile, Span};
use crate::syntax::keyword::{Keyword, Unsupported};
use crate::syntax::split::{self, Mark, Piece};
use crate::syntax::{Cursor, Parsed, mistake};

/// A stretch of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Body {
    pub file: u32,
    pub start: Mark,
    pub end: usize,
}

pub(super) struct Frame {
    pub body: Body,
    pub next: Mark,
    pub context: u32,
    pub entrance: Entrance,
    pub bindings: Option<Rc<Bindings>>,
    pub rounds: Option<Rounds>,
    /// How many conditions were open, and names shadowed, before it.
    conditions: usize,
    pub shadows: usize,
    /// Its current round has local labels of its own.
    pub scoped: bool,
}

pub(super) struct Reader {
    pub library: Library,
    pub frames: Vec<Frame>,
    /// The current statement, as it stands in its file.
    pub statement: Span,
    /// How the text being parsed differs from that.
    pub edits: Vec<Edit>,
    /// Statements read, long ones counting as several.
    pub work: usize,
    /// It is passing over a macro's definition.
    pub seeks_endm: bool,
    stopped: bool,
}

impl Reader {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            frames: Vec::new(),
            statement: Span::default(),
            edits: Vec::new(),
            work: 0,
            seeks_endm: false,
            stopped: false,
        }
    }

    pub fn allowance(&self) -> usize {
        limits::STATEMENTS + limits::STATEMENTS_PER_BYTE * self.library.bytes
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.frames
            .last_mut()
            .expect("statements are read from a frame")
    }

    pub fn file(&self, index: u32) -> Arc<SourceFile> {
        Arc::clone(&self.library.sources[index as usize])
    }
}

impl Assembler<'_> {
    /// Reads the whole source once.
    pub(super) fn read(&mut self, paths: &[PathBuf]) -> Result<(), Diagnostics> {
        if self.reader.library.inputs.roots.is_empty() {
            self.load_roots(paths)?;
            self.names.expect(self.reader.library.bytes);
        }
        self.begin_output();
        for root in self.reader.library.inputs.roots.clone() {
            self.enter_file(root, Entrance::Root, Span::default());
            self.read_frames();
            if self.spoiled && self.reader.stopped {
                return Ok(());
            }
            self.reader.stopped = false;
        }
        if let Some(open) = self.open_struct.take() {
            self.error_at(open.span, "this `struct` has no `ends`");
        }
        self.close_scopes();
        Ok(())
    }

    fn read_frames(&mut self) {
        let mut file = self.reader.file(0);
        let mut file_index = 0;
        let mut buffer = Vec::new();
        while let Some(frame) = self.reader.frames.last().filter(|_| !self.reader.stopped) {
            let (body, next, context) = (frame.body, frame.next, frame.context);
            if body.file != file_index {
                (file, file_index) = (self.reader.file(body.file), body.file);
            }
            let outcome = if next.at < body.end && file.text[next.at] == b';' {
                self.reader.frame().next = split::next_line(&file.text[..body.end], next.at);
                Ok(())
            } else if next.at < body.end {
                let piece = self.split(&file.text[..body.end], next);
                self.reader.frame().next = piece.next;
                self.reader.statement = Span {
                    context,
                    start: next.at as u32,
                    end: piece.end as u32,
                };
                self.read_statement(&file.text, &piece, &mut buffer)
            } else {
                self.end_of_frame()
            };
            if let Err(mistake) = outcome.and_then(|()| self.spend(1)) {
                self.complain(*mistake);
            }
        }
        self.reader.frames.clear();
        self.conditions.clear();
    }

    fn split(&self, text: &[u8], from: Mark) -> Piece {
        split::statement(text, from, self.rules, |word, in_column_0, after| {
            self.labels_before_colon(word, in_column_0, after)
        })
    }

    fn read_statement(&mut self, text: &[u8], piece: &Piece, buffer: &mut Vec<u8>) -> Parsed<()> {
        let mut text = &text[piece.start.at..piece.end];
        self.reader.edits.clear();
        if piece.open_comment {
            return Err(mistake(text.len()..text.len(), "this comment has no `*/`"));
        }
        if text.is_empty() {
            self.boundary(piece);
            return Ok(());
        }
        let tidy;
        if piece.untidy {
            tidy = split::blank_out(text);
            text = &tidy;
        }
        if self.may_substitute() && self.substitute(text, buffer)? {
            text = buffer;
        }
        self.reader.work += text.len() / 16;
        self.statement(text, piece.start.starts_line)
    }

    /// Counts work against the limit that stops endless expansion.
    pub(super) fn spend(&mut self, work: usize) -> Parsed<()> {
        self.reader.work += work;
        if self.reader.work <= self.reader.allowance() {
            return Ok(());
        }
        let message = format!(
            "macros, repeats and includes expand past the limit of {} statements",
            limits::STATEMENTS
        );
        Err(mistake(0..usize::MAX, message).fatal())
    }

    /// Where part of the statement being parsed stands in its file.
    pub(super) fn span(&self, at: Range<usize>) -> Span {
        let Span {
            context,
            start,
            end,
        } = self.reader.statement;
        let edits = &self.reader.edits;
        let at = if edits.is_empty() {
            at
        } else {
            Edit::undo(edits, at)
        };
        let place = |offset: usize| start + offset.min((end - start) as usize) as u32;
        Span {
            context,
            start: place(at.start),
            end: place(at.end.max(at.start)),
        }
    }

    /// Starts reading a block on behalf of part of the current statement.
    pub(super) fn enter(
        &mut self,
        body: Body,
        entrance: Entrance,
        at: Range<usize>,
    ) -> Parsed<&mut Frame> {
        if self.reader.frames.len() > limits::NESTING {
            let message = format!(
                "includes, macros and repeats nest deeper than the limit of {}",
                limits::NESTING
            );
            return Err(mistake(at, message)
                .help("does something include or call itself without end?")
                .fatal());
        }
        self.push_frame(body, entrance, self.span(at));
        Ok(self.reader.frame())
    }

    fn push_frame(&mut self, body: Body, entrance: Entrance, from: Span) {
        let sources = &mut self.unit.sources;
        sources
            .files
            .extend_from_slice(&self.reader.library.sources[sources.files.len()..]);
        sources.contexts.push(Context {
            file: body.file,
            entrance,
            from,
        });
        self.reader.frames.push(Frame {
            body,
            next: body.start,
            context: sources.contexts.len() as u32 - 1,
            entrance,
            bindings: None,
            rounds: None,
            conditions: self.conditions.len(),
            shadows: self.scopes.shadowed(),
            scoped: false,
        });
    }

    pub(super) fn whole(&mut self, file: u32) -> Body {
        let source = self.reader.file(file);
        self.predefine_for(&source.text);
        Body {
            file,
            start: Mark {
                at: 0,
                starts_line: true,
            },
            end: source.text.len(),
        }
    }

    fn enter_file(&mut self, file: u32, entrance: Entrance, from: Span) {
        let body = self.whole(file);
        self.push_frame(body, entrance, from);
    }

    fn end_of_frame(&mut self) -> Parsed<()> {
        let frame = self.reader.frame();
        let (opened_before, entrance) = (frame.conditions, frame.entrance);
        // pasmo pastes included files in, and its `endm` ends any open `if`.
        let unclosed = match entrance {
            Entrance::Include if self.rules.classic => None,
            Entrance::Macro | Entrance::Repeat if self.rules.classic => {
                self.drop_conditions(opened_before).and(None)
            }
            _ => self.drop_conditions(opened_before),
        };
        if let Some(span) = unclosed {
            self.error_at(span, "this `if` has no `endif`");
        }
        self.close_round();
        let another = self.next_round();
        if !matches!(another, Ok(true)) {
            self.leave_frame();
        }
        another.map(drop)
    }

    pub(super) fn leave_frame(&mut self) {
        self.close_round();
        if let Some(frame) = self
            .reader
            .frames
            .pop()
            .filter(|frame| frame.entrance != Entrance::Include)
        {
            self.drop_conditions(frame.conditions);
            self.unshadow(frame.shadows);
        }
        self.end_extents(self.reader.frames.len() + 1);
    }

    fn close_round(&mut self) {
        if std::mem::take(&mut self.reader.frame().scoped) {
            self.close_expansion();
        }
    }

    /// The conditions that the current frame may close.
    pub(super) fn own_conditions(&mut self) -> usize {
        let frame = self.reader.frame();
        let outside = if self.rules.classic && frame.entrance == Entrance::Include {
            0
        } else {
            frame.conditions
        };
        self.conditions.len().saturating_sub(outside)
    }

    /// Passes over statements until `wanted` accepts one's keyword. Gives the place of that keyword
    /// and leaves the frame after its statement, or gives `None` at the frame's end.
    pub(super) fn scan(&mut self, mut wanted: impl FnMut(Keyword) -> bool) -> Option<usize> {
        let Frame { body, mut next, .. } = *self.reader.frame();
        let file = self.reader.file(body.file);
        let (mut found, mut in_lua) = (None, false);
        while next.at < body.end && found.is_none() {
            let piece = self.split(&file.text[..body.end], next);
            let raw = &file.text[next.at..piece.end];
            let tidy = piece.untidy.then(|| split::blank_out(raw));
            let head = self.head(
                &mut Cursor::new(tidy.as_deref().unwrap_or(raw), self.alphabet),
                next.starts_line,
            );
            if let Operation::Keyword(keyword) = head.operation {
                // A script has an `if` and a `while` of its own.
                in_lua = keyword == Keyword::Unsupported(Unsupported::Lua)
                    || in_lua && keyword != Keyword::Unsupported(Unsupported::EndLua);
                found = (!in_lua && wanted(keyword)).then_some(next.at + head.at.start);
            }
            self.reader.work += 1 + raw.len() / 32;
            next = piece.next;
        }
        self.reader.frame().next = next;
        found
    }

    /// Takes the frame's next statement as more of the current one.
    pub(super) fn continuation(&mut self) -> Parsed<Option<Vec<u8>>> {
        let Frame { body, next, .. } = *self.reader.frame();
        if next.at >= body.end {
            return Ok(None);
        }
        let file = self.reader.file(body.file);
        let piece = self.split(&file.text[..body.end], next);
        self.reader.frame().next = piece.next;
        let (text, mut replaced) = (split::blank_out(&file.text[next.at..piece.end]), Vec::new());
        let edits = std::mem::take(&mut self.reader.edits);
        let changed = self.substitute(&text, &mut replaced);
        self.reader.edits = edits;
        self.spend(1 + replaced.len() / 16)?;
        Ok(Some(if changed? { replaced } else { text }))
    }
}
