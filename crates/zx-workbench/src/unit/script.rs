//! A file with test directives, and the plain source that the assembler is given in its place.
//!
//! Each directive is rewritten as data that holds its values. It keeps its line, and its values
//! keep their columns where they can, so that the assembler's messages fit the line as written.

use std::ops::Range;

use zxkit_z80_asm::Dialect;
use zxkit_z80_asm::language::{self, Statement};

use super::Failure;
use super::directive::{self, Directive, Operands};

/// A directive, and where its data is in the rewritten text.
#[derive(Debug)]
pub(super) struct Placed {
    pub directive: Directive,
    pub line: usize,
    pub columns: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Script {
    /// The lines as they were written.
    lines: Vec<String>,
    /// In order.
    pub(super) directives: Vec<Placed>,
    /// Those of its tests, by which the linker keeps them.
    pub labels: Vec<String>,
    /// Plain source.
    pub rewritten: Vec<u8>,
    /// The first directive that is malformed or misplaced: its line, and what is wrong.
    pub fault: Option<(usize, String)>,
}

impl Script {
    /// `serial` keeps the labels of this file's tests apart from those of other files.
    pub fn new(bytes: &[u8], dialect: Dialect, serial: usize) -> Self {
        let text = language::decode(bytes);
        let mut script = Self {
            lines: String::from_utf8_lossy(&text)
                .lines()
                .map(String::from)
                .collect(),
            ..Self::default()
        };
        let mut copied = 0;
        for statement in language::statements(&text, dialect, &directive::WORDS) {
            let Some(start) = start_of_directive(&statement) else {
                continue;
            };
            let mut rewriter = Rewriter::new(&statement, start, dialect);
            let words = rewriter.words();
            let (mut directive, operands) = match directive::parse(&words) {
                Ok(Some(parsed)) => parsed,
                Ok(None) => continue,
                Err(message) => {
                    script.fault.get_or_insert((statement.line, message));
                    continue;
                }
            };
            if let Directive::Test { name } = &mut directive {
                let label = format!("zxkit_test_{serial}_{}", script.labels.len());
                *name = rewriter.begin_test(&label, name.len());
                script.labels.push(label);
            }
            rewriter.put_data(&words, &operands);

            script
                .rewritten
                .extend(&text[copied..statement.range.start]);
            let column = script
                .rewritten
                .iter()
                .rev()
                .take_while(|&&byte| byte != b'\n')
                .count();
            let columns = column..column + rewriter.out.len();
            script.directives.push(Placed {
                directive,
                line: statement.line,
                columns,
            });
            script.rewritten.extend(rewriter.out);
            let continued = text[statement.range.clone()]
                .iter()
                .filter(|&&byte| byte == b'\n');
            continued.for_each(|_| script.rewritten.extend(b"\\\n"));
            copied = statement.range.end;
        }
        script.rewritten.extend(&text[copied..]);
        script.fault = script.fault.take().or_else(|| script.misplaced());
        script
    }

    fn misplaced(&self) -> Option<(usize, String)> {
        let mut open = None;
        for Placed {
            directive, line, ..
        } in &self.directives
        {
            open = match (directive, open) {
                (Directive::Test { .. }, None) => Some(*line),
                (Directive::Test { .. }, Some(_)) => break,
                (Directive::EndTest, Some(_)) => None,
                (Directive::EndTest, None) => {
                    return Some((*line, "`endtest` has no `test \"its name\"`".into()));
                }
                _ => open,
            };
        }
        open.map(|line| (line, "this test has no `endtest`".into()))
    }

    pub(super) fn line(&self, number: usize) -> &str {
        self.lines
            .get(number.wrapping_sub(1))
            .map_or("", String::as_str)
    }

    /// The index of the directive whose data is written at a place in the rewritten text.
    pub(super) fn directive_at(&self, line: usize, column: usize) -> Option<usize> {
        let first = self.directives.partition_point(|placed| placed.line < line);
        let mut on_line = self.directives[first..]
            .iter()
            .take_while(|placed| placed.line == line);
        Some(first + on_line.position(|placed| placed.columns.contains(&column))?)
    }

