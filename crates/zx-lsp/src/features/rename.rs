//! Renaming. The result is built before it is offered, and has to be the same program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zxkit_z80_asm::Severity;

use super::navigate;
use super::problems::Problem;
use super::resolve::{self, Occurrences};
use crate::scopes::is_in_name;
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Range};
use crate::workspace::Workspace;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is no name here to change")]
    NoName,
    #[error("`{0}` cannot be a name: use letters, digits and `_`, and do not begin with a digit")]
    BadName(String),
    #[error("`{0}` is not written out where it is defined, so it has to be renamed by hand")]
    Unwritten(String),
    #[error("that would break the build: {0}")]
    Breaks(String),
    #[error("that would change the program's bytes, since `{0}` already means something else")]
    Changes(String),
}

/// One text, and the places in each file that it replaces.
pub(crate) struct Renaming {
    pub text: String,
    pub edits: BTreeMap<PathBuf, Vec<Range>>,
}

/// The part of a name that would change.
pub(crate) fn target(view: &View, position: Position) -> Option<Range> {
    let (place, _) = resolve::at(view, position)?;
    let is_numbered = view
        .snapshot
        .text(place)
        .starts_with(|it: char| it.is_ascii_digit());
    (!is_numbered).then(|| view.snapshot.range(place))
}

pub(crate) fn rename(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
    new: &str,
) -> Result<Renaming, Refusal> {
    let (view, before) = navigate::search(workspace, path, position).ok_or(Refusal::NoName)?;
    let found = target(&view, position).and_then(|_| resolve::at(&view, position));
    let (place, meaning) = found.ok_or(Refusal::NoName)?;
    let old = view.snapshot.text(place);
    // People type a local label's dot, which stays where it is.
    let line = view.snapshot.source(place.file).line(place.line);
    let has_dot = line[..place.start as usize].ends_with(b".");
    let text = new
        .trim()
        .strip_prefix('.')
        .filter(|_| has_dot)
        .unwrap_or(new.trim());
    let is_allowed = |byte: u8| is_in_name(byte) && (byte != b'.' || old.contains('.'));
    if !text.starts_with(|it: char| !it.is_ascii_digit()) || !text.bytes().all(is_allowed) {
        return Err(Refusal::BadName(new.into()));
    }
    let mut found = Occurrences::of(&view, place, &meaning, &before);
    if found.has_unwritten_definition {
        return Err(Refusal::Unwritten(old.into()));
    }
    found.uses.append(&mut found.definitions);
    let mut edits = BTreeMap::<_, Vec<Range>>::new();
    for site in found.uses {
        edits.entry(site.path).or_default().push(site.range);
    }
    for (before, after) in before.iter().zip(workspace.programs_after(&edits, text)) {
        compare(before, &after, text)?;
    }
    Ok(Renaming {
        text: text.into(),
        edits,
    })
}

fn compare(before: &Snapshot, after: &Snapshot, name: &str) -> Result<(), Refusal> {
    fn errors(snapshot: &Snapshot) -> impl Iterator<Item = &(PathBuf, Problem)> {
        snapshot
            .problems
            .iter()
            .filter(|(_, it)| it.severity == Severity::Error)
    }
    let is_new = |(path, new): &&(PathBuf, Problem)| {
        !errors(before)
            .any(|(other, old)| other == path && old.range.start.line == new.range.start.line)
    };
    if let Some((path, error)) = errors(after).find(is_new) {
        let file = path.file_name().unwrap_or_default().display();
        let cause = error.message.lines().next().unwrap_or_default();
        return Err(Refusal::Breaks(format!(
            "{file}:{}: {cause}",
            error.range.start.line + 1
        )));
    }
    let bytes = |snapshot: &Snapshot| -> Vec<Vec<u8>> {
        snapshot
            .debug
            .sections
            .iter()
            .map(|it| it.bytes.clone())
            .collect()
    };
    // A rename may be just what mends a broken build.
    match before.debug.complete && bytes(before) != bytes(after) {
        true => Err(Refusal::Changes(name.into())),
        false => Ok(()),
    }
}
