//! The symbol table. A name is stored once, and keeps its index from pass to pass.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::diagnostic::closest;
use crate::expression::Value;
use crate::object::{Symbol, SymbolKind};
use crate::source::{Span, readable};

/// Parts the serial number of a scope from a name that is private to it.
pub(in crate::assemble) const PRIVATE: u8 = b'>';

/// An index, or none, in four bytes.
#[derive(Clone, Copy, Default)]
pub(in crate::assemble) struct Link(u32);

impl Link {
    pub fn to(index: u32) -> Self {
        Self(index + 1)
    }

    pub fn get(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

/// What a pass knows about a symbol beyond what goes into the object.
#[derive(Clone, Copy, Default)]
pub(in crate::assemble) struct State {
    /// The node that stands for it where it was used before its definition.
    pub forward: Link,
    /// A label's entry among the measures.
    pub extent: Link,
}

/// The rest of that, which is kept apart to save the padding.
#[derive(Clone, Copy, Default)]
pub(in crate::assemble) struct Marks {
    pub used: bool,
    /// It has met a second definition.
    pub redefined: bool,
}

#[derive(Default)]
pub(in crate::assemble) struct Names {
    text: Vec<u8>,
    table: HashTable<u32>,
    pub symbols: Vec<Symbol>,
    pub states: Vec<State>,
    pub marks: Vec<Marks>,
    /// It reaches only to the last symbol that has one, and in many sources none has.
    fallbacks: Vec<Link>,
}

/// Names that differ only in their last letter, as numbered ones do, get neighbouring slots. That
/// keeps the busy part of a large table in the processor's cache.
#[inline]
fn hash(name: &[u8]) -> u32 {
    let (last, stem) = name.split_last().unwrap_or((&0, &[]));
    let mut hasher = FxHasher::default();
    hasher.write(stem);
    (hasher.finish() as u32).wrapping_add((*last).into())
}

/// The table chooses a slot by the low bits, and tells neighbours apart by the high ones.
fn spread(hash: u32) -> u64 {
    const GOLDEN_RATIO: u32 = 0x9E37_79B9;
    u64::from(hash.wrapping_mul(GOLDEN_RATIO)) << 32 | u64::from(hash)
}

/// Bytes of source to a name, in sources that have many.
const BYTES_A_NAME: usize = 128;

impl Names {
    /// Makes room for the names of a source, which is quicker than growing.
    pub fn expect(&mut self, source_bytes: usize) {
        let names = (source_bytes / BYTES_A_NAME).min(1 << 20);
        self.make_room(names);
        self.symbols.reserve(names);
        self.states.reserve(names);
    }

    /// Fills a new table in the order of the text, which is quicker than in that of the old table.
    #[cold]
    fn make_room(&mut self, names: usize) {
        self.table = HashTable::new();
        let mut table = HashTable::with_capacity(names.max(self.symbols.len()));
        let hash_of = |&index: &u32| spread(hash(self.text(index)));
        for index in 0..self.symbols.len() as u32 {
            table.insert_unique(hash_of(&index), index, hash_of);
        }
        self.table = table;
    }

    #[inline]
    pub fn intern(&mut self, name: &[u8]) -> u32 {
        let hash = spread(hash(name));
        if let Some(&index) = self.table.find(hash, |&index| self.text(index) == name) {
            return index;
        }
        if self.table.len() == self.table.capacity() {
            self.make_room(2 * self.table.len() + 1);
        }
        let (index, start) = (self.symbols.len() as u32, self.text.len() as u32);
        self.table
            .insert_unique(hash, index, |_| unreachable!("there is room"));
        self.text.extend_from_slice(name);
        self.symbols.push(Symbol {
            name: start..self.text.len() as u32,
            kind: SymbolKind::Undefined,
            private: name.first().is_some_and(u8::is_ascii_digit),
            value: Value::ZERO,
            span: Span::default(),
        });
        self.states.push(State::default());
        self.marks.push(Marks::default());
        index
    }

    pub fn text(&self, symbol: u32) -> &[u8] {
        let name = &self.symbols[symbol as usize].name;
        &self.text[name.start as usize..name.end as usize]
    }

    /// The name as the source has it.
    pub fn shown(&self, symbol: u32) -> String {
        readable(
            self.text(symbol)
                .rsplit(|&byte| byte == PRIVATE)
                .next()
                .unwrap_or_default(),
        )
    }

    /// The symbol of an enclosing scope that one means unless it gets a definition of its own.
    #[inline]
    pub fn fallback(&self, symbol: u32) -> Option<u32> {
        self.fallbacks.get(symbol as usize)?.get()
    }

    pub fn set_fallback(&mut self, symbol: u32, outer: u32) {
        self.fallbacks.resize(self.symbols.len(), Link::default());
        self.fallbacks[symbol as usize] = Link::to(outer);
    }

    /// The symbol and those that it falls back on, innermost first.
    pub fn outwards(&self, symbol: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(symbol), |&inner| self.fallback(inner))
    }

    /// The symbol that one has turned out to mean, defined or not.
    pub fn meant(&self, symbol: u32) -> u32 {
        self.visible(symbol)
            .or(self.outwards(symbol).last())
            .unwrap_or(symbol)
    }

    pub fn is_defined(&self, symbol: u32) -> bool {
        self.symbols[symbol as usize].kind != SymbolKind::Undefined
    }

    /// The first symbol outwards that has a definition.
    pub fn visible(&self, symbol: u32) -> Option<u32> {
        self.outwards(symbol)
            .find(|&symbol| self.is_defined(symbol))
    }

    pub fn closest(&self, name: &str) -> Option<&str> {
        let symbols = self
            .symbols
            .iter()
            .zip(0..)
            .filter(|(symbol, _)| symbol.kind != SymbolKind::Undefined);
        closest(
            name,
            symbols.filter_map(|(_, index)| std::str::from_utf8(self.text(index)).ok()),
        )
    }

    pub fn forget_definitions(&mut self) {
        // A value or place left from an earlier pass would point at nothing in the object.
        for symbol in &mut self.symbols {
            (symbol.kind, symbol.value, symbol.span) =
                (SymbolKind::Undefined, Value::ZERO, Span::default());
        }
        self.states.fill(State::default());
        self.marks.fill(Marks::default());
        self.fallbacks.clear();
    }

    pub fn into_symbols(self) -> (String, Vec<Symbol>) {
        (
            String::from_utf8(self.text).expect("names are ASCII"),
            self.symbols,
        )
    }
}
