//! A linked program, and the questions that it can answer.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use zxkit_zx_model::memory::{BANK_BYTES, BANKS};
use zxkit_zx_model::{Address, Bank};

use super::pack::Space;
use super::view::{self, View};
use crate::diagnostic::Diagnostics;
use crate::limits::MEMORY;
use crate::object::{Action, Object, Opening, Section, Unit};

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
    /// The bank of that byte, in a program that has banks.
    pub bank: Option<u16>,
    /// In bytes.
    pub size: u32,
    /// It is loaded here, unlike an `uninit` or `compressed` section.
    pub stored: bool,
    /// The program unpacks it to here, from the section `NAME.packed`.
    pub compressed: bool,
}

/// What the linker worked out, in the order of the objects.
#[derive(Clone, Default)]
pub(super) struct Parts {
    /// By object and symbol.
    pub symbol_values: Vec<Vec<Option<i32>>>,
    /// By section.
    pub addresses: Vec<Option<u32>>,
    pub views: Vec<View>,
    pub contents: Vec<Vec<u8>>,
    /// By action.
    pub action_values: Vec<Vec<i32>>,
    /// By object, once the sections are placed.
    pub recorded_values: Vec<RecordedValues>,
    /// The memory and the scratch memory; `None` if the sections could not be placed.
    pub regions: Option<[Range<u32>; 2]>,
    pub has_banks: bool,
    pub entry: Option<u16>,
    /// The entry point as it is written.
    pub entry_name: Option<String>,
}

/// The addresses in an object's records.
#[derive(Clone, Default)]
pub(super) struct RecordedValues {
    pub displacements: Vec<Option<i32>>,
    pub remarks: Vec<Option<i32>>,
}

/// A section as it was linked.
#[derive(Clone, Copy)]
pub(crate) struct Linked<'a> {
    pub unit: &'a Unit,
    pub section: &'a Section,
    /// `None` if it was dropped.
    pub address: Option<u32>,
    pub view: &'a View,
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
    /// What is usually in view.
    memory: Vec<u8>,
    /// The eight banks in order; nothing in a flat program.
    banks: Vec<u8>,
    /// By place, as `view` counts them: what has contents, and what any section takes.
    stored: Space,
    pub(super) taken: Space,
    pub(super) sections: Vec<PlacedSection>,
    pub(super) by_name: OnceLock<FxHashMap<String, i32>>,
    warnings: Diagnostics,
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Image")
            .field("sections", &self.sections)
            .finish_non_exhaustive()
    }
}

impl Image {
    pub(super) fn new(objects: &[Object], parts: Parts) -> Self {
        let mut image = Self {
            objects: objects.to_vec(),
            parts,
            memory: Vec::new(),
            banks: Vec::new(),
            stored: Space::default(),
            taken: Space::default(),
            sections: Vec::new(),
            by_name: OnceLock::new(),
            warnings: Diagnostics::default(),
        };
        let has_banks = image.parts.has_banks;
        let mut memory = vec![0; MEMORY as usize];
        let mut banks = vec![0; if has_banks { BANKS * BANK_BYTES } else { 0 }];
        let (mut sections, mut stored, mut taken) = (Vec::new(), Vec::new(), Vec::new());
        for linked in image.linked() {
            let Linked { section, bytes, .. } = linked;
            let Some(address) = (linked.address).filter(|&it| !bytes.is_empty() && it < MEMORY)
            else {
                continue;
            };
            for run in linked.view.runs(address, bytes.len() as u32) {
                taken.push(run.places());
                if !section.attributes.stored() {
                    continue;
                }
                stored.push(run.places());
                let bytes = &bytes[run.bytes.start as usize..run.bytes.end as usize];
                if let Some(address) = view::usual_address(run.place) {
                    memory[address as usize..][..bytes.len()].copy_from_slice(bytes);
                }
                if let Some((bank, offset)) = view::bank_of(run.place).filter(|_| has_banks) {
                    let start = usize::from(bank) * BANK_BYTES + offset as usize;
                    banks[start..][..bytes.len()].copy_from_slice(bytes);
                }
            }
            sections.push(PlacedSection {
                name: section.name.clone(),
                file: linked.unit.file_name().into(),
                address: address as u16,
                bank: linked.view.bank_at(address).filter(|_| has_banks),
                size: (bytes.len() as u32).min(MEMORY - address),
                stored: section.attributes.stored(),
                compressed: section.attributes.compressed,
            });
        }
        sections.sort_by_key(|section| (section.address, section.bank));
        (image.memory, image.banks, image.sections) = (memory, banks, sections);
        (image.stored, image.taken) = (Space::new(&stored), Space::new(&taken));
        image
    }

    pub(crate) fn set_messages(&mut self, messages: Diagnostics) {
        self.warnings = messages;
    }

    /// Only an image without errors leaves the crate.
    pub(crate) fn checked(self) -> Result<Self, Diagnostics> {
        match self.warnings.has_errors() {
            true => Err(self.warnings),
            false => Ok(self),
        }
    }

