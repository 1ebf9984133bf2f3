//! Match scores and how far to trust them.

use std::cmp::Ordering;
use std::fmt;

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_964;

/// A lead in strength. Each 400 points multiply the odds of winning by ten.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo(pub f64);

impl Elo {
    /// The lead that a share of the points stands for. It is infinite for none or all.
    pub fn from_score(score: f64) -> Self {
        Self(400.0 * (score / (1.0 - score)).log10())
    }

    /// The share of the points to expect.
    pub fn score(self) -> f64 {
        1.0 / (1.0 + 10_f64.powf(-self.0 / 400.0))
    }
}

/// Games won, drawn and lost by the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: Ordering) {
        match outcome {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }

    /// Games finished.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1, a draw being half a point. A half before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(games),
        }
    }

    /// The Wilson 95% interval of the score, which stays sound near 0 and 1. Draws only lessen
    /// the variance, so with many of them it errs on the wide side.
    pub fn interval(&self) -> (f64, f64) {
        let (games, score, z2) = (f64::from(self.games()), self.score(), Z_95 * Z_95);
        let centre = (games * score + z2 / 2.0) / (games + z2);
        let reach = Z_95 * (games * score * (1.0 - score) + z2 / 4.0).sqrt() / (games + z2);
        ((centre - reach).max(0.0), (centre + reach).min(1.0))
    }

    /// The score and its interval as leads in Elo.
    pub fn describe_elo(&self) -> String {
        let (score, (low, high)) = (self.score(), self.interval());
        // Rounding must not put a limit on the far side of a clean sweep.
        let low = if score == 0.0 { score } else { low };
        let high = if score == 1.0 { score } else { high };
        let [lead, low, high] = [score, low, high].map(|score| Elo::from_score(score).0);
        format!("{lead:+.0} (95% confidence interval {low:+.0} to {high:+.0})")
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        write!(
            f,
            "+{} ={} -{}, {:.1}% (95% confidence interval {:.1}% to {:.1}%)",
            self.wins,
            self.draws,
            self.losses,
            100.0 * self.score(),
            100.0 * low,
            100.0 * high
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(wins: u32, draws: u32, losses: u32) -> String {
        let tally = Tally {
            wins,
            draws,
            losses,
        };
        tally.to_string()
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let elo = |wins, losses| {
            let draws = 0;
            Tally {
                wins,
                draws,
                losses,
            }
            .describe_elo()
        };
        assert_eq!(elo(75, 25), "+191 (95% confidence interval +113 to +269)");
        assert_eq!(elo(10, 0), "+inf (95% confidence interval +166 to +inf)");
    }

    #[test]
    fn intervals_are_wilsons() {
        let even = "+45 =10 -45, 50.0% (95% confidence interval 40.4% to 59.6%)";
        assert_eq!(shown(45, 10, 45), even);
        assert!(shown(10, 0, 0).ends_with("72.2% to 100.0%)"));
        assert!(shown(0, 0, 10).ends_with(" 0.0% to 27.8%)"));
        assert!(shown(0, 0, 0).ends_with(" 0.0% to 100.0%)"));
    }
}
