//! `savenex`. Each of its commands becomes an action, carried out after linking.

use std::ops::Range;

use crate::assemble::emit::{Fragment, Step, action};
use crate::assemble::read::Library;
use crate::assemble::symbols::Operands;
use crate::diagnostic::Severity;
use crate::expression::{Operator, Value};
use crate::object::{NexCommand, NexForm, NexOperand, Part, Report, Verb};
use crate::paging::NEXT;
use crate::syntax::{Cursor, Parsed, literal, mistake};

pub(in crate::assemble) fn directive(
    at: Range<usize>,
    cursor: &mut Cursor,
    library: &mut Library,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    if operands
        .output
        .devices
        .ask()
        .is_none_or(|device| &*device.name != NEXT)
    {
        return Err(mistake(at, "this needs `device zxspectrumnext`"));
    }
    let form = form(cursor)?;
    let act = |values: Vec<Value>| {
        let command = Value::number(form.command as i32);
        action(Verb::Nex, [vec![command], values].concat())
    };
    let mut step = act(Vec::new());
    match form.command {
        NexCommand::Open => step.file = literal::file_name(cursor)?,
        NexCommand::BitmapPalette | NexCommand::BitmapScreen => {
            step.title = library.binary(cursor, operands.log)?.to_vec();
        }
        NexCommand::Close if !cursor.at_end() => loop {
            step.title.extend(&*library.binary(cursor, operands.log)?);
            if !cursor.eat(b',') {
                break;
            }
        },
        NexCommand::Bank => loop {
            let bank = operand(&form.operands[0], cursor, operands)?;
            out.step(Step::Act(act(vec![bank])), at.clone());
            if !cursor.eat(b',') {
                return Ok(());
            }
        },
        _ => {}
    }
    let (follows_file, mut given) = (
        matches!(form.command, NexCommand::Open | NexCommand::BitmapScreen),
        0,
    );
    while given < form.operands.len() && !(cursor.at_end() && form.counts.contains(&given)) {
        if follows_file || given > 0 {
            cursor.expect(b',')?;
        }
        step.values
            .push(operand(&form.operands[given], cursor, operands)?);
        given += 1;
    }
    out.step(Step::Act(step), at);
    Ok(())
}

/// Takes the one or two words that name a command.
fn form(cursor: &mut Cursor) -> Parsed<&'static NexForm> {
    for form in &NexForm::ALL {
        let mut after = *cursor;
        if form.words.split(' ').all(|word| after.eat_word(word)) {
            *cursor = after;
            return Ok(form);
        }
    }
    let all: Vec<&str> = NexForm::ALL.iter().map(|form| form.words).collect();
    Err(cursor
        .expected("a command of `savenex`")
        .help(format!("they are: {}", all.join(", "))))
}

/// A value that makes no sense is cut to fit, with a warning.
fn operand(
    (name, range): &NexOperand,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<Value> {
    let start = cursor.at;
    let value = operands.expression(cursor)?;
    let graph = &mut operands.symbols.graph;
    let above = graph.apply(
        Operator::GreaterOrEqual,
        value,
        Value::number(*range.start()),
    );
    let below = graph.apply(Operator::LessOrEqual, value, Value::number(*range.end()));
    let fits = graph.apply(Operator::And, above, below);
    if fits.as_number().is_none_or(|fits| fits == 0) {
        let message = format!(
            "`{name}` should be from {} to {}",
            range.start().max(&0),
            range.end()
        );
        operands.log.report(Report {
            unless: fits,
            severity: Severity::Warning,
            parts: vec![Part::Text(message)],
            help: None,
            span: operands.log.span(cursor.since(start)),
        });
    }
    Ok(value)
}
