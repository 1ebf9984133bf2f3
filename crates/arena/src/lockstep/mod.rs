//! Checks that a Z80 engine and its native reference give the same answers, for any game.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicUsize, Ordering};

use zxkit_games::call::{CallError, seconds};
use zxkit_zx_build::workers;

/// A game's two engines, side by side. Each case is checked on a fresh clone.
pub trait Twins: Clone + Sync {
    /// A position and how to search it, printed so that it can be run again.
    type Question: Clone + Display + Send + Sync;
    /// Everything the engines must agree on: move, score, node count and so on.
    type Answer: PartialEq + Display + Send;

    /// Asks the native engine.
    fn native(&mut self, question: &Self::Question) -> Self::Answer;

    /// Asks the Z80 engine, and also gives the T-states it took.
    fn z80(&mut self, question: &Self::Question) -> Result<(Self::Answer, u64), CallError>;

    /// The emulated seconds that the Z80 may take over a question, if there is a limit.
    fn cap_seconds(question: &Self::Question) -> Option<f64>;

    /// The question that follows an answer in a game, or `None` when the game is over.
    fn follow(question: &Self::Question, answer: &Self::Answer) -> Option<Self::Question>;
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
pub struct Agreement<T: Twins> {
    /// What was asked.
    pub question: T::Question,
    /// What both said.
    pub answer: T::Answer,
    /// The Z80's time.
    pub tstates: u64,
}

/// A case that went wrong. It prints as the question and what happened.
pub struct Failure<T: Twins> {
    /// The case, which shows the failure when it is run again.
    pub case: Case<T::Question>,
    /// The question at fault: in a game, not always the first.
    pub question: T::Question,
    /// What happened.
    pub fault: Fault<T::Answer>,
}

/// The ways in which a case can fail.
#[derive(Debug)]
#[non_exhaustive]
pub enum Fault<Answer> {
    /// The engines disagree.
    Mismatch {
        /// The native engine's answer.
        native: Answer,
        /// The Z80 engine's answer.
        z80: Answer,
    },
    /// The Z80 engine crashed or never answered.
    Call(CallError),
    /// The answer was right, but late.
    OverCap {
        /// Emulated seconds taken.
        seconds: f64,
        /// Emulated seconds allowed.
        cap: f64,
    },
}

impl<T: Twins> Display for Failure<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.question)?;
        match &self.fault {
            Fault::Mismatch { native, z80 } => write!(f, "  native: {native}\n  z80:    {z80}"),
            Fault::Call(error) => write!(f, "  z80: {error}"),
            Fault::OverCap { seconds, cap } => {
                write!(f, "  z80: took {seconds:.2} s of the {cap:.2} s allowed")
            }
        }
    }
}

/// What [`check`] found, in the order of the cases.
pub struct Summary<T: Twins> {
    /// Every question on which the engines agreed, each move of a game included.
    pub agreements: Vec<Agreement<T>>,
    /// What went wrong. A game stops at its first disagreement.
    pub failures: Vec<Failure<T>>,
}

/// Puts every case to both engines on `threads` threads (0 for one a core). `progress` is told
/// how many cases are done.
pub fn check<T: Twins>(
    twins: &T,
    cases: &[Case<T::Question>],
    threads: usize,
    progress: &(dyn Fn(usize) + Sync),
) -> Summary<T> {
    let done = AtomicUsize::new(0);
    let parts = workers::share(cases.len(), threads, |(), number| {
        let part = check_case(twins.clone(), &cases[number]);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        Some(part)
    });
    let (agreements, failures): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    Summary {
        agreements: agreements.into_iter().flatten().collect(),
        failures: failures.into_iter().flatten().collect(),
    }
}

fn check_case<T: Twins>(
    mut twins: T,
    case: &Case<T::Question>,
) -> (Vec<Agreement<T>>, Vec<Failure<T>>) {
    let (mut agreements, mut failures) = (Vec::new(), Vec::new());
    let (Case::Position(first) | Case::Game(first)) = case;
    let mut next = Some(first.clone());
    while let Some(question) = next.take() {
        let mut fail = |fault| {
            failures.push(Failure {
                case: case.clone(),
                question: question.clone(),
                fault,
            });
        };
        let native = twins.native(&question);
        match twins.z80(&question) {
            Err(error) => fail(Fault::Call(error)),
            Ok((z80, _)) if z80 != native => fail(Fault::Mismatch { native, z80 }),
            Ok((answer, tstates)) => {
                let seconds = seconds(tstates);
                if let Some(cap) = T::cap_seconds(&question).filter(|&cap| seconds > cap) {
                    fail(Fault::OverCap { seconds, cap });
                }
                if matches!(case, Case::Game(_)) {
                    next = T::follow(&question, &answer);
                }
                agreements.push(Agreement {
                    question,
                    answer,
                    tstates,
                });
            }
        }
    }
    (agreements, failures)
}

#[cfg(test)]
mod tests {
    use super::*;
    use zxkit_games::call::TSTATES_PER_SECOND;

    /// Counts down to zero, taking a second a unit. The Z80 goes wrong on its fourth answer.
    #[derive(Clone)]
    struct Countdown(u64);

    impl Twins for Countdown {
        type Question = u64;
        type Answer = u64;

        fn native(&mut self, question: &u64) -> u64 {
            question - 1
        }

        fn z80(&mut self, question: &u64) -> Result<(u64, u64), CallError> {
            self.0 += 1;
            Ok((question - 1 + self.0 / 4, question * TSTATES_PER_SECOND))
        }

        fn cap_seconds(_: &u64) -> Option<f64> {
            Some(10.0)
        }

        fn follow(_: &u64, answer: &u64) -> Option<u64> {
            (*answer > 0).then_some(*answer)
        }
    }

    #[test]
    fn mismatches_and_late_answers_are_reported() {
        let cases = [Case::Game(3), Case::Game(9), Case::Position(11)];
        let summary = check(&Countdown(0), &cases, 2, &|_| {});
        let agreed: Vec<_> = summary.agreements.iter().map(|a| a.question).collect();
        assert_eq!(agreed, [3, 2, 1, 9, 8, 7, 11]);
        let failures: Vec<_> = summary.failures.iter().map(Failure::to_string).collect();
        let late = "11\n  z80: took 11.00 s of the 10.00 s allowed";
        assert_eq!(failures, ["6\n  native: 5\n  z80:    6", late]);
        assert_eq!(summary.failures[0].case, Case::Game(9));
    }
}
