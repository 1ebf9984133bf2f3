//! Structs: their layout as constants, and instances with their initial values.

use std::ops::Range;
use std::rc::Rc;

use super::data::field_of_width;
use super::head::{Head, Label, Operation};
use super::{Assembler, Callable};
use crate::expression::Value;
use crate::limits;
use crate::object::{Field, SymbolKind};
use crate::source::Span;
use crate::syntax::keyword::{Data, Directive, Keyword, Text};
use crate::syntax::split::end_of_quote;
use crate::syntax::{Cursor, Parsed, mistake};

pub(super) struct Struct {
    symbol: u32,
    pub span: Span,
    size: usize,
    /// Each field's name, with its leading dot, and its offset.
    fields: Vec<(Vec<u8>, usize)>,
    members: Vec<Member>,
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

impl Assembler<'_> {
    pub(super) fn begin_struct(
        &mut self,
        name: &[u8],
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let (symbol, span) = (self.symbol(name), self.span(at));
        self.open_struct = Some(Struct {
            symbol,
            span,
            size: 0,
            fields: Vec::new(),
            members: Vec::new(),
        });
        if cursor.eat(b',') {
            let offset = self.size(cursor)?;
            self.extend_struct(offset, vec![Member::Room(offset, None)]);
        }
        Ok(())
    }

    fn building(&mut self) -> &mut Struct {
        self.open_struct.as_mut().expect("a struct is open")
    }

    fn extend_struct(&mut self, size: usize, members: Vec<Member>) {
        let layout = self.building();
        layout.size += size;
        layout.members.extend(members);
    }

    fn name_field(&mut self, name: Vec<u8>, offset: usize, at: Range<usize>) -> Parsed<()> {
        let owner = self.building().symbol;
        let symbol = self.member_symbol(owner, &name);
        self.reader.work += 1 + name.len() / 16;
        self.building().fields.push((name, offset));
        self.define(
            symbol,
            SymbolKind::Constant,
            Value::number(offset as i32),
            at,
        )
    }

    /// A statement between `struct` and `ends`.
    pub(super) fn struct_line(&mut self, head: Head, cursor: &mut Cursor) -> Parsed<()> {
        let offset = self.building().size;
        let name = head.label.as_ref().map(|label| {
            [
                b".",
                &*self.canonical(label.name.strip_prefix(b".").unwrap_or(label.name)),
            ]
            .concat()
        });
        if let (Some(name), Some(label)) = (&name, &head.label) {
            self.name_field(name.clone(), offset, label.at.clone())?;
        }
        let data = match head.operation {
            Operation::None => return Ok(()),
            Operation::Keyword(Keyword::Directive(Directive::EndStruct)) => {
                return self.end_struct(head.at);
            }
            Operation::Call(Callable::Struct(inner)) => {
                for (field, inner_offset) in inner.fields.iter().filter(|_| name.is_some()) {
                    let name = [name.as_deref().unwrap_or_default(), field].concat();
                    self.name_field(name, offset + inner_offset, head.at.clone())?;
                }
                let members = self.initialised(&inner, cursor)?;
                self.extend_struct(
                    inner.size,
                    [vec![Member::Open], members, vec![Member::Close]].concat(),
                );
                return self.check_struct_size(head.at);
            }
            Operation::Keyword(Keyword::Data(data)) => Some(data),
            _ if head.at.is_empty() && cursor.eat(b'#') => Some(if cursor.eat(b'#') {
                Data::Align
            } else {
                Data::Space
            }),
            _ => match &cursor.text[head.at.clone()] {
                b"#" => Some(Data::Space),
                b"##" => Some(Data::Align),
                _ => None,
            },
        };
        let word = &cursor.text[head.at.clone()];
        let (size, member) = match data {
            Some(Data::Text(_))
                if word
                    .strip_prefix(b".")
                    .unwrap_or(word)
                    .eq_ignore_ascii_case(b"text") =>
            {
                self.text_member(cursor)?
            }
            Some(Data::Text(Text::Plain)) => self.number_member(1, cursor)?,
            Some(Data::Numbers(width)) => self.number_member(width, cursor)?,
            Some(data @ (Data::Space | Data::Align)) => {
                let size = match data {
                    Data::Space => self.size(cursor)?,
                    _ => {
                        offset.wrapping_neg()
                            % if cursor.at_end() {
                                4
                            } else {
                                self.alignment(cursor)? as usize
                            }
                    }
                };
                (
                    size,
                    Member::Room(
                        size,
                        cursor
                            .eat(b',')
                            .then(|| self.expression(cursor))
                            .transpose()?,
                    ),
                )
            }
            _ => {
                let help = "a field is `db`, `dw`, `d24`, `dd`, `ds`, `text`, `align` or another struct; `ends` ends them";
                return Err(mistake(head.at, "this cannot be in a struct").help(help));
            }
        };
        self.extend_struct(size, vec![member]);
        self.check_struct_size(head.at)
    }

