//! Measures of code, which may be still to come: `tstates`, `tstates_max`, `sizeof` and `$$label`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Assembler;
use super::memory::Whereabouts;
use super::names::Link;
use super::sections::Place;
use crate::expression::{Node, Value};
use crate::isa::decode;
use crate::object::SymbolKind;
use crate::source::Span;
use crate::syntax::split::Piece;
use crate::syntax::{Cursor, Parsed};

/// The bytes that belong to a label.
struct Extent {
    start: Place,
    size: Option<u32>,
    is_local: bool,
    /// How many frames were open: labels in a deeper one do not end it.
    depth: u16,
}

#[derive(Clone, Copy)]
enum Point {
    Label(u32),
    At(Place),
}

#[derive(Clone, Copy)]
enum Measure {
    Time {
        from: Point,
        to: Point,
        dearest: bool,
    },
    Size(u32),
    Whereabouts(u32, Whereabouts),
}

#[derive(Default)]
pub(super) struct Measures {
    extents: Vec<Extent>,
    /// Indices of the extents that have not ended, outermost first.
    open: Vec<u32>,
    /// By symbol, if the source asks for any.
    whereabouts: FxHashMap<u32, [Value; 3]>,
    /// Measures of code that is still to come, and the symbols that will hold them.
    pending: Vec<(u32, Measure, Span)>,
}

