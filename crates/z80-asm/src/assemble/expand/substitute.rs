//! Replaces macro parameters and defines in a statement's text, and remembers where.

use std::ops::Range;

use super::macros::Bindings;
use super::{Defines, glue};
use crate::assemble::symbols::Operands;
use crate::assemble::trail::{Edit, Excerpt, Text};
use crate::limits;
use crate::object::DefinitionKind;
use crate::syntax::head::{Callable, Heads, Operation};
use crate::syntax::keyword::{self, Block, Condition, Data, Directive, Keyword, Test};
use crate::syntax::split::end_of_quote;
use crate::syntax::{Cursor, Parsed, is_blank, mistake};

/// The most parts of a name between underscores that are tried against parameters and defines.
const MOST_SUBWORDS: usize = 16;

/// One sweep over one statement.
pub(super) struct Substitution<'s, 'o> {
    defines: &'s mut Defines,
    operands: &'s mut Operands<'o>,
    bindings: Option<&'s Bindings>,
    out: Text,
    edits: Vec<Edit>,
    /// Where the statement has the name of a macro that it calls or defines.
    macro_name: Option<usize>,
    /// Off after a directive that is about a define rather than its value.
    with_defines: bool,
    /// Off in a `dg` row, where `##` is two pixels.
    pasting: bool,
    /// How many defines are being expanded, one within another.
    depth: usize,
    /// Names compared.
    work: usize,
}

impl<'s, 'o> Substitution<'s, 'o> {
    /// Writes the statement to `out`, and gives the changes made.
    pub fn run(
        text: Excerpt,
        starts_line: bool,
        bindings: Option<&'s Bindings>,
        defines: &'s mut Defines,
        out: &mut Text,
        operands: &'s mut Operands<'o>,
    ) -> Parsed<Vec<Edit>> {
        let (subwords, edits) = (operands.grammar.rules.subwords, Vec::new());
        let mut this = Self {
            defines,
            operands,
            bindings,
            out: std::mem::take(out),
            edits,
            macro_name: None,
            with_defines: false,
            pasting: false,
            depth: 0,
            work: 0,
        };
        let edits = this.sweep(text, starts_line)?;
        // Parts put together may spell the name of a define.
        if subwords
            && !edits.is_empty()
            && (glue::join(&mut this.out.bytes) || text.bytes.contains(&b'_'))
            && !this.defines.is_empty()
        {
            this.bindings = None;
            for _ in 0..limits::DEFINE_DEPTH {
                let before = std::mem::take(&mut this.out);
                if this.sweep(before.excerpt(), starts_line)?.is_empty() {
                    break;
                }
                glue::join(&mut this.out.bytes);
            }
        }
        *out = this.out;
        Ok(edits)
    }

    fn sweep(&mut self, text: Excerpt, starts_line: bool) -> Parsed<Vec<Edit>> {
        self.out.truncate(0);
        self.with_defines = !self.defines.is_empty();
        self.pasting = self.bindings.is_some() && !self.operands.grammar.rules.subwords;
        self.macro_name = self
            .with_defines
            .then(|| self.find_macro_name(text.bytes, starts_line))
            .flatten();
        let outcome = self.replace(text);
        self.operands.log.budget.spent += std::mem::take(&mut self.work) / 8;
        outcome
            .map(|()| std::mem::take(&mut self.edits))
            .map_err(|mut mistake| {
                mistake.at =
                    text.bytes.len() - text.bytes.trim_ascii_start().len()..text.bytes.len();
                mistake
            })
    }

    /// A macro's exact name wins over a define, unless that renames it to another operation.
    fn find_macro_name(&self, text: &[u8], starts_line: bool) -> Option<usize> {
        let grammar = self.operands.grammar;
        let heads = Heads::new(grammar, self.operands.symbols.callables());
        if heads.callables.is_none()
            && !text
                .windows(5)
                .any(|word| word.eq_ignore_ascii_case(b"macro"))
        {
            return None;
        }
        let head = heads.read(&mut Cursor::new(text, grammar), starts_line);
        let at = match (head.operation, head.label) {
            (Operation::Call(Callable::Macro(_)), _) => head.at,
            (Operation::Keyword(Keyword::Block(Block::Macro)), Some(label)) => label.name.at,
            _ => return None,
        };
        let other = self
            .defines
            .get(&text[at.clone()])
            .map(|value| Cursor::new(value, grammar).peek_word());
        let renames = other.is_some_and(|word| match head.operation {
            Operation::Call(_) => !word.is_empty() && heads.operation(word) != Operation::Unknown,
            _ => word.first().is_some_and(|first| !first.is_ascii_digit()),
        });
        (!renames).then_some(at.start)
    }

