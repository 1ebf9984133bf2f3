//! Names that a source asks to have written to a file: `export` and `labelslist`.

use std::ops::Range;
use std::path::Path;

use super::debuggers::remark;
use crate::assemble::Options;
use crate::assemble::emit::{Device, Fragment, Step, action};
use crate::assemble::symbols::{Graph, Operands, Symbols};
use crate::expression::{Environment, Operator, Value};
use crate::object::{Action, Remark, RemarkKind, Verb};
use crate::source::{Span, readable};
use crate::syntax::{Cursor, Parsed, literal};

/// The debugger numbers a 48K Spectrum's memory as a 128K's. The ROM has no number.
const PAGES_OF_48K: [i32; 4] = [-1, 5, 2, 0];

struct LabelList {
    file: String,
    /// It gives whole addresses, rather than pages and places in them.
    whole_addresses: bool,
    span: Span,
}

pub(in crate::assemble) struct Exports {
    /// Where `export` writes.
    file: Option<String>,
    labels: Option<LabelList>,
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

    /// In other languages `export` only makes a name visible, which every name here is.
    pub(super) fn export(
        &mut self,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
        out: &mut Fragment,
    ) -> Parsed<()> {
        if !cursor.rules().exports_to_file {
            public(cursor, operands);
            return Ok(());
        }
        let name = cursor.name("a name")?;
        let (title, value) = (name.word.to_vec(), operands.symbol(name, cursor)?);
        let trail = &operands.log.trail;
        let source = Path::new(&*trail.sources.file(trail.statement).name).with_extension("exp");
        let file = self.file.get_or_insert_with(|| {
            source
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        });
        out.step(
            Step::Note(Action {
                file: file.clone(),
                title,
                ..action(Verb::Export, vec![value])
            }),
            at,
        );
        Ok(())
    }

    /// `labelslist FILE[, whole addresses]`
    pub(super) fn ask_for_labels(
        &mut self,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (file, span) = (literal::file_name(cursor)?, operands.log.span(at));
        let whole_addresses = cursor.eat(b',') && operands.number(cursor)? != 0;
        self.labels = Some(LabelList {
            file,
            whole_addresses,
            span,
        });
        operands.locate_labels();
        Ok(())
    }

    /// At the end of a pass, gives a line for each symbol if there has been a `labelslist`.
    pub fn list_labels(&self, device: Option<&Device>, symbols: &mut Symbols) -> Vec<Action> {
        let Some(LabelList {
            file,
            whole_addresses,
            span,
        }) = &self.labels
        else {
            return Vec::new();
        };
        let (
            Symbols {
                names,
                measures,
                graph,
                ..
            },
            device,
        ) = (symbols, device.filter(|_| !whole_addresses));
        let mask =
            Value::number(device.map_or(0xFFFF, |device| device.paging.page_size as i32 - 1));
        let mut listed: Vec<u32> = (0..names.symbols.len() as u32)
            .filter(|&symbol| !names.symbols[symbol as usize].private)
            .collect();
        listed.sort_by_key(|&symbol| names.text(symbol));
        let line = |symbol: u32| {
            let page = match (measures.page_of(symbol)?, device) {
                (_, None) => Value::number(-1),
                (page, Some(device)) if &*device.name == "ZXSPECTRUM48" => renumbered(page, graph),
                (page, _) => page,
            };
            let address = graph.apply(Operator::And, names.symbols[symbol as usize].value, mask);
            let (file, title) = (file.clone(), names.text(symbol).to_vec());
            Some(Action {
                file,
                title,
                span: *span,
                ..action(Verb::ListLabel, vec![address, page])
            })
        };
        listed.into_iter().filter_map(line).collect()
    }
}

/// `public` and the like. Every label is public already, so the names are only recorded.
pub(in crate::assemble) fn public(cursor: &mut Cursor, operands: &mut Operands) {
    while let Some(name) = cursor
        .name("a name")
        .ok()
        .filter(|_| operands.log.recorder.is_on())
    {
        operands.resolve(&name);
        let span = operands.log.span(name.at);
        let remark = remark(RemarkKind::Public, Value::ZERO, span, operands.output);
        let text = readable(&operands.grammar.canonical(name.word));
        operands
            .log
            .recorder
            .records
            .remarks
            .push(Remark { text, ..remark });
        cursor.eat(b',');
    }
    cursor.take_rest();
}

fn renumbered(page: Value, graph: &mut Graph) -> Value {
    (0..).zip(PAGES_OF_48K).fold(page, |result, (own, other)| {
        let is_it = graph.apply(Operator::Equal, page, Value::number(own));
        let change = graph.apply(Operator::When, is_it, Value::number(other - own));
        graph.apply(Operator::Add, result, change)
    })
}
