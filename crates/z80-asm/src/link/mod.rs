//! From objects to an image: bind names, drop what is unused, place sections, fill in values.

mod banks;
mod check;
mod compress;
mod debug;
mod fixed;
mod flow;
mod graph;
mod image;
mod listing;
mod map;
mod pack;
mod paged_labels;
mod place;
mod symbols;
mod view;

use std::ops::Range;

pub use debug::{Line, Position};
pub(crate) use image::Linked;
pub use image::{Image, PlacedSection};
pub use symbols::Symbol;
pub(crate) use view::View;

use crate::diagnostic::{Diagnostics, Severity};
use crate::expression::{Evaluator, Value};
use crate::limits;
use crate::object::{Field, Object, Part, Radix, Section, SymbolKind, Unit};
use graph::Graph;

/// Where sections may go. Later releases may add fields, so end with `..Layout::default()`.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The memory for sections that have no fixed address. If it is empty, as by default, that
    /// memory reaches to the top from the lowest fixed code, or else from 0x8000; but a source with
    /// no `org` and no `section` starts at 0.
    pub memory: Range<u32>,
    /// Further memory for `uninit` sections alone.
    pub scratch: Range<u32>,
    /// Symbols whose sections are kept. The first is the entry point, unless an `end` names one.
    /// Those that are not defined are passed over. By default, `main`.
    pub roots: Vec<String>,
    /// Drop no section.
    pub keep_all: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            memory: 0..0,
            scratch: 0..0,
            roots: vec!["main".into()],
            keep_all: false,
        }
    }
}

/// Whether a link compresses the `compressed` sections, which can be most of its work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// It does.
    Real,
    /// They take no room. The program is then no use, but has all its other errors.
    Skipped,
}

/// What a section is to be given.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub size: u32,
    /// The part of that which is due to open jumps.
    pub growth: u32,
}

/// One layout of some objects.
pub(crate) struct Attempt {
    /// Its messages may hold errors.
    pub image: Image,
    /// By object and open jump. One that is dropped, or whose target is undefined, has none.
    pub distances: Vec<Vec<Option<i32>>>,
}

/// The state of a link. Sections, symbols and nodes are numbered across all the objects.
struct Linker<'a> {
    objects: &'a [Object],
    graph: Graph,
    /// Every section, with the index of its object.
    sections: Vec<(usize, &'a Section)>,
    /// By section. That of one which holds another's packed bytes is found by trying.
    rooms: Vec<Room>,
    /// By section; `None` if it is dropped.
    addresses: Vec<Option<u32>>,
    /// By section.
    views: Vec<View>,
    has_banks: bool,
    evaluator: Evaluator,
    told: check::Told,
    diagnostics: Diagnostics,
}

/// Links objects as they are, giving each section at least its room.
pub(crate) fn lay_out(
    objects: &[Object],
    rooms: Vec<Room>,
    layout: &Layout,
    packing: Packing,
) -> Attempt {
    let mut linker = Linker::new(objects, rooms);
    linker.settle_banks_of_paged_labels();
    let parts = linker.lay_out(layout, packing);
    let distances = linker.jump_distances();
    let mut image = Image::new(objects, parts);
    linker.diagnostics.sort();
    image.set_messages(linker.diagnostics);
    Attempt { image, distances }
}

impl<'a> Linker<'a> {
    fn new(objects: &'a [Object], rooms: Vec<Room>) -> Self {
        let mut diagnostics = Diagnostics::default();
        objects
            .iter()
            .for_each(|object| diagnostics.append(object.warnings()));
        let units = objects.iter().map(|object| &*object.0).enumerate();
        let sections = units
            .flat_map(|(index, unit)| unit.sections.iter().map(move |section| (index, section)));
        Self {
            objects,
            graph: Graph::merge(objects),
            sections: sections.collect(),
            rooms,
            addresses: Vec::new(),
            views: objects
                .iter()
                .flat_map(|it| View::of_sections(&it.0))
                .collect(),
            has_banks: false,
            evaluator: Evaluator::default(),
            told: check::Told::default(),
            diagnostics,
        }
    }

