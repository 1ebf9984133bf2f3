//! The outline of a file, and finding a symbol by its name.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use zxkit_z80_debug::{Place, Symbol, SymbolKind};

use super::hover::summary;
use crate::snapshot::{Snapshot, View};
use crate::text::{Range, Site};
use crate::workspace::Workspace;

const MOST_FOUND: usize = 1000;

pub(crate) struct Entry {
    pub name: String,
    pub kind: SymbolKind,
    pub detail: String,
    /// Of the name.
    pub place: Range,
    /// Of all that belongs to it.
    pub extent: Range,
    pub children: Vec<Entry>,
}

pub(crate) fn outline(view: &View) -> Vec<Entry> {
    let snapshot = &*view.snapshot;
    // A macro's labels are defined once for each call, and a field once for each instance.
    let mut defined = BTreeMap::new();
    for symbol in snapshot
        .debug
        .symbols
        .iter()
        .filter(|it| snapshot.is_same_file(it.definition.file, view.file))
    {
        let Place { line, start, .. } = symbol.definition;
        defined.entry((line, start)).or_insert(symbol);
    }
    let symbols: Vec<&Symbol> = defined.into_values().collect();
    entries(
        view,
        &symbols,
        None,
        snapshot.source(view.file).line_count(),
    )
}

/// `symbols` are all that is defined within `around`, which ends on `last_line`.
fn entries(
    view: &View,
    mut symbols: &[&Symbol],
    around: Option<&Symbol>,
    last_line: u32,
) -> Vec<Entry> {
    let (snapshot, mut found) = (&*view.snapshot, Vec::new());
    while let [symbol, rest @ ..] = symbols {
        let inner = &rest[..count_within(view, symbol, rest)];
        symbols = &rest[inner.len()..];
        let first = symbol.definition.line;
        let limit = symbols
            .first()
            .map_or(last_line, |next| next.definition.line.saturating_sub(1));
        let least = inner.last().unwrap_or(symbol).definition.line;
        let last = match symbol.kind {
            SymbolKind::Constant
            | SymbolKind::Variable
            | SymbolKind::Define
            | SymbolKind::Field => least,
            SymbolKind::Macro => {
                macro_body(view, symbol).map_or(least, |body| limit.min(*body.end()).max(least))
            }
            SymbolKind::Struct => (least + 1..=limit)
                .find(|&line| has_code(snapshot, view.file, line))
                .unwrap_or(least),
            _ => (least..=limit)
                .rfind(|&line| has_code(snapshot, view.file, line))
                .unwrap_or(least),
        };
        let line = |number| snapshot.range(snapshot.whole_line(view.file, number));
        found.push(Entry {
            name: name_within(symbol, around),
            kind: symbol.kind,
            detail: summary(snapshot, symbol),
            place: snapshot.range(symbol.definition),
            extent: Range {
                start: line(first).start,
                end: line(last).end,
            },
            children: entries(view, inner, Some(symbol), last),
        });
    }
    found
}

fn macro_body<'a>(view: &'a View, symbol: &Symbol) -> Option<&'a RangeInclusive<u32>> {
    let mut bodies = view
        .snapshot
        .scopes(view.file)
        .macros
        .iter()
        .map(|it| &it.lines);
    bodies.find(|lines| *lines.start() == symbol.definition.line)
}

fn has_code(snapshot: &Snapshot, file: u32, line: u32) -> bool {
    !matches!(
        snapshot.source(file).line(line).trim_ascii(),
        [] | [b';', ..] | [b'/', b'/', ..]
    )
}

/// How many of the symbols that follow one lie within it.
fn count_within(view: &View, outer: &Symbol, rest: &[&Symbol]) -> usize {
    let debug = &view.snapshot.debug;
    let is_under = |inner: &Symbol| {
        inner
            .name
            .strip_prefix(&outer.name)
            .is_some_and(|it| it.starts_with('.'))
    };
    let count =
        |is_within: &dyn Fn(&Symbol) -> bool| rest.iter().take_while(|it| is_within(it)).count();
    match outer.kind {
        SymbolKind::Macro => {
            let body = macro_body(view, outer);
            count(&|it| body.is_some_and(|body| body.contains(&it.definition.line)))
        }
        SymbolKind::Module => {
            let scopes = view.snapshot.scopes(view.file);
            let module_of = |it: &Symbol| format!("{}.", scopes.at(it.definition.line).module);
            count(&|it| {
                it.name != outer.name && module_of(it).starts_with(&format!("{}.", outer.name))
            })
        }
        SymbolKind::Label | SymbolKind::Struct => {
            let is_own = |it: &Symbol| {
                is_under(it)
                    || it.kind == SymbolKind::Local
                    || it
                        .parent
                        .is_some_and(|it| debug.symbols[it as usize].name == outer.name)
            };
            // A constant may stand among a routine's local labels.
            let run = count(&|it| {
                is_own(it) || matches!(it.kind, SymbolKind::Constant | SymbolKind::Variable)
            });
            rest[..run]
                .iter()
                .rposition(|it| is_own(it))
                .map_or(0, |last| last + 1)
        }
        _ => 0,
    }
}

/// As it is written there: a local label with its dot, and a field without.
fn name_within(symbol: &Symbol, around: Option<&Symbol>) -> String {
    let name = &*symbol.name;
    match around.and_then(|outer| Some((outer.kind, name.strip_prefix(&outer.name)?))) {
        Some((SymbolKind::Label, rest)) if rest.starts_with('.') => rest.into(),
        Some((_, rest)) if rest.starts_with('.') => rest[1..].into(),
        _ => name.into(),
    }
}

/// Whether the letters of a query come in a name in order, in any letter case.
pub(super) fn matches(query: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    query
        .bytes()
        .all(|wanted| letters.any(|it| it.eq_ignore_ascii_case(&wanted)))
}

/// The symbols of every program that match a query, the best first.
pub(crate) fn search(workspace: &mut Workspace, query: &str) -> Vec<(String, SymbolKind, Site)> {
    let programs = workspace.programs_with("");
    let (mut found, lower) = (Vec::new(), query.to_lowercase());
    for snapshot in &programs {
        let is_wanted = |it: &&Symbol| {
            !it.is_private && snapshot.is_on_disk(it.definition.file) && matches(query, &it.name)
        };
        found.extend(
            snapshot
                .debug
                .symbols
                .iter()
                .filter(is_wanted)
                .map(|it| (snapshot, it)),
        );
    }
    found.sort_by_cached_key(|(_, it)| (!it.name.to_lowercase().contains(&lower), it.name.len()));
    let mut seen = HashSet::new();
    let found = found
        .into_iter()
        .map(|(snapshot, it)| (it.name.clone(), it.kind, snapshot.site(it.definition)));
    found
        .filter(|it| seen.insert(it.clone()))
        .take(MOST_FOUND)
        .collect()
}
