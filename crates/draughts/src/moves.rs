//! Moves, and finding the legal ones. They are found in the same order as on the Z80.

use crate::position::{Position, Side};
use crate::square::{Direction, EVEN_ROWS, ODD_ROWS, Square, down, up};

/// A piece can reach only nine of the squares that can be jumped.
const MOST_JUMPS: usize = 9;

/// A step, or a whole run of jumps. It prints as PDN with every landing square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The starting square and then the landings. What is unused repeats the start.
    path: [Square; MOST_JUMPS + 1],
    hops: u8,
    captured: u32,
}

impl Move {
    /// The move along a path of squares, if that is one diagonal step or a run of jumps.
    pub fn along(path: &[Square]) -> Option<Self> {
        match *path {
            [from, to] if from.distance(to) == 1 => Some(Self::step(from, to)),
            [from, ref landings @ ..] if (1..=MOST_JUMPS).contains(&landings.len()) => {
                landings.iter().try_fold(Self::staying(from), |run, &to| {
                    let mut hops = Direction::ALL.iter().filter_map(|&d| hop(run.to(), d));
                    let (over, _) = hops.find(|&(_, landing)| landing == to)?;
                    Some(run.then(over.bit(), to))
                })
            }
            _ => None,
        }
    }

    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.path[0]
    }

    /// Where the piece ends.
    pub fn to(&self) -> Square {
        self.path[usize::from(self.hops)]
    }

    /// Every square on which the piece lands.
    pub fn landings(&self) -> &[Square] {
        &self.path[1..=usize::from(self.hops)]
    }

    /// How many pieces are taken: 0 for a step.
    pub fn jumps(&self) -> u8 {
        if self.captured == 0 { 0 } else { self.hops }
    }

    /// Whether this move is the whole or the beginning of another.
    pub fn begins(&self, whole: &Self) -> bool {
        self.from() == whole.from() && whole.landings().starts_with(self.landings())
    }

    pub(crate) fn captured(&self) -> u32 {
        self.captured
    }

    pub(crate) fn step(from: Square, to: Square) -> Self {
        Self::staying(from).then(0, to)
    }

    fn staying(from: Square) -> Self {
        Self {
            path: [from; MOST_JUMPS + 1],
            hops: 0,
            captured: 0,
        }
    }

    fn then(mut self, captured: u32, to: Square) -> Self {
        self.hops += 1;
        self.path[usize::from(self.hops)] = to;
        self.captured |= captured;
        self
    }
}

/// The square jumped and the square landed on, in a direction.
fn hop(from: Square, direction: Direction) -> Option<(Square, Square)> {
    let over = from.neighbour(direction)?;
    Some((over, over.neighbour(direction)?))
}

