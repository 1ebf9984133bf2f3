//! Questions about a program, from an address to the source and back.

use std::fmt;
use std::path::{Path, PathBuf};

use zxkit_zx_model::Address;

use crate::index::{Addresses, Lines, Names};
use crate::{DebugInfo, Expansion, ExpansionKind, Place, Statement, Symbol, SymbolKind};

/// An address as a distance from a label. It prints as `draw` or `draw+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Located<'a> {
    pub label: &'a Symbol,
    pub offset: u16,
}

impl fmt::Display for Located<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => out.pad(&self.label.name),
            offset => out.pad(&format!("{}+{offset}", self.label.name)),
        }
    }
}

impl DebugInfo {
    fn address_index(&self) -> &Addresses {
        self.addresses.get_or_init(|| Addresses::new(&self.tables))
    }

    /// The symbol with this full name.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        let Names(names) = self.names.get_or_init(|| Names::new(&self.tables));
        names.get(name).map(|&index| &self.symbols[index as usize])
    }

    /// Every statement that has a byte at an address. There are several if the address names no
    /// bank, or if compressed sections or displaced code take turns there.
    pub fn statements_at(&self, address: Address) -> impl Iterator<Item = &Statement> {
        let found = self.address_index().statements_at(address).into_iter();
        found.map(|index| &self.statements[index as usize])
    }

    /// The statement that gave a byte: of several, the last written in the lowest bank.
    pub fn statement_at(&self, address: Address) -> Option<&Statement> {
        let bank = |statement: &Statement| statement.address.map(|start| start.bank);
        self.statements_at(address)
            .reduce(|best, next| if bank(next) == bank(best) { next } else { best })
    }

    /// What a statement assembled to.
    pub fn bytes(&self, statement: &Statement) -> &[u8] {
        let section = &self.sections[statement.section as usize];
        &section.bytes[statement.offset as usize..][..statement.size as usize]
    }

    /// The expansions around one, from itself out to its root.
    pub fn chain(&self, expansion: u32) -> impl Iterator<Item = &Expansion> {
        std::iter::successors(self.expansions.get(expansion as usize), |inner| {
            inner
                .from
                .map(|(_, outer)| &self.expansions[outer as usize])
        })
    }

    /// The macro calls that led to a statement, innermost first.
    pub fn calls(&self, statement: &Statement) -> impl Iterator<Item = Place> {
        self.chain(statement.expansion)
            .filter(|expansion| expansion.kind == ExpansionKind::Macro)
            .filter_map(|expansion| Some(expansion.from?.0))
    }

    /// The statements written on a line, once for each expansion. For a line that calls a macro,
    /// the first statement of each call.
    pub fn statements_on(&self, file: u32, line: u32) -> impl Iterator<Item = &Statement> {
        let Lines(lines) = self.lines.get_or_init(|| Lines::new(&self.tables));
        let found = lines.get(&(file, line)).into_iter().flatten();
        found.map(|&index| &self.statements[index as usize])
    }

    /// Where the statements of [`Self::statements_on`] run.
    pub fn addresses_on(&self, file: u32, line: u32) -> impl Iterator<Item = Address> {
        self.statements_on(file, line)
            .filter_map(|statement| statement.address)
    }

    /// The routine or block of data that an address lies in, which is never a local label.
    pub fn routine_at(&self, address: Address) -> Option<Located<'_>> {
        self.locate(address, false)
    }

    /// The nearest label at or before an address, local or not.
    pub fn label_at(&self, address: Address) -> Option<Located<'_>> {
        let routine = self.routine_at(address);
        (routine.filter(|routine| routine.offset == 0)).or_else(|| self.locate(address, true))
    }

    /// An address as `label`, `label+3`, or a number if it is outside the program.
    pub fn describe(&self, address: Address) -> String {
        self.label_at(address)
            .map_or_else(|| address.to_string(), |located| located.to_string())
    }

    fn locate(&self, address: Address, locals: bool) -> Option<Located<'_>> {
        let index = self.address_index();
        let symbol = |number: u32| &self.symbols[number as usize];
        let within_section = || {
            let section = self.statement_at(address)?.section;
            index
                .label_before(section, address.value, locals)
                .map(symbol)
        };
        // Such as the top of a stack, which follows the last byte of its section.
        let exactly_there = || {
            let labels = index.labels_at(address.value).iter().map(|&it| symbol(it));
            labels.rev().find(|label| {
                (locals || label.kind == SymbolKind::Label)
                    && label.address.is_some_and(|own| own.matches(address))
            })
        };
        let label = within_section().or_else(exactly_there)?;
        Some(Located {
            label,
            offset: address.value - label.address?.value,
        })
    }

    /// Where a source file is, given the folder of the `.dbg` file that this was read from.
    pub fn path_of(&self, file: u32, dbg_folder: &Path) -> PathBuf {
        let path = &self.files[file as usize].path;
        dbg_folder.join(&self.folder).join(path)
    }

    /// The files whose paths end with these whole components, such as `game.asm` or `ui/game.asm`.
    pub fn files_named(&self, name: &Path) -> impl Iterator<Item = u32> {
        let files = self.files.iter().zip(0..);
        files
            .filter_map(move |(file, index)| Path::new(&file.path).ends_with(name).then_some(index))
    }
}
