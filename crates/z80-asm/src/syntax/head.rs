//! The start of a statement: which word is a label, and which the operation.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, satisfy};
use nom::combinator::{eof, peek, recognize};
use nom::sequence::delimited;

use super::keyword::{self, Block, Condition, Directive, Keyword, Output};
use super::split::{self, Mark, Piece};
use super::{Cursor, Grammar, Lexed, Name, is_blank};
use crate::dialect::Labels;

/// A name of the source's own that can stand where an instruction does, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callable {
    Macro(u32),
    Struct(u32),
}

/// Knows the macros and structs so far.
pub(crate) trait Callables {
    fn find(&self, word: &[u8]) -> Option<Callable>;
}

pub(crate) struct Label<'t> {
    pub name: Name<'t>,
    /// `name+1:` labels a byte further on.
    pub offset: u8,
    /// `name+*:` labels the value in the instruction.
    pub at_operand: bool,
    /// `!name` does not begin a new run of local labels.
    pub keeps_scope: bool,
}

impl<'t> Label<'t> {
    pub fn plain(name: Name<'t>) -> Self {
        Self {
            name,
            offset: 0,
            at_operand: false,
            keeps_scope: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    None,
    Keyword(Keyword),
    Call(Callable),
    /// `.3 nop`
    RepeatLine,
    Unknown,
}

impl Operation {
    pub fn is_instruction(self) -> bool {
        matches!(self, Self::Keyword(Keyword::Instruction(_)))
    }

    /// Whether it chooses or repeats lines, or sets a symbol, rather than emits anything.
    pub fn is_control(self) -> bool {
        use Directive::{Assert, Assign, Define, Undefine};
        matches!(
            self,
            Self::Call(Callable::Macro(_))
                | Self::Keyword(
                    Keyword::Condition(_)
                        | Keyword::Block(_)
                        | Keyword::Directive(Assert | Assign | Define | Undefine)
                )
        )
    }
}

pub(crate) struct Head<'t> {
    pub label: Option<Label<'t>>,
    pub operation: Operation,
    /// The operation's word.
    pub at: Range<usize>,
    pub in_column_0: bool,
}

/// Reads the heads of statements, for which it has to know every operation.
#[derive(Clone, Copy)]
pub(crate) struct Heads<'a> {
    pub grammar: &'a Grammar,
    /// `None` while there are none.
    pub callables: Option<&'a dyn Callables>,
    /// A macro's definition is being passed over.
    pub seeks_endm: bool,
}

impl<'a> Heads<'a> {
    #[inline(always)]
    pub fn new(grammar: &'a Grammar, callables: Option<&'a dyn Callables>) -> Self {
        Self {
            grammar,
            callables,
            seeks_endm: false,
        }
    }

    /// Finds the statement at a mark.
    #[inline(always)]
    pub fn split(&self, text: &[u8], from: Mark) -> Piece {
        let is_label = |word: &[u8], in_column_0, after: &[u8]| {
            self.labels_before_colon(word, in_column_0, after)
        };
        split::plain_statement(text, from, self.grammar)
            .unwrap_or_else(|| split::statement(text, from, self.grammar.rules, is_label))
    }

