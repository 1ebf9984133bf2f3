//! Warns of code that goes where it cannot mean to: into another bank, or off its section's end.

use std::ops::Range;

use zxkit_z80_isa::{Decoded, Flow, InstructionSet, Mnemonic, instructions};
use zxkit_zx_model::{Bank, memory};

use super::{Image, Linked, Linker, View};
use crate::diagnostic::Severity;
use crate::dialect::Dialect;
use crate::expression::{Base, Node, Operator};
use crate::object::{Field, Opening, Patch, Statement, Unit};

/// A statement's instructions; none if it is data or is dropped.
fn decoded<'a>(
    statement: &Statement,
    start: Option<u32>,
    contents: &'a [u8],
) -> impl Iterator<Item = Decoded> + use<'a> {
    let Range { start: first, end } = statement.bytes;
    let start = start.filter(|_| statement.is_instruction);
    let bytes = start.map_or(&[][..], |_| &contents[first as usize..end as usize]);
    instructions(
        bytes,
        (start.unwrap_or(0) + first) as u16,
        InstructionSet::CSpect,
    )
}

impl Image {
    /// Adds a warning for each named section whose last instruction can be followed by another.
    /// One that `org` begins is left alone, as it has the neighbour that the source gave it.
    #[doc(hidden)]
    pub fn warn_of_open_endings(&mut self) {
        let mut messages = self.warnings().clone();
        for (unit, sections) in self.linked_by_object() {
            if unit.sections.iter().all(|it| it.opening != Opening::Named) {
                continue;
            }
            let mut endings = vec![[None; 2]; sections.len()];
            for statement in &unit.statements {
                let ending = &mut endings[statement.section as usize];
                *ending = [ending[1], Some(statement)];
            }
            for (linked, ending) in sections.into_iter().zip(endings) {
                if let Some(last) = ending[1].filter(|_| self.runs_off(linked, ending)) {
                    let name = &linked.section.name;
                    let message = format!("the code can run off the end of the section `{name}`");
                    let help = "any section may come next, so end this one with a jump or a `ret`; \
                                in place of a `call` that never returns, write `jp`";
                    let warning = unit
                        .sources
                        .diagnostic(Severity::Warning, last.span, message);
                    messages.push(warning.with_help(help.to_owned()));
                }
            }
        }
        messages.sort();
        self.set_messages(messages);
    }

    /// `ending` is the section's last two statements.
    fn runs_off(&self, linked: Linked, ending: [Option<&Statement>; 2]) -> bool {
        let tail = ending.into_iter().flatten();
        let tail: Vec<Decoded> = tail
            .flat_map(|it| decoded(it, linked.address, linked.bytes))
            .collect();
        let runs_on = match tail[..] {
            [.., before, last] if last.flow == Flow::Halt => {
                before.mnemonic() != Some(Mnemonic::Di)
            }
            // `rst 0` resets the machine.
            [.., last] => {
                last.flow.falls_through()
                    && !matches!(
                        last.flow,
                        Flow::Call {
                            target: 0,
                            conditional: false
                        }
                    )
            }
            [] => false,
        };
        let has_fixed_successor = |at: u32| {
            let follows = |other: Linked| {
                other.section.attributes.at == Some(at + linked.size()) && other.size() > 0
            };
            self.linked().any(follows)
        };
        runs_on
            && linked.section.opening == Opening::Named
            && ending[1].is_some_and(|last| last.is_instruction)
            && !linked
                .section
                .attributes
                .at
                .is_some_and(has_fixed_successor)
    }
}

impl Linker<'_> {
    pub(super) fn check_bank_crossings(&mut self, contents: &[Vec<u8>]) {
        let mut first = 0;
        for (_, unit) in self.units() {
            // Sources for the other assemblers have no way to say that a crossing is meant.
            if self.has_banks && unit.dialect == Dialect::Native {
                for statement in &unit.statements {
                    let index = first + statement.section as usize;
                    self.check_bank_crossing(unit, index, statement, &contents[index]);
                }
            }
            first += unit.sections.len();
        }
    }

    /// Two banks that share a slot are never in view together, so neither can call the other.
    fn check_bank_crossing(
        &mut self,
        unit: &Unit,
        index: usize,
        statement: &Statement,
        contents: &[u8],
    ) {
        for instruction in decoded(statement, self.addresses[index], contents) {
            let (verb, target) = match instruction.flow {
                Flow::Call { target, .. } => ("call", target),
                Flow::Jump { target, .. } => ("jump", target),
                _ => continue,
            };
            if memory::slot(target) != memory::slot(instruction.address) {
                continue;
            }
            let from = self.views[index].bank_at(instruction.address.into());
            let to = self.target_section(index, &instruction, target);
            let to = to.and_then(|it| Some((self.views[it].bank_at(target.into())?, it)));
            let (Some(from), Some((to, section))) = (from, to) else {
                continue;
            };
            if from != to && !self.diagnostics.is_full(Severity::Warning) {
                let (object, section) = self.sections[section];
                let note = format!("`{}` is in bank {to}", section.name);
                let note = self.unit(object).sources.note(section.span, note);
                let message = format!("this {verb} goes from bank {from} straight into bank {to}");
                let warning = unit
                    .sources
                    .diagnostic(Severity::Warning, statement.span, message);
                self.diagnostics
                    .push(warning.with_help(advice(to)).with_note(note));
            }
        }
    }

    /// The operand of a relative jump is its target less its own address.
    fn origin_of_target(&self, object: usize, patch: &Patch) -> Option<Base> {
        let origin = self.graph.origin(self.graph.global(object, patch.value))?;
        if let (Base::Node(node), Field::Relative) = (origin, patch.field)
            && let Node::Apply(Operator::Subtract, _, target, _) = self.graph.nodes[node as usize]
        {
            return self.graph.origin(target);
        }
        Some(origin)
    }

    /// The section that an instruction leads to, if its operand is a label or an address.
    fn target_section(&self, index: usize, instruction: &Decoded, target: u16) -> Option<usize> {
        let (object, section) = self.sections[index];
        let start = u32::from(instruction.address).checked_sub(self.addresses[index]?)?;
        let later = &section.patches[section.patches.partition_point(|it| it.offset < start)..];
        let patch = later
            .first()
            .filter(|it| it.offset < start + instruction.length as u32);
        match patch.map_or(Some(Base::Absolute), |it| self.origin_of_target(object, it))? {
            Base::Section(section) => Some(section as usize),
            Base::Node(_) => None,
            // A label at a fixed address is only a number, so it is whatever has bytes there.
            Base::Absolute => {
                let target = u32::from(target);
                let own = self.addresses[index]?;
                if (own..own + section.size()).contains(&target) {
                    return Some(index);
                }
                let bank = |other: usize| self.views[other].bank_at(target);
                let holders = (0..self.sections.len()).filter(|&other| {
                    let size = self.sections[other].1.size();
                    self.addresses[other].is_some_and(|at| (at..at + size).contains(&target))
                });
                let is_named_by_label = |other| matches!(self.views[other], View::Bank { .. });
                holders.min_by_key(|&other| (bank(other) != bank(index), is_named_by_label(other)))
            }
        }
    }
}

fn advice(bank: Bank) -> String {
    format!(
        "the two are never in view together, so go through code below 0xC000 that pages bank \
         {bank} in; if this is meant, write the target as `far(label)`"
    )
}
