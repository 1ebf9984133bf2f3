//! Defining symbols and using them.

use std::ops::Range;

use super::Assembler;
use super::head::Label;
use super::names::Link;
use crate::dialect::Labels;
use crate::expression::{Base, Node, Value};
use crate::isa::Operand;
use crate::object::SymbolKind;
use crate::source::{Span, readable};
use crate::syntax::{Cursor, Parsed, mistake};

impl Assembler<'_> {
    pub(super) fn node(&mut self, node: Node) -> Value {
        self.reader.work += 1;
        self.unit.nodes.push(node);
        Value::node(self.unit.nodes.len() as u32 - 1)
    }

    /// A symbol's value, or a node that will stand for it.
    pub(super) fn reference(&mut self, symbol: u32, at: Range<usize>) -> Value {
        self.names.states[symbol as usize].used = true;
        let entry = &self.names.symbols[symbol as usize];
        if entry.kind != SymbolKind::Undefined {
            return entry.value;
        }
        // A label further out may yet be hidden by one in this scope, but a variable changes, so
        // its present value is what counts.
        if let Some(outer) = self.names.visible(symbol) {
            self.names.states[outer as usize].used = true;
            if self.names.symbols[outer as usize].kind == SymbolKind::Variable {
                return self.names.symbols[outer as usize].value;
            }
        }
        self.forward(symbol, self.span(at))
    }

    pub(super) fn forward(&mut self, symbol: u32, span: Span) -> Value {
        if let Some(node) = self.names.states[symbol as usize].forward.get() {
            return Value::node(node);
        }
        self.names.states[symbol as usize].forward = Link::to(self.unit.nodes.len() as u32);
        self.names.symbols[symbol as usize].span = span;
        self.node(Node::Import(symbol))
    }

    /// At the end of a pass, ties each open reference to a variable's last value or to a fallback.
    pub(super) fn bind_forward_references(&mut self) {
        for index in 0..self.unit.nodes.len() {
            let Node::Import(symbol) = self.unit.nodes[index] else {
                continue;
            };
            let outermost = self.names.outwards(symbol).last().unwrap_or(symbol);
            let meant = self.names.visible(symbol).unwrap_or(outermost);
            self.names.states[meant as usize].used = true;
            if self.names.symbols[meant as usize].kind != SymbolKind::Undefined {
                self.unit.nodes[index] = Node::Alias(self.names.symbols[meant as usize].value);
            } else if meant != symbol {
                self.unit.nodes[index] =
                    Node::Alias(self.forward(meant, self.names.symbols[symbol as usize].span));
            }
        }
    }

    /// Gives a symbol its value, without asking whether it has one.
    pub(super) fn set(&mut self, symbol: u32, kind: SymbolKind, value: Value, span: Span) {
        if self.hindsight.locates_labels {
            self.note_whereabouts(symbol, value);
        }
        let entry = &mut self.names.symbols[symbol as usize];
        (entry.kind, entry.value, entry.span) = (kind, value, span);
        if kind != SymbolKind::Variable
            && let Some(node) = self.names.states[symbol as usize].forward.get()
        {
            self.unit.nodes[node as usize] = Node::Alias(value);
        }
    }

    pub(super) fn define(
        &mut self,
        symbol: u32,
        kind: SymbolKind,
        value: Value,
        at: Range<usize>,
    ) -> Parsed<()> {
        let (span, earlier) = (self.span(at.clone()), &self.names.symbols[symbol as usize]);
        match (earlier.kind, kind) {
            (SymbolKind::Undefined, _) | (SymbolKind::Variable, SymbolKind::Variable) => {
                self.set(symbol, kind, value, span);
                return Ok(());
            }
            // A file of constants may be included twice.
            (SymbolKind::Constant, SymbolKind::Constant) => {
                let same_line = earlier.span.start == span.start
                    && std::ptr::eq(
                        self.unit.sources.file(earlier.span),
                        self.unit.sources.file(span),
                    )
                    && self
                        .reader
                        .frames
                        .iter()
                        .all(|frame| frame.bindings.is_none() && frame.rounds.is_none());
                let both_open = earlier.value.as_number().is_none() && value.as_number().is_none();
                if earlier.value == value || same_line && both_open {
                    return Ok(());
                }
            }
            _ => {}
        }
        let name = self.names.shown(symbol);
        // Such a source can only be meant for pasmo's `--alocal`.
        if name.starts_with('_')
            && self.rules.labels != Labels::Column
            && !self.output.has_named_sections
        {
            self.guesses.start_again |=
                !std::mem::replace(&mut self.hindsight.underscore_locals, true);
        }
        let in_expansion = self.reader.frames.iter().any(|frame| frame.scoped);
        let help = match (earlier.kind, kind) {
            (SymbolKind::Label, SymbolKind::Label) if in_expansion && !earlier.private => Some(
                "declare it `local`, or begin its name with a dot, to give each expansion its own",
            ),
            (SymbolKind::Label, _) | (_, SymbolKind::Label) => None,
            _ => Some("a name that changes has to be set with `=` or `defl` every time"),
        };
        let duplicate = mistake(at, format!("`{name}` is already defined")).after(earlier.span);
        Err(duplicate.perhaps(help.map(String::from)))
    }

    /// The symbol that a label names.
    pub(super) fn labelled(&mut self, label: &Label) -> Parsed<u32> {
        if label.name[0].is_ascii_digit() {
            let number = std::str::from_utf8(label.name)
                .ok()
                .and_then(|digits| digits.parse().ok());
            let number = number
                .ok_or_else(|| mistake(label.at.clone(), "a name cannot begin with a digit"))?;
            return Ok(self.define_numbered(number));
        }
        if self.rules.warns_of_others && matches!(Operand::named(label.name), Some((_, true))) {
            let message = format!(
                "`{}` is also a register, which is what it means as an operand",
                readable(label.name)
            );
            self.warn(mistake(label.at.clone(), message));
        }
        Ok(self.symbol(label.name))
    }

    pub(super) fn define_label(&mut self, label: &Label) -> Parsed<()> {
        if label.at_operand {
            return Err(mistake(
                label.at.clone(),
                "`+*` needs an instruction with a value in it",
            ));
        }
        self.define_label_as(label, self.here().plus(label.offset.into()))
            .map(drop)
    }

    pub(super) fn define_label_as(&mut self, label: &Label, value: Value) -> Parsed<u32> {
        let symbol = self.labelled(label)?;
        if !label.keeps_scope && !label.name[0].is_ascii_digit() {
            self.open_scope(label.name, symbol);
            self.scopes.last_label = Some(symbol);
        }
        self.begin_extent(symbol, label.name);
        self.define(symbol, SymbolKind::Label, value, label.at.clone())?;
        Ok(symbol)
    }

    pub(super) fn equate(&mut self, label: &Label, cursor: &mut Cursor) -> Parsed<()> {
        let symbol = self.labelled(label)?;

        self.give_value(symbol, SymbolKind::Constant, label, cursor)?;
        if self.rules.page_operands && cursor.eat(b',') {
            // The memory page, which matters only to a debugger and to `$$`.
            let page = self.expression(cursor)?;
            self.give_page(symbol, page);
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, label: &Label, cursor: &mut Cursor) -> Parsed<()> {
        let own = self.labelled(label)?;

        let is_variable =
            |outer: &u32| self.names.symbols[*outer as usize].kind == SymbolKind::Variable;
        let outer = self
            .names
            .visible(own)
            .filter(is_variable)
            .filter(|_| self.rules.scoped_repeats);
        self.give_value(outer.unwrap_or(own), SymbolKind::Variable, label, cursor)
    }

    /// Whether a symbol's value rests on another that is not defined yet.
    fn awaits_another(&self, symbol: u32, value: Value) -> bool {
        let mut waiting = vec![value];
        // A guess is enough, so a long chain is not followed to its end.
        for _ in 0..32 {
            match waiting.pop().map(|value| value.base) {
                Some(Base::Node(node)) => match self.unit.nodes[node as usize] {
                    Node::Import(awaited) => return awaited != symbol,
                    Node::Alias(value) | Node::Bank(value) => waiting.push(value),
                    Node::Apply(_, _, left, right) => waiting.extend([left, right]),
                    Node::Failed => {}
                },
                Some(_) => {}
                None => break,
            }
        }
        false
    }

    fn give_value(
        &mut self,
        symbol: u32,
        kind: SymbolKind,
        label: &Label,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let parsed = self.expression(cursor);
        // Defined all the same, so that its uses add no errors.
        let value = *parsed.as_ref().unwrap_or(&Value::ZERO);
        let value = if parsed.is_ok() {
            value
        } else {
            self.node(Node::Failed)
        };
        let used_early = self.names.states[symbol as usize].forward.get().is_some();
        if self.rules.classic
            && used_early
            && parsed.is_ok()
            && kind == SymbolKind::Constant
            && self.awaits_another(symbol, value)
        {
            let message = "this is used above and rests on a name below, so pasmo would give those uses a wrong value";
            self.warn(mistake(label.at.clone(), message).help("here they have the right one"));
        }
        let defined = self.define(symbol, kind, value, label.at.clone());
        if self.rules.constants_open_scope && !label.keeps_scope {
            self.open_scope(label.name, symbol);
        }
        parsed.and(defined)
    }
}
