//! Source-level debugging data, version 1, which DeZog reads.
//!
//! A line is `file|line|macro's file|macro's line|page|value|kind|data`. The kinds are `Z` for the
//! memory, `L` for a symbol (and `F` or `D` in the older form), `T` for an instruction and `K` for
//! a comment.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use zxkit_z80_isa::{InstructionSet, instructions};

use crate::{
    Content, DebugInfo, Device, ExpansionKind, Place, RemarkKind, Statement, Symbol, SymbolKind,
};

/// DeZog's. Comments with them are written whether or not `sldopt` asks.
const USUAL_KEYWORDS: [&str; 3] = ["WPMEM", "LOGPOINT", "ASSERTION"];

const DEEPEST_STRUCT: usize = 32;

/// The line that a debugger shows, and that in a macro's body if the code comes from there.
type Origin = (Place, Option<Place>);

struct Writer<'a> {
    info: &'a DebugInfo,
    device: Device,
    /// Where each `sldopt swapon` or `swapoff` was read, and which it is.
    swaps: Vec<(Vec<(u32, u32)>, bool)>,
    /// The names of the structs and of their instances.
    with_fields: HashSet<&'a str>,
    symbols_written: usize,
    text: String,
}

impl DebugInfo {
    pub fn sld(&self) -> String {
        let swaps = self
            .remarks
            .iter()
            .filter(|it| it.kind == RemarkKind::SldSwap);
        let fields = self
            .symbols
            .iter()
            .filter(|it| it.kind == SymbolKind::Field);
        let mut writer = Writer {
            info: self,
            device: self.device_or_machine(),
            swaps: swaps
                .map(|it| (self.reading_order(it.place, it.expansion), it.text == "on"))
                .collect(),
            with_fields: fields
                .filter_map(|it| Some(&*self.symbols[it.parent? as usize].name))
                .collect(),
            symbols_written: 0,
            text: String::new(),
        };
        writer.head();
        writer.symbols_and_code();
        writer.comments();
        writer.text
    }

    /// Something that sorts as statements are read.
    fn reading_order(&self, place: Place, expansion: u32) -> Vec<(u32, u32)> {
        let outer = self.chain(expansion).filter_map(|it| it.from);
        let mut steps: Vec<_> = [(place, expansion)].into_iter().chain(outer).collect();
        steps.reverse();
        let lines = steps.iter().map(|(place, _)| (place.line, place.start));
        [(steps[0].1, 0)].into_iter().chain(lines).collect()
    }
}

