//! Which symbol a word means: local labels, modules, `local` blocks and numbered labels.
//!
//! Words come here in their canonical form.

use std::io::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{Names, PRIVATE};
use crate::dialect::Rules;
use crate::limits;
use crate::source::Span;
use crate::syntax::head::Callable;
use crate::syntax::keyword;

/// An open macro or repeat, with what to restore after it.
struct Expansion {
    serial: u32,
    shadowed: usize,
    underscore_run: u32,
}

pub(in crate::assemble) struct Scopes {
    rules: &'static Rules,
    /// Labels that begin with `_` are local.
    pub underscore_locals: bool,
    /// The last global label, to which local ones belong.
    pub global: Option<u32>,
    /// The last label of any kind.
    pub last_label: Option<u32>,
    /// The open modules, each followed by a dot.
    module: Vec<u8>,
    expansions: Vec<Expansion>,
    /// The open `proc` blocks: where each began, and how many names were shadowed before it.
    procs: Vec<(Span, usize)>,
    /// The symbols that `local` has put in the place of others.
    shadows: FxHashMap<u32, u32>,
    /// Each of those others in turn, with what stood in its place before.
    shadowed: Vec<(u32, Option<u32>)>,
    serial: u32,
    /// The serial number of the current run of `_local` labels.
    underscore_run: u32,
    /// How often each numbered label has been defined.
    numbered: FxHashMap<u32, u32>,
    callables: FxHashMap<Box<[u8]>, Callable>,
    /// The last parts of their names, by which most words are known to be none of them.
    callable_endings: FxHashSet<Box<[u8]>>,
    /// One of those has the name of an instruction or directive.
    pub hides_keywords: bool,
    /// The name being put together.
    name: Vec<u8>,
    /// In the unit of the log's budget.
    pub work: usize,
}

fn last_part(name: &[u8]) -> &[u8] {
    let mut parts = name.rsplit(|byte| matches!(byte, b'.' | b'@'));
    parts.next().unwrap_or_default()
}

impl Scopes {
    pub fn new(rules: &'static Rules, underscore_locals: bool) -> Self {
        Self {
            rules,
            underscore_locals,
            global: None,
            last_label: None,
            module: Vec::new(),
            expansions: Vec::new(),
            procs: Vec::new(),
            shadows: FxHashMap::default(),
            shadowed: Vec::new(),
            serial: 0,
            underscore_run: 0,
            numbered: FxHashMap::default(),
            callables: FxHashMap::default(),
            callable_endings: FxHashSet::default(),
            hides_keywords: false,
            name: Vec::new(),
            work: 0,
        }
    }

    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub fn end_underscore_run(&mut self) {
        self.underscore_run = self.next_serial();
    }

    /// The symbol that a word names here. If that is never defined, it stands for its fallback.
    #[inline]
    pub fn symbol(&mut self, word: &[u8], names: &mut Names) -> u32 {
        let dotted = self.rules.dotted_names;
        match word {
            [b'_', ..] if self.underscore_locals => self.private(self.underscore_run, word, names),
            [b'@', b'.', ..] if dotted => self.local(&word[1..], names),
            [b'@', global @ ..] if dotted && !global.is_empty() => names.intern(global),
            [b'.', ..] if dotted => self.of_expansion(word, names),
            _ if self.module.is_empty() && self.shadows.is_empty() => names.intern(word),
            _ => self.in_module(word, names),
        }
    }

    fn in_module(&mut self, word: &[u8], names: &mut Names) -> u32 {
        let plain = names.intern(word);
        match self.shadows.get(&plain) {
            Some(&shadow) => shadow,
            None if self.module.is_empty() => plain,
            None => {
                self.name.clone_from(&self.module);
                let inner = self.finish_name(word, names);
                names.set_fallback(inner, plain);
                inner
            }
        }
    }

