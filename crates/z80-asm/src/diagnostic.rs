//! Errors and warnings: their parts, and their forms for people and for editors.

use std::fmt;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::json;

use crate::limits;
use crate::object::Field;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// There is no output.
    Error,
    /// The output may not be what was meant.
    Warning,
    /// Text that the source asked to have shown.
    Note,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A stretch of one source line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The path by which the file was read.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// In characters.
    pub length: usize,
    /// The source line.
    pub text: String,
}

impl Location {
    pub(crate) fn marked(&self) -> String {
        self.text
            .chars()
            .skip(self.column - 1)
            .take(self.length)
            .collect()
    }
}

/// A remark that goes with a message, such as the macro call that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The remark.
    pub message: String,
    /// What it is about.
    pub location: Option<Location>,
}

/// A change to the source that an editor can make to put a message right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is to be replaced.
    pub location: Location,
    /// What takes its place.
    pub replacement: String,
}

/// One message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The cause, in one line.
    pub message: String,
    /// The place, unless it concerns the whole program.
    pub location: Option<Location>,
    /// Related places.
    pub notes: Vec<Note>,
    /// What to do about it.
    pub help: Option<String>,
    /// Ways to do it, of which one is enough.
    pub suggestions: Vec<Suggestion>,
}

impl Diagnostic {
    /// A message with no place in the source.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            message: message.into(),
            location: None,
            notes: Vec::new(),
            help: None,
            suggestions: Vec::new(),
        }
    }

    pub(crate) fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    pub(crate) fn with_note(mut self, note: Note) -> Self {
        self.notes.push(note);
        self
    }

    /// Suggests other text for the place of the message, if `written` is what stands there. It
    /// may not be, where a parameter or define has been replaced.
    pub(crate) fn with_replacement(
        mut self,
        written: &str,
        replacement: impl Into<String>,
    ) -> Self {
        let location = self.location.clone().filter(|at| at.marked() == written);
        self.suggestions.extend(location.map(|location| Suggestion {
            location,
            replacement: replacement.into(),
        }));
        self
    }

    /// Offers the name that was probably meant. Both are full names, of which the source may have
    /// only the last parts.
    pub(crate) fn with_meant(self, name: &str, meant: &str) -> Self {
        let written = self
            .location
            .as_ref()
            .map(Location::marked)
            .unwrap_or_default();
        let replacement = name
            .strip_suffix(&written)
            .and_then(|prefix| meant.strip_prefix(prefix));
        let helped = self.with_help(did_you_mean(meant));
        match replacement {
            Some(replacement) => helped.with_replacement(&written, replacement),
            None => helped,
        }
    }

    /// Suggests what cures a value that does not suit its field, at which the message points.
    pub(crate) fn with_cure(mut self, field: Field) -> Self {
        let Some(at) = self.location.clone() else {
            return self;
        };
        let before: String = at.text.chars().take(at.column - 1).collect();
        if field == Field::Byte {
            let written = at.marked();
            // Brackets make an operand a port, and a list is more than one value.
            let is_value = !written.starts_with(['(', '[']) && !written.contains(',');
            let replacement = format!("low({written})");
            self.suggestions.extend(is_value.then_some(Suggestion {
                location: at,
                replacement,
            }));
        } else if field == Field::Relative
            && let Some(jump) = before
                .split(|letter: char| !letter.is_alphanumeric())
                .rev()
                .find(|word| word.eq_ignore_ascii_case("jr"))
        {
            let column = before[..nom::Offset::offset(before.as_str(), jump)]
                .chars()
                .count()
                + 1;
            let replacement = if jump == "JR" { "JP" } else { "jp" }.into();
            self.suggestions.push(Suggestion {
                location: Location {
                    column,
                    length: jump.len(),
                    ..at
                },
                replacement,
            });
        }
        self
    }

    /// The message on one line, as `file:line:column: error: cause (help)`.
    pub fn render_short(&self) -> String {
        let place = self
            .location
            .as_ref()
            .map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
        let help = self.help.as_ref().map(|help| format!(" ({help})"));
        let (place, help) = (place.unwrap_or_default(), help.unwrap_or_default());
        format!("{place}{}: {}{help}", self.severity.name(), self.message)
            .replace(['\n', '\r'], " ")
    }

    /// The message as rustc would lay it out, with or without terminal colours.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let first = Group::with_title(level.primary_title(&self.message))
            .elements(self.location.iter().map(snippet))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let notes = self.notes.iter().map(|note| {
            Group::with_title(Level::NOTE.secondary_title(&note.message))
                .elements(note.location.iter().map(snippet))
        });
        let groups: Vec<Group> = std::iter::once(first).chain(notes).collect();
        if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&groups)
    }

    /// The message as a JSON object on one line.
    pub fn to_json(&self) -> String {
        let placed = |message: &str, location: &Option<Location>| {
            let location = location.as_ref();
            json!({
                "message": message,
                "file": location.map(|at| &at.file),
                "line": location.map(|at| at.line),
                "column": location.map(|at| at.column),
                "length": location.map(|at| at.length),
            })
        };
        let mut object = placed(&self.message, &self.location);
        object["version"] = json!(1);
        object["severity"] = json!(self.severity.name());
        object["help"] = json!(self.help);
        object["notes"] = self
            .notes
            .iter()
            .map(|note| placed(&note.message, &note.location))
            .collect();
        let suggested = |suggestion: &Suggestion| {
            let at = &suggestion.location;
            json!({ "replacement": suggestion.replacement, "file": at.file, "line": at.line, "column": at.column, "length": at.length })
        };
        object["suggestions"] = self.suggestions.iter().map(suggested).collect();
        object["rendered"] = json!(self.render(false));
        object.to_string()
    }
}

