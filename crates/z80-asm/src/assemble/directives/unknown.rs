//! What to say of an operation that is not known, or that another assembler would read otherwise.

use std::ops::Range;

use crate::assemble::encode::needs_set;
use crate::assemble::log::Log;
use crate::assemble::symbols::Operands;
use crate::diagnostic::{Severity, closest};
use crate::dialect::{Dialect, Labels};
use crate::source::readable;
use crate::syntax::head::{Head, Operation};
use crate::syntax::keyword::{self, Directive, Keyword, Unsupported};
use crate::syntax::{Cursor, Mistake, mistake};

/// Warns of a word without operands that another assembler would take for a label.
pub(in crate::assemble) fn check_lone_word(head: &Head, text: &[u8], log: &mut Log) {
    let (at, is_instruction) = (head.at.clone(), head.operation.is_instruction());
    let ends_or_calls = matches!(
        head.operation,
        Operation::Keyword(Keyword::Directive(Directive::End)) | Operation::Call(_)
    );
    if head.in_column_0 && (is_instruction || ends_or_calls) {
        log.differs(
            Dialect::Sjasmplus,
            at,
            "takes a word in column 0 for a label",
        );
    } else if is_instruction
        && matches!(
            keyword::find(&text[at.clone()]),
            Some((Keyword::Instruction(_), false))
        )
    {
        log.differs(
            Dialect::Pasmo,
            at,
            "takes this word for a label, and emits nothing",
        );
    }
}

#[cold]
pub(in crate::assemble) fn operation(
    at: Range<usize>,
    cursor: &Cursor,
    operands: &Operands,
) -> Box<Mistake> {
    if at.is_empty() {
        return cursor.expected("an instruction, directive or label");
    }
    let word = readable(&cursor.text[at.clone()]);
    let unknown = mistake(
        at.clone(),
        format!("`{word}` is not an instruction, directive or macro"),
    );
    match keyword::find(word.as_bytes()) {
        _ if operands.log.diagnostics.is_full(Severity::Error) => return unknown,
        Some((Keyword::Next(_, set), _)) if cursor.rules().extended_keywords => {
            return unknown.help(needs_set(set));
        }
        Some(_) => {
            return unknown.help("pasmo does not have it; leave out `--dialect pasmo` to use it");
        }
        None => {}
    }
    let mut callables: Vec<String> = operands
        .symbols
        .scopes
        .callable_names()
        .map(readable)
        .collect();
    callables.sort();
    let is_available = |keyword| match keyword {
        Keyword::Next(_, set) => set <= cursor.grammar.switches().instructions,
        _ => !matches!(keyword, Keyword::Unsupported(_) | Keyword::Public),
    };
    let keywords = keyword::all()
        .filter(|entry| is_available(entry.1))
        .map(|entry| -> &str { entry.0 });
    let unknown = match readable(cursor.text[..at.start].trim_ascii()) {
        first if !first.is_empty() && !first.ends_with(':') => {
            unknown.help(format!("`{first}` was taken for a label"))
        }
        _ if cursor.rules().labels == Labels::Column => {
            unknown.help("a label has to start in column 0")
        }
        _ if cursor.at_end() => unknown
            .help("a label needs a colon unless it starts in column 0")
            .replace_with(format!("{word}:")),
        _ => unknown,
    };
    unknown.did_you_mean(closest(
        &word,
        callables.iter().map(String::as_str).chain(keywords),
    ))
}

pub(in crate::assemble) fn unsupported(
    what: Unsupported,
    at: Range<usize>,
    cursor: &Cursor,
) -> Box<Mistake> {
    let (cause, help) = match what {
        Unsupported::OtherProcessor => (
            "it belongs to another processor",
            "only the Z80 and the Next's Z80N are supported",
        ),
        Unsupported::OtherMachine => ("that machine is not supported", "only the ZX Spectrum is"),
    };
    let word = readable(&cursor.text[at.clone()]);
    mistake(at, format!("cannot assemble `{word}`: {cause}")).help(help)
}
