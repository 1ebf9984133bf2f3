//! Gives the values of a statement's operands.

use std::ops::Range;

use super::measures::{Measure, Point};
use super::{Symbols, memory};
use crate::assemble::emit::Emitter;
use crate::assemble::log::Log;
use crate::assemble::recorder::Recorder;
use crate::assemble::trail::Text;
use crate::diagnostic::Severity;
use crate::dialect::Dialect;
use crate::expression::{
    self, Environment, Fault, Features, NO_BANK, Node, Operator, Parser, Query, Value, Whereabouts,
};
use crate::limits;
use crate::object::{DefinitionKind, Part, Radix, Report, SymbolKind};
use crate::source::Span;
use crate::syntax::{Cursor, Grammar, Mistake, Name, Parsed, Term, literal, mistake};

/// One operand of `db`.
pub(in crate::assemble) enum Item {
    String { bytes: Vec<u8>, is_character: bool },
    Value(Value),
}

/// The symbols as one statement sees them, with a view of what has been emitted before it.
pub(in crate::assemble) struct Operands<'a> {
    pub grammar: &'a Grammar,
    pub symbols: &'a mut Symbols,
    pub output: &'a Emitter,
    pub log: &'a mut Log,
}

impl Operands<'_> {
    /// The symbol that a written name means here.
    #[inline]
    pub fn resolve(&mut self, name: &Name) -> u32 {
        let symbol = self.lookup(name.word);
        if self.log.recorder.is_on() {
            self.log.recorder.refer(
                symbol,
                name,
                self.grammar.rules.dotted_names,
                &self.log.trail,
            );
        }
        symbol
    }

    /// The same for a word that is not written in the source.
    #[inline]
    pub fn lookup(&mut self, word: &[u8]) -> u32 {
        self.symbols
            .scopes
            .symbol(&self.grammar.canonical(word), &mut self.symbols.names)
    }

    /// The linker needs definitions to know the pages of labels, even if the caller does not.
    #[inline]
    fn records_definitions(&self) -> bool {
        self.log.recorder.is_on() || self.output.devices.current().is_some()
    }

    /// Records the first definition of a symbol, if it is wanted.
    #[inline]
    pub fn record(&mut self, symbol: u32, kind: DefinitionKind, name: &Name) {
        if self.records_definitions() {
            let span = Recorder::span_of(name, self.grammar.rules.dotted_names, &self.log.trail);
            let owner = self
                .symbols
                .scopes
                .global
                .filter(|_| self.symbols.scopes.is_local(name.word));
            self.record_member(symbol, kind, owner, span);
        }
    }

    pub fn record_member(
        &mut self,
        symbol: u32,
        kind: DefinitionKind,
        owner: Option<u32>,
        span: Span,
    ) {
        if !self.records_definitions() || self.log.recorder.of_symbol(symbol).is_some() {
            return;
        }
        let (recorder, names) = (&mut self.log.recorder, &self.symbols.names);
        let (parent, entry) = (
            owner.and_then(|owner| recorder.of_symbol(owner)),
            &names.symbols[symbol as usize],
        );
        let definition = recorder.define(kind, names.text(symbol), Some(symbol), span);
        definition.parent = parent;
        if entry.kind == SymbolKind::Label {
            (definition.section, definition.page) = (
                Some(self.output.sections.place().section),
                self.output.page_of(entry.value),
            );
        }
    }

    pub fn expression(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        self.inline_expression(cursor)
    }

    /// The same for `equ`, of which a source may have very many.
    #[inline(always)]
    pub fn inline_expression(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let Some((term, next)) = Term::read(cursor.text, cursor.at, self.grammar) else {
            return self.examined(cursor, &mut Features::default());
        };
        (cursor.taken, cursor.at) = (term.end, next);
        Ok(self.term(cursor.text, &term))
    }

    #[inline(always)]
    pub fn term(&mut self, text: &[u8], term: &Term) -> Value {
        let number = Value::number(term.number);
        if term.name.is_empty() {
            return number;
        }
        let symbol = self.resolve(&Name {
            word: &text[term.name.clone()],
            at: term.name.clone(),
        });
        let value = self.symbols.value(symbol, term.name.clone(), self.log);
        term.operator.map_or(value, |operator| {
            self.symbols.graph.apply(operator, value, number)
        })
    }

    /// An expression, and what it has in it.
    #[inline(never)]
    pub fn examined(&mut self, cursor: &mut Cursor, features: &mut Features) -> Parsed<Value> {
        let start = cursor.at;
        let value = Parser::new(self, cursor.rules(), features).expression(cursor)?;
        if features.contested && self.log.checks_portability() {
            self.compare_with_others(value, features.has_not, *cursor, cursor.since(start));
        }
        Ok(value)
    }

    /// Has the linker warn if another assembler would find a different value.
    #[inline(never)]
    fn compare_with_others(
        &mut self,
        ours: Value,
        has_not: bool,
        mut start: Cursor,
        at: Range<usize>,
    ) {
        start.at = at.start;
        for other in Dialect::OTHERS
            .into_iter()
            .filter(|&other| has_not || other == Dialect::Pasmo)
        {
            let (mut again, mut features) = (start, Features::default());
            let theirs = Parser::new(self, other.rules(), &mut features).expression(&mut again);
            let rejected =
                again.taken != at.end || other == Dialect::Pasmo && features.beyond_pasmo;
            let Some(theirs) = theirs.ok().filter(|theirs| !rejected && *theirs != ours) else {
                continue;
            };
            let graph = &mut self.symbols.graph;
            let [ours, theirs] = [ours, theirs]
                .map(|value| graph.apply(Operator::And, value, Value::number(0xFFFF)));
            let same = graph.apply(Operator::Equal, ours, theirs);
            if same.as_number().is_none_or(|same| same == 0) {
                let parts = vec![
                    Part::Text("this is ".into()),
                    Part::Number(ours, Radix::Hexadecimal),
                    Part::Text(format!(", but {} would make it ", other.rules().name)),
                    Part::Number(theirs, Radix::Hexadecimal),
                ];
                let (help, span) = (Some(other.advice()), self.log.span(at.clone()));
                self.log.budget.spent += limits::COSTLY_STATEMENT;
                self.log.comparisons.push(Report {
                    unless: same,
                    severity: Severity::Warning,
                    parts,
                    help,
                    span,
                });
            }
        }
    }

    /// An expression whose value shapes the code, and so cannot wait for the linker.
    pub fn number(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.at;
        let value = self.expression(cursor)?;
        self.number_now(value, cursor.since(start))
    }

    /// The same, of text that is not the current statement's.
    pub fn number_in(&mut self, text: &Text) -> Parsed<i32> {
        let origins = std::mem::replace(&mut self.log.trail.origins, text.origins.clone());
        let mut cursor = Cursor::new(&text.bytes, self.grammar);
        let number = self.number(&mut cursor);
        self.log.trail.origins = origins;
        number.and_then(|number| cursor.finish().map(|()| number))
    }

    pub fn number_now(&mut self, value: Value, at: Range<usize>) -> Parsed<i32> {
        let Symbols {
            forecast,
            graph,
            names,
            ..
        } = self.symbols;
        let outcome = forecast.evaluate(
            value,
            self.log.span(at.clone()),
            &graph.nodes,
            names,
            self.output.sections.all(),
        );
        self.log.status.provisional |= forecast.has_assumed();
        Err(
            match outcome.and_then(|value| value.as_number().ok_or(Fault::Unplaced)) {
                Ok(number) => return Ok(self.grammar.rules.arithmetic.wrap(number)),
                // The forecast tells of a name that never gets a value.
                Err(Fault::Undefined(_) | Fault::Reported) => mistake(at, ""),
                Err(Fault::DivisionByZero(_)) => mistake(at, "this divides by zero"),
                Err(Fault::Circular(_)) => mistake(at, "this value is defined in terms of itself"),
                Err(Fault::NoBank(_)) => mistake(at, NO_BANK),
                Err(Fault::Unplaced) => {
                    if !self.output.sections.any_named() {
                        self.output.start_at_zero(self.log);
                    }
                    mistake(at, "this value is needed now, but depends on where the linker puts a section")
                    .help("use the distance between two labels of one section, or fix the section with `at`")
                }
            },
        )
    }

    pub fn item(&mut self, cursor: &mut Cursor) -> Parsed<Item> {
        if cursor.at_quote() {
            let mut after = *cursor;
            let bytes = self.string(&mut after)?;
            if after.at_item_end() || after.peek() == b'}' {
                let is_character = bytes.len() == 1 && cursor.peek() == b'\'';
                *cursor = after;
                return Ok(Item::String {
                    bytes,
                    is_character,
                });
            }
            if bytes.len() > 1
                && !cursor.rules().long_strings_are_numbers
                && matches!(after.peek(), b'+' | b'|')
            {
                let help = "split off the character that is meant, or use `dc` to set the top bit of the last";
                return Err(mistake(
                    after.since(cursor.at),
                    "only a single character can be part of a sum here",
                )
                .help(help));
            }
        }
        self.expression(cursor).map(Item::Value)
    }

    /// Has the page and stored address of every label noted, from the first line.
    pub fn locate_labels(&mut self) {
        self.output.devices.ask();
        self.log.status.repeat |=
            !std::mem::replace(&mut self.symbols.measures.locates_labels, true);
    }

    fn whereabouts(&mut self, label: &Name, asked: Whereabouts, at: Range<usize>) -> Value {
        let symbol = self.resolve(label);
        self.symbols.names.marks[symbol as usize].used = true;
        self.locate_labels();
        self.measure(Measure::Whereabouts(symbol, asked), at)
    }

    fn measure(&mut self, measure: Measure, at: Range<usize>) -> Value {
        let Symbols {
            measures,
            names,
            scopes,
            ..
        } = self.symbols;
        if let Ok(value) = measures.take(measure, |symbol| symbol, names, self.output, self.log) {
            return value;
        }
        let (symbol, span) = (scopes.fresh(b"measure", names), self.log.span(at));
        measures.pending.push((symbol, measure, span));
        self.symbols.forward(symbol, span)
    }

    fn point(&mut self, point: expression::Point) -> Point {
        point.map_or(Point::At(self.output.sections.place()), |label| {
            Point::Label(self.resolve(&label))
        })
    }

    /// The word or byte that the source has so far put at an address.
    fn read_memory(&mut self, address: Value, is_word: bool, at: Range<usize>) -> Parsed<Value> {
        let address = self.number_now(address, at.clone())?;
        if !(0..limits::MEMORY as i32 - i32::from(is_word)).contains(&address) {
            return Err(mistake(
                at,
                format!("reading at {address} reaches outside memory"),
            ));
        }
        let (graph, work) = (&mut self.symbols.graph, &mut self.log.budget.spent);
        let low = memory::byte_at(address as u16, self.output, graph, work);
        if !is_word {
            return Ok(low);
        }
        let high = memory::byte_at(address as u16 + 1, self.output, graph, work);
        let high = graph.apply(Operator::ShiftLeft, high, Value::number(8));
        Ok(graph.apply(Operator::Or, low, high))
    }
}

