//! Reading statements: where each ends, its label and operation, and its words and literals.
//!
//! Nothing here knows of symbols or addresses. Everything is a slice of the source.
//!
//! Literals, operators and the parts of directives are nom parsers, which a [`Cursor`] runs. The
//! three steps that every line takes are loops instead, because they decide the assembler's speed.
//! On the benchmark's `base.asm`, callgrind counts more instructions for the same step in nom: 22%
//! more to find a statement's end, 9% to take a word and its blanks, and 63% to read a [`Term`].

mod cursor;
mod grammar;
pub(crate) mod head;
pub(crate) mod keyword;
pub(crate) mod literal;
pub(crate) mod split;
mod term;

use std::ops::Range;

pub(crate) use cursor::{Cursor, Lexed, Name, is_blank, skip_blanks};
pub(crate) use grammar::{Grammar, Switches};
pub(crate) use term::Term;

/// An error within a statement. The assembler adds the file and the chain that led to it.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub at: Range<usize>,
    pub message: String,
    pub help: Option<String>,
    /// Text that would put it right, in place of what is at `at`.
    pub replacement: Option<String>,
    /// An earlier definition that this one collides with.
    pub earlier: Option<crate::source::Span>,
    /// Whatever follows would only give errors that come of this one.
    pub fatal: bool,
}

pub(crate) type Parsed<T> = Result<T, Box<Mistake>>;

#[cold]
pub(crate) fn mistake(at: Range<usize>, message: impl Into<String>) -> Box<Mistake> {
    Box::new(Mistake {
        at,
        message: message.into(),
        help: None,
        replacement: None,
        earlier: None,
        fatal: false,
    })
}

impl Mistake {
    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub fn perhaps(mut self: Box<Self>, help: Option<String>) -> Box<Self> {
        self.help = help.or(self.help.take());
        self
    }

    pub fn replace_with(mut self: Box<Self>, text: impl Into<String>) -> Box<Self> {
        self.replacement = Some(text.into());
        self
    }

    /// Offers the word that was probably meant, if there is one.
    pub fn did_you_mean(self: Box<Self>, meant: Option<&str>) -> Box<Self> {
        match meant {
            Some(meant) => self
                .help(crate::diagnostic::did_you_mean(meant))
                .replace_with(meant),
            None => self,
        }
    }

    pub fn after(mut self: Box<Self>, earlier: crate::source::Span) -> Box<Self> {
        self.earlier = Some(earlier);
        self
    }

    pub fn fatal(mut self: Box<Self>) -> Box<Self> {
        self.fatal = true;
        self
    }
}
