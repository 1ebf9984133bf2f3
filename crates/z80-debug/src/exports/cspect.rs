//! The symbol map of the CSpect emulator: address, place in all memory, kind and name.

use std::fmt::Write;

use crate::{DebugInfo, SymbolKind};

const LABEL: u8 = 0;
const CONSTANT: u8 = 1;
const VARIABLE: u8 = 2;
const STRUCT: u8 = 4;

pub(super) fn map(info: &DebugInfo) -> String {
    let (device, mut text) = (info.device_or_machine(), String::new());
    let mut symbols: Vec<_> = info
        .symbols
        .iter()
        .filter(|it| !it.is_numbered())
        .filter_map(|it| Some((it, it.value?)))
        .collect();
    symbols.sort_by_key(|(symbol, _)| &symbol.name);
    for (symbol, value) in symbols {
        let (kind, page) = match (symbol.address, symbol.kind) {
            (Some(address), _) => (LABEL, device.page_of(address, symbol.page)),
            (_, SymbolKind::Variable) => (VARIABLE, 0),
            (_, SymbolKind::Struct | SymbolKind::Field) => (STRUCT, 0),
            _ => (CONSTANT, 0),
        };
        let address = value as u32 & 0xFFFF;
        let physical = page * device.page_size + address % device.page_size.max(1);
        // CSpect finds only names in capitals, and wants `@` between a label and its local label.
        let mut name = symbol.name.to_ascii_uppercase();
        let mut dots = symbol.name.rmatch_indices('.').map(|(at, _)| at);
        if let Some(at) = dots.find(|&at| {
            info.symbol(&symbol.name[..at])
                .is_some_and(|it| it.value.is_some())
        }) {
            name.replace_range(at..=at, "@");
        }
        let _ = writeln!(text, "{address:08X} {physical:08X} {kind:02X} {name}");
    }
    text
}
