//! One reading of the source: takes each statement through the stages in turn.

use std::ops::Range;
use std::sync::Arc;

use super::Setup;
use super::directives::exports::{self, Exports};
use super::directives::{
    self, debuggers, labels, messages, nex, outputs, placement, relocation, switches, unknown,
};
use super::emit::{Emitter, Fragment};
use super::encode::{Instructions, Jumps, Structs, Templates, data};
use super::expand::Expander;
use super::log::Log;
use super::read::{Body, Library};
use super::script::{self, Scripts};
use super::symbols::{Operands, Symbols};
use super::trail::Text;
use crate::diagnostic::Severity;
use crate::dialect::Dialect;
use crate::source::Span;
use crate::syntax::head::{Callable, Head, Heads, Operation};
use crate::syntax::keyword::{Block, Directive, Keyword};
use crate::syntax::split::{self, Piece};
use crate::syntax::{Cursor, Grammar, Parsed, Switches, mistake};

pub(super) struct Pass<'a, 'f> {
    pub grammar: &'a Grammar,
    /// Those that `opt push` has put by.
    saved_switches: Vec<Switches>,
    pub library: &'a mut Library<'f>,
    pub scripts: &'a mut Scripts,
    pub expander: Expander,
    pub symbols: &'a mut Symbols,
    pub instructions: Instructions,
    pub templates: Templates,
    structs: Structs,
    exports: Exports,
    /// What the current statement has given so far.
    pub fragment: Fragment,
    pub emitter: Emitter,
    pub log: Log,
}

/// Lends a pass's symbols to a statement, and leaves its other stages free.
macro_rules! operands {
    ($pass:expr) => {
        &mut $crate::assemble::symbols::Operands {
            grammar: $pass.grammar,
            symbols: $pass.symbols,
            output: &$pass.emitter,
            log: &mut $pass.log,
        }
    };
}
pub(super) use operands;

impl<'a, 'f> Pass<'a, 'f> {
    pub fn new(
        setup: &Setup,
        grammar: &'a Grammar,
        library: &'a mut Library<'f>,
        scripts: &'a mut Scripts,
        symbols: &'a mut Symbols,
        jumps: Jumps,
        emitter: Emitter,
    ) -> Self {
        Self {
            grammar,
            saved_switches: Vec::new(),
            library,
            scripts,
            expander: Expander::default(),
            symbols,
            instructions: Instructions::new(jumps),
            templates: Templates::default(),
            structs: Structs::default(),
            exports: Exports::new(&setup.options),
            fragment: Fragment::new(grammar.rules.arithmetic),
            emitter,
            log: Log::new(grammar.rules, setup.detail),
        }
    }

    /// Reads the whole source, and does what has to wait for its end.
    pub fn run(&mut self) {
        for root in self.library.inputs.roots.clone() {
            self.log.status.stopped = false;
            self.enter_file(root, 0..0)
                .expect("a main file is not nested");
            self.read_down_to(0);
            self.expander.abandon(operands!(self));
            if self.has_given_up() {
                break;
            }
        }
        if !self.has_given_up() {
            let unclosed = [
                (self.structs.unclosed(), "this `struct` has no `ends`"),
                (
                    self.symbols.scopes.close_proc(),
                    "this `proc` has no `endp`",
                ),
                (
                    self.emitter.relocation.open.map(|block| block.span),
                    "this `relocate_start` has no `relocate_end`",
                ),
            ];
            for (span, message) in unclosed {
                span.inspect(|&span| self.log.error_at(span, message));
            }
        }
        self.symbols.finish_measures(&self.emitter, &mut self.log);
        for action in self
            .exports
            .list_labels(self.emitter.devices.current(), self.symbols)
        {
            self.emitter.add_action(action, &mut self.log);
        }
        self.symbols.bind_forward_references(&self.emitter);
        self.emitter.finish(&self.symbols.graph, &mut self.log);
    }

    fn has_given_up(&self) -> bool {
        self.log.status.incomplete && self.log.status.stopped
    }

    /// The whole of a file, with the ready-made defines that it mentions provided.
    pub fn open_file(&mut self, file: u32) -> Body {
        let body = self.library.body(file, &mut self.log);
        self.expander
            .defines
            .provide_for(&body, self.grammar.rules, || self.library.time());
        body
    }

    pub fn enter_file(&mut self, file: u32, at: Range<usize>) -> Parsed<()> {
        let body = self.open_file(file);
        self.expander.enter_file(body, at, operands!(self))
    }

    /// Reads statements until only `depth` bodies are open.
    pub fn read_down_to(&mut self, depth: usize) {
        let (mut file, mut buffer) = (
            Arc::clone(&self.expander.reader.body().source),
            Text::default(),
        );
        while self.expander.reader.depth() > depth && !self.log.status.stopped {
            let (current, work) = (&self.expander.reader.body().source, self.symbols.work());
            if !Arc::ptr_eq(&file, current) {
                file = Arc::clone(current);
            }
            if self.is_plain() {
                self.read_plain_lines(&file.text);
                if self.log.status.stopped {
                    break;
                }
            }
            let heads = Heads::new(self.grammar, self.symbols.callables());
            let outcome = match self.expander.reader.next(&heads, &mut self.log) {
                Some((piece, span)) => {
                    self.written_statement(&file.text, &piece, span, &mut buffer)
                }
                None => self.expander.end_of_body(operands!(self)),
            };
            self.log.budget.spent += self.symbols.work() - work;
            if let Err(mistake) = outcome.and_then(|()| self.log.budget.spend(1)) {
                self.log.error(&mistake);
            }
        }
    }

