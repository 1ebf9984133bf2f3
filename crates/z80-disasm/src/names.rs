//! The labels of a disassembly: the user's symbols, and made-up names for the other places that the
//! code refers to.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use zxkit_z80_isa::{Decoded, Mnemonic, Operand};
use zxkit_zx_model::memory::{self, RAM_START};

use crate::trace::{Role, Roles};
use crate::{Program, Spot};

/// Words that an expression gives a meaning to, besides registers and conditions.
const OPERATORS: &str =
    "high low not mod shl shr lt le gt ge eq ne abs u16 defined exist nul norel f";

#[derive(Default)]
pub(crate) struct Names {
    pub labels: BTreeMap<Spot, Vec<String>>,
    /// The symbols that cannot be labels, being outside the program or inside an instruction.
    constants: BTreeMap<u16, String>,
    /// Those of them that the code uses.
    used_constants: BTreeSet<u16>,
}

impl Names {
    pub fn new(program: &Program, roles: &Roles) -> Self {
        let mut names = Self::default();
        let mut taken = HashSet::new();
        for (name, address) in &program.symbols {
            let Some(name) = usable(name).filter(|name| taken.insert(name.clone())) else {
                continue;
            };
            match program
                .find(*address)
                .filter(|&it| roles.at(it) != Role::Operand)
            {
                Some(spot) => names.labels.entry(spot).or_default().push(name),
                None => drop(names.constants.entry(address.value).or_insert(name)),
            }
        }
        let mut label = |names: &mut Self, spot: Spot| {
            names.labels.entry(spot).or_insert_with(|| {
                let mut name = made_up(program, roles, spot);
                while !taken.insert(name.clone()) {
                    name.push('_');
                }
                vec![name]
            });
        };
        for spot in roles.code() {
            let instruction = program.instruction(spot);
            let Some(word) = address_in(&instruction) else {
                continue;
            };
            let branches = instruction.flow.target().is_some();
            match program
                .seen_from(spot.region, word)
                .map(|it| (it, roles.at(it)))
            {
                Some((target, Role::Opcode)) if branches => label(&mut names, target),
                Some((target, Role::Data)) => label(&mut names, target),
                Some((_, Role::Opcode)) => {}
                _ => drop(names.used_constants.insert(word)),
            }
        }
        let start = program.start.and_then(|it| program.find(it));
        if let Some(start) = start.filter(|&it| roles.at(it) != Role::Operand) {
            label(&mut names, start);
        }
        names
    }

    pub fn at(&self, spot: Spot) -> Option<&String> {
        self.labels.get(&spot)?.first()
    }

    /// The name of the address in an instruction of a region.
    pub fn of_operand(
        &self,
        program: &Program,
        region: usize,
        instruction: &Decoded,
    ) -> Option<&String> {
        let word = address_in(instruction)?;
        let label = program
            .seen_from(region, word)
            .and_then(|spot| self.at(spot));
        label.or_else(|| {
            self.constants
                .get(&word)
                .filter(|_| self.used_constants.contains(&word))
        })
    }

    pub fn used_constants(&self) -> impl Iterator<Item = (&String, u16)> {
        (self.used_constants.iter()).filter_map(|value| Some((self.constants.get(value)?, *value)))
    }
}

/// The word in an instruction, unless it is more likely a count than an address.
fn address_in(instruction: &Decoded) -> Option<u16> {
    let is_surely_address =
        || instruction.flow.target().is_some() || instruction.text().contains('(');
    instruction
        .word()
        .filter(|&word| word >= RAM_START || is_surely_address())
}

fn made_up(program: &Program, roles: &Roles, spot: Spot) -> String {
    let address = program.address(spot);
    let kind = if roles.at(spot) == Role::Data {
        'd'
    } else {
        'l'
    };
    let bank = address
        .bank
        .filter(|_| memory::fixed_bank(address.value).is_none());
    let bank = bank.map(|bank| bank.to_string()).unwrap_or_default();
    format!("{kind}{bank}_{:04X}", address.value)
}

/// A symbol's name as the assembler will take it for a global label, if it can be one.
fn usable(name: &str) -> Option<String> {
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "_.?".contains(it));
    let lower = name.to_ascii_lowercase();
    let is_reserved = Operand::<()>::named(lower.as_bytes()).is_some()
        || Operand::<()>::condition(lower.as_bytes()).is_some()
        || Mnemonic::named(&lower).is_some()
        || OPERATORS.split(' ').any(|word| word == lower);
    is_name.then(|| format!("{name}{}", if is_reserved { "_" } else { "" }))
}
