//! sjasmplus's output files. They become [`Action`]s, carried out after linking.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::exports::Exports;
use super::paging;
use crate::assemble::emit::{Fragment, Step, action};
use crate::assemble::symbols::Operands;
use crate::object::{Action, Verb};
use crate::syntax::keyword::Output;
use crate::syntax::{Cursor, Parsed, literal};

/// A directive as far as its values.
struct Form {
    verb: Verb,
    file: Option<String>,
    title: Vec<u8>,
    /// How many values it takes.
    counts: RangeInclusive<usize>,
}

impl Form {
    fn bare(verb: Verb, counts: RangeInclusive<usize>) -> Self {
        Self {
            verb,
            file: None,
            title: Vec::new(),
            counts,
        }
    }

    fn with_file(verb: Verb, counts: RangeInclusive<usize>, cursor: &mut Cursor) -> Parsed<Self> {
        Ok(Self {
            file: Some(literal::file_name(cursor)?),
            ..Self::bare(verb, counts)
        })
    }

    fn titled(self, cursor: &mut Cursor) -> Parsed<Self> {
        cursor.expect(b',')?;
        Ok(Self {
            title: literal::title(cursor)?,
            ..self
        })
    }
}

pub(in crate::assemble) fn directive(
    output: Output,
    at: Range<usize>,
    cursor: &mut Cursor,
    exports: &mut Exports,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let Form {
        verb,
        file,
        title,
        counts,
    } = match output {
        Output::Device => return paging::choose_device(at, cursor, operands, out),
        Output::DefineDevice => return paging::define_device(cursor, operands, out),
        Output::Slot => return paging::choose_slot(at, cursor, operands, out),
        Output::Page => return paging::page(at, cursor, operands, out),
        Output::Mmu => return paging::mmu(at, cursor, operands, out),
        Output::Export => return exports.export(at, cursor, operands, out),
        Output::ListLabels => return exports.ask_for_labels(at, cursor, operands),
        Output::Open => open(cursor, &operands.log.trail.sources.files[0].name)?,
        Output::SaveTape => save_tape(cursor)?,
        Output::SaveOnDisk => save_on_disk(cursor)?,
        Output::SaveHobeta => Form::with_file(Verb::SaveHobeta, 1..=2, cursor)?.titled(cursor)?,
        Output::EmptyDisk => {
            let form = Form::with_file(Verb::EmptyDisk, 0..=0, cursor)?;
            Form {
                title: cursor.after_comma(literal::title)?.unwrap_or_default(),
                ..form
            }
        }
        Output::SavePlus3 => Form::with_file(Verb::SavePlus3, 2..=5, cursor)?,
        Output::SaveHex => Form::with_file(Verb::SaveHex, 2..=3, cursor)?,
        Output::OpenHex => Form::with_file(Verb::OpenHex, 0..=0, cursor)?,
        Output::SaveBinary => Form::with_file(Verb::SaveBinary, 1..=2, cursor)?,
        Output::SaveDevice => Form::with_file(Verb::SaveDevice, 3..=3, cursor)?,
        Output::SaveSnapshot => Form::with_file(Verb::SaveSnapshot, 0..=1, cursor)?,
        Output::EmptyTape => Form::with_file(Verb::EmptyTape, 0..=0, cursor)?,
        Output::OpenTape => Form::with_file(Verb::OpenTape, 0..=1, cursor)?,
        Output::CloseHex => Form::bare(Verb::CloseHex, 0..=1),
        Output::Close => Form::bare(Verb::Close, 0..=0),
        Output::Size => Form::bare(Verb::Size, 1..=1),
        Output::Seek if matches!(cursor.peek(), b'+' | b'-') => Form::bare(Verb::SeekBy, 1..=1),
        Output::Seek => Form::bare(Verb::Seek, 1..=1),
        Output::CloseTape => Form::bare(Verb::CloseTape, 0..=0),
    };
    let mut values = Vec::new();
    while values.len() < *counts.start() || values.len() < *counts.end() && !cursor.at_end() {
        if file.is_some() || !values.is_empty() {
            cursor.expect(b',')?;
        }
        values.push(operands.expression(cursor)?);
    }
    out.step(
        Step::Act(Action {
            file: file.unwrap_or_default(),
            title,
            ..action(verb, values)
        }),
        at,
    );
    Ok(())
}

/// `output [FILE[, t | r | a]]`
fn open(cursor: &mut Cursor, source: &str) -> Parsed<Form> {
    let file = match cursor.at_end() {
        true => Path::new(source)
            .with_extension("out")
            .to_string_lossy()
            .into(),
        false => literal::file_name(cursor)?,
    };
    let verb = match cursor.eat(b',') {
        false => Verb::Truncate,
        true if cursor.eat_word("t") => Verb::Truncate,
        true if cursor.eat_word("r") => Verb::Rewind,
        true if cursor.eat_word("a") => Verb::Append,
        true => return Err(cursor.expected("`t`, `r` or `a`")),
    };
    Ok(Form {
        file: Some(file),
        ..Form::bare(verb, 0..=0)
    })
}

fn save_tape(cursor: &mut Cursor) -> Parsed<Form> {
    let program = Form::with_file(Verb::TapeProgram, 0..=1, cursor)?;
    let mut after = *cursor;
    after.eat(b',');
    let (verb, counts) = match &after.word().to_ascii_lowercase()[..] {
        _ if after.peek() != b',' => return Ok(program),
        b"basic" => (Verb::TapeBasic, 2..=4),
        b"code" => (Verb::TapeCode, 2..=4),
        b"numbers" => (Verb::TapeNumbers, 2..=3),
        b"chars" => (Verb::TapeCharacters, 2..=3),
        b"headless" => (Verb::TapeHeadless, 2..=3),
        _ => {
            cursor.eat(b',');
            return Err(cursor.expected("BASIC, CODE, NUMBERS, CHARS or HEADLESS"));
        }
    };
    *cursor = after;
    let block = Form {
        verb,
        counts,
        ..program
    };
    if verb == Verb::TapeHeadless {
        Ok(block)
    } else {
        block.titled(cursor)
    }
}

/// `savetrd FILE, NAME, start, length[, line[, length]]`, with `|` or `&` before NAME to replace
/// that file or add to it.
fn save_on_disk(cursor: &mut Cursor) -> Parsed<Form> {
    let mut form = Form::with_file(Verb::AddToDisk, 2..=4, cursor)?;
    cursor.expect(b',')?;
    if cursor.eat(b'|') {
        form.verb = Verb::ReplaceOnDisk;
    } else if cursor.eat(b'&') {
        (form.verb, form.counts) = (Verb::ExtendOnDisk, 2..=2);
    }
    Ok(Form {
        title: literal::title(cursor)?,
        ..form
    })
}
