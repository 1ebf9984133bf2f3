//! Which symbol a word means: local labels, modules, `local` blocks and numbered labels.

use std::borrow::Cow;
use std::io::Write;

use rustc_hash::FxHashMap;

use super::names::{Link, PRIVATE};
use super::{Assembler, Callable};
use crate::source::Span;

/// An open macro or repeat, with what to restore after it.
struct Expansion {
    serial: u32,
    shadowed: usize,
    underscore_run: u32,
}

#[derive(Default)]
pub(super) struct Scopes {
    /// The last global label, to which `.local` ones belong.
    global: Option<u32>,
    /// The last label of any kind.
    pub last_label: Option<u32>,
    /// The open modules, each followed by a dot.
    module: Vec<u8>,
    expansions: Vec<Expansion>,
    /// The open `proc` blocks: where each began, and how many names were shadowed before it.
    pub procs: Vec<(Span, usize)>,
    /// Names that `local` has taken over, and what each meant before.
    shadows: Vec<(u32, Link)>,
    serial: u32,
    /// The serial number of the current run of `_local` labels.
    underscore_run: u32,
    /// How often each numbered label has been defined.
    numbered: FxHashMap<u32, u32>,
    /// The name being put together.
    name: Vec<u8>,
}

impl Scopes {
    pub fn shadowed(&self) -> usize {
        self.shadows.len()
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    pub fn end_underscore_run(&mut self) {
        self.underscore_run = self.next_serial();
    }
}

impl Assembler<'_> {
    /// A name without what the dialect ignores in it.
    #[inline(always)]
    pub(super) fn canonical<'w>(&self, word: &'w [u8]) -> Cow<'w, [u8]> {
        let mut name = Cow::Borrowed(word);
        if self.rules.classic && word.contains(&b'$') {
            name.to_mut().retain(|&byte| byte != b'$');
        }
        if self.options.ignore_case {
            name.to_mut().make_ascii_uppercase();
        }
        name
    }

    /// The symbol that a word names here. If that is never defined, it stands for its fallback.
    pub(super) fn symbol(&mut self, word: &[u8]) -> u32 {
        let word = &*self.canonical(word);
        match word {
            [b'_', ..] if self.hindsight.underscore_locals => {
                self.private_symbol(self.scopes.underscore_run, word)
            }
            [b'@', local @ ..] if !self.rules.classic && local.starts_with(b".") => {
                self.local_symbol(local)
            }
            [b'@', global @ ..] if !self.rules.classic && !global.is_empty() => {
                self.names.intern(global)
            }
            _ => {
                if word.starts_with(b".") && !self.rules.classic {
                    return self.expansion_symbol(word);
                }
                let plain = self.names.intern(word);
                match self.names.states[plain as usize].shadow.get() {
                    Some(shadow) => shadow,
                    None if self.scopes.module.is_empty() => plain,
                    None => {
                        self.scopes.name.clone_from(&self.scopes.module);
                        let inner = self.finish_name(word);
                        self.names.states[inner as usize].fallback = Link::to(plain);
                        inner
                    }
                }
            }
        }
    }

    fn finish_name(&mut self, ending: &[u8]) -> u32 {
        self.scopes.name.extend_from_slice(ending);
        self.reader.work += self.scopes.name.len() / 16;
        self.names.intern(&self.scopes.name)
    }

    /// A symbol that belongs to one scope. Its name begins with a digit, as no other can.
    pub(super) fn private_symbol(&mut self, serial: u32, word: &[u8]) -> u32 {
        self.reader.work += 4;
        self.scopes.name.clear();
        let _ = write!(self.scopes.name, "{serial}{}", char::from(PRIVATE));
        self.finish_name(word)
    }

    /// The symbol `owner` + `ending`.
    pub(super) fn member_symbol(&mut self, owner: u32, ending: &[u8]) -> u32 {
        self.scopes.name.clear();
        self.scopes.name.extend_from_slice(self.names.text(owner));
        self.finish_name(ending)
    }

    /// `.word` of the last global label.
    fn local_symbol(&mut self, word: &[u8]) -> u32 {
        match self.scopes.global {
            Some(global) => self.member_symbol(global, word),
            None if !self.rules.constants_open_scope && self.scopes.module.is_empty() => {
                self.private_symbol(0, word)
            }
            None => {
                self.scopes.name.clone_from(&self.scopes.module);
                self.scopes.name.push(b'_');
                self.finish_name(word)
            }
        }
    }

    /// `.word` of the innermost expansion, falling back on each one around it.
    fn expansion_symbol(&mut self, word: &[u8]) -> u32 {
        let (mut innermost, mut inner) = (None, None::<u32>);
        for depth in (0..=self.scopes.expansions.len()).rev() {
            let symbol = match depth {
                0 => self.local_symbol(word),
                _ => self.private_symbol(self.scopes.expansions[depth - 1].serial, word),
            };
            innermost.get_or_insert(symbol);
            if let Some(inner) = inner.replace(symbol) {
                self.reader.work += 1;
                self.names.states[inner as usize].fallback = Link::to(symbol);
            }
            if self.names.states[symbol as usize].fallback.get().is_some() {
                break;
            }
        }
        innermost.expect("the loop runs at least once")
    }

    /// Notes that a name has been defined, which if it is global begins a run of local ones.
    pub(super) fn open_scope(&mut self, word: &[u8], symbol: u32) {
        let is_local = match word {
            [b'_', ..] => self.hindsight.underscore_locals,
            [b'.', ..] | [b'@', b'.', ..] => !self.rules.classic,
            _ => false,
        };
        if !is_local {
            self.scopes.global = Some(symbol);
            self.scopes.end_underscore_run();
        }
    }

    /// The last definition of a numbered label, or the next.
    pub(super) fn numbered_symbol(&mut self, number: u32, next: bool) -> u32 {
        let turn = self.scopes.numbered.get(&number).copied().unwrap_or(0) + u32::from(next);
        self.private_symbol(turn, number.to_string().as_bytes())
    }

    pub(super) fn define_numbered(&mut self, number: u32) -> u32 {
        *self.scopes.numbered.entry(number).or_default() += 1;
        self.numbered_symbol(number, false)
    }

    pub(super) fn has_numbered(&self, number: u32) -> bool {
        self.scopes.numbered.contains_key(&number)
    }

    /// Gives a name a fresh symbol until the end of the enclosing block.
    pub(super) fn shadow(&mut self, word: &[u8]) -> u32 {
        let word = &*self.canonical(word);
        let (plain, serial) = (self.names.intern(word), self.scopes.next_serial());
        let fresh = self.private_symbol(serial, word);
        let before = std::mem::replace(
            &mut self.names.states[plain as usize].shadow,
            Link::to(fresh),
        );
        self.scopes.shadows.push((plain, before));
        fresh
    }

    /// `local`: a second one for the same name in the same block changes nothing.
    pub(super) fn declare_local(&mut self, word: &[u8]) {
        let plain = self.names.intern(&self.canonical(word));
        let in_expansion = self
            .scopes
            .expansions
            .last()
            .map_or(0, |expansion| expansion.shadowed);
        let block_start = self
            .scopes
            .procs
            .last()
            .map_or(0, |proc| proc.1)
            .max(in_expansion);
        let declared = self.scopes.shadows.get(block_start..).unwrap_or_default();
        self.reader.work += declared.len() / 64;
        if !declared.iter().any(|shadow| shadow.0 == plain) {
            self.shadow(word);
        }
    }

    pub(super) fn unshadow(&mut self, keep: usize) {
        for (plain, before) in self
            .scopes
            .shadows
            .drain(keep.min(self.scopes.shadows.len())..)
            .rev()
        {
            self.names.states[plain as usize].shadow = before;
        }
    }

    /// Gives the current frame local labels of its own.
    pub(super) fn open_expansion(&mut self) {
        let serial = self.scopes.next_serial();
        let (shadowed, underscore_run) = (self.scopes.shadowed(), self.scopes.underscore_run);
        self.scopes.expansions.push(Expansion {
            serial,
            shadowed,
            underscore_run,
        });
        self.reader.frame().scoped = true;
        self.scopes.end_underscore_run();
    }

    pub(super) fn close_expansion(&mut self) {
        if let Some(Expansion {
            shadowed,
            underscore_run,
            ..
        }) = self.scopes.expansions.pop()
        {
            self.unshadow(shadowed);
            self.scopes.underscore_run = underscore_run;
        }
    }

    /// Whether the names are still within their limit.
    pub(super) fn open_module(&mut self, name: &[u8]) -> bool {
        self.scopes
            .module
            .extend(self.canonical(name).iter().chain(b"."));
        self.scopes.global = None;
        self.scopes.module.len() <= crate::limits::MODULE_PATH
    }

    /// Whether there was one to close.
    pub(super) fn close_module(&mut self) -> bool {
        let module = &mut self.scopes.module;
        let was_open = module.pop().is_some();
        module.truncate(
            module
                .iter()
                .rposition(|&byte| byte == b'.')
                .map_or(0, |dot| dot + 1),
        );
        self.scopes.global = None;
        was_open
    }

    pub(super) fn close_scopes(&mut self) {
        if let Some((span, _)) = self.scopes.procs.pop() {
            self.error_at(span, "this `proc` has no `endp`");
        }
    }

    /// The macro or struct that a word names.
    pub(super) fn callable(&self, word: &[u8]) -> Option<Callable> {
        let word = &*self.canonical(word);
        if let [b'@', global @ ..] = word
            && !self.rules.classic
        {
            return self
                .callables
                .get(global)
                .filter(|found| matches!(found, Callable::Struct(_)))
                .cloned();
        }
        if let ([b'.', ..], Some(global)) = (word, self.scopes.global)
            && !self.rules.classic
            && let Some(local) = self
                .callables
                .get(&*[self.names.text(global), word].concat())
        {
            return Some(local.clone());
        }
        let module = &self.scopes.module;
        let in_module = || self.callables.get(&*[module, word].concat());
        (!module.is_empty())
            .then(in_module)
            .flatten()
            .or_else(|| self.callables.get(word))
            .cloned()
    }
}
