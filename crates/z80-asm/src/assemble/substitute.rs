//! Replaces macro parameters and defines in a statement's text, and remembers where.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::{Assembler, glue};
use crate::limits;
use crate::syntax::keyword::{self, Block, Condition, Data, Directive, Keyword, Test};
use crate::syntax::split::end_of_quote;
use crate::syntax::{Parsed, is_blank, mistake};

pub(super) type Text = Box<[u8]>;

/// The arguments of one expansion, and of those around it in the source.
pub(super) struct Bindings {
    parameters: Rc<[Text]>,
    arguments: Vec<Text>,
    /// How many arguments `.shift` has dropped.
    dropped: Cell<usize>,
    outer: Option<Rc<Bindings>>,
}

impl Bindings {
    pub fn new(parameters: Rc<[Text]>, arguments: Vec<Text>, outer: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self {
            parameters,
            arguments,
            dropped: Cell::new(0),
            outer,
        })
    }

    pub fn shift(&self) {
        self.dropped.set(self.dropped.get() + 1);
    }

    fn get(&self, name: &[u8], work: &mut usize) -> Option<&[u8]> {
        std::iter::successors(Some(self), |inner| inner.outer.as_deref()).find_map(|level| {
            *work += 1 + level.parameters.len();
            let index = level
                .parameters
                .iter()
                .position(|parameter| **parameter == *name)?;
            Some(
                level
                    .arguments
                    .get(index + level.dropped.get())
                    .map_or(&[][..], |argument| argument),
            )
        })
    }
}

/// A stretch of the written statement, and the stretch that took its place.
pub(super) struct Edit {
    written: Range<usize>,
    replaced: Range<usize>,
}

