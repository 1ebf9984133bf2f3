//! What the stages of a pass have to tell: messages, records, and that the pass cannot go on.

use std::ops::Range;

use super::Detail;
use super::recorder::Recorder;
use super::trail::Trail;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::dialect::{Dialect, Rules};
use crate::limits;
use crate::object::{Field, Misfit, Report};
use crate::source::Span;
use crate::syntax::{Mistake, Parsed, mistake};

/// Counts work against the limit that stops endless expansion. The unit is a short statement.
pub(super) struct Budget {
    pub spent: usize,
    pub allowance: usize,
}

impl Budget {
    /// A larger source may do more.
    pub fn allow_for(&mut self, source_bytes: usize) {
        self.allowance = limits::STATEMENTS + limits::STATEMENTS_PER_BYTE * source_bytes;
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent > self.allowance
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Parsed<()> {
        self.spent += work;
        if self.is_exhausted() {
            Err(overspent())
        } else {
            Ok(())
        }
    }
}

#[cold]
fn overspent() -> Box<Mistake> {
    let message = format!(
        "macros, repeats and includes expand past the limit of {} statements",
        limits::STATEMENTS
    );
    mistake(0..usize::MAX, message).fatal()
}

/// How the pass stands.
#[derive(Default)]
pub(super) struct Status {
    /// No more of the current root file is to be read.
    pub stopped: bool,
    /// Something is missing without which linking would only add errors.
    pub incomplete: bool,
    /// It has met a limit or another machine, as it would in any dialect.
    pub fatal: bool,
    /// It has taken something on trust, so its errors may come of that.
    pub provisional: bool,
    /// It has learnt something that holds from the first line, and so has to be repeated.
    pub repeat: bool,
}

pub(super) struct Log {
    pub trail: Trail,
    pub budget: Budget,
    pub status: Status,
    pub recorder: Recorder,
    pub diagnostics: Diagnostics,
    /// Messages that wait for the linker's values.
    pub reports: Vec<Report>,
    /// More of them, which compare a value with another dialect's and may yet be dropped.
    pub comparisons: Vec<Report>,
    /// Warnings that another dialect differs; `None` if the source cannot be meant for another.
    portability: Option<Vec<Diagnostic>>,
}

impl Log {
    pub fn new(rules: &Rules, detail: Detail) -> Self {
        Self {
            trail: Trail::new(detail != Detail::Plain),
            budget: Budget {
                spent: 0,
                allowance: limits::STATEMENTS,
            },
            status: Status::default(),
            recorder: Recorder::new(detail),
            diagnostics: Diagnostics::default(),
            reports: Vec::new(),
            comparisons: Vec::new(),
            portability: rules.warns_of_others.then(Vec::new),
        }
    }

    #[inline]
    pub fn span(&self, at: Range<usize>) -> Span {
        self.trail.span(at)
    }

    /// Reports a mistake in the current statement. One without a message has been told otherwise.
    #[cold]
    pub fn error(&mut self, mistake: &Mistake) {
        self.budget.spent += limits::COSTLY_STATEMENT;
        if !mistake.message.is_empty() {
            self.tell(Severity::Error, mistake);
        }
        let status = &mut self.status;
        status.fatal |= mistake.fatal;
        let flooded =
            self.diagnostics.is_full(Severity::Error) && !status.provisional && !status.repeat;
        if mistake.fatal || flooded {
            (status.incomplete, status.stopped) = (true, true);
        }
    }

    pub fn warn(&mut self, mistake: &Mistake) {
        self.tell(Severity::Warning, mistake);
    }

    pub fn tell(&mut self, severity: Severity, mistake: &Mistake) {
        if !self.diagnostics.is_full(severity) {
            self.diagnostics.push(self.diagnostic(severity, mistake));
        }
    }

    /// Tells of a value that does not suit its field.
    #[cold]
    pub fn misfit(&mut self, misfit: Misfit, field: Field, at: Range<usize>) {
        if !self.diagnostics.is_full(misfit.severity) {
            let diagnostic = self.diagnostic(
                misfit.severity,
                &mistake(at, misfit.message).perhaps(misfit.help),
            );
            self.diagnostics.push(diagnostic.with_cure(field));
        }
    }

    fn diagnostic(&self, severity: Severity, mistake: &Mistake) -> Diagnostic {
        let (sources, span) = (&self.trail.sources, self.span(mistake.at.clone()));
        let mut diagnostic = sources.diagnostic(severity, span, &mistake.message);
        diagnostic.notes.extend(
            mistake
                .earlier
                .map(|span| sources.note(span, "the earlier one is here")),
        );
        let is_as_written = sources.written(span) == span
            && self.trail.edits.iter().all(|edit| {
                edit.replaced.end <= mistake.at.start || edit.replaced.start >= mistake.at.end
            });
        if let Some(replacement) = mistake.replacement.as_ref().filter(|_| is_as_written) {
            diagnostic = diagnostic.with_replacement(&sources.text(span), replacement);
        }
        diagnostic.with_help(mistake.help.clone())
    }

    /// Reports an error in some earlier statement.
    pub fn error_at(&mut self, span: Span, message: &str) {
        self.diagnostics
            .push(self.trail.sources.error(span, message));
    }

    pub fn report(&mut self, report: Report) {
        self.budget.spent += limits::COSTLY_STATEMENT;
        self.reports.push(report);
    }

    /// Whether a line that another assembler would read differently is worth a warning.
    #[inline]
    pub fn checks_portability(&self) -> bool {
        self.portability.is_some()
    }

    /// The source has something that no other assembler does, which makes those warnings moot.
    pub fn source_is_native(&mut self) {
        self.portability = None;
    }

    /// Warns that `other` would do something else with part of the statement.
    pub fn differs(&mut self, other: Dialect, at: Range<usize>, how: &str) {
        if self
            .portability
            .as_ref()
            .is_some_and(|warnings| warnings.len() <= limits::MESSAGES)
        {
            let message = format!("{} {how}", other.rules().name);
            let warning = self.diagnostic(
                Severity::Warning,
                &mistake(at, message).help(other.advice()),
            );
            self.portability.get_or_insert_default().push(warning);
        }
    }

    /// At the end of the last pass, gives the warnings about other dialects or drops them.
    pub fn settle_portability(&mut self) {
        self.diagnostics.may_be_foreign = self.checks_portability() && !self.status.fatal;
        if let Some(warnings) = self.portability.take() {
            warnings
                .into_iter()
                .for_each(|warning| self.diagnostics.push(warning));
            self.reports.append(&mut self.comparisons);
        }
    }
}
