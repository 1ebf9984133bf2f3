//! A linked program, and the questions that it can answer.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::pack::Space;
use crate::diagnostic::Diagnostics;
use crate::limits::MEMORY;
use crate::object::{Action, Object, Opening, Section, SymbolKind, Unit};
use crate::source::{Entrance, Span};

/// A section that has been given its address.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedSection {
    /// Its name; in brackets if the source gave it none.
    pub name: String,
    /// The source file of its object.
    pub file: String,
    /// Its first byte.
    pub address: u16,
    /// In bytes.
    pub size: u32,
    /// It is loaded here, unlike an `uninit` or `compressed` section.
    pub stored: bool,
    /// The program unpacks it to here, from the section `NAME.packed`.
    pub compressed: bool,
}

/// A label or constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// In full, such as `routine.loop`.
    pub name: String,
    /// Its value.
    pub value: i32,
    /// It names a place in the code, unlike a constant.
    pub is_label: bool,
}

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

/// What the linker worked out, in the order of the objects.
#[derive(Clone)]
pub(super) struct Parts {
    /// By object and symbol.
    pub symbol_values: Vec<Vec<Option<i32>>>,
    /// By section.
    pub addresses: Vec<Option<u32>>,
    pub contents: Vec<Vec<u8>>,
    /// By action.
    pub action_values: Vec<Vec<i32>>,
}

/// A section as it was linked.
#[derive(Clone, Copy)]
pub(crate) struct Linked<'a> {
    pub unit: &'a Unit,
    pub section: &'a Section,
    /// `None` if it was dropped.
    pub address: Option<u32>,
    pub bytes: &'a [u8],
}

impl Linked<'_> {
    pub fn size(&self) -> u32 {
        self.section.size().max(self.bytes.len() as u32)
    }
}

/// A linked program.
#[derive(Clone)]
pub struct Image {
    pub(super) objects: Vec<Object>,
    pub(super) parts: Parts,
    pub(super) memory: Vec<u8>,
    pub(super) sections: Vec<PlacedSection>,
    pub(super) entry: Option<u16>,
    pub(super) regions: [Range<u32>; 2],
    pub(super) by_name: OnceLock<FxHashMap<String, i32>>,
    pub(super) warnings: Diagnostics,
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Image")
            .field("sections", &self.sections)
            .finish_non_exhaustive()
    }
}

impl Image {
    pub(super) fn new(
        objects: &[Object],
        parts: Parts,
        entry: Option<u16>,
        regions: [Range<u32>; 2],
    ) -> Self {
        let mut image = Self {
            objects: objects.to_vec(),
            parts,
            memory: Vec::new(),
            sections: Vec::new(),
            entry,
            regions,
            by_name: OnceLock::new(),
            warnings: Diagnostics::default(),
        };
        let (mut memory, mut sections) = (vec![0; MEMORY as usize], Vec::new());
        for Linked {
            unit,
            section,
            address,
            bytes,
        } in image.linked()
        {
            let Some(address) = address.filter(|&address| !bytes.is_empty() && address < MEMORY)
            else {
                continue;
            };
            let size = (bytes.len() as u32).min(MEMORY - address);
            if section.attributes.stored() {
                memory[address as usize..][..size as usize]
                    .copy_from_slice(&bytes[..size as usize]);
            }
            sections.push(PlacedSection {
                name: section.name.clone(),
                file: unit.file_name().into(),
                address: address as u16,
                size,
                stored: section.attributes.stored(),
                compressed: section.attributes.compressed,
            });
        }
        sections.sort_by_key(|section| section.address);
        (image.memory, image.sections) = (memory, sections);
        image
    }

