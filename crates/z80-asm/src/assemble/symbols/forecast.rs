//! Answers now what only later lines can settle, from the pass before, and checks the answers at
//! the end of the pass. If all prove right, the pass stands.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use zxkit_zx_model::Bank;

use super::Names;
use crate::assemble::log::Log;
use crate::expression::{Base, Evaluator, Fault, Leaves, Node, Value};
use crate::limits;
use crate::object::{Banking, Section, SymbolKind};
use crate::source::Span;

/// How often `exist` may promise a name in vain before it counts only the definitions so far.
const MOST_BROKEN_PROMISES: u8 = 2;

#[derive(Clone, Copy, Default)]
struct Facts {
    value: Option<Value>,
    used: bool,
    defined: bool,
}

/// A value that was taken on trust, and where it was needed.
struct Guess {
    symbol: u32,
    value: Option<Value>,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Used,
    Defined,
    /// `Defined`, answered no by a condition that then supplied the definition itself.
    Default,
}

struct Answer {
    symbol: u32,
    question: Question,
    yes: bool,
    span: Span,
}

/// A symbol about which the pass was wrong, and where.
pub(in crate::assemble) struct Unsettled {
    pub symbol: u32,
    pub span: Span,
}

/// What the passes so far have found.
#[derive(Default)]
struct History {
    /// By symbol, at the end of the last.
    facts: Vec<Facts>,
    /// The symbol, file and offset of each question that was a [`Question::Default`].
    defaults: FxHashSet<(u32, u32, u32)>,
    broken_promises: FxHashMap<u32, u8>,
    /// The last value that each constant had, if passes share them.
    constants: FxHashMap<u32, i32>,
    /// The variables among them, which only a source with scripts shares.
    variables: FxHashSet<u32>,
}

#[derive(Default)]
pub(in crate::assemble) struct Forecast {
    history: History,
    /// A name that no pass has defined is 0 where it is needed at once.
    pub unknown_is_zero: bool,
    evaluator: Evaluator,
    guesses: Vec<Guess>,
    answers: Vec<Answer>,
}

/// The graph's leaves without the linker.
struct SoFar<'a, F> {
    sections: &'a [Section],
    /// Whether a section in a bank is taken for its address, where that is fixed.
    fixes_addresses: bool,
    import: F,
}

impl<F: FnMut(u32) -> Option<Value>> Leaves for SoFar<'_, F> {
    fn import(&mut self, symbol: u32) -> Option<Value> {
        (self.import)(symbol)
    }

    fn section(&self, section: u32) -> Result<Value, Fault> {
        let fixed = self
            .sections
            .get(section as usize)
            .and_then(|section| section.attributes.at);
        Ok(match fixed.filter(|_| self.fixes_addresses) {
            Some(at) => Value::number(at as i32),
            None => Value {
                base: Base::Section(section),
                offset: 0,
            },
        })
    }

    fn alignment(&self, section: u32) -> i32 {
        self.sections
            .get(section as usize)
            .map_or(1, |section| 1 << section.attributes.align_bits)
    }

    fn bank(&self, section: u32) -> Result<Option<Bank>, Fault> {
        let attributes = self
            .sections
            .get(section as usize)
            .ok_or(Fault::Unplaced)?
            .attributes;
        match attributes.bank {
            Banking::Fixed(bank) if !attributes.compressed => Ok(Some(bank.into())),
            _ => Err(Fault::Unplaced),
        }
    }
}

impl Forecast {
    pub fn next_pass(&mut self) {
        self.evaluator = Evaluator::default();
        self.guesses.clear();
        self.answers.clear();
    }

    /// Works out a value now, with the last pass's values for the symbols that are still to come.
    pub fn evaluate(
        &mut self,
        value: Value,
        span: Span,
        nodes: &[Node],
        names: &Names,
        sections: &[Section],
    ) -> Result<Value, Fault> {
        let import = |symbol: u32| {
            let before = self
                .history
                .facts
                .get(symbol as usize)
                .and_then(|facts| facts.value);
            let value = before.or_else(|| {
                names
                    .visible(symbol)
                    .map(|outer| names.symbols[outer as usize].value)
            });
            self.guesses.push(Guess {
                symbol,
                value,
                span,
            });
            value.or(self.unknown_is_zero.then_some(Value::ZERO))
        };
        self.evaluator.evaluate(
            nodes,
            &mut SoFar {
                sections,
                fixes_addresses: true,
                import,
            },
            value,
        )
    }

