//! Reads the test directives, and rewrites each as data for the assembler.
//!
//! A rewritten line keeps its number, and its values keep their columns, so that the assembler's
//! messages fit the line as it was written.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Failure;
use super::places::{Condition, Register};

/// What a line asks for. Values are not here: they are assembled into the line's data.
#[derive(Clone, Debug)]
pub(super) enum Directive {
    Test { name: String, label: String },
    EndTest,
    GivenMemory(Address),
    GivenLimit,
    Register(Register, Comparison),
    Tstates(Comparison),
    Memory(Address, Width),
    Flags(Vec<Condition>),
    Kept(Vec<Register>),
}

impl Directive {
    /// Memory directives become two statements: an address, and then the contents.
    pub fn has_address(&self) -> bool {
        matches!(self, Self::GivenMemory(_) | Self::Memory(..))
    }
}

/// The pair that holds an address, or `None` if it is an expression.
pub(super) type Address = Option<Register>;
/// The bytes in each item of a list.
pub(super) type Width = usize;

#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    sign: &'static str,
    /// How a message introduces the expected value.
    pub words: &'static str,
    pub accepts: fn(Ordering) -> bool,
}

const fn comparison(
    sign: &'static str,
    words: &'static str,
    accepts: fn(Ordering) -> bool,
) -> Comparison {
    Comparison {
        sign,
        words,
        accepts,
    }
}

const COMPARISONS: [Comparison; 7] = [
    comparison("==", "", Ordering::is_eq),
    comparison("!=", "anything but ", Ordering::is_ne),
    comparison("<=", "at most ", Ordering::is_le),
    comparison(">=", "at least ", Ordering::is_ge),
    comparison("<", "less than ", Ordering::is_lt),
    comparison(">", "more than ", Ordering::is_gt),
    comparison("=", "", Ordering::is_eq),
];

/// Before one of these, `given` or `expect` is only a name.
const DEFINING_WORDS: [&str; 9] = [
    "equ", "defl", "macro", "db", "dw", "ds", "defb", "defw", "defs",
];

/// A file that may hold directives.
#[derive(Debug, Default)]
pub(super) struct Script {
    /// The lines as they were written.
    lines: Vec<String>,
    /// By line number.
    pub directives: BTreeMap<usize, Directive>,
    /// What the assembler is given.
    pub rewritten: Vec<u8>,
}

impl Script {
    /// `serial` keeps the labels of this file's tests apart from those of other files.
    pub fn parse(file: &str, bytes: &[u8], serial: usize) -> Result<Self, Failure> {
        let mut script = Self::default();
        let (mut open, mut in_comment) = (None, false);
        for (number, line) in (1..).zip(lines(bytes)) {
            script.lines.push(shown(&line));
            let fault = |message: &str| script.failure(file, number, message);
            let parsed = match in_comment {
                true => Ok(None),
                false => parse_line(&line, format!("zxkit_test_{serial}_{number}")),
            };
            in_comment =
                (in_comment || line.trim_start().starts_with("/*")) && !line.contains("*/");
            let (directive, text) = parsed.map_err(|message| fault(&message))?.unzip();
            open = match (&directive, open) {
                (Some(Directive::Test { .. }), None) => Some(number),
                (Some(Directive::Test { .. }), Some(_)) => break,
                (Some(Directive::EndTest), Some(_)) => None,
                (Some(Directive::EndTest), None) => {
                    return Err(fault("`endtest` has no `test \"its name\"`"));
                }
                _ => open,
            };
            script
                .directives
                .extend(directive.map(|directive| (number, directive)));
            script
                .rewritten
                .extend(text.unwrap_or(line).chars().map(|c| c as u8));
            script.rewritten.push(b'\n');
        }
        match open {
            Some(number) => Err(script.failure(file, number, "this test has no `endtest`")),
            None => Ok(script),
        }
    }

    pub fn line(&self, number: usize) -> &str {
        self.lines
            .get(number.wrapping_sub(1))
            .map_or("", String::as_str)
    }

