//! sjasmplus's devices and output files. They become [`Action`]s, carried out after linking.

use std::ops::Range;
use std::path::Path;

use super::Assembler;
use crate::expression::Value;
use crate::limits;
use crate::object::{Action, Verb};
use crate::source::readable;
use crate::syntax::keyword::Output;
use crate::syntax::{Cursor, Parsed, literal, mistake};

const SLOT_SIZE: i32 = 0x4000;

/// The machine whose memory the source is filling.
#[derive(Default)]
pub(super) struct Device {
    /// Its 16K pages; none if there is no device.
    pages: i32,
    slot: usize,
    mapped: [i32; 4],
    /// Pages have been switched, so an address no longer tells its page.
    pub remapped: bool,
}

impl Device {
    pub fn is_chosen(&self) -> bool {
        self.pages > 0
    }

    pub fn current_page(&self) -> i32 {
        self.mapped[self.slot]
    }
}

impl Assembler<'_> {
    pub(super) fn output_directive(
        &mut self,
        output: Output,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let (verb, takes_file, counts) = match output {
            Output::Device => return self.choose_device(at, cursor),
            Output::Slot => return self.slot(at, cursor).map(|slot| self.device.slot = slot),
            Output::Page => return self.page(at, cursor),
            Output::Mmu => return self.mmu(at, cursor),
            Output::Open => return self.open_output(at, cursor),
            Output::SaveTape => return self.save_tape(at, cursor),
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
        counts: std::ops::RangeInclusive<usize>,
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

    fn act(&mut self, verb: Verb, at: Range<usize>, values: Vec<Value>) -> &mut Action {
        self.reader.work += limits::DEAR_STATEMENT;
        self.split_section(at.clone());
        // Named sections are the linker's to order, so an action among them sees them all.
        let after = if self.output.has_named_sections {
            u32::MAX
        } else {
            self.output.section as u32
        };
        let (span, actions) = (self.span(at), &mut self.unit.actions);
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

    fn choose_device(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let name = readable(cursor.name("the name of a device")?).to_uppercase();
        let (pages, mapped) = match name
            .strip_prefix("ZXSPECTRUM")
            .map_or(Ok(0), str::parse::<i32>)
        {
            _ if name == "NONE" => (0, [0; 4]),
            _ if name == "NOSLOT64K" => (4, [0, 1, 2, 3]),
            Ok(48) => (4, [0, 1, 2, 3]),
            Ok(size @ (128 | 256 | 512 | 1024 | 2048 | 4096 | 8192)) => (size / 16, [7, 5, 2, 0]),
            _ => {
                let unknown = mistake(
                    cursor.since(start),
                    format!("the device `{name}` is not supported"),
                );
                return Err(unknown.help("the devices are ZXSPECTRUM48, ZXSPECTRUM128 and its larger kin, NOSLOT64K and NONE").fatal());
            }
        };
        // -1 asks for memory with no system variables in it.
        let default_ramtop = Value::number(if name == "NOSLOT64K" { -1 } else { 0x5D5B });
        let ramtop = if cursor.eat(b',') {
            self.expression(cursor)?
        } else {
            default_ramtop
        };
        if pages != self.device.pages && pages != 0 {
            self.device = Device {
                pages,
                slot: 3,
                mapped,
                remapped: false,
            };
        }
        self.act(Verb::Device, at, vec![Value::number(pages), ramtop]);
        Ok(())
    }

    fn paged_number(
        &mut self,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<(i32, Range<usize>)> {
        if !self.device.is_chosen() {
            return Err(mistake(at, "this needs a `device` before it"));
        }
        let start = cursor.at;
        Ok((self.number(cursor)?, cursor.since(start)))
    }

    fn slot(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<usize> {
        match self.paged_number(at, cursor)? {
            (slot @ 0..4, _) => Ok(slot as usize),
            (address @ (0x4000 | 0x8000 | 0xC000), _) => Ok((address / SLOT_SIZE) as usize),
            (other, at) => Err(mistake(
                at,
                format!("there is no slot {other}: they go from 0 to 3"),
            )),
        }
    }

    pub(super) fn page(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let (page, at) = self.paged_number(at, cursor)?;
        self.map(self.device.slot, page, at)
    }

    fn map(&mut self, slot: usize, page: i32, at: Range<usize>) -> Parsed<()> {
        if !(0..self.device.pages).contains(&page) {
            return Err(mistake(
                at,
                format!(
                    "there is no page {page}: they go from 0 to {}",
                    self.device.pages - 1
                ),
            ));
        }
        self.device.remapped |= std::mem::replace(&mut self.device.mapped[slot], page) != page;
        self.act(
            Verb::Map,
            at,
            vec![Value::number(slot as i32), Value::number(page)],
        );
        Ok(())
    }

    /// `mmu first [last], page[, address]`
    fn mmu(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let first = self.slot(at.clone(), cursor)?;
        if cursor.eat_word("n") {
            return Err(mistake(
                at,
                "running on into the next page is not supported",
            ));
        }
        let only_one = cursor.eat_word("e") || cursor.eat_word("w") || cursor.peek() == b',';
        let last = if only_one {
            first
        } else {
            self.slot(at.clone(), cursor)?
        };
        cursor.expect(b',')?;
        let (page, written) = self.paged_number(at.clone(), cursor)?;
        (first..=last).try_for_each(|slot| {
            self.map(
                slot,
                page.saturating_add((slot - first) as i32),
                written.clone(),
            )
        })?;
        if cursor.eat(b',') {
            self.org(at, cursor)
        } else {
            Ok(())
        }
    }

    /// `$$label`
    pub(super) fn page_of_label(&mut self, address: Value, at: Range<usize>) -> Parsed<Value> {
        if self.device.remapped || !self.device.is_chosen() {
            return Err(mistake(
                at,
                "the page of a label is supported only on a device whose pages are never switched",
            ));
        }
        let slot = self.number_now(address, at)? / SLOT_SIZE;
        Ok(Value::number(self.device.mapped[slot as usize & 3]))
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
            title = if cursor.at_quote() {
                literal::delimited(cursor)?.to_vec()
            } else {
                literal::file_name(cursor)?.into()
            };
        }
        let values = self.values(counts, true, cursor)?;
        let action = self.act(verb, at, values);
        (action.file, action.title) = (file, title);
        Ok(())
    }
}
