//! The midgame search: alpha-beta with ProbCut. Scores are half discs, and a pass uses up a ply.

use std::ops::ControlFlow;

use super::board::Board;
use super::moves::Searcher;
use super::order::List;
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

pub(super) const MAX_DEPTH: u8 = 20;

/// From this depth up, moves are sorted and hash moves are kept.
const SORTED_DEPTH: u8 = 3;
/// The rest of a sorted list is not searched.
const SORTED_MOVES: usize = 16;
/// Nor is a move whose evaluation is short of alpha by this, and by a disc for each ply to go.
const FUTILITY_MARGIN: Score = 3;

/// For each depth from 2: the margin, and the depth of the shallow search. That keeps the
/// depth's parity, so the indices need not switch sides.
#[rustfmt::skip]
const PROBCUT: [(Score, u8); MAX_DEPTH as usize - 1] = [
    (7, 0), (8, 1), (11, 0), (10, 1), (9, 2), (11, 3), (11, 2), (11, 3), (11, 4),
    (11, 5), (12, 4), (12, 5), (12, 6), (12, 7), (12, 8), (12, 9), (13, 8), (13, 9), (13, 10),
];

/// Whether a side may lose all its discs at a stroke. The evaluation likes having few, and cannot
/// see that.
fn has_few_discs(board: Board) -> bool {
    board.mover.count_ones().min(board.opponent.count_ones()) <= 6
}

/// Stands for a pass in a path.
const PASS: u8 = 64;

/// A hash of the moves from the root.
#[derive(Clone, Copy)]
pub(super) struct Path(pub(super) u16);

impl Path {
    pub(super) const ROOT: Self = Self(0);

    pub(super) fn then(self, square: u8) -> Self {
        Self(self.0.wrapping_mul(37).wrapping_add(u16::from(square) + 1))
    }

    /// The place of this path's hash move, and the two further bits that mark it as this path's.
    fn hash_slot(self) -> (usize, u8) {
        let [slot, rest] = self.0.to_le_bytes();
        (slot.into(), rest << 6)
    }
}

/// What the search remembers about good moves.
pub(super) struct MoveOrder {
    /// Killer moves: the empty squares for each of the last two plies, its latest best first.
    killers: [List; SORTED_DEPTH as usize - 1],
    /// The best move when a path was last searched, under its tag.
    hash_moves: [u8; 256],
}

impl MoveOrder {
    const NO_HASH_MOVE: u8 = 0xFF;

    pub(super) fn new(empties: List) -> Self {
        Self {
            killers: [empties; 2],
            hash_moves: [Self::NO_HASH_MOVE; 256],
        }
    }

    fn read_hash_move(&self, path: Path) -> Option<u8> {
        let (slot, tag) = path.hash_slot();
        let hash_move = self.hash_moves[slot];
        (hash_move != Self::NO_HASH_MOVE && hash_move ^ tag < 64).then_some(hash_move ^ tag)
    }
}

/// A score, which is only a bound if it is outside the window, and the move that raised alpha.
type Found = (Score, Option<u8>);

/// A position whose moves are being searched.
struct Frame {
    board: Board,
    window: Window,
    depth: u8,
    path: Path,
    has_moved: bool,
    best: Option<u8>,
}

