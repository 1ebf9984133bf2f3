//! Numbers and strings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while_m_n, take_while1};
use nom::character::complete::char;
use nom::combinator::{recognize, success, value};
use nom::multi::many0_count;
use nom::number::complete::u8 as any_byte;
use nom::sequence::{delimited, preceded};

use super::{Cursor, Lexed, Parsed, mistake};
use crate::dialect::Escapes;
use crate::source::readable;

/// The radix that a sign before the digits gives.
fn sigil(input: &[u8]) -> Lexed<'_, Option<u32>> {
    alt((
        value(Some(16), alt((tag("$"), tag("#"), tag_no_case("&h")))),
        value(Some(8), tag_no_case("&o")),
        value(Some(2), alt((tag("%"), tag_no_case("&x")))),
        value(Some(16), tag("&")),
        success(None),
    ))
    .parse(input)
}

/// Letters and digits, with any dialect's separators among them.
fn digits(input: &[u8]) -> Lexed<'_, &[u8]> {
    let run =
        || take_while1(|byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    recognize((run(), many0_count((tag("'"), run())))).parse(input)
}

/// The radix that a prefix or suffix of letters gives, and the digits without it.
fn affix(digits: &[u8]) -> (u32, &[u8]) {
    match digits {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [rest @ .., b'h' | b'H'] => (16, rest),
        [b'0', b'b' | b'B', rest @ ..] if !rest.is_empty() => (2, rest),
        [b'0', b'q' | b'Q' | b'o' | b'O', rest @ ..] if !rest.is_empty() => (8, rest),
        [rest @ .., b'b' | b'B'] => (2, rest),
        [rest @ .., b'q' | b'Q' | b'o' | b'O'] => (8, rest),
        [rest @ .., b'd' | b'D'] => (10, rest),
        _ => (10, digits),
    }
}

/// Reads a number in any of its forms.
#[inline]
pub(crate) fn number(cursor: &mut Cursor) -> Parsed<i32> {
    // Most are short and decimal.
    let (mut total, mut length) = (0, 0);
    while let (digit @ b'0'..=b'9', ..9) = (cursor.ahead(length), length) {
        (total, length) = (total * 10 + i32::from(digit - b'0'), length + 1);
    }
    if length > 0 && matches!(cursor.ahead(length), 0 | b' ' | b'('..=b'/') {
        cursor.advance(length);
        return Ok(total);
    }
    any_number(cursor)
}

fn any_number(cursor: &mut Cursor) -> Parsed<i32> {
    let (start, input) = (cursor.at, cursor.rest());
    let lexed = match cursor.peek() {
        b'0'..=b'9' => digits(input).map(|(rest, digits)| (rest, (None, digits))),
        _ => (sigil, digits).parse(input),
    };
    let Ok((rest, (radix, digits))) = lexed else {
        return Err(cursor.expected("a value"));
    };
    let written = &input[..input.len() - rest.len()];
    cursor.advance(written.len());
    let (radix, digits) = radix.map_or_else(|| affix(digits), |radix| (radix, digits));
    let wrong = |cause: &str| {
        mistake(
            cursor.since(start),
            format!("`{}` {cause}", readable(written)),
        )
    };
    let mut total = None;
    for &byte in digits.iter().filter(|byte| byte.is_ascii_alphanumeric()) {
        let Some(digit) = char::from(byte).to_digit(radix) else {
            let help = format!("`{}` is not a digit in base {radix}", char::from(byte));
            return Err(wrong("is not a number").help(help));
        };
        let larger = total
            .unwrap_or(0_u32)
            .checked_mul(radix)
            .and_then(|sum| sum.checked_add(digit));
        total = Some(larger.ok_or_else(|| wrong("does not fit in 32 bits"))?);
    }
    total
        .map(|total| total as i32)
        .ok_or_else(|| wrong("has no digits"))
}

fn coded_byte<'a>(radix: u32, most: usize) -> impl Parser<&'a [u8], Output = u8, Error = ()> {
    let digit = move |byte: u8| char::from(byte).to_digit(radix);
    take_while_m_n(1, most, move |byte| digit(byte).is_some()).map(move |digits: &[u8]| {
        digits
            .iter()
            .filter_map(|&byte| digit(byte))
            .fold(0, |sum, digit| sum * radix + digit) as u8
    })
}