    /// Gives the values that there are at the end of a pass.
    pub fn settled<'a>(
        nodes: &'a [Node],
        sections: &'a [Section],
    ) -> impl FnMut(Value) -> Option<Value> + 'a {
        let (mut relative, mut fixed) = (Evaluator::default(), Evaluator::default());
        let leaves = move |fixes_addresses| SoFar {
            sections,
            fixes_addresses,
            import: |_| None,
        };
        move |value| match relative.evaluate(nodes, &mut leaves(false), value) {
            Err(Fault::Unplaced) => fixed.evaluate(nodes, &mut leaves(true), value).ok(),
            outcome => outcome.ok(),
        }
    }

    pub fn has_assumed(&self) -> bool {
        !self.guesses.is_empty() || !self.answers.is_empty()
    }

    fn before(&self, symbol: u32) -> Facts {
        self.history
            .facts
            .get(symbol as usize)
            .copied()
            .unwrap_or_default()
    }

    fn answer(
        &mut self,
        symbol: u32,
        question: Question,
        yes: bool,
        at: Range<usize>,
        log: &mut Log,
    ) -> bool {
        log.status.provisional = true;
        self.answers.push(Answer {
            symbol,
            question,
            yes,
            span: log.span(at),
        });
        yes
    }

    /// Whether a symbol is used anywhere.
    pub fn is_used(&mut self, symbol: u32, at: Range<usize>, names: &Names, log: &mut Log) -> bool {
        let yes = self.before(symbol).used || names.marks[symbol as usize].used;
        self.answer(symbol, Question::Used, yes, at, log)
    }

    /// Whether a symbol is defined anywhere, other than because the answer is no.
    pub fn exists(&mut self, symbol: u32, at: Range<usize>, names: &Names, log: &mut Log) -> bool {
        let so_far = names.visible(symbol).is_some();
        if so_far || self.history.broken_promises.get(&symbol) >= Some(&MOST_BROKEN_PROMISES) {
            return so_far;
        }
        let yes = self.before(symbol).defined
            && !self
                .history
                .defaults
                .contains(&site(symbol, log.span(at.clone()), log));
        self.answer(symbol, Question::Defined, yes, at, log)
    }

    /// How many questions there have been, by which [`Self::close_condition`] knows them.
    pub fn questions(&self) -> usize {
        self.answers.len()
    }

    /// At an `endif`, finds the names that its tests did not find and its branches then defined.
    pub fn close_condition(&mut self, questions: &[usize], names: &Names) {
        for &index in questions {
            let answer = &mut self.answers[index];
            if answer.question == Question::Defined
                && !answer.yes
                && names.visible(answer.symbol).is_some()
            {
                answer.question = Question::Default;
            }
        }
    }

    /// The value of a constant that an earlier pass defined.
    pub fn earlier_constant(&self, symbol: u32) -> Option<i32> {
        self.history.constants.get(&symbol).copied()
    }

    /// The value with which an earlier pass left a variable.
    #[inline]
    pub fn earlier_variable(&self, symbol: u32) -> Option<i32> {
        let is_variable = self.history.variables.contains(&symbol);
        is_variable.then(|| self.earlier_constant(symbol))?
    }

    /// Notes the constants of this pass for [`Self::earlier_constant`], and perhaps its labels and
    /// variables.
    pub fn share_constants(&mut self, names: &Names, with_others: bool) {
        let constants = names.symbols.iter().zip(0..).filter(|(symbol, _)| {
            (with_others || symbol.kind == SymbolKind::Constant) && !symbol.private
        });
        let known = constants.filter_map(|(_, index)| {
            Some((
                index,
                self.history.facts.get(index as usize)?.value?.as_number()?,
            ))
        });
        self.history.constants.extend(known);
        let variables = (names.symbols.iter().zip(0..))
            .filter(|(symbol, _)| with_others && symbol.kind == SymbolKind::Variable);
        self.history
            .variables
            .extend(variables.map(|(_, index)| index));
    }

    /// Ends a pass, and tells what was forecast wrongly.
    pub fn review(
        &mut self,
        names: &Names,
        mut evaluate: impl FnMut(Value) -> Option<Value>,
        log: &Log,
    ) -> Vec<Unsettled> {
        let facts_of = |symbol: u32| {
            let visible = names.visible(symbol);
            Facts {
                value: visible.and_then(|seen| evaluate(names.symbols[seen as usize].value)),
                // Once used, always used, or `ifnused x` around a use of `x` would never settle.
                used: names.marks[symbol as usize].used || self.before(symbol).used,
                defined: visible.is_some(),
            }
        };
        let facts: Vec<Facts> = (0..names.symbols.len() as u32).map(facts_of).collect();
        let guesses = self.guesses.iter().filter(|guess| {
            guess.value.and_then(&mut evaluate) != facts[guess.symbol as usize].value
        });
        let mut wrong: Vec<Unsettled> = guesses
            .map(|&Guess { symbol, span, .. }| Unsettled { symbol, span })
            .collect();
        let mut broken = FxHashSet::default();
        self.history.defaults.clear();
        for &Answer {
            symbol,
            question,
            yes,
            span,
        } in &self.answers
        {
            let definitions = names
                .outwards(symbol)
                .filter(|&symbol| names.is_defined(symbol));
            let defined_once = definitions
                .map(|symbol| 1 + usize::from(names.marks[symbol as usize].redefined))
                .sum::<usize>()
                == 1;
            let truth = match question {
                Question::Used => facts[symbol as usize].used,
                Question::Default if defined_once => {
                    self.history.defaults.insert(site(symbol, span, log));
                    false
                }
                Question::Defined | Question::Default => facts[symbol as usize].defined,
            };
            if truth != yes {
                broken.extend(yes.then_some(symbol));
                wrong.push(Unsettled { symbol, span });
            }
        }
        broken
            .into_iter()
            .for_each(|symbol| *self.history.broken_promises.entry(symbol).or_default() += 1);
        self.history.facts = facts;
        wrong
    }

    /// The symbols that were needed at once but had no value, and where.
    pub fn missing(&self) -> impl Iterator<Item = Unsettled> {
        let unknown = self.guesses.iter().filter(|guess| guess.value.is_none());
        unknown
            .take(limits::MESSAGES + 1)
            .map(|&Guess { symbol, span, .. }| Unsettled { symbol, span })
    }
}

/// What a question is known by from pass to pass.
fn site(symbol: u32, span: Span, log: &Log) -> (u32, u32, u32) {
    (symbol, log.trail.file_of(span), span.start)
}