impl Searcher<'_> {
    /// Searches the position after a move or a pass, from the side of the player who made it.
    pub(super) fn search_child(
        &mut self,
        child: Board,
        window: Window,
        depth: u8,
        path: Path,
    ) -> Result<Score, TimeUp> {
        Ok(-self.search(child, window.negated(), depth, path)?.0)
    }

    pub(super) fn search(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
        path: Path,
    ) -> Result<Found, TimeUp> {
        self.clock.check_time()?;
        match depth {
            0 => return Ok((self.evaluate_for_mover(), None)),
            1 => return self.last_ply(board, window, path),
            _ => {}
        }
        let is_sorted = depth >= SORTED_DEPTH;
        let hash_move = self.order.read_hash_move(path).filter(|_| is_sorted);

        let first = match self.probcut(board, window, depth, path, hash_move)? {
            ControlFlow::Break(score) => return Ok((score, None)),
            ControlFlow::Continue(first) => first,
        };

        self.clock.charge(work::SEARCH_NODE);
        let mut frame = Frame {
            board,
            window,
            depth,
            path,
            has_moved: false,
            best: None,
        };
        self.search_moves(&mut frame, first)?;
        if !frame.has_moved {
            return self.search_without_a_move(board, window, depth, path);
        }
        match frame.best {
            Some(square) if is_sorted => {
                let (slot, tag) = path.hash_slot();
                self.order.hash_moves[slot] = tag | square;
            }
            Some(square) => {
                self.order.killers[usize::from(depth) - 1].move_to_front(square, &mut self.clock)
            }
            None => {}
        }
        Ok((frame.window.alpha, frame.best))
    }

    /// If a shallow search lands well outside the window, so would the deep one. Gives its score
    /// then, or else a move to try first.
    fn probcut(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
        path: Path,
        hash_move: Option<u8>,
    ) -> Result<ControlFlow<Score, Option<u8>>, TimeUp> {
        self.clock.charge(work::PROBCUT);
        let (mut margin, shallow) = match PROBCUT.get(usize::from(depth) - 2) {
            Some(&probe) => probe,
            // Only a judge searches deeper than the Z80 can.
            None => (14, depth - 10),
        };
        if shallow < 2 && has_few_discs(board) {
            // So shallow a search cannot see a wipe-out. Trust it for order only.
            margin = 2 * INFINITY;
        }
        let mut wider = Window {
            alpha: (window.alpha - margin).max(-INFINITY),
            beta: (window.beta + margin).min(INFINITY),
        };
        let mut probed = wider;
        if hash_move.is_some() && shallow >= 2 {
            // No best move is wanted, so a null window at each end will do.
            let (estimate, _) = self.search(board, Window::null(wider.beta - 1), shallow, path)?;
            if estimate >= wider.beta {
                return Ok(ControlFlow::Break(window.beta));
            }
            (probed, wider.beta) = (Window::null(wider.alpha), INFINITY);
        }
        let (estimate, shallow_move) = self.search(board, probed, shallow, path)?;
        Ok(if estimate >= wider.beta {
            ControlFlow::Break(window.beta)
        } else if estimate <= wider.alpha {
            ControlFlow::Break(window.alpha)
        } else {
            ControlFlow::Continue(hash_move.or(shallow_move))
        })
    }

    /// The sorted moves that are worth a search (futility pruning). The best always is.
    fn search_sort(&mut self, frame: &Frame) -> List {
        let sorted = self.order_moves(frame.board);
        let limit = if has_few_discs(frame.board) {
            INFINITY
        } else {
            FUTILITY_MARGIN + 2 * Score::from(frame.depth) - frame.window.alpha
        };
        let keys = &sorted.keys[..sorted.squares.len()];
        let worthy = keys
            .partition_point(|&key| key < limit)
            .clamp(1, SORTED_MOVES);
        sorted.squares.iter().copied().take(worthy).collect()
    }

    /// Tries the hash move before spending anything on a list of the other moves.
    fn search_moves(&mut self, frame: &mut Frame, hash_move: Option<u8>) -> Result<(), TimeUp> {
        if let Some(square) = hash_move {
            self.search_move(frame, square)?;
            if frame.window.is_shut() {
                return Ok(());
            }
        }
        let list = match self.order.killers.get(usize::from(frame.depth) - 1) {
            Some(&killers) => killers,
            None => self.search_sort(frame),
        };
        for &square in list.iter().filter(|&&square| Some(square) != hash_move) {
            self.search_move(frame, square)?;
            if frame.window.is_shut() {
                break;
            }
        }
        Ok(())
    }

    /// Searches one square, if it is a legal move.
    fn search_move(&mut self, frame: &mut Frame, square: u8) -> Result<(), TimeUp> {
        self.clock.charge(work::SEARCH_TRY);
        let Some(made) = self.make_move(frame.board, square) else {
            return Ok(());
        };
        self.clock.charge(work::SEARCH_MOVE);
        let path = frame.path.then(square);
        let score = self.with_patterns(made, |searcher| {
            searcher.search_child(made.board, frame.window, frame.depth - 1, path)
        })?;
        frame.has_moved = true;
        if score > frame.window.alpha {
            frame.window.alpha = score;
            frame.best = Some(square);
        }
        Ok(())
    }

    /// Passes, or scores the finished game.
    fn search_without_a_move(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
        path: Path,
    ) -> Result<Found, TimeUp> {
        self.clock.charge(work::NO_MOVE);
        let empties = self.empties;
        let score = if self.count_moves(board.passed(), &empties) == 0 {
            // In half discs, a wipe-out would not fit the Z80's byte.
            2 * board.final_lead().clamp(-63, 63)
        } else {
            self.after_turn(|searcher| {
                searcher.search_child(board.passed(), window, depth - 1, path.then(PASS))
            })?
        };
        Ok((score, None))
    }

    /// `search`, for a depth of 1.
    fn last_ply(&mut self, board: Board, mut window: Window, path: Path) -> Result<Found, TimeUp> {
        self.clock.charge(work::LAST_PLY);
        self.view_as_opponent();
        let (mut has_moved, mut best) = (false, None);
        let killers = self.order.killers[0];
        let mut squares = killers.iter();
        while !window.is_shut()
            && let Some((square, score)) = self.evaluate_next_move(board, &mut squares)
        {
            has_moved = true;
            if score > window.alpha {
                window.alpha = score;
                best = Some(square);
            }
        }
        if !has_moved {
            return self.search_without_a_move(board, window, 1, path);
        }
        if let Some(square) = best {
            self.order.killers[0].move_to_front(square, &mut self.clock);
        }
        Ok((window.alpha, best))
    }
}
