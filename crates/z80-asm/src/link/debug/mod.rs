//! Makes the debug information of a linked program.

mod for_debuggers;
mod names;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use zxkit_z80_debug::{self as debug, Content, DebugInfo, ExpansionKind, Place, Storage, Tables};
use zxkit_zx_model::{Address, Model};

use super::image::{Image, Linked, RecordedValues};
use crate::dialect::Dialect;
use crate::limits::MEMORY;
use crate::object::{Opening, RemarkKind, Statement, Unit, Verb};
use crate::paging::Paging;
use crate::source::{Entrance, GENERATED, Span};
use names::Names;

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Position {
    /// The path by which the file was read.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: usize,
}

/// The bytes that one statement gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Where they are stored.
    pub address: u16,
    /// How many there are.
    pub size: u32,
    /// They are code, rather than data.
    pub is_instruction: bool,
    /// Where the statement is written, which may be in a macro's body.
    pub position: Position,
    /// The macro calls that led to it, innermost first.
    pub callers: Vec<Position>,
}

/// One object, and where its items start in the tables.
pub(super) struct Part<'a> {
    pub image: &'a Image,
    pub unit: &'a Unit,
    pub sections: Vec<Linked<'a>>,
    /// The index in the tables of each of its files.
    files: Vec<u32>,
    pub first_expansion: u32,
    pub first_section: u32,
}

impl Image {
    /// What a debugger or an editor needs to know about the program.
    #[doc(hidden)]
    pub fn debug_info(&self) -> DebugInfo {
        let device = self.first_device();
        let names_128k = device.as_ref().is_some_and(|(_, paging)| paging.is_128k());
        let needs_128k = names_128k || self.has_banks() && self.foreign_section().is_none();
        let mut tables = Tables {
            complete: !self.warnings().has_errors(),
            dialect: match self.objects.first().map(|object| object.0.dialect) {
                Some(Dialect::Pasmo) => debug::Dialect::Pasmo,
                Some(Dialect::Sjasmplus) => debug::Dialect::Sjasmplus,
                _ => debug::Dialect::Native,
            },
            machine: needs_128k.then_some(Model::Spectrum128),
            device: device.map(|(name, paging)| debug::Device {
                name,
                page_size: paging.page_size,
                pages: paging.pages,
                slots: paging.slots.iter().map(|slot| slot.page).collect(),
            }),
            entry: self.entry_address(),
            ..Tables::default()
        };
        let mut names = Names::default();
        for (object, (unit, sections)) in self.linked_by_object().enumerate() {
            let part = Part {
                image: self,
                unit,
                sections,
                files: add_files(unit, &mut tables),
                first_expansion: tables.expansions.len() as u32,
                first_section: tables.sections.len() as u32,
            };
            part.add_expansions(&mut tables);
            part.add_sections(&mut tables);
            let recorded = self.parts.recorded_values.get(object);
            let RecordedValues {
                displacements,
                remarks,
            } = recorded.cloned().unwrap_or_default();
            part.add_statements(&displacements, &mut tables);
            part.add_remarks(&remarks, &mut tables);
            names.add(&part, &self.parts.symbol_values[object], &mut tables);
        }
        names.finish(&mut tables);
        DebugInfo::new(tables)
    }

    /// Debug information that has the source files and nothing else.
    pub(crate) fn debug_files(&self) -> DebugInfo {
        let mut tables = Tables::default();
        for object in &self.objects {
            add_files(&object.0, &mut tables);
        }
        DebugInfo::new(tables)
    }

    fn first_device(&self) -> Option<(String, Paging)> {
        let actions = self.objects.iter().flat_map(|object| &object.0.actions);
        let mut devices = actions.filter(|action| action.verb == Verb::Device);
        devices.find_map(|action| {
            let name = String::from_utf8_lossy(&action.title).into_owned();
            Some((name, Paging::of_device(&action.values)?))
        })
    }

