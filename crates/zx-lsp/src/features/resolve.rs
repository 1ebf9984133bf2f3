//! What the name under the cursor means, and everywhere else that it is written.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use zxkit_z80_debug::{Place, Symbol, SymbolKind};

use crate::scopes::{Role, Word};
use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Site};

pub(super) enum Meaning<'a> {
    /// There are several where a macro's body means another in each call, and for a field, which
    /// each instance of its struct also has.
    Symbols(Vec<&'a Symbol>),
    /// A macro's parameter.
    Parameter { definition: Place, uses: Vec<Place> },
    /// The definition of a name that this program has no symbol for, as in a branch not taken.
    Unassembled(Place),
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
            Some((place, unassembled(snapshot, word?, place, name)?))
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
        Meaning::Parameter {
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

/// The words of a program that have this text in them, but for macros' parameters.
fn words_with<'a>(snapshot: &'a Snapshot, text: &'a str) -> impl Iterator<Item = &'a Word> {
    let has_text = move |file: &u32| {
        snapshot.ignores_case
            || String::from_utf8_lossy(snapshot.source(*file).text()).contains(text)
    };
    let files = snapshot.files_on_disk().filter(has_text);
    files.flat_map(move |file| {
        let scopes = snapshot.scopes(file);
        scopes.words.iter().filter(move |word| {
            let mut parts = parts(word);
            parts.any(|it| snapshot.is_same_name(snapshot.text(it.0), text))
                && scopes.parameter(word).is_none()
        })
    })
}

/// The file and index of the macro that has a word to itself.
fn keeper(snapshot: &Snapshot, word: &Word) -> Option<(u32, usize)> {
    let (file, index) = (word.place.file, word.scope.in_macro?);
    let lines = &snapshot.scopes(file).macros[index].lines;
    // A macro whose `endm` is not typed yet has swallowed the rest of the file.
    (*lines.end() != u32::MAX && *lines.start() != word.place.line).then_some((file, index))
}

/// Where a name is defined by the rules of scope alone, given the words that define such names.
/// There are several places if each branch of an `if` has one.
fn written_definitions(
    snapshot: &Snapshot,
    candidates: &[&Word],
    word: &Word,
    name: &str,
) -> Vec<Place> {
    let own = keeper(snapshot, word);
    let in_own_macro = |it: &Word| own.is_some() && keeper(snapshot, it) == own && it.text == name;
    let called = |full: &str, it: &Word| {
        let is_private = it.text.starts_with('.') && keeper(snapshot, it).is_some();
        // Macros and defines belong to no module.
        let is_named = snapshot.is_same_name(&it.scope.full_name(&it.text), full)
            || it.role != Role::Label && snapshot.is_same_name(&it.text, full);
        is_named && !is_private
    };
    let matching = |is_meant: &dyn Fn(&Word) -> bool| {
        let found = candidates.iter().filter(|it| is_meant(it));
        let mut places = Vec::from_iter(found.filter_map(|it| Some(parts(it).last()?.0)));
        places.sort_unstable();
        (!places.is_empty()).then_some(places)
    };
    let meanings = match word.role {
        Role::Label => vec![word.scope.full_name(name)],
        _ => word.scope.meanings(name),
    };
    (matching(&in_own_macro))
        .or_else(|| {
            meanings
                .iter()
                .find_map(|full| matching(&|it| called(full, it)))
        })
        .unwrap_or_default()
}

fn defining<'a>(snapshot: &'a Snapshot, text: &'a str) -> Vec<&'a Word> {
    words_with(snapshot, text).filter(|it| it.defines).collect()
}

/// An instruction or a register is not a use of a label that has its name.
fn can_be_name(word: &Word, name: &str) -> bool {
    let is_instruction = zxkit_z80_isa::Mnemonic::named(&name.to_lowercase()).is_some();
    word.defines || !(is_register(name) || word.role == Role::Operation && is_instruction)
}

/// The meaning of a word that the assembler has not read.
fn unassembled<'a>(
    snapshot: &'a Snapshot,
    word: &Word,
    place: Place,
    name: &str,
) -> Option<Meaning<'a>> {
    let candidates = defining(snapshot, snapshot.text(place));
    let written = written_definitions(snapshot, &candidates, word, name);
    let written = written.first().filter(|_| can_be_name(word, name));
    let is_private = candidates.iter().any(|it| {
        keeper(snapshot, it).is_some() && parts(it).last().map(|it| it.0).as_ref() == written
    });
    let symbol = by_scope(snapshot, word, name).filter(|_| !is_private);
    (symbol.map(|it| Meaning::Symbols(vec![it]))).or(written.map(|&it| Meaning::Unassembled(it)))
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
            Meaning::Parameter { definition, uses } => {
                all.definitions.insert(snapshot.site(*definition));
                all.uses.extend(uses.iter().map(|&it| snapshot.site(it)));
            }
            Meaning::Unassembled(definition) => {
                all.definitions.insert(snapshot.site(*definition));
            }
            Meaning::Symbols(symbols) => symbols.iter().for_each(|it| all.add(snapshot, it)),
        }
        // What one program skips may be all that ties two others together.
        let (name, mut count) = (snapshot.text(place), 0);
        while !matches!(meaning, Meaning::Parameter { .. }) && count != all.count() {
            count = all.count();
            all.add_linked(name, programs);
            all.add_unassembled(name, programs);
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

    fn count(&self) -> usize {
        self.definitions.len() + self.uses.len()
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
            let candidates = defining(snapshot, name);
            for word in words_with(snapshot, name) {
                for (place, path) in parts(word) {
                    let site = snapshot.site(place);
                    if !snapshot.is_same_name(snapshot.text(place), name)
                        || explained.contains(&site)
                        || !can_be_name(word, path)
                    {
                        continue;
                    }
                    let mut meant = written_definitions(snapshot, &candidates, word, path);
                    if meant.is_empty() {
                        meant.extend(by_scope(snapshot, word, path).map(|it| it.definition));
                    }
                    if meant.iter().any(|&it| self.has(&snapshot.site(it))) {
                        match meant.contains(&place) {
                            true => self.definitions.insert(site),
                            false => self.uses.insert(site),
                        };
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
