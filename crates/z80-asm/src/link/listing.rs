//! The listing: the source beside its addresses, bytes and T-states.

use std::fmt::Write;

use zxkit_z80_debug::{Content, DebugInfo, ExpansionKind, SourceFile, Statement, Storage};
use zxkit_z80_isa::{InstructionSet, decode};

use super::image::Image;
use crate::source::readable;

const BYTES_A_ROW: usize = 4;
/// Longer data is cut short.
const MOST_ROWS: usize = 8;

/// A file or expansion that is being listed.
struct Open {
    expansion: u32,
    /// The first line that has not been shown.
    next_line: u32,
}

struct Lister<'a> {
    info: &'a DebugInfo,
    text: String,
    address_width: usize,
    open: Vec<Open>,
}

impl Image {
    /// Every source line with its address, bytes and T-states. `7/12` is the time when a condition
    /// fails and when it holds. The lines of macros and repeats that gave bytes are marked `+`.
    /// In a program with banks, `C000@3` is an address in bank 3.
    pub fn listing_file(&self) -> String {
        let info = self.debug_info();
        let banks = info.sections.iter().filter_map(|it| it.address?.bank);
        let address_width = banks.max().map_or(4, |bank| format!("0000@{bank}").len());
        let mut lister = Lister {
            info: &info,
            text: format!(
                "{:>6}  {:address_width$}  {:11}  {:>5}  Source\n",
                "Line", "Addr", "Bytes", "T"
            ),
            address_width,
            open: Vec::new(),
        };
        for statement in &info.statements {
            lister.reach(statement.expansion);
            lister.statement(statement);
        }
        lister.close_to(0);
        lister.text
    }
}

impl<'a> Lister<'a> {
    /// Leaves and enters files and expansions until this one is the innermost.
    fn reach(&mut self, expansion: u32) {
        if self
            .open
            .last()
            .is_some_and(|open| open.expansion == expansion)
        {
            return;
        }
        let from = |inner: u32| self.info.expansions[inner as usize].from;
        let mut path: Vec<u32> =
            std::iter::successors(Some(expansion), |&inner| Some(from(inner)?.1)).collect();
        path.reverse();
        let shared = (self.open.iter().zip(&path))
            .take_while(|(open, expansion)| open.expansion == **expansion)
            .count();
        self.close_to(shared);
        for &expansion in &path[shared..] {
            if let Some((call, _)) = self.info.expansions[expansion as usize].from {
                self.show_up_to(call.line, true);
            }
            self.open.push(Open {
                expansion,
                next_line: 1,
            });
            if self.in_file() {
                self.heading();
            }
        }
    }

    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            let was_file = self.in_file();
            if was_file {
                self.show_up_to(self.file().line_count(), false);
            }
            self.open.pop();
            if was_file && !self.open.is_empty() {
                self.heading();
            }
        }
    }

    fn innermost(&self) -> usize {
        self.open.last().map_or(0, |open| open.expansion as usize)
    }

    fn file(&self) -> &'a SourceFile {
        &self.info.files[self.info.expansions[self.innermost()].file as usize]
    }

    fn in_file(&self) -> bool {
        let kind = self.info.expansions[self.innermost()].kind;
        matches!(kind, ExpansionKind::Root | ExpansionKind::Include)
    }

    fn heading(&mut self) {
        let path = &self.file().path;
        let _ = writeln!(self.text, "; {path}");
    }

    /// Shows the lines of a file up to this one; of an expansion, this one alone if `wanted`.
    fn show_up_to(&mut self, last: u32, wanted: bool) {
        let first = match self.open.last() {
            Some(open) if self.in_file() => open.next_line,
            _ => last + u32::from(!wanted),
        };
        (first..=last).for_each(|line| self.row(Some(line), "", "", ""));
    }

    fn row(&mut self, line: Option<u32>, address: &str, bytes: &str, time: &str) {
        let mark = if self.in_file() || line.is_none() {
            ' '
        } else {
            '+'
        };
        let number = line.map_or(String::new(), |line| line.to_string());
        let source = line.map_or(String::new(), |line| readable(self.file().line(line)));
        let width = self.address_width;
        let row = format!("{number:>6}{mark} {address:width$}  {bytes:11}  {time:>5}  {source}");
        let _ = writeln!(self.text, "{}", row.trim_end());
        if let (Some(line), Some(open)) = (line, self.open.last_mut()) {
            open.next_line = line + 1;
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let number = statement.place.line;
        self.show_up_to(number - 1, false);
        let shown_already =
            self.in_file() && self.open.last().is_some_and(|open| open.next_line > number);
        let mut line = (!shown_already).then_some(number);
        let section = &self.info.sections[statement.section as usize];
        let Some(start) = section.address else {
            return self.row(line, "----", "", "");
        };
        // After `disp` this is where the bytes are stored, and not where they run.
        let mut address = u32::from(start.value) + statement.offset;
        let undisplaced = statement
            .address
            .filter(|it| address == u32::from(it.value));
        let bank = undisplaced.unwrap_or(start).bank;
        let bank = bank.map_or(String::new(), |bank| format!("@{bank}"));
        if section.storage == Storage::Uninit {
            return self.row(line, &format!("{address:04X}{bank}"), "", "");
        }
        let (mut rest, mut rows) = (self.info.bytes(statement), 0);
        while !rest.is_empty() {
            // The source has spelt these out as instructions, so the widest set reads them rightly.
            let instruction = (statement.content == Content::Code)
                .then(|| decode(rest, address as u16, InstructionSet::CSpect));
            if instruction.is_none() && rows == MOST_ROWS {
                return self.row(None, "", &format!("{} more", rest.len()), "");
            }
            let length = instruction
                .map_or(BYTES_A_ROW, |it| it.length)
                .min(rest.len());
            let time = instruction.map_or(String::new(), |it| it.timing.to_string());
            let hex: Vec<String> = rest[..length]
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect();
            self.row(
                line.take(),
                &format!("{address:04X}{bank}"),
                &hex.join(" "),
                &time,
            );
            (rest, address, rows) = (&rest[length..], address + length as u32, rows + 1);
        }
    }
}
