//! What could come next: instructions, directives and macros, or the names that are in scope.

use std::collections::HashSet;

use zxkit_z80_asm::{Dialect, language};
use zxkit_z80_debug::{Place, Symbol, SymbolKind};
use zxkit_z80_isa::Mnemonic;

use super::hover::{comment, summary};
use super::symbols::matches;
use crate::scopes::{Role, Scope, is_in_name};
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Range};

const MOST_OFFERED: usize = 1000;
const REGISTERS: &str = "a b c d e h l i r af bc de hl sp ix iy ixh ixl iyh iyl nz z nc po pe p m";

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Symbol(SymbolKind),
    Keyword,
    Parameter,
}

pub(crate) struct Offer {
    pub text: String,
    pub kind: Kind,
    pub detail: String,
    pub comment: Option<String>,
}

pub(crate) struct Completion {
    /// What an offer replaces.
    pub range: Range,
    pub offers: Vec<Offer>,
    pub is_cut_short: bool,
}

fn plain(text: impl Into<String>, kind: Kind, detail: &str) -> Offer {
    Offer {
        text: text.into(),
        kind,
        detail: detail.into(),
        comment: None,
    }
}

pub(crate) fn complete(view: &View, position: Position) -> Option<Completion> {
    let (snapshot, cursor) = (&*view.snapshot, view.place(position));
    let before = &snapshot.source(view.file).line(cursor.line)[..cursor.start as usize];
    if is_in_comment_or_string(before) {
        return None;
    }
    let start = cursor.start
        - before
            .iter()
            .rev()
            .take_while(|&&it| is_in_name(it))
            .count() as u32;
    let typed = snapshot.text(Place { start, ..cursor });
    if typed.starts_with(|it: char| it.is_ascii_digit()) {
        return None;
    }
    // After `sound.`, only what is inside it. The dot of a local label is part of its name.
    let inner_start = typed
        .rfind('.')
        .filter(|&dot| !typed[..dot].trim_start_matches('@').is_empty());
    let inner_start = inner_start.map_or(usize::from(typed.starts_with('@')), |dot| dot + 1);
    let (path, last) = typed.split_at(inner_start);
    let scopes = snapshot.scopes(view.file);
    let scope = scopes.at(cursor.line);
    let is_operand = is_operand(view, Place { start, ..cursor });

    let mut offers = Vec::new();
    if path.is_empty() && is_operand {
        let parameters = scope
            .in_macro
            .iter()
            .flat_map(|&it| &scopes.macros[it].parameters);
        offers.extend(parameters.map(|it| plain(&it.text, Kind::Parameter, "parameter")));
        let own = scopes
            .words
            .iter()
            .filter(|it| it.role == Role::Label && it.text.starts_with('.'));
        let own = own.filter(|it| scope.in_macro.is_some() && it.scope.in_macro == scope.in_macro);
        offers
            .extend(own.map(|it| plain(&it.text, Kind::Symbol(SymbolKind::Local), "local label")));
        offers.extend(
            REGISTERS
                .split(' ')
                .map(|it| plain(it, Kind::Keyword, "register or condition")),
        );
    } else if path.is_empty() {
        offers.extend(operations(snapshot, last));
    }
    offers.retain(|it| matches(last, &it.text));
    let mut symbols = symbols(snapshot, &scope, path, is_operand);
    symbols.retain(|(name, _)| matches(last, name));
    symbols.sort_by_key(|(name, _)| {
        (
            !name.starts_with(last),
            !name.starts_with('.'),
            name.contains('.'),
        )
    });
    let is_cut_short = symbols.len() > MOST_OFFERED;
    offers.extend(
        symbols
            .into_iter()
            .take(MOST_OFFERED)
            .map(|(name, symbol)| Offer {
                text: name.into(),
                kind: Kind::Symbol(symbol.kind),
                detail: summary(snapshot, symbol),
                comment: comment(snapshot, symbol.definition),
            }),
    );
    let mut seen = HashSet::new();
    offers.retain(|it| seen.insert(it.text.clone()));
    let range = snapshot.range(Place {
        start: start + inner_start as u32,
        ..cursor
    });
    Some(Completion {
        range,
        offers,
        is_cut_short,
    })
}

fn is_in_comment_or_string(before: &[u8]) -> bool {
    let mut quote = None;
    for (at, &byte) in before.iter().enumerate() {
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (None, b'"') => quote = Some(byte),
            (None, b'\'') if at == 0 || !is_in_name(before[at - 1]) => quote = Some(byte),
            (None, b';') => return true,
            (None, b'/') if before[..at].ends_with(b"/") => return true,
            _ => {}
        }
    }
    quote.is_some()
}

/// Whether the statement has an operation before the word that is being typed.
fn is_operand(view: &View, typed: Place) -> bool {
    let line = view.snapshot.source(view.file).line(typed.line);
    let before = &line[..typed.start as usize];
    let statement = before
        .iter()
        .rposition(|&it| it == b':')
        .filter(|_| !before.contains(&b'?'));
    let start = statement.map_or(0, |colon| colon as u32 + 1);
    let words = view.snapshot.scopes(view.file).on_line(typed.line);
    before[start as usize..].contains(&b'=')
        || words
            .iter()
            .any(|it| it.role != Role::Label && (start..typed.start).contains(&it.place.start))
}

/// In capitals, for those who write them so.
fn operations(snapshot: &Snapshot, typed: &str) -> Vec<Offer> {
    let in_capitals = typed.starts_with(|it: char| it.is_ascii_uppercase());
    let cased = |word: &str| {
        if in_capitals {
            word.to_uppercase()
        } else {
            word.into()
        }
    };
    let z80 = Mnemonic::all().filter(|it| it.2 || snapshot.dialect != Dialect::Pasmo);
    let next = Mnemonic::next().filter(|it| it.2 <= snapshot.instructions);
    let mnemonics = z80
        .map(|it| (it.0, it.1))
        .chain(next.map(|it| (it.0, it.1)));
    let mnemonics = mnemonics.map(|(name, it)| plain(cased(name), Kind::Keyword, it.summary()));
    let directives = language::directives(snapshot.dialect)
        .map(|it| plain(cased(it), Kind::Keyword, "directive"));
    mnemonics.chain(directives).collect()
}

/// Each symbol that can follow `path`, by the shortest name that means it there.
fn symbols<'a>(
    snapshot: &'a Snapshot,
    scope: &Scope,
    path: &str,
    is_operand: bool,
) -> Vec<(&'a str, &'a Symbol)> {
    let prefixes = scope.meanings(path);
    let name = |symbol: &'a Symbol| {
        let local = symbol
            .name
            .strip_prefix(&scope.owner)
            .filter(|it| path.is_empty() && it.starts_with('.'));
        let is_another_s =
            symbol.kind == SymbolKind::Local && symbol.parent.is_some() && path.is_empty();
        let within = || {
            prefixes
                .iter()
                .find_map(|it| symbol.name.strip_prefix(it))
                .filter(|_| !is_another_s)
        };
        local.or_else(within)
    };
    let fits = |it: &&Symbol| match it.kind {
        SymbolKind::Macro => !is_operand,
        SymbolKind::Struct | SymbolKind::Define => true,
        _ => is_operand && !it.is_private,
    };
    snapshot
        .debug
        .symbols
        .iter()
        .filter(fits)
        .filter_map(|it| Some((name(it)?, it)))
        .collect()
}