impl Edit {
    /// Where a stretch of the replaced text came from.
    pub fn undo(edits: &[Self], at: Range<usize>) -> Range<usize> {
        let original = |offset: usize, is_end: bool| {
            let begun =
                edits.partition_point(|edit| edit.replaced.start + usize::from(is_end) <= offset);
            match edits[..begun].last() {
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
}

/// The replacement of one statement.
struct Job<'j> {
    out: &'j mut Vec<u8>,
    bindings: Option<&'j Bindings>,
    /// Off after a directive that is about a define rather than its value.
    defines: bool,
    /// Off in a `dg` row, where `##` is two pixels.
    pasting: bool,
    /// Names compared.
    work: usize,
}

/// The most parts of a name between underscores that are tried against parameters and defines.
const MOST_SUBWORDS: usize = 16;

impl Assembler<'_> {
    pub(super) fn may_substitute(&mut self) -> bool {
        self.reader.frame().bindings.is_some() || !self.defines.is_empty()
    }

    /// Writes the statement to `out` with its replacements made, unless there are none to make.
    pub(super) fn substitute(&mut self, text: &[u8], out: &mut Vec<u8>) -> Parsed<bool> {
        let bindings = self.reader.frame().bindings.clone();
        if !self.replace_all(text, bindings, out)? {
            return Ok(false);
        }
        // Parts put together may spell the name of a define.
        let glued = self.rules.subwords && glue::join(out);
        if self.rules.subwords && !self.defines.is_empty() && (glued || text.contains(&b'_')) {
            let (edits, mut again) = (std::mem::take(&mut self.reader.edits), Vec::new());
            for _ in 0..limits::DEFINE_DEPTH {
                self.reader.edits.clear();
                if !self.replace_all(out, None, &mut again)? {
                    break;
                }
                glue::join(&mut again);
                std::mem::swap(out, &mut again);
            }
            self.reader.edits = edits;
        }
        Ok(true)
    }

    fn replace_all(
        &mut self,
        text: &[u8],
        bindings: Option<Rc<Bindings>>,
        out: &mut Vec<u8>,
    ) -> Parsed<bool> {
        out.clear();
        let pasting = bindings.is_some() && !self.rules.subwords;
        let mut job = Job {
            out,
            bindings: bindings.as_deref(),
            defines: !self.defines.is_empty(),
            pasting,
            work: 0,
        };
        let outcome = self.replace(text, &mut job, 0);
        self.reader.work += job.work / 8;
        if let Err(mut mistake) = outcome {
            self.reader.edits.clear();
            mistake.at = text.len() - text.trim_ascii_start().len()..text.len();
            return Err(mistake);
        }
        Ok(!self.reader.edits.is_empty())
    }

    fn replace(&mut self, text: &[u8], job: &mut Job, depth: usize) -> Parsed<()> {
        let (mut at, mut glue_at) = (0, None);
        while let Some(&byte) = text.get(at) {
            let (start, written_so_far) = (at, job.out.len());
            let replaced = match byte {
                b'#' if job.pasting && text.get(at + 1) == Some(&b'#') => {
                    let blanks = job
                        .out
                        .iter()
                        .rev()
                        .take_while(|&&byte| is_blank(byte))
                        .count();
                    job.out.truncate(written_so_far - blanks);
                    at += 2 + text[at + 2..]
                        .iter()
                        .take_while(|&&byte| is_blank(byte))
                        .count();
                    true
                }
                b'_' if glue_at == Some(at) => {
                    job.out.push(glue::MARK);
                    at += 1;
                    continue;
                }
                b'"' | b'\'' => {
                    at = end_of_quote(text, at);
                    false
                }
                b'0'..=b'9' | b'$' | b'#' | b'&'
                    if byte != b'&'
                        || self.rules.classic
                            && !text[..at].ends_with(b"&")
                            && text.get(at + 1).is_some_and(u8::is_ascii_hexdigit) =>
                {
                    at += 1 + text[at + 1..]
                        .iter()
                        .take_while(|byte| byte.is_ascii_alphanumeric())
                        .count();
                    false
                }
                // In sjasmplus a name goes on after a leading sign, which is not part of it.
                b'.' | b'@' | b'!' | b'?' if self.rules.subwords => {
                    at += 1;
                    false
                }
                _ if self.alphabet.has(byte) => {
                    at = self.alphabet.end_of_word(text, at);
                    self.replace_word(text, start, &mut at, job, depth)?
                }
                _ => {
                    at += 1;
                    false
                }
            };
            if replaced && self.rules.subwords {
                glue::mark_trailing(&mut job.out[..written_so_far]);
                glue_at = glue::leading(&text[at..]).map(|offset| at + offset);
            }
            if !replaced {
                job.out.extend_from_slice(&text[start..at]);
            } else if job.out.len() > limits::EXPANDED_STATEMENT.max(text.len())
                || job.work > limits::STATEMENTS
            {
                let message = format!(
                    "this statement expands past the limit of {} bytes",
                    limits::EXPANDED_STATEMENT
                );
                return Err(mistake(0..0, message).fatal());
            } else if depth == 0 {
                let replaced = written_so_far.min(job.out.len())..job.out.len();
                self.reader.edits.push(Edit {
                    written: start..at,
                    replaced,
                });
            }
        }
        Ok(())
    }

    /// Writes what the word from `start` to `end` stands for, if it stands for anything.
    fn replace_word(
        &mut self,
        text: &[u8],
        start: usize,
        end: &mut usize,
        job: &mut Job,
        depth: usize,
    ) -> Parsed<bool> {
        let word = &text[start..*end];
        if self.replace_name(word, text, end, job, depth)? {
            return Ok(true);
        }
        if job.defines || job.pasting && word.len() <= 5 {
            match keyword::find(word.strip_prefix(b".").unwrap_or(word)) {
                Some((Keyword::Data(Data::Graphic), _)) => job.pasting = false,
                Some((keyword, _)) if is_about_defines(keyword) => job.defines = false,
                _ => {}
            }
        }
        if self.rules.subwords {
            return if word.contains(&b'_') && !self.switches.whole_words_only {
                self.replace_subwords(word, job, depth)
            } else {
                Ok(false)
            };
        }
        // `shape.width`, where `shape` is a parameter.
        match word
            .iter()
            .position(|&byte| byte == b'.')
            .filter(|_| !self.rules.classic)
        {
            Some(dot @ 1..) if self.replace_name(&word[..dot], &[], &mut 0, job, depth)? => {
                job.out.extend_from_slice(&word[dot..]);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn replace_subwords(&mut self, word: &[u8], job: &mut Job, depth: usize) -> Parsed<bool> {
        let at_underscore = |&at: &usize| word.get(at).is_none_or(|&byte| byte == b'_');
        let ends: Vec<usize> = (1..=word.len())
            .filter(at_underscore)
            .take(MOST_SUBWORDS)
            .collect();
        let (before, mut start, mut any) = (job.out.len(), 0, false);
        'parts: while start < word.len() {
            if start == 0 || word[start] != b'_' {
                for &end in ends.iter().rev().filter(|&&end| end > start) {
                    if self.replace_name(&word[start..end], &[], &mut 0, job, depth)? {
                        (start, any) = (end, true);
                        continue 'parts;
                    }
                }
            }
            let next = word[start..]
                .iter()
                .position(|&byte| byte == b'_')
                .map_or(word.len(), |found| start + found + 1);
            job.out.extend_from_slice(&word[start..next]);
            start = next;
        }
        if !any {
            job.out.truncate(before);
        }
        Ok(any)
    }

    /// Writes the argument or define of this name. An array's index is taken from `text` at `end`.
    fn replace_name(
        &mut self,
        name: &[u8],
        text: &[u8],
        end: &mut usize,
        job: &mut Job,
        depth: usize,
    ) -> Parsed<bool> {
        job.work += 1;
        if let Some(argument) = job
            .bindings
            .and_then(|bindings| bindings.get(&self.canonical(name), &mut job.work))
        {
            // The name of an array is not replaced where it is passed, but here, with its index.
            if job.defines
                && self.defines.is_array(argument)
                && self.replace_define(argument, text, end, job, depth)?
            {
                return Ok(true);
            }
            job.out.extend_from_slice(argument);
            return Ok(true);
        }
        if job.defines {
            self.replace_define(name, text, end, job, depth)
        } else {
            Ok(false)
        }
    }

    fn replace_define(
        &mut self,
        name: &[u8],
        text: &[u8],
        end: &mut usize,
        job: &mut Job,
        depth: usize,
    ) -> Parsed<bool> {
        if !self.defines.contains(name) {
            return Ok(false);
        }
        if depth >= limits::DEFINE_DEPTH {
            let message = format!(
                "defines expand into one another deeper than the limit of {}",
                limits::DEFINE_DEPTH
            );
            return Err(mistake(0..0, message)
                .help("does one stand for itself?")
                .fatal());
        }
        let mut index = Vec::new();
        if self.defines.is_array(name) {
            let Some(inside) = bracketed(&text[*end..]) else {
                return Ok(false);
            };
            *end += inside.end + 1;
            let mut inner = Job {
                out: &mut index,
                bindings: job.bindings,
                defines: true,
                pasting: false,
                work: job.work,
            };
            self.replace(
                &text[*end - inside.len() - 1..*end - 1],
                &mut inner,
                depth + 1,
            )?;
            if self.rules.subwords {
                // Parts put together may spell the name of a define.
                glue::join(inner.out);
                let once = std::mem::take(inner.out);
                inner.bindings = None;
                self.replace(&once, &mut inner, depth + 1)?;
            }
            job.work = inner.work;
        }
        let value = self.define_value(name, &index)?;
        self.replace(&value, job, depth + 1).map(|()| true)
    }
}

fn is_about_defines(keyword: Keyword) -> bool {
    matches!(
        keyword,
        Keyword::Directive(Directive::Define | Directive::DefineArray | Directive::Undefine)
            | Keyword::Condition(Condition::If(Test::Defined, _))
            | Keyword::Block(Block::Macro)
    )
}

/// What lies between the square brackets with which the text begins.
fn bracketed(text: &[u8]) -> Option<Range<usize>> {
    let open = text
        .iter()
        .position(|&byte| !is_blank(byte))
        .filter(|&at| text[at] == b'[')?;
    let mut depth = 0;
    let length = text[open..].iter().position(|byte| {
        depth += i32::from(*byte == b'[') - i32::from(*byte == b']');
        depth == 0
    })?;
    Some(open + 1..open + length)
}
