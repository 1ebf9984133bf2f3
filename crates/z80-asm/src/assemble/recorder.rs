//! Collects definitions, references and remarks during a pass, and ties them together at its end.

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Detail;
use super::trail::Trail;
use crate::object::{Definition, DefinitionKind, Records, Reference, Remark, RemarkKind, Target};
use crate::source::{Span, readable};
use crate::syntax::Name;

/// What DeZog looks for in comments.
const USUAL_KEYWORDS: [&str; 3] = ["WPMEM", "ASSERTION", "LOGPOINT"];

/// What a written word is known to mean before the pass is over.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mention {
    /// A symbol, or its owner or module if that many parts of the name come after this one.
    Symbol(u32, usize),
    Definition(u32),
}

pub(super) struct Recorder {
    detail: Detail,
    pub records: Records,
    by_symbol: FxHashMap<u32, u32>,
    /// Macros, defines and modules, each kind of which has names of its own.
    by_name: FxHashMap<(DefinitionKind, Vec<u8>), u32>,
    /// The definitions of the open modules.
    pub modules: Vec<u32>,
    mentions: Vec<(Mention, Span)>,
    /// With the file and offset of each, so that a repeated line counts once.
    seen: FxHashSet<(Mention, u32, u32)>,
}

/// The parts of a name between its dots, last first.
fn parts<'t>(name: &Name<'t>, dotted: bool) -> impl Iterator<Item = Name<'t>> {
    let mut end = name.at.start + name.word.len();
    let word = name
        .word
        .strip_prefix(b"@")
        .filter(|_| dotted)
        .unwrap_or(name.word);
    word.rsplit(move |&byte| dotted && byte == b'.')
        .map(move |word| {
            let at = end - word.len()..end;
            end = at.start.saturating_sub(1);
            Name { word, at }
        })
}

impl Recorder {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            records: Records::default(),
            by_symbol: FxHashMap::default(),
            by_name: FxHashMap::default(),
            modules: Vec::new(),
            mentions: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    /// Nothing else here need be called unless this holds.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.detail != Detail::Plain
    }

    /// The span that a definition of this name has.
    pub fn span_of(name: &Name, dotted: bool, trail: &Trail) -> Span {
        let last = parts(name, dotted).next().unwrap_or(name.clone());
        trail
            .spelling(last.word, last.at.start)
            .unwrap_or(trail.span(name.at.clone()))
    }

    pub fn of_symbol(&self, symbol: u32) -> Option<u32> {
        self.by_symbol.get(&symbol).copied()
    }

    /// Adds a definition in the current module, for the caller to complete.
    pub fn define(
        &mut self,
        kind: DefinitionKind,
        name: &[u8],
        symbol: Option<u32>,
        span: Span,
    ) -> &mut Definition {
        let definitions = &mut self.records.definitions;
        let index = definitions.len();
        match symbol {
            Some(symbol) => self.by_symbol.insert(symbol, index as u32),
            None => self.by_name.insert((kind, name.to_vec()), index as u32),
        };
        let module = self.modules.last().copied();
        definitions.push(Definition {
            name: readable(name),
            kind,
            symbol,
            parent: None,
            module,
            section: None,
            page: None,
            span,
        });
        &mut definitions[index]
    }

    /// Notes a macro, define or module, and gives its definition. A later one of the same name
    /// refers to the first.
    pub fn name(
        &mut self,
        kind: DefinitionKind,
        full_name: &[u8],
        written: &Name,
        trail: &Trail,
    ) -> Option<u32> {
        if !self.is_on() {
            return None;
        }
        let spelling = trail.spelling(written.word, written.at.start);
        if let Some(known) = self.refer_by_name(kind, full_name, spelling, trail) {
            return Some(known);
        }
        self.define(
            kind,
            full_name,
            None,
            spelling.unwrap_or(trail.span(written.at.clone())),
        );
        Some(self.records.definitions.len() as u32 - 1)
    }

    /// Notes a use of a macro, define or module, and gives its definition.
    pub fn refer_by_name(
        &mut self,
        kind: DefinitionKind,
        name: &[u8],
        spelling: Option<Span>,
        trail: &Trail,
    ) -> Option<u32> {
        let definition = *self.by_name.get(&(kind, name.to_vec()))?;
        self.mention(Mention::Definition(definition), spelling, trail);
        Some(definition)
    }

    /// Notes a use of a symbol. That in its definition is dropped at the end.
    pub fn refer(&mut self, symbol: u32, name: &Name, dotted: bool, trail: &Trail) {
        for (after, part) in parts(name, dotted)
            .enumerate()
            .filter(|(_, part)| !part.word.is_empty())
        {
            self.mention(
                Mention::Symbol(symbol, after),
                trail.spelling(part.word, part.at.start),
                trail,
            );
        }
    }

    fn mention(&mut self, mention: Mention, spelling: Option<Span>, trail: &Trail) {
        if let Some(span) = spelling.filter(|_| self.detail == Detail::References)
            && self.seen.insert((mention, trail.file_of(span), span.start))
        {
            self.mentions.push((mention, span));
        }
    }

    /// `full_name` gives the name of the symbol that one has turned out to mean.
    pub fn finish<'n>(mut self, full_name: impl Fn(u32) -> &'n [u8], trail: &Trail) -> Records {
        let definitions = &self.records.definitions;
        let indexed = || definitions.iter().zip(0_u32..);
        let modules = indexed().filter(|(definition, _)| definition.kind == DefinitionKind::Module);
        let modules: FxHashMap<&[u8], u32> = modules
            .map(|(module, index)| (module.name.as_bytes(), index))
            .collect();
        let symbols = indexed().filter(|(definition, _)| definition.symbol.is_some());
        let symbols: FxHashMap<&[u8], u32> = symbols
            .map(|(symbol, index)| (symbol.name.as_bytes(), index))
            .collect();
        let target = |mention| match mention {
            Mention::Definition(index) => Target::Definition(index),
            Mention::Symbol(symbol, after) => {
                let name = full_name(symbol);
                let name = name
                    .rsplitn(after + 1, |&byte| byte == b'.')
                    .last()
                    .unwrap_or(name);
                let module = modules.get(name).filter(|_| after > 0);
                module.or(symbols.get(name)).map_or_else(
                    || Target::External(readable(name)),
                    |&index| Target::Definition(index),
                )
            }
        };
        let place = |span: Span| (trail.file_of(span), span.start);
        let references = self.mentions.iter().map(|&(mention, span)| Reference {
            target: target(mention),
            span,
        });
        self.records.references = references
            .filter(|used| !matches!(used.target, Target::Definition(index) if place(definitions[index as usize].span) == place(used.span)))
            .collect();
        keep_wanted_comments(&mut self.records.remarks, trail);
        self.records
    }
}

