//! The positions that the Spectrum's weights are fitted to, with the teacher's scores.

use rayon::prelude::*;

use super::teacher::Teacher;
use crate::Square;
use crate::engine::board::Board;

/// A game opens with this many nearly random moves, so that no two are alike.
const RANDOM_OPENING: std::ops::Range<u32> = 2..9;
/// The most that chance adds to a move's score, in discs: in that opening, later in the game, and
/// on the way to a leaf. A search has to judge bad moves too.
const OPENING_NOISE: f32 = 90.0;
const GAME_NOISE: f32 = 6.0;
const LEAF_NOISE: f32 = 12.0;
/// How many leaves branch off a position of the game, and how far they lie from it.
const LEAVES: usize = 4;
const LEAF_PLIES: std::ops::Range<u32> = 1..5;
/// The empty squares of the game's positions that have leaves.
const ROOT_EMPTIES: std::ops::RangeInclusive<u32> = 10..=55;
/// A position with this lead is taken half as often as an even one: games are decided in those.
const HALF_TAKEN_LEAD: f32 = 14.0;

/// The 128K's fit takes every leaf with so few empty squares, and half of those with so many more.
const ALL_TAKEN_EMPTIES: u32 = 20;
const HALF_TAKEN_EMPTIES: f32 = 14.0;
/// And scores them by a search this deep. Four plies gain no more than two.
const SEARCHED_DEPTH: u8 = 2;

/// A position that a search might have to judge, and its mover's lead in discs.
pub(super) type Leaf = (Board, f32);

/// Plays a game, and branches off at most of its positions.
pub(super) fn leaves_of_a_game(teacher: &Teacher, seed: u64) -> Vec<Leaf> {
    let mut random = fastrand::Rng::with_seed(seed);
    let opening = random.u32(RANDOM_OPENING);
    let (mut board, mut leaves) = (Board::START, Vec::new());
    for ply in 0.. {
        let noise = if ply < opening {
            OPENING_NOISE
        } else {
            GAME_NOISE
        };
        let Some(after) = play(teacher, board, noise, &mut random) else {
            break;
        };
        board = after;
        let lead = teacher.think(board, 0).0 / HALF_TAKEN_LEAD;
        let is_taken = random.f32() * (1.0 + lead * lead) < 1.0;
        if is_taken && ROOT_EMPTIES.contains(&board.empty().count_ones()) {
            leaves.extend((0..LEAVES).filter_map(|_| branch(teacher, board, &mut random)));
        }
    }
    leaves
}

/// The leaves for the 128K. They lean to the late game, where an error costs most.
pub(super) fn searched(
    teacher: &Teacher,
    leaves: &[Leaf],
    random: &mut fastrand::Rng,
) -> Vec<Leaf> {
    let is_taken = |board: &Board| {
        let more = board.empty().count_ones().saturating_sub(ALL_TAKEN_EMPTIES);
        let earliness = more as f32 / HALF_TAKEN_EMPTIES;
        random.f32() * (1.0 + earliness * earliness) < 1.0
    };
    let boards = Vec::from_iter(leaves.iter().map(|leaf| leaf.0).filter(is_taken));
    let scored = |board| (board, teacher.think(board, SEARCHED_DEPTH).0);
    boards.into_par_iter().map(scored).collect()
}

fn branch(teacher: &Teacher, root: Board, random: &mut fastrand::Rng) -> Option<Leaf> {
    let mut plies = 0..random.u32(LEAF_PLIES);
    let leaf = plies.try_fold(root, |board, _| play(teacher, board, LEAF_NOISE, random))?;
    Some((leaf, teacher.think(leaf, 0).0))
}

/// The board after a move that is usually good, or after a pass. `None` if the game is over.
fn play(teacher: &Teacher, board: Board, noise: f32, random: &mut fastrand::Rng) -> Option<Board> {
    let scored = Square::all_in(board.legal_moves()).map(|square| {
        let (after, chance) = (board.after(square.index()), random.f32());
        (
            teacher.think(after, 0).0 - noise * chance * chance * chance,
            after,
        )
    });
    let best = scored.min_by(|one, other| one.0.total_cmp(&other.0));
    let passed = || (board.passed().legal_moves() != 0).then_some(board.passed());
    best.map(|(_, after)| after).or_else(passed)
}
