//! Messages that the source asks for: `assert`, `display`, `error` and `warning`.

use std::ops::Range;

use nom::Parser;
use nom::character::complete::anychar;

use crate::assemble::read::Reader;
use crate::assemble::symbols::{Item, Operands};
use crate::diagnostic::Severity;
use crate::expression::{Environment, Features, Value};
use crate::object::{Part, Radix, Report};
use crate::source::readable;
use crate::syntax::head::is_announcement;
use crate::syntax::{Cursor, Parsed, mistake};

/// The rest of the statement, without its quotes if it is one string.
fn remark(cursor: &mut Cursor, operands: &mut Operands) -> String {
    let mut after = *cursor;
    let quoted = operands.string(&mut after).ok().filter(|_| after.at_end());
    readable(quoted.as_deref().unwrap_or(cursor.take_rest()))
}

pub(in crate::assemble) fn assert(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<()> {
    let (start, mut features) = (cursor.at, Features::default());
    let (unless, at) = (
        operands.examined(cursor, &mut features)?,
        cursor.since(start),
    );
    let remark = if cursor.eat(b',') {
        remark(cursor, operands)
    } else {
        readable(&cursor.text[at.clone()])
    };
    if unless.as_number().is_some_and(|number| number != 0) {
        return Ok(());
    }
    let mut parts = vec![Part::Text(format!("assertion failed: {remark}"))];
    if let Some([left, right, _]) = features.compared.filter(|compared| compared[2] == unless) {
        let text = |text: &str| Part::Text(text.into());
        let number = |value| Part::Number(value, Radix::Decimal);
        parts.extend([
            text(" (the two sides are "),
            number(left),
            text(" and "),
            number(right),
            text(")"),
        ]);
    }
    let span = operands.log.span(at);
    operands.log.report(Report {
        unless,
        severity: Severity::Error,
        parts,
        help: None,
        span,
    });
    Ok(())
}

/// `error` and `warning`
pub(in crate::assemble) fn announce(
    severity: Severity,
    at: Range<usize>,
    cursor: &mut Cursor,
    reader: &mut Reader,
    operands: &mut Operands,
) {
    let runs_on = is_announcement(&cursor.text[at.clone()]) && !cursor.at_quote();
    let mut remark = remark(cursor, operands);
    if runs_on {
        remark += &readable(reader.rest_of_line(operands.log.trail.statement));
    }
    if remark.is_empty() {
        remark = "the source asks for a message here".into();
    }
    operands.log.tell(severity, &mistake(at, remark));
}

pub(in crate::assemble) fn display(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let (mut parts, mut radix) = (Vec::new(), Radix::Hexadecimal);
    loop {
        if cursor.eat(b'/') {
            let format = anychar.map_opt(move |letter| match letter.to_ascii_uppercase() {
                'D' => Some(Radix::Decimal),
                'H' => Some(Radix::Hexadecimal),
                'A' => Some(Radix::Both),
                'B' => Some(Radix::Binary),
                'C' => Some(Radix::Character),
                'L' | 'T' => Some(radix),
                _ => None,
            });
            radix = cursor
                .parse(format)
                .ok_or_else(|| cursor.expected("one of the formats D, H, A, B and C"))?;
        } else {
            parts.push(match operands.item(cursor)? {
                Item::String { bytes, .. } => Part::Text(readable(&bytes)),
                Item::Value(value) => {
                    Part::Number(value, std::mem::replace(&mut radix, Radix::Hexadecimal))
                }
            });
        }
        if !cursor.eat(b',') {
            break;
        }
    }
    let span = operands.log.span(at);
    operands.log.report(Report {
        unless: Value::ZERO,
        severity: Severity::Note,
        parts,
        help: None,
        span,
    });
    Ok(())
}
