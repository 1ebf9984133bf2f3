//! Settles `bank(label)` for a label in a page of a `device`, where the assembler could not.
//! Unlike a label in a `bank` section, it does not carry its bank in its value.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use zxkit_zx_model::Bank;

use super::Linker;
use super::symbols::LabelSections;
use crate::diagnostic::{Diagnostic, Severity};
use crate::expression::{Base, Node, Value};
use crate::object::SymbolKind;

/// The banks of such labels.
#[derive(Default)]
struct PagedLabels<'a> {
    by_name: FxHashMap<&'a str, Bank>,
    by_object_and_address: FxHashMap<(usize, i32), BTreeSet<Bank>>,
}

impl<'a> Linker<'a> {
    pub(super) fn settle_banks_of_paged_labels(&mut self) {
        if !self
            .graph
            .nodes
            .iter()
            .any(|it| matches!(it, Node::Bank(_)))
        {
            return;
        }
        let labels = self.paged_labels();
        let units = self.units();
        let nodes =
            units.flat_map(|(object, unit)| unit.nodes.iter().map(move |it| (object, unit, *it)));
        for ((object, unit, node), merged) in nodes.zip(&mut self.graph.nodes) {
            let Node::Bank(operand) = node else {
                continue;
            };
            let definition = match operand.base {
                Base::Node(node) => unit.nodes[node as usize],
                _ => Node::Alias(operand),
            };
            let banks: Vec<&Bank> = match definition {
                Node::Import(symbol) => Vec::from_iter(
                    labels
                        .by_name
                        .get(unit.name(&unit.symbols[symbol as usize])),
                ),
                Node::Alias(value) => {
                    let found = value
                        .as_number()
                        .and_then(|it| labels.by_object_and_address.get(&(object, it)));
                    found.into_iter().flatten().collect()
                }
                _ => continue,
            };
            match banks[..] {
                [] => {}
                [&bank] => *merged = Node::Alias(Value::number(bank.into())),
                _ => {
                    *merged = Node::Failed;
                    let message = format!(
                        "`bank(…)` in {} cannot tell apart labels that `page` has put at one address",
                        unit.file_name()
                    );
                    let help = "write `$$label`, or use `section NAME, bank N` in place of `page`";
                    let error = Diagnostic::new(Severity::Error, message);
                    self.diagnostics.push(error.with_help(help.to_owned()));
                }
            }
        }
    }

    fn paged_labels(&self) -> PagedLabels<'a> {
        let (mut labels, mut first) = (PagedLabels::default(), 0);
        for (object, unit) in self.units() {
            let views = &self.views[first..][..unit.sections.len()];
            first += views.len();
            if views.iter().all(|view| view.page_at(0).is_none()) {
                continue;
            }
            let sections = LabelSections::new(unit);
            for (symbol, index) in unit.symbols.iter().zip(0..) {
                if symbol.kind == SymbolKind::Label
                    && let Some(address) = symbol.value.as_number()
                    && let Some(section) = sections.of(index)
                    && let Some(bank) = views[section as usize].bank_at(address as u32)
                {
                    labels.by_name.insert(unit.name(symbol), bank);
                    let alike = labels.by_object_and_address.entry((object, address));
                    alike.or_default().insert(bank);
                }
            }
        }
        labels
    }
}
