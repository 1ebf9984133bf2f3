//! The listing: the source beside its addresses, bytes and T-states.

use std::fmt::Write;

use super::image::{Image, Linked};
use crate::isa::decode;
use crate::object::{Statement, Unit};
use crate::source::{Entrance, readable};

const BYTES_A_ROW: usize = 4;
/// Longer data is cut short.
const MOST_ROWS: usize = 8;

/// A file or expansion that is being listed.
struct Open {
    context: u32,
    /// The first line that has not been shown.
    next_line: usize,
}

struct Lister<'a> {
    unit: &'a Unit,
    text: &'a mut String,
    open: Vec<Open>,
}

impl Image {
    /// Every source line with its address, bytes and T-states. `7/12` is the time when a condition
    /// fails and when it holds. The lines of macros and repeats that gave bytes are marked `+`.
    pub fn listing_file(&self) -> String {
        let mut text = format!(
            "{:>6}  {:4}  {:11}  {:>5}  Source\n",
            "Line", "Addr", "Bytes", "T"
        );
        for (unit, sections) in self.linked_by_object() {
            let mut lister = Lister {
                unit,
                text: &mut text,
                open: Vec::new(),
            };
            for statement in &unit.statements {
                lister.reach(statement.span.context);
                lister.statement(statement, sections[statement.section as usize]);
            }
            lister.close_to(0);
        }
        text
    }
}

impl Lister<'_> {
    /// Leaves and enters files and expansions until `context` is the innermost.
    fn reach(&mut self, context: u32) {
        if self.open.last().is_some_and(|open| open.context == context) {
            return;
        }
        let contexts = &self.unit.sources.contexts;
        let outer = |&inner: &u32| {
            Some(contexts[inner as usize])
                .filter(|it| it.entrance != Entrance::Root)
                .map(|it| it.from.context)
        };
        let mut path: Vec<u32> = std::iter::successors(Some(context), outer).collect();
        path.reverse();
        let shared = self
            .open
            .iter()
            .zip(&path)
            .take_while(|(open, context)| open.context == **context)
            .count();
        self.close_to(shared);
        for &context in &path[shared..] {
            let entered = contexts[context as usize];
            if entered.entrance != Entrance::Root {
                self.show_up_to(
                    self.unit
                        .sources
                        .file(entered.from)
                        .line_number(entered.from.start),
                    true,
                );
            }
            self.open.push(Open {
                context,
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
                self.show_up_to(self.file().line_number(u32::MAX), false);
            }
            self.open.pop();
            if was_file && !self.open.is_empty() {
                self.heading();
            }
        }
    }

    fn context(&self) -> crate::source::Context {
        self.unit.sources.contexts[self.open.last().map_or(0, |open| open.context as usize)]
    }

    fn file(&self) -> &crate::source::SourceFile {
        &self.unit.sources.files[self.context().file as usize]
    }

    fn in_file(&self) -> bool {
        matches!(self.context().entrance, Entrance::Root | Entrance::Include)
    }

    fn heading(&mut self) {
        let name = self.file().name.clone();
        let _ = writeln!(self.text, "; {name}");
    }

    /// Shows the lines of a file up to this one; of an expansion, this one alone if `wanted`.
    fn show_up_to(&mut self, last: usize, wanted: bool) {
        let first = match self.open.last() {
            Some(open) if self.in_file() => open.next_line,
            _ => last + usize::from(!wanted),
        };
        (first..=last).for_each(|line| self.row(Some(line), "", "", ""));
    }

    fn row(&mut self, line: Option<usize>, address: &str, bytes: &str, time: &str) {
        let mark = if self.in_file() || line.is_none() {
            ' '
        } else {
            '+'
        };
        let number = line.map_or(String::new(), |line| line.to_string());
        let source = line.map_or(String::new(), |line| readable(self.file().line(line)));
        let row = format!("{number:>6}{mark} {address:4}  {bytes:11}  {time:>5}  {source}");
        let _ = writeln!(self.text, "{}", row.trim_end());
        if let (Some(line), Some(open)) = (line, self.open.last_mut()) {
            open.next_line = line + 1;
        }
    }

    fn statement(&mut self, statement: &Statement, linked: Linked) {
        let number = self.file().line_number(statement.span.start);
        self.show_up_to(number - 1, false);
        let shown_already =
            self.in_file() && self.open.last().is_some_and(|open| open.next_line > number);
        let mut line = (!shown_already).then_some(number);
        let Some(start) = linked.address else {
            return self.row(line, "----", "", "");
        };
        let mut address = start + statement.bytes.start;
        if linked.section.attributes.uninit {
            return self.row(line, &format!("{address:04X}"), "", "");
        }
        let mut rest = &linked.bytes[statement.bytes.start as usize..statement.bytes.end as usize];
        let mut rows = 0;
        while !rest.is_empty() {
            let instruction = statement
                .is_instruction
                .then(|| decode(rest, address as u16));
            if instruction.is_none() && rows == MOST_ROWS {
                return self.row(None, "", &format!("{} more", rest.len()), "");
            }
            let length = instruction
                .as_ref()
                .map_or(BYTES_A_ROW, |instruction| instruction.length)
                .min(rest.len());
            let time = match instruction
                .map(|instruction| (instruction.tstates, instruction.tstates_taken))
            {
                Some((always, taken)) if always == taken => always.to_string(),
                Some((falling_through, taken)) => format!("{falling_through}/{taken}"),
                None => String::new(),
            };
            let hex: Vec<String> = rest[..length]
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect();
            self.row(
                line.take(),
                &format!("{address:04X}"),
                &hex.join(" "),
                &time,
            );
            (rest, address, rows) = (&rest[length..], address + length as u32, rows + 1);
        }
    }
}
