//! A position in one statement.

use std::ops::Range;

use nom::{IResult, Parser};

use super::{Grammar, Mistake, Parsed, mistake};
use crate::dialect::Rules;
use crate::source::readable;

/// Spaces, tabs and the other control characters that editors leave between words.
pub(crate) fn is_blank(byte: u8) -> bool {
    byte <= b' ' && matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

/// The first place from `at` on that has no blank.
#[inline(always)]
pub(crate) fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(|&byte| is_blank(byte)) {
        at += 1;
    }
    at
}

/// A word of a statement, and where it stands.
#[derive(Clone)]
pub(crate) struct Name<'t> {
    pub word: &'t [u8],
    pub at: Range<usize>,
}

/// What a nom parser gives. Messages are made by the caller, which knows what it wanted.
pub(crate) type Lexed<'a, T> = IResult<&'a [u8], T, ()>;

/// Always rests on something other than a blank.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Where the last thing taken ended.
    pub taken: usize,
    pub grammar: &'a Grammar,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], grammar: &'a Grammar) -> Self {
        let mut cursor = Self {
            text,
            at: 0,
            taken: 0,
            grammar,
        };
        cursor.advance(0);
        cursor
    }

    pub fn rules(&self) -> &'static Rules {
        self.grammar.rules
    }

    /// Takes what a nom parser accepts, and the blanks after it.
    #[inline(always)]
    pub fn parse<T>(
        &mut self,
        mut parser: impl Parser<&'a [u8], Output = T, Error = ()>,
    ) -> Option<T> {
        let input = self.rest();
        let (rest, parsed) = parser.parse_complete(input).ok()?;
        self.advance(input.len() - rest.len());
        Some(parsed)
    }

    /// What `parse` gives after a comma, if there is one.
    pub fn after_comma<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(b',').then(|| parse(self)).transpose()
    }

    /// Takes some bytes and the blanks after them.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.taken = self.at + count;
        self.at = skip_blanks(self.text, self.taken);
    }

    /// The next byte, or 0 at the end.
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> u8 {
        self.text.get(self.at + distance).copied().unwrap_or(0)
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    pub fn take_rest(&mut self) -> &'a [u8] {
        let rest = self.rest().trim_ascii_end();
        self.advance(rest.len());
        self.at = self.text.len();
        rest
    }

    pub fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    pub fn at_item_end(&self) -> bool {
        self.at_end() || self.peek() == b','
    }

    pub fn at_quote(&self) -> bool {
        matches!(self.peek(), b'"' | b'\'')
    }

    /// From `start` to the end of the last thing taken.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.taken.max(start)
    }

    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance(1);
        }
        found
    }

    pub fn expect(&mut self, byte: u8) -> Parsed<()> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{}`", char::from(byte))))
        }
    }

    /// The name or number that comes next, which may be empty.
    #[inline(always)]
    pub fn peek_word(&self) -> &'a [u8] {
        &self.text[self.at..self.grammar.end_of_word(self.text, self.at)]
    }

    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek_word();
        if !word.is_empty() {
            self.advance(word.len());
        }
        word
    }

    /// Takes the next word if it has no more than `most` letters, without reading all of a long one.
    #[inline(always)]
    pub fn short_word(&mut self, most: usize) -> Option<&'a [u8]> {
        let rest = self.rest();
        let length = rest
            .iter()
            .take(most + 1)
            .take_while(|&&byte| self.grammar.is_letter(byte))
            .count();
        (length <= most).then(|| {
            self.advance(length);
            &rest[..length]
        })
    }

    /// Takes a word, given in lower case, written in any case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.peek_word().eq_ignore_ascii_case(word.as_bytes());
        if found {
            self.advance(word.len());
        }
        found
    }

    /// Takes the next word, which may be empty, with its place.
    #[inline(always)]
    pub fn placed_word(&mut self) -> Name<'a> {
        let (start, word) = (self.at, self.word());
        Name {
            word,
            at: start..start + word.len(),
        }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name<'a>> {
        if self.peek_word().first().is_none_or(u8::is_ascii_digit) {
            return Err(self.expected(what));
        }
        Ok(self.placed_word())
    }

    #[inline]
    pub fn finish(&self) -> Parsed<()> {
        if self.at_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the statement"))
        }
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<Mistake> {
        if self.at_end() {
            let end = self.text.trim_ascii_end().len();
            return mistake(
                end..end,
                format!("expected {what}, but the statement ends here"),
            );
        }
        let foreign = self
            .rest()
            .iter()
            .take_while(|byte| !byte.is_ascii())
            .count();
        let length = self.peek_word().len().max(foreign).clamp(1, 60);
        let found = match self.peek() {
            control @ (..0x20 | 0x7F) => format!("the byte 0x{control:02X}"),
            _ => format!("`{}`", readable(&self.rest()[..length])),
        };
        mistake(
            self.at..self.at + length,
            format!("expected {what}, found {found}"),
        )
    }
}
