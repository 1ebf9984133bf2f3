//! Repeats the assembly until the layout is consistent.
//!
//! Where a value is needed at once and rests on a symbol defined further on, the pass takes the
//! symbol's value from the pass before. If every such guess proves right, the pass stands.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use zxkit_zx_model::Bank;

use super::devices::{Device, Devices};
use super::library::Library;
use super::names::Names;
use super::reader::Reader;
use super::{Assembler, Options, directives, exports, expression, scopes};
use crate::diagnostic::{Diagnostics, Severity};
use crate::expression::{Base, Evaluator, Fault, Leaves, NO_BANK, Value};
use crate::limits;
use crate::object::{Attributes, Banking, Object, Recipe, Section, SymbolKind, Unit};
use crate::source::{Files, MemoryFiles, Span};
use crate::syntax::{Alphabet, Cursor, Parsed, mistake};

/// What earlier passes found out.
#[derive(Default)]
pub(super) struct Hindsight {
    /// By symbol.
    values: Vec<Option<Value>>,
    facts: Vec<Facts>,
    /// By each `jmp`'s turn in the pass.
    pub long_jumps: Vec<bool>,
    /// The turns of those that the linker has found too far.
    pub far_jumps: BTreeSet<u32>,
    /// Code before any `org` or `section` needs a fixed address, 0.
    pub starts_at_zero: bool,
    pub underscore_locals: bool,
    /// The only `device`, which holds for the lines before it too.
    lone_device: Option<Device>,
    pub defined_devices: FxHashMap<Rc<str>, Device>,
    /// The source asks for the page or stored address of some label.
    pub locates_labels: bool,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    used: bool,
    defined: bool,
}

/// A question about the whole source.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Used,
    Defined,
}

impl Facts {
    fn answer(self, question: Question) -> bool {
        match question {
            Question::Used => self.used,
            Question::Defined => self.defined,
        }
    }
}

/// A symbol, and the value that it was taken to have.
type Guess = (u32, Option<Value>);

/// What this pass took on trust.
#[derive(Default)]
pub(super) struct Guesses {
    evaluator: Evaluator,
    values: Vec<Guess>,
    answers: Vec<(u32, Question, bool)>,
    /// Symbols for which there was no guess, and where they were needed.
    missing: Vec<(u32, Span)>,
    /// The hindsight has changed in a way that calls for another pass.
    pub start_again: bool,
}

impl Guesses {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.answers.is_empty() && !self.start_again
    }
}

/// The graph's leaves within a pass (with `guesses`) or at its end (without).
pub(super) struct SoFar<'a> {
    sections: &'a [Section],
    guesses: Option<(&'a mut Vec<Guess>, &'a Hindsight, &'a Names)>,
}

impl<'a> SoFar<'a> {
    pub fn settled(sections: &'a [Section]) -> Self {
        Self {
            sections,
            guesses: None,
        }
    }
}

impl Leaves for SoFar<'_> {
    fn import(&mut self, symbol: u32) -> Option<Value> {
        let (guesses, hindsight, names) = self.guesses.as_mut()?;
        let before = hindsight.values.get(symbol as usize).copied().flatten();
        let guess = before.or_else(|| {
            names
                .visible(symbol)
                .map(|outer| names.symbols[outer as usize].value)
        });
        guesses.push((symbol, guess));
        guess
    }

    fn bank(&self, section: u32) -> Result<Option<Bank>, Fault> {
        match self.sections.get(section as usize).map(|it| it.attributes) {
            Some(attributes) if attributes.compressed => Err(Fault::Unplaced),
            Some(Attributes {
                bank: Banking::Fixed(bank),
                ..
            }) => Ok(Some(bank.into())),
            _ => Err(Fault::Unplaced),
        }
    }

    fn section(&self, section: u32) -> Result<Value, Fault> {
        // Only a section in a bank has labels that count from it although its address is fixed.
        let fixed = self
            .sections
            .get(section as usize)
            .and_then(|it| it.attributes.at);
        if let (Some(at), Some(_)) = (fixed, &self.guesses) {
            return Ok(Value::number(at as i32));
        }
        Ok(Value {
            base: Base::Section(section),
            offset: 0,
        })
    }

    fn alignment(&self, section: u32) -> i32 {
        self.sections
            .get(section as usize)
            .map_or(1, |section| 1 << section.attributes.align_bits)
    }
}

/// Assembles files as one source. The object may hold errors; `Err` means it is not worth linking.
pub(crate) fn run(
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
) -> Result<Object, Diagnostics> {
    settle(paths, files, options, Library::default(), BTreeSet::new())
}

/// Assembles an object's source again, with the `jmp`s of these turns long.
pub(crate) fn run_again(object: &Object, far_jumps: BTreeSet<u32>) -> Result<Object, Diagnostics> {
    let Some(Recipe {
        options, inputs, ..
    }) = &object.0.recipe
    else {
        return Ok(object.clone());
    };
    let library = Library::restored(&object.0.sources.files, inputs);
    settle(&[], &MemoryFiles::default(), options, library, far_jumps)
}

