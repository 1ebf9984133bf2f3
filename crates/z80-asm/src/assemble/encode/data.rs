//! Directives that give bytes.

use std::ops::Range;

use nom::bytes::complete::{is_a, take_while_m_n};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};
use nom::{AsChar, Parser};

use super::binaries::include_binary;
use crate::assemble::emit::{Fragment, Step};
use crate::assemble::read::Library;
use crate::assemble::symbols::{Item, Operands};
use crate::expression::{Base, Operator, Value};
use crate::limits;
use crate::object::Field;
use crate::syntax::keyword::{Data, Text};
use crate::syntax::literal::TOP_BIT;
use crate::syntax::{Cursor, Parsed, is_blank, mistake};

/// That of an `align` with no operand.
const USUAL_ALIGNMENT: u32 = 4;

/// Any directive that gives bytes. `at` is its word.
pub(in crate::assemble) fn directive(
    kind: Data,
    at: Range<usize>,
    cursor: &mut Cursor,
    library: &mut Library,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    match kind {
        Data::Space => return space(at, cursor, operands, out),
        Data::Align => return align(at, cursor, operands, out),
        Data::Numbers(width) => numbers(width, cursor, operands, out)?,
        Data::Text(ending) => text(ending, Value::ZERO, cursor, operands, out)?,
        Data::OffsetText(ending) => {
            let offset = operands.expression(cursor)?;
            cursor.eat(b',');
            text(ending, offset, cursor, operands, out)?;
        }
        Data::Graphic => graphic(cursor, out)?,
        Data::Hex => hex(cursor, out)?,
        Data::Binary(kind) => {
            let (start, file) = (cursor.at, library.binary(cursor, operands.log)?);
            include_binary(kind, &file, start, cursor, operands, out)?;
        }
    }
    out.loaded = Some(at);
    Ok(())
}

pub(super) fn field_of_width(width: u8) -> Field {
    [Field::Byte, Field::Word, Field::Triple, Field::Long][usize::from(width) - 1]
}

/// `dw` and its kin.
fn numbers(
    width: u8,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    loop {
        let start = cursor.at;
        let value = operands.expression(cursor)?;
        out.push(
            field_of_width(width),
            value,
            cursor.since(start),
            operands.log,
        );
        if !cursor.eat(b',') {
            return Ok(());
        }
    }
}

/// `db` and its kin, with `offset` added to each byte.
pub(super) fn text(
    ending: Text,
    offset: Value,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let first = cursor.at;
    out.bytes.extend((ending == Text::Counted).then_some(0));
    loop {
        let start = cursor.at;
        match operands.item(cursor)? {
            Item::Value(value) => {
                let value = operands.symbols.graph.apply(Operator::Add, value, offset);
                out.push(Field::Byte, value, cursor.since(start), operands.log);
            }
            Item::String {
                mut bytes,
                is_character,
            } => {
                if let (Some(last), Text::TopBit, false) = (bytes.last_mut(), ending, is_character)
                {
                    *last |= TOP_BIT;
                }
                if offset == Value::ZERO {
                    out.bytes.append(&mut bytes);
                }
                for byte in bytes {
                    let byte = operands.symbols.graph.apply(
                        Operator::And,
                        offset.plus(byte.into()),
                        Value::number(0xFF),
                    );
                    out.push(Field::Byte, byte, cursor.since(start), operands.log);
                }
            }
        }
        if !cursor.eat(b',') {
            break;
        }
    }
    match ending {
        Text::Zero => out.bytes.push(0),
        Text::Counted => out.fill(
            0,
            Field::Byte,
            Value::number(out.bytes.len() as i32 - 1),
            cursor.since(first),
            operands.log,
        ),
        Text::Plain | Text::TopBit => {}
    }
    Ok(())
}