    /// Whether a line is from a `test` to its `endtest`.
    pub fn is_in_test(&self, number: usize) -> bool {
        let mut before = self.directives.range(..number).rev();
        let bound = before.find_map(|(_, directive)| match directive {
            Directive::Test { .. } => Some(true),
            Directive::EndTest => Some(false),
            _ => None,
        });
        bound == Some(true)
    }

    pub fn failure(&self, file: &str, line: usize, message: impl Into<String>) -> Failure {
        Failure {
            file: file.into(),
            line,
            text: self.line(line).trim_end().into(),
            message: message.into(),
        }
    }
}

pub(super) fn has_tests(bytes: &[u8]) -> bool {
    let is_test = |line: &String| {
        matches!(
            parse_line(line, String::new()),
            Ok(Some((Directive::Test { .. }, _)))
        )
    };
    lines(bytes).iter().any(is_test)
}

/// Lines with one character for each byte, so that any 8-bit encoding passes through unharmed.
fn lines(bytes: &[u8]) -> Vec<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]))
            .collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    let bytes = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => bytes.to_vec(),
    };
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let text: String = bytes.iter().map(|&byte| char::from(byte)).collect();
    let text = text.trim_end_matches('\x1A').replace("\r\n", "\n");
    text.split(['\n', '\r']).map(String::from).collect()
}

/// Such a line for people to read: as UTF-8 if it is that, and otherwise as Latin-1.
fn shown(line: &str) -> String {
    String::from_utf8(line.chars().map(|c| c as u8).collect()).unwrap_or_else(|_| line.into())
}

/// The first word, and the rest from its first character on.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "_.'".contains(c);
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn after_word<'a>(wanted: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = split_word(text);
    word.eq_ignore_ascii_case(wanted).then_some(rest)
}

fn without_comment(text: &str) -> &str {
    let code = text.split(';').next().unwrap_or_default();
    code.split("//").next().unwrap_or_default().trim()
}

/// Writes over the start of a line, keeping the columns of what is copied from it.
struct Rewriter<'a> {
    line: &'a str,
    out: String,
}

impl Rewriter<'_> {
    /// Adds `words`, and then `part`, which is a slice of the line that `after` bytes follow.
    fn put(mut self, words: &str, part: &str, after: usize) -> Self {
        let column = self.line[..self.line.len() - after - part.len()]
            .chars()
            .count();
        self.out += words;
        let padding = column.saturating_sub(self.out.chars().count());
        self.out += &format!("{:padding$}{part}", "");
        self
    }
}

type Parsed = (Directive, String);

/// The line's directive, if it has one, and what the assembler gets instead.
fn parse_line(line: &str, label: String) -> Result<Option<Parsed>, String> {
    let statement = split_word(line)
        .1
        .strip_prefix(':')
        .unwrap_or(line)
        .trim_start();
    let out = line[..line.len() - statement.len()].into();
    let rewriter = Rewriter { line, out };
    let (word, rest) = split_word(statement);
    let defines = |next: &&str| after_word(next, rest).is_some();
    if rest.starts_with('=') || DEFINING_WORDS.iter().any(defines) {
        return Ok(None);
    }
    Ok(Some(match word.to_ascii_lowercase().as_str() {
        "test" if rest.starts_with('"') => {
            let (name, _) = rest[1..]
                .split_once('"')
                .ok_or("the test's name has no closing quote")?;
            let text = format!("{label}: db 0");
            (
                Directive::Test {
                    name: shown(name),
                    label,
                },
                text,
            )
        }
        "endtest" => (Directive::EndTest, rewriter.out + " db 0"),
        "given" => given(rewriter, rest)?,
        "expect" => expect(rewriter, rest)?,
        _ => return Ok(None),
    }))
}