    fn finish_name(&mut self, ending: &[u8], names: &mut Names) -> u32 {
        self.name.extend_from_slice(ending);
        self.work += self.name.len() / 16;
        names.intern(&self.name)
    }

    /// A symbol that belongs to one scope. Its name begins with a digit, as no other can.
    fn private(&mut self, serial: u32, word: &[u8], names: &mut Names) -> u32 {
        self.work += 4;
        self.name.clear();
        let _ = write!(self.name, "{serial}");
        self.name.push(PRIVATE);
        self.finish_name(word, names)
    }

    /// A symbol that no word names.
    pub fn fresh(&mut self, word: &[u8], names: &mut Names) -> u32 {
        let serial = self.next_serial();
        self.private(serial, word, names)
    }

    /// The symbol `owner` + `ending`.
    pub fn member(&mut self, owner: u32, ending: &[u8], names: &mut Names) -> u32 {
        self.name.clear();
        self.name.extend_from_slice(names.text(owner));
        self.finish_name(ending, names)
    }

    /// `.word` of the last global label.
    fn local(&mut self, word: &[u8], names: &mut Names) -> u32 {
        match self.global {
            Some(global) => self.member(global, word, names),
            None if !self.rules.constants_open_scope && self.module.is_empty() => {
                self.private(0, word, names)
            }
            None => {
                self.name.clone_from(&self.module);
                self.name.push(b'_');
                self.finish_name(word, names)
            }
        }
    }

    /// `.word` of the innermost expansion, falling back on each one around it.
    fn of_expansion(&mut self, word: &[u8], names: &mut Names) -> u32 {
        let (mut innermost, mut inner) = (None, None::<u32>);
        for depth in (0..=self.expansions.len()).rev() {
            let symbol = match depth {
                0 => self.local(word, names),
                _ => self.private(self.expansions[depth - 1].serial, word, names),
            };
            innermost.get_or_insert(symbol);
            if let Some(inner) = inner.replace(symbol) {
                self.work += 1;
                names.set_fallback(inner, symbol);
            }
            if names.fallback(symbol).is_some() {
                break;
            }
        }
        innermost.expect("the loop runs at least once")
    }

    /// Whether a name belongs to the last global label.
    #[inline]
    pub fn is_local(&self, word: &[u8]) -> bool {
        match word {
            [b'_', ..] => self.underscore_locals,
            [b'.', ..] | [b'@', b'.', ..] => self.rules.dotted_names,
            _ => false,
        }
    }

    /// Notes that a name has been defined, which if it is global begins a run of local ones.
    #[inline]
    pub fn open(&mut self, word: &[u8], symbol: u32) {
        if !self.is_local(word) {
            self.global = Some(symbol);
            self.end_underscore_run();
        }
    }

    /// The last definition of a numbered label, or the next.
    pub fn numbered(&mut self, number: u32, next: bool, names: &mut Names) -> u32 {
        let turn = self.numbered.get(&number).copied().unwrap_or(0) + u32::from(next);
        self.private(turn, number.to_string().as_bytes(), names)
    }

    pub fn define_numbered(&mut self, number: u32, names: &mut Names) -> u32 {
        *self.numbered.entry(number).or_default() += 1;
        self.numbered(number, false, names)
    }

    pub fn has_numbered(&self, number: u32) -> bool {
        self.numbered.contains_key(&number)
    }

    /// How many names are shadowed, for [`Self::unshadow`].
    pub fn shadowed(&self) -> usize {
        self.shadowed.len()
    }

    /// Gives a name a fresh symbol until the end of the enclosing block.
    pub fn shadow(&mut self, word: &[u8], names: &mut Names) {
        let (plain, fresh) = (names.intern(word), self.fresh(word, names));
        self.shadowed
            .push((plain, self.shadows.insert(plain, fresh)));
    }

