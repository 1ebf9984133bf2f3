//! `opt` and `encoding`, which change how later lines are read.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::combinator::{all_consuming, rest, value};
use nom::sequence::preceded;

use crate::isa::InstructionSet;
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
    /// It concerns only sjasmplus's listing or warnings.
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
        preceded(tag_no_case("--syntax="), rest).map(Choice::Syntax),
        value(
            Choice::Ignored,
            alt((
                tag_no_case("list"),
                tag_no_case("-w"),
                tag_no_case("--cleanonerror"),
            )),
        ),
    ))
    .parse(word)
}

/// `saved` holds those of each `opt push`.
pub(in crate::assemble) fn opt(cursor: &mut Cursor, saved: &mut Vec<Switches>) -> Parsed<()> {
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
            Choice::Ignored => {}
        }
        cursor.grammar.switch(switches);
    }
    Ok(())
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
