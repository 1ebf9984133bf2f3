//! Where bytes go: sections, `org`, `disp` and `align`.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zxkit_zx_model::memory::{BANKS, PAGED_START};

use super::Assembler;
use crate::diagnostic::suggest;
use crate::dialect::Dialect;
use crate::expression::{Base, Operator, Value};
use crate::limits;
use crate::object::{Attributes, Banking, Field, Opening, Patch, Section, Statement, SymbolKind};
use crate::source::readable;
use crate::syntax::{Cursor, Parsed, mistake};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub section: u32,
    pub offset: u32,
}

pub(super) struct Output {
    pub section: usize,
    named: FxHashMap<String, usize>,
    pub has_named_sections: bool,
    /// Within `disp`, the address at which the section's first byte would run.
    displaced: Option<Value>,
    /// The page that `disp` has named.
    pub displaced_page: Option<u32>,
    /// The value of `$`.
    pub statement_start: Value,
    total_bytes: usize,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            section: 0,
            named: FxHashMap::default(),
            has_named_sections: false,
            displaced: None,
            displaced_page: None,
            statement_start: Value::ZERO,
            total_bytes: 0,
        }
    }
}

const ATTRIBUTES: [&str; 9] = [
    "bank",
    "banked",
    "at",
    "align",
    "page",
    "uncontended",
    "uninit",
    "keep",
    "compressed",
];

