//! The listing and the symbol file, in sjasmplus's columns, which debuggers and scripts read.

use std::collections::BTreeMap;
use std::fmt::Write;

use zxkit_z80_debug::{DebugInfo, ExpansionKind, Place, RemarkKind, Statement, Symbol, SymbolKind};

const BYTES_IN_A_ROW: usize = 4;
/// A longer run of one byte is cut short.
const LONGEST_RUN: usize = 8;

/// The labels, constants and variables that sjasmplus would list, in order of name.
fn valued(info: &DebugInfo) -> Vec<(&Symbol, i32)> {
    let listed = info
        .symbols
        .iter()
        .filter(|symbol| !symbol.is_private && symbol.kind != SymbolKind::Define);
    let mut symbols: Vec<_> = listed
        .filter_map(|symbol| Some((symbol, symbol.value?)))
        .collect();
    symbols.sort_by_cached_key(|(symbol, _)| (symbol.name.to_lowercase(), &symbol.name));
    symbols.dedup_by_key(|(symbol, _)| &symbol.name);
    symbols
}

pub fn symbol_file(info: &DebugInfo) -> String {
    let line = |(symbol, value): (&Symbol, i32)| format!("{}: EQU 0x{value:08X}\n", symbol.name);
    valued(info).into_iter().map(line).collect()
}

/// The table at the end of a listing. An X marks a symbol that nothing uses.
pub fn symbol_table(info: &DebugInfo) -> String {
    let mut table = format!("\nValue    Label\n------ - {}\n", "-".repeat(59));
    for (symbol, value) in valued(info) {
        let mark = if symbol.references.is_empty() {
            'X'
        } else {
            ' '
        };
        let _ = writeln!(table, "0x{value:04X} {mark} {}", symbol.name);
    }
    table
}

/// Every line of source, beside its address and bytes. `shown` names a file.
pub fn listing(info: &DebugInfo, shown: &dyn Fn(&str) -> String) -> String {
    let mut lister = Lister::new(info, shown);
    for (index, expansion) in (0..).zip(&info.expansions) {
        // The defines of the command line come as a file, whose name is in angle brackets.
        let is_file = !info.files[expansion.file as usize].path.starts_with('<');
        if expansion.from.is_none() && is_file {
            lister.file(index, 0);
        }
    }
    lister.text
}