fn settle(
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
    mut library: Library,
    far_jumps: BTreeSet<u32>,
) -> Result<Object, Diagnostics> {
    let rules = options.dialect.rules();
    let alphabet = Alphabet::new(rules);
    let mut hindsight = Hindsight {
        starts_at_zero: !rules.warns_of_others,
        underscore_locals: options.underscore_locals,
        far_jumps,
        ..Hindsight::default()
    };
    let mut names = Names::default();
    let (mut passes, mut work) = (0, 0);
    loop {
        let mut pass = Assembler {
            rules,
            alphabet: &alphabet,
            files,
            options,
            unit: Unit {
                dialect: options.dialect,
                ..Unit::default()
            },
            devices: Devices::starting_with(hindsight.lone_device.clone()),
            hindsight,
            guesses: Guesses::default(),
            reader: Reader::new(library),
            names,
            scopes: scopes::Scopes::default(),
            output: Default::default(),
            parser: expression::Parser::new(rules),
            scratch: Default::default(),
            switches: directives::Switches::new(options),
            defines: Default::default(),
            callables: Default::default(),
            conditions: Vec::new(),
            open_struct: None,
            measures: Default::default(),
            jumps: Default::default(),
            exports: exports::Exports::new(options),
            portability: Vec::new(),
            plainly_native: false,
            spoiled: false,
            hopeless: false,
        };
        pass.read(paths)?;
        let unsettled = pass.review();
        (passes, work) = (passes + 1, work + pass.reader.work);
        let exhausted = pass.reader.work > pass.reader.allowance() && pass.spoiled;
        let Some(unsettled) = unsettled.filter(|_| !exhausted) else {
            return pass.into_object();
        };
        // Long passes get fewer tries, but never fewer than ordinary sources need.
        if passes >= limits::PASSES || passes >= 5 && work > pass.reader.allowance() {
            return Err(pass.never_settles(&unsettled, passes));
        }
        (hindsight, names, library) = (pass.hindsight, pass.names, pass.reader.library);
        names.forget_definitions();
    }
}