    /// Whether every section that is kept has found an address.
    pub(crate) fn is_placed(&self) -> bool {
        self.parts.regions.is_some()
    }

    /// Every section, in the order of the source.
    pub(crate) fn linked(&self) -> impl Iterator<Item = Linked<'_>> {
        let sections = self
            .objects
            .iter()
            .flat_map(|Object(unit)| unit.sections.iter().map(move |section| (unit, section)));
        let results = self.parts.addresses.iter().zip(&self.parts.contents);
        sections.zip(results.zip(&self.parts.views)).map(
            |((unit, section), ((&address, bytes), view))| Linked {
                view,
                unit,
                section,
                address,
                bytes,
            },
        )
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

    /// All 65,536 bytes of memory, with zeros where nothing is stored. Of a program with banks,
    /// these are the banks that a 48K has: 5, 2 and 0.
    pub fn memory(&self) -> &[u8] {
        &self.memory
    }

    /// The sections that take up memory, by address.
    pub fn sections(&self) -> &[PlacedSection] {
        &self.sections
    }

    /// The stretches of [`Image::memory`] that have contents, in order.
    pub fn stored_ranges(&self) -> Vec<Range<u32>> {
        view::in_usual_view(&self.stored).0
    }

    /// The stretches of [`Image::memory`] that any section takes, in order.
    #[doc(hidden)]
    pub fn taken_ranges(&self) -> Vec<Range<u32>> {
        view::in_usual_view(&self.taken).0
    }

    /// Whether the program uses banks, by `bank`, `banked` or the pages of a `device`.
    pub fn has_banks(&self) -> bool {
        self.parts.has_banks
    }

    /// The 16,384 bytes of one of a 128K's banks, if the program has banks.
    pub fn bank(&self, bank: u16) -> Option<&[u8]> {
        self.banks.chunks(BANK_BYTES).nth(bank.into())
    }

    /// The banks with contents that [`Image::memory`] lacks, each with the stretch from its first
    /// stored byte to its last, as addresses from 0xC000.
    #[doc(hidden)]
    pub fn hidden_banks(&self) -> Vec<(Bank, Range<u32>)> {
        let extent = |bank| {
            let mut ranges = view::in_bank(&self.stored, bank);
            let first = ranges.next()?;
            Some((bank, first.start..ranges.last().unwrap_or(first).end))
        };
        view::hidden_banks().filter_map(extent).collect()
    }

    /// A section in pages of a `device` that a 128K does not have.
    #[doc(hidden)]
    pub fn foreign_section(&self) -> Option<(&str, Address)> {
        self.linked().find_map(|linked| {
            let runs = linked.view.runs(linked.address?, linked.size());
            let run = runs.into_iter().find(|run| view::is_foreign(run.place))?;
            Some((
                &*linked.section.name,
                Address {
                    bank: run.bank,
                    value: run.address as u16,
                },
            ))
        })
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
        let mut space = Space::new(self.parts.regions.as_ref().map_or(&[], |both| both));
        (self.taken_ranges().into_iter()).for_each(|range| space.take(range));
        space.0
    }

    /// The program as a raw file: the memory of [`Image::stored_extent`]. In sjasmplus's dialect it
    /// is the bytes in the order written, whatever `org` said.
    pub fn binary(&self) -> Vec<u8> {
        if self.is_sequential() {
            return self
                .padded_stream()
                .unwrap_or_else(|| self.parts.contents.concat());
        }
        let Range { start, end } = self.stored_extent();
        self.memory[start as usize..end as usize].to_vec()
    }

    /// Whether [`Image::binary`] is the bytes in the order written, and so leaves no bank out.
    #[doc(hidden)]
    pub fn is_sequential(&self) -> bool {
        self.objects.iter().all(|Object(unit)| {
            let mut sections = unit.sections.iter();
            unit.dialect.rules().sequential_output
                && sections.all(|section| section.opening != Opening::Named)
        })
    }

    /// The address after `end`, or else that of the layout's first root.
    pub fn entry(&self) -> Option<u16> {
        self.parts.entry
    }

    /// The same, with the bank that has to be paged in there.
    #[doc(hidden)]
    pub fn entry_address(&self) -> Option<Address> {
        let value = self.parts.entry?;
        if !self.has_banks() {
            return Some(Address::flat(value));
        }
        let name = self.parts.entry_name.as_deref().unwrap_or_default();
        let of_label = self.symbols().into_iter().find_map(|symbol| {
            (symbol.bank)
                .filter(|_| symbol.value == i32::from(value) && symbol.name.ends_with(name))
        });
        let of_bytes = || {
            let holders = self.linked().filter(|linked| {
                let covers = |start| (start..start + linked.size()).contains(&value.into());
                linked.section.attributes.stored() && linked.address.is_some_and(covers)
            });
            holders
                .filter_map(|linked| linked.view.bank_at(value.into()))
                .min()
        };
        let bank = of_label.or_else(of_bytes);
        Some(Address { bank, value })
    }

    /// The address after `end`.
    pub(crate) fn end_address(&self) -> Option<u16> {
        self.parts
            .entry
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
}
