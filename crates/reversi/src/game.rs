//! A game in progress: its start and its moves.

use std::fmt;

use crate::{IllegalMove, Move, Position};

/// A sequence of legal moves, passes included. It prints as a transcript, `f5d6c3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    turns: Vec<(Position, Move)>,
    position: Position,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            turns: Vec::new(),
            position: start,
        }
    }

    /// Where the game stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Each move, with the position in which it was played.
    pub fn turns(&self) -> &[(Position, Move)] {
        &self.turns
    }

    /// Plays a move. A disc placed when the side to move has to pass is the other side's, and
    /// the pass is recorded before it. An illegal move changes nothing.
    pub fn play(&mut self, choice: Move) -> Result<(), IllegalMove> {
        let pass_left_out = choice != Move::Pass && self.position.must_pass();
        let before = if pass_left_out {
            self.position.passed()
        } else {
            self.position
        };
        let after = before.play(choice)?;
        if pass_left_out {
            self.turns.push((self.position, Move::Pass));
        }
        self.turns.push((before, choice));
        self.position = after;
        Ok(())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.turns
            .iter()
            .filter(|(_, choice)| *choice != Move::Pass)
            .try_for_each(|(_, choice)| write!(f, "{choice}"))
    }
}
