//! `relocate_start`, `relocate_end` and `relocate_table`.

use std::ops::Range;

use crate::assemble::emit::{Fragment, RelocationMode, Step};
use crate::assemble::symbols::Operands;
use crate::expression::{Node, Operator, Value};
use crate::object::{DefinitionKind, Field, SymbolKind};
use crate::syntax::keyword::Relocate;
use crate::syntax::{Cursor, Parsed, mistake};

pub(in crate::assemble) fn directive(
    directive: Relocate,
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let (output, relocation) = (operands.output, &operands.output.relocation);
    let count = relocation.table.len() as i32;
    for (name, number) in [("@relocate_count", count), ("@relocate_size", 2 * count)] {
        let symbol = operands.lookup(name.as_bytes());
        operands.symbols.define(
            symbol,
            SymbolKind::Variable,
            Value::number(number),
            at.clone(),
            output,
            operands.log,
        )?;
        let span = operands.log.span(at.clone());
        operands.record_member(symbol, DefinitionKind::Variable, None, span);
    }
    match (directive, relocation.open) {
        (Relocate::Start, Some(open)) => {
            return Err(mistake(at, "a `relocate_start` is already open").after(open.span));
        }
        (Relocate::Start, None) => {
            let mode = if cursor.eat_word("high") {
                RelocationMode::HighBytes
            } else {
                RelocationMode::Words
            };
            let distance = match relocation.mode {
                Some((earlier, _)) if earlier != mode => {
                    return Err(mistake(
                        at,
                        "either every `relocate_start` has `high`, or none has",
                    ));
                }
                Some((_, distance)) => distance,
                None => operands.symbols.graph.add(Node::Alias(Value::ZERO)),
            };
            operands.number_now(output.here(), at.clone())?;
            out.step(Step::Relocate(Some((mode, distance))), at);
        }
        (Relocate::End, None) => return Err(mistake(at, "there is no `relocate_start` to end")),
        (Relocate::End, Some(open)) if output.sections.is_displaced() && !open.in_disp => {
            return Err(mistake(at, "a `disp` is still open").help("end it with `ent` first"));
        }
        (Relocate::End, Some(_)) => out.step(Step::Relocate(None), at),
        (Relocate::Table, _) => {
            let base = if cursor.at_end() {
                Value::ZERO
            } else {
                operands.expression(cursor)?
            };
            let graph = &mut operands.symbols.graph;
            let base = graph.pin(base);
            for &address in &relocation.table {
                let entry = graph.apply(Operator::Subtract, Value::number(address.into()), base);
                out.push(Field::Word, entry, at.clone(), operands.log);
            }
            out.loaded = Some(at);
        }
    }
    Ok(())
}
