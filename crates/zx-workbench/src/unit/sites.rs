//! Where the directives and the instructions of the test files are in memory.

use std::collections::HashMap;

use zxkit_z80_debug::{Content, DebugInfo, Place, Statement};
use zxkit_zx_model::{Address, Bank, memory};

use super::directive::Directive;
use super::link::Linked;
use super::script::Script;
use crate::program::loaded_at;

/// A directive where it was assembled. One in a macro has a site for each expansion.
pub(super) struct Site<'a> {
    pub directive: &'a Directive,
    /// Its first statement of data.
    pub statement: &'a Statement,
    /// The bytes of all its statements.
    pub data: Vec<u8>,
    /// Whether it lies between `test` and `endtest`, and not in a subroutine.
    pub is_in_test: bool,
}

/// By the address in its bank.
pub(super) struct Sites<'a> {
    pub directives: HashMap<Address, Site<'a>>,
    /// The instructions of the test files, and whether each is between `test` and `endtest`.
    pub own_code: HashMap<Address, bool>,
}

impl<'a> Sites<'a> {
    pub fn of(linked: &'a Linked) -> Self {
        let info = linked.program.info();
        let scripts: Vec<Option<&Script>> = info
            .files
            .iter()
            .map(|file| linked.scripts.get(&file.path))
            .collect();
        let script = |place: Place| scripts[place.file as usize];
        let directive_at = |place: Place| {
            let script = script(place)?;
            Some(
                &script.directives
                    [script.directive_at(place.line as usize, place.start as usize)?]
                .directive,
            )
        };
        let mut sites = Self {
            directives: HashMap::new(),
            own_code: HashMap::new(),
        };
        let mut statements = info.statements.iter().peekable();
        while let Some(statement) = statements.next() {
            let outermost = info.calls(statement).last().unwrap_or(statement.place);
            let is_in_test = script(outermost)
                .map(|it| it.is_in_test(outermost.line as usize, outermost.start as usize));
            let Some(address) = statement.address.map(loaded_at) else {
                continue;
            };
            if statement.content == Content::Code {
                sites.own_code.extend(is_in_test.map(|it| (address, it)));
            } else if let Some(directive) = directive_at(statement.place) {
                // Memory directives may be two statements: an address, and then the contents.
                let second = statements.next_if(|next| {
                    next.expansion == statement.expansion
                        && next.place.start > statement.place.start
                        && directive_at(next.place).is_some_and(|it| std::ptr::eq(it, directive))
                });
                let data = [
                    info.bytes(statement),
                    second.map_or(&[], |it| info.bytes(it)),
                ]
                .concat();
                let is_in_test = is_in_test == Some(true);
                sites.directives.insert(
                    address,
                    Site {
                        directive,
                        statement,
                        data,
                        is_in_test,
                    },
                );
            }
        }
        sites
    }
}

impl Site<'_> {
    /// The bank of an address that this directive gives: that of the label it was counted from.
    pub fn bank_of(&self, info: &DebugInfo, address: u16) -> Option<Bank> {
        let lines: Vec<_> = info
            .calls(self.statement)
            .chain([self.statement.place])
            .map(|it| (it.file, it.line))
            .collect();
        let labels = info.symbols.iter().filter_map(|symbol| {
            let own = symbol.address.filter(|own| {
                own.bank.is_some() && memory::slot(own.value) == memory::slot(address)
            })?;
            let first_use = symbol
                .references
                .iter()
                .filter(|it| lines.contains(&(it.file, it.line)))
                .map(|it| it.start)
                .min()?;
            Some((first_use, own.bank))
        });
        labels.min()?.1
    }
}
