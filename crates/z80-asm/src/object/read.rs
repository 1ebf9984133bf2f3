//! Reads an object file, checking every index in it so that the linker need not.

use std::ops::Range;
use std::sync::Arc;

use byteorder::{LittleEndian, ReadBytesExt};
use zxkit_zx_model::memory::BANKS;

use super::write::{Coded, MAGIC, VERSION, checksum};
use super::{
    Action, Attributes, Banking, Field, FileRequest, Inputs, Object, OpenJump, Part, Patch, Recipe,
    Report, Section, Statement, Symbol, Unit,
};
use crate::assemble::{Options, Setup};
use crate::expression::{Base, Node, Value};
use crate::limits;
use crate::source::{Context, Entrance, SourceFile, Span};

/// Why some bytes are not an object.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjectError {
    /// They do not begin as one does.
    #[error("it is not a zxkit object file; `zxkit asm FILE -o FILE.o` makes one")]
    NotAnObject,
    /// They are in a format that this release does not know.
    #[error(
        "it is an object of version {0}, and this zxkit reads versions 1 to {VERSION}; assemble it again"
    )]
    Version(u32),
    /// They were changed or cut short after they were written.
    #[error("it is damaged or cut short: its checksum is wrong")]
    Checksum,
    /// A field at this offset makes no sense.
    #[error("it is damaged at byte {offset}: bad {field}")]
    Damaged {
        /// From the start of the file.
        offset: usize,
        /// What should have been there.
        field: &'static str,
    },
}

pub(super) type Read<T> = Result<T, ObjectError>;

impl Object {
    /// Reads what [`Object::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ObjectError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(ObjectError::NotAnObject)?;
        let version = match rest.read_u32::<LittleEndian>() {
            Ok(known @ 1..=VERSION) => known,
            Ok(other) => return Err(ObjectError::Version(other)),
            Err(_) => return Err(ObjectError::Checksum),
        };
        let (rest, sum) = rest.split_last_chunk().ok_or(ObjectError::Checksum)?;
        let length = bytes.len() - sum.len();
        if checksum(&bytes[..length]) != u32::from_le_bytes(*sum) {
            return Err(ObjectError::Checksum);
        }
        let mut reader = Reader {
            rest,
            length,
            version,
            unit: Unit::default(),
            symbols: 0,
            nodes: 0,
            sections: 0,
        };
        reader.unit()?;
        reader.require(reader.rest.is_empty(), "ending")?;
        Ok(Self(Arc::new(reader.unit)))
    }
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
    version: u32,
    pub unit: Unit,
    /// How many there will be of each, since they refer to one another.
    pub symbols: usize,
    nodes: usize,
    pub sections: usize,
}

impl<'a> Reader<'a> {
    fn damaged(&self, field: &'static str) -> ObjectError {
        ObjectError::Damaged {
            offset: self.length - self.rest.len(),
            field,
        }
    }

    fn require(&self, holds: bool, field: &'static str) -> Read<()> {
        if holds {
            Ok(())
        } else {
            Err(self.damaged(field))
        }
    }

    fn byte(&mut self) -> Read<u8> {
        self.rest.read_u8().map_err(|_| self.damaged("length"))
    }

    pub(super) fn flag(&mut self) -> Read<bool> {
        Ok(self.byte()? != 0)
    }

    pub(super) fn number(&mut self) -> Read<u32> {
        self.rest
            .read_u32::<LittleEndian>()
            .map_err(|_| self.damaged("length"))
    }

    pub(super) fn index(&mut self, count: usize, field: &'static str) -> Read<u32> {
        let index = self.number()?;
        self.require((index as usize) < count, field)
            .map(|()| index)
    }