    /// Which statement gave which bytes, in the order of the source, for the stored sections.
    pub fn lines(&self) -> Vec<Line> {
        let info = self.debug_info();
        let paths: Vec<Arc<str>> = info.files.iter().map(|file| (*file.path).into()).collect();
        let position = |place: Place| Position {
            file: Arc::clone(&paths[place.file as usize]),
            line: place.line as usize,
        };
        let lines = info.statements.iter().filter_map(|statement| {
            let section = &info.sections[statement.section as usize];
            let start = section
                .address
                .filter(|_| section.storage != Storage::Uninit)?;
            Some(Line {
                address: start.value.wrapping_add(statement.offset as u16),
                size: statement.size,
                is_instruction: statement.content == Content::Code,
                position: position(statement.place),
                callers: info.calls(statement).map(position).collect(),
            })
        });
        lines.collect()
    }
}

/// A file that several objects include is listed once.
fn add_files(unit: &Unit, tables: &mut Tables) -> Vec<u32> {
    let paths = tables.files.iter().map(|file| file.path.clone());
    let mut known: FxHashMap<String, u32> = paths.zip(0..).collect();
    let indices = unit
        .sources
        .files
        .iter()
        .map(|file| match known.get(&*file.name) {
            // No place leads to such text.
            _ if &*file.name == GENERATED && !tables.files.is_empty() => 0,
            Some(&index) if tables.files[index as usize].text() == &*file.text => index,
            _ => {
                let index = tables.files.len() as u32;
                (tables.files).push(debug::SourceFile::new(&*file.name, &*file.text));
                known.insert(file.name.to_string(), index);
                index
            }
        });
    indices.collect()
}

