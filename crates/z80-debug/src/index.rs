//! The orderings of the tables that make questions quick.

use std::collections::{BTreeMap, HashMap};

use zxkit_zx_model::memory::{self, BANK_BYTES, DEFAULT_BANKS};
use zxkit_zx_model::{Address, Bank};

use crate::{SymbolKind, Tables};

/// Some of a statement's bytes.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    start: u32,
    end: u32,
    /// The greatest end of this and all before it, which tells a search when to stop.
    reach: u32,
    statement: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Addresses {
    /// Each in order of start.
    stretches: BTreeMap<Option<Bank>, Vec<Stretch>>,
    /// The labels that are not private, in order of section, address and definition.
    labels: Vec<(Option<u32>, u16, u32)>,
    /// Those that are not local either.
    routines: Vec<(Option<u32>, u16, u32)>,
    by_value: HashMap<u16, Vec<u32>>,
}

impl Addresses {
    pub fn new(tables: &Tables) -> Self {
        let mut index = Self::default();
        for (statement, number) in tables.statements.iter().zip(0..) {
            if let Some(address) = statement.address {
                index.add(address, statement.size, number);
            }
        }
        for stretches in index.stretches.values_mut() {
            stretches.sort_by_key(|stretch| stretch.start);
            let mut reach = 0;
            for stretch in stretches {
                reach = reach.max(stretch.end);
                stretch.reach = reach;
            }
        }
        for (symbol, number) in tables.symbols.iter().zip(0..) {
            if let Some(address) = symbol.address.filter(|_| !symbol.is_private) {
                let entry = (symbol.section, address.value, number);
                index.labels.push(entry);
                (index.routines).extend((symbol.kind == SymbolKind::Label).then_some(entry));
                let alike = index.by_value.entry(address.value).or_default();
                alike.push(number);
            }
        }
        index.labels.sort_unstable();
        index.routines.sort_unstable();
        index
    }

    /// Bytes that run on from bank 5 or bank 2 into the next slot are in the bank that is usual there.
    fn add(&mut self, address: Address, size: u32, statement: u32) {
        let (start, end) = (u32::from(address.value), u32::from(address.value) + size);
        let slot = memory::slot(address.value);
        let slot_end = ((slot + 1) * BANK_BYTES) as u32;
        let is_in_fixed_bank =
            address.bank.is_some() && address.bank == memory::fixed_bank(address.value);
        let runs_on = is_in_fixed_bank && end > slot_end;
        self.stretches
            .entry(address.bank)
            .or_default()
            .push(Stretch {
                start,
                end: if runs_on { slot_end } else { end },
                reach: 0,
                statement,
            });
        if runs_on {
            let next = Address::banked(DEFAULT_BANKS[slot], slot_end as u16);
            self.add(next, end - slot_end, statement);
        }
    }

    /// The statements that cover an address, in order of bank and then of the source.
    pub fn statements_at(&self, address: Address) -> Vec<u32> {
        let (value, mut found) = (u32::from(address.value), Vec::new());
        for (&bank, stretches) in &self.stretches {
            if address.shares_bank(Address { bank, ..address }) {
                let begun = &stretches[..stretches.partition_point(|it| it.start <= value)];
                let near = begun.iter().rev().take_while(|it| it.reach > value);
                let first = found.len();
                found.extend(near.filter(|it| it.end > value).map(|it| it.statement));
                found[first..].sort_unstable();
            }
        }
        found
    }

    /// A section's last label at or before an address.
    pub fn label_before(&self, section: u32, value: u16, locals: bool) -> Option<u32> {
        let labels = if locals { &self.labels } else { &self.routines };
        let after = labels.partition_point(|label| (label.0, label.1) <= (Some(section), value));
        let &(owner, _, symbol) = labels[..after].last()?;
        (owner == Some(section)).then_some(symbol)
    }

    /// The labels with a value, in any bank.
    pub fn labels_at(&self, value: u16) -> &[u32] {
        self.by_value.get(&value).map_or(&[], Vec::as_slice)
    }
}

/// By file and line, the statements that are written there or that a call there led to.
#[derive(Clone, Debug)]
pub struct Lines(pub HashMap<(u32, u32), Vec<u32>>);

impl Lines {
    pub fn new(tables: &Tables) -> Self {
        let mut lines: HashMap<(u32, u32), Vec<u32>> = HashMap::new();
        let mut last_expansion = None;
        let mut begun = vec![false; tables.expansions.len()];
        for (statement, number) in tables.statements.iter().zip(0..) {
            let place = statement.place;
            lines
                .entry((place.file, place.line))
                .or_default()
                .push(number);
            if last_expansion.replace(statement.expansion) == Some(statement.expansion) {
                continue;
            }
            // A macro call stands for the first statement that it gives.
            let mut inner = statement.expansion as usize;
            while !std::mem::replace(&mut begun[inner], true) {
                let expansion = tables.expansions[inner];
                let Some((call, outer)) = expansion.from else {
                    break;
                };
                if expansion.kind == crate::ExpansionKind::Macro {
                    lines
                        .entry((call.file, call.line))
                        .or_default()
                        .push(number);
                }
                inner = outer as usize;
            }
        }
        Self(lines)
    }
}

/// The symbols that are not private. Of two with one name, it has the one with a value.
#[derive(Clone, Debug)]
pub struct Names(pub HashMap<String, u32>);

impl Names {
    pub fn new(tables: &Tables) -> Self {
        let mut names = HashMap::new();
        for (symbol, number) in tables.symbols.iter().zip(0..) {
            if !symbol.is_private {
                let known = names.entry(symbol.name.clone()).or_insert(number);
                if tables.symbols[*known as usize].value.is_none() && symbol.value.is_some() {
                    *known = number;
                }
            }
        }
        Self(names)
    }
}
