//! The files that `bplist` and `cspectmap` ask for.

use crate::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use crate::link::Image;
use crate::object::RemarkKind::{Breakpoint, BreakpointList, CspectMap};
use crate::output::SavedFile;
use crate::source::readable;

impl Image {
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
        let (info, mut warnings) = (self.debug_info(), Diagnostics::default());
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
