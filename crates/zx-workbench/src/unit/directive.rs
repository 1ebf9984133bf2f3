//! What `test`, `given`, `expect` and `endtest` ask for.
//!
//! Only their words are read here. Addresses and values are left to the assembler.

use std::cmp::Ordering;

use crate::program::first_group;
use crate::registers::{Condition, Register};

pub(super) const WORDS: [&str; 4] = ["test", "endtest", "given", "expect"];
/// Before one of these, `given` or `expect` is only a name.
const DEFINING_WORDS: [&str; 9] = [
    "equ", "defl", "macro", "db", "dw", "ds", "defb", "defw", "defs",
];

#[derive(Clone, Debug)]
pub(super) enum Directive {
    Test { name: String },
    EndTest,
    GivenMemory(Memory),
    GivenLimit,
    GivenBank,
    Register(Register, Comparison),
    Tstates(Comparison),
    Bank(Comparison),
    Memory(Memory),
    Flags(Vec<Condition>),
    Kept(Vec<Register>),
}

/// A list of bytes or words in memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// The pair from which the address counts, as in `(ix+2)`.
    pub base: Option<Register>,
    /// The bytes in each item.
    pub width: usize,
}

/// The parts of a directive that the assembler is to work out. Each is a slice of its text.
pub(super) enum Operands<'a> {
    None,
    Number(&'a str),
    /// An address, or what follows the pair in one, and a list of values.
    List(Memory, &'a str, &'a str),
}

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

const COMPARISONS: [Comparison; 8] = [
    comparison("==", "", Ordering::is_eq),
    comparison("!=", "anything but ", Ordering::is_ne),
    comparison("<>", "anything but ", Ordering::is_ne),
    comparison("<=", "at most ", Ordering::is_le),
    comparison(">=", "at least ", Ordering::is_ge),
    comparison("<", "less than ", Ordering::is_lt),
    comparison(">", "more than ", Ordering::is_gt),
    comparison("=", "", Ordering::is_eq),
];

type Parsed<'a> = (Directive, Operands<'a>);

/// Reads a statement from its first word on. Most are not directives, and give `None`.
pub(super) fn parse(text: &str) -> Result<Option<Parsed<'_>>, String> {
    let (word, rest) = split_word(text);
    let defines = |next: &&str| after_word(next, rest).is_some();
    if rest.starts_with(['=', ':']) || DEFINING_WORDS.iter().any(defines) {
        return Ok(None);
    }
    Ok(Some(match word.to_ascii_lowercase().as_str() {
        "test" if rest.starts_with(['"', '\'']) => {
            let (quote, rest) = rest.split_at(1);
            let (name, _) = rest
                .split_once(quote)
                .ok_or("the test's name has no closing quote")?;
            (Directive::Test { name: name.into() }, Operands::None)
        }
        "endtest" => (Directive::EndTest, Operands::None),
        "given" => given(rest)?,
        "expect" => expect(rest)?,
        _ => return Ok(None),
    }))
}

/// The first word, and the rest from its first character on.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.".contains(c));
    let word = &text[..text.len() - rest.len()];
    let has_prime = rest.starts_with('\'') && Register::named(&text[..=word.len()]).is_some();
    let (word, rest) = text.split_at(word.len() + usize::from(has_prime));
    (word, rest.trim_start())
}

fn after_word<'a>(wanted: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) = split_word(text);
    word.eq_ignore_ascii_case(wanted).then_some(rest)
}

/// The statement reader takes the `'` of `hl'` for a quote, which may hide a comment's start.
fn without_comment(text: &str) -> &str {
    let code = text.split(';').next().unwrap_or_default();
    code.split("//").next().unwrap_or_default().trim()
}

fn register(name: &str) -> Option<Register> {
    Register::named(name).filter(Register::is_general)
}

fn given(text: &str) -> Result<Parsed<'_>, String> {
    for (word, directive) in [
        ("limit", Directive::GivenLimit),
        ("bank", Directive::GivenBank),
    ] {
        if let Some(rest) = after_word(word, text) {
            return Ok((directive, Operands::Number(after_equals(rest)?)));
        }
    }
    let usage = "`given` takes `(ADDRESS) = BYTES`, `word (ADDRESS) = WORDS`, `bank = N` or \
                 `limit = TSTATES`; set registers with `ld`";
    memory(text, Directive::GivenMemory).ok_or(usage)?
}

fn expect(text: &str) -> Result<Parsed<'_>, String> {
    if let Some(rest) = after_word("kept", text) {
        let registers = |text| list(text, register, "register");
        let kept = match after_word("all", rest) {
            None => registers(rest)?,
            Some(rest) if without_comment(rest).is_empty() => Register::all_but(&[]),
            Some(rest) => {
                let excepted = after_word("but", rest).ok_or("only `but` may follow `kept all`")?;
                Register::all_but(&registers(excepted)?)
            }
        };
        return Ok((Directive::Kept(kept), Operands::None));
    }
    let (subject, rest) = split_word(text);
    if subject.is_empty() || subject.eq_ignore_ascii_case("word") {
        let usage = "`expect` takes a register, flags, `(ADDRESS)`, `word (ADDRESS)`, `tstates`, \
                     `bank` or `kept`";
        return memory(text, Directive::Memory).ok_or(usage)?;
    }
    let Some((comparison, value)) = split_comparison(rest) else {
        let flags = list(text, Condition::named, "flag").map_err(|message| {
            format!("{message} (c nc z nz m p pe po h nh n nn); a register needs a value, as in `expect a == 1`")
        })?;
        return Ok((Directive::Flags(flags), Operands::None));
    };
    let directive = match (Register::named(subject), &*subject.to_ascii_lowercase()) {
        (Some(register), _) => Directive::Register(register, comparison),
        (_, "tstates") => Directive::Tstates(comparison),
        (_, "bank") => Directive::Bank(comparison),
        _ => {
            return Err(format!(
                "`{subject}` is not a register; for memory write `({subject})`"
            ));
        }
    };
    Ok((directive, Operands::Number(value)))
}

fn split_comparison(text: &str) -> Option<(Comparison, &str)> {
    let split =
        |found: Comparison| Some((found, text.trim_start().strip_prefix(found.sign)?.trim()));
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
fn memory(text: &str, directive: fn(Memory) -> Directive) -> Option<Result<Parsed<'_>, String>> {
    let (width, text) = after_word("word", text).map_or((1, text), |rest| (2, rest));
    let (_, _, inside, rest) = first_group(text).filter(|(before, ..)| before.is_empty())?;
    let (first, offset) = split_word(inside);
    let base = register(first)
        .filter(|pair| pair.width == 2 && (offset.is_empty() || offset.starts_with(['+', '-'])));
    let (memory, address) = (
        Memory { base, width },
        if base.is_some() { offset } else { inside },
    );
    Some(
        after_equals(rest)
            .map(|values| (directive(memory), Operands::List(memory, address, values))),
    )
}
