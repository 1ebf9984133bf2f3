//! A file as it is written, without expanding anything: its words, and the module, routine and macro
//! that each lies in.
//!
//! The assembler knows what each name means in the code that it assembled. This serves for the
//! rest: a half-typed line, a branch that is not taken, a macro that is never called, and the
//! parameters of macros.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use zxkit_z80_asm::Dialect;
use zxkit_z80_asm::language::{self, Statement};
use zxkit_z80_debug::{Place, SourceFile};

/// The first operand of these is not a symbol.
const NAMING_NO_SYMBOL: [&str; 7] = [
    "section", "include", "incbin", "insert", "binary", "device", "opt",
];

/// The first operand of these is the name that they define.
const NAMING_NEW_SYMBOL: [&str; 4] = ["macro", "struct", "define", "defarray"];

#[derive(Clone, Default)]
pub(crate) struct Scope {
    /// In full, or empty.
    pub module: String,
    /// The full name of the label or struct that a `.name` belongs to.
    pub owner: String,
    /// An index into the file's macros.
    pub in_macro: Option<usize>,
    pub in_struct: bool,
}

impl Scope {
    /// The full names that a written one can mean, the likeliest first.
    pub fn meanings(&self, name: &str) -> Vec<String> {
        let outside_modules = name.strip_prefix('@').filter(|it| !it.starts_with('.'));
        let name = name.trim_start_matches('@');
        let mut meanings = Vec::new();
        if name.starts_with('.') {
            meanings.push(format!("{}{name}", self.owner));
        } else if outside_modules.is_none() {
            let mut module = &*self.module;
            while !module.is_empty() {
                meanings.push(format!("{module}.{name}"));
                module = module.rsplit_once('.').map_or("", |(outer, _)| outer);
            }
        }
        meanings.push(name.into());
        meanings
    }

    /// The full name of a label that is defined here.
    pub fn full_name(&self, label: &str) -> String {
        match self.in_struct {
            true => format!("{}.{}", self.owner, label.trim_start_matches('.')),
            false => self.meanings(label).swap_remove(0),
        }
    }
}

pub(crate) struct Macro {
    pub parameters: Vec<Word>,
    pub lines: RangeInclusive<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Label,
    Operation,
    Operand,
}

/// A name, with any dots in it.
#[derive(Clone)]
pub(crate) struct Word {
    pub text: String,
    pub place: Place,
    pub role: Role,
    /// It is a label, or the name that a directive such as `define` makes.
    pub defines: bool,
    pub scope: Rc<Scope>,
}

pub(crate) struct Scopes {
    /// In order.
    pub words: Vec<Word>,
    pub macros: Vec<Macro>,
    /// Each scope, from the line on which it begins.
    changes: Vec<(u32, Rc<Scope>)>,
}

pub(crate) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.@?".contains(&byte)
}

/// The names in some operands, but not numbers or what is in strings.
fn names(text: &[u8]) -> Vec<Range<usize>> {
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(&byte) = text.get(at) {
        let start = at;
        at += 1;
        let follows_name = start > 0 && is_in_name(text[start - 1]);
        if byte == b'"' || byte == b'\'' && !follows_name {
            while text.get(at).is_some_and(|&next| next != byte) {
                at += 1 + usize::from(byte == b'"' && text[at] == b'\\');
            }
            at += 1;
        } else if is_in_name(byte) {
            at += text[at..].iter().take_while(|&&it| is_in_name(it)).count();
            let before = &text[..start];
            let is_hexadecimal = matches!(before, [.., b'$' | b'#'])
                && !matches!(before, [.., b'#', b'#'] | [.., b'$', b'$']);
            if !byte.is_ascii_digit() && !is_hexadecimal {
                names.push(start..at);
            }
        }
    }
    names
}

/// A block that `endm` or its like will close.
enum Block {
    Macro(Rc<Scope>),
    Repeat,
}

impl Scopes {
    pub fn new(file: u32, source: &SourceFile, dialect: Dialect, callables: &[&str]) -> Self {
        let mut scopes = Self {
            words: Vec::new(),
            macros: Vec::new(),
            changes: Vec::new(),
        };
        let (mut scope, mut blocks) = (Rc::<Scope>::default(), Vec::new());
        for statement in language::statements(source.text(), dialect, callables) {
            let first = scopes.words.len();
            let operation = scopes.add_words(&statement, file, source, &scope);
            let line = statement.line as u32;
            if let Some(next) = scopes.scope_after(&operation, first, line, &scope, &mut blocks) {
                scope = Rc::new(next);
                let operands = scopes.words[first..]
                    .iter_mut()
                    .filter(|it| it.role == Role::Operand);
                if !matches!(&*operation, "module" | "struct") {
                    operands.for_each(|word| word.scope = scope.clone());
                }
                scopes.changes.push((line, scope.clone()));
            }
        }
        scopes
    }