fn snippet(at: &Location) -> Snippet<'_, Annotation<'_>> {
    let offset = |characters| {
        at.text
            .char_indices()
            .nth(characters)
            .map_or(at.text.len(), |(i, _)| i)
    };
    let marked = offset(at.column - 1)..offset(at.column - 1 + at.length);
    Snippet::source(&at.text)
        .path(&at.file)
        .line_start(at.line)
        .annotation(AnnotationKind::Primary.span(marked))
}

const MOST_WASTED: usize = 5_000_000;
const CUT_SHORT: &str = "further ";

/// The messages of a run. As an error, it holds at least one of [`Severity::Error`].
#[derive(Clone, Default, thiserror::Error)]
#[error("{}", self.render(false))]
pub struct Diagnostics {
    messages: Vec<Diagnostic>,
    /// How many there are of each severity, and one more if some were left out.
    counts: [usize; 3],
    /// Roughly the bytes spent on building repeats of them, which also has to come to an end.
    wasted: [usize; 3],
    /// They are about one source, which may have been written for another assembler.
    pub(crate) may_be_foreign: bool,
}

impl Diagnostics {
    /// Whether there is nothing to show.
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// The messages, in order.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter()
    }

    /// All the messages, with blank lines between them.
    pub fn render(&self, colour: bool) -> String {
        let rendered: Vec<String> = self.iter().map(|message| message.render(colour)).collect();
        rendered.join("\n\n")
    }

    pub(crate) fn note_on_first_error(&mut self, message: String) {
        let mut messages = self.messages.iter_mut();
        if let Some(error) = messages.find(|known| known.severity == Severity::Error) {
            error.notes.push(Note {
                message,
                location: None,
            });
        }
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.counts[severity as usize]
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    /// Whether more messages of this severity would go unseen, and so need not be built.
    pub(crate) fn is_full(&self, severity: Severity) -> bool {
        let most = limits::MESSAGES * if severity == Severity::Note { 100 } else { 1 };
        self.counts[severity as usize] > most || self.wasted[severity as usize] > MOST_WASTED
    }

    /// Adds a message, unless its place has one: a fault in a repeated block is told once.
    pub(crate) fn push(&mut self, new: Diagnostic) {
        let severity = new.severity;
        if self.is_full(severity) {
            return;
        }
        let caller =
            |message: &Diagnostic| message.notes.last().and_then(|note| note.location.clone());
        let repeats = |old: &Diagnostic| {
            old.severity == severity
                && old.location == new.location
                && old.help == new.help
                && (severity == Severity::Warning || caller(old) == caller(&new))
        };
        match &new.location {
            Some(at) if self.iter().any(repeats) => {
                self.wasted[severity as usize] += 1000 + at.text.len()
            }
            _ => {
                self.counts[severity as usize] += 1;
                self.messages
                    .extend((!self.is_full(severity)).then_some(new));
            }
        }
        if self.is_full(severity) {
            let kind = severity.name();
            self.messages.push(Diagnostic::new(
                Severity::Note,
                format!("{CUT_SHORT}{kind}s are not shown"),
            ));
        }
    }

    pub(crate) fn append(&mut self, more: &Self) {
        more.iter().cloned().for_each(|message| self.push(message));
    }

    /// Puts the messages of each file in the order of their lines, where they have no chain.
    pub(crate) fn sort(&mut self) {
        let mut files = Vec::new();
        self.messages.sort_by_cached_key(|message| {
            let Some(at) = message
                .location
                .as_ref()
                .filter(|_| message.severity != Severity::Note)
            else {
                return (
                    if message.severity == Severity::Note && !message.message.starts_with(CUT_SHORT)
                    {
                        0
                    } else {
                        usize::MAX
                    },
                    0,
                );
            };
            if !files.contains(&at.file) {
                files.push(at.file.clone());
            }
            (
                1 + files.iter().take_while(|file| **file != at.file).count(),
                at.line,
            )
        });
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(message: Diagnostic) -> Self {
        let mut all = Self::default();
        all.push(message);
        all
    }
}

/// Shows the rendered messages, which is what a failed `unwrap` should print.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

pub(crate) fn did_you_mean(meant: &str) -> String {
    format!("did you mean `{meant}`?")
}

/// The candidate that the word is most likely a misspelling of.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let allowed = (word.len() / 3).clamp(1, 3);
    let near =
        candidates.filter(|name| name.len().abs_diff(word.len()) <= allowed && *name != word);
    let scored = near
        .filter(|name| name.len() < 100)
        .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
    let (distance, best) = scored.min_by_key(|&(distance, _)| distance)?;
    (distance <= allowed && distance < word.len()).then_some(best)
}