/// What a line of source led to.
#[derive(Clone, Copy)]
enum Item<'a> {
    Bytes(&'a Statement),
    Expansion(u32),
    /// An `opt`, with what is to be listed from there on.
    Filter(&'a str),
}

struct Lister<'a> {
    info: &'a DebugInfo,
    shown: &'a dyn Fn(&str) -> String,
    /// By the expansion that they lie in, in order of place.
    items: Vec<Vec<(Place, Item<'a>)>>,
    /// The address of the label on a line, by file and line.
    labels: BTreeMap<(u32, u32), u16>,
    number_width: usize,
    /// Just past the last bytes.
    address: u16,
    filter: &'a str,
    text: String,
}

/// The first column of a row: a line's number, and how many includes deep its file is.
#[derive(Clone, Copy)]
struct Margin {
    line: u32,
    depth: usize,
}

impl<'a> Lister<'a> {
    fn new(info: &'a DebugInfo, shown: &'a dyn Fn(&str) -> String) -> Self {
        let mut items = vec![Vec::new(); info.expansions.len()];
        for statement in &info.statements {
            items[statement.expansion as usize].push((statement.place, Item::Bytes(statement)));
        }
        for (index, expansion) in (0..).zip(&info.expansions) {
            if let Some((place, outer)) = expansion.from {
                items[outer as usize].push((place, Item::Expansion(index)));
            }
        }
        for remark in info
            .remarks
            .iter()
            .filter(|it| it.kind == RemarkKind::Listing)
        {
            items[remark.expansion as usize].push((remark.place, Item::Filter(&remark.text)));
        }
        items
            .iter_mut()
            .for_each(|items| items.sort_by_key(|&(place, _)| place));
        let label = |symbol: &Symbol| {
            let Place { file, line, .. } = symbol.definition;
            Some((
                (file, line),
                symbol.address.filter(|_| !symbol.is_private)?.value,
            ))
        };
        let longest = info
            .files
            .iter()
            .map(|file| file.line_count())
            .max()
            .unwrap_or(1);
        Self {
            info,
            shown,
            items,
            labels: info.symbols.iter().filter_map(label).collect(),
            number_width: longest.to_string().len(),
            address: 0,
            filter: "all",
            text: String::new(),
        }
    }

    fn file(&mut self, expansion: u32, depth: usize) {
        let index = self.info.expansions[expansion as usize].file;
        let file = &self.info.files[index as usize];
        let name = (self.shown)(&file.path);
        self.boundary("opened", &name);
        let mut items = std::mem::take(&mut self.items[expansion as usize])
            .into_iter()
            .peekable();
        for line in 1..=file.line_count() {
            let (margin, text) = (Margin { line, depth }, file.line_text(line));
            self.address = self
                .labels
                .get(&(index, line))
                .copied()
                .unwrap_or(self.address);
            let is_filter = |(place, item): &(Place, Item)| {
                place.line <= line && matches!(item, Item::Filter(_))
            };
            while let Some((_, Item::Filter(filter))) = items.next_if(is_filter) {
                self.filter = filter;
            }
            match items
                .next_if(|(place, item)| place.line <= line && matches!(item, Item::Bytes(_)))
            {
                Some((_, Item::Bytes(statement))) => self.bytes(margin, statement, ' ', &text),
                _ => self.row(margin, "", ' ', &text),
            }
            while let Some((_, item)) = items.next_if(|(place, _)| place.line <= line) {
                match item {
                    Item::Bytes(statement) => self.bytes(margin, statement, ' ', ""),
                    Item::Expansion(inner) => self.expansion(inner, margin),
                    Item::Filter(filter) => self.filter = filter,
                }
            }
        }
        self.boundary("closed", &name);
    }

    fn boundary(&mut self, event: &str, name: &str) {
        if self.filter != "nothing" {
            let _ = writeln!(self.text, "# file {event}: {name}");
        }
    }

    /// A macro or a repeat shows only the statements that gave bytes.
    fn expansion(&mut self, expansion: u32, margin: Margin) {
        if self.info.expansions[expansion as usize].kind == ExpansionKind::Include {
            return self.file(expansion, margin.depth + 1);
        }
        for (place, item) in std::mem::take(&mut self.items[expansion as usize]) {
            match item {
                Item::Bytes(statement) => {
                    let text = self.info.files[place.file as usize].line_text(place.line);
                    self.bytes(margin, statement, '>', &text);
                }
                Item::Expansion(inner) => self.expansion(inner, margin),
                Item::Filter(filter) => self.filter = filter,
            }
        }
    }

    fn bytes(&mut self, margin: Margin, statement: &Statement, mark: char, mut text: &str) {
        let hex = |bytes: &[u8]| {
            let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
            let shown = |byte: &u8| [' ', digit(byte >> 4), digit(byte & 0xF)];
            bytes.iter().flat_map(shown).collect::<String>()
        };
        let bytes = self.info.bytes(statement);
        let start = statement
            .address
            .map_or(self.address, |address| address.value);
        self.address = start;
        if bytes.len() > LONGEST_RUN && bytes.iter().all(|&byte| byte == bytes[0]) {
            self.row(margin, &(hex(&bytes[..3]) + "..."), mark, text);
        } else {
            for row in bytes.chunks(BYTES_IN_A_ROW) {
                self.row(margin, &hex(row), mark, std::mem::take(&mut text));
                self.address = self.address.wrapping_add(row.len() as u16);
            }
        }
        self.address = start.wrapping_add(bytes.len() as u16);
    }

    fn row(&mut self, Margin { line, depth }: Margin, bytes: &str, mark: char, text: &str) {
        if self.filter == "nothing" || self.filter == "code" && bytes.is_empty() {
            return;
        }
        let (width, address) = (self.number_width, self.address);
        let margin = format!("{line:width$}{}", "+".repeat(depth));
        let row = format!("{margin:6.6}{address:04X}{bytes:13}{mark}{text}");
        let _ = writeln!(self.text, "{}", row.trim_end());
    }
}
