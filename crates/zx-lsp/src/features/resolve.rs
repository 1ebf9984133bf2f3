//! What the name under the cursor means, and everywhere else that it is written.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use zxkit_z80_debug::{Place, Symbol, SymbolKind};

use crate::scopes::{Role, Scopes, Word};
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Site};

pub(super) enum Meaning<'a> {
    /// There are several where a macro's body means another in each call, and for a field, which
    /// each instance of its struct also has.
    Symbols(Vec<&'a Symbol>),
    /// A name that the assembler has no symbol for: its definition, and its uses in the same file.
    Written { definition: Place, uses: Vec<Place> },
}

/// The part of a name that a cursor is on, and its meaning.
pub(super) fn at(view: &View, position: Position) -> Option<(Place, Meaning<'_>)> {
    let (snapshot, mut cursor) = (&*view.snapshot, view.place(position));
    let line = snapshot.source(view.file).line(cursor.line);
    let (before, after) = line.split_at(cursor.start as usize);
    // On the dot of `.loop`.
    if !before
        .last()
        .is_some_and(|it| it.is_ascii_alphanumeric() || *it == b'_')
    {
        cursor.start += after.iter().take_while(|it| b".@".contains(it)).count() as u32;
    }
    let words = snapshot.scopes(view.file).on_line(cursor.line);
    let word = words.iter().find(|it| view.touches(cursor, it.place));
    word.and_then(|word| parameter(view, word))
        .or_else(|| assembled(view, cursor))
        .or_else(|| {
            let (place, name) = parts(word?).find(|(place, _)| view.touches(cursor, *place))?;
            let symbol = by_scope(snapshot, word?, name).map(|it| Meaning::Symbols(vec![it]));
            Some((
                place,
                symbol.or_else(|| unassembled_label(view, word?, name))?,
            ))
        })
}

fn parameter<'a>(view: &View, word: &Word) -> Option<(Place, Meaning<'a>)> {
    let scopes = view.snapshot.scopes(view.file);
    let (around, parameter) = scopes.parameter(word)?;
    let is_use = |it: &&Word| {
        it.text == word.text && around.lines.contains(&it.place.line) && it.place > parameter.place
    };
    let uses = scopes
        .words
        .iter()
        .filter(is_use)
        .map(|it| it.place)
        .collect();
    Some((
        word.place,
        Meaning::Written {
            definition: parameter.place,
            uses,
        },
    ))
}

fn assembled(view: &View, cursor: Place) -> Option<(Place, Meaning<'_>)> {
    let snapshot = &*view.snapshot;
    let found = snapshot.debug.symbols.iter().filter_map(|symbol| {
        let place = places(symbol).find(|&place| view.touches(cursor, place))?;
        let is_pasted = !snapshot.is_called(symbol, snapshot.text(place));
        Some((
            (
                is_pasted,
                place.end == cursor.start,
                place.end - place.start,
            ),
            place,
            symbol,
        ))
    });
    let found: Vec<_> = found.collect();
    let &(best, place, _) = found.iter().min_by_key(|it| it.0)?;
    let symbols = found.iter().filter(|it| it.0 == best).map(|it| it.2);
    Some((place, Meaning::Symbols(symbols.collect())))
}

fn places(symbol: &Symbol) -> impl Iterator<Item = Place> {
    [symbol.definition]
        .into_iter()
        .chain(symbol.references.iter().copied())
}

/// Each part of a dotted name, with the name up to its end.
fn parts(word: &Word) -> impl Iterator<Item = (Place, &str)> {
    let mut end = 0;
    word.text
        .split_inclusive(['.', '@'])
        .filter_map(move |piece| {
            let (start, part) = (end, piece.trim_end_matches(['.', '@']));
            end += piece.len();
            let [from, to] = [start, start + part.len()].map(|at| word.place.start + at as u32);
            let place = Place {
                start: from,
                end: to,
                ..word.place
            };
            (!part.is_empty()).then(|| (place, &word.text[..start + part.len()]))
        })
}

fn by_scope<'a>(snapshot: &'a Snapshot, word: &Word, name: &str) -> Option<&'a Symbol> {
    let meanings = match word.role {
        Role::Label => vec![word.scope.full_name(name)],
        _ => word.scope.meanings(name),
    };
    let symbol = meanings.iter().find_map(|it| snapshot.debug.symbol(it))?;
    let can_be_operation = matches!(
        symbol.kind,
        SymbolKind::Macro | SymbolKind::Struct | SymbolKind::Define | SymbolKind::Module
    );
    (word.role != Role::Operation || can_be_operation).then_some(symbol)
}

