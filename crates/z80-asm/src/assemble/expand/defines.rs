//! Names that stand for text: `define`, `defarray`, `-D`, and those that are there from the start.

use std::rc::Rc;

use jiff::Timestamp;
use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::macros::arguments;
use crate::assemble::log::Log;
use crate::assemble::read::Body;
use crate::assemble::recorder::Recorder;
use crate::assemble::symbols::Operands;
use crate::assemble::trail::Text;
use crate::diagnostic::Severity;
use crate::dialect::{self, Rules};
use crate::object::DefinitionKind;
use crate::source::{Span, readable};
use crate::syntax::{Cursor, Name, Parsed, mistake};

enum Meaning {
    Text(Rc<Text>),
    Array(Vec<Rc<Text>>),
    Counter,
    Line,
    File,
    MainFile,
    IncludeLevel,
    /// How many there have been so far.
    Messages(Severity),
}

struct Define {
    meaning: Meaning,
    /// Its name in the source, unless it was there from the start.
    span: Option<Span>,
}

#[derive(Default)]
pub(in crate::assemble) struct Defines {
    /// Scripts can put together names that no file mentions.
    pub provides_all: bool,
    table: FxHashMap<Box<[u8]>, Define>,
    counter: u32,
    /// The files that have been searched for the names that are there from the start.
    searched: FxHashSet<u32>,
}

/// Those that tell a source which sjasmplus is reading it.
const OF_SJASMPLUS: [(&str, &str); 6] = [
    ("__SJASMPLUS__", "0x011701"),
    ("_SJASMPLUS", "1"),
    ("__VERSION__", "\"1.23.1\""),
    ("_VERSION", "\"1.23.1\""),
    ("_RELEASE", "0"),
    ("__PASS__", "3"),
];

fn text(text: impl Into<Vec<u8>>) -> Meaning {
    Meaning::Text(Rc::new(Text::plain(text)))
}

/// Records a use of a define's name.
pub(super) fn refer(name: &Name, log: &mut Log) {
    if log.recorder.is_on() {
        let spelling = log.trail.spelling(name.word, name.at.start);
        log.recorder
            .refer_by_name(DefinitionKind::Define, name.word, spelling, &log.trail);
    }
}

