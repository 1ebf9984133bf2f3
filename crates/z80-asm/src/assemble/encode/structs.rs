//! Structs: their layout as constants, and instances with their initial values.

use std::ops::Range;

use super::data::{self, field_of_width};
use crate::assemble::directives::labels;
use crate::assemble::emit::Fragment;
use crate::assemble::recorder::Recorder;
use crate::assemble::symbols::Operands;
use crate::expression::Value;
use crate::limits;
use crate::object::{DefinitionKind, Field, SymbolKind};
use crate::source::Span;
use crate::syntax::head::{Callable, Head, Label, Operation};
use crate::syntax::keyword::{Data, Directive, Keyword, Text};
use crate::syntax::{Cursor, Name, Parsed, mistake};

struct Struct {
    symbol: u32,
    span: Span,
    size: usize,
    fields: Vec<NamedField>,
    members: Vec<Member>,
}

struct NamedField {
    /// With its leading dot.
    name: Vec<u8>,
    offset: usize,
    span: Span,
}

#[derive(Clone)]
enum Member {
    Number(Field, Value),
    Text(Vec<Value>),
    /// Room that takes no initial value, with its filler if it has one.
    Room(usize, Option<Value>),
    /// The bounds of a struct within this one, which braces can mark in a list of values.
    Open,
    Close,
}

#[derive(Default)]
pub(in crate::assemble) struct Structs {
    defined: Vec<Struct>,
    open: Option<Struct>,
}

impl Structs {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Where the one that is still open began.
    pub fn unclosed(&self) -> Option<Span> {
        self.open.as_ref().map(|open| open.span)
    }

    pub fn begin(
        &mut self,
        name: &Name,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (symbol, span) = (operands.resolve(name), operands.log.span(at));
        operands.record(symbol, DefinitionKind::Struct, name);
        cursor.grammar.in_struct.set(true);
        let open = self.open.insert(Struct {
            symbol,
            span,
            size: 0,
            fields: Vec::new(),
            members: Vec::new(),
        });
        if let Some(offset) = cursor.after_comma(|cursor| data::size(cursor, operands))? {
            (open.size, open.members) = (offset, vec![Member::Room(offset, None)]);
        }
        Ok(())
    }

    /// A statement between `struct` and `ends`.
    pub fn line(
        &mut self,
        head: &Head,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (open, at) = (
            self.open.as_mut().expect("a struct is open"),
            head.at.clone(),
        );
        let (offset, mut name) = (open.size, None);
        if let Some(Label { name: written, .. }) = &head.label {
            let dotted = [
                b".",
                &*cursor
                    .grammar
                    .canonical(written.word.strip_prefix(b".").unwrap_or(written.word)),
            ]
            .concat();
            let span = Recorder::span_of(written, true, &operands.log.trail);
            open.add_field(
                NamedField {
                    name: dotted.clone(),
                    offset,
                    span,
                },
                written.at.clone(),
                operands,
            )?;
            name = Some(dotted);
        }
        let (size, members) = match head.operation {
            Operation::None => return Ok(()),
            Operation::Keyword(Keyword::Directive(Directive::EndStruct)) => {
                return self.end(at, operands);
            }
            Operation::Call(Callable::Struct(index)) => {
                let inner = &self.defined[index as usize];
                inner.refer(at.clone(), cursor, operands);
                for (outer, field) in name
                    .iter()
                    .flat_map(|name| std::iter::repeat(name).zip(&inner.fields))
                {
                    let name = [&outer[..], &field.name].concat();
                    open.add_field(
                        NamedField {
                            name,
                            offset: offset + field.offset,
                            span: field.span,
                        },
                        at.clone(),
                        operands,
                    )?;
                }
                (
                    inner.size,
                    [
                        vec![Member::Open],
                        inner.initialised(cursor, operands)?,
                        vec![Member::Close],
                    ]
                    .concat(),
                )
            }
            _ => {
                member(head, offset, cursor, operands).map(|(size, member)| (size, vec![member]))?
            }
        };
        open.size += size;
        open.members.extend(members);
        if open.size.max(open.members.len()) > limits::MEMORY as usize {
            return Err(mistake(
                at,
                format!(
                    "this struct is larger than the limit of {} bytes",
                    limits::MEMORY
                ),
            )
            .fatal());
        }
        Ok(())
    }

