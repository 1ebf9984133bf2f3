//! The third stage: what names mean, and the values of expressions.
//!
//! A name that is used before its definition gets a node in the graph, which the definition or
//! the linker fills in.

mod forecast;
mod measures;
mod memory;
mod names;
mod operands;
mod scopes;

use std::ops::Range;

pub(super) use forecast::{Forecast, Unsettled};
use measures::Measures;
use names::Link;
pub(super) use names::Names;
pub(super) use operands::{Item, Operands};
use scopes::Scopes;

use super::Options;
use super::emit::Emitter;
use super::log::Log;
use crate::dialect::Rules;
use crate::expression::{Arithmetic, Base, Node, Operator, Value};
use crate::object::SymbolKind;
use crate::source::{Entrance, Span};
use crate::syntax::head::{Callable, Callables};
use crate::syntax::{Parsed, mistake};

/// Values that are not known yet, and how each is worked out.
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// The nodes whose values do not follow a program that relocates itself.
    pub pinned: Vec<u32>,
    arithmetic: Arithmetic,
}

impl Graph {
    pub fn add(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub fn node(&mut self, node: Node) -> Value {
        Value::node(self.add(node))
    }

    /// The same value, but one that stays as it is when the program relocates itself.
    pub fn pin(&mut self, value: Value) -> Value {
        if !matches!(value.base, Base::Node(_)) {
            return value;
        }
        let node = self.add(Node::Alias(value));
        self.pinned.push(node);
        Value::node(node)
    }

    #[inline(always)]
    pub fn apply(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        let folded = operator.fold(self.arithmetic, left, right);
        folded.unwrap_or_else(|| self.node(Node::Apply(operator, self.arithmetic, left, right)))
    }
}

/// How deep in files and blocks the current statement is.
#[derive(Default)]
pub(super) struct Nesting {
    pub depth: usize,
    pub includes: usize,
}

impl Nesting {
    pub fn enter(&mut self, entrance: Entrance) {
        // A script's lines count as written where the script is.
        self.depth += usize::from(entrance != Entrance::Script);
        self.includes += usize::from(entrance == Entrance::Include);
    }
}

pub(super) struct Symbols {
    rules: &'static Rules,
    pub names: Names,
    pub scopes: Scopes,
    pub graph: Graph,
    pub forecast: Forecast,
    pub measures: Measures,
    pub nesting: Nesting,
}

impl Symbols {
    pub fn new(options: &Options) -> Self {
        let rules = options.dialect.rules();
        Self {
            rules,
            names: Names::default(),
            scopes: Scopes::new(rules, options.underscore_locals),
            graph: Graph {
                nodes: Vec::new(),
                pinned: Vec::new(),
                arithmetic: rules.arithmetic,
            },
            forecast: Forecast::default(),
            measures: Measures::new(false),
            nesting: Nesting::default(),
        }
    }

    /// Forgets all but the names themselves and what holds from the first line.
    pub fn next_pass(&mut self) {
        self.names.forget_definitions();
        self.scopes = Scopes::new(self.rules, self.scopes.underscore_locals);
        self.graph.nodes.clear();
        self.graph.pinned.clear();
        self.forecast.next_pass();
        self.measures = Measures::new(self.measures.locates_labels);
    }

    /// The macros and structs, unless there are none.
    #[inline]
    pub fn callables(&self) -> Option<&dyn Callables> {
        self.scopes.has_callables().then_some(self)
    }

    /// What has been done in this pass, in the unit of the log's budget.
    #[inline]
    pub fn work(&self) -> usize {
        self.graph.nodes.len() + self.scopes.work
    }

    /// A symbol's value, or a node that will stand for it.
    #[inline(always)]
    pub fn value(&mut self, symbol: u32, at: Range<usize>, log: &Log) -> Value {
        self.names.marks[symbol as usize].used = true;
        if self.names.is_defined(symbol) {
            return self.names.symbols[symbol as usize].value;
        }
        // A label further out may yet be hidden by one in this scope, but a variable changes, so
        // its present value is what counts.
        if let Some(outer) = self.names.visible(symbol) {
            self.names.marks[outer as usize].used = true;
            if self.names.symbols[outer as usize].kind == SymbolKind::Variable {
                return self.names.symbols[outer as usize].value;
            }
        }
        match self.forecast.earlier_variable(symbol) {
            Some(number) => Value::number(number),
            None => self.forward(symbol, log.span(at)),
        }
    }

    fn forward(&mut self, symbol: u32, span: Span) -> Value {
        if let Some(node) = self.names.states[symbol as usize].forward.get() {
            return Value::node(node);
        }
        self.names.states[symbol as usize].forward = Link::to(self.graph.nodes.len() as u32);
        self.names.symbols[symbol as usize].span = span;
        self.graph.node(Node::Import(symbol))
    }

    /// Gives a symbol its value, without asking whether it has one.
    #[inline(always)]
    pub fn set(
        &mut self,
        symbol: u32,
        kind: SymbolKind,
        value: Value,
        span: Span,
        output: &Emitter,
    ) {
        if self.measures.locates_labels {
            self.measures
                .locate(symbol, memory::locate(value, output, &mut self.graph));
        }
        let entry = &mut self.names.symbols[symbol as usize];
        (entry.kind, entry.value, entry.span) = (kind, value, span);
        if kind != SymbolKind::Variable
            && let Some(node) = self.names.states[symbol as usize].forward.get()
        {
            self.graph.nodes[node as usize] = Node::Alias(value);
        }
    }