impl Defines {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        self.table.contains_key(name)
    }

    pub fn is_array(&self, name: &[u8]) -> bool {
        self.table
            .get(name)
            .is_some_and(|define| matches!(define.meaning, Meaning::Array(_)))
    }

    /// The text of a plain define.
    pub fn get(&self, name: &[u8]) -> Option<&[u8]> {
        match &self.table.get(name)?.meaning {
            Meaning::Text(text) => Some(&text.bytes),
            _ => None,
        }
    }

    /// The same, or the present text of a ready-made one such as `__LINE__`.
    pub fn text_of(&mut self, name: &[u8], operands: &mut Operands) -> Option<Vec<u8>> {
        let is_plain = self.contains(name) && !self.is_array(name);
        let text = is_plain.then(|| self.expand(name, &Text::default(), operands).ok())??;
        Some(text.bytes.clone())
    }

    /// Makes or replaces a plain define, and tells whether it is new.
    pub fn set(&mut self, name: &[u8], value: &[u8]) -> bool {
        self.table
            .insert(
                name.into(),
                Define {
                    meaning: text(value),
                    span: None,
                },
            )
            .is_none()
    }

    /// Provides only those ready-made defines that a file mentions, since a source that has no
    /// defines at all is read much faster. `time` gives seconds since 1970.
    pub fn provide_for(&mut self, file: &Body, rules: &Rules, mut time: impl FnMut() -> u32) {
        let all = self.provides_all;
        let mentions = |name: &str| all || memmem::find(file.text(), name.as_bytes()).is_some();
        if rules.defines == dialect::Defines::None || !self.searched.insert(file.file) {
            return;
        }
        let mut provide = |name: &str, meaning: &mut dyn FnMut() -> Meaning| {
            if mentions(name) {
                self.table
                    .entry(name.as_bytes().into())
                    .or_insert_with(|| Define {
                        meaning: meaning(),
                        span: None,
                    });
            }
        };
        if rules.defines == dialect::Defines::Only {
            OF_SJASMPLUS
                .iter()
                .for_each(|&(name, value)| provide(name, &mut || text(value)));
            for (names, severity) in [
                (["__ERRORS__", "_ERRORS"], Severity::Error),
                (["__WARNINGS__", "_WARNINGS"], Severity::Warning),
            ] {
                for name in names {
                    provide(name, &mut || Meaning::Messages(severity));
                }
            }
        }
        if mentions("__") {
            let mut now = |format| {
                text(
                    Timestamp::constant(time().into(), 0)
                        .strftime(format)
                        .to_string(),
                )
            };
            provide("__COUNTER__", &mut || Meaning::Counter);
            provide("__LINE__", &mut || Meaning::Line);
            provide("__FILE__", &mut || Meaning::File);
            provide("__BASE_FILE__", &mut || Meaning::MainFile);
            provide("__INCLUDE_LEVEL__", &mut || Meaning::IncludeLevel);
            provide("__DATE__", &mut || now("\"%Y-%m-%d\""));
            provide("__TIME__", &mut || now("\"%H:%M:%S\""));
        }
    }

    /// `define` and `defarray`. With `+`, the first replaces and the second appends.
    pub fn define(&mut self, is_array: bool, cursor: &mut Cursor, log: &mut Log) -> Parsed<()> {
        let extends = cursor.eat(b'+');
        let name = cursor.name("a name")?;
        let meaning = if is_array {
            Meaning::Array(
                arguments(cursor, &log.trail)?
                    .into_iter()
                    .map(Rc::new)
                    .collect(),
            )
        } else {
            let (start, value) = (cursor.at, cursor.take_rest());
            Meaning::Text(Rc::new(
                log.trail
                    .excerpt(cursor.text)
                    .part(start..start + value.len()),
            ))
        };
        log.recorder
            .name(DefinitionKind::Define, name.word, &name, &log.trail);
        match (self.table.get_mut(name.word), meaning) {
            (
                Some(Define {
                    meaning: Meaning::Array(items),
                    ..
                }),
                Meaning::Array(more),
            ) if extends => items.extend(more),
            (Some(_), _) if !extends => {
                let duplicate = mistake(
                    name.at,
                    format!("`{}` is already a define", readable(name.word)),
                );
                return Err(duplicate.help("`define+` replaces one, and `undefine` removes it"));
            }
            (_, meaning) => {
                let span = Some(Recorder::span_of(&name, false, &log.trail));
                self.table
                    .insert(name.word.into(), Define { meaning, span });
            }
        }
        Ok(())
    }

    pub fn undefine(&mut self, cursor: &mut Cursor, log: &mut Log) -> Parsed<()> {
        if cursor.eat(b'*') {
            self.table.clear();
            return Ok(());
        }
        let name = cursor.name("a name")?;
        refer(&name, log);
        if self.table.remove(name.word).is_none() {
            log.warn(&mistake(
                name.at,
                format!("`{}` is not a define", readable(name.word)),
            ));
        }
        Ok(())
    }

    /// The text that a define stands for in the current statement. An array takes an index, or `#`
    /// for its length.
    pub(super) fn expand(
        &mut self,
        name: &[u8],
        index: &Text,
        operands: &mut Operands,
    ) -> Parsed<Rc<Text>> {
        let (define, trail) = (&self.table[name], &mut operands.log.trail);
        let statement = trail.statement;
        trail
            .sources
            .substitutions
            .extend(define.span.map(|define| (statement, define)));
        let text = match &define.meaning {
            Meaning::Text(text) => return Ok(Rc::clone(text)),
            Meaning::Array(items) if index.bytes.trim_ascii() == b"#" => items.len().to_string(),
            Meaning::Array(items) => {
                let index = operands.number_in(index)?;
                let item = usize::try_from(index)
                    .ok()
                    .and_then(|index| items.get(index));
                let outside = || {
                    mistake(
                        0..0,
                        format!(
                            "`{}` has {} items, so there is no item {index}",
                            readable(name),
                            items.len()
                        ),
                    )
                };
                return item.cloned().ok_or_else(outside);
            }
            Meaning::Counter => {
                self.counter += 1;
                (self.counter - 1).to_string()
            }
            Meaning::Line => trail
                .sources
                .file(statement)
                .line_number(statement.start)
                .to_string(),
            Meaning::File => trail.sources.file(statement).name.to_string(),
            Meaning::MainFile => {
                let outermost = trail.sources.chain(statement).last();
                let root = outermost.map_or(statement, |context| context.from);
                trail.sources.file(root).name.to_string()
            }
            Meaning::Messages(severity) => operands.log.diagnostics.count(*severity).to_string(),
            Meaning::IncludeLevel => operands.symbols.nesting.includes.to_string(),
        };
        Ok(Rc::new(Text::plain(text)))
    }
}
