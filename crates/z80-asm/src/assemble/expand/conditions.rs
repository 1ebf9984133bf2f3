//! `if` and its kin.

use std::ops::Range;

use super::Defines;
use crate::assemble::symbols::Operands;
use crate::dialect::{self, Dialect, Rules};
use crate::expression::Environment;
use crate::source::Span;
use crate::syntax::head::Heads;
use crate::syntax::keyword::{Block, Condition, Keyword, Test};
use crate::syntax::{Cursor, Parsed, mistake};

/// An `if` that awaits its `endif`.
struct Open {
    span: Span,
    /// One of its branches has been chosen.
    taken: bool,
    had_else: bool,
    /// What its tests have asked about the rest of the source.
    questions: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Open>,
}

impl Conditions {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Forgets the conditions after the first `keep`, and gives the place of one, if there are any.
    pub fn truncate(&mut self, keep: usize) -> Option<Span> {
        let unclosed = self.open.get(keep).map(|open| open.span);
        self.open.truncate(keep);
        unclosed
    }

    /// Tells whether the branch that begins here is chosen, or gives `None` for an `endif`. The
    /// first `floor` conditions belong to other bodies.
    pub fn follow(
        &mut self,
        condition: Condition,
        floor: usize,
        at: Range<usize>,
        cursor: &mut Cursor,
        defines: &Defines,
        operands: &mut Operands,
    ) -> Parsed<Option<Parsed<bool>>> {
        if let Condition::If(..) = condition {
            self.open.push(Open {
                span: operands.log.span(at.clone()),
                taken: false,
                had_else: false,
                questions: Vec::new(),
            });
        }
        let Some(open) = self.open.get_mut(floor..).and_then(<[Open]>::last_mut) else {
            return Err(mistake(at, "there is no `if` for this to belong to"));
        };
        let asked = operands.symbols.forecast.questions();
        let chosen = match condition {
            Condition::If(test, wanted) => {
                holds(test, at, cursor, defines, operands).map(|answer| answer == wanted)
            }
            Condition::End => {
                let symbols = &mut *operands.symbols;
                symbols
                    .forecast
                    .close_condition(&open.questions, &symbols.names);
                self.open.pop();
                return Ok(None);
            }
            _ if open.had_else => {
                let again = mistake(at, "this `if` has had its `else`");
                if cursor.rules().second_else_is_skipped {
                    operands.log.warn(&again);
                    Ok(false)
                } else {
                    Err(again)
                }
            }
            Condition::Else => Ok(!open.taken),
            Condition::ElseIf if open.taken => {
                cursor.take_rest();
                Ok(false)
            }
            Condition::ElseIf => holds(Test::Value, at, cursor, defines, operands),
        };
        open.questions
            .extend(asked..operands.symbols.forecast.questions());
        open.had_else = condition == Condition::Else;
        open.taken |= !matches!(chosen, Ok(false));
        Ok(Some(chosen))
    }
}

fn holds(
    test: Test,
    at: Range<usize>,
    cursor: &mut Cursor,
    defines: &Defines,
    operands: &mut Operands,
) -> Parsed<bool> {
    match test {
        Test::Value => Ok(operands.number(cursor)? != 0),
        Test::Defined => {
            let name = cursor.name("a name")?;
            if defines.contains(name.word) || cursor.rules().defines == dialect::Defines::Only {
                super::defines::refer(&name, operands.log);
                return Ok(defines.contains(name.word));
            }
            if operands.is_defined(name.word) {
                let symbol = operands.resolve(&name);
                if operands.symbols.is_from_options(symbol, operands.log) {
                    return Ok(true);
                }
            } else if Heads::new(operands.grammar, operands.symbols.callables())
                .callable(name.word)
                .is_some()
            {
                super::macros::refer(&name, operands);
            } else {
                operands.resolve(&name);
                return Ok(false);
            }
            operands.log.differs(
                Dialect::Sjasmplus,
                at.start..cursor.taken,
                "counts only a `define` as defined",
            );
            Ok(true)
        }
        Test::Used => {
            let symbol = match operands
                .symbols
                .scopes
                .last_label
                .filter(|_| cursor.at_end())
            {
                Some(symbol) => symbol,
                None => operands.resolve(&cursor.name("a label")?),
            };
            let symbols = &mut *operands.symbols;
            Ok(symbols.forecast.is_used(
                symbol,
                at.start..cursor.taken,
                &symbols.names,
                operands.log,
            ))
        }
    }
}

/// Accepts the `else`, `elseif` or `endif` that ends a branch, when shown each keyword in turn.
pub(super) fn end_of_branch(rules: &Rules) -> impl FnMut(Keyword) -> bool {
    let (mut depth, mut blocks) = (0_usize, 0_usize);
    move |keyword| {
        match keyword {
            // Such a block may leave an `if` open, so it has to be passed over whole.
            Keyword::Block(Block::Macro | Block::Repeat | Block::Irp)
                if rules.endm_closes_conditions =>
            {
                blocks += 1
            }
            Keyword::Block(Block::End) => blocks = blocks.saturating_sub(1),
            _ if blocks > 0 => {}
            Keyword::Condition(Condition::If(..)) => depth += 1,
            Keyword::Condition(_) if depth == 0 => return true,
            Keyword::Condition(Condition::End) => depth -= 1,
            _ => {}
        }
        false
    }
}