    #[inline(always)]
    pub fn define(
        &mut self,
        symbol: u32,
        kind: SymbolKind,
        value: Value,
        at: Range<usize>,
        output: &Emitter,
        log: &mut Log,
    ) -> Parsed<()> {
        match (self.names.symbols[symbol as usize].kind, kind) {
            (SymbolKind::Undefined, _) | (SymbolKind::Variable, SymbolKind::Variable) => {
                self.set(symbol, kind, value, log.span(at), output);
                Ok(())
            }
            _ => self.define_again(symbol, kind, value, at, output, log),
        }
    }

    #[cold]
    fn define_again(
        &mut self,
        symbol: u32,
        kind: SymbolKind,
        value: Value,
        at: Range<usize>,
        output: &Emitter,
        log: &mut Log,
    ) -> Parsed<()> {
        self.names.marks[symbol as usize].redefined = true;
        let (span, earlier) = (log.span(at.clone()), &self.names.symbols[symbol as usize]);
        // A file of constants may be included twice.
        if (earlier.kind, kind) == (SymbolKind::Constant, SymbolKind::Constant) {
            let place = |span: Span| (log.trail.file_of(span), span.start);
            let same_line = place(earlier.span) == place(span)
                && self.nesting.depth == 1 + self.nesting.includes;
            let both_open = earlier.value.as_number().is_none() && value.as_number().is_none();
            if earlier.value == value || same_line && both_open {
                return Ok(());
            }
        }
        let name = self.names.shown(symbol);
        if name.starts_with('_')
            && self.rules.guesses_underscore_locals
            && !output.sections.any_named()
        {
            log.status.repeat |= !std::mem::replace(&mut self.scopes.underscore_locals, true);
        }
        let help = match (earlier.kind, kind) {
            (SymbolKind::Label, SymbolKind::Label)
                if self.scopes.in_expansion() && !earlier.private =>
            {
                Some(
                    "declare it `local`, or begin its name with a dot, to give each expansion its own",
                )
            }
            (SymbolKind::Label, _) | (_, SymbolKind::Label) => None,
            _ => Some("a name that changes has to be set with `=` or `defl` every time"),
        };
        let duplicate = mistake(at, format!("`{name}` is already defined")).after(earlier.span);
        Err(duplicate.perhaps(help.map(String::from)))
    }

    /// Whether a symbol has been used already, and its value rests on another that is not defined.
    pub fn is_early_and_open(&self, symbol: u32, value: Value) -> bool {
        let mut waiting = Vec::from_iter(
            self.names.states[symbol as usize]
                .forward
                .get()
                .map(|_| value),
        );
        // A guess is enough, so a long chain is not followed to its end.
        for _ in 0..32 {
            match waiting.pop().map(|value| value.base) {
                Some(Base::Node(node)) => match self.graph.nodes[node as usize] {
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

    /// Whether a `-D` defined what a symbol means.
    pub fn is_from_options(&self, symbol: u32, log: &Log) -> bool {
        let span = self.names.symbols[self.names.meant(symbol) as usize].span;
        &*log.trail.sources.file(span).name == super::read::PREAMBLE
    }

    /// Ends the labels of the file or block that has just been left.
    pub fn leave_body(&mut self, entrance: Entrance, output: &Emitter) {
        if entrance != Entrance::Script {
            self.measures.end_labels(self.nesting.depth, output);
            self.nesting.depth -= 1;
        }
        self.nesting.includes -= usize::from(entrance == Entrance::Include);
    }

    /// Takes the measures that had to wait for the end of the source.
    pub fn finish_measures(&mut self, output: &Emitter, log: &mut Log) {
        self.measures.end_labels(0, output);
        for (symbol, measure, span) in std::mem::take(&mut self.measures.pending) {
            let taken = self.measures.take(
                measure,
                |symbol| self.names.visible(symbol).unwrap_or(symbol),
                &self.names,
                output,
                log,
            );
            let value = taken.unwrap_or_else(|message| {
                log.error_at(span, &message);
                self.graph.node(Node::Failed)
            });
            self.set(symbol, SymbolKind::Constant, value, span, output);
        }
    }

    /// Ties each open reference to a variable's last value or to a fallback.
    pub fn bind_forward_references(&mut self, output: &Emitter) {
        for index in 0..self.graph.nodes.len() {
            let Node::Import(symbol) = self.graph.nodes[index] else {
                continue;
            };
            let span = self.names.symbols[symbol as usize].span;
            if self.names.visible(symbol).is_none()
                && let Some(number) = self.forecast.earlier_constant(symbol)
            {
                self.set(
                    symbol,
                    SymbolKind::Constant,
                    Value::number(number),
                    span,
                    output,
                );
            }
            let meant = self.names.meant(symbol);
            self.names.marks[meant as usize].used = true;
            if self.names.is_defined(meant) {
                self.graph.nodes[index] = Node::Alias(self.names.symbols[meant as usize].value);
            } else if meant != symbol {
                self.graph.nodes[index] = Node::Alias(self.forward(meant, span));
            }
        }
    }
}

impl Callables for Symbols {
    fn find(&self, word: &[u8]) -> Option<Callable> {
        self.scopes.callable(word, &self.names)
    }
}

#[cfg(test)]
mod tests;