    fn replace(&mut self, source: Excerpt) -> Parsed<()> {
        let (text, grammar) = (source.bytes, self.operands.grammar);
        let (rules, mut at, mut glue_at) = (grammar.rules, 0, None);
        while let Some(&byte) = text.get(at) {
            let (start, written_so_far) = (at, self.out.bytes.len());
            at += 1;
            let replaced = match byte {
                b'#' if self.pasting && text.get(at) == Some(&b'#') => {
                    let blanks = self
                        .out
                        .bytes
                        .iter()
                        .rev()
                        .take_while(|&&byte| is_blank(byte))
                        .count();
                    self.out.truncate(written_so_far - blanks);
                    at += 1 + text[at + 1..]
                        .iter()
                        .take_while(|&&byte| is_blank(byte))
                        .count();
                    true
                }
                b'_' if glue_at == Some(start) => {
                    self.out.bytes.push(glue::MARK);
                    continue;
                }
                b'"' | b'\'' => {
                    at = end_of_quote(text, start);
                    false
                }
                b'&' if !rules.ampersand_numbers_are_whole
                    || text[..start].ends_with(b"&")
                    || !text.get(at).is_some_and(u8::is_ascii_hexdigit) =>
                {
                    false
                }
                b'0'..=b'9' | b'$' | b'#' | b'&' => {
                    at += text[at..]
                        .iter()
                        .take_while(|byte| byte.is_ascii_alphanumeric())
                        .count();
                    false
                }
                // A name goes on after a leading sign, which is not part of it.
                b'.' | b'@' | b'!' | b'?' if rules.subwords => false,
                _ if grammar.is_letter(byte) => {
                    at = grammar.end_of_word(text, start);
                    let is_macro = self.depth == 0
                        && self
                            .macro_name
                            .is_some_and(|name| (name..=name + 1).contains(&start));
                    let shielded = is_macro && std::mem::take(&mut self.with_defines);
                    let replaced = self.replace_word(source, start, &mut at)?;
                    self.with_defines |= shielded;
                    replaced
                }
                _ => {
                    let is_inert = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'('..=b'-');
                    at += text[at..].iter().take_while(is_inert).count();
                    false
                }
            };
            if !replaced {
                self.out.append(source, start..at);
                continue;
            }
            if rules.subwords {
                glue::mark_trailing(&mut self.out.bytes[..written_so_far]);
                glue_at = glue::leading(&text[at..]).map(|offset| at + offset);
            }
            let length = self.out.bytes.len();
            if length > limits::EXPANDED_STATEMENT.max(text.len()) || self.work > limits::STATEMENTS
            {
                let message = format!(
                    "this statement expands past the limit of {} bytes",
                    limits::EXPANDED_STATEMENT
                );
                return Err(mistake(0..0, message).fatal());
            }
            if self.depth == 0 {
                self.edits.push(Edit {
                    written: start..at,
                    replaced: written_so_far.min(length)..length,
                });
            }
        }
        Ok(())
    }

    /// Writes what the word from `start` to `end` stands for, if it stands for anything.
    fn replace_word(&mut self, source: Excerpt, start: usize, end: &mut usize) -> Parsed<bool> {
        let (whole, grammar) = (start..*end, self.operands.grammar);
        let word = &source.bytes[whole.clone()];
        if self.replace_name(source, whole.clone(), Some(end))? {
            return Ok(true);
        }
        if self.with_defines || self.pasting && word.len() <= 5 {
            match keyword::find(word.strip_prefix(b".").unwrap_or(word)) {
                Some((Keyword::Data(Data::Graphic), _)) => self.pasting = false,
                Some((keyword, _)) if is_about_defines(keyword) => self.with_defines = false,
                _ => {}
            }
        }
        if grammar.rules.subwords {
            let has_parts = word.contains(&b'_') && !grammar.switches().whole_words_only;
            return if has_parts {
                self.replace_subwords(source, whole)
            } else {
                Ok(false)
            };
        }
        // `shape.width`, where `shape` is a parameter.
        match word
            .iter()
            .position(|&byte| byte == b'.')
            .filter(|_| grammar.rules.dotted_names)
        {
            Some(dot @ 1..) if self.replace_name(source, start..start + dot, None)? => {
                self.out.append(source, start + dot..whole.end);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn replace_subwords(&mut self, source: Excerpt, word: Range<usize>) -> Parsed<bool> {
        let text = &source.bytes[..word.end];
        let at_underscore = |&at: &usize| text.get(at).is_none_or(|&byte| byte == b'_');
        let ends: Vec<usize> = (word.start + 1..=word.end)
            .filter(at_underscore)
            .take(MOST_SUBWORDS)
            .collect();
        let (before, mut start, mut any) = (self.out.bytes.len(), word.start, false);
        'parts: while start < word.end {
            if start == word.start || text[start] != b'_' {
                for &end in ends.iter().rev().filter(|&&end| end > start) {
                    if self.replace_name(source, start..end, None)? {
                        (start, any) = (end, true);
                        continue 'parts;
                    }
                }
            }
            let next =
                memchr::memchr(b'_', &text[start..]).map_or(word.end, |found| start + found + 1);
            self.out.append(source, start..next);
            start = next;
        }
        if !any {
            self.out.truncate(before);
        }
        Ok(any)
    }

    /// Writes the argument or define of a name. An array's index may be taken from `end` on.
    fn replace_name(
        &mut self,
        source: Excerpt,
        name: Range<usize>,
        end: Option<&mut usize>,
    ) -> Parsed<bool> {
        self.work += 1;
        let canonical = self.operands.grammar.canonical(&source.bytes[name.clone()]);
        let Some(argument) = self
            .bindings
            .and_then(|bindings| bindings.get(&canonical, &mut self.work))
        else {
            return if self.with_defines {
                self.replace_define((source, name), source, end)
            } else {
                Ok(false)
            };
        };
        // The name of an array is not replaced where it is passed, but here, with its index.
        let whole = 0..argument.bytes.len();
        if !(self.with_defines
            && self.defines.is_array(argument.bytes)
            && self.replace_define((argument, whole.clone()), source, end)?)
        {
            self.out.append(argument, whole);
        }
        Ok(true)
    }

    fn replace_define(
        &mut self,
        (holder, at): (Excerpt, Range<usize>),
        source: Excerpt,
        end: Option<&mut usize>,
    ) -> Parsed<bool> {
        let name = &holder.bytes[at.clone()];
        if !self.defines.contains(name) {
            return Ok(false);
        }
        if self.depth >= limits::DEFINE_DEPTH {
            let message = format!(
                "defines expand into one another deeper than the limit of {}",
                limits::DEFINE_DEPTH
            );
            return Err(mistake(0..0, message)
                .help("does one stand for itself?")
                .fatal());
        }
        let log = &mut *self.operands.log;
        if log.recorder.is_on() {
            let spelling = log.trail.spelling_in(holder.origins, name, at.start);
            log.recorder
                .refer_by_name(DefinitionKind::Define, name, spelling, &log.trail);
        }
        let mut index = Text::default();
        if self.defines.is_array(name) {
            let Some((inside, end)) =
                end.and_then(|end| Some((bracketed(source.bytes, *end)?, end)))
            else {
                return Ok(false);
            };
            *end = inside.end + 1;
            index = self.index(&source.part(inside))?;
        }
        let value = self.defines.expand(name, &index, self.operands)?;
        self.replace_within(&value).map(|()| true)
    }

    fn replace_within(&mut self, text: &Text) -> Parsed<()> {
        self.depth += 1;
        self.replace(text.excerpt())?;
        self.depth -= 1;
        Ok(())
    }

    /// An array's index with its own replacements made.
    fn index(&mut self, written: &Text) -> Parsed<Text> {
        let (outer, pasting, bindings) = (
            std::mem::take(&mut self.out),
            std::mem::take(&mut self.pasting),
            self.bindings,
        );
        self.replace_within(written)?;
        if self.operands.grammar.rules.subwords {
            glue::join(&mut self.out.bytes);
            let once = std::mem::take(&mut self.out);
            self.bindings = None;
            self.replace_within(&once)?;
        }
        (self.pasting, self.bindings, self.with_defines) = (pasting, bindings, true);
        Ok(std::mem::replace(&mut self.out, outer))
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

/// What lies between the square brackets that come next in the text.
fn bracketed(text: &[u8], from: usize) -> Option<Range<usize>> {
    let open = (from..text.len())
        .find(|&at| !is_blank(text[at]))
        .filter(|&at| text[at] == b'[')?;
    let mut depth = 0;
    let length = text[open..].iter().position(|byte| {
        depth += i32::from(*byte == b'[') - i32::from(*byte == b']');
        depth == 0
    })?;
    Some(open + 1..open + length)
}
