//! The start of a statement: which word is a label, and which the operation.

use std::ops::Range;

use super::{Assembler, Callable};
use crate::diagnostic::suggest;
use crate::dialect::{Dialect, Labels};
use crate::source::readable;
use crate::syntax::keyword::{self, Block, Condition, Directive, Keyword, Output};
use crate::syntax::{Cursor, Mistake, is_blank, mistake};

pub(super) struct Label<'t> {
    pub name: &'t [u8],
    pub at: Range<usize>,
    /// `name+1:` labels a byte further on.
    pub offset: u8,
    /// `name+*:` labels the value in the instruction.
    pub at_operand: bool,
    /// `!name` does not begin a new run of local labels.
    pub keeps_scope: bool,
}

pub(super) enum Operation {
    None,
    Keyword(Keyword),
    Call(Callable),
    /// `.3 nop`
    RepeatLine,
    Unknown,
}

pub(super) struct Head<'t> {
    pub label: Option<Label<'t>>,
    pub operation: Operation,
    /// The operation's word.
    pub at: Range<usize>,
    pub in_column_0: bool,
}

impl Head<'_> {
    /// Whether it chooses or repeats lines, or sets a symbol, rather than emits anything.
    pub fn steers(&self) -> bool {
        use Directive::{Assert, Assign, Define, Undefine};
        matches!(
            self.operation,
            Operation::Call(Callable::Macro(_))
                | Operation::Keyword(
                    Keyword::Condition(_)
                        | Keyword::Block(_)
                        | Keyword::Directive(Assert | Assign | Define | Undefine)
                )
        )
    }
}

/// Directives that are complete with no operand.
fn stands_alone(keyword: Keyword) -> bool {
    use Directive::{EndDisp, EndModule, EndProc, EndStruct, Proc};
    matches!(
        keyword,
        Keyword::Instruction(_)
            | Keyword::Block(Block::End | Block::Exit)
            | Keyword::Condition(Condition::Else | Condition::End)
            | Keyword::Directive(EndDisp | EndModule | EndProc | EndStruct | Proc)
            | Keyword::Output(Output::Close | Output::CloseTape | Output::CloseHex)
    )
}

/// Directives that need a label before them.
fn names_something(keyword: Keyword) -> bool {
    matches!(
        keyword,
        Keyword::Directive(Directive::Equ | Directive::Assign) | Keyword::Block(Block::Macro)
    )
}

