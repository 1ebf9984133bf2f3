//! The midgame search: alpha-beta with ProbCut. Scores are half discs, and a pass uses up a ply.

use std::ops::ControlFlow;

use super::board::Board;
use super::hash_moves::Path;
use super::moves::Searcher;
use super::order::Sorted;
use super::solve_shallow::SHALLOW_EMPTIES;
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

pub(super) const MAX_DEPTH: u8 = 24;

/// From this depth up, moves are sorted and hash moves are kept.
const SORTED_DEPTH: u8 = 3;
/// The rest of a sorted list is not searched.
const SORTED_MOVES: usize = 14;
/// Nor is a move whose evaluation is short of alpha by this, and by three more for each ply to go.
const FUTILITY_MARGIN: Score = -4;

/// A side with no more may lose them all at a stroke.
const FEW_DISCS: u32 = 6;
/// From here on the evaluation is less sure, so margins are this much wider.
const ENDING_EMPTIES: u32 = 20;
const ENDING_MARGIN: Score = 4;

/// For each depth from 2: the margin, and the depth of the shallow search. That keeps the
/// depth's parity, so the indices need not switch sides.
#[rustfmt::skip]
const PROBCUT: [(Score, u8); MAX_DEPTH as usize - 1] = [
    (8, 0), (7, 1), (10, 0), (10, 1), (10, 2), (11, 3), (9, 4), (9, 5), (11, 4), (11, 5), (11, 6),
    (11, 7), (12, 6), (12, 7), (12, 8), (12, 9), (13, 8), (13, 9), (13, 10), (13, 11), (13, 12),
    (13, 13), (13, 14),
];

/// A score, which is only a bound if it is outside the window, and the move that raised alpha.
type Found = (Score, Option<u8>);

/// A position being searched.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    window: Window,
    depth: u8,
    path: Path,
    has_moved: bool,
    best: Option<u8>,
}

impl Node {
    /// The window, widened by as much as a search of depth `shallow` may be out.
    fn widened(&self, mut margin: Score, shallow: u8) -> Window {
        let Board { mover, opponent } = self.board;
        if self.board.empty().count_ones() <= ENDING_EMPTIES {
            margin += ENDING_MARGIN;
        }
        if shallow < 2 && mover.count_ones().min(opponent.count_ones()) <= FEW_DISCS {
            // The evaluation likes having few, and cannot see a wipe-out.
            margin = 2 * INFINITY;
        }
        Window {
            alpha: (self.window.alpha - margin).max(-INFINITY),
            beta: (self.window.beta + margin).min(INFINITY),
        }
    }
}

