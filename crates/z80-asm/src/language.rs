//! The assembler's own expression parser and statement reader, for tools that take text in its
//! language: tests, breakpoint conditions and watches.
//!
//! ```
//! use zxkit_z80_asm::Dialect;
//! use zxkit_z80_asm::language::{Environment, evaluate};
//!
//! struct Lives;
//!
//! impl Environment for Lives {
//!     fn name(&mut self, name: &str) -> Option<i32> {
//!         (name == "lives").then_some(2)
//!     }
//! }
//!
//! assert_eq!(evaluate("1 + lives << 3", Dialect::Native, &mut Lives), Ok(24));
//! assert_eq!(evaluate("1 + lives << 3", Dialect::Pasmo, &mut Lives), Ok(17));
//! ```

use std::ops::Range;

use crate::dialect::{Dialect, Rules};
use crate::expression::{self, Evaluator, Fault, Features, Leaves, Node, Parser, Query, Value};
use crate::source::{self, readable};
use crate::syntax::head::{Callable, Callables, Heads};
use crate::syntax::keyword::{self, Keyword};
use crate::syntax::split::{self, Mark};
use crate::syntax::{Cursor, Grammar, Mistake, Name, Parsed, literal, mistake};

/// What the names and addresses in an expression stand for.
pub trait Environment {
    /// The value of a symbol or register, given as it is written. It may end in `'`, as `af'` does.
    fn name(&mut self, name: &str) -> Option<i32>;

    /// The byte at an address, for `{address}` and `{b address}`.
    fn byte(&mut self, _address: u16) -> Option<u8> {
        None
    }

    /// The value of `$`.
    fn here(&self) -> Option<i32> {
        None
    }

    /// The value of `sizeof(label)`.
    fn size(&mut self, _label: &str) -> Option<i32> {
        None
    }

    /// The bank of a label, for `bank(label)` and `$$label`.
    fn bank(&mut self, _label: &str) -> Option<i32> {
        None
    }
}

/// Why some text has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The bytes of the text that are at fault.
    pub at: Range<usize>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl From<Box<Mistake>> for SyntaxError {
    fn from(mistake: Box<Mistake>) -> Self {
        Self {
            at: mistake.at,
            message: mistake.message,
            help: mistake.help,
        }
    }
}

/// The value of some text that is one expression.
pub fn evaluate(
    text: &str,
    dialect: Dialect,
    environment: &mut dyn Environment,
) -> Result<i32, SyntaxError> {
    let grammar = Grammar::of(dialect);
    let mut cursor = Cursor::new(text.as_bytes(), &grammar);
    let number = number(&mut cursor, environment)?;
    cursor.finish()?;
    Ok(number)
}

/// The value of the expression with which some text begins, and the bytes that it and the blanks
/// after it take.
pub fn evaluate_prefix(
    text: &str,
    dialect: Dialect,
    environment: &mut dyn Environment,
) -> Result<(i32, usize), SyntaxError> {
    let grammar = Grammar::of(dialect);
    let mut cursor = Cursor::new(text.as_bytes(), &grammar);
    Ok((number(&mut cursor, environment)?, cursor.at))
}

fn number(cursor: &mut Cursor, caller: &mut dyn Environment) -> Parsed<i32> {
    let (start, rules) = (cursor.at, cursor.rules());
    let mut adapter = Adapter {
        caller,
        rules,
        nodes: Vec::new(),
    };
    let value = Parser::new(&mut adapter, rules, &mut Features::default()).expression(cursor)?;
    adapter.number(value, cursor.since(start))
}

/// The caller's environment as the parser wants it.
struct Adapter<'a> {
    caller: &'a mut dyn Environment,
    rules: &'static Rules,
    /// Divisions by zero, which matter only if a value comes to rest on them.
    nodes: Vec<Node>,
}

struct NoLeaves;

impl Leaves for NoLeaves {
    fn import(&mut self, _symbol: u32) -> Option<Value> {
        None
    }

