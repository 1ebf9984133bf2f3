//! Directives that emit bytes.

use std::ops::Range;

use super::Assembler;
use crate::dialect::Dialect;
use crate::expression::{Operator, Value};
use crate::limits;
use crate::object::Field;
use crate::syntax::keyword::{Data, Text};
use crate::syntax::{Cursor, Parsed, is_blank, literal, mistake};

const TOP_BIT: u8 = 0x80;

pub(super) fn field_of_width(width: u8) -> Field {
    [Field::Byte, Field::Word, Field::Triple, Field::Long][usize::from(width) - 1]
}

/// One operand of `db`.
pub(super) enum Item {
    String { bytes: Vec<u8>, is_character: bool },
    Value(Value),
}

impl Assembler<'_> {
    pub(super) fn data(&mut self, data: Data, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        match data {
            Data::Space => return self.space(at, cursor),
            Data::Align => return self.align(at, cursor),
            Data::Numbers(width) => loop {
                let start = cursor.at;
                let value = self.expression(cursor)?;
                self.emit(field_of_width(width), value, cursor.since(start));
                if !cursor.eat(b',') {
                    break;
                }
            },
            Data::Text(text) => self.text(text, Value::ZERO, cursor)?,
            Data::OffsetText(text) => {
                let offset = self.expression(cursor)?;
                cursor.eat(b',');
                self.text(text, offset, cursor)?;
            }
            Data::Graphic => self.graphic(cursor)?,
            Data::Hex => self.hex(cursor)?,
            Data::Binary => self.incbin(cursor)?,
            Data::Hobeta => self.inchob(cursor)?,
            Data::FromDisk => self.inctrd(cursor)?,
        }
        self.check_initialised(at)
    }

    /// A string in quotes, perhaps joined to others with `..`.
    pub(super) fn string(&mut self, cursor: &mut Cursor) -> Parsed<Vec<u8>> {
        let mut bytes = self.one_string(cursor)?;
        while cursor.rest().starts_with(b"..") && !self.rules.classic {
            cursor.advance(2);
            bytes.extend(self.one_string(cursor)?);
        }
        Ok(bytes)
    }

    /// A `Z` straight after the quote adds a zero, and a `C` sets the last byte's top bit.
    fn one_string(&mut self, cursor: &mut Cursor) -> Parsed<Vec<u8>> {
        let start = *cursor;
        let mut bytes = literal::string(cursor, self.rules.escapes)?;
        let at = cursor.since(start.at);
        if self.minds_others() && start.text[at.clone()].contains(&b'\\') {
            for other in Dialect::OTHERS {
                let theirs = literal::string(&mut { start }, other.rules().escapes);
                if theirs.is_ok_and(|theirs| theirs != bytes) {
                    self.differs(
                        other,
                        at.clone(),
                        "gives other bytes for the escapes in this string",
                    );
                }
            }
        }
        if self.switches.convert_to_dos {
            bytes
                .iter_mut()
                .for_each(|byte| *byte = windows_1251_to_dos(*byte));
        }
        let has_suffix = !self.rules.classic
            && cursor.at == cursor.taken
            && !cursor.ahead(1).is_ascii_alphanumeric();
        if has_suffix && cursor.eat(b'Z') {
            bytes.push(0);
        } else if has_suffix
            && cursor.eat(b'C')
            && let Some(last) = bytes.last_mut()
        {
            *last |= TOP_BIT;
        }
        Ok(bytes)
    }

    pub(super) fn item(&mut self, cursor: &mut Cursor) -> Parsed<Item> {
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
            if bytes.len() > 1 && !self.rules.forgiving && matches!(after.peek(), b'+' | b'|') {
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

    fn text(&mut self, ending: Text, offset: Value, cursor: &mut Cursor) -> Parsed<()> {
        let (first, first_byte) = (cursor.at, self.place().offset as usize);
        if ending == Text::Counted {
            self.current().bytes.push(0);
        }
        loop {
            let start = cursor.at;
            match self.item(cursor)? {
                Item::Value(value) => {
                    let value = self.apply(Operator::Add, value, offset);
                    self.emit(Field::Byte, value, cursor.since(start));
                }
                Item::String {
                    mut bytes,
                    is_character,
                } => {
                    if let (Some(last), Text::TopBit, false) =
                        (bytes.last_mut(), ending, is_character)
                    {
                        *last |= TOP_BIT;
                    }
                    if offset == Value::ZERO {
                        self.current().bytes.append(&mut bytes);
                    }
                    for byte in bytes {
                        let byte = self.apply(
                            Operator::And,
                            offset.plus(byte.into()),
                            Value::number(0xFF),
                        );
                        self.emit(Field::Byte, byte, cursor.since(start));
                    }
                }
            }
            if !cursor.eat(b',') {
                break;
            }
        }
        let count = self.place().offset as usize - first_byte;
        match ending {
            Text::Zero => self.current().bytes.push(0),
            Text::Counted => self.fill(
                first_byte,
                Field::Byte,
                Value::number(count as i32 - 1),
                cursor.since(first),
            ),
            Text::Plain | Text::TopBit => {}
        }
        Ok(())
    }

    /// The size in `ds` and its kin.
    pub(super) fn size(&mut self, cursor: &mut Cursor) -> Parsed<usize> {
        let start = cursor.at;
        let size = self.number(cursor)?;
        checked_size(size, cursor.since(start))
    }

    /// The operands of a `db`, a byte at a time.
    pub(super) fn byte_values(&mut self, cursor: &mut Cursor) -> Parsed<Vec<Value>> {
        let mut values = Vec::new();
        loop {
            match self.item(cursor)? {
                Item::Value(value) => values.push(value),
                Item::String { bytes, .. } => {
                    values.extend(bytes.into_iter().map(|byte| Value::number(byte.into())))
                }
            }
            if !cursor.eat(b',') {
                return Ok(values);
            }
        }
    }

    /// `ds size[, bytes]`, in which the last byte fills what is left.
    fn space(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let size = self.number(cursor)?;
        let written = cursor.since(start);
        if size < 0 && self.rules.forgiving {
            cursor.take_rest();
            return self.move_back(size.unsigned_abs(), written);
        }
        // sjasmplus also makes files larger than memory, such as the images of cartridges.
        let beyond_memory = self.rules.sequential_output && size as usize <= limits::OBJECT_BYTES;
        let size = if beyond_memory {
            size as usize
        } else {
            checked_size(size, written)?
        };
        if !cursor.eat(b',') {
            return self.pad(size, Value::ZERO, at);
        }
        let start = cursor.at;
        let mut values = self.byte_values(cursor)?;
        if values.len() > size.max(1) {
            self.warn(mistake(
                cursor.since(start),
                format!("only {size} of these {} bytes fit", values.len()),
            ));
        }
        values.truncate(size);
        let filler = values.pop().unwrap_or(Value::ZERO);
        values
            .iter()
            .for_each(|&value| self.emit(Field::Byte, value, cursor.since(start)));
        self.pad(size - values.len(), filler, cursor.since(start))?;
        self.check_initialised(at)
    }

    fn graphic(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        // A pixel may be any character, so the later bytes of one in UTF-8 do not count.
        let row = match cursor.take_rest() {
            [b'"', quoted @ .., b'"'] | [b'\'', quoted @ .., b'\''] => quoted,
            row => row,
        };
        let is_utf8 = std::str::from_utf8(row).is_ok();
        let pixels = row
            .iter()
            .filter(|&&byte| !(is_blank(byte) || is_utf8 && byte & 0xC0 == 0x80));
        let pixels: Vec<u8> = pixels
            .map(|byte| u8::from(!b".-_".contains(byte)))
            .collect();
        if pixels.is_empty() || !pixels.len().is_multiple_of(8) {
            let message = format!(
                "a row needs a multiple of 8 pixels, and this has {}",
                pixels.len()
            );
            return Err(mistake(cursor.since(start), message));
        }
        let bytes = pixels
            .chunks(8)
            .map(|byte| byte.iter().fold(0, |sum, pixel| sum << 1 | pixel));
        self.current().bytes.extend(bytes);
        Ok(())
    }

    fn hex(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let groups = cursor
            .take_rest()
            .split(|&byte| is_blank(byte) || b"\"',".contains(&byte));
        for pair in groups.flat_map(|group| group.chunks(2)) {
            let digit = |index: usize| char::from(*pair.get(index)?).to_digit(16);
            let byte = digit(0)
                .zip(digit(1))
                .map(|(high, low)| (high << 4 | low) as u8);
            let byte = byte.ok_or_else(|| {
                mistake(cursor.since(start), "expected pairs of hexadecimal digits")
            })?;
            self.current().bytes.push(byte);
        }
        Ok(())
    }
}

fn checked_size(size: i32, at: Range<usize>) -> Parsed<usize> {
    let message = match usize::try_from(size) {
        Ok(size) if size <= limits::MEMORY as usize => return Ok(size),
        Ok(size) if size > limits::OBJECT_BYTES => format!(
            "{size} bytes is more than the limit of {} for memory, and of {} MiB for a file",
            limits::MEMORY,
            limits::OBJECT_BYTES >> 20
        ),
        Ok(_) => format!(
            "{size} bytes is more than the limit of {}, which is all of memory",
            limits::MEMORY
        ),
        Err(_) => format!("this size is negative: {size}"),
    };
    Err(mistake(at, message))
}

/// The Cyrillic letters of code page 1251 in code page 866.
fn windows_1251_to_dos(byte: u8) -> u8 {
    match byte {
        0xC0..=0xEF => byte - 0x40,
        0xF0..=0xFF => byte - 0x10,
        0xA8 => 0xF0,
        0xB8 => 0xF1,
        _ => byte,
    }
}
