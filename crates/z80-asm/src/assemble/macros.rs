//! Macros and repeated blocks. A body is a stretch of its file, read again for each expansion.

use std::ops::Range;
use std::rc::Rc;

use super::head::Label;
use super::reader::Body;
use super::substitute::{Bindings, Text};
use super::{Assembler, Callable};
use crate::expression::Value;
use crate::limits;
use crate::object::SymbolKind;
use crate::source::{Entrance, Span, readable};
use crate::syntax::keyword::{Block, Keyword};
use crate::syntax::split::{Mark, end_of_quote};
use crate::syntax::{Cursor, Parsed, literal, mistake};

pub(super) struct Macro {
    parameters: Rc<[Text]>,
    body: Body,
    /// Those of the macro that defined this one.
    outer: Option<Rc<Bindings>>,
    /// It takes any number of arguments.
    variadic: bool,
    span: Span,
}

/// What is left of a repeated block.
pub(super) struct Rounds {
    kind: Kind,
    done: i32,
    /// The parameter that changes each round.
    parameter: Rc<[Text]>,
    outer: Option<Rc<Bindings>>,
    span: Span,
}

enum Kind {
    Count {
        count: i32,
        counter: Option<u32>,
        first: i32,
        step: i32,
    },
    Each(Vec<Text>),
    While {
        condition: Text,
        most: i32,
    },
}