impl Assembler<'_> {
    pub(super) fn begin_output(&mut self) {
        let at = self.hindsight.starts_at_zero.then_some(0);
        let attributes = Attributes {
            at,
            keep: true,
            ..Attributes::default()
        };
        self.unit.sections.push(Section {
            name: "(start)".into(),
            attributes,
            ..Section::default()
        });
    }

    pub(super) fn current(&mut self) -> &mut Section {
        &mut self.unit.sections[self.output.section]
    }

    pub(super) fn place(&self) -> Place {
        Place {
            section: self.output.section as u32,
            offset: self.unit.sections[self.output.section].size(),
        }
    }

    /// The address at which the next byte is stored.
    pub(super) fn stored_here(&self) -> Value {
        let Place { section, offset } = self.place();
        let attributes = &self.unit.sections[self.output.section].attributes;
        match attributes.at {
            // A label in a bank keeps its section, which is how the linker knows the bank.
            Some(at) if attributes.bank == Banking::Plain => Value::number((at + offset) as i32),
            _ => Value {
                base: Base::Section(section),
                offset: offset as i32,
            },
        }
    }

    /// The address at which the next byte runs.
    pub(super) fn here(&self) -> Value {
        match self.output.displaced {
            Some(start) => start.plus(self.place().offset as i32),
            None => self.stored_here(),
        }
    }

    /// Appends a value.
    pub(super) fn emit(&mut self, field: Field, value: Value, at: Range<usize>) {
        let bytes = &mut self.current().bytes;
        let offset = bytes.len();
        bytes.resize(offset + field.width(), 0);
        self.fill(offset, field, value, at);
    }

    /// Puts a value into bytes already there, or leaves it for the linker to.
    pub(super) fn fill(&mut self, offset: usize, field: Field, value: Value, at: Range<usize>) {
        let Some(number) = value.as_number() else {
            let span = self.span(at);
            return self.current().patches.push(Patch {
                offset: offset as u32,
                field,
                value,
                span,
            });
        };
        let arithmetic = self.rules.arithmetic;
        if let Err(misfit) = field.store(number, arithmetic, &mut self.current().bytes[offset..]) {
            self.tell(
                misfit.severity,
                &mistake(at, misfit.message).perhaps(misfit.help),
            );
        }
    }

    /// Appends `count` bytes that are all `value`.
    pub(super) fn pad(&mut self, count: usize, value: Value, at: Range<usize>) -> Parsed<()> {
        if count == 0 {
            return Ok(());
        }
        if value.as_number().is_none() {
            self.spend(count)?;
            (0..count).for_each(|_| self.emit(Field::Byte, value, at.clone()));
            return Ok(());
        }
        self.emit(Field::Byte, value, at);
        let bytes = &mut self.current().bytes;
        bytes.resize(bytes.len() - 1 + count, value.offset as u8);
        Ok(())
    }

    #[inline]
    pub(super) fn check_initialised(&mut self, at: Range<usize>) -> Parsed<()> {
        if self.current().attributes.uninit {
            self.refuse_bytes(at)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn refuse_bytes(&mut self, at: Range<usize>) -> Parsed<()> {
        let section = self.current();
        let message = format!(
            "the section `{}` is `uninit`, so these bytes would never be loaded",
            section.name
        );
        Err(mistake(at, message).help("reserve room with `ds`, or move this to another section"))
    }

    /// Notes which statement gave the bytes since `start`.
    pub(super) fn record(
        &mut self,
        start: Place,
        is_instruction: bool,
        at: Range<usize>,
    ) -> Parsed<()> {
        let end = self.place();
        if end.section != start.section || end.offset == start.offset {
            return Ok(());
        }
        let span = self.span(at.clone());
        if self.output.section == 0 && start.offset == 0 {
            self.current().span = span;
        }
        self.unit.statements.push(Statement {
            section: end.section,
            bytes: start.offset..end.offset,
            is_instruction,
            span,
        });
        self.output.total_bytes += (end.offset - start.offset) as usize;
        if self.output.total_bytes > limits::OBJECT_BYTES {
            let message = format!(
                "this source gives more than the limit of {} MiB",
                limits::OBJECT_BYTES >> 20
            );
            return Err(mistake(at, message).fatal());
        }
        if self.devices.guarded {
            self.check_guards(end.offset - start.offset, at)?;
        }
        Ok(())
    }

    fn address(&mut self, cursor: &mut Cursor) -> Parsed<u32> {
        let start = cursor.at;
        let address = self.number(cursor)?;
        if self.rules.forgiving || (0..limits::MEMORY as i32).contains(&address) {
            return Ok(address as u32 % limits::MEMORY);
        }
        Err(mistake(
            cursor.since(start),
            format!("{address} is not an address: they go from 0 to 0xFFFF"),
        ))
    }

    fn open_section(&mut self, section: Section) {
        self.reader.work += limits::DEAR_STATEMENT;
        self.end_extents(0);
        self.output.section = self.unit.sections.len();
        self.unit.sections.push(section);
    }

    pub(super) fn org(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let address = self.address(cursor)?;
        if self.current().attributes.bank == Banking::Chosen
            && self.output.displaced.is_none()
            && address >= PAGED_START.into()
        {
            return Err(mistake(
                at,
                "an `org` cannot carry on in a bank that the linker chooses",
            )
            .help("begin another section, or give this one a number with `bank N`"));
        }
        if self.rules.page_operands && cursor.eat(b',') {
            self.page(at.clone(), cursor)?;
        }
        self.move_to(address, at.start..cursor.taken);
        if self.rules.classic {
            self.forgive_rest(cursor);
        }
        Ok(())
    }

    pub(super) fn move_to(&mut self, address: u32, at: Range<usize>) {
        if self.output.displaced.is_some() {
            return self.displace(Value::number(address as i32));
        }
        let (here, follows_bytes) = (self.stored_here(), !self.unit.statements.is_empty());
        if self.output.section == 0 && follows_bytes {
            self.start_at_zero();
        }
        let has_pages = (self.devices.current.as_ref()).is_some_and(|it| it.paging.pages >= 8);
        if follows_bytes && !has_pages && here != Value::number(address as i32) {
            self.differs(
                Dialect::Sjasmplus,
                at.clone(),
                "would leave no gap here, but write what follows straight on",
            );
        }
        self.open_org(address, at);
    }

    /// What sjasmplus makes of a negative `ds`.
    pub(super) fn move_back(&mut self, count: u32, at: Range<usize>) -> Parsed<()> {
        let back =
            |value: Value| Value::number((value.offset as u32).wrapping_sub(count) as u16 as i32);
        let (stored, running) = (back(self.stored_here()), back(self.here()));
        self.number_now(self.stored_here(), at.clone())?;
        self.warn(mistake(
            at.clone(),
            format!("this size is negative, and moves back by {count} bytes"),
        ));
        self.open_org(stored.offset as u32, at);
        self.output.displaced = self.output.displaced.and(Some(running));
        Ok(())
    }

    fn open_org(&mut self, address: u32, at: Range<usize>) {
        let attributes = Attributes {
            at: Some(address),
            bank: match address >= PAGED_START.into() {
                true => self.current().attributes.bank,
                false => Banking::Plain,
            },
            ..Attributes::default()
        };
        let (name, span) = (format!("(org 0x{address:04X})"), self.span(at));
        self.open_section(Section {
            name,
            opening: Opening::Org,
            attributes,
            span,
            ..Section::default()
        });
    }

    /// Stores what follows at an address, while displaced code runs on where it was.
    pub(super) fn carry_on_at(&mut self, address: u32, at: Range<usize>) {
        let running = self.here();
        self.open_org(address, at);
        self.output.displaced = self.output.displaced.and(Some(running));
    }

    /// Ends the section and carries on in a new one, so that what is written so far stands apart.
    pub(super) fn split_section(&mut self, at: Range<usize>) {
        if self.current().bytes.is_empty() && self.output.section + 1 == self.unit.sections.len() {
            return;
        }
        match self.stored_here().as_number() {
            _ if self.current().opening == Opening::Named => {}
            Some(address) => self.carry_on_at(address as u32, at),
            None => self.start_at_zero(),
        }
    }

    pub(super) fn section(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        if self.output.displaced.take().is_some() {
            self.complain(
                *mistake(at, "a `disp` is still open")
                    .help("end it with `ent` before the next section"),
            );
        }
        (self.output.has_named_sections, self.plainly_native) = (true, true);
        let start = cursor.at;
        let name = match cursor.at_quote() {
            true => readable(&self.string(cursor)?),
            false => readable(cursor.name("the section's name")?),
        };
        let name_at = cursor.since(start);
        let mut attributes = Attributes::default();
        let parsed = self.attributes(&mut attributes, cursor);
        let Some(&index) = self.output.named.get(&name) else {
            self.output
                .named
                .insert(name.clone(), self.unit.sections.len());
            let span = self.span(name_at.clone());
            self.open_section(Section {
                name,
                opening: Opening::Named,
                attributes,
                span,
                ..Section::default()
            });
            return if attributes.compressed {
                self.add_packed_section(name_at)
            } else {
                parsed
            };
        };
        self.end_extents(0);
        self.output.section = index;
        let first = self.current();
        let aligned = Attributes {
            align_bits: attributes.align_bits.max(first.attributes.align_bits),
            ..attributes
        };
        if attributes != Attributes::default() && aligned != first.attributes {
            let message = format!("the section `{name}` was opened with other attributes");
            return Err(mistake(name_at, message)
                .after(first.span)
                .help("give the same ones again, or none"));
        }
        parsed
    }

    /// Adds the section in which the current one travels, and labels for the two.
    fn add_packed_section(&mut self, at: Range<usize>) -> Parsed<()> {
        let (name, span) = (self.current().name.clone(), self.span(at.clone()));
        if !name.bytes().all(|byte| self.alphabet.has(byte)) {
            return Err(mistake(
                at,
                "labels are made from the name of a compressed section, so it has to be a plain word",
            ));
        }
        let packed = Value {
            base: Base::Section(self.unit.sections.len() as u32),
            offset: 0,
        };
        let holder = Section {
            name: format!("{name}.packed"),
            opening: Opening::Named,
            span,
            holds_packed: true,
            ..Section::default()
        };
        self.unit.sections.push(holder);
        for (ending, value) in [("packed", packed), ("unpacked", self.here())] {
            let symbol = self.symbol(format!("@{name}.{ending}").as_bytes());
            self.define(symbol, SymbolKind::Label, value, at.clone())?;
        }
        Ok(())
    }

    fn attributes(&mut self, attributes: &mut Attributes, cursor: &mut Cursor) -> Parsed<()> {
        let first = cursor.at;
        while cursor.eat(b',') {
            let start = cursor.at;
            let word = readable(cursor.name("an attribute")?).to_lowercase();
            match word.as_str() {
                "at" => attributes.at = Some(self.address(cursor)?),
                "align" => attributes.align_bits = self.alignment(cursor)?.trailing_zeros() as u8,
                "bank" | "banked" if attributes.bank != Banking::Plain => {
                    return Err(mistake(
                        cursor.since(start),
                        "the section has a bank already",
                    ));
                }
                "bank" => attributes.bank = Banking::Fixed(self.bank_number(cursor)?),
                "banked" => attributes.bank = Banking::Chosen,
                "page" => attributes.page = true,
                "uncontended" => attributes.uncontended = true,
                "uninit" => attributes.uninit = true,
                "keep" => attributes.keep = true,
                "compressed" => attributes.compressed = true,
                _ => {
                    let unknown = mistake(
                        cursor.since(start),
                        format!("`{word}` is not an attribute of a section"),
                    );
                    let all = format!("the attributes are {}", ATTRIBUTES.join(", "));
                    return Err(unknown
                        .help(all)
                        .perhaps(suggest(&word, ATTRIBUTES.into_iter())));
                }
            }
        }
        if attributes.uninit && attributes.compressed {
            return Err(mistake(
                cursor.since(first),
                "an `uninit` section is not stored, so it cannot be `compressed`",
            ));
        }
        Ok(())
    }

    fn bank_number(&mut self, cursor: &mut Cursor) -> Parsed<u8> {
        let start = cursor.at;
        let bank = self.number(cursor)?;
        if (0..BANKS as i32).contains(&bank) {
            return Ok(bank as u8);
        }
        let message = format!("there is no bank {bank}: they go from 0 to 7");
        Err(mistake(cursor.since(start), message))
    }

    pub(super) fn alignment(&mut self, cursor: &mut Cursor) -> Parsed<u32> {
        let start = cursor.at;
        let alignment = self.number(cursor)? as u32;
        if alignment.is_power_of_two() && alignment < limits::MEMORY {
            return Ok(alignment);
        }
        Err(mistake(
            cursor.since(start),
            format!(
                "an alignment is a power of two up to 32768, not {}",
                alignment as i32
            ),
        ))
    }

    pub(super) fn align(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        let alignment = if cursor.at_end() {
            4
        } else {
            self.alignment(cursor)?
        };
        let filler = if cursor.eat(b',') {
            Some(self.expression(cursor)?)
        } else {
            None
        };
        let here = self.here();
        let floats = self.current().attributes.at.is_none();
        let offset = if floats && here.base == Base::Section(self.output.section as u32) {
            let bits = &mut self.current().attributes.align_bits;
            *bits = (*bits).max(alignment.trailing_zeros() as u8);
            here.offset
        } else {
            let low_bits = self.apply(Operator::And, here, Value::number(alignment as i32 - 1));
            self.number_now(low_bits, at.clone())?
        };
        let count = (offset as u32).wrapping_neg() % alignment;
        if filler.is_none() && self.devices.current.is_some() {
            return self.skip(count as usize, at);
        }
        self.pad(count as usize, filler.unwrap_or(Value::ZERO), at)
    }

    /// Moves on without touching the device's memory. A file of output gets zeros.
    pub(super) fn skip(&mut self, count: usize, at: Range<usize>) -> Parsed<()> {
        let start = self.place().offset;
        self.current().gaps.push(start..start + count as u32);
        self.pad(count, Value::ZERO, at)
    }

    pub(super) fn disp(&mut self, at: Range<usize>, cursor: &mut Cursor) -> Parsed<()> {
        if self.output.displaced.is_some() {
            let nested = mistake(at, "a `disp` is already open").help("end it with `ent` first");
            if !self.rules.forgiving {
                return Err(nested);
            }
            cursor.take_rest();
            self.warn(nested);
            return Ok(());
        }
        // sjasmplus settles this in passes, so it may depend on the very labels that it moves.
        let address = match self.rules.forgiving {
            true => Value::number(self.address(cursor)? as i32),
            false => self.expression(cursor)?,
        };
        if self.rules.page_operands && cursor.eat(b',') {
            let Some(device) = self.devices.ask().cloned() else {
                return Err(mistake(at, "a page needs a `device`"));
            };
            self.output.displaced_page = Some(self.page_number(&device.paging, 1, cursor)?);
        }
        self.displace(address);
        Ok(())
    }

    fn displace(&mut self, address: Value) {
        self.output.displaced = Some(address.plus(-(self.place().offset as i32)));
    }

    pub(super) fn end_disp(&mut self, at: Range<usize>) -> Parsed<()> {
        self.output.displaced_page = None;
        self.output
            .displaced
            .take()
            .map(drop)
            .ok_or_else(|| mistake(at, "there is no `disp` to end"))
    }
}
