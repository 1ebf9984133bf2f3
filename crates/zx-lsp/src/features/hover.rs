//! What to say about the name or instruction under the cursor, in Markdown.

use std::collections::BTreeSet;

use zxkit_z80_debug::{Content, Place, Statement, Symbol, SymbolKind};
use zxkit_z80_isa::{Decoded, FlagEffect, Flags, Mnemonic};

use super::resolve::{self, Meaning};
use super::timing;
use crate::scopes::Role;
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Range};

const MOST_MEANINGS: usize = 4;
const MOST_BYTES: usize = 16;
const MOST_COMMENT_LINES: usize = 40;

pub(crate) fn hover(view: &View, position: Position) -> Option<(Range, String)> {
    let snapshot = &*view.snapshot;
    let (place, text) = match resolve::at(view, position) {
        Some((place, Meaning::Symbols(symbols))) => (place, about_symbols(view, place, &symbols)),
        Some((place, Meaning::Parameter { definition, .. } | Meaning::Unassembled(definition))) => {
            (
                place,
                code_block(
                    snapshot
                        .source(definition.file)
                        .line_text(definition.line)
                        .trim(),
                ),
            )
        }
        None => about_statement(view, view.place(position))?,
    };
    Some((snapshot.range(place), text))
}

/// Whatever the text holds, it cannot end the block.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{text}\n{fence}")
}

fn code_block(text: &str) -> String {
    fenced("z80", text)
}

fn about_symbols(view: &View, place: Place, symbols: &[&Symbol]) -> String {
    let snapshot = &*view.snapshot;
    let mut parts: Vec<String> = Vec::new();
    for symbol in symbols.iter().take(MOST_MEANINGS) {
        let heading = match symbol.kind {
            SymbolKind::Macro | SymbolKind::Define => {
                let line = snapshot
                    .source(symbol.definition.file)
                    .line_text(symbol.definition.line);
                line.split_whitespace().collect::<Vec<_>>().join(" ")
            }
            _ => symbol.name.clone(),
        };
        parts.extend([code_block(&heading), summary(snapshot, symbol)]);
    }
    if symbols.len() > MOST_MEANINGS {
        parts.push(format!("and {} more", symbols.len() - MOST_MEANINGS));
    }
    let definitions: BTreeSet<Place> = symbols
        .iter()
        .take(MOST_MEANINGS)
        .map(|it| it.definition)
        .collect();
    parts.extend(
        definitions
            .into_iter()
            .filter_map(|it| Some(fenced("text", &comment(snapshot, it)?))),
    );
    if symbols[0].kind == SymbolKind::Macro
        && place.line != symbols[0].definition.line
        && let Some(cost) = timing::costs(view, place.line..=place.line).get(&place.line)
    {
        let time = if cost.has_code() {
            format!(", {cost} T-states")
        } else {
            String::new()
        };
        parts.push(format!(
            "This line: {}{time}",
            count_of_bytes(cost.bytes as usize)
        ));
    }
    parts.join("\n\n")
}

/// Its kind, value and bank.
pub(super) fn summary(snapshot: &Snapshot, symbol: &Symbol) -> String {
    let (kind, relation) = match symbol.kind {
        SymbolKind::Label => ("label", "at"),
        SymbolKind::Local => ("local label", "at"),
        SymbolKind::Constant => ("constant", "="),
        SymbolKind::Variable => ("variable", "that ends as"),
        SymbolKind::Macro => ("macro", ""),
        SymbolKind::Define => ("define", ""),
        SymbolKind::Struct => ("struct", "of size"),
        SymbolKind::Field => ("field", "at"),
        SymbolKind::Module => ("module", ""),
    };
    let Some(value) = symbol.value else {
        let is_dropped = symbol.kind.is_label() && snapshot.debug.complete;
        return format!(
            "{kind}{}",
            if is_dropped {
                " that the linker leaves out, as nothing uses it"
            } else {
                ""
            }
        );
    };
    let digits = if symbol.kind.is_label() || value > 0xFF {
        4
    } else {
        2
    };
    let sign = if value < 0 { "-" } else { "" };
    let bank = symbol
        .address
        .and_then(|it| it.bank)
        .map(|bank| format!(", bank {bank}"));
    let page = || {
        symbol.page.filter(|_| {
            snapshot
                .debug
                .device
                .as_ref()
                .is_some_and(|it| it.pages > 4)
        })
    };
    let bank = bank
        .or_else(|| Some(format!(", page {}", page()?)))
        .unwrap_or_default();
    format!(
        "{kind} {relation} {sign}0x{:0digits$X} ({value}){bank}",
        value.unsigned_abs()
    )
}