fn given(rewriter: Rewriter<'_>, text: &str) -> Result<Parsed, String> {
    if let Some(rest) = after_word("limit", text) {
        let value = after_equals(rest)?;
        return Ok((Directive::GivenLimit, rewriter.put(" dd ", value, 0).out));
    }
    let usage = "`given` takes `(ADDRESS) = BYTES`, `word (ADDRESS) = WORDS` or `limit = TSTATES`; \
                 set registers with `ld`";
    let (address, _, text) = memory(rewriter, text).ok_or(usage)??;
    Ok((Directive::GivenMemory(address), text))
}

fn expect(rewriter: Rewriter<'_>, text: &str) -> Result<Parsed, String> {
    if let Some(rest) = after_word("kept", text) {
        let registers = |text| list(text, Register::named, "register");
        let kept = match after_word("all", rest) {
            None => registers(rest)?,
            Some(rest) if without_comment(rest).is_empty() => Register::all_but(&[]),
            Some(rest) => {
                let excepted = after_word("but", rest).ok_or("only `but` may follow `kept all`")?;
                Register::all_but(&registers(excepted)?)
            }
        };
        return Ok((Directive::Kept(kept), rewriter.out + " db 0"));
    }
    let (subject, rest) = split_word(text);
    if subject.is_empty() || subject.eq_ignore_ascii_case("word") {
        let usage =
            "`expect` takes a register, flags, `(ADDRESS)`, `word (ADDRESS)`, `tstates` or `kept`";
        let (address, width, text) = memory(rewriter, text).ok_or(usage)??;
        return Ok((Directive::Memory(address, width), text));
    }
    let Some((comparison, value)) = split_comparison(rest) else {
        let flags = list(text, Condition::named, "flag").map_err(|message| {
            format!("{message} (c nc z nz m p pe po h nh n nn); a register needs a value, as in `expect a == 1`")
        })?;
        return Ok((Directive::Flags(flags), rewriter.out + " db 0"));
    };
    let directive = match Register::named(subject) {
        Some(register) => Directive::Register(register, comparison),
        None if subject.eq_ignore_ascii_case("tstates") => Directive::Tstates(comparison),
        None => {
            return Err(format!(
                "`{subject}` is not a register; for memory write `({subject})`"
            ));
        }
    };
    Ok((directive, rewriter.put(" dd ", value, 0).out))
}

fn split_comparison(text: &str) -> Option<(Comparison, &str)> {
    let split = |found: Comparison| {
        Some((
            found,
            text.trim_start().strip_prefix(found.sign)?.trim_start(),
        ))
    };
    COMPARISONS.into_iter().find_map(split)
}

fn after_equals(text: &str) -> Result<&str, String> {
    let found = split_comparison(text).filter(|(comparison, _)| comparison.words.is_empty());
    Ok(found
        .ok_or("only `=` or `==`, and a value, may come next")?
        .1)
}

fn list<T>(text: &str, named: fn(&str) -> Option<T>, kind: &str) -> Result<Vec<T>, String> {
    let item = |name: &str| named(name).ok_or(format!("`{name}` is not a {kind}"));
    without_comment(text)
        .split(',')
        .map(str::trim)
        .map(item)
        .collect()
}

/// `[word] (ADDRESS) = VALUES`, or `None` if the text does not start like that.
fn memory(rewriter: Rewriter<'_>, text: &str) -> Option<Result<(Address, Width, String), String>> {
    let (width, data, text) = match after_word("word", text) {
        Some(rest) => (2, ":dw ", rest),
        None => (1, ":db ", text),
    };
    let inside = text.strip_prefix('(')?;
    let mut depth = 1;
    let (address, rest) = inside.split_at(inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?);
    let pair = Register::named(address.trim()).filter(|register| register.width == 2);
    let rewriter = match pair {
        Some(_) => rewriter.put(" dw 0", "", rest.len()),
        None => rewriter.put(" dw ", address, rest.len()),
    };
    Some(after_equals(&rest[1..]).map(|values| (pair, width, rewriter.put(data, values, 0).out)))
}