/// A final score in the search's units. A wipe-out would not fit the Z80's byte.
fn in_half_discs(discs: Score) -> Score {
    2 * discs.clamp(-63, 63)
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
        self.clock.check_time()?;
        Ok(-match depth {
            1 => self.last_ply(child, window.negated())?,
            _ => self.search(child, window.negated(), depth, path)?.0,
        })
    }

    fn last_ply(&mut self, board: Board, mut window: Window) -> Result<Score, TimeUp> {
        self.clock.charge(work::LAST_PLY);
        self.view_as_opponent();
        let (mut has_moved, mut best) = (false, None);
        let killers = self.killers[1];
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
            return self.search_without_a_move(board, window, 1, Path::ROOT);
        }
        if let Some(square) = best {
            self.killers[1].move_to_front(square, &mut self.clock);
        }
        Ok(window.alpha)
    }

    /// For any depth but 1.
    pub(super) fn search(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
        path: Path,
    ) -> Result<Found, TimeUp> {
        if depth == 0 {
            return Ok((self.evaluate_for_mover(), None));
        }
        if (1..=SHALLOW_EMPTIES).contains(&board.empty().count_ones()) {
            // So near the end, the solver is hardly slower than the search, and never wrong.
            let discs = Window::new(window.alpha >> 1, (window.beta + 1) >> 1);
            return Ok((
                in_half_discs(self.solve_shallow_window(board, discs)?),
                None,
            ));
        }
        let mut node = Node {
            board,
            window,
            depth,
            path,
            has_moved: false,
            best: None,
        };
        let hash_move = self
            .hash_moves
            .read(board, path)
            .filter(|_| depth >= SORTED_DEPTH);

        self.clock.charge(work::PROBCUT);
        let probe = PROBCUT.get(usize::from(depth) - 2).copied();
        // Only a judge searches deeper than the Z80 can.
        let (margin, shallow) = probe.unwrap_or_else(|| (14, depth - 10));
        let wider = node.widened(margin, shallow);
        if shallow != 1 {
            match self.probcut(&node, wider, shallow, hash_move)? {
                ControlFlow::Break(score) => return Ok((score, None)),
                ControlFlow::Continue(first) => self.search_moves(&mut node, first, None)?,
            }
        } else if let Some(sorted) = self.order_moves(board, wider, depth) {
            // A search of one ply is a sort, and its list holds just the moves that are worth more.
            if sorted.squares.is_empty() {
                return Ok((window.alpha, None));
            }
            if -sorted.keys[0] >= wider.beta {
                return Ok((window.beta, None));
            }
            self.search_moves(&mut node, hash_move, Some(&sorted))?;
        }

        if !node.has_moved {
            let score = self.search_without_a_move(board, window, depth, path)?;
            return Ok((score, None));
        }
        match node.best {
            Some(square) if depth >= SORTED_DEPTH => self.hash_moves.write(board, path, square),
            Some(square) => self.killers[0].move_to_front(square, &mut self.clock),
            None => {}
        }
        Ok((node.window.alpha, node.best))
    }

    /// If a shallow search lands outside the wider window, the deep one would miss the node's.
    /// Gives its score then, or else a move to try first.
    fn probcut(
        &mut self,
        node: &Node,
        mut wider: Window,
        shallow: u8,
        hash_move: Option<u8>,
    ) -> Result<ControlFlow<Score, Option<u8>>, TimeUp> {
        let mut probe = |window| self.search(node.board, window, shallow, node.path);
        let mut probed = wider;
        if hash_move.is_some() && shallow >= 2 {
            // No best move is wanted, so a null window at each end will do.
            if probe(Window::null(wider.beta - 1))?.0 >= wider.beta {
                return Ok(ControlFlow::Break(node.window.beta));
            }
            (probed, wider.beta) = (Window::null(wider.alpha), INFINITY);
        }
        let (estimate, shallow_move) = probe(probed)?;
        Ok(if estimate >= wider.beta {
            ControlFlow::Break(node.window.beta)
        } else if estimate <= wider.alpha {
            ControlFlow::Break(node.window.alpha)
        } else {
            ControlFlow::Continue(hash_move.or(shallow_move))
        })
    }

    /// Unless the moves are sorted already, that waits until the first has failed to cut off.
    fn search_moves(
        &mut self,
        node: &mut Node,
        first: Option<u8>,
        sorted: Option<&Sorted>,
    ) -> Result<(), TimeUp> {
        if node.depth < SORTED_DEPTH {
            let killers = self.killers[0];
            return self.search_list(node, killers.iter());
        }
        self.clock.charge(work::SEARCH_LIST);
        self.search_list(node, first.iter())?;
        if node.window.is_shut() {
            return Ok(());
        }
        let fresh;
        let sorted = if sorted.is_none() {
            let futile = node.widened(FUTILITY_MARGIN + 3 * Score::from(node.depth), 0);
            fresh = self.order_moves(node.board, Window::new(futile.alpha, INFINITY), node.depth);
            fresh.as_ref()
        } else {
            sorted
        };
        node.has_moved |= sorted.is_some();
        let squares = sorted.iter().flat_map(|sorted| sorted.squares.iter());
        let rest = squares.filter(|&&square| Some(square) != first);
        self.search_list(node, rest.take(SORTED_MOVES))
    }

    /// Searches those of the squares that are legal moves, until one cuts off.
    fn search_list<'a>(
        &mut self,
        node: &mut Node,
        squares: impl Iterator<Item = &'a u8>,
    ) -> Result<(), TimeUp> {
        for &square in squares {
            if !node.board.is_empty(square) {
                self.clock.charge(work::SKIP);
            }
            let Some(made) = self.make_move(node.board, square) else {
                continue;
            };
            self.clock.charge(work::SEARCH_MOVE);
            let path = node.path.then(square);
            let score = self.with_patterns(made, |searcher| {
                searcher.search_child(made.board, node.window, node.depth - 1, path)
            })?;
            node.has_moved = true;
            if score > node.window.alpha {
                (node.window.alpha, node.best) = (score, Some(square));
                if node.window.is_shut() {
                    break;
                }
            }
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
    ) -> Result<Score, TimeUp> {
        self.clock.charge(work::NO_MOVE);
        let empties = self.empties;
        if self.count_moves(board.passed(), &empties) == 0 {
            return Ok(in_half_discs(board.final_lead()));
        }
        self.after_turn(|searcher| {
            searcher.search_child(board.passed(), window, depth - 1, path.passed())
        })
    }
}