    fn section(&self, _section: u32) -> Result<Value, Fault> {
        Err(Fault::Unplaced)
    }
}

impl Adapter<'_> {
    fn number(&self, value: Value, at: Range<usize>) -> Parsed<i32> {
        match Evaluator::default().evaluate(&self.nodes, &mut NoLeaves, value) {
            Ok(value) => Ok(self.rules.arithmetic.wrap(value.offset)),
            Err(_) => Err(mistake(at, "this divides by zero")),
        }
    }

    fn read(&mut self, address: Value, is_word: bool, at: Range<usize>) -> Parsed<Value> {
        let address = self.number(address, at.clone())? as u16;
        let mut byte = |address| {
            self.caller
                .byte(address)
                .ok_or_else(|| mistake(at.clone(), "there is no memory to read here"))
        };
        let low = byte(address)?;
        let high = if is_word {
            byte(address.wrapping_add(1))?
        } else {
            0
        };
        Ok(Value::number(u16::from_le_bytes([low, high]).into()))
    }
}

impl expression::Environment for Adapter<'_> {
    const ALWAYS_READS_MEMORY: bool = true;

    fn node(&mut self, node: Node) -> Value {
        self.nodes.push(node);
        Value::node(self.nodes.len() as u32 - 1)
    }

    fn symbol(&mut self, name: Name, after: &mut Cursor) -> Parsed<Value> {
        let has_prime = after.at == after.taken && after.eat(b'\'');
        let at = name.at.start..name.at.end + usize::from(has_prime);
        let name = readable(&after.text[at.clone()]);
        let number = self.caller.name(&name);
        number
            .map(Value::number)
            .ok_or_else(|| mistake(at, format!("cannot find `{name}`")))
    }

    fn is_defined(&mut self, word: &[u8]) -> bool {
        self.caller.name(&readable(word)).is_some()
    }

    fn numbered_label(
        &mut self,
        _number: u32,
        _forwards: bool,
        _at: Range<usize>,
    ) -> Option<Value> {
        None
    }

    fn answer(&mut self, query: Query, at: Range<usize>) -> Parsed<Value> {
        let number = match query {
            Query::Defined(name) | Query::Exists(name) => {
                return Ok(self.rules.arithmetic.truth(self.is_defined(name.word)));
            }
            Query::Memory { address, is_word } => return self.read(address, is_word, at),
            Query::Here => self.caller.here(),
            Query::Size(label) => self.caller.size(&readable(label.word)),
            Query::BankOfLabel(label)
            | Query::Whereabouts(expression::Whereabouts::Page, Some(label)) => {
                self.caller.bank(&readable(label.word))
            }
            _ => None,
        };
        number
            .map(Value::number)
            .ok_or_else(|| mistake(at, "this has no value here"))
    }

    fn string(&mut self, cursor: &mut Cursor) -> Parsed<Vec<u8>> {
        literal::joined_string(cursor, |_| {})
    }

    fn warn(&mut self, _mistake: Box<Mistake>) {}
}

/// The directives of a dialect, in lower case.
pub fn directives(dialect: Dialect) -> impl Iterator<Item = &'static str> {
    let is_directive = |keyword| {
        !matches!(
            keyword,
            Keyword::Instruction(_) | Keyword::Next(..) | Keyword::Unsupported(_)
        )
    };
    let reserved = keyword::all().filter(move |&(_, keyword, common)| {
        is_directive(keyword) && (common || dialect.rules().extended_keywords)
    });
    reserved.map(|(word, ..)| word)
}

/// A source file as the assembler reads it: UTF-8 if it has a byte order mark, with every line
/// ending in `\n`.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    source::clean(source::decode(bytes, bytes.len()).expect("bytes in memory can be read")).to_vec()
}