    /// Every section, in the order of the source.
    pub(crate) fn linked(&self) -> impl Iterator<Item = Linked<'_>> {
        let sections = self
            .objects
            .iter()
            .flat_map(|Object(unit)| unit.sections.iter().map(move |section| (unit, section)));
        let results = self.parts.addresses.iter().zip(&self.parts.contents);
        sections
            .zip(results)
            .map(|((unit, section), (&address, bytes))| Linked {
                unit,
                section,
                address,
                bytes,
            })
    }

    /// Each object with its sections.
    pub(super) fn linked_by_object(&self) -> impl Iterator<Item = (&Unit, Vec<Linked<'_>>)> {
        let mut all = self.linked();
        self.objects
            .iter()
            .map(move |Object(unit)| (&**unit, all.by_ref().take(unit.sections.len()).collect()))
    }

    /// Every action with its object and values, and how many of all the sections come before it.
    pub(crate) fn actions(&self) -> Vec<(&Unit, &Action, &[i32], usize)> {
        let (mut actions, mut sections_before) = (Vec::new(), 0_usize);
        let mut values = self.parts.action_values.iter();
        for Object(unit) in &self.objects {
            for (action, values) in unit.actions.iter().zip(values.by_ref()) {
                actions.push((
                    &**unit,
                    action,
                    &values[..],
                    sections_before.saturating_add(action.after as usize),
                ));
            }
            sections_before += unit.sections.len();
        }
        actions
    }

    /// All 65,536 bytes of memory, with zeros where nothing is stored.
    pub fn memory(&self) -> &[u8] {
        &self.memory
    }

    /// The sections that take up memory, by address.
    pub fn sections(&self) -> &[PlacedSection] {
        &self.sections
    }

    /// The stretches of memory that have contents, in order.
    pub fn stored_ranges(&self) -> Vec<Range<u32>> {
        let stored: Vec<Range<u32>> = self
            .sections
            .iter()
            .filter(|section| section.stored)
            .map(extent)
            .collect();
        Space::new(&stored).0
    }

    /// From the first stored byte to the last; empty if there is none.
    pub fn stored_extent(&self) -> Range<u32> {
        let ranges = self.stored_ranges();
        ranges
            .first()
            .zip(ranges.last())
            .map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// What is left of the layout's memory, in order.
    pub fn free_ranges(&self) -> Vec<Range<u32>> {
        let mut space = Space::new(&self.regions);
        self.sections
            .iter()
            .for_each(|section| space.take(extent(section)));
        space.0
    }

    /// The program as a raw file: the memory of [`Image::stored_extent`]. In sjasmplus's dialect it
    /// is the bytes in the order written, whatever `org` said.
    pub fn binary(&self) -> Vec<u8> {
        let sequential = self.objects.iter().all(|Object(unit)| {
            unit.dialect.rules().sequential_output
                && unit
                    .sections
                    .iter()
                    .all(|section| section.opening != Opening::Named)
        });
        if sequential {
            return self
                .padded_stream()
                .unwrap_or_else(|| self.parts.contents.concat());
        }
        let Range { start, end } = self.stored_extent();
        self.memory[start as usize..end as usize].to_vec()
    }

    /// The address after `end`, or else that of the layout's first root.
    pub fn entry(&self) -> Option<u16> {
        self.entry
    }

    /// The address after `end`.
    pub(crate) fn end_address(&self) -> Option<u16> {
        self.entry
            .filter(|_| self.objects.iter().any(|Object(unit)| unit.entry.is_some()))
    }

    /// The paths of the source files, included ones too.
    pub fn source_files(&self) -> impl Iterator<Item = &str> {
        self.objects
            .iter()
            .flat_map(|Object(unit)| unit.sources.files.iter().map(|file| &*file.name))
    }

    /// The warnings and notes of the assembler and the linker.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    fn exported(&self) -> impl Iterator<Item = (&str, i32, bool)> {
        self.objects
            .iter()
            .zip(&self.parts.symbol_values)
            .flat_map(|(Object(unit), values)| {
                let exported = unit
                    .symbols
                    .iter()
                    .zip(values)
                    .filter(|(symbol, _)| symbol.is_exported());
                exported.filter_map(|(symbol, value)| {
                    Some((
                        unit.name(symbol),
                        (*value)?,
                        symbol.kind == SymbolKind::Label,
                    ))
                })
            })
    }

    /// The value of a label or constant. One in a dropped section has none.
    pub fn symbol(&self, name: &str) -> Option<i32> {
        let table = self.by_name.get_or_init(|| {
            self.exported()
                .map(|(name, value, _)| (name.into(), value))
                .collect()
        });
        table.get(name).copied()
    }

    /// The labels and constants, by name.
    pub fn symbols(&self) -> Vec<Symbol> {
        let mut symbols: Vec<_> = self.exported().collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
            .into_iter()
            .map(|(name, value, is_label)| Symbol {
                name: name.into(),
                value,
                is_label,
            })
            .collect()
    }

    /// The symbols as lines of `name EQU 0x1234`.
    pub fn symbol_file(&self) -> String {
        self.symbols()
            .into_iter()
            .fold(String::new(), |mut text, Symbol { name, value, .. }| {
                let sign = if value < 0 { "-" } else { "" };
                let _ = writeln!(text, "{name} EQU {sign}0x{:04X}", value.unsigned_abs());
                text
            })
    }

    /// Which statement gave which bytes, in the order of the source, for the stored sections.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (unit, sections) in self.linked_by_object() {
            let position = |span: Span| {
                let file = unit.sources.file(span);
                Position {
                    file: Arc::clone(&file.name),
                    line: file.line_number(span.start),
                }
            };
            for statement in &unit.statements {
                let Linked {
                    section, address, ..
                } = sections[statement.section as usize];
                let Some(start) = address.filter(|_| !section.attributes.uninit) else {
                    continue;
                };
                let calls = unit
                    .sources
                    .chain(statement.span)
                    .filter(|context| context.entrance == Entrance::Macro);
                lines.push(Line {
                    address: (start + statement.bytes.start) as u16,
                    size: statement.bytes.len() as u32,
                    is_instruction: statement.is_instruction,
                    position: position(statement.span),
                    callers: calls.map(|call| position(call.from)).collect(),
                });
            }
        }
        lines
    }
}

pub(super) fn extent(section: &PlacedSection) -> Range<u32> {
    u32::from(section.address)..u32::from(section.address) + section.size
}
