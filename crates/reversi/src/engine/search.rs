//! The midgame search: alpha-beta with ProbCut. Scores are half discs, and a pass uses up a ply.

use std::ops::ControlFlow;

use super::board::Board;
use super::hash_moves::{self, HashMoves};
use super::margins::Prior;
use super::moves::{MadeMove, Searcher};
use super::order::Sorted;
use super::search_table::{self, Entry, SearchTable};
use super::solve_shallow::SHALLOW_EMPTIES;
use super::work::{self, TimeUp};
use super::{INFINITY, Score, Window};

pub(super) const MAX_DEPTH: u8 = 24;

/// From this depth up, moves are sorted, and the 48K keeps hash moves.
const SORTED_DEPTH: u8 = 3;
/// The rest of a sorted list is not searched.
const SORTED_MOVES: u8 = 14;

/// A score, which is only a bound if it is outside the window, and the move that raised alpha.
type Found = (Score, Option<u8>);

/// A position being searched.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    window: Window,
    depth: u8,
    hash: u16,
    has_moved: bool,
    best: Option<u8>,
}

/// What a search remembers of the positions that it has met.
pub(super) enum Memory {
    /// On the 48K.
    Moves(HashMoves),
    /// On the 128K.
    Table(SearchTable),
}

/// How the search came to a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    /// Of the moves from the root, or on the 128K of the position.
    pub(super) hash: u16,
    pub(super) prior: Prior,
}