impl Environment for Operands<'_> {
    fn node(&mut self, node: Node) -> Value {
        self.symbols.graph.node(node)
    }

    #[inline]
    fn symbol(&mut self, name: Name, _after: &mut Cursor) -> Parsed<Value> {
        let symbol = self.resolve(&name);
        Ok(self.symbols.value(symbol, name.at, self.log))
    }

    fn is_defined(&mut self, word: &[u8]) -> bool {
        let symbol = self.lookup(word);
        self.symbols.names.visible(symbol).is_some()
    }

    fn numbered_label(&mut self, number: u32, forwards: bool, at: Range<usize>) -> Option<Value> {
        let (rules, Symbols { scopes, names, .. }) = (self.grammar.rules, &mut *self.symbols);
        if !rules.numbered_labels
            || !forwards && rules.binary_before_numbered && !scopes.has_numbered(number)
        {
            return None;
        }
        let symbol = scopes.numbered(number, forwards, names);
        if self.log.recorder.is_on() {
            let digits = number.to_string();
            self.log.recorder.refer(
                symbol,
                &Name {
                    word: digits.as_bytes(),
                    at: at.clone(),
                },
                false,
                &self.log.trail,
            );
        }
        Some(self.symbols.value(symbol, at, self.log))
    }

    fn answer(&mut self, query: Query, at: Range<usize>) -> Parsed<Value> {
        let (output, arithmetic) = (self.output, self.grammar.rules.arithmetic);
        let has_pages = || output.devices.has_banks() && !output.sections.any_named();
        Ok(match query {
            Query::Here => output.here(),
            Query::Defined(name) => {
                let symbol = self.resolve(&name);
                arithmetic.truth(self.symbols.names.visible(symbol).is_some())
            }
            Query::Exists(name) => {
                let symbol = self.resolve(&name);
                arithmetic.truth(self.symbols.forecast.exists(
                    symbol,
                    at,
                    &self.symbols.names,
                    self.log,
                ))
            }
            Query::Size(name) => {
                let symbol = self.resolve(&name);
                self.measure(Measure::Size(symbol), at)
            }
            Query::Time { from, to, taken } => {
                self.log.source_is_native();
                let (from, to, set) = (
                    self.point(from),
                    self.point(to),
                    self.grammar.switches().instructions,
                );
                self.measure(
                    Measure::Time {
                        from,
                        to,
                        taken,
                        set,
                    },
                    at,
                )
            }
            Query::Whereabouts(asked, Some(label)) => self.whereabouts(&label, asked, at),
            Query::Whereabouts(Whereabouts::StoredAddress, None) => output.sections.stored_here(),
            Query::Whereabouts(asked, None) => match (asked, output.sections.displaced_page()) {
                (Whereabouts::Page, Some(page)) => Value::number(page as i32),
                _ => memory::page_at(
                    output.sections.stored_here(),
                    output,
                    &mut self.symbols.graph,
                ),
            },
            Query::BankOfLabel(label) if has_pages() => {
                self.whereabouts(&label, Whereabouts::Page, at)
            }
            Query::BankOfAddress(address) if has_pages() => {
                memory::page_at(address, output, &mut self.symbols.graph)
            }
            Query::BankOfLabel(label) => {
                let symbol = self.resolve(&label);
                let address = self.symbols.value(symbol, at, self.log);
                self.node(Node::Bank(address))
            }
            Query::BankOfAddress(address) => self.node(Node::Bank(address)),
            Query::Memory { address, is_word } => {
                let value = self.read_memory(address, is_word, at)?;
                self.pin(value)
            }
        })
    }

    fn string(&mut self, cursor: &mut Cursor) -> Parsed<Vec<u8>> {
        literal::joined_string(cursor, |start| {
            if self.log.checks_portability() {
                compare_escapes(start, self.log);
            }
        })
    }

    fn pin(&mut self, value: Value) -> Value {
        self.symbols.graph.pin(value)
    }

    fn warn(&mut self, mistake: Box<Mistake>) {
        self.log.warn(&mistake);
    }
}

/// Warns if another assembler would read the string at the cursor differently.
fn compare_escapes(start: Cursor, log: &mut Log) {
    let mut after = start;
    let Ok(ours) = literal::string(&mut after, start.rules().escapes) else {
        return;
    };
    let at = after.since(start.at);
    for other in Dialect::OTHERS
        .into_iter()
        .filter(|_| start.text[at.clone()].contains(&b'\\'))
    {
        if literal::string(&mut { start }, other.rules().escapes).is_ok_and(|theirs| theirs != ours)
        {
            log.differs(
                other,
                at.clone(),
                "gives other bytes for the escapes in this string",
            );
        }
    }
}
