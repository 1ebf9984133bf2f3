//! A yardstick: plain alpha-beta to a fixed depth that counts material and nothing else.

use crate::moves::Move;
use crate::position::Position;

const MAN: i32 = 100;
const KING: i32 = 130;
const WIN: i32 = 100_000;

/// The best move by a search of `depth` half moves, and then of any jumps that are pending. The
/// seed picks among equal moves.
pub fn choose(position: &Position, depth: u8, seed: u64) -> Option<Move> {
    let mut moves = position.legal_moves();
    let mut random = fastrand::Rng::with_seed(seed);
    moves.sort_by_cached_key(|_| random.u32(..));
    if let [only] = moves[..] {
        return Some(only);
    }
    let (mut best, mut alpha, mut list) = (None, -2 * WIN, Vec::new());
    for played in moves {
        let next = position.after(&played);
        let score = -search(&next, i32::from(depth) - 1, -2 * WIN, -alpha, &mut list);
        if score > alpha {
            (best, alpha) = (Some(played), score);
        }
    }
    best
}

fn search(position: &Position, depth: i32, mut alpha: i32, beta: i32, list: &mut Vec<Move>) -> i32 {
    let first = list.len();
    if depth > 0 {
        position.list_moves(list);
    } else {
        position.list_jumps(position.find_victims(true), list);
    }
    if list.len() == first {
        let worth = |set: u32| {
            MAN * set.count_ones() as i32
                + (KING - MAN) * (set & position.kings).count_ones() as i32
        };
        return if depth > 0 || position.mover() == 0 {
            -WIN - depth
        } else {
            worth(position.mover()) - worth(position.opponent())
        };
    }
    for index in first..list.len() {
        let next = position.after(&list[index]);
        alpha = alpha.max(-search(&next, depth - 1, -beta, -alpha, list));
        if alpha >= beta {
            break;
        }
    }
    list.truncate(first);
    alpha
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_one_to_take_two() {
        let position: Position = "B:W17,18:B5,9,10".parse().unwrap();
        for seed in 0..8 {
            assert_eq!(choose(&position, 2, seed).unwrap().to_string(), "9-14");
        }
    }
}
