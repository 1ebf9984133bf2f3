//! `if` and its kin.

use std::ops::Range;

use super::Assembler;
use super::passes::Question;
use crate::dialect::Dialect;
use crate::source::Span;
use crate::syntax::keyword::{Block, Condition, Keyword, Test};
use crate::syntax::split::Mark;
use crate::syntax::{Cursor, Parsed, mistake};

/// An `if` that awaits its `endif`.
pub(super) struct Open {
    span: Span,
    /// One of its branches has been chosen.
    taken: bool,
    had_else: bool,
}

impl Assembler<'_> {
    pub(super) fn condition(
        &mut self,
        condition: Condition,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        self.follow(condition, at, cursor)?;
        // People write `else DEBUG` and `endif DEBUG`, since the other assemblers do not look.
        self.forgive_rest(cursor);
        Ok(())
    }

    fn follow(
        &mut self,
        condition: Condition,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        if let Condition::If(test, wanted) = condition {
            self.conditions.push(Open {
                span: self.span(at.clone()),
                taken: false,
                had_else: false,
            });
            let outcome = self.test(test, at, cursor).map(|answer| answer == wanted);
            return self.branch(outcome);
        }
        let Some(open) = (self.own_conditions() > 0)
            .then(|| self.conditions.last_mut())
            .flatten()
        else {
            return Err(mistake(at, "there is no `if` for this to belong to"));
        };
        if condition == Condition::End {
            self.conditions.pop();
            return Ok(());
        }
        let outcome = if std::mem::replace(&mut open.had_else, condition == Condition::Else) {
            let again = mistake(at, "this `if` has had its `else`");
            if self.rules.classic {
                self.warn(again);
                Ok(false)
            } else {
                Err(again)
            }
        } else if open.taken && condition == Condition::ElseIf {
            cursor.take_rest();
            Ok(false)
        } else if condition == Condition::Else {
            Ok(!open.taken)
        } else {
            self.test(Test::Value, at, cursor)
        };
        self.branch(outcome)
    }

    fn test(&mut self, test: Test, at: Range<usize>, cursor: &mut Cursor) -> Parsed<bool> {
        match test {
            Test::Value => Ok(self.number(cursor)? != 0),
            Test::Defined => {
                let name = cursor.name("a name")?;
                if self.defines.contains(name) || self.rules.textual_defines {
                    return Ok(self.defines.contains(name));
                }
                let is_symbol = self.is_defined(name) || self.callable(name).is_some();
                if is_symbol
                    && !self
                        .options
                        .defines
                        .iter()
                        .any(|(defined, _)| defined.as_bytes() == name)
                {
                    self.differs(
                        Dialect::Sjasmplus,
                        at.start..cursor.taken,
                        "counts only a `define` as defined",
                    );
                }
                Ok(is_symbol)
            }
            Test::Used => {
                let symbol = match self.scopes.last_label.filter(|_| cursor.at_end()) {
                    Some(symbol) => symbol,
                    None => self.symbol(cursor.name("a label")?),
                };
                Ok(self.foresee(symbol, Question::Used))
            }
        }
    }

    /// Enters the branch that begins here, or passes over it; also when its test is at fault.
    fn branch(&mut self, chosen: Parsed<bool>) -> Parsed<()> {
        if let Some(open) = self.conditions.last_mut() {
            open.taken |= !matches!(chosen, Ok(false));
        }
        if !matches!(chosen, Ok(true)) {
            let (mut depth, mut blocks, classic) = (0_usize, 0_usize, self.rules.classic);
            let end = self.scan(|keyword| {
                match keyword {
                    // In pasmo `endm` ends any `if` in its block, so a block has to be passed over whole.
                    Keyword::Block(Block::Macro | Block::Repeat | Block::Irp) if classic => {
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
            });
            if let Some(at) = end {
                self.reader.frame().next = Mark {
                    at,
                    starts_line: false,
                };
            }
        }
        chosen.map(drop)
    }

    /// Forgets the conditions after the first `keep`, and gives the place of one, if there are any.
    pub(super) fn drop_conditions(&mut self, keep: usize) -> Option<Span> {
        let unclosed = self.conditions.get(keep).map(|open| open.span);
        self.conditions.truncate(keep);
        unclosed
    }
}
