//! What can be asked of an engine and what it answers, each written as one line of text.

use std::fmt;
use std::str::FromStr;

use zxkit_reversi::engine::{Report, Settings, Verdict};
use zxkit_reversi::{Position, PositionError, Square};

use super::Reversi;
use crate::Twins;

/// The engine's entry points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Chooses a move.
    Think,
    /// Scores every legal move.
    ScoreMoves,
    /// Solves exactly, however long it takes.
    Solve,
}

/// A position and what to do with it.
///
/// As text it is `POSITION; TASK [level N] [seed N] [book] [analyse]`, where the task is
/// `think`, `score-moves` or `solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The position.
    pub position: Position,
    /// The entry point.
    pub task: Task,
    /// The level and options. Solving ignores them.
    pub settings: Settings,
}

impl Question {
    /// A question at a level, with no book and no variety.
    pub fn new(position: Position, task: Task, level: u8) -> Self {
        let settings = Settings {
            level,
            book: false,
            analyse: false,
            seed: 0,
        };
        Self {
            position,
            task,
            settings,
        }
    }

    /// The emulated seconds that the engine alone may take: the level's cap, less the time
    /// that is left for the game's display. Solving has no limit.
    pub fn allowed_seconds(&self) -> Option<f64> {
        (self.task != Task::Solve).then(|| Reversi::LEVELS.allowed_seconds(self.settings.level))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, settings) = (self.position, self.settings);
        match self.task {
            Task::Solve => return write!(f, "{position}; solve"),
            Task::Think => write!(f, "{position}; think")?,
            Task::ScoreMoves => write!(f, "{position}; score-moves")?,
        }
        write!(f, " level {}", Reversi::LEVELS.name(settings.level))?;
        if settings.seed != 0 {
            write!(f, " seed {}", settings.seed)?;
        }
        [(settings.book, " book"), (settings.analyse, " analyse")]
            .into_iter()
            .filter(|&(set, _)| set)
            .try_for_each(|(_, word)| f.write_str(word))
    }
}

/// Why text is not a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// The position is wrong.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A word that means nothing here.
    #[error("{0:?} is none of think, score-moves, solve, level, seed, book and analyse")]
    Word(String),
    /// A number is missing or out of range.
    #[error("{0} must be followed by a number from 0 to {1}")]
    Number(&'static str, u16),
}

impl FromStr for Question {
    type Err = QuestionError;

    fn from_str(text: &str) -> Result<Self, QuestionError> {
        let mut question = Self::new(text.parse()?, Task::Think, 0);
        let rest = text.split_once(';').unwrap_or_default().1.to_lowercase();
        let mut words = rest.split_whitespace();
        while let Some(word) = words.next() {
            match word {
                "think" => question.task = Task::Think,
                "score-moves" => question.task = Task::ScoreMoves,
                "solve" => question.task = Task::Solve,
                "level" => {
                    question.settings.level = {
                        let level = words.next().and_then(|word| Reversi::LEVELS.parse(word));
                        level.ok_or(QuestionError::Number("level", 10))?
                    }
                }
                "seed" => {
                    question.settings.seed = {
                        let seed = words.next().and_then(|word| word.parse().ok());
                        seed.ok_or(QuestionError::Number("seed", u16::MAX))?
                    }
                }
                "book" => question.settings.book = true,
                "analyse" => question.settings.analyse = true,
                _ => return Err(QuestionError::Word(word.to_owned())),
            }
        }
        Ok(question)
    }
}

/// Everything on which the two engines must agree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The move, score, depth, verdict and node count.
    pub report: Report,
    /// For [`Task::ScoreMoves`], each legal move's score, in order of square.
    pub scores: Vec<(Square, i16)>,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = &self.report;
        match report.choice {
            Some(choice) => write!(f, "{choice}")?,
            None => f.write_str("over")?,
        }
        let verdict = match report.verdict {
            Verdict::Estimate => "estimate",
            Verdict::Outcome => "outcome",
            Verdict::Exact => "exact",
            Verdict::Book => "book",
            Verdict::Forced => "forced",
        };
        let (score, depth, nodes) = (report.score, report.depth, report.nodes);
        write!(f, " score {score} {verdict} depth {depth} nodes {nodes}")?;
        (self.scores.iter()).try_for_each(|(square, score)| write!(f, " {square}:{score}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_print_and_parse_alike() {
        let start = Position::classic_start();
        for rest in [
            "solve",
            "score-moves level 3",
            "think level 10 seed 65535 book analyse",
        ] {
            let text = format!("{start}; {rest}");
            assert_eq!(text.parse::<Question>().unwrap().to_string(), text);
        }
        for bad in ["level 11", "seed", "ponder"] {
            assert!(format!("{start}; {bad}").parse::<Question>().is_err());
        }
    }
}