    fn end(&mut self, at: Range<usize>, operands: &mut Operands) -> Parsed<()> {
        let layout = self.open.take().expect("a struct is open");
        let (symbol, size, symbols) = (layout.symbol, layout.size, &mut *operands.symbols);
        operands.grammar.in_struct.set(false);
        symbols.scopes.add_callable(
            symbols.names.text(symbol),
            Callable::Struct(self.defined.len() as u32),
        );
        self.defined.push(layout);
        symbols.names.states[symbol as usize].extent =
            symbols.measures.sized(size, operands.output);
        symbols.define(
            symbol,
            SymbolKind::Constant,
            Value::number(size as i32),
            at,
            operands.output,
            operands.log,
        )
    }

    /// `[label] NAME [values]`, or `label NAME = address`, which only names the fields.
    pub fn instance(
        &self,
        index: u32,
        head: &Head,
        cursor: &mut Cursor,
        operands: &mut Operands,
        out: &mut Fragment,
    ) -> Parsed<()> {
        let (layout, start) = (&self.defined[index as usize], cursor.at);
        layout.refer(head.at.clone(), cursor, operands);
        let elsewhere = cursor
            .eat(b'=')
            .then(|| operands.expression(cursor))
            .transpose()?;
        if let Some(label) = &head.label {
            layout.label_fields(label, elsewhere.unwrap_or(operands.output.here()), operands)?;
        }
        if elsewhere.is_some() {
            return Ok(());
        }
        let has_values = !cursor.at_end();
        let (members, at) = (layout.initialised(cursor, operands)?, cursor.since(start));
        for member in members {
            match member {
                Member::Number(field, value) => out.push(field, value, at.clone(), operands.log),
                Member::Text(values) => values
                    .into_iter()
                    .for_each(|value| out.push(Field::Byte, value, at.clone(), operands.log)),
                Member::Room(size, Some(filler)) => {
                    out.pad(size, filler, at.clone(), operands.log)?
                }
                Member::Room(size, None) => out.skip(size),
                Member::Open | Member::Close => {}
            }
        }
        out.loaded = has_values.then_some(at);
        Ok(())
    }
}

/// Defines `owner.field`.
fn define_field(
    owner: u32,
    field: &NamedField,
    kind: SymbolKind,
    value: Value,
    at: Range<usize>,
    operands: &mut Operands,
) -> Parsed<()> {
    let symbols = &mut *operands.symbols;
    let symbol = symbols
        .scopes
        .member(owner, &field.name, &mut symbols.names);
    operands.log.budget.spent += 1 + field.name.len() / 16;
    symbols.define(symbol, kind, value, at, operands.output, operands.log)?;
    operands.record_member(symbol, DefinitionKind::Field, Some(owner), field.span);
    Ok(())
}

impl Struct {
    /// Records a use of its name.
    fn refer(&self, at: Range<usize>, cursor: &Cursor, operands: &mut Operands) {
        let log = &mut *operands.log;
        if log.recorder.is_on() {
            log.recorder.refer(
                self.symbol,
                &Name {
                    word: &cursor.text[at.clone()],
                    at,
                },
                true,
                &log.trail,
            );
        }
    }

    fn add_field(
        &mut self,
        field: NamedField,
        at: Range<usize>,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let defined = define_field(
            self.symbol,
            &field,
            SymbolKind::Constant,
            Value::number(field.offset as i32),
            at,
            operands,
        );
        self.fields.push(field);
        defined
    }

    fn label_fields(&self, label: &Label, address: Value, operands: &mut Operands) -> Parsed<()> {
        let owner = labels::define_at(label, address, operands)?;
        let symbols = &mut *operands.symbols;
        symbols.names.states[owner as usize].extent =
            symbols.measures.sized(self.size, operands.output);
        let mut fields = self.fields.iter();
        fields.try_for_each(|field| {
            define_field(
                owner,
                field,
                SymbolKind::Label,
                address.plus(field.offset as i32),
                label.name.at.clone(),
                operands,
            )
        })
    }

