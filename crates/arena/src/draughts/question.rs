//! What can be asked of an engine and what it answers, each written as one line of text.

use std::fmt::{self, Display};

use zxkit_draughts::engine::{Report, Ruling, Settings};
use zxkit_draughts::{Game, Move, Position, Square, Status};

use super::Draughts;
use crate::Twins;

/// A search to make. It prints as the options that `zxkit draughts move` and `verify` take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The game so far.
    pub game: Game,
    /// The level and seed.
    pub settings: Settings,
    /// Whether a move may come from the opening book.
    pub book: bool,
    /// An offence to rule on, in place of choosing a move.
    pub offence: Option<Move>,
}

/// Items with spaces between.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = Draughts::LEVELS.name(self.settings.level);
        let seed = self.settings.seed;
        write!(
            f,
            "--fen {} --level {level} --seed {seed}",
            self.game.first()
        )?;
        if self.book {
            f.write_str(" --book")?;
        }
        if !self.game.moves().is_empty() {
            write!(f, " --moves '{}'", spaced(self.game.moves()))?;
        }
        self.offence
            .map_or(Ok(()), |offence| write!(f, " --offence {offence}"))
    }
}

/// What a search chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A move, unless there is none.
    Move(Option<Move>),
    /// A ruling on an offence.
    Ruling(Ruling),
}

impl Choice {
    /// The move, if it is one.
    pub fn as_move(self) -> Option<Move> {
        match self {
            Self::Move(choice) => choice,
            Self::Ruling(_) => None,
        }
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(Some(choice)) => write!(f, "{choice}"),
            Self::Move(None) => write!(f, "none"),
            Self::Ruling(Ruling::Insist) => write!(f, "insist"),
            Self::Ruling(Ruling::LetGo) => write!(f, "let-go"),
            Self::Ruling(Ruling::Huff(square)) => write!(f, "huff-{}", square.number()),
        }
    }
}

/// Everything that an engine says about a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The search's result.
    pub report: Report<Choice>,
    pub(super) position: Position,
    pub(super) status: Status,
    pub(super) moves: Vec<Move>,
    pub(super) steps: Vec<Move>,
    pub(super) huffs: Vec<Square>,
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report {
            choice,
            score,
            depth,
            nodes,
        } = self.report;
        let (moves, steps) = (spaced(&self.moves), spaced(&self.steps));
        let huffs = spaced(self.huffs.iter().map(|square| square.number()));
        write!(
            f,
            "{choice} score {score} depth {depth} nodes {nodes} in {}",
            self.position
        )?;
        write!(
            f,
            " ({:?}; moves {moves}; steps {steps}; huffs {huffs})",
            self.status
        )
    }
}
