//! The questions that the benchmark asks. They depend on the rules alone, so that figures from
//! different versions of the engine can be compared.

use super::positions::Positions;
use super::{Question, Task};

/// The midgame, in empty squares.
const MIDGAME: [u32; 8] = [48, 32, 40, 24, 44, 28, 36, 22];

/// `count` searches at a level, in positions spread over the midgame.
pub fn midgame(count: usize, level: u8) -> Vec<Question> {
    let mut supply = Positions::new(1);
    (MIDGAME.iter().cycle().take(count))
        .map(|&empties| Question::new(supply.from_game(empties), Task::Think, level))
        .collect()
}

/// `count` exact solves.
pub fn endgame(count: usize, empties: u32) -> Vec<Question> {
    let mut supply = Positions::new(2);
    (0..count)
        .map(|_| Question::new(supply.from_game(empties), Task::Solve, 0))
        .collect()
}