    /// `local`: a second one for the same name in the same block changes nothing.
    pub fn declare_local(&mut self, word: &[u8], names: &mut Names) {
        self.end_underscore_run();
        let plain = names.intern(word);
        let in_expansion = self
            .expansions
            .last()
            .map_or(0, |expansion| expansion.shadowed);
        let block_start = self.procs.last().map_or(0, |proc| proc.1).max(in_expansion);
        let declared = self.shadowed.get(block_start..).unwrap_or_default();
        self.work += declared.len() / 64;
        if !declared.iter().any(|shadow| shadow.0 == plain) {
            self.shadow(word, names);
        }
    }

    pub fn unshadow(&mut self, keep: usize) {
        for (plain, before) in self.shadowed.drain(keep.min(self.shadowed.len())..).rev() {
            match before {
                Some(before) => self.shadows.insert(plain, before),
                None => self.shadows.remove(&plain),
            };
        }
    }

    pub fn open_proc(&mut self, span: Span) {
        self.end_underscore_run();
        self.procs.push((span, self.shadowed()));
    }

    /// Gives the place where it began, if one was open.
    pub fn close_proc(&mut self) -> Option<Span> {
        let (span, shadowed) = self.procs.pop()?;
        self.end_underscore_run();
        self.unshadow(shadowed);
        Some(span)
    }

    /// Begins a stretch that has local labels of its own.
    pub fn open_expansion(&mut self) {
        let serial = self.next_serial();
        self.expansions.push(Expansion {
            serial,
            shadowed: self.shadowed(),
            underscore_run: self.underscore_run,
        });
        self.end_underscore_run();
    }

    pub fn close_expansion(&mut self) {
        if let Some(expansion) = self.expansions.pop() {
            self.unshadow(expansion.shadowed);
            self.underscore_run = expansion.underscore_run;
        }
    }

    pub fn in_expansion(&self) -> bool {
        !self.expansions.is_empty()
    }

    /// The full name of the innermost module, which is empty outside them all.
    pub fn module(&self) -> &[u8] {
        self.module.strip_suffix(b".").unwrap_or_default()
    }

    /// Whether the names are still within their limit.
    pub fn open_module(&mut self, name: &[u8]) -> bool {
        self.module.extend(name.iter().chain(b"."));
        self.global = None;
        self.module.len() <= limits::MODULE_PATH
    }

    /// Whether there was one to close.
    pub fn close_module(&mut self) -> bool {
        let was_open = self.module.pop().is_some();
        self.module
            .truncate(memchr::memrchr(b'.', &self.module).map_or(0, |dot| dot + 1));
        self.global = None;
        was_open
    }

    #[inline]
    pub fn has_callables(&self) -> bool {
        !self.callables.is_empty()
    }

    pub fn add_callable(&mut self, full_name: &[u8], callable: Callable) {
        self.hides_keywords |= keyword::find(last_part(full_name)).is_some();
        self.callable_endings.insert(last_part(full_name).into());
        self.callables.insert(full_name.into(), callable);
    }

    pub fn callable_named(&self, full_name: &[u8]) -> Option<Callable> {
        self.callables.get(full_name).copied()
    }

    pub fn callable_names(&self) -> impl Iterator<Item = &[u8]> {
        self.callables.keys().map(|name| &**name)
    }

    /// The macro or struct that a word names here.
    pub fn callable(&self, word: &[u8], names: &Names) -> Option<Callable> {
        self.callable_endings.get(last_part(word))?;
        let within = |prefix: &[u8]| self.callable_named(&[prefix, word].concat());
        let local = match (word, self.global) {
            _ if !self.rules.dotted_names => None,
            ([b'@', global @ ..], _) => {
                return self
                    .callable_named(global)
                    .filter(|found| matches!(found, Callable::Struct(_)));
            }
            ([b'.', ..], Some(global)) => within(names.text(global)),
            _ => None,
        };
        let in_module = || {
            (!self.module.is_empty())
                .then(|| within(&self.module))
                .flatten()
        };
        local
            .or_else(in_module)
            .or_else(|| self.callable_named(word))
    }
}
