//! For the stages' unit tests: some text as a file, with empty stages to lend to the one in hand.

use std::sync::Arc;

use super::emit::{Emitter, Fragment};
use super::log::Log;
use super::read::Body;
use super::symbols::{Operands, Symbols};
use super::{Detail, Options};
use crate::dialect::Dialect;
use crate::source::{Context, Entrance, SourceFile, Span};
use crate::syntax::split::Mark;
use crate::syntax::{Cursor, Grammar};

pub(super) struct Fixture {
    text: Vec<u8>,
    pub grammar: Grammar,
    pub symbols: Symbols,
    pub emitter: Emitter,
    pub fragment: Fragment,
    pub log: Log,
}

impl Fixture {
    /// The whole text is the current statement.
    pub fn new(text: &str, dialect: Dialect) -> Self {
        let mut log = Log::new(dialect.rules(), Detail::Plain);
        let sources = &mut log.trail.sources;
        sources
            .files
            .push(Arc::new(SourceFile::new("test.asm", Vec::from(text))));
        sources.contexts.push(Context {
            file: 0,
            entrance: Entrance::Root,
            from: Span::default(),
        });
        log.trail.begin(Span {
            context: 0,
            start: 0,
            end: text.len() as u32,
        });
        Self {
            text: text.into(),
            grammar: Grammar::of(dialect),
            symbols: Symbols::new(&Options {
                dialect,
                ..Options::default()
            }),
            emitter: Emitter::new(true),
            fragment: Fragment::new(dialect.rules().arithmetic),
            log,
        }
    }

    pub fn body(&self) -> Body {
        let source = Arc::clone(&self.log.trail.sources.files[0]);
        Body {
            source,
            file: 0,
            start: Mark::START,
            end: self.text.len(),
        }
    }

    /// Lends a cursor at the start of the text, the symbols and the fragment.
    pub fn with<T>(
        &mut self,
        act: impl FnOnce(&mut Cursor, &mut Operands, &mut Fragment) -> T,
    ) -> T {
        let Self {
            text,
            grammar,
            symbols,
            emitter,
            fragment,
            log,
        } = self;
        act(
            &mut Cursor::new(text, grammar),
            &mut Operands {
                grammar,
                symbols,
                output: emitter,
                log,
            },
            fragment,
        )
    }
}