    #[inline(always)]
    fn written_statement(
        &mut self,
        file: &[u8],
        piece: &Piece,
        span: Span,
        buffer: &mut Text,
    ) -> Parsed<()> {
        self.log.trail.begin(span);
        if self.log.recorder.is_on()
            && let Some(comment) = piece.comment(file)
        {
            debuggers::comment(
                Span {
                    start: comment.start as u32,
                    end: comment.end as u32,
                    ..span
                },
                &self.emitter,
                &mut self.log,
            );
        }
        let (mut text, starts_line) = (&file[piece.start.at..piece.end], piece.start.starts_line);
        if piece.open_comment {
            return Err(mistake(text.len()..text.len(), "this comment has no `*/`"));
        }
        if text.is_empty() {
            // Nothing between two colons, `::`, ends the current labels.
            if !starts_line && !piece.next.starts_line {
                self.symbols
                    .measures
                    .end_labels(self.symbols.nesting.depth, &self.emitter);
            }
            return Ok(());
        }
        let tidy;
        if piece.untidy {
            tidy = split::blank_out(text);
            text = &tidy;
        }
        if self.expander.may_substitute()
            && self
                .expander
                .substitute(text, starts_line, buffer, operands!(self))?
        {
            text = &buffer.bytes;
        }
        self.log.budget.spent += text.len() / 16;
        let mut cursor = Cursor::new(text, self.grammar);
        let head =
            Heads::new(self.grammar, self.symbols.callables()).read(&mut cursor, starts_line);
        let outcome = self
            .operate(&head, &mut cursor)
            .and_then(|()| cursor.finish());
        self.emit(head.operation.is_instruction(), head.at.start..text.len())
            .and(outcome)
    }

    #[inline(always)]
    pub fn emit(&mut self, is_instruction: bool, at: Range<usize>) -> Parsed<()> {
        if self.fragment.is_empty() {
            Ok(())
        } else {
            self.emitter
                .emit(&mut self.fragment, is_instruction, at, &mut self.log)
        }
    }

    #[inline(always)]
    fn operate(&mut self, head: &Head, cursor: &mut Cursor) -> Parsed<()> {
        let (operands, at) = (operands!(self), head.at.clone());
        if let Operation::Call(Callable::Struct(index)) = head.operation {
            return self.instance(index, head, cursor);
        }
        if self.structs.is_open() && !head.operation.is_control() {
            return self.structs.line(head, cursor, operands);
        }
        if let Some(label) = &head.label {
            // These give the label a meaning of their own.
            match head.operation {
                Operation::Keyword(Keyword::Directive(Directive::Equ)) => {
                    return labels::equate(label, cursor, operands);
                }
                Operation::Keyword(Keyword::Directive(Directive::Assign)) => {
                    return labels::assign(label, cursor, operands);
                }
                Operation::Keyword(Keyword::Block(Block::Macro)) => {
                    return self
                        .expander
                        .block(Block::Macro, Some(label), at, cursor, operands);
                }
                Operation::Keyword(Keyword::Directive(Directive::Struct)) if cursor.at_end() => {
                    return self.structs.begin(&label.name, at, cursor, operands);
                }
                Operation::Keyword(Keyword::Instruction(mnemonic)) if label.at_operand => {
                    self.instructions.encode_any(
                        mnemonic,
                        at,
                        cursor,
                        operands,
                        &mut self.fragment,
                    )?;
                    return match self.instructions.value_offset() {
                        Some(offset) => labels::define_at(
                            label,
                            self.emitter.here().plus(offset as i32),
                            operands,
                        )
                        .map(drop),
                        None => labels::define(label, operands),
                    };
                }
                Operation::Keyword(Keyword::Directive(Directive::Org))
                    if cursor.rules().org_moves_its_label =>
                {
                    placement::org(at.clone(), cursor, operands, &mut self.fragment)?;
                    self.emit(false, at)?;
                    return labels::define(label, operands!(self));
                }
                Operation::Keyword(Keyword::Directive(Directive::Org)) => {
                    operands.log.differs(
                        Dialect::Pasmo,
                        label.name.at.clone(),
                        "gives this label the new address",
                    );
                }
                _ => {}
            }
            if let Err(mistake) = labels::define(label, operands) {
                operands.log.error(&mistake);
            }
        }
        if cursor.at_end() && operands.log.checks_portability() {
            unknown::check_lone_word(head, cursor.text, operands.log);
        }
        match head.operation {
            Operation::Keyword(Keyword::Instruction(mnemonic)) => {
                self.instructions
                    .encode(mnemonic, at, cursor, operands, &mut self.fragment)
            }
            Operation::None => Ok(()),
            operation => self.other_operation(operation, at, cursor),
        }
    }

