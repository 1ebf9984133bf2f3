//! Between the core's types and the protocol's.

use std::path::{Path, PathBuf};

use lsp_types::{self as lsp, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use zxkit_z80_asm::Severity;
use zxkit_z80_debug::SymbolKind;
use zxkit_zx_build::project::normalise;

use super::Server;
use crate::features::complete::Kind;
use crate::features::problems::Problem;
use crate::text::{Position, Range, Site};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');
/// Text that has never been saved gets a path in this folder, which no disk has.
const UNSAVED: &str = if cfg!(windows) {
    "C:/<unsaved>"
} else {
    "/<unsaved>"
};

pub(super) fn path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    let host = uri
        .authority()
        .map(|it| it.as_str())
        .filter(|it| !matches!(*it, "" | "localhost"));
    let path = match (&*uri.scheme()?.as_str().to_lowercase(), host) {
        ("untitled", _) => format!("{UNSAVED}/{0}/{0}", path.replace(['/', '\\'], "_")),
        ("file", Some(host)) => format!("//{host}{path}"),
        ("file", None) if cfg!(windows) => path.trim_start_matches('/').into(),
        ("file", None) => path.into(),
        _ => return None,
    };
    Some(normalise(Path::new(&path)))
}

impl Server<'_> {
    pub(super) fn uri(&self, path: &Path) -> Option<Uri> {
        if let Some((uri, _)) = self.documents.get(path) {
            return Some(uri.clone());
        }
        let text = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let start = match text.as_bytes() {
            [b'/', b'/', ..] => "file:",
            [b'/', ..] => "file://",
            _ => "file:///",
        };
        format!("{start}{}", utf8_percent_encode(&text, ESCAPED))
            .parse()
            .ok()
    }

    pub(super) fn location(&self, site: &Site) -> Option<lsp::Location> {
        Some(lsp::Location::new(self.uri(&site.path)?, site.range.into()))
    }

    pub(super) fn diagnostic(&self, problem: &Problem) -> lsp::Diagnostic {
        let related = problem.related.iter().filter_map(|(site, message)| {
            let (location, message) = (self.location(site)?, message.clone());
            Some(lsp::DiagnosticRelatedInformation { location, message })
        });
        lsp::Diagnostic {
            range: problem.range.into(),
            severity: Some(match problem.severity {
                Severity::Error => lsp::DiagnosticSeverity::ERROR,
                Severity::Warning => lsp::DiagnosticSeverity::WARNING,
                _ => lsp::DiagnosticSeverity::INFORMATION,
            }),
            source: Some("zxkit".into()),
            message: problem.message.clone(),
            related_information: Some(related.collect()).filter(|it: &Vec<_>| !it.is_empty()),
            ..Default::default()
        }
    }
}

impl From<lsp::Position> for Position {
    fn from(position: lsp::Position) -> Self {
        Self {
            line: position.line,
            column: position.character,
        }
    }
}

impl From<Position> for lsp::Position {
    fn from(position: Position) -> Self {
        Self::new(position.line, position.column)
    }
}

impl From<lsp::Range> for Range {
    fn from(range: lsp::Range) -> Self {
        Self {
            start: range.start.into(),
            end: range.end.into(),
        }
    }
}

impl From<Range> for lsp::Range {
    fn from(range: Range) -> Self {
        Self::new(range.start.into(), range.end.into())
    }
}

/// The icons of a kind of symbol, in an outline and among completions.
pub(super) fn icons(kind: SymbolKind) -> (lsp::SymbolKind, lsp::CompletionItemKind) {
    use lsp::{CompletionItemKind as Item, SymbolKind as Outline};
    match kind {
        SymbolKind::Label | SymbolKind::Local => (Outline::FUNCTION, Item::FUNCTION),
        SymbolKind::Constant | SymbolKind::Define => (Outline::CONSTANT, Item::CONSTANT),
        SymbolKind::Variable => (Outline::VARIABLE, Item::VARIABLE),
        SymbolKind::Macro => (Outline::METHOD, Item::METHOD),
        SymbolKind::Struct => (Outline::STRUCT, Item::STRUCT),
        SymbolKind::Field => (Outline::FIELD, Item::FIELD),
        SymbolKind::Module => (Outline::MODULE, Item::MODULE),
    }
}

pub(super) fn completion_icon(kind: Kind) -> lsp::CompletionItemKind {
    match kind {
        Kind::Symbol(kind) => icons(kind).1,
        Kind::Keyword => lsp::CompletionItemKind::KEYWORD,
        Kind::Parameter => lsp::CompletionItemKind::VARIABLE,
    }
}