    /// Whether a place is after a `test` and not after its `endtest`.
    pub(super) fn is_in_test(&self, line: usize, column: usize) -> bool {
        let before = self
            .directives
            .partition_point(|it| (it.line, it.columns.end) <= (line, column));
        let bound =
            self.directives[..before]
                .iter()
                .rev()
                .find_map(|placed| match placed.directive {
                    Directive::Test { .. } => Some(true),
                    Directive::EndTest => Some(false),
                    _ => None,
                });
        bound == Some(true)
    }

    pub(super) fn failure(&self, file: &str, line: usize, message: impl Into<String>) -> Failure {
        Failure {
            file: file.into(),
            line,
            text: self.line(line).trim_end().into(),
            message: message.into(),
        }
    }
}

/// Where in a statement's text one of the directives' words stands, as its operation or, in the
/// first column, in the place of a label.
fn start_of_directive(statement: &Statement) -> Option<usize> {
    let own = |range: &Range<usize>| {
        range.start - statement.range.start..range.end - statement.range.start
    };
    let is_directive = |range: &Range<usize>| {
        let word = &statement.text[range.clone()];
        directive::WORDS
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
    };
    let mut candidates = [Some(&statement.operation), statement.label.as_ref()]
        .into_iter()
        .flatten()
        .map(own);
    candidates.find(is_directive).map(|range| range.start)
}

/// Writes the statement that takes the place of one directive.
struct Rewriter<'a> {
    text: &'a [u8],
    /// Of the directive's word.
    start: usize,
    /// pasmo has no `dd`, and only one statement to a line.
    is_pasmo: bool,
    out: Vec<u8>,
}

impl<'a> Rewriter<'a> {
    fn new(statement: &'a Statement, start: usize, dialect: Dialect) -> Self {
        let label = statement.text[..start].trim_ascii_end();
        Self {
            text: &statement.text,
            start,
            is_pasmo: dialect == Dialect::Pasmo,
            out: label.into(),
        }
    }

    /// The directive in ASCII, with every byte in its place.
    fn words(&self) -> String {
        let plain = |&byte: &u8| match byte {
            0x80.. => '?',
            _ if byte.is_ascii_control() => ' ',
            _ => char::from(byte),
        };
        self.text[self.start..].iter().map(plain).collect()
    }

    /// Puts the test's own label first, and gives its name, which has `length` bytes.
    fn begin_test(&mut self, label: &str, length: usize) -> String {
        self.out = format!("{label}:").into();
        let from_quote = self.text[self.start..]
            .splitn(2, |byte| b"\"'".contains(byte))
            .last();
        String::from_utf8_lossy(&from_quote.unwrap_or_default()[..length]).into()
    }

    /// Adds `before`, and then a slice of `words`, in its own column if that is still free.
    fn put(&mut self, before: &str, words: &str, part: &str) {
        let column = self.start + (part.as_ptr() as usize - words.as_ptr() as usize);
        self.out.extend(before.bytes());
        self.out.resize(self.out.len().max(column), b' ');
        self.out.extend(&self.text[column..column + part.len()]);
    }

    fn put_data(&mut self, words: &str, operands: &Operands<'_>) {
        match *operands {
            Operands::None => self.out.extend(b" db 0"),
            Operands::Number(value) if self.is_pasmo => match value.parse::<u32>() {
                // A count of T-states may well be too large for pasmo.
                Ok(large @ 0x1_0000..) => self
                    .out
                    .extend(format!(" dw {}, {}", large & 0xFFFF, large >> 16).bytes()),
                _ => {
                    self.put(" dw (", words, value);
                    self.out.push(b')');
                }
            },
            Operands::Number(value) => self.put(" dd ", words, value),
            Operands::List(memory, address, values) => {
                let zero = if memory.base.is_some() { "0" } else { "" };
                if memory.width == 2 {
                    self.put(&format!(" dw {zero}"), words, address);
                    self.put(",", words, values);
                } else if self.is_pasmo {
                    self.put(&format!(" db low ({zero}"), words, address);
                    self.put(&format!("), high ({zero}"), words, address);
                    self.put("),", words, values);
                } else {
                    self.put(&format!(" dw {zero}"), words, address);
                    self.put(":db ", words, values);
                }
            }
        }
        self.out.resize(self.out.len().max(self.text.len()), b' ');
    }
}
