//! From source to an object.
//!
//! One pass is usually enough, since whatever is not yet known is left to the linker as an
//! expression. Only a forward reference that decides the layout (in `if`, `ds`, `org`…) or a `jmp`
//! that has to grow calls for another: see `passes`.

mod binaries;
mod conditions;
mod data;
mod defines;
mod devices;
mod directives;
mod exports;
mod expression;
mod glue;
mod head;
mod instruction;
mod library;
mod macros;
mod measures;
mod memory;
mod messages;
mod names;
mod outputs;
mod passes;
mod reader;
mod relax;
mod scopes;
mod sections;
mod structs;
mod substitute;
mod symbols;

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use passes::{run, run_again};

use crate::diagnostic::{Diagnostic, Severity};
use crate::dialect::{Dialect, Rules};
use crate::object::Unit;
use crate::source::{Files, Span};
use crate::syntax::keyword::{Block, Directive, Keyword};
use crate::syntax::{Alphabet, Cursor, Mistake, Parsed, mistake};
use head::{Head, Operation};

/// How to read the source. Later releases may add fields, so end with `..Options::default()`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language.
    pub dialect: Dialect,
    /// Where to look for a file that is not beside the one that names it.
    pub include_paths: Vec<PathBuf>,
    /// Names and the text of their values; an empty value is as `-D NAME` alone.
    pub defines: Vec<(String, String)>,
    /// Labels that begin with `_` are local, as with pasmo's `--alocal`.
    pub underscore_locals: bool,
    /// Names are the same in any letter case, as with pasmo's `--nocase`.
    pub ignore_case: bool,
    /// Only square brackets address memory, as with pasmo's `--bracket`.
    pub brackets_only: bool,
    /// Directives may start in column 0, as with sjasmplus's `--dirbol`.
    pub directives_in_column_0: bool,
    /// `pop` takes its registers last first, as with sjasmplus's `--reversepop`.
    pub reverse_pop: bool,
    /// The letters of sjasmplus's `--syntax`.
    pub syntax: String,
    /// The file that sjasmplus's `export` writes, as with its `--exp`. If `None`, it is named after
    /// the source.
    pub export_file: Option<PathBuf>,
}

/// A name that can stand where an instruction does.
#[derive(Clone)]
enum Callable {
    Macro(Rc<macros::Macro>),
    Struct(Rc<structs::Struct>),
}

/// The state of one pass.
struct Assembler<'a> {
    rules: &'static Rules,
    alphabet: &'a Alphabet,
    files: &'a dyn Files,
    options: &'a Options,
    unit: Unit,
    hindsight: passes::Hindsight,
    guesses: passes::Guesses,
    reader: reader::Reader,
    names: names::Names,
    scopes: scopes::Scopes,
    output: sections::Output,
    parser: expression::Parser,
    scratch: instruction::Scratch,
    switches: directives::Switches,
    defines: defines::Defines,
    callables: FxHashMap<Box<[u8]>, Callable>,
    conditions: Vec<conditions::Open>,
    open_struct: Option<structs::Struct>,
    measures: measures::Measures,
    jumps: relax::Jumps,
    devices: devices::Devices,
    exports: exports::Exports,
    /// Warnings that another dialect differs.
    portability: Vec<Diagnostic>,
    /// The source has something that no other assembler does, which makes those warnings moot.
    plainly_native: bool,
    /// Something is missing without which linking would only add errors.
    spoiled: bool,
    /// It has met a limit or another machine, as it would in any dialect.
    hopeless: bool,
}

