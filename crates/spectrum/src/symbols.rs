//! Names for addresses.

use std::collections::HashMap;
use std::str::FromStr;

use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::{Address, Bank};

use crate::Error;

/// The farthest that an address is described as an offset from a label.
const REACH: u16 = 0x1000;

/// A name for a place in the program.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Label {
    pub name: String,
    pub address: Address,
    /// It lies within a routine, and does not start one.
    pub is_local: bool,
}

/// A program's symbols, from (name, value) pairs or the text of a `.sym` file.
///
/// Those do not say which names are labels and which are constants. A symbol counts as a label if
/// it lies in RAM, unless it is all in capitals among names that are mostly not. `draw.row` is a
/// local label if there is a symbol `draw`.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    values: HashMap<String, Address>,
    /// In order of address, one to an address.
    labels: Vec<Label>,
}

impl Symbols {
    /// Collects (name, value) pairs.
    pub fn new<S: Into<String>>(symbols: impl IntoIterator<Item = (S, u16)>) -> Self {
        let symbols = symbols.into_iter();
        Self::from_values(
            symbols
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }

    /// For a caller that knows which symbols are labels. Of several at one address, the first counts.
    #[doc(hidden)]
    pub fn with_labels(
        values: impl IntoIterator<Item = (String, Address)>,
        labels: impl IntoIterator<Item = Label>,
    ) -> Self {
        let mut labels: Vec<Label> = labels.into_iter().collect();
        labels.sort_by_key(|label| (label.address.value, label.address.bank));
        labels.dedup_by_key(|label| label.address);
        Self {
            values: values.into_iter().collect(),
            labels,
        }
    }

    fn from_values(values: HashMap<String, Address>) -> Self {
        let in_capitals = |label: &Label| {
            let outermost = label.name.split('.').next().unwrap_or_default();
            !outermost.contains(char::is_lowercase)
        };
        let mut labels: Vec<Label> = (values.iter())
            .filter(|(_, address)| address.value >= RAM_START)
            .map(|(name, &address)| Label {
                name: name.clone(),
                address,
                is_local: is_local(name, &values),
            })
            .collect();
        if labels.iter().filter(|label| in_capitals(label)).count() * 2 <= labels.len() {
            labels.retain(|label| !in_capitals(label));
        }
        // Of several names for one address, the best is the one that starts something.
        labels.sort_by_cached_key(|label| {
            (
                label.is_local,
                ends_something(&label.name),
                label.name.clone(),
            )
        });
        Self::with_labels(values, labels)
    }

    /// Makes a symbol the label of its address, whatever its spelling suggests.
    #[doc(hidden)]
    pub fn make_label(&mut self, name: &str) {
        let Some((name, address)) = self.find(name).filter(|(_, at)| at.value >= RAM_START) else {
            return;
        };
        let label = Label {
            name: name.into(),
            address,
            is_local: is_local(name, &self.values),
        };
        let key = |label: &Label| (label.address.value, label.address.bank);
        if let Err(index) = self.labels.binary_search_by_key(&key(&label), key) {
            self.labels.insert(index, label);
        }
    }

    fn find(&self, name: &str) -> Option<(&str, Address)> {
        let exact = self.values.get_key_value(name);
        exact
            .map(|(name, &address)| (&**name, address))
            .or_else(|| {
                let mut alike = self
                    .iter()
                    .filter(|(key, _)| key.eq_ignore_ascii_case(name));
                alike.next().filter(|_| alike.next().is_none())
            })
    }

    /// Every symbol, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Address)> {
        self.values
            .iter()
            .map(|(name, &address)| (&**name, address))
    }

    /// The value of a symbol. Letter case matters only between names that differ in nothing else.
    pub fn get(&self, name: &str) -> Option<u16> {
        self.address(name).map(|address| address.value)
    }

    /// Like [`Self::get`], with the symbol's bank.
    pub fn address(&self, name: &str) -> Option<Address> {
        self.find(name).map(|(_, address)| address)
    }

    /// Whether the labels name their banks.
    pub fn has_banks(&self) -> bool {
        self.labels.iter().any(|label| label.address.bank.is_some())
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
        let nearest = names
            .map(|name| (strsim::levenshtein(name, term), name))
            .min();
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
        self.locate_at(address.into())
    }

    /// Like [`Self::locate`], among the labels of one bank.
    pub fn locate_at(&self, address: Address) -> Option<(&str, u16)> {
        let label = self.labels_before(address).next()?;
        Some((&label.name, address.value - label.address.value))
    }

    /// The label that is not local, at or shortly before an address.
    #[doc(hidden)]
    pub fn routine_at(&self, address: Address) -> Option<&str> {
        Some(
            &self
                .labels_before(address)
                .find(|label| !label.is_local)?
                .name,
        )
    }

    /// Nearest first.
    fn labels_before(&self, address: Address) -> impl Iterator<Item = &Label> {
        let after = self
            .labels
            .partition_point(|label| label.address.value <= address.value);
        (self.labels[..after].iter().rev())
            .take_while(move |label| address.value - label.address.value < REACH)
            .filter(move |label| label.address.shares_bank(address))
    }

    /// An address as `label`, `label+3`, or in hexadecimal when no label is near.
    pub fn describe(&self, address: u16) -> String {
        match self.locate(address) {
            Some((name, 0)) => name.to_owned(),
            Some((name, offset)) => format!("{name}+{offset}"),
            None => format!("{address:#06X}"),
        }
    }

    /// The labels that are not local, in order of address.
    pub(crate) fn routines(&self) -> impl Iterator<Item = &Label> {
        self.labels.iter().filter(|label| !label.is_local)
    }
}

/// A module's name is no symbol, so the routines in it are not local.
fn is_local(name: &str, values: &HashMap<String, Address>) -> bool {
    let mut owners = name.match_indices('.').map(|(dot, _)| &name[..dot]);
    owners.any(|owner| owner.is_empty() || values.contains_key(owner))
}

fn ends_something(name: &str) -> bool {
    name.ends_with("_end") || name.ends_with("_top")
}

/// Reads lines of `name EQU 0x1234`, as zxkit, pasmo and sjasmplus write them. zxkit adds
/// `; bank 3` for a label in a bank.
impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut values = HashMap::new();
        for (index, line) in text.lines().enumerate() {
            let (code, comment) = line.split_once(';').unwrap_or((line, ""));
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
                let bank = bank_in(comment);
                values.insert(name.to_owned(), Address { bank, value });
            }
        }
        Ok(Self::from_values(values))
    }
}

fn bank_in(comment: &str) -> Option<Bank> {
    comment.trim().strip_prefix("bank ")?.parse().ok()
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