    /// Its members with the values at the cursor.
    fn initialised(&self, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Vec<Member>> {
        operands
            .log
            .budget
            .spend((self.members.len() + self.size / 16) / 4)?;
        let mut members = self.members.clone();
        // Whether each struct that is being filled has braces of its own.
        let mut braced = vec![cursor.eat(b'{')];
        let mut after_value = false;
        for member in &mut members {
            match member {
                Member::Room(..) => continue,
                Member::Close if braced.pop() == Some(true) => {
                    cursor.eat(b',');
                    cursor.expect(b'}')?;
                    after_value = true;
                    continue;
                }
                Member::Close => continue,
                _ if std::mem::take(&mut after_value) => drop(cursor.eat(b',')),
                _ => {}
            }
            let given = !cursor.at_item_end() && cursor.peek() != b'}';
            match member {
                Member::Open => braced.push(cursor.eat(b'{')),
                // A brace belongs to a later member.
                Member::Number(_, value) if given && cursor.peek() != b'{' => {
                    *value = field_value(cursor, operands)?.unwrap_or(*value)
                }
                Member::Text(values) if given => {
                    let new = braced_bytes(values.len(), cursor, operands)?;
                    values[..new.len()].copy_from_slice(&new);
                }
                _ => {}
            }
            after_value = !matches!(member, Member::Open);
        }
        cursor.eat(b',');
        if braced[0] {
            cursor.expect(b'}')?;
        }
        Ok(members)
    }
}

fn field_value(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Option<Value>> {
    let start = cursor.at;
    let outcome = operands.expression(cursor);
    let is_unfinished = (cursor.at_item_end() || cursor.peek() == b'}')
        && (cursor.text[..cursor.at].trim_ascii_end().last())
            .is_some_and(|last| b"+-*/%&|^<>=".contains(last));
    if outcome.is_err() && is_unfinished && cursor.rules().skips_unfinished_values {
        let message = "this value ends in an operator, so the field keeps its default";
        operands.log.warn(&mistake(cursor.since(start), message));
        return Ok(None);
    }
    outcome.map(Some)
}

/// A member at an offset, other than a struct, and its size.
fn member(
    head: &Head,
    offset: usize,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<(usize, Member)> {
    let word = &cursor.text[head.at.clone()];
    let data = match (head.operation, word) {
        (Operation::Keyword(Keyword::Data(data)), _) => Some(data),
        (_, b"") if cursor.eat(b'#') => Some(if cursor.eat(b'#') {
            Data::Align
        } else {
            Data::Space
        }),
        (_, b"#") => Some(Data::Space),
        (_, b"##") => Some(Data::Align),
        _ => None,
    };
    let mut number = |width: u8| {
        let default = if cursor.at_end() {
            Value::ZERO
        } else {
            operands.expression(cursor)?
        };
        Ok((width.into(), Member::Number(field_of_width(width), default)))
    };
    let size = match data {
        Some(Data::Text(_))
            if word
                .strip_prefix(b".")
                .unwrap_or(word)
                .eq_ignore_ascii_case(b"text") =>
        {
            let size = data::size(cursor, operands)?;
            let mut values = cursor
                .after_comma(|cursor| braced_bytes(size, cursor, operands))?
                .unwrap_or_default();
            values.resize(size, values.last().copied().unwrap_or(Value::ZERO));
            return Ok((size, Member::Text(values)));
        }
        Some(Data::Text(Text::Plain)) => return number(1),
        Some(Data::Numbers(width)) => return number(width),
        Some(Data::Space) => data::size(cursor, operands)?,
        Some(Data::Align) => {
            offset.wrapping_neg() % data::optional_alignment(cursor, operands)? as usize
        }
        _ => {
            let help = "a field is `db`, `dw`, `d24`, `dd`, `ds`, `text`, `align` or another struct; `ends` ends them";
            return Err(mistake(head.at.clone(), "this cannot be in a struct").help(help));
        }
    };
    Ok((
        size,
        Member::Room(
            size,
            cursor.after_comma(|cursor| operands.expression(cursor))?,
        ),
    ))
}

fn braced_bytes(most: usize, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Vec<Value>> {
    let start = cursor.at;
    cursor.expect(b'{')?;
    let values = if cursor.peek() == b'}' {
        Vec::new()
    } else {
        data::byte_values(cursor, operands)?
    };
    cursor.expect(b'}')?;
    if values.len() > most {
        return Err(mistake(
            cursor.since(start),
            format!("the field holds {most} bytes, not {}", values.len()),
        ));
    }
    Ok(values)
}
