//! Checks that a Z80 engine and its reference give the same answers, within the levels' times.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use fastrand::Rng;
use zxkit_games::build::{Edition, Sources};
use zxkit_games::call::CallError;
use zxkit_zx_build::workers;
use zxkit_zx_model::Model;

use crate::{Engine, LoadError, Twins, seconds};

/// The quick check makes and forgets its questions this many at a time.
const QUICK_BATCH: usize = 50;

/// What a game supplies to be checked.
pub trait Cases: Twins {
    /// The cases of a plan, the slowest first so that all cores stay busy to the end.
    fn cases(plan: &Plan, reference: &Self::Reference) -> Vec<Case<Self::Question>>;

    /// A random question whose search is shallow.
    fn quick_question(reference: &Self::Reference, random: &mut Rng) -> Self::Question;

    /// Searches for the Z80 to make before the check, so that whatever a new game fails to
    /// forget shows up.
    fn earlier_game() -> Vec<Self::Question> {
        Vec::new()
    }

    /// The question that follows an answer in a game, or `None` when the game is over.
    fn follow(question: &Self::Question, answer: &Self::Answer) -> Option<Self::Question>;

    /// The level whose cap applies to a question, if any does.
    fn level(question: &Self::Question) -> Option<u8>;

    /// Whether a question asks for a ruling on a breach of the rules.
    fn is_ruling(_question: &Self::Question) -> bool {
        false
    }

    /// The nodes that an answer took.
    fn nodes(answer: &Self::Answer) -> u32;
}

/// How much to check.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Picks the positions.
    pub seed: u64,
    /// Single positions, spread over the levels up to 5.
    pub positions: usize,
    /// Whole games.
    pub games: usize,
    /// Further positions, at the higher levels.
    pub samples: usize,
    /// One level to use instead.
    pub level: Option<u8>,
}

/// Something to put to both engines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Case<Question> {
    /// One question.
    Position(Question),
    /// A question and all that follow it, so that state carries from move to move.
    Game(Question),
}

/// A question on which the engines agreed.
pub struct Agreement<G: Twins> {
    /// What was asked.
    pub question: G::Question,
    /// What both said.
    pub answer: G::Answer,
    /// The Z80's time.
    pub tstates: u64,
}

/// A case that went wrong. It prints as the question and what happened.
pub struct Failure<G: Twins> {
    /// The case, which shows the failure when it is run again.
    pub case: Case<G::Question>,
    /// The question at fault: in a game, not always the first.
    question: G::Question,
    fault: String,
}

impl<G: Twins> Display for Failure<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  {}", self.question, self.fault)
    }
}

/// The searches at one level on which the engines agreed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// How many there were.
    pub searches: usize,
    /// How many of those were rulings.
    pub rulings: usize,
    /// The most nodes in one.
    pub most_nodes: u32,
    /// The most T-states in one.
    pub longest: u64,
}

/// What a check found, in the order of the cases.
pub struct Summary<G: Twins> {
    /// Every question on which the engines agreed. The quick check keeps none.
    pub agreements: Vec<Agreement<G>>,
    /// The same by level, with `None` for searches that have no cap.
    pub levels: BTreeMap<Option<u8>, Totals>,
    /// What went wrong. A game stops at its first disagreement.
    pub failures: Vec<Failure<G>>,
}

impl<G: Twins> Summary<G> {
    /// How many searches agreed.
    pub fn searches(&self) -> usize {
        self.levels.values().map(|totals| totals.searches).sum()
    }

    fn count(&mut self, level: Option<u8>, more: Totals) {
        let totals = self.levels.entry(level).or_default();
        totals.searches += more.searches;
        totals.rulings += more.rulings;
        totals.most_nodes = totals.most_nodes.max(more.most_nodes);
        totals.longest = totals.longest.max(more.longest);
    }

    fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self {
            agreements: Vec::new(),
            levels: BTreeMap::new(),
            failures: Vec::new(),
        };
        for part in parts {
            whole.agreements.extend(part.agreements);
            whole.failures.extend(part.failures);
            (part.levels.into_iter()).for_each(|(level, totals)| whole.count(level, totals));
        }
        whole
    }
}

/// A game's two engines, side by side. Each case is checked on fresh clones.
#[derive(Clone)]
pub struct Both<G: Twins> {
    /// The engine in Rust.
    pub reference: G::Reference,
    /// The engine on the tape.
    pub z80: Engine<G>,
    /// The machine that it runs on.
    pub model: Model,
}

