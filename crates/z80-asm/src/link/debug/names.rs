//! The names in debug information: each definition once, with its uses in every object.

use rustc_hash::FxHashMap;
use zxkit_z80_debug::{self as debug, Place, SymbolKind, Tables};

use super::Part;
use crate::link::symbols::LabelSections;
use crate::object::{self, Definition, DefinitionKind, Target};

/// Parts the serial number of a block from a name that is private to it.
pub(super) const PRIVATE: char = '>';

#[derive(Default)]
pub(super) struct Names {
    /// What several objects have from one include is one symbol, and so is a module wherever
    /// it is opened.
    shared: FxHashMap<(String, SymbolKind, Option<Place>), u32>,
    /// What other objects can refer to.
    exported: FxHashMap<String, u32>,
    imports: Vec<(String, Place)>,
}

fn kind(kind: DefinitionKind) -> SymbolKind {
    match kind {
        DefinitionKind::Label => SymbolKind::Label,
        DefinitionKind::Local => SymbolKind::Local,
        DefinitionKind::Constant => SymbolKind::Constant,
        DefinitionKind::Variable => SymbolKind::Variable,
        DefinitionKind::Macro => SymbolKind::Macro,
        DefinitionKind::Define => SymbolKind::Define,
        DefinitionKind::Struct => SymbolKind::Struct,
        DefinitionKind::Field => SymbolKind::Field,
        DefinitionKind::Module => SymbolKind::Module,
    }
}

impl Names {
    /// `values` are those of the object's symbols.
    pub fn add(&mut self, part: &Part, values: &[Option<i32>], tables: &mut Tables) {
        let records = &part.unit.records;
        let without_records = records
            .definitions
            .is_empty()
            .then(|| plain_definitions(part));
        let definitions = without_records.as_ref().unwrap_or(&records.definitions);
        let first_new = tables.symbols.len() as u32;
        let indices: Vec<u32> = (definitions.iter())
            .map(|definition| self.define(symbol(part, definition, values, tables), tables))
            .collect();
        for (definition, &index) in definitions.iter().zip(&indices) {
            if index >= first_new {
                let symbol = &mut tables.symbols[index as usize];
                symbol.parent = definition.parent.map(|it| indices[it as usize]);
                symbol.module = definition.module.map(|it| indices[it as usize]);
            }
        }
        for reference in &records.references {
            let place = part.place(reference.span, &tables.files);
            match &reference.target {
                Target::Definition(definition) => {
                    let symbol = &mut tables.symbols[indices[*definition as usize] as usize];
                    symbol.references.push(place);
                }
                Target::External(name) => self.imports.push((name.clone(), place)),
            }
        }
    }

    fn define(&mut self, symbol: debug::Symbol, tables: &mut Tables) -> u32 {
        let new = tables.symbols.len() as u32;
        if !symbol.is_private {
            let place = (symbol.kind != SymbolKind::Module).then_some(symbol.definition);
            let key = (symbol.name.clone(), symbol.kind, place);
            let index = *self.shared.entry(key).or_insert(new);
            if let Some(known) = tables.symbols.get_mut(index as usize) {
                let is_elsewhere = known.definition != symbol.definition;
                known
                    .references
                    .extend(is_elsewhere.then_some(symbol.definition));
                return index;
            }
            if !matches!(
                symbol.kind,
                SymbolKind::Variable | SymbolKind::Macro | SymbolKind::Define
            ) {
                let first = self.exported.entry(symbol.name.clone()).or_insert(new);
                // A label may have the name of a module.
                if (tables.symbols.get(*first as usize))
                    .is_some_and(|it| it.kind == SymbolKind::Module)
                {
                    *first = new;
                }
            }
        }
        tables.symbols.push(symbol);
        new
    }

    /// Ties each object's uses of other objects' names to their definitions.
    pub fn finish(self, tables: &mut Tables) {
        for (name, place) in self.imports {
            if let Some(&index) = self.exported.get(&name) {
                tables.symbols[index as usize].references.push(place);
            }
        }
        for symbol in &mut tables.symbols {
            symbol.references.sort_unstable();
            symbol.references.dedup();
        }
    }
}

fn symbol(
    part: &Part,
    definition: &Definition,
    values: &[Option<i32>],
    tables: &Tables,
) -> debug::Symbol {
    let is_known = |&symbol: &u32| {
        let value = part.unit.symbols[symbol as usize].value;
        part.image.is_placed() || value.as_number().is_some()
    };
    let value = (definition.symbol.filter(is_known)).and_then(|symbol| values[symbol as usize]);
    let private_name = definition.name.split_once(PRIVATE).map(|parts| parts.1);
    let address = definition.section.zip(value);
    debug::Symbol {
        name: private_name.unwrap_or(&definition.name).into(),
        kind: kind(definition.kind),
        is_private: private_name.is_some(),
        parent: None,
        module: None,
        value,
        address: address.and_then(|(section, value)| part.address(section, value, definition.page)),
        section: definition
            .section
            .map(|section| part.first_section + section),
        page: definition.page,
        definition: part.place(definition.span, &tables.files),
        references: Vec::new(),
    }
}

/// For an object that has no records. It does not say which labels are local, but a local
/// label's name is that of an earlier label, a dot and a word.
fn plain_definitions(part: &Part) -> Vec<Definition> {
    let (unit, sections) = (part.unit, LabelSections::new(part.unit));
    let mut symbols: Vec<_> = unit.symbols.iter().zip(0..).collect();
    symbols.retain(|(symbol, _)| symbol.kind != object::SymbolKind::Undefined && !symbol.private);
    symbols.sort_by_key(|(symbol, _)| (symbol.span.context, symbol.span.start));
    let mut labels: FxHashMap<&str, u32> = FxHashMap::default();
    let definitions = symbols.into_iter().zip(0..).map(|((symbol, index), own)| {
        let (name, is_label) = (unit.name(symbol), symbol.kind == object::SymbolKind::Label);
        let parent = (name.rsplit_once('.')).and_then(|(owner, _)| labels.get(owner).copied());
        labels.extend(is_label.then_some((name, own)));
        Definition {
            name: name.into(),
            kind: match symbol.kind {
                object::SymbolKind::Label if parent.is_some() => DefinitionKind::Local,
                object::SymbolKind::Label => DefinitionKind::Label,
                object::SymbolKind::Variable => DefinitionKind::Variable,
                _ => DefinitionKind::Constant,
            },
            symbol: Some(index),
            parent,
            module: None,
            section: is_label.then(|| sections.of(index)).flatten(),
            page: None,
            span: symbol.span,
        }
    });
    definitions.collect()
}
