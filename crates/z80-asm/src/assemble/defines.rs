//! Names that stand for text: `define`, `defarray`, `-D`, and those that sjasmplus provides.

use std::ops::Range;
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Assembler;
use super::substitute::Text;
use crate::source::{Entrance, readable};
use crate::syntax::{Cursor, Parsed, mistake};

#[derive(Clone)]
enum Define {
    Text(Rc<[u8]>),
    Array(Vec<Text>),
    Counter,
    Line,
    File,
    IncludeLevel,
    Date,
    Time,
}

#[derive(Default)]
pub(super) struct Defines {
    table: FxHashMap<Text, Define>,
    counter: u32,
    /// The files that have been searched for the names that sjasmplus provides, by address.
    searched: FxHashSet<usize>,
}

impl Defines {
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        self.table.contains_key(name)
    }

    pub fn is_array(&self, name: &[u8]) -> bool {
        matches!(self.table.get(name), Some(Define::Array(_)))
    }
}

const FIXED: [(&str, &str); 11] = [
    ("__SJASMPLUS__", "0x011701"),
    ("_SJASMPLUS", "1"),
    ("__VERSION__", "\"1.23.1\""),
    ("_VERSION", "\"1.23.1\""),
    ("_RELEASE", "0"),
    ("__ERRORS__", "0"),
    ("_ERRORS", "0"),
    ("__WARNINGS__", "0"),
    ("_WARNINGS", "0"),
    ("__PASS__", "3"),
    ("__BASE_FILE__", ""),
];

const CHANGING: [(&str, Define); 6] = [
    ("__COUNTER__", Define::Counter),
    ("__LINE__", Define::Line),
    ("__FILE__", Define::File),
    ("__INCLUDE_LEVEL__", Define::IncludeLevel),
    ("__DATE__", Define::Date),
    ("__TIME__", Define::Time),
];