    fn bytes(&mut self) -> Read<&'a [u8]> {
        let length = self.number()? as usize;
        self.rest
            .split_off(..length)
            .ok_or_else(|| self.damaged("length"))
    }

    pub(super) fn text(&mut self) -> Read<String> {
        String::from_utf8(self.bytes()?.to_vec()).map_err(|_| self.damaged("text"))
    }

    pub(super) fn code<T: Coded>(&mut self) -> Read<T> {
        T::ALL
            .get(usize::from(self.byte()?))
            .copied()
            .ok_or_else(|| self.damaged("kind"))
    }

    pub(super) fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }

    pub(super) fn range(&mut self, length: usize) -> Read<Range<u32>> {
        let range = self.number()?..self.index(length + 1, "range")?;
        self.require(range.start <= range.end, "range")
            .map(|()| range)
    }

    pub(super) fn span(&mut self) -> Read<Span> {
        let context = self.index(self.unit.sources.contexts.len(), "place in the source")?;
        let Range { start, end } = self.range(
            self.unit
                .sources
                .file(Span {
                    context,
                    start: 0,
                    end: 0,
                })
                .text
                .len(),
        )?;
        Ok(Span {
            context,
            start,
            end,
        })
    }

    pub(super) fn value(&mut self) -> Read<Value> {
        let base = match self.byte()? {
            0 => Base::Absolute,
            1 => Base::Section(self.index(self.sections, "section number")?),
            2 => Base::Node(self.index(self.nodes, "node number")?),
            _ => return Err(self.damaged("value")),
        };
        Ok(Value {
            base,
            offset: self.number()? as i32,
        })
    }

    fn unit(&mut self) -> Read<()> {
        self.unit.dialect = self.code()?;
        (self.symbols, self.nodes, self.sections) = (
            self.number()? as usize,
            self.number()? as usize,
            self.number()? as usize,
        );
        self.unit.sources.files =
            self.list(|it| Ok(Arc::new(SourceFile::new(&it.text()?, it.bytes()?.to_vec()))))?;
        self.list(Self::context)?;
        self.unit.names = self.text()?;
        self.require(
            self.unit.names.is_ascii() && !self.unit.sources.contexts.is_empty(),
            "names",
        )?;
        self.unit.symbols = self.list(|it| {
            let name = it.range(it.unit.names.len())?;
            Ok(Symbol {
                name,
                kind: it.code()?,
                private: it.flag()?,
                value: it.value()?,
                span: it.span()?,
            })
        })?;
        self.unit.nodes = self.list(|it| match it.byte()? {
            0 => it.index(it.symbols, "symbol number").map(Node::Import),
            1 => it.value().map(Node::Alias),
            2 => Ok(Node::Apply(
                it.code()?,
                it.code()?,
                it.value()?,
                it.value()?,
            )),
            3 => it.value().map(Node::Bank),
            _ => Err(it.damaged("node")),
        })?;
        self.unit.sections = self.list(Self::section)?;
        let Unit {
            symbols,
            nodes,
            sections,
            ..
        } = &self.unit;
        let counts_agree = (symbols.len(), nodes.len(), sections.len())
            == (self.symbols, self.nodes, self.sections);
        let holds_next = |pair: &[Section]| pair[0].attributes.compressed == pair[1].holds_packed;
        let paired = sections.first().is_some_and(|first| !first.holds_packed)
            && sections.windows(2).all(holds_next);
        self.require(counts_agree && paired, "list of sections")?;
        self.unit.reports = self.list(Self::report)?;
        self.unit.statements = self.list(|it| {
            let section = it.index(it.sections, "section number")?;
            let bytes = it.range(it.unit.sections[section as usize].bytes.len())?;
            Ok(Statement {
                section,
                bytes,
                is_instruction: it.flag()?,
                span: it.span()?,
            })
        })?;
        self.unit.actions = self.list(|it| {
            let (after, verb, file, title) =
                (it.number()?, it.code()?, it.text()?, it.bytes()?.to_vec());
            Ok(Action {
                after,
                verb,
                file,
                title,
                values: it.list(Self::value)?,
                span: it.span()?,
            })
        })?;
        self.unit.entry = self.list(|it| Ok((it.value()?, it.span()?)))?.pop();
        self.unit.recipe = self.list(Self::recipe)?.pop();
        if self.version >= 2 {
            self.unit.records = self.records()?;
        }
        Ok(())
    }

    fn recipe(&mut self) -> Read<Recipe> {
        let jumps = self.list(|it| {
            Ok(OpenJump {
                turn: it.number()?,
                section: it.index(it.sections, "section number")?,
                distance: it.value()?,
            })
        })?;
        let options = Options {
            dialect: self.unit.dialect,
            underscore_locals: self.flag()?,
            ignore_case: self.flag()?,
            brackets_only: self.flag()?,
            directives_in_column_0: self.flag()?,
            reverse_pop: self.flag()?,
            syntax: self.text()?,
            export_file: self.list(Self::text)?.pop().map(Into::into),
            ..Options::default()
        };
        let roots = self.list(Self::file)?;
        self.require(!roots.is_empty(), "list of sources")?;
        let includes = self.list(|it| Ok((it.request()?, it.file()?)))?;
        let binaries = self.list(|it| Ok((it.request()?, it.bytes()?.into())))?;
        let inputs = Inputs {
            roots,
            includes: includes.into_iter().collect(),
            binaries: binaries.into_iter().collect(),
            time: self.list(Self::number)?.pop(),
        };
        let mut setup = Setup::from(options);
        if self.version >= 2 {
            (setup.detail, setup.instructions) = (self.code()?, self.code()?);
        }
        Ok(Recipe {
            jumps,
            setup,
            inputs,
        })
    }

    fn file(&mut self) -> Read<u32> {
        self.index(self.unit.sources.files.len(), "file number")
    }

    fn request(&mut self) -> Read<FileRequest> {
        Ok(FileRequest {
            asker: self.file()?,
            paths_first: self.flag()?,
            name: self.text()?,
        })
    }

    /// A context is entered from an earlier one, so that no chain is endless; a root, from the first.
    fn context(&mut self) -> Read<()> {
        let (file, entrance) = (self.file()?, self.code()?);
        let own = self.unit.sources.contexts.len();
        self.unit.sources.contexts.push(Context {
            file,
            entrance,
            from: Span::default(),
        });
        let from = self.span()?;
        self.unit.sources.contexts[own].from = from;
        self.require(
            (from.context as usize) < own || entrance == Entrance::Root,
            "chain of includes",
        )
    }

    fn banking(&mut self) -> Read<Banking> {
        match if self.version < 2 { 0 } else { self.byte()? } {
            0 => Ok(Banking::Plain),
            1 => {
                let bank = self.byte()?;
                self.require(usize::from(bank) < BANKS, "bank")
                    .map(|()| Banking::Fixed(bank))
            }
            2 => Ok(Banking::Chosen),
            _ => Err(self.damaged("bank")),
        }
    }

    fn section(&mut self) -> Read<Section> {
        let (name, opening, span, holds_packed) =
            (self.text()?, self.code()?, self.span()?, self.flag()?);
        let attributes = Attributes {
            at: self
                .list(|it| it.index(2 * limits::OBJECT_BYTES, "address"))?
                .pop(),
            align_bits: self.byte()?,
            page: self.flag()?,
            uncontended: self.flag()?,
            uninit: self.flag()?,
            keep: self.flag()?,
            compressed: self.flag()?,
            bank: self.banking()?,
        };
        self.require(attributes.align_bits < 16, "alignment")?;
        let bytes = self.bytes()?.to_vec();
        let plain_holder = bytes.is_empty() && attributes == Attributes::default();
        self.require(
            bytes.len() <= limits::OBJECT_BYTES && (!holds_packed || plain_holder),
            "section",
        )?;
        let gaps = self.list(|it| it.range(bytes.len()))?;
        let patches = self.list(|it| {
            let (offset, field): (u32, Field) = (it.number()?, it.code()?);
            it.require(
                offset as usize + field.width() <= bytes.len(),
                "offset of a value",
            )?;
            Ok(Patch {
                offset,
                field,
                value: it.value()?,
                span: it.span()?,
            })
        })?;
        Ok(Section {
            name,
            opening,
            attributes,
            span,
            bytes,
            patches,
            gaps,
            holds_packed,
        })
    }

    fn report(&mut self) -> Read<Report> {
        let (unless, severity, span) = (self.value()?, self.code()?, self.span()?);
        let help = self.list(Self::text)?.pop();
        let parts = self.list(|it| match it.flag()? {
            false => it.text().map(Part::Text),
            true => Ok(Part::Number(it.value()?, it.code()?)),
        })?;
        Ok(Report {
            unless,
            severity,
            parts,
            help,
            span,
        })
    }
}