impl Assembler<'_> {
    fn statement(&mut self, text: &[u8], starts_line: bool) -> Parsed<()> {
        let mut cursor = Cursor::new(text, self.alphabet);
        let head = self.head(&mut cursor, starts_line);
        if self.open_struct.is_some() && !head.steers() {
            self.struct_line(head, &mut cursor)?;
            return cursor.finish();
        }
        self.output.statement_start = self.here();
        let start = self.place();
        let is_instruction = matches!(head.operation, Operation::Keyword(Keyword::Instruction(_)));
        let at = head.at.start..text.len();
        let outcome = self
            .operate(head, &mut cursor)
            .and_then(|()| cursor.finish());
        self.record(start, is_instruction, at)?;
        outcome
    }

    fn operate(&mut self, head: Head, cursor: &mut Cursor) -> Parsed<()> {
        let Head {
            label,
            operation,
            at,
            in_column_0,
        } = head;
        // These give the label a meaning of their own.
        match (&operation, &label) {
            (Operation::Keyword(Keyword::Directive(Directive::Equ)), Some(label)) => {
                return self.equate(label, cursor);
            }
            (Operation::Keyword(Keyword::Directive(Directive::Assign)), Some(label)) => {
                return self.assign(label, cursor);
            }
            (Operation::Keyword(Keyword::Block(Block::Macro)), _) => {
                return self.define_macro(label, at, cursor);
            }
            (Operation::Keyword(Keyword::Directive(Directive::Struct)), Some(label))
                if cursor.at_end() =>
            {
                return self.begin_struct(label.name, at, cursor);
            }
            (Operation::Call(Callable::Struct(layout)), _) => {
                return self.instance(layout, label, cursor);
            }
            (&Operation::Keyword(Keyword::Instruction(mnemonic)), Some(label))
                if label.at_operand =>
            {
                return self.instruction_with_operand_label(mnemonic, at, label, cursor);
            }
            (&Operation::Keyword(Keyword::Directive(Directive::Org)), Some(label))
                if self.rules.classic =>
            {
                self.org(at, cursor)?;
                return self.define_label(label);
            }
            (_, Some(label)) => {
                if matches!(
                    operation,
                    Operation::Keyword(Keyword::Directive(Directive::Org))
                ) {
                    self.differs(
                        Dialect::Pasmo,
                        label.at.clone(),
                        "gives this label the new address",
                    );
                }
                if let Err(mistake) = self.define_label(label) {
                    self.complain(*mistake);
                }
            }
            (_, None) => {}
        }
        if cursor.at_end() && self.minds_others() {
            self.check_lone_word(&operation, at.clone(), in_column_0, cursor);
        }
        match operation {
            Operation::None | Operation::Call(Callable::Struct(_)) => Ok(()),
            Operation::Unknown => Err(self.unknown_operation(at, cursor)),
            Operation::RepeatLine => self.repeat_line(at, cursor),
            Operation::Call(Callable::Macro(definition)) => {
                self.call_macro(&definition, at, cursor)
            }
            Operation::Keyword(keyword) => match keyword {
                Keyword::Instruction(mnemonic) => self.instruction(mnemonic, at, cursor),
                Keyword::Data(data) => self.data(data, at, cursor),
                Keyword::Block(block) => self.block(block, at, cursor),
                Keyword::Condition(condition) => self.condition(condition, at, cursor),
                Keyword::Directive(directive) => self.directive(directive, at, cursor),
                Keyword::Output(output) => self.output_directive(output, at, cursor),
                Keyword::Unsupported(what) => Err(self.unsupported(what, at, cursor)),
                Keyword::Ignored => {
                    cursor.take_rest();
                    Ok(())
                }
            },
        }
    }

    /// Reports a mistake in the current statement. One without a message has been told otherwise.
    fn complain(&mut self, mistake: Mistake) {
        self.reader.work += crate::limits::DEAR_STATEMENT;
        if !mistake.message.is_empty() {
            self.tell(Severity::Error, &mistake);
        }
        self.hopeless |= mistake.fatal;
        if mistake.fatal
            || self.unit.diagnostics.is_full(Severity::Error) && self.guesses.is_empty()
        {
            self.spoiled = true;
            self.reader.stop();
        }
    }

    fn warn(&mut self, mistake: Box<Mistake>) {
        self.tell(Severity::Warning, &mistake);
    }

    /// Passes over what is left of a statement, where the dialect's own assembler would.
    fn forgive_rest(&mut self, cursor: &mut Cursor) {
        if !cursor.at_end() && self.options.dialect != Dialect::Native {
            let start = cursor.at;
            cursor.take_rest();
            self.warn(mistake(cursor.since(start), "this is ignored").help("make it a comment"));
        }
    }

    fn tell(&mut self, severity: Severity, mistake: &Mistake) {
        if !self.unit.diagnostics.is_full(severity) {
            let diagnostic = self.diagnostic(severity, mistake);
            self.unit.diagnostics.push(diagnostic);
        }
    }

    fn diagnostic(&self, severity: Severity, mistake: &Mistake) -> Diagnostic {
        let sources = &self.unit.sources;
        let mut diagnostic =
            sources.diagnostic(severity, self.span(mistake.at.clone()), &mistake.message);
        diagnostic.notes.extend(
            mistake
                .earlier
                .map(|span| sources.note(span, "the earlier one is here")),
        );
        diagnostic.with_help(mistake.help.clone())
    }

    fn error_at(&mut self, span: Span, message: &str) {
        let error = self.unit.sources.error(span, message);
        self.unit.diagnostics.push(error);
    }

    /// Whether a line that another assembler would read differently is worth a warning.
    fn minds_others(&self) -> bool {
        self.rules.warns_of_others && !self.plainly_native
    }

    /// Warns that `other` would do something else with part of the statement.
    fn differs(&mut self, other: Dialect, at: Range<usize>, how: &str) {
        if self.minds_others() && self.portability.len() <= crate::limits::MESSAGES {
            let message = format!("{} {how}", other.rules().name);
            let warning = self.diagnostic(
                Severity::Warning,
                &mistake(at, message).help(other.advice()),
            );
            self.portability.push(warning);
        }
    }
}
