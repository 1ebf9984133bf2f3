//! The records of an object file, which version 2 added. Each reader follows its writer.

use super::read::{Read, Reader};
use super::write::Writer;
use super::{Definition, Displacement, Records, Reference, Remark, Target};

impl Writer {
    fn optional(&mut self, number: Option<u32>) -> &mut Self {
        self.list(number.as_slice(), |out, &number| out.number(number))
    }

    pub(super) fn records(&mut self, records: &Records) -> &mut Self {
        self.list(&records.definitions, |out, it| {
            out.bytes(&it.name).code(it.kind).optional(it.symbol);
            out.optional(it.parent).optional(it.module);
            out.optional(it.section).optional(it.page).span(it.span)
        });
        self.list(&records.references, |out, it| {
            match &it.target {
                Target::Definition(index) => out.byte(0).number(*index),
                Target::External(name) => out.byte(1).bytes(name),
            }
            .span(it.span)
        });
        self.list(&records.displacements, |out, it| {
            out.number(it.section).range(&it.bytes);
            out.value(it.runs_at).optional(it.page)
        });
        self.list(&records.remarks, |out, it| {
            out.code(it.kind).bytes(&it.text).bytes(&it.detail);
            out.value(it.value).number(it.section);
            out.optional(it.page).span(it.span)
        })
    }
}

impl Reader<'_> {
    fn optional(&mut self, count: usize, field: &'static str) -> Read<Option<u32>> {
        Ok(self.list(|it| it.index(count, field))?.pop())
    }

    fn page(&mut self) -> Read<Option<u32>> {
        Ok(self.list(Self::number)?.pop())
    }

    pub(super) fn records(&mut self) -> Read<Records> {
        let count = self.number()? as usize;
        let definitions = (0..count).map(|_| {
            Ok(Definition {
                name: self.text()?,
                kind: self.code()?,
                symbol: self.optional(self.symbols, "symbol number")?,
                parent: self.optional(count, "definition number")?,
                module: self.optional(count, "definition number")?,
                section: self.optional(self.sections, "section number")?,
                page: self.page()?,
                span: self.span()?,
            })
        });
        let definitions = definitions.collect::<Read<_>>()?;
        let references = self.list(|it| {
            let target = match it.flag()? {
                false => Target::Definition(it.index(count, "definition number")?),
                true => Target::External(it.text()?),
            };
            let span = it.span()?;
            Ok(Reference { target, span })
        })?;
        let displacements = self.list(|it| {
            let section = it.index(it.sections, "section number")?;
            Ok(Displacement {
                section,
                bytes: it.range(it.unit.sections[section as usize].bytes.len())?,
                runs_at: it.value()?,
                page: it.page()?,
            })
        })?;
        let remarks = self.list(|it| {
            Ok(Remark {
                kind: it.code()?,
                text: it.text()?,
                detail: it.text()?,
                value: it.value()?,
                section: it.index(it.sections, "section number")?,
                page: it.page()?,
                span: it.span()?,
            })
        })?;
        Ok(Records {
            definitions,
            references,
            displacements,
            remarks,
        })
    }
}
