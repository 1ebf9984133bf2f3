use super::*;
use crate::Dialect::{self, Native, Sjasmplus};
use crate::assemble::fixture::Fixture;
use crate::syntax::head::{Callable, Operation};
use crate::syntax::keyword::Directive;

/// The statements that the stage passes on to the next.
fn expanded(text: &str, dialect: Dialect) -> Vec<String> {
    let mut fixture = Fixture::new(text, dialect);
    let (body, mut expander, mut passed) = (fixture.body(), Expander::default(), Vec::new());
    fixture.with(|_, operands, _| {
        expander.enter_file(body, 0..0, operands).unwrap();
        while expander.reader.depth() > 0 {
            step(&mut expander, operands, &mut passed).unwrap();
        }
    });
    passed
}

fn step(expander: &mut Expander, operands: &mut Operands, passed: &mut Vec<String>) -> Parsed<()> {
    let grammar = operands.grammar;
    let Some((piece, span)) = expander.reader.next(
        &Heads::new(grammar, operands.symbols.callables()),
        operands.log,
    ) else {
        return expander.end_of_body(operands);
    };
    operands.log.trail.begin(span);
    let (written, mut text) = (
        operands.log.trail.sources.bytes(span).to_vec(),
        Text::default(),
    );
    expander.substitute(&written, piece.start.starts_line, &mut text, operands)?;
    let cursor = &mut Cursor::new(&text.bytes, grammar);
    let head =
        Heads::new(grammar, operands.symbols.callables()).read(cursor, piece.start.starts_line);
    match head.operation {
        Operation::Keyword(Keyword::Block(block)) => {
            expander.block(block, head.label.as_ref(), head.at, cursor, operands)?
        }
        Operation::Keyword(Keyword::Condition(condition)) => {
            expander.condition(condition, head.at, cursor, operands)?
        }
        Operation::Keyword(Keyword::Directive(Directive::Define)) => {
            expander.defines.define(false, cursor, operands.log)?
        }
        Operation::Call(Callable::Macro(index)) => {
            expander.call(index, head.at, cursor, operands)?
        }
        Operation::None => {}
        _ => passed.push(String::from_utf8_lossy(text.bytes.trim_ascii()).into()),
    }
    Ok(())
}

#[test]
fn arguments_are_text() {
    let source = "row macro n, rest\n db n*2, x##n, rest, \"n\"\n endm\n row 1+2, <3, 4!>>";
    assert_eq!(expanded(source, Native), ["db 1+2*2, x1+2, 3, 4>, \"n\""]);
}

#[test]
fn repeats_and_conditions_choose_the_lines() {
    let source = " rept 3, n\n if n == 0\n nop\n elseif n == 1\n exx\n else\n db n\n endif\n endr";
    assert_eq!(expanded(source, Native), ["nop", "exx", "db 2"]);
}

#[test]
fn a_define_changes_parts_of_names_but_not_that_of_a_macro() {
    let source = " define SIZE 8\nSIZE_UP macro\n db SIZE, row_SIZE\n endm\n SIZE_UP";
    assert_eq!(expanded(source, Sjasmplus), ["db 8, row_8"]);
    assert_eq!(expanded(source, Native), ["db 8, row_SIZE"]);
}