/// One statement. Its ranges are bytes of the whole text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The line on which it begins, counted from 1.
    pub line: usize,
    /// All of it, without any comment after it.
    pub range: Range<usize>,
    /// The label's name.
    pub label: Option<Range<usize>>,
    /// The instruction, directive or macro. It is empty if there is none.
    pub operation: Range<usize>,
    /// What stands between the commas that are outside quotes and round brackets.
    pub operands: Vec<Range<usize>>,
    /// The bytes of `range`, with spaces for comments, continued lines and no-break spaces.
    pub text: Vec<u8>,
}

struct ExtraWords<'a>(&'a [&'a str]);

impl Callables for ExtraWords<'_> {
    fn find(&self, word: &[u8]) -> Option<Callable> {
        let index = self
            .0
            .iter()
            .position(|extra| word.eq_ignore_ascii_case(extra.as_bytes()))?;
        Some(Callable::Macro(index as u32))
    }
}

/// Cuts text from [`decode`] into its statements, expanding nothing. `extra_words` are read as the
/// names of macros would be, in any letter case.
pub fn statements(text: &[u8], dialect: Dialect, extra_words: &[&str]) -> Vec<Statement> {
    let (grammar, extra_words) = (Grammar::of(dialect), ExtraWords(extra_words));
    let heads = Heads::new(&grammar, Some(&extra_words));
    let (mut statements, mut next, mut line) = (Vec::new(), Mark::START, 1);
    while next.at < text.len() {
        let (piece, start) = (heads.split(text, next), next.at);
        let tidy = split::blank_out(&text[start..piece.end]);
        let mut cursor = Cursor::new(&tidy, &grammar);
        if !cursor.at_end() {
            let placed = |at: Range<usize>| start + at.start..start + at.end;
            let head = heads.read(&mut cursor, next.starts_line);
            let (label, operation) = (
                head.label.map(|label| placed(label.name.at)),
                placed(head.at),
            );
            let (mut operands, mut more) = (Vec::new(), !cursor.at_end());
            while more {
                operands.push(placed(split::item(&mut cursor, true)));
                more = cursor.eat(b',');
            }
            statements.push(Statement {
                line,
                range: start..piece.end,
                label,
                operation,
                operands,
                text: tidy,
            });
        }
        line += memchr::memchr_iter(b'\n', &text[start..piece.next.at]).count();
        next = piece.next;
    }
    statements
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `ix` is 0x8000, and each byte of memory is the low byte of its address.
    struct Machine;

    impl Environment for Machine {
        fn name(&mut self, name: &str) -> Option<i32> {
            [("ix", 0x8000), ("af'", 7)]
                .iter()
                .find(|known| known.0 == name)
                .map(|known| known.1)
        }

        fn byte(&mut self, address: u16) -> Option<u8> {
            Some(address as u8)
        }
    }

    #[test]
    fn registers_and_memory_come_from_the_caller() {
        let value = |text| evaluate(text, Dialect::Native, &mut Machine);
        assert_eq!(value("{b ix+2}"), Ok(2));
        assert_eq!(value("{ix + 1} + af'"), Ok(0x0208));
        assert_eq!(value("({b ix+2} == 2 || 1/0) && 5"), Ok(-1));
        assert_eq!(value("1 + iy").unwrap_err().at, 4..6);
        assert_eq!(value("1 / 0").unwrap_err().message, "this divides by zero");
        assert_eq!(
            evaluate_prefix("ix , 2", Dialect::Pasmo, &mut Machine),
            Ok((0x8000, 3))
        );
    }

    #[test]
    fn statements_keep_their_places() {
        let text = "; title\nstart: nop : EXPECT/* */(ix, 1),\t\",\" ; why\n";
        let found = statements(text.as_bytes(), Dialect::Native, &["expect"]);
        let part = |at: &Range<usize>| &text[at.clone()];
        assert_eq!(found.len(), 2);
        assert_eq!(found[0].label.as_ref().map(part), Some("start"));
        assert_eq!((found[1].line, part(&found[1].operation)), (2, "EXPECT"));
        assert_eq!(
            found[1].operands.iter().map(part).collect::<Vec<_>>(),
            ["(ix, 1)", "\",\""]
        );
    }
}
