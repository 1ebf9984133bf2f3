//! The assembler's and linker's messages, placed for an editor.

use std::path::{Path, PathBuf};

use zxkit_z80_asm::{Diagnostic, Diagnostics, Location, Severity};
use zxkit_zx_build::project::{ProjectError, decode_text, normalise};

use crate::snapshot::Snapshot;
use crate::store::Store;
use crate::text::{Range, Site, column_of_character};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub range: Range,
    pub severity: Severity,
    pub message: String,
    pub related: Vec<(Site, String)>,
    /// Places, each with the text that would mend the problem there.
    pub fixes: Vec<(Site, String)>,
}

/// A message with no place in a file goes on the first line of `main`.
pub(crate) fn of_build(
    diagnostics: &Diagnostics,
    snapshot: &Snapshot,
    main: &Path,
) -> Vec<(PathBuf, Problem)> {
    let mut problems = Vec::new();
    for diagnostic in diagnostics.iter() {
        let site_of = |location: &Option<Location>| site(location.as_ref()?, snapshot);
        let notes = diagnostic.notes.iter();
        let related: Vec<_> = notes
            .filter_map(|it| Some((site_of(&it.location)?, it.message.clone())))
            .collect();
        let own = site_of(&diagnostic.location);
        let first_line = || {
            let line = snapshot
                .file(main)
                .map(|file| snapshot.range(snapshot.whole_line(file, 1)));
            Site {
                path: main.into(),
                range: line.unwrap_or_default(),
            }
        };
        let site = own
            .or_else(|| Some(related.first()?.0.clone()))
            .unwrap_or_else(first_line);
        let fixes = diagnostic.suggestions.iter();
        let problem = Problem {
            range: site.range,
            severity: diagnostic.severity,
            message: message(diagnostic),
            fixes: fixes
                .filter_map(|it| {
                    Some((self::site(&it.location, snapshot)?, it.replacement.clone()))
                })
                .collect(),
            related,
        };
        problems.extend(at_outermost_call(&site, &problem));
        problems.push((site.path, problem));
    }
    problems
}

/// A fault in a macro's body is most often that of the call, which may be in another file.
fn at_outermost_call(own: &Site, problem: &Problem) -> Option<(PathBuf, Problem)> {
    let (call, _) = problem
        .related
        .iter()
        .rfind(|(_, note)| note.contains("macro"))?;
    (call.path != own.path).then(|| {
        let related = vec![(own.clone(), "here in the macro".into())];
        (
            call.path.clone(),
            Problem {
                range: call.range,
                related,
                ..problem.clone()
            },
        )
    })
}

fn message(diagnostic: &Diagnostic) -> String {
    let unplaced = diagnostic.notes.iter().filter(|it| it.location.is_none());
    let lines = [&diagnostic.message]
        .into_iter()
        .chain(unplaced.map(|it| &it.message));
    let lines: Vec<&str> = lines.chain(&diagnostic.help).map(|it| &**it).collect();
    lines.join("\n")
}

fn site(location: &Location, snapshot: &Snapshot) -> Option<Site> {
    let file = snapshot.file(&normalise(Path::new(&location.file)));
    let (file, line) = (
        file.filter(|&it| snapshot.is_on_disk(it))?,
        location.line as u32,
    );
    let text = snapshot.source(file).line(line);
    let column = |characters| snapshot.margin(file, line) + column_of_character(text, characters);
    let start = location.column.saturating_sub(1);
    Some(Site {
        path: snapshot.path(file).into(),
        range: Range::on_line(
            line.saturating_sub(1),
            column(start)..column(start + location.length),
        ),
    })
}

pub(crate) fn of_project(error: &ProjectError, store: &Store) -> Problem {
    let (line, column) = error.place.unwrap_or((1, 1));
    let text = decode_text(&store.contents(&error.path).unwrap_or_default());
    let text = text.lines().nth(line - 1).unwrap_or_default().as_bytes();
    let columns = column_of_character(text, column - 1)..column_of_character(text, text.len());
    error_at(Range::on_line(line as u32 - 1, columns), &error.cause)
}

/// For a line that the assembler cannot make sense of, and somebody else can.
pub(crate) fn replace_on_line(snapshot: &mut Snapshot, path: &Path, line: u32, cause: &str) {
    let Some(file) = snapshot.file(path) else {
        return;
    };
    let range = snapshot.range(snapshot.whole_line(file, line));
    snapshot
        .problems
        .retain(|(other, it)| other != path || it.range.start.line != range.start.line);
    snapshot
        .problems
        .push((path.into(), error_at(range, cause)));
}

fn error_at(range: Range, message: &str) -> Problem {
    Problem {
        range,
        severity: Severity::Error,
        message: message.into(),
        related: Vec::new(),
        fixes: Vec::new(),
    }
}