impl Position {
    /// The legal moves: the jumps if there are any, and else the steps.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves
    }

    /// The steps, whether or not a jump is due.
    pub fn steps(&self) -> Vec<Move> {
        let mut steps = Vec::new();
        self.list_steps(&mut steps);
        steps
    }

    /// The moves for which a player may be huffed: steps when a jump is due, and jumps cut short.
    pub fn offences(&self) -> Vec<Move> {
        let jumps = self.legal_moves();
        if jumps.iter().all(|legal| legal.jumps() == 0) {
            return Vec::new();
        }
        let mut offences = self.steps();
        for jump in jumps {
            for end in 2..=usize::from(jump.hops) {
                let short = Move::along(&jump.path[..end]);
                offences.extend(short.filter(|short| !offences.contains(short)));
            }
        }
        offences
    }

    /// Where the pieces that may be huffed stand after one of the [`Position::offences`]: for a
    /// step, every piece that could have jumped; else the piece that stopped short.
    pub fn huffs(&self, offence: &Move) -> Vec<Square> {
        let mut squares = Vec::new();
        for jump in self.dues(offence) {
            let moved = jump.from() == offence.from();
            let square = if moved { offence.to() } else { jump.from() };
            if !squares.contains(&square) {
                squares.push(square);
            }
        }
        squares
    }

    /// The jumps among which an offender must choose when the opponent insists.
    pub fn dues(&self, offence: &Move) -> Vec<Move> {
        let mut jumps = self.legal_moves();
        jumps.retain(|jump| jump.jumps() > 0 && (offence.jumps() == 0 || offence.begins(jump)));
        jumps
    }

    /// Appends the legal moves to a list.
    pub(crate) fn list_moves(&self, list: &mut Vec<Move>) {
        let before = list.len();
        self.list_jumps(self.find_victims(self.mover() & self.kings != 0), list);
        if list.len() == before {
            self.list_steps(list);
        }
    }

    /// Visits the forward steps and then the kings' retreats: lane by lane, left before right.
    /// Returns how many retreats there would be if every piece were a king.
    pub(crate) fn each_step(&self, mut visit: impl FnMut(Square, Direction)) -> u32 {
        let vacant = self.vacant();
        let left = (vacant & ODD_ROWS) | ((vacant & EVEN_ROWS) << 8);
        let right = (vacant & EVEN_ROWS) | ((vacant & ODD_ROWS) >> 8);
        let mut passes = [
            [(up(left), Direction(0)), (up(right), Direction(1))],
            [(down(left), Direction(3)), (down(right), Direction(2))],
        ];
        if self.to_move == Side::White {
            passes.reverse();
        }
        for (pass, movers) in passes.iter().zip([self.mover(), self.mover() & self.kings]) {
            for lane in (0..4)
                .map(|lane| movers & (0xFF << (8 * lane)))
                .filter(|&lane| lane != 0)
            {
                for &(free, direction) in pass {
                    Square::all_in(free & lane).for_each(|from| visit(from, direction));
                }
            }
        }
        passes[1]
            .iter()
            .map(|(free, _)| (free & self.mover()).count_ones())
            .sum()
    }

    pub(crate) fn list_steps(&self, list: &mut Vec<Move>) {
        self.each_step(|from, direction| {
            list.extend(from.neighbour(direction).map(|to| Move::step(from, to)));
        });
    }

    /// The opponent's pieces that have one of the mover's on one side and a vacant square on the
    /// other. Backward jumps count only with `kings`, and then whichever piece would make them.
    ///
    /// The result has a byte for each of the three *seams*, the pairs of columns that straddle
    /// two lanes. A seam's left-hand neighbours are all in one lane, and its right in the next.
    pub(crate) fn find_victims(&self, kings: bool) -> u32 {
        let (mover, vacant) = (self.mover(), self.vacant());
        let towards = |ahead: fn(u32) -> u32, behind: fn(u32) -> u32| {
            (ahead(mover) & behind(vacant >> 8)) | (ahead(mover >> 8) & behind(vacant))
        };
        let exposed = match self.to_move {
            _ if kings => towards(down, up) | towards(up, down),
            Side::Red => towards(down, up),
            Side::White => towards(up, down),
        };
        exposed & self.in_seams()
    }

    /// The opponent's pieces that are not at the edge, by seams.
    pub(crate) fn in_seams(&self) -> u32 {
        ((self.opponent() & EVEN_ROWS) | ((self.opponent() & ODD_ROWS) >> 8)) & 0x007E_7E7E
    }

    /// The first hop over each of some victims by each of the mover's pieces that has a vacant
    /// square to land on, and whether the piece can go that way.
    pub(crate) fn first_hops(self, victims: u32) -> impl Iterator<Item = (Move, bool)> {
        let seams = Square::all_in(victims).map(Square::bit);
        let overs =
            seams.flat_map(|seam| Square::all_in((seam & EVEN_ROWS) | ((seam & ODD_ROWS) << 8)));
        let ways = overs.flat_map(|over| Direction::ALL.map(|direction| (over, direction)));
        ways.filter_map(move |(over, direction)| {
            let (from, to) = (
                over.neighbour(direction.opposite())?,
                over.neighbour(direction)?,
            );
            (self.mover() & from.bit() != 0 && self.vacant() & to.bit() != 0).then(|| {
                let able = self.piece_of(self.to_move, from).goes(direction);
                (Move::staying(from).then(over.bit(), to), able)
            })
        })
    }

    /// Appends every jump that begins over one of the `victims` of [`Position::find_victims`].
    /// Returns the number of hops that were followed.
    pub(crate) fn list_jumps(&self, victims: u32, list: &mut Vec<Move>) -> u32 {
        let hops = self.first_hops(victims).filter(|&(_, able)| able);
        hops.map(|(hop, _)| self.follow(hop, list)).sum()
    }

    /// Appends every way to finish a run of jumps. A man stays a man until the move is over.
    pub(crate) fn follow(&self, run: Move, list: &mut Vec<Move>) -> u32 {
        let piece = self.piece_of(self.to_move, run.from());
        let prey = self.opponent() & !run.captured;
        let vacant = self.vacant() | run.from().bit();
        let mut hops = 0;
        for (over, to) in piece.directions().iter().filter_map(|&d| hop(run.to(), d)) {
            if prey & over.bit() != 0 && vacant & to.bit() != 0 {
                hops += self.follow(run.then(over.bit(), to), list);
            }
        }
        if hops == 0 {
            list.push(run);
        }
        hops + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(moves: Vec<Move>) -> String {
        let mut texts: Vec<String> = moves.iter().map(Move::to_string).collect();
        texts.sort();
        texts.join(" ")
    }

    fn legal(fen: &str) -> String {
        sorted(fen.parse::<Position>().unwrap().legal_moves())
    }

    #[test]
    fn any_jump_may_be_chosen_but_must_be_finished() {
        assert_eq!(legal("B:W6,14,15,16:B2,12"), "12x19 2x9x18");
    }

    #[test]
    fn men_never_jump_backwards_and_stop_when_crowned() {
        assert_eq!(legal("B:W10:B15"), "15-18 15-19");
        assert_eq!(legal("B:W26,27:B22"), "22x31");
        assert_eq!(legal("B:W26,27:BK22"), "22x31x24");
    }

    #[test]
    fn a_king_may_end_where_it_began() {
        let fen = "B:W14,15,22,23:BK10";
        assert_eq!(legal(fen), "10x17x26x19x10 10x19x26x17x10");
        let position: Position = fen.parse().unwrap();
        let after = position.after(&position.legal_moves()[0]);
        assert_eq!(after.to_string(), "W:W:BK10");
    }

    #[test]
    fn a_huffed_piece_is_named_where_it_then_stands() {
        let position: Position = "B:W6,14,16:B2,12".parse().unwrap();
        let mut huffs: Vec<_> = (position.offences().iter())
            .map(|offence| {
                let squares = position.huffs(offence).into_iter().map(Square::number);
                format!("{offence} {:?}", squares.collect::<Vec<_>>())
            })
            .collect();
        huffs.sort();
        assert_eq!(huffs, ["2-7 [7, 12]", "2x9 [9]"]);
        assert!(Position::start().offences().is_empty());
    }

    /// Jumps keep a piece on one of four lattices of eight squares. Those on even rows jump the
    /// squares of the odd rows, and the other way about, so the most that the Z80's lists must
    /// hold can be bounded by trying every filling of one lattice.
    #[test]
    fn no_position_overflows_the_z80s_lists() {
        let lattice = |first: Square| {
            let mut set = first.bit();
            for _ in 0..8 {
                let hops = Square::all_in(set).flat_map(|s| Direction::ALL.map(|d| hop(s, d)));
                set |= hops.flatten().fold(0, |set, (_, to)| set | to.bit());
            }
            set
        };
        let subsets =
            |set: u32| std::iter::successors(Some(set), move |&s| (s != 0).then(|| (s - 1) & set));
        let (mut moves, mut bytes) = (0, 0);
        for first in [1, 2, 5, 6].map(|number| Square::from_number(number).unwrap()) {
            let rows = [ODD_ROWS, EVEN_ROWS][usize::from(first.row())];
            let inner = Square::all_in(rows).filter(|s| s.row() % 7 != 0 && s.column() % 7 != 0);
            let (mut most_moves, mut most_bytes) = (0, 0);
            for white in subsets(inner.map(Square::bit).sum()) {
                for red in subsets(lattice(first)) {
                    let position = Position {
                        sides: [red, white],
                        kings: red,
                        to_move: Side::Red,
                    };
                    let mut jumps = Vec::new();
                    position.list_jumps(position.find_victims(true), &mut jumps);
                    let size = jumps.iter().map(|jump| 6 + 2 * u32::from(jump.jumps()));
                    most_moves = most_moves.max(jumps.len());
                    most_bytes = most_bytes.max(size.sum());
                }
            }
            moves += most_moves;
            bytes += most_bytes;
        }
        assert_eq!(
            (moves, bytes),
            (68, 1128),
            "see MOST_MOVES and LONGEST_LIST"
        );
    }
}