impl Part<'_> {
    pub fn place(&self, span: Span, files: &[debug::SourceFile]) -> Place {
        let span = self.unit.sources.written(span);
        let file = self.files[self.unit.sources.contexts[span.context as usize].file as usize];
        files[file as usize].place(file, span.start..span.end)
    }

    /// An address as a section sees it, unless `disp` has named its page.
    pub fn address(&self, section: u32, value: i32, page: Option<u32>) -> Option<Address> {
        let view = self.sections[section as usize].view;
        (0..=MEMORY as i32).contains(&value).then(|| Address {
            bank: view
                .bank_in_page(value as u32, page)
                .filter(|_| self.image.has_banks()),
            value: value as u16,
        })
    }

    /// A layout that failed has given addresses to none but the fixed sections.
    fn start(&self, section: u32) -> Option<u32> {
        let linked = self.sections[section as usize];
        let is_fixed = linked.section.attributes.at.is_some();
        linked
            .address
            .filter(|_| is_fixed || self.image.is_placed())
    }

    fn add_expansions(&self, tables: &mut Tables) {
        let expansions = self.unit.sources.contexts.iter().map(|context| {
            let kind = match context.entrance {
                Entrance::Root => ExpansionKind::Root,
                Entrance::Include => ExpansionKind::Include,
                Entrance::Macro | Entrance::Script => ExpansionKind::Macro,
                Entrance::Repeat => ExpansionKind::Repeat,
            };
            let outer = self.first_expansion + context.from.context;
            debug::Expansion {
                kind,
                file: self.files[context.file as usize],
                from: (kind != ExpansionKind::Root)
                    .then(|| (self.place(context.from, &tables.files), outer)),
            }
        });
        tables.expansions.extend(expansions);
    }

    fn add_sections(&self, tables: &mut Tables) {
        let sections = self.sections.iter().zip(0..).map(|(linked, index)| {
            let Linked { section, bytes, .. } = *linked;
            let start = self.start(index);
            debug::Section {
                name: section.name.clone(),
                is_named: section.opening == Opening::Named,
                is_fixed: section.attributes.at.is_some(),
                definition: self.place(section.span, &tables.files),
                address: start.and_then(|start| self.address(index, (start % MEMORY) as i32, None)),
                storage: match section.attributes {
                    attributes if attributes.uninit => Storage::Uninit,
                    attributes if attributes.compressed => Storage::Compressed,
                    _ => Storage::Loaded,
                },
                bytes: start.map_or(&section.bytes[..], |_| bytes).to_vec(),
            }
        });
        tables.sections.extend(sections);
    }

    /// `origins` has where each of the object's displacements runs.
    fn add_statements(&self, origins: &[Option<i32>], tables: &mut Tables) {
        let mut displaced: Vec<_> = self
            .unit
            .records
            .displacements
            .iter()
            .zip(origins)
            .collect();
        displaced.sort_by_key(|(it, _)| (it.section, it.bytes.start));
        let statements = self.unit.statements.iter().map(|statement| {
            let Statement {
                section,
                bytes,
                span,
                ..
            } = statement;
            let begun = displaced
                .partition_point(|(it, _)| (it.section, it.bytes.start) <= (*section, bytes.start));
            let around = (displaced[..begun].last())
                .filter(|(it, _)| it.section == *section && bytes.start < it.bytes.end);
            let (runs_at, page) = match (self.start(*section), around) {
                (None, _) => (None, None),
                (Some(start), None) => (Some(start + bytes.start), None),
                (Some(_), Some((it, origin))) => {
                    let offset = bytes.start - it.bytes.start;
                    (
                        origin.map(|origin| (origin as u32).wrapping_add(offset)),
                        it.page,
                    )
                }
            };
            let runs_at = runs_at.filter(|&address| address < MEMORY);
            debug::Statement {
                place: self.place(*span, &tables.files),
                expansion: self.first_expansion + span.context,
                section: self.first_section + section,
                offset: bytes.start,
                size: bytes.len() as u32,
                content: self.content(statement),
                address: runs_at.and_then(|address| self.address(*section, address as i32, page)),
                page: page
                    .or(runs_at.and_then(|it| self.sections[*section as usize].view.page_at(it))),
            }
        });
        tables.statements.extend(statements);
    }

    fn content(&self, statement: &Statement) -> Content {
        const BINARY_DIRECTIVES: [&[u8]; 5] =
            [b"incbin", b"insert", b"binary", b"inchob", b"inctrd"];
        let text = &self.unit.sources.file(statement.span).text[statement.span.start as usize..];
        let word = text
            .strip_prefix(b".")
            .unwrap_or(text)
            .get(..6)
            .unwrap_or_default();
        match statement.is_instruction {
            true => Content::Code,
            false
                if BINARY_DIRECTIVES
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(word)) =>
            {
                Content::Binary
            }
            false => Content::Data,
        }
    }

    fn add_remarks(&self, values: &[Option<i32>], tables: &mut Tables) {
        let remarks = self.unit.records.remarks.iter().zip(values);
        tables
            .remarks
            .extend(remarks.map(|(remark, value)| debug::Remark {
                kind: match remark.kind {
                    RemarkKind::Comment => debug::RemarkKind::Comment,
                    RemarkKind::SldKeyword => debug::RemarkKind::SldKeyword,
                    RemarkKind::SldSwap => debug::RemarkKind::SldSwap,
                    RemarkKind::Breakpoint => debug::RemarkKind::Breakpoint,
                    RemarkKind::BreakpointList => debug::RemarkKind::BreakpointList,
                    RemarkKind::CspectMap => debug::RemarkKind::CspectMap,
                    RemarkKind::Public => debug::RemarkKind::Public,
                    RemarkKind::Listing => debug::RemarkKind::Listing,
                },
                text: remark.text.clone(),
                detail: remark.detail.clone(),
                address: value.and_then(|value| self.address(remark.section, value, remark.page)),
                page: remark.page,
                place: self.place(remark.span, &tables.files),
                expansion: self.first_expansion + remark.span.context,
            }));
    }
}
