//! Names for addresses.

use std::collections::HashMap;
use std::str::FromStr;

use crate::Error;
use crate::sysvars::RAM_START;

/// The farthest that an address is described as an offset from a label.
const REACH: u16 = 0x1000;

/// A program's symbols, from (name, value) pairs or the text of a `.sym` file.
///
/// A symbol file does not say which names are labels and which are constants. A symbol counts as
/// a label if it lies in RAM, unless it is all in capitals among names that are mostly not.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: HashMap<String, u16>,
    /// In order of address, one to an address.
    labels: Vec<(u16, String)>,
}

impl Symbols {
    /// Collects (name, value) pairs.
    pub fn new<S: Into<String>>(symbols: impl IntoIterator<Item = (S, u16)>) -> Self {
        let symbols = symbols.into_iter();
        Self::from_values(symbols.map(|(name, value)| (name.into(), value)).collect())
    }

    fn from_values(values: HashMap<String, u16>) -> Self {
        let in_capitals = |name: &str| {
            !name
                .split('.')
                .next()
                .unwrap_or(name)
                .contains(char::is_lowercase)
        };
        let mut labels: Vec<(u16, String)> = (values.iter())
            .filter(|&(_, &address)| address >= RAM_START)
            .map(|(name, &address)| (address, name.clone()))
            .collect();
        let capitals = labels.iter().filter(|(_, name)| in_capitals(name)).count();
        if capitals * 2 <= labels.len() {
            labels.retain(|(_, name)| !in_capitals(name));
        }
        // Of several names for one address, the best is the one that starts something.
        labels.sort_by_cached_key(|(address, name)| {
            (
                *address,
                name.contains('.'),
                ends_something(name),
                name.clone(),
            )
        });
        labels.dedup_by_key(|(address, _)| *address);
        Self { values, labels }
    }

    /// The value of a symbol. Letter case matters only between names that differ in nothing else.
    pub fn get(&self, name: &str) -> Option<u16> {
        self.values.get(name).copied().or_else(|| {
            let mut alike = (self.values.iter()).filter(|(key, _)| key.eq_ignore_ascii_case(name));
            alike
                .next()
                .filter(|_| alike.next().is_none())
                .map(|(_, &value)| value)
        })
    }

    /// The value of symbols and numbers joined by `+` and `-`, such as `board+9` or `0x8000`.
    pub fn evaluate(&self, expression: &str) -> Result<u16, Error> {
        let (mut total, mut sign) = (0, 1);
        for piece in expression.split_inclusive(['+', '-']) {
            let term = piece.trim_end_matches(['+', '-']).trim();
            let value = self.get(term).map(i128::from).or_else(|| number(term));
            total += sign * value.ok_or_else(|| self.unknown(term))?;
            sign = if piece.ends_with('-') { -1 } else { 1 };
        }
        let complete = !expression.is_empty() && !expression.ends_with(['+', '-']);
        (u16::try_from(total).ok().filter(|_| complete))
            .ok_or_else(|| Error::Address(format!("`{expression}` is not from 0 to 65535")))
    }

    fn unknown(&self, term: &str) -> Error {
        let names = self.values.keys();
        let nearest = names.map(|name| (edit_distance(name, term), name)).min();
        let hint = match nearest {
            None => " (no symbols are loaded)".into(),
            Some((distance, name)) if distance <= 1 + term.len() / 4 => {
                format!("; did you mean `{name}`?")
            }
            Some(_) => String::new(),
        };
        Error::Address(format!("`{term}` is neither a symbol nor a number{hint}"))
    }

    /// The label at or shortly before an address, and the distance from it.
    pub fn locate(&self, address: u16) -> Option<(&str, u16)> {
        let after = self.labels.partition_point(|&(start, _)| start <= address);
        let (start, name) = self.labels[..after].last()?;
        Some((name.as_str(), address - start)).filter(|&(_, offset)| offset < REACH)
    }

    /// An address as `label`, `label+3`, or in hexadecimal when no label is near.
    pub fn describe(&self, address: u16) -> String {
        match self.locate(address) {
            Some((name, 0)) => name.to_owned(),
            Some((name, offset)) => format!("{name}+{offset}"),
            None => format!("{address:#06X}"),
        }
    }

    /// The labels that are not local (`routine.local`), in order of address.
    pub(crate) fn routines(&self) -> impl Iterator<Item = (u16, &str)> {
        let labels = self.labels.iter();
        labels
            .filter(|(_, name)| !name.contains('.'))
            .map(|(address, name)| (*address, name.as_str()))
    }
}

fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (done, a) in from.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (at, b) in to.bytes().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[at].min(row[at + 1]) + 1);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row[to.len()]
}

fn ends_something(name: &str) -> bool {
    name.ends_with("_end") || name.ends_with("_top")
}

/// Reads lines of `name EQU 0x1234`, as zxkit, pasmo and sjasmplus write them.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut values = HashMap::new();
        for (index, line) in text.lines().enumerate() {
            let code = line.split(';').next().unwrap_or(line);
            let symbol = match code.split_whitespace().collect::<Vec<_>>()[..] {
                [] => continue,
                [name, word, value] if word == "=" || word.eq_ignore_ascii_case("equ") => {
                    number(value).map(|value| (name.trim_end_matches(':'), value))
                }
                _ => None,
            };
            let (name, value) = symbol.ok_or_else(|| Error::Symbols {
                line: index + 1,
                text: line
                    .trim()
                    .chars()
                    .take(60)
                    .collect::<String>()
                    .escape_debug()
                    .to_string(),
            })?;
            // Anything wider is a constant, and no use as an address.
            if let Ok(value) = u16::try_from(value) {
                values.insert(name.to_owned(), value);
            }
        }
        Ok(Self::from_values(values))
    }
}

fn number(text: &str) -> Option<i128> {
    let text = text.to_ascii_lowercase();
    let (sign, text) = text
        .strip_prefix('-')
        .map_or((1, &text[..]), |rest| (-1, rest));
    let hexadecimal = (["0x", "$", "#"].iter())
        .find_map(|prefix| text.strip_prefix(prefix))
        .or_else(|| text.strip_suffix('h'));
    let (digits, radix) = hexadecimal.map_or((text, 10), |digits| (digits, 16));
    Some(sign * i128::from(u64::from_str_radix(digits, radix).ok()?))
}