impl Assembler<'_> {
    /// The `-D` options as source.
    pub(super) fn preamble(&self) -> String {
        let line = |(name, value): &(String, String)| {
            let value = match value.as_str() {
                "" if self.rules.classic => "0xFFFF",
                "" if !self.rules.textual_defines => "1",
                value => value,
            };
            let is_text =
                self.rules.textual_defines || !self.rules.classic && value.starts_with('"');
            if is_text {
                format!(" define+ {name} {value}\n")
            } else {
                format!("{name}: equ {value}\n")
            }
        };
        self.options.defines.iter().map(line).collect()
    }

    /// Provides those of sjasmplus's own defines that a file mentions. A source that has no defines
    /// at all is read much faster.
    pub(super) fn predefine_for(&mut self, text: &[u8]) {
        let identity = text.as_ptr().addr();
        if self.rules.classic || !self.defines.searched.insert(identity) {
            return;
        }
        if !self.rules.textual_defines && memmem::find(text, b"__").is_none() {
            return;
        }
        let fixed = FIXED.map(|(name, value)| (name, Define::Text(value.as_bytes().into())));
        let fixed = fixed.into_iter().filter(|_| self.rules.textual_defines);
        for (name, define) in fixed.chain(CHANGING) {
            if memmem::find(text, name.as_bytes()).is_some() {
                self.defines
                    .table
                    .entry(name.as_bytes().into())
                    .or_insert(define);
            }
        }
    }

    /// `define` and `defarray`. With `+`, the first replaces and the second appends.
    pub(super) fn define_text(&mut self, is_array: bool, cursor: &mut Cursor) -> Parsed<()> {
        let extends = cursor.eat(b'+');
        let start = cursor.at;
        let name = cursor.name("a name")?;
        let at = cursor.since(start);
        let new = if is_array {
            Define::Array(self.arguments(cursor)?)
        } else {
            Define::Text(cursor.take_rest().into())
        };
        match (self.defines.table.get_mut(name), new) {
            (Some(Define::Array(items)), Define::Array(more)) if extends => items.extend(more),
            (Some(_), _) if !extends => {
                let duplicate = mistake(at, format!("`{}` is already a define", readable(name)));
                return Err(duplicate.help("`define+` replaces one, and `undefine` removes it"));
            }
            (_, new) => drop(self.defines.table.insert(name.into(), new)),
        }
        Ok(())
    }

    pub(super) fn undefine(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if cursor.eat(b'*') {
            self.defines.table.clear();
            return Ok(());
        }
        let start = cursor.at;
        let name = cursor.name("a name")?;
        if self.defines.table.remove(name).is_none() {
            self.warn(mistake(
                cursor.since(start),
                format!("`{}` is not a define", readable(name)),
            ));
        }
        Ok(())
    }

    /// The text that a define stands for. An array takes an index, or `#` for its length.
    pub(super) fn define_value(&mut self, name: &[u8], index: &[u8]) -> Parsed<Rc<[u8]>> {
        let statement = self.reader.statement;
        let text = match &self.defines.table[name] {
            Define::Text(text) => return Ok(Rc::clone(text)),
            Define::Array(items) if index.trim_ascii() == b"#" => items.len().to_string(),
            Define::Array(_) => return self.element(name, index, 0..0),
            Define::Counter => {
                self.defines.counter += 1;
                (self.defines.counter - 1).to_string()
            }
            Define::Line => self
                .unit
                .sources
                .file(statement)
                .line_number(statement.start)
                .to_string(),
            Define::File => self.unit.sources.file(statement).name.to_string(),
            Define::IncludeLevel => self
                .reader
                .frames
                .iter()
                .filter(|frame| frame.entrance == Entrance::Include)
                .count()
                .to_string(),
            Define::Date => format!("\"{}\"", date(self.time() / SECONDS_A_DAY)),
            Define::Time => {
                let seconds = self.time() % SECONDS_A_DAY;
                format!(
                    "\"{:02}:{:02}:{:02}\"",
                    seconds / 3600,
                    seconds / 60 % 60,
                    seconds % 60
                )
            }
        };
        Ok(text.as_bytes().into())
    }

    /// The same throughout a run.
    fn time(&mut self) -> u64 {
        (*self.reader.library.inputs.time.get_or_insert_with(now)).into()
    }

    fn element(&mut self, name: &[u8], index: &[u8], at: Range<usize>) -> Parsed<Rc<[u8]>> {
        let mut cursor = Cursor::new(index, self.alphabet);
        let index = self.number(&mut cursor)?;
        cursor.finish()?;
        let Some(Define::Array(items)) = self.defines.table.get(name) else {
            return Ok(Rc::default());
        };
        let item = usize::try_from(index)
            .ok()
            .and_then(|index| items.get(index));
        let outside = || {
            mistake(
                at,
                format!(
                    "`{}` has {} items, so there is no item {index}",
                    readable(name),
                    items.len()
                ),
            )
        };
        item.map(|item| Rc::from(&**item)).ok_or_else(outside)
    }
}

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// Seconds since 1970 in UTC, or `SOURCE_DATE_EPOCH` for a build that has to be repeatable.
fn now() -> u32 {
    let fixed = std::env::var("SOURCE_DATE_EPOCH").ok();
    fixed
        .and_then(|seconds| seconds.parse().ok())
        .unwrap_or_else(|| {
            let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
            elapsed.map_or(0, |time| time.as_secs() as u32)
        })
}

fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970_u64, 0);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [
            31,
            28 + u64::from(leap),
            31,
            30,
            31,
            30,
            31,
            31,
            30,
            31,
            30,
            31,
        ][month];
        if days < length {
            return format!("{year}-{:02}-{:02}", month + 1, days + 1);
        }
        days -= length;
        (year, month) = if month == 11 {
            (year + 1, 0)
        } else {
            (year, month + 1)
        };
    }
}