impl<G: Cases> Both<G> {
    /// Builds the tape and starts both engines.
    pub fn load(sources: &Sources, model: Model) -> Result<Self, LoadError> {
        let reference = G::reference(sources, Edition::for_model(model))?;
        let mut z80 = Engine::z80(sources, model)?;
        for question in G::earlier_game() {
            z80.ask(&question)?;
        }
        z80.new_game()?;
        Ok(Self {
            reference,
            z80,
            model,
        })
    }

    /// The reference, as an engine to ask.
    pub fn native(&self) -> Engine<G> {
        Engine::Native(Box::new(self.reference.clone()))
    }

    /// Puts every case to both engines on `threads` threads (0 for one a core). `progress` is
    /// called after each.
    pub fn check(
        &self,
        cases: &[Case<G::Question>],
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Summary<G> {
        Summary::joined(workers::share(cases.len(), threads, |(), number| {
            Some(self.clone().check_case(&cases[number])).inspect(|_| progress())
        }))
    }

    /// Likewise for `count` shallow searches, in little memory however many there are.
    pub fn check_quickly(
        &self,
        count: usize,
        seed: u64,
        threads: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Summary<G> {
        let check_one = |number: usize| {
            let mut random = Rng::with_seed(seed.rotate_left(32) ^ number as u64);
            let case = Case::Position(G::quick_question(&self.reference, &mut random));
            let mut summary = self.clone().check_case(&case);
            summary.agreements = Vec::new();
            progress();
            summary
        };
        let batches = workers::share(count.div_ceil(QUICK_BATCH), threads, |(), batch| {
            let numbers = (batch * QUICK_BATCH..count).take(QUICK_BATCH);
            Some(Summary::joined(numbers.map(check_one)))
        });
        Summary::joined(batches)
    }

    fn check_case(mut self, case: &Case<G::Question>) -> Summary<G> {
        let mut summary = Summary::joined([]);
        let (Case::Position(first) | Case::Game(first)) = case;
        let mut next = Some(first.clone());
        while let Some(question) = next.take() {
            let failure = |fault| Failure {
                case: case.clone(),
                question: question.clone(),
                fault,
            };
            let native = G::ask_reference(&mut self.reference, &question);
            let (answer, tstates) = match agreed(native, self.z80.ask(&question)) {
                Ok(agreed) => agreed,
                Err(fault) => {
                    summary.failures.push(failure(fault));
                    break;
                }
            };
            let level = G::level(&question);
            let allowed = level.map(|level| G::LEVELS.allowed_seconds(level));
            let late = lateness(seconds(self.model, tstates), allowed);
            summary.failures.extend(late.map(failure));
            if matches!(case, Case::Game(_)) {
                next = G::follow(&question, &answer);
            }
            let totals = Totals {
                searches: 1,
                rulings: G::is_ruling(&question).into(),
                most_nodes: G::nodes(&answer),
                longest: tstates,
            };
            summary.count(level, totals);
            summary.agreements.push(Agreement {
                question,
                answer,
                tstates,
            });
        }
        summary
    }
}

/// The Z80's answer and time if it is the native one, and else what went wrong.
fn agreed<A: PartialEq + Display>(
    native: A,
    z80: Result<(A, u64), CallError>,
) -> Result<(A, u64), String> {
    match z80 {
        Err(error) => Err(format!("z80: {error}")),
        Ok((z80, _)) if z80 != native => Err(format!("native: {native}\n  z80:    {z80}")),
        Ok(agreed) => Ok(agreed),
    }
}

fn lateness(taken: f64, allowed: Option<f64>) -> Option<String> {
    let allowed = allowed.filter(|&allowed| taken > allowed)?;
    Some(format!(
        "z80: took {taken:.2} s of the {allowed:.2} s allowed"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mismatches_and_late_answers_are_reported() {
        assert_eq!(agreed(5, Ok((5, 9))), Ok((5, 9)));
        assert_eq!(agreed(5, Ok((6, 9))), Err("native: 5\n  z80:    6".into()));
        let late = "z80: took 11.00 s of the 10.00 s allowed";
        assert_eq!(lateness(11.0, Some(10.0)), Some(late.into()));
        assert_eq!(lateness(10.0, Some(10.0)).or(lateness(1e9, None)), None);
    }
}