    fn check_struct_size(&mut self, at: Range<usize>) -> Parsed<()> {
        let layout = self.building();
        if layout.size.max(layout.members.len()) <= limits::MEMORY as usize {
            return Ok(());
        }
        Err(mistake(
            at,
            format!(
                "this struct is larger than the limit of {} bytes",
                limits::MEMORY
            ),
        )
        .fatal())
    }

    fn number_member(&mut self, width: u8, cursor: &mut Cursor) -> Parsed<(usize, Member)> {
        let default = if cursor.at_end() {
            Value::ZERO
        } else {
            self.expression(cursor)?
        };
        Ok((width.into(), Member::Number(field_of_width(width), default)))
    }

    fn text_member(&mut self, cursor: &mut Cursor) -> Parsed<(usize, Member)> {
        let size = self.size(cursor)?;
        let mut values = if cursor.eat(b',') {
            self.braced_bytes(size, cursor)?
        } else {
            Vec::new()
        };
        values.resize(size, values.last().copied().unwrap_or(Value::ZERO));
        Ok((size, Member::Text(values)))
    }

    fn braced_bytes(&mut self, most: usize, cursor: &mut Cursor) -> Parsed<Vec<Value>> {
        let start = cursor.at;
        cursor.expect(b'{')?;
        let values = if cursor.peek() == b'}' {
            Vec::new()
        } else {
            self.byte_values(cursor)?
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

    fn end_struct(&mut self, at: Range<usize>) -> Parsed<()> {
        let layout = self.open_struct.take().expect("a struct is open");
        let (symbol, size) = (layout.symbol, layout.size);
        self.callables.insert(
            self.names.text(symbol).into(),
            Callable::Struct(Rc::new(layout)),
        );
        self.fix_extent(symbol, size as u32);
        self.define(symbol, SymbolKind::Constant, Value::number(size as i32), at)
    }

    /// `[label] NAME [values]`, or `label NAME = address`, which only names the fields.
    pub(super) fn instance(
        &mut self,
        layout: &Struct,
        label: Option<Label>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let start = cursor.at;
        let elsewhere = cursor
            .eat(b'=')
            .then(|| self.expression(cursor))
            .transpose()?;
        let address = elsewhere.unwrap_or(self.here());
        if let Some(label) = label {
            let owner = self.define_label_as(&label, address)?;
            self.fix_extent(owner, layout.size as u32);
            for (name, offset) in &layout.fields {
                let symbol = self.member_symbol(owner, name);
                self.reader.work += 1 + name.len() / 16;
                self.define(
                    symbol,
                    SymbolKind::Label,
                    address.plus(*offset as i32),
                    label.at.clone(),
                )?;
            }
        }
        if elsewhere.is_some() {
            return Ok(());
        }
        let has_values = !cursor.at_end();
        let members = self.initialised(layout, cursor)?;
        let at = cursor.since(start);
        for member in members {
            match member {
                Member::Number(field, value) => self.emit(field, value, at.clone()),
                Member::Text(values) => values
                    .into_iter()
                    .for_each(|value| self.emit(Field::Byte, value, at.clone())),
                Member::Room(size, Some(filler)) => self.pad(size, filler, at.clone())?,
                Member::Room(size, None) => self.skip(size, at.clone())?,
                Member::Open | Member::Close => {}
            }
        }
        if has_values {
            self.check_initialised(at)
        } else {
            Ok(())
        }
    }

    /// The struct's members with the values at the cursor, which within braces may go on for lines.
    fn initialised(&mut self, layout: &Struct, cursor: &mut Cursor) -> Parsed<Vec<Member>> {
        self.spend((layout.members.len() + layout.size / 16) / 4)?;
        let mut open = unclosed_braces(cursor.rest());
        if open <= 0 {
            return self.read_values(layout, cursor);
        }
        let (start, mut text) = (cursor.at, cursor.text.to_vec());
        cursor.take_rest();
        while open > 0 {
            let line = self
                .continuation()?
                .ok_or_else(|| mistake(start..start + 1, "this `{` is never closed"))?;
            let line = line.trim_ascii();
            // The end of a line ends a value, as a comma does.
            let needs_comma = !matches!(text.trim_ascii_end().last(), Some(b',' | b'{'))
                && !matches!(line.first(), None | Some(b',' | b'}'));
            text.extend(needs_comma.then_some(b',').iter().chain(line));
            open += unclosed_braces(line);
        }
        let mut joined = Cursor::new(&text, self.alphabet);
        joined.at = start;
        let members = self.read_values(layout, &mut joined)?;
        joined.finish().map(|()| members)
    }

    fn read_values(&mut self, layout: &Struct, cursor: &mut Cursor) -> Parsed<Vec<Member>> {
        let mut members = layout.members.clone();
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
                    *value = self.expression(cursor)?
                }
                Member::Text(values) if given => {
                    let new = self.braced_bytes(values.len(), cursor)?;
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

fn unclosed_braces(text: &[u8]) -> isize {
    let (mut open, mut at) = (0, 0);
    while let Some(&byte) = text.get(at) {
        open += isize::from(byte == b'{') - isize::from(byte == b'}');
        at = if matches!(byte, b'"' | b'\'') {
            end_of_quote(text, at)
        } else {
            at + 1
        };
    }
    open
}