    fn lay_out(&mut self, layout: &Layout, packing: Packing) -> image::Parts {
        let roots = self.roots(layout);
        let entry = roots.first().map(|root| root.0);
        let entry_name = roots.first().map(|root| root.1.clone());
        let roots: Vec<Value> = roots.into_iter().map(|root| root.0).collect();
        let live = match layout.keep_all {
            true => vec![true; self.sections.len()],
            false => self.graph.live_sections(&self.sections, &roots),
        };
        self.check_unpacked(&live);
        self.has_banks = self.view_banks(&live);
        let before = self.diagnostics.clone();
        loop {
            let memory = self.place(&live, layout, entry);
            let symbol_values = self.symbol_values();
            let mut contents: Vec<Vec<u8>> = (0..live.len())
                .map(|index| self.patched(index, memory.is_some()))
                .collect();
            if memory.is_none() || packing == Packing::Skipped || self.fill_packed(&mut contents) {
                self.check_duplicates(&symbol_values);
                let mut parts = image::Parts {
                    symbol_values,
                    addresses: self.addresses.clone(),
                    views: self.views.clone(),
                    contents,
                    regions: memory.map(|memory| [memory, layout.scratch.clone()]),
                    has_banks: self.has_banks,
                    entry_name,
                    ..image::Parts::default()
                };
                if parts.regions.is_some() {
                    self.finish(entry, &mut parts);
                }
                return parts;
            }
            (self.evaluator, self.told) = Default::default();
            self.diagnostics = before.clone();
        }
    }

