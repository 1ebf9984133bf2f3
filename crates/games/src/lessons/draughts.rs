//! Draughts' puzzles and its three-move ballots.

use std::collections::BTreeSet;

use fastrand::Rng;
use zxkit_draughts::engine::{Engine, Settings};
use zxkit_draughts::{Game, Move, Position, Square, Status};

use super::{GRADES, fill_grades};

/// How many half moves it takes to see the win in a puzzle of each grade. Captures that are due
/// at the end of a line are always played out.
const DEPTHS: [u8; GRADES] = [1, 3, 5, 7];
/// To this depth every line has been searched.
const PROOF_DEPTH: u8 = 9;
const WON: i32 = 100;
const SELF_PLAY_LEVEL: u8 = 3;
const LONGEST_GAME: usize = 70;
/// A ballot is fair if a search at this level puts neither side ahead by more than this.
const JUDGING_LEVEL: u8 = 7;
const MOST_LEAD: i16 = 35;

/// The lead in pieces that the side to move can force, by alpha-beta with no pruning beyond that.
fn lead(position: &Position, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    let (moves, side) = (position.legal_moves(), position.to_move());
    match moves.first() {
        None => return -WON,
        Some(first) if depth == 0 && first.jumps() == 0 => {
            return position.count(side) as i32 - position.count(side.other()) as i32;
        }
        Some(_) => {}
    }
    for played in &moves {
        let after = position.after(played);
        alpha = alpha.max(-lead(&after, depth.saturating_sub(1), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The moves that force a lead of `pieces` or more within a depth.
fn winners(position: &Position, depth: u8, pieces: i32) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|played| lead(&position.after(played), depth - 1, -pieces, 1 - pieces) <= -pieces);
    moves
}

/// The only move that wins a piece, if the win is of this grade. The position must have equal
/// pieces, four moves or more, and no jump due.
pub fn only_win(position: &Position, grade: usize) -> Option<Move> {
    let (moves, side) = (position.legal_moves(), position.to_move());
    let is_even = position.count(side) == position.count(side.other());
    if moves.len() < 4 || moves[0].jumps() > 0 || !is_even {
        return None;
    }
    let wins_at = |depth| winners(position, depth, 1);
    if DEPTHS[..grade]
        .iter()
        .any(|&depth| !wins_at(depth).is_empty())
    {
        return None;
    }
    let wins = wins_at(DEPTHS[grade]);
    (wins.len() == 1 && wins_at(PROOF_DEPTH) == wins).then(|| wins[0])
}

fn index(square: Square) -> u8 {
    square.row() * 8 + square.column()
}

/// The file of puzzles: at most one from each game.
pub fn puzzles(engine: &Engine) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    fill_grades((0..).filter_map(|seed| {
        let mut game = Game::random(Position::start(), 2, seed);
        let grade = seed as usize % GRADES;
        let answer = loop {
            let choice = engine
                .think(
                    &game,
                    Settings {
                        level: SELF_PLAY_LEVEL,
                        seed: rng.u16(1..),
                    },
                )
                .choice;
            game.play(choice?);
            if game.status() != Status::Playing || game.moves().len() > LONGEST_GAME {
                return None;
            } else if let Some(answer) = only_win(game.position(), grade) {
                break answer;
            }
        };
        let position = game.position();
        let piece = |at: u8| position.at(Square::at(at / 8, at % 8)?);
        let code = |at| piece(at).map_or(0, |it| it.side as u8 + 1 + 4 * u8::from(it.king));
        let prize = 1 + winners(position, PROOF_DEPTH, 2).len() as u8;
        let mut bytes: Vec<u8> = (0..64).map(code).collect();
        bytes.push(position.to_move() as u8 + 1);
        bytes.extend([index(answer.from()), index(answer.to()), prize]);
        Some((grade, bytes))
    }))
}

/// The file of ballots: the two squares of each of three moves. No two reach the same position.
pub fn ballots(engine: &Engine) -> Vec<u8> {
    let mut games = vec![Game::new(Position::start())];
    for _ in 0..3 {
        let continued = |game: Game| {
            game.position()
                .legal_moves()
                .into_iter()
                .map(move |played| {
                    let mut longer = game.clone();
                    longer.play(played);
                    longer
                })
        };
        games = games.into_iter().flat_map(continued).collect();
    }
    let mut reached = BTreeSet::new();
    games.retain(|game| reached.insert(game.position().to_string()) && is_fair(engine, game));
    let moves = games.iter().flat_map(Game::moves);
    moves
        .flat_map(|played| [played.from(), played.to()].map(index))
        .collect()
}

fn is_fair(engine: &Engine, game: &Game) -> bool {
    let mut game = game.clone();
    // The engine gives no score for a forced move.
    while let [only] = game.position().legal_moves()[..] {
        game.play(only);
    }
    engine
        .think(
            &game,
            Settings {
                level: JUDGING_LEVEL,
                seed: 0,
            },
        )
        .score
        .abs()
        <= MOST_LEAD
}