impl Assembler<'_> {
    pub(super) fn begin_extent(&mut self, symbol: u32, name: &[u8]) {
        let (is_local, depth) = (
            !name[0].is_ascii_alphabetic() && name[0] != b'_',
            self.reader.frames.len(),
        );
        if !name[0].is_ascii_digit() {
            self.end_extents_while(|open| {
                usize::from(open.depth) >= depth && (open.is_local || !is_local)
            });
        }
        let index = self.measures.extents.len() as u32;
        self.names.states[symbol as usize].extent = Link::to(index);
        self.measures.extents.push(Extent {
            start: self.place(),
            size: None,
            is_local,
            depth: depth as u16,
        });
        self.measures.open.push(index);
    }

    /// Gives a label, or the name of a struct, a size outright.
    pub(super) fn fix_extent(&mut self, symbol: u32, size: u32) {
        self.names.states[symbol as usize].extent = Link::to(self.measures.extents.len() as u32);
        self.measures.extents.push(Extent {
            start: self.place(),
            size: Some(size),
            is_local: false,
            depth: 0,
        });
    }

    /// Ends the labels of frames at least so deep.
    pub(super) fn end_extents(&mut self, depth: usize) {
        self.end_extents_while(|open| usize::from(open.depth) >= depth);
    }

    /// An empty statement between two colons, `::`, ends the current labels.
    pub(super) fn boundary(&mut self, piece: &Piece) {
        if !piece.next.starts_line && !piece.start.starts_line {
            self.end_extents(self.reader.frames.len());
        }
    }

    /// `:.:` ends the current local label.
    pub(super) fn local_boundary(&mut self) {
        self.end_extents_while(|open| open.is_local);
    }

    fn end_extents_while(&mut self, ends: impl Fn(&Extent) -> bool) {
        let (here, Measures { extents, open, .. }) = (self.place(), &mut self.measures);
        while let Some(index) = open.pop_if(|index| ends(&extents[*index as usize])) {
            let extent = &mut extents[index as usize];
            extent.size = Some(here.offset - extent.start.offset);
        }
    }

    /// The arguments of `tstates` or `tstates_max`.
    pub(super) fn tstates(&mut self, dearest: bool, cursor: &mut Cursor) -> Parsed<Value> {
        self.plainly_native = true;
        let start = cursor.at;
        cursor.expect(b'(')?;
        let from = self.point(cursor)?;
        cursor.expect(b',')?;
        let to = self.point(cursor)?;
        cursor.expect(b')')?;
        Ok(self.measure(Measure::Time { from, to, dearest }, cursor.since(start)))
    }

    pub(super) fn size_of(&mut self, symbol: u32, at: Range<usize>) -> Value {
        self.measure(Measure::Size(symbol), at)
    }

    #[cold]
    pub(super) fn note_whereabouts(&mut self, symbol: u32, value: Value) {
        let answers = self.locate(value);
        self.measures.whereabouts.insert(symbol, answers);
    }

    /// Of a symbol that has been defined.
    pub(super) fn page_of(&self, symbol: u32) -> Option<Value> {
        Some(self.measures.whereabouts.get(&symbol)?[Whereabouts::Page as usize])
    }

    pub(super) fn give_page(&mut self, symbol: u32, page: Value) {
        if let Some(answers) = self.measures.whereabouts.get_mut(&symbol) {
            answers[Whereabouts::Page as usize] = page;
        }
    }

    pub(super) fn whereabouts_of(
        &mut self,
        symbol: u32,
        asked: Whereabouts,
        at: Range<usize>,
    ) -> Value {
        self.measure(Measure::Whereabouts(symbol, asked), at)
    }

    fn point(&mut self, cursor: &mut Cursor) -> Parsed<Point> {
        if cursor.eat(b'$') {
            return Ok(Point::At(self.place()));
        }
        let name = cursor.name("a label or `$`")?;
        Ok(Point::Label(self.symbol(name)))
    }

    fn measure(&mut self, measure: Measure, at: Range<usize>) -> Value {
        if let Ok(value) = self.take(measure, false) {
            return value;
        }
        let (span, serial) = (self.span(at), self.scopes.next_serial());
        let symbol = self.private_symbol(serial, b"measure");
        self.measures.pending.push((symbol, measure, span));
        self.forward(symbol, span)
    }

    /// Until the pass is over, a label of an outer scope may still be hidden by one further in.
    fn take(&mut self, measure: Measure, pass_over: bool) -> Result<Value, String> {
        let meant = |symbol: u32| {
            self.names
                .visible(symbol)
                .filter(|_| pass_over)
                .unwrap_or(symbol)
        };
        let extent = |symbol: u32| {
            let symbol = meant(symbol);
            let index = self.names.states[symbol as usize].extent.get();
            index
                .map(|index| &self.measures.extents[index as usize])
                .ok_or_else(|| {
                    format!("`{}` is not a label of this file", self.names.shown(symbol))
                })
        };
        let (from, to, dearest) = match measure {
            Measure::Size(symbol) => {
                return extent(symbol)?
                    .size
                    .map(|size| Value::number(size as i32))
                    .ok_or_else(String::new);
            }
            Measure::Whereabouts(symbol, asked) => {
                let answers = self.measures.whereabouts.get(&meant(symbol));
                let missing =
                    || format!("`{}` is not a label of this file", self.names.shown(symbol));
                return answers
                    .map(|answers| answers[asked as usize])
                    .ok_or_else(missing);
            }
            Measure::Time { from, to, dearest } => (from, to, dearest),
        };
        let place = |point| match point {
            Point::At(place) => Ok(place),
            Point::Label(symbol) => extent(symbol).map(|extent| extent.start),
        };
        let (from, to) = (place(from)?, place(to)?);
        if from.section != to.section || from.offset > to.offset {
            return Err("a timed stretch has to run forwards within one section".into());
        }
        let mut code = &self.unit.sections[from.section as usize].bytes
            [from.offset as usize..to.offset as usize];
        let mut total = 0;
        while !code.is_empty() && self.reader.work <= self.reader.allowance() {
            let instruction = decode(code, 0);
            total += i32::from(if dearest {
                instruction.tstates_taken
            } else {
                instruction.tstates
            });
            code = code
                .get(instruction.length..)
                .ok_or("this stretch ends inside an instruction")?;
            self.reader.work += 1;
        }
        if code.is_empty() {
            Ok(Value::number(total))
        } else {
            Err("timing so much code meets the limit on statements".into())
        }
    }

    pub(super) fn finish_measures(&mut self) {
        self.end_extents(0);
        for (symbol, measure, span) in std::mem::take(&mut self.measures.pending) {
            let value = self.take(measure, true).unwrap_or_else(|message| {
                self.error_at(span, &message);
                self.node(Node::Failed)
            });
            self.set(symbol, SymbolKind::Constant, value, span);
        }
    }
}
