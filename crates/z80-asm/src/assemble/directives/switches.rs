//! `opt` and `encoding`, which change how later lines are read.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::combinator::{all_consuming, rest, value};
use nom::sequence::preceded;

use super::debuggers::remark;
use crate::assemble::symbols::Operands;
use crate::expression::Value;
use crate::isa::InstructionSet;
use crate::object::{Remark, RemarkKind};
use crate::syntax::{Cursor, Lexed, Parsed, Switches, is_blank, literal, mistake};

#[derive(Clone, Copy)]
enum Choice<'t> {
    Push,
    Pop,
    Reset,
    ReversePop,
    DirectivesInColumn0,
    Instructions(InstructionSet),
    Syntax(&'t [u8]),
    ListsNothing(bool),
    ListsOnlyCode(bool),
    /// It concerns only sjasmplus's warnings.
    Ignored,
}

fn choice(word: &[u8]) -> Lexed<'_, Choice<'_>> {
    let exactly = |name: &'static str, choice| value(choice, all_consuming(tag_no_case(name)));
    alt((
        exactly("push", Choice::Push),
        exactly("pop", Choice::Pop),
        exactly("reset", Choice::Reset),
        exactly("--reversepop", Choice::ReversePop),
        exactly("--dirbol", Choice::DirectivesInColumn0),
        exactly("--zxnext", Choice::Instructions(InstructionSet::Z80N)),
        exactly(
            "--zxnext=cspect",
            Choice::Instructions(InstructionSet::CSpect),
        ),
        exactly("listoff", Choice::ListsNothing(true)),
        exactly("liston", Choice::ListsNothing(false)),
        exactly("listmc", Choice::ListsOnlyCode(true)),
        exactly("listall", Choice::ListsOnlyCode(false)),
        exactly("listact", Choice::ListsOnlyCode(false)),
        preceded(tag_no_case("--syntax="), rest).map(Choice::Syntax),
        value(
            Choice::Ignored,
            alt((tag_no_case("-w"), tag_no_case("--cleanonerror"))),
        ),
    ))
    .parse(word)
}

/// `saved` holds those of each `opt push`.
pub(in crate::assemble) fn opt(
    at: Range<usize>,
    cursor: &mut Cursor,
    saved: &mut Vec<Switches>,
    operands: &mut Operands,
) -> Parsed<()> {
    let listed_before = listed(cursor.grammar.switches());
    while let (start, Some(word)) = (cursor.at, cursor.parse(take_till1(is_blank))) {
        let wrong = |message: &str| mistake(cursor.since(start), message);
        let mut switches = cursor.grammar.switches();
        match choice(word)
            .map_err(|_| wrong("this is not an option of `opt`"))?
            .1
        {
            Choice::Push => saved.push(switches),
            Choice::Pop => {
                switches = saved
                    .pop()
                    .ok_or_else(|| wrong("there has been no `opt push`"))?
            }
            Choice::Reset => switches = Switches::default(),
            Choice::ReversePop => switches.reverse_pop = true,
            Choice::DirectivesInColumn0 => switches.directives_in_column_0 = true,
            Choice::Instructions(set) => switches.instructions = set,
            Choice::Syntax(letters) => switches.set_syntax(letters),
            Choice::ListsNothing(is_so) => switches.lists_nothing = is_so,
            Choice::ListsOnlyCode(is_so) => switches.lists_only_code = is_so,
            Choice::Ignored => {}
        }
        cursor.grammar.switch(switches);
    }
    let (text, log) = (listed(cursor.grammar.switches()), &mut *operands.log);
    if text != listed_before && log.recorder.is_on() {
        let remark = remark(
            RemarkKind::Listing,
            Value::ZERO,
            log.span(at),
            operands.output,
        );
        log.recorder.records.remarks.push(Remark {
            text: text.into(),
            ..remark
        });
    }
    Ok(())
}

/// The text of a [`RemarkKind::Listing`].
fn listed(switches: Switches) -> &'static str {
    match (switches.lists_nothing, switches.lists_only_code) {
        (true, _) => "nothing",
        (_, true) => "code",
        _ => "all",
    }
}

pub(in crate::assemble) fn encoding(cursor: &mut Cursor) -> Parsed<()> {
    let start = cursor.at;
    let convert_to_dos = match literal::file_name(cursor)?.to_lowercase().as_str() {
        "dos" => true,
        "win" => false,
        _ => {
            return Err(mistake(
                cursor.since(start),
                "the encodings are \"DOS\" and \"WIN\"",
            ));
        }
    };
    cursor.grammar.switch(Switches {
        convert_to_dos,
        ..cursor.grammar.switches()
    });
    Ok(())
}