    /// Takes the label and the operation's word.
    #[inline(always)]
    pub fn read<'t>(&self, cursor: &mut Cursor<'t>, starts_line: bool) -> Head<'t> {
        let rules = self.grammar.rules;
        let (mut in_column_0, mut keeps_scope) = (starts_line && cursor.at == 0, false);
        if !cursor.peek().is_ascii_alphabetic() {
            (in_column_0, keeps_scope) = line_marks(cursor, starts_line);
        }
        let mut name = cursor.placed_word();
        let (mut label, mut operation) = (None, Operation::Unknown);
        if !name.word.is_empty() {
            let has_colon = cursor.peek() == b':'
                && !(rules.colon_begins_message && is_announcement(name.word));
            if !has_colon {
                operation = self.operation(name.word);
            }
            if has_colon || self.is_label(name.word, operation, in_column_0, cursor) {
                label = Some(finish_label(name, keeps_scope, cursor));
                (name, in_column_0) = (cursor.placed_word(), false);
                operation = if name.word.is_empty() {
                    Operation::Unknown
                } else {
                    self.operation(name.word)
                };
            }
        }
        let mut at = name.at;
        if operation == Operation::Unknown {
            (at, operation) = match at.is_empty() && cursor.at_end() {
                true => (at, Operation::None),
                false => self.unusual_operation(at, label.is_some(), cursor),
            };
        }
        Head {
            label,
            operation,
            at,
            in_column_0,
        }
    }

    /// `= 1`, `@ ld`, and `cp#20`, in which what looks like one name is a keyword and its operand.
    fn unusual_operation(
        &self,
        mut at: Range<usize>,
        has_label: bool,
        cursor: &mut Cursor,
    ) -> (Range<usize>, Operation) {
        let rules = self.grammar.rules;
        if &cursor.text[at.clone()] == b"@" && rules.prefixed_operations {
            at = cursor.placed_word().at;
            let plain = Self {
                callables: None,
                ..*self
            };
            if let found @ Operation::Keyword(_) = plain.operation(&cursor.text[at.clone()]) {
                return (at, found);
            }
        }
        let word = &cursor.text[at.clone()];
        let length = (1..word.len())
            .find(|&index| !word[index].is_ascii_alphanumeric() && word[index] != b'_');
        if let Some(length) = length.filter(|_| rules.operands_may_touch)
            && let found @ Operation::Keyword(_) = self.operation(&word[..length])
        {
            cursor.at = at.start;
            cursor.advance(length);
            return (at.start..at.start + length, found);
        }
        let operation = match at.is_empty() {
            true if cursor.at_end() => Operation::None,
            true if has_label && cursor.eat(b'=') => {
                Operation::Keyword(Keyword::Directive(Directive::Assign))
            }
            _ => Operation::Unknown,
        };
        (at, operation)
    }

    #[inline(always)]
    pub fn callable(&self, word: &[u8]) -> Option<Callable> {
        self.callables?.find(&self.grammar.canonical(word))
    }

    /// What a word would do as an operation.
    #[inline(always)]
    pub fn operation(&self, word: &[u8]) -> Operation {
        if let Some(callable) = self.callable(word) {
            return Operation::Call(callable);
        }
        let rules = self.grammar.rules;
        let found = match (keyword::find(word), word) {
            (Some((keyword, common)), _) => (common || rules.extended_keywords).then_some(keyword),
            _ if !rules.prefixed_operations => None,
            (_, [b'.'] | [b'.', b'0'..=b'9', ..]) => return Operation::RepeatLine,
            (_, [sign @ (b'@' | b'.'), plain @ ..]) => prefixed_keyword(*sign, plain),
            _ => None,
        };
        match found {
            Some(Keyword::Next(mnemonic, set)) if set <= self.grammar.switches().instructions => {
                Operation::Keyword(Keyword::Instruction(mnemonic))
            }
            None | Some(Keyword::Next(..)) => Operation::Unknown,
            Some(keyword) => Operation::Keyword(keyword),
        }
    }

    /// Whether a first word with no colon, which could be `operation`, is a label.
    #[inline(always)]
    fn is_label(
        &self,
        word: &[u8],
        operation: Operation,
        in_column_0: bool,
        after: &Cursor,
    ) -> bool {
        match self.grammar.rules.labels {
            Labels::Column => in_column_0 && !self.is_directive_in_column_0(word, operation),
            Labels::Word => match operation {
                Operation::Call(_) => after.peek_word().eq_ignore_ascii_case(b"macro"),
                _ => operation == Operation::Unknown,
            },
            Labels::Context
                if operation.is_instruction() && !in_column_0 && !self.grammar.in_struct.get() =>
            {
                false
            }
            Labels::Context => self.is_label_in_context(word, operation, in_column_0, after),
        }
    }

    fn is_directive_in_column_0(&self, word: &[u8], operation: Operation) -> bool {
        match operation {
            // What ends a definition is seen in any column.
            Operation::Keyword(Keyword::Directive(Directive::EndStruct))
                if self.grammar.in_struct.get() =>
            {
                true
            }
            Operation::Keyword(Keyword::Block(Block::End))
                if self.seeks_endm && word.eq_ignore_ascii_case(b"endm") =>
            {
                true
            }
            Operation::Keyword(Keyword::Directive(Directive::End) | Keyword::Instruction(_)) => {
                false
            }
            Operation::Keyword(_) | Operation::RepeatLine => {
                self.grammar.switches().directives_in_column_0
            }
            _ => false,
        }
    }

    fn is_label_in_context(
        &self,
        word: &[u8],
        operation: Operation,
        in_column_0: bool,
        after: &Cursor,
    ) -> bool {
        if in_column_0 && matches!(operation, Operation::Unknown | Operation::RepeatLine)
            || after.peek() == b'='
        {
            return true;
        }
        if after.at == after.taken && (label_offset, char(':')).parse(after.rest()).is_ok() {
            return true;
        }
        let next_emits = match keyword::find(after.peek_word()) {
            Some((next, _)) if needs_label(next) => return true,
            Some((Keyword::Data(_), _)) if self.grammar.in_struct.get() => return true,
            Some((Keyword::Instruction(_) | Keyword::Data(_), common)) => common,
            _ => false,
        };
        match operation {
            Operation::Unknown => {
                next_emits || matches!(self.callable(after.peek_word()), Some(Callable::Struct(_)))
            }
            // `opt push` and `opt pop`.
            Operation::Keyword(Keyword::Directive(Directive::Options)) if !in_column_0 => false,
            // Words that only some assemblers reserve, such as `size` and `.text`, are labels in others.
            Operation::Keyword(keyword) if !matches!(keyword::find(word), Some((_, true))) => {
                let alone = after.at_end() && (word[0] == b'.' || !stands_alone(keyword));
                next_emits && !matches!(keyword, Keyword::Condition(_)) || in_column_0 && alone
            }
            // As in `end db 0`. After a jump, though, any word may be the target.
            Operation::Keyword(Keyword::Instruction(mnemonic)) => {
                next_emits && !mnemonic.branches()
            }
            Operation::Keyword(Keyword::Directive(
                Directive::End | Directive::Local | Directive::Proc,
            )) => next_emits && in_column_0,
            _ => false,
        }
    }

    /// Whether a lone word before a colon is a label, rather than a statement before a separator.
    fn labels_before_colon(&self, word: &[u8], in_column_0: bool, after: &[u8]) -> bool {
        if in_column_0 && word.iter().all(|&byte| self.grammar.is_letter(byte)) {
            return true;
        }
        let name = match word {
            [name @ .., b'+', b'0'..=b'9' | b'*'] => name,
            _ => word,
        };
        let name = name.strip_prefix(b">").unwrap_or(name);
        let name = name.strip_prefix(b"!").unwrap_or(name);
        if !name
            .iter()
            .all(|&byte| self.grammar.is_letter(byte) || byte == b'?')
        {
            return false;
        }
        let ends_line = || {
            matches!(
                after.iter().find(|&&byte| !is_blank(byte)),
                None | Some(b'\n' | b';')
            )
        };
        match self.grammar.rules.labels {
            Labels::Column => in_column_0 || word[0] == b'>',
            _ if in_column_0 || word[0] == b'.' && word.len() > 1 => true,
            _ => match self.operation(word) {
                Operation::Keyword(keyword) => {
                    !stands_alone(keyword)
                        || ends_line()
                            && matches!(keyword::find(word), Some((Keyword::Instruction(_), false)))
                }
                Operation::Call(_) | Operation::RepeatLine => false,
                _ => true,
            },
        }
    }
}