impl Assembler<'_> {
    /// Takes the label and the operation's word.
    pub(super) fn head<'t>(&self, cursor: &mut Cursor<'t>, starts_line: bool) -> Head<'t> {
        let mut in_column_0 = starts_line && cursor.at == 0;
        match cursor.peek() {
            b'0'..=b'9' if self.rules.classic && in_column_0 => {
                let line_number = cursor
                    .rest()
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit())
                    .count();
                cursor.advance(line_number);
            }
            b'>' if starts_line && !self.rules.classic => {
                cursor.advance(1);
                in_column_0 = true;
            }
            b'#' if in_column_0
                && self.rules.labels == Labels::Column
                && is_line_directive(*cursor) =>
            {
                cursor.take_rest();
            }
            _ => {}
        }
        let keeps_scope = in_column_0 && !self.rules.classic && cursor.eat(b'!');
        let start = cursor.at;
        let word = cursor.word();
        let mut at = start..start + word.len();
        let (mut label, mut operation) = (None, Operation::Unknown);
        if !word.is_empty() {
            // To pasmo the colon of `.error: text` is the start of the text.
            let labels = cursor.peek() == b':' && !(self.rules.classic && is_announcement(word));
            if !labels {
                operation = self.operation(word);
            }
            if labels || self.is_label(word, &operation, in_column_0, cursor) {
                label = Some(finish_label(word, at, keeps_scope, cursor));
                let start = cursor.at;
                let word = cursor.word();
                (at, in_column_0) = (start..start + word.len(), false);
                operation = if word.is_empty() {
                    Operation::Unknown
                } else {
                    self.operation(word)
                };
            }
        }
        if &cursor.text[at.clone()] == b"@" && !self.rules.classic {
            // `@` passes over a macro that has an instruction's name.
            let (start, word) = (cursor.at, cursor.word());
            (at, operation) = (
                start..start + word.len(),
                keyword::find(word).map_or(Operation::Unknown, |found| Operation::Keyword(found.0)),
            );
        }
        if matches!(operation, Operation::Unknown) && self.rules.labels == Labels::Column {
            (at, operation) = self.run_together(at, cursor);
        }
        if at.is_empty() {
            if cursor.at_end() {
                operation = Operation::None;
            } else if label.is_some() && cursor.eat(b'=') {
                operation = Operation::Keyword(Keyword::Directive(Directive::Assign));
            }
        }
        Head {
            label,
            operation,
            at,
            in_column_0,
        }
    }

    /// In `cp#20` and `djnz.loop`, what looks like one name is a keyword and its operand.
    #[cold]
    fn run_together(&self, at: Range<usize>, cursor: &mut Cursor) -> (Range<usize>, Operation) {
        let word = &cursor.text[at.clone()];
        let length = (1..word.len())
            .find(|&index| !word[index].is_ascii_alphanumeric() && word[index] != b'_');
        match length.map(|length| (length, self.operation(&word[..length]))) {
            Some((length, found @ Operation::Keyword(_))) => {
                cursor.at = at.start;
                cursor.advance(length);
                (at.start..at.start + length, found)
            }
            _ => (at, Operation::Unknown),
        }
    }

    fn operation(&self, word: &[u8]) -> Operation {
        if !self.callables.is_empty()
            && let Some(callable) = self.callable(word)
        {
            return Operation::Call(callable);
        }
        let found = match (keyword::find(word), word) {
            (Some((keyword, classic)), _) => (classic || !self.rules.classic).then_some(keyword),
            _ if self.rules.classic => None,
            (_, [b'.'] | [b'.', b'0'..=b'9', ..]) => return Operation::RepeatLine,
            (_, [b'@', plain @ ..]) => keyword::find(plain).map(|found| found.0),
            (_, [b'.', plain @ ..]) => keyword::find(plain)
                .map(|found| found.0)
                .filter(|found| !matches!(found, Keyword::Instruction(_))),
            _ => None,
        };
        found.map_or(Operation::Unknown, Operation::Keyword)
    }

    /// Whether a first word with no colon, which could be `operation`, is a label.
    fn is_label(
        &self,
        word: &[u8],
        operation: &Operation,
        in_column_0: bool,
        after: &Cursor,
    ) -> bool {
        let is_instruction = matches!(operation, Operation::Keyword(Keyword::Instruction(_)));
        match self.rules.labels {
            Labels::Column => {
                let is_directive = match operation {
                    Operation::Keyword(Keyword::Directive(Directive::End)) => false,
                    // What ends a definition is seen in any column.
                    Operation::Keyword(Keyword::Directive(Directive::EndStruct))
                        if self.open_struct.is_some() =>
                    {
                        return false;
                    }
                    Operation::Keyword(Keyword::Block(Block::End))
                        if self.reader.seeks_endm && word.eq_ignore_ascii_case(b"endm") =>
                    {
                        return false;
                    }
                    Operation::Keyword(_) => !is_instruction,
                    other => matches!(other, Operation::RepeatLine),
                };
                in_column_0 && !(is_directive && self.switches.directives_in_column_0)
            }
            Labels::Word => match operation {
                Operation::Call(_) => after.peek_word().eq_ignore_ascii_case(b"macro"),
                _ => matches!(operation, Operation::Unknown),
            },
            Labels::Context if is_instruction && !in_column_0 && self.open_struct.is_none() => {
                false
            }
            Labels::Context => self.is_label_in_context(word, operation, in_column_0, after),
        }
    }

    fn is_label_in_context(
        &self,
        word: &[u8],
        operation: &Operation,
        in_column_0: bool,
        after: &Cursor,
    ) -> bool {
        if in_column_0 && matches!(operation, Operation::Unknown | Operation::RepeatLine)
            || after.peek() == b'='
        {
            return true;
        }
        if has_offset(after) && after.ahead(2) == b':' {
            return true;
        }
        let next = keyword::find(after.peek_word());
        let next_emits = match next {
            Some((next, _)) if names_something(next) => return true,
            Some((Keyword::Data(_), _)) if self.open_struct.is_some() => return true,
            Some((Keyword::Instruction(_) | Keyword::Data(_), classic)) => classic,
            _ => false,
        };
        match *operation {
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
    pub(super) fn labels_before_colon(&self, word: &[u8], in_column_0: bool, after: &[u8]) -> bool {
        if in_column_0 && word.iter().all(|&byte| self.alphabet.has(byte)) {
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
            .all(|&byte| self.alphabet.has(byte) || byte == b'?')
        {
            return false;
        }
        let ends_line = || {
            matches!(
                after.iter().find(|&&byte| !is_blank(byte)),
                None | Some(b'\n' | b';')
            )
        };
        match self.rules.labels {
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

    /// Warns of a word without operands that another assembler would take for a label.
    pub(super) fn check_lone_word(
        &mut self,
        operation: &Operation,
        at: Range<usize>,
        in_column_0: bool,
        cursor: &Cursor,
    ) {
        let is_instruction = matches!(operation, Operation::Keyword(Keyword::Instruction(_)));
        let ends_or_calls = matches!(
            operation,
            Operation::Keyword(Keyword::Directive(Directive::End)) | Operation::Call(_)
        );
        if in_column_0 && (is_instruction || ends_or_calls) {
            self.differs(
                Dialect::Sjasmplus,
                at,
                "takes a word in column 0 for a label",
            );
        } else if is_instruction
            && matches!(keyword::find(&cursor.text[at.clone()]), Some((_, false)))
        {
            self.differs(
                Dialect::Pasmo,
                at,
                "takes this word for a label, and emits nothing",
            );
        }
    }

    pub(super) fn unknown_operation(&self, at: Range<usize>, cursor: &Cursor) -> Box<Mistake> {
        if at.is_empty() {
            return cursor.expected("an instruction, directive or label");
        }
        let word = readable(&cursor.text[at.clone()]);
        let unknown = mistake(
            at.clone(),
            format!("`{word}` is not an instruction, directive or macro"),
        );
        if self.unit.diagnostics.is_full(crate::Severity::Error) {
            return unknown;
        }
        if keyword::find(word.as_bytes()).is_some() {
            return unknown.help("pasmo does not have it; leave out `--dialect pasmo` to use it");
        }
        let mut callables: Vec<String> = self.callables.keys().map(|name| readable(name)).collect();
        callables.sort();
        let keywords = keyword::all()
            .filter(|entry| !matches!(entry.1, Keyword::Unsupported(_) | Keyword::Ignored));
        let candidates = callables
            .iter()
            .map(String::as_str)
            .chain(keywords.map(|entry| -> &str { entry.0 }));
        let as_label = match (
            self.rules.labels,
            readable(cursor.text[..at.start].trim_ascii()),
        ) {
            (_, first) if !first.is_empty() && !first.ends_with(':') => {
                Some(format!("`{first}` was taken for a label"))
            }
            (Labels::Column, _) => Some("a label has to start in column 0".into()),
            _ => cursor
                .at_end()
                .then(|| "a label needs a colon unless it starts in column 0".into()),
        };
        unknown
            .perhaps(as_label)
            .perhaps(suggest(&word, candidates))
    }
}

/// pasmo's spellings of `error` and `warning`, which take the rest of the line.
pub(super) fn is_announcement(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b".error") || word.eq_ignore_ascii_case(b".warning")
}

fn is_line_directive(mut cursor: Cursor) -> bool {
    cursor.advance(1);
    cursor.eat_word("line")
}

/// Whether `+1` or `+*` comes straight after a word.
fn has_offset(cursor: &Cursor) -> bool {
    cursor.at == cursor.taken
        && cursor.peek() == b'+'
        && matches!(cursor.ahead(1), b'0'..=b'9' | b'*')
}

fn finish_label<'t>(
    name: &'t [u8],
    at: Range<usize>,
    keeps_scope: bool,
    cursor: &mut Cursor,
) -> Label<'t> {
    let mut label = Label {
        name,
        at,
        offset: 0,
        at_operand: false,
        keeps_scope,
    };
    if has_offset(cursor) && (matches!(cursor.ahead(2), 0 | b':') || is_blank(cursor.ahead(2))) {
        match cursor.ahead(1) {
            b'*' => label.at_operand = true,
            digit => label.offset = digit - b'0',
        }
        cursor.advance(2);
    }
    cursor.eat(b':');
    label
}