/// A number of bytes that fits in memory.
pub(super) fn size(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<usize> {
    let start = cursor.at;
    checked_size(operands.number(cursor)?, cursor.since(start))
}

fn checked_size(size: i32, at: Range<usize>) -> Parsed<usize> {
    let (memory, file) = (limits::MEMORY, limits::OBJECT_BYTES);
    let message = match usize::try_from(size) {
        Ok(size) if size <= memory as usize => return Ok(size),
        Ok(size) if size > file => format!(
            "{size} bytes is more than the limit of {memory} for memory, and of {} MiB for a file",
            file >> 20
        ),
        Ok(_) => format!("{size} bytes is more than the limit of {memory}, which is all of memory"),
        Err(_) => format!("this size is negative: {size}"),
    };
    Err(mistake(at, message))
}

/// The operands of a `db`, a byte at a time.
pub(super) fn byte_values(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Vec<Value>> {
    let mut values = Vec::new();
    loop {
        match operands.item(cursor)? {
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
fn space(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let (start, rules) = (cursor.at, cursor.rules());
    let (size, written) = (operands.number(cursor)?, cursor.since(start));
    if size < 0 && rules.addresses_wrap {
        cursor.take_rest();
        operands.number_now(operands.output.sections.stored_here(), written.clone())?;
        let message = format!(
            "this size is negative, and moves back by {} bytes",
            size.unsigned_abs()
        );
        operands.log.warn(&mistake(written.clone(), message));
        out.step(Step::MoveBack(size.unsigned_abs()), written);
        return Ok(());
    }
    // A file that is no picture of memory may be larger than it, as the image of a cartridge is.
    let beyond_memory = rules.sequential_output && size as usize <= limits::OBJECT_BYTES;
    let size = if beyond_memory {
        size as usize
    } else {
        checked_size(size, written)?
    };
    if !cursor.eat(b',') {
        return out.pad(size, Value::ZERO, at, operands.log);
    }
    let start = cursor.at;
    let (mut values, written) = (byte_values(cursor, operands)?, cursor.since(start));
    if values.len() > size.max(1) {
        operands.log.warn(&mistake(
            written.clone(),
            format!("only {size} of these {} bytes fit", values.len()),
        ));
    }
    values.truncate(size);
    let filler = values.pop().unwrap_or(Value::ZERO);
    values
        .iter()
        .for_each(|&value| out.push(Field::Byte, value, written.clone(), operands.log));
    out.loaded = Some(at);
    out.pad(size - values.len(), filler, written, operands.log)
}

/// A power of two.
pub(in crate::assemble) fn alignment(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<u32> {
    let start = cursor.at;
    let alignment = operands.number(cursor)?;
    if (alignment as u32).is_power_of_two() && (alignment as u32) < limits::MEMORY {
        return Ok(alignment as u32);
    }
    Err(mistake(
        cursor.since(start),
        format!("an alignment is a power of two up to 32768, not {alignment}"),
    ))
}

pub(super) fn optional_alignment(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<u32> {
    if cursor.at_end() {
        Ok(USUAL_ALIGNMENT)
    } else {
        alignment(cursor, operands)
    }
}

fn align(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let alignment = optional_alignment(cursor, operands)?;
    let filler = cursor.after_comma(|cursor| operands.expression(cursor))?;
    let (output, here) = (operands.output, operands.output.here());
    let offset = if output.sections.current().attributes.at.is_none()
        && here.base == Base::Section(output.sections.place().section)
    {
        out.step(Step::Align(alignment.trailing_zeros() as u8), at.clone());
        here.offset
    } else {
        let low_bits =
            operands
                .symbols
                .graph
                .apply(Operator::And, here, Value::number(alignment as i32 - 1));
        operands.number_now(low_bits, at.clone())?
    };
    let count = ((offset as u32).wrapping_neg() % alignment) as usize;
    if filler.is_none() && output.devices.current().is_some() {
        out.skip(count);
        return Ok(());
    }
    out.pad(count, filler.unwrap_or(Value::ZERO), at, operands.log)
}

/// `dg`
fn graphic(cursor: &mut Cursor, out: &mut Fragment) -> Parsed<()> {
    let start = cursor.at;
    let row = match cursor.take_rest() {
        [b'"', quoted @ .., b'"'] | [b'\'', quoted @ .., b'\''] => quoted,
        row => row,
    };
    // A pixel may be any character, so the later bytes of one in UTF-8 do not count.
    let is_utf8 = std::str::from_utf8(row).is_ok();
    let pixels = row
        .iter()
        .filter(|&&byte| !(is_blank(byte) || is_utf8 && byte & 0xC0 == 0x80));
    let pixels: Vec<u8> = pixels
        .map(|byte| u8::from(!b".-_".contains(byte)))
        .collect();
    if pixels.is_empty() || !pixels.len().is_multiple_of(8) {
        return Err(mistake(
            cursor.since(start),
            format!(
                "a row needs a multiple of 8 pixels, and this has {}",
                pixels.len()
            ),
        ));
    }
    out.bytes.extend(
        pixels
            .chunks(8)
            .map(|byte| byte.iter().fold(0, |sum, pixel| sum << 1 | pixel)),
    );
    Ok(())
}

/// `dh`
fn hex(cursor: &mut Cursor, out: &mut Fragment) -> Parsed<()> {
    let start = cursor.at;
    let gap = || opt(is_a::<_, _, ()>(" \t\x0B\x0C\"',"));
    let pair = take_while_m_n(2, 2, AsChar::is_hex_digit)
        .map_opt(|pair| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok());
    let parsed =
        all_consuming(preceded(gap(), many0(terminated(pair, gap())))).parse(cursor.take_rest());
    let (_, bytes) =
        parsed.map_err(|_| mistake(cursor.since(start), "expected pairs of hexadecimal digits"))?;
    out.bytes.extend(bytes);
    Ok(())
}