/// Takes what may stand before the first word. Tells whether that word counts as being in column
/// 0, and whether it has a `!`.
fn line_marks(cursor: &mut Cursor, starts_line: bool) -> (bool, bool) {
    let rules = cursor.rules();
    let mut in_column_0 = starts_line && cursor.at == 0;
    let mut after = *cursor;
    if rules.line_numbers && in_column_0 {
        cursor.parse(digit1);
    } else if rules.label_marks && starts_line && cursor.eat(b'>') {
        in_column_0 = true;
    } else if rules.line_directives && in_column_0 && after.eat(b'#') && after.eat_word("line") {
        cursor.take_rest();
    }
    (
        in_column_0,
        in_column_0 && rules.label_marks && cursor.eat(b'!'),
    )
}

/// `@` passes over a macro of the same name, and any directive may have a dot.
#[cold]
fn prefixed_keyword(sign: u8, word: &[u8]) -> Option<Keyword> {
    let (keyword, _) = keyword::find(word)?;
    (sign == b'@' || !matches!(keyword, Keyword::Instruction(_) | Keyword::Next(..)))
        .then_some(keyword)
}

/// Directives that are complete with no operand.
fn stands_alone(keyword: Keyword) -> bool {
    use Directive::{EndDisp, EndModule, EndProc, EndStruct, Proc};
    matches!(
        keyword,
        Keyword::Instruction(_)
            | Keyword::Relocate(_)
            | Keyword::Block(Block::End | Block::Exit)
            | Keyword::Condition(Condition::Else | Condition::End)
            | Keyword::Directive(EndDisp | EndModule | EndProc | EndStruct | Proc)
            | Keyword::Output(Output::Close | Output::CloseTape | Output::CloseHex)
    )
}

