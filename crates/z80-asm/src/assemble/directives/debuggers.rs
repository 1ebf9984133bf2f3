//! What a source says to a debugger. It is recorded on request, and gives no bytes.

use std::ops::Range;

use nom::bytes::complete::take_till1;

use crate::assemble::emit::Emitter;
use crate::assemble::log::Log;
use crate::assemble::symbols::Operands;
use crate::expression::Value;
use crate::object::{Remark, RemarkKind};
use crate::source::{Span, readable};
use crate::syntax::keyword::Debugger;
use crate::syntax::{Cursor, Parsed, is_blank, literal};

pub(super) fn remark(kind: RemarkKind, value: Value, span: Span, output: &Emitter) -> Remark {
    Remark {
        kind,
        text: String::new(),
        detail: String::new(),
        value,
        section: output.sections.place().section,
        page: output.page_of(value),
        span,
    }
}

/// Notes a comment with the address of its line.
pub(in crate::assemble) fn comment(span: Span, output: &Emitter, log: &mut Log) {
    log.recorder
        .records
        .remarks
        .push(remark(RemarkKind::Comment, output.here(), span, output));
}

/// A fault in one of these is only a warning, since the program is right without it.
pub(in crate::assemble) fn directive(
    directive: Debugger,
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
) {
    if (operands.log.recorder.is_on() || !matches!(directive, Debugger::SldOptions))
        && let Err(mistake) = record(directive, at, cursor, operands)
    {
        operands.log.warn(&mistake);
    }
    cursor.take_rest();
}

fn record(
    directive: Debugger,
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let (output, span) = (operands.output, operands.log.span(at));
    let here = |kind, text| Remark {
        text,
        ..remark(kind, output.here(), span, output)
    };
    let remark = match directive {
        Debugger::SldOptions if cursor.eat_word("swapon") => here(RemarkKind::SldSwap, "on".into()),
        Debugger::SldOptions if cursor.eat_word("swapoff") => {
            here(RemarkKind::SldSwap, "off".into())
        }
        Debugger::SldOptions => {
            let names_words = cursor.eat_word("comment");
            while let Some(word) = cursor
                .parse(take_till1(|byte| byte == b',' || is_blank(byte)))
                .filter(|_| names_words)
            {
                operands
                    .log
                    .recorder
                    .records
                    .remarks
                    .push(here(RemarkKind::SldKeyword, readable(word)));
                cursor.eat(b',');
            }
            return Ok(());
        }
        Debugger::Breakpoint => {
            let has_address = !cursor.at_end() && cursor.peek() != b'"';
            let address = if has_address {
                let address = operands.expression(cursor)?;
                (address.as_number()).map_or(address, |it| Value::number(it & 0xFFFF))
            } else {
                output.here()
            };
            cursor.eat(b',');
            let text = if cursor.at_end() {
                String::new()
            } else {
                literal::file_name(cursor)?
            };
            Remark {
                text,
                ..remark(RemarkKind::Breakpoint, address, span, output)
            }
        }
        Debugger::BreakpointList => {
            let file = literal::file_name(cursor)?;
            cursor.eat(b',');
            Remark {
                detail: readable(cursor.word()).to_lowercase(),
                ..here(RemarkKind::BreakpointList, file)
            }
        }
        Debugger::CspectMap if cursor.at_end() => here(
            RemarkKind::CspectMap,
            format!("{}.map", operands.log.trail.sources.file(span).name),
        ),
        Debugger::CspectMap => here(RemarkKind::CspectMap, literal::file_name(cursor)?),
    };
    operands.log.recorder.records.remarks.push(remark);
    Ok(())
}
