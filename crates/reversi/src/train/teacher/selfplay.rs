//! Plays a game of the teacher against itself, and labels the positions.

use super::Teacher;
use super::model::Sample;
use crate::Square;
use crate::engine::board::Board;

/// A game opens with this many random moves, so that no two are alike.
const RANDOM_OPENING: std::ops::Range<u32> = 2..9;
/// Later moves are random this often, since a search has to judge bad moves too.
const BLUNDER_RATE: f32 = 0.07;
/// A label is this share of the next one, and the rest the search's score: TD(λ). The result of
/// the game alone would be far noisier.
const LAMBDA: f32 = 0.65;

struct Turn {
    board: Board,
    /// The search's opinion; a pass has none.
    discs: Option<f32>,
    was_random: bool,
}

/// One of the moves, at random.
fn random_move(moves: u64, random: &mut fastrand::Rng) -> Option<u8> {
    let place = random.u32(..moves.count_ones().max(1));
    Square::all_in(moves).nth(place as usize).map(Square::index)
}

/// A game whose moves are searched to `depth`, and solved from `depth + 6` empties down.
pub(super) fn play(teacher: &Teacher, depth: u8, seed: u64) -> Vec<Sample> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut board = Board::START;
    let opening = random.u32(RANDOM_OPENING);
    let mut turns = Vec::new();
    while board.legal_moves() | board.passed().legal_moves() != 0 {
        let (moves, empties) = (board.legal_moves(), board.empty().count_ones());
        let is_exact = empties <= u32::from(depth) + 6;
        let (discs, best) = teacher.think(board, if is_exact { empties as u8 } else { depth });
        let was_random = 60 - empties < opening || random.f32() < BLUNDER_RATE;
        turns.push(Turn {
            board,
            discs: (moves != 0).then_some(discs),
            was_random,
        });
        let chosen = best
            .filter(|_| !was_random)
            .or_else(|| random_move(moves, &mut random));
        board = chosen.map_or(board.passed(), |square| board.after(square));
    }
    label(&turns, board.final_lead().into())
}

/// Works back from the end. What follows a random move says nothing of the position before it.
fn label(turns: &[Turn], mut discs: f32) -> Vec<Sample> {
    let labelled = turns.iter().rev().map(|turn| {
        discs = match turn.discs {
            None => -discs,
            Some(opinion) if turn.was_random => opinion,
            Some(opinion) => (1.0 - LAMBDA) * opinion - LAMBDA * discs,
        };
        Sample {
            board: turn.board,
            discs,
        }
    });
    labelled.collect()
}
