//! `rept`, `irp` and `while`: how many rounds there are, and what changes from one to the next.

use std::ops::Range;
use std::rc::Rc;

use super::macros::{Bindings, Parameters, arguments};
use crate::assemble::symbols::Operands;
use crate::assemble::trail::Text;
use crate::expression::Value;
use crate::limits;
use crate::object::{DefinitionKind, SymbolKind};
use crate::source::Span;
use crate::syntax::keyword::Block;
use crate::syntax::{Cursor, Name, Parsed, literal, mistake};

enum Kind {
    Count { count: i32, first: i32, step: i32 },
    Each(Vec<Text>),
    While { condition: Text, most: i32 },
}

/// What is left of a repeated block.
pub(super) struct Rounds {
    kind: Kind,
    done: i32,
    /// The counter or parameter as it is written, until the rounds begin.
    name: Option<(Vec<u8>, Range<usize>)>,
    counter: Option<u32>,
    /// None or one, and its text in this round.
    parameter: Parameters,
    argument: Text,
    outer: Option<Rc<Bindings>>,
    span: Span,
}

impl Rounds {
    fn new(kind: Kind, name: Option<Name>) -> Self {
        let name = name.map(|name| (name.word.to_vec(), name.at));
        Self {
            kind,
            done: 0,
            name,
            counter: None,
            parameter: Rc::default(),
            argument: Text::default(),
            outer: None,
            span: Span::default(),
        }
    }

    /// Takes the operands of the directive that opens a block.
    pub fn parse(block: Block, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Self> {
        let rounds = match block {
            Block::Irp => {
                let parameter = cursor.name("the name of a parameter")?;
                if !cursor.at_end() {
                    cursor.expect(b',')?;
                }
                Self::new(
                    Kind::Each(arguments(cursor, &operands.log.trail)?),
                    Some(parameter),
                )
            }
            Block::While => {
                let start = cursor.at;
                operands.expression(cursor)?;
                let condition = Text::plain(&cursor.text[cursor.since(start)]);
                let most = cursor
                    .after_comma(|cursor| count(cursor, operands))?
                    .unwrap_or(limits::REPEATS);
                Self::new(Kind::While { condition, most }, None)
            }
            _ => {
                let count = count(cursor, operands)?;
                let counter = cursor.after_comma(|cursor| cursor.name("the name of a counter"))?;
                let first = cursor
                    .after_comma(|cursor| operands.number(cursor))?
                    .unwrap_or(0);
                let step = cursor
                    .after_comma(|cursor| operands.number(cursor))?
                    .unwrap_or(1);
                Self::new(Kind::Count { count, first, step }, counter)
            }
        };
        cursor.finish().map(|()| rounds)
    }

    /// Takes the `3` or `(n)` after the dot at `start`.
    pub fn parse_line(start: usize, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Self> {
        let count = if cursor.eat(b'(') {
            (operands.number(cursor)?, cursor.expect(b')')?).0
        } else {
            literal::number(cursor)?
        };
        let count = checked_count(count, cursor.since(start))?;
        Ok(Self::new(
            Kind::Count {
                count,
                first: 0,
                step: 1,
            },
            None,
        ))
    }

    /// Makes the counter or parameter, once the block has been entered.
    pub fn begin(
        &mut self,
        outer: Option<Rc<Bindings>>,
        at: Range<usize>,
        operands: &mut Operands,
    ) {
        (self.outer, self.span) = (outer, operands.log.span(at));
        let Some((word, at)) = self.name.take() else {
            return;
        };
        let (grammar, counts) = (operands.grammar, matches!(self.kind, Kind::Count { .. }));
        if counts {
            if grammar.rules.scoped_repeats {
                let symbols = &mut *operands.symbols;
                symbols
                    .scopes
                    .shadow(&grammar.canonical(&word), &mut symbols.names);
            }
            let name = Name { word: &word, at };
            let counter = operands.resolve(&name);
            operands.record(counter, DefinitionKind::Variable, &name);
            self.counter = Some(counter);
        }
        if !counts || grammar.rules.counter_is_text {
            self.parameter = Rc::new([grammar.canonical(&word).into()]);
        }
    }

    /// Begins another round, if there is one to go.
    pub fn advance(&mut self, operands: &mut Operands) -> Parsed<bool> {
        const WHOLE: Range<usize> = 0..usize::MAX;
        operands.log.trail.begin(self.span);
        match &mut self.kind {
            Kind::Count { count, .. } if self.done >= *count => return Ok(false),
            Kind::Count { first, step, .. } => {
                let number = first.wrapping_add(step.wrapping_mul(self.done));
                if let Some(counter) = self.counter {
                    operands.symbols.define(
                        counter,
                        SymbolKind::Variable,
                        Value::number(number),
                        WHOLE,
                        operands.output,
                        operands.log,
                    )?;
                }
                if !self.parameter.is_empty() {
                    self.argument = Text::plain(number.to_string());
                }
            }
            Kind::Each(items) => match items.get_mut(self.done as usize) {
                Some(item) => self.argument = std::mem::take(item),
                None => return Ok(false),
            },
            Kind::While { condition, most } => {
                operands.log.budget.spent += 1 + condition.bytes.len() / 16;
                if operands.number_in(condition)? == 0 {
                    return Ok(false);
                }
                if self.done >= *most {
                    return Err(mistake(
                        WHOLE,
                        format!("this loop is still going at its limit of {most} rounds"),
                    )
                    .fatal());
                }
            }
        }
        operands.log.budget.spent += 2 * self.parameter.len();
        self.done += 1;
        Ok(true)
    }

    /// Those of the round that has just begun.
    pub fn bindings(&mut self) -> Option<Rc<Bindings>> {
        if self.parameter.is_empty() {
            return self.outer.clone();
        }
        Some(Bindings::new(
            Rc::clone(&self.parameter),
            vec![std::mem::take(&mut self.argument)],
            self.outer.clone(),
        ))
    }
}

fn count(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<i32> {
    let start = cursor.at;
    checked_count(operands.number(cursor)?, cursor.since(start))
}

fn checked_count(count: i32, at: Range<usize>) -> Parsed<i32> {
    match count {
        ..0 => Err(mistake(at, format!("cannot repeat {count} times"))),
        0..=limits::REPEATS => Ok(count),
        _ => Err(mistake(
            at,
            format!(
                "{count} repeats is more than the limit of {}",
                limits::REPEATS
            ),
        )),
    }
}
