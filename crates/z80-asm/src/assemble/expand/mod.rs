//! The second stage: chooses which lines are read, and replaces parameters and defines in them.
//!
//! The body of a macro or repeat is a stretch of its file, which the reader reads again for each
//! expansion.

mod conditions;
mod defines;
mod glue;
mod macros;
mod repeats;
mod substitute;

use std::ops::Range;
use std::rc::Rc;

use conditions::Conditions;
pub(super) use defines::Defines;
use macros::{Bindings, Macros};
use repeats::Rounds;
use substitute::Substitution;

use super::read::{Body, Reader};
use super::symbols::Operands;
use super::trail::{Excerpt, Text};
use crate::source::Entrance;
use crate::syntax::head::{Heads, Label};
use crate::syntax::keyword::{Block, Condition, Keyword};
use crate::syntax::split::{self, Mark};
use crate::syntax::{Cursor, Parsed, mistake};

/// What goes with each body that the reader has open.
struct Level {
    entrance: Entrance,
    bindings: Option<Rc<Bindings>>,
    rounds: Option<Rounds>,
    /// How many conditions were open, and names shadowed, before it.
    conditions: usize,
    shadows: usize,
    /// Its current round has local labels of its own.
    scoped: bool,
}

#[derive(Default)]
pub(super) struct Expander {
    pub reader: Reader,
    pub defines: Defines,
    levels: Vec<Level>,
    macros: Macros,
    conditions: Conditions,
}

impl Expander {
    #[inline]
    fn level(&mut self) -> &mut Level {
        self.levels
            .last_mut()
            .expect("statements are read from a level")
    }