    #[inline(never)]
    fn other_operation(
        &mut self,
        operation: Operation,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let operands = operands!(self);
        match operation {
            Operation::Call(Callable::Macro(index)) => {
                return self.expander.call(index, at, cursor, operands);
            }
            Operation::RepeatLine => {
                cursor.at = at.start;
                cursor.advance(1);
                if !cursor.at_end() {
                    return self.expander.repeat_line(at, cursor, operands);
                }
                // `:.:`
                self.symbols.measures.end_local_labels(&self.emitter);
            }
            Operation::Keyword(Keyword::Data(data)) => {
                data::directive(data, at, cursor, self.library, operands, &mut self.fragment)?
            }
            Operation::Keyword(Keyword::Block(block)) => {
                self.expander.block(block, None, at, cursor, operands)?
            }
            Operation::Keyword(Keyword::Condition(condition)) => {
                self.expander.condition(condition, at, cursor, operands)?;
                if cursor.rules().condition_ignores_rest {
                    directives::ignore_rest(cursor, operands.log);
                }
            }
            Operation::Keyword(Keyword::Directive(directive)) => {
                self.directive(directive, at, cursor)?
            }
            Operation::Keyword(Keyword::Output(output)) => outputs::directive(
                output,
                at,
                cursor,
                &mut self.exports,
                operands,
                &mut self.fragment,
            )?,
            Operation::Keyword(Keyword::SaveNex) => {
                nex::directive(at, cursor, self.library, operands, &mut self.fragment)?
            }
            Operation::Keyword(Keyword::Debugger(directive)) => {
                debuggers::directive(directive, at, cursor, operands)
            }
            Operation::Keyword(Keyword::Script(directive)) => {
                script::directive(directive, at, cursor, self)?
            }
            Operation::Keyword(Keyword::Relocate(directive)) => {
                relocation::directive(directive, at, cursor, operands, &mut self.fragment)?
            }
            Operation::Keyword(Keyword::Public) => exports::public(cursor, operands),
            Operation::Keyword(Keyword::Unsupported(what)) => {
                return Err(unknown::unsupported(what, at, cursor));
            }
            _ => return Err(unknown::operation(at, cursor, operands)),
        }
        Ok(())
    }

    /// A statement that names a struct. Within braces, its values may go on for lines.
    #[inline(never)]
    fn instance(&mut self, index: u32, head: &Head, cursor: &mut Cursor) -> Parsed<()> {
        let (operands, start) = (operands!(self), cursor.at);
        let text = self.expander.braced_statement(cursor, operands)?;
        let mut joined = Cursor::new(&text, self.grammar);
        joined.at = start;
        match self.structs.is_open() {
            true => self.structs.line(head, &mut joined, operands)?,
            false => {
                self.structs
                    .instance(index, head, &mut joined, operands, &mut self.fragment)?
            }
        }
        joined.finish()
    }

    fn directive(
        &mut self,
        directive: Directive,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let (operands, out): (&mut Operands, _) = (operands!(self), &mut self.fragment);
        match directive {
            Directive::Equ | Directive::Assign => Err(mistake(at, "this needs a name before it")),
            Directive::Org => placement::org(at, cursor, operands, out),
            Directive::Section => placement::section(at, cursor, operands, out),
            Directive::Disp => placement::disp(at, cursor, operands, out),
            Directive::EndDisp => placement::end_disp(at, operands, out),
            Directive::End => placement::end(cursor, operands, out),
            Directive::Include => {
                let (file, at) = self.library.source(cursor, operands.log)?;
                self.enter_file(file, at)
            }
            Directive::Assert => messages::assert(cursor, operands),
            Directive::Display => messages::display(at, cursor, operands),
            Directive::Error | Directive::Warning => {
                let severity = if directive == Directive::Error {
                    Severity::Error
                } else {
                    Severity::Warning
                };
                messages::announce(severity, at, cursor, &mut self.expander.reader, operands);
                Ok(())
            }
            Directive::Define => self.expander.defines.define(false, cursor, operands.log),
            Directive::DefineArray => self.expander.defines.define(true, cursor, operands.log),
            Directive::Undefine => self.expander.defines.undefine(cursor, operands.log),
            Directive::Local => labels::declare_locals(cursor, operands),
            Directive::Proc => {
                self.symbols.scopes.open_proc(self.log.span(at));
                Ok(())
            }
            Directive::EndProc => self
                .symbols
                .scopes
                .close_proc()
                .map(drop)
                .ok_or_else(|| mistake(at, "there is no `proc` to end")),
            Directive::Module => labels::open_module(at, cursor, operands),
            Directive::EndModule => labels::close_module(at, operands),
            Directive::Struct => {
                self.structs
                    .begin(&cursor.name("the struct's name")?, at, cursor, operands)
            }
            Directive::EndStruct => Err(mistake(at, "there is no `struct` to end")),
            Directive::Options => switches::opt(at, cursor, &mut self.saved_switches, operands),
            Directive::Encoding => switches::encoding(cursor),
        }
    }
}
