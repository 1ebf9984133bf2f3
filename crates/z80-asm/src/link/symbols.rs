//! The labels and constants of a linked program.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::image::{Image, Linked};
use crate::expression::Base;
use crate::object::{Object, SymbolKind, Unit};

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
    /// The bank of a label, in a program that has banks.
    pub bank: Option<u16>,
}

/// Finds the sections of an object's labels.
pub(super) struct LabelSections<'a> {
    unit: &'a Unit,
    /// The context, start and section of each statement, in order.
    statements: Vec<(u32, u32, u32)>,
    /// By symbol, if the object has records.
    recorded: FxHashMap<u32, u32>,
}

impl<'a> LabelSections<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let statements = unit.statements.iter();
        let mut statements: Vec<_> =
            (statements.map(|it| (it.span.context, it.span.start, it.section))).collect();
        statements.sort_unstable();
        let definitions = unit.records.definitions.iter();
        let recorded = definitions
            .filter_map(|it| it.symbol.zip(it.section))
            .collect();
        Self {
            unit,
            statements,
            recorded,
        }
    }

    /// Without records, a label with a fixed address is only a number. It belongs with the statement
    /// after it or before it, or else with any section that reaches it.
    pub fn of(&self, symbol: u32) -> Option<u32> {
        if let Some(&section) = self.recorded.get(&symbol) {
            return Some(section);
        }
        let label = &self.unit.symbols[symbol as usize];
        let address = match label.value.base {
            Base::Section(section) => return Some(section),
            _ => label.value.offset as u32,
        };
        let reaches = |&section: &u32| {
            let section = &self.unit.sections[section as usize];
            (section.attributes.at).is_some_and(|at| (at..=at + section.size()).contains(&address))
        };
        let place = (label.span.context, label.span.start);
        let next = self.statements.partition_point(|it| (it.0, it.1) < place);
        let neighbours = [next, next.wrapping_sub(1)]
            .into_iter()
            .filter_map(|index| {
                let &(context, _, section) = self.statements.get(index)?;
                (context == label.span.context).then_some(section)
            });
        let mut candidates = neighbours.clone().chain(0..self.unit.sections.len() as u32);
        candidates.find(reaches).or(neighbours.clone().next())
    }
}

impl Image {
    /// Each with its object, name, value and index.
    fn exported(&self) -> impl Iterator<Item = (usize, &str, i32, u32)> {
        let objects = self.objects.iter().zip(&self.parts.symbol_values);
        objects
            .enumerate()
            .flat_map(|(object, (Object(unit), values))| {
                let symbols = unit.symbols.iter().zip(values).zip(0..);
                symbols.filter_map(move |((symbol, value), index)| {
                    let value = value.filter(|_| symbol.is_exported())?;
                    Some((object, unit.name(symbol), value, index))
                })
            })
    }

    /// The value of a label or constant. One in a dropped section has none.
    pub fn symbol(&self, name: &str) -> Option<i32> {
        let table = self.by_name.get_or_init(|| {
            self.exported()
                .map(|(_, name, value, _)| (name.into(), value))
                .collect()
        });
        table.get(name).copied()
    }

    /// The labels and constants, by name.
    pub fn symbols(&self) -> Vec<Symbol> {
        let with_banks = self.linked_by_object().filter(|_| self.has_banks());
        let objects: Vec<(LabelSections, Vec<Linked>)> = with_banks
            .map(|(unit, sections)| (LabelSections::new(unit), sections))
            .collect();
        let mut symbols: Vec<_> = self
            .exported()
            .map(|(object, name, value, symbol)| {
                let is_label =
                    self.objects[object].0.symbols[symbol as usize].kind == SymbolKind::Label;
                let bank =
                    (objects.get(object).filter(|_| is_label)).and_then(|(labels, sections)| {
                        sections[labels.of(symbol)? as usize]
                            .view
                            .bank_at(value as u32)
                    });
                (name, value, is_label, bank)
            })
            .collect();
        symbols.sort_unstable();
        symbols.dedup();
        symbols
            .into_iter()
            .map(|(name, value, is_label, bank)| Symbol {
                name: name.into(),
                value,
                is_label,
                bank,
            })
            .collect()
    }

    /// The symbols as lines of `name EQU 0x1234`. A label's bank follows as a comment, `; bank 3`.
    pub fn symbol_file(&self) -> String {
        let mut text = String::new();
        for Symbol {
            name, value, bank, ..
        } in self.symbols()
        {
            let sign = if value < 0 { "-" } else { "" };
            let _ = write!(text, "{name} EQU {sign}0x{:04X}", value.unsigned_abs());
            let _ = match bank {
                Some(bank) => writeln!(text, " ; bank {bank}"),
                None => writeln!(text),
            };
        }
        text
    }
}