impl Assembler<'_> {
    /// Parses an expression whose value shapes the code, and so cannot wait for the linker.
    pub(super) fn number(&mut self, cursor: &mut Cursor) -> Parsed<i32> {
        let start = cursor.at;
        let value = self.expression(cursor)?;
        self.number_now(value, cursor.since(start))
    }

    pub(super) fn number_now(&mut self, value: Value, at: Range<usize>) -> Parsed<i32> {
        let guesses = Some((&mut self.guesses.values, &self.hindsight, &self.names));
        let mut leaves = SoFar {
            sections: &self.unit.sections,
            guesses,
        };
        let outcome = self
            .guesses
            .evaluator
            .evaluate(&self.unit.nodes, &mut leaves, value);
        let fault = match outcome.map(Value::as_number) {
            Ok(Some(number)) => return Ok(self.rules.arithmetic.wrap(number)),
            Ok(None) => Fault::Unplaced,
            Err(fault) => fault,
        };
        Err(match fault {
            Fault::Undefined(symbol) => {
                if self.guesses.missing.len() <= limits::MESSAGES {
                    self.guesses.missing.push((symbol, self.span(at.clone())));
                }
                mistake(at, "")
            }
            Fault::Reported => mistake(at, ""),
            Fault::DivisionByZero(_) => mistake(at, "this divides by zero"),
            Fault::NoBank(_) => mistake(at, NO_BANK),
            Fault::Circular(_) => mistake(at, "this value is defined in terms of itself"),
            Fault::Unplaced => {
                if !self.output.has_named_sections {
                    self.start_at_zero();
                }
                mistake(at, "this value is needed now, but depends on where the linker puts a section")
                    .help("use the distance between two labels of one section, or fix the section with `at`")
            }
        })
    }

    pub(super) fn start_at_zero(&mut self) {
        self.guesses.start_again |= !std::mem::replace(&mut self.hindsight.starts_at_zero, true);
    }

    /// Answers a question that only the end of the source can settle.
    pub(super) fn foresee(&mut self, symbol: u32, question: Question) -> bool {
        let before = self
            .hindsight
            .facts
            .get(symbol as usize)
            .copied()
            .unwrap_or_default();
        let answer = before.answer(question) || self.facts(symbol).answer(question);
        self.guesses.answers.push((symbol, question, answer));
        answer
    }

    fn facts(&self, symbol: u32) -> Facts {
        Facts {
            // Once used, always used, or `ifnused x` around a use of `x` would never settle.
            used: self.names.states[symbol as usize].used
                || self
                    .hindsight
                    .facts
                    .get(symbol as usize)
                    .is_some_and(|before| before.used),
            defined: self.names.visible(symbol).is_some(),
        }
    }

    /// Ends a pass. If another is needed, gives the symbols that were guessed wrongly.
    fn review(&mut self) -> Option<Vec<u32>> {
        self.finish_measures();
        self.list_labels();
        self.bind_forward_references();
        if self.hindsight.lone_device.is_none() {
            self.hindsight.lone_device = self.devices.lone();
            self.guesses.start_again |= self.hindsight.lone_device.is_some();
        }
        if self.guesses.is_empty() && self.jumps.short.is_empty() {
            return None;
        }
        let mut evaluator = Evaluator::default();
        let mut leaves = SoFar::settled(&self.unit.sections);
        let mut evaluate = |value: Value| {
            evaluator
                .evaluate(&self.unit.nodes, &mut leaves, value)
                .ok()
        };
        let symbols = 0..self.names.symbols.len() as u32;
        let value_of = |symbol| {
            self.names
                .visible(symbol)
                .map(|seen| self.names.symbols[seen as usize].value)
        };
        let values: Vec<_> = symbols
            .clone()
            .map(|symbol| value_of(symbol).and_then(&mut evaluate))
            .collect();
        let facts: Vec<_> = symbols.map(|symbol| self.facts(symbol)).collect();
        let values_guessed = self.guesses.values.iter();
        let wrong_values = values_guessed
            .filter(|(symbol, guess)| guess.and_then(&mut evaluate) != values[*symbol as usize]);
        let answers = self.guesses.answers.iter();
        let wrong_answers = answers.filter(|(symbol, question, answer)| {
            facts[*symbol as usize].answer(*question) != *answer
        });
        let wrong: Vec<u32> = wrong_values
            .map(|guess| guess.0)
            .chain(wrong_answers.map(|guess| guess.0))
            .collect();
        (self.hindsight.values, self.hindsight.facts) = (values, facts);
        // Jumps never shrink, so they grow only on the evidence of a pass that is otherwise right.
        (self.guesses.start_again || !wrong.is_empty() || self.grow_jumps(&mut evaluator))
            .then_some(wrong)
    }

    fn never_settles(&self, unsettled: &[u32], passes: usize) -> Diagnostics {
        let mut symbols = unsettled.to_vec();
        symbols.sort_unstable();
        symbols.dedup();
        let shown = symbols.iter().take(10);
        let names: Vec<String> = shown
            .map(|&symbol| format!("`{}`", self.names.shown(symbol)))
            .collect();
        let what = if names.is_empty() {
            "the lengths of jumps".into()
        } else {
            names.join(", ")
        };
        let span = symbols.first().map_or(Span::default(), |&symbol| {
            self.names.symbols[symbol as usize].span
        });
        let message =
            format!("the layout has not settled after {passes} passes; still changing: {what}");
        let help = "an `if`, `ds`, `rept` or `org` depends on a value that it changes";
        self.unit
            .sources
            .error(span, message)
            .with_help(help.to_owned())
            .into()
    }

    fn into_object(mut self) -> Result<Object, Diagnostics> {
        for (symbol, span) in std::mem::take(&mut self.guesses.missing) {
            if !self.spoiled {
                self.report_missing(symbol, span);
            }
        }
        self.unit.diagnostics.may_be_foreign = self.minds_others() && !self.hopeless;
        if self.minds_others() {
            self.portability
                .drain(..)
                .for_each(|warning| self.unit.diagnostics.push(warning));
        } else {
            self.unit
                .reports
                .retain(|report| report.severity != Severity::Warning);
        }
        if self.spoiled {
            return Err(self.unit.diagnostics);
        }
        self.unit.recipe = (!self.jumps.open.is_empty()).then(|| Recipe {
            jumps: self.jumps.open,
            options: Options {
                include_paths: Vec::new(),
                defines: Vec::new(),
                ..self.options.clone()
            },
            inputs: self.reader.library.inputs,
        });
        (self.unit.names, self.unit.symbols) = self.names.into_symbols();
        Ok(Object(Arc::new(self.unit)))
    }

    /// Explains a symbol that shapes the code but never had a value.
    fn report_missing(&mut self, symbol: u32, span: Span) {
        let name = self.names.shown(symbol);
        self.spoiled = true;
        let error = if self.names.symbols[symbol as usize].kind == SymbolKind::Undefined {
            let help = self.names.suggestion(&name).unwrap_or_else(|| {
                "this value shapes the code, so it has to be defined in this file or one that it includes".into()
            });
            self.unit
                .sources
                .error(span, format!("cannot find `{name}`"))
                .with_help(help)
        } else {
            let message = format!(
                "this is needed now, but `{name}` has no value until the program is linked"
            );
            let help = "it rests on itself, on another file, or on where a section goes";
            self.unit
                .sources
                .error(span, message)
                .with_help(help.to_owned())
        };
        self.unit.diagnostics.push(error);
    }
}
