//! The lexical layer: statements, words and literals, all as slices of the source.

mod cursor;
pub(crate) mod keyword;
pub(crate) mod literal;
pub(crate) mod split;

use std::ops::Range;

pub(crate) use cursor::{Alphabet, Cursor, is_blank, packed};

/// An error within a statement. The assembler adds the file and the chain that led to it.
pub(crate) struct Mistake {
    pub at: Range<usize>,
    pub message: String,
    pub help: Option<String>,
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

    pub fn after(mut self: Box<Self>, earlier: crate::source::Span) -> Box<Self> {
        self.earlier = Some(earlier);
        self
    }

    pub fn fatal(mut self: Box<Self>) -> Box<Self> {
        self.fatal = true;
        self
    }
}
