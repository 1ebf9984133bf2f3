//! sjasmplus's output files. They become [`Action`]s, carried out after linking.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::Assembler;
use crate::expression::Value;
use crate::limits;
use crate::object::{Action, Verb};
use crate::source::Span;
use crate::syntax::keyword::Output;
use crate::syntax::{Cursor, Parsed, literal};

impl Assembler<'_> {
    pub(super) fn output_directive(
        &mut self,
        output: Output,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let (verb, takes_file, counts) = match output {
            Output::Device => return self.choose_device(at, cursor),
            Output::Slot => return self.choose_slot(at, cursor),
            Output::DefineDevice => return self.define_device(cursor),
            Output::Page => return self.page(at, cursor),
            Output::Mmu => return self.mmu(at, cursor),
            Output::Open => return self.open_output(at, cursor),
            Output::SaveTape => return self.save_tape(at, cursor),
            Output::EmptyDisk => return self.empty_disk(at, cursor),
            Output::SaveOnDisk => return self.save_on_disk(at, cursor),
            Output::SaveHobeta => return self.save_hobeta(at, cursor),
            Output::Export => return self.export(at, cursor),
            Output::ListLabels => return self.ask_for_labels(at, cursor),
            Output::SavePlus3 => (Verb::SavePlus3, true, 2..=5),
            Output::SaveHex => (Verb::SaveHex, true, 2..=3),
            Output::OpenHex => (Verb::OpenHex, true, 0..=0),
            Output::CloseHex => (Verb::CloseHex, false, 0..=1),
            Output::Close => (Verb::Close, false, 0..=0),
            Output::Size => (Verb::Size, false, 1..=1),
            Output::Seek if matches!(cursor.peek(), b'+' | b'-') => (Verb::SeekBy, false, 1..=1),
            Output::Seek => (Verb::Seek, false, 1..=1),
            Output::SaveBinary => (Verb::SaveBinary, true, 1..=2),
            Output::SaveDevice => (Verb::SaveDevice, true, 3..=3),
            Output::SaveSnapshot => (Verb::SaveSnapshot, true, 0..=1),
            Output::EmptyTape => (Verb::EmptyTape, true, 0..=0),
            Output::OpenTape => (Verb::OpenTape, true, 0..=1),
            Output::CloseTape => (Verb::CloseTape, false, 0..=0),
        };
        let file = if takes_file {
            literal::file_name(cursor)?
        } else {
            String::new()
        };
        let values = self.values(counts, takes_file, cursor)?;
        self.act(verb, at, values).file = file;
        Ok(())
    }

    fn values(
        &mut self,
        counts: RangeInclusive<usize>,
        comma_first: bool,
        cursor: &mut Cursor,
    ) -> Parsed<Vec<Value>> {
        let mut values = Vec::new();
        while values.len() < *counts.start() || values.len() < *counts.end() && !cursor.at_end() {
            if comma_first || !values.is_empty() {
                cursor.expect(b',')?;
            }
            values.push(self.expression(cursor)?);
        }
        Ok(values)
    }

    pub(super) fn act(&mut self, verb: Verb, at: Range<usize>, values: Vec<Value>) -> &mut Action {
        self.split_section(at.clone());
        self.add_action(verb, self.span(at), values)
    }

    pub(super) fn add_action(&mut self, verb: Verb, span: Span, values: Vec<Value>) -> &mut Action {
        self.reader.work += limits::DEAR_STATEMENT;
        // Named sections are the linker's to order, so an action among them sees them all.
        // But a change of pages holds from the first section that has no bytes yet.
        let count = self.unit.sections.len();
        let after = match verb {
            _ if !self.output.has_named_sections => self.output.section as u32,
            Verb::Device | Verb::Map | Verb::MapOnwards => {
                (count - usize::from(self.unit.sections[count - 1].bytes.is_empty())) as u32
            }
            _ => u32::MAX,
        };
        let actions = &mut self.unit.actions;
        actions.push(Action {
            after,
            verb,
            file: String::new(),
            title: Vec::new(),
            values,
            span,
        });
        actions.last_mut().expect("one has just been added")
    }

    fn open_output(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let file = match cursor.at_end() {
            true => Path::new(self.unit.file_name())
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
        self.act(verb, at, Vec::new()).file = file;
        Ok(())
    }

    fn save_tape(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let file = literal::file_name(cursor)?;
        let mut after = *cursor;
        after.eat(b',');
        let (verb, counts) = match &after.word().to_ascii_lowercase()[..] {
            _ if after.peek() != b',' => (Verb::TapeProgram, 0..=1),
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
        let mut title = Vec::new();
        if verb != Verb::TapeProgram {
            *cursor = after;
        }
        if !matches!(verb, Verb::TapeProgram | Verb::TapeHeadless) {
            cursor.expect(b',')?;
            title = literal::title(cursor)?;
        }
        let values = self.values(counts, true, cursor)?;
        let action = self.act(verb, at, values);
        (action.file, action.title) = (file, title);
        Ok(())
    }

    /// `emptytrd FILE[, label]`
    fn empty_disk(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let file = literal::file_name(cursor)?;
        let label = cursor
            .eat(b',')
            .then(|| literal::title(cursor))
            .transpose()?;
        let action = self.act(Verb::EmptyDisk, at, Vec::new());
        (action.file, action.title) = (file, label.unwrap_or_default());
        Ok(())
    }

    /// `savetrd FILE, NAME, start, length[, line[, length]]`, with `|` or `&` before NAME to
    /// replace that file or add to it.
    fn save_on_disk(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let file = literal::file_name(cursor)?;
        cursor.expect(b',')?;
        let (verb, counts) = if cursor.eat(b'|') {
            (Verb::ReplaceOnDisk, 2..=4)
        } else if cursor.eat(b'&') {
            (Verb::ExtendOnDisk, 2..=2)
        } else {
            (Verb::AddToDisk, 2..=4)
        };
        self.save_named(verb, file, counts, at, cursor)
    }

    fn save_hobeta(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let file = literal::file_name(cursor)?;
        cursor.expect(b',')?;
        self.save_named(Verb::SaveHobeta, file, 1..=2, at, cursor)
    }

    fn save_named(
        &mut self,
        verb: Verb,
        file: String,
        counts: RangeInclusive<usize>,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let title = literal::title(cursor)?;
        let values = self.values(counts, true, cursor)?;
        let action = self.act(verb, at, values);
        (action.file, action.title) = (file, title);
        Ok(())
    }
}