    /// Gives the operation, in lower case.
    fn add_words(
        &mut self,
        statement: &Statement,
        file: u32,
        source: &SourceFile,
        scope: &Rc<Scope>,
    ) -> String {
        let start = statement.range.start;
        let text = |at: &Range<usize>| {
            statement
                .text
                .get(at.start - start..at.end - start)
                .unwrap_or_default()
        };
        let operation = String::from_utf8_lossy(text(&statement.operation))
            .trim_start_matches('.')
            .to_lowercase();
        let operands = statement
            .operands
            .iter()
            .skip(usize::from(NAMING_NO_SYMBOL.contains(&&*operation)));
        let parts = (statement.label.iter().map(|at| (at, Role::Label)))
            .chain([(&statement.operation, Role::Operation)])
            .chain(operands.map(|at| (at, Role::Operand)));
        let first = self.words.len();
        for (part, role) in parts {
            for name in names(text(part)) {
                let at = part.start + name.start..part.start + name.end;
                self.words.push(Word {
                    text: String::from_utf8_lossy(text(&at)).into(),
                    place: source.place(file, at.start as u32..at.end as u32),
                    role,
                    defines: role == Role::Label,
                    scope: scope.clone(),
                });
            }
        }
        if NAMING_NEW_SYMBOL.contains(&&*operation) && statement.label.is_none() {
            let mut words = self.words[first..].iter_mut();
            if let Some(name) = words.find(|it| it.role == Role::Operand) {
                name.defines = true;
            }
        }
        operation
    }

    /// The new scope, if the statement whose words begin at `first` opens or closes one.
    fn scope_after(
        &mut self,
        operation: &str,
        first: usize,
        line: u32,
        scope: &Rc<Scope>,
        blocks: &mut Vec<Block>,
    ) -> Option<Scope> {
        let words = &self.words[first..];
        let label = words.iter().find(|it| it.role == Role::Label);
        let mut operands = words.iter().filter(|it| it.role == Role::Operand);
        let changed = |change: &dyn Fn(&mut Scope)| {
            let mut next = Scope::clone(scope);
            change(&mut next);
            Some(next)
        };
        match operation {
            "macro" => {
                let parameters = operands
                    .skip(usize::from(label.is_none()))
                    .cloned()
                    .collect();
                self.macros.push(Macro {
                    parameters,
                    lines: line..=u32::MAX,
                });
                blocks.push(Block::Macro(scope.clone()));
                changed(&|it| it.in_macro = Some(self.macros.len() - 1))
            }
            "endm" | "endr" | "edup" | "endw" => {
                let Block::Macro(outer) = blocks.pop()? else {
                    return None;
                };
                let lines = &mut self.macros[scope.in_macro?].lines;
                *lines = *lines.start()..=line;
                Some(Scope::clone(&outer))
            }
            "module" => {
                let module = scope.full_name(&operands.next()?.text);
                changed(&|it| (it.owner, it.module) = (format!("{module}._"), module.clone()))
            }
            "endmodule" | "endmod" => {
                let outer = scope.module.rsplit_once('.').map_or("", |(outer, _)| outer);
                changed(&|it| it.module = outer.into())
            }
            "struct" => {
                let name = scope.full_name(&operands.next()?.text);
                changed(&|it| (it.owner, it.in_struct) = (name.clone(), true))
            }
            "ends" => changed(&|it| it.in_struct = false),
            _ => {
                if matches!(operation, "rept" | "dup" | "irp" | "while") {
                    blocks.push(Block::Repeat);
                }
                let is_value = matches!(operation, "equ" | "defl" | "=");
                let label = label.filter(|it| {
                    !is_value
                        && !scope.in_struct
                        && !it.text.trim_start_matches('@').starts_with('.')
                })?;
                changed(&|it| it.owner = scope.full_name(&label.text))
            }
        }
    }

    pub fn at(&self, line: u32) -> Rc<Scope> {
        let after = self.changes.partition_point(|(first, _)| *first <= line);
        self.changes[..after]
            .last()
            .map(|(_, scope)| scope.clone())
            .unwrap_or_default()
    }

    pub fn on_line(&self, line: u32) -> &[Word] {
        let start = self.words.partition_point(|it| it.place.line < line);
        let count = self.words[start..]
            .iter()
            .take_while(|it| it.place.line == line)
            .count();
        &self.words[start..start + count]
    }

    /// The macro and the parameter of it that a word names.
    pub fn parameter(&self, word: &Word) -> Option<(&Macro, &Word)> {
        let around = &self.macros[word.scope.in_macro?];
        Some((
            around,
            around.parameters.iter().find(|it| it.text == word.text)?,
        ))
    }
}
