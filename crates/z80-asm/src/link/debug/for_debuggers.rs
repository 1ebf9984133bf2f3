//! What other debuggers are given, and the files that `bplist` and `cspectmap` ask for.

use zxkit_z80_debug::{DebugInfo, Tables};

use super::names::PRIVATE;
use crate::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use crate::link::Image;
use crate::object::RemarkKind::{Breakpoint, BreakpointList, CspectMap};
use crate::object::Unit;
use crate::output::SavedFile;
use crate::source::{Entrance, readable};

/// For each private definition, the calls that it lies in as sjasmplus names them: `12.11` is
/// within the call numbered 12, which is within that numbered 11. `earlier` counts the calls of all objects.
fn macro_calls(unit: &Unit, earlier: &mut usize) -> Vec<String> {
    let contexts = &unit.sources.contexts;
    let calls = (0..)
        .zip(contexts)
        .filter(|it| it.1.entrance == Entrance::Macro);
    let calls: Vec<u32> = calls.map(|(index, _)| index).collect();
    let first = std::mem::replace(earlier, *earlier + calls.len());
    let definitions = unit.records.definitions.iter();
    let private = definitions.filter(|it| it.name.contains(PRIVATE));
    let named = private.map(|definition| {
        let symbol = definition.symbol.map(|it| &unit.symbols[it as usize]);
        let span = symbol.map_or(definition.span, |it| it.span);
        let around = [span]
            .into_iter()
            .chain(unit.sources.chain(span).map(|it| it.from));
        let numbers = around.filter_map(|it| calls.binary_search(&it.context).ok());
        Vec::from_iter(numbers.map(|it| (first + it).to_string())).join(".")
    });
    named.collect()
}

impl Image {
    /// Debug information in which a macro's local label has its call in its name, as `12>loop`.
    #[doc(hidden)]
    pub fn tables_for_debuggers(&self) -> Tables {
        let mut tables = self.debug_info().into_tables();
        let private = tables.symbols.iter_mut().filter(|it| it.is_private);
        let mut earlier = 0;
        let calls = (self.objects.iter()).flat_map(|it| macro_calls(&it.0, &mut earlier));
        for (symbol, calls) in private.zip(calls).filter(|(_, calls)| !calls.is_empty()) {
            if let Some(name) = symbol.name.strip_prefix('.') {
                symbol.name = format!("{calls}{PRIVATE}{name}");
            }
        }
        tables
    }

    /// Whether the source has `bplist`, `setbp` or `cspectmap`.
    #[doc(hidden)]
    pub fn asks_for_debugger_files(&self) -> bool {
        let mut remarks = self
            .objects
            .iter()
            .flat_map(|object| &object.0.records.remarks);
        remarks.any(|it| matches!(it.kind, Breakpoint | BreakpointList | CspectMap))
    }

    /// The files, and warnings about what could not go in them.
    #[doc(hidden)]
    pub fn debugger_files(&self) -> (Vec<SavedFile>, Diagnostics) {
        if !self.asks_for_debugger_files() {
            return Default::default();
        }
        let info = DebugInfo::new(self.tables_for_debuggers());
        let mut warnings = Diagnostics::default();
        let asked = info.debugger_files();
        for (place, message) in asked.warnings {
            let file = &info.files[place.file as usize];
            let line = file.line(place.line);
            let characters = |bytes: &[u8]| readable(bytes).chars().count();
            let location = Location {
                file: file.path.clone(),
                line: place.line as usize,
                column: characters(&line[..place.start as usize]) + 1,
                length: characters(&line[place.columns()]),
                text: readable(line),
            };
            warnings.push(Diagnostic {
                location: Some(location),
                ..Diagnostic::new(Severity::Warning, message)
            });
        }
        let file = |(path, text): (String, String)| SavedFile {
            path: path.replace('\\', "/").into(),
            bytes: text.into(),
        };
        (asked.files.into_iter().map(file).collect(), warnings)
    }
}
