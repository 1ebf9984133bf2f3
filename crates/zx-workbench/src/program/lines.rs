//! From an address to its lines of source, and back.

use zxkit_z80_debug::{Content, ExpansionKind, Statement};
use zxkit_zx_model::Address;

use super::Program;

/// A line as the assembler read it once. A macro's line is another one in each expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// An index into the debug information's files.
    pub file: u32,
    pub line: u32,
    expansion: u32,
}

impl Program {
    /// The statement at an address. Where several take turns there, an instruction that starts
    /// there is preferred.
    pub fn statement(&self, address: Address) -> Option<&Statement> {
        let rank = |statement: &&Statement| {
            let starts = statement
                .address
                .is_some_and(|start| start.value == address.value);
            (statement.content == Content::Code && starts, starts)
        };
        self.info.statements_at(address).max_by_key(rank)
    }

    /// The macro calls that led to an address, outermost first, and then its own line.
    pub fn lines(&self, address: Address) -> Vec<SourceLine> {
        (self.statement(address)).map_or_else(Vec::new, |statement| self.lines_of(statement))
    }

    pub(crate) fn lines_of(&self, statement: &Statement) -> Vec<SourceLine> {
        let calls = (self.info.chain(statement.expansion))
            .filter(|expansion| expansion.kind == ExpansionKind::Macro)
            .filter_map(|expansion| expansion.from);
        let mut lines: Vec<_> = std::iter::once((statement.place, statement.expansion))
            .chain(calls)
            .map(|(place, expansion)| SourceLine {
                file: place.file,
                line: place.line,
                expansion,
            })
            .collect();
        lines.reverse();
        lines
    }

    /// The index in [`Self::lines`] of the outermost line whose code begins at an address.
    pub(crate) fn outermost_line_begun(&self, address: Address) -> Option<usize> {
        let lines = self.lines(address);
        let before = Address {
            value: address.value.wrapping_sub(1),
            ..address
        };
        let shared = shared_lines(&lines, &self.lines(before));
        (shared < lines.len()).then_some(shared)
    }

    /// `game.asm:42`.
    pub fn line_name(&self, line: SourceLine) -> String {
        format!("{}:{}", self.info.files[line.file as usize].path, line.line)
    }

    /// The line of an address, with the macro calls that led to it: `lib.asm:3 by way of game.asm:42`.
    pub fn line_names(&self, address: Address) -> Option<String> {
        let names: Vec<_> = self
            .lines(address)
            .into_iter()
            .rev()
            .map(|line| self.line_name(line))
            .collect();
        (!names.is_empty()).then(|| names.join(" by way of "))
    }

    /// `draw+3 (0x8003), game.asm:42`, or as much of that as is known.
    pub fn place_and_lines(&self, address: Address) -> String {
        let lines = self.line_names(address).map(|names| format!(", {names}"));
        self.describe_fully(address) + &lines.unwrap_or_default()
    }

    /// What a line says, without its indentation and with single spaces.
    pub fn line_text(&self, line: SourceLine) -> String {
        let text = self.info.files[line.file as usize].line_text(line.line);
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The first line at or after `line` that has instructions, and where they begin: once for
    /// each time that the line was assembled.
    pub fn code_from(&self, file: u32, line: u32) -> Option<(u32, Vec<Address>)> {
        let last = self.info.files[file as usize].line_count();
        (line.max(1)..=last).find_map(|line| {
            let mut statements: Vec<_> = self.info.statements_on(file, line).collect();
            statements.retain(|statement| statement.content == Content::Code);
            // Of `inc a : inc b` only the first is a place to stop, but a repeat has one a round.
            statements.dedup_by(|next, first| {
                next.expansion == first.expansion && next.place.start > first.place.start
            });
            let addresses: Vec<_> = statements.iter().filter_map(|it| it.address).collect();
            (!statements.is_empty()).then_some((line, addresses))
        })
    }
}

/// How many of their outer lines two addresses have in common.
pub(crate) fn shared_lines(one: &[SourceLine], other: &[SourceLine]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}
