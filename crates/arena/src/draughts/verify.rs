//! What `zxkit draughts verify` puts to both engines.

use std::fmt::{self, Display};

use zxkit_draughts::engine::{self, Report, Ruling, Settings};
use zxkit_draughts::{Game, Move, Position, Square, Status};

use super::{Engine, LoadError, positions};
use crate::lockstep::{Case, Twins};
use zxkit_games::build::Sources;
use zxkit_games::call::CallError;

/// Most positions are spread over the levels up to this. The rest get samples.
const LAST_COMMON_LEVEL: u8 = 5;

/// A search to make. It prints as the options that `zxkit draughts move` and `verify` take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The game so far.
    pub game: Game,
    /// The level and seed.
    pub settings: Settings,
    /// An offence to rule on, in place of choosing a move.
    pub offence: Option<Move>,
}

impl Question {
    /// The emulated seconds that the engine may take: the level's cap, less the game's share.
    pub fn allowed_seconds(&self) -> f64 {
        f64::from(self.settings.cap_seconds()) * 0.95 - 0.1
    }
}

/// Items with spaces between.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { level, seed } = self.settings;
        write!(
            f,
            "--fen {} --level {level} --seed {seed}",
            self.game.first()
        )?;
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
    position: Position,
    status: Status,
    moves: Vec<Move>,
    steps: Vec<Move>,
    huffs: Vec<Square>,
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

impl Engine {
    /// Makes a question's search, and gives its T-states too.
    pub fn search(&mut self, question: &Question) -> Result<(Report<Choice>, u64), CallError> {
        fn wrap<T>(
            (found, tstates): (Report<T>, u64),
            choice: fn(T) -> Choice,
        ) -> (Report<Choice>, u64) {
            let report = Report {
                choice: choice(found.choice),
                score: found.score,
                depth: found.depth,
                nodes: found.nodes,
            };
            (report, tstates)
        }
        let Question {
            game,
            settings,
            offence,
        } = question;
        Ok(match offence {
            Some(offence) => wrap(self.judge(game, offence, *settings)?, Choice::Ruling),
            None => wrap(self.think(game, *settings)?, Choice::Move),
        })
    }

    fn answer(&mut self, question: &Question) -> Result<(Answer, u64), CallError> {
        let game = &question.game;
        let (report, tstates) = self.search(question)?;
        let (position, status) = self.referee(game)?;
        let huffs = question.offence.map(|offence| self.huffs(game, &offence));
        let answer = Answer {
            report,
            position,
            status,
            moves: self.legal_moves(game)?,
            steps: self.steps(game)?,
            huffs: huffs.transpose()?.unwrap_or_default(),
        };
        Ok((answer, tstates))
    }
}

/// The two engines side by side.
#[derive(Clone)]
pub struct Both {
    native: Engine,
    z80: Engine,
}

impl Both {
    /// The reference engine for some sources, beside a Z80 engine.
    pub fn new(sources: &Sources, z80: Engine) -> Result<Self, LoadError> {
        let native = Engine::native(sources)?;
        Ok(Self { native, z80 })
    }
}

impl Twins for Both {
    type Question = Question;
    type Answer = Answer;

    fn native(&mut self, question: &Question) -> Answer {
        let answer = self.native.answer(question);
        answer.expect("only calls into the Z80 can fail").0
    }

    fn z80(&mut self, question: &Question) -> Result<(Answer, u64), CallError> {
        self.z80.answer(question)
    }

    fn cap_seconds(question: &Question) -> Option<f64> {
        Some(question.allowed_seconds())
    }

    fn follow(question: &Question, answer: &Answer) -> Option<Question> {
        let (Choice::Move(Some(choice)), Status::Playing) = (answer.report.choice, answer.status)
        else {
            return None;
        };
        let mut next = question.clone();
        next.game.play(choice);
        next.settings.seed = next.settings.seed.wrapping_mul(75);
        Some(next)
    }
}

/// How much to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Picks the positions.
    pub seed: u64,
    /// Single positions, spread over levels 1 to 5. Where a jump is due, half ask for a ruling.
    pub positions: usize,
    /// Whole games, spread over levels 1 to 3.
    pub games: usize,
    /// Further positions at levels 6 to 8.
    pub samples: usize,
    /// A level to use for all of them instead.
    pub level: Option<u8>,
}

impl Plan {
    /// The cases, the longest first. The engine plays the games that positions are taken from.
    pub fn cases(&self, engine: &engine::Engine) -> Vec<Case<Question>> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut question = |number: usize, level: usize, whole: bool| {
            let game = match whole {
                true => Game::random(Position::start(), 2, random.u64(..)),
                false => positions::varied(engine, number, random.u64(..)),
            };
            let offences = game.position().offences();
            let is_judged = !whole && !offences.is_empty() && random.bool();
            let offence = is_judged.then(|| offences[random.u32(..offences.len() as u32) as usize]);
            let settings = Settings {
                level: self.level.unwrap_or(level as u8),
                seed: if random.bool() { random.u16(..) } else { 0 },
            };
            Question {
                game,
                settings,
                offence,
            }
        };
        let common = usize::from(LAST_COMMON_LEVEL);
        let mut cases = Vec::new();
        cases.extend(
            (0..self.samples).map(|n| Case::Position(question(n, common + 1 + n % 3, false))),
        );
        cases.extend((0..self.games).map(|n| Case::Game(question(n, 1 + n % 3, true))));
        cases.extend(
            (0..self.positions).map(|n| Case::Position(question(n, 1 + n % common, false))),
        );
        cases
    }
}
