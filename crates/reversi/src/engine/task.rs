//! What one call of the engine is to do, and with what limits.

use super::book::LARGE_PLIES;
use super::levels::{LEVELS, Level, limits};
use super::{Settings, search, solve};
use crate::{Colour, Position, Square};

/// The longest that a walk of the large book takes, in steps of the shortest kind.
const LARGE_BOOK_STEPS: u8 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A move in a game.
    Play,
    /// A move and its true score.
    Analyse,
    ScoreMoves,
    Solve,
}

pub(super) struct Task {
    pub(super) goal: Goal,
    pub(super) level: Level,
    empties: u8,
    random: u16,
}

impl Task {
    /// Fits the level to the goal, and seeds the random numbers.
    pub(super) fn new(goal: Goal, position: &Position, settings: &Settings, is_128k: bool) -> Self {
        let number = match goal {
            Goal::Solve => *LEVELS.end(),
            _ => settings.level,
        };
        let empties = position.empty().count_ones() as u8;
        let mut task = Self {
            goal,
            level: limits(number, is_128k),
            empties,
            random: settings.seed,
        };
        let level = &mut task.level;
        if goal != Goal::Play {
            level.depth = search::MAX_DEPTH;
            level.noise = 0;
            if goal == Goal::Solve && empties <= solve::MAX_EMPTIES {
                level.budget = None;
                level.solve_empties = solve::MAX_EMPTIES;
            }
            return task;
        }
        // A level that holds back solves twice its depth.
        level.solve_empties = level.solve_empties.min(2 * level.depth);
        if level.noise != 0 {
            task.seed_from_position(position);
        } else if settings.seed != 0 {
            // Variety: half a disc at random.
            level.noise = 1;
        }
        task
    }

    /// Searches to this depth, however long that takes, and solves if that is the end of the game.
    pub(super) fn to_depth(position: &Position, depth: u8) -> Self {
        let mut task = Self::new(Goal::Solve, position, &Settings::default(), false);
        task.level = Level {
            budget: None,
            depth,
            noise: 0,
            solve_empties: depth,
        };
        task
    }

    /// Where the Z80 walks the large book, a search that follows has that much less time.
    pub(super) fn pay_for_large_book(&mut self) {
        let is_walked = (61 - LARGE_PLIES..=60).contains(&self.empties.into());
        if let Some(budget) = self.level.budget.as_mut().filter(|_| is_walked) {
            budget.steps -= LARGE_BOOK_STEPS;
        }
    }

    /// A weak level errs even with no seed, and differently in each position.
    fn seed_from_position(&mut self, position: &Position) {
        for square in Square::all_in(!0) {
            let [low, high] = self.random.to_le_bytes();
            let cell = match position.at(square) {
                None => 1,
                Some(Colour::Black) => 2,
                Some(Colour::White) => 3,
            };
            self.random = u16::from_le_bytes([low.wrapping_add(cell), high]);
            self.next_random();
        }
    }

    /// Always 0 for a seed of 0.
    pub(super) fn next_random(&mut self) -> u8 {
        let product = self.random.wrapping_mul(37);
        self.random = product ^ product >> 8;
        (product >> 8) as u8
    }

    /// Whether the level would solve a position with so many more empties than this.
    pub(super) fn can_solve(&self, more_empties: u8) -> bool {
        self.empties + more_empties <= self.level.solve_empties
    }

    pub(super) fn empties(&self) -> u8 {
        self.empties
    }
}
