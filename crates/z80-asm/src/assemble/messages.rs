//! Messages that the source asks for: `assert`, `display`, `error` and `warning`.

use std::ops::Range;

use super::Assembler;
use super::data::Item;
use super::head::is_announcement;
use super::reader::Frame;
use crate::diagnostic::Severity;
use crate::expression::Value;
use crate::limits;
use crate::object::{Part, Radix, Report};
use crate::source::readable;
use crate::syntax::{Cursor, Parsed, mistake, split};

impl Assembler<'_> {
    /// The rest of the statement, without its quotes if it is one string.
    fn remark(&mut self, cursor: &mut Cursor) -> String {
        let mut after = *cursor;
        let quoted = self.string(&mut after).ok().filter(|_| after.at_end());
        let written = cursor.take_rest();
        readable(quoted.as_deref().unwrap_or(written))
    }

    pub(super) fn assert(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let unless = self.expression(cursor)?;
        let (at, compared) = (cursor.since(start), self.parser.compared.take());
        let remark = if cursor.eat(b',') {
            self.remark(cursor)
        } else {
            readable(&cursor.text[at.clone()])
        };
        if unless.as_number().is_some_and(|number| number != 0) {
            return Ok(());
        }
        let mut parts = vec![Part::Text(format!("assertion failed: {remark}"))];
        if let Some([left, right, _]) = compared.filter(|compared| compared[2] == unless) {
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
        self.reader.work += limits::DEAR_STATEMENT;
        self.unit.reports.push(Report {
            unless,
            severity: Severity::Error,
            parts,
            help: None,
            span: self.span(at),
        });
        Ok(())
    }

    pub(super) fn announce(&mut self, severity: Severity, at: Range<usize>, cursor: &mut Cursor) {
        let runs_on = is_announcement(&cursor.text[at.clone()]) && !cursor.at_quote();
        let mut remark = self.remark(cursor);
        if runs_on {
            remark += &self.rest_of_line();
        }
        let remark = if remark.is_empty() {
            "the source asks for a message here".into()
        } else {
            remark
        };
        self.tell(severity, &mistake(at, remark));
    }

    /// Takes the statements that follow on the line, as text.
    fn rest_of_line(&mut self) -> String {
        let Frame { body, next, .. } = *self.reader.frame();
        if next.starts_line {
            return String::new();
        }
        let file = self.reader.file(body.file);
        let after = split::next_line(&file.text[..body.end], next.at);
        self.reader.frame().next = after;
        readable(file.text[self.reader.statement.end as usize..after.at].trim_ascii_end())
    }

    pub(super) fn display(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let (mut parts, mut radix) = (Vec::new(), Radix::Hexadecimal);
        loop {
            if cursor.eat(b'/') {
                radix = match cursor.peek().to_ascii_uppercase() {
                    b'D' => Radix::Decimal,
                    b'H' => Radix::Hexadecimal,
                    b'A' => Radix::Both,
                    b'B' => Radix::Binary,
                    b'C' => Radix::Character,
                    b'L' | b'T' => radix,
                    _ => return Err(cursor.expected("one of the formats D, H, A, B and C")),
                };
                cursor.advance(1);
            } else {
                parts.push(match self.item(cursor)? {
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
        let span = self.span(at);
        self.reader.work += limits::DEAR_STATEMENT;
        self.unit.reports.push(Report {
            unless: Value::ZERO,
            severity: Severity::Note,
            parts,
            help: None,
            span,
        });
        Ok(())
    }
}