fn needs_label(keyword: Keyword) -> bool {
    matches!(
        keyword,
        Keyword::Directive(Directive::Equ | Directive::Assign) | Keyword::Block(Block::Macro)
    )
}

/// pasmo's spellings of `error` and `warning`, which take the rest of the line.
pub(crate) fn is_announcement(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b".error") || word.eq_ignore_ascii_case(b".warning")
}

/// The digit or star of `+1` or `+*`.
fn label_offset(input: &[u8]) -> Lexed<'_, char> {
    let ends = recognize(satisfy(|next| next == ':' || is_blank(next as u8)));
    let offset = satisfy(|sign| sign.is_ascii_digit() || sign == '*');
    delimited(char('+'), offset, peek(alt((eof, ends)))).parse(input)
}

#[inline(always)]
fn finish_label<'t>(name: Name<'t>, keeps_scope: bool, cursor: &mut Cursor) -> Label<'t> {
    let mut label = Label {
        keeps_scope,
        ..Label::plain(name)
    };
    if !cursor.eat(b':') && cursor.at == cursor.taken {
        match cursor.parse(label_offset) {
            Some('*') => label.at_operand = true,
            Some(digit) => label.offset = digit as u8 - b'0',
            None => {}
        }
        cursor.eat(b':');
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dialect::{self, Native, Pasmo, Sjasmplus};

    /// The label and the operation's word.
    fn head(text: &str, dialect: Dialect) -> (&str, &str) {
        let grammar = Grammar::of(dialect);
        let head =
            Heads::new(&grammar, None).read(&mut Cursor::new(text.as_bytes(), &grammar), true);
        (
            head.label.map_or("", |label| &text[label.name.at]),
            &text[head.at],
        )
    }

    #[test]
    fn each_dialect_tells_labels_in_its_own_way() {
        assert_eq!(head("nop", Native), ("", "nop"));
        assert_eq!(head("nop", Sjasmplus), ("nop", ""));
        assert_eq!(head(" odd", Native), ("", "odd"));
        assert_eq!(head(" odd", Pasmo), ("odd", ""));
        assert_eq!(head("size db 0", Native), ("size", "db"));
        assert_eq!(head("10 ret", Pasmo), ("", "ret"));
        assert_eq!(head(" cp#20", Sjasmplus), ("", "cp"));
        assert_eq!(head(" count+1: ld a, 0", Native), ("count", "ld"));
    }

    #[test]
    fn a_colon_ends_a_label_or_a_statement() {
        let grammar = Grammar::of(Native);
        let end = |text: &str| {
            Heads::new(&grammar, None)
                .split(text.as_bytes(), Mark::START)
                .end
        };
        assert_eq!(end(" loop: nop ; done"), 11);
        assert_eq!(end(" ret: nop"), 4);
        assert_eq!(end(" db x ? 1 : 2"), 13);
    }
}