impl Assembler<'_> {
    pub(super) fn block(
        &mut self,
        block: Block,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        match block {
            Block::Macro => self.define_macro(None, at, cursor),
            Block::Repeat | Block::Irp | Block::While => {
                let body = self.body(at.clone())?;
                self.repeat(block, body, at, cursor)
            }
            Block::End => Err(mistake(at, "there is no macro or repeat for this to end")),
            Block::Exit => {
                let is_block = |entrance| matches!(entrance, Entrance::Macro | Entrance::Repeat);
                let depth = self
                    .reader
                    .frames
                    .iter()
                    .rposition(|frame| is_block(frame.entrance));
                let depth =
                    depth.ok_or_else(|| mistake(at, "there is no macro or repeat to leave"))?;
                (depth..self.reader.frames.len()).for_each(|_| self.leave_frame());
                Ok(())
            }
            Block::Shift => {
                let frame = self
                    .reader
                    .frames
                    .iter()
                    .rfind(|frame| frame.entrance == Entrance::Macro);
                let bindings = frame.and_then(|frame| frame.bindings.as_ref());
                bindings
                    .map(|bindings| bindings.shift())
                    .ok_or_else(|| mistake(at, "`.shift` belongs in a macro"))
            }
        }
    }

    /// Passes over the block that the current statement opens.
    fn body(&mut self, at: Range<usize>) -> Parsed<Body> {
        let frame = self.reader.frame();
        let (file, start) = (frame.body.file, frame.next);
        let mut depth = 0_usize;
        let end = self.scan(|keyword| {
            match keyword {
                Keyword::Block(Block::Macro | Block::Repeat | Block::Irp | Block::While) => {
                    depth += 1
                }
                Keyword::Block(Block::End) if depth == 0 => return true,
                Keyword::Block(Block::End) => depth -= 1,
                _ => {}
            }
            false
        });
        self.spoiled |= end.is_none();
        let end = end.ok_or_else(|| {
            mistake(at, "this block has no end").help("close it with `endm`, `endr` or `edup`")
        })?;
        Ok(Body { file, start, end })
    }

    pub(super) fn define_macro(
        &mut self,
        label: Option<Label>,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        self.reader.seeks_endm = true;
        let body = self.body(at);
        self.reader.seeks_endm = false;
        let body = body?;
        let (name, at) = match label {
            Some(label) => (label.name, label.at),
            None => {
                let start = cursor.at;
                let named = (cursor.name("the macro's name")?, cursor.since(start));
                cursor.eat(b',');
                named
            }
        };
        let mut parameters: Vec<Text> = Vec::new();
        while !cursor.at_end() {
            let start = cursor.at;
            let parameter = self.canonical(cursor.name("a parameter's name")?);
            if parameters.iter().any(|earlier| **earlier == *parameter) {
                return Err(mistake(
                    cursor.since(start),
                    "the macro already has a parameter of this name",
                ));
            }
            self.spend(parameters.len() / 16)?;
            parameters.push(parameter.into());
            if !cursor.at_end() {
                cursor.expect(b',')?;
            }
        }
        self.reader.work += limits::DEAR_STATEMENT;
        let file = self.reader.file(body.file);
        let mut words = file.text[body.start.at..body.end].split(|&byte| !self.alphabet.has(byte));
        let variadic = self.rules.classic
            || !self.rules.subwords
                && words.any(|word| {
                    word.eq_ignore_ascii_case(b"nul") || word.eq_ignore_ascii_case(b".shift")
                });
        let name: Text = self.canonical(name).into();
        match self.callables.get(&name) {
            Some(Callable::Macro(earlier)) if earlier.body != body && !self.rules.classic => {
                return Err(mistake(
                    at,
                    format!("the macro `{}` is already defined", readable(&name)),
                )
                .after(earlier.span));
            }
            _ => self.scopes.end_underscore_run(),
        }
        let outer = self
            .reader
            .frame()
            .bindings
            .clone()
            .filter(|_| !self.rules.classic);
        let definition = Macro {
            parameters: parameters.into(),
            body,
            outer,
            variadic,
            span: self.span(at),
        };
        self.callables
            .insert(name, Callable::Macro(Rc::new(definition)));
        Ok(())
    }

    pub(super) fn call_macro(
        &mut self,
        definition: &Macro,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let mut arguments = self.arguments(cursor)?;
        let parameters = &definition.parameters;
        if self.rules.subwords {
            arguments = by_name(parameters, &arguments).unwrap_or(arguments);
            // Nothing at all is one empty argument, if one is wanted.
            arguments.resize(
                arguments.len().max(usize::from(parameters.len() == 1)),
                Text::default(),
            );
        }
        if arguments.len() != parameters.len() && !definition.variadic {
            let names: Vec<String> = parameters.iter().map(|name| readable(name)).collect();
            let (name, given) = (readable(&cursor.text[at.clone()]), arguments.len());
            let takes = match names.len() {
                0 => "no arguments".into(),
                1 => format!("1 argument ({})", names[0]),
                count => format!("{count} arguments ({})", names.join(", ")),
            };
            return Err(mistake(
                at,
                format!("the macro `{name}` takes {takes}, but is given {given}"),
            ));
        }
        self.reader.work += 2 + arguments.len();
        let bindings = Bindings::new(Rc::clone(parameters), arguments, definition.outer.clone());
        self.enter(definition.body, Entrance::Macro, at)?.bindings = Some(bindings);
        self.open_expansion();
        Ok(())
    }

    /// The rest of the statement as text between commas. Quotes and brackets keep commas in.
    pub(super) fn arguments(&self, cursor: &mut Cursor) -> Parsed<Vec<Text>> {
        let mut arguments = Vec::new();
        let mut more = !cursor.at_end();
        while more {
            if cursor.peek() == b'<' && !self.rules.classic {
                arguments.push(angle_bracketed(cursor)?);
            } else {
                let (mut end, mut depth) = (cursor.at, 0_usize);
                while let Some(&byte) = cursor
                    .text
                    .get(end)
                    .filter(|&&byte| byte != b',' || depth > 0)
                {
                    match byte {
                        b'(' if !self.rules.classic => depth += 1,
                        b')' => depth = depth.saturating_sub(1),
                        b'"' | b'\'' => end = end_of_quote(cursor.text, end) - 1,
                        _ => {}
                    }
                    end += 1;
                }
                arguments.push(cursor.text[cursor.at..end].trim_ascii_end().into());
                cursor.advance(end - cursor.at);
            }
            more = cursor.eat(b',');
        }
        cursor.finish().map(|()| arguments)
    }

    fn repeat(
        &mut self,
        block: Block,
        body: Body,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let mut parameter = None;
        let kind = match block {
            Block::Irp => {
                parameter = Some(cursor.name("the name of a parameter")?);
                if !cursor.at_end() {
                    cursor.expect(b',')?;
                }
                Kind::Each(self.arguments(cursor)?)
            }
            Block::While => {
                let start = cursor.at;
                self.expression(cursor)?;
                let condition = cursor.text[cursor.since(start)].into();
                Kind::While {
                    condition,
                    most: if cursor.eat(b',') {
                        self.count(cursor)?
                    } else {
                        limits::REPEATS
                    },
                }
            }
            _ => {
                let count = self.count(cursor)?;
                parameter = cursor
                    .eat(b',')
                    .then(|| cursor.name("the name of a counter"))
                    .transpose()?;
                let first = if cursor.eat(b',') {
                    self.number(cursor)?
                } else {
                    0
                };
                let step = if cursor.eat(b',') {
                    self.number(cursor)?
                } else {
                    1
                };
                Kind::Count {
                    count,
                    counter: None,
                    first,
                    step,
                }
            }
        };
        cursor.finish()?;
        self.begin_rounds(body, kind, parameter, at)
    }

    fn count(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.at;
        let count = self.number(cursor)?;
        checked_count(count, cursor.since(start))
    }

    /// `.3 nop` and `.(n) nop`
    pub(super) fn repeat_line(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        cursor.at = at.start;
        cursor.advance(1);
        if cursor.at_end() {
            self.local_boundary();
            return Ok(());
        }
        let count = if cursor.eat(b'(') {
            let count = self.number(cursor)?;
            cursor.expect(b')').map(|()| count)?
        } else {
            literal::number(cursor)?
        };
        let count = checked_count(count, cursor.since(at.start))?;
        let rest = self.span(cursor.at..cursor.text.len());
        cursor.take_rest();
        let start = Mark {
            at: rest.start as usize,
            starts_line: false,
        };
        let body = Body {
            file: self.reader.frame().body.file,
            start,
            end: rest.end as usize,
        };
        self.begin_rounds(
            body,
            Kind::Count {
                count,
                counter: None,
                first: 0,
                step: 1,
            },
            None,
            at,
        )
    }

    fn begin_rounds(
        &mut self,
        body: Body,
        mut kind: Kind,
        name: Option<&[u8]>,
        at: Range<usize>,
    ) -> Parsed<()> {
        let (outer, span) = (self.reader.frame().bindings.clone(), self.span(at.clone()));
        self.enter(body, Entrance::Repeat, at)?;
        let mut parameter = name.map(|name| Text::from(self.canonical(name)));
        if let (Kind::Count { counter, .. }, Some(name)) = (&mut kind, name) {
            *counter = Some(if self.rules.scoped_repeats {
                self.shadow(name)
            } else {
                self.symbol(name)
            });
            // In native source it is text as well, so that it can be pasted into names.
            parameter = parameter.filter(|_| self.rules.warns_of_others);
        }
        let frame = self.reader.frame();
        frame.bindings.clone_from(&outer);
        frame.rounds = Some(Rounds {
            kind,
            done: 0,
            parameter: parameter.into_iter().collect(),
            outer,
            span,
        });
        // The first round begins like the others, when the reader finds the frame at its end.
        frame.next.at = body.end;
        Ok(())
    }

    /// Rewinds the current frame if it has another round to go.
    pub(super) fn next_round(&mut self) -> Parsed<bool> {
        let Some(mut rounds) = self.reader.frame().rounds.take() else {
            return Ok(false);
        };
        self.reader.statement = rounds.span;
        self.reader.edits.clear();
        let argument: Text = match &mut rounds.kind {
            Kind::Count { count, .. } if rounds.done >= *count => return Ok(false),
            Kind::Count {
                counter,
                first,
                step,
                ..
            } => {
                let number = first.wrapping_add(step.wrapping_mul(rounds.done));
                if let Some(counter) = *counter {
                    self.define(
                        counter,
                        SymbolKind::Variable,
                        Value::number(number),
                        0..usize::MAX,
                    )?;
                }
                if rounds.parameter.is_empty() {
                    Text::default()
                } else {
                    number.to_string().as_bytes().into()
                }
            }
            Kind::Each(items) => match items.get_mut(rounds.done as usize) {
                Some(item) => std::mem::take(item),
                None => return Ok(false),
            },
            Kind::While { condition, most } => {
                self.output.statement_start = self.here();
                self.reader.work += 1 + condition.len() / 16;
                if self.number(&mut Cursor::new(condition, self.alphabet))? == 0 {
                    return Ok(false);
                }
                if rounds.done >= *most {
                    return Err(mistake(
                        0..usize::MAX,
                        format!("this loop is still going at its limit of {most} rounds"),
                    )
                    .fatal());
                }
                Text::default()
            }
        };
        rounds.done += 1;
        let frame = self.reader.frame();
        if !rounds.parameter.is_empty() {
            frame.bindings = Some(Bindings::new(
                Rc::clone(&rounds.parameter),
                vec![argument],
                rounds.outer.clone(),
            ));
            self.reader.work += 2;
        }
        let frame = self.reader.frame();
        (frame.next, frame.rounds) = (frame.body.start, Some(rounds));
        if self.rules.scoped_repeats {
            self.open_expansion();
        }
        Ok(true)
    }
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