/// An `sldopt` holds for the comments before it too, so they are sifted at the end.
fn keep_wanted_comments(remarks: &mut Vec<Remark>, trail: &Trail) {
    let asked = remarks
        .iter()
        .filter(|remark| remark.kind == RemarkKind::SldKeyword);
    let keywords: FxHashSet<String> = asked
        .map(|remark| remark.text.clone())
        .chain(USUAL_KEYWORDS.map(String::from))
        .collect();
    let finders: Vec<_> = keywords.iter().map(memmem::Finder::new).collect();
    remarks.retain_mut(|remark| {
        if remark.kind != RemarkKind::Comment {
            return true;
        }
        let comment = trail.sources.bytes(remark.span);
        let wanted = finders.iter().any(|finder| finder.find(comment).is_some());
        if wanted {
            remark.text = readable(comment);
        }
        wanted
    });
}

#[cfg(test)]
mod tests {
    use crate::assemble::{Detail, Setup, run};
    use crate::object::{DefinitionKind, Object, Target};
    use crate::{Dialect, MemoryFiles};

    fn recorded(source: &str, dialect: Dialect) -> Object {
        let (mut files, mut setup) = (MemoryFiles::default(), Setup::default());
        files.insert("main.asm", source);
        (setup.options.dialect, setup.detail) = (dialect, Detail::References);
        run(&["main.asm".into()], &files, &setup)
    }

    /// The source with brackets around a name's definition and every reference to it.
    fn marked(source: &str, name: &str) -> String {
        let Object(unit) = recorded(source, Dialect::Native);
        let (definitions, references) = (&unit.records.definitions, &unit.records.references);
        let index = definitions
            .iter()
            .position(|definition| definition.name == name)
            .unwrap();
        let place = definitions[index].span.start;
        let uses = references.iter().filter(|used| matches!(used.target, Target::Definition(index) if definitions[index as usize].span.start == place));
        let mut spans: Vec<_> = uses
            .map(|used| used.span)
            .chain([definitions[index].span])
            .map(|span| (span.start, span.end))
            .collect();
        spans.sort_unstable();
        let mut text = source.to_owned();
        for &(start, end) in spans.iter().rev() {
            text.insert(end as usize, ']');
            text.insert(start as usize, '[');
        }
        text
    }

    #[test]
    fn every_use_of_a_name_is_found_where_it_is_written() {
        for (name, expected) in [
            (
                "m.play.loop",
                " module m\nplay:\n.[loop]: jr .[loop]\nstop:\n.loop: endmodule\n dw m.play.[loop]",
            ),
            (
                "m.play",
                " module m\n[play]:\n.loop: dw [play].loop\n endmodule\nplay: dw @m.[play], play",
            ),
            ("m", " module [m]\nx: endmodule\n dw [m].x"),
            (
                "x",
                "inner macro p\n dw 1 + p, [x]\n endm\nouter macro q\n inner <q*2>\n endm\n outer [x]\n[x]: bogus",
            ),
            (
                "x",
                " define ALIAS 1+[x]\n dw ALIAS, sizeof([x])\n ifused [x]\n endif\n[x]:",
            ),
            ("go", "[go] macro\n endm\n [go]\n ifdef [go]\n endif"),
            ("N", " define [N] 3\n db [N]\n undefine [N]"),
            (
                "S.y",
                " struct S\nx db\n[y] db\n ends\nship S {\n 1,\n S.[y] }\n dw ship.[y], S.[y]",
            ),
        ] {
            assert_eq!(marked(&expected.replace(['[', ']'], ""), name), expected);
        }
    }

    #[test]
    fn definitions_have_their_kind_owner_module_and_page() {
        use DefinitionKind::*;
        let source = " device zxspectrum128\n org 0xC000, 3\n module m\nGO:\n.x: nop\nN equ 1\nV = 2\n struct S\nf db\n ends\n endmodule";
        let Object(unit) = recorded(source, Dialect::Sjasmplus);
        let found = unit
            .records
            .definitions
            .iter()
            .map(|it| (&*it.name, it.kind, it.parent, it.module, it.page));
        let expected = [
            ("m", Module, None, None, None),
            ("m.GO", Label, None, Some(0), Some(3)),
            ("m.GO.x", Local, Some(1), Some(0), Some(3)),
            ("m.N", Constant, None, Some(0), None),
            ("m.V", Variable, None, Some(0), None),
            ("m.S", Struct, None, Some(0), None),
            ("m.S.f", Field, Some(5), Some(0), None),
        ];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