/// The byte that the text after a backslash stands for.
fn escape(input: &[u8], escapes: Escapes) -> Lexed<'_, u8> {
    let letter = |byte: u8| match (byte, escapes) {
        (b'n', _) => Some(10),
        (b'r', _) => Some(13),
        (b't', _) => Some(9),
        (b'a', _) => Some(7),
        (b'x', Escapes::Numeric) => Some(0),
        (_, Escapes::Numeric) | (b'\\' | b'"' | b'\'' | b'?', _) => Some(byte),
        (b'0', _) => Some(0),
        (b'b', _) => Some(8),
        (b'v', _) => Some(11),
        (b'f', _) => Some(12),
        (b'e', _) => Some(27),
        (b'd', _) => Some(127),
        _ => None,
    };
    if escapes == Escapes::Letters {
        return any_byte
            .map_opt(|byte: u8| letter(byte.to_ascii_lowercase()))
            .parse(input);
    }
    alt((
        preceded(tag_no_case("x"), coded_byte(16, 2)),
        coded_byte(8, 3),
        any_byte.map_opt(letter),
    ))
    .parse(input)
}

/// Reads the quoted string at the cursor.
pub(crate) fn string(cursor: &mut Cursor, escapes: Escapes) -> Parsed<Vec<u8>> {
    if !cursor.at_quote() {
        return Err(cursor.expected("a string in quotes"));
    }
    let quote = cursor.peek();
    let mut rest = &cursor.rest()[1..];
    let mut bytes = Vec::new();
    loop {
        let byte;
        (rest, byte) = match rest {
            [] => {
                return Err(mistake(
                    cursor.at..cursor.text.len(),
                    "this string has no closing quote",
                ));
            }
            [b'\'', b'\'', after @ ..] if quote == b'\'' => (after, quote),
            [b'\\', after @ ..] if quote == b'"' => {
                escape(after, escapes).unwrap_or((after, b'\\'))
            }
            [closing, after @ ..] if *closing == quote => {
                cursor.advance(cursor.rest().len() - after.len());
                return Ok(bytes);
            }
            [plain, after @ ..] => (after, *plain),
        };
        bytes.push(byte);
    }
}

/// Reads what lies between quotes or angle brackets, as it stands.
fn enclosed<'t>(cursor: &mut Cursor<'t>) -> Parsed<&'t [u8]> {
    let opening = char::from(cursor.peek());
    let closing = if opening == '<' { '>' } else { opening };
    let inside = take_till(|byte| char::from(byte) == closing);
    let found = cursor.parse(delimited(char(opening), inside, char(closing)));
    found.ok_or_else(|| {
        mistake(
            cursor.at..cursor.text.len(),
            format!("this name has no closing `{closing}`"),
        )
    })
}

/// Reads a file name: in quotes, in angle brackets, or up to a blank or comma. Backslashes stay.
pub(crate) fn file_name(cursor: &mut Cursor) -> Parsed<String> {
    match name_bytes(cursor)? {
        name if name.is_empty() => Err(cursor.expected("a file name")),
        name => Ok(readable(&name)),
    }
}

fn name_bytes(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let mut name = Vec::new();
    if cursor.at_quote() || cursor.peek() == b'<' {
        name.extend(enclosed(cursor)?);
        while cursor.rest().starts_with(b"..") {
            cursor.advance(2);
            if !cursor.at_quote() {
                return Err(cursor.expected("a string in quotes"));
            }
            name.extend(enclosed(cursor)?);
        }
    } else {
        let bare = cursor.parse(take_till(|byte| b" \t,".contains(&byte)));
        name.extend(bare.unwrap_or_default());
    }
    Ok(name)
}

/// Reads the name of a file on tape or disk, whose bytes stay as they are.
pub(crate) fn title(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let name = name_bytes(cursor)?;
    if name.is_empty() && !matches!(cursor.text[..cursor.taken].last(), Some(b'"' | b'\'')) {
        return Err(cursor.expected("a name"));
    }
    Ok(name)
}

/// Reads a string and those that `..` joins to it, as the dialect and the `encoding` have them.
/// `each` is shown the cursor at each part.
pub(crate) fn joined_string(cursor: &mut Cursor, mut each: impl FnMut(Cursor)) -> Parsed<Vec<u8>> {
    let (rules, mut whole) = (cursor.rules(), Vec::new());
    loop {
        each(*cursor);
        let mut bytes = string(cursor, rules.escapes)?;
        if cursor.grammar.switches().convert_to_dos {
            bytes
                .iter_mut()
                .for_each(|byte| *byte = windows_1251_to_dos(*byte));
        }
        let touches = cursor.at == cursor.taken && !cursor.ahead(1).is_ascii_alphanumeric();
        if rules.string_suffixes && touches {
            match (cursor.parse(alt((char('Z'), char('C')))), bytes.last_mut()) {
                (Some('Z'), _) => bytes.push(0),
                (Some(_), Some(last)) => *last |= TOP_BIT,
                _ => {}
            }
        }
        whole.append(&mut bytes);
        if !rules.string_suffixes || cursor.parse(tag("..")).is_none() {
            return Ok(whole);
        }
    }
}

/// Marks the last character of a string.
pub(crate) const TOP_BIT: u8 = 0x80;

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
