//! Going to a definition, and finding references.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use zxkit_z80_debug::ExpansionKind;

use super::resolve::{self, Meaning, Occurrences};
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Range, Site};
use crate::workspace::Workspace;

/// On an `include`, the start of that file.
pub(crate) fn definitions(view: &View, position: Position) -> BTreeSet<Site> {
    let snapshot = &view.snapshot;
    let places = match resolve::at(view, position) {
        Some((_, Meaning::Symbols(symbols))) => symbols.iter().map(|it| it.definition).collect(),
        Some((_, Meaning::Parameter { definition, .. } | Meaning::Unassembled(definition))) => {
            vec![definition]
        }
        None => return included(view, view.place(position).line),
    };
    let on_disk = places.into_iter().filter(|it| snapshot.is_on_disk(it.file));
    on_disk.map(|place| snapshot.site(place)).collect()
}

fn included(view: &View, line: u32) -> BTreeSet<Site> {
    let snapshot = &view.snapshot;
    let includes = snapshot.debug.expansions.iter().filter(|it| {
        it.kind == ExpansionKind::Include
            && snapshot.is_on_disk(it.file)
            && it.from.is_some_and(|(from, _)| {
                from.line == line && snapshot.is_same_file(from.file, view.file)
            })
    });
    includes
        .map(|it| Site {
            path: snapshot.path(it.file).into(),
            range: Range::default(),
        })
        .collect()
}

pub(crate) fn references(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
    with_definitions: bool,
) -> Option<BTreeSet<Site>> {
    let (view, programs) = search(workspace, path, position)?;
    let (place, meaning) = resolve::at(&view, position)?;
    let mut found = Occurrences::of(&view, place, &meaning, &programs);
    if with_definitions {
        found.uses.append(&mut found.definitions);
    }
    Some(found.uses)
}

/// A file, and every program that can have the name at a position in it.
pub(super) fn search(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
) -> Option<(View, Vec<Rc<Snapshot>>)> {
    let view = workspace.view(path)?;
    let (place, _) = resolve::at(&view, position)?;
    let programs = workspace.programs_with(view.snapshot.text(place));
    // The search may have met changes on disk.
    Some((workspace.view(path)?, programs))
}

/// Where the name at a position is written in the same file, and whether that defines it.
pub(crate) fn highlights(view: &View, position: Position) -> Option<Vec<(Range, bool)>> {
    let (place, meaning) = resolve::at(view, position)?;
    let found = Occurrences::of(view, place, &meaning, std::slice::from_ref(&view.snapshot));
    let all = (found.definitions.iter().map(|it| (it, true)))
        .chain(found.uses.iter().map(|it| (it, false)));
    let here = all.filter(|(site, _)| site.path == view.snapshot.path(view.file));
    Some(here.map(|(site, defines)| (site.range, defines)).collect())
}
