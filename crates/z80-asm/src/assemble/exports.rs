//! Names that a source asks to have written to a file: `export` and `labelslist`.

use std::ops::Range;
use std::path::Path;

use super::{Assembler, Options};
use crate::expression::{Operator, Value};
use crate::object::Verb;
use crate::source::Span;
use crate::syntax::{Cursor, Parsed, literal};

/// The debugger numbers a 48K Spectrum's memory as a 128K's. The ROM has no number.
const PAGES_OF_48K: [i32; 4] = [-1, 5, 2, 0];

pub(super) struct Exports {
    /// Where `export` writes.
    file: Option<String>,
    labels: Option<LabelList>,
}

struct LabelList {
    file: String,
    /// It gives whole addresses, rather than pages and places in them.
    whole_addresses: bool,
    span: Span,
}

impl Exports {
    pub fn new(options: &Options) -> Self {
        Self {
            file: options
                .export_file
                .as_ref()
                .map(|path| path.to_string_lossy().into()),
            labels: None,
        }
    }
}

impl Assembler<'_> {
    /// In other languages `export` only makes a name visible, which every name here is.
    pub(super) fn export(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        if !self.rules.exports_to_file {
            cursor.take_rest();
            return Ok(());
        }
        let (start, name) = (cursor.at, cursor.name("a name")?);
        let symbol = self.symbol(name);
        let value = self.reference(symbol, cursor.since(start));
        let source =
            Path::new(&*self.unit.sources.file(self.reader.statement).name).with_extension("exp");
        let default = || {
            source
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        };
        let file = self.exports.file.get_or_insert_with(default).clone();
        let action = self.add_action(Verb::Export, self.span(at), vec![value]);
        (action.file, action.title) = (file, name.to_vec());
        Ok(())
    }

    /// `labelslist FILE[, whole addresses]`
    pub(super) fn ask_for_labels(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        self.exports.labels = Some(LabelList {
            file: literal::file_name(cursor)?,
            whole_addresses: cursor.eat(b',') && self.number(cursor)? != 0,
            span: self.span(at),
        });
        self.locate_labels();
        Ok(())
    }

    /// At the end of a pass, adds a line for each symbol if there has been a `labelslist`.
    pub(super) fn list_labels(&mut self) {
        let Some(LabelList {
            file,
            whole_addresses,
            span,
        }) = self.exports.labels.take()
        else {
            return;
        };
        let device = self.devices.current.clone();
        let is_48k = device
            .as_ref()
            .is_some_and(|device| &*device.name == "ZXSPECTRUM48");
        let paging = device
            .map(|device| device.paging)
            .filter(|_| !whole_addresses);
        let mask = Value::number(
            paging
                .as_ref()
                .map_or(0xFFFF, |paging| paging.page_size as i32 - 1),
        );
        let mut symbols: Vec<u32> = (0..self.names.symbols.len() as u32).collect();
        symbols.retain(|&symbol| !self.names.symbols[symbol as usize].private);
        symbols.sort_by_key(|&symbol| self.names.text(symbol));
        for symbol in symbols {
            let Some(mut page) = self.page_of(symbol) else {
                continue;
            };
            if paging.is_none() {
                page = Value::number(-1);
            } else if is_48k {
                page = self.renumbered(page);
            }
            let address = self.apply(
                Operator::And,
                self.names.symbols[symbol as usize].value,
                mask,
            );
            let name = self.names.text(symbol).to_vec();
            let action = self.add_action(Verb::ListLabel, span, vec![address, page]);
            (action.file, action.title) = (file.clone(), name);
        }
    }

    fn renumbered(&mut self, page: Value) -> Value {
        (0..).zip(PAGES_OF_48K).fold(page, |result, (own, other)| {
            let is_it = self.apply(Operator::Equal, page, Value::number(own));
            let change = self.apply(Operator::When, is_it, Value::number(other - own));
            self.apply(Operator::Add, result, change)
        })
    }
}