fn unassembled_label<'a>(view: &View, word: &Word, name: &str) -> Option<Meaning<'a>> {
    let Scopes { words, macros, .. } = view.snapshot.scopes(view.file);
    // A macro whose `endm` is not typed yet has swallowed the rest of the file.
    let macro_of = |it: &Word| {
        it.scope
            .in_macro
            .filter(|&index| *macros[index].lines.end() != u32::MAX)
    };
    let labels = || words.iter().filter(|it| it.role == Role::Label);
    let in_reach =
        |label: &Word| macro_of(label).is_none() || label.scope.in_macro == word.scope.in_macro;
    let (label, full_name) = word.scope.meanings(name).into_iter().find_map(|full| {
        Some((
            labels().find(|it| in_reach(it) && it.scope.full_name(&it.text) == full)?,
            full,
        ))
    })?;
    let definition = parts(label).last()?.0;
    let in_sight = |it: &&Word| {
        it.role == Role::Operand
            && (macro_of(label).is_none() || it.scope.in_macro == label.scope.in_macro)
    };
    let uses = words
        .iter()
        .filter(in_sight)
        .flat_map(|it| parts(it).filter(|(_, name)| it.scope.meanings(name).contains(&full_name)));
    Some(Meaning::Written {
        definition,
        uses: uses.map(|(place, _)| place).collect(),
    })
}

/// Everywhere that one name is written, in all the programs that share it.
#[derive(Default)]
pub(super) struct Occurrences {
    pub definitions: BTreeSet<Site>,
    pub uses: BTreeSet<Site>,
    /// It is defined in text that is not in a file, or is pasted together from parts.
    pub has_unwritten_definition: bool,
}

impl Occurrences {
    /// `place` is where [`at`] found the meaning.
    pub fn of(view: &View, place: Place, meaning: &Meaning, programs: &[Rc<Snapshot>]) -> Self {
        let (snapshot, mut all) = (&*view.snapshot, Self::default());
        match meaning {
            Meaning::Written { definition, uses } => {
                all.definitions.insert(snapshot.site(*definition));
                all.uses.extend(uses.iter().map(|&it| snapshot.site(it)));
            }
            Meaning::Symbols(symbols) => {
                symbols.iter().for_each(|it| all.add(snapshot, it));
                let name = snapshot.text(place);
                all.add_linked(name, programs);
                all.add_unassembled(name, programs);
            }
        }
        all.uses.retain(|it| !all.definitions.contains(it));
        all
    }

    fn add(&mut self, snapshot: &Snapshot, symbol: &Symbol) {
        let definition = symbol.definition;
        let is_on_disk = snapshot.is_on_disk(definition.file);
        self.has_unwritten_definition |=
            !is_on_disk || !snapshot.is_called(symbol, snapshot.text(definition));
        self.definitions
            .extend(is_on_disk.then(|| snapshot.site(definition)));
        let uses = symbol
            .references
            .iter()
            .filter(|it| snapshot.is_on_disk(it.file));
        self.uses.extend(uses.map(|&it| snapshot.site(it)));
    }

    fn has(&self, site: &Site) -> bool {
        self.definitions.contains(site) || self.uses.contains(site)
    }

    /// Symbols that are written in one place have to keep one name, as when a library calls a
    /// routine that each game defines.
    fn add_linked(&mut self, name: &str, programs: &[Rc<Snapshot>]) {
        let mut others: Vec<_> = namesakes(name, programs).collect();
        loop {
            let count = others.len();
            others.retain(|(snapshot, symbol)| {
                let is_linked = places(symbol).any(|it| self.has(&snapshot.site(it)));
                if is_linked {
                    self.add(snapshot, symbol);
                }
                !is_linked
            });
            if others.len() == count {
                return;
            }
        }
    }

    /// Adds the words that no program assembled, if the rules of scope lead from them to the name.
    fn add_unassembled(&mut self, name: &str, programs: &[Rc<Snapshot>]) {
        let explained = namesakes(name, programs)
            .flat_map(|(snapshot, symbol)| places(symbol).map(|it| snapshot.site(it)));
        let explained: HashSet<Site> = explained.collect();
        for snapshot in programs {
            let has_name = |file: &u32| {
                snapshot.ignores_case
                    || String::from_utf8_lossy(snapshot.source(*file).text()).contains(name)
            };
            for file in snapshot.files_on_disk().filter(has_name) {
                let scopes = snapshot.scopes(file);
                for word in scopes
                    .words
                    .iter()
                    .filter(|it| scopes.parameter(it).is_none())
                {
                    for (place, path) in
                        parts(word).filter(|it| snapshot.is_same_name(snapshot.text(it.0), name))
                    {
                        let is_ours =
                            |it: &Symbol| self.definitions.contains(&snapshot.site(it.definition));
                        let site = snapshot.site(place);
                        if !explained.contains(&site)
                            && by_scope(snapshot, word, path).is_some_and(is_ours)
                            && !is_register(path)
                        {
                            self.uses.insert(site);
                        }
                    }
                }
            }
        }
    }
}

/// A label may be called `p` or `z`, and then only the assembler can tell it from the condition.
fn is_register(name: &str) -> bool {
    type Operand = zxkit_z80_isa::Operand<()>;
    Operand::named(name.as_bytes()).is_some() || Operand::condition(name.as_bytes()).is_some()
}

fn namesakes<'a>(
    name: &'a str,
    programs: &'a [Rc<Snapshot>],
) -> impl Iterator<Item = (&'a Snapshot, &'a Symbol)> {
    programs.iter().flat_map(move |snapshot| {
        let symbols = snapshot
            .debug
            .symbols
            .iter()
            .filter(move |it| snapshot.is_called(it, name));
        symbols.map(move |symbol| (&**snapshot, symbol))
    })
}