    fn enter(
        &mut self,
        body: Body,
        entrance: Entrance,
        bindings: Option<Rc<Bindings>>,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<()> {
        self.reader.enter(body, entrance, at, operands.log)?;
        let (conditions, shadows) = (self.conditions.depth(), operands.symbols.scopes.shadowed());
        self.levels.push(Level {
            entrance,
            bindings,
            rounds: None,
            conditions,
            shadows,
            scoped: false,
        });
        operands.symbols.nesting.enter(entrance);
        Ok(())
    }

    /// Starts on a main file or an included one.
    pub fn enter_file(
        &mut self,
        body: Body,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let Some(outer) = self.levels.last() else {
            return self.enter(body, Entrance::Root, None, at, operands);
        };
        let bindings = outer
            .bindings
            .clone()
            .filter(|_| operands.grammar.rules.includes_are_pasted);
        self.enter(body, Entrance::Include, bindings, at, operands)
    }

    /// Starts on text that a script has made, which sees the current macro's arguments.
    pub fn enter_generated(
        &mut self,
        body: Body,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let bindings = self.level().bindings.clone();
        self.enter(body, Entrance::Script, bindings, at, operands)
    }

    /// The current macro's argument for a parameter.
    pub fn argument(&self, name: &[u8]) -> Option<Vec<u8>> {
        let bindings = self.levels.last()?.bindings.as_ref()?;
        Some(bindings.get(name, &mut 0)?.bytes.into())
    }

    /// Acts on the end of the current body: begins its next round, or leaves it.
    pub fn end_of_body(&mut self, operands: &mut Operands) -> Parsed<()> {
        let (
            rules,
            &mut Level {
                entrance,
                conditions,
                ..
            },
        ) = (operands.grammar.rules, self.level());
        let unclosed = match entrance {
            Entrance::Include if rules.includes_are_pasted => None,
            Entrance::Macro | Entrance::Repeat if rules.endm_closes_conditions => {
                self.conditions.truncate(conditions).and(None)
            }
            _ => self.conditions.truncate(conditions),
        };
        if let Some(span) = unclosed {
            operands.log.error_at(span, "this `if` has no `endif`");
        }
        self.close_scope(operands);
        let another = self.next_round(operands);
        if !matches!(another, Ok(true)) {
            self.leave(operands);
        }
        another.map(drop)
    }

    fn next_round(&mut self, operands: &mut Operands) -> Parsed<bool> {
        let level = self.level();
        let Some(rounds) = &mut level.rounds else {
            return Ok(false);
        };
        if !rounds.advance(operands)? {
            return Ok(false);
        }
        level.bindings = rounds.bindings();
        self.reader.seek(self.reader.body().start);
        if operands.grammar.rules.scoped_repeats {
            self.open_scope(operands);
        }
        Ok(true)
    }

    fn open_scope(&mut self, operands: &mut Operands) {
        self.level().scoped = true;
        operands.symbols.scopes.open_expansion();
    }

    fn close_scope(&mut self, operands: &mut Operands) {
        if std::mem::take(&mut self.level().scoped) {
            operands.symbols.scopes.close_expansion();
        }
    }

    fn leave(&mut self, operands: &mut Operands) {
        self.close_scope(operands);
        self.reader.leave();
        let level = self.levels.pop().expect("a level is open");
        if level.entrance != Entrance::Include {
            self.conditions.truncate(level.conditions);
            operands.symbols.scopes.unshadow(level.shadows);
        }
        operands.symbols.leave_body(level.entrance, operands.output);
    }

    /// Gives up whatever is open, after `end` or a fatal error.
    pub fn abandon(&mut self, operands: &mut Operands) {
        while !self.levels.is_empty() {
            self.leave(operands);
        }
    }

    #[inline]
    pub fn may_substitute(&mut self) -> bool {
        self.level().bindings.is_some() || !self.defines.is_empty()
    }

    /// Writes a statement to `out` with its replacements made, unless there are none to make.
    pub fn substitute(
        &mut self,
        text: &[u8],
        starts_line: bool,
        out: &mut Text,
        operands: &mut Operands,
    ) -> Parsed<bool> {
        let (bindings, origins) = (
            self.level().bindings.clone(),
            operands.log.trail.origins.clone(),
        );
        let edits = Substitution::run(
            Excerpt {
                bytes: text,
                origins: &origins,
            },
            starts_line,
            bindings.as_deref(),
            &mut self.defines,
            out,
            operands,
        )?;
        let trail = &mut operands.log.trail;
        trail.edits = edits;
        if !trail.edits.is_empty() {
            trail.origins.clone_from(&out.origins);
        }
        Ok(!trail.edits.is_empty())
    }

    /// Takes the rest of the statement, and gives all of it with any lines up to its last `}`.
    pub fn braced_statement(
        &mut self,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<Vec<u8>> {
        let start = cursor.at;
        let mut text = operands
            .log
            .trail
            .excerpt(cursor.text)
            .part(0..cursor.text.len());
        let mut open = split::unclosed_braces(cursor.take_rest());
        while open > 0 {
            let line = self
                .continuation(operands)?
                .ok_or_else(|| mistake(start..start + 1, "this `{` is never closed"))?;
            // The end of a line ends a value, as a comma does.
            let needs_comma = !matches!(text.bytes.trim_ascii_end().last(), Some(b',' | b'{'))
                && !matches!(line.bytes.trim_ascii().first(), None | Some(b',' | b'}'));
            text.bytes.extend(needs_comma.then_some(b','));
            let length = line.bytes.len();
            text.append(
                line.excerpt(),
                length - line.bytes.trim_ascii_start().len()..length,
            );
            open += split::unclosed_braces(&line.bytes);
        }
        operands.log.trail.origins = text.origins;
        Ok(text.bytes)
    }

    /// Takes the next statement as more of the current one.
    fn continuation(&mut self, operands: &mut Operands) -> Parsed<Option<Text>> {
        let heads = Heads::new(operands.grammar, operands.symbols.callables());
        let Some((piece, span)) = self.reader.next(&heads, operands.log) else {
            return Ok(None);
        };
        let bytes = split::blank_out(&self.reader.body().source.text[piece.start.at..piece.end]);
        let written = Text {
            bytes,
            origins: operands.log.trail.origins_of(span),
        };
        let (bindings, mut replaced) = (self.level().bindings.clone(), Text::default());
        Substitution::run(
            written.excerpt(),
            false,
            bindings.as_deref(),
            &mut self.defines,
            &mut replaced,
            operands,
        )?;
        operands.log.budget.spend(1 + replaced.bytes.len() / 16)?;
        Ok(Some(replaced))
    }

    /// `if` and its kin.
    pub fn condition(
        &mut self,
        condition: Condition,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let level = self.level();
        let is_pasted = level.entrance == Entrance::Include && cursor.rules().includes_are_pasted;
        let floor = if is_pasted { 0 } else { level.conditions };
        let Some(chosen) =
            self.conditions
                .follow(condition, floor, at, cursor, &self.defines, operands)?
        else {
            return Ok(());
        };
        // A branch whose test is at fault is passed over too.
        if !matches!(chosen, Ok(true)) {
            let heads = Heads::new(operands.grammar, operands.symbols.callables());
            if let Some(at) = self.reader.scan(
                &heads,
                operands.log,
                conditions::end_of_branch(cursor.rules()),
            ) {
                self.reader.seek(Mark {
                    at,
                    starts_line: false,
                });
            }
        }
        chosen.map(drop)
    }

    /// A directive that opens, closes or steers a macro or repeat.
    pub fn block(
        &mut self,
        block: Block,
        label: Option<&Label>,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        match block {
            Block::Macro => {
                let body = self.body(true, at, operands)?;
                let outer = self.level().bindings.clone();
                self.macros.define(label, body, outer, cursor, operands)
            }
            Block::Repeat | Block::Irp | Block::While => {
                let body = self.body(false, at.clone(), operands)?;
                let rounds = Rounds::parse(block, cursor, operands)?;
                self.repeat(body, rounds, at, operands)
            }
            Block::End => Err(mistake(at, "there is no macro or repeat for this to end")),
            Block::Exit => {
                let depth = self.levels.iter().rposition(|level| {
                    matches!(level.entrance, Entrance::Macro | Entrance::Repeat)
                });
                let depth =
                    depth.ok_or_else(|| mistake(at, "there is no macro or repeat to leave"))?;
                (depth..self.levels.len()).for_each(|_| self.leave(operands));
                Ok(())
            }
            Block::Shift => {
                let level = self
                    .levels
                    .iter()
                    .rfind(|level| level.entrance == Entrance::Macro);
                let bindings = level.and_then(|level| level.bindings.as_ref());
                bindings
                    .map(|bindings| bindings.shift())
                    .ok_or_else(|| mistake(at, "`.shift` belongs in a macro"))
            }
        }
    }

    /// Passes over the block that the current statement opens.
    fn body(
        &mut self,
        seeks_endm: bool,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<Body> {
        let heads = Heads {
            seeks_endm,
            ..Heads::new(operands.grammar, operands.symbols.callables())
        };
        let mut depth = 1_usize;
        let body = self.reader.block(&heads, operands.log, |keyword| {
            match keyword {
                Keyword::Block(Block::Macro | Block::Repeat | Block::Irp | Block::While) => {
                    depth += 1
                }
                Keyword::Block(Block::End) => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        operands.log.status.incomplete |= body.is_none();
        body.ok_or_else(|| {
            mistake(at, "this block has no end").help("close it with `endm`, `endr` or `edup`")
        })
    }

    pub fn call(
        &mut self,
        index: u32,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (body, bindings) = self.macros.call(index, at.clone(), cursor, operands)?;
        self.enter(body, Entrance::Macro, Some(bindings), at, operands)?;
        self.open_scope(operands);
        Ok(())
    }

    /// `.3 nop` and `.(n) nop`, from after the dot.
    pub fn repeat_line(
        &mut self,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let rounds = Rounds::parse_line(at.start, cursor, operands)?;
        let rest = operands.log.span(cursor.at..cursor.text.len());
        cursor.take_rest();
        let start = Mark {
            at: rest.start as usize,
            starts_line: false,
        };
        self.repeat(
            Body {
                start,
                end: rest.end as usize,
                ..self.reader.body().clone()
            },
            rounds,
            at,
            operands,
        )
    }

    fn repeat(
        &mut self,
        body: Body,
        mut rounds: Rounds,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (outer, end) = (self.level().bindings.clone(), body.end);
        self.enter(body, Entrance::Repeat, outer.clone(), at.clone(), operands)?;
        rounds.begin(outer, at, operands);
        self.level().rounds = Some(rounds);
        // The first round begins like the others, when the reader finds the body at its end.
        self.reader.seek(Mark {
            at: end,
            starts_line: false,
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests;