    fn unit(&self, object: usize) -> &'a Unit {
        &self.objects[object].0
    }

    fn units(&self) -> impl Iterator<Item = (usize, &'a Unit)> + use<'a> {
        self.objects.iter().map(|object| &*object.0).enumerate()
    }

    /// The values that the program is entered by, each as it is written; the entry point first.
    fn roots(&self, layout: &Layout) -> Vec<(Value, String)> {
        let ends = self.units().filter_map(|(object, unit)| {
            let (value, span) = unit.entry?;
            Some((self.graph.global(object, value), unit.sources.text(span)))
        });
        let find = |length: usize, is_wanted: &dyn Fn(&str, SymbolKind) -> bool| {
            self.units().find_map(|(object, unit)| {
                let symbol = unit.symbols.iter().find(|symbol| {
                    symbol.name.len() == length
                        && symbol.is_exported()
                        && is_wanted(unit.name(symbol), symbol.kind)
                })?;
                Some((
                    self.graph.global(object, symbol.value),
                    unit.name(symbol).into(),
                ))
            })
        };
        // A source in capitals starts at `MAIN`.
        let named = layout.roots.iter().filter_map(|root| {
            find(root.len(), &|name, _| name == root).or_else(|| {
                find(root.len(), &|name, kind| {
                    kind == SymbolKind::Label && name.eq_ignore_ascii_case(root)
                })
            })
        });
        ends.chain(named).collect()
    }

    /// Evaluates everything that was left open.
    fn finish(&mut self, entry: Option<Value>, parts: &mut image::Parts) {
        self.give_reports();
        self.check_bank_crossings(&parts.contents);
        for (object, unit) in self.units() {
            if let Some((value, span)) = unit.entry {
                self.value_or_report(object, value, span);
            }
            let mut evaluate = |value| self.evaluate(self.graph.global(object, value)).ok();
            let records = &unit.records;
            parts.recorded_values.push(image::RecordedValues {
                displacements: records
                    .displacements
                    .iter()
                    .map(|it| evaluate(it.runs_at))
                    .collect(),
                remarks: records
                    .remarks
                    .iter()
                    .map(|it| evaluate(it.value))
                    .collect(),
            });
            for action in &unit.actions {
                let values = action
                    .values
                    .iter()
                    .map(|&value| self.value_or_report(object, value, action.span));
                parts
                    .action_values
                    .push(values.map(Option::unwrap_or_default).collect());
            }
        }
        parts.entry = entry
            .and_then(|entry| self.evaluate(entry).ok())
            .map(|entry| entry as u16);
    }

    fn jump_distances(&mut self) -> Vec<Vec<Option<i32>>> {
        let mut distances = Vec::new();
        for (object, unit) in self.units() {
            let jumps = unit.open_jumps().iter();
            let measured =
                jumps.map(|jump| self.evaluate(self.graph.global(object, jump.distance)).ok());
            distances.push(measured.collect());
        }
        distances
    }

    /// By object and symbol.
    fn symbol_values(&mut self) -> Vec<Vec<Option<i32>>> {
        let units = self.units();
        let of_unit = |(object, unit): (usize, &Unit)| {
            let arithmetic = unit.dialect.rules().arithmetic;
            let values = unit.symbols.iter().map(|symbol| match symbol.kind {
                SymbolKind::Undefined => None,
                _ => self
                    .value_or_report(object, symbol.value, symbol.span)
                    .map(|value| arithmetic.wrap(value)),
            });
            values.collect()
        };
        units.map(of_unit).collect()
    }

    /// A section's bytes with its values filled in. Ranges mean nothing unless all is `placed`.
    fn patched(&mut self, index: usize, placed: bool) -> Vec<u8> {
        let (object, section) = self.sections[index];
        if self.addresses[index].is_none() {
            return Vec::new();
        }
        let unit = self.unit(object);
        let mut bytes = section.bytes.clone();
        for patch in &section.patches {
            let Some(number) = self.value_or_report(object, patch.value, patch.span) else {
                continue;
            };
            // A label just past the top of memory, such as that of a stack, is 0 to the Z80.
            let number = if patch.field == Field::Word && number == limits::MEMORY as i32 {
                0
            } else {
                number
            };
            let stored = patch.field.store(
                number,
                unit.dialect.rules().arithmetic,
                &mut bytes[patch.offset as usize..],
            );
            if let (Err(misfit), true) = (stored, placed)
                && !self.diagnostics.is_full(misfit.severity)
            {
                let diagnostic =
                    unit.sources
                        .diagnostic(misfit.severity, patch.span, misfit.message);
                self.diagnostics
                    .push(diagnostic.with_help(misfit.help).with_cure(patch.field));
            }
        }
        bytes
    }

    /// Checks assertions and shows what the source asked to have shown.
    fn give_reports(&mut self) {
        for (object, unit) in self.units() {
            for report in &unit.reports {
                let holds = match report.severity {
                    Severity::Warning => {
                        self.evaluate(self.graph.global(object, report.unless)).ok()
                    }
                    _ => self.value_or_report(object, report.unless, report.span),
                };
                if holds.is_none_or(|holds| holds != 0) || self.diagnostics.is_full(report.severity)
                {
                    continue;
                }
                let parts = report.parts.iter().map(|part| match *part {
                    Part::Text(ref text) => text.clone(),
                    Part::Number(value, radix) => self
                        .value_or_report(object, value, report.span)
                        .map_or("?".into(), |number| written(number, radix)),
                });
                let message: String = parts.collect();
                let diagnostic = match report.severity {
                    Severity::Note => crate::Diagnostic::new(Severity::Note, message),
                    severity => unit.sources.diagnostic(severity, report.span, message),
                };
                self.diagnostics
                    .push(diagnostic.with_help(report.help.clone()));
            }
        }
    }
}

fn written(number: i32, radix: Radix) -> String {
    match radix {
        Radix::Decimal => number.to_string(),
        Radix::Hexadecimal => format!("0x{number:04X}"),
        Radix::Both => format!("0x{number:04X}, {number}"),
        Radix::Binary => format!("0b{:08b}", number as u8),
        Radix::Character => format!("'{}'", crate::source::readable(&[number as u8])),
    }
}