impl Arrival {
    /// With nothing known.
    pub(super) fn at(hash: u16) -> Self {
        Self {
            hash,
            prior: Prior::default(),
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
        arrival: Arrival,
    ) -> Result<Score, TimeUp> {
        self.clock.check_time()?;
        Ok(-match depth {
            1 => self.last_ply(child, window.negated())?,
            _ => self.search(child, window.negated(), depth, arrival)?.0,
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
            return self.search_without_a_move(board, window, 1, 0);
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
        arrival: Arrival,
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
            hash: arrival.hash,
            has_moved: false,
            best: None,
        };
        let (hash_move, lean, evaluation) = match &self.memory {
            Memory::Moves(moves) => {
                let square = moves.read(board, node.hash);
                (square.filter(|_| depth >= SORTED_DEPTH), 0, None)
            }
            Memory::Table(table) => {
                self.clock.charge(work::SEARCH_READ);
                let (entry, prior) = (table.read(board, node.hash), arrival.prior);
                if let Some(score) = entry.answer(depth, window) {
                    return Ok((score, entry.best));
                }
                (entry.best, prior.lean(window, entry), prior.evaluation)
            }
        };

        self.clock.charge(work::PROBCUT);
        let (wider, shallow) = self.margins.probcut(board, window, depth, lean);
        if shallow == 0 {
            // A cut-off by the evaluation is too cheap to keep in the table.
            let estimate = evaluation.unwrap_or_else(|| self.evaluate_for_mover());
            if estimate >= wider.beta {
                return Ok((window.beta, None));
            } else if estimate <= wider.alpha {
                return Ok((window.alpha, None));
            }
        }
        let (score, best) = self.search_node(&mut node, wider, shallow, hash_move)?;
        if let Memory::Table(table) = &mut self.memory {
            self.clock.charge(work::SEARCH_WRITE);
            table.write(board, node.hash, Entry::new(depth, window, score, best));
        }
        Ok((score, best))
    }

    /// Searches the moves, unless a shallow search of one ply or more makes that needless.
    fn search_node(
        &mut self,
        node: &mut Node,
        wider: Window,
        shallow: u8,
        hash_move: Option<u8>,
    ) -> Result<Found, TimeUp> {
        let Node {
            board,
            window,
            depth,
            hash,
            ..
        } = *node;
        if shallow == 0 {
            self.search_moves(node, hash_move, None)?;
        } else if shallow > 1 {
            match self.probcut(node, wider, shallow, hash_move)? {
                ControlFlow::Break(score) => return Ok((score, hash_move)),
                ControlFlow::Continue(first) => self.search_moves(node, first, None)?,
            }
        } else if let Some(sorted) = self.order_moves(board, wider, depth) {
            // A search of one ply is a sort, and its list holds just the moves that are worth more.
            if sorted.squares.is_empty() {
                return Ok((window.alpha, None));
            }
            if -sorted.keys[0] >= wider.beta {
                return Ok((window.beta, hash_move));
            }
            self.search_moves(node, hash_move, Some(&sorted))?;
        }

        if !node.has_moved {
            let score = self.search_without_a_move(board, window, depth, hash)?;
            return Ok((score, None));
        }
        match (node.best, &mut self.memory) {
            (Some(square), _) if depth < SORTED_DEPTH => {
                self.killers[0].move_to_front(square, &mut self.clock);
            }
            (Some(square), Memory::Moves(moves)) => moves.write(board, hash, square),
            _ => {}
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
        let mut probe = |window| self.search(node.board, window, shallow, Arrival::at(node.hash));
        let mut probed = wider;
        if hash_move.is_some() {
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
            let moves = killers.iter().map(|&square| (square, Prior::default()));
            return self.search_list(node, moves);
        }
        self.clock.charge(work::SEARCH_LIST);
        self.search_list(node, first.map(|square| (square, Prior::default())))?;
        if node.window.is_shut() {
            return Ok(());
        }
        let fresh;
        let sorted = if sorted.is_none() {
            let futile = (self.margins).futile_score(node.board, node.window, node.depth);
            fresh = self.order_moves(node.board, Window::new(futile, INFINITY), node.depth);
            fresh.as_ref()
        } else {
            sorted
        };
        let Some(sorted) = sorted else {
            return Ok(());
        };
        node.has_moved = true;
        let keyed = sorted.squares.iter().zip(sorted.keys);
        let rest = keyed.filter(|&(&square, _)| Some(square) != first);
        let ranked = rest.zip(1..=SORTED_MOVES).map(|((&square, key), rank)| {
            let evaluation = Some(key);
            (square, Prior { evaluation, rank })
        });
        self.search_list(node, ranked)
    }

    /// Searches those of the squares that are legal moves, until one cuts off.
    fn search_list(
        &mut self,
        node: &mut Node,
        moves: impl IntoIterator<Item = (u8, Prior)>,
    ) -> Result<(), TimeUp> {
        for (square, prior) in moves {
            if !node.board.is_empty(square) {
                self.clock.charge(work::SKIP);
            }
            let Some(made) = self.make_move(node.board, square) else {
                continue;
            };
            self.clock.charge(work::SEARCH_MOVE);
            let hash = match node.depth < SORTED_DEPTH {
                true => 0,
                false => self.hash_after(node.hash, made),
            };
            let arrival = Arrival { hash, prior };
            let score = self.with_patterns(made, |searcher| {
                searcher.search_child(made.board, node.window, node.depth - 1, arrival)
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

    /// The hash after a move.
    pub(super) fn hash_after(&mut self, hash: u16, made: MadeMove) -> u16 {
        if !self.is_128k {
            return hash_moves::hash_after(hash, made.square);
        }
        self.clock
            .charge(work::HAND_DOWN + work::HAND_DOWN_FLIP * made.flips.count_ones());
        search_table::hash_after(hash, made)
    }

    /// Passes, or scores the finished game.
    fn search_without_a_move(
        &mut self,
        board: Board,
        window: Window,
        depth: u8,
        hash: u16,
    ) -> Result<Score, TimeUp> {
        self.clock.charge(work::NO_MOVE);
        let empties = self.empties;
        if self.count_moves(board.passed(), &empties) == 0 {
            return Ok(in_half_discs(board.final_lead()));
        }
        let arrival = Arrival::at(match self.is_128k {
            true => hash.swap_bytes(),
            false => hash_moves::hash_after(hash, hash_moves::PASS),
        });
        self.after_turn(|searcher| {
            searcher.search_child(board.passed(), window, depth - 1, arrival)
        })
    }
}
