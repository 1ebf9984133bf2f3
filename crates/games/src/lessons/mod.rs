//! The puzzles and the openings of the 128K editions. `cargo run -p zxkit-games --example lessons`
//! computes them from self-play, and the tests prove what is committed.

pub mod draughts;
pub mod reversi;

/// As in `z80src/lib/128/puzzles.asm`.
pub const GRADES: usize = 4;
/// The puzzles in each grade.
pub const GRADE_PUZZLES: usize = 30;
/// A board of 64 squares, the side to move, the answer's two squares, and what it wins.
pub const PUZZLE_BYTES: usize = 68;

/// Takes puzzles, each with its grade, until every grade is full, and joins them in order.
fn fill_grades(puzzles: impl Iterator<Item = (usize, Vec<u8>)>) -> Vec<u8> {
    let mut grades: [Vec<Vec<u8>>; GRADES] = Default::default();
    for (grade, puzzle) in puzzles {
        if grades[grade].len() < GRADE_PUZZLES && !grades[grade].contains(&puzzle) {
            grades[grade].push(puzzle);
        }
        if grades.iter().all(|grade| grade.len() == GRADE_PUZZLES) {
            break;
        }
    }
    grades.concat().concat()
}
