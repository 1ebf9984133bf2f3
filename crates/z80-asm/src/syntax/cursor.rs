//! A position in one statement.

use std::ops::Range;

use super::{Mistake, Parsed, mistake};
use crate::dialect::Rules;
use crate::source::readable;

/// Spaces, tabs and the other control characters that editors leave between words.
pub(crate) fn is_blank(byte: u8) -> bool {
    byte <= b' ' && matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

/// The characters of a dialect's names.
pub(crate) struct Alphabet {
    letters: [bool; 256],
    /// `?` is a letter only where it cannot be the conditional operator.
    shy_question_mark: bool,
}

impl Alphabet {
    pub fn new(rules: &Rules) -> Self {
        let shy_question_mark = rules.conditional_operator && !rules.classic;
        let letters = std::array::from_fn(|byte| {
            let byte = byte as u8;
            byte.is_ascii_alphanumeric()
                || b"_.@".contains(&byte)
                || byte == b'?' && !shy_question_mark
                || rules.name_characters.contains(&byte)
        });
        Self {
            letters,
            shy_question_mark,
        }
    }

    pub fn has(&self, byte: u8) -> bool {
        self.letters[usize::from(byte)]
    }

    /// Where the run of name characters that begins at `at` ends.
    #[inline(always)]
    pub fn end_of_word(&self, text: &[u8], start: usize) -> usize {
        let mut at = start;
        while let Some(&byte) = text.get(at) {
            if !(self.has(byte)
                || byte == b'?' && at > start && self.takes_question_mark(&text[at..]))
            {
                break;
            }
            at += 1;
        }
        at
    }

    #[cold]
    fn takes_question_mark(&self, rest: &[u8]) -> bool {
        let nearby = &rest[..rest.len().min(LONGEST_CONDITIONAL)];
        self.shy_question_mark
            && (rest.get(1) == Some(&b':') || memchr::memchr(b':', nearby).is_none())
    }
}

/// How far after a `?` its `:` is sought.
const LONGEST_CONDITIONAL: usize = 1000;

/// A word of up to 16 letters as one number, in lower case.
pub(crate) const fn packed(word: &[u8]) -> u128 {
    let (mut sum, mut index) = (0, 0);
    while index < word.len() && word.len() <= 16 {
        sum = sum << 8 | word[index].to_ascii_lowercase() as u128;
        index += 1;
    }
    sum
}

/// Always rests on something other than a blank.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// Where the last thing taken ended.
    pub taken: usize,
    alphabet: &'a Alphabet,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], alphabet: &'a Alphabet) -> Self {
        let mut cursor = Self {
            text,
            at: 0,
            taken: 0,
            alphabet,
        };
        cursor.advance(0);
        cursor
    }

    /// Takes some bytes and the blanks after them.
    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        let mut at = self.at + count;
        self.taken = at;
        while self.text.get(at).is_some_and(|&byte| is_blank(byte)) {
            at += 1;
        }
        self.at = at;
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
        &self.text[self.at..self.alphabet.end_of_word(self.text, self.at)]
    }

    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek_word();
        if !word.is_empty() {
            self.advance(word.len());
        }
        word
    }

    /// Takes a word, given in lower case, written in any case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.peek_word().eq_ignore_ascii_case(word.as_bytes());
        if found {
            self.advance(word.len());
        }
        found
    }

    pub fn name(&mut self, what: &str) -> Parsed<&'a [u8]> {
        if self.peek_word().first().is_none_or(u8::is_ascii_digit) {
            return Err(self.expected(what));
        }
        Ok(self.word())
    }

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