/// `<a, b>`, in which `!` keeps the next character plain.
fn angle_bracketed(cursor: &mut Cursor) -> Parsed<Text> {
    let (mut text, mut rest) = (Vec::new(), &cursor.rest()[1..]);
    let mut quote = None;
    loop {
        match rest {
            [] => {
                return Err(mistake(
                    cursor.at..cursor.text.len(),
                    "this argument has no closing `>`",
                ));
            }
            [b'>', after @ ..] if quote.is_none() => {
                cursor.advance(cursor.rest().len() - after.len());
                return Ok(text.into());
            }
            [b'!', byte @ (b'!' | b'>'), after @ ..] | [byte, after @ ..] => {
                if *byte == b'"' {
                    quote = quote.xor(Some(()));
                }
                text.push(*byte);
                rest = after;
            }
        }
    }
}

/// The arguments in the parameters' order, if every one is given as `name=value`.
fn by_name(parameters: &[Text], arguments: &[Text]) -> Option<Vec<Text>> {
    let value_of = |name: &Text| {
        let values = arguments.iter().filter_map(|argument| {
            argument
                .strip_prefix(&**name)?
                .trim_ascii()
                .strip_prefix(b"=")
        });
        let value = values
            .map(<[u8]>::trim_ascii)
            .find(|value| !value.starts_with(b"="))?;
        Some(match value {
            [b'<', inside @ .., b'>'] => inside.into(),
            _ => Text::from(value),
        })
    };
    parameters
        .iter()
        .map(value_of)
        .collect::<Option<Vec<_>>>()
        .filter(|named| named.len() == arguments.len())
}
