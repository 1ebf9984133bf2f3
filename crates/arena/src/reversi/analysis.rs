//! Judging each move of a game.

use zxkit_reversi::engine::Verdict;
use zxkit_reversi::{Colour, Game, Move, Square};

use super::{Engine, Question, Task};
use zxkit_games::call::CallError;

/// What the engine makes of one move. Scores are the mover's, in the engine's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Who moved.
    pub colour: Colour,
    /// The move played, and its score.
    pub played: (Square, i16),
    /// The best move, and its score. It is the move played when none is better.
    pub best: (Square, i16),
    /// How deep the search went.
    pub depth: u8,
    /// Whether the scores are estimates.
    pub verdict: Verdict,
}

impl Judgement {
    /// What the move gave away.
    pub fn loss(&self) -> i32 {
        i32::from(self.best.1) - i32::from(self.played.1)
    }
}

/// Judges every move but the passes, on `threads` threads (0 for one a core). `progress` is
/// called as each is done.
pub fn analyse(
    engine: &Engine,
    game: &Game,
    level: u8,
    threads: usize,
    progress: &(dyn Fn() + Sync),
) -> Result<Vec<Judgement>, CallError> {
    let (questions, squares): (Vec<_>, Vec<_>) = (game.turns().iter())
        .filter_map(|&(position, choice)| match choice {
            Move::Place(square) => Some((Question::new(position, Task::ScoreMoves, level), square)),
            Move::Pass => None,
        })
        .unzip();
    let answers = engine.ask_each(&questions, threads, &|_, _| progress())?;
    let mut judgements = Vec::new();
    for ((question, square), (answer, _)) in questions.iter().zip(squares).zip(answers) {
        let scored = |choice| {
            let mut scores = answer.scores.iter().copied();
            let found = scores.find(|&(square, _)| Some(Move::Place(square)) == choice);
            found.ok_or_else(|| CallError::Misbehaved {
                routine: "engine_score_moves".to_owned(),
                fault: format!("left a legal move unscored in {}", question.position),
            })
        };
        let (played, best) = (
            scored(Some(Move::Place(square)))?,
            scored(answer.report.choice)?,
        );
        judgements.push(Judgement {
            colour: question.position.to_move(),
            played,
            best: if best.1 > played.1 { best } else { played },
            depth: answer.report.depth,
            verdict: answer.report.verdict,
        });
    }
    Ok(judgements)
}
