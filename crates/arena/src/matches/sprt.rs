//! The sequential probability ratio test (SPRT), which ends a match as soon as the games have
//! decided between two guesses at the first player's lead in Elo.
//!
//! The two games of an opening are not independent, so each pair is one sample, worth 0 to 4
//! half points. The likelihood ratio is the normal approximation for those samples.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::Elo;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// Each outcome starts as if this many pairs had had it, so that the first few pairs cannot
/// make the variance look like nothing.
const PRIOR_PAIRS: f64 = 0.5;
const LARGEST_LEAD: f64 = 1000.0;

/// A test in progress. It parses from its two guesses, `0,10`.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprt {
    /// The lower guess and the higher.
    leads: [Elo; 2],
    /// How many pairs gave the first player each number of half points.
    pairs: [u32; 5],
}

/// Which guess a test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    /// The higher.
    Passed,
    /// The lower.
    Failed,
}

impl Sprt {
    pub(super) fn add(&mut self, pair: [Ordering; 2]) {
        let half_points = pair.map(|outcome| (outcome as i8 + 1) as usize);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The logarithm of how much likelier the pairs are under the higher guess.
    fn log_likelihood_ratio(&self) -> f64 {
        let weights = self.pairs.map(|pairs| f64::from(pairs) + PRIOR_PAIRS);
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = (0..)
                .zip(weights)
                .map(|(n, w)| w * value(f64::from(n) / 4.0));
            terms.sum::<f64>() / weights.iter().sum::<f64>()
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        let [low, high] = self.leads.map(Elo::score);
        let pairs = f64::from(self.pairs.iter().sum::<u32>());
        pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The verdict, if the pairs so far are enough for one.
    pub fn verdict(&self) -> Option<SprtVerdict> {
        match self.log_likelihood_ratio() {
            ratio if ratio >= Self::bound() => Some(SprtVerdict::Passed),
            ratio if ratio <= -Self::bound() => Some(SprtVerdict::Failed),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lead =
            |text: &str| (text.trim().parse().ok()).filter(|n: &f64| n.abs() <= LARGEST_LEAD);
        match text.split_once(',').map(|(a, b)| (lead(a), lead(b))) {
            Some((Some(low), Some(high))) if low < high => Ok(Self {
                leads: [Elo(low), Elo(high)],
                pairs: [0; 5],
            }),
            _ => Err(format!(
                "write two leads in Elo of up to {LARGEST_LEAD}, the lower first, like 0,10"
            )),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.leads.map(|lead| lead.0);
        match self.verdict() {
            Some(SprtVerdict::Passed) => write!(f, "passed: {high:+} Elo rather than {low:+}")?,
            Some(SprtVerdict::Failed) => write!(f, "failed: {low:+} Elo rather than {high:+}")?,
            None => write!(f, "undecided between {low:+} and {high:+} Elo")?,
        }
        let (ratio, bound) = (self.log_likelihood_ratio(), Self::bound());
        write!(f, " (log-likelihood ratio {ratio:+.2}, of ±{bound:.2})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 400 simulated tests of 0 against 30 Elo pass, for a true lead.
    fn passes(lead: f64) -> usize {
        let mut random = fastrand::Rng::with_seed(1);
        let mut run = || {
            let mut sprt: Sprt = "0,30".parse().unwrap();
            while sprt.verdict().is_none() {
                sprt.add([(); 2].map(|()| Elo(lead).score().total_cmp(&random.f64())));
            }
            sprt.verdict()
        };
        (0..400)
            .filter(|_| run() == Some(SprtVerdict::Passed))
            .count()
    }

    #[test]
    fn about_one_verdict_in_twenty_is_wrong() {
        assert!((8..=32).contains(&passes(0.0)), "{}", passes(0.0));
        assert!((368..=392).contains(&passes(30.0)), "{}", passes(30.0));
        assert_eq!((passes(-100.0), passes(150.0)), (0, 400));
    }

    #[test]
    fn the_guesses_must_be_in_order() {
        assert!("-5, 2.5".parse::<Sprt>().is_ok());
        for bad in ["10", "10,0", "0,0", "0,nan", "0,inf", "a,b"] {
            assert!(bad.parse::<Sprt>().is_err(), "{bad}");
        }
    }
}