/// The comment lines just above a definition, and the comment after it.
pub(super) fn comment(snapshot: &Snapshot, definition: Place) -> Option<String> {
    let source = snapshot.source(definition.file);
    let uncommented = |line: &str| {
        let text = line.trim();
        let text = (text.strip_prefix(';').map(|it| it.trim_start_matches(';')))
            .or(text.strip_prefix("//"))?;
        Some(text.strip_prefix(' ').unwrap_or(text).to_owned())
    };
    let is_rule = |line: &String| line.len() > 3 && line.chars().all(|it| "-=*_#/ ".contains(it));
    let line = source.line_text(definition.line);
    // A comment far to the right goes on from the line before it.
    let indent = |text: &str| text.len() - text.trim_start().len();
    let above = (1..definition.line)
        .rev()
        .map(|number| source.line_text(number));
    let above = above.map_while(|it| uncommented(&it).filter(|_| indent(&it) <= indent(&line) + 8));
    let mut lines: Vec<String> = above
        .take(MOST_COMMENT_LINES)
        .filter(|it| !is_rule(it))
        .collect();
    lines.reverse();
    let is_outside_quotes = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let after = line
        .match_indices(';')
        .map(|it| it.0)
        .find(is_outside_quotes);
    lines.extend(after.and_then(|at| uncommented(&line[at..])));
    Some(lines.join("\n").trim().to_owned()).filter(|it| !it.is_empty())
}

fn count_of_bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

fn hexadecimal(bytes: &[u8]) -> String {
    let shown: Vec<String> = bytes
        .iter()
        .take(MOST_BYTES)
        .map(|it| format!("{it:02X}"))
        .collect();
    format!(
        "`{}{}`",
        shown.join(" "),
        if bytes.len() > MOST_BYTES { " …" } else { "" }
    )
}

fn about_statement(view: &View, cursor: Place) -> Option<(Place, String)> {
    let snapshot = &*view.snapshot;
    let words = snapshot.scopes(view.file).on_line(cursor.line);
    let operation = words
        .iter()
        .rfind(|it| it.role == Role::Operation && it.place.start <= cursor.start);
    let mnemonic = operation.and_then(|it| Mnemonic::named(&it.text.to_lowercase()));
    let mut statements = snapshot
        .debug
        .statements
        .iter()
        .filter(|it| view.touches(cursor, it.place));
    let Some(first) = statements.next() else {
        let place = operation
            .map(|it| it.place)
            .filter(|&it| view.touches(cursor, it))?;
        return Some((
            place,
            format!("**{}**: {}", mnemonic?.name(), mnemonic?.summary()),
        ));
    };
    let at = first
        .address
        .map(|it| format!(" at {it}"))
        .unwrap_or_default();
    let bytes = snapshot.debug.bytes(first);
    if first.content != Content::Code {
        return Some((
            first.place,
            format!(
                "{}{at}: {}",
                count_of_bytes(bytes.len()),
                hexadecimal(bytes)
            ),
        ));
    }
    let code: Vec<Decoded> = timing::code_of(snapshot, first).collect();
    let heading = mnemonic
        .filter(|_| code.len() == 1)
        .map(|it| format!("**{}**: {}", it.name(), it.summary()));
    let mut parts: Vec<String> = heading.into_iter().collect();
    parts.extend(code.iter().map(|it| about_instruction(it, first)));
    Some((first.place, parts.join("\n\n")))
}

fn about_instruction(instruction: &Decoded, statement: &Statement) -> String {
    let Decoded { timing, flow, .. } = instruction;
    let time = match (timing.not_taken, timing.taken) {
        (quick, slow) if quick == slow => format!("{quick} T-states"),
        (quick, slow) if *flow == zxkit_z80_isa::Flow::Next => {
            format!("{slow} T-states while it repeats, then {quick}")
        }
        (quick, slow) => format!("{slow} T-states if taken, and {quick} if not"),
    };
    let at = statement.address.map(|mut at| {
        at.value = instruction.address;
        format!(" at {at}")
    });
    let (text, bytes) = (
        code_block(&instruction.text()),
        hexadecimal(instruction.bytes()),
    );
    format!(
        "{text}\n\nBytes {bytes}{}; {time}\n\n{}",
        at.unwrap_or_default(),
        flags(instruction.flags)
    )
}

fn flags(flags: Flags) -> String {
    let groups = [
        (FlagEffect::ByResult, "by the result"),
        (FlagEffect::Parity, "is parity"),
        (FlagEffect::Overflow, "is overflow"),
        (FlagEffect::Set, "set"),
        (FlagEffect::Cleared, "cleared"),
        (FlagEffect::Undefined, "undefined"),
        (FlagEffect::Kept, "kept"),
    ];
    if flags == Flags::KEPT {
        return "Flags: all kept".into();
    }
    let described = groups.into_iter().filter_map(|(effect, words)| {
        let names = Flags::NAMES
            .into_iter()
            .zip(flags.0)
            .filter(|it| it.1 == effect);
        let names: Vec<&str> = names.map(|it| it.0).collect();
        (!names.is_empty()).then(|| format!("{} {words}", names.join(", ")))
    });
    format!("Flags: {}", described.collect::<Vec<_>>().join("; "))
}