impl Writer<'_> {
    fn line(
        &mut self,
        (shown, other): Origin,
        page: Option<u32>,
        value: i32,
        kind: char,
        data: &str,
    ) {
        // The format has no way to quote these.
        let path = |place: Place| {
            self.info.files[place.file as usize]
                .path
                .replace(['|', '\n', '\r'], "_")
        };
        let other_path = other
            .filter(|it| it.file != shown.file)
            .map(path)
            .unwrap_or_default();
        let (path, line, other_line) = (path(shown), shown.line, other.map_or(0, |it| it.line));
        let page = page.map_or(-1, i64::from);
        let _ = writeln!(
            self.text,
            "{path}|{line}|{other_path}|{other_line}|{page}|{value}|{kind}|{data}"
        );
    }

    fn origin(&self, place: Place, expansion: u32) -> Origin {
        let around = self
            .info
            .chain(expansion)
            .take_while(|it| matches!(it.kind, ExpansionKind::Macro | ExpansionKind::Repeat));
        let Some((call, _)) = around
            .filter(|it| it.kind == ExpansionKind::Macro)
            .last()
            .and_then(|it| it.from)
        else {
            return (place, None);
        };
        let order = (!self.swaps.is_empty()).then(|| self.info.reading_order(place, expansion));
        let before = self
            .swaps
            .iter()
            .filter(|(at, _)| Some(at) <= order.as_ref());
        match before.map(|&(_, on)| if on { 1 } else { -1 }).sum::<i32>() {
            1.. => (place, Some(call)),
            _ => (call, Some(place)),
        }
    }

    fn head(&mut self) {
        let asked = self
            .info
            .remarks
            .iter()
            .filter(|it| it.kind == RemarkKind::SldKeyword);
        let mut keywords = Vec::new();
        for keyword in asked.map(|it| &*it.text).chain(USUAL_KEYWORDS) {
            if !keywords.contains(&keyword) {
                keywords.push(keyword);
            }
        }
        self.text = format!("|SLD.data.version|1\n||K|KEYWORDS|{}\n", keywords.join(","));
        let Device {
            page_size,
            pages,
            slots,
            ..
        } = &self.device;
        let starts: Vec<String> = (0..slots.len() as u32)
            .map(|slot| (slot * page_size).to_string())
            .collect();
        let memory = format!(
            "pages.size:{page_size},pages.count:{pages},slots.count:{},slots.adr:{}",
            slots.len(),
            starts.join(",")
        );
        if let Some(section) = self.info.sections.first() {
            let start = Place {
                line: 1,
                ..section.definition
            };
            self.line((start, None), None, -1, 'Z', &memory);
        }
    }

    /// DeZog takes an instruction's module and routine from the last symbol before it.
    fn symbols_and_code(&mut self) {
        let info = self.info;
        let labels = info
            .symbols
            .iter()
            .enumerate()
            .filter(|(_, it)| it.kind.is_label());
        let last_label: HashMap<_, _> = labels
            .map(|(index, it)| ((it.section, it.address), index))
            .collect();
        let mut written = 0;
        for statement in info.statements.iter().filter(|it| it.address.is_some()) {
            if let Some(&last) = last_label.get(&(Some(statement.section), statement.address)) {
                for symbol in info.symbols.get(written..=last).unwrap_or_default() {
                    self.symbol(symbol, Some(statement));
                }
                written = written.max(last + 1);
            }
            // A constant above the statement may own the local labels that it uses.
            let is_above = |it: &&Symbol| {
                it.address.is_none()
                    && (it.value.is_none()
                        || it.definition.file == statement.place.file
                            && it.definition.line < statement.place.line)
            };
            for symbol in info.symbols[written..].iter().take_while(is_above) {
                self.symbol(symbol, None);
                written += 1;
            }
            self.code(statement);
        }
        info.symbols[written..]
            .iter()
            .for_each(|it| self.symbol(it, None));
    }

    fn code(&mut self, statement: &Statement) {
        let Some(start) = statement
            .address
            .filter(|_| statement.content == Content::Code)
        else {
            return;
        };
        let origin = self.origin(statement.place, statement.expansion);
        let page = self.device.page_of(start, statement.page);
        for instruction in instructions(
            self.info.bytes(statement),
            start.value,
            InstructionSet::CSpect,
        ) {
            self.line(origin, Some(page), instruction.address.into(), 'T', "");
        }
    }

    /// `next` is a statement soon after it. Variables and numbered labels are left out.
    fn symbol(&mut self, symbol: &Symbol, next: Option<&Statement>) {
        let (Some(value), false) = (symbol.value, symbol.kind == SymbolKind::Variable) else {
            return;
        };
        if symbol.is_numbered() {
            return;
        }
        let name_of = |index: Option<u32>| index.map(|it| &*self.info.symbols[it as usize].name);
        let within = |outer: &str| symbol.name.strip_prefix(outer)?.strip_prefix('.');
        let module = name_of(symbol.module)
            .filter(|it| within(it).is_some())
            .unwrap_or_default();
        let name = within(module)
            .filter(|_| !module.is_empty())
            .unwrap_or(&symbol.name);
        let local = name_of(symbol.parent)
            .and_then(within)
            .filter(|_| symbol.kind != SymbolKind::Field);
        // A private label is there once for each call or block, so it goes under a number.
        let serial = format!("_{}", self.symbols_written);
        self.symbols_written += 1;
        let (main, local) = match (symbol.is_private, local) {
            (true, _) => (name.split_once('>')).unwrap_or((&serial, name.trim_start_matches('.'))),
            (_, Some(local)) if local.len() < name.len() => {
                (&name[..name.len() - local.len() - 1], local)
            }
            _ => (name, ""),
        };
        let is_in_struct = matches!(symbol.kind, SymbolKind::Struct | SymbolKind::Field)
            || self.with_fields.contains(&*symbol.name);
        let traits = [
            (!local.is_empty(), ",+local"),
            (symbol.kind == SymbolKind::Constant, ",+equ"),
            (symbol.is_private, ",+macro"),
            (is_in_struct && symbol.address.is_none(), ",+struct_def"),
            (is_in_struct && symbol.address.is_some(), ",+struct_data"),
        ];
        let traits: String = traits.iter().filter(|it| it.0).map(|it| it.1).collect();
        // The field of an instance is shown where the instance is.
        let owners = std::iter::successors(Some(symbol), |it| {
            let parent = it
                .parent
                .filter(|_| it.kind == SymbolKind::Field && it.address.is_some())?;
            Some(&self.info.symbols[parent as usize])
        });
        let place = owners
            .take(DEEPEST_STRUCT)
            .last()
            .unwrap_or(symbol)
            .definition;
        let beside = next.filter(|it| {
            it.address == symbol.address
                && it.place.file == place.file
                && (symbol.is_private || it.place.line == place.line)
        });
        let origin = beside.map_or((place, None), |it| self.origin(place, it.expansion));
        let page = symbol
            .address
            .map(|it| self.device.page_of(it, symbol.page));
        if !is_in_struct {
            self.line(
                origin,
                page,
                value,
                if page.is_some() { 'F' } else { 'D' },
                &symbol.name,
            );
        }
        self.line(
            origin,
            page,
            value,
            'L',
            &format!("{module},{main},{local}{traits}"),
        );
    }

    fn comments(&mut self) {
        for comment in self
            .info
            .remarks
            .iter()
            .filter(|it| it.kind == RemarkKind::Comment)
        {
            if let Some(address) = comment.address {
                let (origin, page) = (
                    self.origin(comment.place, comment.expansion),
                    self.device.page_of(address, comment.page),
                );
                self.line(origin, Some(page), address.value.into(), 'K', &comment.text);
            }
        }
    }
}
